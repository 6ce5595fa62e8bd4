//! Rules as text, which generated files and snapshots hold.
//!
//! Each line is a keyword and its fields, with tabs between them. A line belongs to the nearest
//! `rules`, `pattern` or `rule` above it. Snapshots are kept for good, so a field may be added only
//! at the end of a line that has a fixed number of them, and a missing one is empty.

use std::fmt::{self, Write};
use std::iter::once;

use super::finding::{FindingKind, Severity};
use super::model::{
    Assertion, Code, Function, Key, Message, Pattern, Piece, Remark, Rule, RuleSet, Variable,
};
use crate::chars;

/// With no quote left, the records can stand in a raw string. What is unprintable is `\u`, its code and `;`.
const ESCAPES: [(char, char); 5] = [
    ('"', 'q'),
    ('\\', '\\'),
    ('\t', 't'),
    ('\n', 'n'),
    ('\r', 'r'),
];

fn line<'f>(
    out: &mut fmt::Formatter,
    keyword: &str,
    fields: impl IntoIterator<Item = &'f str>,
) -> fmt::Result {
    let mut text = keyword.to_owned();
    for field in fields {
        text.push('\t');
        for character in field.chars() {
            match ESCAPES.iter().find(|own| own.0 == character) {
                Some(&(_, letter)) => text.extend(['\\', letter]),
                None if chars::is_unprintable(character) => {
                    write!(text, "\\u{:X};", u32::from(character))?
                }
                None => text.push(character),
            }
        }
    }
    out.write_str(text.trim_end_matches('\t'))?;
    out.write_char('\n')
}

fn strs<const N: usize>(fields: [&String; N]) -> impl Iterator<Item = &str> {
    fields.into_iter().map(String::as_str)
}

fn write_variables(out: &mut fmt::Formatter, keyword: &str, all: &[Variable]) -> fmt::Result {
    (all.iter()).try_for_each(|own| line(out, keyword, strs([&own.name, &own.value.text])))
}

impl Message {
    fn fields(&self) -> impl Iterator<Item = &str> {
        let parts = self
            .parts
            .iter()
            .flat_map(|(text, code)| strs([text, &code.text]));
        parts.chain(once(self.end.as_str()))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start(name) => line(out, "start", strs(name.each_ref())),
            Self::Attribute(name, value) => {
                line(out, "attribute", strs(name.each_ref()).chain([&**value]))
            }
            Self::Text(text) => line(out, "text", [&**text]),
            Self::End => line(out, "end", []),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        line(
            out,
            "rule",
            strs([&self.context.text, &self.id, &self.flag, &self.role]),
        )?;
        write_variables(out, "let", &self.variables)?;
        for own in &self.assertions {
            let labels = strs([
                &own.id,
                &own.flag,
                &own.role,
                &own.test.text,
                &own.subject.text,
                &own.diagnostics,
                &own.properties,
            ]);
            line(
                out,
                own.kind.name(),
                once(own.severity.name())
                    .chain(labels)
                    .chain(own.message.fields()),
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let binding = if self.is_version_1 { "xslt" } else { "xslt2" };
        line(
            out,
            "rules",
            [&self.name, binding, &self.phase, &self.title, &self.version],
        )?;
        for (prefix, namespace) in &self.namespaces {
            line(out, "ns", strs([prefix, namespace]))?;
        }
        write_variables(out, "let", &self.variables)?;
        for own in &self.functions {
            line(
                out,
                "function",
                strs([&own.name, &own.result.text, &own.body.text]),
            )?;
            write_variables(out, "param", &own.parameters)?;
        }
        for own in &self.keys {
            line(
                out,
                "key",
                strs([&own.name, &own.matches.text, &own.value.text]),
            )?;
        }
        for pieces in &self.literals {
            line(out, "literal", [])?;
            pieces.iter().try_for_each(|piece| piece.fmt(out))?;
        }
        for (keyword, all) in [
            ("diagnostic", &self.diagnostics),
            ("property", &self.properties),
        ] {
            for own in all {
                line(
                    out,
                    keyword,
                    strs([&own.id, &own.language, &own.role]).chain(own.message.fields()),
                )?;
            }
        }
        for own in &self.patterns {
            line(out, "pattern", strs([&own.id, &own.title]))?;
            write_variables(out, "let", &own.variables)?;
            own.rules.iter().try_for_each(|rule| rule.fmt(out))?;
        }
        for (address, text) in &self.code_lists {
            line(out, "list", [&**address])?;
            text.split_terminator('\n')
                .try_for_each(|own| line(out, "|", [own]))?;
        }
        Ok(())
    }
}

/// The fields of a line that have not been read yet.
struct Fields<'l>(std::str::Split<'l, char>);

impl Fields<'_> {
    fn text(&mut self) -> String {
        let (mut rest, mut text) = (self.0.next().unwrap_or(""), String::new());
        while let Some((plain, after)) = rest.split_once('\\') {
            let short = || {
                ESCAPES
                    .iter()
                    .find_map(|&(meant, letter)| Some((meant, after.strip_prefix(letter)?)))
            };
            let coded = || {
                let (code, later) = after.strip_prefix('u')?.split_once(';')?;
                Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, later))
            };
            let meant;
            (meant, rest) = short().or_else(coded).unwrap_or(('\\', after));
            text.push_str(plain);
            text.push(meant);
        }
        text + rest
    }

    fn code(&mut self) -> Code {
        Code {
            text: self.text(),
            origin: 0,
        }
    }

    fn name(&mut self) -> [String; 3] {
        [self.text(), self.text(), self.text()]
    }

    fn variable(&mut self) -> Variable {
        Variable {
            name: self.text(),
            value: self.code(),
        }
    }

    fn message(&mut self) -> Message {
        let mut parts = Vec::new();
        loop {
            match (self.text(), self.code()) {
                (end, code) if code.text.is_empty() => return Message { parts, end },
                part => parts.push(part),
            }
        }
    }

    fn remark(&mut self) -> Remark {
        Remark {
            id: self.text(),
            language: self.text(),
            role: self.text(),
            message: self.message(),
        }
    }

    fn rule(&mut self) -> Rule {
        Rule {
            context: self.code(),
            id: self.text(),
            flag: self.text(),
            role: self.text(),
            ..Rule::default()
        }
    }

    fn assertion(&mut self, kind: FindingKind) -> Option<Assertion> {
        Some(Assertion {
            kind,
            severity: Severity::named(&self.text())?,
            id: self.text(),
            flag: self.text(),
            role: self.text(),
            test: self.code(),
            subject: self.code(),
            diagnostics: self.text(),
            properties: self.text(),
            message: self.message(),
        })
    }
}

