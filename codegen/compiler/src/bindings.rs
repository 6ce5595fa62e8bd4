//! Reads the SOAP bindings of WSDL 1.1, with the port types and messages that they name.

use foldhash::{HashMap, HashSet};
use roxmltree::Node;
use xsdc_engine::chars::is_nc_name;

use crate::input::markup::{reference, start_tag};
use crate::input::{Document, Loader, WSDL_1_1};
use crate::model::{Docs, Name};
use crate::service::{Binding, Message, Operation, Part, Services, left_out};
use crate::{Diagnostic, Span};

const SOAP_1_1: &str = "http://schemas.xmlsoap.org/wsdl/soap/";
const SOAP_1_2: &str = "http://schemas.xmlsoap.org/wsdl/soap12/";
const MIME: &str = "http://schemas.xmlsoap.org/wsdl/mime/";
/// Each has an attribute `Action`.
const ADDRESSING: [&str; 3] = [
    "http://www.w3.org/2007/05/addressing/metadata",
    "http://www.w3.org/2006/05/addressing/wsdl",
    "http://schemas.xmlsoap.org/ws/2004/08/addressing",
];

type Xml<'a> = Node<'a, 'a>;
/// A failure is the reason why something is left out.
type Usable<T> = Result<T, String>;

pub(crate) fn read(loader: &Loader) -> Services {
    let documents: Vec<_> = loader
        .wsdl_files
        .iter()
        .map(|&file| loader.document(file))
        .collect();
    let trees: Vec<_> = documents
        .iter()
        .filter_map(|own| Some((&**own, own.parse().ok()?)))
        .collect();
    let mut definitions = HashMap::default();
    let mut bindings = Vec::new();
    for (document, tree) in &trees {
        let root = tree.root_element();
        for node in root
            .children()
            .filter(|node| node.tag_name().namespace() == root.tag_name().namespace())
        {
            let name = Name::new(
                root.attribute("targetNamespace").unwrap_or_default(),
                name_of(node),
            );
            // Two copies of a file define the same.
            let first = *definitions
                .entry((node.tag_name().name(), name.clone()))
                .or_insert(node);
            if node.tag_name().name() == "binding" && std::ptr::eq(first.document(), tree) {
                bindings.push((document, node, name));
            }
        }
    }
    let mut services = Services {
        are_described: !trees.is_empty(),
        ..Services::default()
    };
    for (document, node, name) in bindings {
        let mut reader = Reader {
            definitions: &definitions,
            document,
            soap: SOAP_1_1,
            left_out: &mut services.left_out,
        };
        let (subject, binding) = (
            format!("the binding `{}`", name.local),
            reader.binding(node, name),
        );
        let binding = reader.unless_left_out(node, &subject, binding);
        services.bindings.extend(binding);
    }
    services
}

fn name_of(node: Xml<'_>) -> &str {
    node.attribute("name").unwrap_or_default().trim()
}

fn children<'a>(parent: Xml<'a>, namespace: &str, local: &str) -> impl Iterator<Item = Xml<'a>> {
    parent
        .children()
        .filter(move |child| child.has_tag_name((namespace, local)))
}

fn child<'a>(parent: Xml<'a>, namespace: &str, local: &str) -> Option<Xml<'a>> {
    children(parent, namespace, local).next()
}

