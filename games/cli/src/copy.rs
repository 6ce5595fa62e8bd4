//! `cif convert` from an archive to an archive.
//!
//! The bytes go through as they are checked, so that even XML comments and spellings are kept.

use std::io::{self, Read, Write};

use cif_archive::Reader;

use crate::arguments::{Convert, Reading};
use crate::formats::cif;
use crate::output::Output;
use crate::report::{Reporter, Stop};
use crate::{convert, source};

pub fn run(options: &Convert, reporter: &mut Reporter) -> Result<(), Stop> {
    let input = source::bytes(&options.input, reporter)?;
    let unwritten = |error| Stop::writing(options.output.display(), &error);
    let (output, copy) = Output::create(&options.output, reporter).map_err(unwritten)?;
    let mut tee = Tee {
        input,
        copy,
        failure: None,
    };
    let checked = check(&mut tee, &options.reading, reporter);
    tee.finish().map_err(unwritten)?;
    checked?;
    match reporter.errors() {
        0 => output.commit().map_err(unwritten),
        _ => Err(convert::withheld(options, "the archive is invalid")),
    }
}

fn check(input: impl Read, reading: &Reading, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut reader = Reader::from(cif::parts(input, reading)?);
    while cif::next_game(&mut reader, reporter)?.is_some() {}
    Ok(())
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
