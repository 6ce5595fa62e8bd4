//! Turns an expression into one of XSLT's match patterns, which is tested from its last step back.

use super::{Changing, Optimizer};
use crate::axes::Axis;
use crate::node_test::NodeTest;
use crate::program::Program;
use crate::syntax::{Expr, GIVEN, Pattern, PatternStep, SetOperator, Step};

impl Program {
    /// The alternatives of a pattern. `None` if the expression cannot be one.
    pub fn pattern(&mut self, expr: Expr) -> Option<Vec<Pattern>> {
        let mut alternatives = Vec::new();
        Optimizer::new(self).add_alternatives(expr, &mut alternatives)?;
        Some(alternatives)
    }
}

/// Whether it leads from a node down to other nodes, as every part of a pattern must.
fn leads_down(expr: &Expr) -> bool {
    match expr {
        Expr::Step(step) => step.axis.is_downwards() || step.axis == Axis::Itself,
        Expr::Path(steps) => steps.iter().all(leads_down),
        Expr::Combine(first, rest) => {
            leads_down(first) && rest.iter().all(|own| leads_down(&own.1))
        }
        Expr::Filter(items, _) => leads_down(items),
        Expr::Call(function, _) => matches!(function.name, "id" | "root"),
        Expr::Document | Expr::ContextItem | Expr::Key(_) | Expr::Global(_) => true,
        _ => false,
    }
}

/// Each node that `expr` gives passes one of these.
fn last_tests(expr: &Expr) -> Vec<NodeTest> {
    match expr {
        Expr::Step(step) => vec![step.test.clone()],
        Expr::Path(steps) => steps.last().map_or(Vec::new(), last_tests),
        Expr::Filter(items, _) => last_tests(items),
        Expr::Combine(first, rest) => {
            let operands = [&**first].into_iter().chain(rest.iter().map(|own| &own.1));
            operands.flat_map(last_tests).collect()
        }
        _ => vec![NodeTest::Any],
    }
}

fn is_double_slash(step: &Step) -> bool {
    (step.axis, &step.test) == (Axis::DescendantOrSelf, &NodeTest::Any)
        && step.predicates.is_empty()
}

/// Whether a path can be followed backwards, one step at a time.
fn is_plain(path: &[Expr]) -> bool {
    path.iter().enumerate().all(|(place, step)| match step {
        Expr::Document => place == 0,
        Expr::Step(step) => match step.axis {
            Axis::Child | Axis::Attribute => true,
            Axis::Descendant | Axis::DescendantAttribute => step.ignores_positions(),
            _ => is_double_slash(step) && place + 1 < path.len(),
        },
        _ => false,
    })
}

impl Optimizer<'_> {
    fn add_alternatives(&mut self, expr: Expr, all: &mut Vec<Pattern>) -> Option<()> {
        let path = match expr {
            _ if !leads_down(&expr) => return None,
            Expr::Combine(first, rest) if rest.iter().all(|own| own.0 == SetOperator::Union) => {
                let mut operands = [*first]
                    .into_iter()
                    .chain(rest.into_iter().map(|own| own.1));
                return operands.try_for_each(|own| self.add_alternatives(own, all));
            }
            Expr::Path(steps) => steps,
            other => vec![other],
        };
        all.push(match is_plain(&path) {
            true => Pattern::Steps(self.steps_backwards(path)),
            false => {
                let path = Expr::path(path);
                let tests = last_tests(&path);
                Pattern::Among(self.anywhere(path), tests)
            }
        });
        Some(())
    }

    /// The nodes that `expr` gives from any node of the document.
    fn anywhere(&mut self, expr: Expr) -> Expr {
        let everywhere = Expr::step(Axis::DescendantOrSelf, NodeTest::Any, Vec::new());
        let steps = match crate::dependence::reliance(&expr) {
            crate::syntax::Reliance::Root | crate::syntax::Reliance::Nothing => {
                vec![Expr::Document, expr]
            }
            _ => vec![Expr::Document, everywhere, expr],
        };
        self.optimize(Expr::Path(steps), Changing::Everything)
    }

    fn steps_backwards(&mut self, path: Vec<Expr>) -> Vec<PatternStep> {
        let (mut steps, mut follows_double_slash) = (Vec::new(), false);
        let last = path.len() - 1;
        for (place, step) in path.into_iter().enumerate() {
            let step = match step {
                Expr::Step(step) if is_double_slash(&step) => {
                    follows_double_slash = true;
                    continue;
                }
                Expr::Step(step) => *step,
                _ => Step {
                    axis: Axis::Itself,
                    test: NodeTest::Document(None),
                    predicates: Vec::new(),
                },
            };
            let mut step = self.pattern_step(step, place == last);
            step.is_deep |= std::mem::take(&mut follows_double_slash);
            // Every node lies somewhere below the document.
            if step.is_deep
                && matches!(
                    steps[..],
                    [PatternStep {
                        axis: Axis::Itself,
                        ..
                    }]
                )
            {
                steps.clear();
            }
            steps.push(step);
        }
        steps.reverse();
        steps
    }

    fn pattern_step(&mut self, step: Step, is_last: bool) -> PatternStep {
        let (axis, is_deep) = match step.axis {
            Axis::Descendant => (Axis::Child, true),
            Axis::DescendantAttribute => (Axis::Attribute, true),
            other => (other, false),
        };
        let (test, mut condition, mut among_siblings) = (step.test.clone(), None, None);
        // An ancestor is asked again for each node below it, so its answer is kept.
        let on_an_ancestor = Changing::Variable(GIVEN);
        if !step.ignores_positions() {
            among_siblings = Some(self.optimize(Expr::Step(Box::new(step)), on_an_ancestor));
        } else if !step.predicates.is_empty() {
            let all = Expr::And(step.predicates.into_iter().map(|own| own.expr).collect());
            let changing = if is_last {
                Changing::Everything
            } else {
                on_an_ancestor
            };
            condition = Some(self.optimize(all, changing));
        }
        PatternStep {
            test,
            axis,
            is_deep,
            condition,
            among_siblings,
        }
    }
}
