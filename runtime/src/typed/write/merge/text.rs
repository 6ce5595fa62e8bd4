//! Edits values and mixed content, in which white space counts.

use std::ops::Range;

use super::children::Family;
use super::{Merger, Versions, holds};
use crate::chars;
use crate::outline::{Holds, Kind, Pair, Part};
use crate::typed::Result;
use crate::xml::encode::Context;
use crate::xml::escape::{self, Place};

/// The text before each child of an element, and that after the last.
fn texts_around<'o>(element: Part<'o>) -> Vec<&'o str> {
    let mut texts = vec![""];
    for part in element.parts() {
        match part.kind() {
            Kind::Text => *texts.last_mut().unwrap_or(&mut "") = part.value(),
            Kind::Element(..) => texts.push(""),
            Kind::Attribute | Kind::Binding => {}
        }
    }
    texts
}

impl Merger<'_> {
    /// False if the children are in another order in the text than in the value.
    pub(super) fn texts(&mut self, element: Versions, family: &Family) -> Result<bool> {
        if !family.nodes.is_sorted() {
            return Ok(false);
        }
        let (old_texts, new_texts) = (texts_around(element.old), texts_around(element.new));
        let gaps = self.gaps(element.node, &family.nodes);
        let staying = family
            .pairs
            .iter()
            .enumerate()
            .filter_map(|(new, pair)| match pair {
                Pair::Stays(old) => Some((*old, new)),
                _ => None,
            });
        // From one child that stays to the next, the first text is compared and the rest is replaced.
        let (mut old, mut new) = (0, 0);
        for (next_old, next_new) in staying.chain([(family.old.len(), family.new.len())]) {
            let mut added = String::new();
            for place in new..next_new {
                added += &self.child(family, place, None)?;
                added += &self.text(new_texts[place + 1], false)?;
            }
            let changed = (old_texts[old] != new_texts[new]).then_some(new_texts[new]);
            match gaps.get(old) {
                Some(gap) => {
                    self.set_gap(gap, changed, &added, holds(element.new) == Holds::Token)?
                }
                None if changed.is_none() && added.is_empty() => {}
                None => {
                    let content = self.text(new_texts[new], false)? + &added;
                    self.fill_empty_element(element.node, &content);
                }
            }
            for place in old..next_old {
                let removed = [self.spans.nodes[family.nodes[place]].whole.clone()];
                let ranges = removed.into_iter().chain(gaps[place + 1].iter().cloned());
                self.edits
                    .extend(ranges.map(|range| (range, String::new())));
            }
            (old, new) = (next_old + 1, next_new + 1);
        }
        Ok(true)
    }

    /// Around the `children`, the pieces of text between comments, instructions and skipped elements.
    /// There are none in `<a/>`.
    fn gaps(&self, parent: usize, children: &[usize]) -> Vec<Vec<Range<usize>>> {
        let Some(content) = self.spans.nodes[parent].content.clone() else {
            return Vec::new();
        };
        let (mut gaps, mut gap, mut start) = (Vec::new(), Vec::new(), content.start);
        for node in self.spans.children(parent) {
            let whole = &self.spans.nodes[node].whole;
            gap.push(std::mem::replace(&mut start, whole.end)..whole.start);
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
        added: &str,
        keeps_padding: bool,
    ) -> Result<()> {
        let source = self.spans.text;
        if let Some(text) = changed {
            let trimmed = |piece: &Range<usize>| {
                let start = piece.end - source[piece.clone()].trim_ascii_start().len();
                start..start + chars::trim(&source[piece.clone()]).len()
            };
            // Padding alone would not take the element's default.
            let keeps_padding = keeps_padding && !text.is_empty();
            let pieces: Vec<_> = gap
                .iter()
                .map(|piece| {
                    if keeps_padding {
                        trimmed(piece)
                    } else {
                        piece.clone()
                    }
                })
                .collect();
            let main = gap
                .iter()
                .position(|piece| !trimmed(piece).is_empty())
                .unwrap_or(0);
            let mut markup =
                self.text(text, source[trimmed(&gap[main])].starts_with("<![CDATA["))?;
            for (place, piece) in pieces.into_iter().enumerate() {
                let own = if place == main {
                    std::mem::take(&mut markup)
                } else {
                    String::new()
                };
                self.edits.push((piece, own));
            }
        }
        let end = gap.last().map_or(0, |last| last.end);
        self.edits.push((end..end, added.to_owned()));
        Ok(())
    }

    /// The markup for a text, with the line ends of the source.
    fn text(&mut self, text: &str, is_cdata: bool) -> Result<String> {
        let (text, mut markup) = (self.renderer.qualified(text), String::new());
        match is_cdata && !text.is_empty() {
            true => escape::push_cdata(&mut markup, &text, self.renderer.xml_1_1)?,
            false => escape::push(&mut markup, &text, Place::Text, self.renderer.xml_1_1)?,
        }
        Ok(self
            .encoder
            .with_references(&markup, Context::Text)?
            .replace('\n', self.line_end))
    }
}
