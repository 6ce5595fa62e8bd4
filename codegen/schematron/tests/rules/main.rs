//! Rules, from their files to their findings.

mod expressions;
mod files;
mod language;
mod mistakes;
mod sizes;

use std::fs;
use std::path::PathBuf;

use xsdc_base::Limits;
use xsdc_base::tree::Tree;
use xsdc_compiler::{Compiler, Diagnostics};
use xsdc_schematron::model::RuleSet;
use xsdc_schematron::{CompiledRules, Report, RuleCompiler, Rules};

const NAMESPACES: &str = "xmlns='http://purl.oclc.org/dsdl/schematron' \
    xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:f='urn:f'";

fn schema(content: &str) -> String {
    format!(
        "<schema {NAMESPACES} queryBinding='xslt2'><ns prefix='f' uri='urn:f'/>{content}</schema>"
    )
}

/// A pattern that reports the value of `select` for each node of `context`.
fn showing(context: &str, select: &str) -> String {
    let select = xsdc_base::xml::escape_attribute(select);
    format!(
        "<pattern><rule context=\"{context}\"><report test='true()'><value-of select=\"{select}\"/></report></rule></pattern>"
    )
}

/// Compiles the first of `files`, which are names with their texts.
fn compile_with(
    files: &[(&str, &str)],
    options: RuleCompiler,
) -> Result<CompiledRules, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let code_lists: Vec<PathBuf> = options
        .code_lists
        .iter()
        .map(|own| folder.path().join(own))
        .collect();
    let files = [folder.path().join(files[0].0)];
    RuleCompiler {
        files: &files,
        code_lists: &code_lists,
        ..options
    }
    .compile(&Compiler::new())
}

fn compile(text: &str) -> Result<CompiledRules, Diagnostics> {
    compile_with(&[("rules.sch", text)], RuleCompiler::default())
}

/// The rules go by way of their records, as in generated code.
fn check_within(rules: &CompiledRules, document: &str, limits: &Limits) -> Report {
    let records = rules.records();
    assert!(!records.contains('"'));
    assert_eq!(
        RuleSet::from_records(&records).unwrap()[0].to_string(),
        records
    );
    let tree = Tree::parse(document, &Limits::new()).unwrap();
    Rules::from_records(&records).unwrap()[0]
        .check(&tree, "document.xml", limits)
        .report
}

fn check(rules: &CompiledRules, document: &str) -> Report {
    check_within(rules, document, &Limits::new())
}

/// The text of each finding.
#[track_caller]
fn texts_of(rules: &CompiledRules, document: &str) -> Vec<String> {
    let report = check(rules, document);
    assert!(report.errors.is_empty(), "{:?}", report.errors);
    report.findings.into_iter().map(|own| own.text).collect()
}

#[track_caller]
fn texts(content: &str, document: &str) -> Vec<String> {
    texts_of(&compile(&schema(content)).unwrap(), document)
}
