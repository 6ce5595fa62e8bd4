//! Changes to an element declaration.

use xsdc_compiler::model::{Content, Element, ElementId, Name, TypeId};
use xsdc_runtime::internal::names::XSI_NAMESPACE;
use xsdc_sample::internal::Value;

use super::attributes::value_change;
use super::{Site, Walk, What, changed, type_name};
use crate::proof::Proof;
use crate::side::{Side, Way};
use crate::witness::{Place, Twist};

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
        let site = Site {
            subject,
            spans: declarations.map(|element| element.span),
        };
        let pair = Elements { ids, declarations };
        self.element_type(&site, pair);
        self.abstract_element(&site, pair);
        self.nillable(&site, pair);
        self.element_value(&site, pair);
        self.identity_constraints(&site, ids);
    }

    fn note_in_element(
        &mut self,
        site: &Site,
        pair: Elements<'a>,
        what: What,
        prove: impl Fn(Way<'a>) -> Proof<Twist<'a>>,
    ) {
        self.note(site, what, |way| match way.orient(pair.ids).0 {
            id if way.from.schema[id].r#abstract => Proof::Holds,
            id => prove(way).map(|twist| Place::Element(id).with(twist)),
        });
    }

    fn element_type(&mut self, site: &Site, pair: Elements<'a>) {
        let types = pair.declarations.map(|element| element.r#type);
        let lost = self.lost_xsi_types(pair);
        let named = |way: Way<'a>| {
            let (lost, _) = way.orient(lost.each_ref());
            Proof::unless(!lost.is_empty(), || {
                lost.iter().map(|&ty| Twist::Typed(ty, None))
            })
        };
        let simple = self.each(types, |side, ty| side.schema.simple(ty).is_some()) == [true; 2];
        if self.correspond(types) || !simple {
            self.queue_types(types, &site.subject);
        }
        if !self.correspond(types) {
            let [old, new] = self.each(types, type_name);
            let rest = if simple {
                ""
            } else {
                "; any differences between them are listed apart"
            };
            let what = What(
                "element-retyped",
                format!("the type changed from {old} to {new}{rest}"),
                site.spans.map(Some),
            );
            self.note_in_element(site, pair, what, |way| {
                if simple {
                    values(way, types).and(named(way))
                } else {
                    named(way)
                }
            });
        } else if lost.iter().any(|lost| !lost.is_empty()) {
            let message = "`xsi:type` may name other types than before".to_owned();
            self.note_in_element(
                site,
                pair,
                What("derivation-changed", message, site.spans.map(Some)),
                named,
            );
        }
    }

    /// For each direction, the types that both versions have but only `from` lets `xsi:type` name.
    fn lost_xsi_types(&mut self, pair: Elements<'a>) -> [Vec<TypeId>; 2] {
        let declared = pair.declarations.map(|element| {
            (
                element.r#type,
                element.block.extension,
                element.block.restriction,
            )
        });
        let ways = self.ways();
        let find = |way: Way<'a>| {
            let (from, to) = way.orient(pair.declarations);
            let lost =
                namesakes(way, from).filter(|&(_, theirs)| !way.to.index.may_name(to, theirs));
            lost.map(|(ours, _)| ours).collect()
        };
        self.lost_xsi_types
            .entry(declared)
            .or_insert_with(|| ways.map(find))
            .clone()
    }

    fn abstract_element(&mut self, site: &Site, pair: Elements<'a>) {
        if let Some(message) = changed(
            "abstract",
            pair.declarations.map(|element| element.r#abstract),
        ) {
            let what = What("abstract-changed", message, site.spans.map(Some));
            self.note_in_element(site, pair, what, |_| Proof::open([Twist::Plain]));
        }
    }

    fn nillable(&mut self, site: &Site, pair: Elements<'a>) {
        let Some(message) = changed(
            "nillable",
            pair.declarations.map(|element| element.nillable),
        ) else {
            return;
        };
        self.note_in_element(
            site,
            pair,
            What("nillable-changed", message, site.spans.map(Some)),
            |way| {
                match way.orient(pair.declarations) {
                    (from, _) if from.nillable => Proof::open([
                        Twist::Nil,
                        Twist::Attribute(nil_attribute(), Value::new("false")),
                    ]),
                    // The field of a key must not be nillable.
                    (_, to) => Proof::unless(way.to.is_field_element(&to.name), || {
                        [Twist::Plain, Twist::Clash]
                    }),
                }
            },
        );
    }

    fn element_value(&mut self, site: &Site, pair: Elements<'a>) {
        let constraints = pair.declarations.map(|element| element.constraint.as_ref());
        let name = &pair.declarations[0].name;
        if constraints.iter().all(Option::is_none)
            && !self.sides.iter().any(|side| side.is_field_element(name))
        {
            return;
        }
        let proofs = self.ways().map(|way| preset_values(way, pair.declarations));
        if let Some(what) = value_change(
            constraints,
            !proofs.iter().all(Proof::holds),
            site.spans.map(Some),
        ) {
            self.note_in_element(site, pair, what, |way| {
                way.orient(proofs.each_ref()).0.clone()
            });
        }
    }
}

