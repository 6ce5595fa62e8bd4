//! Functions that take a regular expression.

use super::call::{Call, Definition, Function, one};
use crate::meter::{Meter, Outcome, fail};
use crate::regex::{Match, Regex, group_number};
use crate::sequence::{Item, Sequence};

/// Looking up a class such as `\w` in Unicode's tables costs about this much.
const STEPS_PER_ESCAPE: usize = 5_000;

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

impl Function {
    fn place_of_flags(&self) -> Option<usize> {
        match self.name {
            "matches" | "tokenize" => Some(2),
            "replace" => Some(3),
            _ => None,
        }
    }

    /// Compiles a regular expression now, if `literal` knows the text of the arguments that give it.
    pub fn compile_pattern<'t>(
        &mut self,
        literal: impl Fn(usize) -> Option<&'t str>,
    ) -> Result<(), String> {
        if let Some((pattern, flags)) = literal(1).zip(self.place_of_flags().and_then(&literal)) {
            self.regex = Some(Regex::new(pattern, flags).map_err(|error| error.message())?);
        }
        Ok(())
    }
}

/// Is given the text to search and any replacement.
type Work = fn(&Regex, [&str; 2], &mut Meter) -> Outcome<Sequence>;

fn with_regex(call: &mut Call, work: Work) -> Outcome<Sequence> {
    let texts = [0, 2].map(|place| call.text(place).to_owned());
    let texts = texts.each_ref().map(String::as_str);
    if let Some(regex) = &call.function.regex {
        return work(regex, texts, call.meter);
    }
    let flags = call
        .function
        .place_of_flags()
        .map_or("", |place| call.text(place))
        .to_owned();
    let costly = if flags.contains('i') {
        &['\\', '-'][..]
    } else {
        &['\\']
    };
    call.meter.spend(
        call.text(1)
            .matches(costly)
            .count()
            .saturating_mul(STEPS_PER_ESCAPE),
    )?;
    let regex = Regex::new(call.text(1), &flags)?;
    call.meter.spend(regex.size())?;
    work(&regex, texts, call.meter)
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

fn tokenize(regex: &Regex, [text, _]: [&str; 2], meter: &mut Meter) -> Outcome<Sequence> {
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
