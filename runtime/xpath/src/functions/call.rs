//! A call of a function: its arguments, converted to the types of its parameters.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use crate::atomic::{Atomic, Value};
use crate::calendar::Clock;
use crate::cast::{cast, to_number, typed_as};
use crate::forest::Forest;
use crate::meter::{Meter, Outcome, fail};
use crate::names::NoPrefixes;
use crate::node_test::{ItemType, SequenceType};
use crate::regex::Regex;
use crate::sequence::{Item, Node, Sequence};
use crate::types::AtomicType as Type;

pub(super) const CODEPOINT_COLLATION: &str =
    "http://www.w3.org/2005/xpath-functions/collation/codepoint";

type Run = fn(&mut Call) -> Outcome<Sequence>;

/// A name, a signature and what to do.
pub(super) type Definition = (&'static str, &'static str, Run);

/// A function as one place in an expression calls it.
#[derive(Debug, Clone)]
pub(crate) struct Function {
    pub name: &'static str,
    pub(super) run: Run,
    /// One for each argument.
    pub parameters: Vec<SequenceType>,
    /// The place of the argument that names a collation.
    pub(super) collation: Option<usize>,
    pub(super) prepared: Prepared,
}

/// What has been made of an argument that is a literal.
#[derive(Debug, Clone)]
pub(super) enum Prepared {
    Nothing,
    Regex(Arc<Regex>),
    /// What stands between two spaces in a code list.
    Words(Arc<HashSet<SmolStr>>),
}

/// The context item, and its place among those that are being gone through.
pub(crate) struct Focus<'f> {
    pub item: Option<&'f Item>,
    pub position: usize,
    pub size: usize,
}

pub(super) type Ids = HashMap<SmolStr, Vec<Node>>;

/// What functions remember from one call to the next.
#[derive(Default)]
pub(crate) struct Session {
    /// The time stands still during an evaluation.
    pub(super) now: std::cell::OnceCell<Clock>,
    /// The latest regular expressions that are no literals, each after its pattern and flags.
    pub(super) regexes: Vec<([SmolStr; 2], Arc<Regex>)>,
    /// For each tree, the attributes that have each ID, or else refer to it.
    pub(super) ids: Vec<((u32, bool), Ids)>,
}

pub(crate) struct Call<'c, 'e> {
    pub function: &'c Function,
    pub arguments: &'c mut [Sequence],
    pub focus: &'c Focus<'c>,
    pub forest: Forest<'e>,
    pub meter: &'c mut Meter<'e>,
    pub session: &'c mut Session,
    pub has_xslt: bool,
}

impl<'f> Focus<'f> {
    #[inline]
    pub fn on(item: Option<&'f Item>) -> Self {
        Self {
            item,
            position: 1,
            size: 1,
        }
    }

    #[inline]
    pub fn item(&self) -> Outcome<&'f Item> {
        self.item.map_or_else(
            || {
                fail(
                    "XPDY0002",
                    "there is no context item here; use a variable such as `$value`",
                )
            },
            Ok,
        )
    }

    #[inline]
    pub fn node(&self) -> Outcome<Node> {
        (self.item()?.node())
            .map_or_else(|| fail("XPTY0020", "a step needs a node to start from"), Ok)
    }
}

/// Converts the value of a parameter by the rules of XPath 2.0, section 3.1.5, and says whether it
/// then has the type.
#[inline]
pub(crate) fn convert(
    value: &mut Sequence,
    ty: &SequenceType,
    is_version_1: bool,
    forest: Forest,
    meter: &mut Meter,
) -> Outcome<bool> {
    match (&mut *value, &ty.item) {
        (Sequence::One(Item::Atomic(only)), ItemType::Atomic(wanted))
            if only.ty == *wanted || *wanted == Type::Any =>
        {
            Ok(true)
        }
        (Sequence::One(only), ItemType::Atomic(Type::String))
            if forest.plain_text(only).is_some() =>
        {
            let text = Atomic::from(forest.plain_text(only).unwrap_or_default());
            meter.reserve(text.weight())?;
            *only = text.into();
            Ok(true)
        }
        _ => convert_in_general(value, ty, is_version_1, forest, meter),
    }
}

