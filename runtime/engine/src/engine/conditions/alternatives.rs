//! Chooses the type of an element by its attributes, and by those that it inherits.

use foldhash::HashSet;
use smol_str::SmolStr;

use super::kept::MOST_NAMES;
use super::typed_nodes::likely_prefix;
use crate::engine::{Engine, Expanded, Site};
use crate::names::Prefixes;
use crate::tables::{Alternative, Element};
use crate::tree::{DOCUMENT, NodeId, Tree};
use crate::xpath::Context;
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(in crate::engine) struct Selection {
    /// Outermost first. Those of elements that have ended are removed when they are next in the way.
    inherited: Vec<Inherited>,
    /// The namespace, local name and value of each attribute in the next tag of a document that is
    /// being written, and the prefixes in scope there.
    foreseen: (Vec<[SmolStr; 3]>, Vec<(String, String)>),
    /// Where the last start tag was put for its tests, to be used again.
    tag: Option<Box<Tree>>,
}

/// The number of the element in the tree of a start tag.
const ELEMENT: NodeId = DOCUMENT + 1;

struct Inherited {
    /// The place of its element among the open ones, and the serial number of that element.
    owner: (usize, u64),
    /// The namespace, local name and value.
    parts: [SmolStr; 3],
}

impl Selection {
    /// Takes the namespace, local name and value of each attribute of the next element.
    pub fn foresee<'t>(
        &mut self,
        attributes: impl Iterator<Item = [&'t str; 3]>,
        prefixes: &dyn Prefixes,
    ) {
        let attributes = attributes.map(|parts| parts.map(SmolStr::new));
        self.foreseen = (attributes.collect(), prefixes.bindings());
    }
}

impl Engine<'_> {
    fn forget_ended_owners(&mut self) {
        let serial = |place: usize| self.frames.get(place).map(|frame| frame.children.serial());
        let has_ended = |own: &mut Inherited| serial(own.owner.0) != Some(own.owner.1);
        while self.selection.inherited.pop_if(has_ended).is_some() {}
    }

    /// Lets the descendants of the innermost open element see one of its attributes.
    #[inline(never)]
    pub(in crate::engine) fn bequeath(&mut self, name: Expanded, value: &str) {
        self.forget_ended_owners();
        let owner = self
            .frames
            .last()
            .map(|frame| (self.frames.len() - 1, frame.children.serial()));
        let parts = [name.namespace, name.local, value].map(SmolStr::new);
        self.selection
            .inherited
            .extend(owner.map(|owner| Inherited { owner, parts }));
    }

    /// An element with its attributes and nothing else, none of which has a type yet.
    fn start_tag(&mut self, element: &Element, site: &Site) -> Box<Tree> {
        let used = self
            .selection
            .tag
            .take()
            .filter(|tree| tree.names().len() < MOST_NAMES);
        let (mut tree, (namespace, local)) =
            (used.unwrap_or_default(), self.tables.name(element.name));
        let (foreseen, mut bound) = std::mem::take(&mut self.selection.foreseen);
        tree.truncate(ELEMENT);
        if let Site::Read(reader, _) = site {
            bound = reader.namespaces().bindings();
            let name = tree.intern(namespace, reader.name().prefix(), local);
            tree.open_element(name);
            for (name, value) in (0..reader.attribute_count()).map(|index| reader.attribute(index))
            {
                let name = tree.intern(
                    reader.namespaces().bound(name.binding),
                    name.prefix(),
                    name.local(),
                );
                tree.push_attribute(name, value);
            }
        } else {
            let name = tree.intern(namespace, likely_prefix(&bound, namespace, true), local);
            tree.open_element(name);
        }
        self.forget_ended_owners();
        let inherited = self.selection.inherited.iter().rev().map(|own| &own.parts);
        let mut unread = foreseen.iter().chain(inherited).peekable();
        if unread.peek().is_some() {
            let mut taken: HashSet<_> = tree
                .attributes(ELEMENT)
                .map(|own| tree.name(own).unprefixed)
                .collect();
            for [namespace, local, value] in unread {
                let name = tree.intern(namespace, likely_prefix(&bound, namespace, false), local);
                if taken.insert(tree.names()[name as usize].unprefixed) {
                    tree.push_attribute(name, value);
                }
            }
        }
        bound
            .iter()
            .for_each(|(prefix, namespace)| tree.declare(prefix, namespace));
        tree
    }

    /// The type of the element just opened. `None`, and an error, if it cannot be valid.
    pub(in crate::engine) fn select_type(&mut self, element: &Element, site: &Site) -> Option<u32> {
        let tag = self.start_tag(element, site);
        let selected = self.first_alternative(element, &tag, site);
        self.selection.tag = Some(tag);
        selected
    }

    fn first_alternative(&mut self, element: &Element, tag: &Tree, site: &Site) -> Option<u32> {
        for Alternative { test, r#type } in &element.alternatives {
            let outcome = test.as_ref().map_or(Ok(true), |test| {
                test.test(&Context::new(&self.limits).element_alone(tag, ELEMENT))
            });
            let shown = || test.as_ref().map(|test| test.shown());
            let error = match outcome {
                Ok(true) if !self.is_error_type(*r#type) => return Some(*r#type),
                Ok(true) => {
                    let reason = shown()
                        .map_or("no other alternative applies".to_owned(), |test| {
                            format!("`{test}` is true")
                        });
                    let message = format!(
                        "{} has the type xs:error, since {reason}",
                        self.quoted(element.name)
                    );
                    let documentation = test.as_ref().map(|test| test.documentation.as_str());
                    Error::invalid("cvc-type.3.1.3", message)
                        .with_hint(documentation.filter(|text| !text.is_empty()))
                }
                Err(cause) if cause.kind() == ErrorKind::Limit => cause.within(&format!(
                    "the test `{}` cannot be evaluated",
                    shown().unwrap_or_default()
                )),
                // Any other error in a test counts as false.
                _ => continue,
            };
            self.report(site, |_| error);
            return None;
        }
        Some(element.r#type)
    }

    fn is_error_type(&self, ty: u32) -> bool {
        self.tables.simple.rule(ty).name == "xs:error"
    }
}
