//! The JSON Schema that can go with the generated Rust.

use xsdc_compiler::{Compiled, Diagnostics};

/// For the global elements among the `roots`, which may also name types.
#[cfg(feature = "json-schema")]
pub(crate) fn text(compiled: &Compiled, roots: &[String]) -> Result<String, Diagnostics> {
    let elements = compiled.schema.elements.iter();
    let names = elements
        .filter(|own| own.global && !own.r#abstract)
        .map(|own| &own.name);
    let is_element = |root: &&str| {
        (names.clone())
            .any(|name| xsdc_engine::names::is_called((&name.namespace, &name.local), root))
    };
    let roots = Vec::from_iter(roots.iter().map(String::as_str).filter(is_element));
    xsdc_json_schema::json_schema(compiled, &roots)
}

#[cfg(not(feature = "json-schema"))]
pub(crate) fn text(_: &Compiled, _: &[String]) -> Result<String, Diagnostics> {
    use xsdc_compiler::{Diagnostic, Span};

    let error = Diagnostic::usage(
        Span::NOWHERE,
        "a JSON Schema needs the Cargo feature `json-schema`",
    );
    Err(error
        .note("in Cargo.toml, add it to the features of xsdc-codegen")
        .into())
}
