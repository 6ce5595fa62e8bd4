//! The style of each move.

use cif_archive::{Record, StyleSheet, StyledItem, StyledMove};

use crate::{chess, entries, shogi, store, with};

fn moves(sheet: &StyleSheet, record: &Record) -> Vec<StyledMove> {
    let moves = sheet
        .apply(record)
        .into_iter()
        .filter_map(|item| match item {
            StyledItem::Move(played) => Some(played),
            _ => None,
        });
    moves.collect()
}

/// Each move and the names of its styles, without the `:Basic` that all have.
fn names(record: &Record) -> Vec<String> {
    let describe = |played: StyledMove| {
        assert_eq!(played.names[0].as_str(), ":Basic");
        let names = played.names[1..].iter().map(|name| format!(" {name}"));
        played.text + &String::from_iter(names)
    };
    moves(&StyleSheet::built_in(), record)
        .into_iter()
        .map(describe)
        .collect()
}

#[test]
fn predefined_styles_follow_from_the_game() {
    let pgn = "e4!! $146 (d4?! d5 (e5!? (a6 (b6 (c6))))) $2 f5 Qh5+ a6?? Nb1-b3 *";
    let expected = [
        "e4 :Mainline :GoodMove :Novelty :BadMove",
        "d4 :Variation :Variation_1 :VariationStart :VariationStart_1 :DubiousMove",
        "d5 :Variation :Variation_1",
        "e5 :Variation :Variation_2 :VariationStart :VariationStart_2 :InterestingMove",
        "a6 :Variation :Variation_3 :VariationStart :VariationStart_3",
        "b6 :Variation :Variation_4 :VariationStart :VariationStart_4",
        "c6 :Variation :VariationStart",
        "f5 :Mainline",
        "Qh5+ :Mainline",
        "a6 :Mainline :BadMove :IllegalMove",
        "Nb1-b3+ :Mainline :InvalidMove",
    ];
    assert_eq!(names(&chess(pgn)[0]), expected);
    let shogi = names(&shogi("P7f P3d Bx3c+! P9d")[0]);
    assert_eq!(
        shogi[2..],
        [
            "B8h-3c+ :Mainline :GoodMove",
            "P9c-9d :Mainline :IllegalMove"
        ]
    );
}

#[test]
fn a_stretch_that_a_variation_changes_is_as_before_after_it() {
    let moves = "e2e4<startstyle>A</startstyle>e7e5 $0<var><startstyle>B</startstyle>c7c5\
                 <endstyle>A</endstyle>g1f3</var>g1f3<endstyle>A</endstyle>b8c6";
    let entry = entries(&with(&store(&chess("e4 *")), "e2e4", moves)).remove(0);
    let free = |names: &String| {
        names
            .split(' ')
            .filter(|it| !it.starts_with(':'))
            .collect::<String>()
    };
    let found = Vec::from_iter(names(entry.record().unwrap()).iter().map(free));
    assert_eq!(found, ["e4", "e5A", "c5AB", "Nf3B", "Nf3A", "Nc6"]);
}

#[test]
fn priority_decides_and_then_the_more_particular_style() {
    let sheet = "<data>
        <movestyle identifier=':Mainline'><foreground>111111</foreground></movestyle>
        <movestyle identifier=':Mainline'><fontstyle>bold</fontstyle></movestyle>
        <movestyle identifier=':BadMove'><foreground>222222</foreground><fontstyle>italic</fontstyle></movestyle>
    </data>";
    let raised = with(
        sheet,
        "</data>",
        "<movestyle identifier=':Mainline'><priority>1</priority></movestyle></data>",
    );
    for (xml, color) in [(sheet, "222222"), (&raised, "111111")] {
        let style = moves(&StyleSheet::from_xml(xml).unwrap(), &chess("e4? *")[0])
            .remove(0)
            .style;
        assert_eq!(style.foreground().unwrap().to_string(), color);
        assert_eq!(style.font_styles().count(), 2);
    }
    assert!(StyleSheet::from_xml(&sheet.replace(":Mainline", "Mine")).is_err());
}
