//! `cif convert` from one whole archive to an archive.
//!
//! The bytes go through as they are checked, so that even XML comments and spellings are kept.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::arguments::Convert;
use crate::formats::cif;
use crate::input;
use crate::output::Output;
use crate::report::{Reporter, Stop};

pub fn run(from: &Path, to: &Path, options: &Convert, reporter: &mut Reporter) -> Result<(), Stop> {
    let input = input::open(from, reporter)?;
    let (output, copy) = Output::create(to, options.force, reporter)?;
    let mut tee = Tee {
        input,
        copy,
        failure: None,
    };
    let checked = cif::check(&mut tee, &options.reading, reporter);
    (tee.finish()).map_err(|error| Stop::writing(to.display(), &error))?;
    checked?;
    match reporter.errors() {
        0 => output.commit(to),
        _ => Err(Stop::not_written(to, "the archive is invalid")),
    }
}

struct Tee {
    input: Box<dyn Read>,
    copy: Box<dyn Write>,
    /// Why the copy could not be written. To the reader this is only a failure to read.
    failure: Option<io::Error>,
}

impl Tee {
    fn finish(mut self) -> io::Result<()> {
        self.failure.map_or_else(|| self.copy.flush(), Err)
    }
}

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.failure = self.copy.write_all(&buffer[..length]).err();
        match self.failure {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => Ok(length),
        }
    }
}
