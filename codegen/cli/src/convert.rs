//! `xsdc convert` and `xsdc json-schema`.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use xsdc_compiler::{Diagnostic, Diagnostics, Span};
use xsdc_runtime::internal::convert::{self, Converter, Input};
use xsdc_runtime::{Error, WriteOptions};

use crate::documents::{self, ReadFlags, has_extension};
use crate::schema::SchemaOptions;
use crate::verdict::Verdict;
use crate::{Status, console};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Xml,
}

#[derive(clap::Args)]
#[command(override_usage = "xsdc convert [OPTIONS] --schema <SCHEMA>... --to <FORMAT> <DOCUMENT>")]
pub struct Arguments {
    /// XML, or JSON if its name ends in .json; either may end in .gz, and - is standard input
    document: Option<PathBuf>,
    /// Schema files, WSDL files or folders; they replace the inputs of --config
    #[arg(short, long, num_args = 1.., value_name = "SCHEMA", required_unless_present = "config")]
    schema: Vec<PathBuf>,
    /// What to write on standard output
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// What the document is, whatever its name
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// Write each element of this name on a line of its own, as the document streams by
    #[arg(long, value_name = "NAME", conflicts_with = "indent")]
    each: Option<String>,
    /// The spaces for each level [default: 2]
    #[arg(long, value_name = "NUMBER")]
    indent: Option<u8>,
    /// Add no line breaks and no indentation
    #[arg(long, conflicts_with = "indent")]
    compact: bool,
    /// Write out the absent attributes that have a default or fixed value
    #[arg(long)]
    default_attributes: bool,
    /// Convert although the settings name Schematron rules, which are not checked
    #[arg(long, requires = "config")]
    no_rules: bool,
    #[command(flatten, next_help_heading = "Reading the document")]
    read: ReadFlags,
    #[command(flatten, next_help_heading = "Writing XML")]
    xml: XmlFlags,
    #[command(flatten)]
    options: SchemaOptions,
}

#[derive(Default, PartialEq, clap::Args)]
struct XmlFlags {
    /// Declare a prefix on the root; an empty one is the default namespace
    #[arg(long, num_args = 2, value_names = ["PREFIX", "NAMESPACE"])]
    prefix: Vec<String>,
    /// Give no element a prefix
    #[arg(long)]
    no_prefixes: bool,
    /// Write <a></a> in place of <a/>
    #[arg(long)]
    end_tags: bool,
    /// Write the text of the elements of this name as CDATA
    #[arg(long, value_name = "NAME")]
    cdata: Vec<String>,
    /// Leave out the XML declaration
    #[arg(long, conflicts_with = "each")]
    no_declaration: bool,
    /// Add standalone="yes" to the XML declaration
    #[arg(long, conflicts_with_all = ["each", "no_declaration"])]
    standalone: bool,
    /// Write in this encoding [default: UTF-8]
    #[arg(long, value_name = "NAME", conflicts_with = "each")]
    output_encoding: Option<String>,
    /// Add <?TARGET DATA?> before the root
    #[arg(long, num_args = 2, value_names = ["TARGET", "DATA"], conflicts_with = "each")]
    instruction: Vec<String>,
}

impl Arguments {
    /// The schemas and the document. One that follows the schemas directly has been taken for one.
    fn paths(&self) -> Option<(&[PathBuf], &PathBuf)> {
        match (&self.document, &self.schema[..]) {
            (Some(document), schemas) => Some((schemas, document)),
            (None, [schemas @ .., document]) if !schemas.is_empty() => Some((schemas, document)),
            _ => None,
        }
    }

    fn write_options(&self) -> WriteOptions {
        let xml = &self.xml;
        let mut options = WriteOptions::new()
            .limits(self.options.document_limits())
            .default_attributes(self.default_attributes)
            .no_prefixes(xml.no_prefixes)
            .end_tags(xml.end_tags)
            .declaration(!xml.no_declaration);
        if !self.compact && self.each.is_none() {
            options = options.indent(self.indent.unwrap_or(2).into());
        }
        if xml.standalone {
            options = options.standalone(true);
        }
        for [prefix, namespace] in xml.prefix.as_chunks().0 {
            options = options.prefix(prefix, namespace);
        }
        for [target, data] in xml.instruction.as_chunks().0 {
            options = options.instruction(target, data);
        }
        options = xml.cdata.iter().fold(options, WriteOptions::cdata);
        xml.output_encoding
            .iter()
            .fold(options, WriteOptions::encoding)
    }

