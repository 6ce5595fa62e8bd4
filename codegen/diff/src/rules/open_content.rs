//! What XSD 1.1 adds to the comparison of types: open content, and wildcards that give way to
//! elements.

use xsdc_compiler::Span;
use xsdc_compiler::content::Kind;
use xsdc_compiler::model::{Name, OpenContent, Process, TypeId, Wildcard};
use xsdc_sample::internal::{Tag, UNDECLARED_NAME, distinct_namespaces};

use super::attributes::describe_wildcard;
use super::wildcards::{allows_as_much, elements_likely_refused};
use super::{Component, Description, Rule, Walk, changed};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::{Candidate, Instance, Place};

/// The wildcards of a type's content model, and then that of its open content.
fn wildcards<'s>(side: &'s Side<'_>, ty: TypeId) -> impl Iterator<Item = &'s Wildcard> {
    let in_model = side
        .index
        .model(ty)
        .leaves()
        .filter_map(|leaf| match leaf.kind {
            Kind::Wildcard(wildcard) => Some(wildcard),
            _ => None,
        });
    in_model.chain(side.schema.open_content(ty).map(|open| &open.wildcard))
}

fn describe(open: Option<&OpenContent>) -> String {
    let wildcard = describe_wildcard(open.map(|open| &open.wildcard));
    match open.map(|open| open.is_suffix) {
        None => wildcard,
        Some(true) => format!("{wildcard} at the end"),
        Some(false) => format!("{wildcard} anywhere"),
    }
}

impl<'a> Walk<'a> {
    pub(super) fn xsd_version(&mut self) {
        let versions = self.sides.map(|side| {
            if side.schema.version.is_1_1() {
                "1.1"
            } else {
                "1.0"
            }
        });
        if let Some(message) = changed("the version of XSD", versions) {
            let component = Component {
                subject: "schema".to_owned(),
                spans: [Span::NOWHERE; 2],
            };
            let what = Description(Rule::XsdVersionChanged, message, [None; 2]);
            self.note(&component, what, |_| Proof::Open(Vec::new()));
        }
    }

    pub(super) fn open_content(&mut self, component: &Component, types: [TypeId; 2]) {
        let open = self.each(types, |side, ty| side.schema.open_content(ty));
        let Some(message) = changed("the open content", open.map(describe)) else {
            return;
        };
        let what = Description(Rule::OpenContentChanged, message, component.spans.map(Some));
        self.note_in_type(component, types, what, |direction| {
            match direction.orient(open) {
                (None, _) => Proof::Holds,
                (Some(from), Some(to))
                    if from.is_suffix >= to.is_suffix
                        && allows_as_much(direction, &from.wildcard, &to.wildcard) =>
                {
                    Proof::Holds
                }
                (Some(from), _) => {
                    let all = open.iter().flatten().map(|own| &own.wildcard);
                    let undeclared = distinct_namespaces(all.clone())
                        .into_iter()
                        .map(|namespace| Name::new(namespace, UNDECLARED_NAME));
                    let names =
                        undeclared.chain(all.flat_map(|own| own.excluded.names.iter().cloned()));
                    let tags = names
                        .filter(|name| from.wildcard.allows(name))
                        .map(Tag::new);
                    Proof::open(tags.flat_map(at_either_end))
                }
            }
        });
    }

    /// Holds if each child can match only elements or only one kind of wildcard. Otherwise even a new
    /// optional element may take a child away from a wildcard, and ask more of it.
    pub(super) fn wildcards_stand_apart(&self, types: [TypeId; 2]) -> Proof<Instance<'a>> {
        let sides = || self.sides.into_iter().zip(types);
        let all: Vec<_> = sides().flat_map(|(side, ty)| wildcards(side, ty)).collect();
        if all.is_empty() || !sides().any(|(side, _)| side.schema.version.is_1_1()) {
            return Proof::Holds;
        }
        let (mut contested, mut is_unclear) = (Vec::new(), false);
        for (side, ty) in sides() {
            for leaf in side.index.model(ty).leaves() {
                match leaf.kind {
                    Kind::Element(head) => {
                        let names = side.schema.stand_ins(head).map(|id| &side.schema[id].name);
                        contested
                            .extend(names.filter(|name| all.iter().any(|own| own.allows(name))));
                    }
                    Kind::Wildcard(own) => {
                        let mut open =
                            sides().filter_map(|(side, ty)| side.schema.open_content(ty));
                        is_unclear |= own.excluded != Default::default()
                            || open.any(|open| open.wildcard.overlaps(own));
                    }
                    Kind::Group(_) => {}
                }
            }
        }
        // A name that only one version has is the likeliest to break a document.
        contested.sort_unstable();
        let mut contested: Vec<_> = contested.chunk_by(|one, other| one == other).collect();
        contested.sort_by_key(|namesakes| namesakes.len());
        Proof::unless(is_unclear || !contested.is_empty(), || {
            let tags = contested
                .into_iter()
                .take(3)
                .flat_map(|namesakes| elements_likely_refused(namesakes[0]));
            tags.map(|tag| Instance::Extra(tag.into(), usize::MAX))
        })
    }
}

fn at_either_end<'a>(tag: Tag) -> [Instance<'a>; 2] {
    [usize::MAX, 0].map(|place| Instance::Extra(tag.clone().into(), place))
}

/// Holds unless a change to the global elements reaches open content, or a wildcard that refuses
/// their names. The candidates hold `tags` there.
pub(super) fn beyond_reach<'a>(direction: Direction<'a>, tags: &[Tag]) -> Proof<Candidate<'a>> {
    let from = direction.from;
    let is_reached = |&ty: &TypeId| {
        let checks = |open: &OpenContent| open.wildcard.process != Process::Skip;
        from.schema.open_content(ty).is_some_and(checks)
            || wildcards(from, ty).any(|own| own.excluded.defined)
    };
    let reached: Vec<_> = from.schema.type_ids().filter(is_reached).take(3).collect();
    Proof::unless(!reached.is_empty(), || {
        let within = |ty| {
            tags.iter().map(move |tag| {
                Place::Type(ty).with(Instance::Extra(tag.clone().into(), usize::MAX))
            })
        };
        reached.into_iter().flat_map(within)
    })
}
