//! The operators, from the comparisons down to the signs.

use super::{Parsed, Parser};
use crate::arithmetic::Operator;
use crate::compare::Relation;
use crate::syntax::{Comparison, Expr, SetOperator};

/// A sign comes before any other that it starts with.
const COMPARISONS: [(&str, (Comparison, Relation)); 15] = [
    ("is", (Comparison::Node, Relation::Equal)),
    ("<<", (Comparison::Node, Relation::Less)),
    (">>", (Comparison::Node, Relation::Greater)),
    ("=", (Comparison::General, Relation::Equal)),
    ("!=", (Comparison::General, Relation::NotEqual)),
    ("<=", (Comparison::General, Relation::LessOrEqual)),
    ("<", (Comparison::General, Relation::Less)),
    (">=", (Comparison::General, Relation::GreaterOrEqual)),
    (">", (Comparison::General, Relation::Greater)),
    ("eq", (Comparison::Value, Relation::Equal)),
    ("ne", (Comparison::Value, Relation::NotEqual)),
    ("le", (Comparison::Value, Relation::LessOrEqual)),
    ("lt", (Comparison::Value, Relation::Less)),
    ("ge", (Comparison::Value, Relation::GreaterOrEqual)),
    ("gt", (Comparison::Value, Relation::Greater)),
];

/// Makes one expression of a first operand, and the others with the operator before each.
type Join<T> = fn(Box<Expr>, Vec<(T, Expr)>) -> Expr;

impl Parser<'_> {
    pub(super) fn comparison(&mut self) -> Parsed<Expr> {
        let left = self.concatenation()?;
        Ok(match self.eat_one_of(&COMPARISONS) {
            Some((kind, relation)) => {
                Expr::Compare(kind, relation, Box::new([left, self.concatenation()?]))
            }
            None => left,
        })
    }

    fn concatenation(&mut self) -> Parsed<Expr> {
        let (start, first) = (self.place, self.range()?);
        if !self.has_xslt() || !self.sees("||") {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat("||") {
            parts.push(self.range()?);
        }
        (self.standard_call("concat", parts)).or_else(|message| self.fail_at(start, message))
    }

    fn range(&mut self) -> Parsed<Expr> {
        let first = self.sum()?;
        Ok(match self.eat("to") {
            true => Expr::Range(Box::new([first, self.sum()?])),
            false => first,
        })
    }

    fn chain<T: Copy>(
        &mut self,
        operators: &[(&str, T)],
        read: fn(&mut Self) -> Parsed<Expr>,
        join: Join<T>,
    ) -> Parsed<Expr> {
        let (first, mut rest) = (read(self)?, Vec::new());
        while !self.sees("||")
            && let Some(operator) = self.eat_one_of(operators)
        {
            rest.push((operator, read(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            join(Box::new(first), rest)
        })
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
        self.chain(&operators, Self::product, Expr::Arithmetic)
    }

    fn product(&mut self) -> Parsed<Expr> {
        let operators = [
            ("*", Operator::Multiply),
            ("div", Operator::division(self.has_xslt())),
            ("idiv", Operator::DivideWhole),
            ("mod", Operator::Remainder),
        ];
        self.chain(&operators, Self::union, Expr::Arithmetic)
    }

    fn union(&mut self) -> Parsed<Expr> {
        let operators = [("|", SetOperator::Union), ("union", SetOperator::Union)];
        self.chain(&operators, Self::intersection, Expr::Combine)
    }

    fn intersection(&mut self) -> Parsed<Expr> {
        let operators = [
            ("intersect", SetOperator::Intersect),
            ("except", SetOperator::Except),
        ];
        self.chain(
            &operators,
            |parser| parser.signed().and_then(|operand| parser.typed(operand)),
            Expr::Combine,
        )
    }

    /// Reads what may follow an operand to say something of its type.
    fn typed(&mut self, mut operand: Expr) -> Parsed<Expr> {
        let follows = |parser: &mut Self, first, second| {
            parser.eat_before(first, second) && parser.eat(second)
        };
        if follows(self, "cast", "as") {
            operand = Expr::Cast(Box::new(operand), self.single_type()?);
        }
        if follows(self, "castable", "as") {
            operand = Expr::Castable(Box::new(operand), self.single_type()?);
        }
        if follows(self, "treat", "as") {
            operand = Expr::Treat(Box::new(operand), Box::new(self.sequence_type()?));
        }
        if follows(self, "instance", "of") {
            operand = Expr::InstanceOf(Box::new(operand), Box::new(self.sequence_type()?));
        }
        Ok(operand)
    }

    fn mapping(&mut self) -> Parsed<Expr> {
        let first = self.path()?;
        let maps = |parser: &mut Self| parser.has_xslt() && !parser.sees("!=") && parser.eat("!");
        if !maps(self) {
            return Ok(first);
        }
        let mut steps = vec![first, self.path()?];
        while maps(self) {
            steps.push(self.path()?);
        }
        Ok(Expr::Map(steps))
    }

    /// A sign is a product with 1 or −1.
    fn signed(&mut self) -> Parsed<Expr> {
        let mut sign = None;
        while let Some(factor) = self.eat_one_of(&[("+", 1_i64), ("-", -1)]) {
            sign = Some(sign.unwrap_or(1) * factor);
        }
        let operand = self.mapping()?;
        Ok(match sign {
            Some(sign) => Expr::Arithmetic(
                Box::new(operand),
                vec![(Operator::Multiply, Expr::literal(sign))],
            ),
            None => operand,
        })
    }
}
