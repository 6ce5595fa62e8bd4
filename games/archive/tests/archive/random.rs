//! Seeded property tests.

use cif_archive::{Reader, Record};
use cif_chess::Annotation;
use cif_shogi::{Clock, Ending, Outcome, Style};
use fastrand::Rng;

use crate::{FOREIGN, assert_holds, findings, shogi, store};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "{", "}", "(", ")", "<", "&", "]]>", "\"", "\\", " ", "\t", "\n", "\u{85}", "a\u{7F}", "?", "$1",
    "羽生", "🙂", "[%clk 0:01:00]", "[%emt 1.5]", "[%clk 1] [%emt 2]", "[%clk x]", "[%ct 1,2]",
];

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "Event", "event", "Site", "Venue", "Date", "Round", "White", "Black", "Sente", "Result", "ECO",
    "WhiteElo", "BlackTitle", "WhiteFideId", "Time", "TimeControl", "Termination", "PlyCount",
    "Annotator", "Opening", "Board", "EventCategory", "WhiteType", "Note",
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", " ", "?", "-", "*", "0", "1", "01", "+1", "300", "99999999999", "1-0", "1/2-1/2", "GM", ":GM",
    "2020.03.05", "2020.??.05", "2020/03/05", "20200305", "2020.3.5", "A00", "A00é", "a  b", " a",
    "12:00:00", "40/7200:60", "time forfeit", "Normal", "human",
];

fn text(rng: &mut Rng) -> String {
    let scraps = (0..rng.usize(..4)).map(|_| *rng.choice(SCRAPS).unwrap());
    scraps.collect()
}

fn tags(rng: &mut Rng) -> Vec<(&'static str, String)> {
    let count = rng.usize(1..9);
    let tag = |_| {
        let value = match rng.u8(..5) {
            0 => text(rng).replace('\n', " "),
            _ => rng.choice(VALUES).unwrap().to_string(),
        };
        (*rng.choice(NAMES).unwrap(), value)
    };
    (0..count).map(tag).collect()
}

fn chess_notes(builder: &mut cif_chess::GameBuilder, rng: &mut Rng) {
    while rng.bool() {
        builder.annotate(match rng.u8(..4) {
            0 => Annotation::Nag(rng.u16(..)),
            1 => Annotation::Comment(text(rng) + "\r"),
            _ => Annotation::Comment(text(rng)),
        });
    }
}

fn chess_line(builder: &mut cif_chess::GameBuilder, rng: &mut Rng, length: usize) {
    chess_notes(builder, rng);
    for _ in 0..length {
        let Some(played) = rng.choice(builder.position().legal_moves()) else {
            return;
        };
        builder.play(played).unwrap();
        chess_notes(builder, rng);
        while rng.u8(..6) == 0 {
            builder.start_variation().unwrap();
            chess_line(builder, rng, length / 3);
            builder.end_variation().unwrap();
            chess_notes(builder, rng);
        }
    }
}

fn shogi_line(builder: &mut cif_shogi::GameBuilder, rng: &mut Rng, length: usize) {
    builder.comment(&text(rng));
    for left in (0..length).rev() {
        let played = rng.choice(builder.position().legal_moves());
        let played = played.filter(|_| left > 0 || rng.bool());
        builder
            .play(played.unwrap_or(Ending::Resigns.into()))
            .unwrap();
        if rng.u8(..4) == 0 {
            builder.comment(&text(rng));
            builder.glyph(rng.u8(..)).unwrap();
        }
        if rng.u8(..4) == 0 {
            builder.minutes(rng.u32(..200)).unwrap();
        }
        if rng.u8(..4) == 0 {
            let total = rng.bool().then(|| rng.u32(..400_000));
            builder.clock(Clock::new(rng.u32(..9000), total)).unwrap();
        }
        while rng.u8(..8) == 0 {
            builder.start_variation().unwrap();
            shogi_line(builder, rng, length / 4 + 1);
            builder.end_variation().unwrap();
        }
        if played.is_none() {
            return;
        }
    }
}

/// Every tenth is long.
fn length(index: usize) -> usize {
    if index.is_multiple_of(10) {
        40
    } else {
        index % 4
    }
}

pub fn chess_games() -> Vec<Record> {
    let rng = &mut Rng::with_seed(1);
    let game = |index| {
        let tags = tags(rng).into_iter();
        let tags = tags.map(|(name, value)| cif_chess::Tag::new(name, value).unwrap());
        let mut builder = cif_chess::GameBuilder::new(tags.collect()).unwrap();
        chess_line(&mut builder, rng, length(index));
        let outcome = rng.choice(["1-0", "*", ""]).unwrap();
        let game = builder.finish(cif_chess::Outcome::from_marker(outcome));
        Record::Chess(game.unwrap().into())
    };
    (0..400).map(game).collect()
}

pub fn shogi_games() -> Vec<cif_shogi::Game> {
    let rng = &mut Rng::with_seed(2);
    let game = |index| {
        let mut tags = tags(rng);
        tags.extend(rng.bool().then(|| ("Handicap", "6 piece".to_owned())));
        let tags = tags.into_iter();
        let tags = tags.map(|(name, value)| cif_shogi::Tag::new(name, value).unwrap());
        let mut builder = cif_shogi::GameBuilder::new(tags).unwrap();
        shogi_line(&mut builder, rng, length(index));
        if rng.bool() {
            builder.outcome(rng.choice([Outcome::GoteWins, Outcome::Draw]).unwrap());
        }
        builder.finish()
    };
    (0..200).map(game).collect()
}

#[test]
fn random_chess_games_come_back_unchanged() {
    let records = chess_games();
    let archive = store(&records);
    assert!(archive.contains("<table") && archive.contains("<var><prologue"));
    assert_holds(&archive, &records);
}

#[test]
fn random_shogi_games_go_from_psn_to_cif_to_psn() {
    let games = shogi_games();
    assert!(games.iter().any(|game| game.depth() > 1));
    let psn: Vec<String> = games.iter().map(|game| game.to_text(Style::Full)).collect();
    let records: Vec<Record> = psn.iter().flat_map(shogi).collect();
    let archive = store(&records);
    assert_holds(&archive, &records);
    assert_eq!(records.len(), games.len());
    for (entry, (game, psn)) in Reader::new(archive.as_bytes()).zip(games.iter().zip(psn)) {
        let Some(Record::Shogi(back)) = entry.unwrap().into_record() else {
            panic!("not shogi: {psn}");
        };
        assert_eq!((&*back, back.to_text(Style::Full)), (game, psn));
    }
}

#[test]
fn damaged_archives_give_located_findings() {
    let rng = &mut Rng::with_seed(3);
    let ours = [
        include_str!("../fixtures/1/chess.cif"),
        include_str!("../fixtures/1/shogi.cif"),
    ];
    let mut count = 0;
    for archive in [FOREIGN, ours[0], ours[1]] {
        let pieces: Vec<&str> = archive.split_inclusive(['\n', ' ']).collect();
        let lines: Vec<&str> = archive.split_inclusive('\n').collect();
        for round in 0..150 {
            let mut damaged = if round % 2 == 0 { &pieces } else { &lines }.clone();
            let (from, to) = (rng.usize(..damaged.len()), rng.usize(..damaged.len()));
            damaged[to] = damaged[from];
            for finding in findings(&damaged.concat()) {
                assert!(finding.contains(", column "), "{finding}");
                count += 1;
            }
        }
    }
    assert!(count > 200);
}
