//! The global names: declaring them, and finding what a reference means.

use foldhash::{HashMap, HashSet};
use xsdc_runtime::internal::names::{XSD_NAMESPACE, XSI_NAMESPACE};

use super::attributes::AttributesDraft;
use super::documents::{Unit, first_name};
use super::scope::Scope;
use super::{Resolver, push};
use crate::diagnostic::Repair;
use crate::model::{AttributeGroup, Compositor, Name, Notation, describe_namespace};
use crate::simple::{built_in_id, built_in_name};
use crate::syntax::{Node, Reference, Tag, first_difference, is_later_type};
use crate::{Diagnostic, FileId, Span};

/// Searching all names for near ones is slow, so only the first few errors get suggestions.
const SUGGESTED_ERRORS: usize = 50;

/// A kind of component whose names must differ from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Space {
    Type,
    Element,
    Attribute,
    Group,
    AttributeGroup,
    Notation,
    Identity,
}

impl Space {
    pub fn of(tag: Tag) -> Option<Self> {
        Some(match tag {
            Tag::GlobalSimpleType | Tag::GlobalComplexType => Self::Type,
            Tag::GlobalElement => Self::Element,
            Tag::GlobalAttribute => Self::Attribute,
            Tag::Group => Self::Group,
            Tag::AttributeGroup => Self::AttributeGroup,
            Tag::Notation => Self::Notation,
            _ => return None,
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Element => "element",
            Self::Attribute => "attribute",
            Self::Group => "group",
            Self::AttributeGroup => "attribute group",
            Self::Notation => "notation",
            Self::Identity => "identity constraint",
        }
    }
}

/// Symbol space, namespace and local name.
pub(super) type Key<'a> = (Space, &'a str, &'a str);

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
    suggestions_made: usize,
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
        for unit in self.documents.originals() {
            for node in &unit.root.children {
                let (Some(space), Some(local)) = (Space::of(node.tag), node.text("name")) else {
                    continue;
                };
                // The schema for schemas spells out the built-in types; ours stay in force.
                if space == Space::Type
                    && unit.namespace == XSD_NAMESPACE
                    && built_in_id(local).is_some()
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
    pub(super) fn allocate(&mut self, space: Space, node: &Node, scope: Scope<'a>) -> u32 {
        let name = scope.global_name(node);
        match space {
            Space::Type => self.new_type(Some(name), node.span).0,
            Space::Element => self.new_element(name, true, node.span).0,
            Space::Attribute => self.new_attribute(name, true, node.span).0,
            Space::Group => {
                self.new_group(Some(name), Compositor::Sequence, node.span)
                    .0
            }
            Space::AttributeGroup => {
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
            Space::Notation | Space::Identity => {
                let span = node.span;
                push(&mut self.schema.notations, Notation { name, span })
            }
        }
    }

    /// Takes a component out of the global ones, since another has its name.
    pub(super) fn make_anonymous(&mut self, space: Space, id: u32) {
        let place = id as usize;
        match space {
            Space::Type => self.schema.types[place].name = None,
            Space::Group => self.schema.groups[place].name = None,
            Space::Element => self.schema.elements[place].global = false,
            Space::Attribute => self.schema.attributes[place].global = false,
            Space::AttributeGroup | Space::Notation | Space::Identity => {}
        }
    }

    /// Enters a name, unless it is taken.
    pub(super) fn declare(
        &mut self,
        space: Space,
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
    pub(super) fn duplicate(&mut self, space: Space, node: &Node, unit: &Unit, first: Symbol) {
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

    /// The id of what a reference names, or an error.
    pub(super) fn find(
        &mut self,
        space: Space,
        reference: Reference<'a>,
        scope: Scope<'a>,
    ) -> Option<u32> {
        let namespace = scope.namespace_of(reference);
        let built_in = match (space, namespace) {
            (Space::Type, XSD_NAMESPACE) => built_in_id(reference.local),
            _ => None,
        };
        if let Some(id) = built_in {
            return Some(id.0);
        }
        let key = (space, namespace, reference.local);
        let found = self.symbols.table.get(&key).map(|symbol| symbol.id);
        let is_visible = namespace == scope.unit.namespace
            || scope.unit.imports.contains(namespace)
            || matches!(namespace, XSD_NAMESPACE | XSI_NAMESPACE);
        if found.is_none() || !is_visible {
            let mut error = self.explain_failure(key, reference, scope, is_visible);
            if found.is_some() {
                error =
                    error.repairable(&(Repair::MissingImport, "read as if the import were there"));
            }
            self.diagnostics.push(error);
        }
        found
    }

    /// Like [`Self::find`], where a redefinition that names itself means what it replaces.
    pub(super) fn find_or_original(
        &mut self,
        space: Space,
        reference: Reference<'a>,
        scope: Scope<'a>,
    ) -> Option<u32> {
        let original = scope.original.filter(|_| scope.is_owner(space, reference));
        original.or_else(|| self.find(space, reference, scope))
    }

    fn explain_failure(
        &mut self,
        key: Key<'a>,
        reference: Reference<'a>,
        scope: Scope<'a>,
        is_visible: bool,
    ) -> Diagnostic {
        let (space, namespace, local) = key;
        let (noun, written, span) = (space.noun(), reference.written, reference.span);
        let place = describe_namespace(namespace);
        if space == Space::Type && namespace == XSD_NAMESPACE && is_later_type(local) {
            let message =
                format!("the type `{written}` belongs to XSD 1.1, which is not supported");
            return Diagnostic::error("xsd-1.1", span, message);
        }
        let mut error = if is_visible {
            Diagnostic::error(
                "src-resolve",
                span,
                format!("the {noun} `{written}` is not defined"),
            )
        } else {
            let message = format!(
                "the {noun} `{written}` is in {place}, which this document does not import"
            );
            Diagnostic::error("src-resolve.4", span, message)
        };
        if self.symbols.suggestions_made < SUGGESTED_ERRORS
            && !self.symbols.table.contains_key(&key)
        {
            self.symbols.suggestions_made += 1;
            for absence in self
                .documents
                .absences
                .iter()
                .filter(|absence| absence.namespace == namespace)
                .take(3)
            {
                error = error.related(absence.span, format!("not loaded: {}", absence.reason));
            }
            if let Some(names) = self.near_names(key, scope) {
                error = error.note(format!("did you mean {names}?"));
            }
        }
        error
    }

    fn near_names(&self, (space, namespace, local): Key<'a>, scope: Scope<'a>) -> Option<String> {
        let built_in = self.schema.type_ids().map_while(built_in_name);
        let built_in = built_in.map(|name| (Space::Type, XSD_NAMESPACE, name));
        let wanted = local.to_lowercase();
        let mut near = Vec::new();
        for (kind, other_namespace, other) in self.symbols.table.keys().copied().chain(built_in) {
            if kind == space && other.len().abs_diff(local.len()) <= 3 && other.len() <= 100 {
                let distance = strsim::osa_distance(&wanted, &other.to_lowercase());
                if distance <= local.len().div_ceil(4) {
                    near.push((
                        distance,
                        other_namespace != namespace,
                        other,
                        other_namespace,
                    ));
                }
            }
        }
        near.sort_unstable();
        let spelled = near
            .iter()
            .take(3)
            .map(|&(_, _, local, namespace)| spell(namespace, local, scope));
        Some(spelled.collect::<Vec<_>>().join(" or ")).filter(|names| !names.is_empty())
    }

    /// Counts parts of expanded definitions against the limit, and reports the first excess.
    pub(super) fn admit_parts(&mut self, parts: usize, span: Span) -> bool {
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

/// A name as it would be written in the document.
fn spell(namespace: &str, local: &str, scope: Scope<'_>) -> String {
    let mut bindings = scope.owner.namespaces.iter();
    match bindings.find(|(_, bound)| bound == namespace) {
        Some((prefix, _)) if prefix.is_empty() => format!("`{local}`"),
        Some((prefix, _)) => format!("`{prefix}:{local}`"),
        None => format!("`{}`", Name::new(namespace, local)),
    }
}
