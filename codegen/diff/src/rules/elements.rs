//! Changes to an element declaration.

use xsdc_compiler::model::{Content, Element, ElementId, Name, TypeId};
use xsdc_engine::names::XSI_NAMESPACE;
use xsdc_sample::internal::Value;

use super::attributes::value_change;
use super::{Component, Description, Rule, Walk, changed, type_name};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::{Instance, Place};

/// All that decides which types `xsi:type` may name: the type, and the methods that are blocked.
pub(super) type Declared = [(TypeId, bool, bool); 2];

#[derive(Clone, Copy)]
struct Elements<'a> {
    ids: [ElementId; 2],
    declarations: [&'a Element; 2],
}

impl<'a> Walk<'a> {
    pub(super) fn elements(&mut self, ids: [ElementId; 2], subject: String) {
        let declarations = self.each(ids, |side, id| &side.schema[id]);
        let component = Component {
            subject,
            spans: declarations.map(|element| element.span),
        };
        let pair = Elements { ids, declarations };
        self.element_type(&component, pair);
        self.alternatives(&component, ids);
        self.abstract_element(&component, pair);
        self.nillable(&component, pair);
        self.element_value(&component, pair);
        self.identity_constraints(&component, ids);
    }

    fn note_in_element(
        &mut self,
        component: &Component,
        pair: Elements<'a>,
        what: Description,
        prove: impl Fn(Direction<'a>) -> Proof<Instance<'a>>,
    ) {
        self.note(component, what, |direction| {
            match direction.orient(pair.ids).0 {
                id if direction.from.schema[id].r#abstract => Proof::Holds,
                id => prove(direction).map(|instance| Place::Element(id).with(instance)),
            }
        });
    }

    fn element_type(&mut self, component: &Component, pair: Elements<'a>) {
        let types = pair.declarations.map(|element| element.r#type);
        let mut lost = self.lost_xsi_types(pair.declarations);
        // Where an alternative selects a type, `xsi:type` must derive from that one.
        let [old, new] = pair.declarations;
        for (ours, theirs) in old.alternatives.iter().zip(&new.alternatives) {
            if self.correspond([ours.r#type, theirs.r#type]) {
                let selected = [(old, ours), (new, theirs)].map(|(element, alternative)| Element {
                    r#type: alternative.r#type,
                    ..element.clone()
                });
                let more = self.lost_xsi_types(selected.each_ref());
                lost.iter_mut()
                    .zip(more)
                    .for_each(|(lost, more)| lost.extend(more));
            }
        }
        let named = |direction: Direction<'a>| {
            let (lost, _) = direction.orient(lost.each_ref());
            Proof::unless(!lost.is_empty(), || {
                lost.iter().map(|&ty| Instance::Typed(ty, None))
            })
        };
        let simple = self.each(types, |side, ty| side.schema.simple(ty).is_some()) == [true; 2];
        if self.correspond(types) || !simple {
            self.queue_types(types, &component.subject);
        }
        if !self.correspond(types) {
            let [old, new] = self.each(types, type_name);
            let rest = if simple {
                ""
            } else {
                "; any differences between them are listed apart"
            };
            let what = Description(
                Rule::ElementRetyped,
                format!("the type changed from {old} to {new}{rest}"),
                component.spans.map(Some),
            );
            self.note_in_element(component, pair, what, |direction| {
                if simple {
                    values(direction, types).and(named(direction))
                } else {
                    named(direction)
                }
            });
        } else if lost.iter().any(|lost| !lost.is_empty()) {
            let message = "`xsi:type` may name other types than before".to_owned();
            self.note_in_element(
                component,
                pair,
                Description(Rule::DerivationChanged, message, component.spans.map(Some)),
                named,
            );
        }
    }

    /// For each direction, the types that both versions have but only `from` lets `xsi:type` name.
    fn lost_xsi_types(&mut self, declarations: [&Element; 2]) -> [Vec<TypeId>; 2] {
        let declared = declarations.map(|element| {
            (
                element.r#type,
                element.block.extension,
                element.block.restriction,
            )
        });
        let directions = self.directions();
        let find = |direction: Direction<'a>| {
            let (from, to) = direction.orient(declarations);
            let lost = namesakes(direction, from)
                .filter(|&(_, theirs)| !direction.to.index.may_name(to, theirs));
            lost.map(|(ours, _)| ours).collect()
        };
        self.lost_xsi_types
            .entry(declared)
            .or_insert_with(|| directions.map(find))
            .clone()
    }

    fn abstract_element(&mut self, component: &Component, pair: Elements<'a>) {
        if let Some(message) = changed(
            "abstract",
            pair.declarations.map(|element| element.r#abstract),
        ) {
            let what = Description(Rule::AbstractChanged, message, component.spans.map(Some));
            self.note_in_element(component, pair, what, |_| Proof::open([Instance::Smallest]));
        }
    }

    fn nillable(&mut self, component: &Component, pair: Elements<'a>) {
        let Some(message) = changed(
            "nillable",
            pair.declarations.map(|element| element.nillable),
        ) else {
            return;
        };
        self.note_in_element(
            component,
            pair,
            Description(Rule::NillableChanged, message, component.spans.map(Some)),
            |direction| {
                match direction.orient(pair.declarations) {
                    (from, _) if from.nillable => Proof::open([
                        Instance::Nil,
                        Instance::Attribute(nil_attribute(), Value::new("false")),
                    ]),
                    // The field of a key must not be nillable.
                    (_, to) => Proof::unless(direction.to.is_field_element(&to.name), || {
                        [Instance::Smallest, Instance::Conflicting]
                    }),
                }
            },
        );
    }

    fn element_value(&mut self, component: &Component, pair: Elements<'a>) {
        let constraints = pair.declarations.map(|element| element.constraint.as_ref());
        let name = &pair.declarations[0].name;
        if constraints.iter().all(Option::is_none)
            && !self.sides.iter().any(|side| side.is_field_element(name))
        {
            return;
        }
        let proofs = self
            .directions()
            .map(|direction| preset_values(direction, pair.declarations));
        if let Some(what) = value_change(
            constraints,
            !proofs.iter().all(Proof::holds),
            component.spans.map(Some),
        ) {
            self.note_in_element(component, pair, what, |direction| {
                direction.orient(proofs.each_ref()).0.clone()
            });
        }
    }
}

fn nil_attribute() -> Name {
    Name::new(XSI_NAMESPACE, "nil")
}

fn values(direction: Direction<'_>, types: [TypeId; 2]) -> Proof<Instance<'_>> {
    let (from, to) = direction.orient(types);
    direction
        .includes(from, to)
        .map(Instance::Text)
        .and(Proof::unless(!direction.keeps_references(from, to), || {
            [Instance::Conflicting]
        }))
}

/// The types that `xsi:type` may name on an element of `from`, each with its namesake in `to`.
fn namesakes<'a>(
    direction: Direction<'a>,
    element: &Element,
) -> impl Iterator<Item = (TypeId, TypeId)> + use<'a> {
    let named = direction.from.index.xsi_types(element).into_iter();
    named.filter_map(move |ty| {
        Some((
            ty,
            *direction
                .to
                .index
                .types
                .get(direction.from.schema[ty].name.as_ref()?)?,
        ))
    })
}

/// Whether defaults, fixed values and keys are safe, whichever type the element has.
fn preset_values<'a>(direction: Direction<'a>, declarations: [&Element; 2]) -> Proof<Instance<'a>> {
    let (from, to) = direction.orient(declarations);
    let declared =
        (!direction.from.index.is_abstract(from.r#type)).then_some((from.r#type, to.r#type));
    Proof::all(
        declared
            .into_iter()
            .chain(namesakes(direction, from))
            .map(|(ours, theirs)| {
                let texts = || {
                    let samples = direction.from.stock(direction.from.index.text_type(ours));
                    let preset = from
                        .constraint
                        .iter()
                        .map(|constraint| Value::new(&constraint.value.text));
                    preset
                        .chain(samples.iter().take(2).cloned())
                        .chain([Value::default()])
                };
                let instance = |text| {
                    if ours == from.r#type {
                        Instance::Text(text)
                    } else {
                        Instance::Typed(ours, Some(text))
                    }
                };
                Proof::unless(
                    !presets_agree(direction, (from, ours), (to, theirs)),
                    || texts().map(instance).chain([Instance::Conflicting]),
                )
            }),
    )
}

