//! Samples against the engine, and against what each level of detail promises.

mod detail;
mod schemas;

use xsdc_sample::{Compiled, Compiler, Detail, Sampler};

const DETAILS: [Detail; 3] = [Detail::Minimal, Detail::Varied, Detail::Full];

/// Element names get the prefix `xs:`.
fn compile(declarations: &str) -> Compiled {
    let declarations = declarations.replace('<', "<xs:").replace("<xs:/", "</xs:");
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:p='urn:p'>\n{declarations}</xs:schema>"
    );
    let compiler = Compiler::new().schema_text("schema.xsd", schema);
    compiler.compile().unwrap()
}

fn sample(schema: &Compiled, detail: Detail, seed: u64) -> String {
    Sampler::new(schema).detail(detail).sample(seed).unwrap()
}
