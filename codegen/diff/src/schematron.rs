//! The Schematron rules that came, went or changed.
//!
//! We cannot tell what a new test makes of old documents. Even that of a warning may fail to be
//! evaluated, which makes a document invalid. So a verdict is "yes" only where checks have gone.

use std::collections::BTreeMap;

use xsdc_codegen::Config;
use xsdc_compiler::{Diagnostic, Diagnostics, Span};
use xsdc_schematron::Severity;
use xsdc_schematron::model::{Assertion, Code, Message, Pattern, Rule, RuleSet, Variable};

use crate::report::{Change, Verdict};

/// An assertion with all that decides where it is tested.
struct Placed<'s> {
    assertion: &'s Assertion,
    rule: &'s Rule,
    /// The rules before its own in the pattern, which take nodes away from it.
    earlier: &'s [Rule],
    pattern: &'s Pattern,
    set: &'s RuleSet,
}

/// For each name, what the old and the new version have under it.
type Sides<T> = BTreeMap<String, [Vec<T>; 2]>;

/// The rules of a version, as a snapshot has them.
pub(crate) fn sets(config: &Config) -> Result<Vec<RuleSet>, Diagnostics> {
    RuleSet::from_records(&config.rule_records(None)?).map_err(|line| {
        let message = format!("the snapshot is damaged, {line} lines after `#rules`");
        Diagnostic::usage(Span::NOWHERE, message).into()
    })
}

pub(crate) fn compare(versions: [&[RuleSet]; 2]) -> Vec<Change> {
    let (mut assertions, mut definitions) = (Sides::new(), Sides::new());
    for (side, set) in (0..2).flat_map(|side| versions[side].iter().map(move |set| (side, set))) {
        for own in placed(set) {
            assertions.entry(own.subject()).or_default()[side].push(own);
        }
        for (subject, meaning) in shared_parts(set) {
            let known: &mut Vec<Part> = &mut definitions.entry(subject).or_default()[side];
            known.extend((!known.contains(&meaning)).then_some(meaning));
        }
    }
    let (mut changes, mut reordered) = (Vec::new(), BTreeMap::new());
    for (subject, sides) in assertions {
        for pair in pairs(sides) {
            changes.extend(compare_assertions(&subject, &pair));
            if let [Some(old), Some(new)] = &pair {
                let lost = reordered.entry(new.pattern_name()).or_insert([false; 2]);
                *lost = [
                    lost[0] || !new.has_earlier_of(old),
                    lost[1] || !old.has_earlier_of(new),
                ];
            }
        }
    }
    for (subject, lost) in reordered.into_iter().filter(|own| own.1.contains(&true)) {
        let message = "has other rules before some of its assertions, so those meet other nodes";
        changes.push(change(
            "schematron-order-changed",
            &subject,
            message,
            lost.map(|lost| !lost),
        ));
    }
    // What is new matters only through assertions, which are listed if they are new or have changed.
    let has_both = versions.iter().all(|sets| !sets.is_empty());
    let may_matter = |[old, new]: &[Vec<Part>; 2]| {
        let is_on_both_sides = !old.is_empty() && !new.is_empty();
        let is_found_by_text = old.iter().chain(new).any(|own| own.is_found_by_text);
        has_both && old != new && (is_on_both_sides || is_found_by_text)
    };
    for (subject, _) in definitions.into_iter().filter(|own| may_matter(&own.1)) {
        changes.push(change(
            "schematron-definition-changed",
            &subject,
            "has changed",
            [false; 2],
        ));
    }
    changes
}

fn change(rule: &'static str, subject: &str, message: &str, holds: [bool; 2]) -> Change {
    Change {
        rule,
        subject: subject.into(),
        message: message.into(),
        spans: [Span::NOWHERE; 2],
        documents: holds.map(|holds| {
            if holds {
                Verdict::Yes
            } else {
                Verdict::Unknown
            }
        }),
        code: Vec::new(),
        needed_by: None,
        is_only_in_rust: false,
    }
}

/// Code without its layout. The spaces in a string stay.
fn plain(code: &Code) -> String {
    // A comment may hold a quote that starts no string.
    if code.text.contains("(:") {
        return code.text.clone();
    }
    let (mut text, mut quote) = (String::new(), None);
    for sign in code.text.trim().chars() {
        match (sign, quote) {
            ('\'' | '"', None) => quote = Some(sign),
            _ if quote == Some(sign) => quote = None,
            _ => {}
        }
        match quote.is_none() && sign.is_ascii_whitespace() {
            true => text.extend((!text.ends_with(' ')).then_some(' ')),
            false => text.push(sign),
        }
    }
    text
}

fn variables(all: &[Variable]) -> Vec<(&str, String)> {
    all.iter()
        .map(|own| (own.name.as_str(), plain(&own.value)))
        .collect()
}

fn words(message: &Message) -> Vec<&str> {
    let texts = message.parts.iter().map(|own| &own.0).chain([&message.end]);
    texts
        .flat_map(|text| text.split_ascii_whitespace())
        .collect()
}

fn placed(set: &RuleSet) -> impl Iterator<Item = Placed<'_>> {
    let rules = set.patterns.iter().flat_map(|pattern| {
        pattern
            .rules
            .iter()
            .enumerate()
            .map(move |own| (pattern, own))
    });
    rules.flat_map(move |(pattern, (place, rule))| {
        let earlier = &pattern.rules[..place];
        rule.assertions.iter().map(move |assertion| Placed {
            assertion,
            rule,
            earlier,
            pattern,
            set,
        })
    })
}

