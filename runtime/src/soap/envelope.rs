//! Reads an envelope up to its payload, and writes one around a payload.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use super::block::{Block, copy_element};
use super::fault::Fault;
use super::headers::Headers;
use super::mime::{self, Attachment};
use super::version::Version;
use crate::source::Source;
use crate::tree::{Kind, NodeId, Tree};
use crate::typed::Result;
use crate::xml::{Input, Position, Reader};
use crate::{Base64Binary, Error, QName, ReadOptions};

const XOP_INCLUDE: (&str, &str) = ("http://www.w3.org/2004/08/xop/include", "Include");

/// The roles that the last receiver of a message plays.
const OWN_ROLES: [&str; 4] = [
    "",
    "http://schemas.xmlsoap.org/soap/actor/next",
    "http://www.w3.org/2003/05/soap-envelope/role/next",
    "http://www.w3.org/2003/05/soap-envelope/role/ultimateReceiver",
];

/// A message whose payload has not been read yet.
#[doc(hidden)]
pub struct Envelope<'b> {
    pub version: Version,
    pub headers: Headers,
    pub body: Body,
    pub(super) attachments: Vec<Attachment>,
    /// It ends at the payload's start tag, unless there is no `text`.
    tree: Arc<Tree>,
    /// The payload, or else the `Body`.
    innermost: NodeId,
    /// The whole envelope, unless attachments have been put into the tree.
    text: Option<Cow<'b, str>>,
}

#[doc(hidden)]
pub enum Body {
    Empty,
    Fault(Box<Fault>),
    Payload(QName),
}

#[doc(hidden)]
impl<'b> Envelope<'b> {
    pub fn read(bytes: &'b [u8], content_type: &str, options: &ReadOptions) -> Result<Self> {
        if mime::is_multipart(content_type) {
            let (first, attachments) = mime::split(bytes, content_type)?;
            let text = mime::decode(&first.bytes, &first.content_type, options)?;
            let tree = Reader::with_options(options).into_tree(&mut <Input>::text(text), false)?;
            let (tree, attachments) = include(&tree, attachments)?;
            return Ok(Self {
                attachments,
                ..Self::of_tree(tree, None)?
            });
        }
        let text = mime::decode(bytes, content_type, options)?;
        let has_enough = |tree: &Tree| {
            let element = tree.innermost();
            let version = tree.root().and_then(|root| version_of(tree, root));
            let is = |node, local| {
                version.is_some_and(|own| tree.name(node).expanded() == (own.namespace(), local))
            };
            let is_in_body = tree
                .parent(element)
                .is_some_and(|outer| is(outer, "Body") && tree.parent(outer) == tree.root());
            version.is_none() || is_in_body && !is(element, "Fault")
        };
        let tree = Reader::with_options(options).into_tree_until(
            &mut <Input>::text(&*text),
            false,
            &has_enough,
        )?;
        Self::of_tree(tree, Some(text))
    }

    /// What an HTTP response without a body stands for.
    pub(super) fn empty(version: Version) -> Self {
        Self {
            version,
            headers: Headers::new(),
            body: Body::Empty,
            attachments: Vec::new(),
            tree: Arc::default(),
            innermost: 0,
            text: None,
        }
    }

    /// Whether a document that starts with these bytes is an envelope.
    pub fn is_at_start_of(bytes: &[u8], options: &ReadOptions) -> bool {
        let (reader, mut input) = (
            Reader::with_options(options),
            Input::with_options(bytes, options),
        );
        let tree = reader.into_tree_until(&mut input, false, &|_| true);
        tree.is_ok_and(|tree| version_of(&tree, tree.innermost()).is_some())
    }

    fn of_tree(tree: Tree, text: Option<Cow<'b, str>>) -> Result<Self> {
        let (root, tree) = (tree.root().unwrap_or_default(), Arc::new(tree));
        let version =
            version_of(&tree, root).ok_or_else(|| unexpected(&tree, root, "a SOAP `Envelope`"))?;
        if tree.prolog.doctype.is_some() {
            return Err(at(&tree, root, "a SOAP message may not have a DOCTYPE"));
        }
        let is = |node: &NodeId, local| tree.name(*node).expanded() == (version.namespace(), local);
        let mut parts = tree.child_elements(root).peekable();
        let (header, body) = (
            parts.next_if(|node| is(node, "Header")),
            parts.next_if(|node| is(node, "Body")),
        );
        if let Some(other) = parts.next() {
            return Err(unexpected(
                &tree,
                other,
                "a `Header` or none, then one `Body`",
            ));
        }
        drop(parts);
        let body = body.ok_or_else(|| at(&tree, root, "the envelope has no `Body`"))?;
        let fault = tree.child_elements(body).find(|node| is(node, "Fault"));
        let first = fault.or(tree.child_elements(body).next());
        if fault.is_none()
            && tree
                .children(body)
                .any(|node| tree.kind(node) == Kind::Text && !tree.value(node).trim().is_empty())
        {
            return Err(at(&tree, body, "the `Body` holds text"));
        }
        Ok(Self {
            version,
            headers: Headers(Block::children(&tree, header)),
            body: match (fault, first.map(|first| tree.name(first))) {
                (Some(fault), _) => Body::Fault(Fault::read(&tree, fault).into()),
                (None, Some(name)) => Body::Payload(QName::new(&name.namespace, &name.local)),
                (None, None) => Body::Empty,
            },
            attachments: Vec::new(),
            innermost: first.unwrap_or(body),
            tree,
            text,
        })
    }

