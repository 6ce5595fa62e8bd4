//! The start position that a game's tags give.

use cif_game_common::quoted;

use super::Tag;
use crate::{Error, Position};

pub(crate) struct Handicap {
    pub japanese: &'static str,
    /// The first name is the one that is written.
    pub names: &'static [&'static str],
    /// Gote's three ranks.
    ranks: &'static str,
    hands: &'static str,
}

const fn odds(japanese: &'static str, ranks: &'static str, names: &'static [&str]) -> Handicap {
    Handicap {
        japanese,
        names,
        ranks,
        hands: "-",
    }
}

#[rustfmt::skip]
const HANDICAPS: &[Handicap] = &[
    odds("香落ち", "lnsgkgsn1/1r5b1/ppppppppp", &["lance", "left lance"]),
    odds("右香落ち", "1nsgkgsnl/1r5b1/ppppppppp", &["right lance"]),
    odds("角落ち", "lnsgkgsnl/1r7/ppppppppp", &["bishop"]),
    odds("飛車落ち", "lnsgkgsnl/7b1/ppppppppp", &["rook"]),
    odds("飛香落ち", "lnsgkgsn1/7b1/ppppppppp", &["rook and lance", "rook lance"]),
    odds("二枚落ち", "lnsgkgsnl/9/ppppppppp", &["2 piece", "two piece", "rook bishop", "rook and bishop"]),
    odds("三枚落ち", "lnsgkgsn1/9/ppppppppp", &["3 piece", "three piece"]),
    odds("四枚落ち", "1nsgkgsn1/9/ppppppppp", &["4 piece", "four piece"]),
    odds("五枚落ち", "2sgkgsn1/9/ppppppppp", &["5 piece", "five piece"]),
    odds("左五枚落ち", "1nsgkgs2/9/ppppppppp", &["left 5 piece", "left five piece"]),
    odds("六枚落ち", "2sgkgs2/9/ppppppppp", &["6 piece", "six piece"]),
    odds("左七枚落ち", "2sgkg3/9/ppppppppp", &["left 7 piece", "left seven piece"]),
    odds("右七枚落ち", "3gkgs2/9/ppppppppp", &["right 7 piece", "right seven piece"]),
    odds("八枚落ち", "3gkg3/9/ppppppppp", &["8 piece", "eight piece"]),
    odds("十枚落ち", "4k4/9/ppppppppp", &["10 piece", "ten piece"]),
    Handicap { hands: "3p", ..odds("歩三兵", "4k4/9/9", &["three pawn", "3 pawn"]) },
];

const NO_HANDICAP: [&str; 8] = ["", "even", "evengame", "none", "no", "0", "hirate", "平手"];

/// A name without what spellings differ in: case, punctuation, and a plural or kana ending.
fn normalized(name: &str) -> String {
    let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    name.to_lowercase().trim_end_matches(['s', 'ち']).to_owned()
}

impl Handicap {
    pub fn named(name: &str) -> Option<&'static Self> {
        let wanted = normalized(name);
        let is_wanted = |name: &&str| normalized(name) == wanted;
        (HANDICAPS.iter()).find(|row| row.names.iter().chain([&row.japanese]).any(is_wanted))
    }

    fn position(&self) -> Result<Position, Error> {
        let Self { ranks, hands, .. } = self;
        format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hands} 1").parse()
    }
}

pub(crate) fn handicap_positions() -> impl Iterator<Item = Position> {
    HANDICAPS.iter().flat_map(Handicap::position)
}

pub(crate) fn is_even(name: &str) -> bool {
    NO_HANDICAP.contains(&normalized(name).as_str())
}

/// The index of the tag that decides the start: a position wins over a handicap.
pub(crate) fn deciding_tag(tags: &[Tag]) -> Option<usize> {
    let last_named = |name| {
        let is_set = |tag: &Tag| !matches!(tag.value().trim(), "" | "?" | "-");
        tags.iter().rposition(|tag| tag.is(name) && is_set(tag))
    };
    ["SFEN", "FEN", "Handicap"].into_iter().find_map(last_named)
}

pub(crate) fn from_tags(tags: &[Tag]) -> Result<Position, Error> {
    let Some(tag) = deciding_tag(tags).map(|index| &tags[index]) else {
        return Ok(Position::default());
    };
    if !tag.is("Handicap") {
        return tag.value().parse();
    }
    match Handicap::named(tag.value()) {
        Some(handicap) => handicap.position(),
        None if is_even(tag.value()) => Ok(Position::default()),
        None => Err(Error::position(format!(
            "the handicap {} has no known start position: name one such as `bishop` or \
             `6 piece`, or give the position itself",
            quoted(tag.value())
        ))),
    }
}
