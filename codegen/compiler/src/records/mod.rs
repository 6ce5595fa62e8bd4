//! Writes the tables as the records that generated code carries. The runtime's `stored::records`
//! reads them.
//!
//! Every struct of the tables is taken apart without `..`, so that a new field cannot be forgotten.

mod complex;
mod identity;
mod keys;
mod patterns;
mod simple;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use xsdc_engine::chars::is_unprintable;
use xsdc_engine::tables::Tables;

pub use self::keys::Keys;

/// The text of the records, and their keys. `prefixes` has the usual prefix of each namespace.
pub fn write_records<'a>(
    tables: &'a Tables,
    prefixes: &'a BTreeMap<String, String>,
) -> (String, Keys<'a>) {
    let keys = Keys::new(tables, prefixes);
    let mut writer = Writer {
        tables,
        keys: &keys,
        out: String::new(),
    };
    writer.flag(0, "version 1.1", tables.is_1_1());
    for (namespace, label) in keys.labels.iter().filter(|(own, _)| !own.is_empty()) {
        writer.line(0, format_args!("namespace {label}{}", Text(namespace)));
        if let Some(prefix) = prefixes.get(*namespace) {
            writer.line(1, format_args!("prefix{}", Text(prefix)));
        }
    }
    let elements = tables
        .elements
        .iter()
        .zip(0..)
        .filter(|(own, _)| own.global);
    for id in sorted(elements.map(|(_, id)| (keys.of_element(id), id))) {
        writer.element(0, id, "");
    }
    let attributes = tables.global_attributes.iter().zip(0..);
    for place in sorted(attributes.map(|(own, place)| (keys.name(own.name), place))) {
        writer.attribute(0, &tables.global_attributes[place as usize]);
    }
    let types = keys.types.iter().cloned().zip(0..);
    for id in sorted(types.filter(|(key, _)| !key.is_empty())) {
        writer.r#type(id);
    }
    for id in sorted(keys.constraints.iter().cloned().zip(0..)) {
        writer.identity_constraint(id);
    }
    writer.patterns();
    (writer.out, keys)
}

/// The numbers in the order of their keys, with XSD's own components last.
fn sorted(keyed: impl Iterator<Item = (String, u32)>) -> Vec<u32> {
    let mut keyed: Vec<_> = keyed
        .map(|(key, id)| (key.starts_with("xs:"), key, id))
        .collect();
    keyed.sort();
    keyed.into_iter().map(|(.., id)| id).collect()
}

struct Writer<'a> {
    tables: &'a Tables,
    keys: &'a Keys<'a>,
    out: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: fmt::Arguments) {
        (0..depth).for_each(|_| self.out.push_str("  "));
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.out, "{line}");
    }

    fn flag(&mut self, depth: usize, line: &str, is_set: bool) {
        if is_set {
            self.line(depth, format_args!("{line}"));
        }
    }
}

/// Each item after a space.
fn words<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!(" {item}")).collect()
}

/// A space and free text, which ends its line.
struct Text<'t>(&'t str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, character) in self.0.char_indices() {
            if at == 0 {
                out.write_char(' ')?;
            }
            // A quote could end the string in the Rust, and editors remove a space at the end.
            let rest = &self.0[at..];
            match is_unprintable(character)
                || character == '"'
                || rest == " "
                || rest.starts_with("\\u{")
            {
                true => write!(out, "{}", character.escape_unicode())?,
                false => out.write_char(character)?,
            }
        }
        Ok(())
    }
}
