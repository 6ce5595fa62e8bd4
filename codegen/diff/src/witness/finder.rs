//! Builds a document around each candidate, and asks the engine what both schemas make of it.

use std::cell::Cell;

use xsdc_compiler::content::Kind;
use xsdc_compiler::model::{Name, TypeId};
use xsdc_runtime::internal::engine::{Cursor, Root};
use xsdc_runtime::{Error, ErrorKind, ReadOptions};
use xsdc_sample::Detail;
use xsdc_sample::internal::{Builder, Child, Focus, Sizes, Tag, Vocabulary, settle, shrink, write};

use super::candidate::{Lead, Place, Twist};
use super::routes::{Atlas, Link};
use crate::side::{Side, Way};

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
    /// Whether that is about IDs or identity constraints.
    is_about_identity: bool,
}

pub(crate) struct Prover<'a> {
    way: Way<'a>,
    atlas: Atlas<'a>,
    sizes: Sizes,
    waste_left: Cell<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(way: Way<'a>) -> Self {
        Self {
            way,
            atlas: Atlas::new(&way.from.index),
            sizes: Sizes::new(&way.from.index),
            waste_left: Cell::new(MAX_WASTE),
        }
    }

    /// The first lead that the engine confirms. A whole document is preferred to a part.
    pub fn confirm(&self, leads: &[Lead<'a>]) -> Option<Witness> {
        let leads: Vec<_> = leads.iter().flat_map(|lead| self.spell_out(lead)).collect();
        let mut attempts = Vec::new();
        for lead in &leads {
            let routes = self.atlas.routes(lead.place).into_iter();
            attempts.extend(routes.map(|route| (lead, route)));
        }
        attempts.sort_by_key(|(_, route)| root_type(route).is_some());
        let attempts = attempts.iter().flat_map(|(lead, route)| {
            let seeds = match lead.twist {
                Twist::Clash => 1..=RANDOM_ATTEMPTS,
                _ => 0..=3,
            };
            seeds.map(move |seed| (*lead, route, seed))
        });
        (attempts.take(MAX_ATTEMPTS))
            .find_map(|(lead, route, seed)| self.attempt(lead, route, seed))
    }

    /// Chooses the elements that are to name a type in `xsi:type`.
    fn spell_out(&self, lead: &Lead<'a>) -> Vec<Lead<'a>> {
        let (Place::Type(ty), Twist::Named) = (lead.place, &lead.twist) else {
            return vec![lead.clone()];
        };
        let elements = self.atlas.takers(ty).take(3);
        let named = elements.map(|id| Place::Element(id).with(Twist::Typed(ty, None)));
        named.chain([lead.place.with(Twist::Plain)]).collect()
    }

    /// Seed 0 gives the smallest document. The others add optional parts, and draw from so few
    /// values that these often repeat.
    fn attempt(&self, lead: &Lead<'a>, route: &[Link<'a>], seed: u64) -> Option<Witness> {
        let left = Some(self.waste_left.get()).filter(|&left| left > 0)?;
        let detail = if seed == 0 {
            Detail::Minimal
        } else {
            Detail::Varied
        };
        let vocabulary = Vocabulary::Plain([1, 2, 3, 12][seed as usize % 4]);
        let schema = (&self.way.from.index, &self.sizes);
        let mut builder = Builder::new(schema, (detail, vocabulary), seed, MAX_PARTS);
        let witness = self.build(&mut builder, lead, route, seed > 0);
        if witness.is_none() {
            self.waste_left.set(left.saturating_sub(builder.made()));
        }
        witness
    }

    fn build<'b>(
        &'b self,
        builder: &mut Builder<'b>,
        lead: &Lead<'b>,
        route: &[Link<'b>],
        may_shrink: bool,
    ) -> Option<Witness> {
        let is_clash = matches!(lead.twist, Twist::Clash);
        let mut tag = self.innermost(builder, lead)?;
        // Only a conflict of values may need more than the least from the elements around it.
        if !is_clash || route.len() > 6 {
            builder.set_detail(Detail::Minimal, 0);
        }
        for &link in route {
            tag = self.wrap(builder, tag, link)?;
        }
        let entities = settle(&mut tag, builder);
        let judge = |tag: &Tag| {
            let document = write(tag, &self.way.from.schema.prefixes, &entities).text;
            let witness = self.judge(document, root_type(route))?;
            (witness.is_about_identity || !is_clash).then_some(witness)
        };
        let mut witness = judge(&tag)?;
        if may_shrink {
            shrink(&mut tag, &mut |tag| {
                judge(tag).map(|smaller| witness = smaller).is_some()
            });
        }
        Some(witness)
    }

    /// The element at the lead's own place.
    fn innermost<'b>(&'b self, builder: &mut Builder<'b>, lead: &Lead<'b>) -> Option<Tag> {
        let ty = match (&lead.twist, lead.place) {
            (Twist::Typed(ty, _), _) => *ty,
            (_, Place::Type(ty)) => ty,
            (Twist::Plain | Twist::Clash, Place::Element(id)) => return builder.element(id),
            (_, Place::Element(id)) => self.sizes.plainest_type(&self.way.from.index, id)?,
        };
        let mut tag = match lead.twist.clone() {
            Twist::Plain | Twist::Named | Twist::Clash | Twist::Typed(_, None) => {
                builder.instance(ty, None)?
            }
            Twist::Text(text) | Twist::Typed(_, Some(text)) => {
                builder.instance(ty, None)?.with_text(text)
            }
            Twist::Attribute(name, value) => {
                builder.instance(ty, None)?.with_attribute(name, value)
            }
            Twist::Nil => builder.childless(ty)?.nil(),
            Twist::Repeat(node, count, child) => {
                builder.instance(ty, Some(Focus { node, count, child }))?
            }
            Twist::Children(symbols) => {
                let mut tag = builder.childless(ty)?;
                for symbol in symbols {
                    tag.children.push(match symbol.leaf.kind {
                        Kind::Wildcard(any) => builder.admitted(any, Name::clone(&symbol.name))?,
                        _ => builder.element(symbol.element?)?,
                    });
                }
                tag
            }
        };
        if let Place::Element(id) = lead.place {
            tag = builder.named(tag, id, ty);
        }
        if let Twist::Typed(..) = lead.twist {
            tag.xsi_type = self.way.from.schema[ty].name.clone();
        }
        Some(tag)
    }

    /// Takes what has been built one step further out.
    fn wrap<'b>(&self, builder: &mut Builder<'b>, inner: Tag, link: Link<'b>) -> Option<Tag> {
        Some(match link {
            Link::Attribute(owner, name) => builder
                .instance(owner, None)?
                .with_attribute(name.clone(), inner.text),
            Link::Content(owner) => builder.childless(owner)?.with_text(inner.text),
            Link::Element(id, ty) => builder.named(inner, id, ty),
            Link::Child(owner, node) => {
                let focus = Focus {
                    node,
                    count: builder.count(node, 1).max(1),
                    child: Some(Child::Written(inner.into())),
                };
                builder.instance(owner, Some(focus))?
            }
            Link::Part(_) => inner,
        })
    }

    fn judge(&self, document: String, root: Option<TypeId>) -> Option<Witness> {
        let Way { from, to, .. } = self.way;
        validate(from, &document, root).ok()?;
        let root_name = root.and_then(|ty| from.schema[ty].name.as_ref());
        let (error, is_about_identity) = match root_name
            .map(|name| (name, to.index.types.get(name)))
        {
            Some((name, None)) => (format!("the schema has no type `{name}`"), false),
            found => {
                let error = validate(to, &document, found.and_then(|(_, ty)| ty.copied())).err();
                let error = error.filter(|error| error.kind() == ErrorKind::Invalid)?;
                (error.to_string(), error.rule().starts_with("cvc-id"))
            }
        };
        Some(Witness {
            document,
            root_type: root_name.map(Name::to_string),
            error,
            is_about_identity,
        })
    }
}

fn root_type(route: &[Link<'_>]) -> Option<TypeId> {
    match route.last()? {
        Link::Part(ty) => Some(*ty),
        _ => None,
    }
}

fn validate(side: &Side<'_>, document: &str, root: Option<TypeId>) -> Result<(), Error> {
    let (tables, options) = (&side.index.compiled.tables, ReadOptions::new());
    let root = root.map_or(Root::Document, |ty| Root::Type(ty.0));
    Cursor::from_text(tables, document, root, &options).validate()
}
