//! Shorter ways to the values in wrappers, and to the fields that types share.

use xsdc_runtime::Decimal;
use xsdc_showcase::invoice::basic::{Amount, Date, Quantity, Text};
use xsdc_showcase::invoice::document::{Line, Lines};
use xsdc_showcase::plant::{Audited, Named, Pump, Valve, elements::PLANT};

#[test]
fn a_wrapper_converts_from_its_value_compares_with_it_and_shows_it() {
    let text = Text::from("Tea").with_language_id("en");
    assert!(text == "Tea" && text == *"Tea" && text != Text::new("Tea"));
    assert_eq!(format!("{text:>5}"), "  Tea");
    assert_eq!(
        "2024-05-01".parse::<Date>().unwrap().to_string(),
        "2024-05-01"
    );

    let price = Amount::from((Decimal::new(95, 1), "EUR"));
    assert_eq!(price, Amount::new("EUR", Decimal::new(95, 1)));
    assert_eq!(price, Decimal::new(950, 2));
    assert_eq!(format!("{price:.2}"), "9.50");
}

#[test]
fn a_wrapper_checks_the_facets_of_its_value() {
    assert_eq!(
        Quantity::try_from(Decimal::from(2)).unwrap().to_string(),
        "2"
    );
    assert!(Quantity::try_from(Decimal::from(0)).is_err());
    assert!(Quantity::try_from(rust_decimal::Decimal::ZERO).is_err());
    assert!(Quantity::try_from("-1").is_err() && "many".parse::<Quantity>().is_err());
}

#[test]
fn a_wrapper_of_a_list_iterates_over_it() {
    let line = |name: &str| Line::new(name.into(), "1".parse().unwrap(), (3.into(), "EUR").into());
    let mut lines: Lines = ["Tea", "Milk"].map(line).into_iter().collect();
    for line in &mut lines {
        line.name.value.push('!');
    }
    assert!(
        lines
            .iter()
            .map(|line| line.name.to_string())
            .eq(["Tea!", "Milk!"])
    );
    assert_eq!(Some(&lines).into_iter().flatten().count(), 2);
    assert_eq!(Vec::from_iter(lines), ["Tea!", "Milk!"].map(line));
}

#[test]
fn an_enum_gives_the_fields_of_the_common_base() {
    let xml = r#"<plant xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <thing xsi:type="Pump" id="p"><tag>old</tag><maker>A</maker><flow>3</flow></thing>
        <thing xsi:type="Drain" id="d" floor="-1"/>
        <valve id="v" floor="2"><maker>B</maker></valve></plant>"#;
    let plant = PLANT.from_xml(xml).unwrap();
    let seen = plant
        .iter()
        .map(|own| (own.id(), own.floor().copied(), own.tag().len()));
    assert!(seen.eq([("p", None, 1), ("d", Some(-1), 0), ("v", Some(2), 0)]));
}

#[test]
fn a_trait_gives_the_fields_of_a_group() {
    fn label(thing: &(impl Named + Audited)) -> (&str, Option<&str>, Option<&str>) {
        (thing.maker(), thing.model(), thing.by())
    }
    assert_eq!(
        label(&Pump::new("p", "A", 3).with_by("Ann")),
        ("A", None, Some("Ann"))
    );
    assert_eq!(
        label(&Valve::new("v", "B").with_model("7")),
        ("B", Some("7"), None)
    );
    // Only this type was given `Ord`.
    assert!(Valve::new("a", "B").cmp(&Valve::new("b", "A")).is_lt());
}
