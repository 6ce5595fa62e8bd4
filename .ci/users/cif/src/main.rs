//! A crate that depends on `chess-cif` alone.

use chess_cif::{MoveStyle, RgbColor};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let style = MoveStyle::new(":BadMove".parse()?);
    let xml = style.to_xml("style")?;
    assert_eq!(MoveStyle::from_xml(&xml)?, style);
    assert!("C0392".parse::<RgbColor>().is_err());
    println!("{xml}");
    Ok(())
}
