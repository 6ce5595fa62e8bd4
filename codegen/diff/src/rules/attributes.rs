//! Changes to the attributes of a type.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_compiler::model::{
    AttributeUse, Name, Namespaces, Process, TypeId, ValueConstraint, Wildcard,
};
use xsdc_sample::internal::{UNDECLARED_NAME, Value, distinct_namespaces};

use super::{Site, Walk, What, by_presence, changed, type_name};
use crate::proof::Proof;
use crate::side::{Side, Way};
use crate::witness::Twist;

/// How a type takes the attribute of one name.
#[derive(Clone, Copy, Default)]
pub(super) struct Admission<'a> {
    /// `None` if it is refused.
    ty: Option<TypeId>,
    /// Identity constraints do not see what a wildcard skips.
    skipped: bool,
    required: bool,
    fixed: Option<&'a ValueConstraint>,
    /// What it is when it is absent.
    default: Option<&'a ValueConstraint>,
}

impl<'a> Admission<'a> {
    fn declared(side: &Side<'a>, used: &'a AttributeUse) -> Self {
        let constraint = used.constraint.as_ref();
        Self {
            ty: Some(side.schema[used.attribute].r#type),
            skipped: false,
            required: used.required,
            fixed: constraint.filter(|constraint| constraint.fixed),
            default: constraint.filter(|_| !used.required),
        }
    }

    pub fn global(side: &Side<'a>, name: &Name, process: Process) -> Self {
        match (
            process,
            side.index.attributes.get(name).map(|&id| &side.schema[id]),
        ) {
            (Process::Skip, _) | (Process::Lax, None) => Self {
                ty: Some(TypeId::ANY_SIMPLE_TYPE),
                skipped: process == Process::Skip,
                ..Self::default()
            },
            (_, Some(attribute)) => Self {
                ty: Some(attribute.r#type),
                fixed: attribute
                    .constraint
                    .as_ref()
                    .filter(|constraint| constraint.fixed),
                ..Self::default()
            },
            (Process::Strict, None) => Self::default(),
        }
    }

    fn undeclared(side: &Side<'a>, ty: TypeId, name: &Name) -> Self {
        let wildcard = side
            .index
            .attribute_wildcard(ty)
            .filter(|any| any.namespaces.allows(&name.namespace));
        wildcard.map_or_else(Self::default, |any| Self::global(side, name, any.process))
    }
}

/// A lead of `None` stands for leaving the attribute out.
impl Way<'_> {
    pub(super) fn admits(
        self,
        name: &Name,
        admissions: [Admission<'_>; 2],
    ) -> Proof<Option<Value>> {
        let values = self.admits_values(admissions).map(Some);
        let (from, to) = self.orient(admissions);
        let absence = Proof::unless(to.required && !from.required, || [None]);
        let unsettled = Proof::unless(!self.admits_alike(name, admissions), || {
            self.some_values(from).into_iter().map(Some)
        });
        absence.and(values).and(unsettled)
    }

    fn admits_values(self, admissions: [Admission<'_>; 2]) -> Proof<Value> {
        let (from, to) = self.orient(admissions);
        match (from.ty, to.ty) {
            (None, _) => Proof::Holds,
            (Some(_), None) => Proof::open(self.some_values(from)),
            (Some(ours), Some(theirs)) => self
                .includes(ours, theirs)
                .and(Proof::unless(!self.keeps_references(ours, theirs), || {
                    self.some_values(from)
                })),
        }
    }

    fn some_values(self, admission: Admission<'_>) -> Vec<Value> {
        match (admission.ty, admission.fixed) {
            (Some(ty), Some(fixed)) => vec![self.from.literal(ty, &fixed.value)],
            (Some(ty), None) => self.from.stock(ty).iter().take(3).cloned().collect(),
            (None, _) => Vec::new(),
        }
    }

    /// Whether fixed values, defaults and keys are safe, given that the texts are valid.
    pub(super) fn admits_alike(self, name: &Name, admissions: [Admission<'_>; 2]) -> bool {
        let (from, to) = self.orient(admissions);
        let is_field = self.to.is_field_attribute(name);
        let key = |side: &Side<'_>, ty: Option<TypeId>, constraint: Option<&ValueConstraint>| {
            Some(side.key(ty?, &side.literal(ty?, &constraint?.value)))
        };
        let refers = to.ty.is_some_and(|ty| self.to.rule(ty).has_references);
        if (is_field || refers)
            && key(self.from, from.ty, from.default) != key(self.to, to.ty, to.default)
        {
            return false;
        }
        let (Some(ours), Some(theirs)) = (from.ty, to.ty) else {
            return true;
        };
        let same_fixed = to.fixed.is_none()
            || key(self.from, from.ty, from.fixed) == key(self.to, to.ty, to.fixed);
        let meaning_matters = is_field || to.fixed.is_some();
        same_fixed
            && !(meaning_matters
                && (from.skipped != to.skipped || !self.same_meaning(ours, theirs)))
    }
}

fn twists<'a>(name: &Name, proof: Proof<Option<Value>>) -> Proof<Twist<'a>> {
    let clash = Proof::unless(!proof.holds(), || [Twist::Clash]);
    proof
        .map(|value| value.map_or(Twist::Plain, |value| Twist::Attribute(name.clone(), value)))
        .and(clash)
}

impl<'a> Walk<'a> {
    pub(super) fn attributes(&mut self, site: &Site, types: [TypeId; 2]) {
        let mut declared: BTreeMap<&Name, [Option<&AttributeUse>; 2]> = BTreeMap::new();
        for (place, side) in self.sides.into_iter().enumerate() {
            for used in side.index.uses(types[place]) {
                declared
                    .entry(&side.schema[used.attribute].name)
                    .or_default()[place] = Some(used);
            }
        }
        for (&name, &uses) in &declared {
            match uses {
                [Some(old), Some(new)] => self.kept_attribute(site, types, name, [old, new]),
                _ => self.lone_attribute(site, types, name, uses),
            }
        }
        self.attribute_wildcard(site, types, &|name| declared.contains_key(name));
    }

    fn lone_attribute(
        &mut self,
        site: &Site,
        types: [TypeId; 2],
        name: &Name,
        uses: [Option<&'a AttributeUse>; 2],
    ) {
        let admissions = self.each([0, 1], |side, place| match uses[place] {
            Some(used) => Admission::declared(side, used),
            None => Admission::undeclared(side, types[place], name),
        });
        let need = if admissions.iter().any(|admission| admission.required) {
            "required"
        } else {
            "optional"
        };
        let message = format!(
            "the {need} attribute `{}` was {}",
            name.local,
            by_presence(uses, "removed", "added")
        );
        let what = What(
            by_presence(uses, "attribute-removed", "attribute-added"),
            message,
            uses.map(|used| Some(used?.span)),
        );
        self.note_in_type(site, types, what, |way| {
            twists(name, way.admits(name, admissions))
        });
    }

    fn kept_attribute(
        &mut self,
        owner: &Site,
        types: [TypeId; 2],
        name: &Name,
        uses: [&'a AttributeUse; 2],
    ) {
        let site = owner.inner(format_args!("@{}", name.local), owner.spans);
        let spans = uses.map(|used| Some(used.span));
        let admissions = self.each(uses, Admission::declared);
        let value_types = self.each(uses, |side, used| side.schema[used.attribute].r#type);
        if self.correspond(value_types) {
            self.queue_types(value_types, &site.subject);
        } else {
            let [old, new] = self.each(value_types, type_name);
            let what = What(
                "attribute-retyped",
                format!("the type changed from {old} to {new}"),
                spans,
            );
            self.note_in_type(&site, types, what, |way| {
                twists(name, way.admits_values(admissions).map(Some))
            });
        }
        if let Some(message) = changed(
            "use",
            uses.map(|used| {
                if used.required {
                    "required"
                } else {
                    "optional"
                }
            }),
        ) {
            self.note_in_type(
                &site,
                types,
                What("attribute-use-changed", message, spans),
                |way| Proof::unless(way.orient(uses).1.required, || [Twist::Plain]),
            );
        }
        let alike = self.ways().map(|way| way.admits_alike(name, admissions));
        if let Some(what) = value_change(
            uses.map(|used| used.constraint.as_ref()),
            alike != [true; 2],
            spans,
        ) {
            self.note_in_type(&site, types, what, |way| {
                let values = || {
                    way.some_values(way.orient(admissions).0)
                        .into_iter()
                        .map(Some)
                        .chain([None])
                };
                twists(name, Proof::unless(!way.orient(alike).0, values))
            });
        }
    }

    fn attribute_wildcard(
        &mut self,
        site: &Site,
        types: [TypeId; 2],
        is_declared: &dyn Fn(&Name) -> bool,
    ) {
        let wildcards = self.each(types, |side, ty| side.index.attribute_wildcard(ty));
        if wildcards == [None, None] {
            return;
        }
        let sides = self.sides;
        let prove = |way: Way<'a>, name: &Name| {
            let admissions =
                [0, 1].map(|place| Admission::undeclared(sides[place], types[place], name));
            twists(name, way.admits(name, admissions))
        };
        let Some(message) = changed("the attribute wildcard", wildcards.map(describe_wildcard))
        else {
            for name in self
                .changed_attributes
                .clone()
                .into_iter()
                .filter(|name| !is_declared(name))
            {
                self.note_in_type(site, types, self.global_attribute_change(name), |way| {
                    prove(way, name)
                });
            }
            return;
        };
        let mut names: BTreeSet<Name> = sides
            .iter()
            .flat_map(|side| side.index.attributes.keys().copied().cloned())
            .collect();
        names.retain(|name| !is_declared(name));
        names.extend(
            distinct_namespaces(wildcards.into_iter().flatten())
                .into_iter()
                .map(|namespace| Name::new(namespace, UNDECLARED_NAME)),
        );
        let what = What("attribute-wildcard-changed", message, site.spans.map(Some));
        self.note_in_type(site, types, what, |way| {
            Proof::all(names.iter().map(|name| prove(way, name)))
        });
    }
}

/// A change to a default or fixed value, or else to what the value means if that `matters`.
pub(super) fn value_change(
    constraints: [Option<&ValueConstraint>; 2],
    matters: bool,
    spans: [Option<xsdc_compiler::Span>; 2],
) -> Option<What> {
    let described = constraints.map(|constraint| match constraint {
        Some(ValueConstraint { fixed: true, value }) => format!("fixed `{}`", value.text),
        Some(ValueConstraint { value, .. }) => format!("default `{}`", value.text),
        None => "none".to_owned(),
    });
    let fixed = constraints
        .iter()
        .flatten()
        .any(|constraint| constraint.fixed);
    match changed("the preset value", described) {
        Some(message) => Some(What(if fixed { "fixed-changed" } else { "default-changed" }, message, spans)),
        None => matters.then(|| {
            let message = "its values compare differently, which matters to a preset value or an identity constraint";
            What("value-meaning-changed", message.to_owned(), spans)
        }),
    }
}

pub(super) fn describe_wildcard(wildcard: Option<&Wildcard>) -> String {
    let Some(Wildcard {
        namespaces,
        process,
    }) = wildcard
    else {
        return "none".to_owned();
    };
    let process = format!("{process:?}").to_lowercase();
    match namespaces {
        Namespaces::Any => format!("{process} in any namespace"),
        Namespaces::Not(own) => format!("{process} in any namespace but `{own}`"),
        Namespaces::Only(listed) => format!("{process} in `{}`", listed.join("`, `")),
    }
}
