//! Compares two plans by the paths that a dependent's code would use.

use std::collections::BTreeMap;

use foldhash::HashSet;
use xsdc_codegen::plan::{
    ConstantValue, GlobalElement, Item, Member, Naming, Occurs, Plan, Shape, Ty, View,
    without_namespaces,
};
use xsdc_compiler::Span;

use super::holders::holders;
use super::meanings::{common, describe, has_changed_hands, is_same_declaration, shifted};
use super::spelling::{kind, path, payload, spell};
use super::{ApiChange, Effect};
use crate::side::Direction;

struct Comparison<'a> {
    plans: [&'a Plan; 2],
    direction: Direction<'a>,
    /// Those of each version's types and constants.
    keys: [HashSet<&'a str>; 2],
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

pub(super) fn compare<'a>(plans: [&'a Plan; 2], direction: Direction<'a>) -> Vec<ApiChange> {
    let keys = plans.map(|plan| {
        let of_types = plan.items.iter().map(|item| &*item.naming.key);
        (of_types.chain(plan.elements.iter().map(|own| &*own.naming.key))).collect()
    });
    let mut comparison = Comparison {
        plans,
        direction,
        keys,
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
            member,
            owner: self.owner,
            ..ApiChange::new(effect, self.item.clone(), message)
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
        let namings = [&old.naming, &new.naming];
        let [was, is] = namings.map(|own| without_namespaces(&own.key));
        if was != is || has_changed_hands(namings, &self.keys) {
            self.stands_for_another(namings);
        }
    }

    fn stands_for_another(&mut self, [old, new]: [&Naming; 2]) {
        let message = format!(
            "the name stood for `{}` and now stands for `{}`",
            old.key, new.key
        );
        self.note(Effect::Misleads, [None; 2], message);
    }

    fn item(&mut self, items: [&Item; 2]) {
        let namings = items.map(|item| &item.naming);
        if has_changed_hands(namings, &self.keys) {
            self.stands_for_another(namings);
        }
        if self.differs("the type", self.each(items, kind), [None; 2])
            || matches!(items[0].shape, Shape::Alias(_))
        {
            return;
        }
        self.traits(items);
        if items[1].is_plain && !items[0].is_plain {
            self.note(
                Effect::Breaks,
                [None; 2],
                "the type is now `plain`".to_owned(),
            );
        }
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
        let shifted = shifted(items, self.direction);
        for (name, members) in paired(members) {
            if let [Some(old), Some(new)] = members {
                self.meaning([old, new], items[1], &shifted);
            }
            match items[0].shape.is_struct() {
                true => self.field(name, members),
                false => self.variant(name, members, have_markers),
            }
        }
        self.comparison_order(items);
        if self.found[before..]
            .iter()
            .all(|change| change.effect != Effect::Breaks)
        {
            self.conveniences(items);
            if items[0].shape.is_struct() {
                self.argument_order(items);
            }
        }
    }

    fn meaning(&mut self, members: [&Member; 2], new_item: &Item, shifted: &HashSet<&str>) {
        let name = members[0].naming.name.as_str();
        let [was, is] = members.map(describe);
        let message = if !is_same_declaration(members, new_item) {
            format!("`{name}` stood for {was} and now stands for {is}")
        } else if shifted.contains(name) {
            format!("`{name}` now stands for {is} at another position")
        } else if let [Some(old), Some(new)] = members.map(|own| own.preset.as_ref())
            && old.text != new.text
        {
            format!(
                "the schema's value for `{name}` was `{}` and is now `{}`",
                old.text, new.text
            )
        } else {
            return;
        };
        self.note(Effect::Misleads, members.map(|own| Some(own.span)), message);
    }

    /// `Ord` and `PartialOrd` follow the order in which the members are declared.
    fn comparison_order(&mut self, items: [&Item; 2]) {
        let is_derived = |path: &String| path.rsplit("::").next() == Some("PartialOrd");
        if !items[0].traits.ord
            && !(self.plans[0].derives.iter().chain(&items[0].derives)).any(is_derived)
        {
            return;
        }
        let [old, new] = common(items.map(Item::in_order));
        let mut pairs = old.into_iter().zip(new);
        if let Some((old, new)) = pairs.find(|(old, new)| old.naming.name != new.naming.name) {
            let (first, second) = (&new.naming.name, &old.naming.name);
            let message =
                format!("`{first}` now comes before `{second}`, so values compare otherwise");
            self.note(Effect::Misleads, [None; 2], message);
        }
    }

    fn conveniences(&mut self, items: [&Item; 2]) {
        let [old, new] = self.each(items, conveniences);
        for (what, subject) in old {
            match new.get(&what) {
                None => self.note(Effect::Breaks, [None; 2], format!("the type loses {what}")),
                Some(other) if *other != subject => {
                    let message = format!("{what} was for `{subject}` and is now for `{other}`");
                    self.note(Effect::Misleads, [None; 2], message);
                }
                Some(_) => {}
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
                .chain(
                    plan.derives
                        .iter()
                        .chain(&item.derives)
                        .map(|path| format!("`{path}`")),
                )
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
            [None, Some(new)] if new.is_required() => {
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
        if old.is_required() != new.is_required() {
            let verb = if new.is_required() {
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
    }

    /// The arguments of `new` are the same, but may have moved.
    fn argument_order(&mut self, items: [&Item; 2]) {
        let arguments = items.map(|item| {
            item.in_order()
                .filter(|field| field.is_required())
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

/// The constants, methods for branches and conversions that a type has, each with its member.
fn conveniences(plan: &Plan, item: &Item) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for constant in &item.constants {
        let what = match constant.value {
            ConstantValue::Text(_) => format!("the text constant `{}`", constant.name),
            _ => format!("the constant `{}`", constant.name),
        };
        found.insert(what, item.members[constant.field].naming.name.clone());
    }
    for branch in &item.branches {
        let field = &item.members[branch.field].naming.name;
        let variant = &plan[branch.choice].members[branch.variant].naming.name;
        for method in [&branch.builder, &branch.accessor] {
            found.insert(
                format!("the method `{method}`"),
                format!("{field}: {variant}"),
            );
        }
    }
    let method = |view: &View| match view.occurs {
        Occurs::Optional => format!("the method `{}` that gives an `Option`", view.name),
        _ => format!("the method `{}`", view.name),
    };
    found.extend(
        item.views
            .iter()
            .map(|view| (method(view), view.field.clone())),
    );
    for shared in &plan.shared_traits {
        let own = shared
            .implementors
            .iter()
            .filter(|(id, _)| std::ptr::eq(&plan[*id], item));
        for (view, field) in own.flat_map(|(_, fields)| shared.views.iter().zip(fields)) {
            found.insert(
                format!("{} of `{}`", method(view), shared.name),
                field.clone(),
            );
        }
    }
    for variant in item.members.iter().filter(|variant| variant.converts) {
        let name = &variant.naming.name;
        found.insert(format!("`From` for the variant `{name}`"), name.clone());
    }
    found
}
