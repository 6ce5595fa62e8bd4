//! Chooses the type of an element by its attributes, and by those that it inherits.

use foldhash::HashSet;
use smol_str::SmolStr;

use super::held::likely_prefix;
use crate::engine::{Engine, Expanded, Site};
use crate::names::Prefixes;
use crate::tables::{Alternative, Element};
use crate::xpath::{Sequence, StartTag};
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(in crate::engine) struct Selection {
    /// Outermost first. Those of elements that have ended are removed when they are next in the way.
    inherited: Vec<Inherited>,
    /// The next tag of a document that is being written, without the element itself.
    foreseen: StartTag,
}

struct Inherited {
    /// The place of its element among the open ones, and the serial number of that element.
    owner: (usize, u64),
    /// The namespace, local name and value.
    parts: [SmolStr; 3],
}

/// A name and its text as a node, with a prefix that is bound to its namespace.
fn node(tag: &StartTag, [namespace, local, text]: [&str; 3], is_element: bool) -> [SmolStr; 4] {
    [
        namespace,
        likely_prefix(&tag.namespaces, namespace, is_element),
        local,
        text,
    ]
    .map(SmolStr::new)
}

impl Selection {
    /// Takes the namespace, local name and value of each attribute of the next element.
    pub fn foresee<'t>(
        &mut self,
        attributes: impl Iterator<Item = [&'t str; 3]>,
        prefixes: &dyn Prefixes,
    ) {
        let mut tag = StartTag {
            nodes: Vec::new(),
            namespaces: prefixes.bindings(),
        };
        tag.nodes = attributes.map(|parts| node(&tag, parts, false)).collect();
        self.foreseen = tag;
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

    fn start_tag(&mut self, element: &Element, site: &Site) -> StartTag {
        let (namespace, local) = self.tables.name(element.name);
        let mut tag = std::mem::take(&mut self.selection.foreseen);
        if let Site::Read(reader, _) = site {
            tag.namespaces = reader.namespaces().bindings();
            tag.nodes
                .push([namespace, reader.name().prefix(), local, ""].map(SmolStr::new));
            tag.nodes.extend((0..reader.attribute_count()).map(|index| {
                let (name, value) = reader.attribute(index);
                [
                    reader.namespaces().bound(name.binding),
                    name.prefix(),
                    name.local(),
                    value,
                ]
                .map(SmolStr::new)
            }));
        } else {
            tag.nodes
                .insert(0, node(&tag, [namespace, local, ""], true));
        }
        self.forget_ended_owners();
        if !self.selection.inherited.is_empty() {
            let mut names: HashSet<_> = tag.nodes[1..]
                .iter()
                .map(|own| (own[0].clone(), own[2].clone()))
                .collect();
            for Inherited { parts, .. } in self.selection.inherited.iter().rev() {
                if names.insert((parts[0].clone(), parts[1].clone())) {
                    tag.nodes
                        .push(node(&tag, parts.each_ref().map(SmolStr::as_str), false));
                }
            }
        }
        tag
    }

    /// The type of the element just opened. `None`, and an error, if it cannot be valid.
    pub(in crate::engine) fn select_type(&mut self, element: &Element, site: &Site) -> Option<u32> {
        let tag = self.start_tag(element, site);
        for Alternative { test, r#type } in &element.alternatives {
            let outcome = test.as_ref().map_or(Ok(true), |test| {
                test.test(Some(&tag), &Sequence::Empty, &self.limits)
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
