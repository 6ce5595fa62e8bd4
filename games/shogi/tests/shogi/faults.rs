//! Errors name their place and reason, and spoil as little as they can.

use std::error::Error;
use std::io::{self, Read};

use cif_shogi::{ErrorKind, Flag, Format, Position, Reader, Style};

use crate::{only, outline, psn, read_all, through};

#[test]
fn each_rule_has_its_reason() {
    let position: Position = "7nk/P8/7G1/9/4r4/9/9/4G4/3GK4 b NP 1".parse().unwrap();
    for (text, reason) in [
        ("P9a", "the pawn must promote, or it could never move again"),
        ("P*9e", "sente already has an unpromoted pawn on that file"),
        ("N*5b", "a knight dropped there could never move"),
        ("P*1b", "a pawn may not be dropped to give mate"),
        ("G4h", "it leaves sente's king in check"),
        ("S*3e", "sente has no silver in hand"),
        ("N*5e", "5e is occupied"),
        ("G2b+", "the gold cannot promote on this move"),
        ("G2c-2e", "the gold on 2c cannot reach 2e"),
        ("S2c-2b", "the piece on 2c is a gold, not a silver"),
        ("R5e-5f", "sente is to move and has no piece on 5e"),
        ("xG", "there is no previous move whose square it could mean"),
    ] {
        assert_eq!(position.read_move(text).unwrap_err().message(), reason);
    }
}

#[test]
fn a_pawn_may_be_dropped_where_a_side_has_no_king() {
    for sfen in ["8k/9/9/9/9/9/9/9/9 b P", "9/9/9/9/9/9/9/9/K8 b P"] {
        let position: Position = sfen.parse().unwrap();
        assert_eq!(position.read_move("P*1b").unwrap().to_string(), "P*1b");
    }
}

#[test]
fn a_bad_move_keeps_the_record_and_later_games() {
    let text = "[Event \"a\"]\nP7f {é} P3d G5h P8d\n[Event \"b\"]\nP2f";
    let [bad, good] = &read_all(text, Format::Psn)[..] else {
        panic!("expected two games")
    };
    let error = bad.as_ref().unwrap_err();
    assert_eq!(
        error.to_string(),
        "game 1, line 2, column 13: ply 3, `G5h`: it is ambiguous: it could be G4i-5h or G6i-5h"
    );
    assert_eq!(outline(error.record().unwrap()), "7g7f 3c3d");
    assert_eq!(outline(good.as_ref().unwrap()), "2g2f");
}

#[test]
fn a_bad_move_in_a_variation_spoils_only_that() {
    let error = only("P7f (P2f P2f (P1d) P3d) P3d (P5a) P2f", Format::Psn).unwrap_err();
    assert_eq!(outline(error.record().unwrap()), "7g7f ( 2g2f ) 3c3d 2g2f");
    assert_eq!(error.further()[0].column(), Some(30));
}

#[test]
fn broken_text_is_located_and_the_next_game_is_found() {
    for (text, column, reason) in [
        ("P7f {open", 5, "`{` is never closed"),
        ("P7f (P2f", 5, "`(` is never closed"),
        ("P7f Resigns P3d", 13, "play has already ended"),
        ("P7f )", 5, "no variation is open"),
        ("(P2f) P7f", 1, "a variation must follow a move"),
        ("P7f \u{1b}c", 5, "`\\u{1b}c`: expected a move"),
        ("P3c-3d", 1, "gote moves first"),
        ("[Gote \"Ben", 1, "is not closed"),
        ("[Gote Ben]", 1, "expected a tag"),
        ("[Handicap \"7 piece\"]", 1, "no known start position"),
        ("[SFEN \"9/9/9/9/9/9/9/9/91\"]", 1, "nine squares on rank i"),
    ] {
        let games = read_all(
            format!("[Event \"a\"]\n{text}\n\n[Event \"b\"]\nP2f {{c}}"),
            Format::Psn,
        );
        let error = games[0].as_ref().unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(2), Some(column)),
            "{error}"
        );
        assert!(error.message().contains(reason), "{error}");
        assert_eq!(outline(games[1].as_ref().unwrap()), "2g2f");
    }
}

