//! Paths, their steps, and the primary expressions.

use super::{Parsed, Parser};
use crate::axes::Axis;
use crate::chars;
use crate::forest::Kind;
use crate::node_test::NodeTest;
use crate::syntax::{Expr, Predicate, SetOperator};

const AXES: [(&str, Axis); 13] = [
    ("child", Axis::Child),
    ("attribute", Axis::Attribute),
    ("namespace", Axis::Namespace),
    ("self", Axis::Itself),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following-sibling", Axis::FollowingSibling),
    ("following", Axis::Following),
    ("parent", Axis::Parent),
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("preceding", Axis::Preceding),
];

impl Parser<'_> {
    pub(super) fn path(&mut self) -> Parsed<Expr> {
        let mut steps = vec![if self.sees("/") {
            Expr::Document
        } else {
            self.step()?
        }];
        while let Some(descends) = self.eat_one_of(&[("//", true), ("/", false)]) {
            let starts_step =
                |next: char| chars::is_name_char(next) && next != '-' || "*@$('\"".contains(next);
            if !descends
                && matches!(steps[..], [Expr::Document])
                && !self.rest().starts_with(starts_step)
            {
                break;
            }
            let mut step = self.step()?;
            if descends && self.can_descend(&step) {
                descend(&mut step);
            } else if descends {
                steps.push(Expr::step(
                    Axis::DescendantOrSelf,
                    NodeTest::Any,
                    Vec::new(),
                ));
            }
            steps.push(step);
        }
        if let [Expr::ContextItem, Expr::Step(..), ..] = steps[..] {
            steps.remove(0);
        }
        Ok(Expr::path(steps))
    }

    /// Whether a step after `//` can go down by itself, which spares a list of all the nodes.
    fn can_descend(&self, step: &Expr) -> bool {
        match step {
            Expr::Step(step) => {
                let is_indexed = step.axis == Axis::Attribute && self.has_xslt();
                (step.axis == Axis::Child || is_indexed) && step.ignores_positions()
            }
            Expr::Combine(first, rest) => {
                let can = |(operator, own): &(_, _)| {
                    *operator == SetOperator::Union && self.can_descend(own)
                };
                self.can_descend(first) && rest.iter().all(can)
            }
            _ => false,
        }
    }

    fn step(&mut self) -> Parsed<Expr> {
        if self.eat("..") {
            return Ok(Expr::step(Axis::Parent, NodeTest::Any, self.predicates()?));
        }
        if !self.has_xslt() && self.eat_before("namespace", "::") {
            let message = "the namespace axis is not supported; use `in-scope-prefixes`";
            return self.fail_at(self.place, message.to_owned());
        }
        let named = AXES
            .iter()
            .find(|(name, _)| self.eat_before(name, "::") && self.eat("::"));
        let axis = named
            .map(|&(_, axis)| axis)
            .or_else(|| self.eat("@").then_some(Axis::Attribute));
        let test = match (self.kind_test()?, axis) {
            (Some(test), _) => test,
            (None, Some(Axis::Attribute)) => {
                NodeTest::Named(Kind::Attribute, self.name_test(Some(Kind::Attribute))?)
            }
            (None, Some(Axis::Namespace)) => NodeTest::Namespace(self.name_test(None)?),
            (None, _) => {
                if axis.is_none()
                    && let Some(primary) = self.primary()?
                {
                    return Ok(primary.filtered(self.predicates()?));
                }
                NodeTest::Named(Kind::Element, self.name_test(Some(Kind::Element))?)
            }
        };
        let implied = match test.kind() {
            Some(Kind::Attribute) => Axis::Attribute,
            _ => Axis::Child,
        };
        Ok(Expr::step(
            axis.unwrap_or(implied),
            test,
            self.predicates()?,
        ))
    }

    fn predicates(&mut self) -> Parsed<Vec<Predicate>> {
        let mut predicates = Vec::new();
        while self.eat("[") {
            predicates.push(Predicate::new(self.sequence()?, self.program));
            self.expect("]")?;
        }
        Ok(predicates)
    }

    /// `None` if a name test comes next.
    fn primary(&mut self) -> Parsed<Option<Expr>> {
        let start = self.place;
        Ok(Some(if let Some(literal) = self.literal()? {
            Expr::literal(literal)
        } else if self.eat(".") {
            Expr::ContextItem
        } else if self.sees("$") {
            self.variable()?
        } else if self.eat("(") {
            let inner = if self.sees(")") {
                Expr::default()
            } else {
                self.sequence()?
            };
            self.expect(")")?;
            inner
        } else if self.name_or_wildcard().is_none() {
            return self.expected("an expression");
        } else {
            let is_call = self.sees("(");
            self.place = start;
            return is_call.then(|| self.call()).transpose();
        }))
    }

    fn variable(&mut self) -> Parsed<Expr> {
        let (start, name) = (self.place, self.variable_name()?);
        match self.variables.find(&name) {
            Some(meaning) => Ok(meaning),
            None => self.fail_at(start, format!("there is no variable `${}` here", name.1)),
        }
    }
}

fn descend(step: &mut Expr) {
    match step {
        Expr::Step(step) if step.axis == Axis::Child => step.axis = Axis::Descendant,
        Expr::Step(step) => step.axis = Axis::DescendantAttribute,
        union => union.change_operands(|own, _| descend(own)),
    }
}
