//! What partners send.

use xsdc_runtime::{AnyContent, AnyElement, Document, ReadOptions, WriteOptions};
use xsdc_showcase::order::elements::ORDER;
use xsdc_showcase::payment::elements::PAYMENT;

use crate::case;

fn places<T>(document: &Document<T>) -> Vec<(u64, u64, &str)> {
    let notes = document.skipped().iter();
    notes
        .map(|note| {
            (
                note.line().unwrap(),
                note.column().unwrap(),
                note.indexed_path().unwrap(),
            )
        })
        .collect()
}

fn every_mend() -> ReadOptions {
    ReadOptions::new()
        .lenient(true)
        .mend_namespace("")
        .mend_values(true)
        .mend_order(true)
}

#[test]
fn an_empty_optional_value_is_absent() {
    case!("lenient-empty-number");
    let read = |options| case::elements::PLOT.read_with(&case::file("invalid-1.xml")[..], &options);
    assert!(read(ReadOptions::new().lenient(true)).is_err());
    let plot = read(ReadOptions::new().mend_values(true)).unwrap();
    assert_eq!(
        plot.root,
        case::elements::PLOT
            .read(&case::file("valid-1.xml")[..])
            .unwrap()
    );
    assert_eq!(
        places(&plot),
        [(1, 21, "/plot/area"), (1, 28, "/plot/sold")]
    );
}

#[test]
fn nil_is_absent_where_the_schema_does_not_allow_it() {
    case!("lenient-empty-number");
    let xml = "<plot xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><name>a</name><sold i:nil='true'/></plot>";
    let plot = case::elements::PLOT
        .read_with(xml.as_bytes(), &every_mend())
        .unwrap();
    assert_eq!((&plot.root.sold, plot.skipped().len()), (&None, 1));
}

#[test]
fn an_empty_value_is_absent_but_no_value_is_ever_invented() {
    let read = |line| {
        ORDER.read_with(
            format!("<order placed='2025-03-01'>{line}</order>").as_bytes(),
            &every_mend(),
        )
    };
    let order =
        read("<line sku='A-100' amount='1'/><line sku='A-100' amount='1' unit=''/>").unwrap();
    assert_eq!(order.root.line[1].unit, None);
    assert_eq!(places(&order)[0].2, "/order/line[2]/@unit");
    // Taken as absent, a box would be read as the default, which is a piece.
    let error = read("<line sku='A-100' amount='1' unit='box'/>").unwrap_err();
    assert_eq!(error.value(), Some("box"));
    let error = read("<line sku='A-100' amount=''/>").unwrap_err();
    assert_eq!(error.indexed_path(), Some("/order/line[1]/@amount"));
}

#[test]
fn unknown_children_and_another_order() {
    case!("lenient-unknown-and-order");
    let read = |file, options| case::elements::COMIC.read_with(&case::file(file)[..], &options);
    let comic = read("invalid-1.xml", ReadOptions::new().lenient(true)).unwrap();
    assert_eq!(
        (comic.root.series.as_deref(), comic.skipped().len()),
        (Some("b"), 1)
    );
    assert!(read("invalid-2.xml", ReadOptions::new().lenient(true)).is_err());
    let comic = read("invalid-2.xml", ReadOptions::new().mend_order(true)).unwrap();
    assert_eq!(
        comic.root,
        read("valid-1.xml", ReadOptions::new()).unwrap().root
    );
    assert!(!comic.skipped().is_empty());
}

#[test]
fn no_namespace_or_another() {
    case!("lenient-wrong-namespace");
    let read = |file, options| case::elements::REPORT.read_with(&case::file(file)[..], &options);
    let expected = read("valid-1.xml", ReadOptions::new()).unwrap().root;
    for (file, namespace) in [
        ("invalid-1.xml", ""),
        ("invalid-2.xml", "urn:t:report:2"),
        ("invalid-3.xml", ""),
    ] {
        assert!(read(file, ReadOptions::new().mend_namespace("urn:other")).is_err());
        let report = read(
            file,
            ReadOptions::new().lenient(true).mend_namespace(namespace),
        )
        .unwrap();
        assert_eq!(report.root, expected);
        assert!(!report.skipped().is_empty());
    }
}

