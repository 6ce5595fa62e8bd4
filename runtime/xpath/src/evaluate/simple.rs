//! Answers the commonest parts of rules from the tree itself, without making sequences or strings.
//!
//! Each function gives `None` as soon as anything is not simple, and the usual way is taken instead.

use xsdc_base::chars::same;
use xsdc_base::tree::Kind;

use super::Evaluator;
use crate::atomic::{Atomic, Value, is_collapsed};
use crate::axes::Axis;
use crate::compare::Relation;
use crate::functions::Focus;
use crate::meter::Outcome;
use crate::node_test::NodeTest;
use crate::sequence::{Item, Node, Sequence};
use crate::syntax::{Comparison, Expr, Literal, Step};
use crate::types::AtomicType;

/// Longer texts and lists of children are left to the usual way, which counts their steps in full.
const SHORT: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Simple<'e> {
    Nothing,
    Node(Node),
    Text(&'e str),
    Count(usize),
}

impl<'e> Evaluator<'e> {
    /// The context item, if it is a node of a tree that has an index of names, and so no types.
    #[inline]
    fn origin(&self, focus: &Focus) -> Option<Node> {
        let node = focus.item?.node()?;
        (node.namespace == 0 && self.forest.source(node).index.is_some()).then_some(node)
    }

    #[inline]
    pub(super) fn simple_value(&mut self, expr: &'e Expr, focus: &Focus) -> Option<Simple<'e>> {
        self.simple(expr, self.origin(focus)?)
    }

    #[inline]
    pub(super) fn counted(&mut self, simple: Simple) -> Outcome<Sequence> {
        let value: Sequence = match simple {
            Simple::Nothing => Sequence::Empty,
            Simple::Node(node) => node.into(),
            Simple::Text(text) => text.into(),
            Simple::Count(count) => count.into(),
        };
        self.meter.reserve(value.weight()).map(|()| value)
    }

    #[inline]
    pub(super) fn simple_comparison(
        &mut self,
        kind: Comparison,
        relation: Relation,
        [left, right]: &'e [Expr; 2],
        focus: &Focus,
    ) -> Option<bool> {
        let node = self.origin(focus).filter(|_| kind == Comparison::General)?;
        let right = self.simple(right, node)?;
        match (self.simple(left, node)?, right) {
            (Simple::Nothing, _) | (_, Simple::Nothing) => Some(false),
            (Simple::Count(left), Simple::Count(right)) => {
                Some(relation.holds(Some(left.cmp(&right))))
            }
            (left, right) if matches!(relation, Relation::Equal | Relation::NotEqual) => {
                Some(same(self.text(left)?, self.text(right)?) == (relation == Relation::Equal))
            }
            _ => None,
        }
    }

    fn simple(&mut self, expr: &'e Expr, node: Node) -> Option<Simple<'e>> {
        match expr {
            Expr::Literal(Literal(Sequence::One(Item::Atomic(Atomic { ty, value })))) => {
                match (ty, value) {
                    (AtomicType::String, Value::Text(text)) => Some(Simple::Text(text)),
                    (AtomicType::Integer, Value::Exact(own)) => {
                        own.to_i64()?.try_into().ok().map(Simple::Count)
                    }
                    _ => None,
                }
            }
            Expr::ContextItem => Some(Simple::Node(node)),
            Expr::Step(step) => self.only_child(step, node),
            Expr::Needing(needs, _) if !self.tree_may_meet(needs, node) => Some(Simple::Nothing),
            Expr::Needing(_, path) => self.simple(path, node),
            Expr::Path(steps) => {
                let mut current = Simple::Node(node);
                for step in steps {
                    current = match current {
                        Simple::Node(node) => self.simple(step, node)?,
                        Simple::Nothing => break,
                        _ => return None,
                    };
                }
                Some(current)
            }
            Expr::Call(function, arguments) => self.simple_call(function.name, arguments, node),
            _ => None,
        }
    }

    #[inline]
    fn only_child(&mut self, step: &Step, from: Node) -> Option<Simple<'e>> {
        let name = match (step.axis, &step.test, &step.predicates[..]) {
            (Axis::Child, NodeTest::Named(Kind::Element, name), [])
            | (Axis::Attribute, NodeTest::Named(Kind::Attribute, name), []) => name.number?,
            _ => return None,
        };
        let source = self.forest.source(from);
        let (tree, index) = (source.tree, source.index?);
        let (mut child, end, mut found) = (from.id + 1, tree.end(from.id), Simple::Nothing);
        for steps in 0..SHORT {
            if child >= end {
                return self.meter.spend(1 + steps / 4).ok().map(|()| found);
            }
            if index.number_of(child) == name {
                let Simple::Nothing = found else { return None };
                found = Simple::Node(from.at(child));
            }
            child = index.after(child);
        }
        None
    }

    fn simple_call(&mut self, name: &str, arguments: &'e [Expr], node: Node) -> Option<Simple<'e>> {
        let mut text = |argument| self.simple(argument, node).and_then(|own| self.text(own));
        let unchanged = |text: &'e str, is_so: bool| is_so.then_some(Simple::Text(text));
        match (name, arguments) {
            ("string", [only]) => text(only).map(Simple::Text),
            ("normalize-space", [only]) => {
                text(only).and_then(|own| unchanged(own, is_collapsed(own)))
            }
            ("upper-case", [only]) => {
                text(only).and_then(|own| unchanged(own, own.bytes().all(|byte| byte < b'a')))
            }
            ("string-length", [only]) => Some(Simple::Count(text(only)?.chars().count())),
            ("substring-after", [whole, part]) => {
                let (whole, part) = (text(whole)?, text(part)?);
                let &[part] = part.as_bytes() else {
                    return None;
                };
                Some(Simple::Text(
                    whole.split_once(char::from(part)).map_or("", |own| own.1),
                ))
            }
            ("count", [only]) => match self.simple(only, node)? {
                Simple::Nothing => Some(Simple::Count(0)),
                _ => Some(Simple::Count(1)),
            },
            _ => None,
        }
    }

    /// As the argument of a function that takes a string.
    #[inline]
    fn text(&self, simple: Simple<'e>) -> Option<&'e str> {
        let text = match simple {
            Simple::Nothing => "",
            Simple::Node(node) => self.forest.source(node).text_in_one_piece(node.id)?,
            Simple::Text(text) => text,
            Simple::Count(_) => return None,
        };
        (text.len() <= SHORT).then_some(text)
    }
}
