//! Reads a file into the types that xsdc generates, and perhaps writes them again; or streams it.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io;

use xsdc_runtime::ReadOptions;

macro_rules! workloads {
    ($($name:literal: $module:ident, $root:expr, $record:literal: $type:ty;)*) => {
        $(#[cfg(feature = $name)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        })*

        fn run(workload: &str, mode: &str, file: File) -> Result<(), Box<dyn Error>> {
            match (workload, mode) {
                $(#[cfg(feature = $name)]
                ($name, "read" | "write") => {
                    let document = black_box($module::read(file)?);
                    if mode == "write" {
                        $module::write(&document, io::sink())?;
                    }
                }
                #[cfg(feature = $name)]
                ($name, "stream") => {
                    for record in $root.stream(file, &ReadOptions::new())?.each::<$type>($record) {
                        black_box(record?);
                    }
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
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, workload, mode, path] = arguments.as_slice() else {
        return Err("usage: PROGRAM WORKLOAD read|write|stream FILE".into());
    };
    run(workload, mode, File::open(path)?)
}
