//! The moves of a game, with their annotations, variations and result.

use std::ops::Range;

use cif_game_common::quoted;

use super::lexer::{Lexer, Token};
use super::symbols;
use super::warnings::{ErrorAt, Warnings};
use crate::board::{Color, Move, Position};
use crate::game::{Annotation, Game, GameBuilder, Outcome};
use crate::notation::{Guess, ParsedMove};
use cif_game_common::Flag;
use cif_game_common::{Error, ErrorKind};

pub(super) struct Movetext<'a, 'r> {
    lexer: &'r mut Lexer<'a>,
    warnings: &'r mut Warnings,
    /// After the first fault, tokens are read only to find where the game ends.
    builder: Result<GameBuilder, ErrorAt>,
    outcome: Option<Outcome>,
    /// Where each open variation starts, and the `moves_seen` of the line that it interrupts.
    open: Vec<(usize, usize)>,
    /// Whose move the latest number announced, if no move has followed it yet.
    announced: Option<Color>,
    /// Stray text that is still growing into one comment.
    prose: Option<Range<usize>>,
    /// Stray text since the latest move. It may have been meant as a move.
    suspect: Option<Range<usize>>,
    saw_prose: bool,
    /// How many moves the current line has had, readable or not.
    moves_seen: usize,
    /// Whether a piece has been written with a small letter, as in `nf3`.
    has_small_pieces: bool,
    small_castling: bool,
    /// The first move that broke the rules: the likely cause if a later one cannot be read.
    first_bad_move: Option<String>,
}

impl<'a, 'r> Movetext<'a, 'r> {
    pub(super) fn new(
        lexer: &'r mut Lexer<'a>,
        builder: Result<GameBuilder, ErrorAt>,
        warnings: &'r mut Warnings,
        small_castling: bool,
    ) -> Self {
        Self {
            lexer,
            warnings,
            builder,
            outcome: None,
            open: Vec::new(),
            announced: None,
            prose: None,
            suspect: None,
            saw_prose: false,
            moves_seen: 0,
            has_small_pieces: false,
            small_castling,
            first_bad_move: None,
        }
    }

    /// Reads up to the next game, or to text that follows this one.
    pub(super) fn read(&mut self) {
        loop {
            let previous_end = self.lexer.end;
            let token = self.lexer.next();
            let is_over = self.outcome.is_some() && self.open.is_empty();
            if matches!(token, Token::Tag | Token::End)
                || (is_over && !self.follows_result(token, previous_end))
                || (matches!(
                    token,
                    Token::Number {
                        value: 1,
                        dots: 0 | 1
                    }
                ) && self.restarts(previous_end))
            {
                self.lexer.seek(previous_end);
                return self.end_prose();
            }
            if !self.extends_prose(token) {
                self.end_prose();
                self.take(token);
            }
        }
    }

    /// Whether this was a sentence that happens to start with a move, rather than a game.
    pub(super) fn reads_as_prose(&self) -> bool {
        self.saw_prose && self.outcome.is_none()
    }

    /// Whether this was nothing but readable moves and a result.
    pub(super) fn is_sound(&self) -> bool {
        self.builder.is_ok() && self.outcome.is_some() && !self.saw_prose
    }

    pub(super) fn finish(self) -> Result<Game, ErrorAt> {
        let offset = self.open.last().map_or(self.lexer.end, |open| open.0);
        let game = self
            .builder?
            .finish(self.outcome)
            .map_err(|error| (offset, error))?;
        if self.outcome.is_none() {
            let message = "the moves do not end with a result, so they may be cut short";
            self.warnings.warn(offset, || Error::syntax(message));
        }
        Ok(game)
    }

    /// Whether a token after the result still belongs to the game.
    fn follows_result(&mut self, token: Token<'a>, previous_end: usize) -> bool {
        let on_same_line = !self.lexer.text()[previous_end..self.lexer.start].contains('\n');
        match token {
            // On a line of its own, a comment before `1.` opens a game without tags.
            Token::Comment(_) => {
                on_same_line || !matches!(self.lexer.peek(), Some(Token::Number { value: 1, .. }))
            }
            Token::UnclosedComment => true,
            Token::Result(outcome) => self.outcome == Some(outcome),
            Token::LineComment(_) | Token::Nag(_) | Token::StartVariation | Token::Filler => {
                on_same_line
            }
            Token::Number {
                value: value @ 2.., ..
            } => self.resumes_at(value),
            _ => false,
        }
    }

