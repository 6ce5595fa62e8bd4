//! The tables of one generated file.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use super::foreign::first_misfit;
use super::{Result, Text};
use crate::engine::{Root, derives};
use crate::names::{NoPrefixes, PrefixList, Prefixes};
use crate::simple::detached::Prefixed;
use crate::simple::{Lexical, Shape};
use crate::stored::{Keys, Stored, read_records};
use crate::tables::Methods;
use crate::tables::Tables;
use crate::tree::Tree;
use crate::value::parse_f64;
use crate::{Decimal, Error, ErrorKind, Limits};

/// Up to this many values, comparing a text with each is quicker than looking it up.
const FEW_VALUES: usize = 12;

/// The tables of a generated file, which are read on first use.
pub struct Schema {
    records: &'static str,
    foreign: &'static [Foreign],
    rules: Option<&'static dyn RuleCheck>,
    unpacked: OnceLock<(Stored, Keys<'static>)>,
}

/// The key of a type whose number each of its values needs. That is looked up once.
pub struct TypeKey {
    key: &'static str,
    id: OnceLock<u32>,
}

impl TypeKey {
    pub const fn new(key: &'static str) -> Self {
        let id = OnceLock::new();
        Self { key, id }
    }

    fn id(&self, schema: &Schema) -> u32 {
        *self.id.get_or_init(|| schema.type_id(self.key))
    }
}

/// Schematron rules. Behind a trait, they add no code to a program that has none.
pub trait RuleCheck: Sync + std::panic::RefUnwindSafe {
    /// The warnings, or else all that makes the document invalid.
    fn verdict(&self, tree: &Tree, limits: &Limits) -> Result<Vec<Error>>;

    #[cfg(feature = "schematron")]
    fn report(&self, tree: &Tree, limits: &Limits) -> xsdc_xpath::rules::Report;
}

/// The key of a complex type, and what gives the type of another crate that stands for it.
type Foreign = (
    &'static str,
    fn() -> Option<(&'static Schema, &'static str)>,
);

const EDITED: &str = "the generated tables were edited; generate the file again";

impl Schema {
    pub const fn from_records(records: &'static str) -> Self {
        Self {
            records,
            foreign: &[],
            rules: None,
            unpacked: OnceLock::new(),
        }
    }

    pub const fn with_rules(mut self, rules: &'static dyn RuleCheck) -> Self {
        self.rules = Some(rules);
        self
    }

    /// The rules for a document with this root. A part that is known only by its type has none.
    #[inline]
    pub(crate) fn rules(&self, root: Root, are_skipped: bool) -> Option<&'static dyn RuleCheck> {
        self.rules
            .filter(|_| !are_skipped && matches!(root, Root::Document | Root::Element(_)))
    }

    /// Refuses to stream a document that has rules.
    pub(crate) fn check_streaming(&self, root: Root, skips_rules: bool) -> Result<()> {
        let message = "a stream cannot check the Schematron rules, which need the whole document; \
                       to go without them, set `rules(false)` in the options";
        match self.rules(root, skips_rules) {
            Some(_) => Err(Error::new(ErrorKind::Misuse, "options", message)),
            None => Ok(()),
        }
    }

    /// Names the types of other crates that this file's types hold.
    pub const fn with_foreign(mut self, foreign: &'static [Foreign]) -> Self {
        self.foreign = foreign;
        self
    }

    /// For tables that come from the compiler, which no generated code refers to.
    #[cfg(feature = "json")]
    pub(crate) fn from_stored(stored: Stored) -> Self {
        Self {
            unpacked: (stored, Keys::default()).into(),
            ..Self::from_records("")
        }
    }

    #[inline]
    fn unpacked(&self) -> &(Stored, Keys<'static>) {
        self.unpacked.get().unwrap_or_else(|| self.unpack())
    }

    #[cold]
    fn unpack(&self) -> &(Stored, Keys<'static>) {
        self.unpacked.get_or_init(|| {
            let (stored, keys) = read_records(self.records).expect(EDITED);
            self.check_foreign_types(&stored.tables, &keys);
            (stored, keys)
        })
    }

