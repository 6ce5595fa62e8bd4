//! Exact arithmetic with XPath's errors, and with a limit on the digits.

pub use crate::value::exact::{Exact, Rounding};

use super::meter::{Outcome, fail};

/// The most digits in a calculation.
const MOST_DIGITS: usize = 10_000;

pub(super) trait Bounded {
    fn from_f64(float: f64) -> Outcome<Exact>;
    fn plus(&self, other: &Exact) -> Outcome<Exact>;
    fn minus(&self, other: &Exact) -> Outcome<Exact>;
    fn times(&self, other: &Exact) -> Outcome<Exact>;
    fn divided_by(&self, other: &Exact) -> Outcome<Exact>;
    /// The quotient without its fraction.
    fn whole_quotient(&self, other: &Exact) -> Outcome<Exact>;
    fn remainder(&self, other: &Exact) -> Outcome<Exact>;
    fn rounded(&self, places: i64, rounding: Rounding) -> Outcome<Exact>;
}

impl Bounded for Exact {
    /// The shortest decimal that reads back as `float`.
    fn from_f64(float: f64) -> Outcome<Exact> {
        match Self::parse(&smol_str::format_smolstr!("{float}")) {
            Some(exact) => Ok(exact),
            None => fail("FOCA0002", format!("{float} is no decimal number")),
        }
    }

    fn plus(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, other, |left, right| left + right)
    }

    fn minus(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, other, |left, right| left - right)
    }

    fn times(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, other, |left, right| left * right)
    }

    fn divided_by(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, divisor(other)?, Self::quotient)
    }

    fn whole_quotient(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, divisor(other)?, |left, right| left.div_rem(right).0)
    }

    fn remainder(&self, other: &Exact) -> Outcome<Exact> {
        bounded(self, divisor(other)?, |left, right| left.div_rem(right).1)
    }

    fn rounded(&self, places: i64, rounding: Rounding) -> Outcome<Exact> {
        let places = places.max(-(MOST_DIGITS as i64));
        bounded(self, self, |number, _| number.round(places, rounding))
    }
}

#[inline]
fn bounded(
    left: &Exact,
    right: &Exact,
    calculate: impl Fn(&Exact, &Exact) -> Exact,
) -> Outcome<Exact> {
    let fits = |number: &Exact| number.length() <= MOST_DIGITS;
    match (fits(left) && fits(right)).then(|| calculate(left, right)) {
        Some(result) if fits(&result) => Ok(result),
        _ => fail(
            "FOAR0002",
            format!("a calculation has more than {MOST_DIGITS} digits"),
        ),
    }
}

fn divisor(number: &Exact) -> Outcome<&Exact> {
    match number.is_zero() {
        true => fail("FOAR0001", "division by zero"),
        false => Ok(number),
    }
}
