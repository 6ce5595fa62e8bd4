//! The kifu words, and KI2 and KIF files.

use cif_shogi::{Clock, ErrorKind, Format, Outcome, Position, Style};

use crate::{ki2, only, outline, psn, read_all, through};

#[test]
fn the_words_single_out_each_piece() {
    for (sfen, moves) in [
        (
            "9/k8/9/9/3G5/3G1G3/9/9/8K b",
            "6f5e ▲５五金左上 4f5e ▲５五金右 6e5e ▲５五金寄",
        ),
        (
            "9/k8/9/9/9/3GGG3/9/9/8K b",
            "6f5e ▲５五金左 5f5e ▲５五金直 4f5e ▲５五金右",
        ),
        (
            "9/k8/9/3S1S3/9/3S1S3/9/9/8K b",
            "6d5e ▲５五銀左引 4f5e ▲５五銀右上",
        ),
        (
            "9/k8/9/9/9/5+R3/9/4+R4/8K b",
            "5h5e ▲５五龍左 4f5e ▲５五龍右",
        ),
        ("9/k8/9/3g1g3/9/9/9/9/8K w", "6d5e △５五金右 4d5e △５五金左"),
        (
            "9/k8/9/3S1S3/9/9/9/9/8K b",
            "6d5c+ ▲５三銀左成 4d5c ▲５三銀右不成",
        ),
        (
            "9/k8/9/9/9/4G4/9/9/8K b G",
            "5f5e ▲５五金 G*5e ▲５五金打 G*5a ▲５一金",
        ),
        (
            "4r4/k8/9/9/9/9/9/4G4/4KG3 b G",
            "4i4h ▲４八金上 G*6h ▲６八金打",
        ),
    ] {
        let position: Position = sfen.parse().unwrap();
        for pair in moves.split(' ').collect::<Vec<_>>().chunks(2) {
            let played = pair[0].parse().unwrap();
            assert_eq!(position.spell(played, Style::Ki2).unwrap(), pair[1]);
            assert_eq!(position.read_move(pair[1]).unwrap(), played);
        }
    }
}

#[test]
fn a_game_converts_both_ways() {
    let game =
        psn("[Sente \"A\"]\n[Handicap \"lance\"]\nP3d P7f (P2f) B8h+ {3} {!} xS Resigns 1-0");
    let text = "下手：A\n手合割：香落ち\n\n△３四歩    ▲７六歩    △８八角成\n#psn minutes 3\n*!\n\
                ▲同　銀\nまで4手で下手の勝ち\n\n変化：2手\n▲２六歩\n";
    assert_eq!(game.to_text(Style::Ki2), text);
    assert_eq!(ki2(text), game);
}

#[test]
fn kif_keeps_its_times() {
    let game =
        ki2("手数----指手--\n 1 ７六歩(77)  ( 0:02/00:00:02)+\n 2 投了\nまで1手で先手の勝ち");
    assert_eq!(outline(&game), "7g7f Resigns");
    assert_eq!(
        game.main_line().next().unwrap().clock(),
        Some(Clock::new(2, Some(2)))
    );
    assert_eq!(game.outcome(), Some(Outcome::SenteWins));
}

#[test]
fn a_bad_move_is_located_and_earlier_branches_are_kept() {
    let text = "▲７六歩 △３四歩 ▲５八金 △８四歩\n変化：4手\n△１四歩\n変化：2手\n△８四歩";
    let error = only(text, Format::Ki2).unwrap_err();
    assert_eq!(
        (error.kind(), error.column()),
        (ErrorKind::AmbiguousMove, Some(11))
    );
    assert_eq!(outline(error.record().unwrap()), "7g7f 3c3d ( 8c8d )");
    assert!(error.further().is_empty());
}

#[test]
fn moves_need_no_marks_and_games_no_header() {
    let games = read_all(
        "７六歩 ３四歩 ２二角成 同 銀 投了\n\n▲26歩△34歩\n中断",
        Format::Ki2,
    );
    let outlines: Vec<_> = games
        .iter()
        .map(|it| outline(it.as_ref().unwrap()))
        .collect();
    assert_eq!(
        outlines,
        ["7g7f 3c3d 8h2b+ 3a2b Resigns", "2g2f 3c3d Interrupt"]
    );
}