#[test]
fn an_error_after_mending_points_into_the_text_as_it_came() {
    let xml =
        "<payment version='2'>\n<amount currency='EUR'>x</amount>\n<to><other/></to>\n</payment>";
    let error = PAYMENT
        .read_with(xml.as_bytes(), &every_mend())
        .unwrap_err();
    assert_eq!(error.value(), Some("x"), "{error}");
    assert_eq!(
        (error.line(), error.path()),
        (Some(2), Some("/payment/amount"))
    );
}

#[test]
fn a_payload_in_an_envelope() {
    case!("payload-in-envelope");
    let file = case::file("enveloped.xml");
    assert!(case::elements::PONG.read(&file[..]).is_err());
    let pong = case::elements::PONG
        .read_with(&file[..], &ReadOptions::new().in_envelope(true))
        .unwrap()
        .root;
    assert_eq!(pong.answer.text(), "7");
    let any = case::elements::PONG.to_any(&pong).unwrap();
    assert!(any.to_string().contains(r#"xsi:type="d:int""#), "{any}");
    assert_eq!(case::elements::PONG.from_any(&any).unwrap(), pong);

    let xml = case::elements::PONG
        .to_xml(&case::Pong::new(AnyContent::typed(7)))
        .unwrap();
    assert!(xml.contains(r#"xsi:type="xs:int">7<"#), "{xml}");
}

#[test]
fn typed_content_in_a_wildcard() {
    case!("wildcard-typed-content");
    use case::elements::{COMMAND, LOOKUP};
    let command = COMMAND.read(&case::file("valid-1.xml")[..]).unwrap();
    assert_eq!(LOOKUP.from_any(&command.any).unwrap().name, "a");
    assert_eq!(LOOKUP.to_any(&case::Lookup::new("a")).unwrap(), command.any);
    assert!(COMMAND.from_any(&command.any).is_err());
    assert!(COMMAND.read(&case::file("invalid-1.xml")[..]).is_err());
    assert_eq!(
        command.any.to_string().parse::<AnyElement>().unwrap(),
        command.any
    );

    let mut bytes = Vec::new();
    let mut stream = COMMAND.stream_to(&mut bytes, &WriteOptions::new());
    stream.write("lookup", &case::Lookup::new("a")).unwrap();
    stream.finish().unwrap();
    assert_eq!(COMMAND.read(&bytes[..]).unwrap(), command);
}

#[test]
fn documents_in_a_row() {
    case!("output-prolog");
    let two = "<memo><to>a</to><body>1</body></memo>\n<?xml version='1.0'?><memo><to>b</to><body>2</body></memo>\n";
    let memos = case::elements::MEMO.read_each(two.as_bytes(), &ReadOptions::new());
    assert_eq!(
        memos.map(|memo| memo.unwrap().root.to).collect::<Vec<_>>(),
        ["a", "b"]
    );
}

#[test]
fn streams_take_what_cannot_move_between_threads() {
    let xml = "<order placed='2025-03-01'><line sku='A-100' amount='1'/></order>";
    let input = std::io::Cursor::new(std::rc::Rc::<[u8]>::from(xml.as_bytes()));
    let mut bytes = Vec::new();
    let output: &mut dyn std::io::Write = &mut bytes;
    let mut reader = ORDER.stream(input, &ReadOptions::new()).unwrap();
    let mut writer = ORDER.stream_to(output, &WriteOptions::new());
    writer.attributes(reader.attributes()).unwrap();
    let line: xsdc_showcase::order::Line = reader.read().unwrap();
    writer.write("line", &line).unwrap();
    reader.finish().and(writer.finish()).unwrap();
    assert_eq!(ORDER.read(&bytes[..]).unwrap().line, [line]);
}

#[test]
fn streams_move_between_threads() {
    let xml = "<order placed='2025-03-01'><line sku='A-100' amount='1'/></order>";
    let mut bytes = Vec::new();
    let mut reader = ORDER.stream(xml.as_bytes(), &ReadOptions::new()).unwrap();
    let mut writer = ORDER.stream_to(&mut bytes, &WriteOptions::new());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            writer.attributes(reader.attributes()).unwrap();
            writer
                .write(
                    "line",
                    &reader.read::<xsdc_showcase::order::Line>().unwrap(),
                )
                .unwrap();
            reader.finish().and(writer.finish()).unwrap();
        });
    });
    assert_eq!(
        ORDER.read(&bytes[..]).unwrap(),
        ORDER.from_xml(xml).unwrap()
    );
}

