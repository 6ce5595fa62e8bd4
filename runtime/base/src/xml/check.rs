//! Checks a schema file before the compiler builds its tree with roxmltree, which lets some
//! ill-formed text pass and misreads some well-formed text.

use super::{Event, Input, Mark, Reader};
use crate::{Error, ErrorKind, Limits};

/// At each tag that declares a prefix, roxmltree searches lists of all the prefixes in scope. These
/// are the comparisons allowed in any file, and for each of its bytes.
const COMPARISONS: usize = 50_000_000;
const COMPARISONS_PER_BYTE: usize = 100;

/// Checks that `text` is well-formed and within `limits`. Says whether roxmltree reads it right as
/// it stands; if not, [`simplifications`](super::simplifications) makes it so.
pub fn check_schema_text(text: &str, limits: &Limits) -> Result<bool, Error> {
    let (mut reader, mut input) = (Reader::new(limits), <Input>::text(text));
    let mut comparisons_left = COMPARISONS + text.len().saturating_mul(COMPARISONS_PER_BYTE);
    let mut is_simple =
        !text.trim_start_matches('\u{FEFF}').starts_with("<?xml") || text.starts_with("<?xml ");
    loop {
        match reader.next(&mut input, true)? {
            Event::Start => {}
            Event::Text | Event::End => continue,
            Event::Eof => break,
        }
        is_simple &= reader.name().prefix() != "xml";
        if reader.may_have_qualified_attributes() {
            let is_misread = |index| reader.attribute(index).0.local() == "xmlns";
            is_simple &= !(0..reader.attribute_count()).any(is_misread);
        }
        if reader.namespaces().has_declarations() {
            let prefixes = reader.namespaces().iter().count();
            let left = comparisons_left.checked_sub(prefixes.saturating_mul(prefixes / 2));
            comparisons_left = left.ok_or_else(|| {
                let message = "too many prefixes are declared for the size of this file";
                let error = Error::new(ErrorKind::Limit, "prefixes", message);
                reader.position(Mark::StartTag).locate(error)
            })?;
        }
    }
    let bytes = text.as_bytes();
    let has_lone_return =
        memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    Ok(is_simple && reader.doctype().is_none() && !reader.xml_1_1() && !has_lone_return)
}
