//! The cursor's events, and the validator that writers drive.

use xsdc_engine::engine::{Event, Name, Validator};
use xsdc_engine::names::NoPrefixes;

use super::errors::ORDER;
use super::*;

#[test]
fn the_cursor_gives_particles_and_normalised_values() {
    let tables = tables(ORDER);
    let document =
        "<part unit=' a  b ' to='outside'> <id> 1<!-- -->2 </id><note/><line> 3</line> </part>";
    let root = Root::Type(tables.named_type("", "Order").unwrap());
    let mut cursor = Cursor::from_text(&tables, document, root, &ReadOptions::new());
    assert_eq!(cursor.next().unwrap(), Event::Start);
    assert_eq!((cursor.name(), cursor.element()), (("", "", "part"), None));
    assert_eq!(
        (cursor.attribute(0).number, cursor.attribute(0).value),
        (Some(0), "a b")
    );
    for expected in [(0, "12", false), (1, "none", true), (2, "3", false)] {
        assert_eq!(cursor.next().unwrap(), Event::Start);
        let particle = cursor.particle();
        cursor.read_value().unwrap();
        assert_eq!((particle, cursor.text(), cursor.defaulted()), expected);
    }
    assert_eq!(
        [cursor.next().unwrap(), cursor.next().unwrap()],
        [Event::End, Event::Eof]
    );
}

#[test]
fn the_validator_reports_by_path_and_goes_on() {
    let tables = tables(ORDER);
    let mut validator = Validator::new(&tables, Root::Document, &ReadOptions::new());
    let named = |local| Name::Other("", local);
    let outcomes = [
        validator.start(named("order"), None, None),
        validator
            .attribute(named("to"), "x", true, &NoPrefixes)
            .map(drop),
        validator
            .attribute(named("to"), "x", true, &NoPrefixes)
            .map(drop),
        validator.end_attributes(),
        validator.start(named("id"), None, None),
        validator.end_attributes(),
        validator.value("one", false, &NoPrefixes),
        validator.end(&NoPrefixes),
        validator.finish(),
    ];
    let errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
    assert_eq!(
        Vec::from_iter(errors.map(|error| (error.path().unwrap(), error.rule()))),
        [
            ("/order/@to", "well-formed"),
            ("/order/id", "cvc-datatype-valid.1.2.1"),
            ("/order", "cvc-complex-type.2.4"),
            ("/order/@to", "cvc-id.1"),
        ]
    );
}
