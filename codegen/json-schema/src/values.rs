//! Simple types and their facets.

use serde_json::{Number, Value, json};
use xsdc_compiler::model::TypeId;
use xsdc_engine::names::NoPrefixes;
use xsdc_engine::simple::{Count, Lexical, Rule, Shape};
use xsdc_engine::tables::Constraint;
use xsdc_engine::value::Decimal;

use crate::definitions::{Definitions, Subject};
use crate::keywords::{choice, demand, describe, leave_out};
use crate::pattern;

/// A reference to a named type, and the schema itself for plain text or a type without a name.
pub fn value(definitions: &mut Definitions, ty: u32) -> Value {
    let is_plain_text = definitions.schema.is_built_in(TypeId(ty))
        && definitions.tables.simple.rule(ty).shape == Shape::Atomic(Lexical::String);
    match definitions.type_name(ty).filter(|_| !is_plain_text) {
        Some(name) => definitions.refer(Subject::Type(ty), name),
        None => define(definitions, ty, false),
    }
}

/// `is_spelled` says that the value keeps the spelling that it has in XML, as it does in a union.
pub fn define(definitions: &mut Definitions, ty: u32, is_spelled: bool) -> Value {
    let simple = &definitions.tables.simple;
    let rule = simple.rule(ty);
    let is_spelled = is_spelled || rule.pattern_step.is_some();
    let mut schema = match rule.shape {
        Shape::Atomic(lexical) => atomic(definitions, ty, lexical),
        Shape::List(item) => {
            let mut list = json!({"type": "array", "items": part(definitions, item, is_spelled)});
            limit_length(&mut list, "Items", rule.length, 1);
            leave_out(&mut list, "that no item is empty or has white space");
            list
        }
        Shape::Union(_) => {
            let member = |&member: &u32| match simple.rule(member).shape {
                Shape::List(_) => {
                    let mut list = json!({"type": "string"});
                    leave_out(&mut list, "the items of a list in a union");
                    list
                }
                _ => part(definitions, member, true),
            };
            choice(
                "anyOf",
                simple.member_ids(rule).iter().map(member).collect(),
            )
        }
    };
    for step in std::iter::successors(rule.pattern_step, |&step| {
        simple.pattern_steps[step as usize].1
    }) {
        let source = simple
            .patterns
            .source(simple.pattern_steps[step as usize].0);
        let takes_only_strings =
            matches!(rule.shape, Shape::Atomic(_)) && schema["type"] == "string";
        // The pattern of a QName is for its spelling with a prefix.
        let is_exact = !rule.uses_prefixes && match_pattern(&mut schema, source, simple.is_1_1());
        if !is_exact || !takes_only_strings {
            leave_out(&mut schema, &format!("the whole of the pattern {source}"));
        }
    }
    if let Some(listed) = rule.enumeration {
        let spellings = simple.enumerations[listed as usize].spellings();
        allow_only(&mut schema, rule, spellings, is_spelled);
    }
    if rule.reference.is_some() {
        leave_out(
            &mut schema,
            "that IDs differ, and that references find their targets",
        );
    }
    if rule.assertions.is_some() {
        leave_out(&mut schema, "assertions");
    }
    describe(&mut schema, &definitions.schema[TypeId(ty)].docs);
    schema
}

/// An item of a list, or a member of a union.
fn part(definitions: &mut Definitions, ty: u32, is_spelled: bool) -> Value {
    let rule = definitions.tables.simple.rule(ty);
    match is_spelled && rule.enumeration.is_some() && is_numeric(rule) {
        true => define(definitions, ty, true),
        false => value(definitions, ty),
    }
}

fn is_numeric(rule: &Rule) -> bool {
    use Lexical::{Decimal, Double, Float, Integer};
    matches!(
        rule.shape,
        Shape::Atomic(Decimal | Integer | Float | Double)
    )
}

