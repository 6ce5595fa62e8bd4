//! `cif convert`

use std::io::{self, IsTerminal};

use crate::arguments::Convert;
use crate::formats::{Format, Unwritten};
use crate::output::Output;
use crate::report::{Finding, Reporter, Status, Stop};
use crate::source;

pub fn run(options: &Convert, reporter: &mut Reporter) -> Result<(), Stop> {
    let format = output_format(options)?;
    let mut source = source::open(&options.input, &options.reading, reporter)?;
    if source::is_standard_stream(&options.output) && io::stdout().is_terminal() {
        reporter.hide_progress();
    }
    let name = options.output.display();
    let unwritten = |error| Stop::writing(&name, &error);
    let (output, writer) = Output::create(&options.output).map_err(unwritten)?;
    let mut sink = format.sink(writer, options.minimal);

    let mut written = 0u64;
    while let Some(entry) = source.next(reporter)? {
        match sink.write(&entry.record) {
            Ok(()) => written += 1,
            Err(Unwritten::Io(error)) => return Err(unwritten(error)),
            Err(Unwritten::Refused(message)) => reporter.error(&Finding {
                game: Some(entry.number),
                message,
                ..Finding::default()
            }),
        }
    }

    let withhold = |reason| {
        Err(Stop::Failed(
            Status::Invalid,
            format!("{name} is not written: {reason}"),
        ))
    };
    match reporter.errors() {
        1.. if written == 0 => withhold("no game could be converted"),
        1.. if output.replaces(&options.input) => {
            withhold("it is the input, and what could not be read would be lost")
        }
        _ => sink
            .finish()
            .and_then(|()| output.commit())
            .map_err(unwritten),
    }
}

fn output_format(options: &Convert) -> Result<Format, Stop> {
    let from = Format::of_input(options.reading.from, &options.input)?;
    let to = Format::of_output(options.to, &options.output)?;
    if !from.converts_to(to) {
        return Err(Stop::usage("cannot convert between chess and shogi"));
    }
    if options.minimal && to != Format::Psn {
        return Err(Stop::usage("--minimal applies only when writing PSN"));
    }
    Ok(to)
}
