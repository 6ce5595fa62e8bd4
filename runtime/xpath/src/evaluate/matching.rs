//! XSLT's match patterns, and the keys that are made with them.

use std::rc::Rc;

use super::Evaluator;
use crate::atomic::Atomic;
use crate::axes::Axis;
use crate::compare::{Relation, compare};
use crate::forest::Kind;
use crate::functions::Focus;
use crate::index::Index;
use crate::meter::{Outcome, fail, unless_limit};
use crate::program::Key;
use crate::sequence::{Item, Node, Sequence};
use crate::syntax::{Expr, Pattern, PatternStep};
use crate::types::AtomicType;

impl<'e> Evaluator<'e> {
    pub fn matches(&mut self, pattern: &'e Pattern, node: Node) -> Outcome<bool> {
        let memory = self.meter.memory;
        let matches = match pattern {
            Pattern::Steps(steps) => self.matches_steps(steps, node),
            Pattern::Among(expr, _) => self.is_among(node, expr, node),
        };
        self.meter.memory = memory;
        matches
    }

    /// False if no node of this kind and with this name can match, as for most nodes with
    /// `*[ends-with(name(), 'Amount')]`.
    #[cfg(feature = "schematron")]
    pub fn may_match_namesakes(&mut self, pattern: &'e Pattern, node: Node) -> bool {
        let Pattern::Steps(steps) = pattern else {
            return true;
        };
        let mut parts = Vec::from_iter(steps.first().and_then(|own| own.condition.as_ref()));
        while let Some(part) = parts.pop() {
            match part {
                Expr::And(operands) => parts.extend(operands),
                _ if part.sees_only_the_name() => {
                    if let Ok(false) = self.test(part, &Focus::on(Some(&node.into()))) {
                        return false;
                    }
                }
                _ => {}
            }
        }
        true
    }

    /// Whether `expr` gives `node` when it is evaluated on `context`.
    fn is_among(&mut self, node: Node, expr: &'e Expr, context: Node) -> Outcome<bool> {
        let nodes = self.evaluate(expr, &Focus::on(Some(&context.into())))?;
        Ok(nodes.binary_search_by_key(&Some(node), Item::node).is_ok())
    }

    /// Names are cheaper to test than predicates, so those of all steps come first.
    fn matches_steps(&mut self, steps: &'e [PatternStep], node: Node) -> Outcome<bool> {
        let (forest, Some((step, earlier))) = (self.forest, steps.split_first()) else {
            return Ok(true);
        };
        self.meter.spend(1)?;
        let axis = match forest.kind(node) {
            Some(Kind::Document) => Axis::Itself,
            Some(Kind::Attribute) => Axis::Attribute,
            _ => Axis::Child,
        };
        if axis != step.axis || !forest.passes(node, &step.test) {
            return Ok(false);
        }
        let parent = forest.parent(node);
        let (mut above, mut is_in_place) = (parent, earlier.is_empty());
        while let Some(ancestor) = above.filter(|_| !is_in_place) {
            self.meter.check_stack()?;
            is_in_place = self.matches_steps(earlier, ancestor)?;
            above = forest.parent(ancestor).filter(|_| step.is_deep);
        }
        match (&step.condition, step.among_siblings.as_ref().zip(parent)) {
            _ if !is_in_place => Ok(false),
            (Some(condition), _) => self.test(condition, &Focus::on(Some(&node.into()))),
            (_, Some((step, parent))) => self.is_among(node, step, parent),
            _ => Ok(true),
        }
    }

    /// The function `key`.
    pub(super) fn key(
        &mut self,
        [name, values, top]: &'e [Expr; 3],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let name = self
            .single(name, focus)?
            .map(|name| name.spell())
            .transpose()?
            .unwrap_or_default();
        let [Item::Node(top)] = *self.evaluate(top, focus)? else {
            return fail("XPTY0004", "argument 3 of `key` must be one node");
        };
        let Some(first) = self.program.key_named(&name) else {
            return fail("XTDE1260", format!("there is no key `{name}`"));
        };
        let index = self.index_of_key(first, self.forest.root(top))?;
        let (mut found, within) = (
            Sequence::Empty,
            top.id..self.forest.source(top).tree.end(top.id),
        );
        for value in self.key_values(values, focus)? {
            for (candidate, id) in index.candidates(&value) {
                self.meter.reserve(size_of::<Item>())?;
                if within.contains(id)
                    && compare(candidate, Relation::Equal, &value).unwrap_or(false)
                {
                    found.push(top.at(*id));
                }
            }
        }
        found.sort_nodes();
        Ok(found)
    }

    /// Untyped values are strings here, and in XSLT 1.0 all are.
    fn key_values(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Vec<Atomic>> {
        let all_are_strings = self.is_version_1();
        let convert = |value: &Atomic| match all_are_strings || value.ty == AtomicType::Untyped {
            true => value.spell().map(|text| Atomic::from(&*text)),
            false => Ok(value.clone()),
        };
        self.atomize(expr, focus)?.atomics().map(convert).collect()
    }

    fn index_of_key(&mut self, first: usize, root: Node) -> Outcome<Rc<Index>> {
        match self.keys.get(&(first, root.tree)) {
            Some(Some(index)) => return Ok(index.clone()),
            Some(None) => return fail("XTDE0640", "a key depends on itself"),
            None => self.keys.insert((first, root.tree), None),
        };
        let (all, mut entries) = (&self.program.keys, Vec::new());
        let mut namesakes = all.iter().filter(|key| key.name == all[first].name);
        let filled = namesakes.try_for_each(|key| self.add_entries(key, root, &mut entries));
        self.keys.remove(&(first, root.tree));
        let index = filled.map(|()| Rc::new(Index::new(entries)))?;
        self.meter.hold(index.weight())?;
        self.keys.insert((first, root.tree), Some(index.clone()));
        Ok(index)
    }

    fn add_entries(
        &mut self,
        key: &'e Key,
        root: Node,
        entries: &mut Vec<(Atomic, u32)>,
    ) -> Outcome<()> {
        for id in root.id..self.forest.source(root).tree.end(root.id) {
            self.on_node(root.at(id), |evaluator, focus| {
                for pattern in &key.matches {
                    // XSLT takes a pattern that fails for one that does not match.
                    if unless_limit(evaluator.matches(pattern, root.at(id)))? == Some(true) {
                        let values = evaluator.key_values(&key.value, focus)?;
                        entries.extend(values.into_iter().map(|value| (value, id)));
                        break;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
