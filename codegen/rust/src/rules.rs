//! Compiles the Schematron rules that the settings name.

use xsdc_compiler::{Compiled, Diagnostic, Diagnostics, Span};

use crate::Config;

#[doc(hidden)]
impl Config {
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
            || self
                .recorded_rules
                .as_ref()
                .is_some_and(|own| !own.is_empty())
    }

    /// The rules as text, for a generated file or a snapshot. `compiled` gets their warnings, and
    /// their files among its sources.
    pub fn rule_records(&self, compiled: Option<&mut Compiled>) -> Result<String, Diagnostics> {
        match &self.recorded_rules {
            Some(records) => Ok(records.clone()),
            None if self.rules.is_empty() => self.check_no_rule_settings().map(|()| String::new()),
            None => self.fresh_records(compiled),
        }
    }

    fn check_no_rule_settings(&self) -> Result<(), Diagnostics> {
        let message = "a phase, a code list or a severity is given, but no rules are";
        match self.phases.is_empty() && self.code_lists.is_empty() && self.severities.is_empty() {
            true => Ok(()),
            false => Err(Diagnostic::usage(Span::NOWHERE, message).into()),
        }
    }

    #[cfg(feature = "schematron")]
    pub fn compile_rules(&self) -> Result<xsdc_schematron::CompiledRules, Diagnostics> {
        if self.rules.is_empty() {
            return self.check_no_rule_settings().map(|()| Default::default());
        }
        let compiler = xsdc_schematron::RuleCompiler {
            files: &self.rules,
            phases: &self.phases,
            code_lists: &self.code_lists,
            severities: &self.severities,
        };
        compiler.compile(&self.compiler)
    }

    #[cfg(feature = "schematron")]
    fn fresh_records(&self, compiled: Option<&mut Compiled>) -> Result<String, Diagnostics> {
        let rules = self.compile_rules()?;
        if let Some(compiled) = compiled {
            compiled.warnings.merge(&rules.warnings);
            rules
                .sources
                .paths()
                .for_each(|path| _ = compiled.sources.add(path.into(), String::new()));
            rules
                .sources
                .watched()
                .for_each(|path| compiled.sources.watch(path));
        }
        Ok(rules.records())
    }

    #[cfg(not(feature = "schematron"))]
    fn fresh_records(&self, _: Option<&mut Compiled>) -> Result<String, Diagnostics> {
        let message =
            "rules need `features = [\"schematron\"]` on the dependency xsdc-codegen in Cargo.toml";
        Err(Diagnostic::usage(Span::NOWHERE, message).into())
    }
}
