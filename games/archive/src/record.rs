//! A replayed game of either kind.

use std::ops::Deref;
use std::sync::Arc;

use chess_cif::{GameFlag, GameFlags};
use cif_chess::{Flag, Flags};

use crate::error::{Error, ErrorKind};
use crate::flags;
use crate::origin::Origin;

/// A replayed game. One that comes from an archive remembers all that was stored with it, so a
/// [`Writer`](crate::Writer) loses nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A game of chess.
    Chess(Replayed<cif_chess::Game>),
    /// A game of shogi.
    Shogi(Replayed<cif_shogi::Game>),
}

/// A game, to which it dereferences, and what an archive held about it. Two are equal if their
/// games are, wherever those came from.
#[derive(Debug, Clone)]
pub struct Replayed<Game> {
    game: Box<Game>,
    origin: Option<Arc<Origin>>,
}

impl<Game> Replayed<Game> {
    /// The game alone, without what only an archive can hold.
    pub fn into_game(self) -> Game {
        *self.game
    }
}

impl<Game> Deref for Replayed<Game> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl<Game> From<Game> for Replayed<Game> {
    fn from(game: Game) -> Self {
        Self {
            game: Box::new(game),
            origin: None,
        }
    }
}

impl<Game: PartialEq> PartialEq for Replayed<Game> {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl<Game: Eq> Eq for Replayed<Game> {}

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
            Self::Shogi(game) => game.flags(),
        }
    }

    /// The first move that earns the game `flag`, such as `12... Nf6`, `ply 24` or `start`.
    pub fn cause(&self, flag: Flag) -> Option<String> {
        match self {
            Self::Chess(game) => game.cause(flag).map(|cause| cause.to_string()),
            Self::Shogi(game) => game.cause(flag).map(|cause| cause.to_string()),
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

    /// The result, wherever the game gives it: after the moves, in the `Result` tag, or by a shogi
    /// game's ending. In shogi, `1-0` is a win for sente.
    pub fn result(&self) -> Option<&'static str> {
        match self {
            Self::Chess(_) => self.outcome(),
            Self::Shogi(game) => game.result().map(cif_shogi::Outcome::as_str),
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
        flags::check_set_by_user(&flags).map_err(|why| Error::new(ErrorKind::Rule, why))?;
        let list = flags::tag_value(&flags);
        match &mut self {
            Self::Chess(replayed) => replayed.game.set_flags_tag(list),
            Self::Shogi(replayed) => replayed.game.set_flags_tag(list),
        }
        Ok(self)
    }

    /// The flags that the game earns, and then those that a user has set. A tag `CIFFlags` that is
    /// no list of flags adds none.
    pub fn all_flags(&self) -> GameFlags {
        flags::combined(self.flags(), flags::in_sound_tags(self.tags()))
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Chess(replayed) => replayed.origin.as_deref(),
            Self::Shogi(replayed) => replayed.origin.as_deref(),
        }
    }

    pub(crate) fn with_origin(mut self, origin: &Arc<Origin>) -> Self {
        let (Self::Chess(Replayed { origin: slot, .. })
        | Self::Shogi(Replayed { origin: slot, .. })) = &mut self;
        *slot = Some(Arc::clone(origin));
        self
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
        Self::Chess(game.into())
    }
}

impl From<cif_shogi::Game> for Record {
    fn from(game: cif_shogi::Game) -> Self {
        Self::Shogi(game.into())
    }
}
