use xsdc_runtime::{
    AnyAttribute, AnyContent, AnyElement, Document, ErrorKind, QName, WriteOptions,
};
use xsdc_showcase::depot::depot::{Crate, Depot, elements::DEPOT};
use xsdc_showcase::depot::units::{Weight, WeightChoice};
use xsdc_showcase::shapes::{Note, NoteContent, Sample};

fn crate_number(number: i32) -> Crate {
    Crate::new(number, Weight::new(WeightChoice::Grams(5)))
}

#[test]
fn counts_and_keys_are_checked() {
    let depot = Depot::new([1, 2, 1, 3].map(crate_number).into());
    let error = DEPOT.validate(&depot).unwrap_err();
    assert_eq!(error.all().count(), 2, "{error:?}");
    let lines: Vec<_> = error.all().map(ToString::to_string).collect();
    assert_eq!(format!("{error:?}"), lines.join("\n"));
    assert_eq!(DEPOT.to_xml(&depot).unwrap_err().all().count(), 1);
    assert!(Depot::new(Vec::new()).validate().is_err());

    let unchecked = WriteOptions::new().validate(false);
    assert_eq!(
        depot
            .to_xml_with("depot", &unchecked)
            .unwrap()
            .matches("number=")
            .count(),
        4
    );
}

#[test]
fn only_a_whole_document_must_hold_what_it_refers_to() {
    let depot = Depot::new(vec![crate_number(1).with_next_to("elsewhere")]);
    depot.validate().unwrap();
    assert!(DEPOT.validate(&depot).is_err());
}

#[test]
fn a_value_that_would_read_back_differently_is_refused() {
    for (sample, rule) in [
        (Sample::new().with_token(" a"), "cvc-whiteSpace"),
        (
            Sample::new().with_words(vec!["a b".to_owned()]),
            "cvc-datatype-valid",
        ),
        (
            Sample::new().with_label(String::new().into()),
            "cvc-elt.5.1",
        ),
        (Sample::new().with_text("\u{1B}[2J"), "well-formed"),
        (Sample::new().with_text("\u{FFFF}"), "well-formed"),
    ] {
        let error = sample.to_xml("sample").unwrap_err();
        assert_eq!(error.rule(), rule, "{error}");
        assert!(error.path().unwrap().starts_with("/sample/"), "{error}");
        assert!(!error.to_string().contains('\u{1B}'));
        assert!(sample.validate().is_err());
    }
}

#[test]
fn no_value_or_name_becomes_markup() {
    let text = "]]></text><!-- &amp; \" ' \r\n\t\u{85}\u{2028}";
    let sample = Sample::new()
        .with_text(text)
        .with_any_attributes([AnyAttribute::new(QName::new(text, "a"), text)]);
    assert_eq!(
        Sample::from_xml(&sample.to_xml("sample").unwrap()).unwrap(),
        sample
    );

    let unchecked = WriteOptions::new().validate(false);
    assert!(sample.to_xml_with("a><b", &unchecked).is_err());
    assert!(
        sample
            .to_xml_with("a", &unchecked.clone().prefix("p=''", "urn:p"))
            .is_err()
    );
    for name in [
        QName::new("", "a b"),
        QName::new("", "xmlns"),
        QName::new("http://www.w3.org/2000/xmlns/", "p"),
    ] {
        let content = AnyContent::new().with_attribute(name, "");
        assert!(
            Sample::new()
                .with_open(content)
                .to_xml_with("sample", &unchecked)
                .is_err()
        );
    }
    let element = AnyElement::new(QName::new("urn:x", "a/><b"), "");
    assert!(
        Note::from_iter([NoteContent::Any(element)])
            .to_xml_with("note", &unchecked)
            .is_err()
    );
}

#[test]
fn qnames_get_the_prefixes_they_need() {
    let names = [
        QName::new("", "bare"),
        QName::new("urn:example:depot", "own"),
        QName::new("urn:other", "other"),
    ];
    for kind in &names {
        for scale in &names {
            let mut item = crate_number(1).with_kind(kind.clone());
            item.weight.scale = Some(scale.clone());
            let depot = Depot::new(vec![item]);
            assert_eq!(
                DEPOT.from_xml(&DEPOT.to_xml(&depot).unwrap()).unwrap(),
                depot
            );
        }
    }
}

#[test]
fn writing_indents_and_takes_the_callers_prefixes() {
    let options = WriteOptions::new()
        .indent(1)
        .prefix("d", "urn:example:depot")
        .prefix("", "urn:example:units");
    let mut written = Vec::new();
    DEPOT
        .write_with(
            &Document::new(Depot::new(vec![crate_number(1)])),
            &mut written,
            &options,
        )
        .unwrap();
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<d:depot xmlns:d="urn:example:depot" xmlns="urn:example:units">
 <d:crate number="1">
  <d:weight>
   <grams>5</grams>
  </d:weight>
 </d:crate>
</d:depot>
"#;
    assert_eq!(String::from_utf8(written).unwrap(), expected);

    let note = Note::from_iter([NoteContent::Em("a".into())]);
    assert_eq!(
        note.to_xml_with("note", &WriteOptions::new().indent(2))
            .unwrap(),
        "<note><em>a</em></note>"
    );
}

#[test]
fn a_full_output_is_an_error() {
    let written = DEPOT.write(&Depot::new(vec![crate_number(1)]), &mut [0; 50][..]);
    assert_eq!(written.unwrap_err().kind(), ErrorKind::Io);
}
