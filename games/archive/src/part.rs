//! The pieces in which an archive is read and written.

use chess_cif::{
    AnyAttribute, AnyElement, ArchiveDataItem, ArchiveDocument, ArchiveInfo, Game, IndexItem,
    MoveStyle, NamebaseItem, relaxed,
};

/// A piece of an archive. Data, a namebase or an index may be large, so each comes as its start
/// and then its entries.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// A game.
    Game(Box<Game>),
    /// A text that stands among the games.
    Document(Box<ArchiveDocument>),
    /// A `data` section starts.
    Data,
    /// A move style or other entry of the `data` section.
    DataEntry(Box<ArchiveDataItem>),
    /// A `namebase` section with these attributes starts.
    Namebase(Vec<AnyAttribute>),
    /// An entry of the `namebase` section.
    NamebaseEntry(Box<NamebaseItem>),
    /// An `index` section with these attributes starts.
    Index(Vec<AnyAttribute>),
    /// An entry of the `index` section.
    IndexEntry(Box<IndexItem>),
    /// What the archive says about itself. It comes last.
    Info(ArchiveInfo),
    /// An entry of the `data` section that is a move style with several properties. Only
    /// [`Parts::relaxed`](crate::Parts::relaxed) gives one.
    RelaxedStyle(Box<relaxed::MoveStyle>),
    /// A section of a kind that the schema has gained, and that has no variant here.
    OtherSection(Box<AnyElement>),
}

impl Part {
    /// A style as a part that the published schema allows, if there is one.
    pub(crate) fn of_style(style: relaxed::MoveStyle) -> Self {
        match MoveStyle::try_from(&style) {
            Ok(style) => Self::DataEntry(Box::new(ArchiveDataItem::Movestyle(style))),
            Err(_) => Self::RelaxedStyle(Box::new(style)),
        }
    }

    /// The style that this part defines, if it defines a valid one.
    pub(crate) fn style(&self) -> Option<relaxed::MoveStyle> {
        match self {
            Self::RelaxedStyle(style) => Some((**style).clone()),
            Self::DataEntry(entry) => match &**entry {
                ArchiveDataItem::Movestyle(style) => style.try_into().ok(),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A section that is read and written an entry at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Data,
    Namebase,
    Index,
}

/// The value of an attribute without a namespace.
pub(crate) fn attribute<'a>(attributes: &'a [AnyAttribute], local: &str) -> Option<&'a str> {
    let is_it = |one: &&AnyAttribute| one.name.namespace().is_empty() && one.name.local() == local;
    attributes.iter().find(is_it).map(|one| one.value.as_str())
}

/// Whether an index with these attributes is a bare list, which refers to no game.
pub(crate) fn is_listing(attributes: &[AnyAttribute]) -> bool {
    attribute(attributes, "type") == Some("listing")
}
