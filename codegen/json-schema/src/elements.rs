//! Elements, and the objects of complex types.

use serde_json::{Map, Value, json};
use xsdc_compiler::model::{ElementId, TypeId, TypeKind};
use xsdc_engine::engine::derives;
use xsdc_engine::names::NoPrefixes;
use xsdc_engine::simple::Shape;
use xsdc_engine::tables::json_keys::{self as keys, Child, Part, expanded};
use xsdc_engine::tables::{ANY_TYPE, Element};

use crate::definitions::{Definitions, Subject};
use crate::keywords::{choice, demand, describe, leave_out};
use crate::presence::Presence;
use crate::values;

pub fn define(definitions: &mut Definitions, subject: Subject) -> Value {
    let object_with = |key: &str, rest: &str| {
        let mut schema = json!({"type": "object", "required": [key]});
        leave_out(&mut schema, rest);
        schema
    };
    match subject {
        Subject::Type(ANY_TYPE) => {
            let xml = json!({
                "type": "object",
                "properties": {keys::XML: xml_string()},
                "required": [keys::XML],
                "additionalProperties": false,
            });
            json!({"anyOf": [{"type": "string"}, xml]})
        }
        Subject::Type(ty) if is_simple(definitions, ty) => values::define(definitions, ty, false),
        Subject::Type(ty) => complex_type(definitions, ty),
        Subject::Derived(types) => {
            let types = types
                .into_iter()
                .map(|ty| refer_to_type(definitions, ty, ""));
            json!({"type": "object", "required": [keys::TYPE], "anyOf": Value::from_iter(types)})
        }
        Subject::Retyped => object_with(keys::TYPE, "a simple value of the type that it names"),
        Subject::Nil => object_with(keys::NIL, "the attributes of a nil element"),
    }
}

fn is_simple(definitions: &Definitions, ty: u32) -> bool {
    definitions.tables.simple_content(ty) == Some(ty)
}

/// A type without a name is called after its `element`.
fn refer_to_type(definitions: &mut Definitions, ty: u32, element: &str) -> Value {
    match is_simple(definitions, ty) {
        true => values::value(definitions, ty),
        false => definitions.refer(
            Subject::Type(ty),
            definitions.type_name(ty).unwrap_or(element),
        ),
    }
}

