//! What generated simple types share.

/// Makes a simple value the content of an element.
#[doc(hidden)]
#[macro_export]
macro_rules! __value_term {
    ([$($generics:tt)*] $name:ty, |$tables:ident, $ty:ident| $fits:expr) => {
        impl<$($generics)*> $crate::binding::Term for $name {
            fn read(reader: &mut $crate::binding::Reader, _: u32) -> $crate::binding::Result<Self> {
                reader.value()
            }
            #[inline]
            fn write(&self, writer: &mut $crate::binding::Writer, at: u32) {
                writer.value(at, self);
            }
            #[inline]
            fn fits($tables: &$crate::internal::tables::Tables, $ty: u32) -> bool {
                $fits
            }
        }
    };
}

/// What every generated simple type has.
#[doc(hidden)]
#[macro_export]
macro_rules! __simple_type {
    ($name:ident, $schema:ident, $id:literal) => {
        $crate::__value_term!([] $name, |tables, ty| $schema.fits($id, tables, ty));
        impl ::core::str::FromStr for $name {
            type Err = $crate::Error;
            #[inline]
            fn from_str(text: &str) -> $crate::binding::Result<Self> {
                $schema.parse($id, text)
            }
        }
        impl ::core::convert::TryFrom<&str> for $name {
            type Error = $crate::Error;
            #[inline]
            fn try_from(text: &str) -> $crate::binding::Result<Self> {
                $schema.parse($id, text)
            }
        }
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $schema.display($id, self, out)
            }
        }
    };
}