fn convert_in_general(
    value: &mut Sequence,
    ty: &SequenceType,
    is_version_1: bool,
    forest: Forest,
    meter: &mut Meter,
) -> Outcome<bool> {
    let takes_the_first = is_version_1 && *ty.length.end() == 1;
    if takes_the_first && value.len() > 1 {
        *value = Sequence::One(value[0].clone());
    }
    let wanted = match ty.item {
        ItemType::Any | ItemType::Node(_) => return Ok(forest.has_type(value, ty)),
        ItemType::Atomic(wanted) => wanted,
        ItemType::Numeric => Type::Double,
    };
    *value = forest.atomize(std::mem::take(value), meter)?;
    let first = value.atomics().next();
    *value = match wanted {
        Type::String if takes_the_first => {
            (&*first.map(Atomic::spell).transpose()?.unwrap_or_default()).into()
        }
        Type::Double if takes_the_first => {
            Atomic::float(wanted, first.map_or(f64::NAN, to_number)).into()
        }
        _ if forest.has_type(value, ty) => return Ok(true),
        _ if ty.item == ItemType::Numeric => value
            .atomics()
            .map(|own| typed_as(own.clone(), wanted))
            .collect::<Outcome<_>>()?,
        _ => value
            .atomics()
            .map(|own| promote(own, wanted))
            .collect::<Outcome<_>>()?,
    };
    Ok(forest.has_type(value, ty))
}

fn promote(value: &Atomic, to: Type) -> Outcome<Atomic> {
    match (value.ty.primitive(), to) {
        (_, Type::Any) => Ok(value.clone()),
        (Type::Decimal, Type::Float)
        | (Type::Decimal | Type::Float, Type::Double)
        | (Type::AnyUri, Type::String) => cast(value, to, &NoPrefixes),
        _ => typed_as(value.clone(), to),
    }
}

impl Function {
    /// The arguments must have been converted.
    #[inline]
    pub fn run(&self, call: &mut Call) -> Outcome<Sequence> {
        if self
            .collation
            .is_some_and(|place| call.text(place) != CODEPOINT_COLLATION)
        {
            return fail("FOCH0002", "only the code point collation is supported");
        }
        (self.run)(call)
    }

    pub(super) fn place_of_flags(&self) -> Option<usize> {
        match self.name {
            "matches" | "tokenize" if self.parameters.len() > 1 => Some(2),
            "replace" => Some(3),
            _ => None,
        }
    }
}

/// All else follows from the name and the arguments.
impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Each of these gives nothing for an argument that is empty or left out.
impl Call<'_, '_> {
    pub(super) fn take(&mut self, place: usize) -> Sequence {
        self.arguments
            .get_mut(place)
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub(super) fn atomic(&self, place: usize) -> Option<&Atomic> {
        self.arguments.get(place)?.first()?.atomic()
    }

    pub(super) fn value(&self, place: usize) -> Option<&Value> {
        self.atomic(place).map(|atomic| &atomic.value)
    }

    pub(super) fn node(&self, place: usize) -> Option<Node> {
        self.arguments.get(place)?.first()?.node()
    }

    pub(super) fn text(&self, place: usize) -> &str {
        match self.value(place) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    /// A text that does not borrow the call. Its bytes are shared or few.
    pub(super) fn shared_text(&self, place: usize) -> SmolStr {
        match self.value(place) {
            Some(Value::Text(text)) => text.clone(),
            _ => SmolStr::default(),
        }
    }

    pub(super) fn number(&self, place: usize) -> Option<f64> {
        self.atomic(place)?.to_f64()
    }

    /// The places, counted from 1, that `substring` and `subsequence` keep.
    pub(super) fn window(&self) -> std::ops::Range<f64> {
        let rounded = |place| self.number(place).map(half_up);
        let start = rounded(1).unwrap_or(1.0);
        start..rounded(2).map_or(f64::INFINITY, |length| start + length)
    }
}

/// Adding a half first would round up a number just below it.
pub(super) fn half_up(number: f64) -> f64 {
    number.floor() + f64::from(number - number.floor() >= 0.5)
}

/// The result of a function that gives one value.
pub(super) fn one(value: impl Into<Atomic>) -> Outcome<Sequence> {
    Ok(Sequence::One(Item::Atomic(value.into())))
}

/// The result of a function that gives any number of items.
pub(super) fn all<T: Into<Item>>(items: impl IntoIterator<Item = T>) -> Outcome<Sequence> {
    Ok(items.into_iter().collect())
}
