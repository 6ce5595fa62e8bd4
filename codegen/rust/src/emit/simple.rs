//! Newtypes, enumerations and unions. The runtime's macros supply what all of a kind share.

use proc_macro2::TokenStream;
use quote::quote;
use xsdc_compiler::model::TypeId;

use super::calls::Call;
use super::context::{Context, ident};
use super::enums::definition;
use super::layout::Code;
use crate::plan::{Item, Source, Ty};

pub(super) fn newtype(
    context: &Context,
    item: &Item,
    schema_type: TypeId,
    value: &Ty,
    spelled: bool,
    prefixed: bool,
) -> Code {
    let (attributes, name) = (context.attributes(item), ident(&item.naming.name));
    let (head, ty) = (context.head(item, schema_type), context.ty(value));
    let (stored, call) = match value {
        Ty::String => (quote!(rt::SmolStr), Call::new("text_type", head)),
        _ => {
            let stored = if spelled {
                quote!(rt::Spelled<#ty>)
            } else {
                ty.clone()
            };
            let is_checked = !prefixed;
            (
                stored,
                Call::new("value_type", quote!(#head, #ty, #is_checked)),
            )
        }
    };
    let mut calls = vec![call];
    calls.extend(match value {
        Ty::String => Some(Call::new("equals_str", quote!(#name))),
        Ty::Runtime("HexBinary" | "Base64Binary") => {
            Some(Call::new("binary_type", quote!(#name, #ty)))
        }
        _ => value
            .converts_from_other_crates()
            .map(ident)
            .map(|value| Call::new("from_foreign", quote!(#name, #value))),
    });
    with_serde(
        context,
        item,
        schema_type,
        quote!(#attributes pub struct #name(#stored);),
        calls,
    )
}

pub(super) fn enumeration(context: &Context, item: &Item, schema_type: TypeId) -> Code {
    let rows = item.in_order().filter_map(|variant| {
        let (name, Source::Literal(text)) = (ident(&variant.naming.name), &variant.source) else {
            return None;
        };
        Some(quote!(#name => #text))
    });
    let in_schema = item
        .members
        .iter()
        .map(|variant| ident(&variant.naming.name));
    let in_schema = (!item.order.is_sorted()).then(|| quote!(, in_schema[#(#in_schema),*]));
    let head = context.head(item, schema_type);
    let call = Call::new("enumeration", quote!(#head #in_schema)).with_rows(rows);
    with_serde(
        context,
        item,
        schema_type,
        definition(context, item),
        vec![call],
    )
}

pub(super) fn union(context: &Context, item: &Item, schema_type: TypeId) -> Code {
    let members = item
        .members
        .iter()
        .map(|variant| ident(&variant.naming.name));
    let listed = item
        .members
        .iter()
        .filter(|variant| matches!(variant.source, Source::UnionMember { listed: true, .. }));
    let listed = listed.map(|variant| ident(&variant.naming.name));
    let head = context.head(item, schema_type);
    let call = Call::new(
        "union_type",
        quote!(#head, [#(#members),*], listed[#(#listed),*]),
    );
    with_serde(
        context,
        item,
        schema_type,
        definition(context, item),
        vec![call],
    )
}

fn with_serde(
    context: &Context,
    item: &Item,
    schema_type: TypeId,
    definition: TokenStream,
    mut calls: Vec<Call>,
) -> Code {
    if context.plan.serde {
        calls.push(Call::new("serde_as_text", context.head(item, schema_type)));
    }
    Code(definition, calls)
}
