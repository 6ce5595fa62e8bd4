//! Made-up numbers, dates, times and durations. The caller checks them against the type.

use std::ops::Range;

use fastrand::Rng;
use xsdc_engine::simple::Lexical;

/// A whole number within the bounds, and among the `width` of them that are nearest to 1.
pub(super) fn integer(
    (least, greatest): (Option<i128>, Option<i128>),
    width: i128,
    random: &mut Rng,
) -> Option<i128> {
    let (least, greatest) = (least.unwrap_or(i128::MIN), greatest.unwrap_or(i128::MAX));
    let start = least.max(greatest.saturating_sub(width).min(1));
    let end = greatest.min(start.saturating_add(width));
    (start <= end).then(|| random.i128(start..=end))
}

/// A number between two others, with so many digits after the point.
pub(super) fn between(low: &str, high: &str, digits: usize, random: &mut Rng) -> Option<String> {
    let (low, high) = (low.parse::<f64>().ok()?, high.parse::<f64>().ok()?);
    let (low, high) = (low.max(f64::MIN), high.min(f64::MAX));
    // The range is cut down to the part near zero, where numbers are short.
    let near = low.max((high - 100.0).min(0.0));
    let far = high.min(near + 100.0_f64.max(near.abs()));
    Some(format!("{:.digits$}", near + (far - near) * random.f64()))
}

/// An everyday value of a type for dates, times or durations.
pub(super) fn moment(lexical: Lexical, random: &mut Rng) -> String {
    let (year, month, day) = (random.u32(2015..2031), random.u8(1..13), random.u8(1..29));
    let (hour, minute) = (random.u8(6..22), random.u8(..12) * 5);
    match lexical {
        Lexical::DateTime => format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:00Z"),
        Lexical::Date => format!("{year}-{month:02}-{day:02}"),
        Lexical::Time => format!("{hour:02}:{minute:02}:00"),
        Lexical::GYearMonth => format!("{year}-{month:02}"),
        Lexical::GYear => year.to_string(),
        Lexical::GMonthDay => format!("--{month:02}-{day:02}"),
        Lexical::GMonth => format!("--{month:02}"),
        Lexical::GDay => format!("---{day:02}"),
        _ => format!("P{day}DT{hour}H"),
    }
}

/// `text` with one of its runs of digits changed by up to `reach`, for a value near a bound.
pub(super) fn nudged(text: &str, reach: i64, random: &mut Rng) -> Option<String> {
    let run = random.choice(digit_runs(text))?;
    shifted(text, run, random.i64(-reach..=reach))
}

/// A bound, and texts a little above and below it.
pub(super) fn around(text: &str) -> Vec<String> {
    let whole = text
        .split('.')
        .next()
        .and_then(|it| it.parse::<i128>().ok());
    let near = |whole: i128| [whole.saturating_add(1), whole.saturating_sub(1), whole];
    let mut texts = Vec::from_iter(whole.into_iter().flat_map(near).map(|it| it.to_string()));
    texts.extend([text.to_owned(), format!("{text}1"), format!("{text}.5")]);
    texts.extend(whole.map(|whole| format!("{}.5", whole.saturating_sub(1))));
    for run in digit_runs(text) {
        texts.extend(
            [1, -1]
                .into_iter()
                .flat_map(|by| shifted(text, run.clone(), by)),
        );
    }
    // Just past a bound whose seconds are followed by a time zone or a designator.
    texts.extend(
        text.strip_suffix(['Z', 'S'])
            .map(|it| format!("{it}.5{}", &text[it.len()..])),
    );
    texts
}

/// Where the runs of digits are. Of a very long run, only the end counts.
fn digit_runs(text: &str) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut end = 0;
    for run in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        end += run.len();
        runs.extend(
            run[0]
                .is_ascii_digit()
                .then_some(end - run.len().min(18)..end),
        );
    }
    runs
}

fn shifted(text: &str, run: Range<usize>, by: i64) -> Option<String> {
    let number = text[run.clone()]
        .parse::<u64>()
        .ok()?
        .checked_add_signed(by)?;
    let (before, width, after) = (&text[..run.start], run.len(), &text[run.end..]);
    Some(format!("{before}{number:0width$}{after}"))
}
