//! Structs, with their constructors and the rows from which the runtime's macros make the rest.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use xsdc_compiler::model::TypeId;

use super::calls::Call;
use super::context::{Context, Gaps, docs, ident, number};
use super::layout::Code;
use super::{conveniences, wrappers};
use crate::plan::{Item, Member, Occurs, Shape, Slot, Source};

struct Field<'a> {
    name: Ident,
    member: &'a Member,
    slot: &'a Slot,
}

fn fields<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<Field<'a>> {
    members
        .filter_map(|member| {
            Some(Field {
                name: ident(&member.naming.name),
                member,
                slot: member.slot.as_ref()?,
            })
        })
        .collect()
}

pub(super) fn complex(
    context: &Context,
    item: &Item,
    schema_type: TypeId,
    unordered: bool,
) -> Code {
    let (head, traits) = (context.head(item, schema_type), context.macro_traits(item));
    let order = ident(if unordered { "any_order" } else { "in_order" });
    let open = item
        .members
        .last()
        .filter(|field| matches!(field.source, Source::OpenContent));
    let open = open.map(|field| ident(&field.naming.name)).into_iter();
    with_call(
        context,
        item,
        Call::new("complex", quote!(#head, #order, #traits #(, open #open)*)),
    )
}

pub(super) fn sequence(context: &Context, item: &Item, width: u32) -> Code {
    let (name, width, traits) = (
        ident(&item.naming.name),
        number(width),
        context.macro_traits(item),
    );
    with_call(
        context,
        item,
        Call::new("sequence", quote!(#name, #width, #traits)),
    )
}

/// The struct, then `call` with a row for each field, then the macros that only some structs need.
fn with_call(context: &Context, item: &Item, call: Call) -> Code {
    let (name, mut gaps) = (ident(&item.naming.name), Gaps::default());
    let fields = fields(item.members.iter());
    let rows = fields.iter().map(|field| {
        let (name, kind) = (&field.name, field.kind(&item.shape));
        let (gap, setter) = (gaps.before(field.member), field.setter(context));
        quote!(#name: #kind #gap #setter)
    });
    let mut calls = vec![call.with_rows(rows)];
    if let Some((field, slot)) = item
        .collected_field()
        .and_then(|field| Some((field, field.slot.as_ref()?)))
    {
        let (ty, setter) = (
            context.ty(&slot.ty),
            field.setter.iter().map(|name| ident(name)),
        );
        calls.push(Call::new("collection", quote!(#name, #ty #(, #setter)*)));
    }
    if let (true, [others @ .., content]) = (item.is_mixed(), &fields[..]) {
        let (equality, content) = (
            ident(if item.traits.eq { "Eq" } else { "PartialEq" }),
            &content.name,
        );
        let others = others.iter().map(|Field { name, .. }| quote!(#name));
        calls.push(
            Call::new("mixed_equality", quote!(#name, #equality, #content)).with_rows(others),
        );
    }
    calls.extend(wrappers::of_list(context, item));
    calls.extend(wrappers::of_value(context, item));
    calls.extend(conveniences::branches(context, item));
    Code(definition(context, item), calls)
}

fn definition(context: &Context, item: &Item) -> TokenStream {
    let fields = &fields(item.in_order());
    let (attributes, name) = (context.attributes(item), ident(&item.naming.name));
    let declarations = fields.iter().map(|field| {
        let (docs, name, ty) = (
            docs(&field.member.docs),
            &field.name,
            context.slot(field.slot),
        );
        let serde = (context.plan.serde && !field.slot.occurs.is_required())
            .then(|| quote!(#[serde(default)]));
        let floats = context.float_attribute(field.slot);
        quote!(#docs #serde #floats pub #name: #ty)
    });
    let constants = item
        .constants
        .iter()
        .map(|constant| conveniences::constant(context, item, constant));
    let new = constructor(context, fields);

    let getters = fields.iter().filter_map(|field| field.getter(context));
    quote! {
        #attributes pub struct #name { #(#declarations),* }
        impl #name { #(#constants)* #new #(#getters)* }
    }
}

fn constructor(context: &Context, fields: &[Field]) -> TokenStream {
    let parameters: Vec<_> = fields
        .iter()
        .filter_map(|field| context.parameter(field.member))
        .collect();
    let values = fields.iter().map(|field| {
        let name = &field.name;
        let (none, vec, boxed) = (
            context.prelude("None"),
            context.prelude("Vec"),
            context.prelude("Box"),
        );
        match field.slot.occurs {
            Occurs::Optional => quote!(#name: #none),
            Occurs::ZeroOrMore => quote!(#name: #vec::new()),
            _ if field.slot.boxed => quote!(#name: #boxed::new(#name)),
            _ if context.is_string(field.slot) => quote!(#name: #name.into()),
            _ => quote!(#name),
        }
    });
    let body = if parameters.is_empty() {
        quote!(Self::default())
    } else {
        quote!(Self { #(#values),* })
    };
    quote! {
        /// A value that has only the required parts.
        pub fn new(#(#parameters),*) -> Self { #body }
    }
}

impl Field<'_> {
    /// The runtime's method that reads and writes it, with a `?` if reading it can fail at once.
    fn kind(&self, owner: &Shape) -> TokenStream {
        match (&self.member.source, self.slot.occurs) {
            (Source::Attribute { .. }, Occurs::One) => quote!(attribute?),
            (Source::Attribute { .. }, _) => quote!(optional_attribute),
            (Source::AnyAttributes, _) => quote!(any_attributes),
            (Source::OpenContent, _) => quote!(open_content),
            (Source::Value, _) => quote!(content?),
            (Source::Mixed, _) => quote!(mixed?),
            (_, Occurs::One) => quote!(one?),
            (_, Occurs::Optional) => quote!(optional),
            (_, Occurs::OneOrMore) if matches!(owner, Shape::Sequence { .. }) => {
                quote!(one_or_more)
            }
            _ => quote!(many),
        }
    }

    fn setter(&self, context: &Context) -> Option<TokenStream> {
        let (setter, ty) = (
            ident(self.member.setter.as_ref()?),
            context.ty(&self.slot.ty),
        );
        let (into, iterable) = (context.prelude("Into"), context.prelude("IntoIterator"));
        let parameter = match self.slot.occurs {
            Occurs::ZeroOrMore => quote!(list: impl #iterable<Item = #ty>),
            _ if self.slot.boxed => quote!(boxed: #ty),
            _ if context.is_string(self.slot) => quote!(text: impl #into<#ty>),
            _ => quote!(some: #ty),
        };
        Some(quote!(=> #setter(#parameter)))
    }

    fn getter(&self, context: &Context) -> Option<TokenStream> {
        let Source::Attribute {
            default: Some(default),
            ..
        } = &self.member.source
        else {
            return None;
        };
        let (getter, name, ty) = (
            ident(self.member.getter.as_ref()?),
            &self.name,
            context.ty(&self.slot.ty),
        );
        let text = &default.text;
        let prefixes = default
            .namespaces
            .iter()
            .map(|(prefix, namespace)| quote!((#prefix, #namespace)));
        let arguments = quote!(&self.#name, #text, &[#(#prefixes),*]);
        if context.plan.holds_mapped(&self.slot.ty) {
            return Some(quote! {
                /// The attribute, or the schema's value for it when it is absent. The error says
                /// that a mapped type refuses the schema's value.
                pub fn #getter(&self) -> rt::Result<#ty> {
                    rt::try_or_default(#arguments)
                }
            });
        }
        Some(quote! {
            /// The attribute, or the schema's value for it when it is absent.
            pub fn #getter(&self) -> #ty {
                rt::or_default(#arguments)
            }
        })
    }
}
