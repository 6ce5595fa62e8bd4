//! Move styles by name, and how several become one.

use std::collections::BTreeMap;
use std::mem::discriminant;

use chess_cif::UnknownStyle;
use chess_cif::relaxed::{
    ArchiveData, ArchiveDataItem, MoveStyle, MoveStyleId, MoveStyleItem, PredefinedMoveStyle,
};

use crate::error::{Error, of_xml};

/// Move styles by name. [`StyleSheet::apply`] gives the style of each move of a game.
///
/// The styles are those of `chess_cif::relaxed`, since a move can be both bold and red. Collect a
/// sheet from styles, or get an archive's from [`Reader::into_styles`](crate::Reader::into_styles).
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StyleSheet {
    styles: BTreeMap<String, MoveStyle>,
}

impl StyleSheet {
    /// The sheet that `cif show` uses when it has no other.
    pub fn built_in() -> Self {
        Self::from_xml(include_str!("built_in.xml")).expect("a test reads the built-in sheet")
    }

    /// Reads an element, of any name, that holds `movestyle` elements as an archive's `data` does.
    ///
    /// # Errors
    /// If it breaks the schema, or two free styles have the same name.
    pub fn from_xml(xml: &str) -> Result<Self, Error> {
        let entries = ArchiveData::from_xml(xml)
            .map_err(|error| of_xml(&error))?
            .items;
        let styles = Vec::from_iter(entries.into_iter().filter_map(|entry| match entry {
            ArchiveDataItem::Movestyle(style) => Some(style),
            _ => None,
        }));
        MoveStyle::check_names(&styles).map_err(|error| of_xml(&error))?;
        Ok(styles.into_iter().collect())
    }

    /// Whether the sheet has no style.
    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }

    /// Adds the styles of `other`. Each replaces the style of the same name.
    #[must_use]
    pub fn overridden_by(mut self, other: Self) -> Self {
        self.styles.extend(other.styles);
        self
    }

    /// A warning for each name that looks predefined and is not, such as `:BadMoves`.
    pub fn warnings(&self) -> impl Iterator<Item = UnknownStyle> {
        (self.styles.values()).filter_map(|style| style.identifier.warning())
    }

    /// One style with the properties of all those named. The higher priority wins, and among equals
    /// the later name.
    pub(super) fn merged(&self, names: &[MoveStyleId]) -> MoveStyle {
        let mut styles = Vec::from_iter(names.iter().filter_map(|it| self.styles.get(it.as_str())));
        styles.sort_by_key(|style| style.priority().unwrap_or(0));
        let top = styles.last().map(|style| style.identifier.clone());
        let mut merged = MoveStyle::new(top.unwrap_or(PredefinedMoveStyle::Basic.into()));
        for property in styles.iter().flat_map(|style| &style.items) {
            if !matches!(
                property,
                MoveStyleItem::Priority(_) | MoveStyleItem::Description(_)
            ) {
                set(&mut merged, property.clone());
            }
        }
        merged
    }
}

/// Font styles add up. Any other property replaces the earlier one of its kind.
fn set(style: &mut MoveStyle, property: MoveStyleItem) {
    style.items.retain(|earlier| match earlier {
        MoveStyleItem::Fontstyle(_) => *earlier != property,
        _ => discriminant(earlier) != discriminant(&property),
    });
    style.items.push(property);
}

/// Styles of one name become one style. That is how the published schema, with its one property a
/// style, can make a predefined style both bold and red.
impl FromIterator<MoveStyle> for StyleSheet {
    fn from_iter<Styles: IntoIterator<Item = MoveStyle>>(styles: Styles) -> Self {
        let mut sheet = Self::default();
        for MoveStyle {
            identifier, items, ..
        } in styles
        {
            let slot = sheet.styles.entry(identifier.as_str().to_owned());
            let style = slot.or_insert_with(|| MoveStyle::new(identifier));
            items.into_iter().for_each(|property| set(style, property));
        }
        sheet
    }
}
