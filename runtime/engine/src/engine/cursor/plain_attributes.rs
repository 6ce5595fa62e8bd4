//! The short cut's way through attributes and values.

use super::Cursor;
use crate::chars::part;
use crate::engine::values::Normalised;
use crate::simple::{SimpleTable, WordTest};
use crate::tables::guide::{Child, ValueCheck};
use crate::xml::{InTag, Namespaces, PlainName, PlainText, TagEnd};

/// What the attributes of a start tag leave for the engine to do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Left {
    Nothing,
    /// To note the ID or the references in the one at this place, which has this type.
    Reference(u16, u32),
    /// To check them all again, which finds any fault.
    Everything,
}

impl Left {
    /// Itself if the `condition` holds, and otherwise everything.
    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::Everything }
    }
}

impl Cursor<'_> {
    /// [`Cursor::plain_attributes`] for all but the inner loop, so that it is compiled only once more.
    #[inline(never)]
    pub(super) fn other_attributes<const KEEP: bool>(
        &mut self,
        child: &Child,
        at: usize,
    ) -> Option<(TagEnd, Left)> {
        self.plain_attributes::<KEEP>(child, at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn forget_attributes<const KEEP: bool>(&mut self) {
        if KEEP {
            self.attributes.clear();
            self.has_xsi = false;
        }
    }

    /// Reads a start tag on from `at`, if the `child` declares all its attributes but those of `xsi:`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_attributes<const KEEP: bool>(
        &mut self,
        child: &Child,
        mut at: usize,
    ) -> Option<(TagEnd, Left)> {
        self.forget_attributes::<KEEP>();
        let (tables, scratch) = (self.engine.tables, &mut self.engine.scratch);
        let ty = tables.r#type(child.r#type);
        let declared = &tables.guide(ty).attributes;
        let mut given = self.reader.plain_attributes();
        // A bit for each attribute's number, modulo 64.
        let mut unseen = u64::MAX;
        let (mut missing, mut left) = (ty.attribute_index.required, Left::Nothing);
        let tag = loop {
            let start = match given.after(at)? {
                InTag::Name(start) => start,
                InTag::End(tag) => break tag,
            };
            let expected = given.take_expected(
                start,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |bytes| declared.find(0, bytes, unseen),
            );
            let (attribute, text) = match expected {
                Some(expected) => expected,
                None => match given.take_any(start)? {
                    (PlainName::Instruction, text) => {
                        (at, left) = (text.range.end + 1, Left::Everything);
                        continue;
                    }
                    (PlainName::Other(namespace, local), text) => {
                        let &number = ty.attribute_index.numbers.get(namespace, local)?;
                        (unseen & 1 << (number % 64) != 0).then_some((declared.at(number), text))?
                    }
                },
            };
            at = text.range.end + 1;
            unseen &= !(1 << (attribute.number % 64));
            missing -= usize::from(attribute.is_required);
            let place = (given.window(), given.namespaces);
            let Some(check) = &attribute.check else {
                left = Left::Everything;
                continue;
            };
            let Some(value) = checked(&tables.simple, check, text, place, scratch) else {
                left = Left::Everything;
                continue;
            };
            if check.has_references {
                left = match (left, u16::try_from(given.count() - 1)) {
                    (Left::Nothing, Ok(index)) => Left::Reference(index, check.r#type),
                    _ => Left::Everything,
                };
            }
            if KEEP {
                let (index, number) = (self.attributes.len(), Some(attribute.number));
                self.attributes.push(index, number, value, scratch);
            }
        };
        self.reader
            .is_small(tag)
            .then_some((tag, left.only_if(missing == 0)))
    }
}

/// Where the normalised form of a `text` in the window is, if the text is valid.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn checked(
    simple: &SimpleTable,
    check: &ValueCheck,
    text: PlainText,
    (window, prefixes): (&str, &Namespaces),
    scratch: &mut String,
) -> Option<Normalised> {
    if check.takes_any_text | ((check.word == WordTest::Any) & text.is_word) {
        return Some(Normalised::Given(text.range));
    }
    let raw = part(window, text.range.clone());
    if text.is_word {
        let is_valid = simple.takes_word(check.r#type, check.word, raw, prefixes);
        return is_valid.then_some(Normalised::Given(text.range));
    }
    let normalised = simple.check(check.r#type, raw, prefixes, scratch).ok()?;
    Some(Normalised::of(normalised, window))
}
