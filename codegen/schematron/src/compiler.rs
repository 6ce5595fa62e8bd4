//! Runs the stages on each rule file.

use std::path::{Path, PathBuf};

use xsdc_compiler::{Compiler, Diagnostic, Diagnostics, Loader, Sources, Span};
use xsdc_xpath::rules::model::RuleSet;
use xsdc_xpath::rules::{Mistake, Rules, Severity};

use crate::code_lists::Finder;
use crate::files::Reader;
use crate::lowering::Lowering;
use crate::markup::{Budget, Checked, Element, mistake};
use crate::origins::Origins;

/// How many characters of an expression a message shows, from the fault on.
const SHOWN: usize = 40;

/// Says which rules to compile, and how.
#[derive(Debug, Clone, Copy, Default)]
pub struct RuleCompiler<'c> {
    /// Files of Schematron, or of XSD with Schematron in its annotations.
    pub files: &'c [PathBuf],
    /// Each counts for the files that have it. The others use their default phase.
    pub phases: &'c [String],
    /// Further files that `document()` finds by their names.
    pub code_lists: &'c [PathBuf],
    /// The ids of assertions, rules or patterns, each with `error`, `warning`, `info` or `off`.
    pub severities: &'c [(String, String)],
}

/// The rules of all files.
#[derive(Debug, Default)]
pub struct CompiledRules {
    /// One for each file.
    pub sets: Vec<Rules>,
    /// The files that were read.
    pub sources: Sources,
    /// What is amiss, but does not stop the rules from being used.
    pub warnings: Diagnostics,
}

impl CompiledRules {
    /// The text that generated files and snapshots hold.
    pub fn records(&self) -> String {
        self.sets
            .iter()
            .map(|rules| rules.set().to_string())
            .collect()
    }
}

