//! Runs the engine over a tree, and works out the mends for the faults that it meets.

use std::sync::Arc;

use foldhash::HashMap;

use super::order::{Child, Children};
use super::values::{referred_ids, valid, with_booleans};
use crate::engine::{Cursor, Event, Fault, Root, missing_id};
use crate::limits::exceeded;
use crate::names::XSI_NAMESPACE;
use crate::tables::{AttributeUse, Content, Tables};
use crate::tree::{Kind, NodeId, Tree};
use crate::xml::{Input, StandIns};
use crate::{Cause, Error, ReadOptions, chars};

const ABSENT: &str = "taken as absent";
const SORTED: &str = "the children were put in the schema's order";

struct Mender<'m> {
    tables: &'m Tables,
    tree: &'m Tree,
    options: &'m ReadOptions,
    open: Vec<Open>,
    /// For each node, whether it is an element that is empty or has an invalid value.
    is_faulty: Vec<bool>,
    /// Why, for as many as may become notes.
    reasons: HashMap<NodeId, Error>,
    stand_ins: StandIns,
    notes: Vec<Error>,
    has_unnoted_mends: bool,
    /// The attributes that refer to IDs, which may still come.
    referring: Vec<Attribute>,
}

#[derive(Clone, Copy)]
struct Attribute {
    node: NodeId,
    /// Its simple type, if its element's type declares it.
    ty: Option<u32>,
    may_be_absent: bool,
}

/// An element whose end has not come yet.
struct Open {
    node: NodeId,
    ty: Option<u32>,
    /// It has no attributes but `xsi:nil`, no children, and no text but white space.
    is_empty: bool,
    has_faulty_child: bool,
    /// The first thing that is wrong with its start tag, apart from its place.
    fault: Option<Fault>,
    /// The first child that came at the wrong time.
    misplaced: Option<Fault>,
}

/// The nodes to read in place of others, and a note on each mend.
pub(crate) fn find(
    tables: &Tables,
    tree: &Arc<Tree>,
    root: Root,
    options: &ReadOptions,
) -> Result<(Arc<StandIns>, Vec<Error>), Error> {
    let mut cursor: Cursor<Input> = Cursor::of_tree(tables, tree.clone(), root, options);
    cursor.log_faults();
    let mut mender = Mender {
        tables,
        tree,
        options,
        open: Vec::new(),
        is_faulty: vec![false; tree.node_count() as usize],
        reasons: HashMap::default(),
        stand_ins: StandIns::default(),
        notes: Vec::new(),
        has_unnoted_mends: false,
        referring: Vec::new(),
    };
    let mut faults = Vec::new();
    loop {
        let event = cursor.next()?;
        faults.extend(cursor.take_faults());
        match event {
            Event::Start => mender.start(&cursor, &mut faults),
            Event::Text => mender.text(cursor.text()),
            Event::End => mender.end(&mut faults),
            Event::Eof => break,
        }
        faults.clear();
    }
    for attribute in std::mem::take(&mut mender.referring) {
        mender.mend_references(attribute, &cursor);
    }
    let rest = || {
        exceeded(
            "errors",
            options.limits.errors,
            "more is mended from here on",
        )
    };
    let rest = mender.has_unnoted_mends.then(rest);
    mender.notes.extend(rest);
    Ok((Arc::new(mender.stand_ins), mender.notes))
}

