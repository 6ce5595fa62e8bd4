//! `cif mark` changes the bytes of the flags and no others.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};
use fastrand::Rng;

use crate::{Folder, archive, assert_has};

/// The numbers of the games that are listed with these options.
fn listed(folder: &Folder, arguments: &str) -> Vec<String> {
    let output = folder
        .command(&format!("games {arguments}"))
        .output()
        .unwrap();
    let rows = String::from_utf8(output.stdout).unwrap();
    let number = |row: &str| row.split('\t').next().unwrap().to_owned();
    rows.lines().skip(1).map(number).collect()
}

/// Sets a flag and clears it again, and gives the file as it was in between.
#[track_caller]
fn assert_undone(name: &str, original: &[u8], game: &str, flag: &str) -> Vec<u8> {
    let folder = Folder::with(name, original);
    folder.run(&format!("mark {name} --game {game} --set {flag}"), 0);
    let marked = folder.bytes(name);
    assert_eq!(listed(&folder, &format!("{name} --flag {flag}")), [game]);
    folder.run(&format!("mark {name} --game {game} --unset {flag}"), 0);
    let cleared = folder.bytes(name);
    assert!(
        cleared == original,
        "{name}, game {game}: {}",
        String::from_utf8_lossy(&cleared)
    );
    marked
}

/// The text as Unix, Windows and old programs save it.
fn saved_forms(text: &str, legacy: &'static Encoding) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    vec![
        text.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
        legacy.encode(&windows).0.into(),
        legacy.encode(&text.replace('\n', "\r")).0.into(),
        text.replace('\n', "\r\r\n").into(),
    ]
}

#[test]
fn only_the_flag_is_added_to_a_text_file() {
    // What the mark adds stands between the bars.
    for (name, game, text) in [
        (
            "a.pgn",
            "1",
            "% ours\n{© 2024}\n\n[Event  \"A\"]|\n[CIFFlags \"user\"]|\n\n1.e4 {±}e5 1-0\n\nA report.",
        ),
        (
            "a.pgn",
            "2",
            "[Event \"£50\"] 1. Nd5 * [Event \"é\"]|\n[CIFFlags \"user\"]| 1. d4 *\n",
        ),
        (
            "a.pgn",
            "2",
            "1. e4 *\n|[CIFFlags \"user\"]\n|1. d4 *\n1. c4 *",
        ),
        (
            "a.pgn",
            "1",
            "[CIFFlags \"blunder, custom:é|,user|\"]\n[Event \"A\"] *",
        ),
        ("a.pgn", "1", "[CIFFlags \"|,user|\"]\n*"),
        (
            "a.psn",
            "1",
            "# © 2024\n[Sente \"A\"]|\n[CIFFlags \"user\"]|\nP7f  P3d\n",
        ),
        ("a.psn", "2", "P7f 1-0\n\n|[CIFFlags \"user\"]\n|{two} P2f"),
        (
            "a.ki2",
            "1",
            "# 表\n先手：ソ表|\nCIFFlags：user|\n▲７六歩\n&mark\n△３四歩\n",
        ),
        (
            "a.kif",
            "1",
            "#KIF version=2.0\n|CIFFlags：user\n|手数----指手--\n   1 ７六歩(77)\n",
        ),
    ] {
        let [before, added, after] = text.split('|').collect::<Vec<_>>()[..] else {
            panic!("expected two bars");
        };
        let legacy = if name.contains(".ki") {
            SHIFT_JIS
        } else {
            WINDOWS_1252
        };
        let expected = saved_forms(&[before, added, after].concat(), legacy);
        for (original, expected) in saved_forms(&[before, after].concat(), legacy)
            .iter()
            .zip(expected)
        {
            let marked = assert_undone(name, original, game, "user");
            assert!(marked == expected, "{:?}", String::from_utf8_lossy(&marked));
        }
    }
}

#[test]
fn bytes_that_fit_no_encoding_stay() {
    let joined = b"[White \"M\xC3\xBCller\"] 1. e4 * [White \"R\xE9ti\xE2\x99\"] 1. d4 *";
    for start in [&b""[..], b"\xEF\xBB\xBF"] {
        assert_undone("a.pgn", &[start, joined].concat(), "2", "user");
    }
}

#[test]
fn a_flag_is_never_written_in_a_guessed_encoding() {
    let pgn = b"[White \"R\xE9ti\"] *";
    let folder = Folder::with("a.pgn", pgn);
    let mark = "mark a.pgn --game 1 --set custom:Köln";
    assert_has(&folder.run(mark, 1).stderr, &["only guessed"]);
    assert_has(
        &folder.run(&format!("{mark} --encoding koi8-r"), 1).stderr,
        &["has no `ö`"],
    );
    assert_eq!(folder.bytes("a.pgn"), pgn);
    folder.run(&format!("{mark} --encoding latin1"), 0);
    assert_eq!(
        folder.bytes("a.pgn"),
        b"[White \"R\xE9ti\"]\n[CIFFlags \"custom:K\xF6ln\"] *"
    );
}

#[test]
fn a_tag_that_would_hide_another_game_is_refused() {
    // After a game with tags, one without needs its move numbers or its result.
    let pgn = "e4 e5 *\nd4 d5\n";
    let folder = Folder::with("a.pgn", pgn);
    assert_has(
        &folder.run("mark a.pgn --game 1 --set user", 1).stderr,
        &["same games"],
    );
    assert_eq!(
        (folder.read("a.pgn").as_str(), folder.file_count()),
        (pgn, 1)
    );
}

