//! Puts schemas together, without the nesting that says nothing.

use serde_json::{Value, json};
use xsdc_compiler::model::Docs;

/// `keyword` is `anyOf` or `oneOf`.
pub fn choice(keyword: &str, mut schemas: Vec<Value>) -> Value {
    match schemas.len() {
        0 => json!({"not": {}}),
        1 => schemas.remove(0),
        _ => json!({keyword: schemas}),
    }
}

pub fn all_of(mut schemas: Vec<Value>) -> Value {
    match schemas.len() {
        1 => schemas.remove(0),
        _ => json!({"allOf": schemas}),
    }
}

/// Makes `schema` demand `value` under `keyword`, beside whatever it demands there already.
pub fn demand(schema: &mut Value, keyword: &str, value: impl Into<Value>) {
    if schema.get(keyword).is_none() {
        schema[keyword] = value.into();
        return;
    }
    let further = json!({keyword: value.into()});
    match &mut schema["allOf"] {
        Value::Array(all) => all.push(further),
        absent => *absent = json!([further]),
    }
}

/// Notes a rule that the schema cannot express.
pub fn leave_out(schema: &mut Value, rule: &str) {
    schema["$comment"] = match schema["$comment"].as_str() {
        Some(earlier) if earlier.contains(rule) => return,
        Some(earlier) => format!("{earlier}; {rule}").into(),
        None => format!("Not checked here: {rule}").into(),
    };
}

/// Gives the schema the author's documentation, with each paragraph on one line.
pub fn describe(schema: &mut Value, docs: &Docs) {
    let mut paragraphs = Vec::new();
    for text in &docs.documentation {
        let lines = Vec::from_iter(text.lines().map(str::trim));
        let own = lines
            .split(|line| line.is_empty())
            .filter(|lines| !lines.is_empty());
        paragraphs.extend(own.map(|lines| lines.join(" ")));
    }
    if !paragraphs.is_empty() {
        schema["description"] = paragraphs.join("\n\n").into();
    }
}
