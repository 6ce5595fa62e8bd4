//! Methods that give a field which several structs have.
//!
//! A row such as `id(borrowed id) => &str` names the method, how it shows which field, and its type.

/// For an enum whose variants share a base. The first list has the variants that hold a struct, and
/// the second those that hold another such enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __base_fields {
    ($name:ident, $structs:tt, $enums:tt; $($method:ident $field:tt => $seen:ty),* $(,)?) => {
        impl $name {$(
            $crate::__base_fields!(@method $structs $enums $method $field $seen);
        )*}
    };
    (@method [$($plain:ident),*] [$($nested:ident),*] $method:ident ($how:ident $field:ident) $seen:ty) => {
        /// The field of this name, which every variant has from their common base.
        #[inline]
        pub fn $method(&self) -> $seen {
            match self {
                $(Self::$plain(value) => $crate::__view!($how value.$field),)*
                $(Self::$nested(value) => value.$method(),)*
            }
        }
    };
}

/// Implements the trait for a group or a base type.
#[doc(hidden)]
#[macro_export]
macro_rules! __shares {
    ($name:ident, $holder:ty; $($method:ident($how:ident $field:ident) => $seen:ty),* $(,)?) => {
        impl $name for $holder {$(
            #[inline]
            fn $method(&self) -> $seen {
                $crate::__view!($how self.$field)
            }
        )*}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    (borrowed $field:expr) => {
        &$field
    };
    (optional $field:expr) => {
        $crate::internal::store::Holds::held(&$field)
    };
    (optional_text $field:expr) => {
        $crate::internal::store::Holds::<::std::string::String>::held(&$field)
            .map(::std::string::String::as_str)
    };
}
