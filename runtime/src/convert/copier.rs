//! Hands the elements of a reader to a writer.

use crate::engine::Cursor;
use crate::names::{Prefixes, XSI_NAMESPACE, is_called, is_xsi_instruction, mentioned_prefixes};
use crate::tables::{ANY_TYPE, Content};
use crate::typed::read::END;
use crate::typed::{Reader, Result, TEXT, Writer};
use crate::{Error, ReadOptions};

pub(super) struct Copier<'c, 'a> {
    pub reader: &'c mut Reader<'a>,
    pub options: &'c ReadOptions,
    /// Whether comments, instructions and the declarations of prefixes are copied.
    pub keeps_markup: bool,
    /// Whether an author chose the prefixes of the source.
    pub keeps_prefixes: bool,
    /// A note on the first prefix that a text uses, and for which JSON has no place.
    pub lost_prefix: Option<Error>,
}

impl Copier<'_, '_> {
    pub fn is_at(&self, name: &str) -> bool {
        let (namespace, _, local) = self.reader.cursor.name();
        is_called((namespace, local), name)
    }

    /// The prefixes of the start tag at hand, since any text may rely on them. One for a namespace
    /// that is mended stands for the schema's, or is left out until that is known.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, &str)> {
        let cursor = &self.reader.cursor;
        let is_kept = |&(_, namespace): &(&str, &str)| {
            self.keeps_prefixes
                && !namespace.is_empty()
                && !self.options.namespaces.iter().any(|old| old == namespace)
        };
        let all = cursor.declarations();
        all.map(|(prefix, own)| (prefix, cursor.meant_namespace(own)))
            .filter(is_kept)
    }

    /// Copies the element that was peeked at.
    pub fn element(&mut self, writer: &mut Writer) -> Result<()> {
        // The types of the open elements.
        let mut open: Vec<u32> = Vec::new();
        loop {
            let (next, tables) = (self.reader.peek()?, self.reader.tables);
            if self.keeps_markup && !open.is_empty() {
                self.reader
                    .cursor
                    .take_asides()
                    .for_each(|aside| writer.copy_aside(&aside));
            }
            let is_declared = |&parent: &u32| {
                next < tables.particle_count(parent)
                    && tables.particle_element(parent, next).is_some()
            };
            match next {
                END => {
                    open.pop();
                    writer.close();
                    self.reader.consume();
                }
                TEXT => {
                    let cursor = &self.reader.cursor;
                    let used = used_prefixes(cursor, cursor.text()).next();
                    if let Some((prefix, _)) = used.filter(|_| !self.keeps_markup) {
                        self.lost_prefix.get_or_insert_with(|| lost(cursor, prefix));
                    }
                    writer.text(cursor.text());
                    self.reader.consume();
                }
                _ => match self
                    .reader
                    .cursor
                    .element()
                    .filter(|_| open.last().is_none_or(is_declared))
                {
                    Some(element) => open.extend(self.start(element, open.is_empty(), writer)?),
                    None => writer.any_element(&self.reader.any_element()?),
                },
            }
            writer.verdict()?;
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    /// Copies a declared element, unless it can have children. Then it stays open, and this gives its type.
    fn start(
        &mut self,
        element: u32,
        is_outermost: bool,
        writer: &mut Writer,
    ) -> Result<Option<u32>> {
        let (reader, tables) = (&*self.reader, self.reader.tables);
        let (cursor, own) = (&reader.cursor, tables.element(element));
        let (ty, is_nil) = (cursor.type_id().unwrap_or(ANY_TYPE), cursor.is_nil());
        writer.choose(element);
        if !is_nil && (ty == ANY_TYPE || (own.r#type == ANY_TYPE && own.alternatives.is_empty())) {
            writer.any_content(0, &self.reader.any_content()?);
            return Ok(None);
        }

        let meant = |namespace: &str| cursor.meant_namespace(namespace).into();
        if !writer.open_as(ty) {
            return writer.verdict().map(|()| None);
        }
        if self.keeps_markup && !is_outermost {
            self.declarations()
                .for_each(|(prefix, own)| writer.keep_prefix(prefix, own));
        }
        // Unless all declarations are copied, those that strings use are picked out.
        let loses_prefixes = !(self.keeps_prefixes && self.keeps_markup);
        let can_declare = self.keeps_markup || tables.r#type(ty).attribute_wildcard.is_some();
        let mut has_others = false;
        for place in 0..cursor.attribute_count() {
            if let (Some(number), text) = cursor.attribute_value(place) {
                writer.copy_attribute(number, text, cursor.namespaces(), &meant);
                if loses_prefixes && tables.simple.is_text(tables.attribute(ty, number).r#type) {
                    for (prefix, namespace) in used_prefixes(cursor, text) {
                        match can_declare {
                            true => writer.keep_prefix(prefix, namespace),
                            false => {
                                _ = self.lost_prefix.get_or_insert_with(|| lost(cursor, prefix))
                            }
                        }
                    }
                }
                continue;
            }
            match cursor.attribute(place) {
                own if (own.namespace, own.local) == (XSI_NAMESPACE, "type") => {
                    writer.name_member_type(ty)
                }
                own if is_xsi_instruction(own.namespace, own.local) => {
                    writer.copy_instruction(own.local, own.value)
                }
                _ => has_others = true,
            }
        }
        if has_others {
            writer.any_attributes(&reader.wildcard_attributes());
        }

        self.reader.consume();
        match tables.r#type(ty).content {
            Content::Elements | Content::Mixed if !is_nil => return Ok(Some(ty)),
            Content::Value(simple) if !is_nil => {
                let cursor = &mut self.reader.cursor;
                cursor.read_value()?;
                if !cursor.defaulted() {
                    let meant = |namespace: &str| cursor.meant_namespace(namespace).into();
                    writer.copy_value(simple, cursor.text(), cursor.namespaces(), &meant);
                }
                if loses_prefixes && tables.simple.is_text(simple) {
                    for (prefix, namespace) in used_prefixes(cursor, cursor.text()) {
                        match self.keeps_markup {
                            true => writer.keep_prefix(prefix, namespace),
                            false => {
                                _ = self.lost_prefix.get_or_insert_with(|| lost(cursor, prefix))
                            }
                        }
                    }
                }
            }
            _ => {
                while self.reader.peek()? != END {
                    self.reader.consume();
                }
                self.reader.consume();
            }
        }
        writer.close();
        Ok(None)
    }
}

/// The prefixes in scope that a text seems to use, with their namespaces.
fn used_prefixes<'c>(
    cursor: &'c Cursor,
    text: &'c str,
) -> impl Iterator<Item = (&'c str, &'c str)> {
    let bound = |prefix| {
        Some((
            prefix,
            cursor.meant_namespace(cursor.namespaces().namespace(prefix)?),
        ))
    };
    mentioned_prefixes(text).filter_map(bound)
}

#[cold]
fn lost(cursor: &Cursor, prefix: &str) -> Error {
    let message = "JSON has no place for the namespace of this prefix, which a string seems to use";
    let (line, column) = cursor.position();
    Error::invalid("json-prefix", message)
        .with_value(prefix)
        .at(line, column)
        .with_path(cursor.value_path())
}
