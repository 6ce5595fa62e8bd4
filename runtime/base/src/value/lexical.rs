//! The built-in ways to spell an atomic value.

use super::form::Form;

macro_rules! lexical_spaces {
    ($($variant:ident $name:literal $description:literal,)*) => {
        /// A primitive type, or a built-in type that narrows one by a pattern.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Lexical {
            $(#[doc = concat!("`xs:", $name, "`")] $variant,)*
        }

        impl Lexical {
            /// Generated tables and the keys of values rely on this order, so it can only grow.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The local name of the built-in type.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What to tell someone who misspelt a value.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)*
                }
            }
        }
    };
}

lexical_spaces! {
    String "string" "text",
    Language "language" "a language tag such as en or pt-BR",
    NmToken "NMTOKEN" "one or more letters, digits, `.`, `-`, `_` or `:`",
    Name "Name" "an XML name",
    NcName "NCName" "an XML name without a colon",
    Boolean "boolean" "true, false, 1 or 0",
    Decimal "decimal" "a decimal number such as -1.50",
    Integer "integer" "a whole number",
    Float "float" "a number such as 1.5 or -2E3, or INF, -INF or NaN",
    Double "double" "a number such as 1.5 or -2E3, or INF, -INF or NaN",
    Duration "duration" "a duration such as P1Y2M3DT4H5M6.7S",
    DateTime "dateTime" "an existing date and time, as YYYY-MM-DDThh:mm:ss with an optional fraction and time zone",
    Time "time" "a time of day, as hh:mm:ss with an optional fraction and time zone",
    Date "date" "an existing date, as YYYY-MM-DD with an optional time zone",
    GYearMonth "gYearMonth" "a year and month, as YYYY-MM with an optional time zone",
    GYear "gYear" "a year, as YYYY with an optional time zone; 0000 needs XSD 1.1",
    GMonthDay "gMonthDay" "an existing month and day, as --MM-DD with an optional time zone",
    GDay "gDay" "a day of the month, as ---DD with an optional time zone",
    GMonth "gMonth" "a month, as --MM with an optional time zone",
    HexBinary "hexBinary" "pairs of hexadecimal digits",
    Base64Binary "base64Binary" "base 64 digits, padded with `=` to a multiple of four",
    AnyUri "anyURI" "a URI reference",
    QName "QName" "a name with a declared prefix or none",
    Notation "NOTATION" "a name with a declared prefix or none",
}

impl Lexical {
    /// The lexical space of the built-in type with this local name, if it has its own.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|lexical| lexical.name() == name)
    }

    /// The primitive type, outside which no value is equal.
    pub fn primitive(self) -> Self {
        match self {
            Self::Language | Self::NmToken | Self::Name | Self::NcName => Self::String,
            Self::Integer => Self::Decimal,
            primitive => primitive,
        }
    }

    /// Whether each value has just one normalised spelling.
    pub fn is_textual(self) -> bool {
        matches!(self.primitive(), Self::String | Self::AnyUri)
    }

    /// Whether the type takes bounds.
    pub fn is_ordered(self) -> bool {
        self.form().is_some()
            || matches!(
                self.primitive(),
                Self::Decimal | Self::Float | Self::Double | Self::Duration
            )
    }

    /// Whether it is a date or time type.
    pub fn is_calendar(self) -> bool {
        self.form().is_some()
    }

    /// The fields of a date or time type.
    pub fn form(self) -> Option<Form> {
        Some(match self {
            Self::DateTime => Form::DATE_TIME,
            Self::Time => Form::TIME,
            Self::Date => Form::DATE,
            Self::GYearMonth => Form::YEAR_MONTH,
            Self::GYear => Form::YEAR,
            Self::GMonthDay => Form::MONTH_DAY,
            Self::GDay => Form::DAY,
            Self::GMonth => Form::MONTH,
            _ => return None,
        })
    }
}

/// Whether `text` is an `xs:language`, which is to match `[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*`.
pub fn is_language(text: &str) -> bool {
    text.as_bytes()
        .split(|&byte| byte == b'-')
        .enumerate()
        .all(|(place, part)| {
            let allowed =
                |byte: &u8| byte.is_ascii_alphabetic() || (place > 0 && byte.is_ascii_digit());
            (1..=8).contains(&part.len()) && part.iter().all(allowed)
        })
}
