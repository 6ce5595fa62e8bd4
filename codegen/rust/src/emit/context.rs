//! Spells names and types as seen from one module.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use xsdc_compiler::model::TypeId;
use xsdc_compiler::records::Keys;

use crate::identifiers::is_keyword;
use crate::plan::{Item, Member, Occurs, Plan, Shape, Slot, Source, Ty};

/// What generated code uses of the prelude, and where each is found when a schema hides it.
const PRELUDE: &[(&str, &str)] = &[
    ("Box", "::std::boxed::Box"),
    ("Into", "::core::convert::Into"),
    ("IntoIterator", "::core::iter::IntoIterator"),
    ("None", "::core::option::Option::None"),
    ("Option", "::core::option::Option"),
    ("Some", "::core::option::Option::Some"),
    ("String", "::std::string::String"),
    ("Vec", "::std::vec::Vec"),
];

pub(super) struct Context<'a> {
    pub plan: &'a Plan,
    pub keys: &'a Keys<'a>,
    module: usize,
    /// How far below that module the code stands.
    depth: usize,
    /// The names of the prelude that a type of this module has too.
    hidden: HashSet<&'static str>,
}

pub(super) fn ident(name: &str) -> Ident {
    match is_keyword(name) {
        true => Ident::new_raw(name, Span::call_site()),
        false => Ident::new(name, Span::call_site()),
    }
}

pub(super) fn number(number: u32) -> Literal {
    Literal::u32_unsuffixed(number)
}