    fn is_json(&self, path: &Path) -> bool {
        let unpacked = if has_extension(path, "gz") {
            &path.with_extension("")
        } else {
            path
        };
        self.from
            .map_or(has_extension(unpacked, "json"), |from| from == Format::Json)
    }

    /// Gives the outcome, and the notes on what was skipped or mended.
    fn convert(
        &self,
        converter: &Converter,
        path: &Path,
        progress: &ProgressBar,
        out: &mut dyn Write,
    ) -> Result<Verdict, Error> {
        let (mut input, text) = (documents::open(path, progress)?, &mut String::new());
        let input = if self.is_json(path) {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            *text = xsdc_engine::xml::decode(&bytes)?;
            Input::Json(text)
        } else {
            Input::Xml(&mut input)
        };
        let to = match self.to {
            Format::Json => convert::Format::Json,
            Format::Xml => convert::Format::Xml,
        };
        Ok(converter
            .convert(input, self.each.as_deref(), to, out)
            .into())
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let usage = |message| Diagnostics::from(Diagnostic::usage(Span::NOWHERE, message));
    let (schemas, path) = arguments
        .paths()
        .ok_or_else(|| usage("name the document to convert"))?;
    if arguments.to == Format::Json && arguments.xml != XmlFlags::default() {
        return Err(usage("the options for writing XML need `--to xml`"));
    }
    if !arguments.no_rules && arguments.options.config(schemas)?.has_rules() {
        return Err(usage(
            "`convert` cannot check the Schematron rules of these settings; check them with `xsdc validate`, and add `--no-rules`",
        ));
    }
    let compiled = arguments.options.compile(schemas)?;
    let mut converter = Converter::new(
        compiled.tables,
        compiled.schema.prefixes.into_iter().collect(),
    );
    converter.read = arguments.read.options(arguments.options.document_limits());
    converter.write = arguments.write_options();

    // Lines on the same terminal would tear the bar, and show the progress themselves.
    let progress = match arguments.each.is_some() && io::stdout().is_terminal() {
        true => ProgressBar::hidden(),
        false => documents::progress_bar(std::slice::from_ref(path)),
    };
    // A whole document is printed only once it is known to be valid.
    let (mut whole, mut lines) = (
        Vec::new(),
        BufWriter::with_capacity(64 << 10, Lines::default()),
    );
    let out: &mut dyn Write = if arguments.each.is_some() {
        &mut lines
    } else {
        &mut whole
    };
    let verdict = arguments.convert(&converter, path, &progress, out);
    let verdict = verdict.unwrap_or_else(|error| (Err(error), Vec::new()).into());
    progress.finish_and_clear();
    drop(lines.flush());
    if let Some(failure) = lines.get_mut().failure.take() {
        return console::outcome_of_printing(Err(failure)).map(|()| Status::Fine);
    }
    verdict.show(path, true)?;
    if verdict.status() == Status::Fine {
        console::print(&whole)?;
    }
    Ok(verdict.status())
}

/// Standard output, whose failure must not pass for one of the document.
#[derive(Default)]
struct Lines {
    failure: Option<io::Error>,
}

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write_all(bytes) {
            Ok(()) => Ok(bytes.len()),
            Err(error) => Err(self.failure.insert(error).kind().into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SchemaArguments {
    /// Schema files, WSDL files or folders; they replace the inputs of --config
    #[arg(short, long, num_args = 1.., value_name = "SCHEMA", required_unless_present = "config")]
    schema: Vec<PathBuf>,
    /// Describe only the documents with this root; may repeat [default: every global element]
    #[arg(long, value_name = "NAME")]
    root: Vec<String>,
    #[command(flatten)]
    options: SchemaOptions,
}

pub fn print_json_schema(arguments: &SchemaArguments) -> Result<(), Diagnostics> {
    let compiled = arguments.options.compile(&arguments.schema)?;
    let roots = Vec::from_iter(arguments.root.iter().map(String::as_str));
    console::print(xsdc_json_schema::json_schema(&compiled, &roots)?.as_bytes())
}
