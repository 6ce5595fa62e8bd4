//! The chess crate as its users see it.

mod board;
mod flags;
mod limits;
mod random;
mod reading;
mod real;
mod writing;

use cif_chess::{Error, Game, GameBuilder, Item, PgnReader};

fn read_all(pgn: impl AsRef<[u8]>) -> Vec<Result<Game, Error>> {
    PgnReader::new(pgn.as_ref()).collect()
}

#[track_caller]
fn game(pgn: impl AsRef<[u8]>) -> Game {
    let shown = String::from_utf8_lossy(pgn.as_ref()).into_owned();
    match <[_; 1]>::try_from(read_all(pgn)) {
        Ok([Ok(game)]) => game,
        other => panic!("expected one game in {shown:?}, got {other:?}"),
    }
}

/// What the writer makes of the moves, on one line.
fn movetext(game: &Game) -> String {
    let pgn = game.to_string();
    let (_, moves) = pgn.split_once("\n\n").unwrap();
    moves.trim_end().replace('\n', " ")
}

/// Rebuilds a game from its coordinate spelling, as a reader of archives does.
fn through_coordinates(game: &Game) -> Game {
    let mut builder = GameBuilder::new(game.tags().to_vec()).unwrap();
    for item in game.items() {
        match item {
            Item::Move(ply) => _ = builder.play_coordinates(&ply.to_string()).unwrap(),
            Item::Annotation(annotation) => builder.annotate(annotation.clone()),
            Item::StartVariation => builder.start_variation().unwrap(),
            Item::EndVariation => builder.end_variation().unwrap(),
            other => panic!("unexpected {other:?}"),
        }
    }
    builder.finish(Some(game.outcome())).unwrap()
}

#[track_caller]
fn assert_round_trips(original: &Game) {
    let pgn = original.to_string();
    let reread = game(&pgn);
    assert!(
        reread.items().eq(original.items()),
        "{pgn}\nbecame\n{reread}"
    );
    assert_eq!(reread.to_string(), pgn);
    assert!(original.tags().is_empty() || reread == *original, "{pgn}");
    assert!(through_coordinates(original) == *original, "{pgn}");
}
