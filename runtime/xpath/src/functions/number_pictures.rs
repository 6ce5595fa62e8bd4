//! The function `format-number`, with the default decimal format.

use super::call::{Call, one};
use crate::atomic::Value;
use crate::cast::exact_float;
use crate::exact::{Bounded, Exact, Rounding};
use crate::meter::{Outcome, fail};
use crate::sequence::Sequence;

/// One half of a picture such as `#,##0.00;(#,##0.00)`.
struct Picture<'p> {
    prefix: &'p str,
    whole: &'p str,
    fraction: &'p str,
    suffix: &'p str,
}

fn is_digit_sign(sign: char) -> bool {
    sign == '#' || sign.is_ascii_digit()
}

fn count(part: &str, is_counted: fn(char) -> bool) -> usize {
    part.chars().filter(|&own| is_counted(own)).count()
}

impl<'p> Picture<'p> {
    fn parse(text: &'p str) -> Option<Self> {
        let is_active = |sign| is_digit_sign(sign) || sign == '.' || sign == ',';
        let (start, end) = (text.find(is_active)?, text.rfind(is_active)? + 1);
        let active = &text[start..end];
        let (whole, fraction) = active.split_once('.').unwrap_or((active, ""));
        let is_valid = active.chars().all(is_active)
            && active.contains(is_digit_sign)
            && !fraction.contains('.')
            && !whole.ends_with(',')
            && !whole.trim_start_matches(['#', ',']).contains('#')
            && !fraction.trim_end_matches(['#', ',']).contains('#')
            && text.matches(['%', '‰']).count() <= 1;
        is_valid.then(|| Self {
            prefix: &text[..start],
            whole,
            fraction,
            suffix: &text[end..],
        })
    }

    fn factor(&self) -> i64 {
        let has = |sign| self.prefix.contains(sign) || self.suffix.contains(sign);
        [('%', 100), ('‰', 1000)]
            .into_iter()
            .find(|own| has(own.0))
            .map_or(1, |own| own.1)
    }

    /// The digits of a number, without its sign.
    fn digits(&self, number: &Exact) -> Outcome<String> {
        let places = count(self.fraction, is_digit_sign);
        let scaled = number.times(&Exact::Whole(self.factor()))?;
        let text = scaled
            .rounded(places as i64, Rounding::HalfToEven)?
            .to_string();
        let text = text.trim_start_matches(['-', '0']);
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let mut least =
            [self.whole, self.fraction].map(|part| count(part, |own| own.is_ascii_digit()));
        if least == [0, 0] {
            least[usize::from(places > 0)] = 1;
        }
        let pad = |digits: &str, least: usize| "0".repeat(least.saturating_sub(digits.len()));
        let whole = grouped(
            (pad(whole, least[0]) + whole).chars().rev(),
            self.whole.rsplit(','),
            true,
        );
        let fraction = grouped(
            (fraction.to_owned() + &pad(fraction, least[1])).chars(),
            self.fraction.split(','),
            false,
        );
        let point = if fraction.is_empty() { "" } else { "." };
        Ok(whole.chars().rev().collect::<String>() + point + &fraction)
    }
}

/// Puts commas among digits. Both they and the `groups` of the picture run away from the point.
fn grouped<'g>(
    digits: impl Iterator<Item = char>,
    groups: impl Iterator<Item = &'g str>,
    may_repeat: bool,
) -> String {
    let mut sizes: Vec<usize> = groups.map(str::len).collect();
    let outermost = sizes.pop().unwrap_or(0);
    let is_regular =
        |size: &usize| may_repeat && outermost <= *size && sizes.iter().all(|own| own == size);
    let regular = sizes.first().copied().filter(is_regular);
    let (mut sizes, mut text) = (sizes.iter().copied(), String::new());
    let mut left = sizes.next();
    for digit in digits {
        if left == Some(0) {
            text.push(',');
            left = sizes.next().or(regular);
        }
        text.push(digit);
        left = left.map(|left| left.saturating_sub(1));
    }
    text
}

pub(super) fn format(call: &mut Call) -> Outcome<Sequence> {
    let pictures: Option<Vec<_>> = call.text(1).split(';').map(Picture::parse).collect();
    let Some(pictures) = pictures.filter(|all| all.len() <= 2) else {
        return fail(
            "FODF1310",
            format!("`{}` is no picture of a number", call.text(1)),
        );
    };
    let Some((number, float)) = call
        .atomic(0)
        .zip(call.number(0))
        .filter(|own| !own.1.is_nan())
    else {
        return one("NaN");
    };
    let (sign, picture) = match (float.is_sign_negative(), &pictures[..]) {
        (true, [_, negative]) => ("", negative),
        (true, _) => ("-", &pictures[0]),
        (false, _) => ("", &pictures[0]),
    };
    let digits = match &number.value {
        Value::Exact(exact) => picture.digits(exact)?,
        _ if float.is_infinite() => "Infinity".to_owned(),
        _ => picture.digits(&exact_float(float, number.ty)?)?,
    };
    one([sign, picture.prefix, &digits, picture.suffix].concat())
}
