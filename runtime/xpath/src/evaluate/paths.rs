//! Paths, their steps, and predicates.

use super::{Evaluator, Wanted};
use crate::compare::{Relation, compare};
use crate::forest::Kind;
use crate::functions::Focus;
use crate::meter::{Outcome, fail};
use crate::name_index::Need;
use crate::sequence::{Item, Node, Sequence};
use crate::syntax::{Expr, Predicate, Selects, Step};

/// The predicates at the start that look at each item by itself, and the others.
#[inline]
fn by_itself(predicates: &[Predicate]) -> (&[Predicate], &[Predicate]) {
    let alone = |own: &&Predicate| own.selects == Selects::ByItself;
    predicates.split_at(predicates.iter().take_while(alone).count())
}

/// How many items are enough, if `later` are still to choose among them. This keeps
/// `following-sibling::a[1]` from going through all the siblings.
#[inline]
fn enough(later: &[Predicate], wanted: Wanted) -> usize {
    match later.first().map(|own| &own.expr) {
        None if wanted == Wanted::Any => 1,
        Some(Expr::Literal(literal)) => match &*literal.0 {
            [Item::Atomic(only)] => only.to_f64().map_or(usize::MAX, |place| place as usize),
            _ => usize::MAX,
        },
        _ => usize::MAX,
    }
}

impl<'e> Evaluator<'e> {
    pub(super) fn document(&mut self, focus: &Focus) -> Outcome<Sequence> {
        let root = self.forest.root(focus.node()?);
        match self.forest.kind(root) {
            Some(Kind::Document) => Ok(root.into()),
            _ => fail(
                "XPDY0050",
                "`/` finds no document here; start the path with `.`",
            ),
        }
    }

    #[inline]
    pub(super) fn may_meet(&self, needs: &[Need], focus: &Focus) -> bool {
        let node = focus.item.and_then(Item::node);
        node.is_none_or(|node| self.tree_may_meet(needs, node))
    }

    #[inline]
    pub(super) fn tree_may_meet(&self, needs: &[Need], node: Node) -> bool {
        let index = self.forest.source(node).index;
        index.is_none_or(|index| needs.iter().all(|need| index.meets(need)))
    }

    pub(super) fn path(
        &mut self,
        steps: &'e [Expr],
        focus: &Focus,
        wanted: Wanted,
    ) -> Outcome<Sequence> {
        let memory = self.meter.memory;
        let mut current = self.select(&steps[0], focus, Wanted::All)?;
        for (step, number) in steps[1..].iter().zip(2..) {
            let wanted = if number == steps.len() {
                wanted
            } else {
                Wanted::All
            };
            current = match (&*current, step) {
                ([], _) => break,
                ([Item::Node(only)], Expr::Step(step)) => self.step(step, *only, wanted)?,
                _ => self.step_from_each(&current, step, wanted)?,
            };
            self.meter.memory = memory + size_of_val::<[Item]>(&current);
        }
        Ok(current)
    }

    fn step_from_each(
        &mut self,
        nodes: &[Item],
        step: &'e Expr,
        wanted: Wanted,
    ) -> Outcome<Sequence> {
        let mut found = Sequence::Empty;
        for (item, position) in nodes.iter().zip(1..) {
            let Item::Node(node) = item else {
                return fail("XPTY0019", "only nodes may stand before a `/`");
            };
            let (item, size) = (Some(item), nodes.len());
            let focus = Focus {
                item,
                position,
                size,
            };
            let more = match (self.simple_value(step, &focus), step) {
                (Some(simple), _) => self.counted(simple)?,
                (_, Expr::Step(step)) => self.step(step, *node, wanted)?,
                _ => self.select(step, &focus, wanted)?,
            };
            self.add(&mut found, more)?;
            if wanted == Wanted::Any && !found.is_empty() {
                break;
            }
        }
        match found.iter().filter(|item| item.node().is_some()).count() {
            0 => {}
            count if count == found.len() => found.sort_nodes(),
            _ => return fail("XPTY0018", "a path gives both nodes and values"),
        }
        Ok(found)
    }

