//! What goes into an archive, and what comes out.

use std::time::{Duration, SystemTime};

use chess_cif::{Cif, GameFlag, elements};
use cif_archive::{ErrorKind, MAX_VARIATION_DEPTH, Part, Parts, Reader, Writer};

use crate::{FOREIGN, assert_holds, chess, entries, findings, shogi, store, with};

const PGN: &str = include_str!("../fixtures/1/chess.pgn");
const PSN: &str = include_str!("../fixtures/1/shogi.psn");

#[test]
fn archives_of_the_first_version_still_open() {
    assert_holds(include_str!("../fixtures/1/chess.cif"), &chess(PGN));
    assert_holds(include_str!("../fixtures/1/shogi.cif"), &shogi(PSN));
}

#[test]
fn flags_that_the_first_release_stored_still_open() {
    let pgn = chess(include_str!("../fixtures/1/marked.pgn"));
    let flags = pgn[0].user_flags().unwrap();
    let custom = GameFlag::Custom("Köln, \"50%\"".into());
    assert_eq!(flags.items, [GameFlag::Novelty, custom]);
    assert_eq!(pgn[1].user_flags().unwrap().items, [GameFlag::Blunder]);
    assert_holds(include_str!("../fixtures/1/marked.cif"), &pgn);
}

#[test]
fn a_date_is_stored_as_far_as_it_is_known() {
    for (date, stored) in [
        ("1999/07/15(木) 19:07:12", "1999-07-15"),
        ("1999/7/5（月）", "1999-07-05"),
        ("1999年7月15日", "1999-07-15"),
        ("1999.??.15", "1999"),
    ] {
        let games = shogi(format!("[Date \"{date}\"]\nP7f"));
        let archive = store(&games);
        assert!(
            archive.contains(&format!("<gamedate>{stored}<")),
            "{archive}"
        );
        assert_holds(&archive, &games);
    }
}

#[test]
fn chess_and_shogi_share_an_archive() {
    let records = [chess(PGN), shogi(PSN)].concat();
    let archive = store(&records);
    assert_holds(&archive, &records);
    assert_eq!(findings(&archive), [""; 0]);
    assert_holds(&store(&[]), &[]);
}

#[test]
fn cif_s_own_elements_hold_what_they_can() {
    let archive = store(&chess(PGN)[..1]);
    assert!(!archive.contains("<tags>"), "{archive}");
    for expected in [
        r#"<game signature="chess-cif/coordinates/1">"#,
        "<gamedate>2020-03</gamedate>",
        r#"<score identifier="Elo">1500</score>"#,
        "<eco>A00</eco>",
        r#"<table content="elapsedmovetime">1,,4</table>"#,
        r#"<prologue lang="*">Before</prologue><pre lang="*">the start</pre>"#,
        "f2f3 e7e5 g2g4 $2<post",
        "<version>1.0</version>",
    ] {
        assert!(archive.contains(expected), "no {expected} in {archive}");
    }
}

#[test]
fn a_win_for_sente_is_a_win_for_black() {
    let archive = store(&shogi(PSN)[..1]).replace(['\n', ' '], "");
    assert!(archive.contains("<result>0-1</result>"), "{archive}");
    assert!(archive.contains("<black><name>Aiko</name></black>"));
}

#[test]
fn the_time_of_creation_can_be_fixed() {
    let mut archive = Vec::new();
    let time = SystemTime::UNIX_EPOCH + Duration::from_millis(86_400_250);
    Writer::new(&mut archive).created(time).finish().unwrap();
    let archive = String::from_utf8(archive).unwrap();
    assert!(archive.contains("<created>1970-01-02T00:00:00Z</created>"));
}

fn nested(first: &str, other: &str, depth: usize) -> String {
    let open = format!("({other} ").repeat(depth);
    format!("{first} {open} {{deep}} {}", ")".repeat(depth))
}

#[test]
fn a_game_that_cannot_be_stored_costs_only_itself() {
    let games = |depth| {
        [
            chess(nested("e4", "d4", depth)),
            shogi(nested("P7f", "P2f", depth)),
        ]
    };
    let deepest = games(MAX_VARIATION_DEPTH).concat();
    let mut archive = Vec::new();
    let mut writer = Writer::new(&mut archive);
    for (refused, reason) in [
        (games(MAX_VARIATION_DEPTH + 1).concat(), "nest 251 deep"),
        (games(20_000).concat(), "depth limit is 250"),
        (chess("e4 {a\u{1}b} *"), "U+0001 in the comment `a\\u{1}b`"),
        (
            chess("[Site \"\u{FFFF}\"] e4 *"),
            "U+FFFF in the tag `Site`",
        ),
        (shogi("P7f {a\u{1B}b}"), "U+001B in the comment"),
    ] {
        assert!(!refused.is_empty());
        for record in refused {
            let error = writer.write(&record).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unstorable);
            assert!(error.message().contains(reason), "{error}");
        }
    }
    deepest.iter().for_each(|it| writer.write(it).unwrap());
    writer.finish().unwrap();
    assert_holds(std::str::from_utf8(&archive).unwrap(), &deepest);
}

