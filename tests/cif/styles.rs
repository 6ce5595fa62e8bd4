//! Move styles: the generated types, and the rules that are stated in prose.

use std::collections::HashSet;

use chess_cif::{
    Application, Comment, Error, ErrorKind, FontStyle, MoveSign, MoveStyle, MoveStyleChoice,
    MoveStyleId, NonEmpty, Position, PredefinedMoveStyle, ReadOptions, RgbColor, StyleNames,
};

fn named(name: &str) -> MoveStyle {
    MoveStyle::new(name.parse().unwrap())
}

fn holding(children: &str) -> Result<MoveStyle, Error> {
    MoveStyle::from_xml(&format!("<style identifier='a'>{children}</style>"))
}

#[test]
fn every_property_is_typed_and_reads_back_equal() -> Result<(), Error> {
    let sign = MoveSign::new("𝄞".parse()?).with_position(Position::Before);
    let comment = Comment::new(" a < b\r\n").with_lang("de".parse()?);
    let mut fonts = NonEmpty::new(FontStyle::Bold);
    fonts.push(FontStyle::Italic);
    for (property, xml) in [
        (
            MoveStyleChoice::Sign(sign),
            "<sign position='before'>𝄞</sign>",
        ),
        (MoveStyleChoice::Priority(255), "<priority>0255</priority>"),
        (MoveStyleChoice::Fontsize(0), "<fontsize> 0 </fontsize>"),
        (
            MoveStyleChoice::Fontstyle(fonts),
            "<fontstyle>bold</fontstyle> <fontstyle>italic</fontstyle>",
        ),
        (
            MoveStyleChoice::Foreground(RgbColor::rgb(1, 2, 171)),
            "<foreground>0102ab</foreground>",
        ),
        (
            MoveStyleChoice::Background(RgbColor::rgba(1, 2, 3, 4)),
            "<background>01020304</background>",
        ),
        (
            MoveStyleChoice::Description(comment),
            "<description lang='de'> a &lt; b&#13;\n</description>",
        ),
    ] {
        let style = named("a").with_choice(property);
        assert_eq!(holding(xml)?, style);
        style.validate()?;
        assert_eq!(MoveStyle::from_xml(&style.to_xml("style")?)?, style);
    }
    assert_eq!(holding("")?.choice, None);
    Ok(())
}

#[test]
fn each_accessor_sees_its_own_property() -> Result<(), Error> {
    assert_eq!(holding("<priority>3</priority>")?.priority(), Some(3));
    assert_eq!(holding("<fontsize>3</fontsize>")?.priority(), None);
    assert_eq!(
        holding("<sign>!</sign>")?.sign().unwrap().value.as_str(),
        "!"
    );
    assert_eq!(
        holding("<description>d</description>")?
            .description()
            .unwrap()
            .value,
        "d"
    );
    let style = holding("<background>000001</background>")?;
    assert_eq!(
        (style.foreground(), style.background()),
        (None, Some(&RgbColor::rgb(0, 0, 1)))
    );
    assert_eq!(style.font_styles().count(), 0);
    assert!(
        holding("<fontstyle>underline</fontstyle>")?
            .font_styles()
            .eq([FontStyle::Underline])
    );
    Ok(())
}

#[test]
fn a_font_size_is_a_percentage_of_the_global_one() -> Result<(), Error> {
    let large = holding("<fontsize>150</fontsize>")?;
    assert_eq!(
        (large.font_size_percent(), large.font_size(12.0)),
        (Some(150), 18.0)
    );
    assert_eq!(
        (named("a").font_size_percent(), named("a").font_size(12.0)),
        (None, 12.0)
    );
    Ok(())
}

#[test]
fn an_absent_position_stays_absent_and_means_after() -> Result<(), Error> {
    let sign = MoveSign::from_xml("<sign>?</sign>")?;
    assert_eq!((sign.position, sign.position()), (None, Position::After));
    assert_eq!(sign.to_xml("sign")?, "<sign>?</sign>");
    Ok(())
}

#[test]
fn a_color_has_three_channels_and_perhaps_alpha() -> Result<(), Error> {
    let channels = |color: RgbColor| (color.red(), color.green(), color.blue(), color.alpha());
    assert_eq!(channels("c0392B".parse()?), (0xC0, 0x39, 0x2B, None));
    assert_eq!(channels("C0392B00".parse()?), (0xC0, 0x39, 0x2B, Some(0)));
    assert_eq!(RgbColor::rgb(0xC0, 0x39, 0x0B).to_string(), "C0390B");
    assert_eq!(RgbColor::rgba(0, 0, 0, 255), "000000ff".parse()?);
    assert_ne!(RgbColor::rgba(0, 0, 0, 255), RgbColor::rgb(0, 0, 0));
    assert_eq!(RgbColor::rgb(1, 2, 3).as_ref(), [1, 2, 3]);
    for text in [
        "",
        "C039",
        "C0392",
        "C0392B0",
        "#C0392B",
        "C0392B0000",
        "G0392B",
    ] {
        let error = text.parse::<RgbColor>().unwrap_err().to_string();
        assert!(
            error.contains("RGBColor") && error.contains("[0-9A-Fa-f]{6}"),
            "{error}"
        );
    }
    assert!(RgbColor::try_from(&[1, 2][..]).is_err());
    Ok(())
}

