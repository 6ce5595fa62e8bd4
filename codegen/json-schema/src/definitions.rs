//! The entries of `$defs`: which are needed, and what each is called.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};
use xsdc_compiler::Compiled;
use xsdc_compiler::model::Schema;
use xsdc_engine::tables::{ANY_TYPE, Tables};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Type(u32),
    /// An object that names one of these types in its `$type`.
    Derived(Vec<u32>),
    /// A simple value that has a `$type`.
    Retyped,
    /// A nil element that has attributes.
    Nil,
}

pub struct Definitions<'c> {
    pub schema: &'c Schema,
    pub tables: &'c Tables,
    /// For the type of each element, the named types that derive from it.
    derived: HashMap<u32, Vec<u32>>,
    /// The types that a `$type` can name.
    nameable: HashSet<u32>,
    names: HashMap<Subject, String>,
    /// How often each name has been given, with or without a number after it.
    counts: HashMap<String, usize>,
    undefined: VecDeque<(String, Subject)>,
}

impl<'c> Definitions<'c> {
    pub fn new(compiled: &'c Compiled) -> Self {
        let tables = &compiled.tables;
        let (mut derived, mut nameable) = (HashMap::default(), HashSet::default());
        for element in &tables.elements {
            let alternatives = element.alternatives.iter().map(|own| own.r#type);
            for ty in alternatives.chain([element.r#type]) {
                derived.insert(ty, Vec::new());
                nameable.extend((!element.alternatives.is_empty()).then_some(ty));
            }
        }
        for ty in (0..tables.types.len() as u32).filter(|&ty| tables.type_name(ty).is_some()) {
            let bases = std::iter::successors(Some(ty), |&own| Some(tables.base(own)));
            for base in bases.skip(1).take_while(|&base| base != ANY_TYPE) {
                if let Some(list) = derived.get_mut(&base) {
                    list.push(ty);
                    nameable.insert(ty);
                }
            }
        }
        Self {
            schema: &compiled.schema,
            tables,
            derived,
            nameable,
            names: HashMap::default(),
            counts: HashMap::default(),
            undefined: VecDeque::new(),
        }
    }

    pub fn derived_from(&self, ty: u32) -> &[u32] {
        self.derived.get(&ty).map_or(&[], Vec::as_slice)
    }

    pub fn is_nameable(&self, ty: u32) -> bool {
        self.nameable.contains(&ty)
    }

    /// The type's local name, if it has one.
    pub fn type_name(&self, ty: u32) -> Option<&'c str> {
        Some(self.tables.name(self.tables.type_name(ty)?).1)
    }

    /// A `$ref` to the subject. If it is new, it is called as nearly `wish` as OpenAPI allows.
    pub fn refer(&mut self, subject: Subject, wish: &str) -> Value {
        let name = self.names.entry(subject).or_insert_with_key(|subject| {
            let stem = wish.replace(|one: char| !one.is_ascii_alphanumeric() && one != '-', "_");
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            let name = if *count == 1 {
                stem
            } else {
                format!("{stem}.{count}")
            };
            self.undefined.push_back((name.clone(), subject.clone()));
            name
        });
        json!({"$ref": format!("#/$defs/{name}")})
    }

    pub fn next_undefined(&mut self) -> Option<(String, Subject)> {
        self.undefined.pop_front()
    }
}
