//! Changes to the attributes of a type.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_compiler::model::{
    AttributeUse, Name, Namespaces, Process, TypeId, ValueConstraint, Wildcard,
};
use xsdc_engine::simple::Reference;
use xsdc_sample::internal::{UNDECLARED_NAME, Value, distinct_namespaces};

use super::{Component, Description, Rule, Walk, by_presence, changed, type_name};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::Instance;

/// How a type takes the attribute of one name.
#[derive(Clone, Copy, Default)]
pub(super) struct AttributeRule<'a> {
    /// `None` if it is refused.
    ty: Option<TypeId>,
    /// Identity constraints do not see what a wildcard skips.
    skipped: bool,
    required: bool,
    inheritable: bool,
    fixed: Option<&'a ValueConstraint>,
    /// What it is when it is absent.
    default: Option<&'a ValueConstraint>,
}

impl<'a> AttributeRule<'a> {
    fn declared(side: &Side<'a>, used: &'a AttributeUse) -> Self {
        let constraint = used.constraint.as_ref();
        Self {
            ty: Some(side.schema[used.attribute].r#type),
            skipped: false,
            required: used.required,
            inheritable: used.inheritable,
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
            .filter(|any| any.admits(name, side.index.attributes.contains_key(name), false));
        wildcard.map_or_else(Self::default, |any| Self::global(side, name, any.process))
    }
}

/// A candidate of `None` stands for leaving the attribute out.
impl Direction<'_> {
    pub(super) fn admits(self, name: &Name, rules: [AttributeRule<'_>; 2]) -> Proof<Option<Value>> {
        let values = self.admits_values(rules).map(Some);
        let (from, to) = self.orient(rules);
        let absence = Proof::unless(to.required && !from.required, || [None]);
        let unsettled = Proof::unless(!self.admits_alike(name, rules), || {
            self.some_values(from).into_iter().map(Some)
        });
        absence.and(values).and(unsettled)
    }

    fn admits_values(self, rules: [AttributeRule<'_>; 2]) -> Proof<Value> {
        let (from, to) = self.orient(rules);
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

    fn some_values(self, rule: AttributeRule<'_>) -> Vec<Value> {
        match (rule.ty, rule.fixed) {
            (Some(ty), Some(fixed)) => vec![self.from.literal(ty, &fixed.value)],
            (Some(ty), None) => self.from.stock(ty).iter().take(3).cloned().collect(),
            (None, _) => Vec::new(),
        }
    }

    /// Whether fixed values, defaults and keys are safe, given that the texts are valid.
    pub(super) fn admits_alike(self, name: &Name, rules: [AttributeRule<'_>; 2]) -> bool {
        let (from, to) = self.orient(rules);
        let is_field = self.to.is_field_attribute(name);
        let key = |side: &Side<'_>, ty: Option<TypeId>, constraint: Option<&ValueConstraint>| {
            Some(side.key(ty?, &side.literal(ty?, &constraint?.value)))
        };
        let refers = to.ty.is_some_and(|ty| self.to.rule(ty).has_references);
        let may_select = to.inheritable && self.to.has_alternatives();
        if (is_field || refers || may_select)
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

impl<'a> Direction<'a> {
    /// A type that declares an ID refuses any ID that comes through its wildcard, even where the
    /// declared one is left out (cvc-complex-type.5). So a new one can refuse old documents.
    fn leaves_room_for_ids(
        self,
        types: [TypeId; 2],
        uses: [Option<&AttributeUse>; 2],
    ) -> Proof<Instance<'a>> {
        let is_id = |side: &Side<'_>, ty| side.rule(ty).reference == Some(Reference::Id);
        let is_id_use =
            |side: &Side<'_>, used: &AttributeUse| is_id(side, side.schema[used.attribute].r#type);
        let (ours, theirs) = self.orient(types);
        let is_declared = |name: &Name| {
            (self.to.index.uses(theirs).iter())
                .any(|used| self.to.schema[used.attribute].name == *name)
        };
        if !self
            .orient(uses)
            .1
            .is_some_and(|used| is_id_use(self.to, used))
        {
            return Proof::Holds;
        }
        let had_id = (self.from.index.uses(ours).iter()).any(|used| is_id_use(self.from, used));
        let is_wild_id = |side: &Side<'a>, ty, name: &Name| {
            (AttributeRule::undeclared(side, ty, name).ty).is_some_and(|ty| is_id(side, ty))
        };
        let globals = self.to.index.attributes.keys();
        let refused =
            globals.filter(|name| !is_declared(name) && is_wild_id(self.to, theirs, name));
        Proof::all(refused.map(|&name| {
            let declared = (self.from.index.uses(ours).iter())
                .find(|used| self.from.schema[used.attribute].name == *name);
            let before = match declared {
                Some(used) => AttributeRule::declared(self.from, used),
                None if had_id && is_wild_id(self.from, ours, name) => AttributeRule::default(),
                None => AttributeRule::undeclared(self.from, ours, name),
            };
            let values = self.some_values(before).into_iter();
            Proof::unless(before.ty.is_some(), || {
                values.map(|value| Instance::Attribute(name.clone(), value))
            })
        }))
    }
}

fn instances_with<'a>(name: &Name, proof: Proof<Option<Value>>) -> Proof<Instance<'a>> {
    let conflict = Proof::unless(!proof.holds(), || [Instance::Conflicting]);
    proof
        .map(|value| {
            value.map_or(Instance::Smallest, |value| {
                Instance::Attribute(name.clone(), value)
            })
        })
        .and(conflict)
}

impl<'a> Walk<'a> {
    pub(super) fn attributes(&mut self, component: &Component, types: [TypeId; 2]) {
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
                [Some(old), Some(new)] => self.kept_attribute(component, types, name, [old, new]),
                _ => self.lone_attribute(component, types, name, uses),
            }
        }
        self.attribute_wildcard(component, types, &|name| declared.contains_key(name));
    }

    fn lone_attribute(
        &mut self,
        component: &Component,
        types: [TypeId; 2],
        name: &Name,
        uses: [Option<&'a AttributeUse>; 2],
    ) {
        let rules = self.each([0, 1], |side, place| match uses[place] {
            Some(used) => AttributeRule::declared(side, used),
            None => AttributeRule::undeclared(side, types[place], name),
        });
        let need = if rules.iter().any(|rule| rule.required) {
            "required"
        } else {
            "optional"
        };
        let message = format!(
            "the {need} attribute `{}` was {}",
            name.local,
            by_presence(uses, "removed", "added")
        );
        let what = Description(
            by_presence(uses, Rule::AttributeRemoved, Rule::AttributeAdded),
            message,
            uses.map(|used| Some(used?.span)),
        );
        self.note_in_type(component, types, what, |direction| {
            instances_with(name, direction.admits(name, rules))
                .and(direction.leaves_room_for_ids(types, uses))
        });
    }

    fn kept_attribute(
        &mut self,
        owner: &Component,
        types: [TypeId; 2],
        name: &Name,
        uses: [&'a AttributeUse; 2],
    ) {
        let component = owner.inner(format_args!("@{}", name.local), owner.spans);
        let spans = uses.map(|used| Some(used.span));
        let rules = self.each(uses, AttributeRule::declared);
        let value_types = self.each(uses, |side, used| side.schema[used.attribute].r#type);
        if self.correspond(value_types) {
            self.queue_types(value_types, &component.subject);
        } else {
            let [old, new] = self.each(value_types, type_name);
            let what = Description(
                Rule::AttributeRetyped,
                format!("the type changed from {old} to {new}"),
                spans,
            );
            self.note_in_type(&component, types, what, |direction| {
                let ids = direction.leaves_room_for_ids(types, uses.map(Some));
                ids.and(instances_with(
                    name,
                    direction.admits_values(rules).map(Some),
                ))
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
                &component,
                types,
                Description(Rule::AttributeUseChanged, message, spans),
                |direction| {
                    Proof::unless(direction.orient(uses).1.required, || [Instance::Smallest])
                },
            );
        }
        let alike = self
            .directions()
            .map(|direction| direction.admits_alike(name, rules));
        if let Some(what) = value_change(
            uses.map(|used| used.constraint.as_ref()),
            alike != [true; 2],
            spans,
        ) {
            self.note_in_type(&component, types, what, |direction| {
                let values = || {
                    direction
                        .some_values(direction.orient(rules).0)
                        .into_iter()
                        .map(Some)
                        .chain([None])
                };
                instances_with(name, Proof::unless(!direction.orient(alike).0, values))
            });
        }
    }

    fn attribute_wildcard(
        &mut self,
        component: &Component,
        types: [TypeId; 2],
        is_declared: &dyn Fn(&Name) -> bool,
    ) {
        let wildcards = self.each(types, |side, ty| side.index.attribute_wildcard(ty));
        if wildcards == [None, None] {
            return;
        }
        let sides = self.sides;
        let prove = |direction: Direction<'a>, name: &Name| {
            let rules =
                [0, 1].map(|place| AttributeRule::undeclared(sides[place], types[place], name));
            instances_with(name, direction.admits(name, rules))
        };
        let Some(message) = changed("the attribute wildcard", wildcards.map(describe_wildcard))
        else {
            for name in self
                .changed_attributes
                .clone()
                .into_iter()
                .filter(|name| !is_declared(name))
            {
                self.note_in_type(
                    component,
                    types,
                    self.global_attribute_change(name),
                    |direction| prove(direction, name),
                );
            }
            return;
        };
        let mut names: BTreeSet<Name> = sides
            .iter()
            .flat_map(|side| side.index.attributes.keys().copied().cloned())
            .collect();
        names.extend(
            wildcards
                .iter()
                .flatten()
                .flat_map(|own| own.excluded.names.iter().cloned()),
        );
        names.retain(|name| !is_declared(name));
        names.extend(
            distinct_namespaces(wildcards.into_iter().flatten())
                .into_iter()
                .map(|namespace| Name::new(namespace, UNDECLARED_NAME)),
        );
        let what = Description(
            Rule::AttributeWildcardChanged,
            message,
            component.spans.map(Some),
        );
        self.note_in_type(component, types, what, |direction| {
            Proof::all(names.iter().map(|name| prove(direction, name)))
        });
    }
}

/// A change to a default or fixed value, or else to what the value means if that `matters`.
pub(super) fn value_change(
    constraints: [Option<&ValueConstraint>; 2],
    matters: bool,
    spans: [Option<xsdc_compiler::Span>; 2],
) -> Option<Description> {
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
        Some(message) => Some(Description(if fixed { Rule::FixedChanged } else { Rule::DefaultChanged }, message, spans)),
        None => matters.then(|| {
            let message = "its values compare differently, which matters to a preset value or an identity constraint";
            Description(Rule::ValueMeaningChanged, message.to_owned(), spans)
        }),
    }
}

pub(super) fn describe_wildcard(wildcard: Option<&Wildcard>) -> String {
    let Some(Wildcard {
        namespaces,
        process,
        excluded,
    }) = wildcard
    else {
        return "none".to_owned();
    };
    let process = format!("{process:?}").to_lowercase();
    let names = excluded.names.iter().map(|name| format!(", not `{name}`"));
    let names: String = names
        .chain(excluded.defined.then(|| ", not `##defined`".to_owned()))
        .chain(
            excluded
                .siblings
                .then(|| ", not `##definedSibling`".to_owned()),
        )
        .collect();
    let list = |namespaces: &[String]| {
        let shown = namespaces.iter().map(|own| match own.as_str() {
            "" => "`##local`".to_owned(),
            own => format!("`{own}`"),
        });
        Vec::from_iter(shown).join(", ")
    };
    let allowed = match namespaces {
        Namespaces::Any => format!("{process} in any namespace"),
        Namespaces::Not(own) => format!("{process} in any namespace but `{own}`"),
        Namespaces::Only(listed) if listed.is_empty() => format!("{process} of no name at all"),
        Namespaces::Only(listed) => format!("{process} in {}", list(listed)),
        Namespaces::Except(listed) => format!("{process} outside {}", list(listed)),
    };
    allowed + &names
}
