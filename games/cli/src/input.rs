//! Opening the input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use same_file::Handle;

use crate::report::{Reporter, Stop};

/// The name that stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("gz"))
}

pub fn open(path: &Path, reporter: &mut Reporter) -> Result<Box<dyn Read>, Stop> {
    Ok(if is_standard_stream(path) {
        reporter.watch("<stdin>", None, Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        let (file, size) = open_file(path).map_err(|error| Stop::reading(&name, error))?;
        let file = reporter.watch(&name, size, file);
        if is_gzip(path) {
            Box::new(MultiGzDecoder::new(file))
        } else {
            file
        }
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

/// Whether writing to `output` would change the file that `input` is. Either may be a standard
/// stream that the shell has connected to the file.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    let file = |path: &Path, stream: fn() -> io::Result<Handle>| {
        // Opening a named pipe would wait for its other end.
        let handle = match is_standard_stream(path) {
            true => stream().ok(),
            false => path.is_file().then(|| Handle::from_path(path).ok())?,
        };
        handle.filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))
    };
    file(input, Handle::stdin).is_some_and(|input| Some(input) == file(output, Handle::stdout))
}
