//! Style sheets, and the style that they give each move.

mod moves;
mod sheet;

pub use moves::{StyledItem, StyledMove};
pub use sheet::StyleSheet;
