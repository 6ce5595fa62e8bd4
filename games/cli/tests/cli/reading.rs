//! Files as other programs write them, from `tests/inputs/`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Folder, assert_has};

#[test]
fn a_guessed_encoding_is_reported_with_the_option_that_overrides_it() {
    let folder = Folder::with_samples();
    let run = folder.run("convert cp1251.pgn - --to pgn", 0);
    assert_has(&run.stdout, &["Таль, Михаил", "{Хороший ход}"]);
    assert_has(&run.stderr, &["warning", "windows-1251", "--encoding"]);
    let named = folder.run("convert cp1251.pgn - --to pgn --encoding cp1251", 0);
    assert_eq!((named.stdout, named.stderr.as_str()), (run.stdout, ""));

    folder.write("a.psn", b"[Sente \"\xA3ukasz\"]\nP7f");
    let run = folder.run("games a.psn --tags Sente --encoding windows-1250", 0);
    assert!(run.stdout.ends_with("\tŁukasz\n"), "{run:?}");
}

#[test]
fn tags_that_contradict_the_game_get_a_warning() {
    let folder = Folder::with_samples();
    for (file, status, warning) in [
        (
            "result-conflict",
            0,
            ":4:7: warning: game 1: the moves end with `1-0`, but the `Result` tag says `0-1`",
        ),
        (
            "set-up-zero",
            1,
            ":2:1: warning: game 1: `SetUp` is 0, but a `FEN`",
        ),
        (
            "set-up-one",
            0,
            ":2:1: warning: game 1: `SetUp` is 1, but no `FEN`",
        ),
    ] {
        let run = folder.run(&format!("validate {file}.pgn"), status);
        assert_has(&run.stderr, &[warning]);
    }
    let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    folder.write(
        "a.pgn",
        format!("[SetUp \"0\"][FEN \"{usual}\"][Result \"1/2\"] e4 ½-½"),
    );
    assert_eq!(folder.run("validate set-up-bare.pgn a.pgn", 0).stderr, "");
}

#[test]
fn an_illegal_shogi_move_is_listed_and_stored() {
    let folder = Folder::with_samples();
    folder.run("convert illegal.psn a.cif", 0);
    assert_eq!(folder.run("validate a.cif", 0).stderr, "");
    for file in ["illegal.psn", "a.cif"] {
        let run = folder.run(&format!("games {file} --flag illegalMove --why"), 0);
        assert_has(&run.stdout, &["\n1\t4\t", "illegalMove: ply 4"]);
    }
}

#[test]
fn kif_can_be_named_and_its_drops_may_have_an_origin() {
    let folder = Folder::with_samples();
    folder.write("drop.txt", folder.read("drop.kifu"));
    for file in ["drop.kifu", "drop.txt --from kif"] {
        assert_has(
            &folder.run(&format!("games {file}"), 0).stdout,
            &["\n1\t6\t"],
        );
    }
    folder.run("convert drop.kifu - --to kif", 2);
}

#[test]
fn attributes_that_pgn_cannot_hold_are_named() {
    let run = Folder::with_samples().run("convert attributes.cif - --to pgn", 0);
    let expected = "attributes.cif: warning: game 1: left out: \
                    @tandem, @controlposition, @invalid, @fragment, moves/@movenumber\n";
    assert_eq!(run.stderr, expected);
}

#[test]
fn a_style_with_several_properties_is_read_and_written_on_request() {
    let folder = Folder::with_samples();
    assert_has(
        &folder.run("validate relaxed.cif", 1).stderr,
        &["--relaxed"],
    );
    folder.run("validate relaxed.cif --relaxed", 0);
    folder.run("convert relaxed.cif monday.pgn a.cif --relaxed", 0);
    folder.run("mark a.cif --game 1 --set blunder", 1);
    folder.run("mark a.cif --game 1 --set blunder --relaxed", 0);
    let run = folder.run("show a.cif --html --relaxed", 0);
    assert_has(&run.stdout, &["\"font-weight:bold;color:#FF0000\">Nf6??<"]);
}

#[test]
fn shift_jis_is_no_guess_in_kif() {
    let (kif, ..) = encoding_rs::SHIFT_JIS.encode("手合割：平手\n   1 ７六歩(77)\n");
    assert_eq!(
        Folder::with("a.kif", kif).run("validate a.kif", 0).stderr,
        ""
    );
}

#[test]
fn a_gzip_file_is_read_and_never_written() {
    let folder = Folder::with_samples();
    let pack = |name: &str| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&folder.bytes(name)).unwrap();
        packer.finish().unwrap()
    };
    let listing = |name: &str| folder.run(&format!("games {name}"), 0).stdout;
    for name in ["monday.pgn", "match.psn", "sample.cif"] {
        let packed = format!("{name}.gz");
        folder.write(&packed, pack(name));
        assert_eq!(listing(&packed), listing(name));
        folder.run(&format!("mark {packed} --game 1 --set user"), 2);
        folder.run(&format!("convert {name} {packed} --to cif --force"), 2);
        assert_eq!(folder.bytes(&packed), pack(name));
    }
    let joined = [pack("monday.pgn"), pack("friday.pgn")].concat();
    folder.write("both.pgn.gz", &joined);
    assert_has(&folder.run("validate both.pgn.gz", 0).stdout, &["3 games"]);
    folder.write("both.pgn.gz", &joined[..joined.len() - 20]);
    folder.run("convert both.pgn.gz both.cif", 2);
    assert!(!folder.path("both.cif").exists());
}
