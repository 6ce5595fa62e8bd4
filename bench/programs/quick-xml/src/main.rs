//! The floor for a general parser: pulls every event of a file and looks at none.

use std::error::Error;

use quick_xml::Reader;
use quick_xml::events::Event;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: PROGRAM FILE")?;
    let (mut reader, mut buffer) = (Reader::from_file(path)?, Vec::new());
    while reader.read_event_into(&mut buffer)? != Event::Eof {
        buffer.clear();
    }
    Ok(())
}
