//! Follows includes, imports and redefines to find all the documents of a schema.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdc_engine::names::{XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE};

use super::built_in;
use super::overrides::Overrides;
use crate::input::{Document, Loader, Locator, MissingFile, NotLoaded};
use crate::model::describe_namespace;
use crate::syntax::{self, Node, Tag, first_difference};
use crate::{Diagnostic, FileId, Span};

/// A document, with the namespace that its declarations go into. A document without a target
/// namespace takes that of the document which includes it, so it can give several units.
pub(super) struct Unit {
    pub root: Rc<Node>,
    pub namespace: String,
    /// Whether `namespace` comes from the document that includes this one.
    pub chameleon: bool,
    pub imports: HashSet<String>,
    /// The units that this one includes or redefines.
    pub includes: Vec<usize>,
    /// For each `xs:redefine`, its place among the root's children and the unit it names.
    pub redefines: Vec<(usize, usize)>,
    /// The earlier unit that declares the same, as when two packages each ship one schema. A copy
    /// declares nothing itself.
    pub copy_of: Option<usize>,
}

/// An include or import for which nothing was loaded.
pub(super) struct FailedLink {
    pub namespace: String,
    pub reason: String,
    pub span: Span,
    is_import: bool,
    location: Option<String>,
    /// Whether it names a local file.
    is_local: bool,
}

#[derive(Default)]
pub(super) struct Documents {
    pub units: Vec<Unit>,
    pub failed_links: Vec<FailedLink>,
    /// The `vc:` conditions that left a file without any declaration.
    pub emptied: HashMap<FileId, Span>,
}

struct Gatherer<'a> {
    found: Documents,
    loader: &'a mut Loader,
    diagnostics: &'a mut Vec<Diagnostic>,
    trees: HashMap<FileId, Option<Rc<Node>>>,
    /// The unit of each file in each namespace, under each set of overriding definitions.
    places: HashMap<(FileId, String, Vec<Span>), usize>,
    overrides: Overrides,
    /// The files that an include or import has led to.
    linked: HashSet<FileId>,
    /// By namespace and the name of its first declaration, the unit that a copy would repeat.
    originals: HashMap<(String, String), usize>,
}

impl Documents {
    pub fn load(loader: &mut Loader, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let roots = loader.roots();
        let mut gatherer = Gatherer {
            found: Self::default(),
            loader,
            diagnostics,
            trees: HashMap::default(),
            places: HashMap::default(),
            overrides: Overrides::default(),
            linked: HashSet::default(),
            originals: HashMap::default(),
        };
        for document in &roots {
            if let Some(root) = gatherer.tree(document) {
                gatherer.unit(document, &root, target_namespace(&root), &[]);
            }
        }
        let (named, mut next) = (gatherer.found.units.len(), 0);
        while next < gatherer.found.units.len() {
            gatherer.follow(next);
            next += 1;
        }
        gatherer.settle_failed_links(named);
        gatherer.add_instance_attributes();
        gatherer.diagnostics.extend(gatherer.overrides.warnings());
        gatherer
            .found
            .warn_of_emptied(named, gatherer.loader.version, gatherer.diagnostics);
        gatherer.found
    }

