//! Other people's games, which are kept beside the repository, and another validator's verdict.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cif_archive::{MAX_VARIATION_DEPTH, Record};
use cif_chess::PgnReader;
use cif_shogi::{Format, Style};

use crate::{FOREIGN, assert_holds, chess, entries, random, shogi, store};

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn shared(path: &str) -> Vec<u8> {
    let path = workspace().join("../shared").join(path);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn rows(table: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(shared(table)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').map(Into::into).collect())
        .collect()
}

/// The content of each file that a folder's tables name.
fn files(folder: &str) -> Vec<Vec<u8>> {
    let tables = ["expected", "problems"].map(|name| rows(&format!("{folder}/{name}.tsv")));
    let names: BTreeSet<_> = tables.iter().flatten().map(|row| &row[0]).collect();
    names
        .iter()
        .map(|name| shared(&format!("{folder}/{name}")))
        .collect()
}

/// Against the schema that `xsdc print` gives.
#[track_caller]
fn assert_xmllint_accepts(archives: &[String]) {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("cif.xsd");
    let config = xsdc_codegen::Config::from_file(workspace().join("schema/xsdc.toml")).unwrap();
    let (_, printed) = config.compiler().compile_and_print().unwrap();
    fs::write(&schema, printed).unwrap();
    let mut xmllint = Command::new("xmllint");
    xmllint.args(["--noout", "--nonet", "--schema"]).arg(schema);
    for (number, archive) in archives.iter().enumerate() {
        let path = folder.path().join(format!("{number}.cif"));
        fs::write(&path, archive).unwrap();
        xmllint.arg(path);
    }
    let output = xmllint.output().expect("xmllint is installed");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    assert_eq!(said.matches(" validates").count(), archives.len());
}

/// Takes each file's games through an archive and back to their own format.
fn round_trips(files: Vec<Vec<Record>>) -> usize {
    let mut archives = Vec::new();
    for records in &files {
        let archive = store(records);
        assert_holds(&archive, records);
        for (entry, record) in entries(&archive).iter().zip(records) {
            match entry.record().unwrap() {
                // A game without tags is given one.
                Record::Chess(game) if game.tags().is_empty() => {}
                Record::Chess(game) => assert_eq!(&chess(game.to_string())[0], record),
                Record::Shogi(game) => assert_eq!(&shogi(game.to_text(Style::Full))[0], record),
                other => panic!("unexpected {other:?}"),
            }
        }
        archives.push(archive);
    }
    assert_xmllint_accepts(&archives);
    files.iter().map(Vec::len).sum()
}

#[test]
#[ignore = "needs ../shared and xmllint"]
fn real_games_go_from_pgn_to_cif_to_pgn() {
    let read = |pgn: Vec<u8>| {
        let games = PgnReader::new(pgn.as_slice()).flatten();
        games.map(|game| Record::Chess(game.into())).collect()
    };
    let games = round_trips(files("pgn/real").into_iter().map(read).collect());
    let in_other_variants = 4;
    assert!(games >= rows("pgn/real/expected.tsv").len() - in_other_variants);
}

#[test]
#[ignore = "needs ../shared and xmllint"]
fn the_flag_cases_keep_their_flags() {
    let (mut archives, rows) = (Vec::new(), rows("pgn/flags.tsv"));
    for row in &rows {
        let (variant, fen, moves) = (&row[1], &row[2], &row[3]);
        let records = chess(format!(
            "[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *"
        ));
        let archive = store(&records);
        assert_holds(&archive, &records);
        assert_eq!(entries(&archive)[0].flags().unwrap().to_string(), row[4]);
        archives.push(archive);
    }
    assert_xmllint_accepts(&archives);
}

#[test]
#[ignore = "needs ../shared and xmllint"]
fn real_games_go_from_psn_to_cif_to_psn() {
    let read = |psn: Vec<u8>| {
        let games = cif_shogi::Reader::new(psn.as_slice(), Format::Psn).flatten();
        games.map(|game| Record::Shogi(game.into())).collect()
    };
    let games = round_trips(files("psn/real").into_iter().map(read).collect());
    assert!(games >= rows("psn/real/expected.tsv").len());
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_random_and_deep_games() {
    let shogi = random::shogi_games().into_iter();
    let shogi: Vec<_> = shogi.map(|game| Record::Shogi(game.into())).collect();
    let [open, close] = ["(d4 {deep}", ")"].map(|text| text.repeat(MAX_VARIATION_DEPTH));
    let deepest = chess(format!("e4 {open}{close} *"));
    let ours = [random::chess_games(), shogi, deepest].map(|records| store(&records));
    assert_xmllint_accepts(&[&ours[..], &[FOREIGN.to_owned()]].concat());
}
