//! Calls of functions.

use super::{Parsed, Parser, Variables};
use crate::functions::{FUNCTIONS_NAMESPACE, Function, INSTRUCTIONS_NAMESPACE, Library};
use crate::names::XSD_NAMESPACE;
use crate::syntax::{Expr, SingleType};

impl Parser<'_> {
    pub(super) fn call(&mut self) -> Parsed<Expr> {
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
            FUNCTIONS_NAMESPACE => self.standard_call(local, arguments),
            XSD_NAMESPACE if arguments.len() == 1 => {
                let to = SingleType {
                    ty: self.concrete_type((namespace, local), start)?,
                    is_optional: true,
                };
                Ok(Expr::Cast(Box::new(arguments.swap_remove(0)), to))
            }
            XSD_NAMESPACE => Err(format!("`xs:{local}` takes one argument")),
            INSTRUCTIONS_NAMESPACE if self.has_xslt() => {
                Function::find(Library::Instructions, local, arguments.len())
                    .map(|function| Expr::Call(Box::new(function), arguments))
            }
            _ => self.own_call((namespace, local), arguments),
        };
        call.or_else(|message| self.fail_at(start, message))
    }

    fn own_call(
        &self,
        (namespace, local): (&str, &str),
        arguments: Vec<Expr>,
    ) -> Result<Expr, String> {
        let all = self.program.functions.iter().enumerate();
        let mut namesakes = all
            .filter(|(_, own)| own.name.0 == namespace && own.name.1 == local)
            .peekable();
        if namesakes.peek().is_none() {
            return Err(format!(
                "the function `{{{namespace}}}{local}` is not supported"
            ));
        }
        match namesakes.find(|(_, own)| own.parameters.len() == arguments.len()) {
            Some((number, _)) => Ok(Expr::Invoke(number, arguments)),
            None => Err(format!(
                "`{local}` does not take {} arguments",
                arguments.len()
            )),
        }
    }

    pub(super) fn standard_call(
        &self,
        name: &str,
        mut arguments: Vec<Expr>,
    ) -> Result<Expr, String> {
        let not = |operand| Expr::Not(Box::new(operand));
        // Some functions are operators to the evaluator, which can then stop early or see variables.
        Ok(match (name, &mut arguments[..]) {
            ("true" | "false", []) => Expr::literal(name == "true"),
            ("not", [only]) => not(std::mem::take(only)),
            ("boolean", [only]) => not(not(std::mem::take(only))),
            ("exists", [only]) => Expr::Exists(Box::new(std::mem::take(only))),
            ("empty", [only]) => not(Expr::Exists(Box::new(std::mem::take(only)))),
            ("true" | "false", _) => return Err(format!("`{name}` takes no argument")),
            ("not" | "boolean" | "exists" | "empty", _) => {
                return Err(format!("`{name}` takes one argument"));
            }
            ("current", []) if self.has_xslt() => self
                .variables
                .find(&Variables::name_of_current())
                .ok_or("a function has no `current()`")?,
            ("key", _) if self.has_xslt() => self.key(arguments)?,
            _ => self.library_call(name, arguments)?,
        })
    }

    fn key(&self, mut arguments: Vec<Expr>) -> Result<Expr, String> {
        arguments.extend((arguments.len() == 2).then_some(Expr::Document));
        let arguments: Box<[Expr; 3]> = arguments
            .try_into()
            .map_err(|_| "`key` takes 2 or 3 arguments")?;
        match arguments[0]
            .as_text()
            .filter(|name| self.program.key_named(name).is_none())
        {
            Some(name) => Err(format!("there is no key `{name}`")),
            None => Ok(Expr::Key(arguments)),
        }
    }

    fn library_call(&self, name: &str, mut arguments: Vec<Expr>) -> Result<Expr, String> {
        let library = if self.has_xslt() {
            Library::Xslt
        } else {
            Library::XPath
        };
        let mut function = Function::find(library, name, arguments.len())?;
        if function.parameters.len() > arguments.len() {
            arguments.push(match name {
                "string-length" | "normalize-space" => self.library_call("string", Vec::new())?,
                _ => Expr::ContextItem,
            });
        }
        function.prepare(self.has_xslt(), |place| {
            arguments.get(place).map_or(Some(""), Expr::as_text)
        })?;
        Ok(Expr::Call(Box::new(function), arguments))
    }
}
