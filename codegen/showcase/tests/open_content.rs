//! Generated code for the structures of XSD 1.1.

use xsdc_runtime::{AnyElement, OpenElement, QName, ReadOptions};
use xsdc_showcase::trail::{self, NoteContent, Stop, Trail};

const TRAIL: &str = "<trail xmlns:x='urn:x'><x:a/><name>Ridge</name><x:b><name/></x:b><x:c/>\
    <stop><sight>lake</sight><rest>PT5M</rest><sight>hut</sight><x:d/></stop>\
    <note>Mind <x:e/> the <warning>ice</warning></note><x:f/></trail>";

fn other(namespace: &str, local: &str) -> OpenElement {
    AnyElement::new(QName::new(namespace, local), "").into()
}

fn places(open: &[OpenElement]) -> Vec<(&str, Option<usize>)> {
    open.iter()
        .map(|own| (own.element.name.local(), own.before))
        .collect()
}

#[test]
fn open_content_keeps_its_place() {
    let trail = Trail::from_xml(TRAIL).unwrap();
    assert_eq!(
        places(&trail.open_content),
        [("a", Some(0)), ("b", Some(1)), ("c", Some(1)), ("f", None)]
    );
    assert_eq!(places(&trail.stop[0].open_content), [("d", None)]);
    assert_eq!(trail.stop[0].sight, ["lake", "hut"]);
    assert!(matches!(
        trail.note.as_ref().unwrap().content[1],
        NoteContent::Open(_)
    ));
    assert_eq!(
        Trail::from_xml(&trail.to_xml("trail").unwrap()).unwrap(),
        trail
    );
    let json = serde_json::to_string(&trail).unwrap();
    assert_eq!(serde_json::from_str::<Trail>(&json).unwrap(), trail);
}

#[test]
fn writing_refuses_what_would_not_read_back_as_open_content() {
    let stop = || Stop::new("PT5M".parse().unwrap());
    stop()
        .with_open_content([other("urn:x", "a").with_before(7)])
        .validate()
        .unwrap();
    for (open, rule) in [
        (other("urn:x", "a").with_before(0), "cvc-complex-type.2.4"),
        (other("", "a"), "cvc-complex-type.2.4"),
        (other("", "sight"), "round-trip"),
    ] {
        assert_eq!(
            stop()
                .with_open_content([open])
                .validate()
                .unwrap_err()
                .rule(),
            rule
        );
    }
}

#[test]
fn writing_checks_the_parts_of_dates_and_durations() {
    assert!(Stop::new("P1M".parse().unwrap()).validate().is_err());
    let starting = |start: &str| {
        Trail::new("Ridge")
            .with_start(start.parse().unwrap())
            .validate()
    };
    starting("0000-01-01T00:00:00Z").unwrap();
    assert_eq!(
        starting("2000-01-01T00:00:00").unwrap_err().rule(),
        "cvc-explicitTimezone-valid"
    );
}

#[test]
fn the_kept_source_changes_only_where_the_value_does() {
    let options = ReadOptions::new().keep_source(true);
    let mut document = trail::read_with(TRAIL.as_bytes(), &options).unwrap();
    let trail::RootElement::Trail(root) = &mut document.root else {
        panic!()
    };
    root.name = "Valley".to_owned();
    root.open_content.remove(2);
    let mut written = Vec::new();
    trail::write(&document, &mut written).unwrap();
    assert_eq!(
        String::from_utf8(written).unwrap(),
        TRAIL.replace("Ridge", "Valley").replace("<x:c/>", "")
    );
}

#[test]
fn the_mender_reorders_around_open_content() {
    let untidy =
        "<trail xmlns:x='urn:x'><stop><rest>PT5M</rest></stop><x:a/><name>Ridge</name></trail>";
    let mended = Trail::from_xml_with(untidy, &ReadOptions::new().mend_order(true))
        .unwrap()
        .root;
    assert_eq!((mended.name.as_str(), mended.stop.len()), ("Ridge", 1));
    assert_eq!(places(&mended.open_content), [("a", None)]);
}

#[test]
fn a_stream_gives_each_child_its_own_open_content() {
    let mut stream = trail::elements::TRAIL
        .stream(TRAIL.as_bytes(), &ReadOptions::new())
        .unwrap();
    let stops: Vec<Stop> = stream.each("stop").collect::<Result<_, _>>().unwrap();
    assert_eq!(stops, Trail::from_xml(TRAIL).unwrap().stop);
}