    /// Like edited tables, a misfit is a fault of the build. No document can cause or avoid it.
    fn check_foreign_types(&self, tables: &Tables, keys: &Keys) {
        let pair = |&(key, complex_type): &Foreign| {
            let (other, other_key) = complex_type()?;
            Some((
                other,
                [
                    *keys.types.get(key).expect(EDITED),
                    other.type_id(other_key),
                ],
            ))
        };
        let mut pairs: Vec<_> = self.foreign.iter().filter_map(pair).collect();
        pairs.sort_by_key(|&(other, _)| std::ptr::from_ref(other));
        for of_one_crate in pairs.chunk_by(|one, next| std::ptr::eq(one.0, next.0)) {
            let types = of_one_crate.iter().map(|&(_, types)| types).collect();
            if let Some(name) = first_misfit(tables, of_one_crate[0].0.tables(), types) {
                panic!(
                    "the mapped type `{name}` was generated from another version of its schema; \
                     generate both crates from the same one"
                );
            }
        }
    }

    #[inline]
    pub(crate) fn stored(&self) -> &Stored {
        &self.unpacked().0
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.stored().tables
    }

    pub(crate) fn type_id(&self, key: &str) -> u32 {
        *self.unpacked().1.types.get(key).expect(EDITED)
    }

    pub(crate) fn element_id(&self, key: &str) -> u32 {
        *self.unpacked().1.elements.get(key).expect(EDITED)
    }

