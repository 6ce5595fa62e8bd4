//! In XSD 1.1 a name keeps its type through all steps of derivation, even if one of them drops it.

use foldhash::HashMap;

use super::Checker;
use crate::content::{Kind, Node};
use crate::diagnostic::Repair;
use crate::model::{Derivation, Methods, Name, Schema, TypeId};
use crate::{Diagnostic, Span};

/// Whether it is an attribute, and its name.
type Key<'a> = (bool, &'a Name);

fn declared(schema: &Schema, id: TypeId) -> Vec<(Key<'_>, (TypeId, Span))> {
    let mut all = Vec::new();
    for used in schema.complex(id).iter().flat_map(|own| &own.attributes) {
        let attribute = &schema[used.attribute];
        all.push(((true, &attribute.name), (attribute.r#type, used.span)));
    }
    for leaf in Node::of_type(schema, id).leaves() {
        if let Kind::Element(element) = leaf.kind {
            let element = &schema[element];
            all.push(((false, &element.name), (element.r#type, leaf.span)));
        }
    }
    all
}

impl Checker<'_> {
    pub(super) fn check_local_types(&mut self, id: TypeId) {
        let schema = self.schema;
        let restricts = |id: TypeId| {
            schema[id].derivation == Derivation::Restriction && schema[id].base != TypeId::ANY_TYPE
        };
        // Only a restriction can drop a name.
        if !schema.ancestry(id).any(restricts) {
            return;
        }
        let mut own: HashMap<_, _> = declared(schema, id).into_iter().collect();
        let blocked = Methods {
            extension: restricts(id),
            ..Methods::default()
        };
        let inherited = schema
            .ancestry(id)
            .skip(1)
            .flat_map(|base| declared(schema, base));
        for (key, (theirs, their_span)) in inherited {
            if let Some((ours, span)) = own.remove(&key)
                && !self.derives(ours, theirs, blocked)
                && !self.reported.iter().any(|&(_, place)| place == span)
            {
                let message = format!(
                    "the type of `{}` must derive from the one that a base gives that name",
                    key.1.local
                );
                let rule = if restricts(id) {
                    "derivation-ok-restriction.4"
                } else {
                    "cos-ct-extends.1.6"
                };
                let error =
                    Diagnostic::error(rule, span, message).related(their_span, "in the base");
                self.report(error.repairable(Repair::TwoTypes));
            }
        }
    }
}
