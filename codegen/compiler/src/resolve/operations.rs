//! Fits the operations to the schema: leaves out those that name what it lacks, and declares the
//! element that wraps the parts of each rpc message.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdc_engine::names::XSD_NAMESPACE;

use super::documents::Unit;
use crate::model::Name;
use crate::service::{Message, Operation, Part, Services, left_out};
use crate::simple::built_in_of;
use crate::syntax::{Node, Tag};
use crate::{Span, XsdVersion};

/// Returns a unit for each wrapper.
pub(super) fn fit(services: &mut Services, units: &[Unit], version: XsdVersion) -> Vec<Unit> {
    if services.bindings.is_empty() {
        return Vec::new();
    }
    let mut globals = Globals {
        version,
        named: HashMap::default(),
        wrappers: BTreeMap::new(),
    };
    for unit in units {
        let added = unit
            .root
            .children
            .iter()
            .filter(|node| node.tag == Tag::Override);
        for node in unit
            .root
            .children
            .iter()
            .chain(added.flat_map(|node| &node.children))
        {
            let is_type = matches!(node.tag, Tag::GlobalSimpleType | Tag::GlobalComplexType);
            if is_type || node.tag == Tag::GlobalElement {
                globals
                    .named
                    .entry((is_type, &unit.namespace))
                    .or_default()
                    .extend(node.text("name"));
            }
        }
    }
    for binding in &mut services.bindings {
        binding.operations.retain_mut(
            |Operation {
                 name,
                 request,
                 response,
                 faults,
                 span,
                 ..
             }| {
                let mut warn = |subject: String, reason: String| {
                    services.left_out.push(left_out(*span, &subject, &reason))
                };
                let mut messages = Vec::from_iter(std::iter::once(request).chain(response));
                if let Some(reason) = messages
                    .iter()
                    .find_map(|message| globals.check(message).err())
                {
                    warn(
                        format!("the operation `{}/{name}`", binding.name.local),
                        reason,
                    );
                    return false;
                }
                messages
                    .iter()
                    .for_each(|message| globals.add_wrapper(message));
                let headers = messages
                    .iter_mut()
                    .map(|message| ("header", &mut message.headers));
                for (kind, elements) in headers.chain([("fault", faults)]) {
                    elements.retain(|element| {
                        let found = globals.find(false, element);
                        found
                            .map_err(|reason| warn(format!("a {kind} of `{name}`"), reason))
                            .is_ok()
                    });
                }
                true
            },
        );
    }
    globals
        .wrappers
        .iter()
        .map(|(name, (parts, span))| wrapper(name, parts, *span))
        .collect()
}

struct Globals<'a> {
    version: XsdVersion,
    /// The local names of the types (`true`) or the elements in a namespace.
    named: HashMap<(bool, &'a str), HashSet<&'a str>>,
    wrappers: BTreeMap<Name, (Vec<Part>, Span)>,
}

impl Globals<'_> {
    fn find(&self, is_type: bool, name: &Name) -> Result<(), String> {
        let is_built_in = is_type
            && name.namespace == XSD_NAMESPACE
            && built_in_of(self.version, &name.local).is_some();
        let names = self.named.get(&(is_type, &*name.namespace));
        if is_built_in || names.is_some_and(|names| names.contains(&*name.local)) {
            return Ok(());
        }
        Err(format!(
            "the {} `{name}` is not defined",
            if is_type { "type" } else { "element" }
        ))
    }

    fn check(&self, message: &Message) -> Result<(), String> {
        let (Some(body), Some(parts)) = (&message.body, &message.parts) else {
            return message
                .body
                .iter()
                .try_for_each(|body| self.find(false, body));
        };
        if self.find(false, body).is_ok()
            || self
                .wrappers
                .get(body)
                .is_some_and(|(other, _)| other != parts)
        {
            return Err(format!(
                "its wrapper `{body}` has the name of another element"
            ));
        }
        parts.iter().try_for_each(|part| match part {
            Part::Element(element) => self.find(false, element),
            Part::Typed(_, ty) => self.find(true, ty),
        })
    }

    fn add_wrapper(&mut self, message: &Message) {
        if let (Some(body), Some(parts)) = (&message.body, &message.parts) {
            self.wrappers
                .entry(body.clone())
                .or_insert((parts.clone(), message.span));
        }
    }
}

/// A schema that declares an element whose children are the `parts`, in order.
fn wrapper(name: &Name, parts: &[Part], span: Span) -> Unit {
    let mut imports = HashSet::default();
    let mut child = |part: &Part| {
        let (attributes, Name { namespace, .. }) = match part {
            Part::Element(element) => (vec![("ref", &*element.local)], element),
            Part::Typed(local, ty) => (vec![("name", &**local), ("type", &*ty.local)], ty),
        };
        imports.insert(namespace.clone());
        let mut node = Node::invented(Tag::LocalElement, &attributes, Vec::new(), span);
        node.namespaces = [(String::new(), namespace.clone())].into();
        node
    };
    let sequence = Node::invented(
        Tag::Sequence,
        &[],
        parts.iter().map(&mut child).collect(),
        span,
    );
    let ty = Node::invented(Tag::LocalComplexType, &[], vec![sequence], span);
    let element = Node::invented(Tag::GlobalElement, &[("name", &name.local)], vec![ty], span);
    let root = Node::invented(
        Tag::Schema,
        &[("targetNamespace", &name.namespace)],
        vec![element],
        span,
    );
    Unit {
        imports,
        ..Unit::new(Rc::new(root), &name.namespace)
    }
}
