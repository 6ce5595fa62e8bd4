//! Finds the components that the options name.

use std::collections::HashMap;

use xsdc_compiler::Diagnostic;
use xsdc_compiler::model::{ElementId, Name, Schema, TypeId};
use xsdc_engine::names;
use xsdc_engine::names::{XML_NAMESPACE, XSD_NAMESPACE};

use super::mapping::{self, option_error};
use crate::Config;

/// Where planning starts, and where it stops.
pub(super) struct Selection {
    /// Sorted by name, as are the types.
    pub elements: Vec<ElementId>,
    pub types: Vec<TypeId>,
    /// The global elements of mapped namespaces.
    pub foreign_elements: Vec<ElementId>,
    pub mapped: HashMap<TypeId, String>,
    pub warnings: Vec<Diagnostic>,
}

/// Whether `given`, which is `local` or `{namespace}local`, stands for `name`.
pub(super) fn is_called(name: &Name, given: &str) -> bool {
    names::is_called((&name.namespace, &name.local), given)
}

pub(super) fn select(schema: &Schema, options: &Config) -> Result<Selection, Vec<Diagnostic>> {
    let mut errors = mapping::path_errors(options);
    let mut elements: Vec<ElementId> = schema
        .element_ids()
        .filter(|&id| schema[id].global)
        .collect();
    elements.sort_by_key(|&id| &schema[id].name);
    let mut named: Vec<(&Name, TypeId)> = schema
        .type_ids()
        .filter_map(|id| Some((schema[id].name.as_ref()?, id)))
        .collect();
    named.sort();

    let mut mapped = HashMap::new();
    for (given, path) in &options.mapped_types {
        match find_type(schema, &named, given) {
            Ok(id) => {
                let misfit = mapping::misfit(schema, id, path);
                errors.extend(misfit.map(|problem| {
                    option_error(format!(
                        "cannot map the type `{given}` to `{path}`: {problem}"
                    ))
                }));
                mapped.insert(id, path.clone());
            }
            Err(_) if options.may_be_absent.contains(given) => {}
            Err(problem) => errors.push(
                option_error(format!("cannot map the type `{given}`: {problem}")).suggest(
                    given,
                    named
                        .iter()
                        .map(|(name, _)| &*name.local)
                        .filter(|local| local != given),
                ),
            ),
        }
    }
    for (namespace, _) in &options.mapped_namespaces {
        if !named.iter().any(|(name, _)| &name.namespace == namespace)
            && !options.may_be_absent.contains(namespace)
        {
            errors.push(option_error(format!(
                "cannot map the namespace `{namespace}`: the schema has no type in it"
            )));
        }
    }

    named.retain(|&(_, id)| !schema.is_built_in(id));
    let is_external = |name: &Name| {
        options
            .mapped_namespaces
            .iter()
            .any(|(namespace, _)| *namespace == name.namespace)
    };
    let mut foreign_elements = elements.clone();
    foreign_elements.retain(|&id| is_external(&schema[id].name));
    let mut warnings = Vec::new();
    if options.roots.is_empty() {
        let is_own = |name: &Name| !is_external(name) && name.namespace != XML_NAMESPACE;
        let own_elements = elements.iter().map(|&id| &schema[id].name);
        if (own_elements.chain(named.iter().map(|&(name, _)| name))).any(is_own) {
            elements.retain(|&id| !is_external(&schema[id].name));
            warnings = mapping::dropped_roots(schema, &foreign_elements, options);
        } else {
            // The schema maps its own namespace, so its elements are all that is left to generate.
            warnings = mapping::types_beside_roots(schema, &elements, options);
        }
    } else {
        let names = || {
            elements
                .iter()
                .map(|&id| &schema[id].name)
                .chain(named.iter().map(|&(name, _)| name))
        };
        for root in options
            .roots
            .iter()
            .filter(|root| !options.may_be_absent.contains(root))
            .filter(|root| !names().any(|name| is_called(name, root)))
        {
            let message =
                format!("the root `{root}` is not a global element or type of the schema");
            errors.push(option_error(message).suggest(root, names().map(|name| &*name.local)));
        }
        let is_root = |name: &Name| options.roots.iter().any(|root| is_called(name, root));
        elements.retain(|&id| is_root(&schema[id].name));
        // All of another crate's types are planned, so that they get the names they have there.
        named.retain(|(name, _)| is_root(name) || is_external(name));
    }
    let types = named.into_iter().map(|(_, id)| id);
    let types = types.filter(|id| !mapped.contains_key(id)).collect();
    match errors.is_empty() {
        true => Ok(Selection {
            elements,
            types,
            foreign_elements,
            mapped,
            warnings,
        }),
        false => Err(errors),
    }
}

/// The schema's own types hide built-in ones, which `xs:` always reaches.
fn find_type(schema: &Schema, named: &[(&Name, TypeId)], given: &str) -> Result<TypeId, String> {
    let built_in = given
        .strip_prefix("xs:")
        .map(|local| format!("{{{XSD_NAMESPACE}}}{local}"));
    let given = built_in.as_deref().unwrap_or(given);
    let mut found: Vec<_> = named
        .iter()
        .filter(|(name, _)| is_called(name, given))
        .collect();
    if found.len() > 1 {
        found.retain(|(_, id)| !schema.is_built_in(*id));
    }
    match found.as_slice() {
        [(_, id)] => Ok(*id),
        [] => Err("the schema has no such type".to_owned()),
        [(first, _), (second, _), ..] => Err(format!("write `{first}` or `{second}`")),
    }
}
