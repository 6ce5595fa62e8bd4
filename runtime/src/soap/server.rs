//! From an HTTP request to the operation that it calls.

use std::fmt;

use http::{Request, Response, StatusCode};

use super::block::text_of;
use super::envelope::{Body, Envelope, enclose};
use super::error::Error;
use super::fault::{Fault, FaultCode};
use super::headers::Headers;
use super::message::{ADDRESSING, Message, Options, Payload, Signature, response};
use super::mime;
use super::operation::Operation;
use super::version::Version;
use crate::{Element, ElementContent, ReadOptions};

/// The operations that one address serves. Each module in `operations` has one, called `BINDING`.
#[derive(Debug, Clone, Copy)]
pub struct Binding {
    version: Version,
    operations: &'static [Signature],
}

/// A request whose operation is known, and whose input has not been read yet.
pub struct Call<'r> {
    operation: &'static Signature,
    envelope: Envelope<'r>,
    options: ReadOptions,
}

impl Binding {
    #[doc(hidden)]
    pub const fn new(version: Version, operations: &'static [Signature]) -> Self {
        Self {
            version,
            operations,
        }
    }

    /// The same operations in this version of SOAP.
    #[must_use]
    pub const fn in_version(self, version: Version) -> Self {
        Self { version, ..self }
    }

    /// Finds the operation that a request calls: by the element in its body, and where that does not
    /// settle it, by its action.
    pub fn receive<'r>(&self, request: &'r Request<impl AsRef<[u8]>>) -> Result<Call<'r>, Error> {
        self.receive_with(request, &Options::new())
    }

    /// Like [`Binding::receive`], with options.
    pub fn receive_with<'r>(
        &self,
        request: &'r Request<impl AsRef<[u8]>>,
        options: &Options,
    ) -> Result<Call<'r>, Error> {
        let content_type = mime::header(request.headers(), "content-type");
        let envelope = Envelope::read(request.body().as_ref(), &content_type, &options.read);
        let envelope = envelope.map_err(Error::Received)?;
        if envelope.version != self.version {
            let reason = format!(
                "expected an envelope in the namespace {}",
                self.version.namespace()
            );
            return Err(Fault::new(FaultCode::VersionMismatch, reason).into());
        }
        let action = match self.version {
            Version::V1_1 => {
                Some(mime::unquote(mime::header(request.headers(), "soapaction").trim()).0)
            }
            Version::V1_2 => mime::parameter(&content_type, "action").or_else(|| {
                mime::parameter(&mime::parameter(&content_type, "start-info")?, "action")
            }),
        };
        let operation = self.find(&envelope, &action.unwrap_or_default(), &options.read)?;
        operation.check_headers(Some(operation.request), &envelope, options)?;
        Ok(Call {
            operation,
            envelope,
            options: options.read.clone(),
        })
    }

    fn find(
        &self,
        envelope: &Envelope,
        action: &str,
        options: &ReadOptions,
    ) -> Result<&'static Signature, Error> {
        let fits = |own: &&Signature| match own.request.body.map(|key| own.name_of(key)) {
            Some(name) => envelope
                .body
                .holds((name.namespace(), name.local()), options),
            None => matches!(envelope.body, Body::Empty),
        };
        let mut found: Vec<_> = self.operations.iter().filter(fits).collect();
        if let [only] = found[..] {
            return Ok(only);
        }
        let expected = match found.len() {
            0 => "the request of one of the service's operations",
            _ => "an action that tells apart the operations with this body",
        };
        if found.is_empty() {
            found.extend(self.operations.iter().filter(|own| !own.action.is_empty()));
        }
        let addressed = envelope
            .headers
            .0
            .iter()
            .find(|block| block.name() == (ADDRESSING, "Action"));
        match addressed.map(|block| text_of(&block.tree, block.node)) {
            Some(action) => {
                found.retain(|own| own.request.addressing_action == action || own.action == action)
            }
            None => found.retain(|own| own.action == action),
        }
        match found[..] {
            [only] => Ok(only),
            _ => Err(Error::Received(envelope.refuse_body(expected))),
        }
    }

    /// The response with the fault for an error. It tells the client what was wrong with the request,
    /// but nothing about a failure of the server's own.
    pub fn refuse(&self, error: &Error) -> Response<Vec<u8>> {
        let own_failure = || Fault::new(FaultCode::Receiver, "the server has failed");
        let fault = match error {
            Error::Fault(fault) => (**fault).clone(),
            Error::Received(_) => Fault::new(FaultCode::Sender, error.to_string()),
            Error::NotUnderstood(_) => Fault::new(FaultCode::MustUnderstand, error.to_string()),
            _ => own_failure(),
        };
        let (status, xml) = match (fault.to_xml(self.version), fault.code, self.version) {
            (Ok(xml), FaultCode::Sender, Version::V1_2) => (StatusCode::BAD_REQUEST, Ok(xml)),
            (xml, ..) => (
                StatusCode::INTERNAL_SERVER_ERROR,
                xml.or_else(|_| own_failure().to_xml(self.version)),
            ),
        };
        response(
            status,
            self.version,
            enclose(self.version, "", &xml.unwrap_or_default()).into_bytes(),
        )
    }
}

impl Call<'_> {
    /// The name of the operation.
    pub fn name(&self) -> &'static str {
        self.operation.name
    }

    /// The headers of the request.
    pub fn headers(&self) -> &Headers {
        &self.envelope.headers
    }

    /// Like [`Headers::get`], with an error that blames the client.
    pub fn header<T: ElementContent>(&self, element: Element<T>) -> Result<Option<T>, Error> {
        self.headers().get(element).map_err(Error::Received)
    }

    /// Validates and reads the request, if it calls this `operation`.
    pub fn input<I: Payload, O>(
        &self,
        operation: Operation<I, O>,
    ) -> Result<Option<Message<I>>, Error> {
        let own = &operation.signature;
        if (own.name, own.request.body) != (self.operation.name, self.operation.request.body) {
            return Ok(None);
        }
        let (body, notes) = own.read(Some(own.request), &self.envelope, &self.options)?;
        let (headers, attachments) = (self.headers().clone(), self.envelope.attachments.clone());
        Ok(Some(Message {
            body,
            headers,
            notes,
            attachments,
        }))
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Call")
            .field(&self.name())
            .field(self.headers())
            .finish()
    }
}
