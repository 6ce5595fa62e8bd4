//! Enums, and the readers and writers of those that stand for elements.

use proc_macro2::TokenStream;
use quote::quote;

use super::calls::Call;
use super::context::{Context, Gaps, docs, ident, number};
use super::layout::Code;
use super::{conveniences, views};
use crate::plan::{Item, Member, Occurs, Shape, Source};

/// The enum itself, and the comments of its variants as data.
pub(super) fn definition(context: &Context, item: &Item) -> TokenStream {
    let (attributes, name) = (context.attributes(item), ident(&item.naming.name));
    let variants = item.in_order().map(|variant| {
        let (docs, name) = (docs(&variant.docs), ident(&variant.naming.name));
        let data = variant.slot.iter().map(|slot| context.slot(slot));
        // A union goes through serde as text.
        let slot = variant
            .slot
            .as_ref()
            .filter(|_| !matches!(item.shape, Shape::Union { .. }));
        let floats = slot.and_then(|slot| context.float_attribute(slot));
        quote!(#docs #floats #name #((#data))*)
    });
    let comments = item.has_comments().then(|| comments(context, item));
    quote!(#attributes pub enum #name { #(#variants),* } #comments)
}

fn comments(context: &Context, item: &Item) -> TokenStream {
    let (name, option) = (ident(&item.naming.name), context.prelude("Option"));
    let arms = text_arms(context, item, |variant| variant.comment.as_deref());
    quote! {
        impl #name {
            /// The comment that follows this variant's declaration in the schema.
            pub const fn schema_comment(&self) -> #option<&'static str> {
                match self { #arms }
            }
        }
    }
}

/// A choice among empty elements is used as an enumeration is, so it can be listed and named.
fn markers(context: &Context, item: &Item) -> Option<TokenStream> {
    item.first_marker()?;
    let markers = item.members.iter().filter(|variant| variant.slot.is_none());
    let markers = markers.map(|variant| ident(&variant.naming.name));
    let (name, option) = (ident(&item.naming.name), context.prelude("Option"));
    let arms = text_arms(context, item, |variant| variant.element.as_deref());
    Some(quote! {
        impl #name {
            /// Every variant that is an empty element, in the schema's order.
            pub const MARKERS: &'static [Self] = &[#(Self::#markers),*];
            /// The local name of this variant's element, unless it can have several.
            pub const fn element_name(&self) -> #option<&'static str> {
                match self { #arms }
            }
        }
    })
}

/// The arms of a `match` that gives each variant's optional `text`.
fn text_arms(context: &Context, item: &Item, text: fn(&Member) -> Option<&str>) -> TokenStream {
    let (some, none) = (context.prelude("Some"), context.prelude("None"));
    let arms = item.members.iter().map(|variant| {
        let name = ident(&variant.naming.name);
        let data = variant.slot.as_ref().map(|_| quote!((_)));
        let text = text(variant).map_or_else(|| none.clone(), |text| quote!(#some(#text)));
        quote!(Self::#name #data => #text)
    });
    quote!(#(#arms,)*)
}

pub(super) fn choice(context: &Context, item: &Item, width: u32) -> Code {
    let (mut rows, mut text, mut same, mut gaps) = (Vec::new(), None, Vec::new(), Gaps::default());
    for variant in &item.members {
        let name = ident(&variant.naming.name);
        let Source::Particles(ranges) = &variant.source else {
            text = Some(quote!(, text #name));
            continue;
        };
        let kind = match variant.slot.as_ref().map(|slot| slot.occurs) {
            None => quote!(: marker),
            Some(Occurs::NonEmpty) => quote!((values): run),
            Some(_) => quote!((value): one),
        };
        let span = (ranges[0].len() > 1)
            .then(|| number(ranges[0].len() as u32))
            .into_iter();
        let gap = gaps.before(variant);
        rows.push(quote!(#name #kind #(* #span)* #gap));
        let first = number(ranges[0].start);
        same.extend(
            ranges[1..]
                .iter()
                .map(|later| number(later.start))
                .map(|later| quote!(#later = #first)),
        );
    }
    let (name, width) = (ident(&item.naming.name), number(width));
    let same = (!same.is_empty()).then(|| quote!(, same[#(#same),*]));
    let call = Call::new("choice", quote!(#name, #width #text #same)).with_rows(rows);
    let (definition, markers) = (definition(context, item), markers(context, item));
    Code(quote!(#definition #markers), vec![call])
}

/// An enum chosen by the name of the element or of its type.
pub(super) fn by_name(context: &Context, item: &Item) -> Code {
    let (name, definition) = (ident(&item.naming.name), definition(context, item));
    if item.members.is_empty() {
        return Code(definition, vec![Call::new("no_element", quote!(#name))]);
    }
    let (mut rows, mut undeclared) = (Vec::new(), None);
    for variant in &item.members {
        let name = ident(&variant.naming.name);
        let key = match variant.source {
            Source::Type(id) => context.keys.of_type(id.0).to_owned(),
            Source::Element(id) => context.keys.of_element(id.0),
            _ => {
                undeclared = Some(quote!(, or #name));
                continue;
            }
        };
        rows.push(quote!(#name = #key));
    }
    let by = ident(if item.shape == Shape::Derived {
        "by_type"
    } else {
        "by_element"
    });
    let traits = context.macro_traits(item);
    let call = Call::new("named", quote!(#name, SCHEMA, #by, #traits #undeclared));
    let calls = [
        Some(call.with_rows(rows)),
        conveniences::conversions(context, item),
        views::base_fields(context, item),
    ];
    Code(definition, calls.into_iter().flatten().collect())
}
