//! Reads what a careless partner sends, and logs each thing that had to be mended.

use xsdc_runtime::{Error, ReadOptions};
use xsdc_showcase::payment::elements::PAYMENT;

/// It has no namespace, the wrong order, an empty date, and an element from a later version.
const SENT: &str = r#"<payment version="2">
  <amount currency="EUR">10.50</amount>
  <to><iban>DE89370400440532013000</iban></to>
  <due/>
  <channel>web</channel>
</payment>"#;

fn main() -> Result<(), Error> {
    assert!(PAYMENT.from_xml(SENT).is_err());

    let options = ReadOptions::new()
        .lenient(true)
        .mend_namespace("")
        .mend_values(true)
        .mend_order(true);
    let payment = PAYMENT.read_with(SENT.as_bytes(), &options)?;
    for note in payment.skipped() {
        println!("warning: {note}");
    }
    assert_eq!(payment.root.amount.value.to_string(), "10.50");
    assert_eq!(payment.root.as_due(), None);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
