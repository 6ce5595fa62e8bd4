//! A second opinion for text that a laxer parser reads.

use super::{Event, Input, Mark, Reader};
use crate::{Error, ErrorKind, Limits};

/// Checks that `text` is well-formed, and that it spells out its attributes: the compiler's parser
/// would not see the defaults of a DOCTYPE. The caller has bounded the size and depth.
pub fn check_schema_text(text: &str) -> Result<(), Error> {
    let mut limits = Limits::new();
    for name in Limits::NAMES {
        limits.set(name, usize::MAX / 4);
    }
    let mut reader = Reader::new(Input::text(text), &limits);
    loop {
        match reader.next(true)? {
            Event::Start => {
                if let Some(name) = reader.implied_attribute() {
                    let message = format!("a schema cannot take `{name}` from its DOCTYPE");
                    let error = Error::new(ErrorKind::Syntax, "doctype", message);
                    let error = error.with_expected("the attribute in this tag");
                    return Err(reader.position(Mark::StartTag).locate(error));
                }
            }
            Event::Eof => return Ok(()),
            Event::Text | Event::End => {}
        }
    }
}
