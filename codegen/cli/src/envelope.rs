//! Whole SOAP envelopes, for `xsdc validate` and `xsdc sample`.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use xsdc_compiler::model::Name;
use xsdc_compiler::service::{Binding, Operation};
use xsdc_compiler::{Compiled, Diagnostic, Diagnostics, Span};
use xsdc_engine::engine::Root;
use xsdc_engine::source;
use xsdc_engine::tree::Tree;
use xsdc_runtime::soap::{Block, Body, Envelope, FaultCode, Version, enclose};
use xsdc_runtime::{Error, ReadOptions};

use crate::checker::Checker;
use crate::verdict::Verdict;

/// The start tag of an envelope ends within this many bytes.
const LOOKAHEAD: u64 = 1 << 20;

fn version(binding: &Binding) -> Version {
    if binding.is_soap_1_2 {
        Version::V1_2
    } else {
        Version::V1_1
    }
}

/// Whether the schema comes from WSDL, and does not describe envelopes by itself.
pub fn are_expected(compiled: &Compiled) -> bool {
    let is_declared =
        |version: Version| declaration(compiled, (version.namespace(), "Envelope")).is_some();
    compiled.services.are_described && !is_declared(Version::V1_1) && !is_declared(Version::V1_2)
}

fn declaration(compiled: &Compiled, (namespace, local): (&str, &str)) -> Option<Root> {
    let tables = &compiled.tables;
    tables
        .find_element(tables.namespace_number(namespace), local)
        .map(Root::Element)
}

/// Validates an envelope, or else a plain document.
pub fn validate(
    compiled: &Compiled,
    mut input: impl Read,
    checker: &Checker,
    path: &Path,
) -> io::Result<Verdict> {
    let mut bytes = Vec::new();
    input.by_ref().take(LOOKAHEAD).read_to_end(&mut bytes)?;
    if !Envelope::is_at_start_of(&bytes, checker.options) {
        return Ok(checker.check(bytes.chain(input), path));
    }
    input.read_to_end(&mut bytes)?;
    let (mut operations, mut notes) = (Vec::new(), Vec::new());
    let outcome = Envelope::read(&bytes, "", checker.options).and_then(|envelope| {
        operations = matching_operations(compiled, &envelope, checker.options);
        check(
            compiled,
            &envelope,
            !operations.is_empty(),
            checker,
            &mut notes,
        )
    });
    Ok(checker
        .with_rules(outcome, notes, path)
        .of_envelope(operations))
}

/// The operations of its version whose request, response or declared fault it can be.
fn matching_operations(
    compiled: &Compiled,
    envelope: &Envelope,
    options: &ReadOptions,
) -> Vec<String> {
    let fits = |operation: &Operation| {
        let mut bodies = operation.messages().map(|message| message.body.as_ref());
        match &envelope.body {
            Body::Empty => bodies.any(|body| body.is_none()),
            Body::Payload(_) => bodies
                .flatten()
                .any(|body| envelope.body.holds((&body.namespace, &body.local), options)),
            Body::Fault(fault) => (fault.details.iter().map(Block::name))
                .any(|(namespace, local)| operation.faults.contains(&Name::new(namespace, local))),
        }
    };
    let found = (compiled.services.operations())
        .filter(|(binding, operation)| version(binding) == envelope.version && fits(operation));
    let mut names: Vec<_> = found.map(|(_, operation)| operation.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

/// Gives the payload if there are rules to check it against.
fn check(
    compiled: &Compiled,
    envelope: &Envelope,
    has_operation: bool,
    checker: &Checker,
    notes: &mut Vec<Error>,
) -> Result<Option<Arc<Tree>>, Error> {
    let has_binding = compiled
        .services
        .bindings
        .iter()
        .any(|own| version(own) == envelope.version);
    let details = match &envelope.body {
        _ if !has_binding => {
            let namespace = envelope.version.namespace();
            return Err(Error::invalid(
                "soap",
                format!("the service has no literal binding for envelopes in `{namespace}`"),
            ));
        }
        Body::Fault(fault) if fault.code == FaultCode::Other && fault.subcodes.is_empty() => {
            return Err(envelope.refuse_body("a fault with a code"));
        }
        Body::Fault(fault) => &fault.details[..],
        _ if has_operation => &[],
        _ => {
            return Err(
                envelope.refuse_body("the request or response of one of the service's operations")
            );
        }
    };
    for block in envelope.headers.0.iter().chain(details) {
        if let Some(root) = declaration(compiled, block.name()) {
            let (outcome, found) =
                source::validate(&compiled.tables, block.content(), root, checker.options);
            notes.extend(found);
            outcome?;
        }
    }
    let Body::Payload(_) = envelope.body else {
        return Ok(None);
    };
    let (payload, options) = envelope.payload(checker.options);
    if checker.rules.is_empty() {
        let (outcome, found) =
            source::validate(&compiled.tables, payload, Root::Document, &options);
        notes.extend(found);
        return outcome.map(|()| None);
    }
    let (tree, found) =
        source::validate_for_rules(&compiled.tables, payload, Root::Document, &options);
    notes.extend(found);
    tree.map(Some)
}

/// The version of an operation's request or response, its headers and its body.
pub struct Template<'a>(Version, &'a [Name], Option<&'a Name>);

impl<'a> Template<'a> {
    pub fn of(compiled: &'a Compiled, name: &str, is_response: bool) -> Result<Self, Diagnostics> {
        let (binding, operation) = compiled.services.named(name)?[0];
        let message = if is_response {
            operation.response.as_ref()
        } else {
            Some(&operation.request)
        };
        let one_way = || {
            Diagnostic::usage(
                Span::NOWHERE,
                format!("`{name}` is one-way, so it has no response"),
            )
        };
        let message = message.ok_or_else(one_way)?;
        Ok(Self(
            version(binding),
            &message.headers,
            message.body.as_ref(),
        ))
    }

    /// `document` makes a sample with the root that it is given.
    pub fn fill(
        &self,
        document: impl Fn(&str) -> Result<String, Diagnostics>,
    ) -> Result<String, Diagnostics> {
        let element = |name: &Name| {
            let text = document(&format!("{{{}}}{}", name.namespace, name.local))?;
            // The envelope has the XML declaration.
            Ok(text
                .split_once("?>")
                .map_or("", |(_, rest)| rest)
                .to_owned())
        };
        let header: Result<String, Diagnostics> = self.1.iter().map(element).collect();
        Ok(enclose(
            self.0,
            &header?,
            &self.2.map(element).transpose()?.unwrap_or_default(),
        ) + "\n")
    }
}
