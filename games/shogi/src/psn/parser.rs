//! Puts tokens together into games.

use std::collections::HashSet;
use std::io::Read;
use std::mem;

use cif_game_common::{Place, TagLayout, quoted};

use super::lexer::{Lexeme, Lexer, Token};
use super::notation::{ParsedMove, read_move};
use super::piece_list;
use super::words::could_open_game;
use crate::board::Setup;
use crate::faults::Faults;
use crate::input::Lines;
use crate::record::start;
use crate::{Ending, Error, Game, GameBuilder, Outcome, Tag};

pub(crate) struct Parser<R> {
    lexer: Lexer<R>,
    held: Option<Lexeme>,
    /// Comments that stood after one game's result but open the next game.
    opening_comments: Vec<(String, Place)>,
    has_begun: bool,
}

#[derive(Default)]
struct Head {
    tags: Vec<Tag>,
    places: Vec<Place>,
    comments: Vec<String>,
}

impl<R: Read> Parser<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self {
            lexer: Lexer::new(lines),
            held: None,
            opening_comments: Vec::new(),
            has_begun: false,
        }
    }

    pub fn lines(&mut self) -> &mut Lines<R> {
        &mut self.lexer.lines
    }

    /// `None` without a fault is the end of the input.
    pub fn next_game(&mut self, faults: &mut Faults) -> Option<Game> {
        if !mem::replace(&mut self.has_begun, true) {
            self.find_first_game(faults);
        }
        if matches!(self.peek(), Token::End) && self.opening_comments.is_empty() {
            return None;
        }
        let (head, has_moves) = self.head(faults);
        let started = self.start(head);
        let mut builder = started.map_err(|error| faults.add(error)).ok();
        match &mut builder {
            _ if !has_moves => {}
            Some(builder) => self.moves(builder, faults),
            None => self.skip_game(None),
        }
        builder.map(GameBuilder::finish)
    }

    fn next(&mut self) -> Lexeme {
        self.held.take().unwrap_or_else(|| self.lexer.next())
    }

    fn peek(&mut self) -> &Token {
        &self.held.get_or_insert_with(|| self.lexer.next()).token
    }

    fn find_first_game(&mut self, faults: &mut Faults) {
        loop {
            self.lexer.skip_prose(true);
            let lexeme = self.next();
            match lexeme.token {
                Token::Comment(text) | Token::Minutes(text) => {
                    self.opening_comments.push((text, lexeme.place))
                }
                // Text before the first game may hold a stray brace.
                Token::Bad(_) => self.lexer.lines.first_prose = Some(lexeme.place),
                _ => break self.held = Some(lexeme),
            }
        }
        if matches!(
            self.peek(),
            Token::Tag(_) | Token::BadTag(_) | Token::CutTag(_) | Token::End
        ) {
            self.opening_comments.clear();
        }
        if matches!(self.peek(), Token::End)
            && let Some(place) = self.lexer.lines.first_prose.take()
        {
            let reason =
                "no game found: expected a tag such as [Sente \"…\"] or a move such as P7f";
            faults.add(Error::syntax(reason).at(place));
        }
    }

    /// The tags and opening comments, and whether what follows still belongs to this game.
    fn head(&mut self, faults: &mut Faults) -> (Head, bool) {
        let (comments, places): (_, Vec<_>) = self.opening_comments.drain(..).unzip();
        let start = places
            .first()
            .copied()
            .or(self.held.as_ref().map(|it| it.place));
        self.lines().layout = TagLayout::new(start.unwrap_or(Place::START));
        let mut head = Head {
            comments,
            ..Head::default()
        };
        let mut names = HashSet::new();
        loop {
            let lexeme = self.next();
            let place = lexeme.place;
            match lexeme.token {
                Token::Tag(ref tag) if opens_next_game(tag, &lexeme, &head.tags, &mut names) => {
                    self.held = Some(lexeme);
                    return (head, false);
                }
                Token::Tag(tag) => {
                    self.lines().layout.add(tag.name(), place..lexeme.end);
                    head.tags.push(tag);
                    head.places.push(place);
                }
                Token::BadTag(reason) => faults.add(Error::syntax(reason).at(place)),
                Token::CutTag(reason) => {
                    faults.add(Error::syntax(reason).at(place));
                    return (head, false);
                }
                Token::BracketComment(text) if !text.starts_with(char::is_whitespace) => {
                    let found = quoted(&format!("[{text}]"));
                    let reason = format!("expected a tag such as [Sente \"…\"], found {found}");
                    faults.add(Error::syntax(reason).at(place));
                }
                Token::Comment(text) | Token::Minutes(text) | Token::BracketComment(text) => {
                    head.comments.push(text);
                }
                _ => {
                    self.held = Some(lexeme);
                    return (head, true);
                }
            }
        }
    }

    fn start(&mut self, mut head: Head) -> Result<GameBuilder, Error> {
        if matches!(self.peek(), Token::Word(word) if piece_list::is_item(word)) {
            let tag = self.piece_list()?;
            head.tags.push(tag);
        }
        let place = start::deciding_tag(&head.tags).and_then(|index| head.places.get(index));
        let mut builder = GameBuilder::new(head.tags).map_err(|error| match place {
            Some(&place) => error.at(place),
            None => error,
        })?;
        head.comments.iter().for_each(|text| builder.comment(text));
        Ok(builder)
    }

    fn piece_list(&mut self) -> Result<Tag, Error> {
        let mut setup = Setup::default();
        loop {
            let lexeme = self.next();
            let place = lexeme.place;
            match &lexeme.token {
                Token::Word(word) if word == "$" => {
                    return Ok(Tag::valid("SFEN", setup.finish().to_string()));
                }
                Token::Word(word) => piece_list::add(&mut setup, word).map_err(|e| e.at(place))?,
                _ => {
                    self.held = Some(lexeme);
                    return Err(Error::position("expected `$` after the list of pieces").at(place));
                }
            }
        }
    }

    fn moves(&mut self, builder: &mut GameBuilder, faults: &mut Faults) {
        let mut outermost_variation = None;
        loop {
            let lexeme = self.next();
            let (place, depth) = (lexeme.place, builder.depth());
            let is_open = matches!(lexeme.token, Token::Open);
            if is_open && depth == 0 {
                outermost_variation = Some(place);
            }
            if is_after_game(&lexeme, builder) {
                if let Some(place) = outermost_variation.filter(|_| depth > 0) {
                    faults.add(Error::syntax("this `(` is never closed").at(place));
                }
                self.held = Some(lexeme);
                return;
            }
            if is_prose_after_ending(&lexeme, builder) {
                self.lexer.skip_line();
                return self.after_outcome(Some(builder));
            }
            let is_move = matches!(lexeme.token, Token::Word(_));
            match lexeme.token {
                Token::Outcome(outcome) if depth == 0 => {
                    outcome.into_iter().for_each(|it| builder.outcome(it));
                    faults.warn(result_conflict(builder.game()), place);
                    return self.after_outcome(Some(builder));
                }
                token => match add(builder, token, place) {
                    Ok(()) if is_move => {
                        faults.warn(builder.broken_rule_in_variation(), place);
                        continue;
                    }
                    Ok(()) => continue,
                    Err(error) => faults.add(error.at(place)),
                },
            }
            if is_move && depth == 0 {
                return self.skip_game(Some(builder));
            }
            if is_move {
                self.skip_variation();
            } else if is_open && self.skip_variation() {
                // The variation never began, so its `)` has nothing to close.
                self.held = None;
            }
        }
    }

    /// Passes over the rest of a variation. True if its `)` is next, and not the next game.
    fn skip_variation(&mut self) -> bool {
        let mut depth = 0usize;
        loop {
            match self.peek() {
                Token::Tag(_) | Token::BadTag(_) | Token::CutTag(_) | Token::End => return false,
                Token::Close if depth == 0 => return true,
                Token::Close => depth -= 1,
                Token::Open => depth += 1,
                _ => {}
            }
            self.held = None;
        }
    }

    fn skip_game(&mut self, builder: Option<&GameBuilder>) {
        // The bad move counts too.
        let mut plies = builder.map_or(0, GameBuilder::next_ply);
        let lexeme = loop {
            let lexeme = self.next();
            match lexeme.token {
                Token::Tag(_) | Token::BadTag(_) | Token::CutTag(_) | Token::End => break lexeme,
                _ if restarts(&lexeme, plies, builder.map(GameBuilder::game)) => break lexeme,
                Token::Word(ref word) if ParsedMove::parse(word).is_some() => plies += 1,
                Token::Outcome(_) => return self.after_outcome(None),
                Token::Open if self.skip_variation() => self.held = None,
                _ => {}
            }
        };
        self.held = Some(lexeme);
    }

    /// Finds the next game. Comments on the way close this game, unless a blank line sets them
    /// off and they lead into a game without tags.
    fn after_outcome(&mut self, builder: Option<&mut GameBuilder>) {
        let (mut closing, mut set_off) = (Vec::new(), Vec::new());
        loop {
            self.lexer.skip_prose(false);
            let lexeme = self.next();
            match lexeme.token {
                Token::Comment(text) | Token::Minutes(text) => {
                    let is_set_off = lexeme.after_blank_line || !set_off.is_empty();
                    if is_set_off {
                        &mut set_off
                    } else {
                        &mut closing
                    }
                    .push((text, lexeme.place));
                }
                _ => break self.held = Some(lexeme),
            }
        }
        if matches!(
            self.peek(),
            Token::Tag(_) | Token::BadTag(_) | Token::CutTag(_) | Token::End
        ) {
            closing.append(&mut set_off);
        }
        self.opening_comments = set_off;
        if let Some(builder) = builder {
            closing.iter().for_each(|(text, _)| builder.comment(text));
        }
    }
}

