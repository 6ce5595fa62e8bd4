//! The module `operations`: a module for each SOAP binding, with a constant for each operation.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::{Context, docs, ident};
use super::layout::{self, Code};
use crate::plan::{PlannedBinding, PlannedMessage, PlannedOperation, code};

/// `context` is the view from inside a binding's module.
pub(super) fn push(out: &mut String, context: &Context) {
    layout::push_module(
        out,
        1,
        "The SOAP operations, in a module for each binding.",
        "operations",
        |out| {
            layout::push(out, 2, quote!(super::rt::require_soap!();));
            for binding in &context.plan.bindings {
                let version = if binding.is_soap_1_2 { "1.2" } else { "1.1" };
                let name = code(binding.naming.written.as_deref().unwrap_or_default());
                let docs = format!("The binding {name}, which speaks SOAP {version}.");
                layout::push_module(out, 2, &docs, &binding.naming.name, |out| {
                    push_binding(out, context, binding)
                });
            }
        },
    );
}

fn push_binding(out: &mut String, context: &Context, binding: &PlannedBinding) {
    let version = if binding.is_soap_1_2 { "V1_2" } else { "V1_1" };
    let (names, token) = (
        binding.operations.iter().map(|own| ident(&own.naming.name)),
        ident(version),
    );
    let head = quote! {
        use super::super::{__schema, rt};
        use rt::soap::{Binding, Operation, Side, Signature, Version};
        /// All these operations, for a server.
        pub const BINDING: Binding = Binding::new(Version::#token, &[#(#names.signature),*]);
    };
    layout::push(out, 3, head);
    layout::push_each(out, 3, &binding.operations, |own| {
        Code(operation(context, own, version), Vec::new())
    });
}

fn operation(context: &Context, operation: &PlannedOperation, version: &str) -> TokenStream {
    let elements = &context.plan.elements;
    let key = |&place: &usize| context.keys.of_element(elements[place].id.0);
    let optional =
        |value: Option<TokenStream>| value.map_or(quote!(None), |value| quote!(Some(#value)));
    let side = |message: &PlannedMessage| {
        let body = optional(message.body.as_ref().map(key).map(|key| quote!(#key)));
        let (headers, action) = (message.headers.iter().map(key), &message.addressing_action);
        quote!(Side { body: #body, headers: &[#(#headers),*], addressing_action: #action })
    };
    let PlannedOperation {
        name,
        action,
        request,
        response,
        ..
    } = operation;
    let [input, output] = [Some(request), response.as_ref()].map(|message| {
        message
            .and_then(|own| own.body)
            .map_or(quote!(()), |place| context.ty(&elements[place].ty))
    });
    let (request, response) = (side(request), optional(response.as_ref().map(side)));
    let (docs, constant) = (docs(&operation.docs), ident(&operation.naming.name));
    let (faults, version) = (operation.faults.iter().map(key), ident(version));
    quote! {
        #docs
        pub const #constant: Operation<#input, #output> = Operation::new(Signature {
            schema: __schema, version: Version::#version, name: #name, action: #action,
            request: #request, response: #response, faults: &[#(#faults),*],
        });
    }
}
