//! Evaluates a syntax tree.

use std::cell::OnceCell;

use super::arithmetic::{Operator, calculate};
use super::atomic::{Atomic, Value};
use super::calendar::Clock;
use super::cast::{cast, typed_as};
use super::compare::{Relation, compare, compare_generally};
use super::exact::{Bounded, Exact};
use super::functions::{Call, Focus, Function};
use super::meter::{Meter, Outcome, fail};
use super::node_test::NodeTest;
use super::sequence::{Item, Sequence};
use super::syntax::{Comparison, Expr, SetOperator, SingleType};
use super::tree::{Axis, Tree};
use super::types::AtomicType;
use crate::Limits;
use crate::names::Prefixes;

pub(super) struct Evaluator<'e> {
    tree: &'e dyn Tree,
    prefixes: &'e dyn Prefixes,
    value: &'e Sequence,
    /// Those after `$value`, outermost first.
    variables: Vec<Item>,
    meter: Meter<'e>,
    now: OnceCell<Clock>,
}

impl<'e> Evaluator<'e> {
    pub fn new(
        tree: &'e dyn Tree,
        prefixes: &'e dyn Prefixes,
        value: &'e Sequence,
        limits: &'e Limits,
    ) -> Self {
        let meter = Meter::new(limits);
        Self {
            tree,
            prefixes,
            value,
            variables: Vec::new(),
            meter,
            now: OnceCell::new(),
        }
    }

    /// The effective boolean value. What can only be true or false never becomes a sequence.
    pub fn test(&mut self, expr: &Expr, focus: &Focus) -> Outcome<bool> {
        let memory = self.meter.memory;
        self.meter.spend(1)?;
        let is_true = match expr {
            Expr::Or(operands) => self.any_is(true, operands, focus)?,
            Expr::And(operands) => !self.any_is(false, operands, focus)?,
            Expr::Some(pair) => self.for_any_is(true, pair, focus)?,
            Expr::Every(pair) => !self.for_any_is(false, pair, focus)?,
            Expr::If(branches, otherwise) => {
                let chosen = self.branch(branches, focus)?;
                self.test(chosen.unwrap_or(otherwise), focus)?
            }
            Expr::Compare(kind, relation, pair) => {
                self.compare(*kind, *relation, pair, focus)? == Some(true)
            }
            Expr::Step(axis, test, predicates) if predicates.is_empty() => {
                !self.nodes(*axis, test, 1, focus)?.is_empty()
            }
            Expr::Literal(Atomic {
                value: Value::Boolean(boolean),
                ..
            }) => *boolean,
            Expr::Call(function, arguments) if function.name == "not" => {
                !self.test(&arguments[0], focus)?
            }
            _ => self.evaluate(expr, focus)?.is_true()?,
        };
        self.meter.memory = memory;
        Ok(is_true)
    }

    fn evaluate(&mut self, expr: &Expr, focus: &Focus) -> Outcome<Sequence> {
        let memory = self.meter.memory;
        let result = match expr {
            Expr::Literal(atomic) => Ok(atomic.clone().into()),
            Expr::Variable(0) => Ok(self.value.clone()),
            Expr::Variable(number) => Ok(Sequence::One(self.variables[number - 1].clone())),
            Expr::ContextItem => focus.item().cloned().map(Sequence::One),
            Expr::Document => fail(
                "XPDY0050",
                "`/` finds no document here; start the path with `.`",
            ),
            Expr::Sequence(parts) => self.concatenate(parts, focus),
            Expr::Range(pair) => self.range(pair, focus),
            Expr::For(pair) => self.for_each(pair, focus),
            Expr::If(branches, otherwise) => {
                let chosen = self.branch(branches, focus)?;
                self.evaluate(chosen.unwrap_or(otherwise), focus)
            }
            Expr::Or(_) | Expr::And(_) | Expr::Some(_) | Expr::Every(_) => {
                self.test(expr, focus).map(Into::into)
            }
            Expr::Compare(kind, relation, pair) => self
                .compare(*kind, *relation, pair, focus)
                .map(Sequence::from_iter),
            Expr::Arithmetic(first, rest) => self.arithmetic(first, rest, focus),
            Expr::Combine(first, rest) => self.combine(first, rest, focus),
            Expr::InstanceOf(operand, ty) => self
                .evaluate(operand, focus)
                .map(|items| ty.matches(self.tree, &items).into()),
            Expr::Treat(operand, ty) => match self.evaluate(operand, focus)? {
                items if ty.matches(self.tree, &items) => Ok(items),
                _ => fail(
                    "XPDY0050",
                    "a value does not have the type that it is treated as",
                ),
            },
            Expr::Cast(operand, to) => self
                .atomize(operand, focus)
                .and_then(|values| self.cast(&values, *to)),
            Expr::Castable(operand, to) => self
                .atomize(operand, focus)
                .map(|values| self.cast(&values, *to).is_ok().into()),
            Expr::Path(steps) => self.path(steps, focus),
            Expr::Step(axis, test, predicates) => self.step(*axis, test, predicates, focus),
            Expr::Filter(base, predicates) => self
                .evaluate(base, focus)
                .and_then(|items| self.filter(items, predicates)),
            Expr::Call(function, arguments) => self.call(function, arguments, focus),
        }?;
        self.meter.memory = memory;
        self.meter.reserve(result.weight())?;
        Ok(result)
    }

