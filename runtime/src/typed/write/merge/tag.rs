//! Edits the attributes of a start tag.

use foldhash::HashMap;

use super::{Merger, Versions};
use crate::Error;
use crate::names::{Prefixes, XSI_NAMESPACE, resolve_qname};
use crate::outline::{Kind, Part};
use crate::typed::Result;
use crate::xml::encode::Context;

fn attributes<'o>(element: Part<'o>) -> HashMap<(&'o str, &'o str), &'o str> {
    element
        .of_kind(Kind::Attribute)
        .map(|part| (part.name(), part.value()))
        .collect()
}

impl Merger<'_> {
    /// Also declares what the element's changed texts need. False if that would give the rest of the
    /// element another meaning.
    pub(super) fn start_tag(&mut self, Versions { node, old, new }: Versions) -> Result<bool> {
        let spans = self.spans;
        let scope_before = self.renderer.scope.namespaces().clone();
        let mut written = HashMap::default();
        for attribute in spans
            .attributes(node)
            .iter()
            .filter(|own| own.declares.is_none())
        {
            let (prefix, local) = spans.attribute_name(attribute);
            let namespace = scope_before
                .namespace(prefix)
                .filter(|_| !prefix.is_empty())
                .unwrap_or("");
            written.insert((namespace, local), attribute);
        }
        let (olds, news) = (attributes(old), attributes(new));
        // The reader may have taken an attribute in another namespace for the schema's.
        let find = |name: (&str, &str)| {
            let is_meant = |other: &(&str, &str)| {
                other.1 == name.1 && olds.contains_key(&name) && !olds.contains_key(other)
            };
            written
                .get(&name)
                .or_else(|| {
                    written
                        .iter()
                        .find(|(other, _)| is_meant(other))
                        .map(|(_, own)| own)
                })
                .copied()
        };
        for &name in olds.keys().filter(|name| !news.contains_key(name)) {
            let attribute = find(name).ok_or_else(|| {
                Error::invalid(
                    "round-trip",
                    "the DOCTYPE gives this attribute, so it cannot be removed",
                )
                .with_value(name.1)
            })?;
            self.edits.push((attribute.whole.clone(), String::new()));
        }

        let has_new_text = !old
            .of_kind(Kind::Text)
            .map(Part::value)
            .eq(new.of_kind(Kind::Text).map(Part::value));
        if has_new_text
            || news
                .iter()
                .any(|(name, value)| olds.get(name) != Some(value))
        {
            self.renderer.bind(new);
        }
        let quote_before = |offset: usize| char::from(spans.text.as_bytes()[offset - 1]);
        let usual_quote = spans
            .attributes(node)
            .last()
            .map_or('"', |last| quote_before(last.value.start));
        let mut added = String::new();
        for attribute in new
            .of_kind(Kind::Attribute)
            .filter(|own| olds.get(&own.name()) != Some(&own.value()))
        {
            let Some(value) = find(attribute.name()).map(|own| own.value.clone()) else {
                self.renderer
                    .attribute(&mut added, attribute, usual_quote)?;
                continue;
            };
            let quote = quote_before(value.start);
            let text = self.renderer.value(attribute, quote)?;
            self.replace(value, &text, Context::Value(quote))?;
        }
        if has_new_text {
            new.of_kind(Kind::Text)
                .for_each(|text| drop(self.renderer.qualified(text.value())));
            // An `xsi:type` that only the text knows of was about the old value, unless it
            // repeats the declared type, as some receivers demand.
            let name = (XSI_NAMESPACE, "type");
            let stale = written
                .get(&name)
                .filter(|_| !olds.contains_key(&name) && new.children().next().is_none())
                .filter(|own| {
                    !self.names_type_of(&spans.text[own.value.clone()], new, &scope_before)
                });
            self.edits
                .extend(stale.map(|attribute| (attribute.whole.clone(), String::new())));
        }

        let rebinds = |(prefix, _): (&str, &str)| {
            prefix.is_empty() || scope_before.namespace(prefix).is_some()
        };
        if self.renderer.scope.namespaces().declarations().any(rebinds) {
            return Ok(false);
        }
        let end = spans.after_attributes(node);
        self.replace(
            end..end,
            &(self.renderer.declarations()? + &added),
            Context::Tag,
        )?;
        Ok(true)
    }

    fn names_type_of(&self, name: &str, element: Part, prefixes: &dyn Prefixes) -> bool {
        let named = resolve_qname(name, prefixes)
            .and_then(|(namespace, local)| self.tables.named_type(namespace, local));
        matches!(element.kind(), Kind::Element(_, ty) if named == Some(ty))
    }
}
