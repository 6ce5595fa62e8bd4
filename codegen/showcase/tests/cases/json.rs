//! The form of JSON for APIs.

use serde::{Deserialize, Serialize};
use serde_json::json;
use xsdc_runtime::{Element, ElementContent, Json, Limits, ReadOptions, WriteOptions};
use xsdc_showcase::payment::{Account, elements::PAYMENT};
use xsdc_showcase::shapes::elements::{NOTE, PARKED, ROUTE, SAMPLE, TREE};

use crate::case;

#[track_caller]
fn check<T: ElementContent + PartialEq + std::fmt::Debug>(
    element: Element<T>,
    xml: &str,
    json: &str,
) {
    let value = element.from_xml(xml).unwrap();
    assert_eq!(element.to_json(&value).unwrap(), json);
    assert_eq!(element.from_json(json).unwrap(), value);
}

#[test]
fn it_has_the_schemas_spellings_and_keeps_infinity() {
    case!("json-schema-names");
    let xml = |name| String::from_utf8(case::file(name)).unwrap();
    check(
        case::elements::TRIP,
        &xml("valid-1.xml"),
        r#"{"tripID":1,"CARRIER_NAME":"a","travel.mode":"by-sea","Load":40,"Limit":2.5}"#,
    );
    check(
        case::elements::TRIP,
        &xml("valid-2.xml"),
        r#"{"CARRIER_NAME":"a","travel.mode":"AIR","Load":40,"Limit":"INF"}"#,
    );
}

#[test]
fn what_names_alone_cannot_say_has_a_key_with_a_dollar() {
    let xsi = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;
    check(
        SAMPLE,
        &format!("<sample {xsi}><words>a b</words><depth xsi:nil='true'/></sample>"),
        r#"{"words":["a","b"],"depth":null}"#,
    );
    check(
        SAMPLE,
        "<sample><depth probe='p'>3</depth><open><b/></open></sample>",
        r#"{"depth":{"probe":"p","$value":3},"open":{"$xml":"<open><b/></open>"}}"#,
    );
    check(
        PARKED,
        &format!("<parked {xsi} xsi:type='Van' plate='B'><load>1</load></parked>"),
        r#"{"$type":"Van","plate":"B","load":1}"#,
    );
    check(
        NOTE,
        "<note>a<em>b</em>c</note>",
        r#"{"$text":["a","c"],"em":["b"],"$order":["$text","em","$text"]}"#,
    );
    check(
        ROUTE,
        "<route><stop>a</stop><free/><stop>b</stop></route>",
        r#"{"stop":["a","b"],"free":{},"$order":["stop","free","stop"]}"#,
    );
}

#[test]
fn namesakes_and_prefixes_stay_apart() {
    case!("json-awkward");
    let nil =
        "<r xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><b>1</b><x i:nil='true'/></r>";
    check(
        case::elements::R,
        nil,
        r#"{"x":null,"b":1,"$order":["b","x"]}"#,
    );
    check(
        case::elements::R,
        "<r xmlns:p='urn:a' xmlns:n0='urn:b' a='p:x' n0:w='n0:y'><a>1</a></r>",
        r#"{"@a":"{urn:a}x","@{urn:b}w":"n0:y","@xmlns:n0":"urn:b","a":1}"#,
    );
}

#[test]
fn numbers_keep_their_digits_and_may_be_strings() {
    let json = |amount| {
        format!(
            r#"{{"version":2,"to":{{"other":"x"}},"amount":{{"currency":"EUR","$value":{amount}}}}}"#
        )
    };
    let payment = PAYMENT.from_json(&json("12345678901234567890.10")).unwrap();
    assert_eq!(
        PAYMENT.to_json(&payment).unwrap(),
        json("12345678901234567890.10")
    );
    assert_eq!(
        PAYMENT
            .from_json(&json("\"12345678901234567890.10\""))
            .unwrap(),
        payment
    );
}

