//! Checks the options that map types and namespaces to Rust paths, so that a mistake is told when
//! generating, and not by rustc or by nothing at all.

use std::collections::HashSet;

use xsdc_compiler::model::{ElementId, Name, Schema, TypeId, TypeKind};
use xsdc_compiler::{Diagnostic, Span};

use super::Ty;
use super::lineage::{atoms, only_roots};
use crate::Config;

/// The types of the standard library and of the runtime that can stand for a schema's type.
const STANDARD_TYPES: &str = "Box String Vec bool f32 f64 i8 i16 i32 i64 u8 u16 u32 u64";
const RUNTIME_TYPES: &str = "AnyContent Base64Binary Date DateTime Decimal Duration GDay GMonth \
    GMonthDay GYear GYearMonth HexBinary Integer Parsed QName Spelled Time";

pub(super) fn option_error(message: String) -> Diagnostic {
    Diagnostic::error("generator-option", Span::NOWHERE, message)
}

pub(super) fn option_warning(span: Span, message: String) -> Diagnostic {
    Diagnostic::warning("generator-option", span, message)
}

pub(super) fn path_errors(options: &Config) -> Vec<Diagnostic> {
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
        .map(String::as_str)
        .chain(
            options
                .type_derives
                .iter()
                .flat_map(|(_, paths)| paths.split(',').map(str::trim)),
        )
        .chain(modules.map(String::as_str))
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

/// Why the Rust type at `path` cannot stand for a schema type. Only the standard library and the
/// runtime are known here; rustc checks the types of other crates.
pub(super) fn misfit(schema: &Schema, id: TypeId, path: &str) -> Option<String> {
    let segments = syn::parse_str::<syn::TypePath>(path).ok()?.path.segments;
    let (home, last) = (segments.first()?.ident.to_string(), segments.last()?);
    let is_among = |names: &str| names.split_whitespace().any(|name| last.ident == name);
    let problem = match home.as_str() {
        "std" | "core" | "alloc" if !is_among(STANDARD_TYPES) => {
            return Some(format!(
                "a type of another crate is written `::xsdc_runtime::Parsed<{path}>`"
            ));
        }
        "xsdc_runtime" if !is_among(RUNTIME_TYPES) => "the runtime has no such type for values",
        "xsdc_runtime" if last.ident != "Parsed" => return None,
        "xsdc_runtime" if last.arguments.is_none() => "`Parsed` needs a type, as in `Parsed<f64>`",
        "xsdc_runtime" if has_structure(schema, id) => {
            "it has attributes or children, and `Parsed` holds only text"
        }
        "xsdc_runtime" if atoms(schema, id).contains(&Ty::Runtime("QName")) => {
            "`Parsed` would keep the prefix of a QName, and lose its namespace"
        }
        _ => return None,
    };
    Some(problem.to_owned())
}

fn has_structure(schema: &Schema, id: TypeId) -> bool {
    let TypeKind::Complex(complex) = &schema[id].kind else {
        return false;
    };
    let has_attributes = !complex.attributes.is_empty() || complex.attribute_wildcard.is_some();
    has_attributes || schema.value_type(id).is_none()
}

/// A warning for each mapped type that no field or variant has.
pub(super) fn unused_types(schema: &Schema, ids: impl Iterator<Item = TypeId>) -> Vec<Diagnostic> {
    let mut names: Vec<_> = ids
        .filter_map(|id| Some((schema[id].name.as_ref()?, schema[id].span)))
        .collect();
    names.sort();
    let warning = |(name, span): (&Name, Span)| {
        let message = format!(
            "mapping the type `{}` changes nothing, since no generated type holds it",
            name.local
        );
        option_warning(span, message)
            .note("a type that restricts it has a Rust type of its own; map that one by its name")
    };
    names.into_iter().map(warning).collect()
}

/// A warning for each mapped namespace that takes roots away from `read`.
pub(super) fn dropped_roots(
    schema: &Schema,
    foreign: &[ElementId],
    options: &Config,
) -> Vec<Diagnostic> {
    let roots = only_roots(schema, foreign);
    let warning = |(namespace, path): &(String, String)| {
        let mut own = roots
            .iter()
            .map(|&id| &schema[id])
            .filter(|root| root.name.namespace == *namespace);
        let first = own.next()?;
        let more = match own.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let message = format!(
            "mapping `{namespace}` leaves the root `{}`{more} to `{path}`, so `read` refuses it here",
            first.name.local
        );
        Some(option_warning(first.span, message).note("name the roots that you need with `root`"))
    };
    options
        .mapped_namespaces
        .iter()
        .filter_map(warning)
        .collect()
}

/// A warning for each named type in the file of a root that is generated here. The other crate was
/// hardly generated from that file, so it lacks the type.
pub(super) fn types_beside_roots(
    schema: &Schema,
    elements: &[ElementId],
    options: &Config,
) -> Vec<Diagnostic> {
    let roots = only_roots(schema, elements);
    let files: HashSet<_> = roots.iter().map(|&id| schema[id].span.file).collect();
    let warning = |id: TypeId| {
        let (name, span) = (schema[id].name.as_ref()?, schema[id].span);
        let mut mapped = options.mapped_namespaces.iter();
        let (_, path) = mapped.find(|(namespace, _)| *namespace == name.namespace)?;
        let message = format!(
            "the type `{}` is taken from `{path}`, although it is declared beside a root of this schema",
            name.local
        );
        let advice = "if that module lacks it, map each shared type with `map_type` instead";
        files
            .contains(&span.file)
            .then(|| option_warning(span, message).note(advice))
    };
    schema.type_ids().filter_map(warning).collect()
}
