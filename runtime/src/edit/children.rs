//! Adds, removes and moves the children of an element.

use super::arrange::Family;
use super::merger::{Merger, Versions};
use super::pairs::Pair;
use super::splice::{self, Piece};
use crate::Error;
use crate::tree::{Holds, Kind, NodeId};

impl Merger<'_> {
    /// False if the content cannot be edited in place, as when an entity holds a child.
    pub(super) fn content(&mut self, element: Versions) -> Result<bool, Error> {
        let (Versions { node, old, new }, tree) = (element, self.layout.tree);
        let is_placed = |child| tree.kind(child) == Kind::Text || tree.span(child).is_some();
        let Some(family) = Family::new(self.tables, self.source, node, [old, new])
            .filter(|_| tree.children(node).all(is_placed))
        else {
            return Ok(false);
        };
        match new.typing().holds {
            Holds::Elements => self.lines(node, &family).map(|()| true),
            Holds::Token | Holds::Text => self.texts(element, &family),
        }
    }

    /// Makes the edits inside a child, if it was there before.
    pub(super) fn edit_child(
        &mut self,
        family: &Family,
        place: usize,
    ) -> Result<Option<NodeId>, Error> {
        let (Pair::Stays(old) | Pair::Moved(old)) = family.pairs[place] else {
            return Ok(None);
        };
        let node = family.written[family.places[old]];
        let (old, new) = (family.old[old], family.new[place]);
        self.element(Versions { node, old, new })
            .map(|()| Some(node))
    }

    /// A child for a place where it does not stand yet. One that has moved takes its own bytes along.
    pub(super) fn placed_child(
        &mut self,
        family: &Family,
        place: usize,
        margin: Option<&str>,
    ) -> Result<Vec<Piece>, Error> {
        let edits_before = self.edits.len();
        Ok(match self.edit_child(family, place)? {
            Some(node) => splice::pieces(
                self.layout.span(node).whole,
                self.edits.split_off(edits_before),
            ),
            None => vec![Piece::New(self.render(family.new[place], margin)?)],
        })
    }

    /// For an element that holds only elements, each of which comes and goes with its own lines.
    fn lines(&mut self, parent: NodeId, family: &Family) -> Result<(), Error> {
        if family.is_unchanged() {
            return (0..family.new.len())
                .try_for_each(|place| self.edit_child(family, place).map(drop));
        }
        let (layout, written) = (self.layout, &family.written);
        let arrangement = family
            .arrangement()
            .ok_or_else(|| self.in_the_way(parent))?;
        let (mut added, mut last_line) = (Vec::new(), None);
        for (place, &before) in arrangement.before.iter().enumerate() {
            let Some(before) = before else {
                self.edit_child(family, place)?;
                continue;
            };
            let previous = before.checked_sub(1).map(|own| written[own]);
            let neighbour = previous.or(written.first().copied());
            let margin = layout.margin_of_children(parent, neighbour, &self.unit);
            let mut pieces = vec![Piece::New(
                margin
                    .as_ref()
                    .map_or_else(String::new, |own| format!("\n{own}")),
            )];
            pieces.extend(self.placed_child(family, place, margin.as_deref())?);
            let after = previous.map_or(layout.span(parent).inner.start, |own| {
                layout.span(own).whole.end
            });
            let at = if margin.is_some() {
                layout.after_remarks(after)
            } else {
                after
            };
            last_line = last_line.max(margin.map(|_| at));
            added.push((at..at, pieces));
        }
        // An end tag that had no line of its own gets one after the first child that has.
        let content = layout.content(parent);
        if let Some(at) =
            last_line.filter(|_| !layout.text[layout.span(parent).inner].contains('\n'))
        {
            let margin = layout.indentation(parent).unwrap_or("");
            added.push((at..at, vec![Piece::New(format!("\n{margin}"))]));
        }
        match content {
            Some(_) => self.edits.extend(added),
            None => {
                self.fill_empty_element(parent, added.into_iter().flat_map(|own| own.1).collect())
            }
        }
        let gone = written
            .iter()
            .zip(&arrangement.stays)
            .filter(|(_, stays)| !**stays);
        (self.edits).extend(gone.map(|(&node, _)| (layout.own_lines(node), Vec::new())));
        Ok(())
    }

    /// Turns `<a/>` into `<a>content</a>`.
    pub(super) fn fill_empty_element(&mut self, node: NodeId, mut content: Vec<Piece>) {
        let (layout, name) = (self.layout, self.layout.tree.name(node));
        let (whole, name_length) = (
            layout.span(node).whole,
            name.prefix.len() + usize::from(!name.prefix.is_empty()) + name.local.len(),
        );
        let name = Piece::Copy(whole.start + 1..whole.start + 1 + name_length);
        content.insert(0, Piece::New(">".into()));
        content.extend([Piece::New("</".into()), name, Piece::New(">".into())]);
        self.edits
            .push((layout.after_attributes(node)..whole.end, content));
    }

    pub(super) fn in_the_way(&self, parent: NodeId) -> Error {
        let message =
            "after this edit, a child that reading had skipped would be read as part of the value";
        self.refusal(parent, message)
    }
}
