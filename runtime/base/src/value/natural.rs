//! Just enough arithmetic on numbers of any size for decimals, and to order durations and years.

use std::cmp::Ordering;
use std::fmt;

const LIMB_DIGITS: usize = 9;
const BASE: u64 = 1_000_000_000;

/// Limbs of nine decimal digits, lowest first; the highest is not zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Natural(Vec<u32>);

impl Natural {
    pub fn from_digits(digits: &[u8]) -> Self {
        let limb = |chunk: &[u8]| {
            chunk
                .iter()
                .fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
        };
        Self(digits.rchunks(LIMB_DIGITS).map(limb).collect()).trimmed()
    }

    pub fn from_small(number: u32) -> Self {
        Self(vec![number % BASE as u32, number / BASE as u32]).trimmed()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    fn trimmed(mut self) -> Self {
        while self.0.pop_if(|limb| *limb == 0).is_some() {}
        self
    }

    /// `self * factor + addend`.
    pub fn mul_add(mut self, factor: u32, addend: &Self) -> Self {
        self.0.resize(self.0.len().max(addend.0.len()) + 2, 0);
        let mut carry = 0;
        for (place, limb) in self.0.iter_mut().enumerate() {
            let added = addend.0.get(place).copied().unwrap_or(0);
            carry += u64::from(*limb) * u64::from(factor) + u64::from(added);
            *limb = (carry % BASE) as u32;
            carry /= BASE;
        }
        self.trimmed()
    }

    /// One less, or zero.
    pub fn predecessor(self) -> Self {
        if self.is_zero() {
            self
        } else {
            self.minus(&Self::from_small(1))
        }
    }

    /// `smaller` must not be greater than this number.
    pub fn minus(mut self, smaller: &Self) -> Self {
        let mut borrow = 0;
        for (place, limb) in self.0.iter_mut().enumerate() {
            let taken = smaller.0.get(place).copied().unwrap_or(0) + borrow;
            borrow = u32::from(*limb < taken);
            *limb = *limb + borrow * BASE as u32 - taken;
        }
        self.trimmed()
    }

    pub fn times(&self, other: &Self) -> Self {
        other
            .0
            .iter()
            .rev()
            .fold(Self::default(), |product, &limb| {
                product.mul_add(BASE as u32, &self.clone().mul_add(limb, &Self::default()))
            })
    }

    /// The quotient and remainder.
    pub fn div_rem(mut self, divisor: u32) -> (Self, u32) {
        let mut remainder = 0;
        for limb in self.0.iter_mut().rev() {
            let dividend = remainder * BASE + u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            remainder = dividend % u64::from(divisor);
        }
        (self.trimmed(), remainder as u32)
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len().cmp(&other.0.len()))
            .then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut limbs = self.0.iter().rev();
        write!(out, "{}", limbs.next().unwrap_or(&0))?;
        limbs.try_for_each(|limb| write!(out, "{limb:09}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_machine_arithmetic() {
        let natural = |number: u128| Natural::from_digits(number.to_string().as_bytes());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let a = random.u128(..1000) * 10u128.pow(random.u32(..25));
            let b = random.u128(..) >> random.u32(32..128);
            let small = random.u32(1..);
            assert_eq!(
                natural(a).mul_add(small, &natural(b)).to_string(),
                (a * u128::from(small) + b).to_string()
            );
            assert_eq!(
                natural(b).div_rem(small),
                (
                    natural(b / u128::from(small)),
                    (b % u128::from(small)) as u32
                )
            );
            assert_eq!(natural(a).predecessor(), natural(a.saturating_sub(1)));
            assert_eq!(natural(a).cmp(&natural(b)), a.cmp(&b));
            assert_eq!(Natural::from_small(small), natural(small.into()));
        }
    }
}
