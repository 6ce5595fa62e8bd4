//! `xsdc_diff` against the engine and against rustc.

mod corpus;
mod dependent;
mod meanings;
mod mutations;
mod namespaces;
mod pairs;
mod report;
mod stored;
mod updates;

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

/// Two versions from one text, in which `«old¦new»` marks what differs and XSD's prefix is left out.
fn short(declarations: &str) -> [Config; 2] {
    let text = declarations.replace('<', "<xs:").replace("<xs:/", "</xs:");
    [0, 1].map(|side| {
        let pieces = text.split(['«', '»']);
        config(&String::from_iter(
            pieces.map(|piece| piece.split('¦').nth(side).unwrap_or(piece)),
        ))
    })
}

/// The lock does not exist, so the new version gets the one that the old would write.
fn with_lock(versions: [Config; 2]) -> [Config; 2] {
    versions.map(|version| version.lock("unwritten.lock"))
}

fn generate(config: &Config) -> String {
    config
        .clone()
        .out("unwritten.rs")
        .outputs()
        .unwrap()
        .1
        .swap_remove(0)
        .text
}

fn report(old: &Config, new: &Config) -> Value {
    serde_json::from_str(&xsdc_diff::diff(old, new).unwrap().to_json()).unwrap()
}

fn changes(report: &Value) -> &[Value] {
    report["changes"].as_array().unwrap()
}
