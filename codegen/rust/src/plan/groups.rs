//! Fields, variants and helper types for the children of a content model.

use std::collections::HashMap;

use xsdc_compiler::content;
use xsdc_compiler::model::{Content, ElementId, Term, TypeId, TypeKind};

use super::content::{Kind, Node};
use super::keys::describe;
use super::planner::{Planner, Subject};
use super::spelling::{Case, Words};
use super::{Member, Naming, Occurs, Shape, Slot, Source, Ty, docs, summaries};

const ORDINALS: &[&str] = &[
    "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
];

impl<'a> Planner<'a> {
    /// A struct's fields; `start` is the struct's first particle.
    pub fn fields(&mut self, children: &[Node<'a>], start: u32) -> Vec<Member> {
        let mut fields: Vec<Member> = children
            .iter()
            .map(|child| {
                let occurs = match (child.repeats, child.optional) {
                    (false, false) => Occurs::One,
                    (false, true) => Occurs::Optional,
                    (true, true) => Occurs::ZeroOrMore,
                    (true, false) => Occurs::OneOrMore,
                };
                self.member(child, start, occurs, Case::Snake)
            })
            .collect();
        tell_repeats_apart(&mut fields, Case::Snake);
        fields
    }

    /// An enum's variants. Equal elements share one, since a name is all that writing needs.
    fn variants(&mut self, children: &[Node<'a>], start: u32) -> Vec<Member> {
        let mut variants: Vec<Member> = Vec::new();
        let mut leaves: HashMap<(String, Option<Ty>), usize> = HashMap::new();
        for child in children {
            let occurs = if child.repeats {
                Occurs::NonEmpty
            } else {
                Occurs::One
            };
            let mut variant = self.member(child, start, occurs, Case::Pascal);
            if let Term::Element(id) = child.particle.term
                && self.schema[id].substitutes.is_empty()
            {
                variant.element = Some(self.schema[id].name.local.to_string());
            }
            if child.kind == Kind::Leaf && !child.repeats {
                if matches!(child.particle.term, Term::Element(id) if self.is_marker(id)) {
                    variant.slot = None;
                }
                let identity = (
                    variant.naming.key.clone(),
                    variant.slot.as_ref().map(|slot| slot.ty.clone()),
                );
                let first = *leaves.entry(identity).or_insert(variants.len());
                if let Some(Member {
                    source: Source::Particles(ranges),
                    ..
                }) = variants.get_mut(first)
                {
                    ranges.push(child.range.start - start..child.range.end - start);
                    continue;
                }
            }
            variants.push(variant);
        }
        tell_repeats_apart(&mut variants, Case::Pascal);
        variants
    }

    /// Whether an element says nothing but that it is there.
    fn is_marker(&mut self, id: ElementId) -> bool {
        let element = &self.schema[id];
        let is_empty = matches!(&self.schema[element.r#type].kind, TypeKind::Complex(complex)
            if matches!(complex.content, Content::Empty) && complex.attributes.is_empty() && complex.attribute_wildcard.is_none());
        is_empty
            && !self.mapped.contains_key(&element.r#type)
            && self.element_type(id) == self.type_of(element.r#type)
    }

    fn member(&mut self, node: &Node<'a>, start: u32, occurs: Occurs, case: Case) -> Member {
        let particle = node.particle;
        let mut written = &particle.docs;
        let occurrence = summaries::occurrence(node, occurs, case == Case::Snake);
        let (naming, ty, summary) = match particle.term {
            Term::Element(id) => {
                let element = &self.schema[id];
                if written.documentation.is_empty() && written.comment.is_none() {
                    written = &element.docs;
                }
                let naming =
                    Naming::declared(element.name.to_string(), "element", &element.name, case);
                (
                    naming,
                    self.element_type(id),
                    summaries::element(self.schema, element, &occurrence),
                )
            }
            Term::Wildcard(_) => {
                let naming = Naming::invented(
                    "any()".to_owned(),
                    &["any", "any element", "wildcard"].map(Words::of),
                    case,
                );
                (
                    naming,
                    Ty::Runtime("AnyElement"),
                    format!("An element that the wildcard admits{occurrence}."),
                )
            }
            Term::Group(_) => (
                self.group_member_naming(node, case),
                self.group_item(node),
                format!("{}{occurrence}.", self.group_summary(node)),
            ),
        };
        let source = Source::Particles(
            std::iter::once(node.range.start - start..node.range.end - start).collect(),
        );
        let mut member = Member::new(naming, particle.span, source, Some(Slot::new(ty, occurs)));
        member.comment = written.comment.clone();
        if let Term::Element(id) = particle.term
            && self.schema[id].substitutes.is_empty()
        {
            member.preset = self.element_preset(&self.schema[id]);
        }
        member.described(docs::lines(summary, written))
    }

    fn group_member_naming(&self, node: &Node, case: Case) -> Naming {
        if let Some(name) = node.group.and_then(|id| self.schema[id].name.as_ref()) {
            return Naming::declared(format!("group {name}"), "group", name, case);
        }
        let kind = match node.kind {
            Kind::Sequence => "sequence",
            _ if node.repeats => "items",
            _ => "choice",
        };
        let by_members = self.words_for_members(node);
        match case {
            // Among variants, a sequence is known by how it begins.
            Case::Pascal => Naming::invented(
                format!("{kind}({})", self.leaf_name(node)),
                &[by_members.clone(), by_members.and(kind)],
                case,
            ),
            _ => Naming::invented(format!("{kind}()"), &[Words::of(kind), by_members], case),
        }
    }

    fn leaf_name(&self, node: &Node) -> &'a str {
        match node.first_leaf().particle.term {
            Term::Element(id) => &self.schema[id].name.local,
            _ => "any",
        }
    }

    /// `left or right`, `stop and wait`.
    fn words_for_members(&self, node: &Node) -> Words {
        let joint = if node.kind == Kind::Sequence {
            "and"
        } else {
            "or"
        };
        let mut names = node
            .children
            .iter()
            .map(|child| Words::of(self.leaf_name(child)));
        let first = names.next().unwrap_or_default();
        first.and(joint).then(&names.next().unwrap_or_default())
    }

    fn group_summary(&self, node: &Node) -> String {
        const SHOWN: usize = 3;
        let names: Vec<String> = node
            .children
            .iter()
            .take(SHOWN)
            .map(|child| docs::code(self.leaf_name(child)))
            .collect();
        let more = if node.children.len() > SHOWN {
            " and so on"
        } else {
            ""
        };
        let lead = if node.kind == Kind::Sequence {
            "A sequence"
        } else {
            "One"
        };
        format!("{lead} of {}{more}", names.join(", "))
    }

    /// The struct or enum for a group, shared by all types that hold the group.
    fn group_item(&mut self, node: &Node<'a>) -> Ty {
        let Some(id) = node.group else {
            unreachable!("a node made from a group names one");
        };
        if let Some(&item) = self.planned.get(&Subject::Group(id, node.kind)) {
            return Ty::Item(item);
        }
        let (group, origin) = (&self.schema[id], self.origins.of_group(id));
        let by_members = origin.words.then(&self.words_for_members(node));
        let mut candidates = match node.kind {
            Kind::Items if group.name.is_some() => vec![origin.words.and("item")],
            _ if group.name.is_some() => vec![origin.words.clone(), origin.words.and("group")],
            Kind::Sequence => vec![origin.words.and("sequence")],
            _ if node.repeats => origin
                .words
                .singular()
                .into_iter()
                .chain([origin.words.and("item")])
                .collect(),
            _ => vec![origin.words.and("choice")],
        };
        candidates.push(by_members);
        let summary = format!(
            "{}, in {}.",
            self.group_summary(node),
            describe(
                origin
                    .key
                    .rsplit_once('/')
                    .filter(|_| group.name.is_none())
                    .map_or(&origin.key, |(owner, _)| owner)
            )
        );
        // A named group may be used both once and repeatedly, and so need two types.
        let key = if node.kind == Kind::Items && group.name.is_some() {
            origin.key + "/items()"
        } else {
            origin.key
        };
        let naming = Naming::invented(key, &candidates, Case::Pascal);
        let item = self.add(
            naming,
            origin.namespace,
            docs::without_comment(summary, &group.docs),
            group.span,
        );
        self.planned.insert(Subject::Group(id, node.kind), item);
        let (start, width) = (node.range.start, node.range.end - node.range.start);
        let (shape, members) = match node.kind {
            Kind::Sequence | Kind::All => (
                Shape::Sequence { width },
                self.fields(&node.children, start),
            ),
            _ => (
                Shape::Choice { width },
                self.variants(&node.children, start),
            ),
        };
        self.fill(item, shape, members);
        Ty::Item(item)
    }

    /// The enum of text and every element that a mixed type may hold.
    pub fn mixed_item(&mut self, holder: TypeId, node: Option<Node<'a>>) -> Ty {
        let leaves = node.as_ref().map_or_else(Vec::new, Node::leaves);
        let open = self.schema.open_content(holder);
        if (open.is_some() || !leaves.is_empty())
            && leaves
                .iter()
                .all(|leaf| matches!(leaf.particle.term, Term::Wildcard(_)))
        {
            return Ty::Runtime("AnyNode");
        }
        // An extension that adds only attributes shares its base's enum.
        let model = |id| match self.schema.particle(id)?.term {
            Term::Group(group) => Some(group),
            _ => None,
        };
        let sharers = self.schema.ancestry(holder).take_while(|&id| {
            model(id) == model(holder) && self.schema.open_content(id).is_some() == open.is_some()
        });
        let owner = sharers
            .last()
            .filter(|_| model(holder).is_some())
            .unwrap_or(holder);
        if let Some(&item) = self.planned.get(&Subject::Mixed(owner)) {
            return Ty::Item(item);
        }
        let (origin, span) = (self.origins.of_type(owner), self.schema[owner].span);
        let docs = vec![format!(
            "Text or a child element in {}.",
            describe(&origin.key)
        )];
        let candidates = [origin.words.and("content"), origin.words.and("node")];
        let naming = Naming::invented(
            format!("{}/content()", origin.key),
            &candidates,
            Case::Pascal,
        );
        let item = self.add(naming, origin.namespace, docs, span);
        self.planned.insert(Subject::Mixed(owner), item);
        let naming = Naming::invented(
            "text()".to_owned(),
            &[Words::of("text"), Words::of("characters")],
            Case::Pascal,
        );
        let text = Member::new(
            naming,
            span,
            Source::Text,
            Some(Slot::new(Ty::String, Occurs::One)),
        );
        let mut variants = vec![text.described(vec!["Text between elements.".to_owned()])];
        variants.extend(self.variants(&leaves, 0));
        let mut width = node.map_or(0, |node| node.range.end);
        if open.is_some() {
            width = content::Node::of_type(self.schema, holder).leaves().count() as u32 + 1;
            let candidates = [Words::of("open"), Words::of("open content")];
            let naming = Naming::invented("open_content()".to_owned(), &candidates, Case::Pascal);
            let source = Source::Particles(std::iter::once(width - 1..width).collect());
            let variant = Member::new(
                naming,
                span,
                source,
                Some(Slot::new(Ty::Runtime("AnyElement"), Occurs::One)),
            );
            variants
                .push(variant.described(vec!["An element that open content admits.".to_owned()]));
        }
        self.fill(item, Shape::Choice { width }, variants);
        Ty::Item(item)
    }
}

/// Gives the later of equal members their own keys and names: `(a, b, a)` has a `second_a`.
fn tell_repeats_apart(members: &mut [Member], case: Case) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for naming in members.iter_mut().map(|member| &mut member.naming) {
        let count = counts.entry(naming.key.clone()).or_default();
        *count += 1;
        if *count == 1 {
            continue;
        }
        naming.key = format!("{} #{count}", naming.key);
        naming.written = None;
        let is_group = naming.declared.is_none() && !naming.key.starts_with("any(");
        if is_group {
            naming.candidates.remove(0);
        } else if let Some(ordinal) = ORDINALS.get(*count - 2) {
            naming.candidates = vec![
                Words::of(ordinal)
                    .then(&Words::of(naming.candidates[0].trim_end_matches('_')))
                    .to_case(case),
            ];
        }
    }
}