fn atomic(definitions: &Definitions, ty: u32, lexical: Lexical) -> Value {
    let simple = &definitions.tables.simple;
    let rule = simple.rule(ty);
    let mut schema = match lexical {
        Lexical::Boolean => json!({"type": ["boolean", "string"]}),
        Lexical::Integer => json!({"type": ["integer", "string"]}),
        _ if is_numeric(rule) => json!({"type": ["number", "string"]}),
        _ => json!({"type": "string"}),
    };
    if let Some(source) = spelling(lexical, simple.is_1_1()) {
        match_pattern(&mut schema, &source, false);
    }
    match lexical {
        Lexical::HexBinary => limit_length(&mut schema, "Length", rule.length, 2),
        Lexical::Base64Binary => {
            schema["contentEncoding"] = "base64".into();
            leave_out(&mut schema, "the padding, and the number of bytes");
        }
        Lexical::QName | Lexical::Notation => leave_out(&mut schema, "that this is a name"),
        _ => limit_length(&mut schema, "Length", rule.length, 1),
    }
    match lexical {
        Lexical::AnyUri => leave_out(&mut schema, "that this is a URI reference"),
        Lexical::Date | Lexical::DateTime | Lexical::GMonthDay => {
            leave_out(&mut schema, "that the calendar has this day");
        }
        _ => {}
    }
    for (bound, keywords) in [
        (rule.lower, ["exclusiveMinimum", "minimum"]),
        (rule.upper, ["exclusiveMaximum", "maximum"]),
    ] {
        let Some(bound) = bound.map(|bound| &simple.bounds[bound as usize]) else {
            continue;
        };
        let keyword = keywords[usize::from(bound.is_inclusive())];
        match number(bound.text()).filter(|_| is_numeric(rule)) {
            Some(number) => schema[keyword] = number.into(),
            None => leave_out(&mut schema, &format!("the {keyword} {}", bound.text())),
        }
    }
    if let Some(digits) = rule.total_digits {
        if let Some(above) = number(&format!("1e{digits}")).and_then(|above| above.as_f64()) {
            demand(&mut schema, "exclusiveMinimum", -above);
            demand(&mut schema, "exclusiveMaximum", above);
        }
        leave_out(&mut schema, &format!("at most {digits} digits"));
    }
    match rule.fraction_digits.filter(|_| lexical == Lexical::Decimal) {
        Some(0) => schema["type"] = json!(["integer", "string"]),
        // Validators divide in doubles for `multipleOf`, and so would refuse 0.07 for 0.01.
        Some(digits) => leave_out(
            &mut schema,
            &format!("at most {digits} digits after the point"),
        ),
        None => {}
    }
    if rule.time_parts.is_some() {
        leave_out(
            &mut schema,
            "which parts, such as a time zone, it must have or lack",
        );
    }
    schema
}

/// How the values of a built-in type are spelt, as a pattern of XML Schema.
fn spelling(lexical: Lexical, is_1_1: bool) -> Option<String> {
    let (year, month) = ("-?([1-9][0-9]*)?[0-9]{4}", "(0[1-9]|1[0-2])");
    let day = "(0[1-9]|[12][0-9]|3[01])";
    let time = r"(([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?|24:00:00(\.0+)?)";
    let zone = r"(Z|[+\-]((0[0-9]|1[0-3]):[0-5][0-9]|14:00))?";
    let decimal = r"([0-9]+(\.[0-9]*)?|\.[0-9]+)";
    Some(match lexical {
        Lexical::String | Lexical::AnyUri | Lexical::QName | Lexical::Notation => return None,
        Lexical::Language => "[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*".into(),
        Lexical::NmToken => r"\c+".into(),
        Lexical::Name => r"\i\c*".into(),
        Lexical::NcName => r"[\i-[:]][\c-[:]]*".into(),
        Lexical::Boolean => "true|false|1|0".into(),
        Lexical::Integer => r"[+\-]?[0-9]+".into(),
        Lexical::Decimal => format!(r"[+\-]?{decimal}"),
        Lexical::Float | Lexical::Double => {
            let sign = if is_1_1 { r"[+\-]" } else { "-" };
            format!(r"[+\-]?{decimal}([eE][+\-]?[0-9]+)?|{sign}?INF|NaN")
        }
        Lexical::Duration => {
            let date = "([0-9]+Y([0-9]+M)?([0-9]+D)?|[0-9]+M([0-9]+D)?|[0-9]+D)";
            let time = format!("T([0-9]+H([0-9]+M)?({decimal}S)?|[0-9]+M({decimal}S)?|{decimal}S)");
            format!("-?P({date}({time})?|{time})")
        }
        Lexical::DateTime => format!("{year}-{month}-{day}T{time}{zone}"),
        Lexical::Time => format!("{time}{zone}"),
        Lexical::Date => format!("{year}-{month}-{day}{zone}"),
        Lexical::GYearMonth => format!("{year}-{month}{zone}"),
        Lexical::GYear => format!("{year}{zone}"),
        Lexical::GMonthDay => format!("--{month}-{day}{zone}"),
        Lexical::GDay => format!("---{day}{zone}"),
        Lexical::GMonth => format!("--{month}{zone}"),
        Lexical::HexBinary => "([0-9a-fA-F]{2})*".into(),
        Lexical::Base64Binary => "[A-Za-z0-9+/= ]*".into(),
    })
}

