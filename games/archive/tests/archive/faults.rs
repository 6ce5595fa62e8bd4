//! Archives that are damaged, or untrue.

use std::io;

use cif_archive::{ErrorKind, Parts, Reader, Writer};

use crate::{chess, entries, findings, shogi, store, with};

/// Each game's number, or each error's game and kind.
fn outline(archive: &str) -> Vec<Result<u64, (Option<u64>, ErrorKind)>> {
    let items = Reader::new(archive.as_bytes());
    let outline = items.map(|it| it.map(|entry| entry.number()));
    outline
        .map(|it| it.map_err(|error| (error.game(), error.kind())))
        .collect()
}

fn three_games() -> String {
    store(&chess(
        "[Round \"1\"] e4 *\n[Board \"2\"] d4 *\n[Round \"3\"] c4 *",
    ))
}

#[test]
fn an_invalid_game_gives_all_its_errors_and_the_others_follow() {
    let archive = with(&three_games(), "<board>2", "<board>two");
    let archive = with(&archive, "d2d4", "d2d4<shrug><deep/></shrug>");
    let fault = Err((Some(2), ErrorKind::Schema));
    assert_eq!(outline(&archive), [Ok(1), fault, fault, Ok(3)]);
    let found = findings(&archive);
    assert!(
        found[0].starts_with("error: game 2, line 17, column 6: /cif/game/"),
        "{found:?}"
    );

    let archive = with(&three_games(), "<game", "<game tandem='maybe' invalid='no'");
    let fault = Err((Some(1), ErrorKind::Schema));
    assert_eq!(outline(&archive), [fault, fault, Ok(2), Ok(3)]);
}

#[test]
fn faults_between_games_cost_no_game() {
    let fault = Err((None, ErrorKind::Schema));
    for junk in [
        "<shrug/>",
        "words",
        "<namebase/>",
        "<data><shrug/></data>",
        "<data x='1'/>",
    ] {
        let archive = with(&three_games(), "</game>", &format!("</game>{junk}"));
        assert_eq!(outline(&archive), [Ok(1), fault, Ok(2), Ok(3)], "{junk}");
    }
    let archive = three_games();
    let (games, _) = archive.rsplit_once("<info>").unwrap();
    assert_eq!(
        outline(&format!("{games}</cif>")),
        [Ok(1), Ok(2), Ok(3), fault]
    );
    assert_eq!(
        outline(&with(&archive, "1.0<", "2.0<"))[..4],
        [Ok(1), Ok(2), Ok(3), fault]
    );
    assert_eq!(outline("<html/>"), [fault]);
}

#[test]
fn an_archive_that_is_cut_short_is_an_error_wherever_it_ends() {
    let archive = three_games();
    for length in 0..archive.trim_end().len() {
        let last = outline(&archive[..length]).pop();
        assert!(
            matches!(last, Some(Err((_, ErrorKind::Xml)))),
            "{length}: {last:?}"
        );
    }
}

#[test]
fn nesting_beyond_the_limit_is_refused() {
    let deep = "<var>d2d4".repeat(50_000) + &"</var>".repeat(50_000);
    let found = findings(&with(&three_games(), "e2e4", &format!("e2e4{deep}")));
    assert!(
        matches!(&found[..], [one] if one.contains("too deeply")),
        "{found:?}"
    );
}

#[test]
fn a_game_past_the_limit_ends_the_reading() {
    let comments = format!("<post>{}</post>", "a".repeat(1000)).repeat(2500);
    let archive = with(&three_games(), "d2d4", &format!("d2d4{comments}"));
    assert_eq!(outline(&archive), [Ok(1), Err((Some(2), ErrorKind::Limit))]);
}

#[test]
fn the_limit_is_on_each_game_and_not_on_the_archive() {
    let games = chess("e4 {a comment} e5 *\n".repeat(2000));
    let archive = store(&games);
    let reader = Reader::from(Parts::new(archive.as_bytes()).max_game_bytes(1000));
    assert_eq!(reader.map(Result::unwrap).count(), 2000);
}

#[test]
fn a_move_that_cannot_be_replayed_is_named() {
    let handicap = store(&shogi("[Handicap \"lance\"]\nP3d {2}"));
    let with_fen = store(&chess("[FEN \"4k3/8/8/8/8/8/8/4K3 w - - 0 1\"] *"));
    for (archive, old, new, expected) in [
        (three_games(), "e2e4", "e3e4", "e3e4"),
        (three_games(), "e2e4", "e2e5", "`e2e5:invalid`"),
        (three_games(), "e2e4", "e2e4 $65536", "not a NAG"),
        (three_games(), "e2e4", "<var/>e2e4", "must follow the move"),
        (
            three_games(),
            "<game",
            "<game variant=':Alice-Chess'",
            "not the variant",
        ),
        (with_fen, "4k3", "3k4", "but the tags give"),
        (handicap.clone(), "3c3d", "3d3e", "move `3d3e`"),
        (handicap.clone(), "3c3d", "3c3e 7g7f", "it follows a foul"),
        (handicap.clone(), ">2<", ">two<", "not a number of minutes"),
        (
            handicap.clone(),
            "3c3d",
            "3c3d<elapsed>1500</elapsed>",
            "whole seconds",
        ),
        (handicap, ">lance<", ">rook<", "but the tags give"),
    ] {
        let archive = with(&archive, old, new);
        let error = Reader::new(archive.as_bytes()).next().unwrap().unwrap_err();
        assert_eq!((error.kind(), error.game()), (ErrorKind::Replay, Some(1)));
        assert!(error.message().contains(expected), "{error}");
        assert!(findings(&archive).contains(&format!("error: {error}")));
    }
}

#[test]
fn five_untrue_flags_are_errors_and_two_are_warnings() {
    let plain = store(&chess("e4 *"));
    for (flag, severity, pgn) in [
        ("annotated", "warning", "e4! *"),
        ("recursive", "warning", "e4 (d4) *"),
        ("nullMove", "error", "e4 -- *"),
        ("illegalMove", "error", "e4 f5 Qh5+ a6 *"),
        ("invalidMove", "error", "Nb1-b3 *"),
        (
            "handicapCastling",
            "error",
            "[FEN \"4k3/8/8/8/8/8/8/4K3 w K - 0 1\"] O-O *",
        ),
        (
            "mirroredCastling",
            "error",
            "[Variant \"wild/0\"] [FEN \"r2k4/8/8/8/8/8/8/4K3 b kq - 0 1\"] O-O *",
        ),
    ] {
        let element = format!("<{flag}/>");
        let missing = with(&store(&chess(pgn)), &element, "");
        let extra = with(
            &plain,
            "<head/>",
            &format!("<head><flags>{element}</flags></head>"),
        );
        for (archive, verdict, truth) in [(missing, "is missing", flag), (extra, "is set", "-")] {
            let expected =
                format!("{severity}: game 1, line 3, column 2: the flag `{flag}` {verdict}");
            let found = findings(&archive);
            assert!(
                matches!(&found[..], [one] if one.starts_with(&expected)),
                "{found:?}"
            );
            assert_eq!(entries(&archive)[0].flags().unwrap().to_string(), truth);
        }
    }
}

#[test]
fn a_failed_write_keeps_its_cause() {
    let error = Writer::new(&mut [0_u8; 10][..]).finish().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(!error.message().contains("/cif"), "{error}");
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::WriteZero);
}
