//! Generates the types for a SEPA credit transfer and for a Word document.

use xsdc_codegen::{Config, Diagnostics};

fn main() -> Result<(), Diagnostics> {
    let from = |file: &str| Config::new().schema(format!("{}/exchange/{file}", env!("SHARED")));
    from("sepa-pain001/pain.001.001.09.xsd")
        .out("pain.rs")
        .compile()?;
    from("wordprocessingml/schema/wml.xsd")
        .root("document")
        .out("word.rs")
        .compile()
}
