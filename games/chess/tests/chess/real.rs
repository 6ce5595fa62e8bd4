//! The cases and real games in the `shared` folder beside the workspace.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use cif_chess::{Error, ErrorKind, Flag, Game, PgnReader};

use crate::{assert_round_trips, game};

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/pgn")
        .join(path)
}

fn rows(table: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(shared(table)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows: Vec<Vec<_>> = lines
        .map(|line| line.split('\t').map(String::from).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

type Reading = Result<Game, Error>;

/// Each row of a table with the game that its first two columns name.
fn games_of(folder: &str, table: &str) -> Vec<(Vec<String>, Reading)> {
    let read =
        |file: &String| PgnReader::new(File::open(shared(folder).join(file)).unwrap()).collect();
    let mut files: HashMap<String, Vec<Reading>> = HashMap::new();
    let pair = |row: Vec<String>| {
        let games = files.entry(row[0].clone()).or_insert_with_key(read);
        let reading = games[row[1].parse::<usize>().unwrap() - 1].clone();
        (row, reading)
    };
    rows(&format!("{folder}/{table}"))
        .into_iter()
        .map(pair)
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn flag_cases_match() {
    for row in rows("flags.tsv") {
        let game = game(format!(
            "[Variant \"{}\"]\n[FEN \"{}\"]\n\n{} *",
            row[1], row[2], row[3]
        ));
        assert_eq!(game.flags().to_string(), row[4], "{}", row[0]);
        assert_round_trips(&game);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn small_cases_match() {
    for (row, game) in games_of("cases", "expected.tsv") {
        let game = game.unwrap();
        let found = [
            game.plies().to_string(),
            game.final_position().to_string(),
            game.flags().to_string(),
        ];
        assert_eq!(found, row[2..5], "{}", row[0]);
        assert_round_trips(&game);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_match_and_survive_writing() {
    let mut other_variants = 0;
    for (row, game) in games_of("real", "expected.tsv") {
        if game
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Variant)
        {
            other_variants += 1;
            continue;
        }
        let game = game.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        let flags = [Flag::Annotated, Flag::Recursive, Flag::NullMove]
            .into_iter()
            .zip(&row[4..]);
        let flags = flags.filter_map(|(flag, set)| (set == "1").then_some(flag));
        let found = (
            game.plies().to_string(),
            game.final_position().to_string(),
            game.flags(),
        );
        assert_eq!(
            found,
            (row[2].clone(), row[3].clone(), flags.collect()),
            "{row:?}"
        );
        assert_round_trips(&game);
    }
    assert_eq!(
        other_variants, 4,
        "two games each of crazyhouse and antichess"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn problem_games_are_flagged_or_name_the_move() {
    let names_move =
        |error: &Error| error.line().is_some() && error.message().starts_with("move `");
    for (row, game) in games_of("real", "problems.tsv") {
        let reported = match game {
            Err(error) => names_move(&error),
            Ok(game) => {
                assert_round_trips(&game);
                let flagged =
                    [Flag::IllegalMove, Flag::InvalidMove].map(|flag| game.flags().contains(flag));
                flagged.contains(&true)
            }
        };
        assert!(reported, "{row:?}");
    }
}
