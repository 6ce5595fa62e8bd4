//! The lines before the moves, and the tags that they correspond to.

use std::collections::HashSet;

use cif_game_common::Place;
use shogi_core::Color;

use super::diagram::{self, Diagram};
use super::{kanji, text};
use crate::input::is_blank;
use crate::record::start::{self, Handicap};
use crate::{Error, Game, GameBuilder, Tag};

const HANDICAP: &str = "手合割";

/// Any other name is the same in both formats. Of two keys for one tag, the first is written.
const NAMES: [(&str, &str); 10] = [
    ("先手", "Sente"),
    ("下手", "Sente"),
    ("後手", "Gote"),
    ("上手", "Gote"),
    ("開始日時", "Date"),
    ("棋戦", "Event"),
    ("場所", "Site"),
    ("戦型", "Opening"),
    ("持ち時間", "Time"),
    (HANDICAP, "Handicap"),
];

/// The key and value of a header line. An ASCII colon needs a known key, or every mail header
/// and web address would be one.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let is_known = |key: &str| NAMES.iter().any(|row| row.0 == key.trim_matches(is_blank));
    let (key, value) = (line.split_once(':').filter(|(key, _)| is_known(key)))
        .or_else(|| line.split_once('：'))?;
    let key = key.trim_matches(is_blank);
    (!key.is_empty()).then_some((key, value.trim_matches(is_blank)))
}

/// A header that is being read.
#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
    keys: HashSet<String>,
    /// With the index among the tags that it has.
    diagram: Option<(Diagram, usize)>,
    /// Where the start position is given.
    start_place: Option<Place>,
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

    /// `first_mover` counts where a diagram does not say whose turn it is.
    pub fn finish(mut self, first_mover: Color, here: Place) -> Result<GameBuilder, Error> {
        if let Some(fault) = self.fault {
            return Err(fault);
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
            None => escape_edges(&text::escape(tag.value())),
        };
        out.extend([&key(tag, is_handicap), "：", &value, "\n"]);
    }
    if deciding.is_none() {
        out.extend([HANDICAP, "：平手\n"]);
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
        Some(first) if !super::parser::is_header_line(&line) => {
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
