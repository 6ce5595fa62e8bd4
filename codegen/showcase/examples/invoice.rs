//! Builds an invoice from chrono's dates and rust_decimal's numbers.
//!
//! As in UBL, each value of the schema is wrapped in a type that has attributes. The build script
//! drops the suffix `Type` from their names, and renames the modules.

use chrono::{Days, NaiveDate};
use rust_decimal::Decimal;
use xsdc_runtime::{Error, WriteOptions};
use xsdc_showcase::invoice::document::{Invoice, Line, elements::INVOICE};

fn invoice(issued: NaiveDate, items: &[(&str, Decimal, Decimal)]) -> Result<Invoice, Error> {
    let euros = |amount: Decimal| (amount.into(), "EUR").into();
    let line = |&(name, quantity, price): &(&str, Decimal, Decimal)| {
        Ok(Line::new(name.into(), quantity.try_into()?, euros(price)))
    };
    let lines = items.iter().map(line).collect::<Result<_, Error>>()?;
    let total = items
        .iter()
        .map(|(_, quantity, price)| quantity * price)
        .sum();
    let invoice = Invoice::new("2024-017".into(), issued.try_into()?, euros(total), lines);
    Ok(invoice.with_due_date((issued + Days::new(30)).try_into()?))
}

fn sample() -> Result<Invoice, Error> {
    let items = [
        ("Coffee", Decimal::new(2, 0), Decimal::new(950, 2)),
        ("Filter", Decimal::new(1, 0), Decimal::new(325, 2)),
    ];
    invoice(
        NaiveDate::from_ymd_opt(2024, 5, 1).expect("a real date"),
        &items,
    )
}

fn main() -> Result<(), Error> {
    let invoice = sample()?;
    for line in &invoice.lines {
        eprintln!(
            "{} × {} at {:.2}",
            line.quantity, line.name, line.price_amount
        );
    }
    INVOICE.write_with(
        &invoice.into(),
        std::io::stdout(),
        &WriteOptions::new().indent(2),
    )
}

#[test]
fn it_writes_the_values_that_it_was_given() {
    let invoice = sample().unwrap();
    assert!(invoice.id == "2024-017" && invoice.lines.iter().count() == 2);
    let xml = INVOICE.to_xml(&invoice).unwrap();
    for part in [">2024-05-31</", r#"currencyID="EUR">22.25</"#, ">Filter</"] {
        assert!(xml.contains(part), "{xml}");
    }
    assert_eq!(INVOICE.from_xml(&xml).unwrap(), invoice);
}
