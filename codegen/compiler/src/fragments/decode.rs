//! Decodes saved pages, which seldom declare their encoding the way XML does.

use xsdc_engine::Error;
use xsdc_engine::xml;

/// What Windows-1252 has in place of the controls 0x80 to 0x9F.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// Labels that browsers read as Windows-1252.
const WESTERN: &[&str] = &[
    "iso-8859-1",
    "latin1",
    "us-ascii",
    "ascii",
    "windows-1252",
    "cp1252",
];

/// Tries UTF-16, UTF-8, the encoding that the page declares, then Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if let Some(text) = utf16(bytes) {
        return Ok(text);
    }
    if let Some(bytes) = bytes.strip_prefix("\u{FEFF}".as_bytes()) {
        return xml::decode_as(bytes, "utf-8");
    }
    match (std::str::from_utf8(bytes), declared(bytes)) {
        (Ok(text), _) => Ok(text.into()),
        (_, Some(label)) if !WESTERN.contains(&label.as_str()) => xml::decode_as(bytes, &label),
        _ => Ok(bytes.iter().map(|&byte| windows_1252(byte)).collect()),
    }
}

fn windows_1252(byte: u8) -> char {
    let special = (0x80..0xA0)
        .contains(&byte)
        .then(|| usize::from(byte - 0x80));
    special
        .and_then(|index| WINDOWS_1252.chars().nth(index))
        .unwrap_or(byte.into())
}

fn utf16(bytes: &[u8]) -> Option<String> {
    let (label, bytes) = match bytes {
        [0xFF, 0xFE, rest @ ..] => ("utf-16le", rest),
        [0xFE, 0xFF, rest @ ..] => ("utf-16be", rest),
        [1..=255, 0, ..] => ("utf-16le", bytes),
        [0, 1..=255, ..] => ("utf-16be", bytes),
        _ => return None,
    };
    xml::decode_as(bytes, label).ok()
}

/// The label in a `meta` element or an XML declaration near the start.
fn declared(bytes: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase();
    let (_, rest) = match head.starts_with("<?xml") {
        true => head.split_once("encoding="),
        false => head.split_once("<meta")?.1.split_once("charset="),
    }?;
    let label = rest.trim_start_matches(['"', '\'']);
    let end = label.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_'))?;
    Some(label[..end].into())
}