    /// The units that are not copies of others.
    pub fn originals(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.copy_of.is_none())
    }

    /// For each namespace, the prefix that most documents bind it to.
    pub fn prefixes(&self) -> BTreeMap<String, String> {
        let mut counts = BTreeMap::<(&str, &str), usize>::new();
        for (prefix, namespace) in self.originals().flat_map(|unit| &*unit.root.namespaces) {
            if !prefix.is_empty() && !namespace.is_empty() {
                *counts.entry((namespace, prefix)).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = counts.into_iter().rev().collect();
        ranked.sort_by_key(|&(_, count)| count);
        let mut prefixes = BTreeMap::new();
        for ((namespace, prefix), _) in ranked {
            prefixes.insert(namespace.to_owned(), prefix.to_owned());
        }
        prefixes
    }
}

impl Unit {
    pub fn new(root: Rc<Node>, namespace: &str) -> Self {
        Self {
            namespace: namespace.to_owned(),
            chameleon: namespace != target_namespace(&root),
            root,
            imports: HashSet::default(),
            includes: Vec::new(),
            redefines: Vec::new(),
            copy_of: None,
        }
    }

    pub fn default_open_content(&self) -> Option<&Node> {
        let mut leading = self
            .root
            .children
            .iter()
            .take_while(|child| child.text("name").is_none());
        leading.find(|child| child.tag == Tag::DefaultOpenContent)
    }
}

fn target_namespace(root: &Node) -> &str {
    root.text("targetNamespace").unwrap_or_default()
}

/// The name of a document's first declaration.
pub(super) fn first_name(root: &Node) -> Option<&str> {
    let mut all = root
        .children
        .iter()
        .flat_map(|child| std::iter::once(child).chain(&child.children));
    all.find_map(|node| node.text("name"))
}

impl Gatherer<'_> {
    fn tree(&mut self, document: &Rc<Document>) -> Option<Rc<Node>> {
        let read = || {
            let start = syntax::SchemaReader::new(self.loader.limits(), self.loader.version);
            let reading = document.fold_parts(start, |reading, part, tree| {
                reading.read(tree, &|range| part.span(range), self.diagnostics)
            });
            let reading = reading
                .map_err(|error| self.diagnostics.push(error))
                .ok()??;
            let (root, exclusion) = reading.finish()?;
            if let Some(condition) = exclusion.filter(|_| root.definitions().next().is_none()) {
                self.found.emptied.insert(document.file, condition);
            }
            Some(Rc::new(root))
        };
        self.trees.entry(document.file).or_insert_with(read).clone()
    }

    fn unit(
        &mut self,
        document: &Rc<Document>,
        root: &Rc<Node>,
        namespace: &str,
        overriding: &[Node],
    ) -> usize {
        let mut spans: Vec<_> = overriding.iter().map(|node| node.span).collect();
        spans.sort_unstable();
        let key = (document.file, namespace.to_owned(), spans);
        let units = &mut self.found.units;
        let place = *self.places.entry(key).or_insert(units.len());
        if place < units.len() {
            return place;
        }
        let root = &match self.loader.version.is_1_1() && !overriding.is_empty() {
            true => Rc::new(self.overrides.apply(root, overriding)),
            false => root.clone(),
        };
        let mut unit = Unit::new(root.clone(), namespace);
        // Pages have no includes that would explain a second copy, so there it is a mistake.
        if let Some(first) = first_name(root).filter(|_| !document.is_page) {
            let key = (namespace.to_owned(), first.to_owned());
            let original = *self.originals.entry(key).or_insert(place);
            if original < place && first_difference(&units[original].root, root).is_none() {
                (unit.copy_of, unit.includes) = (Some(original), vec![original]);
            }
        }
        units.push(unit);
        place
    }

    fn follow(&mut self, from: usize) {
        let Unit { root, copy_of, .. } = &self.found.units[from];
        let (root, copy_of) = (root.clone(), *copy_of);
        for (place, node) in root.children.iter().enumerate() {
            match node.tag {
                Tag::Import => {
                    self.import(from, node, node.text("namespace").unwrap_or_default());
                }
                Tag::Include | Tag::Redefine | Tag::Override
                    if node.text("schemaLocation").is_some() =>
                {
                    if let Some(included) = self.include(from, node) {
                        let unit = &mut self.found.units[from];
                        unit.includes.push(included);
                        if node.tag == Tag::Redefine && copy_of.is_none() {
                            unit.redefines.push((place, included));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn include(&mut self, from: usize, node: &Node) -> Option<usize> {
        let namespace = self.found.units[from].namespace.clone();
        let (document, root) = self.locate(from, node, &namespace)?;
        let theirs = target_namespace(&root);
        if theirs.is_empty() || theirs == namespace {
            return match node.tag {
                Tag::Override => self.overridden(from, node, &document, &root),
                _ => Some(self.unit(&document, &root, &namespace, &[])),
            };
        }
        let rule = match node.tag {
            Tag::Include => "src-include.2.1",
            Tag::Override => "src-override.1",
            _ => "src-redefine.3.1",
        };
        self.wrong_namespace(rule, node, &root, &namespace);
        None
    }

    fn overridden(
        &mut self,
        from: usize,
        node: &Node,
        document: &Rc<Document>,
        root: &Rc<Node>,
    ) -> Option<usize> {
        let limit = self.loader.limits().expanded_size;
        if self.overrides.copied > limit {
            return None;
        }
        // The new definitions may refer to what their own document imports.
        let outer = &self.found.units[from];
        let (namespace, mut imports) = (outer.namespace.clone(), outer.imports.clone());
        let links = outer
            .root
            .children
            .iter()
            .filter(|link| link.tag == Tag::Import);
        imports.extend(links.map(|link| link.text("namespace").unwrap_or_default().to_owned()));
        let place = self.unit(document, root, &namespace, &node.children);
        self.found.units[place].imports.extend(imports);
        if self.overrides.copied > limit {
            let message = format!(
                "with its overrides applied, the schema is past the limit `expanded_size` of {limit}"
            );
            self.diagnostics
                .push(Diagnostic::error("limit", node.span, message));
        }
        Some(place)
    }

    fn import(&mut self, from: usize, node: &Node, namespace: &str) {
        let unit = &mut self.found.units[from];
        if namespace == target_namespace(&unit.root) {
            let rule = match namespace {
                "" => "src-import.1.2",
                _ => "src-import.1.1",
            };
            let message = "a schema cannot import its own namespace; use `include`";
            return self
                .diagnostics
                .push(Diagnostic::error(rule, node.span, message));
        }
        unit.imports.insert(namespace.to_owned());
        if let Some((document, root)) = self.locate(from, node, namespace) {
            if target_namespace(&root) == namespace {
                self.unit(&document, &root, namespace, &[]);
            } else {
                self.wrong_namespace("src-import.3", node, &root, namespace);
            }
        }
    }

    fn wrong_namespace(&mut self, rule: &'static str, node: &Node, root: &Node, expected: &str) {
        let message = format!(
            "this `{}` needs a schema for {}, but finds one for {}",
            node.tag.name(),
            describe_namespace(expected),
            describe_namespace(target_namespace(root)),
        );
        let error = Diagnostic::error(rule, node.span_of("schemaLocation"), message);
        self.diagnostics
            .push(error.related(root.span_of("targetNamespace"), "the schema found"));
    }

    fn locate(
        &mut self,
        from: usize,
        node: &Node,
        namespace: &str,
    ) -> Option<(Rc<Document>, Rc<Node>)> {
        let (root, span) = (
            self.found.units[from].root.clone(),
            node.span_of("schemaLocation"),
        );
        let locator = Locator {
            location: node.text("schemaLocation"),
            namespace: node.text("namespace"),
            bases: [&root, node]
                .iter()
                .filter_map(|node| node.text("xml:base"))
                .collect(),
        };
        let (reason, is_local) = match self.loader.locate_at(span, &locator) {
            Ok(document) => {
                self.linked.insert(document.file);
                return self.tree(&document).map(|root| (document, root));
            }
            Err(NotLoaded::Broken(error)) => {
                self.diagnostics.push(error);
                return None;
            }
            Err(NotLoaded::Missing(reason)) => (reason, true),
            Err(NotLoaded::Elsewhere(reason)) => (reason, false),
        };
        if node.tag == Tag::Redefine && !node.children.is_empty() {
            let message = format!("the schema to redefine cannot be loaded: {reason}");
            self.diagnostics
                .push(Diagnostic::error("src-redefine.1", span, message));
            return None;
        }
        self.found.failed_links.push(FailedLink {
            namespace: namespace.to_owned(),
            reason,
            span,
            is_import: node.tag == Tag::Import,
            location: locator.location.map(String::from),
            is_local,
        });
        None
    }

    /// In XSD 1.1, the `xsi:` attributes need no import.
    fn add_instance_attributes(&mut self) {
        fn refers_to_one(node: &Node) -> bool {
            node.reference("ref")
                .is_some_and(|name| name.namespace == XSI_NAMESPACE)
                || node.children.iter().any(refers_to_one)
        }
        let units = &mut self.found.units;
        if self.loader.version.is_1_1()
            && units.iter().all(|unit| unit.namespace != XSI_NAMESPACE)
            && units.iter().any(|unit| refers_to_one(&unit.root))
        {
            let root = built_in::document(XSI_NAMESPACE, self.diagnostics);
            units.extend(root.map(|root| Unit::new(Rc::new(root), XSI_NAMESPACE)));
        }
    }

    /// Reports the files that were not loaded, unless something else stands in for them. The first
    /// `named` units are those that the user named.
    fn settle_failed_links(&mut self, named: usize) {
        let mut built_in = HashSet::default();
        let mut files = HashMap::<String, Vec<_>>::default();
        for (place, unit) in self.found.units.iter().enumerate() {
            let file = unit.root.span.file;
            let is_unclaimed = place < named && !self.linked.contains(&file);
            files
                .entry(unit.namespace.clone())
                .or_default()
                .push((file, is_unclaimed));
        }
        for failed in std::mem::take(&mut self.found.failed_links) {
            let namespace = &failed.namespace;
            if failed.is_import {
                if !files.contains_key(namespace)
                    && !built_in.contains(namespace)
                    && let Some(root) = built_in::document(namespace, self.diagnostics)
                {
                    self.found.units.push(Unit::new(Rc::new(root), namespace));
                    built_in.insert(namespace.clone());
                }
                // A namespace may lie in several files, so not just any of them replaces a local one.
                let name =
                    (failed.location.as_deref()).and_then(|path| path.rsplit(['/', '\\']).next());
                let stands_in = |&(file, is_unclaimed): &(FileId, bool)| {
                    let own = self
                        .loader
                        .path_of(file)
                        .file_name()
                        .and_then(|own| own.to_str());
                    !failed.is_local || is_unclaimed || own == name || namespace == XML_NAMESPACE
                };
                let mut others = files.get(namespace).into_iter().flatten();
                if built_in.contains(namespace) || others.any(stands_in) {
                    continue;
                }
            }
            self.report(&failed);
            self.found.failed_links.push(failed);
        }
    }

    fn report(&mut self, failed: &FailedLink) {
        if failed.namespace == XSD_NAMESPACE {
            return;
        }
        let (reason, span) = (failed.reason.clone(), failed.span);
        if failed.is_local || !failed.is_import {
            let name = failed
                .location
                .as_ref()
                .unwrap_or(&failed.namespace)
                .clone();
            self.loader.missing.push(MissingFile { name, reason, span });
        } else if failed.location.is_some() {
            let message = format!("this schema was not loaded: {reason}");
            self.diagnostics
                .push(Diagnostic::warning("schema_reference.4", span, message));
        }
    }
}
