//! Reads, changes and writes a style and flags of the schema as it is published.

use chess_cif::{Error, GameFlag, GameFlags, MoveStyle, MoveStyleChoice, MoveStyleId, RgbColor};

fn main() -> Result<(), Error> {
    let xml = "<style identifier=':BadMove'><priority>3</priority></style>";
    let mut style = MoveStyle::from_xml(xml)?;
    assert_eq!(style.choice, Some(MoveStyleChoice::Priority(3)));
    style.choice = Some(MoveStyleChoice::Foreground(RgbColor::rgb(192, 57, 43)));
    let written = style.to_xml("style")?;
    assert!(written.contains("<foreground>C0392B</foreground>"));
    assert_eq!(MoveStyle::from_xml(&written)?, style);

    let mut flags = GameFlags::from_xml("<flags><blunder/><custom>Club</custom></flags>")?;
    assert!(flags.remove(GameFlag::Blunder) && flags.insert(GameFlag::Novelty));
    println!("{written}\n{}", flags.to_xml("flags")?);

    // What amended.rs relies on is not here yet.
    assert_eq!(":Trap".parse::<MoveStyleId>()?.predefined(), None);
    assert!(GameFlags::from_xml("<flags><swindle/></flags>").is_err());
    Ok(())
}
