//! Changes one value in a file that people maintain, and leaves the rest of it as it is.

use xsdc_runtime::{Decimal, Error, ReadOptions, WriteOptions};
use xsdc_showcase::order::elements::ORDER;

const FILE: &str = "<!-- The standing order. Ask before you change it. -->
<order placed='2025-03-01'>
    <line sku='A-100' amount='2'/>
    <line amount='01.50'  sku='B-200' unit='kg'/>  <!-- coffee -->
</order>
";

fn main() -> Result<(), Error> {
    let mut order = ORDER.read_with(FILE.as_bytes(), &ReadOptions::new().keep_source(true))?;
    order.root.line[0].amount += Decimal::from(1);

    let mut written = Vec::new();
    ORDER.write_with(&order, &mut written, &WriteOptions::new())?;
    print!("{}", String::from_utf8_lossy(&written));
    assert_eq!(written, FILE.replace("amount='2'", "amount='3'").as_bytes());
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
