//! Methods and traits for the fields that several structs share.

use proc_macro2::TokenStream;
use quote::quote;

use super::calls::Call;
use super::context::{Context, docs, ident};
use super::layout::Code;
use crate::plan::{Item, Member, Occurs, SharedTrait, Ty, View, code};

pub(super) fn base_fields(context: &Context, item: &Item) -> Option<Call> {
    item.views.first()?;
    let holds_struct = |variant: &&Member| {
        context
            .plan
            .held_by(variant)
            .is_some_and(|own| own.shape.is_struct())
    };
    let (structs, enums): (Vec<_>, Vec<_>) = item.members.iter().partition(holds_struct);
    let [structs, enums] =
        [structs, enums].map(|own| own.into_iter().map(|own| ident(&own.naming.name)));
    let name = ident(&item.naming.name);
    let rows = item
        .views
        .iter()
        .map(|view| row(context, view, &view.field));
    Some(Call::new("base_fields", quote!(#name, [#(#structs),*], [#(#enums),*])).with_rows(rows))
}

pub(super) fn shared_trait(context: &Context, shared: &SharedTrait) -> Code {
    let summary = docs(&[format!(
        "The fields that a struct has from {}.",
        code(&shared.source)
    )]);
    let name = ident(&shared.name);
    let methods = shared.views.iter().map(|view| {
        let (method, seen) = (ident(&view.name), shown(context, view));
        quote! {
            /// The field of this name.
            fn #method(&self) -> #seen;
        }
    });
    let calls = shared.implementors.iter().map(|(id, fields)| {
        let holder = context.ty(&Ty::Item(*id));
        let rows = shared
            .views
            .iter()
            .zip(fields)
            .map(|(view, field)| row(context, view, field));
        Call::new("shares", quote!(#name, #holder)).with_rows(rows)
    });
    Code(
        quote!(#summary pub trait #name { #(#methods)* }),
        calls.collect(),
    )
}

fn row(context: &Context, view: &View, field: &str) -> TokenStream {
    let (method, field, seen) = (ident(&view.name), ident(field), shown(context, view));
    quote!(#method(#field) => #seen)
}

/// The type that a method gives for a field.
fn shown(context: &Context, view: &View) -> TokenStream {
    let (ty, option) = (context.ty(&view.ty), context.prelude("Option"));
    match (view.occurs, *context.plan.unalias(&view.ty) == Ty::String) {
        (Occurs::One, true) => quote!(&str),
        (Occurs::One, false) => quote!(&#ty),
        (Occurs::Optional, true) => quote!(#option<&str>),
        (Occurs::Optional, false) => quote!(#option<&#ty>),
        _ => quote!(&[#ty]),
    }
}
