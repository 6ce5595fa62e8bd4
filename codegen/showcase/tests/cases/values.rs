//! Values that would change in silence if they were written plainly.

use xsdc_runtime::{AnyAttribute, AnyElement, Limits, ReadOptions, WriteOptions};

use crate::{case, written};

#[test]
fn a_default_that_moves_is_written_out() {
    case!("defaulted-loses-value");
    let mut value = case::P::from_xml("<p><low/><high/></p>").unwrap();
    let edited = serde_json::to_string(&value)
        .unwrap()
        .replace("\"value\":1,", "\"value\":7,");
    value.low = value.high;
    assert_eq!(value.to_xml("p").unwrap(), "<p><low>100</low><high/></p>");
    assert_eq!(
        serde_json::from_str::<case::P>(&edited)
            .unwrap()
            .to_xml("p")
            .unwrap(),
        "<p><low>7</low><high/></p>"
    );
}

#[test]
fn untyped_content_stays_empty_in_spite_of_a_default() {
    case!("default-of-mixed-or-untyped");
    let value = case::P::from_xml("<p><note/></p>").unwrap();
    assert_eq!(
        (value.note.text(), value.to_xml("p").unwrap()),
        ("".into(), "<p><note/></p>".into())
    );
}

#[test]
fn a_fixed_time_keeps_its_zone() {
    case!("fixed-respelled");
    let xml = String::from_utf8(case::file("valid-1.xml")).unwrap();
    let mut bytes = Vec::new();
    case::write(&case::read(xml.as_bytes()).unwrap(), &mut bytes).unwrap();
    assert!(
        String::from_utf8(bytes)
            .unwrap()
            .contains(">13:00:00+01:00<")
    );
}

#[test]
fn a_fixed_value_is_compared_as_a_value_under_another_type() {
    case!("fixed-with-xsi-type");
    case::read(&case::file("valid-1.xml")[..]).unwrap();
    assert_eq!(
        case::read(&case::file("invalid-1.xml")[..])
            .unwrap_err()
            .rule(),
        "cvc-elt.5.2.2.2.2"
    );
}

#[test]
fn infinity_survives_json() {
    case!("serde-json-loses-inf");
    for text in ["INF", "-INF", "NaN", "2.5"] {
        let xml = format!("<p max=\"{text}\"/>");
        let json = serde_json::to_string(&case::P::from_xml(&xml).unwrap()).unwrap();
        assert_eq!(
            serde_json::from_str::<case::P>(&json)
                .unwrap()
                .to_xml("p")
                .unwrap(),
            xml
        );
    }
    assert_eq!(
        serde_json::from_str::<case::P>(r#"{"max":null}"#)
            .unwrap()
            .max,
        None
    );
}

#[test]
fn a_document_within_the_depth_reads_or_names_the_limit_to_raise() {
    case!("stack-limit-in-debug");
    let xml = "<n>".repeat(256) + &"</n>".repeat(256);
    if let Err(error) = case::read(xml.as_bytes()) {
        assert!(
            error.to_string().contains("the `stack_bytes` limit is"),
            "{error}"
        );
    }
    let options = ReadOptions::new().limits(Limits::new().stack_bytes(8 << 20));
    let read = move || case::read_with(xml.as_bytes(), &options).is_ok();
    assert!(
        std::thread::Builder::new()
            .stack_size(16 << 20)
            .spawn(read)
            .unwrap()
            .join()
            .unwrap()
    );
}

#[test]
fn the_type_that_a_document_names_picks_the_member_of_a_union() {
    case!("union-xsi-type-changes-value");
    let mut value = case::elements::Z
        .read(&case::file("valid-1.xml")[..])
        .unwrap();
    assert!(matches!(&value.zip[0], case::U::String(text) if text == "01234"));
    value.zip.remove(0);
    let again = case::elements::Z
        .from_xml(&case::elements::Z.to_xml(&value).unwrap())
        .unwrap();
    assert!(matches!(&again.zip[..], [case::U::String(text)] if text == "00501"));
}

#[test]
fn a_value_never_slides_into_another_field() {
    case!("value-moves-to-other-field");
    let (mut element, mut attribute) = (case::W::default(), case::W::default());
    element.any.push(AnyElement::new("a".parse().unwrap(), "1"));
    attribute
        .any_attributes
        .push(AnyAttribute::new("k".parse().unwrap(), "2"));
    for verdict in [
        case::Two::new(vec![1]).with_second_a(2).validate(),
        element.validate(),
        attribute.validate(),
    ] {
        assert_eq!(verdict.unwrap_err().rule(), "round-trip");
    }
}

#[test]
fn a_type_never_jumps_to_a_sibling() {
    case!("xsi-type-moves-to-sibling");
    use case::elements::K;
    let mut document = K
        .read_with(&case::file("valid-1.xml")[..], &ReadOptions::new())
        .unwrap();
    document.root.v.remove(0);
    assert!(
        !written(K, &document, &WriteOptions::new())
            .unwrap()
            .contains("xs:string")
    );
    let error = K.read(&case::file("valid-2.xml")[..]).unwrap_err();
    assert!(error.to_string().contains("would be lost"), "{error}");
}

#[test]
fn a_fixed_value_with_names_has_the_schemas_spelling() {
    case!("fixed-with-names");
    let value = case::elements::R
        .from_xml("<r xmlns:q='urn:p'>q:a 4 q:b</r>")
        .unwrap();
    let xml = case::elements::R.to_xml(&value).unwrap();
    assert!(xml.contains(":a 4.0 "), "{xml}");
    assert_eq!(case::elements::R.from_xml(&xml).unwrap(), value);
}

#[test]
fn a_precision_rounds_a_generated_number() {
    case!("storage");
    let price: case::Price = "1234.567".parse().unwrap();
    let share: case::Share = "0.126".parse().unwrap();
    let size: case::Size = "1234.5".parse().unwrap();
    assert_eq!(
        format!("{price:.2} {share:.2} {size:>9.2}"),
        "1234.57 0.13   1234.50"
    );
}
