//! Shorter ways to build and inspect generated values.

/// Gives a struct two methods for each branch of a choice that it holds.
///
/// `$kind` is `(optional)`, `(required)`, or `(new […] […])` with the parameters that the struct's
/// `new` takes before and after the choice.
#[doc(hidden)]
#[macro_export]
macro_rules! __branches {
    ($holder:ident, $field:ident: $choice:ty, $kind:tt; $($variant:ident => $builder:ident $given:tt $accessor:ident $seen:tt),* $(,)?) => {
        const _: () = {
            type __Choice = $choice;

            impl $holder {$(
                $crate::__branch_builder!($kind $field $variant $builder $given);
                $crate::__branch_accessor!($field $variant $accessor $seen);
            )*}
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __branch_builder {
    ((new [$($before:ident: $first:ty),*] [$($after:ident: $last:ty),*]) $field:ident $variant:ident $builder:ident ($($given:ty)?)) => {
        /// Like `new`, with the branch of this name for the choice.
        #[inline]
        pub fn $builder($($before: $first,)* $($field: $given,)? $($after: $last),*) -> Self {
            Self::new($($before,)* __Choice::$variant$(($crate::__stored!($field, $given)))?, $($after),*)
        }
    };
    (($kind:ident) $field:ident $variant:ident $builder:ident ($($given:ty)?)) => {
        /// Sets the choice to the branch of this name.
        #[inline]
        pub fn $builder(mut self $(, value: $given)?) -> Self {
            self.$field = $crate::internal::store::$kind(__Choice::$variant$(($crate::__stored!(value, $given)))?);
            self
        }
    };
}

/// Boxes a value, or makes it a `String`, where the variant needs that.
#[doc(hidden)]
#[macro_export]
macro_rules! __stored {
    ($value:ident, $given:ty) => {
        ::core::convert::Into::into($value)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __branch_accessor {
    ($field:ident $variant:ident $accessor:ident ()) => {
        /// Whether the choice has the branch of this name.
        #[inline]
        pub fn $accessor(&self) -> bool {
            ::core::matches!(
                $crate::internal::store::Shown::<::core::option::Option<&__Choice>>::shown(
                    &self.$field
                ),
                ::core::option::Option::Some(__Choice::$variant)
            )
        }
    };
    ($field:ident $variant:ident $accessor:ident ($seen:ty)) => {
        /// The value of the branch of this name, if that is the one chosen.
        #[inline]
        pub fn $accessor(&self) -> ::core::option::Option<&$seen> {
            match $crate::internal::store::Shown::<::core::option::Option<&__Choice>>::shown(
                &self.$field,
            ) {
                ::core::option::Option::Some(__Choice::$variant(value)) => {
                    ::core::option::Option::Some(value)
                }
                _ => ::core::option::Option::None,
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __from_members {
    ($name:ident; $($variant:ident($member:ty)),* $(,)?) => {$(
        impl ::core::convert::From<$member> for $name {
            #[inline]
            fn from(value: $member) -> Self {
                Self::$variant(::core::convert::Into::into(value))
            }
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __equals_str {
    ($name:ident) => {
        $crate::__equals_str!($name => str, $name => &str, str => $name, &str => $name);
    };
    ($($left:ty => $right:ty),*) => {$(
        impl ::core::cmp::PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                <str as ::core::cmp::PartialEq>::eq(self, other)
            }
        }
    )*};
}

/// Lets a newtype be made from what converts to its value: a `SystemTime`, or a value of a crate
/// whose feature is on.
#[doc(hidden)]
#[macro_export]
macro_rules! __from_foreign {
    ($name:ident, DateTime) => {
        $crate::__through!($name, DateTime: ::std::time::SystemTime);
        $crate::__with_jiff!($name, DateTime: Timestamp, ZonedDateTime, civil::DateTime);
        $crate::__with_chrono!($name, DateTime: NaiveDateTime, DateTime<__Zone>);
    };
    ($name:ident, Date) => {
        $crate::__with_jiff!($name, Date: civil::Date);
        $crate::__with_chrono!($name, Date: NaiveDate);
    };
    ($name:ident, Time) => {
        $crate::__with_jiff!($name, Time: civil::Time);
        $crate::__with_chrono!($name, Time: NaiveTime);
    };
    ($name:ident, Duration) => {
        $crate::__with_jiff!($name, Duration: Span, SignedDuration);
        $crate::__with_chrono!($name, Duration: TimeDelta, Months);
    };
    ($name:ident, $number:ident) => { $crate::__with_rust_decimal!($name, $number); };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __through {
    ($name:ident, $value:ident: $($foreign:ty $(where $parameter:ident: $bound:path)?),*) => {$(
        impl$(<$parameter: $bound>)? ::core::convert::TryFrom<$foreign> for $name {
            type Error = $crate::Error;

            #[inline]
            fn try_from(value: $foreign) -> $crate::binding::Result<Self> {
                $crate::internal::store::through::<$crate::$value, _, _>(value)
            }
        }
    )*};
}

#[cfg(feature = "chrono")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_chrono {
    ($name:ident, $value:ident: $($foreign:ident$(<$zone:ident>)?),*) => {
        $crate::__through!($name, $value: $(
            $crate::internal::chrono::$foreign$(<$zone> where $zone: $crate::internal::chrono::TimeZone)?
        ),*);
    };
}

#[cfg(not(feature = "chrono"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_chrono {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "jiff")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_jiff {
    ($name:ident, $value:ident: $($($step:ident)::+),*) => {
        $crate::__through!($name, $value: $($crate::internal::jiff::$($step)::+),*);
    };
}

#[cfg(not(feature = "jiff"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_jiff {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "rust_decimal")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rust_decimal {
    ($name:ident, $value:ident) => {
        $crate::__through!($name, $value: $crate::internal::rust_decimal::Decimal);
    };
}

#[cfg(not(feature = "rust_decimal"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_rust_decimal {
    ($($ignored:tt)*) => {};
}

#[cfg(all(test, feature = "chrono"))]
mod tests {
    use chrono::{FixedOffset, NaiveDate, NaiveTime, TimeDelta};

    use crate::{Date, DateTime, Duration, Error, Time};

    /// Converts `$foreign` to a newtype of `$value`, and prints that.
    macro_rules! through_newtype {
        ($value:ident, $foreign:expr) => {{
            struct Newtype($value);

            impl TryFrom<$value> for Newtype {
                type Error = Error;

                fn try_from(value: $value) -> Result<Self, Error> {
                    Ok(Self(value))
                }
            }

            __from_foreign!(Newtype, $value);
            Newtype::try_from($foreign).unwrap().0.to_string()
        }};
    }

    #[test]
    fn newtypes_are_made_from_the_types_of_chrono() {
        let zone = FixedOffset::east_opt(3600).unwrap();
        let zoned = chrono::DateTime::UNIX_EPOCH.with_timezone(&zone);
        assert_eq!(
            through_newtype!(DateTime, zoned),
            "1970-01-01T01:00:00+01:00"
        );
        assert_eq!(through_newtype!(Date, NaiveDate::default()), "1970-01-01");
        assert_eq!(through_newtype!(Time, NaiveTime::MIN), "00:00:00");
        assert_eq!(through_newtype!(Duration, TimeDelta::minutes(-1)), "-PT60S");
    }
}
