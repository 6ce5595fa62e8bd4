//! The ways to castle, and the rights to do so.

use super::{Color, Square};

pub(super) const D_FILE: u8 = 3;
pub(super) const E_FILE: u8 = 4;

/// Where a king may castle from, and where it lands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CastlingStyle {
    Standard,
    Chess960,
    /// FICS's wild/0 and wild/1: a king on the d file castles in mirror image.
    Wild,
}

/// A side of the board, named by its outer file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Wing {
    H,
    A,
}

impl Wing {
    /// In the order of a FEN.
    pub(crate) const BOTH: [Self; 2] = [Self::H, Self::A];

    pub(super) fn corner_file(self) -> u8 {
        match self {
            Self::H => 7,
            Self::A => 0,
        }
    }

    pub(super) fn toward(king: Square, file: u8) -> Self {
        if file > king.file() { Self::H } else { Self::A }
    }
}

/// For each side and wing that may still castle, the file where its rook stands or would stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Rights([[Option<u8>; 2]; 2]);

impl Rights {
    pub(super) const CORNERS: Self = Self([[Some(7), Some(0)]; 2]);

    pub(super) fn get(self, color: Color, wing: Wing) -> Option<Square> {
        self.0[color as usize][wing as usize].map(|file| Square::at(file, color.rank(0)))
    }

    pub(super) fn set(&mut self, color: Color, wing: Wing, file: Option<u8>) {
        self.0[color as usize][wing as usize] = file;
    }

    pub(super) fn revoke(&mut self, color: Color) {
        self.0[color as usize] = [None; 2];
    }
}
