//! Whether the values that the old Rust stored through serde still read the same.
//!
//! The two plans are walked as a deserializer would walk a stored value: by the names of fields and
//! variants in one kind of format, and by their places in the other. Names of types play no part.

use foldhash::{HashMap, HashSet};
use xsdc_codegen::plan::{Item, ItemId, Member, Occurs, Plan, Shape, Slot, Ty};
use xsdc_compiler::Span;

use super::meanings::{describe, is_same_declaration, shifted};
use super::spelling::{path, payload};
use super::{ApiChange, Effect, Format, Reading, texts};
use crate::side::Direction;

struct Walk<'a> {
    plans: [&'a Plan; 2],
    direction: Direction<'a>,
    format: Format,
    /// The old types after whose values a stored value may go on.
    followed: &'a HashSet<ItemId>,
    seen: HashSet<[ItemId; 2]>,
    waiting: Vec<[ItemId; 2]>,
    found: Vec<ApiChange>,
}

/// A reading that is not the same, and its cause.
struct Fault<'a> {
    reading: Reading,
    members: [Option<&'a Member>; 2],
    cause: String,
}

pub(super) fn compare<'a>(plans: [&'a Plan; 2], direction: Direction<'a>) -> Vec<ApiChange> {
    let by_path = plans.map(|plan| {
        let own = (0..plan.items.len()).map(ItemId);
        let own = own.filter(|&id| plan.external_path(&plan[id]).is_none());
        Vec::from_iter(own.map(|id| (path(plan, plan[id].module, &plan[id].naming.name), id)))
    });
    let [old, new] = by_path;
    let new: HashMap<String, ItemId> = new.into_iter().collect();
    let pairs = old
        .into_iter()
        .filter_map(|(path, id)| Some([id, *new.get(&path)?]));
    let (pairs, followed) = (Vec::from_iter(pairs), followed(plans[0]));
    let walk = |format| {
        let mut walk = Walk {
            plans,
            direction,
            format,
            followed: &followed,
            seen: pairs.iter().copied().collect(),
            waiting: pairs.clone(),
            found: Vec::new(),
        };
        while let Some(ids) = walk.waiting.pop() {
            walk.item(ids);
        }
        walk.found
    };
    Format::BOTH.into_iter().flat_map(walk).collect()
}

/// The types that stand in a list or before another field, and all that those hold.
fn followed(plan: &Plan) -> HashSet<ItemId> {
    let mut not_last = Vec::new();
    for item in &plan.items {
        for (member, count) in item.in_order().zip(1..) {
            let has_next = item.shape.is_struct() && count < item.members.len();
            let slot = member.slot.iter();
            let slot = slot.filter(|slot| has_next || slot.occurs.is_list() || has_flag(&slot.ty));
            not_last.extend(slot.map(|slot| &slot.ty));
        }
    }
    let of_elements = plan.elements.iter().map(|element| &element.ty);
    not_last.extend(of_elements.filter(|ty| has_flag(ty)));
    plan.reached_from(not_last, |_| true).into_iter().collect()
}

/// `Defaulted` stores a flag after its value.
fn has_flag(ty: &Ty) -> bool {
    matches!(ty, Ty::Wrapped(wrapper, inner) if *wrapper == "Defaulted" || has_flag(inner))
}

impl<'a> Walk<'a> {
    fn item(&mut self, ids: [ItemId; 2]) {
        let items = [0, 1].map(|side| &self.plans[side][ids[side]]);
        let of_whole = |reading, cause: &str| Fault {
            reading,
            members: [None; 2],
            cause: cause.to_owned(),
        };
        let mut faults = match items.map(|item| &item.shape) {
            [Shape::Alias(_), _] | [_, Shape::Alias(_)] => {
                let [old, new] = ids.map(Ty::Item);
                vec![of_whole(self.ty([&old, &new]), "it is another type")]
            }
            _ if items.iter().all(|item| texts::schema_type(item).is_some()) => {
                let (reading, cause) = texts::compare(items, self.direction);
                vec![of_whole(reading, cause)]
            }
            [old, new]
                if old.is_struct() != new.is_struct()
                    || items.iter().any(|item| texts::schema_type(item).is_some()) =>
            {
                vec![of_whole(Reading::Unknown, "it is another kind of type")]
            }
            _ => match self.format {
                Format::WithNames => self.by_name(items),
                Format::WithoutNames => self.by_place(items, self.followed.contains(&ids[0])),
            },
        };
        faults.retain(|fault| fault.reading != Reading::Same);
        for fault in faults {
            self.note(items, fault);
        }
    }