fn result_conflict(game: &Game) -> Option<Error> {
    let (tagged, closing) = (
        game.tag("Result")?.parse::<Outcome>().ok()?,
        game.outcome()?,
    );
    (tagged != closing).then(|| Error::result_conflict(tagged.as_str(), closing.as_str()))
}

/// A game may have no moves. Then only a repeated tag shows where the next one starts.
fn opens_next_game(tag: &Tag, at: &Lexeme, tags: &[Tag], names: &mut HashSet<String>) -> bool {
    let is_repeat = !names.insert(tag.name().to_ascii_lowercase());
    let is_like = |other: Option<&Tag>| other.is_some_and(|other| other.is(tag.name()));
    is_repeat && (at.after_blank_line || (is_like(tags.first()) && !is_like(tags.last())))
}

/// Whether a move number opens another game, which has no tags, after `plies` of this one.
fn restarts(at: &Lexeme, plies: usize, game: Option<&Game>) -> bool {
    let Token::Number { is_one, opens_game } = at.token else {
        return false;
    };
    // Where gote starts, sente's first move may have the number 1 too.
    let gote_starts = game.is_some_and(|it| !it.start_position().is_sente_to_move());
    (opens_game && plies > usize::from(gote_starts)) || (is_one && at.after_blank_line && plies > 1)
}

