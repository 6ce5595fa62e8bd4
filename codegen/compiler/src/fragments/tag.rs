//! Reads one tag, mending the typos that people make when they type XML.

use std::collections::BTreeSet;
use std::ops::Range;
use xsdc_engine::xml::escape_attribute;

use crate::diagnostic::Repair;
use crate::input::{Edit, markup};

/// What may stand directly in a schema.
pub(super) fn is_global(local: &str) -> bool {
    matches!(
        local,
        "complexType" | "simpleType" | "element" | "attribute" | "group"
    ) || matches!(local, "attributeGroup" | "notation" | "annotation")
        || matches!(local, "include" | "import" | "redefine" | "override")
}

pub(super) fn is_keyword(local: &str) -> bool {
    is_global(local)
        || markup::is_facet(local)
        || matches!(
            local,
            "schema" | "sequence" | "choice" | "all" | "any" | "anyAttribute"
        )
        || matches!(
            local,
            "simpleContent" | "complexContent" | "restriction" | "extension"
        )
        || matches!(
            local,
            "list" | "union" | "unique" | "key" | "keyref" | "selector" | "field"
        )
        || matches!(local, "documentation" | "appinfo")
}

/// The prefixes with which a page writes XSD. The empty one counts only if there is no other.
pub(super) fn xsd_prefixes(text: &str) -> BTreeSet<&str> {
    let declares = |at: usize| {
        let name = name_at(&text[at..]).filter(|name| !name.closing)?;
        let rest = text[at + name.length..].trim_start();
        let evident = match name.local {
            _ if matches!(name.prefix, "xs" | "xsd") => true,
            "complexType" | "simpleType" => true,
            "schema" => rest.starts_with(char::is_alphabetic),
            local => is_global(local) && rest.starts_with("name"),
        };
        evident.then_some(name.prefix)
    };
    let mut found: BTreeSet<_> = text
        .match_indices('<')
        .filter_map(|(at, _)| declares(at))
        .collect();
    if found.len() > 1 {
        found.remove("");
    }
    found
}

/// The beginning of a start or end tag.
#[derive(Clone, Copy)]
pub(super) struct TagName<'a> {
    pub closing: bool,
    pub written: &'a str,
    pub prefix: &'a str,
    pub local: &'a str,
    /// From `<` to the end of the name.
    pub length: usize,
}

fn word(text: &str) -> &str {
    let ends = |c: char| !c.is_alphanumeric() && !matches!(c, ':' | '-' | '_' | '.');
    &text[..text.find(ends).unwrap_or(text.len())]
}

pub(super) fn name_at(text: &str) -> Option<TagName<'_>> {
    let closing = text.strip_prefix('<')?.starts_with('/');
    let start = 1 + usize::from(closing);
    let written = word(&text[start..]);
    let (prefix, local) = written.split_once(':').unwrap_or(("", written));
    let length = start + written.len();
    let name = TagName {
        closing,
        written,
        prefix,
        local,
        length,
    };
    written.starts_with(char::is_alphabetic).then_some(name)
}

/// A defect of syntax, and its repair.
pub(super) struct Typo {
    pub rule: Repair,
    pub place: Range<usize>,
    pub defect: String,
    pub reading: &'static str,
    pub edits: Vec<Edit>,
}

/// Where the text cannot be read, and what was expected there.
pub(super) struct Unreadable {
    pub place: Range<usize>,
    pub message: String,
}

pub(super) struct WrittenTag<'a> {
    pub name: TagName<'a>,
    pub range: Range<usize>,
    /// It ends in `/>`.
    pub empty: bool,
    pub attributes: Vec<(&'a str, &'a str)>,
    pub typos: Vec<Typo>,
}

fn after_space(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start().len()
}

