//! Parts a path into a start that stays the same, which is kept, and the rest.

use std::mem::take;

use super::{Changing, Optimizer, joins};
use crate::axes::Axis;
use crate::dependence::Dependence;
use crate::syntax::{Expr, GIVEN, Predicate, Selects};

/// A longer path is left in one piece, since each cut looks at the whole of it.
const LONGEST: usize = 32;

/// A place in a path: after this many whole steps, or else within the next, before a predicate.
#[derive(Clone, Copy)]
struct Cut {
    steps: usize,
    predicates: Option<usize>,
}

fn predicates_of(step: &Expr) -> &[Predicate] {
    match step {
        Expr::Step(step) => &step.predicates,
        Expr::Filter(_, predicates) => predicates,
        _ => &[],
    }
}

/// The places at which a path can be cut in two without a change of meaning, first to last.
fn cuts(path: &[Expr]) -> impl Iterator<Item = Cut> {
    path.iter().enumerate().flat_map(|(steps, step)| {
        let all = predicates_of(step);
        // Positions count from each context node, and on some axes backwards.
        let keeps_positions =
            steps == 0 && !matches!(step, Expr::Step(step) if step.axis.is_reverse());
        let can_lift = move |first: &usize| {
            keeps_positions
                || all[*first..]
                    .iter()
                    .all(|own| own.selects == Selects::ByItself)
        };
        let within = (0..all.len().min(LONGEST)).filter(can_lift).map(Some);
        let before = (steps > 0).then_some(None);
        (before.into_iter().chain(within)).map(move |predicates| Cut { steps, predicates })
    })
}

/// The part of a path before a cut, the predicates after it, and the steps after those.
fn split(mut path: Vec<Expr>, cut: Cut) -> (Expr, Vec<Predicate>, Vec<Expr>) {
    let rest = path.split_off(cut.steps + usize::from(cut.predicates.is_some()));
    let lifted = match (path.last_mut(), cut.predicates) {
        (Some(Expr::Step(step)), Some(first)) => step.predicates.split_off(first),
        (Some(last), Some(first)) => match take(last) {
            Expr::Filter(items, mut predicates) => {
                let lifted = predicates.split_off(first);
                *last = items.filtered(predicates);
                lifted
            }
            other => {
                *last = other;
                Vec::new()
            }
        },
        _ => Vec::new(),
    };
    (Expr::path(path), lifted, rest)
}

/// The last cut before which nothing changes. Failing that, one before a search among nodes that do
/// not depend on the context item, since other expressions may search those too.
fn best_cut(path: &[Expr], changing: Changing) -> Option<Cut> {
    let start = |cut: &Cut| Dependence::of(&split(path.to_vec(), *cut).0);
    let is_shared_search = |cut: &Cut| {
        let predicate = cut
            .predicates
            .map(|first| &predicates_of(&path[cut.steps])[first]);
        predicate.is_some_and(|own| joins::equality(&own.expr, None).is_some())
            && Changing::Everything.leaves_alone(&start(cut))
    };
    if path.len() > LONGEST {
        return None;
    }
    let steady = cuts(path).take_while(|cut| changing.leaves_alone(&start(cut)));
    steady.last().or_else(|| cuts(path).find(is_shared_search))
}

impl Optimizer<'_> {
    pub(super) fn path(&mut self, mut path: Vec<Expr>, changing: Changing) -> Expr {
        let first = match best_cut(&path, changing) {
            Some(cut) => {
                let (start, lifted, rest) = split(path, cut);
                path = rest;
                self.filter_kept(start, lifted, changing)
            }
            None => match path.remove(0) {
                first @ (Expr::Step(_) | Expr::Filter(..)) => (self
                    .search_along_axis(&first, changing))
                .unwrap_or_else(|| self.optimize_operands(first, changing)),
                first => self.optimize(first, changing),
            },
        };
        let mut steps = vec![first];
        let mut rest = path.into_iter().peekable();
        while let Some(step) = rest.next() {
            let has_climbed = steps.last().is_some_and(climbs);
            steps.push(match step {
                // Many context nodes lead up to the same ancestor, so what follows is worth keeping.
                Expr::Step(_) if has_climbed && !climbs(&step) => {
                    let mut run = vec![step];
                    run.extend(std::iter::from_fn(|| {
                        rest.next_if(|own| matches!(own, Expr::Step(_)))
                    }));
                    self.optimize(Expr::path(run), Changing::Variable(GIVEN))
                }
                Expr::Step(_) => self.optimize_operands(step, Changing::ITEM),
                _ => self.optimize(step, Changing::ITEM),
            });
        }
        Expr::path(steps)
    }

    fn filter_kept(&mut self, start: Expr, mut lifted: Vec<Predicate>, changing: Changing) -> Expr {
        let mut items = self.keep(start);
        if let Some(first) = lifted
            .first()
            .filter(|own| own.selects == Selects::ByItself)
        {
            items = self.narrowed(items, &first.expr, None, changing);
        }
        for predicate in &mut lifted {
            predicate.expr = self.optimize(take(&mut predicate.expr), Changing::ITEM);
        }
        items.filtered(lifted)
    }
}

fn climbs(step: &Expr) -> bool {
    matches!(step, Expr::Step(step) if match step.axis {
        Axis::Parent => true,
        Axis::Ancestor | Axis::AncestorOrSelf => step.test.number().is_some(),
        _ => false,
    })
}
