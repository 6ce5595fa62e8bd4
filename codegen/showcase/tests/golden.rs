//! The files in `golden/` show what each construct becomes, and make a change to the generator's
//! output visible in review.

use xsdc_codegen::Config;

#[test]
fn the_golden_files_are_what_the_generator_writes() {
    for name in ["depot", "order", "shapes"] {
        let (schema, golden) = (format!("schemas/{name}.xsd"), format!("golden/{name}.rs"));
        let (_, outputs) = Config::new()
            .schema(&schema)
            .out(&golden)
            .outputs()
            .unwrap();
        assert!(
            outputs[0].is_fresh(),
            "in codegen/showcase, run: cargo run -p xsdc -- generate {schema} --out {golden}"
        );
    }
}
