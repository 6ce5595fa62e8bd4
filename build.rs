//! Turns schema/ into Rust, and checks what the hand-written code assumes of it.

#[cfg(feature = "generate")]
fn main() -> Result<(), xsdc_codegen::Diagnostics> {
    use xsdc_codegen::Config;

    let config = Config::from_file("schema/xsdc.toml")?;
    config.compile()?;
    #[cfg(feature = "relaxed")]
    Config::variant_from_file("schema/xsdc.toml", "relaxed")?.compile()?;

    let schema = config.compiler().compile()?;
    let colors = schema.validator().root_type("RGBColor")?;
    let allows = |color: &str| {
        colors
            .validate(format!("<a>{color}</a>").as_bytes())
            .is_ok()
    };
    if let Some(conflict) = color_conflict(allows) {
        println!(
            "cargo::error=src/prose/color.rs assumes that a colour is any three or four channels, \
             but the schema's `RGBColor` {conflict}"
        );
    }
    Ok(())
}

/// Tries colours of up to eight channels. `RgbColor::rgb` writes any bytes in capitals and cannot
/// fail, and `red`, `green`, `blue` and `alpha` must cover every valid colour.
#[cfg(feature = "generate")]
fn color_conflict(allows: impl Fn(&str) -> bool) -> Option<String> {
    let mut colors = (0..=8).flat_map(|count| (0..=255).map(move |byte: u8| (count, byte)));
    colors.find_map(|(count, byte)| {
        let color = format!("{byte:02X}").repeat(count);
        if matches!(count, 3 | 4) {
            return (!allows(&color)).then(|| format!("refuses `{color}`"));
        }
        let mut spellings = [color.to_lowercase(), color].into_iter();
        let allowed = spellings.find(|color| allows(color))?;
        Some(format!("allows `{allowed}`"))
    })
}

#[cfg(not(feature = "generate"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