/// Pairs those of one name, the ones that test the same first.
fn pairs<'s>([old, mut new]: [Vec<Placed<'s>>; 2]) -> Vec<[Option<Placed<'s>>; 2]> {
    let mut take_twin = |own: Placed<'s>| {
        let twin = new
            .iter()
            .position(|other| own.differences(other).is_empty());
        [Some(own), twin.map(|place| new.remove(place))]
    };
    let mut pairs: Vec<_> = old.into_iter().map(&mut take_twin).collect();
    let mut rest = new.into_iter();
    pairs
        .iter_mut()
        .filter(|pair| pair[1].is_none())
        .for_each(|pair| pair[1] = rest.next());
    pairs.extend(rest.map(|own| [None, Some(own)]));
    pairs
}

impl Placed<'_> {
    fn subject(&self) -> String {
        match self.assertion.id.as_str() {
            "" => format!(
                "rule `{}` on `{}`",
                plain(&self.assertion.test),
                plain(&self.rule.context)
            ),
            id => format!("rule {id}"),
        }
    }

    fn pattern_name(&self) -> String {
        match self.pattern.id.as_str() {
            "" => format!("pattern for `{}`", plain(&self.pattern.rules[0].context)),
            id => format!("pattern {id}"),
        }
    }

    /// Whether each context that came before `other` comes before this one.
    fn has_earlier_of(&self, other: &Self) -> bool {
        let is_here = |rule: &Rule| {
            self.earlier.iter().any(|own| {
                own.context == rule.context || plain(&own.context) == plain(&rule.context)
            })
        };
        let is_same_list = self
            .earlier
            .iter()
            .map(|own| &own.context)
            .eq(other.earlier.iter().map(|own| &own.context));
        is_same_list || other.earlier.iter().all(is_here)
    }

    /// The parts that decide whether there is a finding, where they differ.
    fn differences(&self, other: &Self) -> Vec<&'static str> {
        let [this, that] =
            [self, other].map(|own| (own.assertion.kind, plain(&own.assertion.test)));
        let lets = [self, other].map(|own| {
            (
                variables(&own.rule.variables),
                variables(&own.pattern.variables),
            )
        });
        let differing = [
            ("test", this != that),
            (
                "context",
                plain(&self.rule.context) != plain(&other.rule.context),
            ),
            ("variables", lets[0] != lets[1]),
            (
                "query binding",
                self.set.is_version_1 != other.set.is_version_1,
            ),
        ];
        differing
            .into_iter()
            .filter(|own| own.1)
            .map(|own| own.0)
            .collect()
    }

    /// The expressions that are evaluated for a finding.
    fn values(&self) -> Vec<String> {
        let in_message = self.assertion.message.parts.iter().map(|own| &own.1);
        in_message
            .chain([&self.assertion.subject])
            .map(plain)
            .collect()
    }
}

fn compare_assertions(subject: &str, pair: &[Option<Placed>; 2]) -> Option<Change> {
    let (old, new) = match pair {
        [Some(old), Some(new)] => (old, new),
        [_, Some(new)] => {
            let message = format!(
                "is new, with the severity {}",
                new.assertion.severity.name()
            );
            return Some(change(
                "schematron-rule-added",
                subject,
                &message,
                [false, true],
            ));
        }
        _ => {
            return Some(change(
                "schematron-rule-removed",
                subject,
                "is gone",
                [true, false],
            ));
        }
    };
    let (mut parts, [this, that]) = (old.differences(new), [old.assertion, new.assertion]);
    let (tests_the_same, has_same_values) = (parts.is_empty(), old.values() == new.values());
    parts.extend((this.severity != that.severity).then_some("severity"));
    parts.extend(((&this.flag, &this.role) != (&that.flag, &that.role)).then_some("flag or role"));
    parts.extend(
        (!has_same_values || words(&this.message) != words(&that.message)).then_some("message"),
    );
    // A document that was valid had no finding from an error, so then nothing else can matter.
    let stays_valid = |from: &Assertion, to: &Assertion| {
        tests_the_same
            && (from.severity == Severity::Error
                || (to.severity != Severity::Error && has_same_values))
    };
    let message = format!("has changed in its {}", parts.join(", "));
    (!parts.is_empty()).then(|| {
        change(
            "schematron-rule-changed",
            subject,
            &message,
            [stays_valid(this, that), stays_valid(that, this)],
        )
    })
}

/// Something that any assertion may use.
#[derive(PartialEq)]
struct Part {
    meaning: String,
    /// Whether rules can ask for it by a computed name, so that its coming or going may matter too.
    is_found_by_text: bool,
}

fn shared_parts(set: &RuleSet) -> Vec<(String, Part)> {
    let mut all = Vec::new();
    let mut add = |kind: &str, name: &str, meaning: String, is_found_by_text| {
        all.push((
            format!("{kind} {name} of the rules"),
            Part {
                meaning,
                is_found_by_text,
            },
        ));
    };
    for (prefix, namespace) in &set.namespaces {
        add("prefix", prefix, namespace.clone(), false);
    }
    for own in set
        .variables
        .iter()
        .chain(set.patterns.iter().flat_map(|own| &own.variables))
    {
        add("variable", &own.name, plain(&own.value), false);
    }
    for own in &set.functions {
        add(
            "function",
            &own.name,
            format!(
                "{:?} {} {}",
                variables(&own.parameters),
                plain(&own.result),
                plain(&own.body)
            ),
            false,
        );
    }
    for own in &set.keys {
        add(
            "key",
            &own.name,
            format!("{:?}", [&own.matches, &own.value].map(plain)),
            true,
        );
    }
    for (pieces, number) in set.literals.iter().zip(1..) {
        add(
            "literal content",
            &number.to_string(),
            format!("{pieces:?}"),
            false,
        );
    }
    for (address, text) in &set.code_lists {
        add("code list", address, text.clone(), true);
    }
    all
}
