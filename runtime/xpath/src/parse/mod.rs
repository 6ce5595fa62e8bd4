//! The grammar of XPath 2.0. Names are resolved as they are read.

mod calls;
mod operators;
mod paths;
mod tokens;
mod types;

use crate::name_index::Names;
use crate::program::{Dialect, Name, Program};
use crate::sequence::Sequence;
use crate::syntax::{Expr, GIVEN, Literal, Quantifier};

/// How deep brackets, calls and variables may nest, which bounds the stack of every later stage.
const DEEPEST: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// In bytes.
    pub offset: usize,
    pub message: String,
}

type Parsed<T> = Result<T, SyntaxError>;

/// The variables that an expression can see.
#[derive(Default)]
pub(crate) struct Variables {
    /// What each name stands for. A later one hides an earlier one.
    pub visible: Vec<(Name, Expr)>,
    /// How many have been bound, in or out of sight.
    pub bound: usize,
}

impl Variables {
    pub fn show(&mut self, name: Name, meaning: Expr) {
        self.visible.push((name, meaning));
    }

    /// What `current()` gives is a variable, so that `xsl:for-each` can bind it anew.
    fn name_of_current() -> Name {
        (
            crate::functions::INSTRUCTIONS_NAMESPACE.into(),
            "current".into(),
        )
    }

    #[cfg(feature = "schematron")]
    pub fn show_current(&mut self, meaning: Expr) {
        self.show(Self::name_of_current(), meaning);
    }

    fn find(&self, name: &Name) -> Option<Expr> {
        self.visible
            .iter()
            .rfind(|own| own.0 == *name)
            .map(|own| own.1.clone())
    }

    /// Gives the number of the new variable.
    pub fn bind(&mut self, name: Name) -> usize {
        self.bound += 1;
        self.show(name, Expr::Variable(GIVEN + self.bound));
        GIVEN + self.bound
    }
}

struct Parser<'p> {
    text: &'p str,
    /// Never at white space or a comment.
    place: usize,
    program: &'p Program,
    names: &'p mut Names,
    variables: &'p mut Variables,
    depth: usize,
}

impl Program {
    pub fn parse(&mut self, text: &str, variables: &mut Variables) -> Parsed<Expr> {
        self.parse_with(text, variables, |parser| parser.sequence())
    }

    #[cfg(feature = "schematron")]
    pub fn parse_type(&mut self, text: &str) -> Parsed<crate::node_test::SequenceType> {
        self.parse_with(text, &mut Variables::default(), |parser| {
            parser.sequence_type()
        })
    }

    fn parse_with<T>(
        &mut self,
        text: &str,
        variables: &mut Variables,
        read: fn(&mut Parser) -> Parsed<T>,
    ) -> Parsed<T> {
        let (mut names, visible) = (std::mem::take(&mut self.names), variables.visible.len());
        let mut parser = Parser {
            text,
            place: 0,
            program: self,
            names: &mut names,
            variables,
            depth: 0,
        };
        parser.advance(0);
        let parsed = read(&mut parser).and_then(|parsed| match parser.rest() {
            "" => Ok(parsed),
            _ => parser.expected("an operator or the end"),
        });
        variables.visible.truncate(visible);
        self.names = names;
        parsed
    }
}

/// A list of literals is one literal, so that it is made and indexed only once.
fn joined(parts: Vec<Expr>) -> Expr {
    let mut all = Sequence::Empty;
    for part in &parts {
        match part {
            Expr::Literal(literal) => all.append(literal.0.clone()),
            _ => return Expr::Sequence(parts),
        }
    }
    Expr::Literal(Literal(all.shared()))
}

impl Parser<'_> {
    fn has_xslt(&self) -> bool {
        self.program.dialect != Dialect::Schema
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return self.fail_at(
                self.place,
                format!("the expression nests more than {DEEPEST} deep"),
            );
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// Reads items with `separator` between them. Several become one by `join`.
    fn list(
        &mut self,
        separator: &str,
        read: fn(&mut Self) -> Parsed<Expr>,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Parsed<Expr> {
        let mut items = vec![read(self)?];
        while self.eat(separator) {
            items.push(read(self)?);
        }
        Ok(if items.len() == 1 {
            items.swap_remove(0)
        } else {
            join(items)
        })
    }

    fn sequence(&mut self) -> Parsed<Expr> {
        self.list(",", Self::single, joined)
    }

    fn single(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            if parser.eat_before("for", "$") {
                parser.binding("return", Quantifier::For)
            } else if parser.eat_before("some", "$") {
                parser.binding("satisfies", Quantifier::Some)
            } else if parser.eat_before("every", "$") {
                parser.binding("satisfies", Quantifier::Every)
            } else if parser.has_xslt() && parser.eat_before("let", "$") {
                parser.definitions()
            } else if parser.eat_before("if", "(") {
                parser.conditional()
            } else {
                parser.list(
                    "or",
                    |parser| parser.list("and", Self::comparison, Expr::And),
                    Expr::Or,
                )
            }
        })
    }

    /// Reads `$name in …`, any further bindings, and the body after `keyword`.
    fn binding(&mut self, keyword: &str, quantifier: Quantifier) -> Parsed<Expr> {
        let name = self.variable_name()?;
        self.expect("in")?;
        let items = self.single()?;
        let variable = self.variables.bind(name);
        let body = match self.eat(",") {
            true => self.nested(|parser| parser.binding(keyword, quantifier))?,
            false => self.expect(keyword).and_then(|()| self.single())?,
        };
        self.variables.visible.pop();
        Ok(Expr::Loop(quantifier, variable, Box::new([items, body])))
    }

    /// Reads what follows `let`. As in XQuery, a variable may have a type.
    fn definitions(&mut self) -> Parsed<Expr> {
        let (mut values, visible) = (Vec::new(), self.variables.visible.len());
        while values.is_empty() || self.eat(",") {
            let name = self.variable_name()?;
            let ty = self.eat("as").then(|| self.sequence_type()).transpose()?;
            self.expect(":=")?;
            let mut value = self.single()?;
            if let Some(ty) = ty {
                value = Expr::Convert(Box::new(value), Box::new(ty));
            }
            values.push((self.variables.bind(name), value));
        }
        self.expect("return")?;
        let body = self.single()?;
        self.variables.visible.truncate(visible);
        Ok(Expr::Let(values, Box::new(body)))
    }

    fn variable_name(&mut self) -> Parsed<Name> {
        self.expect("$")?;
        let (namespace, local) = self.expanded_name("")?;
        Ok((namespace.into(), local.into()))
    }

    fn conditional(&mut self) -> Parsed<Expr> {
        let mut branches = Vec::new();
        loop {
            self.expect("(")?;
            let condition = self.sequence()?;
            self.expect(")")?;
            self.expect("then")?;
            branches.push([condition, self.single()?]);
            self.expect("else")?;
            if !self.eat_before("if", "(") {
                return Ok(Expr::If(branches, Box::new(self.single()?)));
            }
        }
    }
}
