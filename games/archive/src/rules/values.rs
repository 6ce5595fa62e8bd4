//! Values for which the prose is stricter than the schema.

use chess_cif::{AnyNode, Date, Integer, Opening};
use cif_game_common::quoted;

use super::Findings;
use crate::mapping::is_number;

/// CIF lets an impossible date be stored, so that nothing is lost in transfer.
pub(super) fn dates<'a>(
    dates: impl IntoIterator<Item = &'a Option<Date>>,
    findings: &mut Findings,
) {
    for date in dates.into_iter().flatten() {
        let mut numbers = date.value.split('-').flat_map(str::parse::<u32>);
        let mut next = || numbers.next().unwrap_or(1);
        if !is_in_calendar(next(), next(), next()) {
            findings.warning(format!("the date `{}` is not in the calendar", date.value));
        }
    }
}

/// The calendar is Julian up to 1582-10-04, and Gregorian from the next day, 1582-10-15.
fn is_in_calendar(year: u32, month: u32, day: u32) -> bool {
    let skips_leap_day = year > 1582 && year.is_multiple_of(100) && !year.is_multiple_of(400);
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 => 28 + u32::from(year.is_multiple_of(4) && !skips_leap_day),
        _ => 0,
    };
    (1..=days).contains(&day) && !matches!((year, month, day), (1582, 10, 5..=14))
}

/// The published pattern and the prose disagree about empty and unsigned items, so both pass.
pub(super) fn evaluations(list: &str, findings: &mut Findings) {
    let is_evaluation = |item: &str| {
        let (rest, time) = item.split_once('#').unwrap_or((item, "0"));
        let (score, depth) = rest.split_once(':').unwrap_or((rest, "0"));
        let score = score.strip_prefix(['+', '-']).unwrap_or(score);
        (score.is_empty() || is_number(score)) && is_number(depth) && is_number(time)
    };
    let mut items = list.split(',').map(str::trim);
    if let Some(item) = items.find(|item| !is_evaluation(item)) {
        let item = quoted(item);
        findings.error(format!(
            "the evaluation {item} is not centipawns, as in `+35:20#150`"
        ));
    }
}

/// Scid's longer codes are not allowed.
pub(super) fn eco(opening: &Opening, findings: &mut Findings) {
    for node in &opening.content {
        if let AnyNode::Element(child) = node
            && child.name.local() == "eco"
            && let code = child.content.text()
            && code.trim().len() > 3
        {
            let code = quoted(&code);
            findings.error(format!(
                "the ECO code {code} is too long; expected one such as `B12`"
            ));
        }
    }
}

pub(super) fn quality(quality: Option<&Integer>, findings: &mut Findings) {
    if let Some(quality) = quality.filter(|&quality| *quality > Integer::from(5)) {
        let quality = quoted(&quality.to_string());
        findings.error(format!("a source's quality is {quality}; expected 1 to 5"));
    }
}

pub(super) fn language(language: Option<&str>, findings: &mut Findings) {
    let language = language.unwrap_or_default();
    if language.bytes().any(|byte| byte.is_ascii_uppercase()) {
        let language = quoted(language);
        findings.warning(format!("the language {language} should be in lower case"));
    }
}
