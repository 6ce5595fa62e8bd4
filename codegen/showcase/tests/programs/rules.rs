//! Every kind of rule that the tables carry is still applied.

use xsdc_runtime::QName;

use xsdc_showcase::rules::{Entry, elements::LEDGER};

fn ledger(content: &str) -> String {
    format!(r#"<ledger xmlns="urn:example:rules" xmlns:r="urn:example:rules">{content}</ledger>"#)
}

#[test]
fn each_rule_takes_the_first_content_and_refuses_the_second() {
    let values = [
        ("word", "λογος", "logos", "cvc-pattern-valid"),
        ("essay", "axy", "ax", "cvc-pattern-valid"),
        ("price", "12.34", "123.45", "cvc-totalDigits-valid"),
        ("price", "0.01", "0.001", "cvc-fractionDigits-valid"),
        ("price", "1", "0", "cvc-minExclusive-valid"),
        ("colour", "00ff00", "00ff", "cvc-length-valid"),
        (
            "since",
            "2000-01-01+00:00",
            "2000-01-01",
            "cvc-enumeration-valid",
        ),
        ("kind", "r:cash", "r:card", "cvc-enumeration-valid"),
    ];
    let entry = |name, text| format!("<entry><{name}>{text}</{name}></entry>");
    let values = values.map(|(name, good, bad, rule)| (entry(name, good), entry(name, bad), rule));
    let others = [
        ("<entry r:checked='1'/>", "<entry r:checked='0'/>", "cvc-au"),
        (
            "<entry number='1'/><entry number='2'/>",
            "<entry number='1'/><entry number='01'/>",
            "cvc-identity-constraint.4.1",
        ),
        (
            "<entry number='1'/><link>1</link>",
            "<entry number='1'/><link>2</link>",
            "cvc-identity-constraint.4.3",
        ),
    ];
    let others = others.map(|(good, bad, rule)| (good.to_owned(), bad.to_owned(), rule));
    for (good, bad, rule) in values.into_iter().chain(others) {
        let value = LEDGER.from_xml(&ledger(&good)).unwrap();
        assert_eq!(
            LEDGER.from_xml(&LEDGER.to_xml(&value).unwrap()).unwrap(),
            value
        );
        assert_eq!(LEDGER.from_xml(&ledger(&bad)).unwrap_err().rule(), rule);
    }
}

#[test]
fn hints_and_the_prefixes_of_defaults_are_kept() {
    let two = ledger("<entry><price>1</price><price>2</price></entry>");
    let error = LEDGER.from_xml(&two).unwrap_err();
    assert_eq!(error.hint(), Some("an entry holds one thing"));
    assert_eq!(Entry::new().unit(), QName::new("urn:example:rules", "euro"));
}