impl RuleCompiler<'_> {
    /// Reads and checks the rules, with the catalogs and the limits of `compiler`.
    ///
    /// # Errors
    ///
    /// All that is wrong with the files, up to the first stage that cannot go on.
    pub fn compile(&self, compiler: &Compiler) -> Result<CompiledRules, Diagnostics> {
        let (mut loader, mut found) = (
            Loader::new(&compiler.limits, Sources::default()),
            Vec::new(),
        );
        let sets = self.stages(compiler, &mut loader, &mut found);
        let sets = sets.map_err(|error| found.push(error)).unwrap_or_default();
        found.append(&mut loader.warnings);
        let sources = loader.into_sources();
        let warnings = Diagnostics::new(found, &sources);
        match warnings.failure() {
            None => Ok(CompiledRules {
                sets,
                sources,
                warnings,
            }),
            Some(_) => Err(warnings),
        }
    }

    fn stages(
        &self,
        compiler: &Compiler,
        loader: &mut Loader,
        found: &mut Vec<Diagnostic>,
    ) -> Checked<Vec<Rules>> {
        compiler
            .catalogs
            .iter()
            .try_for_each(|path| loader.add_catalog(path))?;
        let (mut budget, mut origins) = (Budget::new(), Origins::default());
        let mut reader = Reader {
            loader,
            budget: &mut budget,
        };
        let schemas: Vec<_> = self
            .files
            .iter()
            .map(|path| reader.schema(path))
            .collect::<Checked<_>>()?;
        self.check_phase(&schemas)?;
        let mut sets = Vec::new();
        for (schema, path) in schemas.iter().zip(self.files) {
            let set = Lowering::new(&mut origins, found).rule_set(
                schema,
                self.phase_of(schema)?,
                &mut budget,
            )?;
            sets.push(RuleSet {
                name: file_name(path),
                ..set
            });
        }
        if found
            .iter()
            .any(|own| own.severity() == xsdc_compiler::Severity::Error)
        {
            return Ok(Vec::new());
        }
        self.severities
            .iter()
            .try_for_each(|(id, severity)| change_severity(&mut sets, id, severity))?;
        let mut compiled = Vec::new();
        for (set, schema) in sets.into_iter().zip(&schemas) {
            let mut mentions = Vec::new();
            let (mut rules, mistakes) = Rules::new(set, Some(&mut mentions));
            found.extend(mistakes.iter().map(|own| explain(own, &origins)));
            let mut finder = Finder {
                loader,
                origins: &origins,
                found,
                main: schema.span,
            };
            finder.add_code_lists(&mut rules, &mentions, self.code_lists)?;
            compiled.push(rules);
        }
        Ok(compiled)
    }

    fn check_phase(&self, schemas: &[Element]) -> Checked<()> {
        let known = || {
            schemas
                .iter()
                .flat_map(|schema| schema.all("phase"))
                .map(|own| own.label("id"))
        };
        let is_known = |id: &str| {
            ["#ALL", "#DEFAULT"]
                .into_iter()
                .chain(known())
                .any(|own| own == id)
        };
        match self.phases.iter().find(|id| !is_known(id)) {
            Some(id) => {
                let all = Vec::from_iter(known().chain(["#ALL", "#DEFAULT"])).join(", ");
                Err(Diagnostic::usage(
                    Span::NOWHERE,
                    format!("the rules have no phase `{id}`; expected one of {all}"),
                ))
            }
            None => Ok(()),
        }
    }

    /// `None` if all patterns are active.
    fn phase_of<'e>(&self, schema: &'e Element) -> Checked<Option<&'e Element>> {
        let find = |id: &str| schema.all("phase").find(|own| own.label("id") == id);
        let chosen = Vec::from_iter(
            self.phases
                .iter()
                .filter(|id| *id == "#ALL" || find(id).is_some()),
        );
        let phase = match (&chosen[..], schema.label("defaultPhase")) {
            ([id], _) => find(id),
            ([one, other, ..], _) => {
                let message =
                    format!("these rules can run only one of the phases `{one}` and `{other}`");
                return Err(Diagnostic::usage(schema.span, message));
            }
            (_, "" | "#ALL") => None,
            (_, id) => Some(find(id).ok_or(mistake(
                schema.required("defaultPhase")?.span,
                format!("there is no phase `{id}`"),
            ))?),
        };
        Ok(phase)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn change_severity(sets: &mut [RuleSet], id: &str, name: &str) -> Checked<()> {
    let (severity, mut is_known) = (Severity::named(name), false);
    if severity.is_none() && name != "off" {
        let message =
            format!("the severity of `{id}` must be error, warning, info or off, not `{name}`");
        return Err(Diagnostic::usage(Span::NOWHERE, message));
    }
    for pattern in sets.iter_mut().flat_map(|set| &mut set.patterns) {
        for rule in &mut pattern.rules {
            // The rule itself stays, since it keeps the later ones of its pattern from firing.
            rule.assertions.retain_mut(|assertion| {
                let is_meant = !id.is_empty()
                    && [&assertion.id, &rule.id, &pattern.id]
                        .iter()
                        .any(|own| *own == id);
                assertion.severity = severity.filter(|_| is_meant).unwrap_or(assertion.severity);
                is_known |= is_meant;
                !is_meant || severity.is_some()
            });
        }
    }
    let rules = sets
        .iter()
        .flat_map(|set| &set.patterns)
        .flat_map(|own| &own.rules);
    let error = || {
        Diagnostic::usage(
            Span::NOWHERE,
            format!("no active assertion, rule or pattern has the id `{id}`"),
        )
    };
    match is_known {
        true => Ok(()),
        false => Err(error().suggest(
            id,
            rules
                .flat_map(|own| &own.assertions)
                .map(|own| own.id.as_str()),
        )),
    }
}

fn explain(mistake: &Mistake, origins: &Origins) -> Diagnostic {
    let span = origins.span(mistake.origin, mistake.fault.offset);
    let mut error = Diagnostic::error("xpath", span, &mistake.fault.message);
    let rest: String = mistake.rest.chars().take(SHOWN).collect();
    // A span that is not empty covers a whole attribute, so it does not show the place.
    if span.start != span.end && mistake.fault.offset > 0 && !rest.is_empty() {
        error = error.note(format!("at `{rest}`"));
    }
    match mistake.is_in_remark {
        true => error
            .into_warning()
            .note("this diagnostic or property is left out"),
        false => error,
    }
}
