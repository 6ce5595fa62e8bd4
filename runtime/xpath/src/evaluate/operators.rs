//! Ranges, arithmetic, the operators on sets of nodes, and casts.

use super::Evaluator;
use crate::arithmetic::{Operator, calculate};
use crate::atomic::{Atomic, Value};
use crate::cast::{cast, to_number, typed_as};
use crate::exact::{Bounded, Exact};
use crate::functions::Focus;
use crate::meter::{Outcome, fail};
use crate::names::PrefixList;
use crate::node_test::SequenceType;
use crate::sequence::{Item, Sequence};
use crate::syntax::{Expr, SetOperator, SingleType};
use crate::types::AtomicType as Type;

impl<'e> Evaluator<'e> {
    /// The first and last number of a range, unless it is empty.
    pub(super) fn ends_of(
        &mut self,
        [first, last]: &'e [Expr; 2],
        focus: &Focus,
    ) -> Outcome<Option<[Exact; 2]>> {
        let (Some(first), Some(last)) = (self.single(first, focus)?, self.single(last, focus)?)
        else {
            return Ok(None);
        };
        let whole = |end| match typed_as(end, Type::Integer)? {
            Atomic {
                ty,
                value: Value::Exact(exact),
            } if ty != Type::Decimal => Ok(exact),
            other => fail(
                "XPTY0004",
                format!("`to` takes integers, not an xs:{}", other.ty.name()),
            ),
        };
        Ok(Some([whole(first)?, whole(last)?]).filter(|[first, last]| first <= last))
    }

    pub(super) fn range(&mut self, range: &'e [Expr; 2], focus: &Focus) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        if let Some([first, last]) = self.ends_of(range, focus)? {
            let count = last.minus(&first)?.to_f64() as usize;
            self.meter
                .reserve(count.saturating_mul(size_of::<Item>() + first.length()))?;
            self.each_in_range([first, last], &mut |_, number| {
                all.push(number.clone());
                Ok(true)
            })?;
        }
        Ok(all)
    }

    pub(super) fn each_in_range(
        &mut self,
        [mut next, last]: [Exact; 2],
        visit: &mut dyn FnMut(&mut Self, &Item) -> Outcome<bool>,
    ) -> Outcome<bool> {
        loop {
            self.meter.spend(1 + next.length())?;
            let number = Atomic::new(Type::Integer, Value::Exact(next.clone()));
            let goes_on = visit(self, &number.into())?;
            if !goes_on || next == last {
                return Ok(goes_on);
            }
            next = next.plus(&Exact::Whole(1))?;
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        first: &'e Expr,
        rest: &'e [(Operator, Expr)],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let mut result = self.number(first, focus)?;
        for (operator, operand) in rest {
            let pair = result.zip(self.number(operand, focus)?);
            let next = pair.map(|(left, right)| calculate(left, *operator, right, &mut self.meter));
            result = next.transpose()?;
        }
        Ok(Sequence::from_iter(result))
    }

    /// An operand of arithmetic. XPath 1.0 makes a double of the first item, whatever that is.
    fn number(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Option<Atomic>> {
        if !self.is_version_1() {
            return self.single(expr, focus);
        }
        let first = self.evaluate(expr, focus)?.first().cloned();
        let value = self
            .forest
            .atomize(first.into_iter().collect(), &mut self.meter)?;
        Ok(Some(match value.atomics().next() {
            Some(time) if matches!(time.value, Value::Clock(_) | Value::Period(_)) => time.clone(),
            other => Atomic::float(Type::Double, other.map_or(f64::NAN, to_number)),
        }))
    }

    pub(super) fn combine(
        &mut self,
        first: &'e Expr,
        rest: &'e [(SetOperator, Expr)],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let mut sorted_nodes = |expr| {
            let mut items = self.evaluate(expr, focus)?;
            self.meter.spend(items.len())?;
            if items.iter().any(|item| item.node().is_none()) {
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

    pub(super) fn treat(
        &mut self,
        operand: &'e Expr,
        ty: &SequenceType,
        focus: &Focus,
    ) -> Outcome<Sequence> {
        match self.evaluate(operand, focus)? {
            items if self.forest.has_type(&items, ty) => Ok(items),
            _ => fail(
                "XPDY0050",
                "a value does not have the type that it is treated as",
            ),
        }
    }

    pub(super) fn cast(&self, values: &Sequence, to: SingleType) -> Outcome<Sequence> {
        match &**values {
            [] if to.is_optional => Ok(Sequence::Empty),
            [Item::Atomic(only)] => {
                cast(only, to.ty, &PrefixList(&self.program.namespaces)).map(Into::into)
            }
            _ => fail(
                "XPTY0004",
                format!("a cast takes one value, not {}", values.len()),
            ),
        }
    }
}
