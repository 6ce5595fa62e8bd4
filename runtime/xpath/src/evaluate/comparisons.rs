//! The comparison operators.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use super::Evaluator;
use crate::atomic::{Atomic, Value};
use crate::cast::{cast, to_number};
use crate::compare::{Relation, compare, compare_generally};
use crate::functions::Focus;
use crate::index::{Index, WORTH_AN_INDEX};
use crate::meter::{Outcome, fail};
use crate::names::{NoPrefixes, PrefixList};
use crate::sequence::{Item, Sequence};
use crate::syntax::{Comparison, Expr};
use crate::types::AtomicType as Type;

impl<'e> Evaluator<'e> {
    /// `None` is the empty sequence.
    pub(super) fn compare(
        &mut self,
        kind: Comparison,
        relation: Relation,
        [left, right]: &'e [Expr; 2],
        focus: &Focus,
    ) -> Outcome<Option<bool>> {
        match kind {
            Comparison::Value => {
                let pair = self.single(left, focus)?.zip(self.single(right, focus)?);
                pair.map(|(left, right)| compare(&left, relation, &right))
                    .transpose()
            }
            Comparison::General => match (left, right) {
                (_, Expr::Range(range)) => self.compare_with_range(left, relation, range, focus),
                (Expr::Range(range), _) => {
                    self.compare_with_range(right, relation.reversed(), range, focus)
                }
                _ => {
                    let (left, right) = (self.operand(left, focus)?, self.operand(right, focus)?);
                    self.compare_sequences(&left, relation, &right)
                }
            }
            .map(Some),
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

    #[inline]
    fn operand(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Cow<'e, Sequence>> {
        match expr {
            Expr::Literal(literal) => Ok(Cow::Borrowed(&literal.0)),
            _ => self.evaluate(expr, focus).map(Cow::Owned),
        }
    }

    /// The ends of the range and the values' own whole parts stand for all the numbers in it.
    fn compare_with_range(
        &mut self,
        other: &'e Expr,
        relation: Relation,
        range: &'e [Expr; 2],
        focus: &Focus,
    ) -> Outcome<bool> {
        let values = self.atomize(other, focus)?;
        let Some([first, last]) = self.ends_of(range, focus)? else {
            return Ok(false);
        };
        let whole_part = |value: &Atomic| {
            let number = crate::cast::typed_as(value.clone(), Type::Double).ok()?;
            match cast(&number, Type::Integer, &NoPrefixes).ok()?.value {
                Value::Exact(whole) if first <= whole && whole <= last => Some(whole),
                _ => None,
            }
        };
        let inside = values.atomics().filter_map(whole_part);
        let samples = [first.clone(), last.clone()].into_iter().chain(inside);
        let samples = samples.map(|whole| Atomic::new(Type::Integer, Value::Exact(whole)));
        self.compare_sequences(&values, relation, &samples.collect())
    }

    fn compare_sequences(
        &mut self,
        left: &Sequence,
        relation: Relation,
        right: &Sequence,
    ) -> Outcome<bool> {
        let is_equality = matches!(relation, Relation::Equal | Relation::NotEqual);
        if let ([left], [right]) = (&**left, &**right)
            && is_equality
            && let Some(left) = self.forest.plain_text(left)
            && let Some(right) = self.forest.plain_text(right)
        {
            self.meter.spend(left.len() / 32)?;
            return Ok((left == right) == (relation == Relation::Equal));
        }
        if self.is_version_1() && (is_boolean(left) || is_boolean(right)) {
            return Ok(relation.holds(Some(left.is_true()?.cmp(&right.is_true()?))));
        }
        if left.is_empty() || right.is_empty() {
            return Ok(false);
        }
        if relation == Relation::Equal && left.len().max(right.len()) >= WORTH_AN_INDEX {
            return match left.len() < right.len() {
                true => self.have_equal_values(left, right),
                false => self.have_equal_values(right, left),
            };
        }
        self.compare_all(left, relation, right)
    }

    /// Compares each value with each, and reads the longer sequence no further than it must.
    fn compare_all(
        &mut self,
        left: &Sequence,
        relation: Relation,
        right: &Sequence,
    ) -> Outcome<bool> {
        if left.len() < right.len() {
            return self.compare_all(right, relation.reversed(), left);
        }
        let mut others = self.forest.atomize(right.clone(), &mut self.meter)?;
        if relation != Relation::Equal && others.len() >= WORTH_AN_INDEX && !self.is_version_1() {
            others = extremes(others);
        }
        for item in left.iter() {
            for value in self.forest.value_of(item, &mut self.meter)?.atomics() {
                if self.holds_for_any(value, relation, others.atomics())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn have_equal_values(&mut self, few: &Sequence, many: &Sequence) -> Outcome<bool> {
        let own;
        let index = match many {
            Sequence::Shared(shared) if shared.was_searched.swap(true, Relaxed) => {
                match shared.index.get() {
                    Some(index) => index,
                    None => {
                        let index = self.index_values(many)?;
                        shared.index.get_or_init(|| index)
                    }
                }
            }
            _ if few.len() < WORTH_AN_INDEX => return self.compare_all(many, Relation::Equal, few),
            _ => {
                own = self.index_values(many)?;
                &own
            }
        };
        for value in self.forest.atomize(few.clone(), &mut self.meter)?.atomics() {
            let candidates = index.candidates(value).map(|entry| &entry.0);
            if self.holds_for_any(value, Relation::Equal, candidates)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn index_values(&mut self, items: &Sequence) -> Outcome<Index> {
        let values = self.forest.atomize(items.clone(), &mut self.meter)?;
        let index = Index::new(values.atomics().cloned().zip(0..).collect());
        self.meter.reserve(index.weight()).map(|()| index)
    }

    fn holds_for_any<'a>(
        &mut self,
        value: &Atomic,
        relation: Relation,
        others: impl Iterator<Item = &'a Atomic>,
    ) -> Outcome<bool> {
        let is_order = !matches!(relation, Relation::Equal | Relation::NotEqual);
        for other in others {
            self.meter
                .spend(1 + (value.weight() + other.weight()) / 32)?;
            let is_numeric = || value.is_numeric() || other.is_numeric();
            let is_textual = |own: &Atomic| matches!(own.value, Value::Text(_));
            let holds = match self.is_version_1() {
                true if is_numeric() || (is_order && is_textual(value) && is_textual(other)) => {
                    relation.holds(to_number(value).partial_cmp(&to_number(other)))
                }
                _ => compare_generally(
                    value,
                    relation,
                    other,
                    &PrefixList(&self.program.namespaces),
                )?,
            };
            if holds {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn is_boolean(items: &[Item]) -> bool {
    matches!(items, [Item::Atomic(only)] if only.ty == Type::Boolean)
}

/// The least and the greatest of values that are in one order, which are all that `<` and `!=` need
/// to see. Any other values stay as they are.
fn extremes(values: Sequence) -> Sequence {
    let found = || {
        let first = values.atomics().next()?;
        let (mut least, mut greatest) = (first, first);
        for value in values.atomics() {
            // The order of untyped values depends on what they are compared with.
            let is_unordered =
                value.ty == Type::Untyped && value.spell().ok() != first.spell().ok();
            if value.ty != first.ty || value.is_nan() || is_unordered {
                return None;
            } else if compare(value, Relation::Less, least).ok()? {
                least = value;
            } else if compare(value, Relation::Greater, greatest).ok()? {
                greatest = value;
            }
        }
        Some([least.clone(), greatest.clone()].into_iter().collect())
    };
    found().unwrap_or(values)
}
