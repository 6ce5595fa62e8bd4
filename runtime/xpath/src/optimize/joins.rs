//! Finds searches for an equal value, which an index can answer.

use super::{Changing, Optimizer};
use crate::compare::Relation;
use crate::dependence::Dependence;
use crate::syntax::{Comparison, Expr, Lookup, Reliance};

/// An equality that must hold for `condition` to be true. Its first side depends only on the item
/// that is tested, and its second not at all. The item is `variable`, or else the context item.
pub(super) fn equality(condition: &Expr, variable: Option<usize>) -> Option<[&Expr; 2]> {
    let sides = match condition {
        Expr::And(all) => return all.iter().find_map(|own| equality(own, variable)),
        Expr::Compare(Comparison::General | Comparison::Value, Relation::Equal, sides) => sides,
        _ => return None,
    };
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
        let mut lookup = Lookup {
            slot: 0,
            items,
            key: key.clone(),
            variable,
            wanted: Expr::default(),
        };
        // Searches for different values share the index.
        lookup.slot = self.slot_for(Expr::Lookup(Box::new(lookup.clone())));
        lookup.wanted = self.optimize(wanted.clone(), changing);
        Expr::Lookup(Box::new(lookup))
    }
}
