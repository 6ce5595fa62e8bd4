//! Writes text so that a reader of XML gives the same text back.

use std::fmt::Write;

use crate::{Error, chars};

/// Where text stands, which decides the characters that it cannot hold as they are.
#[derive(Clone, Copy)]
pub enum Place {
    Text = 1,
    /// Between double quotes.
    Attribute = 2,
}

/// For each byte, the places in which it may begin a character that needs escaping.
const SPECIAL: [u8; 256] = {
    let mut special = [0; 256];
    let mut byte = 0;
    while byte < special.len() {
        special[byte] = match byte as u8 {
            b'\t' | b'\n' | b'"' => Place::Attribute as u8,
            0..0x20 | b'&' | b'<' | b'>' | 0x7F | 0xC2 | 0xE2 | 0xEF => {
                Place::Text as u8 | Place::Attribute as u8
            }
            _ => 0,
        };
        byte += 1;
    }
    special
};

/// `text` as the content of an element.
pub fn escape_text(text: &str) -> String {
    escaped(text, Place::Text)
}

/// `text` as the value of an attribute in double quotes.
pub fn escape_attribute(text: &str) -> String {
    escaped(text, Place::Attribute)
}

/// A character that XML cannot hold becomes a reference, which whoever reads the text refuses.
fn escaped(text: &str, place: Place) -> String {
    let mut out = String::new();
    push_specials(&mut out, text, place);
    out
}

/// Appends `text`, unless it has a character that this version of XML cannot hold.
#[inline]
pub fn push(out: &mut String, text: &str, place: Place, xml_1_1: bool) -> Result<(), Error> {
    let special = |found, byte| found | SPECIAL[usize::from(byte)];
    if text.bytes().fold(0, special) & place as u8 == 0 {
        out.push_str(text);
        return Ok(());
    }
    check_characters(text, xml_1_1).map(|()| push_specials(out, text, place))
}

/// Refuses the characters that XML cannot hold even as references.
#[inline]
pub fn check_characters(text: &str, xml_1_1: bool) -> Result<(), Error> {
    let is_suspect = |found, byte| found | (byte < b' ') | (byte == 0xEF);
    match text.bytes().fold(false, is_suspect) {
        true => check_each_character(text, xml_1_1),
        false => Ok(()),
    }
}

fn check_each_character(text: &str, xml_1_1: bool) -> Result<(), Error> {
    let can_hold = |one| chars::is_xml_char(one) || (xml_1_1 && matches!(one, '\u{1}'..' '));
    let Some(refused) = text.chars().find(|&one| !can_hold(one)) else {
        return Ok(());
    };
    let message = format!("XML cannot hold the character U+{:04X}", u32::from(refused));
    Err(Error::invalid("well-formed", message).with_value(text))
}

fn push_specials(out: &mut String, mut rest: &str, place: Place) {
    let is_special = |byte| SPECIAL[usize::from(byte)] & place as u8 != 0;
    while let Some(at) = rest.bytes().position(is_special) {
        out.push_str(&rest[..at]);
        let mut characters = rest[at..].chars();
        match characters.next().unwrap_or_default() {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            // A reader would change line ends, and XML 1.1 takes controls only in this form.
            other if chars::is_unprintable(other) => {
                // Writing to a `String` cannot fail.
                let _ = write!(out, "&#x{:X};", u32::from(other));
            }
            other => out.push(other),
        }
        rest = characters.as_str();
    }
    out.push_str(rest);
}

/// Appends `text` as CDATA. What a section cannot hold goes between two of them.
pub fn push_cdata(out: &mut String, text: &str, xml_1_1: bool) -> Result<(), Error> {
    check_characters(text, xml_1_1)?;
    out.push_str("<![CDATA[");
    for character in text.chars() {
        if chars::is_unprintable(character) && !matches!(character, '\t' | '\n') {
            // Writing to a `String` cannot fail.
            let _ = write!(out, "]]>&#x{:X};<![CDATA[", u32::from(character));
            continue;
        }
        if character == '>' && out.ends_with("]]") {
            out.push_str("]]><![CDATA[");
        }
        out.push(character);
    }
    out.push_str("]]>");
    Ok(())
}