#[test]
fn a_stream_refuses_a_name_that_the_schema_cannot_have() {
    use xsdc_runtime::{AnyContent, ErrorKind};
    use xsdc_showcase::order::{Line, elements::ORDER};
    use xsdc_showcase::shapes::elements::YARD;

    let (options, xml) = (ReadOptions::new(), "<order placed='2024-05-01'/>");
    for name in ["Line", "order/line", "{urn:other}line", "order"] {
        let mut stream = ORDER.stream(xml.as_bytes(), &options).unwrap();
        let items: Vec<_> = stream.each::<Line>(name).collect();
        let [Err(error)] = &items[..] else {
            panic!("{name}: {items:?}")
        };
        assert_eq!(
            (error.kind(), error.value()),
            (ErrorKind::Misuse, Some(name))
        );
        assert_eq!(error.expected().is_some(), name != "order", "{error}");
        assert!(stream.finish().is_err());
    }

    // Only a derived type has a `load`.
    let mut stream = YARD
        .stream(&b"<yard><parked plate='a'/></yard>"[..], &options)
        .unwrap();
    assert_eq!(stream.each::<AnyContent>("load").count(), 0);

    // A wildcard could admit any name, but not as a number unless the document says so.
    case!("storage");
    let stream = || {
        case::elements::RECORD
            .stream(&b"<record><b>1</b></record>"[..], &options)
            .unwrap()
    };
    assert_eq!(stream().each::<AnyContent>("B").count(), 0);
    assert_eq!(stream().each::<i32>("a").count(), 0);
    assert_eq!(
        stream()
            .each::<i32>("B")
            .last()
            .unwrap()
            .unwrap_err()
            .expected(),
        Some("`b`")
    );
}

#[test]
fn an_old_name_is_taken_for_the_new_one() {
    use xsdc_showcase::order::elements::ORDER;

    let xml = "<purchase placed='2024-05-01'><item code='A-001' amount='1'/><item code='A-002' amount='2'/></purchase>";
    let renames = [
        ("purchase", "order"),
        ("item", "line"),
        ("code", "sku"),
        ("amount", "unit"),
    ];
    let options = renames
        .into_iter()
        .fold(ReadOptions::new(), |options, (old, new)| {
            options.mend_name(old, new)
        });
    let mut order = ORDER
        .read_with(xml.as_bytes(), &options.clone().keep_source(true))
        .unwrap();
    let rules = Vec::from_iter(order.skipped().iter().map(|note| note.rule()));
    assert_eq!(rules, ["mended-name"; 3]);
    assert_eq!(
        (order.root.line[1].sku.as_str(), order.root.line[1].unit),
        ("A-002", None)
    );

    order.root.line[1].sku = "B-200".parse().unwrap();
    let edited = crate::written(ORDER, &order, &xsdc_runtime::WriteOptions::new()).unwrap();
    assert_eq!(edited, xml.replace("A-002", "B-200"));

    // The old name does not replace an attribute that also has the new one.
    assert!(
        ORDER
            .from_xml_with(&xml.replace("code=", "sku='C-003' code="), &options)
            .is_err()
    );
}
