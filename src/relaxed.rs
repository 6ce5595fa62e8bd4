//! The same model, except that a move style may have any number of properties.
//!
//! As published, `MoveStyle` is a single choice, so a style cannot be both bold and red. This
//! module is generated from the same schema with that choice made to repeat. Its types are its
//! own; `TryFrom` carries a style from one model to the other.
//!
//! ```
//! use chess_cif::relaxed::{FontStyle, MoveStyle, RgbColor};
//!
//! let xml = "<style identifier='Loud'><fontstyle>bold</fontstyle><foreground>FF0000</foreground></style>";
//! let style = MoveStyle::from_xml(xml)?;
//! assert!(style.font_styles().eq([FontStyle::Bold]));
//! assert_eq!(style.foreground(), Some(&RgbColor::rgb(255, 0, 0)));
//! assert!(chess_cif::MoveStyle::try_from(&style).is_err());
//! # Ok::<(), chess_cif::Error>(())
//! ```

#[allow(clippy::duplicate_mod, reason = "each model gets the same methods")]
#[path = "prose/mod.rs"]
mod prose;

#[cfg(feature = "generate")]
include!(concat!(env!("OUT_DIR"), "/relaxed.rs"));
#[cfg(not(feature = "generate"))]
include!("../generated/relaxed.rs");

/// What the two models call differently, for `prose`.
use MoveStyleItem as Property;

use crate::{AnyElement, Error};

impl MoveStyle {
    /// The style's properties, in the order written.
    pub fn properties(&self) -> &[MoveStyleItem] {
        &self.items
    }

    /// Bold, italic and so on.
    pub fn font_styles(&self) -> impl Iterator<Item = FontStyle> {
        self.items.iter().filter_map(|property| match property {
            MoveStyleItem::Fontstyle(style) => Some(*style),
            _ => None,
        })
    }
}

/// Fails only for a style that is not valid as it is.
impl TryFrom<&crate::MoveStyle> for MoveStyle {
    type Error = Error;

    fn try_from(style: &crate::MoveStyle) -> Result<Self, Error> {
        AnyElement::from_value("movestyle", style)?.to_value()
    }
}

/// Fails for a style with more properties than the published schema allows.
impl TryFrom<&MoveStyle> for crate::MoveStyle {
    type Error = Error;

    fn try_from(style: &MoveStyle) -> Result<Self, Error> {
        AnyElement::from_value("movestyle", style)?.to_value()
    }
}
