//! What lets a struct stand in for the value or the list that it wraps.

use proc_macro2::TokenStream;
use quote::quote;

use super::calls::Call;
use super::context::{Context, ident};
use crate::plan::{Item, Member, Ty, ValueTrait};

pub(super) fn of_value(context: &Context, item: &Item) -> Vec<Call> {
    let Some((field, slot)) = item
        .value_field()
        .and_then(|own| Some((own, own.slot.as_ref()?)))
    else {
        return Vec::new();
    };
    let (name, field) = (ident(&item.naming.name), ident(&field.naming.name));
    let (value, mut rows, mut foreign) = (context.ty(&slot.ty), Vec::new(), None);
    for own in &item.value_traits {
        match own {
            ValueTrait::PartialEq => rows.push(quote!(PartialEq)),
            ValueTrait::Display => rows.push(quote!(Display)),
            ValueTrait::From => rows.push(quote!(From(#value))),
            ValueTrait::FromText => rows.push(quote!(From(&str))),
            ValueTrait::FromStr => rows.push(quote!(FromStr)),
            ValueTrait::TryFromText => rows.push(quote!(TryFrom(&str))),
            ValueTrait::TryFrom(ty) => {
                let ty = context.ty(ty);
                rows.push(quote!(TryFrom(#ty)));
            }
            ValueTrait::FromPair(attribute) => {
                rows.extend(pairs(context, item, &item.members[*attribute]))
            }
            ValueTrait::Foreign(plain) => {
                let plain = ident(plain);
                foreign = Some(Call::new("from_foreign", quote!(#name, #plain)));
            }
        }
    }
    let wraps = (!rows.is_empty())
        .then(|| Call::new("wraps", quote!(#name, #field: #value)).with_rows(rows));
    wraps.into_iter().chain(foreign).collect()
}

/// An attribute that is a `String` can be given as a `&str` too.
fn pairs(context: &Context, item: &Item, attribute: &Member) -> Vec<TokenStream> {
    let arguments = item.in_order().filter(|field| field.is_required());
    let arguments = Vec::from_iter(arguments.map(|field| ident(&field.naming.name)));
    let (name, mut given) = (ident(&attribute.naming.name), Vec::new());
    for slot in attribute.slot.iter() {
        given.push(context.ty(&slot.ty));
        given.extend((*context.plan.unalias(&slot.ty) == Ty::String).then(|| quote!(&str)));
    }
    let row = |given| quote!(FromPair(#name: #given, [#(#arguments),*]));
    given.iter().map(row).collect()
}

pub(super) fn of_list(context: &Context, item: &Item) -> Option<Call> {
    let field = item.collected_field().filter(|_| !item.is_plain)?;
    let ty = context.ty(&field.slot.as_ref()?.ty);
    let (name, field) = (ident(&item.naming.name), ident(&field.naming.name));
    let is_free = item
        .members
        .iter()
        .all(|own| own.getter.as_deref() != Some("iter"));
    let iter = is_free.then(|| quote!(, iter));
    Some(Call::new("iterates", quote!(#name, #field: #ty #iter)))
}
