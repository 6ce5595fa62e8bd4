//! Holds several documents in one input to the encoding and the version of XML that it began with.
//!
//! The input is decoded ahead of the reader, so neither can change on the way.

use super::Reader;
use crate::xml::encoding::{Encoding, declared};
use crate::xml::ill_formed;
use crate::xml::scanner::{Scan, Stop};

#[derive(Default)]
pub(super) struct Sameness {
    /// What the input is decoded as; `None` for a single document.
    pub encoding: Option<&'static str>,
    /// Where the unchecked part of a document starts, if it may hold only ASCII.
    ascii_from: Option<usize>,
}

impl Reader {
    /// Checks the declaration that ends at `end`, which is empty if the document has none.
    pub(super) fn check_sameness(&mut self, end: usize) -> Scan<()> {
        let Some(first) = self.sameness.encoding else {
            return Ok(());
        };
        let declaration = &self.window[self.at..end];
        let refuse = |what: &str, own: &str, first: &str| {
            let message = format!("this document has another {what} than the input began with");
            let error = ill_formed(message).with_value(own).with_expected(first);
            Err(Stop::at(self.at, error))
        };
        let version = declared(declaration, "version").unwrap_or("1.0");
        if (version == "1.1") != self.xml_1_1 {
            return refuse("version", version, if self.xml_1_1 { "1.1" } else { "1.0" });
        }
        let label = declared(declaration, "encoding");
        let own = label.map(Encoding::named).transpose();
        let own = own.map_err(|error| Stop::at(self.at, error))?;
        // ASCII reads the same in both encodings, so only other characters are in doubt.
        let is_ascii_only = match own.map(|own| own.name()) {
            Some(own) if own == first || first == "US-ASCII" => false,
            None if first.starts_with("UTF") => false,
            None | Some("US-ASCII") => true,
            Some(own) => return refuse("encoding", own, first),
        };
        self.sameness.ascii_from = is_ascii_only.then_some(end);
        Ok(())
    }

    /// Checks what has been read. If the document goes on, the window is about to lose that part.
    pub(super) fn check_only_ascii(&mut self, goes_on: bool) -> Scan<()> {
        let Some(from) = self.sameness.ascii_from else {
            return Ok(());
        };
        self.sameness.ascii_from = goes_on.then_some(0);
        let Some(at) = self.window[from..self.at].find(|one: char| !one.is_ascii()) else {
            return Ok(());
        };
        let first = self.sameness.encoding.unwrap_or_default();
        let message = format!("the input began in {first}, which this document does not declare");
        let expected = format!("only ASCII, or a declaration of {first}");
        Err(Stop::at(
            from + at,
            ill_formed(message).with_expected(expected),
        ))
    }
}
