//! Why a call has no result.

use std::fmt;

use super::fault::Fault;
use crate::QName;

/// Why a message could not be made or read, or the fault that came in its place.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The server has answered with a fault, or should.
    Fault(Box<Fault>),
    /// The response is no reply, as when a proxy has answered with a page of its own.
    NoReply {
        /// Its HTTP status.
        status: http::StatusCode,
        /// What is wrong with it as SOAP, unless only its status is.
        cause: Option<crate::Error>,
    },
    /// The message that was received does not fit its operation.
    Received(crate::Error),
    /// The message that was received demands that this header be understood. See
    /// [`Options::understand`](super::Options::understand).
    NotUnderstood(QName),
    /// A value could not be written, or a header or detail could not be read.
    Value(crate::Error),
    /// The address or the action cannot stand in an HTTP request.
    Http(http::Error),
}

impl Error {
    /// The fault, if that is what this is.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Fault(fault) => Some(fault),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(fault) => fault.fmt(out),
            Self::NoReply { status, cause } => {
                write!(
                    out,
                    "the response, with HTTP status {status}, is no SOAP reply"
                )?;
                cause.iter().try_for_each(|cause| write!(out, ": {cause}"))
            }
            Self::Received(error) | Self::Value(error) => error.fmt(out),
            Self::NotUnderstood(name) => {
                write!(
                    out,
                    "the header `{}` must be understood, and is not",
                    name.to_string().escape_debug()
                )
            }
            Self::Http(error) => write!(out, "no HTTP request can be made: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.into())
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Value(error)
    }
}
