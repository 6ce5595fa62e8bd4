//! What stands before and after the root element.

use super::{Event, Reader, State};
use crate::Error;
use crate::chars::is_space;
use crate::xml::bytes::end_of_space;
use crate::xml::doctype::Doctype;
use crate::xml::encoding::DECLARATION_SIZE;
use crate::xml::entities::Entities;
use crate::xml::scanner::{Scan, Scanner, Stop};
use crate::xml::{Supply, ill_formed};

impl Reader {
    /// Passes all that stands before the root. True if the root's start tag comes next.
    pub fn pass_prolog(&mut self, input: &mut dyn Supply) -> Result<bool, Error> {
        while matches!(self.state, State::Declaration | State::Prolog) {
            if let Err(stop) = self.outside_root() {
                self.resume(input, stop)?;
            }
        }
        Ok(self.state == State::Content && self.open.depth() == 0)
    }

    /// Reads one item outside the root element. The end of the document is the only event.
    #[cold]
    pub(super) fn outside_root(&mut self) -> Scan<Option<Event>> {
        match self.state {
            State::Declaration => return self.declaration().map(|()| None),
            State::Epilog if self.is_one_of_several => {
                return self.check_only_ascii(false).map(|()| Some(Event::Eof));
            }
            State::Failed => {
                let error = ill_formed("reading cannot go on after the error before");
                return Err(Stop::at(self.at, error));
            }
            _ => self.at = end_of_space(self.window.as_bytes(), self.at),
        }
        let mut scanner = Scanner::new(&self.window, self.at);
        if scanner.peek()? != b'<' {
            let line = self.window[self.at..].lines().next().unwrap_or_default();
            let error = ill_formed("text stands outside the root element").with_value(line);
            return Err(Stop::at(self.at, error));
        }
        let is_aside = scanner.aside()?;
        if !is_aside {
            if self.state == State::Epilog {
                let error = ill_formed("markup follows the root element");
                return Err(Stop::at(
                    self.at,
                    error.with_expected("the end of the document"),
                ));
            }
            if self.doctype.text.is_some() || !scanner.eat("<!DOCTYPE")? {
                let is_plain = self.doctype.attribute_lists.is_empty();
                self.plain_depth = if is_plain { self.limits.depth } else { 0 };
                Scanner::new(&self.window, self.at + 1).name_start()?;
                self.state = State::Content;
                return Ok(None);
            }
            self.doctype.read(&mut scanner)?;
            self.doctype.text = Some(self.window[self.at..scanner.at].into());
        }
        let end = scanner.at;
        self.check_size(end)?;
        if is_aside {
            self.found_aside(end);
        }
        self.at = end;
        Ok(None)
    }

    /// Moves to the start of the next of several documents; false if the input has ended.
    pub fn next_document(&mut self, input: &mut dyn Supply) -> Result<bool, Error> {
        (self.is_one_of_several, self.state) = (true, State::Epilog);
        let mut entities = std::mem::replace(&mut self.doctype.entities, Entities::new(0));
        entities.restart();
        self.doctype = Doctype::new(entities);
        while let Err(stop) = self.pass_separators() {
            if !self.resume(input, stop)? {
                return Ok(false);
            }
        }
        (self.state, self.sameness.encoding) = (State::Declaration, input.encoding());
        Ok(true)
    }

    /// Passes white space and byte order marks. Comments and instructions go with the next document.
    fn pass_separators(&mut self) -> Scan<()> {
        loop {
            self.at = end_of_space(self.window.as_bytes(), self.at);
            let mut scanner = Scanner::new(&self.window, self.at);
            let mut ahead = scanner;
            let is_declaration = ahead.eat("<?xml")? && is_space(ahead.peek()?);
            let is_mark = scanner.eat("\u{FEFF}")?;
            if is_declaration || !(is_mark || scanner.aside()?) {
                return Ok(());
            }
            let end = scanner.at;
            if !is_mark {
                self.found_aside(end);
            }
            self.at = end;
        }
    }

    fn declaration(&mut self) -> Scan<()> {
        let mut scanner = Scanner::new(&self.window, self.at);
        let mut end = self.at;
        let is_late = self.doctype.entities.mends.are_on() && scanner.spaces()?;
        if scanner.eat("<?xml")? && is_space(scanner.peek()?) {
            self.doctype.standalone = declaration_parts(&mut scanner)?;
            if is_late {
                let fault = ill_formed("white space stands before the XML declaration");
                let noted = self
                    .doctype
                    .entities
                    .mends
                    .forgive(self.at, fault, "left out");
                noted.map_err(|fault| Stop::at(self.at, fault))?;
            }
            if scanner.at - self.at > DECLARATION_SIZE {
                let error = ill_formed("the XML declaration is too long to find the encoding in");
                return Err(Stop::at(self.at, error));
            }
            end = scanner.at;
        }
        self.check_sameness(end)?;
        self.at = end;
        self.doctype.entities.xml_1_1 = self.xml_1_1;
        self.state = State::Prolog;
        Ok(())
    }
}

/// Passes what follows `<?xml`, and says whether the document stands alone.
fn declaration_parts(scanner: &mut Scanner) -> Scan<bool> {
    let is_version = |text: &str| {
        let minor = text.strip_prefix("1.").unwrap_or_default();
        !minor.is_empty() && minor.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_label = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(crate::chars::is_nc_name_byte)
    };
    if part(scanner, "version", is_version, "1.0 or 1.1")?.is_none() {
        scanner.spaces()?;
        return Err(scanner.unexpected("`version`"));
    }
    part(scanner, "encoding", is_label, "the name of an encoding")?;
    let is_answer = |text: &str| matches!(text, "yes" | "no");
    let standalone = part(scanner, "standalone", is_answer, "yes or no")?;
    scanner.spaces()?;
    match scanner.eat("?>")? {
        true => Ok(standalone == Some("yes")),
        false => Err(scanner.unexpected("`?>`")),
    }
}

/// Passes ` name="value"` if it comes next, and gives the value.
fn part<'t>(
    scanner: &mut Scanner<'t>,
    name: &str,
    is_valid: impl Fn(&str) -> bool,
    expected: &str,
) -> Scan<Option<&'t str>> {
    let mut ahead = *scanner;
    if !(ahead.spaces()? && ahead.eat(name)?) {
        return Ok(None);
    }
    ahead.equals()?;
    let (start, value) = (ahead.at, ahead.literal()?);
    if !is_valid(value) {
        let error = ill_formed(format!("the XML declaration's `{name}` is wrong"));
        return Err(Stop::at(
            start,
            error.with_value(value).with_expected(expected),
        ));
    }
    *scanner = ahead;
    Ok(Some(value))
}