#[test]
fn every_spelling_of_an_empty_element_comes_back() {
    let heads = [
        "",
        " ",
        "<!-- none -->",
        "<flags/>",
        "<flags />",
        "<flags></flags>",
        "\n <flags>\n </flags>\n",
        "<flags><blunder /></flags>",
        "\n <white><name>Réti</name></white>\n",
    ];
    let heads = heads.map(|content| format!("<head>{content}</head>"));
    let others = ["", "\n", "<head/>", "<links/>"].map(String::from);
    let infos = heads
        .iter()
        .chain(&others)
        .map(|it| format!("<info>{it}</info>"));
    for info in infos.chain(["<info/>".into(), "<info />".into()]) {
        assert_undone("a.cif", archive("", &info).as_bytes(), "1", "user");
    }
}

#[test]
fn an_archive_keeps_its_encoding_and_line_ends() {
    let text = archive(
        "<!-- é -->",
        "<info><head><white><name>Réti</name></white></head></info>",
    );
    let mut forms = saved_forms(&text, UTF_8);
    let declared = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?>{}",
        text.replace('\n', "")
    );
    forms.push(WINDOWS_1252.encode(&declared).0.into());
    for form in forms {
        assert_undone("a.cif", &form, "1", "custom:Łódź<&");
    }
}

#[test]
fn a_flag_changes_wherever_an_archive_states_it() {
    let flags = |names: &str| {
        let elements = String::from_iter(names.split_whitespace().map(|it| format!("<{it}/>")));
        if names.is_empty() {
            elements
        } else {
            format!("<flags>{elements}</flags>")
        }
    };
    let file = |listed: &str, own: &str| {
        let entry =
            format!("<game id='7' signature='chess-cif/coordinates/1'>{listed}<white/></game>");
        let listing = "<index type='listing'><game id='7'/></index>";
        archive(
            &format!("{listing}<index>{entry}</index>"),
            &format!("<info><head id='7'>{own}<black/></head></info>"),
        )
    };
    for (listed, own, listed_after, own_after) in [
        ("", "", "user", "user"),
        ("blunder", "", "blunder user", ""),
        ("blunder", "blunder", "blunder user", "blunder user"),
    ] {
        let original = file(&flags(listed), &flags(own));
        let marked = assert_undone("a.cif", original.as_bytes(), "1", "user");
        assert_eq!(
            String::from_utf8(marked).unwrap(),
            file(&flags(listed_after), &flags(own_after))
        );
    }

    // The game's own flags hide those of the index, and go on doing so.
    let folder = Folder::with("a.cif", file(&flags("blunder user"), &flags("user")));
    folder.run("mark a.cif --game 1 --unset user", 0);
    assert_eq!(folder.read("a.cif"), file(&flags("blunder"), "<flags/>"));

    let tagged = |list| {
        archive(
            "",
            &format!("<info><head><tags><tag name='CIFFlags'>{list}</tag></tags></head></info>"),
        )
    };
    folder.write("a.cif", tagged("novelty,user"));
    folder.run("mark a.cif --game 1 --unset novelty", 0);
    assert_eq!(folder.read("a.cif"), tagged("user"));
    folder.run("mark a.cif --game 1 --unset user", 0);
    assert_eq!(folder.read("a.cif"), archive("", "<info/>"));
}

fn files_below(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        match path.is_dir() {
            true => files_below(&path, files),
            false => files.push(path),
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_come_back_byte_for_byte() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let mut files = Vec::new();
    for kind in ["pgn", "psn"] {
        files_below(&shared.join(kind), &mut files);
    }
    files.sort();
    let (mut rng, mut marked, mut without_games) = (Rng::with_seed(1), 0, 0);
    for path in files {
        let (name, legacy) = match path.extension().unwrap().to_str().unwrap() {
            "pgn" => ("a.pgn", WINDOWS_1252),
            "psn" | "gam" => ("a.psn", WINDOWS_1252),
            "ki2" | "ki2u" | "kif" | "kifu" => ("a.kif", SHIFT_JIS),
            _ => continue,
        };
        let bytes = fs::read(&path).unwrap();
        let output = Folder::with(name, &bytes)
            .command(&format!("games {name}"))
            .output()
            .unwrap();
        let (rows, faults) = (
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        );
        let numbers = rows
            .lines()
            .skip(1)
            .filter_map(|row| row.split('\t').next());
        let sound =
            Vec::from_iter(numbers.filter(|it| !faults.contains(&format!("error: game {it}:"))));
        if sound.is_empty() {
            without_games += 1;
            continue;
        }
        let encoding = if str::from_utf8(&bytes).is_ok() {
            UTF_8
        } else {
            legacy
        };
        let mut forms = saved_forms(&encoding.decode(&bytes).0.replace("\r\n", "\n"), legacy);
        // An unoptimised build needs seconds for each form of a large file.
        if bytes.len() > 20_000 {
            forms = vec![forms.swap_remove(rng.usize(1..forms.len()))];
        }
        println!("{}", path.display());
        for form in forms.iter().chain([&bytes]) {
            assert_undone(name, form, rng.choice(&sound).unwrap(), "novelty");
            marked += 1;
        }
    }
    println!("{marked} forms were marked, and {without_games} files have no game without an error");
    assert!(marked > 400 && without_games < 10);
}
