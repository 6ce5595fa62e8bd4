//! Builds a document around each candidate, and asks the engine what both schemas make of it.

use std::cell::Cell;

use xsdc_compiler::Compiled;
use xsdc_compiler::content::Kind;
use xsdc_compiler::model::{Name, TypeId};
use xsdc_engine::engine::{Cursor, Root};
use xsdc_engine::{Cause, Error, ErrorKind, ReadOptions};
use xsdc_sample::Detail;
use xsdc_sample::internal::{Builder, Built, Child, Focus, Sizes, Tag, Vocabulary, settle, shrink};

use super::candidate::{Candidate, Instance, Place};
use super::routes::{Enclosure, Routes};
use crate::side::Direction;

/// How many documents are tried for one verdict.
const MAX_ATTEMPTS: usize = 400;
/// How many of those may be for one candidate that relies on chance.
const RANDOM_ATTEMPTS: u64 = 48;
/// The most elements and attributes in a witness.
const MAX_PARTS: usize = 20_000;
/// How many of them may be made in vain for all verdicts in one direction.
const MAX_WASTE: usize = 4_000_000;

/// A document that the engine accepted under one schema and refused under the other.
#[derive(Debug, Clone)]
pub(crate) struct Witness {
    pub document: String,
    /// The type that it was validated as, if it is not a whole document.
    pub root_type: Option<String>,
    /// The refusal, as one line.
    pub error: String,
}

