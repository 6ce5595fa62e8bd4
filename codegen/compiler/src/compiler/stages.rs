//! Runs the stages in order, and stops at the first that leaves an error.

use std::mem::take;
use std::path::Path;

use super::{Compiler, Input};
use crate::amend::overlay;
use crate::diagnostic::Repair;
use crate::input::{Loader, PAGE_EXTENSIONS, is_snapshot};
use crate::repair_log::{Log, Policy};
use crate::{Compiled, Diagnostic, Diagnostics, FileId, Span};
use crate::{bindings, fragments, lower, resolve, rules, simple};

/// The root files, by the part they play.
#[derive(Default)]
struct Roots {
    published: Vec<FileId>,
    /// Those of `published` that may be repaired.
    pages: Vec<FileId>,
    overlays: Vec<FileId>,
}

impl Compiler {
    /// Runs the stages, and calls `inspect` on the documents of a valid schema.
    pub(super) fn run<T>(
        &self,
        inspect: impl FnOnce(&mut Loader, &mut Vec<Diagnostic>) -> T,
    ) -> Result<(Compiled, T), Diagnostics> {
        let mut loader = Loader::new(&self.limits, self.sources.clone());
        (loader.version, loader.with_operations) = (self.version, self.operations);
        let mut found = Vec::new();
        let stages = || {
            let mut log = Log::new(&self.acknowledged, &mut found);
            self.prepare(&mut loader, &mut log)?;
            let mut services = bindings::read(&loader);
            let schema = resolve::resolve(&mut loader, &mut services, log.found);
            log.missing_files(take(&mut loader.missing), self.policy());
            let simple = simple::compile(&schema, &self.limits, log.found);
            rules::check(&schema, &simple, log.found);
            log.settle(&schema, self.policy());
            no_errors(log.found)?;
            let mut tables = lower::lower(&schema, simple, log.found);
            log.settle(&schema, self.policy());
            no_errors(log.found)?;
            log.finish();
            for hint in &self.hints {
                found.extend(hint.apply(&schema, &mut tables).err());
            }
            let seen = inspect(&mut loader, &mut found);
            no_errors(&found).map(|()| (schema, services, tables, seen))
        };
        let outcome = stages();
        found.append(&mut loader.warnings);
        let sources = loader.into_sources();
        let warnings = Diagnostics::new(found, &sources);
        match outcome {
            Some((schema, services, tables, seen)) => Ok((
                Compiled {
                    schema,
                    services,
                    tables,
                    sources,
                    warnings,
                    generated_size: self.limits.generated_size,
                },
                seen,
            )),
            None => Err(warnings),
        }
    }

    fn policy(&self) -> Policy {
        match &self.inputs[..] {
            [Input::Snapshot(..)] => Policy::Accept,
            [Input::Schema(path)] if is_snapshot(path) => Policy::Accept,
            _ if self.repair => Policy::Warn,
            _ => Policy::Refuse,
        }
    }

    /// Leaves ordinary XSD in the loader.
    fn prepare(&self, loader: &mut Loader, log: &mut Log) -> Option<()> {
        let roots = self.load(loader, log);
        log.found.extend(loader.version.missing_feature());
        if !self.patches.is_empty() || !roots.pages.is_empty() {
            let documents = loader.roots();
            log.found.extend(
                documents
                    .iter()
                    .filter_map(|document| document.parse().err()),
            );
        }
        no_errors(log.found)?;
        for patch in &self.patches {
            log.found
                .extend(patch.apply(loader, &roots.published, &roots.overlays).err());
        }
        if !roots.overlays.is_empty() {
            overlay::drop_superseded(loader, &roots.published, &roots.overlays);
        }
        if !roots.pages.is_empty() {
            fragments::repair::repair(loader, &roots.pages, log);
        }
        no_errors(log.found)
    }

    fn load(&self, loader: &mut Loader, log: &mut Log) -> Roots {
        let mut roots = Roots::default();
        for catalog in &self.catalogs {
            log.found.extend(loader.add_catalog(catalog).err());
        }
        // Overlays come first, so that a folder which holds one does not count it as published.
        for overlay in &self.overlays {
            let added = loader.add_path(overlay);
            log.found
                .extend(added.map(|files| roots.overlays.extend(files)).err());
        }
        for input in &self.inputs {
            let added = match input {
                Input::Schema(path) => loader.add_path(path),
                Input::Snapshot(path, lines_before) => loader.add_snapshot(path, *lines_before),
                Input::Text(path, text) => loader.add_text(path, text),
                Input::Fragments(path) => {
                    add_pages(loader, path, log).inspect(|pages| roots.pages.extend(pages))
                }
            };
            log.found
                .extend(added.map(|files| roots.published.extend(files)).err());
        }
        log.missing_files(take(&mut loader.missing), self.policy());
        // The parts of rpc messages need no schema.
        let has_operations =
            |loader: &Loader| self.operations && !bindings::read(loader).bindings.is_empty();
        if loader.root_files().is_empty()
            && !has_operations(loader)
            && no_errors(log.found).is_some()
        {
            let none_given = || Diagnostic::usage(Span::NOWHERE, "no schema is given");
            log.found
                .push(loader.wsdl_without_schema.take().unwrap_or_else(none_given));
        }
        loader.move_first_roots_last(roots.overlays.len());
        if loader.version.is_1_1() {
            loader.drop_overridden_roots();
        }
        roots
    }
}

fn add_pages(loader: &mut Loader, path: &Path, log: &mut Log) -> Result<Vec<FileId>, Diagnostic> {
    let mut added = Vec::new();
    for file in loader.expand(path, PAGE_EXTENSIONS)? {
        if loader.has_read(&file) {
            continue;
        }
        let page = loader.read(&file, fragments::decode)?;
        let (start, name) = (
            page.span(0..0),
            file.file_name().unwrap_or_default().to_string_lossy(),
        );
        match fragments::lift(page, log) {
            Some(document) => added.push(loader.add_root(&file, document)),
            None if file == path => {
                let message = format!("`{name}` holds no XSD declaration");
                return Err(Diagnostic::error("no-declarations", start, message));
            }
            None => log.repair(
                Repair::NoDeclarations,
                start,
                &name,
                "holds no XSD declaration",
                "left out",
            ),
        }
    }
    Ok(added)
}

fn no_errors(found: &[Diagnostic]) -> Option<()> {
    (!found.iter().any(Diagnostic::is_error)).then_some(())
}
