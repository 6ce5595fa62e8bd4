//! Methods that give a field which several structs have.
//!
//! A row such as `id(id) => &str` names the method, the field that it shows, and its type.

/// For an enum whose variants share a base. The first list has the variants that hold a struct, and
/// the second those that hold another such enum.
///
/// There may be thousands of arms, so each only borrows its field.
#[doc(hidden)]
#[macro_export]
macro_rules! __base_fields {
    ($name:ident, $structs:tt, $enums:tt; $($method:ident($field:ident) => $seen:ty),* $(,)?) => {
        impl $name {$(
            $crate::__base_fields!(@method $structs $enums $method $field $seen);
        )*}
    };
    (@method [$($plain:ident),*] [$($nested:ident),*] $method:ident $field:ident $seen:ty) => {
        /// The field of this name, which every variant has from their common base.
        #[inline]
        #[allow(unreachable_code)]
        pub fn $method(&self) -> $seen {
            <dyn $crate::internal::store::Shown<$seen>>::shown(match self {
                $(Self::$plain(value) => &value.$field,)*
                $(Self::$nested(value) => return value.$method(),)*
            })
        }
    };
}

/// Implements the trait for a group or a base type.
#[doc(hidden)]
#[macro_export]
macro_rules! __shares {
    ($name:ident, $holder:ty; $($method:ident($field:ident) => $seen:ty),* $(,)?) => {
        impl $name for $holder {$(
            #[inline]
            fn $method(&self) -> $seen {
                $crate::internal::store::Shown::shown(&self.$field)
            }
        )*}
    };
}
