//! The syntax tree. A chain of operators is one list, so that only nesting makes the tree deep.

use super::arithmetic::Operator;
use super::atomic::Atomic;
use super::compare::Relation;
use super::functions::Function;
use super::node_test::{NodeTest, SequenceType};
use super::tree::Axis;
use super::types::AtomicType;

pub(super) type Pair = Box<[Expr; 2]>;

#[derive(Debug)]
pub(super) enum Expr {
    Literal(Atomic),
    /// Counted from the outermost variable, which is `$value`.
    Variable(usize),
    ContextItem,
    /// The `/` at the start of a path.
    Document,
    Sequence(Vec<Expr>),
    Range(Pair),
    /// What the next variable runs through, and the body.
    For(Pair),
    Some(Pair),
    Every(Pair),
    /// Each condition with its result, and the last `else`.
    If(Vec<[Expr; 2]>, Box<Expr>),
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Compare(Comparison, Relation, Pair),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Combine(Box<Expr>, Vec<(SetOperator, Expr)>),
    InstanceOf(Box<Expr>, SequenceType),
    Treat(Box<Expr>, SequenceType),
    Cast(Box<Expr>, SingleType),
    Castable(Box<Expr>, SingleType),
    Path(Vec<Expr>),
    /// With its predicates.
    Step(Axis, NodeTest, Vec<Expr>),
    Filter(Box<Expr>, Vec<Expr>),
    Call(Box<Function>, Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    /// `eq`
    Value,
    /// `=`
    General,
    /// `is`
    Node,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SetOperator {
    Union,
    Intersect,
    Except,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SingleType {
    pub ty: AtomicType,
    pub is_optional: bool,
}
