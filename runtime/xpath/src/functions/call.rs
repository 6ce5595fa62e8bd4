//! A call of a function: its arguments, converted to the types of its parameters.

use std::cell::OnceCell;

use crate::atomic::{Atomic, Value};
use crate::calendar::Clock;
use crate::cast::{cast, typed_as};
use crate::meter::{Meter, Outcome, fail};
use crate::names::NoPrefixes;
use crate::node_test::{ItemType, SequenceType};
use crate::regex::Regex;
use crate::sequence::{Item, Sequence};
use crate::tree::Tree;
use crate::types::AtomicType as Type;

pub(super) const CODEPOINT_COLLATION: &str =
    "http://www.w3.org/2005/xpath-functions/collation/codepoint";

type Run = fn(&mut Call) -> Outcome<Sequence>;

/// A name, a signature and what to do.
pub(super) type Definition = (&'static str, &'static str, Run);

/// A function as one place in an expression calls it.
#[derive(Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub(super) run: Run,
    /// One for each argument.
    pub parameters: Vec<SequenceType>,
    /// How the signature spells each.
    pub(super) words: Vec<&'static str>,
    /// Its regular expression, if that is a literal.
    pub(super) regex: Option<Regex>,
}

/// The context item, and its place among those that are being gone through.
pub(crate) struct Focus<'f> {
    pub item: Option<&'f Item>,
    pub position: usize,
    pub size: usize,
}

pub(crate) struct Call<'c, 'l> {
    pub function: &'c Function,
    pub arguments: Vec<Sequence>,
    pub focus: &'c Focus<'c>,
    pub tree: &'c dyn Tree,
    pub meter: &'c mut Meter<'l>,
    /// The time stands still during an evaluation.
    pub now: &'c OnceCell<Clock>,
}

impl Focus<'_> {
    pub fn item(&self) -> Outcome<&Item> {
        self.item.map_or_else(
            || fail("XPDY0002", "there is no context item here; use `$value`"),
            Ok,
        )
    }
}

fn promote(value: &Atomic, to: Type) -> Outcome<Atomic> {
    match (value.ty, to) {
        (_, Type::Double) if value.is_numeric() => cast(value, to, &NoPrefixes),
        (Type::AnyUri, Type::String) => cast(value, to, &NoPrefixes),
        _ => typed_as(value.clone(), to),
    }
}

impl Function {
    pub fn call(&self, mut call: Call) -> Outcome<Sequence> {
        for (place, parameter) in self.parameters.iter().enumerate() {
            let mut argument = std::mem::take(&mut call.arguments[place]);
            if let ItemType::Atomic(_) | ItemType::Numeric = parameter.item {
                argument = call.tree.atomize(argument, call.meter)?;
            }
            argument = match parameter.item {
                ItemType::Atomic(Type::Any) | ItemType::Any | ItemType::Node(_) => argument,
                ItemType::Atomic(ty) => argument
                    .atomics()
                    .map(|own| promote(own, ty))
                    .collect::<Outcome<_>>()?,
                ItemType::Numeric => argument
                    .atomics()
                    .map(|own| typed_as(own.clone(), Type::Double))
                    .collect::<Outcome<_>>()?,
            };
            if !parameter.matches(call.tree, &argument) {
                return self.refuse(place, &argument);
            }
            call.arguments[place] = argument;
            if self.words[place] == "collation" && call.text(place) != CODEPOINT_COLLATION {
                return fail("FOCH0002", "only the code point collation is supported");
            }
        }
        (self.run)(&mut call)
    }

    fn refuse(&self, place: usize, argument: &[Item]) -> Outcome<Sequence> {
        let given = match argument {
            [] => "nothing".to_owned(),
            [Item::Atomic(only)] => format!("an xs:{}", only.ty.name()),
            [Item::Node(_)] => "a node".to_owned(),
            _ => format!("these {} items", argument.len()),
        };
        let (name, wanted) = (self.name, self.words[place].trim_end_matches(['=', '.']));
        fail(
            "XPTY0004",
            format!(
                "argument {} of `{name}` must be `{wanted}`, not {given}",
                place + 1
            ),
        )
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

    pub(super) fn node(&self, place: usize) -> Option<u32> {
        self.arguments.get(place)?.first()?.node()
    }

    pub(super) fn text(&self, place: usize) -> &str {
        match self.value(place) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    pub(super) fn number(&self, place: usize) -> Option<f64> {
        self.atomic(place)?.to_f64()
    }

    /// The places, counted from 1, that `substring` and `subsequence` keep.
    pub(super) fn window(&self) -> std::ops::Range<f64> {
        // Adding a half first would round up a number just below it.
        let half_up = |number: f64| number.floor() + f64::from(number - number.floor() >= 0.5);
        let rounded = |place| self.number(place).map(half_up);
        let start = rounded(1).unwrap_or(1.0);
        start..rounded(2).map_or(f64::INFINITY, |length| start + length)
    }
}

/// The result of a function that gives one value.
pub(super) fn one(value: impl Into<Atomic>) -> Outcome<Sequence> {
    Ok(Sequence::One(Item::Atomic(value.into())))
}

/// The result of a function that gives any number of items.
pub(super) fn all<T: Into<Item>>(items: impl IntoIterator<Item = T>) -> Outcome<Sequence> {
    Ok(items.into_iter().collect())
}
