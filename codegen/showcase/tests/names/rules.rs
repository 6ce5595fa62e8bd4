//! Options for many types at once or for a module, and what the documentation gets.

use xsdc_codegen::Config;

use crate::{Project, assert_has, record};

fn outcome(declarations: &str, change: impl FnOnce(Config) -> Config) -> String {
    let generated = Project::new().generate_with(declarations, change);
    generated.unwrap_or_else(|refusal| refusal.to_string())
}

#[test]
fn a_rule_renames_every_type_that_fits_and_never_takes_a_name_over() {
    let schema = record("OrderType", &[("line", "LineType")])
        + &record("LineType", &[])
        + &record("Type", &[]);
    let drop_suffix = |config: Config| config.rename("*Type", "*");
    let source = outcome(&schema, drop_suffix);
    assert_has(
        &source,
        &[
            "pub struct Order ",
            "pub line: Option<Line>",
            "pub struct Type ",
        ],
    );

    let later = schema + &record("Line", &[]);
    let refusal = "cannot rename `LineType` by the rule `*Type`: the name `Line` is taken";
    assert_has(&outcome(&later, drop_suffix), &[refusal]);
    let source = outcome(&later, |config| {
        drop_suffix(config).rename("LineType", "Position")
    });
    assert_has(
        &source,
        &["pub struct Order ", "pub line: Option<Position>"],
    );
    assert_has(
        &outcome(&later, |config| config.rename("*Kind", "*")),
        &["no generated type has such a name"],
    );
}

#[test]
fn a_module_is_renamed_by_its_name_or_its_namespace() {
    let project = Project::new();
    let imports = ["units", "parts"]
        .map(|name| project.import(name, &format!("urn:{name}"), &record("T", &[])));
    let renamed = |from, to| {
        let generated = project.generate_with(&imports.concat(), |config| config.rename(from, to));
        generated.unwrap_or_else(|refusal| refusal.to_string())
    };
    assert_has(
        &renamed("mod units", "si"),
        &["pub mod si {", "pub mod parts {"],
    );
    assert_has(
        &renamed("mod urn:parts", "type"),
        &["pub mod units {", "pub mod r#type {"],
    );
    assert_has(
        &renamed("mod units", "parts"),
        &["the name `parts` is taken"],
    );
    assert_has(&renamed("mod unit", "si"), &["no module is called `unit`"]);
}

#[test]
fn a_derive_goes_to_the_chosen_types_if_they_can_have_it() {
    let schema = record("Order", &[("key", "OrderKey")]) + &record("OrderKey", &[("id", "xs:int")]);
    let source = outcome(&schema, |config| {
        config.derive_for("*Key", "PartialOrd, own::Key")
    });
    assert_eq!(
        source.matches("PartialOrd, own::Key)]").count(),
        1,
        "{source}"
    );
    let refusal = outcome(&schema, |config| config.derive_for("Order", "PartialOrd"));
    assert_has(
        &refusal,
        &["cannot derive `PartialOrd` for `Order`: it holds `OrderKey`"],
    );
    assert_has(
        &outcome(&schema, |config| config.derive_for("Order", "a b")),
        &["Rust path"],
    );
}

#[test]
fn a_trait_needs_fields_and_a_free_name() {
    let schema = record("Line", &[("id", "xs:int")]);
    let made = |source, name| outcome(&schema, |config| config.trait_for(source, name));
    assert_has(
        &made("Line", "HasId"),
        &["pub trait HasId", "fn id(&self) -> Option<&i32>;"],
    );
    assert_has(&made("Line", "Line"), &["the name `Line` is taken"]);
    assert_has(&made("Lines", "HasId"), &["no struct has fields from"]);
}

#[test]
fn documentation_of_inner_elements_is_a_list_and_names_the_main_element() {
    let schema = r#"<xs:element name="part" type="xs:int"><xs:annotation><xs:documentation>
          <Component><Definition>A *part*.</Definition><Examples>nut,
            bolt</Examples></Component><p>See <b>this</b>.</p><ul><li>One</li></ul>
        </xs:documentation></xs:annotation></xs:element>
        <xs:element name="kit"><xs:complexType><xs:sequence>
          <xs:element ref="part"/></xs:sequence></xs:complexType></xs:element>"#;
    let source = Project::new().generate(schema);
    let docs = source
        .lines()
        .filter_map(|line| line.trim().strip_prefix("///"));
    let expected =
        "\n\n - Definition: A \\*part\\*.\n - Examples: nut, bolt\n\n See this.\n\n - One\n";
    let start = "`let value = elements::KIT.read(input)?`";
    assert_has(&Vec::from_iter(docs).join("\n"), &[expected, start]);
}

#[test]
fn a_plain_type_leaves_room_for_impls_of_the_users_own() {
    let schema = r#"<xs:complexType name="List"><xs:sequence>
        <xs:element name="item" type="xs:int" maxOccurs="9"/></xs:sequence></xs:complexType>"#;
    assert_has(&outcome(schema, |config| config), &["rt::iterates!(List"]);
    let source = outcome(schema, |config| config.plain("List"));
    assert!(
        source.contains("pub struct List") && !source.contains("iterates"),
        "{source}"
    );
}
