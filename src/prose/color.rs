//! A colour's bytes are red, green, blue and perhaps alpha. `build.rs` stops the build if the
//! schema allows other colours than these, or refuses one of them.

use super::model::RgbColor;

impl RgbColor {
    /// A colour without an alpha channel.
    pub fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::from_channels(&[red, green, blue])
    }

    /// A colour with an alpha channel.
    pub fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self::from_channels(&[red, green, blue, alpha])
    }

    /// The red channel.
    pub fn red(&self) -> u8 {
        self[0]
    }

    /// The green channel.
    pub fn green(&self) -> u8 {
        self[1]
    }

    /// The blue channel.
    pub fn blue(&self) -> u8 {
        self[2]
    }

    /// The alpha channel, if the colour has one. CIF names no default.
    pub fn alpha(&self) -> Option<u8> {
        self.get(3).copied()
    }

    fn from_channels(channels: &[u8]) -> Self {
        Self::try_from(channels).expect("the schema allows any three or four bytes")
    }
}
