//! A replayed game of either kind.

use chess_cif::{GameFlag, GameFlags};
use cif_chess::{Flag, Flags};
use cif_game_common::Archived;

use crate::error::{Error, ErrorKind};
use crate::flags::{self, FLAGS_TAG};

/// A replayed game. One that comes from an archive remembers all that was stored with it, so a
/// [`Writer`](crate::Writer) loses nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A game of chess.
    Chess(Box<cif_chess::Game>),
    /// A game of shogi.
    Shogi(Box<cif_shogi::Game>),
}

impl Record {
    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        match self {
            Self::Chess(game) => game.plies(),
            Self::Shogi(game) => game.plies(),
        }
    }

    /// The main line's final FEN or SFEN.
    pub fn final_position(&self) -> String {
        match self {
            Self::Chess(game) => game.final_position().to_string(),
            Self::Shogi(game) => game.final_position().to_string(),
        }
    }

    /// The flags that the game earns.
    pub fn flags(&self) -> Flags {
        match self {
            Self::Chess(game) => game.flags(),
            Self::Shogi(game) => flags::of_shogi(game.flag_set()),
        }
    }

    /// The first move that earns the game `flag`, such as `12... Nf6`, `ply 24` or `start`.
    pub fn cause(&self, flag: Flag) -> Option<String> {
        match self {
            Self::Chess(game) => game.cause(flag).map(|cause| cause.to_string()),
            Self::Shogi(game) => Some(game.cause(flag.as_str().parse().ok()?)?.to_string()),
        }
    }

    /// The name and value of every tag, in order.
    pub fn tags(&self) -> Vec<(&str, &str)> {
        match self {
            Self::Chess(game) => game
                .tags()
                .iter()
                .map(|it| (it.name(), it.value()))
                .collect(),
            Self::Shogi(game) => game
                .tags()
                .iter()
                .map(|it| (it.name(), it.value()))
                .collect(),
        }
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        match self {
            Self::Chess(game) => game.tag(name),
            Self::Shogi(game) => game.tag(name),
        }
    }

    /// The result after the moves, such as `1-0`, if it is known.
    pub fn outcome(&self) -> Option<&'static str> {
        match self {
            Self::Chess(game) => Some(game.outcome().as_str()).filter(|&it| it != "*"),
            Self::Shogi(game) => game.outcome().map(cif_shogi::Outcome::as_str),
        }
    }

    /// The flags that a user has set, such as `novelty`. The game holds them in the tag `CIFFlags`.
    ///
    /// # Errors
    /// If that tag is not a list of such flags.
    pub fn user_flags(&self) -> Result<GameFlags, Error> {
        flags::in_tags(self.tags())
    }

    /// Replaces the flags that a user has set.
    ///
    /// # Errors
    /// If one of them is computed from the moves.
    pub fn with_user_flags(
        mut self,
        flags: impl IntoIterator<Item = GameFlag>,
    ) -> Result<Self, Error> {
        let flags = GameFlags::from_iter(flags);
        flags::check_set_by_user(&flags).map_err(|why| Error::unplaced(ErrorKind::Rule, why))?;
        self.archived_mut()
            .replace_tag(FLAGS_TAG, flags::tag_value(&flags));
        Ok(self)
    }

    pub(crate) fn archived(&self) -> &dyn Archived {
        match self {
            Self::Chess(game) => &**game,
            Self::Shogi(game) => &**game,
        }
    }

    pub(crate) fn archived_mut(&mut self) -> &mut dyn Archived {
        match self {
            Self::Chess(game) => &mut **game,
            Self::Shogi(game) => &mut **game,
        }
    }

    /// Each flag that is claimed but not earned, or earned but not claimed, and what is wrong.
    pub(crate) fn untrue_flags(&self, claimed: &[GameFlag]) -> Vec<(Flag, String)> {
        let earned = self.flags();
        let is_untrue = |&flag: &Flag| earned.contains(flag) != claimed.contains(&flag.into());
        let explain = |flag| match self.cause(flag) {
            Some(cause) => format!("the flag `{flag}` is missing; it is earned at `{cause}`"),
            None => format!("the flag `{flag}` is set, but the game does not earn it"),
        };
        let untrue = Flag::ALL.iter().copied().filter(is_untrue);
        untrue.map(|flag| (flag, explain(flag))).collect()
    }
}

impl From<cif_chess::Game> for Record {
    fn from(game: cif_chess::Game) -> Self {
        Self::Chess(Box::new(game))
    }
}

impl From<cif_shogi::Game> for Record {
    fn from(game: cif_shogi::Game) -> Self {
        Self::Shogi(Box::new(game))
    }
}
