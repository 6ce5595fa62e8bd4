//! Makes a game, checking each move.

use std::collections::HashMap;
use std::mem;

use cif_game_common::{Flag, LineId, MoveId, Place, quoted};

use super::ply::Notes;
use super::{Clock, Game, Outcome, Ply, Replay, Tag, Tree, start};
use crate::{Error, ErrorKind, Move, Position};

/// Builds a [`Game`] in the order of a printed record, which is that of [`Game::items`].
///
/// A call that fails changes nothing.
#[derive(Debug)]
pub struct GameBuilder {
    game: Game,
    replay: Replay,
    /// The moves from the start to here.
    path: Vec<MoveId>,
    line: Line,
    /// For each open variation, the move that it replaces and that move's index in `path`.
    open: Vec<(MoveId, usize)>,
    /// Each foul, and the error that it becomes if play goes on after it.
    fouls: HashMap<MoveId, Error>,
}

#[derive(Debug)]
enum Line {
    InTree(LineId),
    /// A variation enters the tree with its first move, so that none there is empty.
    Unstarted {
        replaces: MoveId,
        comment: String,
    },
}

impl GameBuilder {
    /// Starts from the position that an `SFEN`, `FEN` or `Handicap` tag gives, or else the even one.
    ///
    /// Repeats of the first tag are moved up to it, since further down they would open a new game.
    ///
    /// # Errors
    /// If that tag gives no position.
    pub fn new(tags: impl IntoIterator<Item = Tag>) -> Result<Self, Error> {
        let mut tags: Vec<Tag> = tags.into_iter().collect();
        if let Some(first) = tags.first().map(|tag| tag.name().to_owned()) {
            tags.sort_by_key(|tag| !tag.is(&first));
        }
        let start = start::from_tags(&tags)?;
        Ok(Self {
            replay: Replay::new(start.clone()),
            game: Game {
                tags,
                start,
                tree: Tree::default(),
                outcome: None,
            },
            path: Vec::new(),
            line: Line::InTree(LineId::MAIN),
            open: Vec::new(),
            fouls: HashMap::new(),
        })
    }

    /// The position in which the next move is played.
    pub fn position(&self) -> &Position {
        self.replay.position()
    }

    /// Adds a move, a pass or an ending to the current line.
    ///
    /// # Errors
    /// If the move breaks a rule, or the line already has an ending.
    pub fn play(&mut self, played: Move) -> Result<(), Error> {
        self.position().check(played)?;
        self.play_as_recorded(played)
    }

    /// Like [`Self::play`], but as in a record, a king may be left in check and then captured, and
    /// the last move of a line may be a foul, such as a second pawn on a file.
    ///
    /// # Errors
    /// If the board cannot show the move, or the line already has an ending or a foul.
    pub fn play_as_recorded(&mut self, played: Move) -> Result<(), Error> {
        self.position().check_playable(played)?;
        match self.latest_foul().filter(|_| played.ending().is_none()) {
            Some(foul) => Err(foul
                .clone()
                .reworded(|why| format!("it follows a foul: {why}"))),
            None => self.push(played, |error| error),
        }
    }

    /// Adds the move that a reader has made of `text`. A foul ends a game, so if another move
    /// follows one, the record is wrong: the foul is taken back, and is the error.
    pub(crate) fn play_written(
        &mut self,
        read: Result<Move, Error>,
        text: &str,
        place: Place,
    ) -> Result<(), Error> {
        let is_ending = read.as_ref().is_ok_and(|it| it.ending().is_some());
        if let Some(foul) = self.latest_foul().filter(|_| !is_ending).cloned() {
            self.take_back();
            return Err(foul);
        }
        let ply = self.next_ply();
        let locate = |error: Error| {
            let error = error.reworded(|reason| format!("ply {ply}, {}: {reason}", quoted(text)));
            error.at(place)
        };
        self.push(read.map_err(locate)?, locate)
    }

    fn latest_foul(&self) -> Option<&Error> {
        self.fouls.get(&self.latest()?)
    }

    fn take_back(&mut self) {
        let Line::InTree(line) = self.line else {
            return;
        };
        self.path.pop();
        self.replay.rewind(self.path.len());
        let tree = &mut self.game.tree;
        tree.pop(line);
        if let (None, Some(replaces)) = (tree.last(line), tree.replaces(line)) {
            let comment = mem::take(&mut tree[line]);
            self.line = Line::Unstarted { replaces, comment };
        }
    }

    /// `locate` says where the move stands, in an error about it.
    fn push(&mut self, played: Move, locate: impl Fn(Error) -> Error) -> Result<(), Error> {
        if self.has_ended() {
            return Err(locate(Error::invalid("play has already ended")));
        }
        let foul = self.position().check_fair(played).err();
        let tree = &mut self.game.tree;
        let line = match &mut self.line {
            Line::InTree(line) => *line,
            Line::Unstarted { replaces, comment } => {
                tree.add_variation(*replaces, mem::take(comment))
            }
        };
        self.line = Line::InTree(line);
        let takes_king = self.replay.position().takes_king(played);
        self.replay.play(played);
        let broken = match played.ending() {
            None if self.replay.position().can_take_king() => Some(Flag::IllegalMove),
            _ => (takes_king || foul.is_some()).then_some(Flag::InvalidMove),
        };
        let id = tree.push(line, Ply::new(played, broken));
        self.path.push(id);
        if let Some(foul) = foul {
            self.fouls.insert(id, locate(foul));
        }
        Ok(())
    }

