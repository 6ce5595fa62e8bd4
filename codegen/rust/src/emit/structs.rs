//! Structs, with their constructors, readers and writers.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use xsdc_compiler::model::TypeId;

use super::context::{Context, docs, ident, number, particle_in_group};
use crate::plan::{Item, Member, Occurs, Slot, Source, Ty};

struct Field<'a> {
    name: Ident,
    member: &'a Member,
    slot: &'a Slot,
}

fn fields(item: &Item) -> Vec<Field<'_>> {
    let members = item.members.iter();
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
) -> TokenStream {
    let (name, id, fields) = (
        ident(&item.naming.name),
        number(schema_type.0),
        fields(item),
    );
    let at = |offset| number(offset).into_token_stream();
    let read = if unordered {
        read_unordered(context, &fields)
    } else {
        read_in_order(context, &fields, at)
    };
    let write = fields.iter().map(|field| field.write(at));
    let (reader, writer) = if fields.is_empty() {
        (quote!(_), quote!(_))
    } else {
        (quote!(reader), quote!(writer))
    };
    let definition = definition(context, item, &fields);
    quote! {
        #definition
        rt::complex_type!(#name, SCHEMA, #id);
        impl rt::Content for #name {
            fn read(#reader: &mut rt::Reader) -> rt::Result<Self> { #read }
            fn write(&self, #writer: &mut rt::Writer) { #(#write;)* }
        }
    }
}

pub(super) fn sequence(context: &Context, item: &Item, width: u32) -> TokenStream {
    let (name, width, fields) = (ident(&item.naming.name), number(width), fields(item));
    let read = read_in_order(context, &fields, particle_in_group);
    let write = fields.iter().map(|field| field.write(particle_in_group));
    let (option, some) = (context.prelude("Option"), context.prelude("Some"));
    let definition = definition(context, item, &fields);
    quote! {
        #definition
        impl rt::Term for #name {
            const GROUP: #option<u32> = #some(#width);
            fn read(reader: &mut rt::Reader, at: u32) -> rt::Result<Self> { #read }
            fn write(&self, writer: &mut rt::Writer, at: u32) { #(#write;)* }
        }
    }
}

fn definition(context: &Context, item: &Item, fields: &[Field]) -> TokenStream {
    let (attributes, name) = (context.attributes(item), ident(&item.naming.name));
    let declarations = fields.iter().map(|field| {
        let (docs, name, ty) = (
            docs(&field.member.docs),
            &field.name,
            context.slot(field.slot),
        );
        let serde = (context.plan.serde && !field.slot.occurs.is_required())
            .then(|| quote!(#[serde(default)]));
        quote!(#docs #serde pub #name: #ty)
    });
    let new = constructor(context, fields);
    let setters = fields.iter().filter_map(|field| field.setter(context));
    let getters = fields.iter().filter_map(|field| field.getter(context));
    let collect = item.collected_field().and_then(|field| {
        let (ty, setter) = (
            context.ty(&field.slot.as_ref()?.ty),
            field.setter.iter().map(|setter| ident(setter)),
        );
        Some(quote!(rt::collection!(#name, #ty #(, #setter)*);))
    });
    quote! {
        #attributes pub struct #name { #(#declarations),* }
        impl #name { #new #(#setters)* #(#getters)* }
        #collect
    }
}

fn constructor(context: &Context, fields: &[Field]) -> TokenStream {
    let required = || {
        fields
            .iter()
            .filter(|field| field.slot.occurs.is_required())
    };
    let parameters = required().map(|field| {
        let (name, ty) = (
            &field.name,
            context.slot(&Slot {
                boxed: false,
                ..field.slot.clone()
            }),
        );
        let into = context.prelude("Into");
        if field.is_string(context) {
            quote!(#name: impl #into<#ty>)
        } else {
            quote!(#name: #ty)
        }
    });
    let values = fields.iter().map(|field| {
        let name = &field.name;
        let (none, vec, boxed) = (
            context.prelude("None"),
            context.prelude("Vec"),
            context.prelude("Box"),
        );
        match field.slot.occurs {
            Occurs::Optional => quote!(#name: #none),
            Occurs::Many => quote!(#name: #vec::new()),
            _ if field.slot.boxed => quote!(#name: #boxed::new(#name)),
            _ if field.is_string(context) => quote!(#name: #name.into()),
            _ => quote!(#name),
        }
    });
    let body = if required().next().is_none() {
        quote!(Self::default())
    } else {
        quote!(Self { #(#values),* })
    };
    quote! {
        /// A value that has only the required parts.
        pub fn new(#(#parameters),*) -> Self { #body }
    }
}

/// Fields are evaluated as written: the attributes, then the children in the schema's order.
fn read_in_order(
    context: &Context,
    fields: &[Field],
    at: impl Fn(u32) -> TokenStream + Copy,
) -> TokenStream {
    let values = fields.iter().map(|field| {
        let (name, read) = (&field.name, field.read(at));
        quote!(#name: #read?)
    });
    let ok = context.prelude("Ok");
    quote!(#ok(Self { #(#values),* }))
}

fn read_unordered(context: &Context, fields: &[Field]) -> TokenStream {
    let (ok, some, none) = (
        context.prelude("Ok"),
        context.prelude("Some"),
        context.prelude("None"),
    );
    let (mut locals, mut arms, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (index, field) in fields.iter().enumerate() {
        let (name, local) = (&field.name, format_ident!("part_{index}"));
        if let Source::Particles(ranges) = &field.member.source {
            let at = number(ranges[0].start);
            locals.push(quote!(let mut #local = #none;));
            arms.push(quote!(#at => #local = #some(reader.one(#at)?)));
            values.push(if field.slot.occurs.is_required() {
                quote!(#name: reader.present(#local)?)
            } else {
                quote!(#name: #local)
            });
        } else {
            let read = field.read(|offset| number(offset).into_token_stream());
            locals.push(quote!(let #local = #read?;));
            values.push(quote!(#name: #local));
        }
    }
    quote! {
        #(#locals)*
        loop {
            match reader.branch(0)? { #(#arms,)* _ => break }
        }
        #ok(Self { #(#values),* })
    }
}

impl Field<'_> {
    fn is_string(&self, context: &Context) -> bool {
        !self.slot.occurs.is_list() && *context.plan.unalias(&self.slot.ty) == Ty::String
    }

    /// The reader and the writer have a method of the same name for each kind of field.
    fn access(&self, at: impl Fn(u32) -> TokenStream) -> (Ident, Option<TokenStream>) {
        let (method, place) = match (&self.member.source, self.slot.occurs) {
            (Source::Attribute { number: place, .. }, occurs) => {
                let method = if occurs.is_required() {
                    "attribute"
                } else {
                    "optional_attribute"
                };
                (method, Some(number(*place).into_token_stream()))
            }
            (Source::Particles(ranges), Occurs::One) => ("one", Some(at(ranges[0].start))),
            (Source::Particles(ranges), Occurs::Optional) => {
                ("optional", Some(at(ranges[0].start)))
            }
            (Source::Particles(ranges), _) => ("many", Some(at(ranges[0].start))),
            (Source::AnyAttributes, _) => ("any_attributes", None),
            (Source::Mixed, _) => ("mixed", None),
            _ => ("content", None),
        };
        (ident(method), place)
    }

    fn read(&self, at: impl Fn(u32) -> TokenStream) -> TokenStream {
        let (method, place) = self.access(at);
        quote!(reader.#method(#place))
    }

    fn write(&self, at: impl Fn(u32) -> TokenStream) -> TokenStream {
        let ((method, place), name) = (self.access(at), &self.name);
        let place = place.into_iter();
        quote!(writer.#method(#(#place,)* &self.#name))
    }

    fn setter(&self, context: &Context) -> Option<TokenStream> {
        let (setter, name, ty) = (
            ident(self.member.setter.as_ref()?),
            &self.name,
            context.ty(&self.slot.ty),
        );
        let kind = ident(match self.slot {
            Slot {
                occurs: Occurs::Many,
                ..
            } => "many",
            Slot { boxed: true, .. } => "boxed",
            _ if self.is_string(context) => "text",
            _ => "optional",
        });
        Some(quote!(rt::setter!(#setter, #name, #kind, #ty);))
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
        Some(quote! {
            /// The attribute, or the schema's value for it when it is absent.
            pub fn #getter(&self) -> #ty {
                rt::or_default(&self.#name, #text, &[#(#prefixes),*])
            }
        })
    }
}
