//! Seeded property tests.

use cif_shogi::{Clock, Ending, Format, Game, GameBuilder, Move, Outcome, Position, Style, Tag};
use fastrand::Rng;

use crate::{assert_same_play, read_all, rebuild, through};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "{", "}", "(", ")", "[", "]", "\"", "\"]", "\\", " ", "\n", "3", "P7f", "1-0", "*", "#", ";", "~",
    "\n[Sente \"x\"]\n", "(00:03 / 00:00:03)", "Größe", "¥", "&#65;", "羽生の妙手", "▲７六歩", "：", "🙂",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(1..7))
        .map(|_| *rng.choice(SCRAPS).unwrap())
        .collect()
}

fn tags(rng: &mut Rng) -> Vec<Tag> {
    let starts = [
        ("Event", "even"),
        ("Handicap", "6 piece"),
        (
            "SFEN",
            "4k4/9/1+p+p+p3+r+b/1gg1ss3/9/2SS1GG2/+R+B3+P+P+P1/9/4K4 w 2NL5P2n3l7p 41",
        ),
    ];
    let (name, value) = rng.choice(starts).unwrap();
    let free = ["Sente", "Note"].map(|name| Tag::new(name, text(rng).replace('\n', " ")));
    free.into_iter()
        .chain([Tag::new(name, value)])
        .map(Result::unwrap)
        .collect()
}

fn annotate(builder: &mut GameBuilder, rng: &mut Rng) {
    match rng.u8(..16) {
        0..4 => builder.comment(&text(rng)),
        4 => builder.glyph(rng.u8(..20)).unwrap(),
        5 => builder
            .clock(Clock::new(rng.u32(..9000), rng.bool().then_some(400_000)))
            .unwrap(),
        _ => {}
    }
    if rng.u8(..5) == 0 {
        builder.minutes(rng.u32(..200)).unwrap();
    }
}

fn line(builder: &mut GameBuilder, rng: &mut Rng, length: usize) {
    if rng.bool() {
        builder.comment(&text(rng));
    }
    for index in 1..=length {
        let endings = [
            Ending::Resigns,
            Ending::Timeup,
            Ending::IllegalMove,
            Ending::RepetitionWin,
        ];
        let played = rng.choice(builder.position().legal_moves());
        let played = played.filter(|_| index < length || rng.bool());
        let played = played.unwrap_or_else(|| rng.choice(endings).unwrap().into());
        builder.play(played).unwrap();
        annotate(builder, rng);
        while rng.u8(..12) == 0 {
            builder.start_variation().unwrap();
            line(builder, rng, length / 4 + 1);
            builder.end_variation().unwrap();
        }
        if played.ending().is_some() {
            return;
        }
    }
}

fn games(seed: u64, count: usize, length: usize) -> Vec<Game> {
    let rng = &mut Rng::with_seed(seed);
    let game = |_| {
        let mut builder = GameBuilder::new(tags(rng)).unwrap();
        let length = rng.usize(..length);
        line(&mut builder, rng, length);
        if rng.bool() {
            builder.outcome(rng.choice([Outcome::GoteWins, Outcome::Draw]).unwrap());
        }
        builder.finish()
    };
    (0..count).map(game).collect()
}

#[test]
fn random_games_survive_every_style() {
    let games = [games(1, 30, 70), games(2, 400, 4)].concat();
    assert!(games.iter().any(|game| game.depth() > 1));
    let minimal = through(&through(&games, Style::Full), Style::Minimal);
    let full = through(&minimal, Style::Full);
    let japanese = [Style::Ki2, Style::Ki2ShiftJis].map(|style| through(&games, style));
    for (index, game) in games.iter().enumerate() {
        assert_eq!(&full[index], game);
        assert_eq!(&rebuild(game).unwrap(), game);
        assert_same_play(game, &japanese[0][index]);
        assert_same_play(game, &japanese[1][index]);
    }
}

/// Every spelling that leaves characters out of the full one, or says "takes" for the square.
fn shortenings(full: &str) -> impl Iterator<Item = String> {
    let kept = move |mask: u32| {
        let characters = full.chars().enumerate();
        characters
            .filter(|(index, _)| mask >> index & 1 == 1)
            .map(|(_, c)| c)
            .collect()
    };
    (1..1 << full.len()).map(kept)
}

fn check_spellings(position: &Position, played: Move, is_exhaustive: bool) {
    let spellings = [Style::Full, Style::Minimal, Style::Ki2];
    let spellings = spellings.map(|style| position.spell(played, style).unwrap());
    for text in &spellings {
        assert_eq!(
            position.read_move(text).unwrap(),
            played,
            "{position} {text}"
        );
    }
    let [full, minimal, kifu] = &spellings;
    assert!(!kifu.contains('('), "{position} {kifu}");
    if is_exhaustive {
        for text in shortenings(full).filter(|text| text.len() < minimal.len()) {
            assert_ne!(
                position.read_move(&text).ok(),
                Some(played),
                "{text} beats {minimal}"
            );
        }
    }
}

#[test]
fn every_legal_move_is_read_back_and_none_has_a_shorter_name() {
    let rng = &mut Rng::with_seed(3);
    for game in games(4, 60, 30) {
        let position = game.final_position();
        for played in position.legal_moves() {
            check_spellings(&position, played, rng.u8(..4) == 0);
        }
    }
}

#[test]
fn damaged_files_give_games_or_located_errors() {
    let rng = &mut Rng::with_seed(5);
    let mut errors = 0;
    for game in games(6, 40, 12) {
        for (style, format) in [(Style::Minimal, Format::Psn), (Style::Ki2, Format::Ki2)] {
            for _ in 0..25 {
                let mut bytes = game.to_text(style).into_bytes();
                let at = rng.usize(..bytes.len());
                let end = rng.usize(at..bytes.len().min(at + 9));
                bytes.splice(at..end, text(rng).into_bytes());
                for error in read_all(&bytes, format).into_iter().filter_map(Result::err) {
                    assert!(error.line().and(error.game()).is_some(), "{error}");
                    errors += 1;
                }
            }
        }
    }
    assert!(errors > 500);
}