    /// What the engine needs in order to read the payload where it stands.
    pub fn payload(&self, options: &ReadOptions) -> (Source<'_>, ReadOptions) {
        let mut options = options.clone();
        options.in_soap_body = true;
        match &self.text {
            Some(text) => (Source::Text(Cow::Borrowed(text)), options),
            None => (Source::Tree(self.tree.clone()), options),
        }
    }

    /// The error for a body that does not hold what is `expected`.
    pub fn refuse_body(&self, expected: &str) -> Error {
        match self.body {
            Body::Empty => {
                at(&self.tree, self.innermost, "the `Body` is empty").with_expected(expected)
            }
            _ => unexpected(&self.tree, self.innermost, expected),
        }
    }

    /// The headers that the last receiver must understand.
    pub(super) fn mandatory_headers(&self) -> impl Iterator<Item = &Block> {
        self.headers.0.iter().filter(|block| {
            let attribute = |local| {
                self.tree
                    .attribute(block.node, (self.version.namespace(), local))
                    .unwrap_or_default()
                    .trim()
            };
            matches!(attribute("mustUnderstand"), "1" | "true")
                && OWN_ROLES.contains(&attribute(self.version.choose("actor", "role")))
        })
    }
}

/// An envelope around the XML of a header's and a body's content.
pub fn enclose(version: Version, header: &str, body: &str) -> String {
    let (open, close) = match header {
        "" => ("", ""),
        _ => ("<soap:Header>", "</soap:Header>"),
    };
    let start = r#"<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap=""#;
    [
        start,
        version.namespace(),
        "\">",
        open,
        header,
        close,
        "<soap:Body>",
        body,
        "</soap:Body></soap:Envelope>",
    ]
    .concat()
}

fn version_of(tree: &Tree, root: NodeId) -> Option<Version> {
    let name = tree.name(root);
    Version::of_namespace(&name.namespace).filter(|_| name.local == "Envelope")
}

fn at(tree: &Tree, node: NodeId, message: impl Into<String>) -> Error {
    let error = Error::invalid("soap", message).with_path(tree.path(node));
    Position::locate_if_known(tree.position(node), error)
}

fn unexpected(tree: &Tree, element: NodeId, expected: &str) -> Error {
    let (namespace, local) = tree.name(element).expanded();
    at(
        tree,
        element,
        format!("`{}` is not expected here", QName::new(namespace, local)),
    )
    .with_expected(expected)
}

/// Puts each attachment that an `xop:Include` names in its place, and gives back the others.
fn include(tree: &Tree, attachments: Vec<Attachment>) -> Result<(Tree, Vec<Attachment>)> {
    let places = attachments
        .iter()
        .enumerate()
        .map(|(place, own)| (own.id.clone().into_bytes(), place));
    let places: HashMap<_, _> = places.collect();
    // MTOM lets each be included once, so a message cannot grow beyond its size.
    let mut attachments: Vec<_> = attachments.into_iter().map(Some).collect();
    let (mut copy, mut missing) = (Tree::new(), None);
    (copy.prolog, copy.notes) = (tree.prolog.clone(), tree.notes.clone());
    copy_element(
        tree,
        tree.root().unwrap_or_default(),
        &mut copy,
        &mut |node, copy| {
            if tree.name(node).expanded() != XOP_INCLUDE {
                return false;
            }
            let address = tree
                .attribute(node, ("", "href"))
                .unwrap_or_default()
                .trim();
            let id = address.strip_prefix("cid:").unwrap_or(address);
            let place = places
                .get(&*Cow::from(percent_encoding::percent_decode_str(id)))
                .or(places.get(id.as_bytes()));
            match place.and_then(|&place| attachments[place].take()) {
                Some(found) => copy.push_text(&Base64Binary::from(found.bytes).to_string()),
                None => missing = missing.or(Some(node)),
            }
            true
        },
    );
    match missing {
        Some(node) => Err(at(
            tree,
            node,
            "the message has no attachment for this, or includes it twice",
        )),
        None => Ok((copy, attachments.into_iter().flatten().collect())),
    }
}

#[doc(hidden)]
impl Body {
    /// Whether the payload is this element, or would be once the options have mended its namespace.
    pub fn holds(&self, (namespace, local): (&str, &str), options: &ReadOptions) -> bool {
        let Self::Payload(name) = self else {
            return false;
        };
        let is_mended = options.namespaces.iter().any(|own| own == name.namespace());
        name.local() == local && (name.namespace() == namespace || is_mended)
    }
}
