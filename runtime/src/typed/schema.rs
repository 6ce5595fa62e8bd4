//! The tables of one generated file.

use std::sync::OnceLock;

use super::{Result, Value, to_text};
use crate::Error;
use crate::engine::derives;
use crate::names::{NoPrefixes, PrefixList, Prefixes};
use crate::simple::detached::Prefixed;
use crate::stored::{FORMAT, Keys, Stored, read_numbers, read_records};
use crate::tables::Methods;
use crate::tables::Tables;

/// Up to this many values, comparing a text with each is quicker than looking it up.
const FEW_VALUES: usize = 12;

/// Stops the build of code that a later generator wrote.
pub const fn require_format(format: u32) {
    assert!(
        matches!(format, 1..=FORMAT),
        "this file was generated for another table format than this version of xsdc-runtime reads; \
         update xsdc-runtime to the version of the xsdc that generated it"
    );
}

/// The tables of a generated file, which are read on first use.
pub struct Schema {
    text: StoredText,
    unpacked: OnceLock<(Stored, Keys<'static>)>,
}

enum StoredText {
    Numbers(&'static [&'static str]),
    Records(&'static str),
}

/// How generated code names a type or a global element: by number in format 1, and since then by key.
#[derive(Clone, Copy)]
pub enum Key {
    Number(u32),
    Text(&'static str),
}

impl From<u32> for Key {
    #[inline]
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<&'static str> for Key {
    #[inline]
    fn from(text: &'static str) -> Self {
        Self::Text(text)
    }
}

const EDITED: &str = "the generated tables were edited; generate the file again";

impl Schema {
    /// Takes tables of format 1.
    pub const fn new(lines: &'static [&'static str]) -> Self {
        Self {
            text: StoredText::Numbers(lines),
            unpacked: OnceLock::new(),
        }
    }

    pub const fn from_records(records: &'static str) -> Self {
        Self {
            text: StoredText::Records(records),
            unpacked: OnceLock::new(),
        }
    }

    #[inline]
    fn unpacked(&self) -> &(Stored, Keys<'static>) {
        self.unpacked.get().unwrap_or_else(|| self.unpack())
    }

    #[cold]
    fn unpack(&self) -> &(Stored, Keys<'static>) {
        self.unpacked.get_or_init(|| match self.text {
            StoredText::Numbers(lines) => (
                read_numbers(&lines.concat()).expect(EDITED),
                Keys::default(),
            ),
            StoredText::Records(records) => read_records(records).expect(EDITED),
        })
    }

    #[inline]
    pub(crate) fn stored(&self) -> &Stored {
        &self.unpacked().0
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.stored().tables
    }

    pub(crate) fn type_id(&self, key: Key) -> u32 {
        match key {
            Key::Number(id) => id,
            Key::Text(key) => *self.unpacked().1.types.get(key).expect(EDITED),
        }
    }

    pub(crate) fn element_id(&self, key: Key) -> u32 {
        match key {
            Key::Number(id) => id,
            Key::Text(key) => *self.unpacked().1.elements.get(key).expect(EDITED),
        }
    }

    /// Checks `text` against the simple type `ty`. A QName is written `{namespace}local`.
    pub fn parse<T: Value>(&self, ty: impl Into<Key>, text: &str) -> Result<T> {
        let (text, prefixes) = self.normalised(self.type_id(ty.into()), text)?;
        T::from_text(&text, &PrefixList(&prefixes))
    }

    fn normalised<'t>(&self, ty: u32, text: &'t str) -> Result<Prefixed<'t>> {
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

    /// Checks a value of the type that `ty` restricts.
    pub fn restrict<T: Value>(&self, ty: impl Into<Key>, value: &impl Value) -> Result<T> {
        self.parse(ty, &to_text(value)?)
    }

