//! The text of generated files: names, their stability, and options that do not fit.

use std::fs;

use xsdc_codegen::{Config, Diagnostics};

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Generates with a lock that lasts as long as the project.
    fn generate_with(
        &self,
        declarations: &str,
        change: impl FnOnce(Config) -> Config,
    ) -> Result<String, Diagnostics> {
        let path = |name| self.0.path().join(name);
        let schema = format!(
            r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{declarations}</xs:schema>"#
        );
        fs::write(path("s.xsd"), schema).unwrap();
        let config = Config::new()
            .schema(path("s.xsd"))
            .out(path("s.rs"))
            .lock(path("names.lock"));
        for output in change(config).outputs()?.1 {
            output.write()?;
        }
        Ok(fs::read_to_string(path("s.rs")).unwrap())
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

#[test]
fn clashing_values_get_names_that_say_how_they_differ() {
    let values = ["Up", "UP", "up", "a-b", "a_b", "a.b"]
        .map(|value| format!(r#"<xs:enumeration value="{value}"/>"#));
    let source = Project::new().generate(&format!(
        r#"<xs:simpleType name="T"><xs:restriction base="xs:string">{}</xs:restriction></xs:simpleType>"#,
        values.concat()
    ));
    for arm in [
        r#"Up => "Up""#,
        r#"UpUpper => "UP""#,
        r#"UpLower => "up""#,
        r#"AB => "a-b""#,
        r#"AUnderscoreB => "a_b""#,
        r#"ADotB => "a.b""#,
    ] {
        assert!(source.contains(arm), "{arm} in {source}");
    }
}

#[test]
fn the_order_of_declarations_changes_no_name() {
    let mut declarations = vec![
        record("part", &[("next", "Part")]),
        record("Part", &[("next", "PART")]),
        record("PART", &[("next", "part")]),
        r#"<xs:element name="part"><xs:complexType/></xs:element>"#.to_owned(),
    ];
    let lock = |declarations: &[String]| {
        let project = Project::new();
        project.generate(&declarations.concat());
        project.lock()
    };
    let (first, mut random) = (lock(&declarations), fastrand::Rng::with_seed(1));
    for _ in 0..8 {
        random.shuffle(&mut declarations);
        assert_eq!(lock(&declarations), first);
    }
}

#[test]
fn the_lock_keeps_a_name_that_a_newcomer_would_win() {
    let (old, new) = (record("part", &[("old", "xs:int")]), record("Part", &[]));
    let project = Project::new();
    project.generate(&old);
    project.generate(&(old.clone() + &new));
    assert!(project.lock().contains("type part = Part\n"));

    let fresh = Project::new();
    fresh.generate(&(old + &new));
    assert!(fresh.lock().contains("type Part = Part\n"));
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
    let other = r#"<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:extra:2"><complexType name="B"/></schema>"#;
    fs::write(project.0.path().join("other.xsd"), other).unwrap();
    let import = r#"<xs:import namespace="urn:example:extra:2" schemaLocation="other.xsd"/>"#;
    let source = project.generate(&(import.to_owned() + &record("A", &[])));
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
    assert!(refusal(|config| config.rename("A", "B { }")).contains("not an ASCII Rust identifier"));
    assert!(refusal(|config| config.root("b")).contains("the root `b`"));
    assert!(refusal(|config| config.map_type("A", "Local")).contains("absolute Rust path"));
    assert!(refusal(|config| config.derive("A)] struct")).contains("Rust path"));
}

#[test]
fn the_readme_shows_the_schema_that_its_example_runs_on() {
    assert!(include_str!("../../../README.md").contains(include_str!("../schemas/order.xsd")));
}