impl Mender<'_> {
    fn note(&mut self, reason: Option<Error>, mend: &str) {
        self.has_unnoted_mends |= reason.is_none();
        (self.notes).extend(reason.map(|reason| reason.with_hint(Some(mend))));
    }

    fn start(&mut self, cursor: &Cursor, faults: &mut Vec<Fault>) {
        let is_nil = |place| {
            let attribute = cursor.attribute(place);
            (attribute.namespace, attribute.local) == (XSI_NAMESPACE, "nil")
        };
        let (mut own, mut misplaced) = (None, None);
        for fault in faults.drain(..) {
            match (fault.cause, fault.attribute) {
                (Cause::Text, _) => {}
                (Cause::Children, _) => misplaced = Some(fault),
                (Cause::Value, Some(index)) if self.options.mend_values => {
                    self.mend_attribute(self.attribute(cursor, index), fault.error);
                }
                _ => _ = own.get_or_insert(fault),
            }
        }
        if self.options.mend_values {
            for index in 0..self.tree.attributes(cursor.node(None)).count() {
                let attribute = self.attribute(cursor, index);
                let refers = attribute
                    .ty
                    .is_some_and(|ty| self.tables.simple.has_references(ty));
                if refers && self.stand_ins.get(attribute.node).is_some() {
                    self.referring.push(attribute);
                }
            }
        }
        if let Some(parent) = self.open.last_mut() {
            parent.misplaced = parent.misplaced.take().or(misplaced);
            parent.is_empty = false;
        }
        self.open.push(Open {
            node: cursor.node(None),
            ty: cursor.type_id(),
            is_empty: (0..cursor.attribute_count()).all(is_nil),
            has_faulty_child: false,
            fault: own,
            misplaced: None,
        });
    }

    fn attribute(&self, cursor: &Cursor, index: usize) -> Attribute {
        let (tables, node) = (self.tables, cursor.node(Some(index)));
        let declared = cursor.type_id().zip(cursor.attribute_number(index));
        let declared = declared.map(|(ty, number)| tables.attribute(ty, number));
        // An absent attribute can have a meaning too. It may take a default, or select another type.
        let has_value = !chars::trim(self.tree.value(node)).is_empty();
        let must_stay = |own: &AttributeUse| {
            own.required || (has_value && (own.constraint.is_some() || own.inheritable))
        };
        let may_select_type =
            (cursor.element()).is_some_and(|id| !tables.element(id).alternatives.is_empty());
        Attribute {
            node,
            ty: declared.map(|own| own.r#type),
            may_be_absent: !declared.is_some_and(must_stay) && !may_select_type,
        }
    }

    fn mend_attribute(&mut self, attribute: Attribute, reason: Option<Error>) {
        let text = self.tree.value(attribute.node);
        let value = (attribute.ty).and_then(|ty| with_booleans(&self.tables.simple, ty, text));
        self.replace_or_drop(attribute, value, reason);
    }

    /// Takes out of an attribute the references to IDs that the document lacks.
    fn mend_references(&mut self, attribute: Attribute, cursor: &Cursor) {
        let (simple, tree, ty) = (
            &self.tables.simple,
            self.tree,
            attribute.ty.unwrap_or_default(),
        );
        let text = tree.value(attribute.node);
        let Some(id) = referred_ids(simple, ty, text)
            .into_iter()
            .find(|id| cursor.lacks_id(id))
        else {
            return;
        };
        let reason = (self.notes.len() < self.options.limits.errors).then(|| {
            let element = tree.parent(attribute.node).unwrap_or_default();
            let path = format!(
                "{}/@{}",
                tree.path(element),
                tree.name(attribute.node).local
            );
            tree.locate(missing_id(&id).with_path(path), attribute.node)
        });
        let rest = text
            .split_ascii_whitespace()
            .filter(|id| !cursor.lacks_id(id));
        self.replace_or_drop(attribute, valid(simple, ty, rest), reason);
    }

    fn replace_or_drop(
        &mut self,
        attribute: Attribute,
        value: Option<String>,
        reason: Option<Error>,
    ) {
        match value {
            Some(value) => self.replace(attribute.node, value, reason),
            None if attribute.may_be_absent => {
                self.stand_ins.set(attribute.node, None);
                self.note(reason, ABSENT);
            }
            None => {}
        }
    }

    fn replace(&mut self, node: NodeId, value: String, reason: Option<Error>) {
        self.note(reason, &format!("read as \"{value}\""));
        self.stand_ins.values.insert(node, value);
    }

    /// False if no mend gives the element a valid value.
    fn mend_value(&mut self, element: NodeId, ty: Option<u32>, reason: &mut Option<Error>) -> bool {
        let (tables, tree) = (self.tables, self.tree);
        let mut texts = tree
            .children(element)
            .filter(|&own| tree.kind(own) == Kind::Text);
        let text: String = texts.clone().map(|own| tree.value(own)).collect();
        let ty = ty.and_then(|ty| tables.simple_content(ty));
        let Some((value, first)) = ty
            .and_then(|ty| with_booleans(&tables.simple, ty, &text))
            .zip(texts.next())
        else {
            return false;
        };
        self.replace(first, value, reason.take());
        texts.for_each(|later| self.stand_ins.set(later, None));
        true
    }

    fn text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.is_empty &= chars::trim(text).is_empty();
        }
    }

    fn end(&mut self, faults: &mut Vec<Fault>) {
        let Some(element) = self.open.pop() else {
            return;
        };
        let misplaced = element.misplaced.filter(|_| self.options.mend_order);
        if let Some(ty) = element.ty
            && (element.has_faulty_child || misplaced.is_some())
            && matches!(
                self.tables.r#type(ty).content,
                Content::Elements | Content::Mixed
            )
        {
            self.mend_children(element.node, ty, misplaced.and_then(|fault| fault.error));
        }
        let mut all = element.fault.into_iter().chain(faults.drain(..));
        let fault = all.find(|fault| element.is_empty || fault.cause == Cause::Value);
        if let Some(mut fault) = fault.filter(|_| self.options.mend_values)
            && !self.mend_value(element.node, element.ty, &mut fault.error)
            && let Some(parent) = self.open.last_mut()
        {
            (
                self.is_faulty[element.node as usize],
                parent.has_faulty_child,
            ) = (true, true);
            (self.reasons).extend(fault.error.map(|reason| (element.node, reason)));
        }
    }

    fn mend_children(&mut self, parent: NodeId, ty: u32, misplaced: Option<Error>) {
        let nodes: Vec<NodeId> = self.tree.child_elements(parent).collect();
        let child = |&node: &NodeId| Child::new(self.tree, node, self.is_faulty[node as usize]);
        let all = &nodes.iter().map(child).collect::<Vec<_>>();
        let (tables, options) = (self.tables, self.options);
        let order = Children {
            tables,
            ty,
            all,
            options,
        }
        .mended();
        let mut stays = vec![false; nodes.len()];
        order.iter().for_each(|&place| stays[place as usize] = true);
        // The children take one another's places, so that the text between them stays.
        let mut takers = order.iter().map(|&place| nodes[place as usize]);
        for (&node, stays) in nodes.iter().zip(stays) {
            let taker = if stays { takers.next() } else { None };
            self.stand_ins.set(node, taker);
            if !stays {
                let reason = self.reasons.remove(&node);
                self.note(reason, ABSENT);
            }
        }
        if !order.is_sorted() {
            self.note(misplaced, SORTED);
        }
    }
}
