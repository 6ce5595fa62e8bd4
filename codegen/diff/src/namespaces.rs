//! A changed target namespace. It is one change, after which the schemas are compared as if both
//! had the same one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use xsdc_codegen::Config;
use xsdc_codegen::plan::Plan;
use xsdc_compiler::model::{Name, Schema};
use xsdc_compiler::{Compiled, Span};
use xsdc_engine::xml::escape_attribute;

use crate::api::{ApiChange, Effect};
use crate::proof::Proof;
use crate::report::{Change, Verdict};
use crate::rules::{Finding, Rule};
use crate::side::Side;
use crate::witness::{Instance, Place};

/// Each namespace that the old schema has left, and the one that it has gone to.
pub(crate) struct Moves(Vec<[String; 2]>);

/// The names of the global declarations, each with its place.
fn globals(schema: &Schema) -> impl Iterator<Item = (&Name, Span)> {
    let elements = schema.elements.iter().filter(|it| it.global);
    let attributes = schema.attributes.iter().filter(|it| it.global);
    let types = (schema.types.iter()).filter_map(|it| Some((it.name.as_ref()?, it.span)));
    (elements.map(|it| (&it.name, it.span)))
        .chain(types)
        .chain(attributes.map(|it| (&it.name, it.span)))
}

fn names_by_namespace(compiled: &Compiled) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut found: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (name, _) in globals(&compiled.schema) {
        (found.entry(&name.namespace).or_default()).insert(&name.local);
    }
    found
}

impl Moves {
    /// Pairs namespaces that only one version has, if they share at least half of the names that
    /// the smaller one declares. Those that share most are paired first.
    pub fn find(schemas: [&Compiled; 2]) -> Self {
        let [old, new] = schemas.map(names_by_namespace);
        let mut pairs = Vec::new();
        for (&left, old_names) in old.iter().filter(|(it, _)| !new.contains_key(*it)) {
            for (&entered, new_names) in new.iter().filter(|(it, _)| !old.contains_key(*it)) {
                let shared = old_names.intersection(new_names).count();
                if 2 * shared >= old_names.len().min(new_names.len()) {
                    pairs.push((Reverse(shared), [left, entered]));
                }
            }
        }
        pairs.sort();
        let mut moves: Vec<[String; 2]> = Vec::new();
        for (_, [left, entered]) in pairs {
            if !moves.iter().any(|it| it[0] == left || it[1] == entered) {
                moves.push([left, entered].map(String::from));
            }
        }
        Self(moves)
    }

    /// The namespaces that the old schema has left.
    pub fn left(&self) -> Vec<String> {
        self.0.iter().map(|[left, _]| left.clone()).collect()
    }

    /// Each version in the common namespaces, if it needs to move. Usually the old one does. But
    /// nothing moves out of "no namespace", where the unqualified names of both versions live.
    pub fn apply(&self, schemas: [&Compiled; 2], configs: [&Config; 2]) -> [Option<Compiled>; 2] {
        let mut moves = [BTreeMap::new(), BTreeMap::new()];
        for pair in &self.0 {
            let side = usize::from(pair[0].is_empty());
            moves[side].insert(pair[side].clone(), pair[1 - side].clone());
        }
        [0, 1].map(|side| {
            let limits = &configs[side].compiler().limits;
            (!moves[side].is_empty()).then(|| schemas[side].moved(&moves[side], limits))
        })
    }

    /// Puts the old documents that the report shows back into the namespaces that they had.
    pub fn restore_witnesses(&self, changes: &mut [Change]) {
        for pair in self.0.iter().filter(|pair| !pair.contains(&String::new())) {
            let [old, new] = (pair.each_ref()).map(|it| format!("=\"{}\"", escape_attribute(it)));
            let [old_type, new_type] = pair.each_ref().map(|it| format!("{{{it}}}"));
            for change in &mut *changes {
                if let Verdict::No(witness) = &mut change.documents[0] {
                    witness.document = witness.document.replace(&new, &old);
                    let root_type = witness.root_type.take();
                    witness.root_type = root_type.map(|name| name.replace(&new_type, &old_type));
                }
            }
        }
    }

    /// Gives each module that has moved its new name in the old plan too, so that its types are
    /// compared one by one. For each move, says what that does to the API.
    pub fn rename_modules(&self, old: &mut Plan, new: &Plan) -> Vec<Option<ApiChange>> {
        let rename = |[left, entered]: &[String; 2]| {
            let name = &(new.modules.iter().rfind(|it| it.namespace == *entered)?).name;
            // The top level has the empty name, and is always there.
            if old.modules.iter().any(|it| it.name == *name) {
                return None;
            }
            let module = old.modules[1..]
                .iter_mut()
                .find(|it| it.namespace == *left)?;
            let old_name = std::mem::replace(&mut module.name, name.clone());
            let message = format!("the module is now `{name}`");
            Some(ApiChange::new(Effect::Breaks, old_name, message))
        };
        self.0.iter().map(rename).collect()
    }

    /// Takes the namespaces that move out of the QNames that are defaults or fixed values.
    pub fn unqualify_presets(&self, plans: [&mut Plan; 2]) {
        for (side, plan) in plans.into_iter().enumerate() {
            let members = plan.items.iter_mut().flat_map(|item| &mut item.members);
            for preset in members.filter_map(|member| member.preset.as_mut()) {
                for pair in &self.0 {
                    preset.text = preset.text.replace(&format!("{{{}}}", pair[side]), "");
                }
            }
        }
    }

    /// One finding for each move. `sides` are the schemas as they were written.
    pub fn findings<'a>(&self, sides: &[Side<'a>; 2]) -> Vec<Finding<'a>> {
        let finding = |pair: &[String; 2]| {
            let [old, new] = pair.each_ref().map(|namespace| match namespace.as_str() {
                "" => "none".to_owned(),
                _ => format!("`{namespace}`"),
            });
            let first_declaration = |side: usize| {
                let own = globals(sides[side].schema).filter(|it| it.0.namespace == pair[side]);
                own.map(|(_, span)| span).min().unwrap_or(Span::NOWHERE)
            };
            Finding {
                rule: Rule::TargetNamespaceChanged,
                subject: "targetNamespace".to_owned(),
                message: format!(
                    "changed from {old} to {new}; the other changes are judged as if it had not"
                ),
                spans: [0, 1].map(first_declaration),
                anchors: Vec::new(),
                owners: Vec::new(),
                proofs: [0, 1].map(|side| {
                    let places = places_in(&sides[side], &pair[side]).into_iter();
                    Proof::open(places.map(|place| place.with(Instance::Smallest)))
                }),
            }
        };
        self.0.iter().map(finding).collect()
    }
}

fn places_in(side: &Side<'_>, namespace: &str) -> Vec<Place> {
    let elements = (side.index.elements.iter()).map(|(name, &id)| (name, Place::Element(id)));
    let types = (side.index.types.iter()).map(|(name, &id)| (name, Place::Type(id)));
    let own = (elements.chain(types)).filter(|(name, _)| name.namespace == namespace);
    own.map(|(_, place)| place).collect()
}
