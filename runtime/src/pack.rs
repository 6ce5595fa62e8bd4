//! The text form in which generated code carries its tables.
//!
//! Numbers are decimal and end in a space; a string is its length, then its text.

use std::fmt::Write;

/// A table part that can be written into generated code and read back.
pub trait Pack: Sized {
    /// Appends the text form.
    fn pack(&self, out: &mut String);

    /// Takes one value off the front of `input`; `None` when the text is damaged.
    fn unpack(input: &mut &str) -> Option<Self>;
}

macro_rules! pack_numbers {
    ($($number:ty),*) => {$(
        impl Pack for $number {
            fn pack(&self, out: &mut String) {
                // Writing to a `String` cannot fail.
                let _ = write!(out, "{self} ");
            }

            fn unpack(input: &mut &str) -> Option<Self> {
                let end = input.bytes().position(|byte| byte == b' ')?;
                let number = input[..end].parse().ok()?;
                *input = &input[end + 1..];
                Some(number)
            }
        }
    )*};
}
pack_numbers!(u8, u16, u32, u64, usize, i32, i64, i128);

impl Pack for bool {
    fn pack(&self, out: &mut String) {
        u8::from(*self).pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        Some(u8::unpack(input)? != 0)
    }
}

impl Pack for String {
    fn pack(&self, out: &mut String) {
        self.len().pack(out);
        out.push_str(self);
        out.push(' ');
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        let length = usize::unpack(input)?;
        let (text, rest) = input.split_at_checked(length)?;
        *input = rest.strip_prefix(' ')?;
        Some(text.to_owned())
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, out: &mut String) {
        self.is_some().pack(out);
        if let Some(value) = self {
            value.pack(out);
        }
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        match bool::unpack(input)? {
            true => T::unpack(input).map(Some),
            false => Some(None),
        }
    }
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, out: &mut String) {
        self.len().pack(out);
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        let length = usize::unpack(input)?;
        (0..length).map(|_| T::unpack(input)).collect()
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, out: &mut String) {
        self.0.pack(out);
        self.1.pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        Some((A::unpack(input)?, B::unpack(input)?))
    }
}

/// Implements [`Pack`] for a struct, given its fields.
macro_rules! pack_struct {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::pack::Pack for $name {
            fn pack(&self, out: &mut String) {
                $($crate::pack::Pack::pack(&self.$field, out);)*
            }

            fn unpack(input: &mut &str) -> Option<Self> {
                Some(Self { $($field: $crate::pack::Pack::unpack(input)?),* })
            }
        }
    };
}
pub(crate) use pack_struct;

/// Implements [`Pack`] for an enum, given a number and the tuple fields of each variant.
macro_rules! pack_enum {
    ($name:ident { $($tag:literal => $variant:ident $(($($field:ident),*))?),* $(,)? }) => {
        impl $crate::pack::Pack for $name {
            fn pack(&self, out: &mut String) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        <u8 as $crate::pack::Pack>::pack(&$tag, out);
                        $($($crate::pack::Pack::pack($field, out);)*)?
                    })*
                }
            }

            fn unpack(input: &mut &str) -> Option<Self> {
                match <u8 as $crate::pack::Pack>::unpack(input)? {
                    $($tag => {
                        $($(let $field = $crate::pack::Pack::unpack(input)?;)*)?
                        Some(Self::$variant $(($($field),*))?)
                    })*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use pack_enum;
