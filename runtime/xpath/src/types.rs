//! The built-in atomic types, which are the only ones that an expression can name.

use crate::value::lexical::Lexical;

macro_rules! atomic_types {
    ($($variant:ident $name:literal $base:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum AtomicType {
            $($variant,)*
        }

        impl AtomicType {
            /// The type with this local name in XSD's namespace.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(super) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn base(self) -> Self {
                match self {
                    $(Self::$variant => Self::$base,)*
                }
            }
        }
    };
}

atomic_types! {
    Any "anyAtomicType" Any,
    Untyped "untypedAtomic" Any,
    Error "error" Any,
    String "string" Any,
    NormalizedString "normalizedString" String,
    Token "token" NormalizedString,
    Language "language" Token,
    NmToken "NMTOKEN" Token,
    Name "Name" Token,
    NcName "NCName" Name,
    Id "ID" NcName,
    IdRef "IDREF" NcName,
    Entity "ENTITY" NcName,
    Boolean "boolean" Any,
    Decimal "decimal" Any,
    Integer "integer" Decimal,
    NonPositiveInteger "nonPositiveInteger" Integer,
    NegativeInteger "negativeInteger" NonPositiveInteger,
    Long "long" Integer,
    Int "int" Long,
    Short "short" Int,
    Byte "byte" Short,
    NonNegativeInteger "nonNegativeInteger" Integer,
    PositiveInteger "positiveInteger" NonNegativeInteger,
    UnsignedLong "unsignedLong" NonNegativeInteger,
    UnsignedInt "unsignedInt" UnsignedLong,
    UnsignedShort "unsignedShort" UnsignedInt,
    UnsignedByte "unsignedByte" UnsignedShort,
    Float "float" Any,
    Double "double" Any,
    Duration "duration" Any,
    YearMonthDuration "yearMonthDuration" Duration,
    DayTimeDuration "dayTimeDuration" Duration,
    DateTime "dateTime" Any,
    DateTimeStamp "dateTimeStamp" DateTime,
    Time "time" Any,
    Date "date" Any,
    GYearMonth "gYearMonth" Any,
    GYear "gYear" Any,
    GMonthDay "gMonthDay" Any,
    GDay "gDay" Any,
    GMonth "gMonth" Any,
    HexBinary "hexBinary" Any,
    Base64Binary "base64Binary" Any,
    AnyUri "anyURI" Any,
    QName "QName" Any,
    Notation "NOTATION" Any,
}

impl AtomicType {
    /// Whether this is `ancestor` or derives from it.
    pub(super) fn is_a(mut self, ancestor: Self) -> bool {
        while self != ancestor && self != Self::Any {
            self = self.base();
        }
        self == ancestor
    }

    pub(super) fn primitive(mut self) -> Self {
        while self.base() != Self::Any {
            self = self.base();
        }
        self
    }

    /// The fields of a date or time type.
    pub(super) fn form(self) -> Option<crate::value::moment::Form> {
        Lexical::named(self.primitive().name())?.form()
    }

    /// The least and greatest value of a type derived from `xs:integer`, where it has them.
    pub(super) fn bounds(self) -> (Option<i128>, Option<i128>) {
        let both = |least: i64, greatest: u64| (Some(least.into()), Some(greatest.into()));
        match self {
            Self::NonPositiveInteger => (None, Some(0)),
            Self::NegativeInteger => (None, Some(-1)),
            Self::NonNegativeInteger => (Some(0), None),
            Self::PositiveInteger => (Some(1), None),
            Self::Long => both(i64::MIN, u64::MAX / 2),
            Self::Int => both(i32::MIN.into(), (u32::MAX / 2).into()),
            Self::Short => both(-32_768, 32_767),
            Self::Byte => both(-128, 127),
            Self::UnsignedLong => both(0, u64::MAX),
            Self::UnsignedInt => both(0, u32::MAX.into()),
            Self::UnsignedShort => both(0, 65_535),
            Self::UnsignedByte => both(0, 255),
            _ => (None, None),
        }
    }
}
