//! Moving the window: on through the input, and into and out of entities.

use super::{Mark, Reader, State};
use crate::Error;
use crate::limits::exceeded;
use crate::position::{Locator, Position};
use crate::xml::decode::CHUNK;
use crate::xml::scanner::{NameSpan, Scan, Stop, cut_entity};
use crate::xml::window::Window;
use crate::xml::{Supply, ill_formed};

/// Above this size an unfinished token doubles the window, so that starting it over stays linear.
const LONG_TOKEN: usize = 256;

pub(super) struct Suspended {
    window: Window,
    at: usize,
    floor: usize,
    /// Where the outermost reference stands: everything in an entity is reported there.
    position: Position,
}

impl Reader {
    pub(super) fn position_at(&self, offset: usize) -> Position {
        match self.suspended.last() {
            Some(outer) => outer.position,
            None => self.locator.find(&self.window, offset),
        }
    }

    /// Deals with an unreadable token. True if it should be tried again, false at the document's end.
    #[cold]
    pub(super) fn resume(&mut self, input: &mut dyn Supply, stop: Stop) -> Result<bool, Error> {
        let result = match stop {
            Stop::More if self.suspended.is_empty() => self.read_more(input),
            Stop::More => self.leave_entity().map(|()| true),
            Stop::Fault(_) => Err(stop),
        };
        match result {
            Ok(more) => Ok(more),
            Err(Stop::More) => Ok(true),
            Err(Stop::Fault(fault)) => {
                self.state = State::Failed;
                let (offset, error) = *fault;
                Err(self.position_at(offset).locate(error))
            }
        }
    }

    /// Lets go of everything that points into the window.
    fn release_window(&mut self) {
        if self.doctype.entities.mends.are_on() {
            self.locate_mends();
        }
        self.tag_position = self.position(Mark::StartTag);
        self.open.save(&self.window);
        self.tag.name = NameSpan::default();
        self.tag.attributes.clear();
        (self.token_start, self.text) = (0, 0..0);
    }

    fn read_more(&mut self, input: &mut dyn Supply) -> Scan<bool> {
        let unfinished = self.window.len() - self.at;
        self.check_size(self.window.len())?;
        // After the root there is mostly nothing, and so no need to count the lines so far.
        if self.state != State::Epilog || self.is_one_of_several || self.at > CHUNK {
            self.drop_what_is_read()?;
        }
        self.token_start = self.at;
        let wanted = match unfinished < LONG_TOKEN {
            true => 1,
            false => unfinished.min((self.limits.text_size - unfinished).saturating_add(1)),
        };
        let appended = input.append(
            self.window.unpadded(),
            wanted,
            &mut self.doctype.entities.mends,
        );
        self.window.pad();
        self.xml_1_1 = input.xml_1_1();
        match appended {
            Ok(true) => Ok(true),
            Ok(false) => self.check_complete().map(|()| false),
            Err(error) => Err(Stop::at(self.window.len(), error)),
        }
    }

    fn drop_what_is_read(&mut self) -> Scan<()> {
        self.check_only_ascii(true)?;
        self.release_window();
        self.locator = Locator::new(self.locator.find(&self.window, self.at));
        self.window.unpadded().drain(..self.at);
        self.passed += self.at;
        self.at = 0;
        Ok(())
    }

    /// Refuses the current token if running to `end` makes it too long.
    #[inline]
    pub(super) fn check_size(&self, end: usize) -> Scan<()> {
        let limit = self.limits.text_size;
        match end - self.at > limit {
            true => Err(Stop::at(
                self.at,
                exceeded("text_size", limit, "this markup is too long"),
            )),
            false => Ok(()),
        }
    }

    fn check_complete(&self) -> Scan<()> {
        let error = if self.window[self.at..].starts_with('<') {
            ill_formed("the document ends in the middle of the markup that starts here")
        } else if self.open.depth() > 0 {
            ill_formed("the document ends too early").with_expected(self.expected_end_tag())
        } else if self.state != State::Epilog {
            ill_formed("the document has no root element")
        } else {
            return Ok(());
        };
        Err(Stop::at(self.at, error))
    }

    pub(super) fn expected_end_tag(&self) -> String {
        let name = String::from_utf8_lossy(self.open.innermost(&self.window));
        format!("`</{name}>`")
    }

    /// Goes into the entity whose reference runs from the current offset to `end`.
    #[cold]
    pub(super) fn enter_entity(&mut self, end: usize) -> Scan<()> {
        let name = &self.window[self.at + 1..end - 1];
        let text = (self.doctype.entities.open(name)).map_err(|error| Stop::at(self.at, error))?;
        self.release_window();
        let position = self.position_at(self.at);
        self.suspended.push(Suspended {
            window: std::mem::replace(&mut self.window, Window::from(&*text)),
            at: end,
            floor: std::mem::replace(&mut self.floor, self.open.depth()),
            position,
        });
        self.at = 0;
        Ok(())
    }

    fn leave_entity(&mut self) -> Scan<()> {
        let name = self.doctype.entities.close();
        if self.at < self.window.len() || self.open.depth() > self.floor {
            return Err(Stop::at(self.at, cut_entity(&name)));
        }
        self.release_window();
        if let Some(outer) = self.suspended.pop() {
            (self.window, self.at, self.floor) = (outer.window, outer.at, outer.floor);
        }
        Ok(())
    }
}
