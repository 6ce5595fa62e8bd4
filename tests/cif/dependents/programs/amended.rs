//! Uses a style and a flag that the test has added to the schema.

use chess_cif::Application::{ChessBase, Scid, Scidb};
use chess_cif::{Error, GameFlag, GameFlags, MoveStyle, PredefinedMoveStyle};

fn main() -> Result<(), Error> {
    let xml = r#"<style identifier=":Trap"><foreground>7F0000</foreground></style>"#;
    let style = MoveStyle::from_xml(xml)?;
    assert_eq!(
        style.identifier.predefined(),
        Some(PredefinedMoveStyle::Trap)
    );
    assert!(PredefinedMoveStyle::Trap.applications().eq([Scidb]));
    assert_eq!(style.foreground().unwrap().as_ref(), [0x7F, 0, 0]);
    assert_eq!(style.to_xml("style")?, xml);

    let flags = GameFlags::from_xml("<flags><swindle/><tactics/></flags>")?;
    assert_eq!(flags.items, [GameFlag::Swindle, GameFlag::Tactics]);
    assert_eq!(GameFlag::from_name("swindle"), Some(GameFlag::Swindle));
    assert!(GameFlag::Swindle.applications().eq([ChessBase, Scid]));
    assert_eq!(GameFlags::from_xml(&flags.to_xml("flags")?)?, flags);
    Ok(())
}
