//! Simple values, to and from their text.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use super::{Result, Tables, Term};
use crate::names::{PrefixList, Prefixes};
use crate::simple::Shape;
use crate::value::{parse_bool, parse_f32, parse_f64, write_f32, write_f64};
use crate::{
    Base64Binary, Date, DateTime, Decimal, Duration, Error, GDay, GMonth, GMonthDay, GYear,
    GYearMonth, HexBinary, Integer, QName, Time, chars,
};

/// The Rust type for a simple type.
pub trait Value: Term {
    /// Whether every value is valid, so that writing need not check it again.
    const CHECKED: bool = false;

    /// Converts text that has been validated and normalised.
    fn from_text(text: &str, prefixes: &dyn Prefixes) -> Result<Self>;

    fn write_text(&self, out: &mut Text) -> Result<()>;

    /// For an enumeration, the variant that is spelled exactly so.
    fn listed(_text: &str) -> Option<Self> {
        None
    }
}

/// Text whose QNames get their prefixes later, when all that a tag needs is known.
#[derive(Debug, Clone, Default)]
pub struct Text {
    pub(crate) text: String,
    /// Where each QName's local name starts, and its namespace.
    pub(crate) names: Vec<(usize, SmolStr)>,
    /// For a union's value, the place of its member from 1, in 16 bits. Those of nested unions follow.
    pub(crate) members: u64,
}

impl Text {
    #[inline]
    pub fn push(&mut self, text: &str) -> Result<()> {
        self.text.push_str(text);
        Ok(())
    }

    pub fn push_display(&mut self, value: &dyn fmt::Display) -> Result<()> {
        fmt::write(&mut self.text, format_args!("{value}"))
            .map_err(|_| Error::invalid("user-type", "the value's `Display` failed"))
    }

    /// Appends the value of a union, which is that of the member at `place`.
    #[inline]
    pub fn push_member(&mut self, place: u16, value: &impl Value) -> Result<()> {
        let written = value.write_text(self);
        self.members = self.members << 16 | u64::from(place);
        written
    }

    /// The place of a union's member from 0, followed by those within nested unions.
    pub(crate) fn member_places(&self) -> impl Iterator<Item = usize> + use<> {
        let members = self.members;
        (0..4).map_while(move |depth| usize::from((members >> (16 * depth)) as u16).checked_sub(1))
    }

    pub(crate) fn push_name(&mut self, namespace: &str, local: &str) {
        self.names.push((self.text.len(), namespace.into()));
        self.text.push_str(local);
    }

    /// Puts `qualifier(namespace)` before each QName, and moves the sorted `ends` along.
    pub(crate) fn qualify<'e>(
        &mut self,
        ends: impl Iterator<Item = &'e mut usize>,
        mut qualifier: impl FnMut(&str) -> String,
    ) {
        let (mut qualified, mut copied, mut ends) = (String::new(), 0, ends.peekable());
        for (start, namespace) in self.names.drain(..) {
            while let Some(end) = ends.next_if(|end| **end <= start) {
                *end += qualified.len() - copied;
            }
            qualified.push_str(&self.text[copied..start]);
            qualified.push_str(&qualifier(&namespace));
            copied = start;
        }
        ends.for_each(|end| *end += qualified.len() - copied);
        self.text = qualified + &self.text[copied..];
    }

    /// The text for use outside a document, with QNames as `{namespace}local`.
    pub(crate) fn detached(mut self) -> String {
        if !self.names.is_empty() {
            self.qualify(std::iter::empty(), |namespace| match namespace {
                "" => String::new(),
                namespace => format!("{{{namespace}}}"),
            });
        }
        self.text
    }
}

/// A value's text outside a document.
pub fn to_text(value: &impl Value) -> Result<String> {
    let mut text = Text::default();
    value.write_text(&mut text)?;
    Ok(text.detached())
}

/// An attribute's value, or else its default, for a type that takes every valid text.
pub fn or_default<T: Value + Clone>(
    value: &Option<T>,
    default: &str,
    prefixes: &[(&str, &str)],
) -> T {
    try_or_default(value, default, prefixes).expect("the generator has checked the default")
}

/// The same for a type that holds a mapped one, which may refuse the default.
pub fn try_or_default<T: Value + Clone>(
    value: &Option<T>,
    default: &str,
    prefixes: &[(&str, &str)],
) -> Result<T> {
    if let Some(value) = value {
        return Ok(value.clone());
    }
    let prefixes: Vec<_> = prefixes
        .iter()
        .map(|&(prefix, namespace)| (prefix.to_owned(), namespace.to_owned()))
        .collect();
    T::from_text(default, &PrefixList(&prefixes))
        .map_err(|error| error.within("in the attribute's default"))
}

