//! Tells the user which Cargo feature a generated file needs.

/// Stands in each file that was generated from an XSD 1.1 schema.
#[cfg(feature = "xsd11")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_xsd11 {
    () => {};
}

/// Stands in each file that was generated from an XSD 1.1 schema.
#[cfg(not(feature = "xsd11"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_xsd11 {
    () => {
        ::core::compile_error!(
            "this file was generated from an XSD 1.1 schema; add `features = [\"xsd11\"]` to the \
             dependency on xsdc-runtime in Cargo.toml"
        );
    };
}

/// Stands in each file that has SOAP operations.
#[cfg(feature = "soap")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_soap {
    () => {};
}

/// Stands in each file that has SOAP operations.
#[cfg(not(feature = "soap"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_soap {
    () => {
        ::core::compile_error!(
            "this file has SOAP operations; add `features = [\"soap\"]` to the dependency on \
             xsdc-runtime in Cargo.toml"
        );
    };
}

/// Stands in each file that was generated with Schematron rules.
#[cfg(feature = "schematron")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_schematron {
    () => {};
}

/// Stands in each file that was generated with Schematron rules.
#[cfg(not(feature = "schematron"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_schematron {
    () => {
        ::core::compile_error!(
            "this file was generated with Schematron rules; add `features = [\"schematron\"]` to \
             the dependency on xsdc-runtime in Cargo.toml"
        );
    };
}
