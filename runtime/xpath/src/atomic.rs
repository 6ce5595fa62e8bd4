//! Atomic values, and their spellings.

use std::sync::Arc;

use smol_str::{SmolStr, ToSmolStr};

use super::calendar::{Clock, Period};
use super::exact::Exact;
use super::meter::{Outcome, fail};
use super::types::AtomicType;
use crate::chars;
use crate::names::Prefixes;
use crate::value::lexical::is_language;
use crate::value::number::Number;
use crate::value::{Base64Binary, HexBinary, QName, float, scan_bool};

#[derive(Debug, Clone)]
pub struct Atomic {
    pub(super) ty: AtomicType,
    pub(super) value: Value,
}

#[derive(Debug, Clone)]
pub(super) enum Value {
    Text(SmolStr),
    Boolean(bool),
    Exact(Exact),
    /// An `xs:double`, or an `xs:float` that has been widened.
    Float(f64),
    Period(Period),
    Clock(Clock),
    Binary(Arc<[u8]>),
    /// With its prefix.
    Name(Arc<(QName, SmolStr)>),
}

/// With single spaces between its words, and none around them.
pub(super) fn collapse(text: &str) -> String {
    let words = text
        .split([' ', '\t', '\n', '\r'])
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Whether [`collapse`] would leave it as it is.
#[inline]
pub(super) fn is_collapsed(text: &str) -> bool {
    let mut last = b' ';
    let is_tidy =
        |byte: u8| std::mem::replace(&mut last, byte) != b' ' && byte == b' ' || byte > b' ';
    text.bytes().all(is_tidy) && !text.ends_with(' ')
}

impl Atomic {
    pub(super) fn new(ty: AtomicType, value: Value) -> Self {
        Self { ty, value }
    }

    pub(super) fn text(ty: AtomicType, text: impl AsRef<str>) -> Self {
        Self::new(ty, Value::Text(SmolStr::new(text)))
    }

    pub(super) fn float(ty: AtomicType, float: f64) -> Self {
        let is_single = ty == AtomicType::Float;
        Self::new(
            ty,
            Value::Float(if is_single {
                f64::from(float as f32)
            } else {
                float
            }),
        )
    }

    pub(super) fn name(namespace: &str, prefix: &str, local: &str) -> Self {
        let name = (QName::new(namespace, local), prefix.into());
        Self::new(AtomicType::QName, Value::Name(Arc::new(name)))
    }

    /// The value that `text` spells in the type `ty`.
    pub fn parse(ty: AtomicType, text: &str, prefixes: &dyn Prefixes) -> Outcome<Self> {
        match scan(ty, text, prefixes) {
            Some(value) => Self::new(ty, value?).within_its_type(),
            None => {
                let shown: String = text.chars().take(80).collect();
                fail(
                    "FORG0001",
                    format!("\"{shown}\" is not a valid xs:{}", ty.name()),
                )
            }
        }
    }

    /// Refuses a value of the primitive type that the derived type leaves out.
    pub(super) fn within_its_type(self) -> Outcome<Self> {
        let fits = match &self.value {
            Value::Exact(exact) => {
                let (least, greatest) = self.ty.bounds();
                least.is_none_or(|least| *exact >= least.into())
                    && greatest.is_none_or(|greatest| *exact <= greatest.into())
            }
            Value::Clock(clock) => clock.zone.is_some() || self.ty != AtomicType::DateTimeStamp,
            _ => true,
        };
        match fits {
            true => Ok(self),
            false => fail(
                "FORG0001",
                format!("{} is not a valid xs:{}", self.spell()?, self.ty.name()),
            ),
        }
    }

    /// The canonical spelling, as a cast to `xs:string` gives it.
    pub(super) fn spell(&self) -> Outcome<SmolStr> {
        Ok(match (&self.value, self.ty) {
            (Value::Text(text), _) => text.clone(),
            (Value::Boolean(boolean), _) => boolean.to_smolstr(),
            (Value::Exact(exact), _) => exact.to_smolstr(),
            (Value::Float(float), AtomicType::Float) => spell_float(*float as f32).into(),
            (Value::Float(float), _) => spell_float(*float).into(),
            (Value::Period(period), AtomicType::YearMonthDuration) => period.spell("P0M")?.into(),
            (Value::Period(period), _) => period.spell("PT0S")?.into(),
            (Value::Clock(clock), ty) => {
                let spelt = ty.form().map(|form| clock.spell(form));
                spelt.transpose()?.unwrap_or_default().into()
            }
            (Value::Binary(bytes), AtomicType::HexBinary) => HexBinary::from(&**bytes).to_smolstr(),
            (Value::Binary(bytes), _) => Base64Binary::from(&**bytes).to_smolstr(),
            (Value::Name(name), _) if name.1.is_empty() => name.0.local().into(),
            (Value::Name(name), _) => format!("{}:{}", name.1, name.0.local()).into(),
        })
    }

    pub(super) fn to_f64(&self) -> Option<f64> {
        match &self.value {
            Value::Exact(exact) => Some(exact.to_f64()),
            Value::Float(float) => Some(*float),
            _ => None,
        }
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.value, Value::Exact(_) | Value::Float(_))
    }

    pub(super) fn is_nan(&self) -> bool {
        matches!(self.value, Value::Float(float) if float.is_nan())
    }

    /// The bytes that it holds outside itself.
    #[inline]
    pub(super) fn weight(&self) -> usize {
        match &self.value {
            Value::Text(text) => text.len(),
            Value::Binary(bytes) => bytes.len(),
            Value::Name(name) => name.0.namespace().len() + name.0.local().len() + name.1.len(),
            Value::Exact(exact)
            | Value::Period(Period { seconds: exact, .. })
            | Value::Clock(Clock { seconds: exact, .. }) => exact.length(),
            Value::Boolean(_) | Value::Float(_) => 0,
        }
    }
}

