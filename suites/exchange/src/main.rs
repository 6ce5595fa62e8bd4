//! The exchanges whose schemas belong to others, and so are not in this repository.

mod transfer;

mod pain {
    include!(concat!(env!("OUT_DIR"), "/pain.rs"));
}

mod word {
    include!(concat!(env!("OUT_DIR"), "/word.rs"));
}

use std::error::Error;
use std::fs;

use xsdc_runtime::{ReadOptions, WriteOptions};

const CASES: &str = concat!(env!("SHARED"), "/exchange");

fn main() -> Result<(), Box<dyn Error>> {
    let expected = fs::read_to_string(format!("{CASES}/sepa-pain001/valid-1.xml"))?;
    let (root, built) = (pain::elements::DOCUMENT, transfer::document()?);
    assert_eq!(root.to_xml(&built)?, expected.trim_end());
    assert_eq!(root.from_json(&root.to_json(&built)?)?, built);

    for name in ["blk-containing-table", "blk-paras-and-tables", "default"] {
        let file = fs::read(format!("{CASES}/wordprocessingml/invalid/{name}.xml"))?;
        let document = word::read_with(
            &file[..],
            &ReadOptions::new().lenient(true).keep_source(true),
        )?;
        let mut written = Vec::new();
        word::write_with(&document, &mut written, &WriteOptions::new())?;
        assert!(written == file && !document.skipped().is_empty(), "{name}");
    }
    Ok(())
}
