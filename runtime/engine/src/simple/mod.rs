//! Checks text against simple types.
//!
//! Each type has one flat [`Rule`] with all that it inherits, so a check never walks a derivation.

#[cfg(feature = "xsd11")]
mod assertions;
mod atoms;
mod bound;
mod check;
pub mod detached;
mod enumeration;
mod explain;

mod rule;
mod spacing;
mod time_parts;
mod uri;

pub use bound::Bound;
pub use check::Refusal;
pub(crate) use check::WordTest;
pub use enumeration::Enumeration;

pub use rule::{Count, Reference, Rule, Shape};
pub use spacing::Spacing;
pub use time_parts::TimeParts;
pub use uri::is_uri_reference;

use crate::condition::Assertions;
use crate::pattern::PatternSet;
pub use crate::value::lexical::{Lexical, is_language};

/// The rules of all simple types, by type id. A complex type has the rule of `xs:anySimpleType`.
///
/// Rules refer to the other lists by index, so derived types share what they inherit.
#[derive(Debug, Default)]
pub struct SimpleTable {
    /// Whether the schema was read as XSD 1.1. Ask [`SimpleTable::is_1_1`].
    pub xsd_1_1: bool,
    /// One for each type.
    pub rules: Vec<Rule>,
    /// The member types of each union.
    pub unions: Vec<Vec<u32>>,
    /// The values of the minimum and maximum facets.
    pub bounds: Vec<Bound>,
    /// The values of each step of derivation that lists any.
    pub enumerations: Vec<Enumeration>,
    /// A pattern's id, and the step with the next inherited pattern.
    pub pattern_steps: Vec<(u32, Option<u32>)>,
    /// Those of each type that adds any to its base's.
    pub assertions: Vec<Assertions>,
    /// The automata.
    pub patterns: PatternSet,
}

impl SimpleTable {
    /// Whether the rules of XSD 1.1 apply. Without the feature, the code for them is left out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_1_1(&self) -> bool {
        cfg!(feature = "xsd11") && self.xsd_1_1
    }

    /// Whether a text that comes from a date or duration in Rust may still be invalid. Those types
    /// serve both versions of XSD, and all kinds of duration.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_in_doubt(&self, ty: u32, text: &str) -> bool {
        match self.is_1_1() {
            true => self.rule(ty).time_parts.is_some() || self.rule(ty).assertions.is_some(),
            false => text.starts_with("0000"),
        }
    }

    /// The rule of a type.
    #[inline]
    pub fn rule(&self, ty: u32) -> &Rule {
        &self.rules[ty as usize]
    }

    /// Gives `rule`, which is still that of its base, further assertions.
    pub fn add_assertions(&mut self, rule: &mut Rule, own: Vec<crate::condition::Condition>) {
        let base = rule
            .assertions
            .map(|index| &self.assertions[index as usize]);
        if !own.is_empty()
            && let Some(all) = Assertions::new(base, own)
        {
            rule.assertions = Some(self.assertions.len() as u32);
            self.assertions.push(all);
        }
    }

    /// The members of a union; none for any other type.
    pub fn member_ids(&self, rule: &Rule) -> &[u32] {
        match rule.shape {
            Shape::Union(index) => &self.unions[index as usize],
            _ => &[],
        }
    }

    /// Whether its values are strings, which may hold anything, such as an XPath.
    #[inline]
    pub fn is_text(&self, ty: u32) -> bool {
        self.rule(ty).shape == Shape::Atomic(Lexical::String)
    }

    /// Whether every text is valid and is its own normalised form.
    #[inline]
    pub fn accepts_anything(&self, ty: u32) -> bool {
        let rule = self.rule(ty);
        rule.shape == Shape::Atomic(Lexical::String)
            && rule.spacing == Spacing::Preserve
            && (rule.length, rule.pattern_step, rule.enumeration) == (Count::ANY, None, None)
            && rule.assertions.is_none()
    }

    /// Whether a space is read as the empty text. An element with a default needs that to hold it.
    pub fn ignores_a_space(&self, ty: u32) -> bool {
        self.normalize(ty, " ", &crate::names::NoPrefixes, &mut String::new())
            .is_empty()
    }

    /// Whether a value may hold an `xs:QName` or `xs:NOTATION`.
    #[inline]
    pub fn uses_prefixes(&self, ty: u32) -> bool {
        self.rule(ty).uses_prefixes
    }

    /// Whether a value may hold an `xs:ID`, `xs:IDREF` or `xs:ENTITY`.
    #[inline]
    pub fn has_references(&self, ty: u32) -> bool {
        self.rule(ty).has_references
    }

    /// The least and greatest integer within the bounds and `totalDigits` of a decimal type;
    /// `None` where there is no such limit or it is beyond `i128`.
    pub fn integer_bounds(&self, ty: u32) -> (Option<i128>, Option<i128>) {
        let rule = self.rule(ty);
        let bound = |index: Option<u32>, upper| self.bounds[index? as usize].nearest_integer(upper);
        let digits = rule
            .total_digits
            .and_then(|digits| u32::try_from(digits).ok());
        let widest = digits.and_then(|digits| Some(10i128.checked_pow(digits)? - 1));
        (
            bound(rule.lower, false)
                .into_iter()
                .chain(widest.map(|widest| -widest))
                .max(),
            bound(rule.upper, true).into_iter().chain(widest).min(),
        )
    }
}
