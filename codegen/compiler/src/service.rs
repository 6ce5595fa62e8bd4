//! The SOAP operations that WSDL files describe, as plain data beside the schema.

use crate::model::{Docs, Name};
use crate::{Diagnostic, Span};

/// What the WSDL files of a schema offer.
#[derive(Debug, Clone, Default)]
pub struct Services {
    pub bindings: Vec<Binding>,
    /// A warning for each binding, operation, header or fault that cannot be used.
    pub left_out: Vec<Diagnostic>,
    /// Whether any WSDL file was read.
    pub are_described: bool,
}

#[derive(Debug, Clone)]
pub struct Binding {
    pub name: Name,
    /// Otherwise it is SOAP 1.1.
    pub is_soap_1_2: bool,
    pub operations: Vec<Operation>,
}

#[derive(Debug, Clone)]
pub struct Operation {
    pub name: String,
    /// The `soapAction`, which may be empty.
    pub action: String,
    pub request: Message,
    /// `None` for a one-way operation.
    pub response: Option<Message>,
    /// The element in the detail of each declared fault.
    pub faults: Vec<Name>,
    pub docs: Docs,
    pub span: Span,
}

/// Every name here is that of a global element.
#[derive(Debug, Clone)]
pub struct Message {
    /// `None` for an empty body.
    pub body: Option<Name>,
    /// In rpc style, what the body's element holds. The schema does not declare that element.
    pub parts: Option<Vec<Part>>,
    pub headers: Vec<Name>,
    /// Its action under WS-Addressing.
    pub addressing_action: String,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Element(Name),
    /// An element in no namespace with this name and type.
    Typed(String, Name),
}

impl Services {
    pub fn operations(&self) -> impl Iterator<Item = (&Binding, &Operation)> {
        (self.bindings.iter())
            .flat_map(|binding| binding.operations.iter().map(move |one| (binding, one)))
    }

    /// The operations that are called `name` or `Binding/name`.
    ///
    /// # Errors
    ///
    /// There is none.
    pub fn named(&self, name: &str) -> Result<Vec<(&Binding, &Operation)>, Diagnostic> {
        let is_meant = |(binding, operation): &(&Binding, &Operation)| {
            operation.name == name
                || name.split_once('/') == Some((&binding.name.local, &operation.name))
        };
        let found: Vec<_> = self.operations().filter(is_meant).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let message = format!("no SOAP binding has an operation `{name}` that can be used");
        let names = self.operations().map(|(_, operation)| &*operation.name);
        let error = Diagnostic::usage(Span::NOWHERE, message).suggest(name, names);
        let reasons = self.left_out.iter().take(5).map(Diagnostic::message);
        Err(reasons.fold(error, Diagnostic::note))
    }
}

impl Operation {
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        std::iter::once(&self.request).chain(&self.response)
    }

    /// All the elements of its bodies, headers and faults.
    pub fn elements(&self) -> impl Iterator<Item = &Name> {
        (self
            .messages()
            .flat_map(|message| message.body.iter().chain(&message.headers)))
        .chain(&self.faults)
    }
}

/// The warning that `subject`, such as "the binding `B`", is left out.
pub fn left_out(span: Span, subject: &str, reason: &str) -> Diagnostic {
    Diagnostic::warning(
        "operation",
        span,
        format!("{subject} is left out: {reason}"),
    )
}
