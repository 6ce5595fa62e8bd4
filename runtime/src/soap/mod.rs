//! SOAP 1.1 and 1.2 for the constants in a generated module `operations`.
//!
//! Nothing here does I/O. A client turns a value into an [`http::Request`], and an
//! [`http::Response`] into a value or a [`Fault`]. A server does the reverse through a [`Binding`].

// Each module uses only those above it.
mod version;

mod block;
mod mime;

mod fault;
mod headers;

mod error;

mod envelope;

mod message;

mod operation;

mod extensions;
mod server;

pub use error::Error;
pub use extensions::UsernameToken;
pub use fault::{Fault, FaultCode};
pub use headers::Headers;
pub use http;
pub use message::{Message, Options, Payload};
pub use mime::Attachment;
pub use operation::Operation;
pub use server::{Binding, Call};
pub use version::Version;
#[doc(hidden)]
pub use {
    block::Block,
    envelope::{Body, Envelope, enclose},
    message::{Side, Signature},
};