    /// The variant for a value of an enumeration, in any spelling.
    #[inline]
    pub fn variant<T: Copy>(
        &self,
        ty: &'static str,
        text: &str,
        prefixes: &dyn Prefixes,
        all: &[T],
        as_str: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        let few = if all.len() < FEW_VALUES { all } else { &[] };
        match few.iter().find(|&&variant| as_str(variant) == text) {
            Some(&variant) => Ok(variant),
            None => self
                .numbered_variant(ty, text, all, &[])
                .ok_or_else(|| self.refusal(ty, text, prefixes)),
        }
    }

    /// The variant that is spelled exactly so.
    #[inline]
    pub fn spelled_variant<T: Copy>(
        &self,
        ty: &'static str,
        text: &str,
        all: &[T],
        as_str: impl Fn(T) -> &'static str,
    ) -> Option<T> {
        let is_it = |&variant: &T| as_str(variant) == text;
        match all.len() < FEW_VALUES {
            true => all.iter().copied().find(is_it),
            false => self.numbered_variant(ty, text, all, &[]).filter(is_it),
        }
    }

    /// `repeats` are the places in the tables that have no variant, which only format 1 has.
    #[inline]
    pub fn numbered_variant<T: Copy>(
        &self,
        ty: impl Into<Key>,
        text: &str,
        all: &[T],
        repeats: &[u32],
    ) -> Option<T> {
        let place = self.value_place(ty.into(), text)?;
        all.get(place as usize - repeats.partition_point(|&repeat| repeat < place))
            .copied()
    }

    fn value_place(&self, ty: Key, text: &str) -> Option<u32> {
        self.tables()
            .simple
            .enumeration_index(self.type_id(ty), text, &NoPrefixes)
    }

    /// The place of the member of a union that `xsi:type` names, or else the first that accepts `text`.
    pub fn member(&self, ty: impl Into<Key>, text: &str, prefixes: &dyn Prefixes) -> Result<usize> {
        let ty = self.type_id(ty.into());
        let tables = self.tables();
        let named = prefixes.xsi_type().and_then(|(namespace, local)| {
            let named = tables.named_type(namespace, local)?;
            let members = tables.simple.member_ids(tables.simple.rule(ty));
            let place =
                |is_it: &dyn Fn(u32) -> bool| members.iter().position(|&member| is_it(member));
            place(&|member| member == named)
                .or_else(|| place(&|member| derives(tables, named, member, Methods::default())))
        });
        let first = || {
            tables
                .simple
                .union_member(ty, text, prefixes)
                .map(|place| place as usize)
        };
        named
            .or_else(first)
            .ok_or_else(|| self.refusal(ty, text, prefixes))
    }

    #[cold]
    pub fn refusal(&self, ty: impl Into<Key>, text: &str, prefixes: &dyn Prefixes) -> Error {
        self.tables()
            .simple
            .explain(self.type_id(ty.into()), text, prefixes)
    }

    /// Bytes that are equal for two values of a union when their texts read back as equal.
    pub fn identity(&self, ty: impl Into<Key>, value: &impl Value) -> (bool, Vec<u8>) {
        self.identity_of_text(
            self.type_id(ty.into()),
            &to_text(value).unwrap_or_else(|error| error.to_string()),
        )
    }

    fn identity_of_text(&self, ty: u32, written: &str) -> (bool, Vec<u8>) {
        let key = self.tables().simple.detached_key(ty, written);
        key.map_or_else(|| (false, written.into()), |key| (true, key))
    }

    /// This schema's number for a type of `tables`, which may be those of another crate.
    #[inline]
    pub(crate) fn own_type(&self, tables: &Tables, ty: u32) -> Option<u32> {
        translate_type(tables, ty, self.tables())
    }

    /// Whether the Rust type for `own` can hold an element of the type `ty` of `tables`.
    pub fn fits(&self, own: impl Into<Key>, tables: &Tables, mut ty: u32) -> bool {
        let own = self.type_id(own.into());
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
