//! Seeded properties: any game survives both spellings, and no text upsets the reader.

use cif_chess::{Annotation, Flag, Flags, Game, GameBuilder, Move, Position, Square, Tag};
use fastrand::Rng;

use crate::{assert_round_trips, read_all};

const STARTS: [(&str, &str); 5] = [
    (
        "Standard",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    ),
    ("Standard", "4k2r/1P4p1/8/8/8/8/1p4P1/R3K3 b KQkq - 0 30"),
    (
        "Chess960",
        "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1",
    ),
    (
        "wild/0",
        "r2k3r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1",
    ),
    ("wild/1", "3k3r/2qqq3/8/8/8/8/2QQQ3/R2K4 w KQkq - 0 1"),
];

fn any_move(random: &mut Rng, position: &Position) -> Option<Move> {
    let mut square = || Square::new(random.u8(..8), random.u8(..8)).unwrap();
    let (from, to) = (square(), square());
    let text = match random.u8(..12) {
        0 => random.choice(["--", "O-O", "O-O-O"])?.to_owned(),
        1 => format!(
            "{from}{to}={}",
            random.choice("QKP".chars().collect::<Vec<_>>())?
        ),
        2..=8 => format!("{from}{to}"),
        _ => return random.choice(position.legal_moves()),
    };
    position.parse_move(&text).ok()
}

fn any_game(random: &mut Rng) -> Game {
    let (variant, fen) = random.choice(STARTS).unwrap();
    let tags =
        [("Variant", variant), ("FEN", fen)].map(|(name, value)| Tag::new(name, value).unwrap());
    let mut builder = GameBuilder::new(tags.into()).unwrap();
    for _ in 0..random.usize(..150) {
        match random.u8(..30) {
            0 => _ = builder.start_variation(),
            1 | 2 => _ = builder.end_variation(),
            3 => builder.annotate(Annotation::Nag(random.u16(..))),
            4 => {
                let text = random
                    .choice(["", "(1-0", "a } b", "{ ;", "é\n\n% x"])
                    .unwrap();
                builder.annotate(Annotation::Comment(text.to_owned()));
            }
            _ => {
                if let Some(mv) = any_move(random, builder.position()) {
                    builder.play(mv).unwrap();
                }
            }
        }
    }
    while builder.end_variation().is_ok() {}
    builder.finish(None).unwrap()
}

#[test]
fn games_of_any_moves_survive_pgn_and_coordinates() {
    let mut random = Rng::with_seed(6);
    let mut seen = Flags::default();
    for _ in 0..250 {
        let game = any_game(&mut random);
        assert_round_trips(&game);
        assert!(game.flags().iter().all(|flag| game.cause(flag).is_some()));
        seen = seen | game.flags();
    }
    assert_eq!(seen, Flag::ALL.iter().copied().collect());
}

#[test]
fn damaged_text_gives_located_errors_or_games_that_survive() {
    let scraps = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        "\"",
        "\\",
        ";",
        "\n",
        "\r",
        "%",
        "$",
        "é",
        "♘",
        "–",
        "1-0",
        "0",
        "=",
        " x ",
        "\0",
        "[Event \"",
    ];
    let mut random = Rng::with_seed(8);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..100 {
        let sound = any_game(&mut random).to_string().into_bytes();
        for _ in 0..10 {
            let mut text = sound.clone();
            for _ in 0..random.usize(1..4) {
                let start = random.usize(..text.len());
                let end = text.len().min(start + random.usize(..3));
                text.splice(start..end, random.choice(scraps).unwrap().bytes());
            }
            for item in read_all(&text) {
                match item {
                    Ok(game) => {
                        assert_round_trips(&game);
                        read += 1;
                    }
                    Err(error) => {
                        assert!(error.line().is_some(), "{error}");
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(
        read > 100 && refused > 100,
        "{read} read, {refused} refused"
    );
}
