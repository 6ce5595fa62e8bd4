//! Runs the engine over a tree, and works out the mends for the faults that it meets.

use std::sync::Arc;

use foldhash::HashMap;

use super::order::{Child, Children};
use crate::engine::{Cursor, Event, Fault, Root};
use crate::limits::exceeded;
use crate::names::XSI_NAMESPACE;
use crate::tables::{Content, Tables};
use crate::tree::{NodeId, Tree};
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
                (Cause::Value, Some(index)) => self.drop_attribute(cursor, index, fault.error),
                _ => _ = own.get_or_insert(fault),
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

    /// An absent attribute can have a meaning too. It may take a default, or select another type.
    fn drop_attribute(&mut self, cursor: &Cursor, index: usize, reason: Option<Error>) {
        let (tables, node) = (self.tables, cursor.node(Some(index)));
        let declared = cursor.type_id().zip(cursor.attribute_number(index));
        let must_stay = declared.is_some_and(|(ty, number)| {
            let own = tables.attribute(ty, number);
            let has_value = !chars::trim(self.tree.value(node)).is_empty();
            own.required || (has_value && (own.constraint.is_some() || own.inheritable))
        });
        let may_select_type =
            (cursor.element()).is_some_and(|id| !tables.element(id).alternatives.is_empty());
        if self.options.mend_values && !must_stay && !may_select_type {
            self.stand_ins.set(node, None);
            self.note(reason, ABSENT);
        }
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
        if let Some((fault, parent)) = fault.zip(self.open.last_mut())
            && self.options.mend_values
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
