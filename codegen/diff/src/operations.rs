//! The SOAP operations that came, went or changed.

use std::collections::BTreeMap;

use xsdc_codegen::plan::Plan;
use xsdc_compiler::Span;
use xsdc_compiler::model::Name;
use xsdc_compiler::service::{Binding, Message, Operation, Part, Services};

use crate::api::{ApiChange, Effect};
use crate::report::{Change, Verdict};

/// One operation in one version, with the path of its constant if that is generated.
struct Described<'a> {
    binding: &'a Binding,
    operation: &'a Operation,
    constant: Option<String>,
}

/// Nothing is known of a version without WSDL, such as a snapshot that keeps only types.
pub(crate) fn compare(services: [&Services; 2], plans: [&Plan; 2]) -> Vec<Change> {
    let mut pairs = BTreeMap::<_, [Option<Described>; 2]>::new();
    for side in (0..2).filter(|_| services.iter().all(|own| own.are_described)) {
        for (binding, operation) in services[side].operations() {
            let constant = constant(plans[side], binding, operation);
            let subject = format!("operation {}/{}", binding.name.local, operation.name);
            pairs.entry(subject).or_default()[side] = Some(Described {
                binding,
                operation,
                constant,
            });
        }
    }
    pairs
        .into_iter()
        .filter_map(|(subject, pair)| change(subject, &pair))
        .collect()
}

fn constant(plan: &Plan, binding: &Binding, operation: &Operation) -> Option<String> {
    let module = plan
        .bindings
        .iter()
        .find(|own| own.naming.declared.as_ref() == Some(&binding.name))?;
    let constant = module
        .operations
        .iter()
        .find(|own| own.name == operation.name)?;
    Some(format!(
        "operations::{}::{}",
        module.naming.name, constant.naming.name
    ))
}

fn change(subject: String, pair: &[Option<Described>; 2]) -> Option<Change> {
    let [old, new] = pair
        .each_ref()
        .map(|side| side.as_ref().map(facts).unwrap_or_default());
    let only_in = |one: &[String], other: &[String]| {
        Vec::from_iter(one.iter().filter(|fact| !other.contains(fact)).cloned())
    };
    let (lost, gained) = (only_in(&old, &new), only_in(&new, &old));
    let bodies = pair.each_ref().map(|side| {
        side.as_ref()
            .map(|own| Vec::from_iter(own.operation.messages().map(|message| &message.body)))
    });
    let code = match pair
        .each_ref()
        .map(|side| side.as_ref().and_then(|own| own.constant.clone()))
    {
        [None, Some(new)] => Some((Effect::Adds, new, "is new".into())),
        [Some(old), None] => Some((Effect::Breaks, old, "is gone".into())),
        [Some(old), Some(new)] if old != new => {
            Some((Effect::Breaks, old, format!("is now called `{new}`")))
        }
        [Some(old), _] if bodies[0] != bodies[1] => {
            Some((Effect::Breaks, old, "has another input or output".into()))
        }
        _ => None,
    };
    let (rule, message) = match pair {
        [None, _] => ("operation-added", "is new".into()),
        [_, None] => ("operation-removed", "is gone".into()),
        _ if lost.is_empty() && gained.is_empty() => (
            "operation-changed",
            code.as_ref().map(|_| "has changed only in Rust".into())?,
        ),
        _ => {
            let parts = [("no longer has", &lost), ("now has", &gained)].into_iter();
            let parts = parts
                .filter(|(_, facts)| !facts.is_empty())
                .map(|(verb, facts)| format!("{verb} {}", facts.join(", ")));
            ("operation-changed", Vec::from_iter(parts).join("; "))
        }
    };
    Some(Change {
        rule,
        subject,
        message,
        spans: pair.each_ref().map(|side| {
            side.as_ref()
                .map_or(Span::NOWHERE, |own| own.operation.span)
        }),
        // Whether a peer refuses a message for this is not the schema's to say.
        documents: [&lost, &gained].map(|facts| {
            if facts.is_empty() {
                Verdict::Yes
            } else {
                Verdict::Unknown
            }
        }),
        code: Vec::from_iter(
            code.map(|(effect, item, message)| ApiChange::new(effect, item, message)),
        ),
        needed_by: None,
        is_only_in_rust: false,
    })
}

/// All that a peer can notice of an operation.
fn facts(
    &Described {
        binding, operation, ..
    }: &Described,
) -> Vec<String> {
    let version = if binding.is_soap_1_2 { "1.2" } else { "1.1" };
    let mut facts = vec![
        format!("SOAP {version}"),
        format!("the action `{}`", operation.action),
    ];
    for (kind, message) in [
        ("request", Some(&operation.request)),
        ("response", operation.response.as_ref()),
    ] {
        facts.push(message.map_or(format!("no {kind}"), |message| {
            format!("the {kind} {}", body(message))
        }));
        let headers = message.into_iter().flat_map(|message| &message.headers);
        facts.extend(headers.map(|name| format!("the {kind} header `{name}`")));
    }
    facts.extend(
        operation
            .faults
            .iter()
            .map(|name| format!("the fault `{name}`")),
    );
    facts
}

fn body(message: &Message) -> String {
    let part = |part: &Part| match part {
        Part::Element(name) => name.to_string(),
        Part::Typed(name, ty) => format!("{name}: {ty}"),
    };
    let parts = message
        .parts
        .as_ref()
        .map(|parts| format!("({})", Vec::from_iter(parts.iter().map(part)).join(", ")));
    let name = message.body.as_ref().map(Name::to_string);
    name.map_or("without a body".into(), |name| {
        format!("`{name}{}`", parts.unwrap_or_default())
    })
}
