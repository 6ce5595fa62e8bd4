//! The schema compiler and the generator. Zero bytes cut the input into `a.xsd`, a document to
//! validate, and `b.xsd` and `c.xsd`, which `a.xsd` can include.
#![no_main]

use std::fs;

use xsdc_compiler::Compiler;
use xsdc_fuzz::{assert_generates, assert_printable, stays_in_folder};
use xsdc_runtime::ReadOptions;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    let (main, document) = (parts.next().unwrap(), parts.next().unwrap_or(""));
    let others: Vec<_> = ["b.xsd", "c.xsd"].into_iter().zip(parts).collect();
    if !stays_in_folder(main) || !others.iter().all(|(_, text)| stays_in_folder(text)) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in others {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let compiler = Compiler::new().schema_text(folder.path().join("a.xsd"), main);
    let compiled = match compiler.compile() {
        Ok(compiled) => compiled,
        Err(errors) => return assert_printable(errors),
    };
    assert_printable(compiled.warnings());
    let first = compiled.validate(document.as_bytes());
    let thorough = compiled
        .validator()
        .options(ReadOptions::new().all_errors(true));
    assert_eq!(
        first.is_ok(),
        thorough.validate(document.as_bytes()).is_ok()
    );
    assert_generates(&compiled);
});
