//! The end of a snapshot, which records how the Rust was generated from the schema before it.
//!
//! After the line `#settings`, each line is one option, written as in a settings file. If there were
//! Schematron rules, the line `#rules` and their records follow, and if there was a lock, the line
//! `#lock` and a copy of it. Last comes the whole snapshot of each variant
//! that has no file for one, after a line such as `#variant "loose"`.

use std::fmt::Write;
use std::path::Path;

use xsdc_compiler::{Diagnostic, Diagnostics, SNAPSHOT_SETTINGS, Span, is_snapshot};

use crate::settings::{Field, Key};
use crate::{Config, Lock, settings_file};

const RULES_HEADING: &str = "#rules";
const LOCK_HEADING: &str = "#lock";
const VARIANT_HEADING: &str = "#variant ";

impl Config {
    /// The schema in a snapshot, with the options and the lock that its Rust was generated with.
    /// Compare it with `self` to learn what has changed since.
    ///
    /// If `self` is a variant without a snapshot of its own, this gives that variant as the snapshot
    /// of the main output has it.
    ///
    /// A snapshot of format 1 holds only the schema. It gets the options and the lock of `self`.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is not a snapshot, or lacks the variant.
    pub fn at_snapshot(&self, path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        let refuse = |fault: String| {
            let message = format!("the snapshot `{}` {fault}", path.display());
            Diagnostics::from(Diagnostic::usage(Span::NOWHERE, message))
        };
        if !is_snapshot(path) {
            return Err(refuse("must end in `.snapshot`".into()));
        }
        let text = self
            .read_stored(path)
            .map_err(|error| Diagnostic::io("read", path, &error))?;
        let heading = self.variant_heading();
        let lines_before = match text.lines().position(|line| line == heading) {
            Some(place) if self.variant.is_some() => place + 1,
            None if self.snapshot.is_none() && self.variant.is_some() => {
                return Err(refuse(format!(
                    "does not hold the {}; compare with the settings file of that version instead",
                    &heading[1..]
                )));
            }
            _ => 0,
        };
        let lines = (1..).zip(text.lines()).skip(lines_before);
        let lines = lines.take_while(|(_, line)| !line.starts_with(VARIANT_HEADING));
        let compiler = self.compiler.clone().snapshot_after(path, lines_before);
        let mut config = Self::new().with_compiler(|_| compiler);
        let mut lines = lines.skip_while(|&(_, line)| line != SNAPSHOT_SETTINGS);
        config.recorded_rules = Some(String::new());
        if lines.next().is_none() {
            return Ok(config.with_options_of(self));
        }
        let mut before_lock = lines.by_ref().take_while(|&(_, line)| line != LOCK_HEADING);
        for (number, line) in before_lock
            .by_ref()
            .take_while(|&(_, line)| line != RULES_HEADING)
        {
            config = settings_file::with_line(config, line)
                .ok_or_else(|| refuse(format!("has no setting on line {number}")))?;
        }
        config.recorded_rules = Some(before_lock.flat_map(|(_, line)| [line, "\n"]).collect());
        let lock: String = lines.flat_map(|(_, line)| [line, "\n"]).collect();
        config.recorded_lock = Lock::parse(&lock)
            .map_err(|error| refuse(format!("has a damaged lock: {}", error.message)))?;
        Ok(config)
    }

    pub(crate) fn variant_heading(&self) -> String {
        [
            VARIANT_HEADING,
            &quoted(self.variant.as_deref().unwrap_or_default()),
        ]
        .concat()
    }

    /// All that decides the generated code besides the schema. `lock` is the one that was just made.
    pub(crate) fn snapshot_settings(&self, rules: &str, lock: &Lock) -> String {
        let (config, mut lines) = (&mut self.clone(), vec![SNAPSHOT_SETTINGS.to_owned()]);
        for &Key { name, field, .. } in Key::shaping() {
            match field {
                Field::Switch(field) => {
                    lines.extend(field(config).then(|| format!("{name} = true")))
                }
                Field::Texts(field) => lines.extend(
                    field(config)
                        .iter()
                        .map(|one| format!("{name} = {}", quoted(one))),
                ),
                Field::Pairs(field) => {
                    let pairs = field(config).iter();
                    lines.extend(
                        pairs.map(|(from, to)| format!("{name}.{} = {}", quoted(from), quoted(to))),
                    );
                }
                // A path would mean nothing on another machine.
                _ => {}
            }
        }
        lines.extend(
            rules
                .strip_suffix('\n')
                .map(|rules| format!("{RULES_HEADING}\n{rules}")),
        );
        lines.push(match self.lock {
            Some(_) => format!("{LOCK_HEADING}\n{lock}"),
            None => String::new(),
        });
        lines.join("\n")
    }
}

/// A TOML string on one line.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        if character.is_control() || matches!(character, '"' | '\\') {
            let _ = write!(quoted, "\\u{:04X}", u32::from(character));
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}
