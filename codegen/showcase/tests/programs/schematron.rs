//! Generated code that has Schematron rules.

use xsdc_runtime::{Error, ErrorKind, ReadOptions, Severity, WriteOptions};
use xsdc_showcase::checked_order::{self as model, Order, elements::ORDER};

fn order(lines: &str) -> String {
    format!("<order placed='2024-05-01'>\n{lines}</order>")
}

const GOOD: &str = "<line sku='A-001' amount='2'/>";
const BAD: &str = "<line sku='A-002' amount='-1.5'/>";

fn bad_value() -> Order {
    ORDER
        .from_xml_with(&order(BAD), &ReadOptions::new().rules(false))
        .unwrap()
        .root
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>) {
    let error = outcome.map(drop).unwrap_err();
    assert_eq!(
        Vec::from_iter(error.all().map(Error::rule)),
        ["positive", "whole"]
    );
}

#[test]
fn every_way_of_reading_checks_the_rules() {
    let (xml, options) = (order(BAD), ReadOptions::new());
    assert_refused(model::read(xml.as_bytes()));
    assert_refused(model::validate(xml.as_bytes(), &options));
    assert_refused(ORDER.from_xml(&xml));
    assert_refused(ORDER.read_with(xml.as_bytes(), &options.clone().keep_source(true)));
    let unchecked = WriteOptions::new().rules(false);
    assert_refused(ORDER.from_json(&ORDER.to_json_with(&bad_value(), &unchecked).unwrap()));
    assert_refused(ORDER.from_any(&ORDER.to_any_with(&bad_value(), &unchecked).unwrap()));
    let error = ORDER.read(xml.as_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "2:1: /order/line: The amount must be above zero. [positive]"
    );
}

#[test]
fn every_way_of_writing_checks_the_rules_before_it_writes() {
    let (value, mut out) = (bad_value(), Vec::new());
    assert_refused(ORDER.write(&value, &mut out));
    assert_refused(ORDER.validate(&value));
    assert_refused(ORDER.to_xml(&value));
    assert_refused(ORDER.to_json(&value));
    assert_refused(ORDER.to_any(&value));
    let mut kept = ORDER
        .read_with(
            order(GOOD).as_bytes(),
            &ReadOptions::new().keep_source(true),
        )
        .unwrap();
    ORDER
        .write_with(&kept, std::io::sink(), &WriteOptions::new())
        .unwrap();
    kept.root = value;
    assert_refused(ORDER.write_with(&kept, &mut out, &WriteOptions::new()));
    assert!(out.is_empty());
    ORDER
        .write_with(&kept, &mut out, &WriteOptions::new().rules(false))
        .unwrap();
}

#[test]
fn warnings_are_notes_and_a_report_has_everything() {
    let document = model::read(order(&GOOD.repeat(2)).as_bytes()).unwrap();
    assert_eq!(
        Vec::from_iter(document.skipped().iter().map(Error::rule)),
        ["twice"]
    );
    let xml = order(&BAD.repeat(2));
    let report = model::report(xml.as_bytes(), &ReadOptions::new());
    let errors = report
        .findings
        .iter()
        .filter(|own| own.severity == Severity::Error);
    assert_eq!(
        (report.is_valid(), report.findings.len(), errors.count()),
        (false, 5, 4)
    );
    assert_eq!(
        ORDER.report(&bad_value(), &WriteOptions::new()).findings[1].text,
        "A-002 comes only in whole pieces."
    );
    let unfit = model::report(order("<line/>").as_bytes(), &ReadOptions::new());
    assert!(
        !unfit.is_valid()
            && unfit.findings.is_empty()
            && unfit.errors.iter().all(|own| own.all().count() == 1)
    );
}

#[test]
fn the_rules_see_a_document_as_it_was_taken() {
    let options = ReadOptions::new();
    let in_another_namespace = order(BAD).replace("<order", "<order xmlns='urn:other'");
    assert_refused(model::read_with(
        in_another_namespace.as_bytes(),
        &options.clone().mend_namespace("urn:other"),
    ));
    let with_a_stranger = order(&format!("{GOOD}<extra><line amount='0'/></extra>"));
    model::validate(with_a_stranger.as_bytes(), &options.clone().lenient(true)).unwrap();
    let wrapped = |lines| format!("<envelope><line amount='0'/>{}</envelope>", order(lines));
    model::read_with(wrapped(GOOD).as_bytes(), &options.clone().in_envelope(true)).unwrap();
    let error = model::read_with(wrapped(BAD).as_bytes(), &options.in_envelope(true)).unwrap_err();
    assert_eq!((error.line(), error.path()), (Some(2), Some("/order/line")));
}

#[test]
fn a_stream_needs_the_rules_turned_off() {
    let (xml, options) = (order(BAD), ReadOptions::new());
    let refusals = [
        ORDER.stream(xml.as_bytes(), &options).err(),
        ORDER
            .read_each(xml.as_bytes(), &options)
            .next()
            .unwrap()
            .err(),
        ORDER
            .stream_to(Vec::new(), &WriteOptions::new())
            .attribute("placed", "2024-05-01")
            .err(),
    ];
    assert_eq!(
        refusals.map(|own| own.map(|own| own.kind())),
        [Some(ErrorKind::Misuse); 3]
    );
    ORDER
        .read_each(xml.as_bytes(), &options.rules(false))
        .next()
        .unwrap()
        .unwrap();
    ORDER
        .stream_to(Vec::new(), &WriteOptions::new().rules(false))
        .attribute("placed", "2024-05-01")
        .unwrap();
}

#[test]
fn soap_messages_obey_the_rules_in_both_directions() {
    use xsdc_runtime::soap::Error::{Received, Value};
    use xsdc_showcase::checked_stock::operations::warehouse::{BINDING, GET_STOCK};
    use xsdc_showcase::checked_stock::{GetStock, Stock};
    use xsdc_showcase::stock::{self, operations::warehouse::GET_STOCK as UNCHECKED};

    let ask = |article| GET_STOCK.request("/", &GetStock::new(article));
    assert!(ask("A-1").is_ok());
    assert!(matches!(ask("B-1"), Err(Value(error)) if error.rule() == "article"));
    let written = GET_STOCK.response(&Stock::new(5));
    assert!(matches!(written, Err(Value(error)) if error.rule() == "dozens"));

    let request = UNCHECKED
        .request("/", &stock::GetStock::new("B-1"))
        .unwrap();
    let input = BINDING.receive(&request).unwrap().input(GET_STOCK);
    assert!(matches!(input, Err(Received(error)) if error.rule() == "article"));
    let reply = |pieces| GET_STOCK.reply(&UNCHECKED.response(&stock::Stock::new(pieces)).unwrap());
    assert_eq!(reply(24).unwrap().pieces, 24);
    assert!(matches!(reply(5), Err(Received(error)) if error.rule() == "dozens"));
}