pub(super) fn docs(lines: &[String]) -> TokenStream {
    let lines = lines.iter().map(|line| {
        if line.is_empty() {
            String::new()
        } else {
            [" ", line].concat()
        }
    });
    quote!(#(#[doc = #lines])*)
}

/// Finds the particles that no member of a struct or choice begins with.
#[derive(Default)]
pub(super) struct Gaps {
    /// The particle after the last member.
    end: u32,
}

impl Gaps {
    /// Takes the members in order, and gives `after 2` for one that follows two such particles.
    pub fn before(&mut self, member: &Member) -> Option<TokenStream> {
        let Source::Particles(ranges) = &member.source else {
            return None;
        };
        let gap = ranges[0].start - std::mem::replace(&mut self.end, ranges[0].end);
        let count = number(gap);
        (gap > 0).then(|| quote!(after #count))
    }
}

/// A path that the plan has checked.
fn path(text: &str) -> TokenStream {
    text.parse().expect("the plan holds only valid paths")
}

impl<'a> Context<'a> {
    pub fn new(plan: &'a Plan, keys: &'a Keys<'a>, module: usize) -> Self {
        let types = plan.items.iter().filter(|item| item.module == module);
        let traits = plan.shared_traits.iter().filter(|_| module == 0);
        let here = types
            .map(|item| &item.naming.name)
            .chain(traits.map(|own| &own.name));
        let hides = |own: &String| {
            PRELUDE
                .iter()
                .map(|&(name, _)| name)
                .find(|&name| name == own)
        };
        Self {
            plan,
            keys,
            module,
            depth: 0,
            hidden: here.filter_map(hides).collect(),
        }
    }

    /// The view from an inner module, such as `elements`.
    pub fn nested(self, depth: usize) -> Self {
        Self {
            depth,
            hidden: HashSet::new(),
            ..self
        }
    }

    pub fn prelude(&self, name: &str) -> TokenStream {
        let full = self
            .hidden
            .contains(name)
            .then(|| PRELUDE.iter().find(|&&(short, _)| short == name));
        full.flatten()
            .map_or_else(|| ident(name).into_token_stream(), |(_, full)| path(full))
    }

    pub fn ty(&self, ty: &Ty) -> TokenStream {
        match ty {
            Ty::Primitive(name) => ident(name).into_token_stream(),
            Ty::String => self.prelude("String"),
            Ty::Runtime(name) => {
                let name = ident(name);
                quote!(rt::#name)
            }
            Ty::Item(id) => self.item_path(&self.plan[*id]),
            Ty::Mapped(text) => path(text),
            Ty::List(item) => self.generic("Vec", self.ty(item)),
            Ty::Wrapped(wrapper, inner) => {
                let (wrapper, inner) = (ident(wrapper), self.ty(inner));
                quote!(rt::#wrapper<#inner>)
            }
        }
    }

    fn generic(&self, name: &str, argument: TokenStream) -> TokenStream {
        let name = self.prelude(name);
        quote!(#name<#argument>)
    }

    pub fn slot(&self, slot: &Slot) -> TokenStream {
        let mut ty = self.ty(&slot.ty);
        if slot.boxed {
            ty = self.generic("Box", ty);
        }
        match slot.occurs {
            Occurs::One => ty,
            Occurs::Optional => self.generic("Option", ty),
            Occurs::ZeroOrMore | Occurs::OneOrMore => self.generic("Vec", ty),
            Occurs::NonEmpty => quote!(rt::NonEmpty<#ty>),
        }
    }

    pub fn unboxed(&self, slot: &Slot) -> TokenStream {
        self.slot(&Slot {
            boxed: false,
            ..slot.clone()
        })
    }

    pub fn is_string(&self, slot: &Slot) -> bool {
        !slot.occurs.is_list() && *self.plan.unalias(&slot.ty) == Ty::String
    }

    /// The type in which a constructor takes a required value.
    pub fn argument(&self, slot: &Slot) -> TokenStream {
        let (ty, into) = (self.unboxed(slot), self.prelude("Into"));
        if self.is_string(slot) {
            quote!(impl #into<#ty>)
        } else {
            ty
        }
    }

    /// The parameter of `new` for a field, if that is required.
    pub fn parameter(&self, field: &Member) -> Option<TokenStream> {
        let slot = field
            .slot
            .as_ref()
            .filter(|slot| slot.occurs.is_required())?;
        let (name, ty) = (ident(&field.naming.name), self.argument(slot));
        Some(quote!(#name: #ty))
    }

    /// Keeps serde from turning an infinite float into `null`.
    pub fn float_attribute(&self, slot: &Slot) -> Option<TokenStream> {
        let mut ty = self.plan.unalias(&slot.ty);
        while let Ty::List(inner) | Ty::Wrapped(_, inner) = ty {
            ty = self.plan.unalias(inner);
        }
        (self.plan.serde && matches!(ty, Ty::Primitive("f32" | "f64")))
            .then(|| quote!(#[serde(with = "rt::floats")]))
    }

    fn item_path(&self, item: &Item) -> TokenStream {
        let name = ident(&item.naming.name);
        if let Some(module) = self.plan.external_path(item) {
            let module = path(module);
            return quote!(#module::#name);
        }
        let elsewhere = item.module != self.module;
        let ups = self.depth + usize::from(elsewhere && self.module != 0);
        let ups = std::iter::repeat_n(Ident::new("super", Span::call_site()), ups);
        let down =
            (elsewhere && item.module != 0).then(|| ident(&self.plan.modules[item.module].name));
        let steps = ups.chain(down);
        quote!(#(#steps::)* #name)
    }

    /// How most macro calls begin: the item, the tables, and its type's key in them.
    pub fn head(&self, item: &Item, schema_type: TypeId) -> TokenStream {
        let (name, key) = (ident(&item.naming.name), self.keys.of_type(schema_type.0));
        quote!(#name, SCHEMA, #key)
    }

    /// The standard traits that the item's macro is to implement.
    pub fn macro_traits(&self, item: &Item) -> Ident {
        ident(match (item.traits.from_parts, item.traits.eq) {
            (false, _) => "derived",
            (true, false) => "PartialEq",
            (true, true) => "Eq",
        })
    }

    /// Docs, derives and `#[non_exhaustive]`.
    pub fn attributes(&self, item: &Item) -> TokenStream {
        use Shape::{Enumeration, Newtype, Union};
        let traits = item.traits;
        // A union compares by text, and a simple type goes through serde as text.
        let is_union = matches!(item.shape, Union { .. });
        let by_members = !(is_union || traits.from_parts || item.is_mixed());
        let is_enumeration = matches!(item.shape, Enumeration { .. });
        let is_simple = is_union || is_enumeration || matches!(item.shape, Newtype { .. });
        // Each trait, whether the item has it, and whether that is by deriving it.
        let standard = [
            ("Debug", true, !(traits.from_parts || is_enumeration)),
            ("Clone", true, !traits.from_parts || item.shape.is_struct()),
            ("Copy", traits.copy, true),
            ("Default", traits.default, true),
            ("PartialEq", true, by_members),
            ("Eq", traits.eq, by_members || is_union),
            ("PartialOrd", traits.ord, true),
            ("Ord", traits.ord, true),
            ("Hash", traits.eq || is_union, by_members),
            ("Serialize", self.plan.serde, false),
            ("Deserialize", self.plan.serde, false),
        ];
        let own = standard
            .iter()
            .filter(|&&(_, has, derived)| has && derived)
            .map(|(name, ..)| ident(name).into_token_stream());
        let is_new = |derive: &&String| {
            !standard
                .iter()
                .any(|&(name, has, _)| has && derive.rsplit("::").next() == Some(name))
        };
        let mut seen = HashSet::new();
        let further = self.plan.derives.iter().chain(&item.derives);
        let further = further.filter(is_new).filter(|&derive| seen.insert(derive));
        let derives: Vec<_> = own.chain(further.map(|derive| path(derive))).collect();
        let derives = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
        let serde = (self.plan.serde && !is_simple).then(|| {
            let strict = item.shape.is_struct().then(|| quote!(, deny_unknown_fields));
            quote!(#[derive(rt::serde::Serialize, rt::serde::Deserialize)] #[serde(crate = "rt::serde" #strict)])
        });
        let is_open = !self.plan.exhaustive && !matches!(item.shape, Newtype { .. });
        let open = is_open.then(|| quote!(#[non_exhaustive]));
        let docs = docs(&item.docs);
        quote!(#docs #derives #serde #open)
    }
}
