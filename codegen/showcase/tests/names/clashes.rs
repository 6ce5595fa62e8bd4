//! A name that two declarations want goes to neither.

use xsdc_codegen::Config;

use crate::{Project, assert_has, enumeration, record};

#[test]
fn values_get_names_that_say_how_they_differ() {
    let values = [
        "Up", "UP", "up", "a-b", "a_b", "a.b", "e", "é", "买", "卖", "山西", "陕西",
    ];
    let source = Project::new().generate(&enumeration(&values));
    let arms = [
        r#"UpTitle => "Up""#,
        r#"UpUpper => "UP""#,
        r#"UpLower => "up""#,
        r#"ADashB => "a-b""#,
        r#"AUnderscoreB => "a_b""#,
        r#"ADotB => "a.b""#,
        r#"EPlain => "e""#,
        r#"EUe9 => "é""#,
        r#"MaiU4e70 => "买""#,
        r#"MaiU5356 => "卖""#,
        r#"ShanXiU5c71U897f => "山西""#,
        r#"ShanXiU9655U897f => "陕西""#,
    ];
    assert_has(&source, &arms);
}

#[test]
fn a_second_choice_is_not_taken_over_either() {
    let source = Project::new().generate(&enumeration(&["m", "M", "mLower"]));
    assert_has(&source, &[r#"MUpper => "M""#, r#"MLowerCamel => "mLower""#]);
    assert!(!source.contains(" MLower =>"), "{source}");
}

#[test]
fn a_rename_does_not_pass_to_a_newcomer() {
    let generate = |values: &[&str], renames: &[(&str, &str)]| {
        let rename = |config: Config, &(from, to): &(&str, &str)| config.rename(from, to);
        let source = Project::new().generate_with(&enumeration(values), |config| {
            renames.iter().fold(config, rename)
        });
        source.unwrap_or_else(|refusal| refusal.to_string())
    };
    assert_has(
        &generate(&["m"], &[("T::M", "Metre")]),
        &[r#"Metre => "m""#],
    );
    let refusal = generate(&["m", "M"], &[("T::M", "Metre")]);
    assert_has(&refusal, &["`M` may mean `MUpper` or `MLower`"]);
    let both = generate(&["m", "M"], &[("T::M", "Mega"), ("T::m", "Metre")]);
    assert_has(&both, &[r#"Metre => "m""#, r#"Mega => "M""#]);
}

#[test]
fn fields_and_types_say_what_kind_they_are() {
    let project = Project::new();
    project.generate(
        r#"<xs:import namespace="http://www.w3.org/XML/1998/namespace"/>
        <xs:complexType name="Order"/>
        <xs:element name="order"><xs:complexType>
          <xs:sequence><xs:element name="id" type="xs:int"/></xs:sequence>
          <xs:attribute name="id"/><xs:attribute name="lang"/><xs:attribute ref="xml:lang"/>
        </xs:complexType></xs:element>"#,
    );
    let lines = [
        "type Order = OrderType\n",
        "element order = OrderElement\n",
        ":: id = id_element\n",
        ":: @id = id_attribute\n",
        ":: @lang = unqualified_lang\n",
        "}lang = xml_lang\n",
    ];
    assert_has(&project.lock(), &lines);
}

#[test]
fn two_versions_of_a_namespace_get_modules_with_their_versions() {
    let project = Project::new();
    let imports = ["v1", "v2"].map(|version| {
        let namespace = format!("urn:example:units:{version}");
        project.import(version, &namespace, r#"<xs:complexType name="Weight"/>"#)
    });
    let source = project.generate(&imports.concat());
    assert_has(&source, &["pub mod units_v1 {", "pub mod units_v2 {"]);
}

#[test]
fn a_method_that_two_branches_want_goes_to_neither_unless_it_is_locked() {
    let choice = |other: &str| {
        format!(
            r#"<xs:choice><xs:element name="a" type="xs:int"/><xs:element name="{other}" type="xs:int"/></xs:choice>"#
        )
    };
    let schema = |choices: &[String]| {
        let choices = choices.concat();
        format!(r#"<xs:complexType name="T"><xs:sequence>{choices}</xs:sequence></xs:complexType>"#)
    };
    let both = schema(&[choice("b"), choice("c")]);
    let source = Project::new().generate(&both);
    assert_has(&source, &["as_a_in_choice(", "as_a_in_a_or_c(", " as_b("]);
    assert!(!source.contains(" as_a("), "{source}");

    let project = Project::new();
    project.generate(&both);
    assert_has(
        &project.generate(&schema(&[choice("b")])),
        &["as_a_in_choice("],
    );

    let project = Project::new();
    project.generate(&schema(&[choice("b")]));
    let source = project.generate(&both);
    assert_has(&source, &[" as_a(", "as_a_in_a_or_c("]);
    assert_eq!(project.generate(&both), source);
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
