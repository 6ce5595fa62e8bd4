//! Whether a stored text still reads as the same value. That is how newtypes, enumerations and
//! unions are stored, in every format.

use foldhash::HashSet;
use xsdc_codegen::plan::{Item, Member, Shape, Source};
use xsdc_compiler::model::{Facet, TypeId, TypeKind};

use super::Reading;
use super::meanings::is_same_declaration;
use crate::proof::Proof;
use crate::side::Direction;

/// The simple type of an item that is stored as text.
pub(super) fn schema_type(item: &Item) -> Option<TypeId> {
    match item.shape {
        Shape::Newtype { schema_type, .. }
        | Shape::Enumeration { schema_type }
        | Shape::Union { schema_type } => Some(schema_type),
        _ => None,
    }
}

/// The reading, and its cause.
pub(super) fn compare(items: [&Item; 2], direction: Direction) -> (Reading, &'static str) {
    let [Some(from), Some(to)] = items.map(schema_type) else {
        return (Reading::Unknown, "it is another kind of type");
    };
    if are_written_alike([from, to], direction) {
        return (Reading::Same, "");
    }
    let shapes = items.map(|item| &item.shape);
    if matches!(shapes, [Shape::Union { .. }, Shape::Union { .. }])
        && !members_keep_their_texts(items, [from, to], direction)
    {
        return (Reading::Misread, "a text may go to another member");
    }
    if matches!(shapes[0], Shape::Newtype { .. })
        && direction.from.spacing(from) < direction.to.spacing(to)
    {
        return (Reading::Misread, "their white space is now normalised");
    }
    match direction.includes(from, to) {
        Proof::Holds => (Reading::Same, ""),
        Proof::Open(refused) if refused.is_empty() => (Reading::Unknown, "its rules have changed"),
        Proof::Open(_) => (Reading::Refused, "it takes fewer texts"),
    }
}

/// Not every type can be proved to include its own copy, so an unchanged one is known by its parts.
fn are_written_alike(types: [TypeId; 2], direction: Direction) -> bool {
    let (old, new) = (direction.from.schema, direction.to.schema);
    let (mut waiting, mut seen) = (vec![types], HashSet::default());
    while let Some([from, to]) = waiting.pop() {
        if (from == to && old.is_built_in(from)) || !seen.insert([from, to]) {
            continue;
        }
        let (TypeKind::Simple(ours), TypeKind::Simple(theirs)) = (&old[from].kind, &new[to].kind)
        else {
            return false;
        };
        let written = |facet: &Facet| (facet.kind, facet.value.text.clone());
        let parts = [ours, theirs].map(|simple| simple.variety.parts());
        if old.is_built_in(from)
            || new.is_built_in(to)
            || std::mem::discriminant(&ours.variety) != std::mem::discriminant(&theirs.variety)
            || parts[0].len() != parts[1].len()
            || !ours
                .facets
                .iter()
                .map(written)
                .eq(theirs.facets.iter().map(written))
        {
            return false;
        }
        waiting.push([old[from].base, new[to].base]);
        waiting.extend(parts[0].iter().zip(parts[1]).map(|(&from, &to)| [from, to]));
    }
    true
}

/// A stored text goes to an enumeration that lists it, or else to the first member that takes it.
/// Where that would be the wrong member, the place of the right one is stored with it.
fn members_keep_their_texts(
    [old, new]: [&Item; 2],
    [from, to]: [TypeId; 2],
    direction: Direction,
) -> bool {
    let mut pairs = old.members.iter().zip(&new.members);
    if !pairs.all(|(ours, theirs)| is_same_declaration([ours, theirs], new)) {
        return false;
    }
    let takes_from_others = |(place, member): (usize, &Member)| {
        let Source::UnionMember {
            schema_type,
            listed,
        } = member.source
        else {
            return false;
        };
        let before = old.members.get(place).and_then(|own| match own.source {
            Source::UnionMember { schema_type, .. } => Some(schema_type),
            _ => None,
        });
        if listed {
            let mut values = direction.to.listed(schema_type).into_iter().flatten();
            return values.any(|value| {
                direction.from.accepts(from, &value)
                    && !before.is_some_and(|before| direction.from.accepts(before, &value))
            });
        }
        before
            .filter(|_| place + 1 < old.members.len())
            .is_some_and(|before| {
                !are_written_alike([before, schema_type], direction)
                    && !direction.reversed().includes(schema_type, before).holds()
            })
    };
    direction.reversed().members_agree(to) || !new.members.iter().enumerate().any(takes_from_others)
}
