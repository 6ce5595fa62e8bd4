//! Shows a tree whose elements have their types to a serializer.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::ser::PrettyFormatter;

use super::numbers;
use crate::limits::{Stack, USUAL_COUNT};
use crate::names::{
    Prefixes, XSI_NAMESPACE, is_xsi_instruction, mentioned_prefixes, resolve_qname,
};
use crate::simple::{Lexical, Shape};
use crate::tables::json_keys::{self as keys, Child, Keys, Part, expanded};
use crate::tables::{ANY_TYPE, Tables};
use crate::tree::{Kind, NodeId, Tree, Typing};
use crate::value::scan_bool;
use crate::{Error, Limits};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    /// With all their digits, which only serde_json's own serializer can take.
    Exact,
    /// As integers and doubles, or as strings where a double would change them.
    Portable,
}

pub(crate) struct Printer<'t> {
    tables: &'t Tables,
    tree: &'t Tree,
    numbers: Numbers,
    stack: Stack,
    /// A serializer keeps only the text of an error.
    failure: Cell<Option<Error>>,
}

/// A child, after the place of its key.
type Keyed = (usize, NodeId);

struct Entry<'t> {
    key: Cow<'t, str>,
    item: Item<'t>,
    /// For a declared attribute, the place of its key.
    place: usize,
}

impl<'t> Entry<'t> {
    fn new(key: impl Into<Cow<'t, str>>, item: Item<'t>) -> Self {
        Self {
            key: key.into(),
            item,
            place: 0,
        }
    }
}

/// A JSON value that is still to be written.
enum Item<'t> {
    Element(&'t Child, NodeId),
    Value(Value<'t>),
    /// The children of one key.
    Children(&'t Part, &'t [Keyed]),
    /// An element as a string of XML.
    Xml(NodeId),
    Order(&'t Keys, &'t [Keyed]),
    Text(Cow<'t, str>),
    Place(usize),
    True,
}

/// A valid, normalised text.
#[derive(Clone, Copy)]
struct Value<'t> {
    ty: u32,
    text: &'t str,
    prefixes: &'t dyn Prefixes,
    /// Whether a pattern asks for this very spelling.
    is_spelled: bool,
}

/// An item, with what it takes to serialize it.
struct Shown<'t>(&'t Printer<'t>, Item<'t>);

impl Serialize for Shown<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.item(&self.1, out)
    }
}

impl<'t> Printer<'t> {
    pub fn new(tables: &'t Tables, tree: &'t Tree, numbers: Numbers, limits: &Limits) -> Self {
        Self {
            tables,
            tree,
            numbers,
            stack: Stack::new(limits),
            failure: Cell::new(None),
        }
    }

    /// The tree's root, as one of the elements that `child` describes.
    pub fn root<'p>(&'p self, child: &'p Child) -> impl Serialize + 'p {
        Shown(
            self,
            Item::Element(child, self.tree.root().unwrap_or_default()),
        )
    }

    /// Writes the tree's root; with a `key`, inside an object that has only that key.
    pub fn print(
        &self,
        key: Option<&str>,
        indent: Option<usize>,
        out: impl Write,
    ) -> Result<(), Error> {
        let element = self
            .tree
            .root()
            .and_then(|root| self.tree.typing(root)?.element);
        let child = element.map_or(Child::of_type(ANY_TYPE), |id| {
            Child::of_element(self.tables, id)
        });
        fn with<S: Serializer>(
            out: S,
            key: Option<&str>,
            root: impl Serialize,
        ) -> Result<S::Ok, S::Error> {
            match key {
                Some(key) => out.collect_map([(key, root)]),
                None => root.serialize(out),
            }
        }
        let printed = match indent.map(|spaces| vec![b' '; spaces]) {
            Some(indent) => {
                let formatter = PrettyFormatter::with_indent(&indent);
                with(
                    &mut serde_json::Serializer::with_formatter(out, formatter),
                    key,
                    self.root(&child),
                )
            }
            None => with(
                &mut serde_json::Serializer::new(out),
                key,
                self.root(&child),
            ),
        };
        printed.map_err(|error| {
            self.failure
                .take()
                .unwrap_or_else(|| io::Error::from(error).into())
        })
    }

