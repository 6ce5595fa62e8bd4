//! Compares two plans by the paths that a dependent's code would use.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_codegen::plan::{ConstantValue, GlobalElement, Item, Member, Plan, Shape, Source, Ty};
use xsdc_compiler::Span;

use super::holders::holders;
use super::spelling::{kind, path, payload, spell};
use super::{ApiChange, Effect};

struct Comparison<'a> {
    plans: [&'a Plan; 2],
    /// The item being compared.
    item: String,
    owner: [Option<Span>; 2],
    found: Vec<ApiChange>,
}

fn paired<K: Ord, T: Copy>(
    lists: [impl Iterator<Item = (K, T)>; 2],
) -> BTreeMap<K, [Option<T>; 2]> {
    let mut pairs = BTreeMap::new();
    for (side, list) in lists.into_iter().enumerate() {
        list.for_each(|(key, value)| pairs.entry(key).or_insert([None; 2])[side] = Some(value));
    }
    pairs
}

pub(crate) fn compare(plans: [&Plan; 2]) -> Vec<ApiChange> {
    let mut comparison = Comparison {
        plans,
        item: String::new(),
        owner: [None; 2],
        found: Vec::new(),
    };
    let items = plans.map(|plan| {
        let own = plan
            .items
            .iter()
            .filter(|item| plan.external_path(item).is_none());
        own.map(|item| (path(plan, item.module, &item.naming.name), item))
    });
    let mut holders = [0, 1].map(|side| holders(plans[side], side));
    for (path, items) in paired(items) {
        (comparison.item, comparison.owner) = (path, items.map(|item| Some(item?.span)));
        match items {
            [Some(old), Some(new)] => comparison.item([old, new]),
            _ => {
                comparison.presence("the type", items[0].is_some(), [None; 2]);
                if let Some(change) = comparison.found.last_mut() {
                    change.holder = holders[usize::from(items[0].is_none())].remove(&change.item);
                }
            }
        }
    }
    let constants = plans.map(|plan| {
        plan.elements.iter().map(|element| {
            (
                path(
                    plan,
                    element.module,
                    &format!("elements::{}", element.naming.name),
                ),
                element,
            )
        })
    });
    for (path, elements) in paired(constants) {
        (comparison.item, comparison.owner) = (path, elements.map(|element| Some(element?.span)));
        comparison.constant(elements);
    }
    comparison.found
}