#[test]
fn a_number_counts_by_its_value() {
    let read = |version: &str, amount: &str| {
        let amount = format!(r#"{{"currency":"EUR","$value":{amount}}}"#);
        let json = format!(r#"{{"version":{version},"to":{{"other":"x"}},"amount":{amount}}}"#);
        PAYMENT
            .from_json(&json)
            .map(|it| it.amount.value.to_string())
            .ok()
    };
    assert_eq!(read("2.0", "1e-7").unwrap(), "0.0000001");
    assert_eq!(read("20e-1", "-15E+2").unwrap(), "-1500");
    for (version, amount) in [
        ("2.5", "1"),
        ("\"2.0\"", "1"),
        ("2", "1e401"),
        ("2", "1e99999"),
    ] {
        assert_eq!(read(version, amount), None, "{version} {amount}");
    }
}

#[test]
fn whatever_would_be_lost_is_refused() {
    for (json, expected) in [
        (
            "{\n\"to\":{\"IBAN\":\"x\"}}",
            "2:14: /payment/to: the type has no such key: \"IBAN\"; expected one of iban, other",
        ),
        (r#"{"version":2,"version":2}"#, "this key is given twice"),
        (r#"{"remark":"a"}"#, "expected an array"),
        (
            r#"{"remark":["a",{"b":1}]}"#,
            "/payment/remark[2]: the type has no such key",
        ),
        (
            r#"{"remark":["a"],"$order":[]}"#,
            "must name each child once",
        ),
        (
            r#"{"version":2,"to":{"iban":"x"}}"#,
            "1:27: /payment/to/iban: ",
        ),
        ("{", "1:2: the JSON ends too early"),
        ("{\"é\":1,}", "1:8: this is no JSON"),
        (r#"{"version":02}"#, "expected a value"),
        (r#"{"version":2} 1"#, "expected the end of the text"),
        (r#"{"remark":["\q"]}"#, "only the escapes of JSON"),
        (r#"{"version":2,"to":{"other":"\u0000"}}"#, "U+0000"),
        (r#"{"to":{"other":1.10}}"#, "expected a string"),
        (r#"{"to":{"other":{}}}"#, "expected a value"),
        (r#"{"@{}version":"2"}"#, "the type has no such key"),
    ] {
        let error = PAYMENT.from_json(json).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(SAMPLE.from_json(r#"{"label":""}"#).is_err());
    assert!(SAMPLE.from_json(r#"{"words":["a b"]}"#).is_err());
    assert!(
        SAMPLE
            .from_json(r#"{"open":{"$xml":"<!DOCTYPE open><open/>"}}"#)
            .is_err()
    );
    let deep = format!("{}{{}}{}", r#"{"tree":"#.repeat(1000), "}".repeat(1000));
    assert_eq!(TREE.from_json(&deep).unwrap_err().rule(), "depth");
}

#[test]
fn any_struct_goes_through_serde_in_this_form() {
    let accounts: Vec<Json<Account>> = serde_json::from_str(r#"[{"other": "cash"}]"#).unwrap();
    assert_eq!(accounts[0].0.as_other(), Some("cash"));
    assert_eq!(
        serde_json::to_string(&accounts).unwrap(),
        r#"[{"other":"cash"}]"#
    );
    assert!(serde_json::from_str::<Json<Account>>(r#"{"Other": "cash"}"#).is_err());
}

#[test]
fn other_serde_types_can_hold_this_form() {
    case!("json-amounts");
    use case::Pay;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Event {
        Paid {
            pay: Json<Pay>,
        },
        Flat {
            id: u32,
            #[serde(flatten)]
            pay: Json<Pay>,
        },
    }

    let amounts = "<amount>1234567890123.45678</amount><amount>100.10</amount><amount>9007199254740993</amount>";
    let pay = Pay::from_xml(&format!(
        "<pay rate='118.95599861093065' fee='1.50'>{amounts}</pay>"
    ))
    .unwrap();
    let value = json!({"rate": 118.95599861093065, "fee": "1.50", "amount": ["1234567890123.45678", 100.1, "9007199254740993"]});
    let pay = Json(pay);
    assert_eq!(json!(pay), value);
    assert_eq!(serde_json::from_value::<Json<Pay>>(value).unwrap(), pay);
    assert!(
        serde_json::to_string_pretty(&pay)
            .unwrap()
            .contains("\n    100.1,\n")
    );
    for event in [Event::Paid { pay: pay.clone() }, Event::Flat { id: 1, pay }] {
        let text = serde_json::to_string(&event).unwrap();
        assert_eq!(
            serde_json::from_str::<Event>(&text).unwrap(),
            event,
            "{text}"
        );
    }

    // The digits are exact where serde_json still has them, and refused where it has made a double.
    let exact = r#"{"amount":[1234567890123.45678]}"#;
    for Json(pay) in [
        serde_json::from_str::<Json<Pay>>(exact).unwrap(),
        serde_json::from_reader(exact.as_bytes()).unwrap(),
    ] {
        assert_eq!(pay.amount[0].to_string(), "1234567890123.45678");
    }
    for error in [
        serde_json::from_value::<Json<Pay>>(exact.parse().unwrap()).unwrap_err(),
        serde_json::from_str::<Event>(&format!(r#"{{"kind":"Paid","pay":{exact}}}"#)).unwrap_err(),
        serde_json::from_value::<Json<Pay>>(
            r#"{"amount":[100000000000000000001]}"#.parse().unwrap(),
        )
        .unwrap_err(),
    ] {
        assert!(
            error.to_string().contains("may have been rounded"),
            "{error}"
        );
    }
}

#[test]
fn xml_counts_only_where_the_schema_leaves_the_content_open() {
    case!("json-amounts");
    use case::elements::{PAY, TWICE};
    for json in [
        r#"{"$xml":"<pay><amount>5</amount></pay>"}"#,
        r#"{"amount":[{"$xml":"<amount>5</amount>"}]}"#,
        r#"{"amount":[1],"$any":["<amount>5</amount>"]}"#,
    ] {
        assert_eq!(PAY.from_json(json).unwrap_err().rule(), "json", "{json}");
    }
    check(
        TWICE,
        "<twice><a>1</a><a>2<!--c--></a></twice>",
        r#"{"a":1,"$any":["<a>2<!--c--></a>"]}"#,
    );
    assert!(TWICE.from_json(r#"{"$any":["<a>2</a>"]}"#).is_err());
}

#[test]
fn it_takes_the_options_of_xml() {
    let json = "{\"label\": \"a\", \"colour\": {\"r\": 1},\n\"ratio\": 0.5, \"word\": [\"b\"]}";
    let options = ReadOptions::new()
        .lenient(true)
        .mend_values(true)
        .mend_name("word", "words");
    let sample = SAMPLE.from_json_with(json, &options).unwrap();
    let notes = Vec::from_iter(
        sample
            .skipped()
            .iter()
            .map(|note| (note.line(), note.rule())),
    );
    assert_eq!(notes, [(Some(1), "json"), (Some(2), "mended-name")]);
    let indented = SAMPLE
        .to_json_with(&sample.root, &WriteOptions::new().indent(1))
        .unwrap();
    assert_eq!(
        indented,
        "{\n \"words\": [\n  \"b\"\n ],\n \"label\": \"a\",\n \"ratio\": 0.50\n}"
    );
    let mended = SAMPLE
        .from_json_with(r#"{"share": "much"}"#, &options)
        .unwrap();
    assert_eq!((mended.skipped().len(), mended.root.share), (1, None));

    let shallow = ReadOptions::new().limits(Limits::new().depth(1));
    assert_eq!(
        TREE.from_json_with(r#"{"tree":{}}"#, &shallow)
            .unwrap_err()
            .rule(),
        "depth"
    );
    let all = ReadOptions::new().all_errors(true);
    let errors = SAMPLE
        .from_json_with(r#"{"ratio":"a","share":"b"}"#, &all)
        .unwrap_err();
    assert_eq!(errors.all().count(), 2);
}

/// Takes a valid document of any of the sampled schemas through JSON.
pub fn reads_back(xml: &str) {
    use xsdc_showcase::{
        booking::elements::{BOOKING, BOOKINGS},
        shapes::elements::{TOWED, YARD},
        trail::elements::TRAIL,
    };
    macro_rules! with_one_of {
        ($($element:expr),*) => {$(
            if let Ok(value) = $element.from_xml(xml) {
                let json = $element.to_json(&value).unwrap();
                return assert_eq!($element.from_json(&json).expect(&json), value, "{json}");
            }
        )*};
    }
    with_one_of!(
        PARKED, TOWED, BOOKING, SAMPLE, ROUTE, NOTE, YARD, TREE, PAYMENT, TRAIL, BOOKINGS
    );
    panic!("no root reads {xml}");
}
