//! The macros that only files of format 1 call.

#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration_type {
    ($name:ident, $schema:ident, $id:literal, $repeats:expr) => {
        $crate::__simple_type!($name, $schema, $id);
        impl $crate::internal::typed::Value for $name {
            const CHECKED: bool = true;
            #[inline]
            fn from_text(
                text: &str,
                prefixes: &dyn $crate::internal::names::Prefixes,
            ) -> $crate::bind::Result<Self> {
                $schema
                    .numbered_variant($id, text, Self::ALL, &$repeats)
                    .ok_or_else(|| $schema.refusal($id, text, prefixes))
            }
            #[inline]
            fn write_text(
                &self,
                out: &mut $crate::internal::typed::Text,
            ) -> $crate::bind::Result<()> {
                out.push(self.as_str())
            }
            #[inline]
            fn listed(text: &str) -> ::core::option::Option<Self> {
                $schema
                    .numbered_variant($id, text, Self::ALL, &$repeats)
                    .filter(|variant| variant.as_str() == text)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __complex_type {
    ($name:ident, $schema:ident, $id:literal) => {
        $crate::__complex_methods!($name);

        impl $crate::bind::Term for $name {
            fn read(reader: &mut $crate::bind::Reader, _: u32) -> $crate::bind::Result<Self> {
                reader.complex()
            }
            #[inline]
            fn write(&self, writer: &mut $crate::bind::Writer, at: u32) {
                if writer.open(at) {
                    $crate::bind::Content::write(self, writer);
                    writer.close();
                }
            }
            #[inline]
            fn complex_type() -> $crate::internal::typed::ComplexType {
                ::core::option::Option::Some((&$schema, $crate::internal::typed::Key::Number($id)))
            }
        }
    };
}

/// For an enum whose variant follows from the name of the element or of its type.
#[doc(hidden)]
#[macro_export]
macro_rules! __by_name {
    ($name:ident, $schema:ident, $chooser:ident, $announcer:ident, [$($variant:ident = $id:literal),*] $(, $undeclared:ident)?) => {
        impl $crate::bind::Term for $name {
            fn read(reader: &mut $crate::bind::Reader, at: u32) -> $crate::bind::Result<Self> {
                match reader.$chooser(&$schema) {
                    $($id => reader.variant(at, Self::$variant),)*
                    $($crate::bind::UNDECLARED => reader.variant(at, Self::$undeclared),)?
                    _ => reader.unexpected(),
                }
            }
            fn write(&self, writer: &mut $crate::bind::Writer, at: u32) {
                match self {
                    $(Self::$variant(value) => writer.$announcer(&$schema, $id).one(at, value),)*
                    $(Self::$undeclared(value) => writer.one(at, value),)?
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __setter {
    ($setter:ident, $field:ident, optional, $item:ty) => {
        $crate::__setter!(
            $setter,
            $field,
            |value: $item| ::core::option::Option::Some(value)
        );
    };
    ($setter:ident, $field:ident, boxed, $item:ty) => {
        $crate::__setter!(
            $setter,
            $field,
            |value: $item| ::core::option::Option::Some(::std::boxed::Box::new(value))
        );
    };
    ($setter:ident, $field:ident, text, $item:ty) => {
        $crate::__setter!(
            $setter,
            $field,
            |value: impl ::core::convert::Into<$item>| ::core::option::Option::Some(value.into())
        );
    };
    ($setter:ident, $field:ident, many, $item:ty) => {
        $crate::__setter!($setter, $field, |items: impl ::core::iter::IntoIterator<
            Item = $item,
        >| items.into_iter().collect());
    };
    ($setter:ident, $field:ident, |$argument:ident: $given:ty| $stored:expr) => {
        /// Sets the field of this name.
        #[inline]
        #[must_use]
        pub fn $setter(mut self, $argument: $given) -> Self {
            self.$field = $stored;
            self
        }
    };
}