    pub(super) fn map(&mut self, steps: &'e [Expr], focus: &Focus) -> Outcome<Sequence> {
        let mut current = self.evaluate(&steps[0], focus)?;
        for step in &steps[1..] {
            let mut next = Sequence::Empty;
            for (item, position) in current.iter().zip(1..) {
                let (item, size) = (Some(item), current.len());
                let more = self.evaluate(
                    step,
                    &Focus {
                        item,
                        position,
                        size,
                    },
                )?;
                self.add(&mut next, more)?;
            }
            current = next;
        }
        Ok(current)
    }

    pub(super) fn step(&mut self, step: &'e Step, from: Node, wanted: Wanted) -> Outcome<Sequence> {
        let (tests, later) = by_itself(&step.predicates);
        let (enough, forest) = (enough(later, wanted), self.forest);
        let (mut found, mut failure) = (Sequence::Empty, None);
        let steps = forest.walk(from, step.axis, &step.test, &mut |node| {
            match self.passes(&node.into(), tests) {
                Ok(true) => found.push(node),
                Ok(false) => {}
                Err(error) => failure = Some(error),
            }
            failure.is_none() && found.len() < enough
        });
        failure.map_or(Ok(()), Err)?;
        self.meter.spend(steps)?;
        if found.is_empty() {
            return Ok(found);
        }
        self.meter.reserve(size_of_val::<[Item]>(&found))?;
        for predicate in later {
            found = self.choose(found, predicate)?;
        }
        if step.axis.is_reverse() && found.len() > 1 {
            found.as_list().reverse();
        }
        Ok(found)
    }

    #[inline]
    fn passes(&mut self, item: &Item, tests: &'e [Predicate]) -> Outcome<bool> {
        for test in tests {
            if !self.test(&test.expr, &Focus::on(Some(item)))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn filter(
        &mut self,
        items: &'e Expr,
        predicates: &'e [Predicate],
        focus: &Focus,
        wanted: Wanted,
    ) -> Outcome<Sequence> {
        let (tests, later) = by_itself(predicates);
        let (enough, mut found) = (enough(later, wanted), Sequence::Empty);
        if tests.is_empty() && enough == usize::MAX {
            found = self.evaluate(items, focus)?;
        } else {
            self.each(items, focus, &mut |evaluator, item| {
                if evaluator.passes(item, tests)? {
                    evaluator.meter.reserve(size_of::<Item>())?;
                    found.push(item.clone());
                }
                Ok(found.len() < enough)
            })?;
        }
        for predicate in later {
            found = self.choose(found, predicate)?;
        }
        Ok(found)
    }

    /// Applies one predicate of any kind.
    fn choose(&mut self, items: Sequence, predicate: &'e Predicate) -> Outcome<Sequence> {
        let (mut kept, memory) = (Sequence::Empty, self.meter.memory);
        for (item, position) in items.iter().zip(1..) {
            let focus = Focus {
                item: Some(item),
                position,
                size: items.len(),
            };
            let verdict = self.evaluate(&predicate.expr, &focus)?;
            self.meter.memory = memory;
            let number = match &*verdict {
                [Item::Atomic(only)] if only.is_numeric() => Some(only),
                _ => None,
            };
            let is_at =
                |place: usize| number.map(|own| compare(own, Relation::Equal, &place.into()));
            if predicate.selects == Selects::AtOnce {
                let place = number.and_then(|own| own.to_f64()).unwrap_or(0.0) as usize;
                return Ok(match is_at(place).transpose()? {
                    Some(true) => items
                        .get(place.wrapping_sub(1))
                        .cloned()
                        .into_iter()
                        .collect(),
                    None if verdict.is_true()? => items,
                    _ => Sequence::Empty,
                });
            }
            if is_at(position).unwrap_or_else(|| verdict.is_true())? {
                kept.push(item.clone());
            }
        }
        Ok(kept)
    }
}
