//! The one validator, and its two drivers: [`Cursor`] feeds it from text or a tree, and [`Validator`]
//! from a value that is being written.
//!
//! The engine never stops at an error. It notes it, recovers, and leaves it to the driver to collect.

mod attributes;
mod automaton;
mod children;
#[cfg(feature = "xsd11")]
mod conditions;
mod counts;
mod cursor;
mod elements;
mod matching;
mod messages;
mod other_names;
mod references;
mod report;
mod siblings;
mod validator;
mod values;
#[cfg(feature = "xsd11")]
mod wildcards;

pub use crate::xml::Event;
pub use cursor::{CheckedAttribute, Cursor, Taken};
pub use elements::derives;
pub(crate) use matching::{Fit, Matching, match_children};
pub(crate) use references::missing_id;
pub(crate) use report::Fault;
pub use validator::{Name, Validator};

use crate::identity::Observer;
use crate::limits::USUAL_COUNT;
use crate::tables::{Constraint, Tables, Type};
use crate::{Error, Limits, ReadOptions};
use automaton::{Counters, State};
use references::References;
use report::Site;

/// What the outermost element must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    /// Any global element, or one with an `xsi:type`.
    Document,
    /// This element.
    Element(u32),
    /// Any name, with this type. References to things outside it stay unchecked.
    Type(u32),
    /// Anything. Only the XML itself is checked.
    Unchecked,
}

/// The name of an element or attribute.
#[derive(Clone, Copy)]
struct Expanded<'n> {
    /// The number of `namespace` in the tables.
    number: u32,
    namespace: &'n str,
    local: &'n str,
}

/// What a start tag's `xsi:` attributes ask for.
#[derive(Clone, Copy, Default)]
struct Xsi<'n> {
    r#type: Option<(&'n str, &'n str)>,
    nil: Option<bool>,
}

/// What an open element may hold. It begins like [`crate::tables::Content`], so converting is a copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Holds {
    Elements,
    Mixed,
    /// A value of this simple type.
    Value(u32),
    Nothing,
    Nil,
    /// Nothing in it is validated.
    Anything,
}

/// An open element.
struct Frame<'a> {
    element: Option<u32>,
    type_id: u32,
    r#type: &'a Type,
    constraint: Option<&'a Constraint>,
    holds: Holds,
    state: State,
    children: siblings::Tally,
    /// Its last child was refused, so the gap that this may leave is no error of its own.
    recovering: bool,
    text_refused: bool,
}

struct Engine<'a> {
    tables: &'a Tables,
    root: Root,
    limits: Limits,
    all_errors: bool,
    lenient: bool,
    frames: Vec<Frame<'a>>,
    counters: Counters,
    siblings: siblings::Siblings,
    other_names: other_names::OtherNames,
    /// A zero byte and a name for each open element that has no declaration to take it from.
    undeclared_names: String,
    /// The leaf that the last element matched in its parent's model.
    particle: u32,
    attributes: attributes::Seen,
    /// The innermost element's text, if it comes in pieces and is needed whole.
    pieces: String,
    scratch: String,
    keys: [Vec<u8>; 2],
    references: References,
    observer: Observer<'a>,
    #[cfg(feature = "xsd11")]
    watch: conditions::Watch<'a>,
    #[cfg(feature = "xsd11")]
    selection: conditions::Selection,
    /// Errors that the driver has not yet collected.
    found: Vec<Error>,
    /// Takes the place of `found` for the mender.
    fault_log: Option<report::FaultLog>,
    /// What a lenient read has left out or mended.
    skipped: Vec<Error>,
}

impl<'a> Engine<'a> {
    fn new(tables: &'a Tables, root: Root, options: &ReadOptions) -> Self {
        Self {
            tables,
            root,
            limits: options.limits.clone(),
            all_errors: options.all_errors,
            lenient: options.lenient,
            frames: Vec::with_capacity(USUAL_COUNT),
            counters: Counters::new(options.limits.ambiguity),
            siblings: siblings::Siblings::default(),
            other_names: other_names::OtherNames::new(options),
            undeclared_names: String::new(),
            particle: 0,
            attributes: attributes::Seen::default(),
            pieces: String::new(),
            scratch: String::new(),
            keys: Default::default(),
            references: References::new(options.mend_values),
            observer: Observer::new(&tables.identity, options.limits.errors),
            #[cfg(feature = "xsd11")]
            watch: Default::default(),
            #[cfg(feature = "xsd11")]
            selection: Default::default(),
            found: Vec::new(),
            fault_log: None,
            skipped: Vec::new(),
        }
    }

    /// What the innermost open element may hold.
    #[inline]
    fn holds(&self) -> Holds {
        self.frames
            .last()
            .map_or(Holds::Elements, |frame| frame.holds)
    }
}
