//! Reads each document into generated types, writes it, and reads that back.
//!
//! Standard input has a line for each document: the module's number, the input and the output,
//! with tabs between. Standard output has one verdict for each.

use std::fmt::Debug;
use std::io::{self, BufRead};

use xsdc_runtime::{Document, Error, ErrorKind, ReadOptions, WriteOptions};

/// The whole trip for one module.
pub type Trip = fn(&[u8], &str) -> Result<(), String>;

type Read<T> = fn(&[u8], &ReadOptions) -> Result<Document<T>, Error>;
type Write<T> = fn(&Document<T>, &mut Vec<u8>, &WriteOptions) -> Result<(), Error>;

/// Takes one document there and back again, plain, indented and with its source kept.
pub fn trip<T: PartialEq + Debug>(
    (input, output): (&[u8], &str),
    read: Read<T>,
    write: Write<T>,
) -> Result<(), String> {
    let strict = ReadOptions::new();
    let document = read(input, &strict).map_err(|error| match error.kind() {
        ErrorKind::Invalid | ErrorKind::Syntax if error.rule() != "generated-type" => {
            format!("invalid: {error}")
        }
        _ => format!("cannot read: {error}"),
    })?;
    for options in [WriteOptions::new().indent(2), WriteOptions::new()] {
        let mut written = Vec::new();
        write(&document, &mut written, &options)
            .map_err(|error| format!("cannot write: {error}"))?;
        std::fs::write(output, &written).map_err(|error| error.to_string())?;
        let again =
            read(&written, &strict).map_err(|error| format!("cannot read back: {error}"))?;
        // NaN is not equal to itself, but it prints the same.
        if again != document && format!("{:?}", again.root) != format!("{:?}", document.root) {
            return Err("reads back as another value".to_owned());
        }
    }
    let kept = read(input, &strict.keep_source(true));
    let mut written = Vec::new();
    kept.and_then(|kept| write(&kept, &mut written, &WriteOptions::new()))
        .map_err(|error| format!("cannot keep the source: {error}"))?;
    if written != input {
        return Err("does not come back byte for byte".to_owned());
    }
    Ok(())
}

/// Answers every line of standard input.
pub fn serve(trips: &[Trip]) -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let line = line?;
        let fields: Vec<&str> = line.split('\t').collect();
        let module: usize = fields[0].parse().map_err(io::Error::other)?;
        match trips[module](&std::fs::read(fields[1])?, fields[2]) {
            Ok(()) => println!("valid"),
            Err(problem) => println!("{problem}"),
        }
    }
    Ok(())
}
