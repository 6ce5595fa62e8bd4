//! What errors say, and how the engine goes on after one.

use xsdc_engine::{ErrorKind, Limits};

use super::*;

pub const ORDER: &str = "<xs:element name='order' type='Order'/>
    <xs:complexType name='Order'><xs:sequence>
        <xs:element name='id' type='xs:int'/><xs:element name='note' type='xs:token' minOccurs='0' default='none'/>
        <xs:element name='line' type='xs:int' maxOccurs='unbounded'/>
    </xs:sequence><xs:attribute name='unit' type='xs:NMTOKENS'/><xs:attribute name='to' type='xs:IDREF'/></xs:complexType>";

fn places(error: &Error) -> Vec<String> {
    let place = |error: &Error| {
        format!(
            "{}:{} {}",
            error.line().unwrap(),
            error.column().unwrap(),
            error.path().unwrap()
        )
    };
    error.all().map(place).collect()
}

#[test]
fn a_content_error_names_the_parent_its_type_and_what_may_come() {
    let error = validate(
        &tables(ORDER),
        "<order>\n <id>1</id> <é/>",
        &ReadOptions::new(),
    )
    .unwrap_err();
    assert_eq!(
        error.to_string(),
        "2:13: /order/é: `é` is not allowed here in `order` (type `Order`); \
        expected `note` or `line` [cvc-complex-type.2.4]"
    );
}

#[test]
fn one_slip_makes_one_error() {
    let tables = tables(ORDER);
    for children in [
        "<line>1</line><line>2</line>",
        "<ids>1</ids><line>1</line>",
        "<id>1</id><line>1</line><note/><line>2</line>",
        "<id>1</id><extra><deep/></extra><line>1</line>",
        "<id>1</id><id>2</id><line>1</line>",
        "<id>1</id><lime>1</lime>",
        "<id>1</id>",
    ] {
        let document = format!("<order>{children}</order>");
        assert_eq!(
            broken_rules(&tables, &document),
            ["cvc-complex-type.2.4"],
            "{document}"
        );
    }
}

#[test]
fn all_errors_come_with_their_places_however_far_the_window_has_moved() {
    let (tables, filler) = (tables(ORDER), "\n".repeat(100_000));
    let document =
        format!("<order to='x'\n unit=''><line>{filler}é</line>\n<line>1</line> text </order>");
    let all = validate(&tables, &document, &ReadOptions::new().all_errors(true)).unwrap_err();
    let expected = [
        "2:2 /order/@unit",
        "2:10 /order/line",
        "2:10 /order/line",
        "100003:16 /order",
        "1:8 /order/@to",
    ];
    assert_eq!(places(&all), expected);
    let first = validate(&tables, &document, &ReadOptions::new()).unwrap_err();
    assert_eq!(places(&first), expected[..1]);
}

#[test]
fn gathering_stops_at_the_limit_or_at_ill_formed_text() {
    let (tables, options) = (
        tables(ORDER),
        ReadOptions::new()
            .all_errors(true)
            .limits(Limits::new().errors(3)),
    );
    let kinds = |lines: usize, end: &str| {
        let document = format!("<order><id>1</id>{}{end}", "<line/>".repeat(lines));
        Vec::from_iter(
            validate(&tables, &document, &options)
                .unwrap_err()
                .all()
                .map(Error::kind),
        )
    };
    use ErrorKind::{Invalid, Limit, Syntax};
    assert_eq!(kinds(3, "</order>"), [Invalid; 3]);
    assert_eq!(kinds(9, "</order>"), [Invalid, Invalid, Invalid, Limit]);
    assert_eq!(kinds(1, "</other>"), [Invalid, Syntax]);
}

#[test]
fn a_lenient_read_skips_and_reports_only_what_is_undeclared() {
    let (tables, options) = (tables(ORDER), ReadOptions::new().lenient(true));
    let document = "<order new=''><id>1<sub/>2</id><new><id/></new><line>1</line></order>";
    let mut cursor = Cursor::from_text(&tables, document, Root::Document, &options);
    cursor.validate_rest().unwrap();
    let skipped: Vec<_> = cursor.skipped().iter().flat_map(places).collect();
    assert_eq!(
        skipped,
        ["1:8 /order/@new", "1:20 /order/id/sub", "1:32 /order/new"]
    );
    assert!(validate(&tables, "<order><line>1</line><id>1</id></order>", &options).is_err());
}
