//! Changes to the content model of a type.
//!
//! An edit that only widens is safe by itself, unless particles compete for children. If there is
//! any other, the two models are compared as languages, and that verdict goes to every such edit.

use std::collections::BTreeMap;

use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{Compositor, ElementId, Name, Process, TypeId, Wildcard};
use xsdc_sample::internal::{Child, Tag, UNDECLARED_NAME};

use super::attributes::describe_wildcard;
use super::wildcards::{
    allows_as_much, checks_no_more, elements_likely_refused, survives_undeclared,
};
use super::{Component, Description, Rule, Walk, by_presence, changed};
use crate::content::{Edit, SharedChild, align, search};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::Instance;

/// One difference, and for each direction whether it only widens.
struct Difference<'a>(Description, [Proof<Instance<'a>>; 2]);

impl<'a> Walk<'a> {
    pub(super) fn children(&mut self, component: &Component, types: [TypeId; 2]) {
        let roots = self.each(types, |side, ty| side.index.model(ty));
        let mut differences = Vec::new();
        for edit in align(self.sides.map(|side| side.schema), roots) {
            match edit {
                Edit::Only {
                    side,
                    node,
                    within,
                    parents,
                } => differences.push(self.lone_particle(side, node, within, parents)),
                Edit::Occurs(counts) => differences.extend(
                    self.occurrence(counts.map(|counted| (counted.node, counted.min, counted.max))),
                ),
                Edit::Order(nodes) => differences.push(self.regrouped(Rule::OrderChanged, nodes)),
                Edit::Compositor(nodes) => {
                    differences.push(self.regrouped(Rule::CompositorChanged, nodes))
                }
                Edit::Leaves(nodes) => match nodes.map(|node| node.kind) {
                    [Kind::Element(old), Kind::Element(new)] => {
                        differences.extend(self.stand_ins(component, nodes, [old, new]))
                    }
                    [Kind::Wildcard(old), Kind::Wildcard(new)] => {
                        differences.extend(self.wildcard(nodes, [old, new]))
                    }
                    _ => {}
                },
            }
        }
        for direction in self.directions() {
            if !differences.is_empty()
                && direction.to.has_rival_particles(direction.orient(roots).1)
            {
                for Difference(_, proofs) in &mut differences {
                    let proof = &mut proofs[direction.index()];
                    *proof = proof.clone().and(Proof::open([]));
                }
            }
        }
        let languages = self.directions().map(|direction| {
            let widens = differences
                .iter()
                .all(|difference| direction.orient(difference.1.each_ref()).0.holds());
            if widens {
                Proof::Holds
            } else {
                self.language(component, direction, roots)
            }
        });
        if differences.is_empty() {
            return;
        }
        let apart = self.wildcards_stand_apart(types);
        for Difference(what, proofs) in differences {
            self.note_in_type(component, types, what, |direction| {
                match (
                    direction.orient(proofs.each_ref()).0,
                    direction.orient(languages.each_ref()).0,
                ) {
                    (Proof::Holds, _) | (_, Proof::Holds) => apart.clone(),
                    (own, language) => own.clone().and(language.clone()).and(apart.clone()),
                }
            });
        }
    }

