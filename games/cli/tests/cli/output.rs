//! Output appears whole or not at all.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use crate::{Folder, assert_has};

const GAME: &str = "[Event \"?\"]\n\n1. e4 *\n\n";

#[test]
fn an_output_that_holds_anything_is_replaced_only_by_force() {
    let folder = Folder::with_samples();
    folder.write("empty.pgn", "");
    for (arguments, output) in [
        ("friday.pgn monday.pgn", "monday.pgn"),
        ("empty.pgn friday.pgn", "friday.pgn"),
        ("marked.cif sample.cif", "sample.cif"),
        ("match.psn match.psn", "match.psn"),
    ] {
        let before = folder.read(output);
        assert_has(
            &folder.run(&format!("convert {arguments}"), 2).stderr,
            &["--force"],
        );
        assert_eq!(folder.read(output), before);
        folder.run(&format!("convert {arguments} --force"), 0);
    }
    assert_eq!(folder.read("sample.cif"), folder.read("marked.cif"));
    folder.run("convert monday.pgn empty.pgn", 0);
}

#[test]
fn not_even_force_saves_a_guess_or_a_loss_over_the_input() {
    for pgn in [
        &b"\xEF\xBB\xBF[White \"M\xFCller\"] 1. e4 *"[..],
        b"1. e4 {prize \xA350} *",
        b"Copyright 2024\n[White \"Eva\"] 1. e4 *",
    ] {
        let folder = Folder::with("a.pgn", pgn);
        assert_has(
            &folder.run("convert a.pgn a.pgn --force", 1).stderr,
            &["would be lost"],
        );
        assert_eq!(folder.bytes("a.pgn"), pgn);
        folder.run("convert a.pgn b.pgn", 0);
    }
}

#[test]
fn a_good_file_is_not_replaced_by_nothing() {
    let folder = Folder::with("good.pgn", GAME);
    folder.write("letter.pgn", "Dear Anna");
    folder.run("convert letter.pgn good.pgn --force", 1);
    assert_eq!(
        (folder.read("good.pgn").as_str(), folder.file_count()),
        (GAME, 2)
    );
}

#[test]
fn a_file_is_converted_in_place_only_if_nothing_is_lost() {
    let damaged = format!("{GAME}[Event \"?\"] 1. Nd5 *");
    let folder = Folder::with("a.pgn", &damaged);
    folder.run("convert a.pgn ./a.pgn --force", 1);
    assert_eq!(folder.read("a.pgn"), damaged);
    folder.write("a.pgn", "[Event \"?\"] e2e4 *");
    folder.run("convert a.pgn a.pgn --force", 0);
    assert_eq!(folder.read("a.pgn"), GAME);
}

#[test]
fn a_kill_leaves_the_old_file() {
    let folder = Folder::with("out.pgn", "old");
    let mut command = folder.command("convert - out.pgn --from pgn --force");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // Far more than a pipe holds, so most of it is converted by the time this returns.
    let input = child.stdin.as_mut().unwrap();
    input.write_all(GAME.repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out.pgn"), "old");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with("a.pgn", GAME.repeat(10_000));
    for arguments in ["games a.pgn", "convert a.pgn - --to pgn", "validate a.pgn"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let run = Folder::with("a.pgn", GAME).run("convert a.pgn /dev/full --to pgn", 2);
    assert!(run.stderr.contains("No space left"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with("a.pgn", GAME);
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    folder.write("real.pgn", "old");
    fs::set_permissions(folder.path("real.pgn"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.pgn", folder.path("link.pgn")).unwrap();
    folder.run("convert a.pgn link.pgn --force", 0);
    assert_eq!(
        (folder.read("real.pgn").as_str(), mode("real.pgn")),
        (GAME, 0o640)
    );
    folder.run("convert a.pgn new.pgn", 0);
    assert_eq!(mode("new.pgn"), mode("a.pgn"));
}

#[test]
fn an_input_is_not_replaced_by_a_part_of_itself() {
    let folder = Folder::with_samples();
    for (file, arguments) in [
        ("unclosed.pgn", "convert - unclosed.pgn --from pgn"),
        (
            "unclosed.pgn",
            "convert monday.pgn - unclosed.pgn --from pgn",
        ),
        ("monday.pgn", "convert monday.pgn monday.pgn --games 1"),
        ("sample.cif", "convert sample.cif sample.cif --to pgn"),
    ] {
        let before = folder.read(file);
        let input = File::open(folder.path(file)).unwrap();
        let output = folder
            .command(arguments)
            .arg("--force")
            .stdin(input)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert_eq!(folder.read(file), before);
    }
    let end = File::options().append(true).open(folder.path("monday.pgn"));
    let mut command = folder.command("convert monday.pgn - --to pgn");
    assert_eq!(
        command.stdout(end.unwrap()).output().unwrap().status.code(),
        Some(2)
    );

    folder.run("convert marked.cif monday.pgn marked.cif --force", 0);
    assert_eq!(
        folder.run("validate marked.cif", 0).stdout,
        "marked.cif: valid, 4 games\n"
    );
}
