//! What generated structs share.
//!
//! Each row of a call names a field and its kind, which is the method that reads and writes it. A `?`
//! marks the kinds that cannot be absent, and `after 2` counts particles before it that have no field.

/// The public methods of every complex type.
#[doc(hidden)]
#[macro_export]
macro_rules! __complex_methods {
    ($name:ident) => {
        impl $name {
            /// Reads and validates one element of this type, whatever its name. References to
            /// things outside it are not checked.
            #[inline]
            pub fn from_xml(xml: &str) -> $crate::binding::Result<Self> {
                $crate::internal::methods::read(xml)
            }
            /// Like `from_xml`, with limits, all errors or leniency.
            #[inline]
            pub fn from_xml_with(
                xml: &str,
                options: &$crate::ReadOptions,
            ) -> $crate::binding::Result<$crate::Document<Self>> {
                $crate::internal::methods::read_with(xml, options)
            }
            /// Validates this value and writes it as an element called `local` or
            /// `{namespace}local`.
            #[inline]
            pub fn to_xml(
                &self,
                element_name: &str,
            ) -> $crate::binding::Result<::std::string::String> {
                $crate::internal::methods::write(self, element_name)
            }
            /// Like `to_xml`, with indentation or prefixes.
            #[inline]
            pub fn to_xml_with(
                &self,
                element_name: &str,
                options: &$crate::WriteOptions,
            ) -> $crate::binding::Result<::std::string::String> {
                $crate::internal::methods::write_with(self, element_name, options)
            }
            /// Checks what the Rust type cannot, such as counts and keys. `Error::all` gives
            /// every error. References to things outside this value are not checked.
            #[inline]
            pub fn validate(&self) -> $crate::binding::Result<()> {
                $crate::internal::methods::validate(self)
            }
        }
    };
}

/// For a struct with one list, which either has a setter or is all that `new` takes.
#[doc(hidden)]
#[macro_export]
macro_rules! __collection {
    ($name:ident, $item:ty, $setter:ident) => {
        $crate::__collection!($name, $item, |items| Self::new().$setter(items));
    };
    ($name:ident, $item:ty) => {
        $crate::__collection!($name, $item, |items| Self::new(items.into_iter().collect()));
    };
    ($name:ident, $item:ty, |$items:ident| $collected:expr) => {
        impl ::core::iter::FromIterator<$item> for $name {
            fn from_iter<__I: ::core::iter::IntoIterator<Item = $item>>($items: __I) -> Self {
                $collected
            }
        }
    };
}

/// A complex type. `in_order` or `any_order` says how its children come. `open` names the field
/// for open content, whose row is the last.
#[doc(hidden)]
#[macro_export]
macro_rules! __complex {
    ($name:ident, $schema:ident, $key:literal, $order:ident, $traits:ident $(, open $open:ident)?; $($rows:tt)*) => {
        $crate::__complex_methods!($name);
        $crate::__struct!($name, $order, $traits, $(open $open,)? {
            #[inline]
            fn complex_type() -> $crate::internal::typed::ComplexType {
                ::core::option::Option::Some((&$schema, $key))
            }
        }; $($rows)*);
    };
}

/// A sequence inside a content model, which spans `$width` particles.
#[doc(hidden)]
#[macro_export]
macro_rules! __sequence {
    ($name:ident, $width:literal, $traits:ident; $($rows:tt)*) => {
        $crate::__struct!($name, in_order, $traits, {
            const GROUP: ::core::option::Option<u32> = ::core::option::Option::Some($width);
        }; $($rows)*);
    };
}

