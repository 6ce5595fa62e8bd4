//! The feature `relaxed`.

use chess_cif::relaxed::{self, FontStyle, GameFlag, GameFlags, MoveStyle, RgbColor};
use chess_cif::{Application, Error};

const LOUD: &str = concat!(
    r#"<style identifier=":Eror"><fontstyle>bold</fontstyle><fontsize>90</fontsize>"#,
    "<foreground>FF0000</foreground><fontstyle>italic</fontstyle><fontsize>120</fontsize></style>"
);

#[test]
fn a_style_keeps_all_its_properties_and_the_last_counts() -> Result<(), Error> {
    let style = MoveStyle::from_xml(LOUD)?;
    assert_eq!(
        (style.properties().len(), style.to_xml("style")?),
        (5, LOUD.into())
    );
    assert!(style.font_styles().eq([FontStyle::Bold, FontStyle::Italic]));
    assert_eq!(style.foreground(), Some(&RgbColor::rgb(255, 0, 0)));
    assert_eq!(style.font_size_percent(), Some(120));
    Ok(())
}

#[test]
fn all_else_is_as_strict_as_before() -> Result<(), Error> {
    assert!(MoveStyle::from_xml(&LOUD.replace("120", "256")).is_err());
    let style = MoveStyle::from_xml(LOUD)?;
    assert_eq!(
        MoveStyle::check_names([&style])?[0].nearest().as_str(),
        ":Error"
    );
    assert!(MoveStyle::check_names([&style, &style]).is_err());
    assert!(GameFlags::from_xml("<flags><test/></flags>")?.contains(GameFlag::Test));
    assert!(GameFlag::Test.applications().eq([Application::Aquarium]));
    Ok(())
}

#[test]
fn a_style_converts_where_it_fits() -> Result<(), Error> {
    let mut style = MoveStyle::from_xml(LOUD)?;
    assert!(chess_cif::MoveStyle::try_from(&style).is_err());
    style.items.truncate(1);
    let strict = chess_cif::MoveStyle::try_from(&style)?;
    assert!(strict.font_styles().eq([chess_cif::FontStyle::Bold]));
    assert_eq!(MoveStyle::try_from(&strict)?, style);
    Ok(())
}

#[test]
fn an_archive_may_hold_such_styles() {
    let archive = crate::ARCHIVE.replace("</foreground>", "</foreground><priority>1</priority>");
    assert!(relaxed::read(archive.as_bytes()).is_ok());
    assert!(
        chess_cif::read(archive.as_bytes())
            .unwrap_err()
            .hint()
            .is_some()
    );
}
