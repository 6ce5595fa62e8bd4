//! The parts of a generated file that are not types: entry points, element constants and tables.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use xsdc_compiler::XsdVersion;
use xsdc_engine::stored::FORMAT;

use super::calls::spaced;
use super::context::{Context, docs, ident, number};
use super::layout::{self, Code};
use crate::plan::{GlobalElement, Plan, Ty, code};

pub(super) fn entry_points(context: &Context, version: XsdVersion) -> TokenStream {
    let feature = version.is_1_1().then(|| quote!(rt::require_xsd11!();));
    let (root, format) = (context.ty(&Ty::Item(context.plan.root)), number(FORMAT));
    quote! {
        use ::xsdc_runtime::binding as rt;
        rt::require_format!(#format);
        #feature
        /// Reads and validates a document, and stops at the first error.
        pub fn read(input: impl ::std::io::Read) -> rt::Result<rt::Document<#root>> {
            read_with(input, &rt::ReadOptions::new())
        }
        /// Like [`read()`], with limits, all errors or leniency.
        pub fn read_with(mut input: impl ::std::io::Read, options: &rt::ReadOptions) -> rt::Result<rt::Document<#root>> {
            rt::read_document(&SCHEMA, &mut input, options)
        }
        /// Validates a document as it writes it. After an error, `output` may hold a part of it.
        pub fn write(document: &rt::Document<#root>, output: impl ::std::io::Write) -> rt::Result<()> {
            write_with(document, output, &rt::WriteOptions::new())
        }
        /// Like [`write()`], with indentation or prefixes.
        pub fn write_with(document: &rt::Document<#root>, mut output: impl ::std::io::Write, options: &rt::WriteOptions) -> rt::Result<()> {
            rt::write_document(&SCHEMA, document, &mut output, options)
        }
        /// Validates a document as a stream, without building its values.
        pub fn validate(mut input: impl ::std::io::Read, options: &rt::ReadOptions) -> rt::Result<()> {
            rt::validate_document(&SCHEMA, &mut input, options)
        }
    }
}

/// The entry point that only a file with Schematron rules has.
pub(super) fn report() -> TokenStream {
    quote! {
        rt::require_schematron!();
        /// All that the schema and its Schematron rules say of a document, warnings included.
        pub fn report(mut input: impl ::std::io::Read, options: &rt::ReadOptions) -> rt::Report {
            rt::report_document(&SCHEMA, &mut input, options)
        }
    }
}

pub(super) fn module_docs(plan: &Plan, module: usize) -> String {
    let summary = match plan.modules[module].namespace.as_str() {
        "" => "What is in no namespace.".to_owned(),
        namespace => format!("The namespace {}.", code(namespace)),
    };
    summary + &first_steps(plan, module)
}

pub(super) fn elements_docs(plan: &Plan, module: usize) -> String {
    "The global elements, each with its own typed reading and writing.".to_owned()
        + &first_steps(plan, module)
}

/// How to read and write the main element, if `module` has it. An included file cannot document the
/// module that includes it, but that module's page shows the first paragraph of each one within.
fn first_steps(plan: &Plan, module: usize) -> String {
    let main = plan.main_element.map(|place| &plan.elements[place]);
    let Some(main) = main.filter(|main| main.module == module) else {
        return String::new();
    };
    let constant = match plan.modules[module].name.as_str() {
        "" => format!("elements::{}", main.naming.name),
        module => format!("{}::elements::{}", ident(module), main.naming.name),
    };
    format!(
        " **Start here:** `let value = {constant}.read(input)?` reads and validates a document, and \
         `{constant}.write(&value, output)?` writes it."
    )
}

pub(super) fn element(context: &Context, element: &GlobalElement) -> Code {
    let (docs, name) = (docs(&element.docs), ident(&element.naming.name));
    let (ty, key) = (
        context.ty(&element.ty),
        context.keys.of_element(element.id.0),
    );
    let constant =
        quote!(#docs pub const #name: rt::Element<#ty> = rt::Element::with_key(__schema, #key););
    Code(constant, Vec::new())
}

/// The records hold no quote, so nothing in them can end the string. prettyplease would print them
/// as they are, but only after the unoptimised generator had gone over every character.
pub(super) fn push_tables(
    context: &Context,
    out: &mut String,
    depth: usize,
    records: &str,
    rules: &str,
) {
    out.push('\n');
    layout::push(
        out,
        depth,
        quote!(
            fn __schema() -> &'static rt::Schema {
                &SCHEMA
            }
        ),
    );
    if !rules.is_empty() {
        layout::push_line(
            out,
            depth,
            "/// The Schematron rules, which are read on first use.",
        );
        layout::push_line(
            out,
            depth,
            "static RULES: rt::StoredRules = rt::StoredRules::from_records(r\"",
        );
        out.extend([rules, "\");\n"]);
    }
    layout::push_line(
        out,
        depth,
        "/// The validation tables, which are read on first use.",
    );
    layout::push_line(
        out,
        depth,
        "static SCHEMA: rt::Schema = rt::Schema::from_records(r\"",
    );
    out.extend([
        records,
        "\")",
        if rules.is_empty() {
            ""
        } else {
            ".with_rules(&RULES)"
        },
    ]);
    let foreign = context.plan.foreign.iter().map(|(id, ty)| {
        let (key, ty) = (context.keys.of_type(id.0), context.ty(ty));
        spaced(quote!((#key, <#ty as rt::Term>::complex_type)))
    });
    let foreign: BTreeSet<String> = foreign.collect();
    if !foreign.is_empty() {
        out.push_str(".with_foreign(&[\n");
        foreign
            .iter()
            .for_each(|row| layout::push_line(out, depth + 1, &format!("{row},")));
        layout::push_line(out, depth, "]);");
    } else {
        out.push_str(";\n");
    }
}
