//! Exact sums, differences and products of [`Decimal`] and [`Integer`].

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Decimal, Integer};

/// The result has the greater of the two scales.
fn sum(left: &Decimal, right: &Decimal) -> Decimal {
    Decimal::with_scale(
        &(&left.exact() + &right.exact()),
        left.scale().max(right.scale()),
    )
}

fn difference(left: &Decimal, right: &Decimal) -> Decimal {
    Decimal::with_scale(
        &(&left.exact() - &right.exact()),
        left.scale().max(right.scale()),
    )
}

/// The result has the sum of the two scales.
fn product(left: &Decimal, right: &Decimal) -> Decimal {
    Decimal::with_scale(
        &(&left.exact() * &right.exact()),
        left.scale() + right.scale(),
    )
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
