//! What a change does to the generated Rust, from the two type plans.

mod holders;
mod meanings;
mod rules;
mod spelling;
mod stored;
mod texts;

use std::fmt;

use xsdc_codegen::plan::Plan;
use xsdc_compiler::Span;

pub(crate) use self::holders::Holder;
use crate::side::Direction;

/// `direction` leads from the schema of the old plan to that of the new.
pub(crate) fn compare<'a>(plans: [&'a Plan; 2], direction: Direction<'a>) -> Vec<ApiChange> {
    let mut changes = rules::compare(plans, direction);
    if stores_values(plans) {
        changes.extend(stored::compare(plans, direction));
    }
    changes
}

pub(crate) fn stores_values(plans: [&Plan; 2]) -> bool {
    plans.iter().all(|plan| plan.serde)
}

/// From the mildest to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Only a format without names is affected, and that gives an error.
    Keeps,
    Adds,
    /// Adds, but breaks struct literals and exhaustive matches where `#[non_exhaustive]` has no
    /// effect: in the crate that includes the generated file.
    AddsForDependents,
    /// Old code compiles, and does something else, or no longer reads what it stored.
    Misleads,
    Breaks,
}

/// How a format of serde knows a field or a variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// As JSON does.
    WithNames,
    /// By its place, as bincode and postcard do.
    WithoutNames,
}

impl Format {
    pub const BOTH: [Self; 2] = [Self::WithNames, Self::WithoutNames];
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::WithNames => "with names",
            Self::WithoutNames => "without names",
        })
    }
}

/// What the new Rust may make of a value that the old one stored, from the mildest to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Same,
    Refused,
    Unknown,
    /// It gives no error, and another value.
    Misread,
}

#[derive(Debug, Clone)]
pub(crate) struct ApiChange {
    pub effect: Effect,
    /// What it does to the values that are stored in one kind of format.
    pub stored: Option<(Format, Reading)>,
    /// The path of the Rust item.
    pub item: String,
    pub message: String,
    /// The declaration behind the field or variant, in each version that has it.
    pub member: [Option<Span>; 2],
    /// The same for the item.
    pub owner: [Option<Span>; 2],
    /// The same for the member's type, if that is what changed.
    pub member_type: [Option<Span>; 2],
    /// For a type that only one version has, where that version first uses it.
    pub holder: Option<Holder>,
}

impl ApiChange {
    /// A change that is tied to no declaration.
    pub fn new(effect: Effect, item: String, message: String) -> Self {
        Self {
            effect,
            stored: None,
            item,
            message,
            member: [None; 2],
            owner: [None; 2],
            member_type: [None; 2],
            holder: None,
        }
    }

    pub fn is_breaking(&self) -> bool {
        self.effect >= Effect::Misleads
    }
}
