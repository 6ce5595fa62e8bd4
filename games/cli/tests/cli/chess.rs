//! The three commands on PGN.

use crate::Folder;

const GOOD: &str = "[Event \"a\"]\n\n1. e4 {best} 1... f5 2. Qh5+ -- *\n\n";
const BAD: &str = "[Event \"b\"]\n\n1. Nd5 *\n\n";
const PLAIN: &str = "[Event \"c\"]\n\n1. d4 1-0\n\n";

#[test]
fn games_lists_what_it_can_and_reports_the_rest() {
    let run = Folder::with("a.PGN", [GOOD, BAD, PLAIN].concat()).run("games a.PGN", 1);
    let expected = "game\tplies\tposition\tflags\n\
        1\t4\trnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 2 3\tannotated,illegalMove,nullMove\n\
        3\t1\trnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1\t-\n";
    assert_eq!(run.stdout, expected);
    assert!(
        run.stderr
            .starts_with("a.PGN:7:4: error: game 2: move `1. Nd5`: "),
        "{run:?}"
    );
}

#[test]
fn games_filters_by_flag_and_says_why() {
    let folder = Folder::with("a.pgn", [PLAIN, GOOD].concat());
    let run = folder.run("games a.pgn --flag nullMove,annotated --why", 0);
    let rows: Vec<Vec<_>> = run
        .stdout
        .lines()
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!((rows.len(), rows[0][4], rows[1][0]), (2, "why", "2"));
    assert_eq!(
        rows[1][4],
        "annotated: 1. e4, illegalMove: 2... --, nullMove: 2... --"
    );
    let none = folder.run("games a.pgn --flag nullMove --flag recursive", 0);
    assert_eq!(none.stdout.lines().count(), 1);
}

#[test]
fn convert_passes_the_readable_games_on() {
    let folder = Folder::with("a.pgn", [GOOD, BAD, PLAIN].concat());
    folder.run("convert a.pgn b.pgn", 1);
    assert_eq!(folder.read("b.pgn"), [GOOD, PLAIN].concat());
    assert_eq!(
        folder.run("convert b.pgn - --to pgn", 0).stdout,
        folder.read("b.pgn")
    );
}

#[test]
fn validate_judges_every_file() {
    let folder = Folder::with("good.pgn", GOOD);
    folder.write("bad.pgn", BAD);
    let run = folder.run("validate bad.pgn good.pgn", 1);
    assert_eq!(
        run.stdout,
        "bad.pgn: invalid, 1 error\ngood.pgn: valid, 1 game\n"
    );
    assert!(
        run.stderr
            .ends_with("good.pgn: warning: game 1: the move at `2... --` is illegal\n")
    );
    assert_eq!(folder.run("validate --quiet good.pgn", 0).stderr, "");
    assert_eq!(
        folder.run("validate gone.pgn bad.pgn", 2).stdout,
        "bad.pgn: invalid, 1 error\n"
    );
}

#[test]
fn reading_options_reach_the_reader() {
    let folder = Folder::with("a.txt", b"[White \"\xD2\xE0\xEB\xFC\"] 1. e4 *");
    folder.run("convert a.txt b.pgn --from pgn --encoding cp1251", 0);
    assert!(folder.read("b.pgn").contains("Таль"));
    let run = folder.run("games b.pgn --max-game-bytes 10", 1);
    assert!(run.stderr.contains("limit of 10 bytes"), "{run:?}");
}

#[test]
fn misuse_has_status_2_and_names_the_cause() {
    let folder = Folder::with("a.pgn", GOOD);
    for (arguments, cause) in [
        ("games gone.pgn", "cannot read gone.pgn"),
        ("games . --from pgn", "directory"),
        ("games a.txt", "--from"),
        ("games a.pgn --flag best", "illegalMove"),
        ("games a.pgn --encoding klingon", "klingon"),
        ("convert a.pgn b.txt", "--to"),
        ("convert a.pgn b.psn", "between chess and shogi"),
        ("convert a.pgn b.pgn --minimal", "PSN"),
        ("convert a.pgn gone/b.pgn", "cannot write gone/b.pgn"),
    ] {
        let run = folder.run(arguments, 2);
        assert!(
            run.stderr.contains(cause) && run.stdout.is_empty(),
            "{run:?}"
        );
    }
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn messages_cannot_drive_the_terminal() {
    let folder = Folder::with("a.pgn", "[Variant \"\u{1b}[2J\u{9b}\u{202E}\"] *");
    for run in [
        folder.run("games a.pgn", 1),
        folder.run("games \u{1b}[2J.pgn", 2),
    ] {
        assert!(
            run.stderr.is_ascii() && run.stderr.contains("\\u{1b}[2J"),
            "{run:?}"
        );
    }
}

#[test]
fn a_castling_in_small_letters_needs_an_option() {
    let folder = Folder::with("a.pgn", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. o-o *");
    let expected = "a.pgn:1:35: error: game 1: move `4. o-o`: PGN spells a castling with capitals; \
        --small-castling accepts it\n";
    assert_eq!(folder.run("games a.pgn", 1).stderr, expected);
    let run = folder.run("convert a.pgn - --to pgn --small-castling", 0);
    assert!(run.stdout.contains("4. O-O *"), "{run:?}");
}

#[test]
fn convert_says_when_it_keeps_an_impossible_move() {
    let run = Folder::with("a.pgn", "1. Nb1-b3 *").run("convert a.pgn b.cif", 0);
    assert_eq!(
        run.stderr,
        "a.pgn: warning: game 1: the move at `1. Nb1-b3` is invalid\n"
    );
}
