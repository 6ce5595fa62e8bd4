//! Paths, their steps, and the primary expressions.

use super::{Parsed, Parser};
use crate::atomic::Value;
use crate::chars;
use crate::functions::{FUNCTIONS_NAMESPACE, Function};
use crate::names::XSD_NAMESPACE;
use crate::node_test::NodeTest;
use crate::syntax::{Expr, SingleType};
use crate::tree::{Axis, Kind};

const AXES: [(&str, Axis); 12] = [
    ("child", Axis::Child),
    ("attribute", Axis::Attribute),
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
            match (descends, self.step()?) {
                (true, Expr::Step(Axis::Child, test, predicates)) if predicates.is_empty() => {
                    steps.push(Expr::Step(Axis::Descendant, test, predicates));
                }
                (true, step) => steps.extend([
                    Expr::Step(Axis::DescendantOrSelf, NodeTest::Any, Vec::new()),
                    step,
                ]),
                (false, step) => steps.push(step),
            }
        }
        if let [Expr::ContextItem, Expr::Step(..), ..] = steps[..] {
            steps.remove(0);
        }
        Ok(if steps.len() == 1 {
            steps.swap_remove(0)
        } else {
            Expr::Path(steps)
        })
    }

    fn step(&mut self) -> Parsed<Expr> {
        if self.eat("..") {
            return Ok(Expr::Step(Axis::Parent, NodeTest::Any, self.predicates()?));
        }
        if self.eat_before("namespace", "::") {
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
                NodeTest::Named(Kind::Attribute, self.name_test(Kind::Attribute)?)
            }
            (None, _) => {
                if axis.is_none()
                    && let Some(primary) = self.primary()?
                {
                    return self.filter(primary);
                }
                NodeTest::Named(Kind::Element, self.name_test(Kind::Element)?)
            }
        };
        let implied = match test {
            NodeTest::Named(Kind::Attribute, _) | NodeTest::Typed(Kind::Attribute, ..) => {
                Axis::Attribute
            }
            _ => Axis::Child,
        };
        Ok(Expr::Step(
            axis.unwrap_or(implied),
            test,
            self.predicates()?,
        ))
    }

    fn filter(&mut self, primary: Expr) -> Parsed<Expr> {
        let predicates = self.predicates()?;
        Ok(if predicates.is_empty() {
            primary
        } else {
            Expr::Filter(Box::new(primary), predicates)
        })
    }

    fn predicates(&mut self) -> Parsed<Vec<Expr>> {
        let mut predicates = Vec::new();
        while self.eat("[") {
            predicates.push(self.sequence()?);
            self.expect("]")?;
        }
        Ok(predicates)
    }

    /// `None` if a name test comes next.
    fn primary(&mut self) -> Parsed<Option<Expr>> {
        let start = self.place;
        Ok(Some(if let Some(literal) = self.literal()? {
            Expr::Literal(literal)
        } else if self.eat(".") {
            Expr::ContextItem
        } else if self.eat("$") {
            self.variable(start)?
        } else if self.eat("(") {
            let inner = if self.sees(")") {
                Expr::Sequence(Vec::new())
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

    fn variable(&mut self, start: usize) -> Parsed<Expr> {
        let name = self.expanded_name("")?;
        let Some(number) = self.variables.iter().rposition(|own| *own == name) else {
            return self.fail_at(start, format!("there is no variable `${}` here", name.1));
        };

        Ok(Expr::Variable(number))
    }

    fn call(&mut self) -> Parsed<Expr> {
        let start = self.place;
        let (namespace, local) = self.expanded_name(FUNCTIONS_NAMESPACE)?;
        let mut arguments = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return self.expected("`,` or `)`");
            }
            arguments.push(self.single()?);
        }
        let call = match namespace {
            FUNCTIONS_NAMESPACE => standard_call(local, arguments),
            XSD_NAMESPACE if arguments.len() == 1 => {
                let to = SingleType {
                    ty: self.concrete_type((namespace, local), start)?,
                    is_optional: true,
                };
                Ok(Expr::Cast(Box::new(arguments.swap_remove(0)), to))
            }
            XSD_NAMESPACE => Err(format!("`xs:{local}` takes one argument")),
            _ => Err(format!(
                "the function `{{{namespace}}}{local}` is not supported"
            )),
        };
        call.or_else(|message| self.fail_at(start, message))
    }
}

fn standard_call(name: &str, mut arguments: Vec<Expr>) -> Result<Expr, String> {
    let mut function = Function::find(name, arguments.len())?;
    if let "true" | "false" = name {
        return Ok(Expr::Literal((name == "true").into()));
    }
    if function.parameters.len() > arguments.len() {
        arguments.push(match name {
            "string-length" | "normalize-space" => standard_call("string", Vec::new())?,
            _ => Expr::ContextItem,
        });
    }
    function.compile_pattern(|place| match arguments.get(place) {
        Some(Expr::Literal(literal)) => match &literal.value {
            Value::Text(text) => Some(text),
            _ => None,
        },
        Some(_) => None,
        None => Some(""),
    })?;
    Ok(Expr::Call(Box::new(function), arguments))
}
