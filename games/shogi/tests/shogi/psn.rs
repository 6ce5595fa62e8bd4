//! PSN with the MacShogi extensions, and the habits of real files.

use cif_shogi::{Clock, Ending, Flag, Format, Outcome, Position, Style};

use crate::{assert_same_play, outline, psn, read_all, through};

#[test]
fn all_move_forms_mean_the_same() {
    for text in [
        "1.P7g-7f 2.P3c-3d 3.B8hx2b+ 4.S3ax2b 5.B*4e 6.G6a-5b",
        "1. P-7f P-3d 2. Bx2b+ 2... xS 3. B'4e G65b",
        "P7f P3d B2b+ Sx B4e 6a5b",
        "P77-76 P-34 Bx22+ Sx22 B@45 G61-52",
        "P7gf P3cd Bh2b+ S2b= B’4e G6–5b",
    ] {
        assert_eq!(
            outline(&psn(text)),
            "7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b",
            "{text}"
        );
    }
}

#[test]
fn each_style_has_its_spelling() {
    let position: Position = "k8/9/6S2/9/6S2/4+P1+P2/9/9/3G1G2K b GP 1".parse().unwrap();
    for [usi, full, minimal] in [
        ["4i5h", "G4i-5h", "G45h"],
        ["3c4d", "S3c-4d=", "Sc4d"],
        ["3c4d+", "S3c-4d+", "S4d+"],
        ["5f4f", "+P5f-4f", "5f4f"],
        ["G*5h", "G*5h", "G*5h"],
        ["P*5c", "P*5c", "P5c"],
    ] {
        let spell = |style| position.spell(usi.parse().unwrap(), style).unwrap();
        assert_eq!([spell(Style::Full), spell(Style::Minimal)], [full, minimal]);
    }
}

#[test]
fn comments_are_joined_and_times_stay_apart() {
    let game = psn("{start} P7f!? $14 {one} {3} {two {x} (y)} P3d (00:03 / 00:01:03) { 7 } ; rest");
    let plies: Vec<_> = game.main_line().collect();
    assert_eq!(game.comment(), Some("start"));
    assert_eq!(plies[0].comment(), Some("one two {x} (y)"));
    assert_eq!(
        (plies[0].minutes(), plies[0].glyphs()),
        (Some(3), &[5, 14][..])
    );
    assert_eq!(
        (plies[1].minutes(), plies[1].comment()),
        (None, Some("7 rest"))
    );
    assert_eq!(plies[1].clock(), Some(Clock::new(3, Some(63))));
}

#[test]
fn flags_follow_the_content() {
    let flags = |text| Vec::from_iter(psn(text).flags().iter());
    assert_eq!(flags("P7f {3} (00:03 / 00:00:03) ( ) P3d 1-0"), []);
    assert_eq!(flags("P7f (9a-9a)"), [Flag::Recursive]);
    assert_eq!(
        flags("P7f P3d B3c+ --"),
        [Flag::IllegalMove, Flag::NullMove]
    );
    let game = psn("P7f P3d (P8d P2f?) P2f");
    assert_eq!(game.flags().to_string(), "annotated,recursive");
    assert_eq!(game.cause(Flag::Annotated).unwrap().to_string(), "ply 2");
}

#[test]
fn a_variation_replaces_the_move_before_it() {
    let game = psn("P7f P3d B2b+ xS (xR) (P8d (P1d) +B3a) K6h");
    assert_eq!(
        outline(&game),
        "7g7f 3c3d 8h2b+ 3a2b ( 8b2b ) ( 8c8d ( 1c1d ) 2b3a ) 5i6h"
    );
}

#[test]
fn a_hundred_thousand_levels_need_only_a_small_stack() {
    let run = || {
        // Each level replaces the last move of the one before, and the kings step to and fro.
        let levels = "(K5b K5h (K5h K5a (K5a K5i (K5i K5b ".repeat(25_000);
        let games = [psn(format!("P7f P3d {levels}{}", ")".repeat(100_000)))];
        assert_eq!(games[0].depth(), 100_000);
        assert!(through(&games, Style::Full) == games.clone());
        assert_same_play(&games[0], &through(&games, Style::Ki2)[0]);
    };
    let thread = std::thread::Builder::new().stack_size(128 * 1024);
    thread.spawn(run).unwrap().join().unwrap();
}

