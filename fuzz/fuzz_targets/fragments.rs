//! Fragment mode. What it makes of a page must be a schema that the strict mode accepts.
#![no_main]

use std::fs;

use xsdc_compiler::Compiler;
use xsdc_fuzz::{assert_printable, stays_in_folder};

libfuzzer_sys::fuzz_target!(|page: &[u8]| {
    if !stays_in_folder(&String::from_utf8_lossy(page).replace('\0', "")) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.txt");
    fs::write(&path, page).unwrap();
    let (compiled, printed) = match Compiler::new().fragments(&path).compile_and_print() {
        Ok(both) => both,
        Err(errors) => return assert_printable(errors),
    };
    assert_printable(compiled.warnings());
    let strict = Compiler::new().schema_text(path.with_extension("xsd"), &printed);
    if let Err(errors) = strict.compile() {
        panic!("{errors}\n{printed}");
    }
});
