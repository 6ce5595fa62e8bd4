//! Large and deep input.

use cif_chess::{ErrorKind, Flag, PgnReader};

use crate::{assert_round_trips, game, read_all};

#[test]
fn deep_variations_need_no_stack() {
    const LEVELS: usize = 100_000;
    let work = || {
        let game = game(format!(
            "e4 {} {{x}} {} *",
            "(d4 ".repeat(LEVELS),
            ")".repeat(LEVELS)
        ));
        assert_eq!(game.depth(), LEVELS);
        assert_eq!(game.cause(Flag::Annotated).unwrap().to_string(), "1. d4");
        assert_round_trips(&game.clone());
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}

#[test]
fn games_are_the_same_wherever_the_window_cuts_them() {
    let one = "[Event \"é♘\"]\r\n\r\n1. e4 {a\r\nb} e5 1/2-1/2 {after}\r\n\r\n";
    let expected = game(one);
    for padding in 0..one.len() {
        let mut reader = String::from(" ").repeat(padding + 31_000);
        reader.push_str(&one.repeat(60));
        let mut reader = PgnReader::new(reader.as_bytes());
        assert_eq!(
            reader
                .by_ref()
                .filter(|game| game.as_ref() == Ok(&expected))
                .count(),
            60
        );
        assert_eq!((reader.game_number(), reader.game_line()), (60, 59 * 5 + 1));
    }
}

#[test]
fn a_game_past_the_limit_is_refused_and_the_next_is_read() {
    for size in [2_000, 34_000, 500_000] {
        let pgn = format!(
            "[Event \"big\"]\n1. e4 {{{}}} *\n[Event \"small\"]\n1. d4 *",
            "é".repeat(size)
        );
        let read: Vec<_> = PgnReader::new(pgn.as_bytes())
            .max_game_bytes(1000)
            .collect();
        let [Err(error), Ok(next)] = &read[..] else {
            panic!("{size}: {read:?}");
        };
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_eq!(next.tag("Event"), Some("small"));
        assert!(read_all(&pgn).iter().all(Result::is_ok));
    }
}

#[test]
fn warnings_about_one_game_are_capped() {
    let pgn = format!("1. e4 {} *", ") ".repeat(10_000));
    let mut reader = PgnReader::new(pgn.as_bytes());
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.warnings().len(), 21);
}
