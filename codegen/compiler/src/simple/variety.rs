//! The types whose base is `xs:anySimpleType`: primitives, lists and unions.

use xsdc_engine::simple::{Rule, Shape, Spacing};

use super::{Builder, DerivationFacts, built_in_name};
use crate::model::{SimpleType, TypeId, Variety};
use crate::{Diagnostic, Span};

impl Builder<'_> {
    pub(super) fn start(&mut self, id: TypeId, simple: &SimpleType) -> (Rule, DerivationFacts) {
        let span = self.schema[id].span;
        let started = match &simple.variety {
            Variety::List(item) => self.list(*item, span),
            Variety::Union(members) => self.union(members, span),
            Variety::Atomic if built_in_name(id).is_some() => Ok(Default::default()),
            Variety::Atomic => {
                let error = Diagnostic::error(
                    "cos-st-restricts.1.1",
                    span,
                    "xs:anySimpleType cannot be restricted",
                );
                Err(error.note("restrict xs:string, or another built-in type"))
            }
        };
        started
            .map_err(|error| self.diagnostics.push(error))
            .unwrap_or_default()
    }

    /// In XSD 1.1, only the built-in types are made from `xs:anySimpleType` and `xs:anyAtomicType`.
    pub(super) fn check_foundations(&mut self, id: TypeId) {
        let Some(simple) = self.schema.simple(id) else {
            return;
        };
        let is_special =
            |id: &TypeId| matches!(built_in_name(*id), Some("anySimpleType" | "anyAtomicType"));
        let base = Some(&self.schema[id].base).filter(|&&base| base != TypeId::ANY_SIMPLE_TYPE);
        let foundations = base.map_or(simple.variety.parts(), std::slice::from_ref);
        if self.schema.version.is_1_1()
            && built_in_name(id).is_none()
            && let Some(&special) = foundations.iter().find(|id| is_special(id))
        {
            let message = format!(
                "a simple type cannot be built on {}",
                self.schema.describe(special)
            );
            self.diagnostics.push(Diagnostic::error(
                "cos-st-restricts",
                self.schema[id].span,
                message,
            ));
        }
    }

    fn list(&self, item: TypeId, span: Span) -> Result<(Rule, DerivationFacts), Diagnostic> {
        let (item_rule, item_facts) = (self.table.rule(item.0), &self.facts[item.0 as usize]);
        if item_facts.holds_list {
            let message = "the items of a list cannot be lists, nor unions that hold one";
            return Err(Diagnostic::error("cos-st-restricts.2.1", span, message));
        }
        let rule = Rule {
            shape: Shape::List(item.0),
            spacing: Spacing::Collapse,
            has_references: item_rule.has_references,
            uses_prefixes: item_rule.uses_prefixes,
            ..Rule::default()
        };
        let facts = DerivationFacts {
            holds_list: true,
            facets: Default::default(),
            ..*item_facts
        };
        Ok((rule, facts))
    }

    fn union(
        &mut self,
        members: &[TypeId],
        span: Span,
    ) -> Result<(Rule, DerivationFacts), Diagnostic> {
        let mut rule = Rule {
            shape: Shape::Union(self.table.unions.len() as u32),
            ..Rule::default()
        };
        let mut facts = DerivationFacts::default();
        for member in members {
            let (member_rule, member_facts) =
                (self.table.rule(member.0), &self.facts[member.0 as usize]);
            rule.has_references |= member_rule.has_references;
            rule.uses_prefixes |= member_rule.uses_prefixes;
            facts.holds_list |= member_facts.holds_list;
            facts.union_depth = facts.union_depth.max(member_facts.union_depth + 1);
            facts.union_size = facts
                .union_size
                .saturating_add(member_facts.union_size)
                .saturating_add(1);
        }
        let sizes = [
            ("schema_depth", facts.union_depth, self.limits.schema_depth),
            ("union_size", facts.union_size, self.limits.union_size),
        ];
        if let Some((name, _, limit)) = sizes.iter().find(|(_, size, limit)| size > limit) {
            let message = format!(
                "this union, with the unions among its members, is past the limit `{name}` of {limit}"
            );
            return Err(Diagnostic::error("limit", span, message));
        }
        self.table
            .unions
            .push(members.iter().map(|member| member.0).collect());
        Ok((rule, facts))
    }
}
