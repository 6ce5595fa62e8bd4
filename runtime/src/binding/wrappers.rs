//! What lets a struct stand in for the value or the list that it wraps.

/// For a struct with simple content. Each row names a trait that the type of its value allows.
#[doc(hidden)]
#[macro_export]
macro_rules! __wraps {
    ($name:ident, $field:ident: $value:ty; $($row:ident $(($($given:tt)*))?),* $(,)?) => {$(
        $crate::__wraps!(@$row $name $field $value $(, $($given)*)?);
    )*};
    (@PartialEq $name:ident $field:ident $value:ty) => {
        /// Compares the value, and not the attributes.
        impl<__T: ?::core::marker::Sized> ::core::cmp::PartialEq<__T> for $name
        where
            $value: ::core::cmp::PartialEq<__T>,
        {
            #[inline]
            fn eq(&self, other: &__T) -> bool {
                <$value as ::core::cmp::PartialEq<__T>>::eq(&self.$field, other)
            }
        }
    };
    (@Display $name:ident $field:ident $value:ty) => {
        /// Shows the value, and not the attributes.
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&self.$field, out)
            }
        }
    };
    (@From $name:ident $field:ident $value:ty, $given:ty) => {
        impl ::core::convert::From<$given> for $name {
            #[inline]
            fn from(value: $given) -> Self {
                Self::new(value)
            }
        }
    };
    (@TryFrom $name:ident $field:ident $value:ty, $given:ty) => {
        impl ::core::convert::TryFrom<$given> for $name {
            type Error = $crate::Error;
            #[inline]
            fn try_from(value: $given) -> $crate::binding::Result<Self> {
                <$value as ::core::convert::TryFrom<$given>>::try_from(value).map(Self::new)
            }
        }
    };
    (@FromStr $name:ident $field:ident $value:ty) => {
        impl ::core::str::FromStr for $name {
            type Err = <$value as ::core::str::FromStr>::Err;
            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, Self::Err> {
                text.parse::<$value>().map(Self::new)
            }
        }
    };
    // The pair of the value and the one required attribute. The list is what `new` takes.
    (@FromPair $name:ident $field:ident $value:ty, $attribute:ident: $given:ty, [$($argument:ident),*]) => {
        impl ::core::convert::From<($value, $given)> for $name {
            #[inline]
            fn from(($field, $attribute): ($value, $given)) -> Self {
                Self::new($($argument),*)
            }
        }
    };
}

/// For a struct with one list. `iter` is given unless another method has that name.
#[doc(hidden)]
#[macro_export]
macro_rules! __iterates {
    ($name:ident, $field:ident: $item:ty $(, $iter:ident)?) => {
        $(impl $name {
            #[doc = ::core::concat!("The items of `", ::core::stringify!($field), "`.")]
            #[inline]
            pub fn $iter(&self) -> ::core::slice::Iter<'_, $item> {
                self.$field.iter()
            }
        })?
        impl ::core::iter::IntoIterator for $name {
            type Item = $item;
            type IntoIter = ::std::vec::IntoIter<$item>;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                ::core::iter::IntoIterator::into_iter(self.$field)
            }
        }
        impl<'a> ::core::iter::IntoIterator for &'a $name {
            type Item = &'a $item;
            type IntoIter = ::core::slice::Iter<'a, $item>;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.$field.iter()
            }
        }
        impl<'a> ::core::iter::IntoIterator for &'a mut $name {
            type Item = &'a mut $item;
            type IntoIter = ::core::slice::IterMut<'a, $item>;
            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.$field.iter_mut()
            }
        }
    };
}
