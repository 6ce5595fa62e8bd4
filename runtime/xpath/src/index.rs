//! Finds equal values among many by their hashes.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use crate::atomic::{Atomic, Value};
use crate::cast::typed_as;
use crate::exact::Exact;
use crate::types::AtomicType as Type;

/// Fewer values than this are searched faster one by one.
pub(crate) const WORTH_AN_INDEX: usize = 12;

/// Values, each with a number that says where it came from.
#[derive(Debug)]
pub(crate) struct Index {
    entries: Vec<(Atomic, u32)>,
    /// The types among the values.
    types: Vec<Type>,
    /// Made for the first value that is looked up, since its type decides how values are compared.
    table: OnceLock<Option<Table>>,
}

#[derive(Debug)]
struct Table {
    compared_as: Type,
    /// The fingerprint and the place of each entry, sorted.
    rows: Vec<(u64, u32)>,
}

/// The type in which `=` compares values of two types, where that is one which has fingerprints.
fn common_type(left: Type, right: Type) -> Option<Type> {
    use Type::{Boolean, Decimal, Double, Duration, Float, String, Untyped};
    match (left.primitive(), right.primitive()) {
        (Boolean, _) | (_, Boolean) | (Untyped, Duration) | (Duration, Untyped) => None,
        (String | Untyped, String | Untyped) => Some(String),
        (left, right) if left == right => Some(left),
        (Decimal, Float) | (Float, Decimal) => Some(Float),
        (Decimal | Float | Double | Untyped, Decimal | Float | Double | Untyped) => Some(Double),
        (Untyped, other) | (other, Untyped) => Some(other),
        _ => None,
    }
}

/// A number that equal values share. Numbers are compared in the type `numbers`.
pub(crate) fn fingerprint(value: &Atomic, numbers: Type) -> Option<u64> {
    let hasher = foldhash::fast::FixedState::default();
    let exactly = |exact: &Exact| hasher.hash_one(exact);
    Some(match &value.value {
        Value::Text(text) => hasher.hash_one(text),
        Value::Binary(bytes) => hasher.hash_one(bytes),
        Value::Name(name) => hasher.hash_one(&name.0),
        Value::Boolean(boolean) => (*boolean).into(),
        Value::Period(period) => hasher.hash_one((period.months, exactly(&period.seconds))),
        Value::Clock(clock) => exactly(&clock.instant().ok()?),
        Value::Exact(exact) if numbers == Type::Decimal => exactly(exact),
        _ if value.is_nan() => 0,
        // Adding zero turns −0 into 0.
        _ => (Atomic::float(numbers, value.to_f64()?).to_f64()? + 0.0).to_bits(),
    })
}

fn fingerprint_as(value: &Atomic, ty: Type) -> Option<u64> {
    match value.ty == Type::Untyped && ty != Type::String {
        true => fingerprint(&typed_as(value.clone(), ty).ok()?, ty),
        false => fingerprint(value, ty),
    }
}

impl Index {
    pub fn new(entries: Vec<(Atomic, u32)>) -> Self {
        let mut types = Vec::new();
        for (value, _) in &entries {
            if !types.contains(&value.ty) {
                types.push(value.ty);
            }
        }
        Self {
            entries,
            types,
            table: OnceLock::new(),
        }
    }

    /// The bytes that it takes.
    pub fn weight(&self) -> usize {
        let row = size_of::<(Atomic, u32)>() + size_of::<(u64, u32)>();
        self.entries.iter().map(|own| row + own.0.weight()).sum()
    }

    pub fn has_booleans(&self) -> bool {
        self.types.contains(&Type::Boolean)
    }

    /// The entries that may equal `wanted`, in their order. Where hashes cannot tell, that is all.
    pub fn candidates<'i>(
        &'i self,
        wanted: &Atomic,
    ) -> impl Iterator<Item = &'i (Atomic, u32)> + use<'i> {
        self.candidates_within(wanted, 0..u32::MAX)
    }

    /// The same, of those whose number is in a range. The numbers must ascend.
    pub fn candidates_within<'i>(
        &'i self,
        wanted: &Atomic,
        numbers: Range<u32>,
    ) -> impl Iterator<Item = &'i (Atomic, u32)> + use<'i> {
        let (rows, all) = match self.rows_for(wanted) {
            Some(rows) => (rows, &[][..]),
            None => (&[][..], &self.entries[..]),
        };
        let entry = |row: &(u64, u32)| &self.entries[row.1 as usize];
        let rows = &rows[rows.partition_point(|row| entry(row).1 < numbers.start)..];
        let all = &all[all.partition_point(|own| own.1 < numbers.start)..];
        (rows.iter().map(entry).chain(all)).take_while(move |own| own.1 < numbers.end)
    }

    fn rows_for(&self, wanted: &Atomic) -> Option<&[(u64, u32)]> {
        let ty = common_type(*self.types.first()?, wanted.ty)?;
        if !self.types[1..]
            .iter()
            .all(|&own| common_type(own, wanted.ty) == Some(ty))
        {
            return None;
        }
        let table = self.table.get_or_init(|| self.table_for(ty)).as_ref();
        let rows = &table.filter(|table| table.compared_as == ty)?.rows;
        let print = fingerprint_as(wanted, ty)?;
        let rows = &rows[rows.partition_point(|row| row.0 < print)..];
        Some(&rows[..rows.partition_point(|row| row.0 == print)])
    }

    fn table_for(&self, compared_as: Type) -> Option<Table> {
        let row = |(entry, place): (&(Atomic, u32), u32)| {
            Some((fingerprint_as(&entry.0, compared_as)?, place))
        };
        let mut rows: Vec<_> = self
            .entries
            .iter()
            .zip(0..)
            .map(row)
            .collect::<Option<_>>()?;
        rows.sort_unstable();
        Some(Table { compared_as, rows })
    }
}