    fn atomize(&mut self, expr: &Expr, focus: &Focus) -> Outcome<Sequence> {
        let items = self.evaluate(expr, focus)?;
        self.tree.atomize(items, &mut self.meter)
    }

    /// The value of an operand that may have one at most.
    fn single(&mut self, expr: &Expr, focus: &Focus) -> Outcome<Option<Atomic>> {
        match self.atomize(expr, focus)? {
            Sequence::One(Item::Atomic(only)) => Ok(Some(only)),
            values if values.len() <= 1 => Ok(values.atomics().next().cloned()),
            values => fail(
                "XPTY0004",
                format!("an operator that takes one value got {}", values.len()),
            ),
        }
    }

    fn any_is(&mut self, wanted: bool, operands: &[Expr], focus: &Focus) -> Outcome<bool> {
        for operand in operands {
            if self.test(operand, focus)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn for_any_is(
        &mut self,
        wanted: bool,
        [source, body]: &[Expr; 2],
        focus: &Focus,
    ) -> Outcome<bool> {
        for item in self.evaluate(source, focus)?.iter() {
            self.variables.push(item.clone());
            let is_true = self.test(body, focus)?;
            self.variables.pop();
            if is_true == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn for_each(&mut self, [source, body]: &[Expr; 2], focus: &Focus) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        for item in self.evaluate(source, focus)?.iter() {
            self.variables.push(item.clone());
            all.append(self.evaluate(body, focus)?);
            self.variables.pop();
        }
        Ok(all)
    }

    fn concatenate(&mut self, parts: &[Expr], focus: &Focus) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        for part in parts {
            all.append(self.evaluate(part, focus)?);
        }
        Ok(all)
    }

    fn branch<'x>(
        &mut self,
        branches: &'x [[Expr; 2]],
        focus: &Focus,
    ) -> Outcome<Option<&'x Expr>> {
        for [condition, result] in branches {
            if self.test(condition, focus)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn range(&mut self, [first, last]: &[Expr; 2], focus: &Focus) -> Outcome<Sequence> {
        let (Some(first), Some(last)) = (self.single(first, focus)?, self.single(last, focus)?)
        else {
            return Ok(Sequence::Empty);
        };
        let whole = |end| match typed_as(end, AtomicType::Integer)? {
            Atomic {
                ty,
                value: Value::Exact(exact),
            } if ty != AtomicType::Decimal => Ok(exact),
            other => fail(
                "XPTY0004",
                format!("`to` takes integers, not an xs:{}", other.ty.name()),
            ),
        };
        let (first, last) = (whole(first)?, whole(last)?);
        let count = last.minus(&first)?.plus(&Exact::Whole(1))?.to_f64() as usize;
        self.meter
            .reserve(count.saturating_mul(size_of::<Item>() + first.length()))?;
        self.meter.spend(count.saturating_mul(first.length()))?;
        let numbers = (0..count as i64).map(|offset| first.plus(&Exact::Whole(offset)));
        numbers
            .map(|number| Ok(Atomic::new(AtomicType::Integer, Value::Exact(number?))))
            .collect()
    }

    /// `None` is the empty sequence.
    fn compare(
        &mut self,
        kind: Comparison,
        relation: Relation,
        [left, right]: &[Expr; 2],
        focus: &Focus,
    ) -> Outcome<Option<bool>> {
        match kind {
            Comparison::Value => {
                let pair = self.single(left, focus)?.zip(self.single(right, focus)?);
                pair.map(|(left, right)| compare(&left, relation, &right))
                    .transpose()
            }
            Comparison::General => {
                let (left, right) = (self.atomize(left, focus)?, self.atomize(right, focus)?);
                for left in left.atomics() {
                    for right in right.atomics() {
                        self.meter
                            .spend(1 + (left.weight() + right.weight()) / 32)?;
                        if compare_generally(left, relation, right, self.prefixes)? {
                            return Ok(Some(true));
                        }
                    }
                }
                Ok(Some(false))
            }
            Comparison::Node => match (
                &*self.evaluate(left, focus)?,
                &*self.evaluate(right, focus)?,
            ) {
                ([], _) | (_, []) => Ok(None),
                ([Item::Node(left)], [Item::Node(right)]) => {
                    Ok(Some(relation.holds(Some(left.cmp(right)))))
                }
                _ => fail("XPTY0004", "`is`, `<<` and `>>` take one node on each side"),
            },
        }
    }

    fn arithmetic(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let mut result = self.single(first, focus)?;
        for (operator, operand) in rest {
            let pair = result.zip(self.single(operand, focus)?);
            let next = pair.map(|(left, right)| calculate(left, *operator, right, &mut self.meter));
            result = next.transpose()?;
        }
        Ok(Sequence::from_iter(result))
    }

    fn combine(
        &mut self,
        first: &Expr,
        rest: &[(SetOperator, Expr)],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let mut sorted_nodes = |expr| {
            let mut items = self.evaluate(expr, focus)?;
            if items.atomics().next().is_some() {
                return fail(
                    "XPTY0004",
                    "`union`, `intersect` and `except` take only nodes",
                );
            }
            items.sort_nodes();
            Ok(items)
        };
        let mut result = sorted_nodes(first)?;
        for (operator, operand) in rest {
            let other = sorted_nodes(operand)?;
            if *operator == SetOperator::Union {
                result.append(other);
                continue;
            }
            let is_shared =
                |item: &Item| other.binary_search_by_key(&item.node(), Item::node).is_ok();
            let is_kept = |item: &&Item| is_shared(item) == (*operator == SetOperator::Intersect);
            result = result.iter().filter(is_kept).cloned().collect();
        }
        result.sort_nodes();
        Ok(result)
    }

    fn cast(&self, values: &Sequence, to: SingleType) -> Outcome<Sequence> {
        match &**values {
            [] if to.is_optional => Ok(Sequence::Empty),
            [Item::Atomic(only)] => cast(only, to.ty, self.prefixes).map(Into::into),
            _ => fail(
                "XPTY0004",
                format!("a cast takes one value, not {}", values.len()),
            ),
        }
    }

    fn path(&mut self, steps: &[Expr], focus: &Focus) -> Outcome<Sequence> {
        let memory = self.meter.memory;
        let mut current = self.evaluate(&steps[0], focus)?;
        for step in &steps[1..] {
            let mut next = Sequence::Empty;
            for (item, position) in current.iter().zip(1..) {
                if item.node().is_none() {
                    return fail("XPTY0019", "only nodes may stand before a `/`");
                }
                next.append(self.evaluate(
                    step,
                    &Focus {
                        item: Some(item),
                        position,
                        size: current.len(),
                    },
                )?);
            }
            match next.atomics().count() {
                0 => next.sort_nodes(),
                count if count == next.len() => {}
                _ => return fail("XPTY0018", "a path gives both nodes and values"),
            }
            self.meter.memory = memory + next.weight();
            current = next;
        }
        Ok(current)
    }

    /// The nearest nodes of an axis that pass `test`, but no more than `wanted`.
    fn nodes(
        &mut self,
        axis: Axis,
        test: &NodeTest,
        wanted: usize,
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let Item::Node(from) = *focus.item()? else {
            return fail("XPTY0020", "a step needs a node to start from");
        };
        let mut found = Sequence::Empty;
        let steps = self.tree.walk(from, axis, |node| {
            if test.matches(self.tree, node) {
                found.push(Item::Node(node));
            }
            found.len() < wanted
        });
        self.meter.spend(steps).map(|()| found)
    }

    fn step(
        &mut self,
        axis: Axis,
        test: &NodeTest,
        predicates: &[Expr],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        // This keeps `following-sibling::a[1]` from going through all the siblings.
        let wanted = match predicates.first() {
            Some(Expr::Literal(number)) => {
                number.to_f64().map_or(usize::MAX, |place| place as usize)
            }
            _ => usize::MAX,
        };
        let found = self.nodes(axis, test, wanted, focus)?;
        let mut found = self.filter(found, predicates)?;
        found.sort_nodes();
        Ok(found)
    }

    fn filter(&mut self, mut items: Sequence, predicates: &[Expr]) -> Outcome<Sequence> {
        for predicate in predicates {
            let (mut kept, memory) = (Sequence::Empty, self.meter.memory);
            for (item, position) in items.iter().zip(1..) {
                let focus = Focus {
                    item: Some(item),
                    position,
                    size: items.len(),
                };
                let verdict = self.evaluate(predicate, &focus)?;
                self.meter.memory = memory;
                let is_kept = match &*verdict {
                    [Item::Atomic(only)] if only.is_numeric() => {
                        compare(only, Relation::Equal, &position.into())?
                    }
                    _ => verdict.is_true()?,
                };
                if is_kept {
                    kept.push(item.clone());
                }
            }
            items = kept;
        }
        Ok(items)
    }

    fn call(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let values = arguments
            .iter()
            .map(|argument| self.evaluate(argument, focus));
        let arguments = values.collect::<Outcome<_>>()?;
        let (tree, meter, now) = (self.tree, &mut self.meter, &self.now);
        function.call(Call {
            function,
            arguments,
            focus,
            tree,
            meter,
            now,
        })
    }
}