fn is_after_game(lexeme: &Lexeme, builder: &GameBuilder) -> bool {
    match &lexeme.token {
        Token::Tag(_) | Token::BadTag(_) | Token::CutTag(_) | Token::End => true,
        Token::Number { opens_game, .. } if builder.depth() > 0 => {
            *opens_game && lexeme.after_blank_line && builder.next_ply() > 1
        }
        _ if builder.depth() > 0 => false,
        Token::Number { .. } => restarts(lexeme, builder.next_ply() - 1, Some(builder.game())),
        Token::Word(word) => builder.has_ended() && could_open_game(word),
        _ => false,
    }
}

/// An ending closes a game as a result does, so text may follow it after a blank line.
fn is_prose_after_ending(lexeme: &Lexeme, builder: &GameBuilder) -> bool {
    let is_prose = |word| ParsedMove::parse(word).is_none() && Ending::from_word(word).is_none();
    lexeme.after_blank_line
        && builder.depth() == 0
        && builder.has_ended()
        && matches!(&lexeme.token, Token::Word(word) if is_prose(word))
}

fn add(builder: &mut GameBuilder, token: Token, place: Place) -> Result<(), Error> {
    match token {
        Token::Word(word) => return play(builder, &word, place),
        Token::Clock(clock) => return builder.clock(clock),
        Token::Glyph(glyph) => return builder.glyph(glyph),
        Token::Open => return builder.start_variation(),
        Token::Close => return builder.end_variation(),
        Token::Bad(reason) => return Err(Error::syntax(reason)),
        Token::Comment(text) | Token::BracketComment(text) => builder.comment(&text),
        Token::Minutes(text) => {
            let is_time = text.parse().is_ok_and(|it| builder.minutes(it).is_ok());
            if !is_time {
                builder.comment(&text);
            }
        }
        // Only the main line has a result; a variation's is a remark on it.
        Token::Outcome(Some(outcome)) => builder.comment(outcome.as_str()),
        _ => {}
    }
    Ok(())
}

fn play(builder: &mut GameBuilder, word: &str, place: Place) -> Result<(), Error> {
    let read = match read_move(builder.position(), word) {
        Ok(played) if played.ending().is_some() && builder.has_ended() => {
            builder.comment(word);
            return Ok(());
        }
        Err(_) if is_untagged_handicap(builder, word) => Err(Error::position(
            "gote moves first, but no Handicap or SFEN tag gives the start position",
        )),
        read => read,
    };
    builder.play_written(read, word, place)
}

fn is_untagged_handicap(builder: &GameBuilder, word: &str) -> bool {
    builder.next_ply() == 1
        && start::deciding_tag(builder.game().tags()).is_none()
        && start::handicap_positions().any(|position| read_move(&position, word).is_ok())
}
