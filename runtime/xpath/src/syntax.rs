//! The syntax tree. A chain of operators is one list, so that only nesting makes the tree deep.

use std::hash::{Hash, Hasher};

use crate::arithmetic::Operator;
use crate::atomic::{Atomic, Value};
use crate::axes::Axis;
use crate::compare::Relation;
use crate::functions::Function;
use crate::name_index::Need;
use crate::node_test::{NodeTest, SequenceType};
use crate::sequence::{Item, Sequence};
use crate::types::AtomicType;

pub(crate) type Pair = Box<[Expr; 2]>;

/// The variable that the caller gives: `$value` in an assertion, and `current()` in a rule.
pub(crate) const GIVEN: usize = 0;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Expr {
    Literal(Literal),
    /// Variables are numbered in the order in which an expression binds them.
    Variable(usize),
    Global(usize),
    ContextItem,
    /// The `/` at the start of a path.
    Document,
    Sequence(Vec<Expr>),
    Range(Pair),
    /// A variable, what it runs through, and the body.
    Loop(Quantifier, usize, Pair),
    /// Variables with their values, and the body.
    Let(Vec<(usize, Expr)>, Box<Expr>),
    /// Each condition with its result, and the last `else`.
    If(Vec<[Expr; 2]>, Box<Expr>),
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Not(Box<Expr>),
    Exists(Box<Expr>),
    Compare(Comparison, Relation, Pair),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Combine(Box<Expr>, Vec<(SetOperator, Expr)>),
    InstanceOf(Box<Expr>, Box<SequenceType>),
    Treat(Box<Expr>, Box<SequenceType>),
    /// Converts as for the parameter of a function.
    Convert(Box<Expr>, Box<SequenceType>),
    Cast(Box<Expr>, SingleType),
    Castable(Box<Expr>, SingleType),
    Path(Vec<Expr>),
    /// The operator `!`: a path that takes any items, and leaves their order alone.
    Map(Vec<Expr>),
    Step(Box<Step>),
    Filter(Box<Expr>, Vec<Predicate>),
    Call(Box<Function>, Vec<Expr>),
    /// A call of one of the program's own functions, by its number.
    Invoke(usize, Vec<Expr>),
    /// The name of a key, the values to look up, and the node to look under.
    Key(Box<[Expr; 3]>),

    // The optimizer adds the rest.
    Kept(Box<Kept>),
    Lookup(Box<Lookup>),
    /// A path, which is empty unless the document of the context item meets all these needs.
    Needing(Vec<Need>, Box<Expr>),
}

/// Atomic values that stand in the text of an expression.
#[derive(Debug, Clone)]
pub(crate) struct Literal(pub Sequence);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Quantifier {
    For,
    Some,
    Every,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    /// `eq`
    Value,
    /// `=`
    General,
    /// `is`
    Node,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SetOperator {
    Union,
    Intersect,
    Except,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SingleType {
    pub ty: AtomicType,
    pub is_optional: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    pub predicates: Vec<Predicate>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Predicate {
    pub expr: Expr,
    pub selects: Selects,
}

/// How a predicate chooses among the items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Selects {
    /// By what each is, wherever it stands among the others, as `[@id]` does.
    ByItself,
    /// With one value for all of them, as `[1]`, `[$n]` and `[last()]` do.
    AtOnce,
    /// In any other way.
    ByPosition,
}

/// How much of the focus an expression needs, from the most to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Reliance {
    /// The position or the size too.
    Position,
    /// The node this many levels above the context item. Zero is that item itself.
    Above(u32),
    Root,
    Nothing,
}

/// An expression whose last result is used again while what it depends on stays the same.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Kept {
    pub slot: usize,
    pub focus: Reliance,
    /// The last to be bound of its variables. The others cannot change unless this one does.
    pub variable: Option<usize>,
    pub expr: Expr,
}

/// Narrows `items` to those whose `key` may equal `wanted`, with an index. It may leave in too many,
/// so the comparison for which it stands is still made.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Lookup {
    pub slot: usize,
    pub items: Expr,
    /// Evaluated with an item as the context item, and as `variable` if there is one.
    pub key: Expr,
    pub variable: Option<usize>,
    pub wanted: Expr,
    /// Also narrows them to those before or after the context node, as this axis has them.
    pub axis: Option<Axis>,
}

/// One alternative of a match pattern.
#[derive(Debug, Clone)]
pub(crate) enum Pattern {
    /// A path, from its last step to its first.
    Steps(Vec<PatternStep>),
    /// The nodes that an expression gives. Each passes one of the tests.
    Among(Expr, Vec<NodeTest>),
}

#[derive(Debug, Clone)]
pub(crate) struct PatternStep {
    pub test: NodeTest,
    /// Which kinds of node it can take: `Child`, `Attribute`, or `Itself` for the document.
    pub axis: Axis,
    /// Whether the step before it may take any ancestor, and not just the parent.
    pub is_deep: bool,
    /// Its predicates, if none of them counts positions.
    pub condition: Option<Expr>,
    /// Otherwise the whole step, which is evaluated on the parent.
    pub among_siblings: Option<Expr>,
}

impl Default for Expr {
    /// The empty sequence.
    fn default() -> Self {
        Self::Literal(Literal(Sequence::Empty))
    }
}

