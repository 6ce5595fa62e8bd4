//! Rewrites a well-formed schema file so that it means the same without a prolog, entities or
//! unusual line ends. The result is a list of replacements, so that the compiler can still point
//! into the file as written.

use std::ops::Range;

use super::doctype::Doctype;
use super::encoding::declared;
use super::entities::Entities;
use super::escape::escape_attribute;
use super::scanner::{Reference, Scan, Scanner, Stop};
use super::tag::Tag;
use crate::Limits;

/// A range of the text, and what takes its place.
type Replacement = (Range<usize>, String);

/// The replacements that drop a byte order mark and make every line end a line feed.
pub fn line_feeds(text: &str) -> Vec<Replacement> {
    let xml_1_1 = declared(text.trim_start_matches('\u{FEFF}'), "version") == Some("1.1");
    let ends_line = |next| next == '\n' || (xml_1_1 && next == '\u{85}');
    let replace = |(at, character): (usize, char)| {
        let new = match character {
            '\u{FEFF}' if at == 0 => "",
            '\r' if text[at + 1..].starts_with(ends_line) => "",
            '\r' => "\n",
            '\u{85}' | '\u{2028}' if xml_1_1 => "\n",
            _ => return None,
        };
        Some((at..at + character.len_utf8(), new.into()))
    };
    text.char_indices().filter_map(replace).collect()
}

/// `text` after replacements that come in order.
pub fn with_replacements(text: &str, replacements: &[Replacement]) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, new) in replacements {
        out.extend([&text[copied..range.start], new]);
        copied = range.end;
    }
    out + &text[copied..]
}

/// The replacements for `text`, which has passed [`check_schema_text`](super::check_schema_text)
/// with these `limits` and has had its [`line_feeds`].
pub fn simplifications(text: &str, limits: &Limits) -> Vec<Replacement> {
    let mut doctype = Doctype::new(Entities::new(limits.entity_expansion));
    doctype.entities.xml_1_1 = declared(text, "version") == Some("1.1");
    doctype.standalone = declared(text, "standalone") == Some("yes");
    let mut simplifier = Simplifier { doctype, limits };
    // The check has met any fault before.
    simplifier.document(text).unwrap_or_default()
}

struct Simplifier<'a> {
    doctype: Doctype,
    limits: &'a Limits,
}

impl Simplifier<'_> {
    fn document(&mut self, text: &str) -> Scan<Vec<Replacement>> {
        let mut scanner = Scanner::new(text, 0);
        if declared(text, "version").is_some() {
            scanner.until("?>")?;
        }
        loop {
            scanner.spaces()?;
            if scanner.eat("<!DOCTYPE")? {
                self.doctype.read(&mut scanner)?;
            } else if !scanner.aside()? {
                break;
            }
        }
        let prolog = match self.doctype.entities.xml_1_1 {
            true => "<?xml version=\"1.1\"?>",
            false => "",
        };
        let mut replacements = vec![(0..scanner.at, prolog.into())];
        self.content(scanner, &mut replacements)?;
        Ok(replacements)
    }

    fn content(&mut self, mut scanner: Scanner, out: &mut Vec<Replacement>) -> Scan<()> {
        let text = scanner.text;
        while let Some(offset) = text[scanner.at..].find(['<', '&', '>', '\r']) {
            scanner.at += offset;
            let start = scanner.at;
            match text.as_bytes()[start] {
                b'&' => {
                    let xml_1_1 = self.doctype.entities.xml_1_1;
                    if let Reference::Entity(name) = scanner.reference(xml_1_1)? {
                        out.push((start..scanner.at, self.expansion(name)?));
                    }
                }
                b'<' if scanner.aside()? => {}
                b'<' if scanner.eat("<![CDATA[")? => drop(scanner.until("]]>")?),
                b'<' => self.tag(&mut scanner, out)?,
                // Beside an entity's text, these could become part of `]]>` or of a line end.
                byte => {
                    scanner.at += 1;
                    out.push((start..scanner.at, format!("&#{byte};")));
                }
            }
        }
        Ok(())
    }

    /// An entity's text, itself simplified.
    fn expansion(&mut self, name: &str) -> Scan<String> {
        let text = self.doctype.entities.open(name);
        let text = text.map_err(|error| Stop::at(0, error))?;
        let mut replacements = Vec::new();
        self.content(Scanner::new(&text, 0), &mut replacements)?;
        self.doctype.entities.close();
        Ok(with_replacements(&text, &replacements))
    }

    /// Writes out the values that a tag takes from the DOCTYPE. Two rare kinds of name get a `_`,
    /// since roxmltree refuses `<xml:a>` and takes `p:xmlns` for a declaration. To XSD they can
    /// only be annotations.
    fn tag(&mut self, scanner: &mut Scanner, out: &mut Vec<Replacement>) -> Scan<()> {
        let text = scanner.text;
        let is_end = scanner.eat("<")? && scanner.eat("/")?;
        let mut tag = Tag {
            name: scanner.qualified_name()?,
            ..Tag::default()
        };
        if &text[tag.name.prefix()] == "xml" {
            out.push((tag.name.local - 1..tag.name.local, "_".into()));
        }
        if !is_end {
            tag.read_attributes(scanner, &mut self.doctype, self.limits)?;
            tag.apply_doctype(text, &mut self.doctype)?;
        }
        for attribute in &tag.attributes {
            let name = &attribute.source(text, &tag.decoded)[attribute.name.whole()];
            let value = attribute.value(text, &tag.decoded);
            let suffix = if name.ends_with(":xmlns") { "_" } else { "" };
            let new = || format!("{name}{suffix}=\"{}\"", escape_attribute(value));
            if attribute.implied {
                out.push((scanner.at..scanner.at, format!(" {}", new())));
                continue;
            }
            let mut written = Scanner::new(text, attribute.name.end);
            written.equals()?;
            if written.literal()? != value || !suffix.is_empty() {
                out.push((attribute.name.start..written.at, new()));
            }
        }
        scanner.until(">").map(drop)
    }
}
