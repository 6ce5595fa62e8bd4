//! The parts of a generated file that are not types: entry points, element constants and tables.

use proc_macro2::TokenStream;
use quote::quote;
use xsdc_compiler::Compiled;
use xsdc_runtime::internal::typed::{FORMAT, pack_schema};

use super::context::{Context, docs, ident, number};
use crate::plan::{GlobalElement, Module, Ty, code};

/// The bytes of packed tables on each line.
const LINE: usize = 120;

pub(super) fn entry_points(context: &Context) -> TokenStream {
    let (root, format) = (context.ty(&Ty::Item(context.plan.root)), number(FORMAT));
    quote! {
        use ::xsdc_runtime::bind as rt;
        const _: () = rt::require_format(#format);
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

pub(super) fn module_docs(module: &Module) -> String {
    match module.namespace.as_str() {
        "" => "What is in no namespace.".to_owned(),
        namespace => format!("The namespace {}.", code(namespace)),
    }
}

pub(super) fn element(context: &Context, element: &GlobalElement) -> TokenStream {
    let (docs, name) = (docs(&element.docs), ident(&element.naming.name));
    let (ty, id) = (context.ty(&element.ty), number(element.id.0));
    quote!(#docs pub const #name: rt::Element<#ty> = rt::Element::new(|| &SCHEMA, #id);)
}

pub(super) fn schema(compiled: &Compiled) -> TokenStream {
    let schema = &compiled.schema;
    let has_unqualified = schema
        .elements
        .iter()
        .any(|element| element.name.namespace.is_empty());
    let packed = pack_schema(
        &compiled.tables,
        schema.prefixes.clone().into_iter().collect(),
        has_unqualified,
    );
    let mut rest = packed.as_str();
    let lines = std::iter::from_fn(|| {
        let end = (LINE..rest.len()).find(|&end| rest.is_char_boundary(end));
        let line;
        (line, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!line.is_empty()).then_some(line)
    });
    quote! {
        /// The validation tables, which are unpacked on first use.
        static SCHEMA: rt::Schema = rt::Schema::new(&[#(#lines),*]);
    }
}
