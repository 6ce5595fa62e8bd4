//! Walks the schema from its roots and gives each component that is reached a Rust shape.

use std::collections::{HashMap, HashSet};

use xsdc_compiler::model::{ElementId, GroupId, Schema, TypeId, TypeKind};
use xsdc_compiler::{Compiled, Diagnostic, Span, built_in_name};
use xsdc_engine::simple::SimpleTable;

use super::budget::{Budget, TooLarge};
use super::content::Kind;
use super::keys::{describe, without_namespaces};
use super::lineage::{built_in, derived_types};
use super::origins::{Origin, Origins};
use super::selection::Selection;
use super::spelling::{Case, Words};
use super::{Item, ItemId, Naming, Plan, Shape, Traits, Ty, docs, mapping, selection, summaries};
use crate::Config;

/// What an item stands for; each is planned once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Type(TypeId),
    /// A type together with those derived from it.
    Family(TypeId),
    /// The types among which an element's attributes select.
    Alternatives(ElementId),
    /// An element together with its substitutes.
    Substitutes(ElementId),
    Group(GroupId, Kind),
    /// What a mixed type holds.
    Mixed(TypeId),
}

pub(super) struct Planner<'a> {
    pub schema: &'a Schema,
    pub simple: &'a SimpleTable,
    pub origins: Origins<'a>,
    /// For each type, the named complex types whose base it is.
    pub derived: HashMap<TypeId, Vec<TypeId>>,
    pub mapped: &'a HashMap<TypeId, String>,
    /// The mapped types that something holds.
    used: HashSet<TypeId>,
    pub planned: HashMap<Subject, ItemId>,
    /// Items whose shape is still to be filled in. A queue keeps the stack flat for any schema.
    pub waiting: Vec<(Subject, ItemId)>,
    pub plan: Plan,
    /// A longer list of values becomes a checked newtype.
    pub longest_enum: usize,
    budget: Budget,
}

/// In a schema that is too large otherwise, this is the longest list that becomes an enum.
const LONGEST_ENUM_IF_TOO_LARGE: usize = 5_000;

/// Everything but names, boxes and traits.
pub(super) fn shape_items(compiled: &Compiled, options: &Config) -> Result<Plan, Vec<Diagnostic>> {
    let selection = selection::select(&compiled.schema, options)?;
    let shape = |longest_enum| shape_with(compiled, options, &selection, longest_enum);
    let planned = shape(usize::MAX).or_else(|_| shape(LONGEST_ENUM_IF_TOO_LARGE));
    planned.map_err(|too_large| vec![too_large.into()])
}

fn shape_with(
    compiled: &Compiled,
    options: &Config,
    selection: &Selection,
    longest_enum: usize,
) -> Result<Plan, TooLarge> {
    let schema = &compiled.schema;
    let mut budget = Budget::new(compiled.generated_size);
    let origins = Origins::find(schema, &mut budget);
    budget.check(Span::NOWHERE)?;
    let mut planner = Planner {
        schema,
        simple: &compiled.tables.simple,
        origins,
        budget,
        longest_enum,
        derived: derived_types(schema),
        mapped: &selection.mapped,
        used: HashSet::new(),
        planned: HashMap::new(),
        waiting: Vec::new(),
        plan: Plan {
            exhaustive: options.exhaustive,
            serde: options.serde,
            derives: options.derives.clone(),
            warnings: selection.warnings.clone(),
            ..Plan::default()
        },
    };
    planner.plan_roots(&selection.elements, options.roots.is_empty());
    planner.plan_foreign_elements(&selection.foreign_elements);
    for &id in &selection.types {
        planner.type_of(id);
    }
    while let Some((subject, item)) = planner.waiting.pop() {
        match subject {
            Subject::Type(id) => match &schema[id].kind {
                TypeKind::Simple(_) => planner.fill_simple(id, item),
                TypeKind::Complex(complex) => planner.fill_complex(id, complex, item),
            },
            Subject::Alternatives(id) => planner.fill_alternatives(id, item),
            Subject::Family(id) => planner.fill_family(id, item),
            Subject::Substitutes(id) => planner.fill_substitutes(id, item),
            Subject::Group(..) | Subject::Mixed(_) => {}
        }
        planner.budget.check(planner.plan.items[item.0].span)?;
    }
    let unused = selection
        .mapped
        .keys()
        .filter(|id| !planner.used.contains(id));
    (planner.plan.warnings).extend(mapping::unused_types(schema, unused.copied()));
    Ok(planner.plan)
}

