//! What stands before the root: the declaration, instructions and any DOCTYPE.

use std::io::Write;

use super::markup::Markup;
use crate::document::Envelope;
use crate::options::Style;
use crate::typed::Result;
use crate::xml::encode::{Context, Encoder};
use crate::xml::escape::check_characters;
use crate::{Error, chars};

pub(super) fn write(
    markup: &mut Markup,
    envelope: &Envelope,
    style: &Style,
    sink: &mut dyn Write,
) -> Result<()> {
    // Without its declaration, XML 1.1 would be read as 1.0.
    let is_declared = !style.omits_declaration || envelope.xml_1_1;
    let mut label = "UTF-8";
    if let Some(given) = &style.encoding {
        let (encoder, name) = Encoder::for_document(given, is_declared)?;
        (markup.encoder, label) = (Some(encoder), name);
    }
    let mut prolog = String::with_capacity(64);
    // Declaring UTF-16LE or UTF-16BE says that there is no mark.
    let has_order = is_declared && !label.eq_ignore_ascii_case("UTF-16");
    if markup.encoder.as_ref().is_some_and(Encoder::needs_mark) && !has_order {
        prolog.push('\u{FEFF}');
    }
    if is_declared {
        let version = if envelope.xml_1_1 { "1.1" } else { "1.0" };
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
    for (target, data) in &style.instructions {
        check_instruction(target, data)?;
        prolog.extend([
            "<?",
            target,
            if data.is_empty() { "" } else { " " },
            data,
            "?>\n",
        ]);
    }
    prolog.extend(
        envelope
            .doctype
            .into_iter()
            .flat_map(|doctype| [doctype, "\n"]),
    );
    if let Some(encoder) = &markup.encoder {
        encoder.with_references(&prolog, Context::Verbatim)?;
    }
    markup.prolog(&prolog, sink)
}

fn check_instruction(target: &str, data: &str) -> Result<()> {
    if !chars::is_nc_name(target) || target.eq_ignore_ascii_case("xml") {
        let error = Error::invalid("well-formed", "this cannot be the target of an instruction");
        return Err(error
            .with_value(target)
            .with_expected("an XML name other than `xml`"));
    }
    if data.contains("?>") {
        return Err(
            Error::invalid("well-formed", "an instruction cannot hold `?>`").with_value(data),
        );
    }
    check_characters(data, false)
}
