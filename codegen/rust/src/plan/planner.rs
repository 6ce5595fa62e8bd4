//! Walks the schema from its roots and gives each component that is reached a Rust shape.

use std::collections::HashMap;

use xsdc_compiler::model::{ElementId, GroupId, Name, Schema, TypeId, TypeKind};
use xsdc_compiler::{Compiled, Diagnostic, Span, built_in_name};
use xsdc_engine::simple::SimpleTable;

use super::budget::Budget;
use super::content::Kind;
use super::origins::Origins;
use super::spelling::Case;
use super::{Item, ItemId, Naming, Plan, Shape, Traits, Ty, docs, selection, summaries};
use crate::Options;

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
    pub mapped: HashMap<TypeId, String>,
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
pub(super) fn shape_items(compiled: &Compiled, options: &Options) -> Result<Plan, Vec<Diagnostic>> {
    shape_with(compiled, options, usize::MAX).or_else(|errors| match errors[0].rule() == "limit" {
        true => shape_with(compiled, options, LONGEST_ENUM_IF_TOO_LARGE),
        false => Err(errors),
    })
}

fn shape_with(
    compiled: &Compiled,
    options: &Options,
    longest_enum: usize,
) -> Result<Plan, Vec<Diagnostic>> {
    let schema = &compiled.schema;
    let selection = selection::select(schema, options)?;
    let mut budget = Budget::new(compiled.generated_size);
    let origins = Origins::find(schema, &mut budget);
    budget.check(Span::NOWHERE)?;
    let mut planner = Planner {
        schema,
        simple: &compiled.tables.simple,
        origins,
        budget,
        longest_enum,
        derived: super::elements::derived_types(schema),
        mapped: selection.mapped,
        planned: HashMap::new(),
        waiting: Vec::new(),
        plan: Plan {
            exhaustive: options.exhaustive,
            serde: options.serde,
            derives: options.derives.clone(),
            ..Plan::default()
        },
    };
    planner.plan_roots(&selection.elements, options.roots.is_empty());
    for id in selection.types {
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
    Ok(planner.plan)
}

impl Planner<'_> {
    /// The Rust type for exactly this schema type.
    pub fn type_of(&mut self, id: TypeId) -> Ty {
        let declared = &self.schema[id];
        if let Some(path) = self.mapped.get(&id) {
            return Ty::Mapped(path.clone());
        }
        if let Some(&item) = self.planned.get(&Subject::Type(id)) {
            return Ty::Item(item);
        }
        if let Some(name) = built_in_name(id) {
            return super::simple::built_in(name);
        }
        if declared.name.is_none()
            && let Some(same) = self.same_as(id)
        {
            return same;
        }
        let origin = self.origins.of_type(id);
        let with_kind = origin.words.and("type");
        let (naming, summary) = match &declared.name {
            Some(name) => {
                let mut naming = Naming::declared(origin.key, name, Case::Pascal, 0);
                naming.candidates.push(with_kind.to_case(Case::Pascal));
                (naming, format!("The type {}.", docs::code(&name.local)))
            }
            None => {
                let summary = format!("The anonymous type in {}.", describe(&origin.key));
                let rank = if local_path(&origin.key).contains('/') {
                    2
                } else {
                    1
                };
                let candidates = [origin.words.clone(), origin.words.and("element"), with_kind];
                (
                    Naming::invented(origin.key, &candidates, Case::Pascal, rank),
                    summary,
                )
            }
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
            traits: Traits::default(),
            branches: Vec::new(),
            constants: Vec::new(),
        });
        ItemId(self.plan.items.len() - 1)
    }

    pub fn fill(&mut self, item: ItemId, shape: Shape, members: Vec<super::Member>) {
        let item = &mut self.plan.items[item.0];
        (item.shape, item.members) = (shape, members);
        self.budget.spend_on_members(item);
    }
}

/// A key in words, such as "the type `Order/line`".
pub(super) fn describe(key: &str) -> String {
    let key = local_path(key);
    let (kind, path) = key.split_once(' ').unwrap_or(("type", &key));
    format!("the {kind} {}", docs::code(path))
}

/// A key without its namespaces.
fn local_path(key: &str) -> String {
    let mut parts = key.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |path, part| {
        path + part.split_once('}').map_or(part, |(_, rest)| rest)
    })
}

/// A name outside any namespace, for values and made-up members.
pub(super) fn plain_name(local: &str) -> Name {
    Name {
        namespace: String::new(),
        local: local.to_owned(),
    }
}
