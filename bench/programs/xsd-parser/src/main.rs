//! Reads a file into the types that xsd-parser generates, and perhaps writes them again.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufReader};

use xsd_parser_types::quick_xml::{DeserializeSync, IoReader, SerializeSync, Writer};

macro_rules! workloads {
    ($($name:literal: $module:ident, $root:ty;)*) => {
        $(#[cfg(feature = $name)]
        #[allow(warnings)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        })*

        fn run(workload: &str, writes: bool, file: File) -> Result<(), Box<dyn Error>> {
            let mut reader = IoReader::new(BufReader::new(file));
            match workload {
                $(#[cfg(feature = $name)]
                $name => {
                    let root = black_box(<$root>::deserialize(&mut reader)?);
                    if writes {
                        root.serialize("root", &mut Writer::new(io::sink()))?;
                    }
                    Ok(())
                })*
                _ => Err("this workload was not built in".into()),
            }
        }
    };
}

workloads! {
    "styles": styles, styles::Archive;
    "tracks": tracks, tracks::Tracks;
    "payments": payments, payments::p::Document;
    "ubl": ubl, ubl::Invoice;
    "musicxml": musicxml, musicxml::ScorePartwise;
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, workload, mode, path] = arguments.as_slice() else {
        return Err("usage: PROGRAM WORKLOAD read|write FILE".into());
    };
    run(workload, mode == "write", File::open(path)?)
}
