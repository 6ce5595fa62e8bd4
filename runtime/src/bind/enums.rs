//! What the generated enums of elements share.

/// For the enum of a schema's global elements, when it has none.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_element {
    ($name:ident) => {
        impl $crate::bind::Term for $name {
            fn read(reader: &mut $crate::bind::Reader, _: u32) -> $crate::bind::Result<Self> {
                reader.unexpected()
            }
            fn write(&self, _: &mut $crate::bind::Writer, _: u32) {}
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
        impl $crate::bind::Term for $name {
            const GROUP: ::core::option::Option<u32> = ::core::option::Option::Some($width);

            fn read(reader: &mut $crate::bind::Reader, at: u32) -> $crate::bind::Result<Self> {
                let mut branches = reader.branches(at, &[$($(($later, $first)),*)?])?;
                $(if branches.is_text() {
                    return reader.text(Self::$text);
                })?
                $(if branches.is_next(0 $(+ $gap)?, 1 $(* $span)?) {
                    return branches.$kind(Self::$variant);
                })*
                reader.unexpected()
            }

            fn write(&self, writer: &mut $crate::bind::Writer, at: u32) {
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

/// An enum whose variant follows from the name of the element, or with `by_type` from its type. There
/// may be thousands. So each `match` is a function of its own, since the borrow checker needs
/// quadratic memory for one whose result is used afterwards.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($name:ident, $schema:ident, $by:ident, $traits:ident $(, or $undeclared:ident)?; $($variant:ident = $key:literal),* $(,)?) => {
        #[allow(irrefutable_let_patterns)]
        impl $crate::bind::Term for $name {
            fn read(reader: &mut $crate::bind::Reader, _: u32) -> $crate::bind::Result<Self> {
                use $crate::internal::typed::{ReadVariant, VariantKeys};
                static KEYS: VariantKeys = VariantKeys::new(&[$($key),*]);
                const READERS: &[&dyn ReadVariant<$name>] = &[
                    $(&($name::$variant as fn(_) -> _),)*
                    $(&($name::$undeclared as fn(_) -> _))?
                ];
                match READERS.get(reader.$by(&$schema, &KEYS)) {
                    ::core::option::Option::Some(variant) => variant.read(reader),
                    ::core::option::Option::None => reader.unexpected(),
                }
            }

            fn write(&self, writer: &mut $crate::bind::Writer, at: u32) {
                fn keyed(this: &$name) -> (&'static str, &dyn $crate::internal::typed::WriteTerm) {
                    match this {
                        $($name::$variant(value) => ($key, value),)*
                        $($name::$undeclared(value) => ("", value),)?
                    }
                }
                $(if let Self::$undeclared(value) = self {
                    return writer.undeclared_root(value);
                })?
                writer.$by(&$schema, keyed(self), at);
            }
        }

        $crate::__variant_traits!($traits $name $($variant)* $($undeclared)?);
    };
}

/// What `__field_traits` is to a struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __variant_traits {
    (derived $($ignored:tt)*) => {};
    ($traits:ident $name:ident $($variant:ident)*) => {
        $crate::__part_traits!($traits $name "", |this, visit| {
            fn named(this: &$name) -> (&'static str, &<$name as $crate::internal::typed::parts::Whole>::Part) {
                match this {
                    $($name::$variant(value) => (::core::stringify!($variant), value),)*
                }
            }
            let (name, value) = named(this);
            visit(::core::option::Option::Some(name), &[value])
        });
    };
}