/// Demands that a string match a pattern; says whether that could be done exactly.
fn match_pattern(schema: &mut Value, source: &str, is_1_1: bool) -> bool {
    pattern::rewrite(source, is_1_1).is_some_and(|rewritten| {
        demand(schema, "pattern", rewritten.text);
        rewritten.is_exact
    })
}

/// Sets `minLength` or `minItems`, and so on. Each unit of the facet is `factor` of JSON's.
fn limit_length(schema: &mut Value, measure: &str, count: Count, factor: u64) {
    if count.min != Count::ANY.min {
        schema[format!("min{measure}")] = count.min.saturating_mul(factor).into();
    }
    if count.max != Count::ANY.max {
        schema[format!("max{measure}")] = count.max.saturating_mul(factor).into();
    }
}

fn number(text: &str) -> Option<Number> {
    match text.parse::<Decimal>() {
        Ok(decimal) => decimal.to_string().parse().ok(),
        Err(_) => Number::from_f64(text.parse().ok()?),
    }
}

/// Demands one of the values with these normalised spellings.
fn allow_only(schema: &mut Value, rule: &Rule, spellings: &[String], is_spelled: bool) {
    let strings = spellings.iter().map(|text| Value::from(text.as_str()));
    let numbers = spellings
        .iter()
        .filter_map(|text| number(text))
        .map(Value::from);
    match rule.shape {
        Shape::Atomic(lexical) if lexical.is_textual() => {
            demand(schema, "enum", Value::from_iter(strings))
        }
        // Only a fixed value can list a boolean.
        Shape::Atomic(Lexical::Boolean) => match &*spellings[0] {
            "true" | "1" => demand(schema, "enum", json!([true, "true", "1"])),
            _ => demand(schema, "enum", json!([false, "false", "0"])),
        },
        _ if is_numeric(rule) && !is_spelled => {
            demand(schema, "enum", Value::from_iter(numbers.chain(strings)));
        }
        _ => {
            if is_numeric(rule) {
                let forms = vec![
                    json!({"enum": Value::from_iter(numbers)}),
                    json!({"type": "string"}),
                ];
                demand(schema, "allOf", json!([choice("anyOf", forms)]));
            }
            let rule = format!(
                "that it equals one of these, in any spelling: {}",
                spellings.join(", ")
            );
            leave_out(schema, &rule);
        }
    }
}

/// Demands the fixed value of a declaration whose simple type is `ty`, or tells of its default.
pub fn constrain(definitions: &Definitions, schema: &mut Value, ty: u32, constraint: &Constraint) {
    let (simple, mut scratch) = (&definitions.tables.simple, String::new());
    let rule = simple.rule(ty);
    let text = simple.normalize(ty, &constraint.text, &NoPrefixes, &mut scratch);
    match rule.shape {
        _ if constraint.fixed => {
            allow_only(schema, rule, &[text.into()], rule.pattern_step.is_some())
        }
        Shape::List(_) => {}
        _ if rule.uses_prefixes => {}
        Shape::Atomic(Lexical::Boolean) => schema["default"] = matches!(text, "true" | "1").into(),
        _ => {
            schema["default"] = number(text)
                .filter(|_| is_numeric(rule))
                .map_or(text.into(), Value::from)
        }
    }
}