impl<'a> WrittenTag<'a> {
    pub fn read(text: &'a str, start: usize, name: TagName<'a>) -> Result<Self, Unreadable> {
        let mut tag = WrittenTag {
            name,
            range: start..start + name.length,
            empty: false,
            attributes: Vec::new(),
            typos: Vec::new(),
        };
        loop {
            let at = after_space(text, tag.range.end);
            tag.empty = text[at..].starts_with("/>");
            if tag.empty || text[at..].starts_with('>') {
                tag.range.end = at + 1 + usize::from(tag.empty);
                return Ok(tag);
            }
            tag.range.end = tag.read_attribute(text, at)?;
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| *value)
    }

    /// Returns where the attribute ends.
    fn read_attribute(&mut self, text: &'a str, start: usize) -> Result<usize, Unreadable> {
        let name = word(&text[start..]);
        if name.is_empty() {
            let message = format!(
                "expected an attribute, `>` or `/>` in `{}`",
                self.name.written
            );
            return Err(Unreadable {
                place: start..start,
                message,
            });
        }
        let place = start..start + name.len();
        let mut typo = |rule, defect: &str, reading, edits| {
            let (place, defect) = (place.clone(), format!("{defect} `{name}`"));
            self.typos.push(Typo {
                rule,
                place,
                defect,
                reading,
                edits,
            });
        };
        if start == self.range.end {
            let edits = vec![Edit::insert(start, " ")];
            typo(
                Repair::MissingSpace,
                "has no space before",
                "read with a space",
                edits,
            );
        }
        let mut at = after_space(text, place.end);
        if text[at..].starts_with('=') {
            at = after_space(text, at + 1);
        } else {
            let edits = vec![Edit::insert(place.end, "=")];
            typo(
                Repair::MissingEquals,
                "has no `=` after",
                "read with `=`",
                edits,
            );
        }
        let Some([open, close]) = quotes(text, at) else {
            let message = format!("expected `=` and a value in quotes after `{name}`");
            return Err(Unreadable { place, message });
        };
        let (value, end) = (open.end..close.start, close.end);
        if open.len() > 1 {
            let edits = [open, close].map(|quote| Edit::replace(quote, "\"")).into();
            typo(
                Repair::CurlyQuotes,
                "has curly quotes in",
                "read as straight quotes",
                edits,
            );
        }
        let edits = escapes(text, value.clone());
        if !edits.is_empty() {
            let reading = "read as the character itself";
            typo(
                Repair::UnescapedCharacter,
                "has a bare `<` or `&` in",
                reading,
                edits,
            );
        }
        self.attributes.push((name, &text[value]));
        Ok(end)
    }
}

/// The quotes around the value at `start`.
fn quotes(text: &str, start: usize) -> Option<[Range<usize>; 2]> {
    let open = text[start..].chars().next()?;
    let closers: &[char] = match open {
        '"' => &['"'],
        '\'' => &['\''],
        '“' | '”' | '„' => &['”', '“', '″', '"'],
        _ => return None,
    };
    let inside = start + open.len_utf8();
    let (length, close) = text[inside..].match_indices(closers).next()?;
    // A value that runs over the end of one tag and into the next has lost its closing quote.
    let (_, beyond) = text[inside..inside + length]
        .split_once('>')
        .unwrap_or_default();
    let overruns = name_at(beyond.trim_start()).is_some();
    (!overruns).then_some([
        start..inside,
        inside + length..inside + length + close.len(),
    ])
}

fn escapes(text: &str, value: Range<usize>) -> Vec<Edit> {
    let edit = |(offset, found): (usize, &str)| {
        let at = value.start + offset;
        let rest = &text[at + 1..value.end];
        let rest = rest.strip_prefix('#').unwrap_or(rest);
        let name = word(rest);
        let is_reference = found == "&" && !name.is_empty() && rest[name.len()..].starts_with(';');
        (!is_reference).then(|| Edit::replace(at..at + 1, escape_attribute(found)))
    };
    text[value.clone()]
        .match_indices(['<', '&'])
        .filter_map(edit)
        .collect()
}
