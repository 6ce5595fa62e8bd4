//! The text of generated files: names, their stability, and options that do not fit.

mod clashes;
mod lock;
mod mapping;
mod rules;

use std::fs;

use xsdc_codegen::{Config, Diagnostics};

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write_schema(&self, file: &str, attributes: &str, declarations: &str) {
        let schema = format!(
            r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {attributes}>{declarations}</xs:schema>"#
        );
        fs::write(self.0.path().join(file), schema).unwrap();
    }

    /// Writes a schema for another namespace, and gives the element that imports it.
    fn import(&self, name: &str, namespace: &str, declarations: &str) -> String {
        let attributes = format!(r#"targetNamespace="{namespace}" elementFormDefault="qualified""#);
        self.write_schema(&format!("{name}.xsd"), &attributes, declarations);
        format!(r#"<xs:import namespace="{namespace}" schemaLocation="{name}.xsd"/>"#)
    }

    /// Its lock lasts as long as the project.
    fn config(&self, declarations: &str) -> Config {
        self.write_schema("s.xsd", "", declarations);
        let [schema, out, lock] =
            ["s.xsd", "s.rs", "names.lock"].map(|name| self.0.path().join(name));
        Config::new().schema(schema).out(out).lock(lock)
    }

    fn generate_with(
        &self,
        declarations: &str,
        change: impl FnOnce(Config) -> Config,
    ) -> Result<String, Diagnostics> {
        for output in change(self.config(declarations)).outputs()?.1 {
            output.write()?;
        }
        Ok(fs::read_to_string(self.0.path().join("s.rs")).unwrap())
    }

    fn warnings(&self, declarations: &str, change: impl FnOnce(Config) -> Config) -> String {
        let (compiled, _) = change(self.config(declarations)).outputs().unwrap();
        compiled
            .warnings()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn generate(&self, declarations: &str) -> String {
        self.generate_with(declarations, |config| config).unwrap()
    }

    fn lock(&self) -> String {
        fs::read_to_string(self.0.path().join("names.lock")).unwrap()
    }
}

fn record(name: &str, children: &[(&str, &str)]) -> String {
    let element = |(name, ty): &(&str, &str)| {
        format!(r#"<xs:element name="{name}" type="{ty}" minOccurs="0"/>"#)
    };
    format!(
        r#"<xs:complexType name="{name}"><xs:sequence>{}</xs:sequence></xs:complexType>"#,
        children.iter().map(element).collect::<String>()
    )
}

fn enumeration(values: &[&str]) -> String {
    let values = values
        .iter()
        .map(|value| format!(r#"<xs:enumeration value="{value}"/>"#));
    format!(
        r#"<xs:simpleType name="T"><xs:restriction base="xs:string">{}</xs:restriction></xs:simpleType>"#,
        String::from_iter(values)
    )
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn a_cycle_gets_one_box_and_the_lock_puts_it_on_the_new_field() {
    let project = Project::new();
    let source = project.generate(&(record("A", &[]) + &record("B", &[("a", "A")])));
    assert!(!source.contains("Box<"));
    let source = project.generate(&(record("A", &[("b", "B")]) + &record("B", &[("a", "A")])));
    assert!(
        source.contains("pub a: Option<A>") && source.contains("pub b: Option<Box<B>>"),
        "{source}"
    );
}

#[test]
fn the_lock_keeps_a_lone_namespace_at_the_top_level() {
    let project = Project::new();
    project.generate(&record("A", &[]));
    let import = project.import("other", "urn:example:extra:2", &record("B", &[]));
    let source = project.generate(&(import + &record("A", &[])));
    assert!(
        source.contains("\n    pub struct A ") && source.contains("pub mod extra {"),
        "{source}"
    );
}

#[test]
fn options_that_do_not_fit_are_errors() {
    let schema = record("A", &[("x", "xs:int"), ("y", "xs:int")]);
    let refusal = |change: fn(Config) -> Config| {
        Project::new()
            .generate_with(&schema, change)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(|config| config.rename("B", "C")).contains("nothing generated is called `B`"));
    assert!(refusal(|config| config.rename("A::x", "y")).contains("`y` is taken"));
    assert!(refusal(|config| config.rename("A::x", "r#y")).contains("`y` is taken"));
    assert!(refusal(|config| config.rename("A", "B { }")).contains("not an ASCII Rust identifier"));
    assert!(refusal(|config| config.root("b")).contains("the root `b`"));
    assert!(refusal(|config| config.map_type("A", "Local")).contains("absolute Rust path"));
    assert!(refusal(|config| config.derive("A)] struct")).contains("Rust path"));
}

#[test]
fn the_tutorial_shows_the_schema_that_its_examples_run_on() {
    assert!(
        include_str!("../../../../docs/tutorial.md")
            .contains(include_str!("../../schemas/order.xsd"))
    );
}

#[test]
fn options_that_could_not_compile_are_refused() {
    let schema = record("Line", &[("weight", "xs:double"), ("at", "xs:date")]);
    let refusal = |change: &dyn Fn(Config) -> Config| {
        let generated = Project::new().generate_with(&schema, change);
        generated.unwrap_err().to_string()
    };
    for (derive, cause) in [
        ("Default", "an enum has no default"),
        ("Eq", "`Line` holds `f64`"),
        ("std::hash::Hash", "`Line` holds `f64`"),
        ("Copy", "which lacks it"),
        ("Ord", "needs `PartialOrd`"),
    ] {
        let message = refusal(&|config| config.derive(derive));
        assert!(message.contains(cause), "{message}");
    }
    for name in ["u32", "str", "rt"] {
        assert!(refusal(&|config| config.rename("Line", name)).contains("is taken"));
    }
    let twice = |config: Config| config.serde(true).derive("serde::Serialize");
    let source = Project::new().generate_with(&schema, twice).unwrap();
    assert!(!source.contains(" serde::Serialize"), "{source}");
}

#[test]
fn documentation_gives_bounds_defaults_facets_and_the_text_of_the_settings() {
    let schema = r#"<xs:complexType name="Line">
        <xs:annotation><xs:documentation>Has a `note`.</xs:documentation></xs:annotation>
        <xs:choice> <!-- The usual ones -->
          <xs:element name="note" maxOccurs="3" default="none">
            <xs:simpleType><xs:restriction base="xs:token"><xs:maxLength value="9"/></xs:restriction></xs:simpleType>
          </xs:element>
          <xs:element name="count" type="xs:positiveInteger"/>
        </xs:choice></xs:complexType>"#;
    let document = |config: Config| {
        config
            .document("Line::count", "How many.")
            .document("Gone", "x")
    };
    let source = Project::new().generate_with(schema, document).unwrap();
    for line in [
        "/// Has a `note`.\n",
        "/// The element `note`, 1 to 3 times, by default `none` when empty. It holds `xs:token` with maxLength `9`.\n",
        "/// The element `count`. It holds `xs:positiveInteger`.\n        ///\n        /// How many.\n",
    ] {
        assert!(source.contains(line), "{line} in {source}");
    }
    assert!(!source.contains("The usual ones"));
}

#[test]
fn documentation_gives_only_the_facets_in_force() {
    let schema = r#"<xs:simpleType name="Long"><xs:restriction base="xs:string">
          <xs:maxLength value="90"/><xs:pattern value="a+"/><xs:pattern value="b+"/></xs:restriction></xs:simpleType>
        <xs:simpleType name="Short"><xs:restriction base="Long"><xs:maxLength value="9"/></xs:restriction></xs:simpleType>"#;
    let source = Project::new()
        .generate_with(schema, |config| config)
        .unwrap();
    assert_eq!(source.matches("- maxLength `90`").count(), 1, "{source}");
    assert_eq!(
        source.matches("- pattern `a+` or `b+`").count(),
        2,
        "{source}"
    );
}
