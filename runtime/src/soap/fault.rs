//! Faults, in one form for both versions of SOAP.

use std::fmt;
use std::sync::Arc;

use super::block::{Block, text_of};
use super::version::Version;
use crate::chars::{is_nc_name, is_unprintable};
use crate::tree::{NodeId, Tree};
use crate::typed::{ElementContent, Result};
use crate::xml::XmlWriter;
use crate::{AnyElement, Document, Element, Error, QName, ReadOptions};

/// Who or what is to blame for a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultCode {
    /// The request. SOAP 1.1 calls this `Client`.
    Sender,
    /// The server. SOAP 1.1 calls this `Server`.
    Receiver,
    /// The request has another version of SOAP.
    VersionMismatch,
    /// A header that had to be understood was not.
    MustUnderstand,
    /// A code that is none of these. It is the first of the subcodes.
    Other,
}

/// A server's refusal.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fault {
    /// Who or what is to blame.
    pub code: FaultCode,
    /// The finer codes, the most general first. `Client.Denied` in SOAP 1.1 has the subcode `Denied`.
    pub subcodes: Vec<QName>,
    /// The explanation for people. Of several languages it is the first.
    pub reason: String,
    /// The address of the node that failed.
    pub node: Option<String>,
    /// Any text that stands in the detail outside its elements.
    pub detail_text: String,
    #[doc(hidden)]
    pub details: Vec<Block>,
}

impl FaultCode {
    fn name(self, version: Version) -> &'static str {
        match self {
            Self::Sender => version.choose("Client", "Sender"),
            Self::Receiver | Self::Other => version.choose("Server", "Receiver"),
            Self::VersionMismatch => "VersionMismatch",
            Self::MustUnderstand => "MustUnderstand",
        }
    }

    /// Servers mix up the two versions' names.
    fn named(name: &str) -> Option<Self> {
        let all = [
            Self::Sender,
            Self::Receiver,
            Self::VersionMismatch,
            Self::MustUnderstand,
        ];
        all.into_iter()
            .find(|code| name == code.name(Version::V1_1) || name == code.name(Version::V1_2))
    }
}

impl Fault {
    /// A fault without details.
    pub fn new(code: FaultCode, reason: impl Into<String>) -> Self {
        Self {
            code,
            subcodes: Vec::new(),
            reason: reason.into(),
            node: None,
            detail_text: String::new(),
            details: Vec::new(),
        }
    }

    /// Validates a value, and adds it to the detail.
    pub fn with_detail<T: ElementContent>(
        mut self,
        element: Element<T>,
        value: &T,
    ) -> Result<Self> {
        self.details.push(Block::of_value(element, value)?);
        Ok(self)
    }

    /// Adds an element that the schema need not declare to the detail.
    pub fn with_any_detail(mut self, element: &AnyElement) -> Result<Self> {
        self.details.push(Block::of_any(element)?);
        Ok(self)
    }

    /// Validates and reads this `element`, if the detail has it. The documentation of each operation
    /// names those that it declares.
    pub fn detail<T: ElementContent>(&self, element: Element<T>) -> Result<Option<T>> {
        self.detail_with(element, &ReadOptions::new())?
            .map(Document::into_part)
            .transpose()
    }

    /// Like [`Fault::detail`], with options. The document has the notes on what they skip or mend.
    pub fn detail_with<T: ElementContent>(
        &self,
        element: Element<T>,
        options: &ReadOptions,
    ) -> Result<Option<Document<T>>> {
        Block::find(&self.details, element, options)
    }

    /// All the elements of the detail, untyped.
    pub fn any_details(&self) -> Result<Vec<AnyElement>> {
        self.details.iter().map(Block::to_any).collect()
    }

