//! What the engine makes of a list of children, by their names alone.

use super::report::FaultLog;
use super::{Engine, Expanded, Root, Site};
use crate::ReadOptions;
use crate::names::NoPrefixes;
use crate::tables::Tables;
use crate::tree::Name;

/// Where a child belongs in its parent's model.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Leaf(u32),
    /// The model has no place for it.
    Unknown,
    /// The same, and so a lenient read leaves it out.
    Skipped,
}

pub(crate) struct Matching {
    pub fits: Vec<Fit>,
    /// How many children come before the first fault. The leaves of later ones are guesses.
    pub certain: usize,
    pub is_valid: bool,
}

/// Takes each child's name, and whether it has an `xsi:type`.
pub(crate) fn match_children<'n>(
    tables: &Tables,
    ty: u32,
    children: impl Iterator<Item = (&'n Name, bool)>,
    options: &ReadOptions,
) -> Matching {
    const NO_LEAF: u32 = u32::MAX;
    let site = Site::Written(&NoPrefixes, None);
    let mut engine = Engine::new(tables, Root::Type(ty), options);
    (engine.fault_log, engine.limits.errors) = (Some(FaultLog::new(0)), 0);
    engine.push(None, ty);
    let (mut fits, mut certain, mut is_valid) = (Vec::new(), 0, true);
    for (name, is_typed) in children {
        let (namespace, local) = name.expanded();
        let number = tables.namespace_number(namespace);
        let mut name = Expanded {
            number,
            namespace,
            local,
        };
        if engine.other_names.has(namespace) {
            name = engine.meant_element(name, &site).unwrap_or(name);
        }
        engine.particle = NO_LEAF;
        engine.admit(name, is_typed, &site);
        let is_refused = engine.take_faults().next().is_some();
        is_valid &= !is_refused;
        certain += usize::from(is_valid);
        fits.push(match engine.particle {
            NO_LEAF if is_refused => Fit::Unknown,
            NO_LEAF => Fit::Skipped,
            leaf => Fit::Leaf(leaf),
        });
    }
    let (model, state) = (&tables.r#type(ty).model.automaton, engine.frames[0].state);
    is_valid &= engine.counters.is_complete(model, state);
    Matching {
        fits,
        certain,
        is_valid,
    }
}
