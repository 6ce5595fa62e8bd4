//! Exact sums, differences and products of [`Decimal`] and [`Integer`].

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::natural::Natural;
use super::{Decimal, Integer};

/// Whether `number` is negative, and its digits when `scale` of them stand after the point.
fn scaled(number: &Decimal, scale: usize) -> (bool, Natural) {
    let mut digits: Vec<u8> = number
        .spelling()
        .bytes()
        .filter(u8::is_ascii_digit)
        .collect();
    digits.resize(digits.len() + scale - number.scale(), b'0');
    (number.is_negative(), Natural::from_digits(&digits))
}

fn unscaled(is_negative: bool, digits: &Natural, scale: usize) -> Decimal {
    Decimal::from_digits(is_negative && !digits.is_zero(), digits.to_string(), scale)
}

/// The result has the greater of the two scales.
fn signed_sum(left: &Decimal, right: &Decimal, negates_right: bool) -> Decimal {
    let scale = left.scale().max(right.scale());
    let (left, mut right) = (scaled(left, scale), scaled(right, scale));
    right.0 ^= negates_right;
    let (larger, smaller) = if left.1 < right.1 {
        (right, left)
    } else {
        (left, right)
    };
    let digits = match larger.0 == smaller.0 {
        true => larger.1.mul_add(1, &smaller.1),
        false => larger.1.minus(&smaller.1),
    };
    unscaled(larger.0, &digits, scale)
}

fn sum(left: &Decimal, right: &Decimal) -> Decimal {
    signed_sum(left, right, false)
}

fn difference(left: &Decimal, right: &Decimal) -> Decimal {
    signed_sum(left, right, true)
}

/// The result has the sum of the two scales.
fn product(left: &Decimal, right: &Decimal) -> Decimal {
    let scale = left.scale() + right.scale();
    let [left, right] = [left, right].map(|number| scaled(number, number.scale()));
    unscaled(left.0 != right.0, &left.1.times(&right.1), scale)
}

/// One operator, for values and references on either side.
macro_rules! operator {
    ($name:ident, $operator:ident::$method:ident, $assign:ident::$assign_method:ident, $result:expr) => {
        operator!(@ $name, $operator::$method, $result; $name, $name; $name, &$name; &$name, $name; &$name, &$name);

        impl<Other> $assign<Other> for $name
        where
            Self: $operator<Other, Output = Self>,
        {
            fn $assign_method(&mut self, other: Other) {
                *self = std::mem::take(self).$method(other);
            }
        }
    };
    (@ $name:ident, $operator:ident::$method:ident, $result:expr; $($left:ty, $right:ty);*) => {$(
        impl $operator<$right> for $left {
            type Output = $name;

            fn $method(self, other: $right) -> $name {
                $result(&self, &other)
            }
        }
    )*};
}

macro_rules! arithmetic {
    ($name:ident, $sum:expr, $difference:expr, $product:expr) => {
        operator!($name, Add::add, AddAssign::add_assign, $sum);
        operator!($name, Sub::sub, SubAssign::sub_assign, $difference);
        operator!($name, Mul::mul, MulAssign::mul_assign, $product);

        impl Neg for $name {
            type Output = Self;

            fn neg(self) -> Self {
                Self::default() - self
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
                numbers.fold(Self::default(), Add::add)
            }
        }

        impl<'n> Sum<&'n Self> for $name {
            fn sum<I: Iterator<Item = &'n Self>>(numbers: I) -> Self {
                numbers.fold(Self::default(), Add::add)
            }
        }
    };
}

/// The same calculation on whole numbers.
fn whole(result: fn(&Decimal, &Decimal) -> Decimal) -> impl Fn(&Integer, &Integer) -> Integer {
    move |left, right| Integer(result(&left.0, &right.0))
}

arithmetic!(Decimal, sum, difference, product);
arithmetic!(Integer, whole(sum), whole(difference), whole(product));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_machine_arithmetic_and_keeps_the_scale() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let [(a, a_scale), (b, b_scale)] = [(); 2].map(|()| {
                (
                    i128::from(random.i64(..) >> random.u32(1..64)),
                    random.u8(..12),
                )
            });
            let (left, right) = (Decimal::new(a, a_scale), Decimal::new(b, b_scale));
            let scale = a_scale.max(b_scale);
            let [wide_a, wide_b] = [(a, a_scale), (b, b_scale)]
                .map(|(units, own)| units * 10_i128.pow((scale - own).into()));
            for (found, expected) in [
                (&left + &right, Decimal::new(wide_a + wide_b, scale)),
                (&left - &right, Decimal::new(wide_a - wide_b, scale)),
                (&left * &right, Decimal::new(a * b, a_scale + b_scale)),
                (-left.clone(), Decimal::new(-a, a_scale)),
            ] {
                assert_eq!(
                    found.to_string(),
                    expected.to_string(),
                    "{left} and {right}"
                );
            }
        }
    }

    #[test]
    fn goes_beyond_machine_numbers() {
        let nines: Integer = "9".repeat(50).parse().unwrap();
        let mut square = &nines * &nines;
        square += [nines.clone(), nines, Integer::from(1)]
            .iter()
            .sum::<Integer>();
        assert_eq!(square.to_string(), format!("1{}", "0".repeat(100)));
    }
}