    #[cold]
    fn fail<S: Serializer>(&self, error: Error) -> S::Error {
        let text = S::Error::custom(&error);
        self.failure.set(Some(error));
        text
    }

    fn item<S: Serializer>(&self, item: &Item, out: S) -> Result<S::Ok, S::Error> {
        match *item {
            Item::Element(child, node) => self.element(child, node, out),
            Item::Value(value) => self.value(value, out),
            Item::Children(Part::Child(child), &[(_, node)]) if !child.repeats => {
                self.element(child, node, out)
            }
            Item::Children(part, children) => out.collect_seq(children.iter().map(|&(_, node)| {
                Shown(
                    self,
                    match part {
                        Part::Child(child) => Item::Element(child, node),
                        Part::Text => Item::Text(self.tree.value(node).into()),
                        _ => Item::Xml(node),
                    },
                )
            })),
            Item::Xml(node) => out.serialize_str(
                &self
                    .tree
                    .to_embedded_xml(node)
                    .map_err(|error| self.fail::<S>(error))?,
            ),
            Item::Order(keys, children) => {
                out.collect_seq(children.iter().map(|&(place, _)| &keys.parts[place].0))
            }
            Item::Text(ref text) => out.serialize_str(text),
            Item::Place(place) => place.serialize(out),
            Item::True => out.serialize_bool(true),
        }
    }

