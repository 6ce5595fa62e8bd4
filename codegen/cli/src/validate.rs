//! `xsdc validate`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};
use xsdc_compiler::{Diagnostic, Diagnostics, Span};

use crate::checker::Checker;
use crate::documents::{self, ReadFlags, STANDARD_INPUT, progress_bar};
use crate::flags::RuleFlags;
use crate::schema::{self, SchemaOptions};
use crate::{Status, console, envelope};

/// What Rust gives a thread.
const USUAL_STACK: usize = 2 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The documents, which may end in .gz; - is standard input
    #[arg(value_name = "DOCUMENT", required = true)]
    documents: Vec<PathBuf>,
    /// A schema file, WSDL file or folder; may repeat, and replaces the inputs of --config
    #[arg(short, long, value_name = "SCHEMA", required_unless_present_any = ["config", "rules"])]
    schema: Vec<PathBuf>,
    /// Take each root element, whatever its name, to have this type: local or {namespace}local
    #[arg(short, long, value_name = "NAME")]
    r#type: Option<String>,
    #[command(flatten)]
    read: ReadFlags,
    /// Print one line of JSON for each document, with its errors, warnings and findings
    #[arg(long, conflicts_with = "quiet")]
    json: bool,
    /// Print the findings of the rules on one document in SVRL
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    svrl: bool,
    /// Say nothing about valid documents, apart from warnings
    #[arg(short, long)]
    quiet: bool,
    /// How many documents to validate at once [default: one for each core]
    #[arg(short, long, value_name = "NUMBER")]
    jobs: Option<std::num::NonZeroUsize>,
    #[command(flatten, next_help_heading = "Schematron")]
    rules: RuleFlags,
    #[command(flatten)]
    options: SchemaOptions,
}

impl Arguments {
    /// What is asked for and cannot be done.
    fn misuse(&self, has_schema: bool, has_rules: bool) -> Option<&'static str> {
        let piped = self
            .documents
            .iter()
            .filter(|path| path.as_os_str() == STANDARD_INPUT);
        let needs_schema = self.r#type.is_some() || self.read.need_schema();
        [
            (piped.count() > 1, "standard input can be read only once"),
            (self.svrl && !has_rules, "`--svrl` needs `--rules`"),
            (
                self.svrl && self.documents.len() > 1,
                "`--svrl` takes one document",
            ),
            (
                needs_schema && !has_schema,
                "a type, a mend or an envelope needs `--schema`",
            ),
        ]
        .into_iter()
        .find_map(|(applies, message)| applies.then_some(message))
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let config = arguments
        .rules
        .add_to(arguments.options.config(&arguments.schema)?)
        .operations(true);
    if let Some(message) = arguments.misuse(config.compiler().has_inputs(), config.has_rules()) {
        return Err(Diagnostic::usage(Span::NOWHERE, message).into());
    }
    let (compiled, rules) = schema::compile_with_rules(&config)?;
    // Such a schema is valid, so the status is that of a document which does not fit it.
    if let Some(compiled) = &compiled
        && let Err(errors) = compiled.require_declarations()
    {
        console::report(&Diagnostics::new(errors, &compiled.sources));
        return Ok(Status::Refused);
    }
    console::report(&rules.warnings);
    let options = arguments.read.options(arguments.options.document_limits());
    let mut validator = compiled
        .as_ref()
        .map(|own| own.validator().options(options.clone()));
    if let Some(name) = &arguments.r#type {
        validator = validator.map(|own| own.root_type(name)).transpose()?;
    }
    let checker = Checker {
        validator,
        rules: &rules.sets,
        options: &options,
        wants_svrl: arguments.svrl,
    };
    let progress = progress_bar(&arguments.documents);
    let mut status = Ok(Status::Fine);
    let service = compiled.as_ref().filter(|compiled| {
        envelope::are_expected(compiled) && !options.in_envelope && arguments.r#type.is_none()
    });
    let validate = |path: &Path| {
        let verdict = documents::open(path, &progress).and_then(|input| match service {
            Some(service) => envelope::validate(service, input, &checker, path),
            None => Ok(checker.check(input, path)),
        });
        verdict.unwrap_or_else(|error| checker.with_rules(Err(error.into()), Vec::new(), path))
    };
    let stack = config.has_rules().then_some(options.limits.stack_bytes);
    in_order(arguments, stack, validate, |path, verdict| {
        if let Ok(worst) = status {
            let shown = progress.suspend(|| match arguments.json {
                true => verdict.print_json(path, &rules.warnings),
                false => verdict.show(path, arguments.quiet || arguments.svrl),
            });
            status = shown.map(|()| verdict.status().max(worst));
        }
    });
    progress.finish_and_clear();
    schema::leave((compiled, rules));
    status
}

/// Does the `work` on all cores, and hands each result to `done` as soon as those before it are in.
/// `stack` is what the work may use of it, beyond the usual.
fn in_order<T: Send>(
    arguments: &Arguments,
    stack: Option<usize>,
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
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(stack.unwrap_or(0).saturating_add(USUAL_STACK));
    let pool = (threads > 1 || stack.is_some()).then(|| pool.build());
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