    /// It goes by local names alone, since a fault that is slightly wrong is still a fault.
    pub(super) fn read(tree: &Arc<Tree>, fault: NodeId) -> Self {
        let child = |parent: NodeId, names: &[&str]| {
            tree.child_elements(parent)
                .find(|&node| names.contains(&&*tree.name(node).local))
        };
        let inner = |node: NodeId, name: &str| child(node, &[name]).unwrap_or(node);
        let levels = std::iter::successors(child(fault, &["faultcode", "Code"]), |&code| {
            child(code, &["Subcode"])
        });
        let mut subcodes: Vec<_> = levels
            .map(|level| code_at(tree, inner(level, "Value")))
            .collect();
        let mut code = FaultCode::Other;
        if let Some(first) = subcodes.first().cloned()
            && (first.namespace().is_empty() || Version::of_namespace(first.namespace()).is_some())
            && let mut words = first.local().split('.')
            && let Some(known) = words.next().and_then(FaultCode::named)
        {
            code = known;
            subcodes.splice(..1, words.map(|word| QName::new("", word)));
        }
        let (reason, detail) = (
            child(fault, &["faultstring", "Reason"]),
            child(fault, &["detail", "Detail"]),
        );
        Self {
            code,
            subcodes,
            reason: reason
                .map(|reason| text_of(tree, inner(reason, "Text")))
                .unwrap_or_default(),
            node: child(fault, &["faultactor", "Node"]).map(|node| text_of(tree, node)),
            detail_text: detail
                .map(|detail| text_of(tree, detail))
                .unwrap_or_default(),
            details: Block::children(tree, detail),
        }
    }

    /// The `Fault` element, for an envelope that binds the prefix `soap`.
    pub(super) fn to_xml(&self, version: Version) -> Result<String> {
        if let Some(bad) = self.subcodes.iter().find(|code| !is_nc_name(code.local())) {
            return Err(
                Error::invalid("soap", "a subcode must be an XML name").with_value(bad.local())
            );
        }
        let (mut xml, qualifier) = (XmlWriter::new(None), version.choose("", "soap:"));
        let open = |xml: &mut XmlWriter, qualifier, local| {
            xml.start_tag(qualifier, local);
            xml.begin_content(false);
        };
        open(&mut xml, "soap:", "Fault");
        let own = format!("soap:{}", self.code.name(version));
        if version == Version::V1_1 {
            xml.start_tag("", "faultcode");
            match self
                .subcodes
                .iter()
                .find(|code| !code.namespace().is_empty() || self.code == FaultCode::Other)
            {
                Some(code) => write_code(&mut xml, code)?,
                None => xml.whole_element(
                    &self
                        .subcodes
                        .iter()
                        .fold(own, |all, code| all + "." + code.local()),
                )?,
            }
            xml.start_tag("", "faultstring");
            xml.whole_element(&self.reason)?;
        } else {
            open(&mut xml, qualifier, "Code");
            xml.start_tag(qualifier, "Value");
            xml.whole_element(&own)?;
            for code in &self.subcodes {
                open(&mut xml, qualifier, "Subcode");
                xml.start_tag(qualifier, "Value");
                write_code(&mut xml, code)?;
            }
            (0..=self.subcodes.len()).for_each(|_| xml.end_tag());
            open(&mut xml, qualifier, "Reason");
            xml.start_tag(qualifier, "Text");
            xml.attribute("xml:", "lang", "en")?;
            xml.whole_element(&self.reason)?;
            xml.end_tag();
        }
        if let Some(node) = &self.node {
            xml.start_tag(qualifier, version.choose("faultactor", "Node"));
            xml.whole_element(node)?;
        }
        if !self.details.is_empty() || !self.detail_text.is_empty() {
            open(&mut xml, qualifier, version.choose("detail", "Detail"));
            xml.text(&self.detail_text)?;
            for detail in &self.details {
                xml.out += &detail.to_xml(version)?;
            }
            xml.end_tag();
        }
        xml.end_tag();
        Ok(xml.out)
    }
}

/// A code whose prefix is not declared is taken to be in no namespace.
fn code_at(tree: &Tree, element: NodeId) -> QName {
    let text = text_of(tree, element);
    let bare = || QName::new("", text.rsplit(':').next().unwrap_or_default());
    QName::resolve(&text, &tree.prefixes(element)).unwrap_or_else(|_| bare())
}

/// Ends the start tag that is open, and its element.
fn write_code(xml: &mut XmlWriter, code: &QName) -> Result<()> {
    if code.namespace().is_empty() {
        return xml.whole_element(code.local());
    }
    xml.attribute("xmlns:", "code", code.namespace())?;
    xml.whole_element(&format!("code:{}", code.local()))
}

/// One line, whatever the server has sent.
impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = format!("SOAP fault {:?}", self.code);
        self.subcodes
            .iter()
            .for_each(|code| line.extend([".", code.local()]));
        line.extend([": ", &self.reason]);
        line.chars()
            .try_for_each(|character| match is_unprintable(character) {
                true => write!(out, "{}", character.escape_default()),
                false => write!(out, "{character}"),
            })
    }
}

impl std::error::Error for Fault {}
