fn main() -> Result<(), xsdc_codegen::Diagnostics> {
    xsdc_codegen::Config::new().schema("schema").compile()
}
