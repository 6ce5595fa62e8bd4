//! The commands on CIF archives.

use crate::Folder;

const PGN: &str = "[White \"Eva\"]\n[Event \"?\"]\n\n1. e4 {[%clk 0:01:00]} 1... f5 $2 (1... e5) 2. Qh5+ a6 *\n\n";
const PSN: &str = "[Sente \"Aiko\"]\n1.P7g-7f {3} 2.P3c-3d {calm} (2.P8c-8d) Resigns\n";
const FOREIGN: &str = "<cif><!-- kept -->
<game signature='Other'><info><head><flags><novelty/><nullMove/></flags></head></info><moves> M1  M2</moves></game>
<info><version>1.0</version><creator>Other</creator><created>then</created><content/></info></cif>";

fn with_archive(pgn: &str) -> Folder {
    let folder = Folder::with("a.pgn", pgn);
    folder.run("convert a.pgn a.cif", 0);
    folder
}

fn edit(folder: &Folder, old: &str, new: &str) {
    let archive = folder.read("a.cif");
    assert!(archive.contains(old), "{archive}");
    folder.write("a.cif", archive.replacen(old, new, 1));
}

#[test]
fn chess_goes_to_an_archive_and_back() {
    let folder = with_archive(PGN);
    assert_eq!(folder.run("convert a.cif b.pgn", 0).stderr, "");
    assert_eq!(folder.read("b.pgn"), PGN);
    let listing = |file| folder.run(&format!("games {file} --why"), 0).stdout;
    assert_eq!(listing("a.cif"), listing("a.pgn"));
    let run = folder.run("validate a.cif", 0);
    assert_eq!((&*run.stdout, &*run.stderr), ("a.cif: valid, 1 game\n", ""));
}

#[test]
fn shogi_goes_to_an_archive_and_back() {
    let folder = Folder::with("a.psn", PSN);
    for extension in ["psn", "ki2"] {
        folder.run(&format!("convert a.psn b.{extension}"), 0);
        folder.run(&format!("convert b.{extension} b.cif --force"), 0);
        folder.run(&format!("convert b.cif c.{extension}"), 0);
        let bytes = |name| std::fs::read(folder.path(&format!("{name}.{extension}"))).unwrap();
        assert_eq!(bytes("c"), bytes("b"));
    }
    let listing = |file| folder.run(&format!("games {file}"), 0).stdout;
    assert_eq!(listing("b.cif"), listing("a.psn"));
    let run = folder.run("convert b.cif d.pgn", 1);
    assert!(
        run.stderr.contains("game 1: PGN holds only chess"),
        "{run:?}"
    );
}

#[test]
fn a_game_that_an_archive_cannot_hold_is_left_out() {
    let deep = format!("1. e4 {}{} *", "(1. d4 ".repeat(300), ")".repeat(300));
    let games =
        [&deep, "1. e4 {\u{7}} *", "1. c4 *"].map(|moves| format!("[Event \"?\"]\n{moves}\n"));
    let folder = Folder::with("a.pgn", games.concat());
    let run = folder.run("convert a.pgn a.cif", 1);
    let expected = "a.pgn: error: game 1: its variations nest 300 deep, and an archive's depth limit is 250\n\
        a.pgn: error: game 2: XML cannot hold the character U+0007 in the comment `\\u{7}`\n";
    assert_eq!(run.stderr, expected);
    assert_eq!(
        folder.run("validate a.cif", 0).stdout,
        "a.cif: valid, 1 game\n"
    );
}

#[test]
fn an_untrue_flag_fails_validation_and_is_not_listed() {
    let folder = with_archive(PGN);
    edit(&folder, "<illegalMove/>", "<novelty/>");
    let message = "game 1: the flag `illegalMove` is missing; it is earned at `2... a6`\n";
    let run = folder.run("validate a.cif", 1);
    assert_eq!(run.stderr, format!("a.cif:3:2: error: {message}"));
    assert_eq!(run.stdout, "a.cif: invalid, 1 error\n");

    let run = folder.run("games a.cif --flag novelty,illegalMove", 0);
    assert_eq!(run.stderr, format!("a.cif:3:2: warning: {message}"));
    assert!(
        run.stdout
            .ends_with("\tannotated,illegalMove,novelty,recursive\n")
    );
    folder.run("convert a.cif b.pgn", 0);
    assert!(folder.read("b.pgn").contains("[CIFFlags \"novelty\"]"));
}

#[test]
fn another_application_s_games_are_unchecked_and_copied_exactly() {
    let folder = Folder::with("a.cif", FOREIGN);
    let run = folder.run("games a.cif --flag unchecked", 0);
    assert_eq!(
        run.stdout.lines().nth(1),
        Some("1\t?\t?\tnovelty,nullMove,unchecked")
    );
    let run = folder.run("validate a.cif", 0);
    assert_eq!(run.stdout, "a.cif: valid, 1 game, 1 with unchecked flags\n");
    folder.run("convert a.cif b.cif", 0);
    assert_eq!(folder.read("b.cif"), FOREIGN);
    let run = folder.run("convert a.cif b.pgn", 1);
    assert!(run.stderr.contains("its signature is `Other`"), "{run:?}");
}

#[test]
fn an_invalid_game_costs_only_itself_but_stops_a_copy() {
    let folder = with_archive(&PGN.repeat(2));
    edit(&folder, "<game", "<data><tag/></data><game tandem='maybe'");
    let run = folder.run("convert a.cif b.pgn", 1);
    assert!(
        run.stderr
            .starts_with("a.cif:3:27: error: game 1: /cif/game/@tandem"),
        "{run:?}"
    );
    assert!(run.stderr.contains("warning: left out: documents, data"));
    assert_eq!(folder.read("b.pgn"), PGN);
    folder.run("convert a.cif b.cif", 1);
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn an_archive_can_be_reproduced() {
    let folder = Folder::with("a.pgn", PGN);
    let output = folder
        .command("convert a.pgn - --to cif")
        .env("SOURCE_DATE_EPOCH", "60")
        .output();
    let archive = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(archive.contains("<created>1970-01-01T00:01:00Z</created>"));
}

#[test]
fn options_for_other_formats_are_refused() {
    let folder = Folder::with("a.cif", FOREIGN);
    folder.run("games a.cif --encoding latin1", 2);
    folder.run("convert a.cif b.cif --encoding latin1", 2);
    folder.run("validate absent.cif", 2);
}

#[test]
fn every_command_heeds_the_limit_on_a_game() {
    let folder = Folder::with("a.pgn", format!("e4 {} *", "{}".repeat(20_000)));
    folder.run("convert a.pgn a.cif", 0);
    for command in [
        "games a.cif",
        "validate a.cif",
        "convert a.cif b.cif --force",
    ] {
        let run = folder.run(&format!("{command} --max-game-bytes 100000"), 1);
        let expected = "a.cif:3:2: error: game 1: the game is larger than the limit of 100000 \
                        bytes; --max-game-bytes raises it\n";
        assert!(run.stderr.starts_with(expected), "{run:?}");
        folder.run(command, 0);
    }
}

#[test]
fn an_archive_that_breaks_a_rule_of_the_prose_is_not_copied() {
    let folder = with_archive(PGN);
    edit(&folder, "<white>", "<white id='9'>");
    let run = folder.run("convert a.cif b.cif", 1);
    assert!(run.stderr.contains("no namebase player"), "{run:?}");
    assert!(!folder.path("b.cif").exists());
}