/// One element of a child's name. With `may_be_absent`, `null` can stand for none.
pub fn element(definitions: &mut Definitions, child: &Child, may_be_absent: bool) -> Value {
    let tables = definitions.tables;
    let mut forms = Vec::new();
    for declaration in child.declarations(tables).filter(|own| !own.r#abstract) {
        let alternatives = declaration.alternatives.iter().map(|own| own.r#type);
        for ty in alternatives.chain([declaration.r#type]) {
            for form in forms_of(definitions, declaration, ty) {
                forms.extend((!forms.contains(&form)).then_some(form));
            }
        }
    }
    let null = json!({"type": "null"});
    forms.extend((may_be_absent && !forms.contains(&null)).then_some(null));
    let mut schema = choice("anyOf", forms);
    for declaration in child
        .elements
        .iter()
        .map(|&id| &definitions.schema[ElementId(id)])
    {
        describe(&mut schema, &declaration.docs);
        for &id in &declaration.identity_constraints {
            leave_out(
                &mut schema,
                &format!("the key or reference {}", definitions.schema[id].name.local),
            );
        }
        if !declaration.alternatives.is_empty() {
            leave_out(&mut schema, "which type the attributes select");
        }
    }
    schema
}

/// All that can stand for an element whose declaration gives it the type `ty`.
fn forms_of(definitions: &mut Definitions, declaration: &Element, ty: u32) -> Vec<Value> {
    let (tables, mut forms) = (definitions.tables, Vec::new());
    let (own, local) = (tables.r#type(ty), tables.name(declaration.name).1);
    if !own.r#abstract {
        let mut form = refer_to_type(definitions, ty, local);
        match (&declaration.constraint, tables.simple_content(ty)) {
            (Some(constraint), Some(simple)) if simple == ty => {
                values::constrain(definitions, &mut form, ty, constraint);
            }
            (Some(constraint), _) if constraint.fixed => {
                leave_out(&mut form, &format!("the fixed value {}", constraint.text));
            }
            _ => {}
        }
        forms.push(form);
    }

    let blocked = declaration.block.with(own.block);
    let can_stand =
        |&other: &u32| !tables.r#type(other).r#abstract && derives(tables, other, ty, blocked);
    let derived = Vec::from_iter(
        definitions
            .derived_from(ty)
            .iter()
            .copied()
            .filter(can_stand),
    );
    let is_retypable =
        !derived.is_empty() || matches!(tables.simple.rule(ty).shape, Shape::Union(_));
    if is_retypable && is_simple(definitions, ty) {
        forms.push(definitions.refer(Subject::Retyped, "ValueWithType"));
    } else if is_retypable {
        let name = format!("DerivedFrom{}", definitions.type_name(ty).unwrap_or(local));
        forms.push(definitions.refer(Subject::Derived(derived), &name));
    }

    if declaration.nillable {
        if !own.r#abstract && own.attributes.iter().all(|own| !own.required) {
            forms.push(json!({"type": "null"}));
        }
        let has_attributes = !own.attributes.is_empty() || own.attribute_wildcard.is_some();
        if has_attributes || is_retypable || !declaration.alternatives.is_empty() {
            forms.push(definitions.refer(Subject::Nil, "Nil"));
        }
    }
    forms
}

fn complex_type(definitions: &mut Definitions, ty: u32) -> Value {
    let tables = definitions.tables;
    let (own, presence) = (tables.r#type(ty), Presence::of(tables, ty));
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (place, (key, part)) in tables.json_keys(ty).parts.iter().enumerate() {
        let counts = match part {
            Part::Attribute { .. } => (own.attributes[place].required.into(), 1),
            Part::Text => (0, u64::MAX),
            // An abstract element has no count, and no document has its key.
            _ => match presence.counts.get(&place) {
                Some(&counts) => counts,
                None => continue,
            },
        };
        required.extend((counts.0 > 0).then_some(key.as_str()));
        let schema = match part {
            Part::Attribute { .. } => attribute(definitions, ty, place),
            Part::Child(child) if !child.repeats => element(definitions, child, counts.0 == 0),
            Part::Child(child) => array(element(definitions, child, false), counts),
            Part::Text => array(json!({"type": "string"}), counts),
            Part::Any => array(xml_string(), counts),
        };
        properties.insert(key.clone(), schema);
    }

    let mut object = json!({"type": "object", "additionalProperties": false});
    let rules = presence.rules();
    if !rules.is_empty() {
        object["allOf"] = rules.into();
    }
    if presence.can_interleave() || tables.is_mixed(ty) {
        properties.insert(
            keys::ORDER.into(),
            json!({"type": "array", "items": {"type": "string"}}),
        );
        leave_out(
            &mut object,
            "that $order names each child once, in an order that is allowed",
        );
    }
    if !presence.is_exact() {
        leave_out(
            &mut object,
            "how the numbers of children depend on one another",
        );
    }
    if own.attribute_wildcard.is_some() {
        object["patternProperties"] = json!({r"^@(\{|xmlns:)": {"type": "string"}});
        leave_out(&mut object, "which further attributes the schema admits");
    }
    if own.assertions.is_some() {
        leave_out(&mut object, "assertions");
    }
    if definitions.is_nameable(ty) {
        let names = match own.name.map(|name| tables.name(name)) {
            Some(name) => json!({"enum": [name.1, expanded(name)]}),
            None => json!({"type": "integer"}),
        };
        properties.insert(keys::TYPE.into(), names);
    }

    // Without attributes, a value needs no object around it.
    let mut forms = Vec::new();
    if let Some(simple) = tables.simple_content(ty) {
        let value = values::value(definitions, simple);
        forms.extend(required.is_empty().then(|| value.clone()));
        properties.insert(keys::VALUE.into(), value);
        let can_be_empty = tables
            .simple
            .check(simple, "", &NoPrefixes, &mut String::new())
            .is_ok();
        required.extend((!can_be_empty).then_some(keys::VALUE));
    }
    object["properties"] = properties.into();
    if !required.is_empty() {
        demand(&mut object, "required", required);
    }
    forms.insert(0, object);
    let mut schema = choice("anyOf", forms);
    describe(&mut schema, &definitions.schema[TypeId(ty)].docs);
    schema
}

fn attribute(definitions: &mut Definitions, ty: u32, number: usize) -> Value {
    let own = definitions.tables.attribute(ty, number as u32);
    let mut schema = values::value(definitions, own.r#type);
    if let Some(constraint) = &own.constraint {
        values::constrain(definitions, &mut schema, own.r#type, constraint);
    }
    if !own.required {
        schema = json!({"anyOf": [schema, {"type": "null"}]});
    }
    if let TypeKind::Complex(complex) = &definitions.schema[TypeId(ty)].kind {
        describe(
            &mut schema,
            &definitions.schema[complex.attributes[number].attribute].docs,
        );
    }
    schema
}

fn xml_string() -> Value {
    let mut schema = json!({"type": "string"});
    leave_out(
        &mut schema,
        "that this is an XML element which the schema admits",
    );
    schema
}

fn array(items: Value, (min, max): (u64, u64)) -> Value {
    let mut schema = match min {
        0 => json!({"type": ["array", "null"]}),
        _ => json!({"type": "array", "minItems": min}),
    };
    if max != u64::MAX {
        schema["maxItems"] = max.into();
    }
    schema["items"] = items;
    schema
}
