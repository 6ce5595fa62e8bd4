//! What stands around the root: the declaration, comments, instructions and any DOCTYPE.

use std::io::Write;

use super::XmlWriter;
use crate::Error;
use crate::options::Style;
use crate::xml::Aside;
use crate::xml::encode::{Context, Encoder};

impl XmlWriter {
    /// Chooses the encoding, and writes all that stands before the root. An instruction of the style
    /// takes the place of the `asides` that have its target.
    pub fn begin_document(
        &mut self,
        style: &Style,
        asides: &[Aside],
        doctype: Option<&str>,
        sink: &mut dyn Write,
    ) -> Result<(), Error> {
        // Without its declaration, XML 1.1 would be read as 1.0.
        let is_declared = !style.omits_declaration || self.xml_1_1;
        let mut label = "UTF-8";
        if let Some(given) = &style.encoding {
            let (encoder, name) = Encoder::for_document(given, is_declared)?;
            (self.encoder, label) = (Some(encoder), name);
        }
        let mut prolog = String::with_capacity(64);
        // Declaring UTF-16LE or UTF-16BE says that there is no mark.
        let has_order = is_declared && !label.eq_ignore_ascii_case("UTF-16");
        if self.encoder.as_ref().is_some_and(Encoder::needs_mark) && !has_order {
            prolog.push('\u{FEFF}');
        }
        if is_declared {
            let version = if self.xml_1_1 { "1.1" } else { "1.0" };
            let standalone = match style.standalone {
                Some(true) => " standalone=\"yes\"",
                Some(false) => " standalone=\"no\"",
                None => "",
            };
            prolog.extend([
                "<?xml version=\"",
                version,
                "\" encoding=\"",
                label,
                "\"",
                standalone,
                "?>\n",
            ]);
        }
        let is_replaced = |aside: &Aside| match aside {
            Aside::Instruction { target, .. } => {
                style.instructions.iter().any(|own| own.0 == *target)
            }
            Aside::Comment(_) => false,
        };
        let given = style.instructions.iter().cloned();
        let given = given.map(|(target, data)| Aside::Instruction { target, data });
        for aside in given.chain(asides.iter().filter(|own| !is_replaced(own)).cloned()) {
            aside.write_to(&mut prolog)?;
            prolog.push('\n');
        }
        prolog.extend(doctype.into_iter().flat_map(|doctype| [doctype, "\n"]));
        match &self.encoder {
            Some(encoder) => {
                encoder.with_references(&prolog, Context::Verbatim)?;
                sink.write_all(&encoder.encode(&prolog)?)?;
            }
            None => self.out.push_str(&prolog),
        }
        Ok(())
    }

    /// Writes what follows the root, ends the last line, and flushes the document.
    pub fn end_document(&mut self, asides: &[Aside], sink: &mut dyn Write) -> Result<(), Error> {
        for aside in asides {
            self.out.push('\n');
            aside.write_to(&mut self.out)?;
        }
        self.out.push('\n');
        self.hand_on(sink)?;
        Ok(sink.flush()?)
    }
}