impl RuleSet {
    /// Reads any number of sets. The error is the number of a line that is no record, from 1.
    pub fn from_records(text: &str) -> Result<Vec<Self>, usize> {
        let mut all = Vec::new();
        for (record, number) in text.lines().zip(1_usize..).filter(|own| !own.0.is_empty()) {
            let mut fields = Fields(record.split('\t'));
            let keyword = fields.0.next().unwrap_or("");
            all.extend((keyword == "rules").then(Self::default));
            all.last_mut()
                .and_then(|set| set.add(keyword, fields))
                .ok_or(number)?;
        }
        Ok(all)
    }

    fn last_rule(&mut self) -> Option<&mut Rule> {
        self.patterns.last_mut()?.rules.last_mut()
    }

    fn add(&mut self, keyword: &str, mut fields: Fields) -> Option<()> {
        match keyword {
            "rules" => {
                (self.name, self.is_version_1) = (fields.text(), fields.text() == "xslt");
                [self.phase, self.title, self.version] =
                    [fields.text(), fields.text(), fields.text()];
            }
            "ns" => self.namespaces.push((fields.text(), fields.text())),
            "let" => match self.patterns.last_mut() {
                None => &mut self.variables,
                Some(Pattern {
                    rules, variables, ..
                }) => rules
                    .last_mut()
                    .map_or(variables, |rule| &mut rule.variables),
            }
            .push(fields.variable()),
            "function" => self.functions.push(Function {
                name: fields.text(),
                result: fields.code(),
                body: fields.code(),
                parameters: Vec::new(),
            }),
            "param" => self
                .functions
                .last_mut()?
                .parameters
                .push(fields.variable()),
            "key" => self.keys.push(Key {
                name: fields.text(),
                matches: fields.code(),
                value: fields.code(),
            }),
            "literal" => self.literals.push(Vec::new()),
            "start" => self.literals.last_mut()?.push(Piece::Start(fields.name())),
            "attribute" => self
                .literals
                .last_mut()?
                .push(Piece::Attribute(fields.name(), fields.text())),
            "text" => self.literals.last_mut()?.push(Piece::Text(fields.text())),
            "end" => self.literals.last_mut()?.push(Piece::End),
            "diagnostic" => self.diagnostics.push(fields.remark()),
            "property" => self.properties.push(fields.remark()),
            "pattern" => self.patterns.push(Pattern {
                id: fields.text(),
                title: fields.text(),
                ..Pattern::default()
            }),
            "rule" => self.patterns.last_mut()?.rules.push(fields.rule()),
            "assert" => self
                .last_rule()?
                .assertions
                .push(fields.assertion(FindingKind::Assert)?),
            "report" => self
                .last_rule()?
                .assertions
                .push(fields.assertion(FindingKind::Report)?),
            "list" => self.code_lists.push((fields.text(), String::new())),
            "|" => self.code_lists.last_mut()?.1.extend([&fields.text(), "\n"]),
            _ => return None,
        }
        Some(())
    }
}