impl Comparison<'_> {
    fn note(&mut self, effect: Effect, member: [Option<Span>; 2], message: String) {
        self.found.push(ApiChange {
            effect,
            item: self.item.clone(),
            message,
            member,
            owner: self.owner,
            member_type: [None; 2],
            holder: None,
        });
    }

    fn presence(&mut self, what: &str, removed: bool, member: [Option<Span>; 2]) {
        match removed {
            true => self.note(Effect::Breaks, member, format!("{what} is gone")),
            false => self.note(Effect::Adds, member, format!("{what} is new")),
        }
    }

    /// Says whether the two differ.
    fn differs(&mut self, what: &str, [old, new]: [String; 2], member: [Option<Span>; 2]) -> bool {
        if old != new {
            self.note(
                Effect::Breaks,
                member,
                format!("{what} was {old} and is now {new}"),
            );
        }
        old != new
    }

    fn holds_another_type(&mut self, what: &str, members: [&Member; 2]) -> bool {
        let spans = members.map(|member| Some(member.span));
        let differs = self.differs(what, self.each(members, payload), spans);
        let member_type = self.each(members, declaration_of_type);
        if let Some(change) = self.found.last_mut().filter(|_| differs) {
            change.member_type = member_type;
        }
        differs
    }

    fn each<T: Copy, U>(&self, pair: [T; 2], ask: impl Fn(&Plan, T) -> U) -> [U; 2] {
        [ask(self.plans[0], pair[0]), ask(self.plans[1], pair[1])]
    }

    fn constant(&mut self, elements: [Option<&GlobalElement>; 2]) {
        let [Some(old), Some(new)] = elements else {
            return self.presence("the constant", elements[0].is_some(), [None; 2]);
        };
        let types = self.each([old, new], |plan, element| {
            format!("`{}`", spell(plan, &element.ty))
        });
        self.differs("the element's type", types, [None; 2]);
    }

    fn item(&mut self, items: [&Item; 2]) {
        if self.differs("the type", self.each(items, kind), [None; 2])
            || matches!(items[0].shape, Shape::Alias(_))
        {
            return;
        }
        self.traits(items);
        let markers = items.map(|item| Some(item.first_marker()?.span));
        self.markers(markers);
        if !items[0].members.is_empty() && !self.plans[1].exhaustive && self.plans[0].exhaustive {
            self.note(
                Effect::Breaks,
                [None; 2],
                "the type is now `#[non_exhaustive]`".to_owned(),
            );
        }
        let members = items.map(|item| {
            item.members
                .iter()
                .map(|member| (member.naming.name.as_str(), member))
        });
        let have_markers = !markers.contains(&None);
        let before = self.found.len();
        for (name, members) in paired(members) {
            match items[0].shape.is_struct() {
                true => self.field(name, members),
                false => self.variant(name, members, have_markers),
            }
        }
        if items[0].shape.is_struct()
            && self.found[before..]
                .iter()
                .all(|change| change.effect != Effect::Breaks)
        {
            self.argument_order(items);
        }
        if self.found[before..]
            .iter()
            .all(|change| change.effect != Effect::Breaks)
        {
            let [old, new] = items.map(conveniences);
            for lost in old.iter().filter(|name| !new.contains(*name)) {
                self.note(Effect::Breaks, [None; 2], format!("the type loses {lost}"));
            }
        }
    }

    fn traits(&mut self, items: [&Item; 2]) {
        let names = self.each(items, |plan, item| {
            let traits = item.traits;
            let fixed = [
                (traits.eq, "`Eq` and `Hash`"),
                (traits.ord, "`Ord`"),
                (traits.copy, "`Copy`"),
                (traits.default, "`Default`"),
                (traits.collect, "`FromIterator`"),
                (plan.serde, "serde's traits"),
                (item.has_comments(), "`schema_comment`"),
            ];
            let fixed = fixed
                .into_iter()
                .filter(|(has, _)| *has)
                .map(|(_, name)| name.to_owned());
            fixed
                .chain(plan.derives.iter().map(|path| format!("`{path}`")))
                .collect::<Vec<_>>()
        });
        for (side, effect, verb) in [(0, Effect::Breaks, "loses"), (1, Effect::Adds, "gains")] {
            for name in names[side]
                .iter()
                .filter(|name| !names[1 - side].contains(name))
            {
                self.note(effect, [None; 2], format!("the type {verb} {name}"));
            }
        }
    }

    /// Takes the place of each version's first empty element, which is what brings these items.
    fn markers(&mut self, first: [Option<Span>; 2]) {
        let (effect, verb) = match first {
            [Some(_), None] => (Effect::Breaks, "loses"),
            [None, Some(_)] => (Effect::Adds, "gains"),
            _ => return,
        };
        let message = format!("the type {verb} `MARKERS` and `element_name`");
        self.note(effect, first, message);
    }

    fn growth(&self) -> Effect {
        if self.plans[0].exhaustive {
            Effect::Breaks
        } else {
            Effect::AddsForDependents
        }
    }

    fn variant(&mut self, name: &str, members: [Option<&Member>; 2], have_markers: bool) {
        let (what, spans) = (
            format!("the variant `{name}`"),
            members.map(|member| Some(member?.span)),
        );
        match members {
            [Some(old), Some(new)] => {
                let differs = self.holds_another_type(&what, [old, new]);
                if !differs && have_markers && old.element != new.element {
                    let message = format!("`element_name` has another value for {what}");
                    self.note(Effect::Adds, spans, message);
                }
            }
            [None, _] => self.note(self.growth(), spans, format!("{what} is new")),
            _ => self.presence(&what, true, spans),
        }
    }

    fn field(&mut self, name: &str, members: [Option<&Member>; 2]) {
        let (what, spans) = (
            format!("the field `{name}`"),
            members.map(|member| Some(member?.span)),
        );
        let [old, new] = match members {
            [Some(old), Some(new)] => [old, new],
            [None, Some(new)] if is_argument(new) => {
                return self.note(
                    Effect::Breaks,
                    spans,
                    format!("`new` takes the new field `{name}`"),
                );
            }
            [None, _] => return self.note(self.growth(), spans, format!("{what} is new")),
            _ => return self.presence(&what, true, spans),
        };
        if self.holds_another_type(&what, [old, new]) {
            return;
        }
        if is_argument(old) != is_argument(new) {
            let verb = if is_argument(new) {
                "now takes"
            } else {
                "no longer takes"
            };
            return self.note(Effect::Breaks, spans, format!("`new` {verb} `{name}`"));
        }
        for [old, new] in [[&old.setter, &new.setter], [&old.getter, &new.getter]] {
            for (method, removed) in [(old, true), (new, false)]
                .into_iter()
                .filter(|_| old != new)
            {
                method.iter().for_each(|method| {
                    self.presence(&format!("the method `{method}`"), removed, spans)
                });
            }
        }
        if let [
            Source::Attribute {
                default: Some(old), ..
            },
            Source::Attribute {
                default: Some(new), ..
            },
        ] = [&old.source, &new.source]
            && old.text != new.text
        {
            self.note(
                Effect::Adds,
                spans,
                format!("the default of `{name}` is now `{}`", new.text),
            );
        }
    }

    /// The arguments of `new` are the same, but may have moved.
    fn argument_order(&mut self, items: [&Item; 2]) {
        let arguments = items.map(|item| {
            item.members
                .iter()
                .filter(|field| is_argument(field))
                .collect::<Vec<_>>()
        });
        let names = arguments.each_ref().map(|fields| {
            fields
                .iter()
                .map(|field| &*field.naming.name)
                .collect::<Vec<_>>()
        });
        if names[0] == names[1] {
            return;
        }
        let [old, new] = self.each(arguments.each_ref(), |plan, fields| {
            fields
                .iter()
                .map(|field| payload(plan, field))
                .collect::<Vec<_>>()
        });
        let order = format!("`new` now takes ({})", names[1].join(", "));
        match old == new {
            true => self.note(
                Effect::Misleads,
                [None; 2],
                format!("{order}; old calls compile, and mix up their arguments"),
            ),
            false => self.note(Effect::Breaks, [None; 2], order),
        }
    }
}

/// Where a member's type is declared. Of several names for one type, it takes the last.
fn declaration_of_type(plan: &Plan, member: &Member) -> Option<Span> {
    let (mut ty, mut span) = (&member.slot.as_ref()?.ty, None);
    while let Ty::Item(id) = ty.innermost() {
        span = Some(plan[*id].span);
        let Shape::Alias(target) = &plan[*id].shape else {
            break;
        };
        ty = target;
    }
    span
}

/// The constants, methods for branches and conversions that a type has.
fn conveniences(item: &Item) -> BTreeSet<String> {
    let constants = item.constants.iter().map(|own| match own.value {
        ConstantValue::Text(_) => format!("the text constant `{}`", own.name),
        _ => format!("the constant `{}`", own.name),
    });
    let methods = item
        .branches
        .iter()
        .flat_map(|own| [&own.builder, &own.accessor]);
    let converted = item.members.iter().filter(|variant| variant.converts);
    constants
        .chain(methods.map(|name| format!("the method `{name}`")))
        .chain(converted.map(|variant| format!("`From` for the variant `{}`", variant.naming.name)))
        .collect()
}

fn is_argument(field: &Member) -> bool {
    field
        .slot
        .as_ref()
        .is_some_and(|slot| slot.occurs.is_required())
}