fn nil_attribute() -> Name {
    Name::new(XSI_NAMESPACE, "nil")
}

fn values(way: Way<'_>, types: [TypeId; 2]) -> Proof<Twist<'_>> {
    let (from, to) = way.orient(types);
    way.includes(from, to)
        .map(Twist::Text)
        .and(Proof::unless(!way.keeps_references(from, to), || {
            [Twist::Clash]
        }))
}

/// The types that `xsi:type` may name on an element of `from`, each with its namesake in `to`.
fn namesakes<'a>(
    way: Way<'a>,
    element: &Element,
) -> impl Iterator<Item = (TypeId, TypeId)> + use<'a> {
    let named = way.from.index.xsi_types(element).into_iter();
    named.filter_map(move |ty| {
        Some((
            ty,
            *way.to.index.types.get(way.from.schema[ty].name.as_ref()?)?,
        ))
    })
}

/// Whether defaults, fixed values and keys are safe, whichever type the element has.
fn preset_values<'a>(way: Way<'a>, declarations: [&Element; 2]) -> Proof<Twist<'a>> {
    let (from, to) = way.orient(declarations);
    let declared = (!way.from.index.is_abstract(from.r#type)).then_some((from.r#type, to.r#type));
    Proof::all(
        declared
            .into_iter()
            .chain(namesakes(way, from))
            .map(|(ours, theirs)| {
                let texts = || {
                    let samples = way.from.stock(way.from.index.text_type(ours));
                    let preset = from
                        .constraint
                        .iter()
                        .map(|constraint| Value::new(&constraint.value.text));
                    preset
                        .chain(samples.iter().take(2).cloned())
                        .chain([Value::default()])
                };
                let twist = |text| {
                    if ours == from.r#type {
                        Twist::Text(text)
                    } else {
                        Twist::Typed(ours, Some(text))
                    }
                };
                Proof::unless(!presets_agree(way, (from, ours), (to, theirs)), || {
                    texts().map(twist).chain([Twist::Clash])
                })
            }),
    )
}

fn presets_agree(
    way: Way<'_>,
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
    let same_preset = key(way.from, from, ours) == key(way.to, to, theirs);
    let value_types = (
        way.from.schema.value_type(ours),
        way.to.schema.value_type(theirs),
    );
    let same_meaning = || match value_types {
        (Some(ours), Some(theirs)) => way.same_meaning(ours, theirs),
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    };
    let compared = is_fixed(to) || way.to.is_field_element(&to.name);
    let refers = value_types
        .1
        .is_some_and(|ty| way.to.rule(ty).has_references);
    (may_be_empty(way.to, to, theirs) || !may_be_empty(way.from, from, ours))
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
