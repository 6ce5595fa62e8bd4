//! Generated code in real exchanges, and under a program's edits.

mod building;
mod careless;
mod editing;
mod edits;
mod encodings;
mod json;
mod law;
mod reading;
mod storage;
mod untidy;
mod values;
mod writing;

use xsdc_runtime::{Document, Element, ElementContent, Error, WriteOptions};

/// The code that was generated from a folder in `cases/`.
macro_rules! case {
    ($name:literal) => {
        mod case {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));

            #[allow(dead_code)]
            pub fn file(name: &str) -> Vec<u8> {
                std::fs::read(format!("cases/{}/{name}", $name)).unwrap()
            }
        }
    };
}
use case;

fn written<T: ElementContent>(
    element: Element<T>,
    document: &Document<T>,
    options: &WriteOptions,
) -> Result<String, Error> {
    let mut bytes = Vec::new();
    element.write_with(document, &mut bytes, options)?;
    Ok(String::from_utf8(bytes).unwrap())
}