/// Reads one binding.
struct Reader<'a> {
    /// By the kind and the name of each.
    definitions: &'a HashMap<(&'a str, Name), Xml<'a>>,
    document: &'a Document,
    /// The namespace of the binding's SOAP elements.
    soap: &'static str,
    left_out: &'a mut Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn span(&self, node: Xml) -> Span {
        self.document.span(start_tag(node))
    }

    fn unless_left_out<T>(&mut self, node: Xml, subject: &str, read: Usable<T>) -> Option<T> {
        read.map_err(|reason| {
            self.left_out
                .push(left_out(self.span(node), subject, &reason))
        })
        .ok()
    }

    /// The definition of a `kind` that an attribute names.
    fn follow(&self, node: Xml, attribute: &str, kind: &'static str) -> Usable<Xml<'a>> {
        let found = reference(node, attribute).and_then(|name| self.definitions.get(&(kind, name)));
        let written = node.attribute(attribute).unwrap_or_default();
        found
            .copied()
            .ok_or_else(|| format!("the {kind} `{written}` is not defined"))
    }

    fn binding(&mut self, node: Xml<'a>, name: Name) -> Usable<Binding> {
        if !node.has_tag_name((WSDL_1_1, "binding")) {
            return Err("WSDL 2.0 is not supported".into());
        }
        let soap = [SOAP_1_1, SOAP_1_2]
            .into_iter()
            .find_map(|soap| Some((soap, child(node, soap, "binding")?)));
        let (soap, settings) =
            soap.ok_or("it binds to plain HTTP or another protocol, not to SOAP")?;
        self.soap = soap;
        let bound: Vec<_> = children(node, WSDL_1_1, "operation").collect();
        if !bound.is_empty() && bound.iter().all(|&operation| self.is_encoded(operation)) {
            return Err("it is rpc/encoded, and only literal messages are supported".into());
        }
        let port_type = self.follow(node, "type", "portType")?;
        let mut declared = HashMap::<_, Vec<_>>::default();
        for operation in children(port_type, WSDL_1_1, "operation") {
            declared
                .entry(name_of(operation))
                .or_default()
                .push(operation);
        }
        let (mut operations, mut seen) = (Vec::new(), HashSet::default());
        for node in bound {
            let input_name = |operation| child(operation, WSDL_1_1, "input").map(name_of);
            let namesakes = declared.get(name_of(node)).map_or(&[][..], Vec::as_slice);
            let meant = namesakes
                .iter()
                .find(|&&own| input_name(own) == input_name(node));
            let operation = match meant.or(namesakes.first()) {
                _ if !seen.insert(name_of(node)) => {
                    Err("an earlier operation has the same name".into())
                }
                Some(&declared) => self.operation(node, declared, settings.attribute("style")),
                None => Err("the port type does not have it".into()),
            };
            let subject = format!("the operation `{}/{}`", name.local, name_of(node));
            operations.extend(self.unless_left_out(node, &subject, operation));
        }
        Ok(Binding {
            name,
            is_soap_1_2: soap == SOAP_1_2,
            operations,
        })
    }

    fn is_encoded(&self, bound: Xml) -> bool {
        let mut bodies = bound
            .descendants()
            .filter(|node| node.has_tag_name((self.soap, "body")));
        bodies.any(|body| body.attribute("use") == Some("encoded"))
    }

    /// `bound` stands in the binding, and `declared` in the port type.
    fn operation(
        &mut self,
        bound: Xml<'a>,
        declared: Xml<'a>,
        style: Option<&str>,
    ) -> Usable<Operation> {
        let settings = child(bound, self.soap, "operation");
        let setting = |name| settings.and_then(|settings| settings.attribute(name));
        let is_rpc = setting("style").or(style) == Some("rpc");
        let action = setting("soapAction").unwrap_or_default().trim();
        let is_message = |node: &Xml| matches!(node.tag_name().name(), "input" | "output");
        let input = declared
            .children()
            .find(is_message)
            .filter(|first| first.tag_name().name() == "input");
        let input = input.ok_or("it does not begin with a request")?;
        if self.is_encoded(bound) {
            return Err("it is rpc/encoded, and only literal messages are supported".into());
        } else if bound
            .descendants()
            .any(|node| node.has_tag_name((MIME, "content")))
        {
            return Err("it binds parts to MIME attachments".into());
        } else if !is_nc_name(name_of(bound)) && is_rpc {
            return Err("its name cannot be that of an element".into());
        }
        let mut request = self.message(bound, input, is_rpc)?;
        if !action.is_empty() && explicit_action(input).is_none() {
            request.addressing_action = action.into();
        }
        let output = child(declared, WSDL_1_1, "output");
        let response = output
            .map(|output| self.message(bound, output, is_rpc))
            .transpose()?;
        let mut faults = Vec::new();
        for fault in children(declared, WSDL_1_1, "fault") {
            let subject = format!("the fault `{}` of `{}`", name_of(fault), name_of(bound));
            let element = self.part_element(fault, None);
            faults.extend(self.unless_left_out(bound, &subject, element));
        }
        let texts = [declared, bound].map(|own| child(own, WSDL_1_1, "documentation")?.text());
        let documentation = texts
            .into_iter()
            .flatten()
            .take(1)
            .map(Into::into)
            .collect();
        Ok(Operation {
            name: name_of(bound).into(),
            action: action.into(),
            request,
            response,
            faults,
            docs: Docs {
                documentation,
                ..Docs::default()
            },
            span: self.span(bound),
        })
    }

    /// `declared` is the `input` or `output` in the port type.
    fn message(&mut self, operation: Xml<'a>, declared: Xml<'a>, is_rpc: bool) -> Usable<Message> {
        let direction = declared.tag_name().name();
        let bound = child(operation, WSDL_1_1, direction);
        let soap = self.soap;
        let settings = |local| {
            let all = bound.into_iter().flat_map(|bound| bound.descendants());
            all.filter(move |node| node.has_tag_name((soap, local)))
        };
        let message = self.follow(declared, "message", "message")?;
        let mut parts: Vec<_> = children(message, WSDL_1_1, "part").collect();
        let body = settings("body").next();
        let listed = body.and_then(|body| body.attribute("parts"));
        let mut headers = Vec::new();
        for header in settings("header") {
            let part = header.attribute("part").unwrap_or_default().trim();
            if listed.is_none() && self.follow(header, "message", "message") == Ok(message) {
                parts.retain(|own| name_of(*own) != part);
            }
            let subject = format!("the header `{part}` of `{}`", name_of(operation));
            let element = self.part_element(header, Some(part));
            headers.extend(self.unless_left_out(header, &subject, element));
        }
        if let Some(listed) = listed.map(|names| Vec::from_iter(names.split_ascii_whitespace())) {
            parts.retain(|part| listed.contains(&name_of(*part)));
            if parts.len() < listed.len() {
                return Err(format!(
                    "its {direction} lists a part that the message does not have"
                ));
            }
        }
        let names: HashSet<_> = parts.iter().map(|part| name_of(*part)).collect();
        if names.len() < parts.len() {
            return Err(format!("its {direction} has two parts of one name"));
        }
        let parts = parts.into_iter().map(part).collect::<Usable<Vec<_>>>()?;
        let (body, parts) = match &parts[..] {
            _ if is_rpc => {
                let namespace = body
                    .and_then(|body| body.attribute("namespace"))
                    .unwrap_or_default();
                let suffix = if direction == "output" {
                    "Response"
                } else {
                    ""
                };
                (
                    Some(Name::new(
                        namespace.trim(),
                        &[name_of(operation), suffix].concat(),
                    )),
                    Some(parts),
                )
            }
            [] => (None, None),
            [Part::Element(element)] => (Some(element.clone()), None),
            [Part::Typed(name, _)] => {
                return Err(format!(
                    "its part `{name}` names a type, but document style needs an element"
                ));
            }
            _ => return Err(format!("its {direction} has several parts in the body")),
        };
        let addressing_action =
            explicit_action(declared).map_or_else(|| default_action(declared), String::from);
        let span = self.span(bound.unwrap_or(operation));
        Ok(Message {
            body,
            parts,
            headers,
            addressing_action,
            span,
        })
    }

    /// The element of a part of the message that `node` names. Without a name, that of its first.
    fn part_element(&self, node: Xml, name: Option<&str>) -> Usable<Name> {
        let mut parts = children(self.follow(node, "message", "message")?, WSDL_1_1, "part");
        let found = parts.find(|part| name.is_none_or(|name| name == name_of(*part)));
        match part(found.ok_or("its message has no such part")?)? {
            Part::Element(element) => Ok(element),
            Part::Typed(..) => Err("it names a type, not an element".into()),
        }
    }
}

