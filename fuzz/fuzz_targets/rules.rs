//! Schematron. A zero byte parts the content of a `schema` from a document to check with it.
#![no_main]

use std::sync::LazyLock;

use xsdc_compiler::Compiler;
use xsdc_engine::tree::Tree;
use xsdc_engine::{ErrorKind, Limits};
use xsdc_fuzz::assert_printable;
use xsdc_schematron::{RuleCompiler, Rules, svrl};

const DOCUMENT: &str =
    "<r xmlns:f='urn:f' k='1'><a k='2' xml:id='x'>1.5</a><!--c--><a><f:b>t</f:b></a><?p d?></r>";

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("codes.xml"), DOCUMENT).unwrap();
    folder
});

/// Whether no text can name a file outside the scratch folder: none starts at the root or goes up.
fn stays_in_folder(rules: &str) -> bool {
    let opens = ["href", "doc"].iter().any(|word| rules.contains(word));
    let ways_out = [
        "../", "..\\", "'/", "\"/", " /", "\t/", "\n/", "\r/", "file:", "%", "&#", "&quot",
        "&apos", "is-a", "\\",
    ];
    let in_text = rules.replace("'/>", "").replace("\"/>", "").to_lowercase();
    !opens || !ways_out.iter().any(|way| in_text.contains(way))
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (content, document) = input.split_once('\0').unwrap_or((input, DOCUMENT));
    if !stays_in_folder(content) {
        return;
    }
    let binding = if input.len() % 4 == 0 {
        "xslt"
    } else {
        "xslt2"
    };
    let schema = format!(
        "<schema xmlns='http://purl.oclc.org/dsdl/schematron' xmlns:f='urn:f' queryBinding='{binding}' \
           xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><ns prefix='f' uri='urn:f'/>{content}</schema>"
    );
    let files = [FOLDER.path().join("rules.sch")];
    std::fs::write(&files[0], schema).unwrap();
    let compiled = match (RuleCompiler {
        files: &files,
        ..RuleCompiler::default()
    })
    .compile(&Compiler::new())
    {
        Ok(compiled) => compiled,
        Err(refusal) => return assert_printable(refusal),
    };
    assert_printable(&compiled.warnings);
    let stored = Rules::from_records(&compiled.records()).unwrap();
    let limits = Limits::new().rule_steps(200_000).xpath_memory(8 << 20);
    let Ok(tree) = Tree::parse(document, &limits) else {
        return;
    };
    let runs = [&compiled.sets[0], &stored[0]].map(|rules| rules.check(&tree, "a.xml", &limits));
    let [fresh, again] = runs.each_ref().map(|run| &run.report);
    fresh.findings.iter().for_each(assert_printable);
    fresh
        .errors
        .iter()
        .chain(&fresh.warnings)
        .for_each(assert_printable);
    // The clock moves on.
    if !content.contains("current-")
        && fresh
            .errors
            .iter()
            .all(|own| own.kind() != ErrorKind::Limit)
    {
        assert_eq!(fresh.findings, again.findings);
    }
    if let Ok(text) = svrl(&compiled.sets, &runs[..1]) {
        roxmltree::Document::parse(&text).unwrap();
    }
});
