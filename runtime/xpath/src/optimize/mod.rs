//! Rewrites an expression so that it takes time in line with the document.
//!
//! What stays the same from one turn of a loop to the next is kept, and a search for an equal value
//! in such a part gets an index. The result of an expression never changes, though an error in a
//! part that is not needed may no longer be met.

mod joins;
mod needs;
mod paths;
#[cfg(feature = "schematron")]
mod patterns;

use std::mem::take;

use crate::compare::Relation;
use crate::dependence::Dependence;
use crate::program::{Dialect, Program};
use crate::syntax::{Comparison, Expr, GIVEN, Kept, Quantifier, Reliance};

/// Below this depth nothing more is wrapped, which bounds the stack of an evaluation.
const DEEPEST: usize = 48;

/// What may differ between two evaluations of a place in an expression.
#[derive(Clone, Copy)]
pub(crate) enum Changing {
    /// It is evaluated once.
    Nothing,
    /// The focus, as far as this sees it.
    Focus(Reliance),
    /// This variable, and those that are bound after it.
    Variable(usize),
    /// The context item and all variables, as in a rule.
    Everything,
}

impl Changing {
    const ITEM: Self = Self::Focus(Reliance::Above(0));

    fn leaves_alone(self, dependence: &Dependence) -> bool {
        match self {
            _ if dependence.focus == Reliance::Position => false,
            Self::Nothing => false,
            Self::Focus(level) => dependence.focus > level,
            Self::Variable(first) => dependence.innermost().is_none_or(|own| own < first),
            Self::Everything => {
                Self::ITEM.leaves_alone(dependence)
                    && Self::Variable(GIVEN).leaves_alone(dependence)
            }
        }
    }
}

struct Optimizer<'p> {
    program: &'p mut Program,
    depth: usize,
}

impl Program {
    pub fn optimize(&mut self, expr: Expr, changing: Changing) -> Expr {
        Optimizer::new(self).optimize(expr, changing)
    }
}

/// Whether looking for a kept result would cost as much as the expression does.
fn is_trivial(expr: &Expr) -> bool {
    match expr {
        Expr::Literal(_) | Expr::Variable(_) | Expr::Global(_) | Expr::Kept(_) => true,
        Expr::ContextItem | Expr::Document => true,
        Expr::Step(step) => step.axis == crate::axes::Axis::Parent && step.predicates.is_empty(),
        Expr::Path(steps) => steps.iter().all(is_trivial),
        _ => false,
    }
}

impl<'p> Optimizer<'p> {
    fn new(program: &'p mut Program) -> Self {
        Self { program, depth: 0 }
    }

    fn optimize(&mut self, expr: Expr, changing: Changing) -> Expr {
        if self.depth == DEEPEST || is_trivial(&expr) {
            return expr;
        }
        self.depth += 1;
        let needs = match self.program.dialect {
            // The tree of an assertion has no index of names.
            Dialect::Schema => Vec::new(),
            _ => needs::of(&expr),
        };
        let optimized = match changing.leaves_alone(&Dependence::of(&expr)) {
            true => self.keep(expr),
            false => self.optimize_parts(expr, changing),
        };
        self.depth -= 1;
        match needs.is_empty() {
            true => optimized,
            false => Expr::Needing(needs, Box::new(optimized)),
        }
    }

    fn keep(&mut self, expr: Expr) -> Expr {
        if self.depth == DEEPEST || is_trivial(&expr) {
            return expr;
        }
        let (dependence, slot) = (Dependence::of(&expr), self.slot_for(expr.clone()));
        let (focus, variable) = (dependence.focus, dependence.innermost());
        self.depth += 1;
        let expr = self.optimize_parts(
            expr,
            variable.map_or(Changing::Focus(focus), Changing::Variable),
        );
        self.depth -= 1;
        Expr::Kept(Box::new(Kept {
            slot,
            focus,
            variable,
            expr,
        }))
    }

    fn slot_for(&mut self, expr: Expr) -> usize {
        let unused = self.program.slots.len();
        *self.program.slots.entry(expr).or_insert(unused)
    }

    fn optimize_parts(&mut self, expr: Expr, changing: Changing) -> Expr {
        match expr {
            Expr::Path(steps) => self.path(steps, changing),
            Expr::Step(_) | Expr::Filter(..) => self.path(vec![expr], changing),
            Expr::Loop(quantifier, variable, pair) => {
                let [items, body] = *pair;
                let mut items = self.optimize(items, changing);
                if quantifier == Quantifier::Some {
                    items = self.narrowed(items, &body, Some(variable), changing);
                }
                let body = self.optimize(body, Changing::Variable(variable));
                Expr::Loop(quantifier, variable, Box::new([items, body]))
            }
            Expr::Compare(Comparison::General, Relation::Equal, mut sides) => {
                let along_axis = |side: usize| {
                    Some((
                        side,
                        self.compared_along_axis(&sides[side], &sides[1 - side], changing)?,
                    ))
                };
                let found = (0..2).find_map(along_axis);
                for side in 0..2 {
                    let narrowed = found
                        .as_ref()
                        .filter(|own| own.0 == side)
                        .map(|own| own.1.clone());
                    sides[side] =
                        narrowed.unwrap_or_else(|| self.optimize(take(&mut sides[side]), changing));
                }
                Expr::Compare(Comparison::General, Relation::Equal, sides)
            }
            other => self.optimize_operands(other, changing),
        }
    }

    fn optimize_operands(&mut self, mut expr: Expr, changing: Changing) -> Expr {
        expr.change_operands(|operand, has_own_focus| {
            let changing = if has_own_focus {
                Changing::ITEM
            } else {
                changing
            };
            *operand = self.optimize(take(operand), changing);
        });
        expr
    }
}
