//! Turns the XML of a valid value into JSON.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::keys::{self, Catalogue, Child, Keys, Part, expanded};
use crate::ReadOptions;
use crate::engine::{Cursor, Root};
use crate::names::{Prefixes, is_xsi_instruction};
use crate::simple::{Lexical, Shape, SimpleTable};
use crate::tables::ANY_TYPE;
use crate::typed::read::END;
use crate::typed::{Reader, Result, TEXT};

/// Keys, each with the JSON of its value.
type Entries = Vec<(String, String)>;

struct Conversion<'a> {
    reader: Reader<'a, crate::xml::Input<'a>>,
    catalogue: Catalogue<'a>,
}

pub(super) fn convert(tables: &crate::tables::Tables, root: Root, xml: &str) -> Result<String> {
    let options = ReadOptions::new();
    let mut reader = Reader::new(
        Cursor::from_text(tables, xml, root, &options),
        tables,
        root,
        &options,
    );
    reader.peek()?;
    let catalogue = Catalogue::new(tables);
    Conversion { reader, catalogue }.element(&Child::root(tables, root))
}

impl Conversion<'_> {
    /// Reads the element that was peeked at.
    fn element(&mut self, child: &Child) -> Result<String> {
        let (tables, is_nil) = (self.reader.tables, self.reader.cursor.is_nil());
        let ty = self.reader.cursor.type_id().unwrap_or(ANY_TYPE);
        if (child.is_untyped() || ty == ANY_TYPE) && !is_nil {
            return self.untyped();
        }
        let keys = self.catalogue.keys(ty);
        let mut entries = self.attributes(&keys);
        self.reader.consume();
        match tables.simple_content(ty) {
            Some(simple) if !is_nil => {
                let cursor = &mut self.reader.cursor;
                cursor.read_value()?;
                let json = value(
                    &tables.simple,
                    simple,
                    cursor.text(),
                    cursor.value_prefixes(),
                );
                entries.push((keys::VALUE.into(), json));
            }
            _ => self.children(ty, &keys, &mut entries)?,
        }
        if is_nil {
            entries.push((keys::NIL.into(), "true".into()));
        }
        if ty != self.catalogue.implied_type(child, &entries) {
            entries.insert(0, (keys::TYPE.into(), self.type_name(child, ty)));
        }
        Ok(match &mut entries[..] {
            [_] if is_nil => "null".into(),
            [(key, json)] if key == keys::VALUE && keys.parts.is_empty() => std::mem::take(json),
            entries => object(entries),
        })
    }

    fn untyped(&mut self) -> Result<String> {
        let element = self.reader.any_element()?;
        let content = &element.content;
        let is_only_text = content.attributes.is_empty()
            && content.bindings.prefixes.is_empty()
            && content.elements().next().is_none();
        Ok(match is_only_text {
            true => string(&content.text()),
            false => object(&[(keys::XML.into(), string(&element.to_xml()?))]),
        })
    }

    /// A type without a name is given by its place among the alternatives.
    fn type_name(&self, child: &Child, ty: u32) -> String {
        let tables = self.reader.tables;
        match tables.type_name(ty).map(|name| tables.name(name)) {
            Some((namespace, local)) if namespace == child.type_namespace(tables) => string(local),
            Some(name) => string(&expanded(name)),
            None => child
                .types
                .iter()
                .take_while(|&&other| other != ty)
                .count()
                .to_string(),
        }
    }

    fn attributes(&self, keys: &Keys) -> Entries {
        let (cursor, mut entries) = (&self.reader.cursor, Entries::new());
        for place in 0..cursor.attribute_count() {
            if let (Some(number), text) = cursor.attribute_value(place)
                && let (key, Part::Attribute { ty, .. }) = &keys.parts[number as usize]
            {
                let simple = &self.reader.tables.simple;
                entries.push((key.clone(), value(simple, *ty, text, cursor.namespaces())));
            }
        }
        let mut prefixes = BTreeMap::new();
        for attribute in self.reader.attributes_where(|attribute| {
            attribute.number.is_none() && !is_xsi_instruction(attribute.namespace, attribute.local)
        }) {
            let name = (attribute.name.namespace(), attribute.name.local());
            entries.push((format!("@{}", expanded(name)), string(&attribute.value)));
            prefixes.extend(attribute.bindings.prefixes);
        }
        for (prefix, namespace) in prefixes {
            entries.push((format!("{}{prefix}", keys::XMLNS), string(&namespace)));
        }
        entries
    }

    /// Reads through the end tag.
    fn children(&mut self, ty: u32, keys: &Keys, entries: &mut Entries) -> Result<()> {
        let (mut values, mut order) = (BTreeMap::<usize, Vec<String>>::new(), Vec::new());
        while self.reader.peek()? != END {
            let (place, json) = self.child(ty, keys)?;
            values.entry(place).or_default().push(json);
            order.push(place);
        }
        self.reader.consume();
        for (place, values) in values {
            let (key, part) = &keys.parts[place];
            let is_single = matches!(part, Part::Child(child) if !child.repeats);
            entries.push((
                key.clone(),
                if is_single {
                    values.concat()
                } else {
                    array(values)
                },
            ));
        }
        if !order.is_sorted() {
            let order = order.into_iter().map(|place| string(&keys.parts[place].0));
            entries.push((keys::ORDER.into(), array(order)));
        }
        Ok(())
    }

    /// The place of the next child's key, and its JSON.
    fn child(&mut self, ty: u32, keys: &Keys) -> Result<(usize, String)> {
        let (tables, particle) = (self.reader.tables, self.reader.peek()?);
        let is_declared =
            particle < tables.particle_count(ty) && tables.particle_element(ty, particle).is_some();
        let place = match self.reader.cursor.element() {
            Some(id) if is_declared => keys.children.get(&tables.element(id).name).copied(),
            _ => keys.place(if particle == TEXT {
                keys::TEXT
            } else {
                keys::ANY
            }),
        };
        let Some(place) = place else {
            return self.reader.unexpected();
        };
        let json = match &keys.parts[place].1 {
            Part::Child(child) => self.element(child)?,
            Part::Text => string(&self.reader.characters()?),
            _ => string(&self.reader.any_element()?.to_xml()?),
        };
        Ok((place, json))
    }
}

/// A number or boolean that JSON cannot spell the same way, such as `007` or `INF`, is a string.
fn value(simple: &SimpleTable, ty: u32, text: &str, prefixes: &dyn Prefixes) -> String {
    match simple.rule(ty).shape {
        Shape::List(item) => array(
            text.split_ascii_whitespace()
                .map(|word| value(simple, item, word, prefixes)),
        ),
        Shape::Atomic(Lexical::Boolean) if matches!(text, "true" | "false") => text.into(),
        Shape::Atomic(Lexical::Decimal | Lexical::Integer | Lexical::Float | Lexical::Double)
            if serde_json::from_str::<&RawValue>(text).is_ok() =>
        {
            text.into()
        }
        _ => string(&simple.detach(ty, text, prefixes)),
    }
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}

fn object(entries: &[(String, String)]) -> String {
    let entries = entries
        .iter()
        .map(|(key, json)| format!("{}:{json}", string(key)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
}
