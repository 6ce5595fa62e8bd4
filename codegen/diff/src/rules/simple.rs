//! Changes to simple types.

use foldhash::HashSet;
use xsdc_compiler::Span;
use xsdc_compiler::model::{Facet, FacetKind, TypeId};
use xsdc_engine::simple::{Shape, Spacing};
use xsdc_sample::internal::Value;

use super::{Component, Description, Rule, Walk, changed, type_name};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::values::Aspect;
use crate::witness::{Candidate, Instance, Place};

/// Two simple types, and for each direction whether a union around them is known to be safe.
#[derive(Clone, Copy)]
struct Simple {
    types: [TypeId; 2],
    safe: [bool; 2],
}

impl<'a> Walk<'a> {
    pub(super) fn simple_types(&mut self, component: &Component, types: [TypeId; 2]) {
        self.simple(
            component,
            Simple {
                types,
                safe: [false; 2],
            },
        );
    }

    fn simple(&mut self, component: &Component, pair: Simple) {
        let types = pair.types;
        let spans = self.each(types, |side, ty| Some(side.schema[ty].span));
        if let Some(message) = changed("the type", self.each(types, outline)) {
            let unions = self.each(types, |side, ty| {
                matches!(side.rule(ty).shape, Shape::Union(_))
            });
            let rule = if unions == [true; 2] {
                Rule::UnionMembersChanged
            } else {
                Rule::BaseTypeChanged
            };
            return self.whole_type(component, Description(rule, message, spans), pair);
        }
        if let Some(message) = changed("whiteSpace", self.each(types, white_space)) {
            return self.whole_type(
                component,
                Description(Rule::WhiteSpaceChanged, message, spans),
                pair,
            );
        }
        for aspect in Aspect::ALL {
            match self.each(types, |side, ty| side.facets(ty, aspect.facets())) {
                [None, None] => {}
                _ if aspect == Aspect::Assertion => {
                    self.assertions(component, types, |direction| {
                        let (from, to) = direction.orient(types);
                        texts(direction, pair, || direction.satisfies(from, to, aspect))
                    })
                }
                [Some(old), Some(new)] if aspect == Aspect::Enumeration => {
                    self.enumeration_values(component, pair, [old, new])
                }
                facets => self.facet(
                    component,
                    pair,
                    aspect,
                    facets.map(|found| found.map(|(_, facets)| facets[0].value.span)),
                ),
            }
        }
        self.parts(component, pair);
    }

    fn whole_type(&mut self, component: &Component, what: Description, pair: Simple) {
        self.note(component, what, |direction| {
            let (from, to) = direction.orient(pair.types);
            let conflict = Proof::unless(!direction.keeps_references(from, to), || {
                [Place::Type(from).with(Instance::Conflicting)]
            });
            texts(direction, pair, || direction.includes(from, to)).and(conflict)
        });
    }

    fn facet(
        &mut self,
        component: &Component,
        pair: Simple,
        aspect: Aspect,
        spans: [Option<Span>; 2],
    ) {
        let (rule, what) = match aspect {
            Aspect::TimeParts => (Rule::TimeZoneChanged, "the time zone"),
            Aspect::Assertion => return,
            Aspect::Length => (Rule::LengthChanged, "the length"),
            Aspect::Lower => (Rule::RangeChanged, "the lower bound"),
            Aspect::Upper => (Rule::RangeChanged, "the upper bound"),
            Aspect::TotalDigits => (Rule::DigitsChanged, "totalDigits"),
            Aspect::FractionDigits => (Rule::DigitsChanged, "fractionDigits"),
            Aspect::Pattern => (Rule::PatternChanged, "the pattern"),
            Aspect::Enumeration => (Rule::EnumerationChanged, "the enumeration"),
        };
        if let Some(message) = changed(
            what,
            self.each(pair.types, |side, ty| describe(side, ty, aspect)),
        ) {
            self.note(component, Description(rule, message, spans), |direction| {
                let (from, to) = direction.orient(pair.types);
                texts(direction, pair, || direction.satisfies(from, to, aspect))
            });
        }
    }

