//! The lines before the moves, and the tags that they correspond to.

use std::collections::HashSet;

use cif_game_common::Place;
use shogi_core::{Color, Square};

use super::diagram::{self, Diagram};
use super::line::{GAME_DAY, HANDICAP, Line, NAMES, classify};
use super::{kanji, text};
use crate::input::is_blank;
use crate::record::start::{self, Handicap};
use crate::{Error, Game, GameBuilder, Tag};

/// A header that is being read.
#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
    keys: HashSet<String>,
    /// With the index among the tags that it has.
    diagram: Option<(Diagram, usize)>,
    /// Where the start position is given.
    start_place: Option<Place>,
    /// The index among the tags of the line 対局日.
    game_day: Option<usize>,
    fault: Option<Error>,
}

impl Header {
    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.diagram.is_none()
    }

    pub fn add(&mut self, key: &str, value: &str, place: Place) {
        self.keys.insert(key.to_owned());
        let mut value = text::unescape(value);
        let name = match NAMES.iter().find(|row| row.0 == key) {
            Some(row) => row.1.to_owned(),
            None => text::unescape(key).replace(|c| !Tag::is_name_character(c), "_"),
        };
        if key == HANDICAP {
            if start::is_even(&value) {
                return;
            }
            self.start_place.get_or_insert(place);
            if let Some(handicap) = Handicap::named(&value) {
                handicap.names[0].clone_into(&mut value);
            }
        }
        if key == GAME_DAY {
            self.game_day = Some(self.tags.len());
        }
        self.tags.push(Tag::valid(name, value));
    }

    pub fn add_diagram_line(&mut self, line: &str, place: Place) {
        self.start_place.get_or_insert(place);
        let index = self.tags.len();
        let (diagram, _) = self.diagram.get_or_insert((Diagram::default(), index));
        if let Err(error) = diagram.add(line) {
            self.fault.get_or_insert(error.at(place));
        }
    }

    /// Where the move went that led to the diagram.
    pub fn last_destination(&self) -> Option<Square> {
        self.diagram.as_ref()?.0.last_destination
    }

    /// `first_mover` counts where a diagram does not say whose turn it is.
    pub fn finish(mut self, first_mover: Color, here: Place) -> Result<GameBuilder, Error> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if let Some(index) = self.game_day
            && self.tags.iter().filter(|tag| tag.is("Date")).count() > 1
        {
            self.tags[index] = Tag::valid(GAME_DAY, self.tags[index].value());
        }
        let locate = |error: Error| error.at(self.start_place.unwrap_or(here));
        if let Some((diagram, index)) = self.diagram
            && let Some(position) = diagram.finish(first_mover).map_err(locate)?
        {
            self.tags
                .insert(index, Tag::valid("SFEN", position.to_string()));
            // "Other" only points to the diagram.
            self.tags
                .retain(|tag| !(tag.is("Handicap") && tag.value() == "その他"));
        }
        GameBuilder::new(self.tags).map_err(locate)
    }
}

pub(super) fn is_handicap(game: &Game) -> bool {
    let deciding = start::deciding_tag(game.tags());
    deciding.is_some_and(|index| game.tags()[index].is("Handicap"))
        && !game.start_position().is_sente_to_move()
}

pub(super) fn write(out: &mut String, game: &Game) {
    let deciding = start::deciding_tag(game.tags());
    let is_handicap = is_handicap(game);
    for (index, tag) in game.tags().iter().enumerate() {
        if deciding == Some(index) && !tag.is("Handicap") {
            diagram::write(out, game.start_position());
            continue;
        }
        let value = match Handicap::named(tag.value()).filter(|_| tag.is("Handicap")) {
            Some(handicap) => handicap.japanese.to_owned(),
            None if deciding == Some(index) => "平手".to_owned(),
            None if tag.is("Date") => escape_edges(&text::escape(&slashed(tag.value()))),
            None => escape_edges(&text::escape(tag.value())),
        };
        out.extend([&key(tag, is_handicap), "：", &value, "\n"]);
    }
    if deciding.is_none() {
        out.extend([HANDICAP, "：平手\n"]);
    }
}

/// KIF wants `2024/03/09`, where other formats have dots, hyphens or nothing.
fn slashed(date: &str) -> String {
    let shape = date.bytes().take(10).map(|byte| match byte {
        b'0'..=b'9' | b'?' => b'0',
        b'-' => b'.',
        other => other,
    });
    match &Vec::from_iter(shape)[..] {
        b"0000.00.00" => format!("{}/{}/{}", &date[..4], &date[5..7], &date[8..]),
        b"00000000" => format!("{}/{}/{}", &date[..4], &date[4..6], &date[6..]),
        _ => date.to_owned(),
    }
}

fn key(tag: &Tag, is_handicap: bool) -> String {
    if tag.means("Sente") {
        return kanji::player(Color::Black, is_handicap).to_owned();
    } else if tag.means("Gote") {
        return kanji::player(Color::White, is_handicap).to_owned();
    } else if let Some(row) = NAMES.iter().find(|row| tag.is(row.1)) {
        return row.0.to_owned();
    }
    let name = text::escape(tag.name()).replace('：', &text::reference('：'));
    let line = format!("{name}：");
    let mut characters = name.chars();
    match characters.next() {
        // The line would be read as a comment, a move or the like.
        Some(first) if !matches!(classify(&line), Line::Header(..)) => {
            text::reference(first) + characters.as_str()
        }
        _ => name,
    }
}

/// Reading trims a value, so spaces at its ends are written as references.
fn escape_edges(value: &str) -> String {
    let last = value.chars().count().saturating_sub(1);
    let spell = |(index, character): (usize, char)| match index == 0 || index == last {
        true if is_blank(character) => text::reference(character),
        _ => character.to_string(),
    };
    value.chars().enumerate().map(spell).collect()
}
