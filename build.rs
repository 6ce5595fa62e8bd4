//! Turns schema/ into Rust.

#[cfg(feature = "generate")]
fn main() -> Result<(), xsdc_codegen::Diagnostics> {
    use xsdc_codegen::Config;

    Config::from_file("schema/xsdc.toml")?.compile()?;
    #[cfg(feature = "relaxed")]
    Config::variant_from_file("schema/xsdc.toml", "relaxed")?.compile()?;
    Ok(())
}

#[cfg(not(feature = "generate"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
