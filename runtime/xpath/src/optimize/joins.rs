//! Finds searches for an equal value, which an index can answer.

use super::{Changing, Optimizer};
use crate::axes::Axis;
use crate::compare::Relation;
use crate::dependence::Dependence;
use crate::node_test::NodeTest;
use crate::program::Dialect;
use crate::syntax::{Comparison, Expr, Lookup, Predicate, Reliance, Step};

/// Whether an expression has at most `most` comparisons inside one another. A search holds a second
/// copy of what it looks for, so searches within searches would double the size at each level.
fn is_shallow(expr: &Expr, most: usize) -> bool {
    let left = most.checked_sub(usize::from(matches!(expr, Expr::Compare(..))));
    let mut is_shallow_inside = true;
    expr.for_each_operand(|own, _| {
        is_shallow_inside &= left.is_some_and(|left| is_shallow(own, left))
    });
    is_shallow_inside
}

/// An equality that must hold for `condition` to be true. Its first side depends only on the item
/// that is tested, and its second not at all. The item is `variable`, or else the context item.
pub(super) fn equality(condition: &Expr, variable: Option<usize>) -> Option<[&Expr; 2]> {
    let sides = match condition {
        Expr::And(all) => return all.iter().find_map(|own| equality(own, variable)),
        Expr::Compare(Comparison::General | Comparison::Value, Relation::Equal, sides) => sides,
        _ => return None,
    };
    if !is_shallow(condition, 3) {
        return None;
    }
    let fits = |sides: &[&Expr; 2]| {
        let [key, wanted] = sides.map(Dependence::of);
        match variable {
            Some(variable) => {
                (key.focus, &*key.variables) == (Reliance::Nothing, &[variable])
                    && !wanted.variables.contains(&variable)
            }
            None => {
                matches!(key.focus, Reliance::Above(_))
                    && key.variables.is_empty()
                    && wanted.focus == Reliance::Nothing
            }
        }
    };
    [[&sides[0], &sides[1]], [&sides[1], &sides[0]]]
        .into_iter()
        .find(fits)
}

impl Optimizer<'_> {
    /// Lets an index choose those of `items` for which `condition` may be true.
    pub(super) fn narrowed(
        &mut self,
        items: Expr,
        condition: &Expr,
        variable: Option<usize>,
        changing: Changing,
    ) -> Expr {
        // Only a sequence that is stored can be met a second time.
        let stored = match &items {
            Expr::Needing(_, inner) => inner,
            other => other,
        };
        let is_stored = matches!(stored, Expr::Kept(_) | Expr::Variable(_) | Expr::Global(_));
        let Some([key, wanted]) = equality(condition, variable).filter(|_| is_stored) else {
            return items;
        };
        self.lookup(items, [key, wanted], variable, None, changing)
    }

    fn lookup(
        &mut self,
        items: Expr,
        [key, wanted]: [&Expr; 2],
        variable: Option<usize>,
        axis: Option<Axis>,
        changing: Changing,
    ) -> Expr {
        let mut lookup = Lookup {
            slot: 0,
            items,
            key: key.clone(),
            variable,
            wanted: Expr::default(),
            axis: None,
        };
        // Searches for different values share the index.
        lookup.slot = self.slot_for(Expr::Lookup(Box::new(lookup.clone())));
        (lookup.wanted, lookup.axis) = (self.optimize(wanted.clone(), changing), axis);
        Expr::Lookup(Box::new(lookup))
    }

    /// A search before or after the context node, as a search of all siblings or of the whole
    /// document. `sides` are a key and the value that it must have.
    fn along_axis(&mut self, step: &Step, sides: [&Expr; 2], changing: Changing) -> Option<Expr> {
        let to = |axis| Expr::step(axis, step.test.clone(), Vec::new());
        let all = match step.axis {
            _ if !step.ignores_positions() => return None,
            Axis::PrecedingSibling | Axis::FollowingSibling => [
                Expr::step(Axis::Parent, NodeTest::Any, Vec::new()),
                to(Axis::Child),
            ],
            // An assertion has no `/`.
            Axis::Preceding | Axis::Following if self.program.dialect != Dialect::Schema => {
                [Expr::Document, to(Axis::Descendant)]
            }
            _ => return None,
        };
        let items = self.keep(Expr::Path(all.into()));
        let optimized = |own: &Predicate| Predicate {
            expr: self.optimize(own.expr.clone(), Changing::ITEM),
            ..*own
        };
        let predicates = step.predicates.iter().map(optimized).collect();
        Some(
            self.lookup(items, sides, None, Some(step.axis), changing)
                .filtered(predicates),
        )
    }

    /// For a step such as `preceding-sibling::a[@id = current()/@id]`.
    pub(super) fn search_along_axis(&mut self, step: &Expr, changing: Changing) -> Option<Expr> {
        let Expr::Step(step) = step else {
            return None;
        };
        self.along_axis(
            step,
            equality(&step.predicates.first()?.expr, None)?,
            changing,
        )
    }

    /// For the `path` in a comparison such as `@id = preceding-sibling::a/@id`.
    pub(super) fn compared_along_axis(
        &mut self,
        path: &Expr,
        other: &Expr,
        changing: Changing,
    ) -> Option<Expr> {
        let (first, rest) = match path {
            Expr::Path(steps) => steps.split_first()?,
            only => (only, &[][..]),
        };
        let (Expr::Step(first), Changing::Focus(_) | Changing::Everything) = (first, changing)
        else {
            return None;
        };
        let key = Expr::path([Expr::ContextItem].iter().chain(rest).cloned().collect());
        let counts = |step: &Expr| Dependence::of(step).focus == Reliance::Position;
        if rest.iter().any(counts)
            || !is_shallow(other, 2)
            || !is_shallow(&key, 2)
            || !Dependence::of(&key).variables.is_empty()
        {
            return None;
        }
        let found = self.along_axis(first, [&key, other], changing)?;
        let rest = rest
            .iter()
            .map(|step| self.optimize(step.clone(), Changing::ITEM));
        Some(Expr::path([found].into_iter().chain(rest).collect()))
    }
}
