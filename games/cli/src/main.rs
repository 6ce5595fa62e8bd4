//! The `cif` command.

mod arguments;
mod convert;
mod copy;
mod formats;
mod games;
mod output;
mod record;
mod report;
mod source;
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
    };
    if let Err(stop) = ended {
        reporter.stopped(stop);
    }
    reporter.finish()
}
