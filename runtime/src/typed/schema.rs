//! The tables of one generated file.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Result, Value, to_text};
use crate::Error;
use crate::names::{NoPrefixes, PrefixList, Prefixes};
use crate::pack::{Pack, pack_struct};
use crate::tables::Tables;

/// The version of the packed tables and of what generated code calls.
pub const FORMAT: u32 = 1;

/// Stops the build of code that was generated for another format.
pub const fn require_format(format: u32) {
    assert!(
        format == FORMAT,
        "this file was generated for another table format than this version of xsdc-runtime reads; \
         use the same version of xsdc and xsdc-runtime, and generate the file again"
    );
}

/// Packed tables, unpacked on first use.
pub struct Schema {
    packed: &'static [&'static str],
    unpacked: OnceLock<Unpacked>,
}

pub(crate) struct Unpacked {
    pub tables: Tables,
    /// Each namespace with its usual prefix.
    pub prefixes: Vec<(String, String)>,
    /// Whether any element is in no namespace, which a default namespace would get in the way of.
    pub has_unqualified: bool,
}

pack_struct!(Unpacked {
    tables,
    prefixes,
    has_unqualified
});

/// The text that [`Schema::new`] takes.
pub fn pack_schema(
    tables: &Tables,
    prefixes: Vec<(String, String)>,
    has_unqualified: bool,
) -> String {
    let mut packed = String::new();
    tables.pack(&mut packed);
    prefixes.pack(&mut packed);
    has_unqualified.pack(&mut packed);
    packed
}

impl Schema {
    pub const fn new(packed: &'static [&'static str]) -> Self {
        Self {
            packed,
            unpacked: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn unpacked(&self) -> &Unpacked {
        self.unpacked.get_or_init(|| {
            Unpacked::unpack(&mut self.packed.concat().as_str())
                .expect("the generated tables were edited; generate the file again")
        })
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.unpacked().tables
    }

    /// Checks `text` against the simple type `ty`. A QName is written `{namespace}local`.
    pub fn parse<T: Value>(&self, ty: u32, text: &str) -> Result<T> {
        crate::xml::escape::check_characters(text, false)?;
        let simple = &self.tables().simple;
        let (text, prefixes) = self.with_prefixes(ty, text);
        let (prefixes, mut scratch) = (PrefixList(&prefixes), String::new());
        match simple.check(ty, &text, &prefixes, &mut scratch) {
            Ok(normalised) => T::from_text(normalised, &prefixes),
            Err(_) => Err(simple.explain(ty, &text, &prefixes)),
        }
    }

    /// Checks a value of the type that `ty` restricts.
    pub fn restrict<T: Value>(&self, ty: u32, value: &impl Value) -> Result<T> {
        self.parse(ty, &to_text(value)?)
    }

    /// Replaces each `{namespace}` by a made-up prefix, since checking needs XML's spelling.
    fn with_prefixes<'t>(&self, ty: u32, text: &'t str) -> (Cow<'t, str>, Vec<(String, String)>) {
        let mut prefixes = Vec::new();
        if !self.tables().simple.uses_prefixes(ty) || !text.contains('{') {
            return (text.into(), prefixes);
        }
        let words = text
            .split(' ')
            .map(|word| match crate::names::split_expanded(word) {
                Some((namespace, local)) => {
                    let prefix = format!("n{}", prefixes.len());
                    prefixes.push((prefix.clone(), namespace.to_owned()));
                    format!("{prefix}:{local}")
                }
                None => word.to_owned(),
            });
        (words.collect::<Vec<_>>().join(" ").into(), prefixes)
    }

    /// The variant for a value of an enumeration; `repeats` are the places that have none.
    #[inline]
    pub fn variant<T: Copy>(&self, ty: u32, text: &str, all: &[T], repeats: &[u32]) -> Option<T> {
        let place = self
            .tables()
            .simple
            .enumeration_index(ty, text, &NoPrefixes)?;
        all.get(place as usize - repeats.partition_point(|&repeat| repeat < place))
            .copied()
    }

    /// The place of the first member of a union that accepts `text`.
    pub fn member(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Result<usize> {
        let member = self.tables().simple.union_member(ty, text, prefixes);
        member
            .map(|place| place as usize)
            .ok_or_else(|| self.refusal(ty, text, prefixes))
    }

    #[cold]
    pub fn refusal(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Error {
        self.tables().simple.explain(ty, text, prefixes)
    }

    /// Bytes that are equal for two values of a union when their texts read back as equal.
    pub fn identity(&self, ty: u32, value: &impl Value) -> (bool, Vec<u8>) {
        self.identity_of_text(
            ty,
            &to_text(value).unwrap_or_else(|error| error.to_string()),
        )
    }

    fn identity_of_text(&self, ty: u32, written: &str) -> (bool, Vec<u8>) {
        let simple = &self.tables().simple;
        let (text, prefixes) = self.with_prefixes(ty, written);
        let (prefixes, mut scratch, mut key) = (PrefixList(&prefixes), String::new(), Vec::new());
        match simple.check(ty, &text, &prefixes, &mut scratch) {
            Ok(normalised) => {
                simple.key(ty, normalised, &prefixes, &mut key);
                (true, key)
            }
            Err(_) => (false, written.into()),
        }
    }

    /// This schema's number for a type of `tables`, which may be those of another crate.
    #[inline]
    pub(crate) fn own_type(&self, tables: &Tables, ty: u32) -> Option<u32> {
        translate_type(tables, ty, self.tables())
    }

    /// Whether the Rust type for `own` can hold an element of the type `ty` of `tables`.
    pub fn fits(&self, own: u32, tables: &Tables, mut ty: u32) -> bool {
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
