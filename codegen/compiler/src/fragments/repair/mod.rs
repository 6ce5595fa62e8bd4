//! Repairs to declarations that are well-formed XML but not XSD.
//!
//! Each pass looks at one element at a time and edits the text. Passes run in the order of
//! [`PASSES`]: wrappers that should not be there go first, then missing ones are added.

mod content;
mod defaults;
mod groups;

use foldhash::HashMap;
use roxmltree::Node;
use xsdc_engine::names::XSD_NAMESPACE;

use crate::diagnostic::Repair;
use crate::input::markup::{all_parts, kind, parts, start_tag, symbol_space};
use crate::input::{Document, Edit, Loader};
use crate::model::Name;
use crate::repair_log::Log;
use crate::{Diagnostic, FileId};

type RepairFn = fn(&mut Pass, Node) -> Option<()>;

const PASSES: &[RepairFn] = &[
    groups::base_for_ref,
    groups::repeat_in_all,
    content::content_in_simple_type,
    content::content_in_group,
    content::missing_restriction,
    content::attribute_in_simple_type,
    content::attribute_after_content,
    content::bare_restriction_of_value,
    content::missing_content,
    content::union_of_complex_types,
    groups::group_as_type,
    groups::type_as_group,
];

/// Repairs the documents of the files `pages`. All documents must be well-formed.
pub(crate) fn repair(loader: &mut Loader, pages: &[FileId], log: &mut Log) {
    let mut globals = None;
    for &repair in PASSES {
        let known = globals.get_or_insert_with(|| Globals::new(loader));
        if run(loader, pages, known, log, &repair) {
            globals = None;
        }
    }
    defaults::drop_refused(loader, pages, log);
}

/// Runs one pass, and says whether it changed anything.
fn run(
    loader: &mut Loader,
    pages: &[FileId],
    globals: &Globals,
    log: &mut Log,
    repair: &dyn Fn(&mut Pass, Node) -> Option<()>,
) -> bool {
    let mut edits = Edits::default();
    for &file in pages {
        let page = &loader.document(file);
        let Ok(tree) = page.parse() else { continue };
        for declaration in parts(tree.root_element()) {
            let subject = declaration.attribute("name").unwrap_or(kind(declaration));
            let mut pass = Pass {
                page,
                subject,
                version: loader.version,
                globals,
                log,
                edits: &mut edits,
            };
            for node in all_parts(declaration) {
                repair(&mut pass, node);
            }
        }
    }
    let changed = !edits.by_file.is_empty();
    for (file, edits) in edits.by_file {
        loader.replace(loader.document(file).edited(edits));
    }
    changed
}

#[derive(Default)]
struct Edits {
    by_file: HashMap<FileId, Vec<Edit>>,
    /// The declarations that have been given a counterpart already.
    with_counterpart: foldhash::HashSet<Name>,
}

/// What a repair works with.
struct Pass<'a, 'log> {
    page: &'a Document,
    /// The name of the global declaration at hand.
    subject: &'a str,
    version: crate::XsdVersion,
    globals: &'a Globals,
    log: &'a mut Log<'log>,
    edits: &'a mut Edits,
}

impl Pass<'_, '_> {
    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.edits
            .by_file
            .entry(self.page.file)
            .or_default()
            .extend(edits);
    }

    fn repaired(&mut self, rule: Repair, node: Node, defect: &str, reading: &str) -> Option<()> {
        self.log.repair(
            rule,
            self.page.span(start_tag(node)),
            self.subject,
            defect,
            reading,
        );
        Some(())
    }

    /// Reports a defect whose intent is not evident.
    fn refuse(&mut self, rule: &'static str, node: Node, defect: &str, advice: &str) -> Option<()> {
        let message = format!("`{}` {defect}", self.subject);
        let error = Diagnostic::error(rule, self.page.span(start_tag(node)), message);
        self.log.found.push(error.note(advice));
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum GlobalKind {
    Simple,
    SimpleContent,
    Complex,
    Group,
}

/// A global type or group, on any page.
struct Global {
    file: FileId,
    shape: GlobalKind,
    /// Edits that declare a group with a type's content, or a type with a group's.
    counterpart: Option<Vec<Edit>>,
}

/// The global types and groups of the whole schema, by name.
#[derive(Default)]
struct Globals {
    types: HashMap<Name, Global>,
    groups: HashMap<Name, Global>,
}

impl Globals {
    fn new(loader: &mut Loader) -> Self {
        let mut globals = Self::default();
        for (document, namespace) in loader.reachable(&loader.root_files()) {
            let Ok(tree) = document.parse() else { continue };
            for node in parts(tree.root_element()) {
                let (table, shape) = match symbol_space(node) {
                    "type" => (&mut globals.types, content::shape(node)),
                    "group" => (&mut globals.groups, GlobalKind::Group),
                    _ => continue,
                };
                let local = node.attribute("name").unwrap_or_default().into();
                let name = Name {
                    namespace: namespace.clone(),
                    local,
                };
                let counterpart = groups::counterpart(node);
                table.insert(
                    name,
                    Global {
                        file: document.file,
                        shape,
                        counterpart,
                    },
                );
            }
        }
        globals
    }

    /// What a name is when it is used as a type.
    fn shape(&self, name: &Name) -> Option<GlobalKind> {
        match (name.namespace.as_str(), name.local.as_str()) {
            (XSD_NAMESPACE, "anyType") => Some(GlobalKind::Complex),
            (XSD_NAMESPACE, _) => Some(GlobalKind::Simple),
            _ => Some(self.types.get(name).or(self.groups.get(name))?.shape),
        }
    }
}
