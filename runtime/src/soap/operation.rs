//! One operation: its messages to and from HTTP.

use std::fmt;
use std::marker::PhantomData;

use http::header::CONTENT_TYPE;
use http::{Request, Response, StatusCode};

use super::envelope::{Body, Envelope};
use super::error::Error;
use super::headers::Headers;
use super::message::{Message, Options, Payload, Signature, misuse, response};
use super::mime;
use super::version::Version;
use crate::{QName, WriteOptions};

/// An operation that takes an `I` and gives an `O`. Generated code has a constant for each, in the
/// module `operations`. The type for an empty body, and for the output of a one-way operation, is `()`.
pub struct Operation<I, O> {
    #[doc(hidden)]
    pub signature: Signature,
    types: PhantomData<fn(I) -> O>,
}

impl<I, O> Operation<I, O> {
    #[doc(hidden)]
    pub const fn new(signature: Signature) -> Self {
        Self {
            signature,
            types: PhantomData,
        }
    }

    /// Its name in the WSDL.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// Its `soapAction`, which may be empty.
    pub fn action(&self) -> &'static str {
        self.signature.action
    }

    /// The version of SOAP in which it writes.
    pub fn version(&self) -> Version {
        self.signature.version
    }

    /// The same operation in this version of SOAP, as for a server that answers both.
    #[must_use]
    pub const fn in_version(mut self, version: Version) -> Self {
        self.signature.version = version;
        self
    }

    /// Whether it has no response.
    pub fn is_one_way(&self) -> bool {
        self.signature.response.is_none()
    }

    /// The elements that it declares for the header of its request.
    pub fn request_headers(&self) -> Vec<QName> {
        self.signature.names_of(self.signature.request.headers)
    }

    /// The elements that it declares for the header of its response.
    pub fn response_headers(&self) -> Vec<QName> {
        self.signature
            .names_of(self.signature.response.map_or(&[], |side| side.headers))
    }

    /// The elements that it declares for the detail of a fault.
    pub fn faults(&self) -> Vec<QName> {
        self.signature.names_of(self.signature.faults)
    }
}

impl<I: Payload, O: Payload> Operation<I, O> {
    /// For a client: validates the input, and makes the request that is to be sent to `address`.
    pub fn request(&self, address: &str, input: &I) -> Result<Request<Vec<u8>>, Error> {
        self.request_with(address, input, &Headers::new(), &WriteOptions::new())
    }

    /// Like [`Operation::request`], with headers, and with options for the body.
    pub fn request_with(
        &self,
        address: &str,
        input: &I,
        headers: &Headers,
        options: &WriteOptions,
    ) -> Result<Request<Vec<u8>>, Error> {
        let own = &self.signature;
        let (request, content_type) = (Request::post(address), own.version.content_type());
        let request = match (own.version, mime::quote(own.action)) {
            (Version::V1_1, action) => request
                .header(CONTENT_TYPE, content_type)
                .header("SOAPAction", action),
            _ if own.action.is_empty() => request.header(CONTENT_TYPE, content_type),
            (_, action) => request.header(CONTENT_TYPE, format!("{content_type}; action={action}")),
        };
        request
            .body(own.write(Some(own.request), input, headers, options)?)
            .map_err(Error::Http)
    }

    /// For a client: validates the response, and gives the output or the fault in it.
    pub fn reply(&self, response: &Response<impl AsRef<[u8]>>) -> Result<O, Error> {
        Ok(self.reply_with(response, &Options::new())?.body)
    }

    /// Like [`Operation::reply`], with options, and giving the headers too.
    pub fn reply_with(
        &self,
        response: &Response<impl AsRef<[u8]>>,
        options: &Options,
    ) -> Result<Message<O>, Error> {
        let (own, status, bytes) = (&self.signature, response.status(), response.body().as_ref());
        let envelope = match own.response.and_then(|side| side.body) {
            None if bytes.trim_ascii().is_empty() => Ok(Envelope::empty(own.version)),
            _ => Envelope::read(
                bytes,
                &mime::header(response.headers(), "content-type"),
                &options.read,
            ),
        };
        let envelope = envelope.map_err(|cause| Error::NoReply {
            status,
            cause: Some(cause),
        })?;
        match envelope.body {
            Body::Fault(fault) => return Err(Error::Fault(fault)),
            _ if !status.is_success() => {
                return Err(Error::NoReply {
                    status,
                    cause: None,
                });
            }
            _ => own.check_headers(own.response, &envelope, options)?,
        }
        let (body, notes) = own.read(own.response, &envelope, &options.read)?;
        let Envelope {
            headers,
            attachments,
            ..
        } = envelope;
        Ok(Message {
            body,
            headers,
            notes,
            attachments,
        })
    }

    /// For a server: validates the output, and makes the response. That of a one-way operation has
    /// the status 202 and no envelope.
    pub fn response(&self, output: &O) -> Result<Response<Vec<u8>>, Error> {
        self.response_with(output, &Headers::new(), &WriteOptions::new())
    }

    /// Like [`Operation::response`], with headers, and with options for the body.
    pub fn response_with(
        &self,
        output: &O,
        headers: &Headers,
        options: &WriteOptions,
    ) -> Result<Response<Vec<u8>>, Error> {
        let own = &self.signature;
        Ok(match own.response {
            None if headers.0.is_empty() => response(StatusCode::ACCEPTED, own.version, Vec::new()),
            None => {
                return Err(misuse(
                    "a one-way operation has no response that could have headers",
                ));
            }
            side => response(
                StatusCode::OK,
                own.version,
                own.write(side, output, headers, options)?,
            ),
        })
    }
}

impl<I, O> Clone for Operation<I, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I, O> Copy for Operation<I, O> {}

impl<I, O> fmt::Debug for Operation<I, O> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.signature.fmt(out)
    }
}
