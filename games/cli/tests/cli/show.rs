//! `cif show`

use crate::{Folder, assert_has};

fn colored(folder: &Folder, arguments: &str, variables: &[&str]) -> String {
    let mut command = folder.command(arguments);
    let output = command
        .envs(variables.iter().map(|name| (name, "1")))
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_terminal_gets_colours_and_a_pipe_gets_none() {
    let folder = Folder::with_samples();
    let plain = folder.run("show sample.cif", 0).stdout;
    assert_has(
        &plain,
        &["blunder, custom:Club", "\n  (2. e4)\n2... †Qh4#!"],
    );
    assert!(!plain.contains('\u{1B}'));
    let styled = colored(&folder, "show sample.cif", &["CLICOLOR_FORCE"]);
    assert_has(
        &styled,
        &["\u{1B}[38;2;204;0;0mg4?\u{1B}[0m", "\u{1B}[38;2;0;0;255m†"],
    );
    assert_eq!(
        colored(&folder, "show sample.cif", &["CLICOLOR_FORCE", "NO_COLOR"]),
        plain
    );

    let arguments = "show friday.pgn --styles styles.xml";
    let faint_background = colored(&folder, arguments, &["CLICOLOR_FORCE"]);
    assert_has(&faint_background, &["\u{1B}[38;2;224;60;49mg6?"]);

    let built_in = colored(&folder, "show illegal.psn", &["CLICOLOR_FORCE"]);
    assert_has(
        &built_in,
        &["\u{1B}[1m\u{1B}[9m\u{1B}[38;2;183;77;209mP9c-9d"],
    );
}

#[test]
fn a_page_has_sizes_alpha_and_a_board() {
    let folder = Folder::with_samples();
    let page = folder.run("show sample.cif --html", 0).stdout;
    assert_has(
        &page,
        &[
            "font-size:120%;color:#0000FF80\">†<",
            "<title>Adler, Eva – Brandt, Tom<",
        ],
    );
    let fourth_rank = page
        .lines()
        .find(|row| row.starts_with("<tr><th>4"))
        .unwrap();
    assert!(fourth_rank.ends_with("<td>♙\u{FE0E}</td><td class=\"dark\">♛\u{FE0E}</td></tr>"));
    assert!(!page.contains("http") && !page.contains("<script"));

    folder.write("a.psn", "P7f P3d Bx2b+ P8d");
    let page = folder.run("show a.psn --html", 0).stdout;
    assert_has(&page, &["\"sente\">馬<", "\"gote\">飛<", "☗ 角<", "☖ <"]);
}

#[test]
fn a_given_sheet_replaces_the_archive_s_styles_of_the_same_name() {
    let folder = Folder::with_samples();
    for sheet in ["styles.xml", "relaxed.cif"] {
        let page = folder
            .run(&format!("show sample.cif --html --styles {sheet}"), 0)
            .stdout;
        assert!(page.contains('†') && !page.contains("CC0000"), "{page}");
    }
    folder.write(
        "a.xml",
        "\u{FEFF}<data><movestyle identifier=':BadMoves'/></data>",
    );
    let run = folder.run("show monday.pgn --styles a.xml", 0);
    assert_has(
        &run.stderr,
        &["a.xml: warning", "the nearest is `:BadMove`"],
    );
    folder.write(
        "a.xml",
        "<data>\n<movestyle identifier='a'><sign>!!</sign></movestyle></data>",
    );
    let run = folder.run("show monday.pgn --styles a.xml", 1);
    assert!(
        run.stderr.starts_with("a.xml:2:") && run.stdout.is_empty(),
        "{run:?}"
    );
}

#[test]
fn names_comments_and_signs_stay_text() {
    let folder = Folder::with(
        "a.pgn",
        "[White \"</title><b>&\u{1B}c\"] 1. e4 {<img>\u{1B}[2J\u{202E}} *",
    );
    folder.write(
        "a.xml",
        "<data><movestyle identifier=':Basic'><sign>&lt;</sign></movestyle></data>",
    );
    let page = folder.run("show a.pgn --styles a.xml --html", 0).stdout;
    assert_has(
        &page,
        &[
            "&lt;/title&gt;&lt;b&gt;&amp;\\u{1b}c",
            "e4&lt;",
            "{&lt;img&gt;",
        ],
    );
    assert!(!page.contains("<b>") && !page.contains(['\u{1B}', '\u{202E}']));
    let styled = colored(&folder, "show a.pgn", &["CLICOLOR_FORCE"]);
    assert_has(&styled, &["\\u{1b}c", "\\u{1b}[2J\\u{202e}"]);
}

#[test]
fn only_the_game_that_is_shown_must_be_sound() {
    let folder = Folder::with(
        "a.pgn",
        "[Event \"a\"] Nd5 *\n[Event \"b\"] $1 e4 () ((d4)) *\n[Event \"c\"] e4 () (d4 (c4)) $14 *",
    );
    let run = folder.run("show a.pgn --game 3", 0);
    assert!(
        run.stdout
            .ends_with("1. e4\n  ()\n  (1. d4\n    (1. c4))\n+=\n"),
        "{run:?}"
    );
    assert_eq!(run.stderr, "");
    assert_has(
        &folder.run("show a.pgn", 1).stderr,
        &["Nd5", "game 1 is not shown"],
    );
    assert_has(
        &folder.run("show a.pgn --game 4", 2).stderr,
        &["the last is game 3"],
    );
}