#[test]
fn tags_give_the_start() {
    let rest = "ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    for (tag, start) in [
        ("[handicap \"Rook+Lance\"]", format!("lnsgkgsn1/7b1/{rest}")),
        ("[Handicap \"six pieces\"]", format!("2sgkgs2/9/{rest}")),
        (
            "[Fen \"4k4/9/9/9/9/9/9/9/9 w 2Pb 70000\"]",
            "4k4/9/9/9/9/9/9/9/9 w 2Pb 70000".into(),
        ),
        (
            "[FEN \"4k4/9/9/9/9/9/9/9/9 0012001/T s 1\"]",
            "4k4/9/9/9/9/9/9/9/9 b R2SNr2b4g2s3n4l18p 1".into(),
        ),
        (
            "wK5a b+P5c bGH1 wPH12 $",
            "4k4/9/4+P4/9/9/9/9/9/9 b G12p 1".into(),
        ),
    ] {
        assert_eq!(psn(tag).start_position().to_string(), start);
    }
}

#[test]
fn tags_are_found_under_any_spelling() {
    let game = psn("[black \"A \"B\" C\"] [White \"\\\"D\\\"\"]\n[Venue \"\0\"] P7f");
    let values = ["Sente", "Gote", "Site"].map(|name| game.tag(name).unwrap());
    assert_eq!(values, ["A \"B\" C", "\"D\"", ""]);
}

#[test]
fn games_part_with_or_without_tags_and_results() {
    let text = "1.P7f 2.P3d\n\n1.P2f 2.Resigns --Black Won-- {a}\n\n{b} P1f\n\
                [Event \"x\"]\n\n[Event \"y\"]\nP9f 0-1\nSent from my desk\n";
    let games: Vec<_> = read_all(text, Format::Psn)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let outlines: Vec<_> = games.iter().map(outline).collect();
    assert_eq!(outlines, ["7g7f 3c3d", "2g2f Resigns", "1g1f", "", "9g9f"]);
    assert_eq!(games[1].ending(), Some(Ending::Resigns));
    assert_eq!(
        (games[1].plies(), games[1].outcome()),
        (1, Some(Outcome::SenteWins))
    );
    assert_eq!(games[2].comment(), Some("b"));
    assert_eq!(through(&games, Style::Minimal), games);
}

#[test]
fn one_line_may_hold_many_games() {
    let games = read_all("P7f 1-0 ".repeat(20_000), Format::Psn);
    assert_eq!(games.iter().flatten().count(), 20_000);
}

#[test]
fn items_and_flags_have_the_names_that_chess_has() {
    use cif_shogi::{Annotation, Flag, Item};

    let game = psn("{first} P7f P3d? {why} ({or} P8d)");
    let words = game.items().map(|item| match item {
        Item::Move(ply) => ply.played().to_string(),
        Item::Annotation(Annotation::Nag(number)) => format!("${number}"),
        Item::Annotation(Annotation::Comment(text)) => text.into(),
        other => format!("{other:?}"),
    });
    let expected = "first 7g7f 3c3d $2 why StartVariation or 8c8d EndVariation";
    assert_eq!(words.collect::<Vec<_>>().join(" "), expected);
    assert_eq!(game.flags().to_string(), "annotated,recursive");
    let causes = Flag::ALL.iter().filter_map(|&flag| game.cause(flag));
    assert!(causes.map(|it| it.to_string()).eq(["start", "ply 2"]));
}

#[test]
fn two_games_are_never_joined() {
    for first in [
        "[Sente \"a\"]\n1.P7f 2.P3d\n",
        "1.P7f\n\n",
        "1.P7f 2.P3d ",
        "1.P7f (1.P1f\n\n",
        "1.P7f 2.P5a 3.P2f\n",
    ] {
        let games = read_all(format!("{first}1.P2f 2.P8d"), Format::Psn);
        assert!(
            matches!(&games[..], [_, Ok(it)] if outline(it) == "2g2f 8c8d"),
            "{first}: {games:?}"
        );
    }
}

#[test]
fn a_game_that_is_cut_costs_the_next_nothing() {
    let second = "[Sente \"Cleo\"]\n[Gote \"Dan\"]\nP2f {so} P8d";
    for first in [
        "P7f {cut",
        "P7f {cut\nshort",
        "P7f (P2f",
        "P7",
        "[Gote \"Be",
        "[Go",
    ] {
        let games = read_all(format!("[Sente \"Aiko\"]\n{first}{second}"), Format::Psn);
        assert!(
            matches!(&games[..], [Err(_), Ok(it)] if *it == psn(second)),
            "{first}: {games:?}"
        );
    }
}

#[test]
fn a_legal_drop_wins_over_a_pinned_piece() {
    let game = psn("[SFEN \"4k4/9/9/9/4r4/9/9/4S4/4K4 b S 1\"]\nS4g");
    assert_eq!(outline(&game), "S*4g");
}
