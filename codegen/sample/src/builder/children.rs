//! The children of a made-up element, by a walk through its content model.

use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{Compositor, ElementId, Process, TypeId, Wildcard};

use super::{Builder, Child, Detail, Focus};
use crate::document::Tag;
use crate::sizes::LAST_RESORT;

impl<'a> Builder<'a> {
    /// How often a particle is to occur, given that `among` particles compete for room.
    pub fn count(&mut self, node: &Node<'a>, among: usize) -> u64 {
        let mut count = if node.can_be_empty() { 0 } else { node.min };
        if !self.choices.is_generous {
            return count;
        }
        let most = match self.choices.detail {
            Detail::Full => self.alternatives(node),
            _ => count.saturating_add(2 + self.alternatives(node).min(6)),
        };
        let (size, most) = (
            self.sizes.of_occurrence(self.index, node),
            most.min(node.max.unwrap_or(most)),
        );
        // A group of optional parts costs nothing yet, so the choice is left to those parts.
        if size == 0 && node.min > 0 {
            count = 1;
        }
        while count < most && self.choices.includes(size, among) {
            count += 1;
        }
        count
    }

    /// How many occurrences of a particle it takes to show all that it may hold.
    fn alternatives(&self, node: &Node<'a>) -> u64 {
        let is_usual = |size| size < LAST_RESORT;
        let members = node.children.iter().map(|child| self.turns(child));
        let count = match node.kind {
            Kind::Element(head) => {
                let sizes = self
                    .index
                    .schema
                    .stand_ins(head)
                    .map(|id| self.sizes.of_element(self.index, id));
                sizes.filter(|&size| is_usual(size)).count() as u64
            }
            Kind::Wildcard(_) => 1,
            Kind::Group(Compositor::Choice) => members.sum(),
            Kind::Group(_) => members.max().unwrap_or(0),
        };
        count * u64::from(is_usual(self.sizes.of_occurrence(self.index, node)))
    }

    /// How many occurrences of its parent that takes.
    fn turns(&self, node: &Node<'a>) -> u64 {
        self.alternatives(node)
            .div_ceil(node.max.unwrap_or(u64::MAX))
    }

    /// Adds all occurrences of a particle. `visible` asks for at least one element.
    pub(super) fn particle(
        &mut self,
        node: &'a Node<'a>,
        focus: &mut Option<Focus<'a>>,
        (visible, among): (bool, usize),
        out: &mut Vec<Tag>,
    ) -> Option<()> {
        if let Some(Focus {
            count, mut child, ..
        }) = focus.take_if(|it| std::ptr::eq(it.node, node))
        {
            return (0..count).try_for_each(|_| match child.take() {
                Some(Child::Declared(id)) => self.pending_element(id).map(|tag| out.push(tag)),
                Some(Child::Made(tag)) => self.spend(1).map(|()| out.push(*tag)),
                None => self.occurrence(node, focus, true, out),
            });
        }
        let is_needed = visible || focus.as_ref().is_some_and(|it| node.contains(it.node));
        let count = self.count(node, among).max(is_needed.into());
        (count <= self.limit as u64).then_some(())?;
        for done in 0..count {
            let start = out.len();
            self.occurrence(node, focus, visible && done == 0, out)?;
            if let [only] = &mut out[start..] {
                only.is_optional |= done >= node.min;
            }
        }
        Some(())
    }

    fn occurrence(
        &mut self,
        node: &'a Node<'a>,
        focus: &mut Option<Focus<'a>>,
        visible: bool,
        out: &mut Vec<Tag>,
    ) -> Option<()> {
        self.spend(usize::from(node.children.is_empty()))?;
        match node.kind {
            Kind::Element(head) => {
                out.push(self.one_of_elements(self.index.schema.stand_ins(head))?)
            }
            Kind::Wildcard(wildcard) => out.push(self.wildcard_element(wildcard)?),
            Kind::Group(Compositor::Choice) => {
                let holds_focus =
                    |child: &&Node<'a>| focus.as_ref().is_some_and(|it| child.contains(it.node));
                let focused = node.children.iter().find(holds_focus);
                let branch = focused.or_else(|| self.branch(node, visible))?;
                self.particle(branch, focus, (visible, 1), out)?;
            }
            Kind::Group(compositor) => {
                let start = out.len();
                let forces_first = visible && node.children.iter().all(Node::can_be_empty);
                for (place, child) in node.children.iter().enumerate() {
                    let wish = (forces_first && place == 0, node.children.len());
                    self.particle(child, focus, wish, out)?;
                }
                if compositor == Compositor::All && self.choices.rarely() {
                    self.choices.random.shuffle(&mut out[start..]);
                }
            }
        }
        Some(())
    }

    fn branch(&mut self, choice: &'a Node<'a>, visible: bool) -> Option<&'a Node<'a>> {
        let (index, sizes) = (self.index, self.sizes);
        let is_full = self.choices.is_generous && self.choices.detail == Detail::Full;
        let option = |child| {
            let size = match visible {
                true => sizes.of_occurrence(index, child),
                false => sizes.of_particle(index, child),
            };
            ((child, if is_full { self.turns(child) } else { 1 }), size)
        };
        let options = Vec::from_iter(choice.children.iter().map(option));
        let turns = |(child, turns)| (std::ptr::from_ref::<Node<'_>>(child).addr(), turns);
        Some(self.choices.one_of(options.into_iter(), turns)?.0)
    }

    fn one_of_elements(&mut self, ids: impl Iterator<Item = ElementId>) -> Option<Tag> {
        let (index, sizes) = (self.index, self.sizes);
        let options = ids.map(|id| (id, sizes.of_element(index, id)));
        let turns = |id: ElementId| (std::ptr::from_ref(&index.schema[id]).addr(), 1);
        let id = self.choices.one_of(options, turns)?;
        self.pending_element(id)
    }

    fn wildcard_element(&mut self, wildcard: &Wildcard) -> Option<Tag> {
        let (index, sizes) = (self.index, self.sizes);
        let is_strict = wildcard.process == Process::Strict;
        if is_strict || (wildcard.process == Process::Lax && self.choices.rarely()) {
            let allowed =
                (index.elements.iter()).filter(|(name, _)| wildcard.admits(name, true, !is_strict));
            // A lax wildcard counts as small, so only a small element may stand for it.
            let mut allowed = Vec::from_iter(allowed.map(|(_, &id)| id));
            allowed.retain(|&id| {
                sizes.of_element(index, id) < if is_strict { LAST_RESORT } else { 4 }
            });
            if let Some(tag) = self.one_of_elements(allowed.into_iter()) {
                return Some(tag);
            }
        }
        let mut tag = self.admitted(wildcard, index.undeclared_name(wildcard)?)?;
        if self.choices.is_generous {
            tag.text = self.values.draw(TypeId::ANY_SIMPLE_TYPE, "", 0)?;
        }
        Some(tag)
    }
}
