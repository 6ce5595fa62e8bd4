//! The rules about style names that the schema cannot state.

use std::collections::HashSet;
use std::fmt;

use crate::{Error, ErrorKind, PredefinedMoveStyle};

/// How many characters of a name are compared and shown. Predefined names are far shorter.
const SIGNIFICANT: usize = 80;

/// The names in a set of move styles, where no two free styles may be called the same.
///
/// ```
/// let mut names = chess_cif::StyleNames::new();
/// assert!(names.insert("Trap").is_ok());
/// assert!(names.insert("Trap").is_err());
/// assert!(names.contains("Trap") && names.contains(":BadMove"));
/// ```
#[derive(Debug, Clone, Default)]
pub struct StyleNames {
    free: HashSet<Box<str>>,
}

impl StyleNames {
    /// No free style yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a style's name, as [`MoveStyleId::as_str`](crate::MoveStyleId::as_str) gives it.
    /// Predefined names may repeat.
    ///
    /// # Errors
    ///
    /// A free style has this name already.
    pub fn insert(&mut self, name: &str) -> Result<(), Error> {
        if is_predefined(name) || self.free.insert(name.into()) {
            return Ok(());
        }
        let message = "another free move style has the same name";
        let error = Error::new(ErrorKind::Invalid, "cif-unique-style-name", message);
        Err(error.with_value(name).with_expected("a name of its own"))
    }

    /// Whether `name` is predefined or has been added.
    pub fn contains(&self, name: &str) -> bool {
        is_predefined(name) || self.free.contains(name)
    }
}

fn is_predefined(name: &str) -> bool {
    (PredefinedMoveStyle::ALL.iter()).any(|style| style.as_str() == name)
}

/// The warning for a name such as `:BadMoves`, which looks predefined and is not. It is valid, and
/// names a free style.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct UnknownStyle {
    name: String,
    nearest: PredefinedMoveStyle,
}

impl UnknownStyle {
    pub(crate) fn of(name: &str) -> Option<Self> {
        if !name.starts_with(':') || is_predefined(name) {
            return None;
        }
        let folded = significant(name).to_ascii_lowercase();
        let nearest = PredefinedMoveStyle::ALL.iter().min_by_key(|style| {
            let known = style.as_str().to_ascii_lowercase();
            // `:Bad` is nearer to `:BadMove` than to `:Basic`, although it takes more edits.
            let edits = strsim::osa_distance(&folded, &known);
            let is_shortened = edits > 1 && known.starts_with(&folded);
            (if is_shortened { 2 } else { edits }, edits)
        });
        Some(Self {
            name: name.into(),
            nearest: *nearest?,
        })
    }

    /// The name as it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The predefined style whose name is most like it.
    pub fn nearest(&self) -> PredefinedMoveStyle {
        self.nearest
    }
}

fn significant(name: &str) -> &str {
    let cut = name.char_indices().nth(SIGNIFICANT);
    cut.map_or(name, |(end, _)| &name[..end])
}

impl fmt::Display for UnknownStyle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = significant(&self.name);
        let cut = if shown.len() < self.name.len() {
            "…"
        } else {
            ""
        };
        write!(
            out,
            "`{}{cut}` is not a predefined move style; the nearest is `{}`",
            shown.escape_debug(),
            self.nearest
        )
    }
}

impl std::error::Error for UnknownStyle {}
