//! Keeps what assertions can reach while an element is open, and tests them at its end.

use super::kept::{Kept, Label};
use super::typed_nodes::TypedNodes;
use crate::engine::{Engine, Expanded, Holds, Site};
use crate::limits::exceeded;
use crate::names::Prefixes;
use crate::tables::AttributeUse;
use crate::xml::{Mark, Position};
use crate::xpath::{Context, Reach, Sequence};

/// Stands for a depth that no element has.
const NEVER: usize = usize::MAX;

#[derive(Default)]
pub(in crate::engine) struct Watch<'a> {
    /// Made for the first element that has assertions.
    kept: Option<Box<Kept>>,
    /// The open elements that an assertion may need, innermost last.
    open: Vec<Open>,
    /// The places that the children of each open element may be at.
    expected: Vec<Expected<'a>>,
    /// The depth of the innermost open element, or 0 if there is none.
    depth: usize,
    /// The same if its attributes are needed.
    attributes_depth: usize,
    /// How many errors have been found. An element with one inside is not worth testing.
    pub errors: usize,
}

#[derive(Clone, Copy)]
struct Expected<'a> {
    reach: &'a Reach,
    place: usize,
    /// The depth of the element whose assertions have this reach.
    owner: usize,
}

/// Each `…_for` is the depth of the outermost element whose assertions need that.
struct Open {
    depth: usize,
    node: u32,
    first_expected: usize,
    itself_for: usize,
    everything_for: usize,
    a_descendant_for: usize,
    needs_attributes: bool,
    needs_value: bool,
    needs_prefixes: bool,
    errors: usize,
    position: Option<Position>,
}

