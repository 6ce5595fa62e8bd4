//! The files in `golden/` show what each construct becomes, and make a change to the generator's
//! output visible in review.

use xsdc_codegen::Config;

#[rustfmt::skip]
#[path = "../golden/depot/mod.rs"]
mod depot;

#[test]
fn a_folder_is_a_module() {
    let xml = r#"<depot xmlns="urn:example:depot"><crate number="1">
      <weight><grams xmlns="urn:example:units">5</grams></weight></crate></depot>"#;
    let depot = depot::depot::elements::DEPOT.from_xml(xml).unwrap();
    assert_eq!(depot.crate_[0].weight.as_grams(), Some(&5));
}

#[test]
fn the_golden_files_are_what_the_generator_writes() {
    for (name, out) in [
        ("depot", "depot/"),
        ("order", "order.rs"),
        ("payment", "payment.rs"),
        ("shapes", "shapes.rs"),
    ] {
        let (schema, golden) = (format!("schemas/{name}.xsd"), format!("golden/{out}"));
        let (_, outputs) = Config::new()
            .schema(&schema)
            .out(&golden)
            .outputs()
            .unwrap();
        assert!(
            outputs.iter().all(|output| output.is_fresh()),
            "in codegen/showcase, run: cargo run -p xsdc -- generate {schema} --out {golden}"
        );
    }
}
