//! `cif convert`

use crate::arguments::Convert;
use crate::formats::{Format, Sink, Unwritten};
use crate::output::Output;
use crate::record::{Content, Entry};
use crate::report::{Finding, Reporter, Status, Stop};
use crate::{copy, source};

pub fn run(options: &Convert, reporter: &mut Reporter) -> Result<(), Stop> {
    let (from, to) = formats(options)?;
    if (from, to) == (Format::Cif, Format::Cif) {
        return copy::run(options, reporter);
    }
    let mut source = source::open(&options.input, &options.reading, reporter)?;
    let unwritten = |error| Stop::writing(options.output.display(), &error);
    let (output, writer) = Output::create(&options.output, reporter).map_err(unwritten)?;
    let mut sink = to.sink(writer, options.minimal);

    let mut written = 0u64;
    while let Some(entry) = source.next(reporter)? {
        match write(&mut *sink, &entry) {
            Ok(()) => {
                written += 1;
                warn_of_losses(&entry, reporter);
            }
            Err(Unwritten::Io(error)) => return Err(unwritten(error)),
            Err(Unwritten::Refused(message)) => {
                reporter.error(&Finding::about(Some(entry.number), message));
            }
        }
    }
    if let count @ 1.. = source.passed_over() {
        let message = format!("left out: documents, data or namebase entries ({count} in all)");
        reporter.warning(&Finding::about(None, message));
    }

    match reporter.errors() {
        1.. if written == 0 => Err(withheld(options, "no game could be converted")),
        1.. if output.replaces(&options.input) => Err(withheld(
            options,
            "it is the input, and what could not be read would be lost",
        )),
        _ => sink
            .finish()
            .and_then(|()| output.commit())
            .map_err(unwritten),
    }
}

pub fn withheld(options: &Convert, reason: &str) -> Stop {
    let name = options.output.display();
    Stop::Failed(Status::Invalid, format!("{name} is not written: {reason}"))
}

fn write(sink: &mut dyn Sink, entry: &Entry) -> Result<(), Unwritten> {
    match &entry.content {
        Content::Replayed(record) => sink.write(record),
        Content::Unchecked(signature) => {
            let own = match signature.as_str() {
                "" => "it has no signature".to_owned(),
                _ => format!("its signature is `{signature:.90}`"),
            };
            Err(Unwritten::Refused(format!(
                "its moves are in a spelling that this program cannot read: {own}, where `{}` is \
                 needed",
                cif_archive::SIGNATURE
            )))
        }
    }
}

fn warn_of_losses(entry: &Entry, reporter: &Reporter) {
    let marks = (!entry.marks.is_empty()).then_some("a user's flags");
    let lost: Vec<&str> = entry.left_out.iter().copied().chain(marks).collect();
    if !lost.is_empty() {
        let message = format!("left out: {}", lost.join("; "));
        reporter.warning(&Finding::about(Some(entry.number), message));
    }
}

fn formats(options: &Convert) -> Result<(Format, Format), Stop> {
    let from = Format::of_input(options.reading.from, &options.input)?;
    let to = Format::of_output(options.to, &options.output)?;
    if !from.converts_to(to) {
        return Err(Stop::usage("cannot convert between chess and shogi"));
    }
    if options.minimal && to != Format::Psn {
        return Err(Stop::usage("--minimal applies only when writing PSN"));
    }
    Ok((from, to))
}