    /// Whether the move number 1 that was just read opens another game, which has no tags.
    fn restarts(&mut self, previous_end: usize) -> bool {
        // From a set-up position, either side's first move may have that number.
        let is_set_up = self
            .builder
            .as_ref()
            .is_ok_and(|it| it.tag("FEN").is_some());
        if self.moves_seen <= usize::from(is_set_up) {
            return false;
        }
        let is_set_off = self.lexer.text()[previous_end..self.lexer.start]
            .matches('\n')
            .count()
            > 1;
        let Some(Token::Move(written)) = self.lexer.peek() else {
            return false;
        };
        let start = Position::default();
        let first = start.resolve(written, Guess::Never);
        let could_be_first = first.is_ok_and(|mv| mv != Move::NULL && start.allows(mv));
        match is_set_off {
            true => could_be_first || (self.moves_seen > 1 && self.open.is_empty()),
            false => could_be_first && self.open.is_empty(),
        }
    }

    /// Annotators sometimes give the result and then play the game out.
    fn resumes_at(&mut self, number: u32) -> bool {
        let (Ok(builder), Some(Token::Move(written))) = (&self.builder, self.lexer.peek()) else {
            return false;
        };
        let position = builder.position();
        let resumes =
            position.move_number() == number && position.resolve(written, Guess::Never).is_ok();
        if resumes {
            self.outcome = None;
            self.warn("the moves go on after the result; they are read as part of the game");
        }
        resumes
    }

    fn take(&mut self, token: Token<'a>) {
        self.moves_seen += usize::from(matches!(token, Token::Move(_) | Token::Misspelt));
        match token {
            Token::Move(written) => self.play(written),
            Token::Number { dots: 0, .. } => self.announced = None,
            Token::Number { dots: 1, .. } => self.announced = Some(Color::White),
            Token::Number { .. } => self.announced = Some(Color::Black),
            Token::Filler if matches!(self.lexer.word(), "." | "…") => self.announced = None,
            Token::Comment(text) | Token::LineComment(text) => self.comment(text),
            Token::Nag(number) => self.annotate(Annotation::Nag(number)),
            Token::StartVariation => {
                self.open
                    .push((self.lexer.start, std::mem::take(&mut self.moves_seen)));
                self.attempt(GameBuilder::start_variation);
            }
            Token::EndVariation => match self.open.pop() {
                Some((_, moves_seen)) => {
                    self.moves_seen = moves_seen;
                    self.attempt(GameBuilder::end_variation);
                }
                None => self.warn("this `)` closes no variation and is ignored"),
            },
            Token::Result(outcome) if self.open.is_empty() => self.close_with(outcome),
            // The result of a game that the annotator quotes.
            Token::Result(_) => self.comment(self.lexer.word()),
            Token::StrayBrace => self.warn("this `}` closes no comment and is ignored"),
            Token::UnclosedComment => self.fail(Error::syntax("this comment has no closing `}`")),
            Token::Misspelt => self.reject_word(self.lexer.start..self.lexer.end),
            Token::Filler | Token::Prose | Token::Tag | Token::End => {}
        }
    }

    fn close_with(&mut self, outcome: Outcome) {
        let is_repeat = self.outcome.replace(outcome).is_some();
        let tag = self.builder.as_ref().ok().and_then(|it| it.tag("Result"));
        if let Some((tagged, _)) = tag.and_then(symbols::result)
            && tagged != outcome
            && !is_repeat
        {
            let conflict = || Error::result_conflict(tagged.as_str(), outcome.as_str());
            self.warnings.warn(self.lexer.start, conflict);
        }
    }