fn part(node: Xml) -> Usable<Part> {
    let name = name_of(node);
    let typed = reference(node, "type")
        .filter(|_| is_nc_name(name))
        .map(|ty| Part::Typed(name.into(), ty));
    let part = reference(node, "element").map(Part::Element).or(typed);
    part.ok_or_else(|| {
        format!("the part `{name}` needs a name, and an element or type whose prefix is declared")
    })
}

fn explicit_action(message: Xml<'_>) -> Option<&str> {
    ADDRESSING
        .iter()
        .find_map(|&namespace| Some(message.attribute((namespace, "Action"))?.trim()))
}

/// The pattern of WS-Addressing 1.0 Metadata, section 4.4.4.
fn default_action(message: Xml) -> String {
    let mut around = message.ancestors().skip(1);
    let [operation, port_type] = [(); 2].map(|()| around.next().unwrap_or(message));
    let namespace = message
        .document()
        .root_element()
        .attribute("targetNamespace")
        .unwrap_or_default();
    let suffix = match (
        message.tag_name().name(),
        child(operation, WSDL_1_1, "output"),
    ) {
        (_, None) => "",
        ("input", _) => "Request",
        _ => "Response",
    };
    let name = (message.attribute("name"))
        .map_or_else(|| [name_of(operation), suffix].concat(), String::from);
    let delimiter = if namespace.starts_with("urn:") {
        ":"
    } else {
        "/"
    };
    [namespace.trim_end_matches('/'), name_of(port_type), &name].join(delimiter)
}
