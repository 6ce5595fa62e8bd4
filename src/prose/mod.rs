//! Methods for what the specification says only in prose. This module is compiled once for each
//! model, so it reaches the generated types through `model` and never through `crate`.

mod color;
mod flag_text;
mod flags;
mod style;

mod model {
    pub(super) use super::super::{
        Comment, GameFlag, GameFlags, MoveSign, MoveStyle, MoveStyleId, PredefinedMoveStyle,
        Property, RgbColor,
    };
}
