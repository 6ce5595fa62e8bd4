//! Changes to a type as a whole, and to the text it holds.

use xsdc_compiler::model::{Content, TypeId};
use xsdc_sample::internal::Value;

use super::{Component, Description, Rule, Walk, changed, type_name};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::{Candidate, Instance, Place};

/// The text that a type allows.
#[derive(Clone, Copy, PartialEq)]
enum Text {
    None,
    Space,
    Any,
    Value(TypeId),
}

impl Text {
    fn of(side: &Side<'_>, ty: TypeId) -> Self {
        match side.schema.complex(ty).map(|complex| &complex.content) {
            None => Self::Value(ty),
            Some(Content::Simple(value)) => Self::Value(*value),
            Some(Content::Empty) => Self::None,
            Some(Content::Elements { mixed: true, .. }) => Self::Any,
            Some(Content::Elements { .. }) => Self::Space,
        }
    }

    fn describe(side: &Side<'_>, text: Self) -> String {
        match text {
            Self::None => "empty".to_owned(),
            Self::Space => "elements only".to_owned(),
            Self::Any => "mixed".to_owned(),
            Self::Value(ty) => type_name(side, ty),
        }
    }
}

impl<'a> Walk<'a> {
    pub(super) fn types(&mut self, types: [TypeId; 2], subject: String) {
        let component = Component {
            subject,
            spans: self.each(types, |side, ty| side.schema[ty].span),
        };
        if self.each(types, |side, ty| side.schema.simple(ty).is_some()) == [true; 2] {
            return self.simple_types(&component, types);
        }
        self.abstract_type(&component, types);
        self.text(&component, types);
        self.attributes(&component, types);
        self.children(&component, types);
        self.open_content(&component, types);
        self.conditions_of_complex_types(&component, types);
    }

    /// Like [`Walk::note`], for a type that has no instances of its own if it is abstract.
    pub(super) fn note_in_type(
        &mut self,
        component: &Component,
        types: [TypeId; 2],
        what: Description,
        prove: impl Fn(Direction<'a>) -> Proof<Instance<'a>>,
    ) {
        self.note(component, what, |direction| {
            instances(direction, types, || prove(direction))
        });
    }

    fn abstract_type(&mut self, component: &Component, types: [TypeId; 2]) {
        if let Some(message) = changed(
            "abstract",
            self.each(types, |side, ty| side.index.is_abstract(ty)),
        ) {
            let what = Description(Rule::AbstractChanged, message, component.spans.map(Some));
            self.note_in_type(component, types, what, |_| {
                Proof::open([Instance::Smallest])
            });
        }
    }

    fn text(&mut self, component: &Component, types: [TypeId; 2]) {
        let texts = self.each(types, Text::of);
        match texts {
            [Text::Value(old), Text::Value(new)] if self.correspond([old, new]) => {
                return self.queue_types([old, new], &component.subject);
            }
            [old, new] if old == new && !matches!(old, Text::Value(_)) => return,
            _ => {}
        }
        let [old, new] = self.each(texts, Text::describe);
        let what = Description(
            Rule::ContentChanged,
            format!("the content changed from {old} to {new}"),
            component.spans.map(Some),
        );
        self.note_in_type(component, types, what, |direction| {
            allows_text(direction, texts)
        });
    }
}

fn instances<'a>(
    direction: Direction<'a>,
    types: [TypeId; 2],
    prove: impl FnOnce() -> Proof<Instance<'a>>,
) -> Proof<Candidate<'a>> {
    let (ty, _) = direction.orient(types);
    match direction.from.index.is_abstract(ty) {
        true => Proof::Holds,
        false => prove().map(|instance| Place::Type(ty).with(instance)),
    }
}

fn allows_text<'a>(direction: Direction<'a>, texts: [Text; 2]) -> Proof<Instance<'a>> {
    let (from, to) = direction.orient(texts);
    let as_type = |text| {
        if let Text::Value(ty) = text {
            ty
        } else {
            TypeId::ANY_SIMPLE_TYPE
        }
    };
    let references = Proof::unless(
        !direction.keeps_references(as_type(from), as_type(to)),
        || [Instance::Conflicting],
    );
    let values = match (from, to) {
        (_, Text::Any) | (Text::None, Text::Space) => Proof::Holds,
        (Text::None, Text::Value(ty)) => {
            Proof::unless(!direction.to.accepts(ty, &Value::default()), || {
                [Value::default()]
            })
        }
        (Text::Space, Text::Value(ty)) => Proof::unless(!direction.to.accepts_any_text(ty), || {
            ["", " "].map(Value::new)
        }),
        (Text::Space, _) => Proof::open([Value::new(" ")]),
        (_, Text::Value(ty)) => direction.includes(as_type(from), ty),
        _ => Proof::open(direction.from.stock(as_type(from)).iter().take(3).cloned()),
    };
    values.map(Instance::Text).and(references)
}
