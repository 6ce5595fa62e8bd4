//! Changes to a type as a whole, and to the text it holds.

use xsdc_compiler::model::{Content, TypeId};
use xsdc_sample::internal::Value;

use super::{Site, Walk, What, changed, type_name};
use crate::proof::Proof;
use crate::side::{Side, Way};
use crate::witness::{Lead, Place, Twist};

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
        let site = Site {
            subject,
            spans: self.each(types, |side, ty| side.schema[ty].span),
        };
        if self.each(types, |side, ty| side.schema.simple(ty).is_some()) == [true; 2] {
            return self.simple_types(&site, types);
        }
        self.abstract_type(&site, types);
        self.text(&site, types);
        self.attributes(&site, types);
        self.children(&site, types);
    }

    /// Like [`Walk::note`], for a type that has no instances of its own if it is abstract.
    pub(super) fn note_in_type(
        &mut self,
        site: &Site,
        types: [TypeId; 2],
        what: What,
        prove: impl Fn(Way<'a>) -> Proof<Twist<'a>>,
    ) {
        self.note(site, what, |way| instances(way, types, || prove(way)));
    }

    fn abstract_type(&mut self, site: &Site, types: [TypeId; 2]) {
        if let Some(message) = changed(
            "abstract",
            self.each(types, |side, ty| side.index.is_abstract(ty)),
        ) {
            let what = What("abstract-changed", message, site.spans.map(Some));
            self.note_in_type(site, types, what, |_| Proof::open([Twist::Plain]));
        }
    }

    fn text(&mut self, site: &Site, types: [TypeId; 2]) {
        let texts = self.each(types, Text::of);
        match texts {
            [Text::Value(old), Text::Value(new)] if self.correspond([old, new]) => {
                return self.queue_types([old, new], &site.subject);
            }
            [old, new] if old == new && !matches!(old, Text::Value(_)) => return,
            _ => {}
        }
        let [old, new] = self.each(texts, Text::describe);
        let what = What(
            "content-changed",
            format!("the content changed from {old} to {new}"),
            site.spans.map(Some),
        );
        self.note_in_type(site, types, what, |way| allows_text(way, texts));
    }
}

fn instances<'a>(
    way: Way<'a>,
    types: [TypeId; 2],
    prove: impl FnOnce() -> Proof<Twist<'a>>,
) -> Proof<Lead<'a>> {
    let (ty, _) = way.orient(types);
    match way.from.index.is_abstract(ty) {
        true => Proof::Holds,
        false => prove().map(|twist| Place::Type(ty).with(twist)),
    }
}

fn allows_text<'a>(way: Way<'a>, texts: [Text; 2]) -> Proof<Twist<'a>> {
    let (from, to) = way.orient(texts);
    let as_type = |text| {
        if let Text::Value(ty) = text {
            ty
        } else {
            TypeId::ANY_SIMPLE_TYPE
        }
    };
    let references = Proof::unless(!way.keeps_references(as_type(from), as_type(to)), || {
        [Twist::Clash]
    });
    let values = match (from, to) {
        (_, Text::Any) | (Text::None, Text::Space) => Proof::Holds,
        (Text::None, Text::Value(ty)) => Proof::unless(
            !way.to.accepts(ty, &Value::default()),
            || [Value::default()],
        ),
        (Text::Space, Text::Value(ty)) => {
            Proof::unless(!way.to.accepts_any_text(ty), || ["", " "].map(Value::new))
        }
        (Text::Space, _) => Proof::open([Value::new(" ")]),
        (_, Text::Value(ty)) => way.includes(as_type(from), ty),
        _ => Proof::open(way.from.stock(as_type(from)).iter().take(3).cloned()),
    };
    values.map(Twist::Text).and(references)
}
