//! All that one run found, ready to be shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use foldhash::{HashMap, HashSet};

use super::excerpt::excerpts;
use super::{Diagnostic, Severity, printable};
use crate::{Sources, Span};

/// Messages quote the schema, so they are cut to this many characters.
const LONGEST_MESSAGE: usize = 1000;

/// Of the diagnostics with one message, this many are shown and the rest are counted.
const SHOWN_ALIKE: usize = 5;

/// The renderer counts a column from the start of an excerpt rather than of its line. So the path
/// it gets holds the true place and then this mark, and what it adds after the mark is dropped.
pub(super) const END_OF_PLACE: char = '\u{FFFF}';

/// Why a run failed, in broad terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Failure {
    /// A file could not be read or written.
    Io,
    /// The settings or options are wrong.
    Usage,
    /// The schema is invalid, or past a limit.
    Schema,
}

/// The errors and warnings of one run.
///
/// `Display` and `Debug` both show each with its line of source, so a `main` can return this.
#[derive(Clone, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Looks up the place of each diagnostic, and drops repeats.
    #[doc(hidden)]
    pub fn new(mut list: Vec<Diagnostic>, sources: &Sources) -> Self {
        list.sort_by(|one, other| (one.span, &one.message).cmp(&(other.span, &other.message)));
        list.dedup_by(|one, other| (one.span, &one.message) == (other.span, &other.message));
        let found = excerpts(list.iter().flat_map(Diagnostic::spans).collect(), sources);
        for diagnostic in &mut list {
            diagnostic.excerpts = diagnostic
                .spans()
                .map(|span| found.get(&span).cloned())
                .collect();
        }
        Self(list)
    }

    /// Adds those of `other` that are not here yet.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Diagnostics) {
        let known: HashSet<String> = self.iter().map(ToString::to_string).collect();
        let new = other
            .iter()
            .filter(|diagnostic| !known.contains(&diagnostic.to_string()));
        self.0.extend(new.cloned());
    }

    /// Each error and warning, by file and place.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Why the run failed; `None` if these are only warnings.
    pub fn failure(&self) -> Option<Failure> {
        let errors = || self.iter().filter(|diagnostic| diagnostic.is_error());
        let named = |rule| errors().any(|error| error.rule == rule);
        match errors().next()? {
            _ if named("io") => Some(Failure::Io),
            _ if named("usage") || named("generator-option") => Some(Failure::Usage),
            _ => Some(Failure::Schema),
        }
    }

    /// The text that `Display` gives, in colour for a terminal.
    pub fn to_styled_string(&self) -> String {
        self.render(Renderer::styled())
    }

    fn render(&self, renderer: Renderer) -> String {
        // Excerpts are cut already.
        let renderer = renderer.term_width(1000);
        let mut counts: HashMap<&str, (usize, usize)> = HashMap::default();
        for diagnostic in self.iter() {
            counts.entry(&diagnostic.message).or_default().0 += 1;
        }
        let mut each = Vec::new();
        for diagnostic in self.iter() {
            let (all, seen) = counts.entry(&diagnostic.message).or_default();
            *seen += 1;
            let rest = (*seen == SHOWN_ALIKE && *all > SHOWN_ALIKE).then(|| {
                Level::NOTE.message(format!("the same goes for {} more places", *all - *seen))
            });
            if *seen <= SHOWN_ALIKE {
                each.push(renderer.render(&[group(diagnostic).elements(rest)]));
            }
        }
        let text = each.join("\n\n");
        let lines = text
            .lines()
            .filter_map(|line| line.split(END_OF_PLACE).next());
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(shortened(&diagnostic.message));
    let mut group = Group::with_title(title.id(diagnostic.rule));
    let related = diagnostic
        .related
        .iter()
        .map(|(_, label)| Some(shortened(label)));
    for (label, excerpt) in std::iter::once(None)
        .chain(related)
        .zip(&diagnostic.excerpts)
    {
        let Some(excerpt) = excerpt else {
            continue;
        };
        let kind = label
            .as_ref()
            .map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
        let (file, line, column) = (excerpt.file_name(), excerpt.line, excerpt.column);
        let snippet = Snippet::source(&excerpt.text).line_start(line);
        let snippet = snippet.path(format!("{file}:{line}:{column}{END_OF_PLACE}"));
        let annotation = kind.span(excerpt.marked.clone()).label(label);
        group = group.element(snippet.annotation(annotation));
    }
    group.elements(
        diagnostic
            .notes
            .iter()
            .map(|note| Level::NOTE.message(shortened(note))),
    )
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// For a diagnostic that points into no file.
#[doc(hidden)]
impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        debug_assert_eq!(diagnostic.span, Span::NOWHERE);
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(Renderer::plain()))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `main` prints "Error: " first, which would push the first title out of line.
        write!(out, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(text: &str, word: &str) -> Diagnostics {
        let mut sources = Sources::default();
        let file = sources.add("page.txt".into(), text.into());
        let start = text.find(word).unwrap() as u32;
        let span = Span {
            file,
            start,
            end: start + word.len() as u32,
        };
        let first = Span {
            file,
            start: 0,
            end: 3,
        };
        let error = Diagnostic::error("rule", span, format!("bad `{word}`"));
        Diagnostics::new(vec![error.related(first, "first").note("why")], &sources)
    }

    #[test]
    fn shows_the_place_and_the_source() {
        let expected = "\
error[rule]: bad `word`
 --> page.txt:3:3
  |
3 | é word here
  |   ^^^^
  |
 ::: page.txt:1:1
  |
1 | one
  | --- first
  |
  = note: why";
        assert_eq!(
            report("one\r\ntwo\ré word here\n", "word").to_string(),
            expected
        );
    }

    #[test]
    fn cuts_long_lines_but_counts_their_columns() {
        let text = format!("{0}word{0}", "é".repeat(100_000));
        let shown = report(&text, "word").to_string();
        assert!(
            shown.contains("page.txt:1:100001") && shown.contains("éwordé"),
            "{shown}"
        );
        assert!(shown.len() < 1000);
    }

    #[test]
    fn one_fault_in_many_places_is_counted() {
        let mut sources = Sources::default();
        let file = sources.add("page.txt".into(), "x".repeat(50));
        let at = |start| {
            Diagnostic::error(
                "rule",
                Span {
                    file,
                    start,
                    end: start,
                },
                "same",
            )
        };
        let report = Diagnostics::new((0..50).map(at).collect(), &sources);
        assert_eq!(report.iter().count(), 50);
        assert_eq!(report.to_string().matches("error[rule]").count(), 5);
        assert!(report.to_string().ends_with("45 more places"));
    }

    #[test]
    fn input_cannot_drive_the_terminal() {
        let shown = report("a \u{1b}[2J\u{9b}\u{202E} b", "\u{1b}[2J\u{9b}").to_string();
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\u{202E}']),
            "{shown:?}"
        );
    }
}
