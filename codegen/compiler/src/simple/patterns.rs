//! Compiles all `pattern` facets first, because the values of other facets must match them.

use xsdc_engine::pattern::parse::Foreign;
use xsdc_engine::pattern::{PatternSet, looks_anchored};

use crate::diagnostic::Repair;
use crate::model::{FacetKind, Literal, Schema};
use crate::pattern::{PatternError, PatternSetBuilder};
use crate::{Diagnostic, Limits};

/// The automata, and for each type the id of the patterns of its own step of derivation.
pub(super) fn compile(
    schema: &Schema,
    limits: &Limits,
    diagnostics: &mut Vec<Diagnostic>,
) -> (PatternSet, Vec<Option<u32>>) {
    let mut builder = PatternSetBuilder::new(limits);
    builder.version = schema.version;
    let add = |id| {
        let facets = schema
            .simple(id)?
            .facets
            .iter()
            .filter(|facet| facet.kind == FacetKind::Pattern);
        let literals: Vec<&Literal> = facets.map(|facet| &facet.value).collect();
        let texts: Vec<&str> = literals
            .iter()
            .map(|literal| literal.text.as_str())
            .collect();
        texts.first()?;
        diagnostics.extend(literals.iter().filter_map(|literal| anchors(literal)));
        let refuse = |error: &PatternError| refusal(literals[error.alternative], error);
        let id = builder
            .add(&texts)
            .map_err(|error| diagnostics.push(refuse(&error)))
            .ok()?;
        if schema.version.is_1_1() {
            diagnostics.extend(literals.iter().filter_map(|literal| unknown_block(literal)));
        }
        diagnostics.extend(builder.foreign(id).map(|(kind, error)| {
            refuse(error).repairable(match kind {
                Foreign::NeedlessEscape => Repair::NeedlessEscape,
                Foreign::NonCapturingGroup => Repair::NonCapturingGroup,
            })
        }));
        Some(id)
    };
    let ids = schema.type_ids().map(add).collect();
    (builder.finish(), ids)
}

fn anchors(pattern: &Literal) -> Option<Diagnostic> {
    let message = "the pattern's `^` and `$` are ordinary characters, which a value must contain";
    let warning = || {
        Diagnostic::warning("pattern-anchors", pattern.span, message)
            .repairable(Repair::PatternAnchors)
    };
    looks_anchored(&pattern.text).then(warning)
}

fn unknown_block(pattern: &Literal) -> Option<Diagnostic> {
    let name = crate::pattern::unknown_block(&pattern.text)?;
    let message = format!("the block `{name}` is not known, so it matches every character");
    Some(Diagnostic::warning("unknown-block", pattern.span, message))
}

fn refusal(literal: &Literal, error: &PatternError) -> Diagnostic {
    let before = literal
        .text
        .char_indices()
        .take_while(|(offset, _)| *offset < error.offset)
        .count();
    Diagnostic::error("invalid-pattern", literal.span, &error.message)
        .note(format!("at character {} of the pattern", before + 1))
}