pub(crate) struct Finder<'a> {
    direction: Direction<'a>,
    routes: Routes<'a>,
    sizes: Sizes,
    waste_left: Cell<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(direction: Direction<'a>) -> Self {
        Self {
            direction,
            routes: Routes::new(&direction.from.index),
            sizes: Sizes::new(&direction.from.index),
            waste_left: Cell::new(MAX_WASTE),
        }
    }

    /// The first candidate that the engine confirms. A whole document is preferred to a part.
    pub fn confirm(&self, candidates: &[Candidate<'a>]) -> Option<Witness> {
        let candidates: Vec<_> = candidates
            .iter()
            .flat_map(|candidate| self.spell_out(candidate))
            .collect();
        let mut attempts = Vec::new();
        for candidate in &candidates {
            let routes = self.routes.to_root(candidate.place).into_iter();
            attempts.extend(routes.map(|route| (candidate, route)));
        }
        attempts.sort_by_key(|(_, route)| root_type(route).is_some());
        let attempts = attempts.iter().flat_map(|(candidate, route)| {
            let seeds = match candidate.instance {
                Instance::Conflicting => 1..=RANDOM_ATTEMPTS,
                _ => 0..=3,
            };
            seeds.map(move |seed| (*candidate, route, seed))
        });
        (attempts.take(MAX_ATTEMPTS))
            .find_map(|(candidate, route, seed)| self.attempt(candidate, route, seed))
    }

    /// Chooses the elements that are to name a type in `xsi:type`.
    fn spell_out(&self, candidate: &Candidate<'a>) -> Vec<Candidate<'a>> {
        let (Place::Type(ty), Instance::Named) = (candidate.place, &candidate.instance) else {
            return vec![candidate.clone()];
        };
        let elements = self.routes.elements_that_may_name(ty).take(3);
        let named = elements.map(|id| Place::Element(id).with(Instance::Typed(ty, None)));
        named
            .chain([candidate.place.with(Instance::Smallest)])
            .collect()
    }

    /// Seed 0 gives the smallest document. The others add optional parts, and draw from so few
    /// values that these often repeat.
    fn attempt(
        &self,
        candidate: &Candidate<'a>,
        route: &[Enclosure<'a>],
        seed: u64,
    ) -> Option<Witness> {
        let left = Some(self.waste_left.get()).filter(|&left| left > 0)?;
        let detail = if seed == 0 {
            Detail::Minimal
        } else {
            Detail::Varied
        };
        let vocabulary = Vocabulary::Plain([1, 2, 3, 12][seed as usize % 4]);
        let schema = (&self.direction.from.index, &self.sizes);
        let mut builder = Builder::new(schema, (detail, vocabulary), seed, MAX_PARTS);
        let witness = self.build(&mut builder, candidate, route, seed > 0);
        if witness.is_none() {
            self.waste_left.set(left.saturating_sub(builder.made()));
        }
        witness
    }

    fn build<'b>(
        &'b self,
        builder: &mut Builder<'b>,
        candidate: &Candidate<'b>,
        route: &[Enclosure<'b>],
        may_shrink: bool,
    ) -> Option<Witness> {
        let seeks_conflict = matches!(candidate.instance, Instance::Conflicting);
        let mut tag = self.innermost(builder, candidate)?;
        // Only a conflict of values may need more than the least from the elements around it.
        if !seeks_conflict || route.len() > 6 {
            builder.set_detail(Detail::Minimal, 0);
        }
        for &enclosure in route {
            tag = self.wrap(builder, tag, enclosure)?;
        }
        let entities = settle(&mut tag, builder);
        let (from, root) = (self.direction.from, root_type(route));
        let build = |tag: &Tag| Built::new(tag, from.index.compiled, &entities);
        let serves = |tag: &Tag| {
            let built = build(tag);
            let refusal = self.refusal(root, |schema, root| built.validate(schema, root));
            refusal.is_some_and(|(_, cause)| cause == Cause::Identity || !seeks_conflict)
        };
        serves(&tag).then_some(())?;
        if may_shrink {
            shrink(&mut tag, &mut |tag| serves(tag));
        }
        // The report shows this text, so the error should have its line and column in it.
        let document = build(&tag).to_xml().ok()?.trim_end().to_owned();
        let (error, _) = self.refusal(root, |schema, root| {
            Cursor::from_text(&schema.tables, &document, root, &ReadOptions::new()).validate()
        })?;
        let root_type = root.and_then(|ty| from.schema[ty].name.as_ref().map(Name::to_string));
        Some(Witness {
            document,
            root_type,
            error,
        })
    }

    /// The element at the candidate's own place.
    fn innermost<'b>(
        &'b self,
        builder: &mut Builder<'b>,
        candidate: &Candidate<'b>,
    ) -> Option<Tag> {
        let ty = match (&candidate.instance, candidate.place) {
            (Instance::Typed(ty, _), _) => *ty,
            (_, Place::Type(ty)) => ty,
            (Instance::Smallest | Instance::Conflicting, Place::Element(id)) => {
                return builder.element(id);
            }
            (_, Place::Element(id)) => self.sizes.plainest_type(&self.direction.from.index, id)?,
        };
        let mut tag = match candidate.instance.clone() {
            Instance::Smallest
            | Instance::Named
            | Instance::Conflicting
            | Instance::Typed(_, None) => builder.instance(ty, None)?,
            Instance::Text(text) | Instance::Typed(_, Some(text)) => {
                builder.instance(ty, None)?.with_text(text)
            }
            Instance::Attribute(name, value) => {
                builder.instance(ty, None)?.with_attribute(name, value)
            }
            Instance::Nil => builder.childless(ty)?.nil(),
            Instance::Repeat(node, count, child) => {
                builder.instance(ty, Some(Focus { node, count, child }))?
            }
            Instance::Extra(child, place) => {
                let mut tag = builder.instance(ty, None)?;
                tag.children.insert(place.min(tag.children.len()), *child);
                tag
            }
            Instance::Children(children) => {
                let mut tag = builder.childless(ty)?;
                for child in children {
                    tag.children.push(match child.leaf.kind {
                        Kind::Wildcard(any) => builder.admitted(any, Name::clone(&child.name))?,
                        _ => builder.element(child.element?)?,
                    });
                }
                tag
            }
        };
        if let Place::Element(id) = candidate.place {
            tag = builder.named(tag, id, ty);
        }
        if let Instance::Typed(..) = candidate.instance {
            tag.xsi_type = self.direction.from.schema[ty].name.clone();
        }
        Some(tag)
    }

    /// Takes what has been built one step further out.
    fn wrap<'b>(
        &self,
        builder: &mut Builder<'b>,
        inner: Tag,
        enclosure: Enclosure<'b>,
    ) -> Option<Tag> {
        Some(match enclosure {
            Enclosure::Attribute(owner, name) => builder
                .instance(owner, None)?
                .with_attribute(name.clone(), inner.text),
            Enclosure::Content(owner) => builder.childless(owner)?.with_text(inner.text),
            Enclosure::Element(id, ty) => builder.named(inner, id, ty),
            Enclosure::Child(owner, node) => {
                let focus = Focus {
                    node,
                    count: builder.count(node, 1).max(1),
                    child: Some(Child::Made(inner.into())),
                };
                builder.instance(owner, Some(focus))?
            }
            Enclosure::Part(_) => inner,
        })
    }

    /// Why the one schema refuses a document, if the other accepts it.
    fn refusal(
        &self,
        root: Option<TypeId>,
        validate: impl Fn(&Compiled, Root) -> Result<(), Error>,
    ) -> Option<(String, Cause)> {
        let Direction { from, to, .. } = self.direction;
        let as_root = |ty: Option<TypeId>| ty.map_or(Root::Document, |ty| Root::Type(ty.0));
        validate(from.index.compiled, as_root(root)).ok()?;
        let root = match root.and_then(|ty| from.schema[ty].name.as_ref()) {
            Some(name) if !to.index.types.contains_key(name) => {
                return Some((format!("the schema has no type `{name}`"), Cause::Other));
            }
            name => name.map(|name| to.index.types[name]),
        };
        let error = validate(to.index.compiled, as_root(root)).err()?;
        (error.kind() == ErrorKind::Invalid).then(|| (error.to_string(), error.cause()))
    }
}

fn root_type(route: &[Enclosure<'_>]) -> Option<TypeId> {
    match route.last()? {
        Enclosure::Part(ty) => Some(*ty),
        _ => None,
    }
}
