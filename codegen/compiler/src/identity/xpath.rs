//! The subset of XPath that selectors and fields may use (XML Schema Part 1, 3.11.6).

use xsdc_engine::chars::{is_name_char, is_name_start, trim};
use xsdc_engine::identity::{NameTest, PathStep};
use xsdc_engine::names::XML_NAMESPACE;
use xsdc_engine::names::{PrefixList, Prefixes};

use crate::Diagnostic;
use crate::model::Literal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Selector,
    /// May end in an attribute.
    Field,
}

/// The alternatives of an expression, each as its steps.
pub fn parse(xpath: &Literal, role: Role) -> Result<Vec<Vec<PathStep>>, Box<Diagnostic>> {
    let mut parser = Parser {
        rest: trim(&xpath.text),
        prefixes: PrefixList(&xpath.namespaces),
        role,
    };
    parser.paths().map_err(|fault| {
        let (rule, what) = match role {
            Role::Selector => ("c-selector-xpath", "selector"),
            Role::Field => ("c-fields-xpaths", "field"),
        };
        let place = match parser.rest {
            "" => "at the end".to_owned(),
            rest => format!("at `{rest}`"),
        };
        Diagnostic::error(
            rule,
            xpath.span,
            format!("in this {what}, {place}: {fault}"),
        )
        .note("XSD allows a leading `.//`, child steps, `|`, and a last `@name` in a field")
        .into()
    })
}

struct Parser<'a> {
    /// Has no white space at either end.
    rest: &'a str,
    prefixes: PrefixList<'a>,
    role: Role,
}

impl<'a> Parser<'a> {
    fn paths(&mut self) -> Result<Vec<Vec<PathStep>>, String> {
        let mut paths = vec![self.path()?];
        while self.eat(&["|"]) {
            paths.push(self.path()?);
        }
        match self.rest {
            "" => Ok(paths),
            _ => Err("expected `|` or the end".into()),
        }
    }

    fn path(&mut self) -> Result<Vec<PathStep>, String> {
        let mut steps = Vec::new();
        if self.eat(&[".", "//"]) {
            steps.push(PathStep::Descend);
        }
        loop {
            if self.eat(&["@"]) || self.eat(&["attribute", "::"]) {
                if self.role == Role::Selector {
                    return Err("a selector cannot select attributes".into());
                }
                steps.push(PathStep::Attribute(self.name_test("")?));
                return Ok(steps);
            }
            if !self.eat(&["."]) {
                self.eat(&["child", "::"]);
                let default = self.prefixes.namespace("").unwrap_or_default().to_owned();
                steps.push(PathStep::Child(self.name_test(&default)?));
            }
            if !self.eat(&["/"]) {
                steps.push(PathStep::Element);
                return Ok(steps);
            }
        }
    }

    /// A name without a prefix is in the namespace `default`.
    fn name_test(&mut self, default: &str) -> Result<NameTest, String> {
        let Some(first) = self.name_or_star()? else {
            self.rest = trim(self.rest);
            return Ok(NameTest {
                namespace: None,
                local: None,
            });
        };
        let (namespace, local) = match self.rest.strip_prefix(':') {
            Some(rest) if !rest.starts_with(':') => {
                self.rest = rest;
                let local = self.name_or_star()?;
                let namespace = match first {
                    "xml" => Some(XML_NAMESPACE),
                    _ => self.prefixes.namespace(first),
                };
                (
                    namespace.ok_or_else(|| format!("the prefix `{first}` is not declared"))?,
                    local,
                )
            }
            _ => (default, Some(first)),
        };
        self.rest = trim(self.rest);
        Ok(NameTest {
            namespace: Some(namespace.to_owned()),
            local: local.map(str::to_owned),
        })
    }

    fn name_or_star(&mut self) -> Result<Option<&'a str>, String> {
        if let Some(rest) = self.rest.strip_prefix('*') {
            self.rest = rest;
            return Ok(None);
        }
        let end = self.rest.find(|next| next == ':' || !is_name_char(next));
        let (name, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        if !name.starts_with(is_name_start) {
            return Err("expected a name or `*`".into());
        }
        self.rest = rest;
        Ok(Some(name))
    }

    /// Takes all of `tokens`, or nothing.
    fn eat(&mut self, tokens: &[&str]) -> bool {
        let after = tokens
            .iter()
            .try_fold(self.rest, |rest, token| rest.strip_prefix(token).map(trim));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }
}
