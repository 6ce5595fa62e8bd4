//! Constants for fixed values, methods for the branches of a choice, and `From` for enums.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::calls::Call;
use super::context::{Context, docs, ident};
use crate::plan::{Branch, Constant, ConstantValue, Item, Member, Occurs, Slot, Ty};

pub(super) fn constant(context: &Context, holder: &Item, constant: &Constant) -> TokenStream {
    let (ty, value) = match &constant.value {
        ConstantValue::Boolean(value) => (quote!(bool), quote!(#value)),
        ConstantValue::Integer(ty, value) => {
            let value = Literal::i128_unsuffixed(*value);
            (context.ty(&Ty::Primitive(ty)), quote!(#value))
        }
        ConstantValue::Variant(id, place) => {
            let ty = context.ty(&Ty::Item(*id));
            let variant = ident(&context.plan[*id].members[*place].naming.name);
            (ty.clone(), quote!(#ty::#variant))
        }
        ConstantValue::Text(text) => (quote!(&'static str), quote!(#text)),
    };
    let field = &holder.members[constant.field].naming.name;
    let docs = docs(&[format!(
        "The only value that the schema allows for `{field}`."
    )]);
    let name = ident(&constant.name);
    quote!(#docs pub const #name: #ty = #value;)
}

/// One call for each choice that `holder` has methods for.
pub(super) fn branches(context: &Context, holder: &Item) -> Vec<Call> {
    let call = |branches: &[Branch]| {
        let Branch {
            field,
            choice,
            constructs,
            ..
        } = branches[0];
        let (name, chosen) = (ident(&holder.naming.name), &holder.members[field]);
        let parameters = |places: &[usize]| {
            let fields = places.iter().map(|&place| &holder.members[place]);
            let parameters = fields.filter_map(|field| context.parameter(field));
            quote!([#(#parameters),*])
        };
        let kind = match chosen.slot.as_ref().map(|slot| slot.occurs) {
            _ if constructs => {
                let around = holder.order.split(|&place| place == field).map(parameters);
                quote!((new #(#around)*))
            }
            Some(Occurs::Optional) => quote!((optional)),
            _ => quote!((required)),
        };
        let (field, choice) = (ident(&chosen.naming.name), context.ty(&Ty::Item(choice)));
        let rows = branches.iter().map(|branch| row(context, branch));
        Call::new("branches", quote!(#name, #field: #choice, #kind)).with_rows(rows)
    };
    let of_one_choice = |one: &Branch, other: &Branch| one.field == other.field;
    holder.branches.chunk_by(of_one_choice).map(call).collect()
}

fn row(context: &Context, branch: &Branch) -> TokenStream {
    let variant = &context.plan[branch.choice].members[branch.variant];
    let names = [&variant.naming.name, &branch.builder, &branch.accessor];
    let [name, builder, accessor] = names.map(|name| ident(name));
    let Some(slot) = &variant.slot else {
        return quote!(#name => #builder() #accessor());
    };
    let seen = match context.is_string(slot) {
        true => quote!(str),
        false => context.unboxed(slot),
    };
    let given = context.argument(slot);
    quote!(#name => #builder(#given) #accessor(#seen))
}

pub(super) fn conversions(context: &Context, item: &Item) -> Option<Call> {
    let row = |variant: &Member| {
        let slot: &Slot = variant.slot.as_ref().filter(|_| variant.converts)?;
        let (name, ty) = (ident(&variant.naming.name), context.unboxed(slot));
        Some(quote!(#name(#ty)))
    };
    let rows: Vec<_> = item.members.iter().filter_map(row).collect();
    let name = ident(&item.naming.name);
    (!rows.is_empty()).then(|| Call::new("from_members", quote!(#name)).with_rows(rows))
}
