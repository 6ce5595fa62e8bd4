//! The global names: each gets its id here, and may be declared only once.

use foldhash::{HashMap, HashSet};
use xsdc_engine::names::XSD_NAMESPACE;

use super::attributes::AttributesDraft;
use super::documents::{Unit, first_name};
use super::scope::Scope;
use super::symbol_space::SymbolSpace;
use super::{Resolver, push};
use crate::model::{AttributeGroup, Compositor, Notation};
use crate::simple::built_in_of;
use crate::syntax::{Node, first_difference};
use crate::{Diagnostic, FileId, Span};

/// Symbol space, namespace and local name.
pub(super) type Key<'a> = (SymbolSpace, &'a str, &'a str);

#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    pub id: u32,
    pub node: &'a Node,
    pub unit: &'a Unit,
    /// Where the name was defined before any redefinition.
    pub origin: &'a Unit,
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    pub table: HashMap<Key<'a>, Symbol<'a>>,
    pub suggestions_made: usize,
    /// The pairs of files that have been reported as versions of one schema.
    versions: HashSet<(FileId, FileId)>,
}

/// A global definition that has its id and waits to be translated.
pub(super) struct Definition<'a> {
    pub id: u32,
    pub node: &'a Node,
    pub scope: Scope<'a>,
}

impl<'a> Resolver<'a> {
    pub(super) fn declare_globals(&mut self) -> Vec<Definition<'a>> {
        let mut definitions = Vec::new();
        // Overrides can lead to one definition in several ways.
        let mut seen = HashSet::default();
        for unit in self.documents.originals() {
            for node in &unit.root.children {
                let (Some(space), Some(local)) = (SymbolSpace::of(node.tag), node.text("name"))
                else {
                    continue;
                };
                // The schema for schemas spells out the built-in types; ours stay in force.
                if space == SymbolSpace::Type
                    && unit.namespace == XSD_NAMESPACE
                    && built_in_of(self.schema.version, local).is_some()
                {
                    continue;
                }
                if self.schema.version.is_1_1()
                    && node.span != Span::NOWHERE
                    && !seen.insert((node.span, &unit.namespace))
                {
                    continue;
                }
                let scope = Scope {
                    unit,
                    owner: node,
                    original: None,
                };
                let id = self.allocate(space, node, scope);
                if !self.declare(space, id, node, scope) {
                    self.make_anonymous(space, id);
                }
                definitions.push(Definition { id, node, scope });
            }
        }
        self.apply_redefinitions(&mut definitions);
        definitions
    }

    /// Adds a global component that has only its name so far.
    pub(super) fn allocate(&mut self, space: SymbolSpace, node: &Node, scope: Scope<'a>) -> u32 {
        let name = scope.global_name(node);
        match space {
            SymbolSpace::Type => self.new_type(Some(name), node.span).0,
            SymbolSpace::Element => self.new_element(name, true, node.span).0,
            SymbolSpace::Attribute => self.new_attribute(name, true, node.span).0,
            SymbolSpace::Group => {
                self.new_group(Some(name), Compositor::Sequence, node.span)
                    .0
            }
            SymbolSpace::AttributeGroup => {
                self.attribute_drafts.push(AttributesDraft::default());
                let group = AttributeGroup {
                    name,
                    attributes: Vec::new(),
                    wildcard: None,
                    restricts: None,
                    span: node.span,
                };
                push(&mut self.schema.attribute_groups, group)
            }
            SymbolSpace::Notation | SymbolSpace::Identity => {
                let span = node.span;
                push(&mut self.schema.notations, Notation { name, span })
            }
        }
    }

    /// Takes a component out of the global ones, since another has its name.
    pub(super) fn make_anonymous(&mut self, space: SymbolSpace, id: u32) {
        let place = id as usize;
        match space {
            SymbolSpace::Type => self.schema.types[place].name = None,
            SymbolSpace::Group => self.schema.groups[place].name = None,
            SymbolSpace::Element => self.schema.elements[place].global = false,
            SymbolSpace::Attribute => self.schema.attributes[place].global = false,
            SymbolSpace::AttributeGroup | SymbolSpace::Notation | SymbolSpace::Identity => {}
        }
    }

    /// Enters a name, unless it is taken.
    pub(super) fn declare(
        &mut self,
        space: SymbolSpace,
        id: u32,
        node: &'a Node,
        scope: Scope<'a>,
    ) -> bool {
        let (unit, local) = (scope.unit, node.text("name").unwrap_or_default());
        let entry = self.symbols.table.entry((space, &unit.namespace, local));
        let first = *entry.or_insert(Symbol {
            id,
            node,
            unit,
            origin: unit,
        });
        if first.id != id {
            self.duplicate(space, node, unit, first);
        }
        first.id == id
    }

    /// Reports a second declaration. Two files of one name, or with the same beginning, are taken
    /// for two versions of one schema, and get one error that shows where they part.
    pub(super) fn duplicate(
        &mut self,
        space: SymbolSpace,
        node: &Node,
        unit: &Unit,
        first: Symbol,
    ) {
        let (one, other) = (&first.unit.root, &unit.root);
        let files = (one.span.file, other.span.file);
        if self.symbols.versions.contains(&files) {
            return;
        }
        let local = node.text("name").unwrap_or_default();
        let message = format!("the {} `{local}` is declared twice", space.noun());
        let mut error = Diagnostic::error("sch-props-correct.2", node.span_of("name"), message)
            .related(first.node.span_of("name"), "also declared here");
        let file_name = |file| self.sources.get(file).map(|(path, _)| path.file_name());
        let is_alike =
            first_name(one) == first_name(other) || file_name(files.0) == file_name(files.1);
        if files.0 != files.1 && is_alike {
            self.symbols.versions.insert(files);
            error = match first_difference(one, other) {
                None => error.note("the two files declare the same; remove one of them"),
                Some([here, there]) => error
                    .related(here, "the first difference is between this")
                    .related(there, "and this")
                    .note("these look like two versions of one schema; keep one, or map both to one file with a catalog"),
            };
        }
        self.diagnostics.push(error);
    }

    /// Counts parts of expanded definitions against the limit, and reports the first excess.
    pub(super) fn count_parts(&mut self, parts: usize, span: Span) -> bool {
        let limit = self.limits.expanded_size;
        let was_within = self.parts <= limit;
        self.parts = self.parts.saturating_add(parts);
        if was_within && self.parts > limit {
            let message = format!(
                "with groups and bases written out, the schema has more than {limit} particles, attributes and union members"
            );
            let error = Diagnostic::error("limit", span, message);
            self.diagnostics
                .push(error.note("the limit `expanded_size` can be raised"));
        }
        self.parts <= limit
    }
}