impl Planner<'_> {
    /// The Rust type for exactly this schema type.
    pub fn type_of(&mut self, id: TypeId) -> Ty {
        let declared = &self.schema[id];
        if let Some(path) = self.mapped.get(&id) {
            let ty = Ty::Mapped(path.clone());
            if self.used.insert(id) && self.schema.complex(id).is_some() {
                self.plan.foreign.push((id, ty.clone()));
            }
            return ty;
        }
        if let Some(&item) = self.planned.get(&Subject::Type(id)) {
            return Ty::Item(item);
        }
        if let Some(name) = built_in_name(id) {
            return built_in(name);
        }
        if declared.name.is_none()
            && let Some(same) = self.same_as(id)
        {
            return same;
        }
        let origin = self.origins.of_type(id);
        let (naming, summary) = match &declared.name {
            Some(name) => (
                Naming::declared(origin.key, "type", name, Case::Pascal),
                format!("The type {}.", docs::code(&name.local)),
            ),
            None => (
                anonymous_naming(&origin),
                format!("The anonymous type in {}.", describe(&origin.key)),
            ),
        };
        let mut docs = docs::lines(summary, &declared.docs);
        docs.extend(summaries::assertion_list(self.schema, id));
        let item = self.enqueue(
            Subject::Type(id),
            naming,
            origin.namespace,
            docs,
            declared.span,
        );
        self.plan.items[item.0].importable = declared.name.is_some();
        Ty::Item(item)
    }

    /// The Rust type of another schema type that holds exactly the same values.
    pub fn same_as(&mut self, id: TypeId) -> Option<Ty> {
        match &self.schema[id].kind {
            TypeKind::Simple(simple) => self.same_as_simple(id, simple),
            TypeKind::Complex(complex) => self.same_as_complex(id, complex),
        }
    }

    /// Adds an item whose shape is filled in later.
    pub fn enqueue(
        &mut self,
        subject: Subject,
        naming: Naming,
        namespace: String,
        docs: Vec<String>,
        span: Span,
    ) -> ItemId {
        let item = self.add(naming, namespace, docs, span);
        self.planned.insert(subject, item);
        self.waiting.push((subject, item));
        item
    }

    pub fn add(
        &mut self,
        naming: Naming,
        namespace: String,
        docs: Vec<String>,
        span: Span,
    ) -> ItemId {
        self.plan.items.push(Item {
            naming,
            namespace,
            module: 0,
            importable: false,
            docs,
            span,
            shape: Shape::Substitutes,
            members: Vec::new(),
            order: Vec::new(),
            traits: Traits::default(),
            branches: Vec::new(),
            constants: Vec::new(),
            derives: Vec::new(),
            is_plain: false,
            value_traits: Vec::new(),
            base: None,
            views: Vec::new(),
        });
        ItemId(self.plan.items.len() - 1)
    }

    pub fn fill(&mut self, item: ItemId, shape: Shape, members: Vec<super::Member>) {
        let item = &mut self.plan.items[item.0];
        (item.shape, item.members) = (shape, members);
        self.budget.spend_on_members(item);
    }
}

/// An anonymous type is named after the path to it.
fn anonymous_naming(origin: &Origin) -> Naming {
    let key = without_namespaces(&origin.key);
    let (start, path) = key.split_once(' ').unwrap_or(("type", &key));
    let is_attribute = start == "attribute"
        || path
            .rsplit('/')
            .next()
            .is_some_and(|step| step.starts_with('@'));
    let words = &origin.words;
    let candidates = [
        words.clone(),
        words.and(if is_attribute { "attribute" } else { "element" }),
        words.and("type"),
        Words::of(start).then(words),
    ];
    Naming {
        written: Some(path.to_owned()),
        ..Naming::invented(origin.key.clone(), &candidates, Case::Pascal)
    }
}
