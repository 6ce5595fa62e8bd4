//! Functions that take a regular expression.

use std::sync::Arc;

use smol_str::SmolStr;

use super::call::{Call, Definition, Prepared, one};
use crate::meter::{Meter, Outcome, fail};
use crate::regex::{Match, Regex, group_number};
use crate::sequence::{Item, Sequence};

/// Looking up a class such as `\w` in Unicode's tables costs about this much.
const STEPS_PER_ESCAPE: usize = 5_000;
/// How many regular expressions an evaluation remembers.
const REMEMBERED: usize = 32;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("matches", "string? string | string", |call| {
        with_regex(call, |regex, [text, _], meter| {
            one(regex.find(text, 0, meter)?.is_some())
        })
    }),
    ("replace", "string? string string | string", |call| {
        with_regex(call, replace)
    }),
    ("tokenize", "string? string | string", |call| {
        with_regex(call, tokenize)
    }),
];

pub(super) fn compiled(pattern: &str, flags: &str, has_xslt: bool) -> Outcome<Prepared> {
    Regex::new(pattern, flags, has_xslt).map(|regex| Prepared::Regex(Arc::new(regex)))
}

/// Is given the text to search and any replacement.
type Work = fn(&Regex, [&str; 2], &mut Meter) -> Outcome<Sequence>;

pub(super) fn with_regex(call: &mut Call, work: Work) -> Outcome<Sequence> {
    let regex = match &call.function.prepared {
        Prepared::Regex(regex) => regex,
        _ => &computed_regex(call)?,
    };
    let texts = [0, 2].map(|place| call.shared_text(place));
    work(regex, texts.each_ref().map(SmolStr::as_str), call.meter)
}

fn computed_regex(call: &mut Call) -> Outcome<Arc<Regex>> {
    let flags = call
        .function
        .place_of_flags()
        .map(|place| call.shared_text(place));
    let source = [call.shared_text(1), flags.unwrap_or_default()];
    let known = &mut call.session.regexes;
    if let Some((_, regex)) = known.iter().find(|own| own.0 == source) {
        return Ok(regex.clone());
    }
    let escapes = source[0].matches('\\').count();
    call.meter.spend(escapes.saturating_mul(STEPS_PER_ESCAPE))?;
    let regex = Arc::new(Regex::new(&source[0], &source[1], call.has_xslt)?);
    call.meter.spend(regex.size())?;
    known.truncate(REMEMBERED - 1);
    known.insert(0, (source, regex.clone()));
    Ok(regex)
}

/// Visits each match with the text before it, and gives the text after the last.
fn for_each_match<'t>(
    regex: &Regex,
    text: &'t str,
    meter: &mut Meter,
    mut visit: impl FnMut(&str, &Match, &mut Meter) -> Outcome<()>,
) -> Outcome<&'t str> {
    let matches_nothing = || {
        fail(
            "FORX0003",
            "the regular expression matches the empty string",
        )
    };
    if regex.find("", 0, meter)?.is_some() {
        return matches_nothing();
    }
    let mut place = 0;
    while let Some(found) = regex.find(text, place, meter)? {
        let whole = found.group(0);
        if whole.is_empty() {
            return matches_nothing();
        }
        visit(&text[place..whole.start], &found, meter)?;
        place = whole.end;
    }
    Ok(&text[place..])
}

pub(super) fn tokenize(
    regex: &Regex,
    [text, _]: [&str; 2],
    meter: &mut Meter,
) -> Outcome<Sequence> {
    let mut tokens = Sequence::Empty;
    let last = for_each_match(regex, text, meter, |before, _, meter| {
        tokens.push(before);
        meter.reserve(size_of::<Item>() + before.len())
    })?;
    if !text.is_empty() {
        tokens.push(last);
    }
    Ok(tokens)
}

/// The parts of a replacement: text, and the number of any group that follows it.
fn template(mut rest: &str, groups: usize) -> Outcome<Vec<(&str, Option<usize>)>> {
    let mut parts = Vec::new();
    while let Some(special) = rest.find(['\\', '$']) {
        let (text, after) = (&rest[..special], &rest[special + 1..]);
        match (&rest[special..=special], group_number(after, groups)) {
            ("$", (group, length @ 1..)) => {
                parts.push((text, Some(group)));
                rest = &after[length..];
            }
            ("\\", _) if after.starts_with(['\\', '$']) => {
                parts.extend([(text, None), (&after[..1], None)]);
                rest = &after[1..];
            }
            _ => {
                return fail(
                    "FORX0004",
                    "in a replacement, write `\\$` for `$` and `\\\\` for `\\`",
                );
            }
        }
    }
    parts.push((rest, None));
    Ok(parts)
}

fn replace(regex: &Regex, [text, replacement]: [&str; 2], meter: &mut Meter) -> Outcome<Sequence> {
    let (parts, mut result) = (template(replacement, regex.groups)?, String::new());
    let last = for_each_match(regex, text, meter, |before, found, meter| {
        result.push_str(before);
        for &(literal, group) in &parts {
            let group = group.map_or("", |group| &text[found.group(group)]);
            meter.reserve(literal.len() + group.len())?;
            result.extend([literal, group]);
        }
        Ok(())
    })?;
    one(result + last)
}