/// A newtype whose field is reached as `$target` and made from `$owned`.
#[doc(hidden)]
#[macro_export]
macro_rules! __newtype {
    ($name:ident, $schema:ident, $id:literal, $target:ty, $owned:ty, $checked:literal) => {
        $crate::__simple_type!($name, $schema, $id);
        impl $crate::internal::typed::Value for $name {
            const CHECKED: bool = $checked;
            #[inline]
            fn from_text(
                text: &str,
                prefixes: &dyn $crate::internal::names::Prefixes,
            ) -> $crate::binding::Result<Self> {
                $crate::internal::typed::Value::from_text(text, prefixes).map(Self)
            }
            #[inline]
            fn write_text(
                &self,
                out: &mut $crate::internal::typed::Text,
            ) -> $crate::binding::Result<()> {
                $crate::internal::typed::Value::write_text(&self.0, out)
            }
        }
        impl ::core::ops::Deref for $name {
            type Target = $target;
            #[inline]
            fn deref(&self) -> &$target {
                ::core::borrow::Borrow::borrow(&self.0)
            }
        }
        impl ::core::convert::TryFrom<$owned> for $name {
            type Error = $crate::Error;
            #[inline]
            fn try_from(value: $owned) -> $crate::binding::Result<Self> {
                $schema.restrict($id, &value)
            }
        }
        impl ::core::convert::From<$name> for $owned {
            #[inline]
            fn from(value: $name) -> Self {
                <$target as ::std::borrow::ToOwned>::to_owned(&value)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __text_type {
    ($name:ident, $schema:ident, $id:literal) => {
        $crate::__newtype!($name, $schema, $id, str, ::std::string::String, true);
        impl $name {
            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }
        impl ::core::convert::AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                &self.0
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __value_type {
    ($name:ident, $schema:ident, $id:literal, $value:ty, $checked:literal) => {
        $crate::__newtype!($name, $schema, $id, $value, $value, $checked);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __binary_type {
    ($name:ident, $value:ty) => {
        impl ::core::convert::AsRef<[u8]> for $name {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self
            }
        }
        impl ::core::convert::TryFrom<&[u8]> for $name {
            type Error = $crate::Error;
            #[inline]
            fn try_from(bytes: &[u8]) -> $crate::binding::Result<Self> {
                ::core::convert::TryFrom::try_from(<$value as ::core::convert::From<&[u8]>>::from(
                    bytes,
                ))
            }
        }
    };
}

/// Lists take the place of `match` and `derive(Debug)`, which cost far more to compile.
///
/// The rows are in the order of the variants. Where a lock has kept that apart from the order of the
/// schema, which the tables have, `in_schema` gives the latter.
#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    ($name:ident, $schema:ident, $key:literal $(, in_schema[$($listed:ident),*])?; $($variant:ident => $text:literal),* $(,)?) => {
        $crate::__simple_type!($name, $schema, $key);

        impl $name {
            /// Every value, from the least to the greatest.
            pub const ALL: &'static [Self] = &[$($name::$variant),*];

            const __IN_SCHEMA: &'static [Self] = ($(&[$($name::$listed),*],)? Self::ALL,).0;

            #[inline]
            fn __key() -> &'static $crate::internal::typed::TypeKey {
                static __KEY: $crate::internal::typed::TypeKey = $crate::internal::typed::TypeKey::new($key);
                &__KEY
            }

            /// The value as the schema spells it.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                const TEXTS: &[&str] = &[$($text),*];
                TEXTS[self as usize]
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let names = ::core::stringify!($($variant)*);
                out.write_str($crate::internal::parts::name_at(names, *self as usize))
            }
        }

        impl $crate::internal::typed::Value for $name {
            const CHECKED: bool = true;

            #[inline]
            fn from_text(text: &str, prefixes: &dyn $crate::internal::names::Prefixes) -> $crate::binding::Result<Self> {
                $schema.variant(Self::__key(), text, prefixes, Self::__IN_SCHEMA, Self::as_str)
            }

            #[inline]
            fn write_text(&self, out: &mut $crate::internal::typed::Text) -> $crate::binding::Result<()> {
                out.push(self.as_str())
            }

            #[inline]
            fn listed(text: &str) -> ::core::option::Option<Self> {
                $schema.spelled_variant(Self::__key(), text, Self::__IN_SCHEMA, Self::as_str)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __union_type {
    ($name:ident, $schema:ident, $id:literal, [$($member:ident),*], listed[$($listed:ident),*]) => {
        $crate::__simple_type!($name, $schema, $id);

        #[allow(irrefutable_let_patterns)]
        impl $crate::internal::typed::Value for $name {
            const IS_UNION: bool = true;

            fn from_text(text: &str, prefixes: &dyn $crate::internal::names::Prefixes) -> $crate::binding::Result<Self> {
                static __KEY: $crate::internal::typed::TypeKey = $crate::internal::typed::TypeKey::new($id);
                let named = $schema.named_member($id, prefixes);
                $(if let (::core::option::Option::Some(listed), ::core::option::Option::None) =
                    ($crate::internal::typed::Value::listed(text), named)
                {
                    return ::core::result::Result::Ok(Self::$listed(listed));
                })*
                let members: &[fn(&str, &dyn $crate::internal::names::Prefixes) -> $crate::binding::Result<Self>] =
                    &[$(|text, prefixes| $crate::internal::typed::Value::from_text(text, prefixes).map(Self::$member)),*];
                members[named.map_or_else(|| $schema.first_member(&__KEY, text, prefixes), ::core::result::Result::Ok)?](text, prefixes)
            }
            #[inline]
            fn write_text(&self, out: &mut $crate::internal::typed::Text) -> $crate::binding::Result<()> {
                let mut place = 0;
                $(
                    place += 1;
                    if let Self::$member(value) = self {
                        return out.push_member(place, value);
                    }
                )*
                ::core::result::Result::Ok(())
            }
        }
        /// Values are equal when their texts read back as the same value.
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $schema.identity($id, self) == $schema.identity($id, other)
            }
        }
        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                ::core::hash::Hash::hash(&$schema.identity($id, self), state);
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __serde_as_text {
    ($name:ident, $schema:ident, $id:literal) => {
        impl $crate::binding::serde::Serialize for $name {
            fn serialize<__S: $crate::binding::serde::Serializer>(
                &self,
                out: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::internal::typed::storage::serialize(&$schema, $id, self, out)
            }
        }
        impl<'de> $crate::binding::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::binding::serde::Deserializer<'de>>(
                input: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::internal::typed::storage::deserialize(&$schema, $id, input)
            }
        }
    };
}

/// Lets your own type stand for a simple type of a schema, through the generator's `map_type`.
///
/// The type needs `FromStr`, `Display`, `Debug`, `Clone` and `PartialEq`. It is given only text
/// that the schema accepts, and what it prints is validated. For a type of another crate, use
/// [`Parsed`](crate::Parsed).
///
/// ```
/// #[derive(Debug, Clone, PartialEq)]
/// struct Cents(u64);
///
/// impl std::str::FromStr for Cents {
///     type Err = std::num::ParseIntError;
///
///     fn from_str(text: &str) -> Result<Self, Self::Err> {
///         text.parse().map(Self)
///     }
/// }
///
/// impl std::fmt::Display for Cents {
///     fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(out, "{}", self.0)
///     }
/// }
///
/// xsdc_runtime::text_value!(Cents);
/// ```
#[macro_export]
macro_rules! text_value {
    ($name:ty) => {
        impl $crate::internal::typed::Value for $name {
            fn from_text(text: &str, _: &dyn $crate::internal::names::Prefixes) -> $crate::binding::Result<Self> {
                $crate::internal::typed::from_user_text(text)
            }
            fn write_text(&self, out: &mut $crate::internal::typed::Text) -> $crate::binding::Result<()> {
                out.push_display(self)
            }
        }
        $crate::__value_term!([] $name, |tables, ty| $crate::internal::typed::is_plain_value(tables, ty));
    };
}