    /// Comments on the current line's latest move, or on its start if it has no move yet.
    ///
    /// The text is trimmed, and joined to an earlier comment with a space.
    pub fn comment(&mut self, text: &str) {
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        let comment = match (self.latest(), &mut self.line) {
            (Some(id), _) => &mut self.game.tree[id].notes_mut().comment,
            (None, Line::InTree(line)) => &mut self.game.tree[*line],
            (None, Line::Unstarted { comment, .. }) => comment,
        };
        if !comment.is_empty() {
            comment.push(' ');
        }
        if text.contains('\r') {
            comment.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            comment.push_str(text);
        }
    }

    /// Adds a numeric annotation glyph to the latest move.
    ///
    /// # Errors
    /// If the current line has no move yet.
    pub fn glyph(&mut self, glyph: u8) -> Result<(), Error> {
        self.notes("a glyph")?.glyphs.push(glyph);
        Ok(())
    }

    /// Sets the minutes that the latest move took.
    ///
    /// # Errors
    /// If the current line has no move yet, or the move already has its minutes.
    pub fn minutes(&mut self, minutes: u32) -> Result<(), Error> {
        set_once(&mut self.notes("a time")?.minutes, minutes)
    }

    /// Sets the clock reading of the latest move.
    ///
    /// # Errors
    /// If the current line has no move yet, or the move already has a reading.
    pub fn clock(&mut self, clock: Clock) -> Result<(), Error> {
        set_once(&mut self.notes("a time")?.clock, clock)
    }

    /// Begins an alternative to the current line's latest move.
    ///
    /// # Errors
    /// If the current line has no move yet.
    pub fn start_variation(&mut self) -> Result<(), Error> {
        let replaces = self.latest_for("a variation")?;
        self.path.pop();
        self.open.push((replaces, self.path.len()));
        self.replay.start_variation();
        self.branch_from(replaces);
        Ok(())
    }

    /// Goes back to the line that the current variation branched from. A variation without moves
    /// is dropped, and its comment joins that of the move before it.
    ///
    /// # Errors
    /// If no variation is open.
    pub fn end_variation(&mut self) -> Result<(), Error> {
        let open = self.open.pop();
        let (replaced, index) = open.ok_or_else(|| Error::syntax("no variation is open here"))?;
        self.path.truncate(index);
        self.path.push(replaced);
        self.replay.end_variation();
        let parent = Line::InTree(self.game.tree.line_of(replaced));
        if let Line::Unstarted { comment, .. } = mem::replace(&mut self.line, parent) {
            self.comment(&comment);
        }
        Ok(())
    }

    /// Sets the result that closes the moves.
    pub fn outcome(&mut self, outcome: Outcome) {
        self.game.outcome = Some(outcome);
    }

    /// Ends any open variations and gives the game.
    pub fn finish(mut self) -> Game {
        while self.end_variation().is_ok() {}
        self.game
    }

    /// Begins an alternative to an earlier move on the way here, never to return. KI2 lists its
    /// variations so. False if there is no move at `index`.
    pub(crate) fn branch(&mut self, index: usize) -> bool {
        let Some(&replaced) = self.path.get(index) else {
            return false;
        };
        let tree = &self.game.tree;
        let opens_its_line = tree.previous(replaced).is_none();
        let original = tree.replaces(tree.line_of(replaced));
        self.branch_from(original.filter(|_| opens_its_line).unwrap_or(replaced));
        self.path.truncate(index);
        self.replay.rewind(index);
        true
    }

    /// The number, from 1 at the start position, that the next move would have.
    pub(crate) fn next_ply(&self) -> usize {
        self.path.len() + 1
    }

    pub(crate) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn has_ended(&self) -> bool {
        (self.latest()).is_some_and(|id| self.game.tree[id].played().ending().is_some())
    }

    /// The warning about the move just played, if it breaks a rule and no flag will say so.
    pub(crate) fn broken_rule_in_variation(&self) -> Option<Error> {
        let (tree, id) = (&self.game.tree, self.latest()?);
        if tree.line_of(id) == LineId::MAIN {
            return None;
        }
        let reason = "this move in a variation leaves the king in check";
        let is_illegal = tree[id].flags().contains(Flag::IllegalMove);
        (self.latest_foul().cloned())
            .or_else(|| is_illegal.then(|| Error::new(ErrorKind::IllegalMove, reason)))
    }

    fn branch_from(&mut self, replaces: MoveId) {
        let comment = String::new();
        self.line = Line::Unstarted { replaces, comment };
    }

    fn latest(&self) -> Option<MoveId> {
        match self.line {
            Line::InTree(line) => self.game.tree.last(line),
            Line::Unstarted { .. } => None,
        }
    }

    fn latest_for(&self, what: &str) -> Result<MoveId, Error> {
        let no_move = || Error::syntax(format!("{what} must follow a move"));
        self.latest().ok_or_else(no_move)
    }

    fn notes(&mut self, what: &str) -> Result<&mut Notes, Error> {
        let id = self.latest_for(what)?;
        Ok(self.game.tree[id].notes_mut())
    }
}

fn set_once<T>(slot: &mut Option<T>, value: T) -> Result<(), Error> {
    if slot.is_some() {
        return Err(Error::syntax("the move already has a time"));
    }
    *slot = Some(value);
    Ok(())
}