/// Parses a user's own type.
pub fn from_user_text<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error| {
        let message = format!(
            "`{}` refuses the value ({error})",
            std::any::type_name::<T>()
        );
        Error::invalid("user-type", message).with_value(text)
    })
}

macro_rules! built_in_values {
    ($($name:ty, checked $checked:literal, |$text:ident, $prefixes:pat_param| $parse:expr, |$value:ident, $out:ident| $write:expr;)*) => {$(
        impl Value for $name {
            const CHECKED: bool = $checked;

            #[inline]
            fn from_text($text: &str, $prefixes: &dyn Prefixes) -> Result<Self> {
                $parse
            }

            #[inline]
            fn write_text(&self, $out: &mut Text) -> Result<()> {
                let $value = self;
                $write;
                Ok(())
            }
        }
        crate::__value_term!([] $name, |tables, ty| is_plain_value(tables, ty));
    )*};
}

macro_rules! parsed_values {
    ($($name:ty),*) => {
        built_in_values!($($name, checked true, |text, _| text.parse(), |value, out| value.write_to(&mut out.text);)*);
    };
}

macro_rules! integer_values {
    ($($name:ty),*) => {
        built_in_values!($($name, checked true, |text, _| parse_integer(text), |value, out| out.text.push_str(itoa::Buffer::new().format(*value));)*);
    };
}

parsed_values!(
    Base64Binary,
    Date,
    DateTime,
    Decimal,
    Duration,
    GDay,
    GMonth,
    GMonthDay,
    GYear,
    GYearMonth,
    HexBinary,
    Time
);
integer_values!(i8, i16, i32, i64, u8, u16, u32, u64);
built_in_values! {
    bool, checked true, |text, _| parse_bool(text), |value, out| out.text.push_str(if *value { "true" } else { "false" });
    f32, checked true, |text, _| parse_f32(text), |value, out| write_f32(*value, &mut out.text);
    f64, checked true, |text, _| parse_f64(text), |value, out| write_f64(*value, &mut out.text);
    Integer, checked false, |text, _| text.parse(), |value, out| value.write_to(&mut out.text);
    QName, checked false, |text, prefixes| QName::resolve(text, prefixes), |value, out| write_name(value, out)?;
    SmolStr, checked false, |text, _| Ok(text.into()), |value, out| out.text.push_str(value);
    String, checked false, |text, _| Ok(text.to_owned()), |value, out| out.text.push_str(value);
}

#[doc(hidden)]
pub fn is_plain_value(tables: &Tables, ty: u32) -> bool {
    tables.simple_content(ty).is_some() && tables.attribute_count(ty) == 0
}

#[inline]
fn parse_integer<T: FromStr + Default>(text: &str) -> Result<T> {
    text.parse()
        .or_else(|_| check_zero(text, std::any::type_name::<T>()).map(|()| T::default()))
}

/// Rust's unsigned types refuse `-0`.
#[cold]
fn check_zero(text: &str, target: &str) -> Result<()> {
    if text.parse() == Ok(0_i8) {
        return Ok(());
    }
    let message = format!("the value does not fit `{target}`");
    Err(Error::invalid("cvc-datatype-valid", message).with_value(text))
}

fn write_name(name: &QName, out: &mut Text) -> Result<()> {
    super::write::check_name(name)?;
    out.push_name(name.namespace(), name.local());
    Ok(())
}

impl<T: Value> Value for Vec<T> {
    fn from_text(text: &str, prefixes: &dyn Prefixes) -> Result<Self> {
        text.split_ascii_whitespace()
            .map(|item| T::from_text(item, prefixes))
            .collect()
    }

    fn write_text(&self, out: &mut Text) -> Result<()> {
        let mut refusal = None;
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.text.push(' ');
            }
            let start = out.text.len();
            item.write_text(out)?;
            let written = &out.text[start..];
            if refusal.is_none() && (written.is_empty() || written.bytes().any(chars::is_space)) {
                let error = Error::invalid(
                    "cvc-datatype-valid",
                    "a list item would not read back as one",
                );
                refusal = Some(
                    error
                        .with_value(written)
                        .with_expected("a value that is not empty and has no white space"),
                );
            }
        }
        // The members of the items are not those of the list.
        out.members = 0;
        refusal.map_or(Ok(()), Err)
    }
}

crate::__value_term!([T: Value] Vec<T>, |tables, ty| {
    let shape = tables.simple_content(ty).map(|ty| tables.simple.rule(ty).shape);
    is_plain_value(tables, ty) && matches!(shape, Some(Shape::List(item)) if T::fits(tables, item))
});
