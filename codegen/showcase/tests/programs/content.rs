use xsdc_runtime::{NonEmpty, QName, ReadOptions};
use xsdc_showcase::shapes::*;

use super::{XSI, assert_unchanged, rewritten};

#[test]
fn children_are_filed_by_particle() {
    let xml = "<route><stop>a</stop><leg>1</leg><wait>2</wait><leg>3</leg><toll>4</toll>\
               <right/><left/><stop>b</stop></route>";
    let expected = Route::new("a", "b")
        .with_sequence([RouteSequence::new(1).with_wait(2), RouteSequence::new(3)])
        .with_choice(RouteChoice::Toll(NonEmpty::new(4)))
        .with_items([RouteItem::Right, RouteItem::Left]);
    assert_eq!(elements::ROUTE.from_xml(xml).unwrap(), expected);
    assert_eq!(expected.second_stop, "b");
    assert_unchanged(xml);
}

#[test]
fn any_children_that_the_engine_accepts_come_back_in_order() {
    let children = [
        "<stop>s</stop>",
        "<leg>1</leg>",
        "<wait>2</wait>",
        "<toll>3</toll>",
        "<free/>",
        "<left/>",
        "<right/>",
    ];
    let (mut random, mut valid) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..2000 {
        let middle: String = (0..random.usize(..5))
            .map(|_| children[random.usize(..children.len())])
            .collect();
        let xml = format!("<route><stop>a</stop>{middle}<stop>b</stop></route>");
        let is_valid = validate(xml.as_bytes(), &ReadOptions::new()).is_ok();
        assert_eq!(read(xml.as_bytes()).is_ok(), is_valid, "{xml}");
        if is_valid {
            assert_unchanged(&xml);
            valid += 1;
        }
    }
    assert!((500..1500).contains(&valid), "{valid}");
}

#[test]
fn derived_types_and_substitutes_keep_their_content() {
    let xml = format!(
        r#"<yard {XSI}><parked plate="a"/><parked xsi:type="Van" plate="b"><load>1</load></parked><towed plate="c"><load>2</load></towed></yard>"#
    );
    let expected: Yard = [
        ParkedElement::Parked(AnyVehicle::Vehicle(Vehicle::new("a"))),
        ParkedElement::Parked(AnyVehicle::Van(Van::new("b", 1))),
        ParkedElement::Towed(Van::new("c", 2)),
    ]
    .into_iter()
    .collect();
    assert_eq!(Yard::from_xml(&xml).unwrap(), expected);
    assert_unchanged(&xml);
}

#[test]
fn a_part_of_a_derived_type_is_not_cut_down_to_its_base() {
    let xml = format!(r#"<v {XSI} xsi:type="Van" plate="b"><load>1</load></v>"#);
    assert_eq!(
        Vehicle::from_xml(&xml).unwrap_err().rule(),
        "generated-type"
    );
}

#[test]
fn mixed_content_and_wildcards_keep_order_and_namespaces() {
    let xml = r#"<note xmlns:q="urn:q">a <![CDATA[<b>]]> <em>c</em><x xmlns="urn:x" y="q:z">d</x></note>"#;
    let note = Note::from_xml(xml).unwrap();
    let [
        NoteContent::Text(text),
        NoteContent::Em(_),
        NoteContent::Any(any),
    ] = note.content.as_slice()
    else {
        panic!("{note:?}");
    };
    assert_eq!(
        (text.as_str(), &any.name),
        ("a <b> ", &QName::new("urn:x", "x"))
    );
    assert_eq!(
        note.to_xml("note").unwrap(),
        r#"<note>a &lt;b&gt; <em>c</em><x xmlns="urn:x" xmlns:q="urn:q" y="q:z">d</x></note>"#
    );
}

#[test]
fn nil_keeps_its_attributes() {
    let xml = format!(r#"<sample {XSI}><depth probe="a" xsi:nil="true"/></sample>"#);
    assert!(Sample::from_xml(&xml).unwrap().depth.unwrap().is_nil());
    assert_unchanged(&xml);
}

#[test]
fn a_document_keeps_what_no_field_holds() {
    let xs = r#"xmlns:xs="http://www.w3.org/2001/XMLSchema""#;
    for body in [
        r#"<text xsi:type="xs:token">a</text>"#,
        r#"<text xsi:type="Quoted" by="b">a</text>"#,
        r#"<depth xsi:nil="false">1</depth>"#,
        r#"<open xsi:type="xs:int">01</open>"#,
    ] {
        assert_unchanged(&format!(
            r#"<sample {XSI} {xs} xsi:noNamespaceSchemaLocation="s.xsd">{body}</sample>"#
        ));
    }
    assert_unchanged(&format!(r#"<other {XSI} xsi:type="Percent">5</other>"#));
    assert_eq!(
        rewritten("<sample><text>a</text><switch>2</switch></sample>"),
        "<sample><switch>2</switch><text>a</text></sample>"
    );
}

#[test]
fn an_attribute_without_a_field_is_never_dropped_in_silence() {
    let xml = format!(r#"<sample {XSI}><text xsi:type="Quoted" by="b">a</text></sample>"#);
    assert!(
        Sample::from_xml(&xml)
            .unwrap_err()
            .to_string()
            .contains("`by` would be lost")
    );

    let mut document = elements::SAMPLE
        .read_with(xml.as_bytes(), &ReadOptions::new())
        .unwrap();
    document.root.text = Some("changed".to_owned());
    let written = elements::SAMPLE.write_with(&document, Vec::new(), &Default::default());
    assert!(
        written
            .unwrap_err()
            .to_string()
            .contains("`by` would be lost")
    );
}

#[test]
fn a_lenient_read_reports_what_it_skips() {
    let xml = "<yard colour='red'>\n<parked plate='a'/><boat><sail/></boat></yard>";
    assert!(Yard::from_xml(xml).is_err());
    let document = Yard::from_xml_with(xml, &ReadOptions::new().lenient(true)).unwrap();
    assert_eq!(document.root.parked.len(), 1);
    let lines: Vec<_> = document
        .skipped()
        .iter()
        .map(|skipped| skipped.line())
        .collect();
    assert_eq!(lines, [Some(1), Some(2)]);
}

#[test]
fn reading_gives_the_first_error_or_all() {
    let xml = "<sample>\n<share>101</share>\n<depth>x</depth></sample>";
    assert_eq!(read(xml.as_bytes()).unwrap_err().all().count(), 1);
    let error = read_with(xml.as_bytes(), &ReadOptions::new().all_errors(true)).unwrap_err();
    let places: Vec<_> = error
        .all()
        .map(|error| (error.line().unwrap(), error.path().unwrap()))
        .collect();
    assert_eq!(places, [(2, "/sample/share"), (3, "/sample/depth")]);
}
