//! Compiles identity constraints.

mod xpath;

use xsdc_engine::identity::{Constraint, Field, IdentityTable, Kind, PathStep};

pub use self::xpath::{Role, parse};
use crate::Diagnostic;
use crate::model::{IdentityKind, Literal, Schema};

/// Reports each selector and field that is outside XSD's subset of XPath.
pub fn compile(schema: &Schema, diagnostics: &mut Vec<Diagnostic>) -> IdentityTable {
    let mut steps: Vec<PathStep> = Vec::new();
    let mut add = |xpath: &Literal, role| -> Vec<u32> {
        let paths = parse(xpath, role).map_err(|fault| diagnostics.push(*fault));
        let starts = paths.into_iter().flatten().map(|path| {
            let start = steps.len() as u32;
            steps.extend(path);
            start
        });
        starts.collect()
    };
    let constraints = schema
        .identity_constraints
        .iter()
        .map(|constraint| Constraint {
            name: constraint.name.local.clone(),
            kind: match constraint.kind {
                IdentityKind::Unique => Kind::Unique,
                IdentityKind::Key => Kind::Key,
                IdentityKind::KeyRef(key) => Kind::KeyRef(key.0),
            },
            selector: add(&constraint.selector, Role::Selector),
            fields: Vec::from_iter(constraint.fields.iter().map(|field| Field {
                source: field.text.trim().to_owned(),
                paths: add(field, Role::Field),
            })),
        });
    let constraints = constraints.collect();
    let declared = schema.element_ids().filter_map(|element| {
        let ids = &schema[element].identity_constraints;
        (!ids.is_empty()).then(|| (element.0, ids.iter().map(|id| id.0).collect()))
    });
    IdentityTable::new(constraints, steps, declared.collect())
}
