//! `bench-rules RULES DOCUMENT TIMES` does again and again what Saxon is timed on: it reads the
//! file, checks the rules and writes SVRL.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;

use xsdc_base::Limits;
use xsdc_base::tree::Tree;
use xsdc_compiler::Compiler;
use xsdc_schematron::{RuleCompiler, svrl};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, document, times] = &arguments[..] else {
        return Err("usage: bench-rules RULES DOCUMENT TIMES".into());
    };
    let compiler = RuleCompiler {
        files: &[rules.into()],
        ..RuleCompiler::default()
    };
    let (sets, limits) = (compiler.compile(&Compiler::new())?.sets, Limits::new());
    for _ in 0..times.parse()? {
        let tree = Tree::read(File::open(document)?, &limits)?;
        let run = sets[0].check(&tree, document, &limits);
        if !run.report.is_valid() {
            return Err(format!("{:?}", run.report).into());
        }
        black_box(svrl(&sets, &[run])?);
    }
    Ok(())
}
