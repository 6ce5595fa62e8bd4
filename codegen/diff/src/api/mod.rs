//! What a change does to the generated Rust, from the two type plans.

mod holders;
mod rules;
mod spelling;

use xsdc_compiler::Span;

pub(crate) use self::holders::Holder;
pub(crate) use self::rules::compare;

/// From the mildest to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Adds,
    /// Adds, but breaks struct literals and exhaustive matches where `#[non_exhaustive]` has no
    /// effect: in the crate that includes the generated file.
    AddsForDependents,
    /// Old code compiles, and does something else.
    Misleads,
    Breaks,
}

#[derive(Debug, Clone)]
pub(crate) struct ApiChange {
    pub effect: Effect,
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