    /// `lists` holds each enumeration, and the type that its values are written in.
    fn enumeration_values(
        &mut self,
        component: &Component,
        pair: Simple,
        lists: [(TypeId, Vec<&'a Facet>); 2],
    ) {
        let keys = self.each([0, 1], |side, place| {
            let (base, facets) = &lists[place];
            facets
                .iter()
                .map(|facet| side.key(*base, &side.literal(*base, &facet.value)))
                .collect::<Vec<_>>()
        });
        for (side, (rule, verb)) in [
            (Rule::EnumerationValueRemoved, "removed"),
            (Rule::EnumerationValueAdded, "added"),
        ]
        .into_iter()
        .enumerate()
        {
            let kept: HashSet<_> = keys[1 - side].iter().collect();
            let (base, facets) = &lists[side];
            for (facet, _) in facets
                .iter()
                .zip(&keys[side])
                .filter(|(_, key)| !kept.contains(key))
            {
                let spans = [0, 1].map(|place| (place == side).then_some(facet.value.span));
                let what = Description(
                    rule,
                    format!("the value `{}` was {verb}", facet.value.text),
                    spans,
                );
                self.note(component, what, |direction| {
                    let (from, _) = direction.orient(pair.types);
                    let lost = || {
                        let value = direction.from.literal(*base, &facet.value);
                        Proof::unless(
                            direction.from.accepts(from, &value)
                                || !direction.from.is_textual(from),
                            || [value],
                        )
                    };
                    if direction.index() == side {
                        texts(direction, pair, lost)
                    } else {
                        Proof::Holds
                    }
                });
            }
        }
    }

    /// The item of a list or the members of a union, which correspond one to one.
    fn parts(&mut self, component: &Component, pair: Simple) {
        let [old, new] = self.each(pair.types, |side, ty| side.parts(ty));
        if old.is_empty() {
            return;
        }
        let [forwards, _] = self.directions();
        let [old_type, new_type] = pair.types;
        let cares = self.each(pair.types, |side, ty| {
            side.has_facets(ty) || side.rule(ty).has_references
        });
        if cares.contains(&true)
            && !(forwards.same_meaning(old_type, new_type) && self.same_references(pair))
        {
            let message =
                "a change to its item or member types changes what its values mean".to_owned();
            self.whole_type(
                component,
                Description(
                    Rule::ValueMeaningChanged,
                    message,
                    component.spans.map(Some),
                ),
                pair,
            );
        }
        let anonymous = old
            .iter()
            .zip(new)
            .filter(|&(&old, _)| self.sides[0].schema[old].name.is_none());
        let anonymous: Vec<[TypeId; 2]> = anonymous.map(|(&old, &new)| [old, new]).collect();
        if anonymous.is_empty() {
            return;
        }
        let safe = self.directions().map(|direction| {
            let (from, to) = direction.orient(pair.types);
            direction.orient(pair.safe).0 || direction.includes(from, to).holds()
        });
        for types in anonymous {
            let spans = self.each(types, |side, ty| side.schema[ty].span);
            self.simple(
                &Component {
                    spans,
                    ..component.clone()
                },
                Simple { types, safe },
            );
        }
    }

    fn same_references(&self, pair: Simple) -> bool {
        self.directions().iter().all(|direction| {
            let (from, to) = direction.orient(pair.types);
            direction.keeps_references(from, to)
        })
    }
}

fn texts<'a>(
    direction: Direction<'a>,
    pair: Simple,
    prove: impl FnOnce() -> Proof<Value>,
) -> Proof<Candidate<'a>> {
    let place = Place::Type(direction.orient(pair.types).0);
    match direction.orient(pair.safe).0 {
        true => Proof::Holds,
        false => prove().map(|value| place.with(Instance::Text(value))),
    }
}

/// What a type is made of, apart from its facets.
fn outline(side: &Side<'_>, ty: TypeId) -> String {
    let part = |&part: &TypeId| match &side.schema[part].name {
        Some(name) if !side.schema.is_built_in(part) => format!("`{name}`"),
        Some(_) => type_name(side, part),
        None => format!("a kind of {}", outline(side, part)),
    };
    let parts = side
        .parts(ty)
        .iter()
        .map(part)
        .collect::<Vec<_>>()
        .join(", ");
    let built_in = side
        .schema
        .ancestry(ty)
        .find(|&base| side.schema.is_built_in(base));
    match (side.rule(ty).shape, built_in) {
        (Shape::Union(_), _) => format!("a union of {parts}"),
        (Shape::List(_), Some(TypeId::ANY_SIMPLE_TYPE)) => format!("a list of {parts}"),
        _ => type_name(side, built_in.unwrap_or(ty)),
    }
}

fn white_space(side: &Side<'_>, ty: TypeId) -> &'static str {
    match side.spacing(ty) {
        Spacing::Preserve => "preserve",
        Spacing::Replace => "replace",
        Spacing::Collapse | Spacing::Trim => "collapse",
    }
}

/// Says all there is to say about an aspect, except the values of an enumeration.
fn describe(side: &Side<'_>, ty: TypeId, aspect: Aspect) -> String {
    let rule = side.rule(ty);
    let bound = |index| {
        side.bound(index).map(|bound| {
            format!(
                "{}{}",
                bound.text(),
                if bound.is_inclusive() {
                    ""
                } else {
                    " (exclusive)"
                }
            )
        })
    };
    let described = match aspect {
        _ if !side.constrains(ty, aspect) => None,
        Aspect::Length if rule.length.max == u64::MAX => {
            Some(format!("{} or more", rule.length.min))
        }
        Aspect::Length => Some(format!("{}..{}", rule.length.min, rule.length.max)),
        Aspect::TimeParts => rule.time_parts.map(|parts| parts.name().to_owned()),
        Aspect::Assertion => None,
        Aspect::Lower => bound(rule.lower),
        Aspect::Upper => bound(rule.upper),
        Aspect::TotalDigits => rule.total_digits.map(|digits| digits.to_string()),
        Aspect::FractionDigits => rule.fraction_digits.map(|digits| digits.to_string()),
        Aspect::Pattern => Some(format!("`{}`", side.patterns(ty).join("` and `"))),
        Aspect::Enumeration => side
            .facets(ty, &[FacetKind::Enumeration])
            .map(|(_, facets)| format!("a list of {}", facets.len())),
    };
    described.unwrap_or_else(|| "none".to_owned())
}