#[test]
fn a_drop_may_have_an_origin_and_the_board_may_be_flipped() {
    let clean = "先手：甲\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n5 ４五角打\n";
    for untidy in [
        clean.replace("打", "打(00)"),
        clean.replace("打", "(00)"),
        clean.replace("甲\n", "甲\n盤面反転\n"),
        format!("盤面回転\n{clean}盤面反転\n"),
    ] {
        assert_eq!(ki2(&untidy), ki2(clean), "{untidy}");
    }
}

#[test]
fn a_sentence_that_names_a_player_decides_the_result() {
    for (sentence, expected) in [
        ("後手の不戦勝", "DefaultLoss 0-1"),
        ("後手の不戦敗", "DefaultWin 1-0"),
        ("後手の切れ負け", "Timeup 1-0"),
        ("先手の時間切れ", "Timeup 0-1"),
        ("後手の勝ち（時間切れ）", "Timeup 0-1"),
        ("後手の投了", "Resigns 1-0"),
        ("後手の入玉勝ち", "DeclarationWin 0-1"),
        ("後手の反則により先手の勝ち", "IllegalAction 1-0"),
        ("森の勝ち", "Resigns 0-1"),
        ("先手の勝ち", "1-0"),
        ("千日手", "Sennichite"),
    ] {
        let games = [ki2(format!(
            "後手：森\n▲７六歩 △３四歩\nまで2手で{sentence}"
        ))];
        assert_eq!(
            games[0].to_text(Style::Minimal),
            format!("[Gote \"森\"]\nP7f P3d {expected}\n")
        );
        assert_eq!(through(&games, Style::Ki2), games, "{sentence}");
    }
}

#[test]
fn the_written_sentence_never_names_the_loser_as_the_winner() {
    for text in [
        "P7f Resigns 0-1",
        "[Result \"0-1\"]\nP7f Resigns",
        "P7f Timeup 0-1",
    ] {
        let written = psn(text).to_text(Style::Ki2);
        assert!(written.ends_with("により後手の勝ち\n"), "{written}");
    }
}

#[test]
fn a_diagram_gives_the_last_move_and_kif_its_own_numbers() {
    let diagram = psn("[SFEN \"4k4/4P4/9/9/9/9/9/9/4K4 w - 12\"]").to_text(Style::Ki2);
    let (board, _) = diagram.split_once("手数＝").unwrap();
    let read = |moves: &str| outline(&ki2(format!("{board}手数＝11  ▲５二歩  まで\n{moves}")));
    assert_eq!(read("後手番\n12 同　玉(51)"), "5a5b");
    for first in [1, 12] {
        let moves = format!("{first} 同　玉(51)+\n\n変化：{first}手\n{first} ４一玉(51)");
        assert_eq!(read(&moves), "5a5b ( 5a4a )");
    }
}

#[test]
fn dates_and_bookmarks_are_written_as_kif_wants_them() {
    assert_eq!(
        ki2("対局日：1999/07/15\n▲７六歩").tag("Date"),
        Some("1999/07/15")
    );
    let both = ki2("対局日：1999/07/15\n開始日時：1999/07/16\n▲７六歩");
    assert_eq!(
        [both.tag("対局日"), both.tag("Date")],
        [Some("1999/07/15"), Some("1999/07/16")]
    );
    for date in ["2024.03.09", "2024-03-09", "20240309"] {
        let text = psn(format!("[Date \"{date}\"]\nP7f")).to_text(Style::Ki2);
        assert!(text.starts_with("開始日時：2024/03/09\n"), "{text}");
    }
    let marked = "手合割：平手\n\n▲７六歩\n*good\n&mark\n";
    assert_eq!(ki2(marked).to_text(Style::Ki2), marked);
}

#[test]
fn two_games_are_never_joined() {
    for (first, second) in [
        ("1 ７六歩(77)\n2 ３四歩(33)", "1 ２六歩(27)"),
        ("1 ７六歩(77)\n2 投了", "1 ２六歩(27)"),
        ("▲７六歩 △３四歩\nまで2手で先手の勝ち", "▲２六歩"),
        ("▲５八金 △３四歩\nまで2手で後手の勝ち", "▲２六歩"),
    ] {
        let games = read_all(format!("{first}\n{second}"), Format::Ki2);
        assert!(
            matches!(&games[..], [_, Ok(it)] if outline(it) == "2g2f"),
            "{first}: {games:?}"
        );
    }
}
