//! The engine, driven by a value that is being written.

use foldhash::HashSet;
use smol_str::SmolStr;

use super::values::Normalised;
use super::{Engine, Expanded, Holds, Root, Site, Xsi};
use crate::limits::too_deep;
use crate::names::{NoPrefixes, Prefixes};
use crate::tables::{NameId, Tables};
use crate::{Error, ErrorKind, ReadOptions};

const NOWHERE: Site = Site::Written(&NoPrefixes, None);

/// The name of an element or attribute.
#[derive(Debug, Clone, Copy)]
pub enum Name<'n> {
    Known(NameId),
    /// A namespace and a local name.
    Other(&'n str, &'n str),
}

/// Checks a document that is given one part at a time. After an error the walk may go on.
///
/// `trusted` text is known to fit its type; fixed values, IDs and keys still apply to it.
pub struct Validator<'a> {
    engine: Engine<'a>,
    /// The attributes of this element that were given by name, which nothing else keeps apart.
    others: HashSet<(SmolStr, SmolStr)>,
}

impl<'a> Validator<'a> {
    pub fn new(tables: &'a Tables, root: Root, options: &ReadOptions) -> Self {
        Self {
            engine: Engine::new(tables, root, options),
            others: HashSet::default(),
        }
    }

    /// Makes `name` a valid `xs:ENTITY`.
    pub fn declare_entity(&mut self, name: &str) {
        self.engine.references.entities.insert(name.into());
    }

    #[inline]
    fn expand<'n>(&self, name: Name<'n>) -> Expanded<'n>
    where
        'a: 'n,
    {
        match name {
            Name::Known(id) => self.engine.expanded(id),
            Name::Other(namespace, local) => {
                let number = self.engine.tables.namespace_number(namespace);
                Expanded {
                    number,
                    namespace,
                    local,
                }
            }
        }
    }

    /// Gives the namespace, local name and value of each attribute of the next element, for its
    /// alternatives to test. They are still to be checked after its start.
    #[cfg(feature = "xsd11")]
    pub fn foresee<'t>(
        &mut self,
        attributes: impl Iterator<Item = [&'t str; 3]>,
        prefixes: &dyn Prefixes,
    ) {
        self.engine.selection.foresee(attributes, prefixes);
    }

    /// The type of the innermost open element. `None` where nothing is validated.
    pub fn type_id(&self) -> Option<u32> {
        let frame = self.engine.frames.last()?;
        (frame.holds != Holds::Anything).then_some(frame.type_id)
    }

    /// Opens an element, even if it is refused.
    pub fn start(
        &mut self,
        name: Name,
        xsi_type: Option<(&str, &str)>,
        nil: Option<bool>,
    ) -> Result<(), Error> {
        if self.engine.frames.len() >= self.engine.limits.depth {
            self.engine
                .report(&NOWHERE, |engine| too_deep(&engine.limits));
        }
        if !self.others.is_empty() {
            self.others = HashSet::default();
        }
        let xsi = Xsi {
            r#type: xsi_type,
            nil,
        };
        let xsi = (xsi_type.is_some() || nil.is_some()).then_some(&xsi);
        self.engine.start(self.expand(name), xsi, &NOWHERE);
        self.engine.verdict()
    }

    /// The leaf that the last element matched in its parent's type.
    #[inline]
    pub fn particle(&self) -> u32 {
        self.engine.particle
    }

    /// Whether the innermost open element takes white space for indentation.
    pub fn holds_only_elements(&self) -> bool {
        self.engine.holds() == Holds::Elements
    }

    /// Checks an attribute, and says whether a reader would change its white space. Those given as
    /// [`Name::Known`] must each come only once, and before any other of that name.
    pub fn attribute(
        &mut self,
        name: Name,
        value: &str,
        trusted: bool,
        prefixes: &dyn Prefixes,
    ) -> Result<bool, Error> {
        let (expanded, mut is_normalised) = (self.expand(name), false);
        let site = Site::Written(prefixes, Some(expanded.local));
        if matches!(name, Name::Other(..)) && self.is_repeated(expanded) {
            let message = format!("the attribute {} is given twice", expanded.quoted());
            (self.engine).report(&site, |_| {
                Error::new(ErrorKind::Invalid, "well-formed", message)
            });
        } else {
            let checked = self.engine.attribute(expanded, value, trusted, &site);
            is_normalised =
                checked.is_some_and(|(_, text)| text != Normalised::Given(0..value.len()));
        }
        self.engine.verdict().map(|()| is_normalised)
    }

    fn is_repeated(&mut self, name: Expanded) -> bool {
        self.engine.has_attribute(name)
            || !(self.others).insert((name.namespace.into(), name.local.into()))
    }

    pub fn end_attributes(&mut self) -> Result<(), Error> {
        self.engine.end_attributes(&NOWHERE);
        self.engine.verdict()
    }

    pub fn text(&mut self, text: &str) -> Result<(), Error> {
        self.engine.text(text, &NOWHERE);
        self.engine.verdict()
    }

    pub fn end(&mut self, prefixes: &dyn Prefixes) -> Result<(), Error> {
        self.engine.end(&Site::Written(prefixes, None));
        self.engine.verdict()
    }

    /// Gives the element's whole text and closes it.
    pub fn value(
        &mut self,
        text: &str,
        trusted: bool,
        prefixes: &dyn Prefixes,
    ) -> Result<(), Error> {
        let Holds::Value(ty) = self.engine.holds() else {
            self.engine.text(text, &NOWHERE);
            return self.end(prefixes);
        };
        (self.engine).end_with_value(ty, text, trusted, &Site::Written(prefixes, None));
        self.engine.verdict()
    }

    /// Checks what only the whole document can show.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.engine.finish();
        self.engine.verdict()
    }

    /// The path to the innermost open element.
    pub fn path(&self) -> String {
        self.engine.path()
    }
}
