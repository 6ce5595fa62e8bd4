//! Opening the input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::arguments::Reading;
use crate::formats::{Format, Source};
use crate::report::{Reporter, Stop};

/// The name that stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(
    path: &Path,
    reading: &Reading,
    reporter: &mut Reporter,
) -> Result<Box<dyn Source>, Stop> {
    let format = Format::of_input(reading.from, path)?;
    format.source(bytes(path, reporter)?, reading)
}

pub fn bytes(path: &Path, reporter: &mut Reporter) -> Result<Box<dyn Read>, Stop> {
    Ok(if is_standard_stream(path) {
        reporter.watch("<stdin>", None, Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        let (file, size) = open_file(path).map_err(|error| Stop::reading(&name, error))?;
        reporter.watch(&name, size, file)
    })
}

fn open_file(path: &Path) -> io::Result<(Box<dyn Read>, Option<u64>)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}
