//! One expression by itself, and the context in which it is evaluated.

use xsdc_base::tree::{DOCUMENT, NodeId, Tree};

use crate::evaluate::Evaluator;
use crate::forest::{Forest, Source, Types};
use crate::functions::Focus;
use crate::meter::Meter;
use crate::optimize::Changing;
use crate::parse::{SyntaxError, Variables};
use crate::program::Program;
use crate::reach::Reach;
use crate::sequence::{Item, Node, Sequence};
use crate::syntax::{Expr, GIVEN};
use crate::{Error, Limits};

/// What the names in an expression mean.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'s> {
    /// Each prefix and its namespace. The empty prefix serves the names of elements and types.
    pub namespaces: &'s [(String, String)],
    /// Whether there is a variable `$value`.
    pub has_value: bool,
}

/// What an expression is evaluated on.
#[derive(Clone, Copy)]
pub struct Context<'c> {
    limits: &'c Limits,
    node: Option<(&'c Tree, NodeId)>,
    root: NodeId,
    types: Option<&'c dyn Types>,
    value: &'c Sequence,
}

impl<'c> Context<'c> {
    /// A context without a context item, in which `$value` is empty.
    pub fn new(limits: &'c Limits) -> Self {
        Self {
            limits,
            node: None,
            root: DOCUMENT,
            types: None,
            value: &Sequence::Empty,
        }
    }

    /// Makes a node the context item.
    #[must_use]
    pub fn node(self, tree: &'c Tree, node: NodeId) -> Self {
        let node = Some((tree, node));
        Self { node, ..self }
    }

    /// Makes an element the context item, and hides all that lies outside it.
    #[must_use]
    pub fn element_alone(self, tree: &'c Tree, root: NodeId) -> Self {
        Self {
            root,
            ..self.node(tree, root)
        }
    }

    /// Gives the nodes their types. Otherwise they are untyped.
    #[must_use]
    pub fn types(self, types: &'c dyn Types) -> Self {
        let types = Some(types);
        Self { types, ..self }
    }

    /// Sets `$value`.
    #[must_use]
    pub fn value(self, value: &'c Sequence) -> Self {
        Self { value, ..self }
    }
}

/// An expression of XPath 2.0, ready to be evaluated any number of times.
#[derive(Debug)]
pub struct Expression {
    body: Expr,
    program: Program,
}

impl Expression {
    /// Parses `source`, and checks every name in it.
    pub fn parse(source: &str, scope: Scope) -> Result<Self, SyntaxError> {
        let mut program = Program {
            namespaces: scope.namespaces.to_vec(),
            ..Program::default()
        };
        let mut variables = Variables::default();
        if scope.has_value {
            variables.show(("".into(), "value".into()), Expr::Variable(GIVEN));
        }
        let body = program.parse(source, &mut variables)?;
        let body = program.optimize(body, Changing::Nothing);
        Ok(Self { body, program })
    }

    /// Adds what this can see of the element on which it is evaluated.
    pub fn extend(&self, reach: &mut Reach) {
        reach.add(&self.body);
    }

    /// The effective boolean value.
    pub fn test(&self, context: &Context) -> Result<bool, Error> {
        self.run(context, |evaluator, body, focus| {
            evaluator.test(body, focus)
        })
    }

    /// The nodes and values that it gives.
    pub fn evaluate(&self, context: &Context) -> Result<Sequence, Error> {
        self.run(context, |evaluator, body, focus| {
            evaluator.evaluate(body, focus)
        })
    }

    fn run<T>(
        &self,
        context: &Context,
        work: impl for<'e> FnOnce(&mut Evaluator<'e>, &'e Expr, &Focus) -> T,
    ) -> T {
        let source = context.node.map(|(tree, _)| Source {
            tree,
            root: context.root,
            types: context.types,
            index: None,
            address: "",
        });
        let meter = Meter::new(context.limits, ("xpath_steps", context.limits.xpath_steps));
        let mut evaluator = Evaluator::new(&self.program, Forest(source.as_slice()), meter);
        if !context.value.is_empty() {
            evaluator.bind(GIVEN, context.value.clone());
        }
        let item = context
            .node
            .map(|(_, id)| Item::Node(Node::of_document(id)));
        work(&mut evaluator, &self.body, &Focus::on(item.as_ref()))
    }
}
