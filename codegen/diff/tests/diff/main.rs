//! `xsdc_diff` against the engine and against rustc.

mod corpus;
mod dependent;
mod mutations;
mod namespaces;
mod pairs;
mod report;

use serde_json::Value;
use xsdc_codegen::Config;

fn config(declarations: &str) -> Config {
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n{declarations}</xs:schema>"
    );
    whole(schema).repair(true)
}

fn whole(schema: String) -> Config {
    Config::new().with_compiler(|compiler| compiler.schema_text("schema.xsd", schema))
}

fn report(old: &Config, new: &Config) -> Value {
    serde_json::from_str(&xsdc_diff::diff(old, new).unwrap().to_json()).unwrap()
}

fn changes(report: &Value) -> &[Value] {
    report["changes"].as_array().unwrap()
}
