//! Finds an element's children in the text, and adds, removes and moves them.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Merger, Versions, holds, layout};
use crate::outline::{Holds, Pair, Part, pair_children};
use crate::typed::Result;
use crate::xml::encode::Context;

/// The children of one element.
pub(super) struct Family<'o> {
    /// The node of each old child.
    pub nodes: Vec<usize>,
    pub old: Vec<Part<'o>>,
    pub new: Vec<Part<'o>>,
    pub pairs: Vec<Pair>,
}

impl Merger<'_> {
    /// False if the children cannot be found, as when an entity holds some.
    pub(super) fn content(&mut self, element: Versions) -> Result<bool> {
        let [old, new] =
            [element.old, element.new].map(|parent| parent.children().collect::<Vec<_>>());
        let Some(nodes) = self.find_children(element.node, &old) else {
            return Ok(false);
        };
        let family = Family {
            pairs: pair_children(&old, &new),
            nodes,
            old,
            new,
        };
        for (&pair, &new) in family.pairs.iter().zip(&family.new) {
            if let Pair::Stays(place) = pair {
                self.element(Versions {
                    node: family.nodes[place],
                    old: family.old[place],
                    new,
                })?;
            }
        }
        match holds(element.new) {
            Holds::Elements => self.lines(element.node, &family).map(|()| true),
            Holds::Token | Holds::Text => self.texts(element, &family),
        }
    }

    /// The children of one name are in the same order in the text and in the value, even where
    /// children of different names are not. Those that the reader skipped are left over.
    fn find_children(&self, parent: usize, children: &[Part]) -> Option<Vec<usize>> {
        let spans = self.spans;
        let mut by_name: HashMap<&str, VecDeque<usize>> = HashMap::default();
        let was_read = |node: &usize| {
            spans.nodes[*node].is_element() && self.dropped.binary_search(node).is_err()
        };
        for node in spans.children(parent).filter(was_read) {
            by_name
                .entry(spans.element_name(node).1)
                .or_default()
                .push_back(node);
        }
        let mut surplus: HashMap<&str, usize> = by_name
            .iter()
            .map(|(&local, nodes)| (local, nodes.len()))
            .collect();
        for child in children {
            let count = surplus.get_mut(child.name().1)?;
            *count = count.checked_sub(1)?;
        }
        let mut find = |child: &Part| {
            let (namespace, local) = child.name();
            let (nodes, surplus) = (by_name.get_mut(local)?, surplus.get_mut(local)?);
            let is_it = |&node: &usize| {
                let used = self.namespace_of(node);
                used == namespace
                    || self
                        .renderer
                        .alias
                        .as_ref()
                        .is_some_and(|alias| alias.1 == used)
            };
            // Namesakes from other namespaces may have been skipped before it.
            let skipped = nodes.iter().take(*surplus + 1).position(is_it).unwrap_or(0);
            *surplus -= skipped;
            nodes.drain(..=skipped).next_back()
        };
        children.iter().map(&mut find).collect()
    }

    /// The text of a child that is new here.
    pub(super) fn child(
        &mut self,
        family: &Family,
        place: usize,
        margin: Option<&str>,
    ) -> Result<String> {
        if let Pair::Moved(old) = family.pairs[place] {
            return Ok(
                self.spans.text[self.spans.nodes[family.nodes[old]].whole.clone()].to_owned(),
            );
        }
        let mut markup = String::new();
        self.renderer
            .element(&mut markup, family.new[place], margin)?;
        Ok(self
            .encoder
            .with_references(&markup, Context::Text)?
            .into_owned())
    }

    /// For an element that holds only elements, each of which comes and goes with its own lines.
    fn lines(&mut self, parent: usize, family: &Family) -> Result<()> {
        let spans = self.spans;
        let mut stays = vec![false; family.old.len()];
        let (mut previous, mut place) = (None, 0);
        for run in family
            .pairs
            .split_inclusive(|pair| matches!(pair, Pair::Stays(_)))
        {
            let next = match run.last() {
                Some(&Pair::Stays(old)) => Some(old),
                _ => None,
            };
            let added = place..place + run.len() - usize::from(next.is_some());
            if !added.is_empty() {
                let margin =
                    layout::margin_of_children(spans, parent, previous, &self.renderer.unit)
                        .map(|own| [self.line_end, &own].concat());
                let mut markup = String::new();
                for place in added {
                    markup.extend([
                        margin.as_deref().unwrap_or(""),
                        &self.child(family, place, margin.as_deref())?,
                    ]);
                }
                self.insert(parent, previous, markup, margin.is_some());
            }
            if let Some(old) = next {
                (stays[old], previous) = (true, Some(family.nodes[old]));
            }
            place += run.len();
        }
        let removed = family
            .nodes
            .iter()
            .zip(stays)
            .filter(|(_, stays)| !stays)
            .map(|(&node, _)| node);
        let superseded = self.superseded(parent, family);
        let ranges: Vec<_> = removed
            .chain(superseded)
            .map(|node| layout::own_lines(spans, node))
            .collect();
        self.edits
            .extend(ranges.into_iter().map(|range| (range, String::new())));
        Ok(())
    }

    /// The children that the mender took as absent, and that have since been given a value.
    fn superseded(&self, parent: usize, family: &Family) -> Vec<usize> {
        let children = self.spans.children(parent);
        let mut dropped: Vec<_> = children
            .filter(|node| self.dropped.binary_search(node).is_ok())
            .collect();
        if !dropped.is_empty() {
            let [had, has] = [&family.old, &family.new].map(|all| {
                all.iter()
                    .map(|child| child.name().1)
                    .collect::<HashSet<_>>()
            });
            dropped.retain(|&node| {
                let local = self.spans.element_name(node).1;
                has.contains(local) && !had.contains(local)
            });
        }
        dropped
    }

    /// Puts `markup` after the child `previous`, or else first.
    fn insert(
        &mut self,
        parent: usize,
        previous: Option<usize>,
        mut markup: String,
        has_own_lines: bool,
    ) {
        let spans = self.spans;
        let content = spans.nodes[parent].content.clone();
        let is_on_one_line = |content: Range<usize>| !spans.text[content].contains('\n');
        if has_own_lines && content.clone().is_none_or(is_on_one_line) {
            markup.extend([
                self.line_end,
                layout::indentation(spans, parent).unwrap_or(""),
            ]);
        }
        let Some(content) = content else {
            return self.fill_empty_element(parent, &markup);
        };
        let after = previous.map_or(content.start, |node| spans.nodes[node].whole.end);
        let at = if has_own_lines {
            layout::after_remarks(spans.text, after)
        } else {
            after
        };
        self.edits.push((at..at, markup));
    }

    /// Turns `<a/>` into `<a>content</a>`.
    pub(super) fn fill_empty_element(&mut self, node: usize, content: &str) {
        let end = self.spans.after_attributes(node)..self.spans.nodes[node].whole.end;
        self.edits.push((
            end,
            format!(">{content}</{}>", self.spans.written_name(node)),
        ));
    }
}
