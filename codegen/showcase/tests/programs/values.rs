use std::collections::HashSet;

use xsdc_runtime::Integer;
use xsdc_showcase::order::{Line, Sku, Unit};
use xsdc_showcase::shapes::*;

use super::assert_unchanged;

#[test]
fn a_restricted_value_cannot_be_made_invalid() {
    assert_eq!(*Percent::try_from(100_u64).unwrap(), 100);
    let error = Percent::try_from(101_u64).unwrap_err();
    assert_eq!(error.rule(), "cvc-maxInclusive-valid");
    assert!(error.to_string().contains("Percent"), "{error}");
    assert_eq!(" A-001 ".parse::<Sku>().unwrap().as_str(), "A-001");
    assert!("A-1".parse::<Sku>().is_err());
    assert!(Pair::try_from(vec!["a".to_owned()]).is_err());
    assert!(Pair::try_from(vec!["a b".to_owned()]).is_err());
    assert!("a \u{1}".parse::<Pair>().is_err());
    assert_eq!("a  b".parse::<Pair>().unwrap().to_string(), "a b");
}

#[test]
fn a_pattern_keeps_the_spelling_and_compares_by_value() {
    let padded: Padded = "007".parse().unwrap();
    assert_eq!((*padded, padded.to_string().as_str()), (7, "007"));
    assert!(Padded::try_from(7).is_err());
    assert_eq!(Padded::try_from(123).unwrap(), "123".parse().unwrap());
}

#[test]
fn an_enumeration_matches_by_value_and_has_one_variant_for_each() {
    assert_eq!(Step::ALL, [Step::Value1, Step::Minus2]);
    assert_eq!("+001".parse::<Step>().unwrap(), Step::Value1);
    assert_eq!("-02".parse::<Step>().unwrap().as_str(), "-2");
    assert_eq!(Step::Value1.schema_comment(), Some("one */ `step`"));
    assert_eq!(Step::Minus2.schema_comment(), None);
}

#[test]
fn a_union_prefers_the_listed_member_and_compares_by_text() {
    assert!(matches!("small".parse(), Ok(Size::Named(NamedSize::Small))));
    assert!(matches!("large".parse(), Ok(Size::Token(text)) if text == "large"));
    let sizes = [Size::Token("small".into()), Size::Named(NamedSize::Small)];
    assert_eq!(sizes.into_iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn a_union_member_is_not_written_as_an_earlier_one() {
    assert_unchanged("<sample><switch>01</switch></sample>");
    assert_ne!("01".parse::<Switch>().unwrap(), Switch::Boolean(true));
}

#[test]
fn numbers_keep_every_digit() {
    let xml = r#"<line sku="A-001" amount="12345678901234567890.10"/>"#;
    assert_eq!(Line::from_xml(xml).unwrap().to_xml("line").unwrap(), xml);
    assert!("1".repeat(40).parse::<Integer>().unwrap() > Integer::from(u64::MAX));
}

#[test]
fn a_default_is_given_but_not_added() {
    let line = Line::from_xml(r#"<line sku="A-001" amount="1"/>"#).unwrap();
    assert_eq!((line.unit, line.unit()), (None, Unit::Piece));

    let label = Sample::from_xml("<sample><label/></sample>")
        .unwrap()
        .label
        .unwrap();
    assert_eq!((label.as_str(), label.is_default()), ("none", true));
    assert_unchanged("<sample><label/></sample>");
    assert_unchanged("<sample><label>none</label><ratio>0.50</ratio></sample>");
}

#[test]
fn a_date_can_hold_the_year_zero_but_a_document_of_xsd_1_0_cannot() {
    use xsdc_showcase::order::{Order, elements::ORDER};

    let line = Line::new("A-001".parse().unwrap(), 1.into());
    let order = Order::new("0000-01-01".parse().unwrap(), vec![line]);
    let refused = ORDER.to_xml(&order).unwrap_err();
    assert_eq!(refused.path(), Some("/order/@placed"));
}
