//! What the generated enums of elements share.

/// For the enum of a schema's global elements, when it has none.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_element {
    ($name:ident) => {
        impl $crate::binding::Term for $name {
            fn read(reader: &mut $crate::binding::Reader, _: u32) -> $crate::binding::Result<Self> {
                reader.unexpected()
            }
            fn write(&self, _: &mut $crate::binding::Writer, _: u32) {}
        }
    };
}

/// A choice that spans `$width` particles.
///
/// Each row names a variant and its kind, which is the method that reads and writes it. `* 3` gives
/// the particles of a variant that has several, and `after 2` counts those before it that have no
/// variant of their own. Such a particle may repeat an earlier element: `same [7 = 2]` says so.
#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    ($name:ident, $width:literal $(, text $text:ident)? $(, same[$($later:literal = $first:literal),*])?; $(
        $variant:ident $(($value:ident))?: $kind:ident $(* $span:literal)? $(after $gap:literal)?
    ),* $(,)?) => {
        #[allow(irrefutable_let_patterns, unused_mut, unused_variables)]
        impl $crate::binding::Term for $name {
            const GROUP: ::core::option::Option<u32> = ::core::option::Option::Some($width);

            fn read(reader: &mut $crate::binding::Reader, at: u32) -> $crate::binding::Result<Self> {
                let mut branches = reader.branches(at, &[$($(($later, $first)),*)?])?;
                $(if branches.is_text() {
                    return reader.text(Self::$text);
                })?
                $(if branches.is_next(0 $(+ $gap)?, 1 $(* $span)?) {
                    return branches.$kind(Self::$variant);
                })*
                reader.unexpected()
            }

            fn write(&self, writer: &mut $crate::binding::Writer, at: u32) {
                $(if let Self::$text(text) = self {
                    return writer.text(text);
                })?
                let mut branches = writer.branches(at, &[$($(($later, $first)),*)?]);
                $(
                    branches.next(0 $(+ $gap)?, 1 $(* $span)?);
                    if let Self::$variant $(($value))? = self {
                        return branches.$kind($($value)?);
                    }
                )*
            }

            $(fn as_text(&self) -> ::core::option::Option<&str> {
                if let Self::$text(text) = self {
                    return ::core::option::Option::Some(text);
                }
                ::core::option::Option::None
            })?
        }
    };
}

/// An enum whose variant follows from the name of the element, or with `by_type` from its type.
///
/// There may be thousands of variants. So there is only one `match`, which serves writing and all
/// the standard traits, and it is a function of its own: the borrow checker needs quadratic memory
/// for a `match` whose result is used afterwards.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($name:ident, $schema:ident, $by:ident, $traits:ident $(, or $undeclared:ident)?; $($variant:ident = $key:literal),* $(,)?) => {
        const _: () = {
            use $crate::internal::typed::variants::{self as __variants, constructor};

            static __ALL: __variants::Variants<$name> = __variants::Variants::new(
                &[$($key),*],
                ::core::stringify!($($variant)* $($undeclared)?),
                &[$(&constructor($name::$variant),)* $(&constructor($name::$undeclared))?],
            );

            fn held(this: &$name) -> (&'static str, &__variants::held::$traits) {
                match this {
                    $($name::$variant(value) => ($key, value),)*
                    $($name::$undeclared(value) => ("", value),)?
                }
            }

            #[allow(irrefutable_let_patterns)]
            impl $crate::binding::Term for $name {
                fn read(reader: &mut $crate::binding::Reader, _: u32) -> $crate::binding::Result<Self> {
                    let place = reader.$by(&$schema, &__ALL.keys);
                    __ALL.read(reader, place)
                }

                fn write(&self, writer: &mut $crate::binding::Writer, at: u32) {
                    $(if let Self::$undeclared(value) = self {
                        return writer.undeclared_root(value);
                    })?
                    let (key, value) = held(self);
                    writer.$by(&$schema, (key, value), at);
                }
            }

            $crate::__variant_traits!($traits $name __ALL held);
        };
    };
}

/// `Clone`, `Debug` and `PartialEq`, and with `Eq` also that and `Hash`.
#[doc(hidden)]
#[macro_export]
macro_rules! __variant_traits {
    (derived $($ignored:tt)*) => {};
    (Eq $name:ident $all:ident $held:ident) => {
        $crate::__variant_traits!(PartialEq $name $all $held);

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $crate::internal::typed::variants::hash($held(self), state);
            }
        }
    };
    (PartialEq $name:ident $all:ident $held:ident) => {
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                let (key, value) = $held(self);
                $all.clone_of(key, value)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let (key, value) = $held(self);
                $all.debug(key, value, out)
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                let ((key, value), (other_key, other_value)) = ($held(self), $held(other));
                key == other_key && value.equals(other_value.as_any())
            }
        }
    };
}