    fn lone_particle(
        &self,
        side: usize,
        node: &'a Node<'a>,
        within: Compositor,
        parents: [&'a Node<'a>; 2],
    ) -> Difference<'a> {
        let spans = [0, 1].map(|place| (place == side).then_some(node.span));
        let need = match (within, node.can_be_empty()) {
            (Compositor::Choice, _) => "alternative",
            (_, true) => "optional",
            (_, false) => "required",
        };
        let message = format!(
            "the {need} {} was {}",
            describe(self.sides[side], node),
            by_presence(spans, "removed", "added")
        );
        let proofs = self
            .directions()
            .map(|direction| match direction.index() == side {
                true => Proof::open([Instance::at_least_once(node)]),
                false => Proof::unless(need == "required", || {
                    [
                        Instance::at_least_once(direction.orient(parents).0),
                        Instance::Smallest,
                    ]
                }),
            });
        Difference(
            Description(
                by_presence(spans, Rule::ParticleRemoved, Rule::ParticleAdded),
                message,
                spans,
            ),
            proofs,
        )
    }

    fn occurrence(&self, counts: [(&'a Node<'a>, u64, Option<u64>); 2]) -> Option<Difference<'a>> {
        let shown = counts.map(|(_, min, max)| {
            format!(
                "{min}..{}",
                max.map_or("unbounded".to_owned(), |max| max.to_string())
            )
        });
        let message = changed(
            &format!(
                "the occurrence of the {}",
                describe(self.sides[1], counts[1].0)
            ),
            shown,
        )?;
        let proofs = self.directions().map(|direction| {
            let ((node, min, max), (_, least, most)) = direction.orient(counts);
            let too_few = Proof::unless(min < least, || [Instance::Repeat(node, min, None)]);
            let excess = most.filter(|&most| max.is_none_or(|max| max > most));
            too_few.and(Proof::unless(excess.is_some(), || {
                excess.map(|most| Instance::Repeat(node, min.max(most.saturating_add(1)), None))
            }))
        });
        Some(Difference(
            Description(
                Rule::OccurrenceChanged,
                message,
                counts.map(|(node, ..)| Some(node.span)),
            ),
            proofs,
        ))
    }

    fn regrouped(&self, rule: Rule, nodes: [&'a Node<'a>; 2]) -> Difference<'a> {
        let [old, new] = self.each(nodes, describe);
        let proofs = self.directions().map(|direction| {
            let (from, to) = direction.orient(nodes.map(Node::compositor));
            Proof::unless(
                (from, to) != (Some(Compositor::Sequence), Some(Compositor::All)),
                Vec::new,
            )
        });
        Difference(
            Description(
                rule,
                format!("the {old} became the {new}"),
                nodes.map(|node| Some(node.span)),
            ),
            proofs,
        )
    }

    /// Pairs the elements that may appear for two heads, and notes those that only one has.
    fn stand_ins(
        &mut self,
        component: &Component,
        nodes: [&'a Node<'a>; 2],
        heads: [ElementId; 2],
    ) -> Vec<Difference<'a>> {
        let mut members: BTreeMap<&Name, [Option<ElementId>; 2]> = BTreeMap::new();
        for (place, side) in self.sides.into_iter().enumerate() {
            side.schema
                .stand_ins(heads[place])
                .for_each(|id| members.entry(&side.schema[id].name).or_default()[place] = Some(id));
        }
        let mut differences = Vec::new();
        for (name, ids) in members {
            if let [Some(old), Some(new)] = ids {
                self.queue_elements([old, new], || {
                    format!("{}/{}", component.subject, name.local)
                });
                continue;
            }
            let head = &self.sides[0].schema[heads[0]].name.local;
            let message = format!(
                "`{}` may {} stand for `{head}`",
                name.local,
                by_presence(ids, "no longer", "now")
            );
            let spans = self.each(ids, |side, id| Some(side.schema[id?].span));
            let proofs = self
                .directions()
                .map(|direction| match direction.orient(ids).0 {
                    Some(id) => Proof::open([Instance::child(
                        direction.orient(nodes).0,
                        Child::Declared(id),
                    )]),
                    None => Proof::Holds,
                });
            differences.push(Difference(
                Description(
                    by_presence(ids, Rule::SubstituteRemoved, Rule::SubstituteAdded),
                    message,
                    spans,
                ),
                proofs,
            ));
        }
        differences
    }

    fn wildcard(
        &self,
        nodes: [&'a Node<'a>; 2],
        wildcards: [&'a Wildcard; 2],
    ) -> Option<Difference<'a>> {
        let message = changed(
            "the wildcard",
            wildcards.map(|wildcard| describe_wildcard(Some(wildcard))),
        )?;
        let proofs = self.directions().map(|direction| {
            let (from, to) = direction.orient(wildcards);
            Proof::unless(!allows_as_much(direction, from, to), Vec::new)
        });
        Some(Difference(
            Description(
                Rule::WildcardChanged,
                message,
                nodes.map(|node| Some(node.span)),
            ),
            proofs,
        ))
    }

    fn language(
        &mut self,
        component: &Component,
        direction: Direction<'a>,
        roots: [&'a Node<'a>; 2],
    ) -> Proof<Instance<'a>> {
        let (from, to) = direction.orient(roots);
        let (words, shared_children) = search(direction, from, to);
        shared_children
            .iter()
            .fold(words.map(Instance::Children), |proof, shared_child| {
                proof.and(self.shared_child(component, direction, shared_child))
            })
    }

    /// Whether a child that `from` takes at one particle is valid at the particle of `to`.
    fn shared_child(
        &mut self,
        component: &Component,
        direction: Direction<'a>,
        SharedChild { from, to }: &SharedChild<'a>,
    ) -> Proof<Instance<'a>> {
        let name = &*from.name;
        let declaration = |side: &Side<'a>, leaf: &Node<'a>| match leaf.kind {
            Kind::Wildcard(any) if any.process != Process::Skip => {
                side.index.elements.get(name).copied()
            }
            _ => None,
        };
        let ours = from
            .element
            .or_else(|| declaration(direction.from, from.leaf));
        let theirs = to.element.or_else(|| declaration(direction.to, to.leaf));
        let safe = match (from.leaf.kind, to.leaf.kind, ours, theirs) {
            (Kind::Wildcard(ours), Kind::Wildcard(theirs), ..) => {
                checks_no_more(direction, ours, theirs)
            }
            (_, _, Some(ours), Some(theirs)) => {
                self.queue_elements(direction.orient([ours, theirs]).into(), || {
                    format!("{}/{}", component.subject, name.local)
                });
                true
            }
            (_, Kind::Wildcard(any), Some(ours), None) => {
                survives_undeclared(direction, ours, any.process)
            }
            _ => false,
        };
        Proof::unless(!safe, || {
            let mut children: Vec<_> = ours.map(Child::Declared).into_iter().collect();
            if from.element.is_none() {
                let wrong = Tag::new(Name::new(&name.namespace, UNDECLARED_NAME)).typed("int");
                children.extend(
                    elements_likely_refused(name)
                        .into_iter()
                        .chain([wrong])
                        .map(|tag| Child::Made(tag.into())),
                );
            }
            children
                .into_iter()
                .map(|child| Instance::child(from.leaf, child))
                .chain([Instance::Conflicting])
        })
    }
}

fn describe(side: &Side<'_>, node: &Node<'_>) -> String {
    const SHOWN: usize = 6;
    let name = |leaf: &Node<'_>| match leaf.kind {
        Kind::Element(id) => side.schema[id].name.local.as_str(),
        _ => "*",
    };
    match node.kind {
        Kind::Element(_) => format!("element `{}`", name(node)),
        Kind::Wildcard(_) => "wildcard".to_owned(),
        Kind::Group(compositor) => {
            let leaves: Vec<_> = node.leaves().collect();
            let names: Vec<_> = leaves
                .iter()
                .take(SHOWN)
                .map(|leaf| name(leaf))
                .chain((leaves.len() > SHOWN).then_some("…"))
                .collect();
            format!(
                "{} ({})",
                format!("{compositor:?}").to_lowercase(),
                names.join(", ")
            )
        }
    }
}
