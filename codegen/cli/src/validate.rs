//! `xsdc validate`.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};
use xsdc_compiler::{Diagnostic, Diagnostics, Span};

use crate::documents::{self, ReadFlags, STANDARD_INPUT, progress_bar};
use crate::schema::{self, SchemaOptions};
use crate::verdict::Verdict;
use crate::{Status, console, envelope};

#[derive(clap::Args)]
pub struct Arguments {
    /// The documents, which may end in .gz; - is standard input
    #[arg(value_name = "DOCUMENT", required = true)]
    documents: Vec<PathBuf>,
    /// A schema file, WSDL file or folder; may repeat, and replaces the inputs of --config
    #[arg(short, long, value_name = "SCHEMA", required_unless_present = "config")]
    schema: Vec<PathBuf>,
    /// Take each root element, whatever its name, to have this type: local or {namespace}local
    #[arg(short, long, value_name = "NAME")]
    r#type: Option<String>,
    #[command(flatten)]
    read: ReadFlags,
    /// Print one line of JSON for each document, with its errors and warnings
    #[arg(long, conflicts_with = "quiet")]
    json: bool,
    /// Say nothing about valid documents, apart from warnings
    #[arg(short, long)]
    quiet: bool,
    /// How many documents to validate at once [default: one for each core]
    #[arg(short, long, value_name = "NUMBER")]
    jobs: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    options: SchemaOptions,
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let documents = &arguments.documents;
    if documents
        .iter()
        .filter(|path| path.as_os_str() == STANDARD_INPUT)
        .count()
        > 1
    {
        return Err(
            Diagnostic::usage(Span::NOWHERE, "standard input can be read only once").into(),
        );
    }
    let config = arguments.options.config(&arguments.schema)?;
    let compiled = config.operations(true).compiler().compile()?;
    // Such a schema is valid, so the status is that of a document which does not fit it.
    if let Err(errors) = compiled.require_declarations() {
        console::report(&Diagnostics::new(errors, &compiled.sources));
        return Ok(Status::Refused);
    }
    console::report(compiled.warnings());
    let options = arguments.read.options(arguments.options.document_limits());
    let mut validator = compiled.validator().options(options.clone());
    if let Some(name) = &arguments.r#type {
        validator = validator.root_type(name)?;
    }
    let progress = progress_bar(documents);
    let mut status = Ok(Status::Fine);
    let takes_envelopes =
        envelope::are_expected(&compiled) && !options.in_envelope && arguments.r#type.is_none();
    let plain = |input: &mut dyn Read| Verdict::from(validator.validate_with_notes(input));
    let validate = |path: &Path| {
        let verdict =
            documents::open(path, &progress).and_then(|mut input| match takes_envelopes {
                true => envelope::validate(&compiled, input, &options, plain),
                false => Ok(plain(&mut input)),
            });
        verdict.unwrap_or_else(|error| (Err(error.into()), Vec::new()).into())
    };
    in_order(arguments, validate, |path, verdict| {
        if let Ok(worst) = status {
            let shown = progress.suspend(|| match arguments.json {
                true => verdict.print_json(path, compiled.warnings()),
                false => verdict.show(path, arguments.quiet),
            });
            status = shown.map(|()| verdict.status().max(worst));
        }
    });
    progress.finish_and_clear();
    schema::leave(compiled);
    status
}

/// Does the `work` on all cores, and hands each result to `done` as soon as those before it are in.
fn in_order<T: Send>(
    arguments: &Arguments,
    work: impl Fn(&Path) -> T + Sync,
    mut done: impl FnMut(&Path, T),
) {
    let paths = &arguments.documents;
    let cores = || std::thread::available_parallelism().ok();
    let threads = match paths.len() {
        1 => 1,
        count => arguments
            .jobs
            .or_else(cores)
            .map_or(1, |jobs| count.min(jobs.get())),
    };
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let Some(Ok(pool)) = pool else {
        return paths.iter().for_each(|path| done(path, work(path)));
    };
    let (sender, results) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            paths
                .iter()
                .enumerate()
                .par_bridge()
                .for_each_with(sender, |sender, (index, path)| {
                    // The receiver outlives this scope.
                    let _ = sender.send((index, work(path)));
                });
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                done(&paths[next], result);
                next += 1;
            }
        }
    });
}
