use xsdc_runtime::{Parsed, QName};
use xsdc_showcase::Article;

use xsdc_showcase::{customised, ordered_shapes, shapes_with_serde};

use super::XSI;

#[test]
fn renamed_and_mapped_types_read_and_write() {
    let xml = r#"<line sku="A-007" amount="1.5" unit="kg"/>"#;
    // A struct literal compiles only because the types are exhaustive.
    let position = customised::Position {
        article: Article(7),
        amount: Parsed(1.5),
        unit: Some(customised::Unit::Kilogram),
    };
    assert_eq!(customised::Position::from_xml(xml).unwrap(), position);
    assert_eq!(position.to_xml("line").unwrap(), xml);

    let too_long = customised::Position::new(Article(1234), Parsed(1.0));
    assert_eq!(too_long.validate().unwrap_err().rule(), "cvc-pattern-valid");
    let refused = customised::Position::from_xml(r#"<line sku="B-007" amount="1"/>"#).unwrap_err();
    assert_eq!((refused.rule(), refused.line()), ("user-type", Some(1)));
}

#[test]
fn a_root_that_was_not_chosen_is_refused() {
    let xml = r#"<order placed="2024-05-01"><line sku="A-007" amount="1"/></order>"#;
    assert_eq!(
        customised::read(xml.as_bytes()).unwrap_err().rule(),
        "generated-type"
    );
}

#[test]
fn one_crate_uses_the_types_of_another() {
    mod on_units {
        include!(concat!(env!("OUT_DIR"), "/on_units.rs"));
    }
    use on_units::{Crate, Depot, elements::DEPOT};
    use xsdc_showcase::units::{Grade, Weight, WeightChoice};

    let weight = Weight::new(WeightChoice::Grade(Grade::Heavy));
    let weight = weight.with_scale(QName::new("urn:x", "y"));
    let depot = Depot::new(vec![Crate::new(1, weight)]);
    let xml = DEPOT.to_xml(&depot).unwrap();
    assert_eq!(DEPOT.from_xml(&xml).unwrap(), depot);
}

#[test]
#[should_panic = "the mapped type `Weight` was generated from another version of its schema"]
fn the_types_of_another_crate_must_come_from_the_same_schema() {
    mod on_older_units {
        include!(concat!(env!("OUT_DIR"), "/on_older_units.rs"));
    }
    // These would be filed as grams.
    let xml = r#"<depot xmlns="urn:example:depot"><crate number="1">
      <weight><ounces xmlns="urn:example:units">5</ounces></weight></crate></depot>"#;
    let _ = on_older_units::read(xml.as_bytes());
}

#[test]
fn further_derives_apply() {
    assert!(ordered_shapes::RouteItem::Left < ordered_shapes::RouteItem::Right);
}

#[test]
fn serde_goes_both_ways_and_makes_no_invalid_value() {
    for xml in [
        format!(
            r#"<sample {XSI}><switch>01</switch><label/><depth xsi:nil="true"/><open a="b">c<d/></open></sample>"#
        ),
        "<route><stop>a</stop><toll>4</toll><left/><stop>b</stop></route>".to_owned(),
    ] {
        let root = shapes_with_serde::read(xml.as_bytes()).unwrap().root;
        let json = serde_json::to_string(&root).unwrap();
        assert_eq!(
            serde_json::from_str::<shapes_with_serde::RootElement>(&json).unwrap(),
            root
        );
    }
    let sample = |json| serde_json::from_str::<shapes_with_serde::Sample>(json);
    assert_eq!(*sample(r#"{"share": "5"}"#).unwrap().share.unwrap(), 5);
    assert!(sample(r#"{"share": "101"}"#).is_err());
}