#[test]
fn text_without_any_game_is_an_error() {
    for format in [Format::Psn, Format::Ki2] {
        let error = only("Dear all,\nhello", format).unwrap_err();
        assert!(error.message().starts_with("no game found"));
        assert!(read_all("\n \n", format).is_empty());
    }
}

#[test]
fn endless_input_meets_the_limit() {
    for filler in [b'x', b'\n'] {
        let input = b"[Event \"a\"]\nP7f {".chain(io::repeat(filler));
        let games: Vec<_> = Reader::new(input, Format::Psn)
            .max_game_bytes(9999)
            .collect();
        assert_eq!(games.len(), 1);
        assert_eq!(games[0].as_ref().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_failing_input_is_reported() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut reader = Reader::new(b"P7f\nP3d".chain(Broken), Format::Psn);
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_eq!(error.source().unwrap().to_string(), "unplugged");
    assert!(!error.to_string().contains("unplugged"));
    assert!(reader.next().is_none());
}

#[test]
fn a_move_that_leaves_the_king_in_check_is_kept() {
    // The silver is pinned, and one in hand could be dropped on the same square.
    let pinned = "[SFEN \"4k4/9/9/9/4r4/9/9/4S4/4K4 b S 1\"]\nS5h-4g K4a";
    for (text, ply) in [("P7f P3d Bx3c+ P9d Resigns", 4), (pinned, 1)] {
        let games = [psn(text)];
        assert_eq!(games[0].flags().to_string(), "illegalMove");
        assert_eq!(
            games[0].cause(Flag::IllegalMove).unwrap().to_string(),
            format!("ply {ply}")
        );
        for style in [Style::Full, Style::Minimal, Style::Ki2] {
            assert_eq!(outline(&through(&games, style)[0]), outline(&games[0]));
        }
    }
}

#[test]
fn capturing_that_king_is_invalid_and_ends_the_play() {
    let text = "P7f P3d Bx3c+ P9d +Bx5a (P2f) Resigns";
    let games = [psn(text)];
    assert_eq!(
        games[0].flags().to_string(),
        "illegalMove,invalidMove,recursive"
    );
    assert!(
        games[0]
            .final_position()
            .to_string()
            .starts_with("lnsg+Bgsnl/")
    );
    for style in [Style::Full, Style::Minimal, Style::Ki2] {
        assert_eq!(outline(&through(&games, style)[0]), outline(&games[0]));
    }
    let error = only(text.replace("Resigns", "Gx5a"), Format::Psn).unwrap_err();
    assert!(
        error.message().ends_with("gote's king has been captured"),
        "{error}"
    );
}

#[test]
fn what_no_flag_reports_gets_a_warning() {
    let ki2 = "▲７六歩 △３四歩 ▲３三角成 △同角\n\n変化：4手\n△９四歩";
    for (text, format, expected) in [
        (
            "P7f P3d Bx3c+ xB (P9d)",
            Format::Psn,
            "column 19: this move in a variation",
        ),
        (
            ki2,
            Format::Ki2,
            "line 4, column 1: this move in a variation",
        ),
        (
            "[Result \"0-1\"]\nP7f 1-0",
            Format::Psn,
            "the `Result` tag says `0-1`",
        ),
    ] {
        let mut reader = Reader::new(text.as_bytes(), format);
        let game = reader.next().unwrap().unwrap();
        assert!(!game.flags().contains(Flag::IllegalMove));
        let warnings = reader.warnings();
        assert!(
            matches!(warnings, [one] if one.to_string().contains(expected)),
            "{warnings:?}"
        );
    }
}