    fn by_name(&mut self, items: [&'a Item; 2]) -> Vec<Fault<'a>> {
        let named = |member: &'a Member| (member.naming.name.as_str(), member);
        let mut unmatched: HashMap<&str, &Member> = items[1].members.iter().map(named).collect();
        let shifted = shifted(items, self.direction);
        let mut faults = Vec::new();
        for (name, old) in items[0].members.iter().map(named) {
            let new = unmatched.remove(name);
            let (reading, cause) = match new {
                None => (Reading::Refused, format!("`{name}` is gone")),
                Some(new) => self.member([old, new], items[1], &shifted),
            };
            let members = [Some(old), new];
            faults.push(Fault {
                reading,
                members,
                cause,
            });
        }
        let added = items[1]
            .members
            .iter()
            .filter(|own| unmatched.contains_key(&*own.naming.name));
        for new in added.filter(|own| items[1].shape.is_struct() && own.is_required()) {
            faults.push(Fault {
                reading: Reading::Refused,
                members: [None, Some(new)],
                cause: format!("they lack `{}`", new.naming.name),
            });
        }
        faults
    }

    /// One member that moves takes all later ones with it, so only the worst fault is given.
    fn by_place(&mut self, items: [&'a Item; 2], is_followed: bool) -> Vec<Fault<'a>> {
        let is_struct = items[0].shape.is_struct();
        let shifted = shifted(items, self.direction);
        let [mut old, mut new] = items.map(Item::in_order);
        let mut worst: Option<Fault> = None;
        loop {
            let members = [old.next(), new.next()];
            let (reading, cause) = match members {
                [Some(old), Some(new)] => self.member([old, new], items[1], &shifted),
                [Some(gone), None] => match is_struct {
                    true => (Reading::Misread, format!("`{}` is gone", gone.naming.name)),
                    false => (Reading::Refused, format!("`{}` is gone", gone.naming.name)),
                },
                // At the end of a stored value the input runs out. Elsewhere there is more to take.
                [None, Some(added)] if is_struct => match is_followed {
                    true => (
                        Reading::Misread,
                        format!("`{}` takes what follows", added.naming.name),
                    ),
                    false => (
                        Reading::Refused,
                        format!("they lack `{}`", added.naming.name),
                    ),
                },
                [None, _] => return Vec::from_iter(worst),
            };
            if worst.as_ref().is_none_or(|worst| reading > worst.reading) {
                worst = Some(Fault {
                    reading,
                    members,
                    cause,
                });
            }
        }
    }

    /// What becomes of a value of the old member when the new one reads it.
    fn member(
        &mut self,
        members: [&Member; 2],
        new_item: &Item,
        shifted: &HashSet<&str>,
    ) -> (Reading, String) {
        let [old, new] = members.map(|member| member.naming.name.as_str());
        if !is_same_declaration(members, new_item) {
            let [was, is] = members.map(describe);
            return (Reading::Misread, format!("{was} is read as {is}"));
        }
        if shifted.contains(old) {
            return (Reading::Misread, format!("`{old}` is read as a namesake"));
        }
        let reading = match members.map(|member| &member.slot) {
            [Some(old), Some(new)] => self.slot([old, new]),
            [None, None] => Reading::Same,
            _ => Reading::Unknown,
        };
        match reading {
            Reading::Same => (reading, String::new()),
            _ => (
                reading,
                format!("`{new}` is now {}", payload(self.plans[1], members[1])),
            ),
        }
    }

    fn slot(&mut self, [old, new]: [&Slot; 2]) -> Reading {
        let of_count = match (old.occurs, new.occurs, self.format) {
            (old, new, _) if old == new || (old.is_list() && new.is_list()) => Reading::Same,
            (Occurs::One, Occurs::Optional, Format::WithNames) => Reading::Same,
            (.., Format::WithNames) => Reading::Refused,
            (.., Format::WithoutNames) => Reading::Misread,
        };
        of_count.max(self.ty([&old.ty, &new.ty]))
    }

    /// A pair of generated types is taken to be the same here, since it gets a note of its own.
    fn ty(&mut self, types: [&Ty; 2]) -> Reading {
        let [old, new] = self.plans;
        match (old.unalias(types[0]), new.unalias(types[1])) {
            (&Ty::Item(old), &Ty::Item(new)) => {
                if self.seen.insert([old, new]) {
                    self.waiting.push([old, new]);
                }
                Reading::Same
            }
            (Ty::List(old), Ty::List(new)) => self.ty([old, new]),
            (Ty::Wrapped(was, old), Ty::Wrapped(is, new)) if was == is => self.ty([old, new]),
            (&Ty::Item(id), Ty::String) if texts::schema_type(&old[id]).is_some() => Reading::Same,
            (old, new) if old == new => Reading::Same,
            _ => Reading::Unknown,
        }
    }

    fn note(&mut self, items: [&Item; 2], fault: Fault) {
        let fate = match fault.reading {
            Reading::Refused => "refused",
            Reading::Misread => "misread",
            _ => "read otherwise",
        };
        let message = format!(
            "values stored {} may be {fate}: {}",
            self.format, fault.cause
        );
        let item = path(self.plans[0], items[0].module, &items[0].naming.name);
        let spans = |member: Option<&Member>| -> Option<Span> { Some(member?.span) };
        let effect = match (self.format, fault.reading) {
            // Such a format refuses every new field, so its users must expect that.
            (Format::WithoutNames, Reading::Refused) => Effect::Keeps,
            _ => Effect::Misleads,
        };
        self.found.push(ApiChange {
            stored: Some((self.format, fault.reading)),
            member: fault.members.map(spans),
            owner: items.map(|item| Some(item.span)),
            ..ApiChange::new(effect, item, message)
        });
    }
}