    pub(super) fn normalised<'t>(&self, ty: u32, text: &'t str) -> Result<Prefixed<'t>> {
        crate::xml::escape::check_characters(text, false)?;
        let simple = &self.tables().simple;
        let (text, prefixes) = simple.with_prefixes(ty, text);
        let (list, mut scratch) = (PrefixList(&prefixes), String::new());
        match simple.check(ty, &text, &list, &mut scratch) {
            Ok(normalised) if normalised == text => Ok((text, prefixes)),
            Ok(normalised) => Ok((normalised.to_owned().into(), prefixes)),
            Err(_) => Err(simple.explain(ty, &text, &list)),
        }
    }

    /// The variant for a value of an enumeration, in any spelling.
    #[inline]
    pub fn variant<T: Copy>(
        &self,
        ty: &TypeKey,
        text: &str,
        prefixes: &dyn Prefixes,
        all: &[T],
        as_str: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        let few = if all.len() < FEW_VALUES { all } else { &[] };
        match few.iter().find(|&&variant| as_str(variant) == text) {
            Some(&variant) => Ok(variant),
            None => self
                .looked_up_variant(ty, text, all)
                .ok_or_else(|| self.refusal(ty.id(self), text, prefixes)),
        }
    }

    /// The variant that is spelled exactly so.
    #[inline]
    pub fn spelled_variant<T: Copy>(
        &self,
        ty: &TypeKey,
        text: &str,
        all: &[T],
        as_str: impl Fn(T) -> &'static str,
    ) -> Option<T> {
        let is_it = |&variant: &T| as_str(variant) == text;
        match all.len() < FEW_VALUES {
            true => all.iter().copied().find(is_it),
            false => self.looked_up_variant(ty, text, all).filter(is_it),
        }
    }

    #[inline]
    fn looked_up_variant<T: Copy>(&self, ty: &TypeKey, text: &str, all: &[T]) -> Option<T> {
        all.get(self.value_place(ty, text)? as usize).copied()
    }

    fn value_place(&self, ty: &TypeKey, text: &str) -> Option<u32> {
        self.tables()
            .simple
            .enumeration_index(ty.id(self), text, &NoPrefixes)
    }

    /// The place of the member of a union that the text's source names, as `xsi:type` does.
    #[inline]
    pub fn named_member(&self, ty: &str, prefixes: &dyn Prefixes) -> Option<usize> {
        match prefixes.xsi_type() {
            Some(name) => self.member_of_type(ty, name),
            None => prefixes.take_member(),
        }
    }

    fn member_of_type(&self, ty: &str, (namespace, local): (&str, &str)) -> Option<usize> {
        let tables = self.tables();
        let named = tables.named_type(namespace, local)?;
        let members = tables
            .simple
            .member_ids(tables.simple.rule(self.type_id(ty)));
        let is_base = |&member: &u32| derives(tables, named, member, Methods::default());
        let place = members.iter().position(|&member| member == named);
        place.or_else(|| members.iter().position(is_base))
    }

    /// The place of the first member of a union that accepts `text`.
    pub fn first_member(&self, ty: &TypeKey, text: &str, prefixes: &dyn Prefixes) -> Result<usize> {
        let ty = ty.id(self);
        let place = self.tables().simple.union_member(ty, text, prefixes);
        place
            .map(|place| place as usize)
            .ok_or_else(|| self.refusal(ty, text, prefixes))
    }

    pub(super) fn display_text(
        &self,
        ty: &str,
        text: Text,
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        if out.precision().is_none() {
            return out.pad(&text.detached());
        }
        let simple = &self.tables().simple;
        let mut rule = simple.rule(self.type_id(ty));
        for place in text.member_places() {
            rule = simple
                .member_ids(rule)
                .get(place)
                .map_or(rule, |&member| simple.rule(member));
        }
        let text = text.detached();
        match rule.shape {
            Shape::Atomic(Lexical::Float | Lexical::Double) => match parse_f64(&text) {
                Ok(float) if float.is_finite() => float.fmt(out),
                _ => out.write_str(&text),
            },
            Shape::Atomic(Lexical::Decimal | Lexical::Integer) | Shape::Union(_) => {
                match text.parse::<Decimal>() {
                    Ok(decimal) => decimal.fmt(out),
                    Err(_) => out.write_str(&text),
                }
            }
            Shape::Atomic(_) => out.pad(&text),
            Shape::List(_) => out.write_str(&text),
        }
    }

    #[cold]
    fn refusal(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Error {
        self.tables().simple.explain(ty, text, prefixes)
    }

    pub(super) fn identity_of_text(&self, ty: u32, written: &str) -> (bool, Vec<u8>) {
        let key = self.tables().simple.detached_key(ty, written);
        key.map_or_else(|| (false, written.into()), |key| (true, key))
    }

    /// This schema's number for a type of `tables`, which may be those of another crate.
    #[inline]
    pub(crate) fn own_type(&self, tables: &Tables, ty: u32) -> Option<u32> {
        translate_type(tables, ty, self.tables())
    }

    /// Whether the Rust type for `own` can hold an element of the type `ty` of `tables`.
    pub fn fits(&self, own: &str, tables: &Tables, mut ty: u32) -> bool {
        let own = self.type_id(own);
        let is_simple = |ty| tables.simple_content(ty) == Some(ty);
        while self.own_type(tables, ty) != Some(own) {
            let base = tables.base(ty);
            let adds_nothing = tables.simple_content(ty).is_some()
                && tables.simple_content(ty) == tables.simple_content(base)
                && tables.attribute_count(ty) == tables.attribute_count(base);
            if !is_simple(ty) && !adds_nothing {
                return false;
            }
            ty = base;
        }
        true
    }
}

/// The number in `to` of a type of `from`.
#[inline]
pub(crate) fn translate_type(from: &Tables, ty: u32, to: &Tables) -> Option<u32> {
    if std::ptr::eq(from, to) {
        return Some(ty);
    }
    let (namespace, local) = from.name(from.type_name(ty)?);
    to.named_type(namespace, local)
}

/// The number in `to` of a global element of `from`.
#[inline]
pub(crate) fn translate_element(from: &Tables, element: u32, to: &Tables) -> Option<u32> {
    if std::ptr::eq(from, to) {
        return Some(element);
    }
    let (namespace, local) = from.name(from.element(element).name);
    to.global_element(namespace, local)
}
