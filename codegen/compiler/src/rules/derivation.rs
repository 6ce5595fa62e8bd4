//! What a type may derive from, and what type a member of a substitution group may have.

use super::Checker;
use super::attributes::AttributeSet;
use crate::Diagnostic;
use crate::diagnostic::Repair;
use crate::model::{
    ComplexType, Content, Derivation, Methods, SimpleType, TypeId, TypeKind, Variety,
};

impl Checker<'_> {
    pub(super) fn check_derivations(&mut self) {
        let schema = self.schema;
        for id in schema.type_ids().skip(1) {
            match &schema[id].kind {
                _ if self.is_unresolved(id) => {}
                TypeKind::Simple(simple) => self.check_simple(id, simple),
                TypeKind::Complex(complex) => self.check_complex(id, complex),
            }
        }
        for &(group, original) in &schema.group_restrictions {
            self.check_group_restriction(group, original);
        }
        for group in &schema.attribute_groups {
            if let Some(original) = group.restricts.map(|place| &schema.attribute_groups[place]) {
                self.check_attribute_restriction(group.into(), original.into());
            }
        }
    }

    fn refuse_final(&mut self, rule: &'static str, id: TypeId, used: TypeId, method: &str) {
        let message = format!("{} is final for {method}", self.schema.describe(used));
        let error = Diagnostic::error(rule, self.schema[id].span, message);
        self.report(error.related(self.schema[used].span, "defined here"));
    }

    fn check_simple(&mut self, id: TypeId, simple: &SimpleType) {
        let base = self.schema[id].base;
        if base != TypeId::ANY_SIMPLE_TYPE {
            if self.schema[base].r#final.restriction {
                self.refuse_final("st-props-correct.3", id, base, "restriction");
            }
            return;
        }
        for &part in simple.variety.parts() {
            let r#final = self.schema[part].r#final;
            match simple.variety {
                Variety::List(_) if r#final.list => {
                    self.refuse_final("cos-st-restricts.2.3.1.1", id, part, "list")
                }
                Variety::Union(_) if r#final.union => {
                    self.refuse_final("cos-st-restricts.3.3.1.1", id, part, "union")
                }
                _ => {}
            }
        }
    }

    fn check_complex(&mut self, id: TypeId, complex: &ComplexType) {
        let schema = self.schema;
        let (base, r#final) = (schema[id].base, schema[schema[id].base].r#final);
        if schema[id].derivation == Derivation::Extension {
            if r#final.extension {
                self.refuse_final("cos-ct-extends.1.1", id, base, "extension");
            }
        } else if let Some(inherited) = schema.complex(base).filter(|_| base != TypeId::ANY_TYPE) {
            if r#final.restriction {
                self.refuse_final("derivation-ok-restriction.1", id, base, "restriction");
            }
            self.check_attribute_restriction(
                AttributeSet::of(complex, schema[id].span),
                AttributeSet::of(inherited, schema[base].span),
            );
            self.check_content_restriction(id, &complex.content, &inherited.content);
        }
    }

    fn check_content_restriction(&mut self, id: TypeId, own: &Content, inherited: &Content) {
        let schema = self.schema;
        let (rule, message) = match (own, inherited) {
            (&Content::Simple(own), &Content::Simple(inherited))
                if !self.derives(own, inherited, Methods::default()) =>
            {
                (
                    "derivation-ok-restriction.5.2.2.1",
                    "the content's type does not derive from that of the base's content",
                )
            }
            // Other bases of simple content were refused when it was resolved.
            (Content::Simple(_), _) | (Content::Empty, Content::Empty) => return,
            (Content::Empty, Content::Elements { particle, .. })
                if schema.is_emptiable(particle) =>
            {
                return;
            }
            (Content::Empty, _) => (
                "derivation-ok-restriction.5.3.2",
                "this restriction is empty, but its base requires content",
            ),
            (
                Content::Elements { mixed: true, .. },
                Content::Empty | Content::Elements { mixed: false, .. },
            ) => (
                "derivation-ok-restriction.5.4.1.2",
                "this restriction is mixed, but its base is not",
            ),
            (Content::Elements { particle, .. }, Content::Elements { particle: base, .. }) => {
                #[cfg(feature = "xsd11")]
                if schema.version.is_1_1() {
                    let open = [id, schema[id].base].map(|id| schema.open_content(id));
                    return self.check_inclusion(
                        "derivation-ok-restriction.2.4.2",
                        [particle, base],
                        open,
                    );
                }
                return self.check_particle_restriction(particle, base);
            }
            (Content::Elements { .. }, _) => (
                "derivation-ok-restriction.5.4.2",
                "this restriction has a content model, but its base allows no elements",
            ),
        };
        let error = Diagnostic::error(rule, schema[id].span, message);
        let error = error.related(schema[schema[id].base].span, "the base");
        // Only a fault in the elements is repaired. Text that the base does not allow stays an error.
        self.report(match own {
            Content::Empty | Content::Elements { mixed: false, .. } => {
                error.repairable(Repair::InvalidRestriction)
            }
            _ => error,
        });
    }

    pub(super) fn check_substitution_groups(&mut self) {
        let schema = self.schema;
        let members = schema.elements.iter();
        let pairs = members.flat_map(|member| {
            member
                .substitution_heads
                .iter()
                .map(move |&head| (member, &schema[head]))
        });
        for (member, head) in pairs {
            if self.derives(member.r#type, head.r#type, head.r#final) {
                continue;
            }
            let (own, theirs) = (&member.name.local, &head.name.local);
            let message = match self.derives(member.r#type, head.r#type, Methods::default()) {
                true => format!(
                    "`{theirs}` is final for the way in which the type of `{own}` derives from its own"
                ),
                false => format!("the type of `{own}` does not derive from that of `{theirs}`"),
            };
            let error = Diagnostic::error("e-props-correct.4", member.span, message);
            self.report(error.related(head.span, "the head of its substitution group"));
        }
    }
}
