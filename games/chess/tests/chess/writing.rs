//! The PGN writer.

use cif_chess::{Annotation, GameBuilder, Item, PgnWriter, Position, Tag};

use crate::{assert_round_trips, game};

#[test]
fn everything_keeps_its_place() {
    let pgn = "[Zeta \"1\"]\n[Alpha \"\\\"\"]\n[Zeta \"2\"]\n\n\
               {a} $7 1. e4 {b} $1 {} ({c} 1. d4 (1. c4) 1... d5) {or} () $2 1... e5 0-1\n\n";
    let mut writer = PgnWriter::new(Vec::new());
    writer.write(&game(pgn)).unwrap();
    assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), pgn);
}

#[test]
fn lines_stay_under_80_characters() {
    let pgn = game("Nf3 Nf6 (e5 (d5)) Ng1 Ng8 ".repeat(60) + "*").to_string();
    assert_eq!(pgn.lines().map(str::len).max(), Some(79));
}

#[test]
fn san_names_the_origin_only_as_far_as_needed() {
    for (fen, coordinates, san) in [
        ("k7/8/8/8/8/8/8/1N2KN2", "b1d2", "Nbd2"),
        ("k7/8/8/8/8/1N6/8/1N2K3", "b1d2", "N1d2"),
        ("8/k7/8/8/8/1Q6/8/1Q1QK3", "b1c2", "Qb1c2"),
        ("k7/8/8/8/8/8/8/1N2KN1r", "b1d2", "Nd2"),
        ("k7/8/8/8/8/8/8/1N2KN1r", "f1d2", "Nfd2"),
        ("k7/8/8/8/8/8/8/4KN1r", "f1d2", "Nd2"),
        ("k2r4/4P3/1K6/8/8/8/8/8", "e7d8r", "exd8=R#"),
        ("k7/8/8/8/8/8/4P3/K7", "e2e5", "e2-e5"),
    ] {
        let position: Position = fen.parse().unwrap();
        let mv = position.parse_move(coordinates).unwrap();
        assert_eq!(position.san(mv).unwrap(), san);
        assert_eq!(position.parse_move(san), Ok(mv));
    }
}

#[test]
fn a_comment_cannot_become_moves_or_tags() {
    assert_round_trips(&game(
        "1. e4 (1. d4 ; a } b\n) e5 {one\n% two\n[Event \"x\"]} *",
    ));
    for comment in ["} 1. d4\n1-0", "a\n[Event \"x\"] {"] {
        let mut builder = GameBuilder::new(Vec::new()).unwrap();
        builder.annotate(Annotation::Comment(comment.to_owned()));
        let reread = game(builder.finish(None).unwrap().to_string());
        let lines: Vec<_> = comment
            .lines()
            .map(|line| Annotation::Comment(line.into()))
            .collect();
        assert!(reread.items().eq(lines.iter().map(Item::Annotation)));
        assert_eq!(reread.plies(), 0);
    }
}

#[test]
fn tags_that_pgn_cannot_hold_are_refused() {
    assert!(Tag::new("White_2", "\"]").is_ok());
    for (name, value) in [("", ""), ("two words", ""), ("A]", ""), ("A", "x\ny")] {
        assert!(Tag::new(name, value).is_err(), "{name}");
    }
}