fn presets_agree(
    direction: Direction<'_>,
    (from, ours): (&Element, TypeId),
    (to, theirs): (&Element, TypeId),
) -> bool {
    let key = |side: &Side<'_>, element: &Element, ty| {
        let ty = side.index.text_type(ty);
        Some(side.key(ty, &side.literal(ty, &element.constraint.as_ref()?.value)))
    };
    let is_fixed = |element: &Element| {
        element
            .constraint
            .as_ref()
            .is_some_and(|constraint| constraint.fixed)
    };
    let same_preset = key(direction.from, from, ours) == key(direction.to, to, theirs);
    let value_types = (
        direction.from.schema.value_type(ours),
        direction.to.schema.value_type(theirs),
    );
    let same_meaning = || match value_types {
        (Some(ours), Some(theirs)) => direction.same_meaning(ours, theirs),
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    };
    let compared = is_fixed(to) || direction.to.is_field_element(&to.name);
    let refers = value_types
        .1
        .is_some_and(|ty| direction.to.rule(ty).has_references);
    (may_be_empty(direction.to, to, theirs) || !may_be_empty(direction.from, from, ours))
        && (!is_fixed(to) || is_fixed(from))
        && (same_preset || !(compared || refers))
        && (!compared || same_meaning())
}

/// Whether the element's text may be empty when it has type `ty`. Children are not looked at.
fn may_be_empty(side: &Side<'_>, element: &Element, ty: TypeId) -> bool {
    let preset = element.constraint.as_ref();
    match side.schema.value_type(ty) {
        Some(ty) => side.accepts(
            ty,
            &preset.map_or_else(Value::default, |preset| side.literal(ty, &preset.value)),
        ),
        None => {
            let content = side.schema.complex(ty).map(|complex| &complex.content);
            preset.is_none() || matches!(content, Some(Content::Elements { mixed: true, .. }))
        }
    }
}
