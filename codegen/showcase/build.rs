//! Generates one file for each way of using the generator that the tests look at.

use xsdc_codegen::{Config, Diagnostics, Patch, XsdVersion};

fn main() -> Result<(), Diagnostics> {
    let from = |schema: &str, out: &str| {
        Config::new()
            .schema(format!("schemas/{schema}.xsd"))
            .out(out)
    };
    Config::new().schema("schemas/order.xsd").compile()?;
    from("order", "checked_order.rs")
        .rules("schemas/order.sch")
        .compile()?;
    from("shapes", "shapes.rs").compile()?;
    Config::variant_from_file("stored/before-0.1.0/shapes.toml", "serde")?.compile()?;
    from("boxes", "boxes.rs").compile()?;
    from("rules", "rules.rs")
        .hint("Entry", "an entry holds one thing")
        .compile()?;
    from("depot", "depot.rs").compile()?;
    from("trail", "trail.rs")
        .xsd_version(XsdVersion::V1_1)
        .serde(true)
        .compile()?;
    from("booking", "booking.rs")
        .xsd_version(XsdVersion::V1_1)
        .serde(true)
        .compile()?;
    from("library", "library.rs")
        .xsd_version(XsdVersion::V1_1)
        .serde(true)
        .compile()?;
    from("units", "units.rs").compile()?;
    from("depot", "on_units.rs")
        .map_namespace("urn:example:units", "::xsdc_showcase::units")
        .compile()?;
    from("depot", "on_older_units.rs")
        .patch(Patch::new("Weight/grams").set("name", "ounces"))
        .map_namespace("urn:example:units", "::xsdc_showcase::units")
        .compile()?;
    from("order", "customised.rs")
        .root("Line")
        .rename("Line", "Position")
        .rename("Line::sku", "article")
        .rename("Unit::kg", "Kilogram")
        .map_type("Sku", "crate::Article")
        .map_type("xs:decimal", "::xsdc_runtime::Parsed<f64>")
        .exhaustive(true)
        .compile()?;
    from("shapes", "derived.rs")
        .derive("PartialOrd")
        .compile()?;
    from("server", "server.rs")
        .lock("schemas/server.lock")
        .map_type("Host", "::xsdc_runtime::Parsed<::std::net::IpAddr>")
        .compile()?;
    from("invoice", "invoice.rs")
        .rename("*Type", "*")
        .rename("mod cbc", "basic")
        .rename("mod inv", "document")
        .compile()?;
    from("plant", "plant.rs")
        .trait_for("Naming", "Named")
        .trait_for("Audit", "Audited")
        .derive_for("Valve", "PartialOrd, Ord")
        .compile()?;
    from("envelope", "envelope.rs").compile()?;
    from("payment", "payment.rs").serde(true).compile()?;
    for service in ["stock", "office"] {
        Config::new()
            .schema(format!("schemas/{service}.wsdl"))
            .operations(true)
            .out(format!("{service}.rs"))
            .compile()?;
    }
    Config::new()
        .schema("schemas/stock.wsdl")
        .operations(true)
        .rules("schemas/stock.sch")
        .out("checked_stock.rs")
        .compile()?;

    println!("cargo::rerun-if-changed=cases");
    for case in std::fs::read_dir("cases").into_iter().flatten().flatten() {
        let out = format!("{}.rs", case.file_name().display());
        Config::new()
            .schema(case.path().join("schema.xsd"))
            .out(out)
            .serde(true)
            .compile()?;
    }
    Ok(())
}
