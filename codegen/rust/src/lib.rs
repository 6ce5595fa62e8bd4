//! Generates Rust types and validators from XML Schema 1.0.
