//! Rust types as text, so that those of two plans can be compared and shown.

use xsdc_codegen::plan::{Item, Member, Occurs, Plan, Shape, Slot, Ty};

/// All that two items must share before their members are worth comparing.
pub(super) fn kind(plan: &Plan, item: &Item) -> String {
    match &item.shape {
        Shape::Alias(ty) => format!("another name for `{}`", spell(plan, ty)),
        Shape::Newtype { value, .. } => format!("a newtype of `{}`", spell(plan, value)),
        Shape::Enumeration { .. } => "an enum of listed values".to_owned(),
        Shape::Union { .. } => "an enum of member types".to_owned(),
        Shape::Complex { .. } => "a struct".to_owned(),
        Shape::Sequence { .. } => "a struct for a group".to_owned(),
        Shape::Choice { .. } => "an enum for a choice".to_owned(),
        Shape::Derived => "an enum of derived types".to_owned(),
        Shape::Substitutes => "an enum of elements".to_owned(),
    }
}

pub(super) fn payload(plan: &Plan, member: &Member) -> String {
    let Some(Slot { ty, occurs, boxed }) = &member.slot else {
        return "without data".to_owned();
    };
    let inner = if *boxed {
        format!("Box<{}>", spell(plan, ty))
    } else {
        spell(plan, ty)
    };
    match occurs {
        Occurs::One => format!("`{inner}`"),
        Occurs::Optional => format!("`Option<{inner}>`"),
        Occurs::ZeroOrMore | Occurs::OneOrMore => format!("`Vec<{inner}>`"),
        Occurs::NonEmpty => format!("`NonEmpty<{inner}>`"),
    }
}

/// Spells equal Rust types, and only those, alike.
pub(super) fn spell(plan: &Plan, ty: &Ty) -> String {
    match plan.unalias(ty) {
        Ty::Primitive(name) => (*name).to_owned(),
        Ty::String => "String".to_owned(),
        Ty::Runtime(name) => format!("xsdc_runtime::{name}"),
        Ty::Mapped(path) => path.clone(),
        Ty::List(item) => format!("Vec<{}>", spell(plan, item)),
        Ty::Wrapped(wrapper, inner) => format!("{wrapper}<{}>", spell(plan, inner)),
        Ty::Item(id) => {
            let item = &plan[*id];
            let external = plan
                .external_path(item)
                .map(|module| format!("{module}::{}", item.naming.name));
            external.unwrap_or_else(|| path(plan, item.module, &item.naming.name))
        }
    }
}

pub(super) fn path(plan: &Plan, module: usize, name: &str) -> String {
    match plan.modules[module].name.as_str() {
        "" if name == "String" => format!("self::{name}"),
        "" => name.to_owned(),
        module => format!("{module}::{name}"),
    }
}
