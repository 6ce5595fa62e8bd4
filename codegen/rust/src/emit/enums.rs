//! Enums, and the readers and writers of those that stand for elements.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::{Context, docs, ident, number, particle_in_group};
use crate::plan::{Item, Member, Occurs, Shape, Source};

/// The enum itself, and the comments of its variants as data.
pub(super) fn definition(context: &Context, item: &Item) -> TokenStream {
    let (attributes, name) = (context.attributes(item), ident(&item.naming.name));
    let variants = item.members.iter().map(|variant| {
        let (docs, name) = (docs(&variant.docs), ident(&variant.naming.name));
        let data = variant.slot.iter().map(|slot| context.slot(slot));
        quote!(#docs #name #((#data))*)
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

pub(super) fn choice(context: &Context, item: &Item, width: u32) -> TokenStream {
    let (reads, writes): (Vec<_>, Vec<_>) = item.members.iter().map(choice_arms).unzip();
    let (name, width, definition) = (
        ident(&item.naming.name),
        number(width),
        definition(context, item),
    );
    let some = context.prelude("Some");
    let option = context.prelude("Option");
    let at = if item
        .members
        .iter()
        .all(|variant| matches!(variant.source, Source::Text))
    {
        quote!(_)
    } else {
        quote!(at)
    };
    let markers = markers(context, item);
    quote! {
        #definition
        #markers
        impl rt::Term for #name {
            const GROUP: #option<u32> = #some(#width);
            fn read(reader: &mut rt::Reader, at: u32) -> rt::Result<Self> {
                match reader.branch(at)? { #(#reads,)* _ => reader.unexpected() }
            }
            fn write(&self, writer: &mut rt::Writer, #at: u32) {
                match self { #(#writes,)* }
            }
        }
    }
}

/// A variant's arm in the reader and in the writer.
fn choice_arms(variant: &Member) -> (TokenStream, TokenStream) {
    let name = ident(&variant.naming.name);
    let Source::Particles(ranges) = &variant.source else {
        return (
            quote!(rt::TEXT => reader.text(Self::#name)),
            quote!(Self::#name(text) => writer.text(text)),
        );
    };
    let patterns = ranges.iter().map(|range| {
        let (first, last) = (number(range.start), number(range.end - 1));
        if range.len() == 1 {
            quote!(#first)
        } else {
            quote!(#first..=#last)
        }
    });
    let at = particle_in_group(ranges[0].start);
    let (read, write) = match variant.slot.as_ref().map(|slot| slot.occurs) {
        None => (
            quote!(reader.marker(Self::#name)),
            quote!(Self::#name => writer.marker(#at)),
        ),
        Some(Occurs::NonEmpty) => (
            quote!(reader.run(#at, Self::#name)),
            quote!(Self::#name(run) => writer.many(#at, run)),
        ),
        Some(_) => (
            quote!(reader.variant(#at, Self::#name)),
            quote!(Self::#name(value) => writer.one(#at, value)),
        ),
    };
    (quote!(#(#patterns)|* => #read), write)
}

/// An enum chosen by the name of the element or of its type.
pub(super) fn by_name(context: &Context, item: &Item) -> TokenStream {
    let (name, definition) = (ident(&item.naming.name), definition(context, item));
    if item.members.is_empty() {
        return quote!(#definition rt::no_element!(#name););
    }
    let (chooser, announcer) = match item.shape {
        Shape::Derived => (ident("type_in"), ident("typed")),
        _ => (ident("element_in"), ident("named")),
    };
    let (mut numbered, mut undeclared) = (Vec::new(), None);
    for variant in &item.members {
        let name = ident(&variant.naming.name);
        let id = match variant.source {
            Source::Type(id) => number(id.0),
            Source::Element(id) => number(id.0),
            _ => {
                undeclared = Some(quote!(, #name));
                continue;
            }
        };
        numbered.push(quote!(#name = #id));
    }
    quote! {
        #definition
        rt::by_name!(#name, SCHEMA, #chooser, #announcer, [#(#numbered),*] #undeclared);
    }
}
