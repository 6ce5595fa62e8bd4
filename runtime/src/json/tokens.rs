//! JSON as a flat list of its values, since the keys of an object may come in any order.

use std::borrow::Cow;

use crate::Error;
use crate::xml::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Boolean,
    Number,
    /// A number that may have been held in an `f64` on its way here.
    Double,
    String,
    Array,
    Object,
}

/// A value. The items of an array follow it, and so do the keys and values of an object in turn.
pub(crate) struct Token<'j> {
    pub kind: Kind,
    /// A string without its escapes, or the spelling of a number or boolean.
    pub text: Cow<'j, str>,
    /// How many tokens it takes, with all that it holds.
    pub size: usize,
    /// Its line and column, or zeros if they are unknown.
    pub position: (u32, u32),
}

/// A token, followed by those that it holds.
#[derive(Clone, Copy)]
pub(super) struct Node<'t>(pub &'t [Token<'t>]);

impl<'t> Node<'t> {
    #[inline]
    pub fn kind(self) -> Kind {
        self.0[0].kind
    }

    #[inline]
    pub fn text(self) -> &'t str {
        &self.0[0].text
    }

    #[inline]
    pub fn position(self) -> Option<Position> {
        let (line, column) = self.0[0].position;
        (line > 0).then_some(Position {
            line: line.into(),
            column: column.into(),
        })
    }

    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size).map(Node))
    }

    /// The keys and values of an object; nothing for another value.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (&'t str, Self)> + Clone {
        let (mut items, is_object) = (self.items(), self.kind() == Kind::Object);
        std::iter::from_fn(move || {
            Some((items.next().filter(|_| is_object)?.text(), items.next()?))
        })
    }

    /// Itself, if it is of this kind.
    #[inline]
    pub fn of_kind(self, kind: Kind) -> Result<Self, Error> {
        match kind {
            _ if kind == self.kind() => Ok(self),
            Kind::Array => Err(self.misfit("an array")),
            Kind::Object => Err(self.misfit("an object")),
            Kind::Boolean => Err(self.misfit("true or false")),
            _ => Err(self.misfit("a string")),
        }
    }

    pub fn string(self) -> Result<&'t str, Error> {
        self.of_kind(Kind::String).map(Self::text)
    }

    #[cold]
    pub fn misfit(self, expected: &str) -> Error {
        let shown = match self.kind() {
            Kind::Array => "[…]",
            Kind::Object => "{…}",
            _ => self.text(),
        };
        let error = self.refuse("the value has the wrong shape");
        error.with_value(shown).with_expected(expected)
    }

    #[cold]
    pub fn refuse(self, message: &str) -> Error {
        self.locate(Error::invalid("json", message))
    }

    pub fn locate(self, error: Error) -> Error {
        Position::locate_if_known(self.position(), error)
    }
}