impl<'a> Watch<'a> {
    #[inline]
    fn kept(&mut self) -> &mut Kept {
        self.kept.get_or_insert_default()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_at(&self, depth: usize) -> bool {
        self.depth == depth
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_active(&self) -> bool {
        self.depth != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wants_attributes(&self, depth: usize) -> bool {
        self.attributes_depth == depth
    }

    /// Whether a child of the innermost open element is needed, even if it has no children.
    #[inline(never)]
    pub fn wants_leaf(&self, name: (&str, &str)) -> bool {
        self.open.last().is_some_and(|parent| {
            let mut expected = self.expected[parent.first_expected..].iter();
            parent.everything_for != NEVER
                || expected.any(|own| own.reach.places[own.place].takes(name))
        })
    }

    /// Notes that the element `open` is at a place.
    fn arrive(&mut self, open: &mut Open, at: Expected<'a>) {
        let place = &at.reach.places[at.place];
        open.itself_for = open.itself_for.min(at.owner);
        open.needs_attributes |= place.sees_attributes;
        open.needs_prefixes |= at.reach.sees_prefixes;
        if place.sees_everything {
            open.everything_for = open.everything_for.min(at.owner);
        } else {
            for &place in &place.children {
                self.expect(open, Expected { place, ..at });
            }
        }
    }

    fn expect(&mut self, open: &Open, new: Expected<'a>) {
        // Nested elements would otherwise pass on a deep place once each.
        let is_same =
            |own: &&mut Expected| std::ptr::eq(own.reach, new.reach) && own.place == new.place;
        let is_deep = new.reach.places[new.place].is_deep;
        let from = if is_deep {
            open.first_expected
        } else {
            self.expected.len()
        };
        match self.expected[from..].iter_mut().find(is_same) {
            Some(known) => known.owner = known.owner.min(new.owner),
            None => self.expected.push(new),
        }
    }

    /// Passes on to a child what its parent, the innermost open element, is waiting for.
    fn descend(&mut self, open: &mut Open, name: (&str, &str)) {
        let Some(parent) = self
            .open
            .last()
            .filter(|parent| parent.depth + 1 == open.depth)
        else {
            return;
        };
        (open.itself_for, open.everything_for) = (parent.everything_for, parent.everything_for);
        open.needs_prefixes = parent.needs_prefixes && parent.everything_for != NEVER;
        for index in parent.first_expected..open.first_expected {
            let expected = self.expected[index];
            let place = &expected.reach.places[expected.place];
            if place.is_deep {
                self.expect(open, expected);
            }
            if place.takes(name) {
                self.arrive(open, expected);
            }
        }
    }

    /// Forgets as much of an element that has ended as no open one needs.
    fn release(&mut self, open: &Open) {
        self.expected.truncate(open.first_expected);
        (self.depth, self.attributes_depth) =
            (self.open.last().map_or(0, |parent| parent.depth), 0);
        let needed_for = open.itself_for.min(open.a_descendant_for);
        let kept = self.kept.get_or_insert_default();
        let Some(parent) = self.open.last_mut().filter(|_| needed_for < open.depth) else {
            return kept.truncate(open.node);
        };
        parent.a_descendant_for = parent.a_descendant_for.min(needed_for);
        if open.everything_for.min(open.a_descendant_for) >= open.depth {
            let last = kept.tree.attributes(open.node).last().unwrap_or(open.node);
            kept.truncate(last + 1);
        }
    }
}

impl<'a> Engine<'a> {
    /// Keeps the element just opened, if it has assertions or those of an ancestor may need it.
    #[inline(never)]
    pub(in crate::engine) fn watch_start(&mut self, name: Expanded, site: &Site) {
        let (watch, depth) = (&mut self.watch, self.frames.len());
        let Some(frame) = self.frames.last() else {
            return;
        };
        let mut open = Open {
            depth,
            node: 0,
            first_expected: watch.expected.len(),
            itself_for: NEVER,
            everything_for: NEVER,
            a_descendant_for: NEVER,
            needs_attributes: false,
            needs_value: false,
            needs_prefixes: false,
            errors: watch.errors,
            position: None,
        };
        watch.descend(&mut open, (name.namespace, name.local));
        let r#type: &'a crate::tables::Type = frame.r#type;
        let is_validated = frame.holds != Holds::Anything;
        if let Some(assertions) = r#type.assertions.as_ref().filter(|_| is_validated) {
            let reach = assertions.reach();
            watch.arrive(
                &mut open,
                Expected {
                    reach,
                    place: 0,
                    owner: depth,
                },
            );
            (open.needs_value, open.position) = (reach.sees_value, site.position());
        }
        if open.itself_for == NEVER && watch.expected.len() == open.first_expected {
            return;
        }
        let label = Label {
            name,
            declared: frame.element.map(|id| self.tables.element(id).name),
            prefix: match site {
                Site::Read(reader, _) if open.needs_prefixes => reader.name().prefix(),
                _ => "",
            },
        };
        let ty = is_validated.then_some(frame.type_id);
        open.node = watch
            .kept()
            .open_element(label, ty, frame.holds == Holds::Nil);
        open.needs_attributes |= open.everything_for != NEVER;
        (watch.depth, watch.attributes_depth) =
            (depth, if open.needs_attributes { depth } else { 0 });
        watch.open.push(open);
        self.limit_kept(site);
    }

    /// Keeps an attribute of the innermost open element. `prefixes` are those of its value.
    #[inline(never)]
    pub(in crate::engine) fn watch_attribute(
        &mut self,
        name: Expanded,
        declaration: Option<&AttributeUse>,
        (raw, prefixes): (&str, &dyn Prefixes),
        site: &Site,
    ) {
        let Some(open) = self.watch.open.last() else {
            return;
        };
        let (declared, ty) = declaration.map(|own| (own.name, own.r#type)).unzip();
        let mut scratch = String::new();
        let text = ty.map_or(raw, |ty| {
            self.tables
                .simple
                .normalize(ty, raw, prefixes, &mut scratch)
        });
        let prefix = match site {
            Site::Read(reader, Mark::Attribute(index)) if open.needs_prefixes => {
                reader.attribute(*index).0.prefix()
            }
            _ => "",
        };
        let node = self.watch.kept().push_attribute(
            Label {
                name,
                declared,
                prefix,
            },
            ty,
            text,
        );
        if let Some(ty) = ty {
            self.resolve_kept_names(node, ty, text, prefixes);
        }
        self.limit_kept(site);
    }

    fn resolve_kept_names(&mut self, node: u32, ty: u32, text: &str, prefixes: &dyn Prefixes) {
        let simple = &self.tables.simple;
        if simple.uses_prefixes(ty)
            && let Ok(value) = simple.typed_value(simple.rule(ty), text, prefixes)
        {
            self.watch.kept().set_value(node, value);
        }
    }

    /// Keeps the valid value of the innermost open element, if that is needed.
    #[inline(never)]
    pub(in crate::engine) fn watch_value(
        &mut self,
        ty: u32,
        raw: &str,
        prefixes: &dyn Prefixes,
        site: &Site,
    ) {
        let is_needed = |open: &&Open| open.needs_value || open.everything_for != NEVER;
        if let Some(node) = self
            .watch
            .open
            .last()
            .filter(is_needed)
            .map(|open| open.node)
        {
            let mut scratch = String::new();
            let text = self
                .tables
                .simple
                .normalize(ty, raw, prefixes, &mut scratch);
            self.watch.kept().tree.push_text(text);
            self.resolve_kept_names(node, ty, text, prefixes);
            self.limit_kept(site);
        }
    }

    /// Keeps a piece of the innermost open element's text, if that is needed and is no value.
    #[inline(never)]
    pub(in crate::engine) fn watch_text(&mut self, text: &str, site: &Site) {
        let is_content = matches!(self.holds(), Holds::Mixed | Holds::Anything);
        if is_content
            && self
                .watch
                .open
                .last()
                .is_some_and(|open| open.everything_for != NEVER)
        {
            self.watch.kept().tree.push_text(text);
            self.limit_kept(site);
        }
    }

    #[inline]
    fn limit_kept(&mut self, site: &Site) {
        // Nodes are numbered in 32 bits.
        let (limit, kept) = (self.limits.xpath_memory, self.watch.kept());
        if kept.bytes() > limit || kept.tree.node_count() > 1 << 31 {
            self.watch = Watch::default();
            self.report(site, |_| {
                exceeded(
                    "xpath_memory",
                    limit,
                    "an element is too large to keep for its assertions",
                )
            });
        }
    }

    /// Ends the innermost open element.
    #[inline(never)]
    pub(in crate::engine) fn watch_end(&mut self, site: &Site) {
        let default = self.frames.last().and_then(|frame| frame.constraint);
        let is_empty = self.pieces.is_empty()
            && self
                .frames
                .last()
                .is_some_and(|frame| frame.state.node == crate::tables::START);
        if let Some(default) = default.filter(|_| is_empty) {
            self.watch_text(&default.text, site);
        }
        let Some(open) = self.watch.open.pop() else {
            return;
        };
        let kept = self.watch.kept();
        kept.tree.close_element();
        if open.needs_prefixes {
            let is_written = matches!(site, Site::Written(..));
            kept.set_prefixes(open.node, &site.prefixes().bindings(), is_written);
        }
        if open.errors == self.watch.errors {
            self.test_assertions(&open, site);
        }
        self.watch.release(&open);
    }

    fn test_assertions(&mut self, open: &Open, site: &Site) {
        let Some((ty, assertions)) = self.frames.last().and_then(|frame| {
            let r#type: &'a crate::tables::Type = frame.r#type;
            Some((
                frame.type_id,
                r#type
                    .assertions
                    .as_ref()
                    .filter(|_| frame.holds != Holds::Anything)?,
            ))
        }) else {
            return;
        };
        let Kept { tree, resolved, .. } = &**self.watch.kept.get_or_insert_default();
        let types = TypedNodes {
            tables: self.tables,
            tree,
            resolved,
            root: open.node,
        };
        let simple = self.tables.simple_content(ty).filter(|_| open.needs_value);
        let mut failures = Vec::new();
        match simple.map_or(Ok(Sequence::Empty), |ty| types.simple_value(open.node, ty)) {
            Ok(value) => {
                let context = Context::new(&self.limits).element_alone(tree, open.node);
                let context = context.types(&types).value(&value);
                for assertion in &assertions.all {
                    match assertion.test(&context) {
                        Ok(true) => {}
                        outcome => failures.push((assertion, outcome.err())),
                    }
                }
            }
            Err(cause) => failures.push((&assertions.all[0], Some(cause))),
        }
        for (assertion, cause) in failures {
            self.report_as(crate::Cause::Assertion, site, |engine| {
                let error = assertion.failure("cvc-assertion", &engine.describe_parent(), cause);
                Position::locate_if_known(open.position, error)
            });
        }
    }
}
