//! Typed, validated CIF, the Chess Interchange Format, generated from its XML Schema.
//!
//! Reading validates, and so does writing. A simple value such as an [`RgbColor`] cannot exist
//! unless it is valid.
//!
//! ```
//! use chess_cif::{GameFlag, GameFlags, MoveStyle, MoveStyleChoice, RgbColor};
//!
//! let mut style = MoveStyle::new(":BadMove".parse()?);
//! style.choice = Some(MoveStyleChoice::Foreground("C0392B".parse()?));
//! assert_eq!(MoveStyle::from_xml(&style.to_xml("style")?)?, style);
//! assert_eq!(style.foreground(), Some(&RgbColor::rgb(0xC0, 0x39, 0x2B)));
//! assert!("C0392".parse::<RgbColor>().is_err());
//!
//! let mut flags = GameFlags::from_xml("<flags><annotated/></flags>")?;
//! flags.insert(GameFlag::Novelty);
//! assert_eq!(flags.to_xml("flags")?, "<flags><annotated/><novelty/></flags>");
//! # Ok::<(), chess_cif::Error>(())
//! ```
//!
//! [`MoveStyle`] and [`GameFlags`] follow the published schema. The rest of an archive, which
//! [`read`] and [`write()`] take whole and [`elements::CIF`] section by section, is declared by this
//! project: each of those types says whether it was seen in the specification or inferred.
//!
//! | Feature | Effect |
//! |---|---|
//! | `generate` (default) | Generates the model at build time. Without it, the same code is compiled from a checked-in file and nothing is needed at build time |
//! | `relaxed` | Adds the module `relaxed`, in which a style may have several properties |

mod application;
mod prose;
#[cfg(feature = "relaxed")]
pub mod relaxed;
mod style_names;

#[cfg(feature = "generate")]
include!(concat!(env!("OUT_DIR"), "/cif.rs"));
#[cfg(not(feature = "generate"))]
include!("../generated/cif.rs");

pub use application::Application;
pub use style_names::{StyleNames, UnknownStyle};
pub use xsdc_runtime::{
    self as runtime, AnyAttribute, AnyContent, AnyElement, AnyNode, Document, Element,
    ElementContent, Error, ErrorKind, HexBinary, Integer, Limits, NonEmpty, QName, ReadOptions,
    StreamReader, StreamWriter, WriteOptions,
};

/// What the two models call differently, for `prose`.
use MoveStyleChoice as Property;

impl MoveStyle {
    /// The style's one property, if it has one.
    pub fn properties(&self) -> &[MoveStyleChoice] {
        self.choice.as_slice()
    }

    /// Bold, italic and so on.
    pub fn font_styles(&self) -> impl Iterator<Item = FontStyle> {
        let styles: &[FontStyle] = match &self.choice {
            Some(MoveStyleChoice::Fontstyle(styles)) => styles,
            _ => &[],
        };
        styles.iter().copied()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/cif.md")]
struct ManualPage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