/// Defines a function that lists the operands of an expression, either shared or mutable.
macro_rules! operands {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        /// Visits the expressions in this one, and says of each whether it gets a focus of its own.
        pub fn $name<'x>(&'x $($mutable)? self, mut visit: impl FnMut(&'x $($mutable)? Expr, bool)) {
            let mut plain = |expr| visit(expr, false);
            match self {
                Self::Literal(_) | Self::Variable(_) | Self::Global(_) => {}
                Self::ContextItem | Self::Document => {}
                Self::Sequence(all) | Self::Or(all) | Self::And(all) => all.$iter().for_each(plain),
                Self::Call(_, all) | Self::Invoke(_, all) => all.$iter().for_each(plain),
                Self::Key(all) => all.$iter().for_each(plain),
                Self::Range(pair) | Self::Loop(.., pair) | Self::Compare(.., pair) => {
                    pair.$iter().for_each(plain)
                }
                Self::Not(only) | Self::Exists(only) | Self::Needing(_, only) => plain(only),
                Self::InstanceOf(only, _) | Self::Treat(only, _) | Self::Convert(only, _) => plain(only),
                Self::Cast(only, _) | Self::Castable(only, _) => plain(only),
                Self::Kept(kept) => plain(&$($mutable)? kept.expr),
                Self::Let(values, body) => {
                    values.$iter().for_each(|(_, value)| plain(value));
                    plain(body)
                }
                Self::If(branches, otherwise) => {
                    branches.$iter().flatten().for_each(&mut plain);
                    plain(otherwise)
                }
                Self::Arithmetic(first, rest) => {
                    plain(first);
                    rest.$iter().for_each(|(_, operand)| plain(operand))
                }
                Self::Combine(first, rest) => {
                    plain(first);
                    rest.$iter().for_each(|(_, operand)| plain(operand))
                }
                Self::Path(steps) | Self::Map(steps) => {
                    steps.$iter().enumerate().for_each(|(place, step)| visit(step, place > 0))
                }
                Self::Step(step) => {
                    step.predicates.$iter().for_each(|own| visit(&$($mutable)? own.expr, true))
                }
                Self::Filter(items, predicates) => {
                    plain(items);
                    predicates.$iter().for_each(|own| visit(&$($mutable)? own.expr, true))
                }
                Self::Lookup(lookup) => {
                    plain(&$($mutable)? lookup.items);
                    plain(&$($mutable)? lookup.wanted);
                    visit(&$($mutable)? lookup.key, true)
                }
            }
        }
    };
}

impl Expr {
    operands!(for_each_operand, iter);
    operands!(change_operands, iter_mut, mut);

    pub fn literal(value: impl Into<Atomic>) -> Self {
        Self::Literal(Literal(Sequence::from(value)))
    }

    pub fn step(axis: Axis, test: NodeTest, predicates: Vec<Predicate>) -> Self {
        Self::Step(Box::new(Step {
            axis,
            test,
            predicates,
        }))
    }

    pub fn path(mut steps: Vec<Self>) -> Self {
        match steps.len() {
            1 => steps.swap_remove(0),
            _ => Self::Path(steps),
        }
    }

    pub fn filtered(self, predicates: Vec<Predicate>) -> Self {
        match predicates.is_empty() {
            true => self,
            false => Self::Filter(Box::new(self), predicates),
        }
    }

    /// Its text, if it is one string literal.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Literal(Literal(Sequence::One(Item::Atomic(Atomic {
                value: Value::Text(text),
                ..
            })))) => Some(text),
            _ => None,
        }
    }

    /// Whether it is certain to give the same for all context nodes of one kind and name.
    #[cfg(feature = "schematron")]
    pub fn sees_only_the_name(&self) -> bool {
        let all = |operands: &[Self]| operands.iter().all(Self::sees_only_the_name);
        match self {
            Self::Literal(_) => true,
            Self::Or(operands) | Self::And(operands) => all(operands),
            Self::Compare(.., pair) => all(&**pair),
            Self::Not(only) => only.sees_only_the_name(),
            Self::Call(function, arguments) => match function.name {
                "name" | "local-name" | "namespace-uri" => arguments[..] == [Self::ContextItem],
                "starts-with" | "ends-with" | "contains" | "matches" | "substring" => {
                    all(arguments)
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether it is certain to give nothing but nodes.
    pub fn gives_nodes(&self) -> bool {
        match self {
            Self::Step(_) | Self::Combine(..) | Self::Document | Self::Key(_) => true,
            Self::Path(steps) => steps.last().is_some_and(Self::gives_nodes),
            Self::Filter(inner, _) | Self::Needing(_, inner) => inner.gives_nodes(),
            Self::Kept(kept) => kept.expr.gives_nodes(),
            Self::Lookup(lookup) => lookup.items.gives_nodes(),
            _ => false,
        }
    }
}

impl Step {
    /// Whether its predicates would choose the same nodes from a longer list.
    pub fn ignores_positions(&self) -> bool {
        (self.predicates.iter()).all(|own| own.selects == Selects::ByItself)
    }
}

impl Literal {
    fn spellings(&self) -> impl Iterator<Item = (&'static str, smol_str::SmolStr)> {
        (self.0.atomics()).map(|own| (own.ty.name(), own.spell().unwrap_or_default()))
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.spellings().eq(other.spellings())
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spellings().for_each(|own| own.hash(state));
    }
}
