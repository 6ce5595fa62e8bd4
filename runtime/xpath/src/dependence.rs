//! What the value of an expression depends on.

use crate::axes::Axis;
use crate::node_test::ItemType;
use crate::program::Program;
use crate::syntax::{Expr, Predicate, Reliance, Selects};
use crate::types::AtomicType;

pub(crate) struct Dependence {
    pub focus: Reliance,
    /// The variables that it uses and does not bind itself.
    pub variables: Vec<usize>,
}

impl Dependence {
    pub fn of(expr: &Expr) -> Self {
        let mut variables = Vec::new();
        add_variables(expr, &mut variables);
        Self {
            focus: reliance(expr),
            variables,
        }
    }

    /// The variable that was bound last.
    pub fn innermost(&self) -> Option<usize> {
        self.variables.iter().copied().max()
    }
}

fn add_variables(expr: &Expr, found: &mut Vec<usize>) {
    expr.for_each_operand(|operand, _| add_variables(operand, found));
    // No two variables of an expression have the same number.
    match expr {
        Expr::Variable(number) if !found.contains(number) => found.push(*number),
        Expr::Loop(_, bound, _) => found.retain(|own| own != bound),
        Expr::Let(values, _) => {
            found.retain(|own| values.binary_search_by_key(own, |value| value.0).is_err())
        }
        _ => {}
    }
}

fn is_parent_step(expr: &Expr) -> bool {
    matches!(expr, Expr::Step(step) if step.axis == Axis::Parent)
}

pub(crate) fn reliance(expr: &Expr) -> Reliance {
    match expr {
        Expr::Document => Reliance::Root,
        Expr::Step(_) if is_parent_step(expr) => Reliance::Above(1),
        Expr::Step(_) | Expr::ContextItem => Reliance::Above(0),
        Expr::Path(steps) if is_parent_step(&steps[0]) => {
            Reliance::Above(steps.iter().take_while(|step| is_parent_step(step)).count() as u32)
        }
        Expr::Call(function, _) if matches!(function.name, "position" | "last") => {
            Reliance::Position
        }
        _ => {
            let mut most = Reliance::Nothing;
            expr.for_each_operand(|operand, has_own_focus| {
                if !has_own_focus {
                    most = most.min(reliance(operand));
                }
            });
            most
        }
    }
}

/// A predicate that gives a number selects by position.
fn may_give_number(expr: &Expr, program: &Program) -> bool {
    let may = |expr| may_give_number(expr, program);
    match expr {
        Expr::Or(_) | Expr::And(_) | Expr::Not(_) | Expr::Exists(_) | Expr::Compare(..) => false,
        Expr::InstanceOf(..) | Expr::Castable(..) => false,
        Expr::Literal(literal) => literal.0.atomics().any(|own| own.is_numeric()),
        Expr::Loop(crate::syntax::Quantifier::For, _, pair) => may(&pair[1]),
        Expr::Loop(..) => false,
        Expr::If(branches, otherwise) => may(otherwise) || branches.iter().any(|own| may(&own[1])),
        Expr::Path(steps) => steps.last().is_some_and(may),
        Expr::Filter(items, _) => may(items),
        Expr::Call(function, _) => !function.gives_no_number(),
        Expr::Invoke(function, _) => !matches!(
            program.functions[*function].result.item,
            ItemType::Atomic(AtomicType::Boolean | AtomicType::String) | ItemType::Node(_)
        ),
        _ => !expr.gives_nodes(),
    }
}

impl Predicate {
    pub fn new(expr: Expr, program: &Program) -> Self {
        let is_last = matches!(&expr, Expr::Call(function, _) if function.name == "last");
        let selects = match (reliance(&expr), may_give_number(&expr, program)) {
            _ if is_last => Selects::AtOnce,
            (Reliance::Position, _) => Selects::ByPosition,
            (_, false) => Selects::ByItself,
            (Reliance::Nothing, true) => Selects::AtOnce,
            (_, true) => Selects::ByPosition,
        };
        Self { expr, selects }
    }
}
