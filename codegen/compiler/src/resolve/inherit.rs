//! Combines a complex type's own definition with its finished base (section 3.4.2).

use foldhash::{HashMap, HashSet};

use super::Resolver;
use super::attributes::{AttributesDraft, expansion_cost};
use super::complex::{ComplexDraft, ContentDraft};
use crate::model::{
    AttributeId, AttributeUse, Content, Derivation, Facet, Particle, TypeId, TypeKind, Wildcard,
};
use crate::version::SWITCH;
use crate::{Diagnostic, Span};

const DUPLICATE_ATTRIBUTE: &str = "ct-props-correct.4";

impl Resolver<'_> {
    pub(super) fn inherit(&mut self, id: TypeId, draft: ComplexDraft) {
        let ComplexDraft {
            content,
            open,
            attributes,
            span,
        } = draft;
        if self.schema.unresolved.contains(&self.schema[id].base) {
            self.schema.unresolved.insert(id);
        }
        let mut content = match content {
            ContentDraft::Simple { inline, facets } => {
                let found = self.simple_content(id, inline, facets, span);
                Content::Simple(found.unwrap_or_else(|| self.unresolved_type()))
            }
            ContentDraft::Complex { particle, mixed } => {
                self.complex_content(id, particle, mixed, span)
            }
        };
        let open_content = self.open_content(id, open, &mut content, span);
        let (attributes, wildcard) = self.inherit_attributes(id, attributes, span);
        if let TypeKind::Complex(complex) = &mut self.schema[id].kind {
            complex.content = content;
            complex.open_content = open_content.map(Box::new);
            complex.attributes = attributes;
            complex.attribute_wildcard = wildcard;
        }
        if self.schema.unresolved.contains(&id) {
            self.schema[id].base = TypeId::ANY_TYPE;
            self.schema[id].derivation = Derivation::Restriction;
        }
    }

    /// Reports that a type cannot derive from its base, unless either is already known as faulty.
    fn refuse_base(&mut self, id: TypeId, rule: &'static str, span: Span, reason: &str) {
        if self.schema.unresolved.insert(id) {
            let message = format!(
                "{} cannot be the base here: {reason}",
                self.schema.describe(self.schema[id].base)
            );
            self.error(rule, span, message);
        }
    }

    fn simple_content(
        &mut self,
        id: TypeId,
        inline: Option<TypeId>,
        facets: Vec<Facet>,
        span: Span,
    ) -> Option<TypeId> {
        if self.schema.unresolved.contains(&id) {
            return None;
        }
        let base = self.schema[id].base;
        let extends = self.schema[id].derivation == Derivation::Extension;
        let (rule, reason) = match self.schema.complex(base).map(|base| &base.content) {
            None if extends => return Some(base),
            None => (
                "src-ct.2.1",
                "simple content can extend a simple type, but not restrict one",
            ),
            Some(Content::Simple(TypeId::ANY_SIMPLE_TYPE))
                if self.schema.version.is_1_1() && !extends && inline.is_none() =>
            {
                (
                    "cos-st-restricts.1.1",
                    "restricting content of `xs:anySimpleType` needs a `simpleType` child",
                )
            }
            Some(&Content::Simple(inherited)) => {
                return Some(self.narrow_content(inline.unwrap_or(inherited), facets, span));
            }
            Some(Content::Elements {
                particle,
                mixed: true,
            }) if !extends && self.schema.is_emptiable(particle) => match inline {
                Some(inline) => return Some(self.narrow_content(inline, facets, span)),
                None => (
                    "src-ct.2.2",
                    "restricting mixed content to simple content needs a `simpleType` child",
                ),
            },
            Some(_) => ("src-ct.2.1", "it does not have simple content"),
        };
        self.refuse_base(id, rule, span, reason);
        None
    }

    fn narrow_content(&mut self, base: TypeId, facets: Vec<Facet>, span: Span) -> TypeId {
        if facets.is_empty() {
            return base;
        }
        let id = self.new_type(None, span);
        self.restrict(id, base, facets);
        if !self.finish_simple_type(id) {
            self.abandon_simple_type(id);
        }
        id
    }

    fn complex_content(
        &mut self,
        id: TypeId,
        own: Option<Particle>,
        mixed: bool,
        span: Span,
    ) -> Content {
        let extends = self.schema[id].derivation == Derivation::Extension;
        let inherited = match self.schema.complex(self.schema[id].base) {
            Some(base) if extends => base.content.clone(),
            Some(_) => Content::Empty,
            None => {
                self.refuse_base(id, "src-ct.1", span, "complex content needs a complex type");
                Content::Empty
            }
        };
        let particle = match (inherited, own) {
            (Content::Simple(_), None) if self.schema.version.is_1_1() => {
                self.refuse_base(
                    id,
                    "cos-ct-extends.1.4",
                    span,
                    "its extension needs `simpleContent`",
                );
                None
            }
            (inherited, None) if !mixed => return inherited,
            (Content::Empty, own) => own,
            (Content::Simple(_), own) => {
                self.refuse_base(
                    id,
                    "cos-ct-extends.1.4",
                    span,
                    "simple content cannot be extended to complex content",
                );
                own
            }
            (
                Content::Elements {
                    particle,
                    mixed: was_mixed,
                },
                own,
            ) => {
                if mixed != was_mixed {
                    let reason = "a type and its extension must both be mixed, or neither";
                    self.refuse_base(id, "cos-ct-extends.1.4.3.2.2.1", span, reason);
                }
                Some(match own {
                    Some(own) => self.extended(particle, own, span),
                    None => particle,
                })
            }
        };
        let particle = particle.unwrap_or_else(|| self.sequence_of(Vec::new(), span));
        Content::Elements { particle, mixed }
    }

    fn inherit_attributes(
        &mut self,
        id: TypeId,
        mut draft: AttributesDraft,
        span: Span,
    ) -> (Vec<AttributeUse>, Option<Wildcard>) {
        let prohibited = std::mem::take(&mut draft.prohibited);
        let (own, wildcard) = self.expand_attributes(draft, DUPLICATE_ATTRIBUTE);
        let base = self.schema[id].base;
        let count = self.schema.complex(base).map_or(0, |base| {
            expansion_cost(&base.attributes, base.attribute_wildcard.as_ref())
        });
        let is_admitted = self.count_parts(count, span);
        let Some(base) = self.schema.complex(base).filter(|_| is_admitted) else {
            return (own, wildcard);
        };
        if self.schema[id].derivation == Derivation::Restriction {
            return (
                self.restrict_attributes(&base.attributes, own, &prohibited),
                wildcard,
            );
        }
        let uses = base.attributes.iter().cloned().chain(own).collect();
        let wildcard = match (wildcard, base.attribute_wildcard.clone()) {
            (Some(own), Some(inherited)) => Some(self.widen_wildcard(own, &inherited, span)),
            (own, inherited) => own.or(inherited),
        };
        (
            self.distinct_attributes(uses, DUPLICATE_ATTRIBUTE),
            wildcard,
        )
    }

    fn widen_wildcard(&mut self, own: Wildcard, inherited: &Wildcard, span: Span) -> Wildcard {
        let union = own.union(inherited);
        if union.needs_1_1() && !self.schema.version.is_1_1() {
            let message =
                "XSD 1.0 cannot express the union of this type's attribute wildcard and its base's";
            self.diagnostics
                .push(Diagnostic::error("cos-aw-union", span, message).note(SWITCH));
            return own;
        }
        union
    }

    /// A restated attribute keeps its place among the inherited ones.
    fn restrict_attributes(
        &self,
        inherited: &[AttributeUse],
        own: Vec<AttributeUse>,
        prohibited: &[AttributeId],
    ) -> Vec<AttributeUse> {
        if inherited.is_empty() {
            return own;
        }
        let name = |id: AttributeId| &self.schema[id].name;
        let prohibited: HashSet<_> = prohibited.iter().map(|&id| name(id)).collect();
        let kept = inherited
            .iter()
            .filter(|used| !prohibited.contains(name(used.attribute)));
        let mut uses: Vec<_> = kept.cloned().collect();
        let places: HashMap<_, _> = uses
            .iter()
            .map(|used| name(used.attribute))
            .zip(0..)
            .collect();
        for used in own {
            match places.get(name(used.attribute)) {
                Some(&place) => uses[place] = used,
                None => uses.push(used),
            }
        }
        uses
    }
}
