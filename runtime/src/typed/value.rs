//! Simple values, to and from their text.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use super::{Result, Schema, Tables, Term, Text};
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
    const IS_UNION: bool = false;

    /// Converts text that has been validated and normalised.
    fn from_text(text: &str, prefixes: &dyn Prefixes) -> Result<Self>;

    fn write_text(&self, out: &mut Text) -> Result<()>;

    /// For an enumeration, the variant that is spelled exactly so.
    fn listed(_text: &str) -> Option<Self> {
        None
    }
}

impl Text {
    /// Appends the value of a union, which is that of the member at `place`.
    #[inline]
    pub fn push_member(&mut self, place: u16, value: &impl Value) -> Result<()> {
        let written = value.write_text(self);
        self.members = self.members << 16 | u64::from(place);
        written
    }
}

impl Schema {
    /// Checks `text` against the simple type `ty`. A QName is written `{namespace}local`.
    pub fn parse<T: Value>(&self, ty: &str, text: &str) -> Result<T> {
        let (text, prefixes) = self.normalised(self.type_id(ty), text)?;
        T::from_text(&text, &PrefixList(&prefixes))
    }

    /// Checks a value of the type that `ty` restricts.
    pub fn restrict<T: Value>(&self, ty: &str, value: &impl Value) -> Result<T> {
        self.parse(ty, &to_text(value)?)
    }

    /// Shows even a value that could not be written. A precision rounds a number, where it would
    /// cut a text short.
    pub fn display(
        &self,
        ty: &str,
        value: &impl Value,
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let mut text = Text::default();
        let _ = value.write_text(&mut text);
        self.display_text(ty, text, out)
    }

    /// Bytes that are equal for two values of a union when their texts read back as equal.
    pub fn identity(&self, ty: &str, value: &impl Value) -> (bool, Vec<u8>) {
        self.identity_of_text(
            self.type_id(ty),
            &to_text(value).unwrap_or_else(|error| error.to_string()),
        )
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
