//! Reads a file into the types that xsdc generates, and perhaps writes them again; or streams it.
//! The mode `message` times a small document in a warm process, and `json` times JSON against XML.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read};
use std::time::Instant;

use xsdc_runtime::{ReadOptions, WriteOptions};

const REPEATS: u32 = 2000;

/// Prints the microseconds that one run of `work` takes.
fn time<T>(
    name: &str,
    repeats: u32,
    mut work: impl FnMut() -> Result<T, xsdc_runtime::Error>,
) -> Result<(), xsdc_runtime::Error> {
    let start = Instant::now();
    for _ in 0..repeats {
        black_box(work()?);
    }
    println!(
        "{name} {}",
        start.elapsed().as_secs_f64() * 1e6 / f64::from(repeats)
    );
    Ok(())
}

/// Times both forms of one value, each as it is written.
#[cfg(feature = "json")]
fn time_json<T: xsdc_runtime::ElementContent>(
    root: xsdc_runtime::Element<T>,
    document: &str,
) -> Result<(), xsdc_runtime::Error> {
    let value = root.from_xml(document)?;
    let (xml, json) = (root.to_xml(&value)?, root.to_json(&value)?);
    let repeats = ((10 << 20) / xml.len()).max(1) as u32;
    time("to_xml", repeats, || root.to_xml(&value))?;
    time("to_json", repeats, || root.to_json(&value))?;
    time("from_xml", repeats, || root.from_xml(&xml))?;
    time("from_json", repeats, || root.from_json(&json))
}

macro_rules! workloads {
    ($($name:literal: $module:ident $(, $root:expr, $record:literal: $type:ty)?;)*) => {
        $(#[cfg(feature = $name)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        })*

        fn run(workload: &str, mode: &str, mut file: File) -> Result<(), Box<dyn Error>> {
            match (workload, mode) {
                $(#[cfg(feature = $name)]
                ($name, "read" | "write" | "keep") => {
                    let options = ReadOptions::new().keep_source(mode == "keep");
                    let document = black_box($module::read_with(file, &options)?);
                    if mode != "read" {
                        $module::write_with(&document, io::sink(), &WriteOptions::new())?;
                    }
                }
                #[cfg(feature = $name)]
                ($name, "message") => {
                    let mut bytes = Vec::new();
                    file.read_to_end(&mut bytes)?;
                    time("first", 1, || $module::read(&bytes[..]))?;
                    time("validate", REPEATS, || $module::validate(&bytes[..], &ReadOptions::new()))?;
                    time("read", REPEATS, || $module::read(&bytes[..]))?;
                    let document = $module::read(&bytes[..])?;
                    time("write", REPEATS, || $module::write(&document, io::sink()))?;
                }
                #[cfg(all(feature = $name, feature = "json"))]
                ($name, "json") => {
                    $(time_json($root, &io::read_to_string(file)?)?;)?
                }
                #[cfg(feature = $name)]
                ($name, "stream") => {
                    $(for record in $root.stream(file, &ReadOptions::new())?.each::<$type>($record) {
                        black_box(record?);
                    })?
                })*
                _ => return Err("no such mode, or this workload was not built in".into()),
            }
            Ok(())
        }
    };
}

workloads! {
    "styles": styles, styles::elements::ARCHIVE, "moveStyle": styles::MoveStyle;
    "tracks": tracks, tracks::elements::TRACKS, "track": tracks::Track;
    "payments": payments, payments::elements::DOCUMENT, "PmtInf": payments::PaymentInstruction;
    "ubl": ubl, ubl::invoice_2::elements::INVOICE, "InvoiceLine": ubl::cac::InvoiceLineType;
    "musicxml": musicxml, musicxml::unqualified::elements::SCORE_PARTWISE,
        "measure": musicxml::unqualified::ScorePartwisePartMeasure;
    "saml": saml;
    "camt": camt;
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, workload, mode, path] = arguments.as_slice() else {
        return Err("usage: PROGRAM WORKLOAD read|write|keep|stream|message|json FILE".into());
    };
    run(workload, mode, File::open(path)?)
}