#[test]
fn an_error_says_where_what_and_what_was_expected() {
    let xml = "<style identifier='a'>\n  <fontstyle>heavy</fontstyle>\n</style>";
    let error = MoveStyle::from_xml(xml).unwrap_err();
    assert_eq!(
        (error.kind(), error.rule()),
        (ErrorKind::Invalid, "cvc-enumeration-valid")
    );
    assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
    assert_eq!(
        (error.path(), error.value()),
        (Some("/style/fontstyle"), Some("heavy"))
    );
    assert!(
        error.expected().unwrap().contains("strikethrough"),
        "{error}"
    );
}

#[test]
fn a_caller_gets_the_first_error_or_all() {
    let xml = "<style><sign position='up' color='red'>!!</sign></style>";
    assert_eq!(MoveStyle::from_xml(xml).unwrap_err().all().count(), 1);
    let errors = MoveStyle::from_xml_with(xml, &ReadOptions::new().all_errors(true)).unwrap_err();
    let paths: Vec<_> = errors.all().filter_map(Error::path).collect();
    assert_eq!(
        paths,
        [
            "/style",
            "/style/sign/@position",
            "/style/sign/@color",
            "/style/sign"
        ]
    );
}

#[test]
fn a_value_that_xml_cannot_hold_is_not_written() {
    let style = named("a").with_choice(MoveStyleChoice::Description(Comment::new("\0")));
    assert!(style.validate().is_err() && style.to_xml("style").is_err());
}

#[test]
fn only_a_second_property_is_told_of_the_relaxed_model() {
    let error = holding("<fontstyle>bold</fontstyle><foreground>FF0000</foreground>").unwrap_err();
    assert!(error.to_string().contains("feature `relaxed`"), "{error}");
    let error = holding("<fontstyle>bold</fontstyle><colour>FF0000</colour>").unwrap_err();
    assert_eq!(error.hint(), None);
}

#[test]
fn every_published_name_reads_as_predefined() -> Result<(), Error> {
    let page = include_str!("../../schema/published/move-style.txt");
    let lines: Vec<_> = page
        .lines()
        .filter(|line| line.contains("value=\":"))
        .collect();
    assert!(lines.len() >= 52 && lines.len() == PredefinedMoveStyle::ALL.len());
    for (line, &style) in lines.iter().zip(PredefinedMoveStyle::ALL) {
        let name = line.split('"').nth(1).unwrap();
        let read = MoveStyle::from_xml(&format!("<s identifier='{name}'/>"))?.identifier;
        assert!(
            matches!(read, MoveStyleId::Predefined(found) if found == style),
            "{name}"
        );
        assert_eq!((read.as_str(), read.warning()), (name, None));
        let known: Vec<_> = style.applications().map(Application::name).collect();
        assert_eq!(line.contains("<!--"), !known.is_empty(), "{name}");
        assert!(known.is_empty() || line.contains(&format!("<!-- {} -->", known.join("/"))));
    }
    let both = [Application::Aquarium, Application::Scidb];
    assert!(PredefinedMoveStyle::Novelty.applications().eq(both));
    Ok(())
}

#[test]
fn identifiers_are_equal_when_their_texts_are() -> Result<(), Error> {
    let as_token = MoveStyleId::Token(":BadMove".parse()?);
    assert_eq!(as_token.predefined(), Some(PredefinedMoveStyle::BadMove));
    let ids = [
        as_token,
        PredefinedMoveStyle::BadMove.into(),
        " :BadMove ".parse()?,
    ];
    assert_eq!(HashSet::from(ids).len(), 1);
    assert_eq!(named("BadMove").identifier.predefined(), None);
    assert!(" ".parse::<MoveStyleId>().is_err());
    Ok(())
}

#[test]
fn an_unknown_colon_name_warns_with_the_nearest() {
    for (name, nearest) in [
        (":BadMoves", ":BadMove"),
        (":goodmove", ":GoodMove"),
        (":Tatcics", ":Tactics"),
        (":Variation1", ":Variation_1"),
        (":Dubious", ":DubiousMove"),
        (":Bad", ":BadMove"),
    ] {
        let warning = named(name).identifier.warning().unwrap();
        assert_eq!(
            (warning.name(), warning.nearest().as_str()),
            (name, nearest)
        );
    }
    assert_eq!(named("BadMoves").identifier.warning(), None);
    let long = named(&format!(":\u{9B}{}", "é".repeat(100_000)));
    let message = long.identifier.warning().unwrap().to_string();
    assert!(
        message.len() < 300 && !message.contains('\u{9B}'),
        "{message}"
    );
}

#[test]
fn free_names_are_unique_in_a_set() {
    let check = |names: &[&str]| {
        MoveStyle::check_names(&names.iter().copied().map(named).collect::<Vec<_>>())
    };
    assert_eq!(check(&["a", "A", ":BadMove", ":BadMove"]).unwrap(), []);
    assert_eq!(check(&["a", ":Tactic"]).unwrap()[0].name(), ":Tactic");
    let errors = check(&["a b", ":Own", " a  b ", "c", ":Own"]).unwrap_err();
    assert!(errors.all().filter_map(Error::value).eq(["a b", ":Own"]));

    let mut names = StyleNames::new();
    assert!(!names.contains("a") && names.contains(":Basic"));
    names.insert("a").unwrap();
    assert!(names.contains("a"));
}