    fn element<S: Serializer>(
        &self,
        child: &Child,
        node: NodeId,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let (tables, tree) = (self.tables, self.tree);
        let typing = tree.typing(node).unwrap_or_default();
        if typing.is_nil {
            return self.object(child, node, self.typing_of_nil(node, typing), out);
        } else if typing.r#type == ANY_TYPE || child.is_untyped() {
            return self.untyped(node, out);
        }
        let is_only_a_value = child.types == [typing.r#type]
            && tree.attributes(node).next().is_none()
            && tables.attribute_count(typing.r#type) == 0;
        match tables
            .simple_content(typing.r#type)
            .filter(|_| is_only_a_value)
        {
            Some(ty) => self.with_value(ty, node, typing, |value| self.value(value, out)),
            None => self.object(child, node, typing, out),
        }
    }

    /// A nil element holds its `xsi:type` as a mere attribute.
    fn typing_of_nil(&self, node: NodeId, typing: Typing) -> Typing {
        let prefixes = self.tree.prefixes(node);
        let name = self.tree.attribute(node, (XSI_NAMESPACE, "type"));
        let name = name.and_then(|name| resolve_qname(name, &prefixes));
        let named = name.and_then(|(namespace, local)| self.tables.named_type(namespace, local));
        Typing {
            r#type: named.unwrap_or(typing.r#type),
            ..typing
        }
    }

    fn untyped<S: Serializer>(&self, node: NodeId, out: S) -> Result<S::Ok, S::Error> {
        let (tree, prefixes) = (self.tree, self.tree.prefixes(node));
        let is_plain_text = |part| {
            tree.kind(part) == Kind::Text
                && mentioned_prefixes(tree.value(part))
                    .all(|prefix| prefixes.namespace(prefix).is_none())
        };
        match (node + 1..tree.end(node)).all(is_plain_text) {
            true => out.serialize_str(
                tree.children(node)
                    .next()
                    .map_or("", |text| tree.value(text)),
            ),
            false => out.collect_map([(keys::XML, Shown(self, Item::Xml(node)))]),
        }
    }

    /// Lends the value of an element, or its default if it is empty.
    #[inline]
    fn with_value<R>(
        &self,
        ty: u32,
        node: NodeId,
        typing: Typing,
        take: impl FnOnce(Value) -> R,
    ) -> R {
        let (tree, last) = (self.tree, self.tree.end(node) - 1);
        let text = if tree.kind(last) == Kind::Text {
            tree.value(last)
        } else {
            ""
        };
        let (in_scope, mut scratch) = (tree.prefixes(node), String::new());
        // Nothing else needs normalising: a space stands for an empty value beside a default.
        let element = typing.element.filter(|_| matches!(text, "" | " "));
        let (text, prefixes): (_, &dyn Prefixes) =
            match element.and_then(|id| self.tables.element(id).constraint.as_deref()) {
                Some(default) => {
                    let given = if text.is_empty() { &default.text } else { text };
                    (
                        self.tables
                            .simple
                            .normalize(ty, given, &default.prefixes(), &mut scratch),
                        &default.prefixes(),
                    )
                }
                None => (text, &in_scope),
            };
        take(Value {
            ty,
            text,
            prefixes,
            is_spelled: false,
        })
    }

    fn object<S: Serializer>(
        &self,
        child: &Child,
        node: NodeId,
        typing: Typing,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        self.stack.check().map_err(|error| self.fail::<S>(error))?;
        let (tables, ty, prefixes) = (self.tables, typing.r#type, self.tree.prefixes(node));
        let keys = tables.json_keys(ty);
        let mut entries = self.attributes((ty, keys), node, &prefixes);
        if typing.is_nil {
            entries.push(Entry::new(keys::NIL, Item::True));
            return self.entries(child, ty, entries, out);
        } else if let Some(simple) = tables.simple_content(ty) {
            return self.with_value(simple, node, typing, |value| {
                let mut entries = entries;
                entries.push(Entry::new(keys::VALUE, Item::Value(value)));
                self.entries(child, ty, entries, out)
            });
        }

        let in_order = self
            .children(keys, node)
            .map_err(|error| self.fail::<S>(error))?;
        let mut by_key = Cow::from(&in_order);
        let is_reordered = !in_order.is_sorted();
        if is_reordered {
            by_key.to_mut().sort_unstable();
        }
        entries.reserve(by_key.len().min(keys.parts.len()));
        for children in by_key.chunk_by(|one, next| one.0 == next.0) {
            let (key, part) = &keys.parts[children[0].0];
            entries.push(Entry::new(key, Item::Children(part, children)));
        }
        if is_reordered {
            entries.push(Entry::new(keys::ORDER, Item::Order(keys, &in_order)));
        }
        self.entries(child, ty, entries, out)
    }

    /// Writes an element of the type `ty`, in the shortest form that reads back.
    fn entries<S: Serializer>(
        &self,
        child: &Child,
        ty: u32,
        entries: Vec<Entry>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let implied = child.implied_type(self.tables, entries.iter().map(|entry| &*entry.key));
        match &entries[..] {
            [
                Entry {
                    item: Item::True, ..
                },
            ] if ty == implied => return out.serialize_none(),
            [Entry { key, item, .. }]
                if ty == implied && key == keys::VALUE && self.tables.attribute_count(ty) == 0 =>
            {
                return self.item(item, out);
            }
            _ => {}
        }
        let mut object = out.serialize_map(Some(entries.len() + usize::from(ty != implied)))?;
        if ty != implied {
            object.serialize_entry(keys::TYPE, &Shown(self, self.type_name(child, ty)))?;
        }
        for Entry { key, item, .. } in entries {
            object.serialize_entry(&key, &Shown(self, item))?;
        }
        object.end()
    }

    /// A type without a name is given by its place among the alternatives.
    fn type_name(&self, child: &Child, ty: u32) -> Item<'t> {
        let tables = self.tables;
        match tables.type_name(ty).map(|name| tables.name(name)) {
            Some((namespace, local)) if namespace == child.type_namespace(tables) => {
                Item::Text(local.into())
            }
            Some(name) => Item::Text(expanded(name).into()),
            None => Item::Place(child.types.iter().take_while(|&&other| other != ty).count()),
        }
    }

    fn attributes<'p>(
        &'p self,
        (ty, keys): (u32, &'p Keys),
        node: NodeId,
        prefixes: &'p dyn Prefixes,
    ) -> Vec<Entry<'p>> {
        let (tree, has_wildcard) = (
            self.tree,
            self.tables.r#type(ty).attribute_wildcard.is_some(),
        );
        let (mut entries, mut others, mut mentioned) = (Vec::new(), Vec::new(), BTreeSet::new());
        for attribute in tree.attributes(node) {
            let (name, text) = (tree.name(attribute).expanded(), tree.value(attribute));
            match keys
                .attribute(self.tables, name)
                .map(|place| (place, &keys.parts[place]))
            {
                Some((place, &(ref key, Part::Attribute { ty, .. }))) => {
                    let value = Value {
                        ty,
                        text,
                        prefixes,
                        is_spelled: false,
                    };
                    // XML may give them in any order.
                    let at = entries.partition_point(|entry: &Entry| entry.place < place);
                    entries.insert(
                        at,
                        Entry {
                            place,
                            ..Entry::new(key, Item::Value(value))
                        },
                    );
                    if has_wildcard && self.tables.simple.is_text(ty) {
                        mentioned.extend(mentioned_prefixes(text));
                    }
                }
                _ if is_xsi_instruction(name.0, name.1) => {}
                _ => others.push((name, text)),
            }
        }
        for (name, text) in others {
            entries.push(Entry::new(
                format!("@{}", expanded(name)),
                Item::Text(text.into()),
            ));
            mentioned.extend(mentioned_prefixes(text));
        }
        if mentioned.is_empty() {
            return entries;
        }
        entries.extend(mentioned.into_iter().filter_map(|prefix| {
            let namespace = Item::Text(prefixes.namespace(prefix)?.into());
            Some(Entry::new(format!("{}{prefix}", keys::XMLNS), namespace))
        }));
        entries
    }

    fn children(&self, keys: &Keys, parent: NodeId) -> Result<Vec<Keyed>, Error> {
        let mut children =
            Vec::with_capacity(((self.tree.end(parent) - parent) as usize).min(USUAL_COUNT));
        for node in self.tree.children(parent) {
            let place = match self.tree.typing(node).and_then(|own| own.element) {
                Some(id) => keys.children.get(&self.tables.element(id).name).copied(),
                None if self.tree.kind(node) == Kind::Text => keys.place(keys::TEXT),
                None => keys.place(keys::ANY),
            };
            // Only a value that has not been validated can have such a child.
            let misfit = || {
                Error::invalid("json", "the type has no key for this")
                    .with_path(self.tree.path(node))
            };
            children.push((place.ok_or_else(misfit)?, node));
        }
        Ok(children)
    }

    fn value<S: Serializer>(&self, value: Value, out: S) -> Result<S::Ok, S::Error> {
        let Value {
            ty, text, prefixes, ..
        } = value;
        let simple = &self.tables.simple;
        let rule = simple.rule(ty);
        let is_spelled = value.is_spelled || rule.pattern_step.is_some();
        match rule.shape {
            Shape::List(ty) => out.collect_seq(text.split_ascii_whitespace().map(|text| {
                Shown(
                    self,
                    Item::Value(Value {
                        ty,
                        text,
                        prefixes,
                        is_spelled,
                    }),
                )
            })),
            Shape::Atomic(Lexical::Boolean) if !is_spelled || matches!(text, "true" | "false") => {
                out.serialize_bool(scan_bool(text) == Some(true))
            }
            Shape::Atomic(
                kind @ (Lexical::Decimal | Lexical::Integer | Lexical::Float | Lexical::Double),
            ) => match self.numbers {
                Numbers::Exact => numbers::write_exact(text, is_spelled, out),
                Numbers::Portable => numbers::write_portable(text, kind, is_spelled, out),
            },
            _ if rule.uses_prefixes => out.serialize_str(&simple.detach(ty, text, prefixes)),
            _ => out.serialize_str(text),
        }
    }
}
