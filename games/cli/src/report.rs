//! Messages, progress and the exit status.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use cif_game_common::{Error, ErrorKind};
use indicatif::{ProgressBar, ProgressStyle};

/// How a run went, from best to worst. The value is the exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Invalid = 1,
    UsageOrIo = 2,
}

/// Why work on a file ends early.
#[derive(Debug)]
pub enum Stop {
    Failed(Status, String),
    /// Whoever read standard output has seen enough, which is no fault.
    PipeClosed,
}

impl Stop {
    pub fn usage(message: impl Display) -> Self {
        Self::Failed(Status::UsageOrIo, message.to_string())
    }

    pub fn reading(name: impl Display, error: impl Display) -> Self {
        Self::usage(format_args!("cannot read {name}: {error}"))
    }

    pub fn not_written(output: &Path, reason: impl Display) -> Self {
        let message = format!("{} is not written: {reason}", output.display());
        Self::Failed(Status::Invalid, message)
    }

    pub fn writing(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::usage(format_args!("cannot write {name}: {error}")),
        }
    }
}

/// A fault in the input, or a remark on it.
#[derive(Debug)]
pub struct Finding {
    pub line_and_column: Option<(u64, u64)>,
    pub game: Option<u64>,
    pub message: String,
    /// Whether no game can be read after it, so that it matters whichever games are wanted.
    pub ends_file: bool,
}

impl Finding {
    /// A reader's error or warning, with the option that helps against it.
    pub fn of(error: &Error, ends_file: bool) -> Self {
        let hint = match error.kind() {
            ErrorKind::Limit => "; --max-game-bytes raises it",
            ErrorKind::Encoding => "; --encoding NAME overrides the encoding",
            ErrorKind::SmallCastling => "; --small-castling accepts it",
            _ => "",
        };
        Self {
            line_and_column: error.line().zip(error.column()),
            game: error.game(),
            message: format!("{}{hint}", error.message()),
            ends_file,
        }
    }

    /// One without a line.
    pub fn about(game: Option<u64>, message: String) -> Self {
        Self {
            line_and_column: None,
            game,
            message,
            ends_file: false,
        }
    }
}

pub struct Reporter {
    /// Whether warnings are hidden.
    pub quiet: bool,
    pub shows_progress: bool,
    status: Status,
    errors: u64,
    /// The file that findings are about.
    file: String,
    is_wanted: Box<dyn Fn(u64) -> bool>,
    progress: ProgressBar,
}

impl Reporter {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            shows_progress: !quiet,
            status: Status::Fine,
            errors: 0,
            file: String::new(),
            is_wanted: Box::new(|_| true),
            progress: ProgressBar::hidden(),
        }
    }

    /// Makes `file` the subject of findings. On a terminal, reading the result shows progress.
    pub fn watch(&mut self, file: &str, size: Option<u64>, input: Box<dyn Read>) -> Box<dyn Read> {
        file.clone_into(&mut self.file);
        self.hide_progress();
        if !self.shows_progress {
            return input;
        }
        let (progress, template) = match size {
            Some(size) => (
                ProgressBar::new(size),
                "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{spinner} {bytes}"),
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            progress.set_style(style);
        }
        self.progress = progress;
        Box::new(self.progress.wrap_read(input))
    }

    /// From now on, findings about a game count only if its number is wanted.
    pub fn restrict_to(&mut self, is_wanted: impl Fn(u64) -> bool + 'static) {
        self.is_wanted = Box::new(is_wanted);
    }

    /// For when something else is about to fill the terminal.
    pub fn hide_progress(&self) {
        self.progress.finish_and_clear();
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// How many errors have been found in the input so far.
    pub fn errors(&self) -> u64 {
        self.errors
    }

    pub fn error(&mut self, finding: &Finding) {
        if self.counts(finding) {
            self.status = self.status.max(Status::Invalid);
            self.errors += 1;
            self.print_finding("error", finding);
        }
    }

    pub fn warning(&self, finding: &Finding) {
        if !self.quiet && self.counts(finding) {
            self.print_finding("warning", finding);
        }
    }

    pub fn stopped(&mut self, stop: Stop) {
        if let Stop::Failed(status, message) = stop {
            self.status = self.status.max(status);
            self.print(&format!("error: {message}"));
        }
    }

    pub fn finish(self) -> ExitCode {
        self.hide_progress();
        ExitCode::from(self.status as u8)
    }

    fn counts(&self, finding: &Finding) -> bool {
        finding.ends_file || finding.game.is_none_or(&self.is_wanted)
    }

    fn print_finding(&self, severity: &str, finding: &Finding) {
        let place = finding
            .line_and_column
            .map(|(line, column)| format!(":{line}:{column}"));
        let game = finding.game.map(|game| format!("game {game}: "));
        let (place, game) = (place.unwrap_or_default(), game.unwrap_or_default());
        self.print(&format!(
            "{}{place}: {severity}: {game}{}",
            self.file, finding.message
        ));
    }

    fn print(&self, message: &str) {
        let line = escape_controls(message) + "\n";
        // If standard error is closed too, only the exit status is left to tell.
        _ = self
            .progress
            .suspend(|| io::stderr().write_all(line.as_bytes()));
    }
}

/// Escapes whatever could drive a terminal, break the line or reverse the text on it.
pub fn escape_controls(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 1);
    for character in text.chars() {
        if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        {
            out.extend(character.escape_default());
        } else {
            out.push(character);
        }
    }
    out
}
