//! The `cif` command.

mod arguments;
mod convert;
mod entry;
mod format;
mod formats;
mod games;
mod input;
mod mark;
mod output;
mod report;
mod selection;
mod show;
mod validate;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use report::Reporter;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut reporter = Reporter::new(arguments.quiet);
    let ended = match &arguments.command {
        Command::Validate(options) => validate::run(options, &mut reporter),
        Command::Games(options) => games::run(options, &mut reporter),
        Command::Convert(options) => convert::run(options, &mut reporter),
        Command::Mark(options) => mark::run(options, &mut reporter),
        Command::Show(options) => show::run(options, &mut reporter),
    };
    if let Err(stop) = ended {
        reporter.stopped(stop);
    }
    reporter.finish()
}
