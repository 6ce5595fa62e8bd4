//! Generates the shared types again, with today's generator.

fn main() -> Result<(), xsdc_codegen::Diagnostics> {
    xsdc_codegen::Config::from_file("../stored/units.toml")?.compile()
}
