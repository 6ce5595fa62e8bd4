//! Giving errors their place, and handing them over.

use super::{Engine, Expanded};
use crate::limits::exceeded;
use crate::names::Prefixes;
use crate::tables::{OTHER_NAMESPACE, START};
use crate::xml::{Mark, Position, Reader};
use crate::{Cause, Error, ErrorKind};

/// The faults that the mender has not yet taken. Most need no words, which would cost much memory.
pub(super) struct FaultLog {
    faults: Vec<Fault>,
    errors_left: usize,
}

pub(crate) struct Fault {
    pub cause: Cause,
    /// The attribute that it is about, as a place in the start tag.
    pub attribute: Option<usize>,
    pub error: Option<Error>,
}

impl FaultLog {
    /// Only the first so many faults get an error.
    pub(super) fn new(errors_left: usize) -> Self {
        let faults = Vec::new();
        Self {
            faults,
            errors_left,
        }
    }
}

/// Where the thing being checked stands.
#[derive(Clone, Copy)]
pub(super) enum Site<'s> {
    Read(&'s Reader, Mark),
    /// The prefixes in scope, and the attribute's local name if it is one.
    Written(&'s dyn Prefixes, Option<&'s str>),
}

impl<'s> Site<'s> {
    #[inline]
    pub(super) fn prefixes(&self) -> &'s dyn Prefixes {
        match *self {
            Self::Read(reader, _) => reader.namespaces(),
            Self::Written(prefixes, _) => prefixes,
        }
    }

    pub(super) fn position(&self) -> Option<Position> {
        match *self {
            Self::Read(reader, mark) => Some(reader.position(mark)),
            Self::Written(..) => None,
        }
    }

    /// The token at hand, in place of the last start tag.
    pub(super) fn at_token(&self) -> Self {
        match *self {
            Self::Read(reader, _) => Self::Read(reader, Mark::Token),
            written => written,
        }
    }

    /// Whether the start tag that is being read has an attribute of this name, before or after.
    pub(super) fn has_attribute(&self, name: (&str, &str)) -> bool {
        let Self::Read(reader, _) = *self else {
            return false;
        };
        let mut names = (0..reader.attribute_count()).map(|index| reader.attribute(index).0);
        names.any(|own| (reader.namespaces().bound(own.binding), own.local()) == name)
    }

    pub(super) fn attribute(&self) -> Option<&'s str> {
        match *self {
            Self::Read(reader, Mark::Attribute(index)) => Some(reader.attribute(index).0.local()),
            Self::Read(..) => None,
            Self::Written(_, attribute) => attribute,
        }
    }
}