/// `@$never` matches nothing. It is there so that the expansion can repeat the `?` before it.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    ($name:ident, $order:ident, $traits:ident, $(open $open:ident,)? { $($items:tt)* }; $(
        $field:ident: $kind:ident $(? $(@$never:tt)?)? $(after $gap:literal)?
        $(=> $setter:ident($store:ident: $given:ty))?
    ),* $(,)?) => {
        impl $crate::binding::Term for $name {
            $($items)*

            #[allow(unused_mut, unused_variables)]
            fn read(reader: &mut $crate::binding::Reader, at: u32) -> $crate::binding::Result<Self> {
                let mut fields = reader.fields(at, <Self as $crate::binding::Term>::GROUP)?;
                $(fields.gather(|this: &Self| &this.$open);)?
                $crate::__read_fields!($order fields $([$field $kind [$($($never)? ?)?] $($gap)?])*)
            }

            fn write(&self, writer: &mut $crate::binding::Writer, at: u32) {
                if let ::core::option::Option::Some(fields) = &mut writer.fields(at, <Self as $crate::binding::Term>::GROUP) {
                    $(fields.interleave(&self.$open);)?
                    $(fields$(.after($gap))?.$kind(&self.$field);)*
                    fields.finish();
                }
            }
        }

        impl $name {$($(
            /// Sets the field of this name.
            #[inline]
            pub fn $setter(mut self, value: $given) -> Self {
                self.$field = $crate::internal::store::$store(value);
                self
            }
        )?)*}

        $crate::__field_traits!($traits $name $($field)*);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __read_fields {
    (in_order $fields:ident $([$field:ident $kind:ident [$($try:tt)?] $($gap:literal)?])*) => {{
        let value = Self { $($field: $fields$(.after($gap))?.$kind()$($try)?),* };
        match $fields.finish() {
            ::core::option::Option::None => ::core::result::Result::Ok(value),
            ::core::option::Option::Some(error) => ::core::result::Result::Err(error),
        }
    }};
    (any_order $fields:ident $([$field:ident $kind:ident $try:tt $($gap:literal)?])*) => {{
        let mut rounds = $fields.in_any_order();
        $(let mut $field = ::core::option::Option::None;)*
        while rounds.another() {
            $(rounds$(.after($gap))?.$kind(&mut $field);)*
        }
        $(let $field = rounds.filled($field)?;)*
        rounds.finish()?;
        ::core::result::Result::Ok(Self { $($field),* })
    }};
}

/// `Debug` and `PartialEq` from one list of the fields, and with `Eq` also that and `Hash`. For a
/// large struct this costs far less to compile than deriving them.
#[doc(hidden)]
#[macro_export]
macro_rules! __field_traits {
    (derived $($ignored:tt)*) => {};
    (Eq $name:ident $($field:ident)*) => {
        $crate::__field_traits!(@HashedPart $name $($field)*);

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $crate::internal::parts::hash(self, state);
            }
        }
    };
    (PartialEq $($rest:tt)*) => {
        $crate::__field_traits!(@Part $($rest)*);
    };
    (@$part:ident $name:ident $($field:ident)*) => {
        impl $crate::internal::parts::Whole<dyn $crate::internal::parts::$part> for $name {
            #[inline]
            fn parts(&self, visit: $crate::internal::parts::Visit<'_, dyn $crate::internal::parts::$part>) {
                visit(&[$(&self.$field),*])
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::internal::parts::debug(self, ::core::stringify!($name $($field)*), out)
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::internal::parts::equal(self, other)
            }
        }
    };
}

/// Compares a struct with mixed content as it would be written: how its text is cut into pieces
/// makes no difference.
#[doc(hidden)]
#[macro_export]
macro_rules! __mixed_equality {
    ($name:ident, PartialEq, $content:ident; $($field:ident),* $(,)?) => {
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                use $crate::internal::typed::joined;
                $(self.$field == other.$field &&)* joined(&self.$content) == joined(&other.$content)
            }
        }
    };
    ($name:ident, Eq, $content:ident; $($field:ident),* $(,)?) => {
        $crate::__mixed_equality!($name, PartialEq, $content; $($field),*);

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $(::core::hash::Hash::hash(&self.$field, state);)*
                ::core::hash::Hash::hash(&$crate::internal::typed::joined(&self.$content), state);
            }
        }
    };
}
