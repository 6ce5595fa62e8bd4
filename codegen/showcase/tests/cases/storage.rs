//! Serde's storage form, in each format that the manual names.

use crate::case;

case!("storage");
use case::elements::{POSTCODE, RECORD};
use case::{Code, Postcode, Record, Size};

/// `Debug` tells apart what `==` does not: the members of a union, and the two zeros.
#[track_caller]
fn reads_back(record: &Record) {
    let copies: [Record; 5] = [
        serde_json::from_str(&serde_json::to_string(record).unwrap()).unwrap(),
        serde_json::from_value(serde_json::to_value(record).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(record).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(record).unwrap()).unwrap(),
        bincode::deserialize(&bincode::serialize(record).unwrap()).unwrap(),
    ];
    for copy in copies {
        assert_eq!(format!("{copy:?}"), format!("{record:?}"));
    }
}

fn record() -> Record {
    RECORD.from_xml("<record><a>1</a></record>").unwrap()
}

#[test]
fn every_kind_of_holder_reads_back() {
    for content in [
        "<b>1</b><b>2</b>",
        "<a xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/>",
        "<a>1</a><size>7</size><x xmlns='urn:x' y='1'>text<z/></x>",
    ] {
        reads_back(
            &RECORD
                .from_xml(&format!("<record>{content}</record>"))
                .unwrap(),
        );
    }
    assert!(serde_json::from_str::<Record>(r#"{"choice":{"B":[]}}"#).is_err());
}

#[test]
fn every_float_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let known = [
        (118.95599861093065, 7.038531e-26),
        (-0.0, f32::MAX),
        (f64::INFINITY, f32::NAN),
    ];
    let any = (0..500).map(|_| {
        (
            f64::from_bits(random.u64(..)),
            f32::from_bits(random.u32(..)),
        )
    });
    for (wide, narrow) in known.into_iter().chain(any) {
        reads_back(&record().with_wide(wide).with_narrow(narrow));
    }
}

#[test]
fn a_union_keeps_its_member() {
    let text = |text: &str| Size::Code(Code::String(text.into()));
    let mut record = record();
    record.size = vec![
        text("01234"),
        text(" 5 "),
        text("word"),
        Size::Code(Code::Int(500)),
    ];
    record.size.push(Size::Listed("auto".parse().unwrap()));
    reads_back(&record);
    assert_eq!(serde_json::to_string(&text("word")).unwrap(), r#""word""#);
    assert_eq!(
        serde_json::to_string(&text("5")).unwrap(),
        "\"\u{FFFF}2.2 5\""
    );
    assert!(serde_json::to_string(&text("\0")).is_err());
    for forged in ["1 5", "4 5", "0 5", "1.1 500"] {
        assert!(serde_json::from_str::<Size>(&format!("\"\u{FFFF}{forged}\"")).is_err());
    }
}

#[test]
fn a_union_under_a_pattern_keeps_its_member() {
    let as_string = "xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:type='xs:string'
        xmlns:xs='http://www.w3.org/2001/XMLSchema'";
    for (attributes, text, member, stored) in [
        (as_string, "01234", r#"String("01234")"#, "\u{FFFF}2 01234"),
        ("", "01234", "Int(1234)", "01234"),
        ("", "AB123", r#"String("AB123")"#, "AB123"),
    ] {
        let xml = format!("<postcode {attributes}>{text}</postcode>");
        let value = POSTCODE.from_xml(&xml).unwrap();
        assert_eq!(serde_json::to_value(&value).unwrap(), stored);
        let restored: Postcode = serde_json::from_value(stored.into()).unwrap();
        let reread = POSTCODE.from_xml(&POSTCODE.to_xml(&value).unwrap());
        for copy in [value, restored, reread.unwrap()] {
            assert_eq!(format!("{:?}", *copy), member);
            assert_eq!(copy.to_string(), text);
        }

        let (document, mut written) = (case::read(xml.as_bytes()).unwrap(), Vec::new());
        case::write(&document, &mut written).unwrap();
        let copy = case::read(&written[..]).unwrap();
        assert_eq!(format!("{:?}", copy.root), format!("{:?}", document.root));
    }
}

#[test]
fn what_would_be_lost_is_refused() {
    let bindings = r#""bindings":{"default":"","prefixes":[]}"#;
    let any = format!(
        r#""any":{{"name":"x","content":{{"attributes":[],"children":[],{bindings},"text":1}}}}"#
    );
    for (entry, message) in [
        (r#""wdie":1"#, "unknown field `wdie`"),
        (&any, "unknown field `text`"),
        (r#""narrow":1e60"#, "too large"),
        (r#""wide":"1e400""#, "too large"),
    ] {
        let json = format!(r#"{{"choice":{{"B":[1]}},{entry}}}"#);
        let error = serde_json::from_str::<Record>(&json).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
