//! A parsed expression, and what may be done with it.

use super::evaluate::Evaluator;
use super::functions::Focus;
use super::parse::{Scope, SyntaxError, parse};
use super::reach::Reach;
use super::sequence::{Item, Sequence};
use super::syntax::Expr;
use super::tree::{StartTag, Tree};
use crate::names::PrefixList;
use crate::{Error, Limits};

#[derive(Debug)]
pub struct Expression {
    body: Expr,
    namespaces: Vec<(String, String)>,
}

impl Expression {
    /// Parses `source`, and checks every name in it.
    pub fn parse(source: &str, scope: Scope) -> Result<Self, SyntaxError> {
        let body = parse(source, scope)?;
        Ok(Self {
            body,
            namespaces: scope.namespaces.to_vec(),
        })
    }

    /// Adds what this can see of the element on which it is evaluated.
    pub fn extend(&self, reach: &mut Reach) {
        reach.add(&self.body);
    }

    /// The effective boolean value, with the root of `tree` as the context and `value` as `$value`.
    pub fn test(
        &self,
        tree: Option<&dyn Tree>,
        value: &Sequence,
        limits: &Limits,
    ) -> Result<bool, Error> {
        let (root, no_tree) = (
            tree.map(|tree| Item::Node(tree.root())),
            StartTag::default(),
        );
        let focus = Focus {
            item: root.as_ref(),
            position: 1,
            size: 1,
        };
        let prefixes = PrefixList(&self.namespaces);
        Evaluator::new(tree.unwrap_or(&no_tree), &prefixes, value, limits).test(&self.body, &focus)
    }
}