#[test]
fn another_application_s_games_are_unchecked() {
    let mut reader = Reader::new(FOREIGN.as_bytes());
    let entry = reader.next().unwrap().unwrap();
    assert!(entry.record().is_none() && entry.flags().is_none());
    let inherited = [GameFlag::Annotated, GameFlag::Recursive, GameFlag::Novelty];
    assert_eq!(entry.stored_flags(), inherited);
    assert_eq!((entry.number(), entry.position()), (1, (28, 3)));
    assert_eq!(reader.by_ref().count(), 1);
    assert_eq!(reader.passed_over(), 9);

    let later = with(&store(&chess("e4 *")), "coordinates/1", "coordinates/2");
    assert!(entries(&later)[0].flags().is_none());
}

fn copy(is_wanted: impl Fn(&Part) -> bool) -> String {
    let mut archive = Vec::new();
    let mut writer = Writer::new(&mut archive);
    let parts = Parts::new(FOREIGN.as_bytes()).map(Result::unwrap);
    for part in parts.filter(is_wanted) {
        writer.write_part(&part).unwrap();
    }
    writer.finish().unwrap();
    String::from_utf8(archive).unwrap()
}

#[test]
fn parts_are_copied_word_for_word() {
    let read = |xml: &str| -> Cif { elements::CIF.from_xml(xml).unwrap() };
    assert_eq!(read(&copy(|_| true)), read(FOREIGN));
}

#[test]
fn a_new_archive_does_not_vouch_for_unverified_games() {
    let disclaimer = "<modifiedby>:PGN</modifiedby>";
    assert!(copy(|part| !matches!(part, Part::Info(_))).contains(disclaimer));
    assert!(!store(&chess("e4 *")).contains(disclaimer));
}

#[test]
fn each_part_that_is_left_out_has_its_path() {
    let archive = store(&chess(
        "[Date \"2020.03.05\"][ECO \"B12\"] e4 {[%clk 1]} (d4 {so}) *",
    ));
    for (old, new, expected) in [
        ("<game", "<game boardsize='8x8' variant=':Chess'", &[][..]),
        ("<game", "<game boardsize='9x9'", &["@boardsize"]),
        (
            "<gamedate",
            "<gamedate utc='true'",
            &["info/head/characteristics/gamedate/@utc"],
        ),
        (
            "</eco>",
            "</eco> <usereco/>odd",
            &["info/head/opening/usereco", "info/head/opening/text()"],
        ),
        ("</head>", "</head><links/>", &["info/links"]),
        ("lang=\"*\"", "lang='en'", &["moves/var/post/@lang"]),
        ("<table", "<table unit='s'", &["info/moveinfo/table/@unit"]),
        (
            "d2d4",
            "d2d4<draw/><arrow color='red' from='a' to='b'/><draw/>",
            &["moves/var/draw", "moves/var/arrow"],
        ),
        ("<post", "<post format='html'", &["moves/var/post/@format"]),
    ] {
        let entry = entries(&with(&archive, old, new)).remove(0);
        assert_eq!(entry.left_out_paths(), expected);
    }
    let timed = with(
        &store(&shogi("P7f {3} (0:01)")),
        "<elapsed",
        "<elapsed by='hand'",
    );
    assert_eq!(entries(&timed)[0].left_out_paths(), ["moves/elapsed/@by"]);
}

#[test]
fn a_start_position_needs_no_tag() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let archive = with(
        &store(&chess("e4 *")),
        "<game",
        &format!("<game startposition='{fen}'"),
    );
    assert_holds(
        &archive,
        &chess(format!("[SetUp \"1\"] [FEN \"{fen}\"] e4 *")),
    );

    let sfen = "4k4/9/9/9/9/9/2P6/9/4K4 b - 1";
    let archive = with(
        &store(&shogi("P7f")),
        "<game",
        &format!("<game startposition='{sfen}'"),
    );
    assert_holds(&archive, &shogi(format!("[SFEN \"{sfen}\"]\nP7f")));
}

#[test]
fn any_kind_of_space_separates_the_names_in_the_tag_order() {
    let games = chess("[White \"Eva\"] [Note \"a\"] [Event \"Club\"] e4 *");
    let archive = with(
        &store(&games),
        "White Note Event",
        "White\u{A0}Note\u{A0}\nEvent",
    );
    assert_holds(&archive, &games);
}
