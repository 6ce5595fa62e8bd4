//! Other people's records, which are kept beside the repository.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cif_shogi::{ErrorKind, Flag, Format, Game, Move, Position, ReadError, Style};

use crate::{assert_same_play, only, read_all, rebuild, through};

fn shared(path: &str) -> Vec<u8> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/psn");
    fs::read(root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn table(path: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(shared(path)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').map(Into::into).collect())
        .collect()
}

/// Each row of a table with the game that its first two columns name.
fn games_of(path: &str) -> Vec<(Vec<String>, Result<Game, ReadError>)> {
    let mut files = BTreeMap::new();
    let with_game = |row: Vec<String>| {
        let games: &mut Vec<_> = files.entry(row[0].clone()).or_insert_with(|| {
            let games = read_all(shared(&format!("real/{}", row[0])), Format::Psn);
            games.into_iter().map(Some).collect()
        });
        let game = games[row[1].parse::<usize>().unwrap() - 1].take();
        (row, game.unwrap())
    };
    table(path).into_iter().map(with_game).collect()
}

fn reached(game: &Game) -> [String; 2] {
    [game.plies().to_string(), game.final_position().to_string()]
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_reach_their_positions_and_survive_every_style() {
    let mut games = Vec::new();
    for (row, game) in games_of("real/expected.tsv") {
        let game = game.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        assert_eq!(reached(&game), row[2..4], "{row:?}");
        assert_eq!(rebuild(&game).unwrap(), game);
        games.push(game);
    }
    assert_eq!(games.len(), 1691);
    let full = through(&games, Style::Full);
    let minimal = through(&full, Style::Minimal);
    let japanese = through(&games, Style::Ki2ShiftJis);
    for (index, game) in games.iter().enumerate() {
        assert_eq!((&full[index], &minimal[index]), (game, game));
        assert_same_play(game, &japanese[index]);
    }
    let bytes = |style| {
        games
            .iter()
            .map(|it| it.to_text(style).len())
            .sum::<usize>()
    };
    let (full, minimal) = (bytes(Style::Full), bytes(Style::Minimal));
    println!("full: {full} bytes, minimal: {minimal} bytes");
    assert!(minimal * 10 < full * 6);
}

#[test]
#[ignore = "needs ../shared"]
fn problem_games_are_read_or_get_a_precise_error() {
    let problems = games_of("real/problems.tsv");
    assert_eq!(problems.len(), 11);
    for (row, game) in problems {
        if row[4].starts_with("position list") {
            let game = game.unwrap();
            let end = game.final_position();
            assert!(end.is_check(), "{row:?}");
            assert_eq!(through(std::slice::from_ref(&game), Style::Minimal), [game]);
            continue;
        }
        if row[4].contains("check") {
            let games = [game.unwrap()];
            let ply = games[0].cause(Flag::IllegalMove).unwrap();
            assert_eq!(ply.to_string(), format!("ply {}", row[2]));
            assert_eq!(through(&games, Style::Minimal), games);
            continue;
        }
        let error = game.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Position);
        assert_eq!(error.game(), row[1].parse().ok());
        assert!(
            error
                .message()
                .starts_with(&format!("ply {}, `{}`", row[2], row[3]))
        );
        assert_eq!(error.record().unwrap().final_position().to_string(), row[5]);
        let file = shared(&format!("real/{}", row[0]));
        let line = file
            .split(|&byte| byte == b'\n')
            .nth(error.line().unwrap() as usize - 1);
        assert!(
            line.unwrap()[error.column().unwrap() as usize - 1..].starts_with(row[3].as_bytes())
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn kifu_words_match_in_both_directions() {
    for (path, count) in [("words", 812), ("words-disputed", 30)] {
        let rows = table(&format!("real/kifu/{path}.tsv"));
        assert_eq!(rows.len(), count);
        for row in rows {
            let position: Position = row[3].parse().unwrap();
            let position = position
                .clone()
                .with_last_destination(&row[4])
                .unwrap_or(position);
            let played: Move = row[5].parse().unwrap();
            assert_eq!(
                position.spell(played, Style::Ki2).unwrap(),
                row[6],
                "{row:?}"
            );
            for spelling in &row[6..] {
                assert_eq!(position.read_move(spelling).unwrap(), played, "{row:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn japanese_files_are_read_and_survive_both_formats() {
    let rows = table("real/kifu/expected.tsv");
    assert_eq!(rows.len(), 24);
    for row in rows {
        let game = only(shared(&format!("real/kifu/{}", row[0])), Format::Ki2);
        let game = game.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        let moves = game.main_line().take(game.plies());
        let moves: Vec<_> = moves.map(|ply| ply.played().to_string()).collect();
        let [plies, end] = reached(&game);
        assert_eq!(
            [
                plies,
                game.start_position().to_string(),
                end,
                moves.join(" ")
            ],
            row[1..]
        );
        let games = [game];
        assert_eq!(through(&games, Style::Minimal), games);
        assert_same_play(&games[0], &through(&games, Style::Ki2ShiftJis)[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn edge_cases_hold() {
    let rows = table("cases/expected.tsv");
    assert_eq!(rows.len(), 3);
    for row in rows {
        let format = if row[0].ends_with(".psn") {
            Format::Psn
        } else {
            Format::Ki2
        };
        match (
            row[4].as_str(),
            only(shared(&format!("cases/{}", row[0])), format),
        ) {
            ("ok", game) => assert_eq!(reached(&game.unwrap()), row[2..4]),
            ("not PSN", game) => assert!(game.unwrap_err().message().contains("not PSN")),
            (fault, game) => {
                let error = game.unwrap_err();
                let named = fault.split(['(', ')']).nth(1).unwrap();
                assert!(error.message().contains(named), "{error}");
                assert_eq!(reached(error.record().unwrap()), row[2..4]);
            }
        }
    }
}
