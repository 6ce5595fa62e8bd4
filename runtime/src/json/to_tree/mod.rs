//! Turns JSON into a tree, which the engine then validates like any other document.

mod embedded;
mod entries;

use std::sync::Arc;

use foldhash::HashMap;

use self::embedded::check_namesakes;
use self::entries::unknown_key;
use super::tokens::{Kind, Node, Token};
use super::values;
use crate::engine::Root;
use crate::limits::{Stack, too_deep};
use crate::names::{XSI_NAMESPACE, split_expanded};
use crate::tables::json_keys::{self as keys, Child, Keys, Part};
use crate::tables::{self, ANY_TYPE, Tables};
use crate::tree::{NameId, NodeId, Tree};
use crate::typed::Result;
use crate::{Error, ErrorKind, ReadOptions};

struct Builder<'a> {
    tables: &'a Tables,
    options: &'a ReadOptions,
    stack: Stack,
    tree: Tree,
    /// The number in the tree of each name of the tables.
    names: HashMap<tables::NameId, NameId>,
    /// The local name of each open element, and its number if it can repeat.
    path: Vec<(&'a str, Option<usize>)>,
    /// The entries of the open objects that stand for attributes and children, by their key's place.
    parts: Vec<(usize, Node<'a>)>,
    /// The prefixes that the open element is to declare.
    prefixes: Vec<(String, String)>,
    /// The items of `$any` that have the name of a declared child, each with its parent's type.
    namesakes: HashMap<NodeId, u32>,
    notes: Vec<Error>,
}

/// What the element of a complex type on its own is called in the paths of errors.
pub(super) fn part_name(tables: &Tables, ty: u32) -> &str {
    tables
        .type_name(ty)
        .map_or("value", |name| tables.name(name).1)
}

/// Also gives the notes on what was skipped or mended. A whole document is an object whose one key
/// names the root.
pub(crate) fn to_tree(
    tables: &Tables,
    root: Root,
    tokens: Vec<Token>,
    options: &ReadOptions,
) -> Result<(Arc<Tree>, Vec<Error>)> {
    if options.in_envelope {
        return Err(Error::new(
            ErrorKind::Misuse,
            "options",
            "`in_envelope` is only for XML",
        ));
    }
    let mut builder = Builder {
        tables,
        options,
        stack: Stack::new(&options.limits),
        tree: Tree::new(),
        names: HashMap::default(),
        path: Vec::new(),
        parts: Vec::new(),
        prefixes: Vec::new(),
        namesakes: HashMap::default(),
        notes: Vec::new(),
    };
    let built = builder.root(root, Node(&tokens));
    built.map_err(|error| builder.with_path(error))?;
    let tree = Arc::new(builder.tree);
    if !builder.namesakes.is_empty() {
        check_namesakes(tables, root, &tree, &builder.namesakes, options)?;
    }
    Ok((tree, builder.notes))
}

impl<'a> Builder<'a> {
    fn root(&mut self, root: Root, node: Node<'a>) -> Result<()> {
        let tables = self.tables;
        let (name, child, node) = match root {
            Root::Element(id) => (
                tables.name(tables.element(id).name),
                Child::of_element(tables, id),
                node,
            ),
            Root::Type(ty) => (("", part_name(tables, ty)), Child::of_type(ty), node),
            Root::Document | Root::Unchecked => {
                let mut entries = node.entries();
                let (Some((key, value)), None) = (entries.next(), entries.next()) else {
                    return Err(node.misfit("an object whose one key is the name of the root"));
                };
                let document = Keys::of_document(tables);
                let declared = match document
                    .place(key)
                    .or_else(|| self.renamed(&document, key, value))
                {
                    Some(place) => document.parts[place]
                        .1
                        .child()
                        .map(|child| child.elements[0]),
                    None => split_expanded(key)
                        .and_then(|(namespace, local)| tables.global_element(namespace, local)),
                };
                match (declared, split_expanded(key)) {
                    (Some(id), _) => return self.root(Root::Element(id), value),
                    // It can still be valid through an `xsi:type`.
                    (None, Some(name)) => (name, Child::of_type(ANY_TYPE), value),
                    (None, None) => return Err(unknown_key(&document, key, value)),
                }
            }
        };
        self.path.push((name.1, None));
        let name = self.tree.intern(name.0, "", name.1);
        self.element(name, &child, node)
    }

    fn element(&mut self, name: NameId, child: &Child, node: Node<'a>) -> Result<()> {
        if self.path.len() > self.options.limits.depth {
            return Err(node.locate(too_deep(&self.options.limits)));
        }
        if node.kind() == Kind::Object {
            self.stack.check().map_err(|error| node.locate(error))?;
            return self.object(name, child, node);
        }
        self.open(name, node);
        if node.kind() == Kind::Null {
            self.attribute((XSI_NAMESPACE, "nil"), "true", node);
        } else {
            self.content(
                child.implied_type(self.tables, [keys::VALUE].into_iter()),
                child,
                node,
            )?;
            self.declare_prefixes();
        }
        self.tree.close_element();
        Ok(())
    }

    fn object(&mut self, name: NameId, child: &Child, node: Node<'a>) -> Result<()> {
        let tables = self.tables;
        let ty = match node.entries().find(|&(key, _)| key == keys::TYPE) {
            Some((_, given)) => self.named_type(child, given)?,
            None => child.implied_type(tables, node.entries().map(|(key, _)| key)),
        };
        let (keys, first) = (tables.json_keys(ty), self.parts.len());
        let is_untyped = child.types.contains(&ANY_TYPE);
        if node.entries().next().is_none() && (is_untyped || tables.simple_content(ty) == Some(ty))
        {
            return Err(node.misfit("a value"));
        }
        let special = self.sort_entries(keys, node)?;
        if let Some(xml) = special.xml {
            return match is_untyped && node.entries().count() == 1 {
                true => self.embedded(xml, Some(name)).map(drop),
                false => {
                    Err(xml.refuse("`$xml` stands alone, and only for an element of `xs:anyType`"))
                }
            };
        }

        self.open(name, node);
        if let Some(given) = special.r#type.filter(|_| !child.types.contains(&ty)) {
            self.name_type(ty, given);
        }
        if let Some(nil) = special.nil {
            self.attribute(
                (XSI_NAMESPACE, "nil"),
                nil.of_kind(Kind::Boolean)?.text(),
                nil,
            );
        }
        for (name, value) in special.attributes {
            self.attribute(name, value.string()?, value);
        }
        let mut next = first;
        while let Some(&(place, value)) = self.parts.get(next)
            && let Part::Attribute { name, ty } = keys.parts[place].1
        {
            next += 1;
            if value.kind() != Kind::Null {
                let text = values::text(&tables.simple, ty, value)
                    .map_err(|error| self.at_attribute(error, name))?;
                let (name, text) = (
                    self.name(name),
                    tables.simple.add_prefixes(ty, &text, &mut self.prefixes),
                );
                let attribute = self.tree.push_attribute(name, &text);
                self.place(attribute, value);
            }
        }
        if let Some(value) = special.value {
            self.content(ty, child, value)?;
        }
        self.declare_prefixes();
        match special.order {
            Some(order) => self.children_in_order(ty, next, order)?,
            None => {
                for index in next..self.parts.len() {
                    let (place, value) = self.parts[index];
                    for (item, number) in items(tables, &keys.parts[place].1, value)?.zip(1..) {
                        self.child(ty, &keys.parts[place].1, item, number)?;
                    }
                }
            }
        }
        self.parts.truncate(first);
        self.tree.close_element();
        Ok(())
    }

    /// Gives the open element an `xsi:type`.
    fn name_type(&mut self, ty: u32, node: Node) {
        let (namespace, local) = self
            .tables
            .type_name(ty)
            .map_or(("", ""), |name| self.tables.name(name));
        let (mut prefix, mut text) = (String::from("type"), local.to_owned());
        if !namespace.is_empty() {
            while self.prefixes.iter().any(|own| own.0 == prefix) {
                prefix.push('_');
            }
            text = format!("{prefix}:{local}");
            self.prefixes.push((prefix, namespace.into()));
        }
        self.attribute((XSI_NAMESPACE, "type"), &text, node);
    }

    /// Gives the open element, whose type is `ty`, a simple value.
    fn content(&mut self, ty: u32, child: &Child, node: Node) -> Result<()> {
        let simple = &self.tables.simple;
        let Some(ty) = self
            .tables
            .simple_content(ty)
            .or(Some(ty).filter(|&ty| ty == ANY_TYPE))
        else {
            return Err(node
                .refuse("the element has no simple value")
                .with_expected("an object"));
        };
        let text = values::text(simple, ty, node)?;
        let mut defaults = child
            .declarations(self.tables)
            .filter_map(|own| own.constraint.as_ref());
        if text.is_empty() && ty != ANY_TYPE && defaults.any(|default| !default.text.is_empty()) {
            // An empty element would take the default, but a space may stand for nothing.
            if !simple.ignores_a_space(ty) {
                return Err(node.refuse("an empty value would be read as the element's default"));
            }
            self.tree.push_text(" ");
        }
        let text = simple.add_prefixes(ty, &text, &mut self.prefixes);
        self.text(&text, node);
        Ok(())
    }

    /// Adds the children whose entries are the `parts` from `first` on.
    #[cold]
    fn children_in_order(&mut self, ty: u32, first: usize, order: Node) -> Result<()> {
        let (keys, mut queues) = (self.tables.json_keys(ty), HashMap::default());
        for &(place, value) in &self.parts[first..] {
            let (key, part) = &keys.parts[place];
            queues.insert(
                key.as_str(),
                (part, items(self.tables, part, value)?.zip(1..)),
            );
        }
        let misfit = || order.refuse("`$order` must name each child once");
        for key in order.of_kind(Kind::Array)?.items() {
            let (part, queue) = queues.get_mut(key.string()?).ok_or_else(misfit)?;
            let (item, number) = queue.next().ok_or_else(misfit)?;
            self.child(ty, part, item, number)?;
        }
        match queues.values_mut().all(|(_, queue)| queue.next().is_none()) {
            true => Ok(()),
            false => Err(misfit()),
        }
    }

    /// Adds the child that is item `number`, from 1, of a part of the type `ty`.
    fn child(&mut self, ty: u32, part: &Part, item: Node<'a>, number: usize) -> Result<()> {
        let tables = self.tables;
        match part {
            Part::Child(child) => {
                let name = tables.element(child.elements[0]).name;
                self.path
                    .push((tables.name(name).1, child.repeats.then_some(number)));
                let name = self.name(name);
                self.element(name, child, item)?;
                self.path.pop();
            }
            Part::Text => self.text(item.string()?, item),
            _ => self.any_item(ty, item)?,
        }
        Ok(())
    }

    #[inline]
    fn name(&mut self, id: tables::NameId) -> NameId {
        *self.names.entry(id).or_insert_with(|| {
            let (namespace, local) = self.tables.name(id);
            self.tree.intern(namespace, "", local)
        })
    }

    #[inline]
    fn open(&mut self, name: NameId, node: Node) {
        let element = self.tree.open_element(name);
        self.place(element, node);
    }

    fn attribute(&mut self, (namespace, local): (&str, &str), text: &str, node: Node) {
        let name = self.tree.intern(namespace, "", local);
        let attribute = self.tree.push_attribute(name, text);
        self.place(attribute, node);
    }

    #[inline]
    fn text(&mut self, text: &str, node: Node) {
        let next = self.tree.node_count();
        self.tree.push_text(text);
        if self.tree.node_count() > next {
            self.place(next, node);
        }
    }

    #[inline]
    fn declare_prefixes(&mut self) {
        for (prefix, namespace) in &self.prefixes {
            self.tree.declare(prefix, namespace);
        }
        self.prefixes.clear();
    }

    /// Makes the errors about a node of the tree point to its JSON.
    #[inline]
    fn place(&mut self, own: NodeId, node: Node) {
        if let Some(position) = node.position() {
            self.tree.set_position(own, position);
        }
    }

    fn note(&mut self, note: impl FnOnce() -> Error) {
        if self.notes.len() < self.options.limits.errors {
            self.notes.push(self.with_path(note()));
        }
    }

    fn path(&self) -> String {
        let step = |&(local, number): &(&str, Option<usize>)| match number {
            Some(number) => format!("/{local}[{number}]"),
            None => format!("/{local}"),
        };
        self.path.iter().map(step).collect()
    }

    fn with_path(&self, error: Error) -> Error {
        match error.path().is_some() || self.path.is_empty() {
            true => error,
            false => error.with_path(self.path()),
        }
    }

    fn at_attribute(&self, error: Error, name: tables::NameId) -> Error {
        error.with_path(format!("{}/@{}", self.path(), self.tables.name(name).1))
    }
}

/// The children that the value of a key stands for.
fn items<'t>(
    tables: &Tables,
    part: &Part,
    value: Node<'t>,
) -> Result<impl Iterator<Item = Node<'t>> + use<'t>> {
    let (single, several) = match part.child().filter(|child| !child.repeats) {
        Some(child) if value.kind() != Kind::Null || child.is_nillable(tables) => {
            (Some(value), None)
        }
        _ if value.kind() == Kind::Null => (None, None),
        _ => (None, Some(value.of_kind(Kind::Array)?.items())),
    };
    Ok(single.into_iter().chain(several.into_iter().flatten()))
}