impl Engine<'_> {
    /// The local names of the open elements, such as `/order/line[2]`.
    pub(super) fn path(&self) -> String {
        let mut undeclared = self.undeclared_names.split('\0').skip(1);
        let mut path = String::new();
        for (depth, frame) in self.frames.iter().enumerate() {
            let name = match frame.element {
                Some(id) => self.expanded(self.tables.element(id).name),
                None => Expanded {
                    number: OTHER_NAMESPACE,
                    namespace: "",
                    local: undeclared.next().unwrap_or_default(),
                },
            };
            self.push_step(&mut path, depth, name);
        }
        path
    }

    /// The path to the last child of the innermost open element.
    pub(super) fn path_to_child(&self, name: Expanded) -> String {
        let mut path = self.path();
        self.push_step(&mut path, self.frames.len(), name);
        path
    }

    /// Appends an element that has `depth` ancestors, with its number if it could have namesakes.
    fn push_step(&self, path: &mut String, depth: usize, name: Expanded) {
        path.extend(["/", name.local]);
        let Some(parent) = self.frames[..depth].last() else {
            return;
        };
        let model = &parent.r#type.model;
        let leaves = model
            .automaton
            .named
            .get(name.number, name.local)
            .map_or(&[][..], |named| named.leaves());
        let matched = model.nodes()[parent.state.node as usize].leaves.start;
        let may_repeat = match leaves {
            [] => parent.state.node != START && model.outermost_repeat(matched).is_some(),
            [only] => model.outermost_repeat(*only).is_some(),
            _ => true,
        };
        let number = self
            .siblings
            .count(parent.children, leaves, depth, name.local);
        if number > u64::from(!may_repeat) {
            *path += &format!("[{number}]");
        }
    }

    pub(super) fn path_to(&self, site: &Site) -> String {
        match site.attribute() {
            Some(attribute) => format!("{}/@{attribute}", self.path()),
            None => self.path(),
        }
    }

    /// Adds the position and the path, where `error` has none yet.
    pub(super) fn place(&self, mut error: Error, site: &Site) -> Error {
        if error.line().is_none()
            && error.node().is_none()
            && let Some(position) = site.position()
        {
            error = position.locate(error);
        }
        match error.path().is_some() || self.frames.is_empty() {
            true => error,
            false => error.with_path(self.path_to(site)),
        }
    }

    /// Whether one more error could be handed over.
    pub(super) fn has_room(&self) -> bool {
        let are_more_wanted = self.all_errors && self.found.len() <= self.limits.errors;
        self.fault_log.is_none() && (self.found.is_empty() || are_more_wanted)
    }

    #[cold]
    pub(super) fn report(&mut self, site: &Site, error: impl FnOnce(&Self) -> Error) {
        self.report_as(Cause::Other, site, error);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report_as(
        &mut self,
        cause: Cause,
        site: &Site,
        error: impl FnOnce(&Self) -> Error,
    ) {
        #[cfg(feature = "xsd11")]
        {
            self.watch.errors += 1;
        }
        let is_wanted =
            (self.fault_log.as_ref()).map_or(self.has_room(), |log| log.errors_left > 0);
        let error = is_wanted.then(|| error(self));
        self.keep(cause, site, error);
    }

    fn keep(&mut self, cause: Cause, site: &Site, error: Option<Error>) {
        let error = error.map(|error| self.place(error.with_cause(cause), site));
        let Some(log) = &mut self.fault_log else {
            return self.found.extend(error);
        };
        let attribute = match *site {
            Site::Read(_, Mark::Attribute(index)) => Some(index),
            _ => None,
        };
        log.errors_left = log.errors_left.saturating_sub(1);
        log.faults.push(Fault {
            cause,
            attribute,
            error,
        });
    }

    pub(super) fn take_faults(&mut self) -> impl Iterator<Item = Fault> {
        (self.fault_log.iter_mut()).flat_map(|log| log.faults.drain(..))
    }

    /// Notes what a lenient read leaves out or mends.
    #[cold]
    pub(super) fn skip(&mut self, site: &Site, reason: impl FnOnce(&Self) -> Error) {
        let limit = self.limits.errors;
        let note = match self.skipped.len().cmp(&limit) {
            std::cmp::Ordering::Less => reason(self),
            std::cmp::Ordering::Equal => exceeded("errors", limit, "more is skipped from here on"),
            std::cmp::Ordering::Greater => return,
        };
        let note = self.place(note, site);
        self.skipped.push(note);
    }

    /// Hands over what has been found since the last call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn verdict(&mut self) -> Result<(), Error> {
        match self.found.is_empty() {
            true => Ok(()),
            false => self.hand_over(),
        }
    }

    #[cold]
    fn hand_over(&mut self) -> Result<(), Error> {
        let errors = self.found.drain(..);
        errors.reduce(Error::followed_by).map_or(Ok(()), Err)
    }

    /// Follows `first` with what `more` finds, if all errors are wanted, until it finds none, one
    /// of them ends the read, or there are too many.
    pub(super) fn gather(
        first: Error,
        limit: Option<usize>,
        mut more: impl FnMut() -> Result<(), Error>,
    ) -> Error {
        let Some(limit) = limit.map(|limit| limit.max(1)) else {
            return first;
        };
        let (first, mut later) = first.split();
        let mut go_on = later.iter().chain([&first]).all(is_recoverable);
        while go_on
            && later.len() < limit
            && let Err(error) = more()
        {
            go_on = error.all().all(is_recoverable);
            let (next, rest) = error.split();
            later.push(next);
            later.extend(rest);
        }
        if later.len() >= limit {
            later.truncate(limit - 1);
            later.push(exceeded("errors", limit, "there are more errors"));
        }
        later.into_iter().fold(first, Error::followed_by)
    }
}

fn is_recoverable(error: &Error) -> bool {
    error.kind() == ErrorKind::Invalid
}
