//! Typed, validated CIF, the Chess Interchange Format.

#[cfg(feature = "generate")]
include!(concat!(env!("OUT_DIR"), "/cif.rs"));
#[cfg(not(feature = "generate"))]
include!("../generated/cif.rs");

pub use xsdc_runtime::{
    AnyAttribute, AnyContent, AnyElement, AnyNode, Error, ErrorKind, Limits, NonEmpty, ReadOptions,
    StreamReader, StreamWriter, WriteOptions,
};
