//! The commands on PSN and KI2.

use crate::{Folder, assert_has};

const GAME: &str = "[Sente \"Habu\"]\n1.P7g-7f 2.P3c-3d {calm} 3.B8hx2b+ 4.S3ax2b\n";
const ROW: &str =
    "1\t4\tlnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5\tannotated";

#[test]
fn a_game_survives_every_shogi_format() {
    let folder = Folder::with("a.psn", GAME);
    folder.run("convert a.psn b.ki2", 0);
    folder.run("convert b.ki2 c.ki2u --encoding shift_jis", 0);
    folder.run("convert c.ki2u d.psn --minimal", 0);
    assert!(folder.read("c.ki2u").contains("▲２二角成"));
    assert!(folder.read("d.psn").contains("B2b+ xS"));
    for file in ["a.psn", "b.ki2", "d.psn"] {
        let run = folder.run(&format!("games {file} --why"), 0);
        assert_eq!(
            run.stdout.lines().nth(1).unwrap(),
            format!("{ROW}\tannotated: ply 2")
        );
    }
}

#[test]
fn the_record_before_a_bad_move_is_still_listed() {
    let run = Folder::with("a.psn", format!("{GAME}5.K5i-5a\n")).run("games a.psn", 1);
    assert_eq!(run.stdout.lines().nth(1), Some(ROW));
    assert!(
        run.stderr.starts_with("a.psn:3:3: error: game 1: "),
        "{run:?}"
    );
}

#[test]
fn kif_is_read_but_not_written() {
    let folder = Folder::with("a.kifu", "手合割：平手\n1 ７六歩(77)\n");
    folder.run("convert a.kifu b.psn", 0);
    assert!(folder.read("b.psn").contains("P7g-7f"));
    folder.run("convert b.psn c.kif", 2);
}

#[test]
fn text_in_another_notation_is_not_listed() {
    let run = Folder::with("a.psn", "[Sente \"Habu\"]\n1. c4 g6\n").run("games a.psn", 1);
    assert_eq!(run.stdout.lines().count(), 1);
    assert!(run.stderr.contains("not PSN"), "{run:?}");
}

#[test]
fn an_empty_file_gets_a_warning() {
    for name in ["a.psn", "a.ki2"] {
        let run = Folder::with(name, "\n").run(&format!("games {name}"), 0);
        assert_eq!(run.stderr, format!("{name}: warning: the file is empty\n"));
    }
}

#[test]
fn text_outside_the_games_gets_one_warning() {
    let psn =
        "Dear Tom,\n\n[Sente \"a\"]\nP7f 1-0\n\nAnd here is another one\n\n[Sente \"b\"]\nP2f\n";
    for (file, text) in [("a.psn", psn), ("a.ki2u", "Dear Tom,\n\n▲７六歩\n")] {
        let run = Folder::with(file, text).run(&format!("validate {file}"), 0);
        assert_has(
            &run.stderr,
            &[":1:1: warning: text that belongs to no game"],
        );
        assert_eq!(run.stderr.lines().count(), 1);
    }
}
