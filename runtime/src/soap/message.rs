//! What requests and responses share: a typed body in an envelope.

use std::fmt;

use http::header::CONTENT_TYPE;
use http::{Response, StatusCode};

use super::envelope::{Body, Envelope, enclose};
use super::error::Error;
use super::headers::Headers;
use super::mime::Attachment;
use super::version::Version;
use crate::typed::{ElementContent, Schema};
use crate::{Element, ErrorKind, QName, ReadOptions, WriteOptions};

pub(super) const ADDRESSING: &str = "http://www.w3.org/2005/08/addressing";

/// All that the WSDL says about an operation. Elements are given by their keys in the schema.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Signature {
    pub schema: fn() -> &'static Schema,
    pub version: Version,
    pub name: &'static str,
    pub action: &'static str,
    pub request: Side,
    pub response: Option<Side>,
    pub faults: &'static [&'static str],
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Side {
    pub body: Option<&'static str>,
    pub headers: &'static [&'static str],
    pub addressing_action: &'static str,
}

/// A message that has been read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Message<T> {
    /// What its body holds.
    pub body: T,
    /// What its header holds.
    pub headers: Headers,
    /// What the options have skipped or mended in the body.
    pub notes: Vec<crate::Error>,
    /// The parts of a multipart message that are not in the body.
    pub attachments: Vec<Attachment>,
}

/// How a message is read.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(super) read: ReadOptions,
    understood: Vec<QName>,
}

impl Options {
    /// Strict reading.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that the program deals with this header, so that it may have `mustUnderstand`. Those
    /// that the operation declares and those of WS-Addressing always may.
    #[must_use]
    pub fn understand(mut self, namespace: &str, local: &str) -> Self {
        self.understood.push(QName::new(namespace, local));
        self
    }
}

/// Reads the body with these options.
impl From<ReadOptions> for Options {
    fn from(read: ReadOptions) -> Self {
        Self {
            read,
            understood: Vec::new(),
        }
    }
}

/// What a body can hold: the content of an element, or `()`. It cannot be implemented by hand.
pub trait Payload: Sized {
    #[doc(hidden)]
    fn write(
        &self,
        element: Option<Element<Self>>,
        options: &WriteOptions,
    ) -> Result<String, crate::Error>;

    #[doc(hidden)]
    fn read(
        element: Option<Element<Self>>,
        envelope: &Envelope,
        options: &ReadOptions,
    ) -> Result<(Self, Vec<crate::Error>), crate::Error>;
}

impl<T: ElementContent> Payload for T {
    fn write(
        &self,
        element: Option<Element<T>>,
        options: &WriteOptions,
    ) -> Result<String, crate::Error> {
        element.map_or(Ok(String::new()), |element| {
            element.to_xml_with(self, options)
        })
    }

    fn read(
        element: Option<Element<T>>,
        envelope: &Envelope,
        options: &ReadOptions,
    ) -> Result<(T, Vec<crate::Error>), crate::Error> {
        let (Some(element), Body::Payload(_)) = (element, &envelope.body) else {
            return Err(
                envelope.refuse_body(&format!("`{}`", element.map_or("", |own| own.local())))
            );
        };
        let (source, options) = envelope.payload(options);
        let document = (element.schema)().read_root(source, element.root(), &options)?;
        let notes = document.skipped().to_vec();
        Ok((document.into_part()?, notes))
    }
}

impl Payload for () {
    fn write(&self, _: Option<Element<()>>, _: &WriteOptions) -> Result<String, crate::Error> {
        Ok(String::new())
    }

    fn read(
        _: Option<Element<()>>,
        envelope: &Envelope,
        _: &ReadOptions,
    ) -> Result<((), Vec<crate::Error>), crate::Error> {
        match envelope.body {
            Body::Empty => Ok(((), Vec::new())),
            _ => Err(envelope.refuse_body("an empty body")),
        }
    }
}

impl Signature {
    fn body<T>(&self, side: Option<Side>) -> Option<Element<T>> {
        Some(Element::with_key(self.schema, side?.body?))
    }

    pub(super) fn name_of(&self, key: &'static str) -> QName {
        let element = Element::<()>::with_key(self.schema, key);
        QName::new(element.namespace(), element.local())
    }

    pub(super) fn names_of(&self, keys: &[&'static str]) -> Vec<QName> {
        keys.iter().map(|key| self.name_of(key)).collect()
    }

    pub(super) fn write<T: Payload>(
        &self,
        side: Option<Side>,
        value: &T,
        headers: &Headers,
        options: &WriteOptions,
    ) -> Result<Vec<u8>, Error> {
        if options
            .style
            .encoding
            .as_ref()
            .is_some_and(|name| !name.eq_ignore_ascii_case("utf-8"))
        {
            return Err(misuse("a SOAP message is written in UTF-8"));
        }
        let header: Result<String, _> = headers
            .0
            .iter()
            .map(|block| block.to_xml(self.version))
            .collect();
        Ok(enclose(
            self.version,
            &header?,
            &value.write(self.body(side), options)?,
        )
        .into_bytes())
    }

    pub(super) fn check_headers(
        &self,
        side: Option<Side>,
        envelope: &Envelope,
        options: &Options,
    ) -> Result<(), Error> {
        for name in envelope
            .mandatory_headers()
            .map(|block| block.qualified_name())
        {
            let declared = self.names_of(side.map_or(&[], |side| side.headers));
            if name.namespace() != ADDRESSING
                && !declared.contains(&name)
                && !options.understood.contains(&name)
            {
                return Err(Error::NotUnderstood(name));
            }
        }
        Ok(())
    }

    pub(super) fn read<T: Payload>(
        &self,
        side: Option<Side>,
        envelope: &Envelope,
        options: &ReadOptions,
    ) -> Result<(T, Vec<crate::Error>), Error> {
        if options.keep_source {
            return Err(misuse(
                "`keep_source` needs one whole document, not a SOAP message",
            ));
        }
        T::read(self.body(side), envelope, options).map_err(Error::Received)
    }
}

pub(super) fn misuse(message: &str) -> Error {
    crate::Error::new(ErrorKind::Misuse, "options", message).into()
}

pub(super) fn response(
    status: StatusCode,
    version: Version,
    envelope: Vec<u8>,
) -> Response<Vec<u8>> {
    let mut response = Response::new(envelope);
    *response.status_mut() = status;
    if !response.body().is_empty() {
        let content_type = http::HeaderValue::from_static(version.content_type());
        response.headers_mut().insert(CONTENT_TYPE, content_type);
    }
    response
}

impl fmt::Debug for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Operation")
            .field(&self.name)
            .field(&self.version)
            .finish()
    }
}