fn scan(ty: AtomicType, raw: &str, prefixes: &dyn Prefixes) -> Option<Outcome<Value>> {
    use AtomicType as Type;
    let text = chars::trim(raw);
    let word = |is_valid: fn(&str) -> bool| is_valid(text).then(|| Value::Text(text.into()));
    let unsigned_infinity = if text == "+INF" { "INF" } else { text };
    Some(Ok(match ty {
        Type::String | Type::Untyped => Value::Text(raw.into()),
        Type::NormalizedString => Value::Text(raw.replace(['\t', '\n', '\r'], " ").into()),
        Type::Token | Type::AnyUri => Value::Text(collapse(text).into()),
        Type::Language => word(is_language)?,
        Type::NmToken => word(chars::is_nmtoken)?,
        Type::Name => word(chars::is_name)?,
        Type::NcName | Type::Id | Type::IdRef | Type::Entity => word(chars::is_nc_name)?,
        Type::Boolean => Value::Boolean(scan_bool(text)?),
        Type::Decimal => Value::Exact(Exact::parse(text)?),
        Type::Float => Value::Float(float::scan::<f32>(unsigned_infinity)?.into()),
        Type::Double => Value::Float(float::scan(unsigned_infinity)?),
        Type::HexBinary => Value::Binary((*text.parse::<HexBinary>().ok()?).into()),
        Type::Base64Binary => Value::Binary((*text.parse::<Base64Binary>().ok()?).into()),
        Type::QName | Type::Notation => {
            let name = QName::resolve(text, prefixes).ok()?;
            Value::Name(Arc::new((name, chars::split_qname(text)?.0.into())))
        }
        Type::YearMonthDuration if text.contains(['D', 'T']) => return None,
        Type::DayTimeDuration if text.split('T').next()?.contains(['Y', 'M']) => return None,
        Type::Duration | Type::YearMonthDuration | Type::DayTimeDuration => {
            return Some(Period::parse(text)?.map(Value::Period));
        }
        _ if ty.is_a(Type::Integer) => Value::Exact(Number::integer(text)?.into()),
        _ => return Some(Clock::parse(text, ty.form()?)?.map(Value::Clock)),
    }))
}

fn spell_float<F: Copy + Into<f64> + std::fmt::Display + std::fmt::UpperExp>(value: F) -> String {
    match value.into() {
        f64::INFINITY => "INF".to_owned(),
        f64::NEG_INFINITY => "-INF".to_owned(),
        _ => match format!("{value:E}") {
            // The digits decide, since the float nearest to a millionth lies just below it.
            text if matches!(
                text.split_once('E').map(|parts| parts.1.parse()),
                Some(Ok(-6..6))
            ) =>
            {
                value.to_string()
            }
            text if text.contains('.') => text,
            text => text.replace('E', ".0E"),
        },
    }
}

impl From<bool> for Atomic {
    fn from(boolean: bool) -> Self {
        Self::new(AtomicType::Boolean, Value::Boolean(boolean))
    }
}

impl From<i64> for Atomic {
    fn from(whole: i64) -> Self {
        Self::new(AtomicType::Integer, Value::Exact(Exact::Whole(whole)))
    }
}

impl From<usize> for Atomic {
    fn from(count: usize) -> Self {
        Self::from(count as i64)
    }
}

impl From<&str> for Atomic {
    fn from(text: &str) -> Self {
        Self::text(AtomicType::String, text)
    }
}

impl From<String> for Atomic {
    fn from(text: String) -> Self {
        Self::text(AtomicType::String, text)
    }
}
