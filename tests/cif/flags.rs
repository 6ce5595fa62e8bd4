//! Game flags.

use chess_cif::Application::{Aquarium, ChessBase, Scid, Scidb, Unknown};
use chess_cif::GameFlag::{Annotated, Blunder, Custom, NullMove};
use chess_cif::{Error, GameFlag, GameFlags};

#[test]
fn every_published_flag_has_a_variant() -> Result<(), Error> {
    let page = include_str!("../../schema/published/game-flags.txt");
    let declarations = page.split("<xs:element name=\"").skip(1);
    let names: Vec<_> = declarations
        .filter_map(|rest| rest.split('"').next())
        .collect();
    let children: String = names.iter().map(|name| format!("<{name}/>")).collect();
    let flags = GameFlags::from_xml(&format!("<flags>{children}</flags>"))?;
    assert!(names.len() >= 54 && flags.len() == names.len());
    assert!(flags.iter().map(GameFlag::name).eq(names));
    assert!(
        flags
            .iter()
            .filter(|flag| !matches!(flag, Custom(_)))
            .eq(GameFlag::MARKERS)
    );
    assert_eq!(GameFlags::from_xml(&flags.to_xml("flags")?)?, flags);
    Ok(())
}

#[test]
fn a_flag_is_found_by_its_exact_name() {
    assert_eq!(GameFlag::from_name("nullMove"), Some(NullMove));
    for name in ["NullMove", "custom", ""] {
        assert_eq!(GameFlag::from_name(name), None);
    }
}

#[test]
fn applications_come_from_each_flag_s_own_comment() {
    for (flag, expected) in [
        (Blunder, &[Aquarium, Scidb, Scid][..]),
        (GameFlag::EndGame, &[Aquarium, Scidb, ChessBase, Scid]),
        (GameFlag::AnnotatedBookGame, &[Aquarium]),
        (GameFlag::OppositeColoredBishops, &[Aquarium]),
        (GameFlag::WithAttack, &[Scidb, ChessBase]),
        (GameFlag::QueenSide, &[Unknown("Q"), Scidb, Scid]),
        (Annotated, &[]),
        (GameFlag::Recursive, &[]),
        (Custom("a".into()), &[]),
    ] {
        assert_eq!(
            flag.applications().collect::<Vec<_>>(),
            expected,
            "{flag:?}"
        );
    }
}

#[test]
fn order_and_repeats_are_kept_but_the_methods_see_a_set() -> Result<(), Error> {
    let xml = "<flags><blunder/><custom> a </custom><blunder/><custom>b</custom></flags>";
    let mut flags = GameFlags::from_xml(xml)?;
    assert_eq!(flags.to_xml("flags")?, xml);
    assert_eq!((flags.items.len(), flags.len()), (4, 3));
    assert!(flags.custom().eq([" a ", "b"]));
    assert!(flags.contains(Blunder) && !flags.contains(Custom("a".into())));

    assert!(!flags.insert(Blunder) && flags.insert(NullMove));
    assert!(flags.remove(Blunder) && !flags.remove(Blunder));
    assert!(flags.set(Custom(" a ".into()), false) && !flags.set(NullMove, true));
    flags.extend([Annotated, NullMove, Annotated]);
    assert_eq!(flags.items, [Custom("b".into()), NullMove, Annotated]);

    let reversed: GameFlags = flags.items.iter().rev().cloned().collect();
    assert!(flags != reversed && flags.same_set(&reversed));
    assert!(!flags.same_set(&GameFlags::new()));
    Ok(())
}

#[test]
fn flags_may_be_none_but_each_is_empty_and_known() {
    assert!(GameFlags::from_xml("<flags/>").unwrap().is_empty());
    for children in [
        "<blunder> </blunder>",
        "<blunder a=''/>",
        "<Blunder/>",
        "blunder",
    ] {
        assert!(
            GameFlags::from_xml(&format!("<flags>{children}</flags>")).is_err(),
            "{children}"
        );
    }
}

#[test]
fn flags_are_text_and_back() -> Result<(), Error> {
    let custom = Custom("a, <b>: 100%2C\n".into());
    for flag in GameFlag::MARKERS
        .iter()
        .chain([&custom, &Custom(String::new())])
    {
        assert_eq!(&flag.to_string().parse::<GameFlag>()?, flag);
    }
    assert_eq!(
        ["custom", "blunder", "flags"].map(GameFlag::is_name),
        [true, true, false]
    );
    assert_eq!(
        Custom("<".into()).to_element()?.to_xml()?,
        "<custom>&lt;</custom>"
    );
    let flags = GameFlags::from_iter([Blunder, custom.clone(), Blunder]);
    assert_eq!(flags.to_string(), "blunder,custom:a%2C <b>: 100%252C%0A");
    assert!(flags.to_string().parse::<GameFlags>()?.same_set(&flags));
    assert!((&flags).into_iter().eq([&Blunder, &custom]));
    assert_eq!(
        "nullMove, blunder".parse::<GameFlags>()?.items,
        [NullMove, Blunder]
    );

    for (text, reason) in [
        ("Blunder", "such as blunder"),
        ("", "not a game flag"),
        ("a/><blunder", "not a game flag"),
        ("custom", "needs a value"),
        ("custom:\0", "U+0000"),
        ("blunder:big", "/flags/blunder"),
        ("<blunder/><novelty/>", "root element"),
    ] {
        let error = text.parse::<GameFlag>().unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    Ok(())
}

#[test]
fn the_computed_flags_are_the_page_s_information_flags() {
    let page = include_str!("../../schema/published/game-flags.txt");
    let (information, _) = page.split_once("Custom flag").unwrap();
    for flag in GameFlag::MARKERS {
        assert_eq!(
            flag.is_computed(),
            information.contains(&format!("\"{flag}\""))
        );
    }
}
