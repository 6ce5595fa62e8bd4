//! Move styles: their names and their properties.

use super::model::{
    Comment, MoveSign, MoveStyle, MoveStyleId, PredefinedMoveStyle, Property, RgbColor,
};
use crate::{Application, Error, StyleNames, UnknownStyle};

impl PredefinedMoveStyle {
    /// The applications that the schema's comment on this style lists.
    pub fn applications(self) -> impl Iterator<Item = Application> {
        Application::listed_in(self.schema_comment())
    }
}

impl From<PredefinedMoveStyle> for MoveStyleId {
    fn from(style: PredefinedMoveStyle) -> Self {
        Self::Predefined(style)
    }
}

impl MoveStyleId {
    /// The name as it is written.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Token(name) => name.as_str(),
            Self::Predefined(style) => style.as_str(),
        }
    }

    /// The predefined style of this name, even if it was built as a `Token`.
    pub fn predefined(&self) -> Option<PredefinedMoveStyle> {
        match self {
            Self::Token(name) => name.parse().ok(),
            Self::Predefined(style) => Some(*style),
        }
    }

    /// A warning if the name starts with a colon, as predefined ones do, and is none of them.
    pub fn warning(&self) -> Option<UnknownStyle> {
        UnknownStyle::of(self.as_str())
    }
}

/// The last property of one kind.
macro_rules! property {
    ($style:expr, $kind:ident) => {
        $style
            .properties()
            .iter()
            .rev()
            .find_map(|property| match property {
                Property::$kind(value) => Some(value),
                _ => None,
            })
    };
}

/// Where a style can repeat a property, the last one counts.
impl MoveStyle {
    /// The symbol shown beside the move.
    pub fn sign(&self) -> Option<&MoveSign> {
        property!(self, Sign)
    }

    /// The priority.
    pub fn priority(&self) -> Option<u8> {
        property!(self, Priority).copied()
    }

    /// The font size, as a percentage of the application's global font size.
    pub fn font_size_percent(&self) -> Option<u8> {
        property!(self, Fontsize).copied()
    }

    /// The size to draw in when the global font size is `global`, in the same unit.
    pub fn font_size(&self, global: f32) -> f32 {
        self.font_size_percent()
            .map_or(global, |percent| global * f32::from(percent) / 100.0)
    }

    /// The colour of the text.
    pub fn foreground(&self) -> Option<&RgbColor> {
        property!(self, Foreground)
    }

    /// The colour behind the text.
    pub fn background(&self) -> Option<&RgbColor> {
        property!(self, Background)
    }

    /// What the style is for.
    pub fn description(&self) -> Option<&Comment> {
        property!(self, Description)
    }

    /// Checks the names of a set of styles, and returns the warnings about them.
    /// [`StyleNames`] does the same for styles that come one at a time.
    ///
    /// # Errors
    ///
    /// Two free styles have the same name. [`Error::all`] gives every repeat.
    pub fn check_names<'a>(
        styles: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Vec<UnknownStyle>, Error> {
        let mut names = StyleNames::new();
        let (mut warnings, mut errors) = (Vec::new(), Vec::new());
        for Self { identifier, .. } in styles {
            errors.extend(names.insert(identifier.as_str()).err());
            warnings.extend(identifier.warning());
        }
        (errors.into_iter().reduce(Error::followed_by)).map_or(Ok(warnings), Err)
    }
}
