//! Drops `default=""` where the type has no empty value: the author meant "none".

use std::collections::BTreeSet;

use roxmltree::Node;
use xsdc_engine::names::NoPrefixes;

use super::{Globals, Pass};
use crate::diagnostic::Repair;
use crate::input::Loader;
use crate::input::markup::{all_parts, remove_attribute, start_tag};
use crate::model::{Schema, TypeId, TypeKind, ValueConstraint};
use crate::repair_log::Log;
use crate::{FileId, Span, resolve, simple};

pub(super) fn drop_refused(loader: &mut Loader, pages: &[FileId], log: &mut Log) {
    let has_one = |file: &FileId| {
        let page = loader.document(*file);
        let tree = page.parse();
        tree.is_ok_and(|tree| all_parts(tree.root_element()).any(has_empty_default))
    };
    if !pages.iter().any(has_one) {
        return;
    }
    let refused = refused_defaults(loader);
    let repair = |pass: &mut Pass, node: Node| {
        let tag = has_empty_default(node).then(|| pass.page.span(start_tag(node)))?;
        let from = |start| Span {
            start,
            end: start,
            ..tag
        };
        refused.range(from(tag.start)..from(tag.end)).next()?;
        pass.edit(remove_attribute(node, "default"));
        let defect = "has an empty default that its type refuses";
        pass.repaired(
            Repair::EmptyDefault,
            node,
            defect,
            "read as having no default",
        )
    };
    super::run(loader, pages, &Globals::default(), log, &repair);
}

fn has_empty_default(node: Node) -> bool {
    node.attribute("default") == Some("")
}

/// Only compiled types can tell, so this makes a trial run. Its errors come again in the real one.
fn refused_defaults(loader: &mut Loader) -> BTreeSet<Span> {
    let mut errors = Vec::new();
    let schema = resolve::resolve(loader, &mut Default::default(), &mut errors);
    let table = simple::compile(&schema, loader.limits(), &mut errors);
    let mut scratch = String::new();
    (constraints(&schema).into_iter())
        .filter(|(_, constraint)| constraint.value.text.is_empty())
        .filter(|(id, _)| table.check(id.0, "", &NoPrefixes, &mut scratch).is_err())
        .map(|(_, constraint)| constraint.value.span)
        .collect()
}

/// Every default or fixed value, with its simple type.
fn constraints(schema: &Schema) -> Vec<(TypeId, &ValueConstraint)> {
    let mut all = Vec::new();
    all.extend(
        schema
            .attributes
            .iter()
            .map(|attribute| (attribute.r#type, &attribute.constraint)),
    );
    for element in &schema.elements {
        all.extend(
            schema
                .value_type(element.r#type)
                .map(|id| (id, &element.constraint)),
        );
    }
    for r#type in &schema.types {
        if let TypeKind::Complex(complex) = &r#type.kind {
            let uses = complex.attributes.iter();
            all.extend(uses.map(|used| (schema[used.attribute].r#type, &used.constraint)));
        }
    }
    all.into_iter()
        .filter_map(|(id, constraint)| Some((id, constraint.as_ref()?)))
        .collect()
}
