//! Reduces HTML to the text that a browser shows.

use super::tag;
use crate::input::Edit;

const ENTITIES: &[(&str, char)] = &[
    ("lt", '<'),
    ("gt", '>'),
    ("amp", '&'),
    ("quot", '"'),
    ("apos", '\''),
    ("ensp", ' '),
    ("emsp", ' '),
    ("thinsp", ' '),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("hellip", '…'),
    ("bull", '•'),
    ("euro", '€'),
    ("trade", '™'),
];

/// The names of U+00A0 to U+00FF.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy \
    reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 \
    frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml \
    Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave \
    Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml \
    divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

const LINE_BREAKING: &[&str] = &["br", "p", "div", "pre", "li", "tr", "dt", "dd"];

/// Whether this is HTML whose declarations show only once it is rendered.
pub(super) fn hides_declarations(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let holds_any = |marks: &[&str]| marks.iter().any(|mark| lower.contains(mark));
    holds_any(&["&lt;", "&#60;", "&#x3c;"])
        && (holds_any(&["<html", "<!doctype html", "<body"]) || tag::xsd_prefixes(text).is_empty())
}

/// Drops tags, comments, scripts and styles, and decodes character references.
pub(super) fn to_text(html: &str) -> Vec<Edit> {
    let lower = html.to_ascii_lowercase();
    let mut edits = Vec::new();
    let mut at = 0;
    while let Some(found) = html[at..].find(['<', '&']) {
        let start = at + found;
        let replacement = match html.as_bytes()[start] {
            b'<' => markup(&lower[start..]).map(|(length, text)| (length, text.into())),
            _ => reference(&html[start..]).map(|(length, shown)| (length, shown.to_string())),
        };
        at = start + 1;
        if let Some((length, text)) = replacement {
            at = start + length;
            edits.push(Edit::replace(start..at, text));
        }
    }
    edits
}

/// The length of the HTML markup that starts `text`, and what it shows as.
fn markup(text: &str) -> Option<(usize, &'static str)> {
    let through = |end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
    if text.starts_with("<!--") {
        return Some((through("-->"), ""));
    }
    if text.starts_with("<!") || text.starts_with("<?") {
        return Some((through(">"), ""));
    }
    let name = tag::name_at(text)?;
    match name.written {
        // Raw XSD among the HTML, which must not be lost.
        _ if !name.prefix.is_empty() && tag::is_keyword(name.local) => None,
        "script" | "style" if !name.closing => Some((through(&format!("</{}>", name.local)), "")),
        written if LINE_BREAKING.contains(&written) => Some((tag_length(text), "\n")),
        _ => Some((tag_length(text), "")),
    }
}

fn tag_length(text: &str) -> usize {
    let (mut quote, mut previous) = (None, 0);
    let end = text.bytes().position(|byte| {
        match quote {
            None if previous == b'=' && matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        previous = byte;
        quote.is_none() && byte == b'>'
    });
    end.map_or(text.len(), |end| end + 1)
}

/// The length and meaning of the character reference that starts `text`.
fn reference(text: &str) -> Option<(usize, char)> {
    let end = text.bytes().take(12).position(|byte| byte == b';')?;
    let name = &text[1..end];
    let character = match name.strip_prefix('#') {
        Some(number) => char::from_u32(match number.strip_prefix(['x', 'X']) {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => number.parse().ok()?,
        })?,
        None => match ENTITIES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            Some(&(_, character)) => character,
            None => char::from(0xA0 + LATIN_1.split(' ').position(|known| known == name)? as u8),
        },
    };
    Some((end + 1, character))
}

/// Undoes the spacing that pages use for layout.
pub(super) fn plain_spaces(text: &str) -> Vec<Edit> {
    let edit = |(at, character): (usize, char)| {
        let plain = match character {
            '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' => " ",
            '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => "",
            _ => return None,
        };
        Some(Edit::replace(at..at + character.len_utf8(), plain))
    };
    text.char_indices().filter_map(edit).collect()
}
