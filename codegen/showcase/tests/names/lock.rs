//! What a lock keeps when the schema changes.

use std::fs;

use crate::{Project, assert_has, enumeration, record};

/// The fields or variants of a type, in the order in which `source` declares them.
fn members(source: &str, name: &str) -> Vec<String> {
    let (_, rest) = source.split_once(&format!(" {name} {{\n")).unwrap();
    let lines = rest.lines().map(str::trim).take_while(|&line| line != "}");
    let declarations = lines.filter(|line| !line.starts_with(['/', '#']));
    let name = |line: &str| {
        let mut words = line.trim_start_matches("pub ").split([':', '(', ',']);
        words.next().unwrap().to_owned()
    };
    declarations.map(name).collect()
}

fn choice(branches: &[&str]) -> String {
    let branches = branches
        .iter()
        .map(|name| format!(r#"<xs:element name="{name}" type="xs:int"/>"#));
    format!("<xs:choice>{}</xs:choice>", String::from_iter(branches))
}

fn holder(particles: &str) -> String {
    format!(r#"<xs:complexType name="P"><xs:sequence>{particles}</xs:sequence></xs:complexType>"#)
}

#[test]
fn it_keeps_a_name_that_a_newcomer_wants_too() {
    let (old, new) = (record("part", &[("old", "xs:int")]), record("Part", &[]));
    let project = Project::new();
    project.generate(&old);
    project.generate(&(old + &new));
    assert_has(
        &project.lock(),
        &["type part = Part\n", "type Part = PartTitle\n"],
    );
}

#[test]
fn the_name_of_a_member_that_is_gone_goes_to_no_other() {
    let project = Project::new();
    project.generate(&enumeration(&["km", "m"]));
    project.generate(&enumeration(&["km"]));
    let source = project.generate(&enumeration(&["km", "M"]));
    assert_eq!(members(&source, "T"), ["Km", "MUpper"]);
    let source = project.generate(&enumeration(&["km", "m", "M"]));
    assert_eq!(members(&source, "T"), ["Km", "M", "MUpper"]);
}

#[test]
fn variants_and_fields_keep_their_order_and_new_ones_come_last() {
    let project = Project::new();
    let fields = |names: &[&str]| {
        record(
            "R",
            &Vec::from_iter(names.iter().map(|&name| (name, "xs:int"))),
        )
    };
    project.generate(&(holder(&choice(&["credit", "debit"])) + &fields(&["b", "c"])));
    let later = holder(&choice(&["cash", "debit", "credit"])) + &fields(&["a", "c", "b"]);
    let source = project.generate(&later);
    assert_eq!(members(&source, "PChoice"), ["Credit", "Debit", "Cash"]);
    assert_eq!(members(&source, "R"), ["b", "c", "a"]);
    assert_eq!(project.generate(&later), source);
}

#[test]
fn a_new_value_of_an_enumeration_follows_its_neighbour() {
    let project = Project::new();
    project.generate(&enumeration(&["low", "high"]));
    let source = project.generate(&enumeration(&["none", "low", "medium", "high"]));
    assert_eq!(members(&source, "T"), ["None", "Low", "Medium", "High"]);
    let source = project.generate(&enumeration(&["high", "low", "medium", "none"]));
    assert_eq!(members(&source, "T"), ["None", "Low", "Medium", "High"]);
}

#[test]
fn it_follows_a_group_whose_number_changes() {
    let project = Project::new();
    project.generate(&holder(&choice(&["credit", "debit"])));
    let without_a_type = choice(&["id"]);
    let source = project.generate(&holder(&(without_a_type + &choice(&["debit", "credit"]))));
    assert_eq!(members(&source, "PChoice"), ["Credit", "Debit"]);
}

#[test]
fn a_choice_keeps_its_names_when_another_is_put_before_it() {
    let project = Project::new();
    let (payment, unit) = (choice(&["credit", "debit"]), choice(&["kg", "lb"]));
    project.generate(&holder(&[&*payment, &unit].concat()));
    let optional = choice(&["fee", "tax"]).replacen('>', " minOccurs='0'>", 1);
    let later = holder(&[optional, payment, unit].concat());
    let source = project.generate(&later);
    let fields = [
        "pub choice: PChoice,",
        "pub kg_or_lb: PKgOrLb,",
        "pub fee_or_tax: Option<PFeeOrTax>,",
    ];
    assert_has(&source, &fields);
    assert_eq!(members(&source, "PChoice"), ["Credit", "Debit"]);
    assert_eq!(project.generate(&later), source);
}

#[test]
fn it_follows_declarations_into_another_namespace() {
    let project = Project::new();
    let version = |namespace, branches| {
        let declarations = holder(&choice(branches)) + r#"<xs:element name="p" type="xs:int"/>"#;
        project.generate(&project.import("pay", namespace, &declarations))
    };
    version("urn:pay:1", &["debit", "credit"]);
    let source = version("urn:pay:2", &["cash", "credit", "Debit", "debit"]);
    assert_eq!(
        members(&source, "PChoice"),
        ["Debit", "Credit", "Cash", "DebitTitle"]
    );
    assert!(!project.lock().contains("urn:pay:1"));
}

#[test]
fn one_of_release_0_1_0_keeps_the_names_and_the_order_that_it_gave() {
    let project = Project::new();
    let stored = fs::read_to_string("stored/0.1.0/clashes.lock").unwrap();
    fs::write(project.0.path().join("names.lock"), &stored).unwrap();
    let schema = fs::read_to_string("stored/0.1.0/clashes.xsd").unwrap();
    let declarations = schema
        .split_once('\n')
        .unwrap()
        .1
        .replace("</xs:schema>", "");
    let credit = r#"<xs:element name="credit""#;
    let cash = r#"<xs:element name="cash" type="xs:int"/>"#;
    let later = declarations.replace(credit, &[cash, credit].concat());

    let source = project.generate(&later);
    assert_has(
        &project.lock(),
        &Vec::from_iter(stored.split_inclusive('\n')),
    );
    assert_eq!(
        members(&source, "PaymentChoice"),
        ["Credit", "Debit", "Cash"]
    );
    assert_eq!(members(&source, "Unit"), ["MLower", "M", "Mai", "MaiSpace"]);
    assert_eq!(
        members(&source, "PaymentElement"),
        [
            "id_attribute",
            "ob_iom",
            "id",
            "choice",
            "unit",
            "fee_or_debit"
        ]
    );
    let methods = [
        "new_debit(i32) as_debit(i32)",
        "choose_debit(i32) as_debit_branch(i32)",
    ];
    assert_has(&source, &methods);
    assert_eq!(project.generate(&later), source);
}

#[test]
fn two_lines_with_one_key_are_refused() {
    let project = Project::new();
    let merged = "type T :: order() = A B\ntype T :: order() = A C\n";
    fs::write(project.0.path().join("names.lock"), merged).unwrap();
    let refusal = project.generate_with(&enumeration(&["a"]), |config| config);
    assert_has(
        &refusal.unwrap_err().to_string(),
        &["names.lock:2:1", "has this key too"],
    );
}
