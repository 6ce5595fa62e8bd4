//! Whole numbers of any size, for an [`Exact`](super::exact::Exact) that outgrows a machine word.
//!
//! The limbs are decimal, so reading, printing and scaling by ten take linear time.

use std::cmp::Ordering;
use std::fmt;

const LIMB_DIGITS: usize = 9;
const BASE: u64 = 1_000_000_000;

/// Limbs of nine decimal digits, lowest first; the highest is not zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Natural(Vec<u32>);

impl Natural {
    pub fn from_digits(digits: &[u8]) -> Self {
        let limb = |chunk: &[u8]| {
            chunk
                .iter()
                .fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
        };
        Self(digits.rchunks(LIMB_DIGITS).map(limb).collect()).trimmed()
    }

    pub fn new(mut number: u128) -> Self {
        let mut limbs = Vec::new();
        while number > 0 {
            limbs.push((number % u128::from(BASE)) as u32);
            number /= u128::from(BASE);
        }
        Self(limbs)
    }

    pub fn to_u64(&self) -> Option<u64> {
        (self.0.len() <= 3).then(|| self.top(0))?.try_into().ok()
    }

    /// The number that the limbs from `lowest` on make up. They must be four at most.
    fn top(&self, lowest: usize) -> u128 {
        let limbs = self.0.iter().skip(lowest).rev();
        limbs.fold(0, |sum, &limb| sum * u128::from(BASE) + u128::from(limb))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn digit_count(&self) -> usize {
        let count = |top: &u32| (self.0.len() - 1) * LIMB_DIGITS + top.ilog10() as usize + 1;
        self.0.last().map_or(0, count)
    }

    pub fn trailing_zeros(&self) -> usize {
        let Some(place) = self.0.iter().position(|&limb| limb != 0) else {
            return usize::MAX;
        };
        let divides = |&zeros: &u32| self.0[place].is_multiple_of(10_u32.pow(zeros));
        place * LIMB_DIGITS + (1..9).take_while(divides).count()
    }

    fn trimmed(mut self) -> Self {
        while self.0.pop_if(|limb| *limb == 0).is_some() {}
        self
    }

    /// With so many zeros appended.
    pub fn lengthened(&self, zeros: usize) -> Self {
        let mut longer = Self::default();
        longer.add_product(
            self,
            10_u32.pow((zeros % LIMB_DIGITS) as u32),
            zeros / LIMB_DIGITS,
        );
        longer.trimmed()
    }

    /// Without so many of its last digits.
    pub fn shortened(&self, digits: usize) -> Self {
        let limbs = digits.div_ceil(LIMB_DIGITS);
        let padded = self.lengthened(limbs * LIMB_DIGITS - digits);
        Self(padded.0.into_iter().skip(limbs).collect())
    }

    /// Adds `other` times `factor`, from the limb at `start` on. It may leave zero limbs on top.
    fn add_product(&mut self, other: &Self, factor: u32, start: usize) {
        self.0.resize(self.0.len().max(start + other.0.len()), 0);
        let mut carry = 0;
        for (place, limb) in self.0[start..].iter_mut().enumerate() {
            let added = other.0.get(place).copied().unwrap_or(0);
            carry += u64::from(*limb) + u64::from(added) * u64::from(factor);
            *limb = (carry % BASE) as u32;
            carry /= BASE;
        }
        self.0.extend((carry > 0).then_some(carry as u32));
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.add_product(other, 1, 0);
        self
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
        let mut product = Self::default();
        for (place, &limb) in other.0.iter().enumerate() {
            product.add_product(self, limb, place);
        }
        product.trimmed()
    }

    /// The quotient and remainder, by long division. `divisor` must not be zero.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        // Two limbs of the divisor, rounded up, give a guess that is a little too low at worst.
        let ignored = divisor.0.len().saturating_sub(2);
        let roughly = divisor.top(ignored) + u128::from(ignored > 0);
        let (mut quotient, mut rest) = (self.clone(), Self::default());
        for limb in quotient.0.iter_mut().rev() {
            rest.0.insert(0, *limb);
            let guess = rest.top(ignored) / roughly;
            rest = rest.minus(&divisor.times(&Self::new(guess)));
            *limb = guess as u32;
            while rest >= *divisor {
                rest = rest.minus(divisor);
                *limb += 1;
            }
        }
        (quotient.trimmed(), rest)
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