    fn play(&mut self, written: ParsedMove) {
        let Ok(builder) = &mut self.builder else {
            return;
        };
        let (word, position) = (self.lexer.word(), builder.position());
        if word == "0-0" && builder.tag("Result") == Some(word) {
            // Both sides lost, if nothing follows.
            if matches!(self.lexer.peek(), Some(Token::Tag | Token::End)) {
                self.outcome = Some(Outcome::Unknown);
                return;
            }
        }
        if word.starts_with('o') && !self.small_castling {
            let error = Error::new(
                ErrorKind::SmallCastling,
                "PGN spells a castling with capitals",
            );
            let error = position.about_move(word, error);
            return self.fail(error);
        }
        self.has_small_pieces |= matches!(word.as_bytes()[0], b'n' | b'r' | b'q' | b'k');
        if self.has_small_pieces && position.fits_pawn_and_bishop(written) {
            let reason = "ambiguous: this game has small piece letters, so it could be the pawn \
                          or a bishop; write the bishop as `B`, or give the pawn's square";
            let error = position.about_move(word, Error::new(ErrorKind::Move, reason));
            return self.fail(error);
        }
        // Where the number shows that a move is missing, a guess would hide the real fault.
        let in_step = self
            .announced
            .take()
            .is_none_or(|side| side == position.turn());
        let guess = if in_step {
            Guess::OnlyPiece
        } else {
            Guess::Never
        };
        let resolved = position.resolve(written, guess);
        if let Some(suspect) = self.suspect.take()
            && !(in_step && resolved.as_ref().is_ok_and(|&mv| position.allows(mv)))
        {
            return self.reject_word(suspect);
        }
        match resolved {
            Ok(mv) => {
                let number = position.number_label();
                let flags = builder.push(mv);
                if flags.breaks_rules() {
                    self.note_bad_move(
                        format!("{number} {word}"),
                        flags.contains(Flag::IllegalMove),
                    );
                }
            }
            Err(error) => {
                let error = position.about_move(word, error);
                self.fail(self.with_first_bad_move(error));
            }
        }
    }

    fn note_bad_move(&mut self, label: String, is_illegal: bool) {
        let label = quoted(&label);
        // No flag reports on variations.
        if !self.open.is_empty() {
            let verdict = if is_illegal { "illegal" } else { "invalid" };
            let message = || format!("move {label} in a variation is {verdict}");
            self.warnings
                .warn(self.lexer.start, || Error::new(ErrorKind::Move, message()));
        }
        self.first_bad_move.get_or_insert(label);
    }

    fn with_first_bad_move(&self, error: Error) -> Error {
        match &self.first_bad_move {
            Some(label) => {
                error.reworded(|text| format!("{text}; earlier, {label} broke the rules"))
            }
            None => error,
        }
    }

    /// Gathers stray words, and the numbers and commas among them.
    fn extends_prose(&mut self, token: Token<'a>) -> bool {
        match (token, &mut self.prose) {
            (Token::Prose | Token::Filler | Token::Number { dots: 0, .. }, Some(prose)) => {
                prose.end = self.lexer.end;
            }
            (Token::Prose, None) => self.prose = Some(self.lexer.start..self.lexer.end),
            _ => return false,
        }
        true
    }

    #[inline]
    fn end_prose(&mut self) {
        if let Some(range) = self.prose.take() {
            self.keep_prose(range);
        }
    }

    #[cold]
    fn keep_prose(&mut self, range: Range<usize>) {
        self.saw_prose = true;
        if self.builder.is_ok() {
            let text = &self.lexer.text()[range.clone()];
            let message = || format!("{} is not a move; it is kept as a comment", quoted(text));
            self.warnings.warn(range.start, || Error::syntax(message()));
            self.comment(text);
            self.suspect = Some(range);
        }
    }

    fn comment(&mut self, text: &str) {
        self.annotate(Annotation::Comment(text.to_owned()));
    }

    fn annotate(&mut self, annotation: Annotation) {
        if let Ok(builder) = &mut self.builder {
            builder.annotate(annotation);
        }
    }

    /// Enters or leaves a variation.
    fn attempt(&mut self, step: fn(&mut GameBuilder) -> Result<(), Error>) {
        (self.announced, self.suspect) = (None, None);
        if let Ok(Err(error)) = self.builder.as_mut().map(step) {
            self.fail(error);
        }
    }

    fn reject_word(&mut self, range: Range<usize>) {
        let Ok(builder) = &self.builder else {
            return;
        };
        let word = &self.lexer.text()[range.clone()];
        let error = if word.starts_with('$') {
            Error::syntax(format!("{} is not a NAG from $0 to $65535", quoted(word)))
        } else if word.starts_with('\u{1B}') {
            Error::syntax("the moves hold terminal escape codes; save them as plain text")
        } else {
            let expected = "expected a move such as `e4`, `Nf3`, `O-O` or `e2e4`";
            builder.position().about_move(word, Error::syntax(expected))
        };
        // The error supersedes any warning about the same text.
        self.warnings
            .kept
            .retain(|(offset, _)| *offset != range.start);
        self.builder = Err((range.start, error));
    }

    fn fail(&mut self, error: Error) {
        if self.builder.is_ok() {
            self.builder = Err((self.lexer.start, error));
        }
    }

    fn warn(&mut self, message: impl Into<String>) {
        if self.builder.is_ok() {
            self.warnings
                .warn(self.lexer.start, || Error::syntax(message));
        }
    }
}
