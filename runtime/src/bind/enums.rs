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

/// An enum whose variant follows from the name of the element, or with `by_type` from its type.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($name:ident, $schema:ident, $by:ident, $traits:ident $(, or $undeclared:ident)?; $($variant:ident = $key:literal),* $(,)?) => {
        impl $crate::bind::Term for $name {
            #[allow(unused_mut, unused_variables)]
            fn read(reader: &mut $crate::bind::Reader, at: u32) -> $crate::bind::Result<Self> {
                use $crate::internal::typed::Variants;
                static VARIANTS: Variants = Variants::new(&[$($key),*]);
                let mut branches = reader.$by(&$schema, &VARIANTS);
                $(if branches.is_next(0, 1) {
                    return branches.one(Self::$variant);
                })*
                $(if branches.is_undeclared() {
                    return branches.one(Self::$undeclared);
                })?
                reader.unexpected()
            }

            fn write(&self, writer: &mut $crate::bind::Writer, at: u32) {
                match self {
                    $(Self::$variant(value) => writer.$by(&$schema, $key, at, value),)*
                    $(Self::$undeclared(value) => writer.undeclared_root(value),)?
                }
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
            let (name, value): (&str, &Self::Part) = match this {
                $(Self::$variant(value) => (::core::stringify!($variant), value),)*
            };
            visit(::core::option::Option::Some(name), &[value])
        });
    };
}
