//! Finds the components that the options name.

use std::collections::HashMap;

use xsdc_compiler::model::{ElementId, Name, Schema, TypeId};
use xsdc_compiler::{Diagnostic, Span};
use xsdc_engine::names;
use xsdc_engine::names::XSD_NAMESPACE;

use crate::Options;

/// Where planning starts, and where it stops.
pub(super) struct Selection {
    /// Sorted by name, as are the types.
    pub elements: Vec<ElementId>,
    pub types: Vec<TypeId>,
    pub mapped: HashMap<TypeId, String>,
}

pub(super) fn option_error(message: String) -> Diagnostic {
    Diagnostic::error("generator-option", Span::NOWHERE, message)
}

/// Whether `given`, which is `local` or `{namespace}local`, stands for `name`.
pub(super) fn is_called(name: &Name, given: &str) -> bool {
    names::is_called((&name.namespace, &name.local), given)
}

pub(super) fn select(schema: &Schema, options: &Options) -> Result<Selection, Vec<Diagnostic>> {
    let mut errors = path_errors(options);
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
            Ok(id) => drop(mapped.insert(id, path.clone())),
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
    if options.roots.is_empty() {
        elements.retain(|&id| !is_external(&schema[id].name));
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
    let types = named.into_iter().map(|(_, id)| id).collect();
    match errors.is_empty() {
        true => Ok(Selection {
            elements,
            types,
            mapped,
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

fn path_errors(options: &Options) -> Vec<Diagnostic> {
    let mapped = options
        .mapped_types
        .iter()
        .chain(&options.mapped_namespaces);
    let is_absolute = |path: &str| {
        syn::parse_str::<syn::TypePath>(path).is_ok()
            && path.contains("::")
            && !["self::", "super::"]
                .iter()
                .any(|relative| path.starts_with(relative))
    };
    let mapped = mapped
        .map(|(_, path)| path)
        .filter(|path| !is_absolute(path));
    let modules = options.mapped_namespaces.iter().map(|(_, path)| path);
    let is_plain =
        |path: &str| syn::parse::Parser::parse_str(syn::Path::parse_mod_style, path).is_ok();
    let not_plain = options
        .derives
        .iter()
        .chain(modules)
        .filter(|path| !is_plain(path));
    mapped
        .map(|path| {
            format!(
                "expected an absolute Rust path such as `crate::Money` or `::other`, found `{path}`"
            )
        })
        .chain(
            not_plain.map(|path| format!("expected a Rust path without arguments, found `{path}`")),
        )
        .map(option_error)
        .collect()
}
