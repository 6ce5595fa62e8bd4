//! Edits values and mixed content, in which white space counts.

use std::ops::Range;

use super::arrange::{Arrangement, Family};
use super::merger::{Merger, Versions};
use super::pairs::Pair;
use super::splice::Piece;
use super::version::Part;
use crate::tree::{Holds, Kind, NodeId};
use crate::xml::encode::Context;
use crate::xml::escape::{self, Place};
use crate::{Error, chars};

/// The text before each child of an element, and that after the last.
fn texts_around(element: Part) -> Vec<String> {
    let (mut texts, mut last) = (Vec::new(), String::new());
    for part in element.parts() {
        match part.kind() {
            Kind::Text => last += part.value(),
            Kind::Element => texts.push(std::mem::take(&mut last)),
            _ => {}
        }
    }
    texts.push(last);
    texts
}

impl Merger<'_> {
    /// False if the children are in another order in the text than in the value, and that matters.
    pub(super) fn texts(&mut self, element: Versions, family: &Family) -> Result<bool, Error> {
        let (old_texts, new_texts) = (texts_around(element.old), texts_around(element.new));
        let mut staying = Vec::new();
        for (new, pair) in family.pairs.iter().enumerate() {
            if let Pair::Stays(old) = *pair {
                self.edit_child(family, new)?;
                staying.push((old, new));
            }
        }
        if family.is_unchanged() && old_texts == new_texts {
            return Ok(true);
        } else if !family.places.is_sorted() {
            return Ok(false);
        }
        let children: Vec<NodeId> = family
            .places
            .iter()
            .map(|&own| family.written[own])
            .collect();
        let gaps = self.gaps(element.node, &children);
        let mut arrangement = Arrangement {
            stays: vec![true; family.written.len()],
            before: vec![None; family.new.len()],
        };
        // From one child that stays to the next, the first text is compared and the rest is replaced.
        let (mut old, mut new) = (0, 0);
        for (next_old, next_new) in staying
            .into_iter()
            .chain([(family.old.len(), family.new.len())])
        {
            let mut added = Vec::new();
            for place in new..next_new {
                added.extend(self.placed_child(family, place, None)?);
                added.push(self.text(&new_texts[place + 1], false)?);
                arrangement.before[place] =
                    Some(*family.places.get(old).unwrap_or(&family.written.len()));
            }
            let changed = (old_texts[old] != new_texts[new]).then_some(&*new_texts[new]);
            match gaps.get(old) {
                Some(gap) => self.set_gap(
                    gap,
                    changed,
                    added,
                    element.new.typing().holds == Holds::Token,
                )?,
                None => {
                    added.insert(0, self.text(&new_texts[new], false)?);
                    self.fill_empty_element(element.node, added);
                }
            }
            for place in old..next_old {
                let removed = [self.layout.span(children[place]).whole];
                let ranges = removed.into_iter().chain(gaps[place + 1].iter().cloned());
                self.edits.extend(ranges.map(|range| (range, Vec::new())));
            }
            (old, new) = (next_old + 1, next_new + 1);
        }
        match family.is_unchanged() || family.reads_back(&arrangement) {
            true => Ok(true),
            false
                if family
                    .written
                    .iter()
                    .any(|&own| self.source.is_dropped(own)) =>
            {
                Ok(false)
            }
            false => Err(self.in_the_way(element.node)),
        }
    }

    /// Around the `children`, the pieces of text between comments, instructions and skipped elements.
    /// There are none in `<a/>`.
    fn gaps(&self, parent: NodeId, children: &[NodeId]) -> Vec<Vec<Range<usize>>> {
        let (tree, Some(content)) = (self.layout.tree, self.layout.content(parent)) else {
            return Vec::new();
        };
        let (mut gaps, mut gap, mut start) = (Vec::new(), Vec::new(), content.start);
        for (node, span) in tree
            .children(parent)
            .filter_map(|own| Some((own, tree.span(own)?)))
        {
            gap.push(std::mem::replace(&mut start, span.whole.end)..span.whole.start);
            if children.get(gaps.len()) == Some(&node) {
                gaps.push(std::mem::take(&mut gap));
            }
        }
        gap.push(start..content.end);
        gaps.push(gap);
        gaps
    }

    /// Gives a gap its `changed` text, and puts `added` after it. `keeps_padding` leaves the white
    /// space around the value.
    fn set_gap(
        &mut self,
        gap: &[Range<usize>],
        changed: Option<&str>,
        added: Vec<Piece>,
        keeps_padding: bool,
    ) -> Result<(), Error> {
        let source = self.layout.text;
        if let Some(text) = changed {
            let trimmed = |piece: &Range<usize>| {
                let start = piece.end - source[piece.clone()].trim_ascii_start().len();
                start..start + chars::trim(&source[piece.clone()]).len()
            };
            // Padding alone would not take the element's default.
            let keeps_padding = keeps_padding && !text.is_empty();
            let main = gap
                .iter()
                .position(|piece| !trimmed(piece).is_empty())
                .unwrap_or(0);
            let is_cdata = source[trimmed(&gap[main])].starts_with("<![CDATA[");
            let mut markup = Some(self.text(text, is_cdata)?);
            for (place, piece) in gap.iter().enumerate() {
                let range = if keeps_padding {
                    trimmed(piece)
                } else {
                    piece.clone()
                };
                self.edits
                    .push((range, Vec::from_iter(markup.take_if(|_| place == main))));
            }
        }
        let end = gap.last().map_or(0, |last| last.end);
        self.edits.push((end..end, added));
        Ok(())
    }

    fn text(&mut self, text: &str, is_cdata: bool) -> Result<Piece, Error> {
        let (text, mut markup) = (self.scope.qualified(text), String::new());
        let xml_1_1 = self.layout.tree.prolog.xml_1_1;
        match is_cdata && !text.is_empty() {
            true => escape::push_cdata(&mut markup, &text, xml_1_1)?,
            false => escape::push(&mut markup, &text, Place::Text, xml_1_1)?,
        }
        let markup = self.encoder.with_references(&markup, Context::Text)?;
        Ok(Piece::New(markup.into_owned()))
    }
}
