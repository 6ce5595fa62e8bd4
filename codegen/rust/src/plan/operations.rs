//! Chooses the SOAP operations to generate, and names their constants and modules.

use std::collections::HashMap;

use xsdc_compiler::model::Name;
use xsdc_compiler::service::{Binding, Operation, Services, left_out};
use xsdc_compiler::{Compiled, Diagnostic, Span};

use super::scope::Scope;
use super::spelling::Case;
use super::{Naming, Plan, PlannedBinding, PlannedMessage, PlannedOperation, docs};
use crate::{Config, Lock};

/// The bindings that the settings ask for, each with only the operations that they ask for.
pub(super) fn choose(
    services: &Services,
    config: &Config,
) -> Result<Vec<Binding>, Vec<Diagnostic>> {
    if !config.has_operations() {
        return Ok(Vec::new());
    }
    let (mut named, mut errors) = (Vec::new(), Vec::new());
    for name in &config.only_operations {
        match services.named(name) {
            Ok(found) => named.extend(found.into_iter().map(|(_, operation)| operation.span)),
            Err(error) => errors.extend((!config.may_be_absent.contains(name)).then_some(error)),
        }
    }
    let mut bindings = services.bindings.clone();
    for binding in bindings
        .iter_mut()
        .filter(|_| !config.only_operations.is_empty())
    {
        binding
            .operations
            .retain(|operation| named.contains(&operation.span));
    }
    bindings.retain(|binding| !binding.operations.is_empty());
    if errors.is_empty() {
        Ok(bindings)
    } else {
        Err(errors)
    }
}

/// Where only some of the schema is generated, that includes what the operations need.
pub(super) fn with_their_roots(bindings: &[Binding], config: &Config) -> Config {
    let mut config = config.clone();
    if !config.roots.is_empty() || !config.only_operations.is_empty() {
        let elements = bindings
            .iter()
            .flat_map(|binding| &binding.operations)
            .flat_map(Operation::elements);
        config
            .roots
            .extend(elements.map(|name| format!("{{{}}}{}", name.namespace, name.local)));
        config.roots.sort();
        config.roots.dedup();
    }
    config
}

/// The element constants must have their names.
pub(super) fn assign(
    plan: &mut Plan,
    bindings: &[Binding],
    compiled: &Compiled,
    config: &Config,
    old: &Lock,
) {
    if config.operations && config.only_operations.is_empty() {
        plan.warnings
            .extend(compiled.services.left_out.iter().cloned());
    }
    if config.operations && compiled.services.bindings.is_empty() {
        let message =
            "operations are asked for, but no WSDL file with a literal SOAP binding is named";
        plan.warnings
            .push(Diagnostic::warning("operation", Span::NOWHERE, message));
    }
    let places = plan
        .elements
        .iter()
        .enumerate()
        .map(|(place, element)| (&compiled.schema[element.id].name, place));
    let places: HashMap<_, _> = places.collect();
    let scope = |case, reserved| Scope {
        case,
        reserved,
        prefixes: &compiled.schema.prefixes,
    };
    let mut planned = Vec::new();
    for binding in bindings {
        let mut operations = Vec::new();
        for operation in &binding.operations {
            match plan_operation(plan, &places, binding, operation) {
                Ok(operation) => operations.push(operation),
                Err(element) => {
                    let subject =
                        format!("the operation `{}/{}`", binding.name.local, operation.name);
                    let reason =
                        format!("its element `{element}` is abstract, or is left to another crate");
                    plan.warnings
                        .push(left_out(operation.span, &subject, &reason));
                }
            }
        }
        let namings = operations.iter_mut().map(|operation| &mut operation.naming);
        scope(Case::Screaming, &["BINDING"]).assign(namings.collect(), "", old, &mut plan.lock);
        planned.push(PlannedBinding {
            naming: Naming::declared(
                format!("binding {}", binding.name),
                "binding",
                &binding.name,
                Case::Snake,
            ),
            is_soap_1_2: binding.is_soap_1_2,
            operations,
        });
    }
    let namings = planned.iter_mut().map(|binding| &mut binding.naming);
    scope(Case::Snake, &[]).assign(namings.collect(), "", old, &mut plan.lock);
    plan.bindings = planned;
}

/// Fails with the element of a body for which there is no constant.
fn plan_operation<'o>(
    plan: &Plan,
    places: &HashMap<&Name, usize>,
    binding: &Binding,
    operation: &'o Operation,
) -> Result<PlannedOperation, &'o Name> {
    let known =
        |names: &[Name]| Vec::from_iter(names.iter().filter_map(|name| places.get(name).copied()));
    let mut messages = operation.messages().map(|message| {
        let body = message
            .body
            .as_ref()
            .map(|name| places.get(name).copied().ok_or(name));
        Ok(PlannedMessage {
            body: body.transpose()?,
            headers: known(&message.headers),
            addressing_action: message.addressing_action.clone(),
        })
    });
    let (request, response) = (
        messages.next().transpose()?.unwrap_or_default(),
        messages.next().transpose()?,
    );
    let (kind, faults) = (
        if response.is_some() { "" } else { "one-way " },
        known(&operation.faults),
    );
    let mut docs = docs::lines(
        format!("The {kind}operation {}.", docs::code(&operation.name)),
        &operation.docs,
    );
    for (heading, elements) in [
        ("Request headers", &request.headers[..]),
        (
            "Response headers",
            response.as_ref().map_or(&[], |response| &response.headers),
        ),
        ("Faults", &faults),
    ] {
        let link = |&place: &usize| {
            let (element, name) = (&plan.elements[place], &plan.elements[place].naming.name);
            match &*plan.modules[element.module].name {
                "" => format!("`elements::{name}`"),
                module => format!("`{module}::elements::{name}`"),
            }
        };
        if !elements.is_empty() {
            docs.extend([
                String::new(),
                format!(
                    "{heading}: {}.",
                    Vec::from_iter(elements.iter().map(link)).join(", ")
                ),
            ]);
        }
    }
    let key = format!("operation {}/{}", binding.name, operation.name);
    Ok(PlannedOperation {
        naming: Naming::declared(
            key,
            "operation",
            &Name::new("", &operation.name),
            Case::Screaming,
        ),
        name: operation.name.clone(),
        action: operation.action.clone(),
        request,
        response,
        faults,
        docs,
    })
}
