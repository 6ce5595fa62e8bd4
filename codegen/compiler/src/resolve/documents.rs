//! Follows includes, imports and redefines to find all the documents of a schema.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::built_in;
use crate::input::{Document, Loader, NotLoaded};
use crate::model::{XSD_NAMESPACE, describe_namespace};
use crate::syntax::{self, Node, Tag};
use crate::{Diagnostic, Span};

/// A document as part of one namespace. One without a target namespace can be part of several.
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
    document: Option<Rc<Document>>,
}

/// An include or import for which nothing was loaded.
pub(super) struct Absence {
    pub namespace: String,
    pub reason: String,
    pub span: Span,
    is_import: bool,
    has_location: bool,
}

#[derive(Default)]
pub(super) struct Documents {
    pub units: Vec<Unit>,
    pub absences: Vec<Absence>,
}

struct Walk<'a> {
    found: Documents,
    loader: &'a mut Loader,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The loader hands out one `Rc` per document and keeps it, so its address is its identity.
    trees: HashMap<*const Document, Option<Rc<Node>>>,
    places: HashMap<(*const Document, String), usize>,
}

impl Documents {
    pub fn load(loader: &mut Loader, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let roots = loader.roots();
        let mut walk = Walk {
            found: Self::default(),
            loader,
            diagnostics,
            trees: HashMap::default(),
            places: HashMap::default(),
        };
        for document in &roots {
            if let Some(root) = walk.tree(document) {
                walk.unit(document, &root, target_namespace(&root));
            }
        }
        let mut next = 0;
        while next < walk.found.units.len() {
            walk.follow(next);
            next += 1;
        }
        walk.settle_absences();
        walk.found
    }

    /// For each namespace, the prefix that most documents bind it to.
    pub fn prefixes(&self) -> BTreeMap<String, String> {
        let mut counts = BTreeMap::<(&str, &str), usize>::new();
        for (prefix, namespace) in self.units.iter().flat_map(|unit| &*unit.root.namespaces) {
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
    fn new(root: Rc<Node>, namespace: &str, document: Option<Rc<Document>>) -> Self {
        Self {
            namespace: namespace.to_owned(),
            chameleon: namespace != target_namespace(&root),
            root,
            imports: HashSet::default(),
            includes: Vec::new(),
            redefines: Vec::new(),
            document,
        }
    }
}

fn target_namespace(root: &Node) -> &str {
    root.text("targetNamespace").unwrap_or_default()
}

impl Walk<'_> {
    fn tree(&mut self, document: &Rc<Document>) -> Option<Rc<Node>> {
        let read = || {
            let start = syntax::Reading::new(self.loader.limits());
            let reading = document.fold_parts(start, |reading, part, tree| {
                reading.read(tree, &|range| part.span(range), self.diagnostics)
            });
            let reading = reading
                .map_err(|error| self.diagnostics.push(error))
                .ok()??;
            reading.finish().map(Rc::new)
        };
        self.trees
            .entry(Rc::as_ptr(document))
            .or_insert_with(read)
            .clone()
    }

    fn unit(&mut self, document: &Rc<Document>, root: &Rc<Node>, namespace: &str) -> usize {
        let key = (Rc::as_ptr(document), namespace.to_owned());
        *self.places.entry(key).or_insert_with(|| {
            let units = &mut self.found.units;
            units.push(Unit::new(root.clone(), namespace, Some(document.clone())));
            units.len() - 1
        })
    }

    fn follow(&mut self, from: usize) {
        let root = self.found.units[from].root.clone();
        for (place, node) in root.children.iter().enumerate() {
            match node.tag {
                Tag::Import => self.import(from, node),
                Tag::Include | Tag::Redefine if node.text("schemaLocation").is_some() => {
                    if let Some(included) = self.include(from, node) {
                        let unit = &mut self.found.units[from];
                        unit.includes.push(included);
                        if node.tag == Tag::Redefine {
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
            return Some(self.unit(&document, &root, &namespace));
        }
        let rule = match node.tag {
            Tag::Include => "src-include.2.1",
            _ => "src-redefine.3.1",
        };
        self.wrong_namespace(rule, node, &root, &namespace);
        None
    }

    fn import(&mut self, from: usize, node: &Node) {
        let namespace = node.text("namespace").unwrap_or_default();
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
                if !self.is_copy(&document, &root, namespace) {
                    self.unit(&document, &root, namespace);
                }
            } else {
                self.wrong_namespace("src-import.3", node, &root, namespace);
            }
        }
    }

    /// Whether a document only repeats one that is already part of the schema, as happens when two
    /// schemas each ship a third. One that includes others may mean different files by that.
    fn is_copy(&self, document: &Rc<Document>, root: &Node, namespace: &str) -> bool {
        let is_same = |unit: &Unit| {
            let known = unit
                .document
                .as_ref()
                .filter(|_| unit.namespace == namespace);
            known.is_some_and(|known| Rc::ptr_eq(known, document) || known.text == document.text)
        };
        root.child(Tag::Include)
            .or(root.child(Tag::Redefine))
            .is_none()
            && self.found.units.iter().any(is_same)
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
        let from = self.found.units[from].document.clone()?;
        let (location, span) = (node.text("schemaLocation"), node.span_of("schemaLocation"));
        match self.loader.locate(&from, location, node.text("namespace")) {
            Ok(document) => return self.tree(&document).map(|root| (document, root)),
            Err(NotLoaded::Broken(error)) => self.diagnostics.push(error),
            Err(NotLoaded::Missing(reason)) if !node.children.is_empty() => {
                let message = format!("the schema to redefine cannot be loaded: {reason}");
                self.diagnostics
                    .push(Diagnostic::error("src-redefine.1", span, message));
            }
            Err(NotLoaded::Missing(reason)) => self.found.absences.push(Absence {
                namespace: namespace.to_owned(),
                reason,
                span,
                is_import: node.tag == Tag::Import,
                has_location: location.is_some(),
            }),
        }
        None
    }

    /// Forgets the imports that another document or a built-in one makes good; warns of the rest.
    fn settle_absences(&mut self) {
        let Documents { units, absences } = &mut self.found;
        let mut present: HashSet<String> =
            units.iter().map(|unit| unit.namespace.clone()).collect();
        absences.retain(|absence| {
            let namespace = &absence.namespace;
            if absence.is_import
                && !present.contains(namespace)
                && let Some(root) = built_in::document(namespace, self.diagnostics)
            {
                units.push(Unit::new(Rc::new(root), namespace, None));
                present.insert(namespace.clone());
            }
            !absence.is_import || !present.contains(namespace)
        });
        for absence in absences {
            if absence.has_location && absence.namespace != XSD_NAMESPACE {
                let message = format!("this schema was not loaded: {}", absence.reason);
                self.diagnostics.push(Diagnostic::warning(
                    "schema_reference.4",
                    absence.span,
                    message,
                ));
            }
        }
    }
}
