//! Newtypes, enumerations and unions. The runtime's macros supply what all of a kind share.

use proc_macro2::TokenStream;
use quote::quote;
use xsdc_compiler::model::TypeId;

use super::context::{Context, ident, number};
use super::enums::definition;
use crate::plan::{Item, Source, Ty};

pub(super) fn newtype(
    context: &Context,
    item: &Item,
    schema_type: TypeId,
    value: &Ty,
    spelled: bool,
    prefixed: bool,
) -> TokenStream {
    let (attributes, name, id) = (
        context.attributes(item),
        ident(&item.naming.name),
        number(schema_type.0),
    );
    let serde = serde(context, item);
    if *value == Ty::String {
        return quote!(#attributes pub struct #name(rt::SmolStr); rt::text_type!(#name, SCHEMA, #id); #serde);
    }
    let is_binary = matches!(value, Ty::Runtime("HexBinary" | "Base64Binary"));
    let value = context.ty(value);
    let stored = if spelled {
        quote!(rt::Spelled<#value>)
    } else {
        value.clone()
    };
    let binary = is_binary.then(|| quote!(rt::binary_type!(#name, #value);));
    let checked = !prefixed;
    quote! {
        #attributes pub struct #name(#stored);
        rt::value_type!(#name, SCHEMA, #id, #value, #checked);
        #binary
        #serde
    }
}

pub(super) fn enumeration(
    context: &Context,
    item: &Item,
    schema_type: TypeId,
    repeats: &[u32],
) -> TokenStream {
    let (name, id) = (ident(&item.naming.name), number(schema_type.0));
    let repeats = repeats.iter().copied().map(number);
    let variants: Vec<_> = item
        .members
        .iter()
        .map(|variant| ident(&variant.naming.name))
        .collect();
    let texts = item
        .members
        .iter()
        .filter_map(|variant| match &variant.source {
            Source::Literal(text) => Some(text),
            _ => None,
        });
    let (definition, serde) = (definition(context, item), serde(context, item));
    quote! {
        #definition
        impl #name {
            /// Every value, in the schema's order.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];
            /// The value as the schema spells it.
            pub const fn as_str(self) -> &'static str {
                match self { #(Self::#variants => #texts,)* }
            }
        }
        rt::enumeration_type!(#name, SCHEMA, #id, [#(#repeats),*]);
        #serde
    }
}

pub(super) fn union(context: &Context, item: &Item, schema_type: TypeId) -> TokenStream {
    let (name, id) = (ident(&item.naming.name), number(schema_type.0));
    let members = item
        .members
        .iter()
        .map(|variant| ident(&variant.naming.name));
    let listed = item
        .members
        .iter()
        .filter(|variant| matches!(variant.source, Source::UnionMember { listed: true }));
    let listed = listed.map(|variant| ident(&variant.naming.name));
    let (definition, serde) = (definition(context, item), serde(context, item));
    quote! {
        #definition
        rt::union_type!(#name, SCHEMA, #id, [#(#members),*], listed[#(#listed),*]);
        #serde
    }
}

fn serde(context: &Context, item: &Item) -> Option<TokenStream> {
    let name = ident(&item.naming.name);
    context
        .plan
        .serde
        .then(|| quote!(rt::serde_as_text!(#name);))
}
