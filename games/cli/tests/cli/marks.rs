//! Setting flags, and merging and selecting games.

use crate::{Folder, assert_has};

/// Each game's first player and flags.
fn listing(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.run(&format!("games {arguments} --tags White"), 0);
    let row = |line: &str| line.split('\t').skip(3).collect::<Vec<_>>().join(" ");
    run.stdout.lines().skip(1).map(row).collect()
}

#[test]
fn a_mark_changes_nothing_else_in_an_archive() {
    let folder = Folder::with_samples();
    let before = folder.read("marked.cif");
    folder.run("mark marked.cif --game 2 --set novelty --unset custom", 0);
    let expected = [
        "annotated,brilliancy,custom,recursive Eva",
        "brilliancy,novelty Tom",
    ];
    assert_eq!(listing(&folder, "marked.cif"), expected);
    folder.run(
        "mark marked.cif --game 1-2 --unset novelty --set custom:Club",
        0,
    );
    assert_eq!(folder.read("marked.cif"), before);
}

#[test]
fn a_mark_that_cannot_be_made_leaves_the_file() {
    let folder = Folder::with_samples();
    let files = folder.file_count();
    for (file, options, status, cause) in [
        (
            "marked.cif",
            "--game 1 --set nullMove",
            2,
            "follows from the moves",
        ),
        (
            "marked.cif",
            "--game 1 --unset annotated",
            2,
            "follows from the moves",
        ),
        (
            "marked.cif",
            "--game 1 --set noveltie",
            2,
            "such as novelty",
        ),
        ("marked.cif", "--game 1 --set custom", 2, "needs a value"),
        ("marked.cif", "--game 1", 2, "--set"),
        ("marked.cif", "--game 3 --set user", 2, "the last is game 2"),
        (
            "repeated-style.cif",
            "--game 1 --set user",
            1,
            ":5:3: error: another free",
        ),
        ("unclosed.pgn", "--game 2 --set user", 1, "mend the errors"),
    ] {
        let before = folder.read(file);
        let run = folder.run(&format!("mark {file} {options}"), status);
        assert_has(&run.stderr, &[cause]);
        assert_eq!((folder.read(file), folder.file_count()), (before, files));
    }
}

#[test]
fn a_user_s_flags_survive_every_format() {
    let folder = Folder::with_samples();
    let custom = "custom:\"Köln\"%2C[50%25]%0A\\";
    for (file, extensions) in [
        ("monday.pgn", &["cif", "pgn"][..]),
        ("match.psn", &["cif", "psn", "ki2", "ki2u"]),
    ] {
        folder.run(&format!("mark {file} --game 1 --set novelty,{custom}"), 0);
        for extension in extensions {
            folder.run(&format!("convert {file} a.{extension} --force"), 0);
            folder.run(
                &format!("convert a.{extension} b.cif --force --flag {custom}"),
                0,
            );
            let archive = folder.read("b.cif");
            assert_has(
                &archive,
                &["<novelty/>", "<custom>\"Köln\",[50%]\n\\</custom>"],
            );
            assert!(!archive.contains("CIFFlags"), "{archive}");
        }
        assert_eq!(
            listing(&folder, &format!("{file} --flag custom:Köln")),
            [""; 0]
        );
    }
}

#[test]
fn a_tag_that_lists_no_user_s_flags_is_kept_with_a_warning() {
    for list in ["nullMove", "novelty,swindle"] {
        let pgn = format!("[CIFFlags \"{list}\"]\n\n1. e4 *\n\n");
        let folder = Folder::with("a.pgn", &pgn);
        assert_has(
            &folder.run("convert a.pgn a.cif", 0).stderr,
            &["`CIFFlags`"],
        );
        assert_eq!(listing(&folder, "a.cif"), ["- -"]);
        assert_eq!(folder.run("convert a.cif - --to pgn", 0).stdout, pgn);
        folder.run("mark a.pgn --game 1 --set user", 1);
        folder.run("mark a.cif --game 1 --set user", 1);

        let flags = "<head><flags><blunder/></flags>";
        folder.write("a.cif", folder.read("a.cif").replace("<head>", flags));
        assert_eq!(listing(&folder, "a.cif"), ["blunder -"]);
    }
}

#[test]
fn games_are_numbered_through_all_inputs() {
    let folder = Folder::with_samples();
    // The second game of the first file is faulty, but it is not asked for.
    let run = folder.run(
        "convert unclosed.pgn marked.cif --games 4-5,7 match.psn a.cif",
        0,
    );
    assert_has(&run.stderr, &["there is no game 7; the last is game 6"]);
    assert_eq!(
        folder.run("validate a.cif", 0).stdout,
        "a.cif: valid, 2 games\n"
    );
    assert_has(
        &folder
            .run("convert monday.pgn a.cif --force --games 70", 1)
            .stderr,
        &["a.cif is not written"],
    );
    for list in ["0", "3-1", "1,", "x"] {
        folder.run(&format!("convert monday.pgn b.pgn --games {list}"), 2);
    }
    folder.run("convert monday.pgn match.psn b.pgn", 2);
    folder.run("convert monday.pgn", 2);
}

#[test]
fn a_selection_from_an_archive_keeps_marks_and_styles() {
    let folder = Folder::with_samples();
    let run = folder.run("convert marked.cif marked.cif a.cif --games 2,4", 0);
    assert_eq!(run.stderr + &folder.run("validate a.cif", 0).stderr, "");
    assert_eq!(listing(&folder, "a.cif"), ["brilliancy,custom Tom"; 2]);
    assert_has(&folder.run("show a.cif", 0).stdout, &["1. e4†"]);

    let run = folder.run("convert marked.cif sample.cif b.cif", 1);
    assert_has(
        &run.stderr,
        &["same name: \"Trap\"", "b.cif is not written"],
    );
}

#[test]
fn tags_are_columns_that_stay_on_their_line() {
    let folder = Folder::with("a.pgn", "[White \"a\tb\u{1B}\"] 1. e4 1-0");
    let run = folder.run("games a.pgn --why --tags white,Black,Result", 0);
    assert!(
        run.stdout
            .starts_with("game\tplies\tposition\tflags\twhy\twhite\tBlack\tResult\n")
    );
    assert!(
        run.stdout.ends_with("\t-\t-\ta\\tb\\u{1b}\t-\t1-0\n"),
        "{run:?}"
    );
}
