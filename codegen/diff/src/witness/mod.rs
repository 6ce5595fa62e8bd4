//! Turns a lead into a document that one schema accepts and the other refuses.

mod atlas;
mod sampler;
mod xml;

use std::cell::Cell;

use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_runtime::internal::engine::{Cursor, Root};
use xsdc_runtime::{Error, ErrorKind, ReadOptions};

use self::atlas::{Atlas, Link};
use self::sampler::{Focus, Sampler, Style};
pub(crate) use self::xml::Tag;
use crate::content::{Kind, Node, Symbol};
use crate::report::Witness;
use crate::side::{Side, Way};
use crate::values::Value;

/// How many documents are tried for one verdict.
const MAX_ATTEMPTS: usize = 400;
const RANDOM_ATTEMPTS: u64 = 48;
/// How many elements may be made in vain for all verdicts in one direction.
const MAX_WASTE: usize = 4_000_000;
/// Shrinking validates the document once for each part, so large ones stay as they are.
const MAX_SHRUNK: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Type(TypeId),
    Element(ElementId),
}

/// An idea for a witness: a place in the schema that accepts it, and what to write there.
#[derive(Clone)]
pub(crate) struct Lead<'a> {
    pub place: Place,
    pub twist: Twist<'a>,
}

#[derive(Clone)]
pub(crate) enum Twist<'a> {
    /// The smallest instance.
    Plain,
    Text(Value),
    Attribute(Name, Value),
    Nil,
    /// An instance of this type, which `xsi:type` names, with the text if one is given.
    Typed(TypeId, Option<Value>),
    /// An instance whose `xsi:type` names the type that is the place.
    Named,
    /// A particle occurs so many times, beginning with a given child.
    Repeat(&'a Node<'a>, u64, Option<Child>),
    Children(Vec<Symbol<'a>>),
    /// Random documents around the place, until one breaks a rule about IDs or keys.
    Clash,
}

#[derive(Clone)]
pub(crate) enum Child {
    Declared(ElementId),
    Written(Tag),
}

impl Place {
    pub fn with(self, twist: Twist<'_>) -> Lead<'_> {
        Lead { place: self, twist }
    }
}

impl<'a> Twist<'a> {
    /// `child` stands at `leaf`.
    pub fn child(leaf: &'a Node<'a>, child: Child) -> Self {
        Self::Repeat(leaf, leaf.min.max(1), Some(child))
    }
}

pub(crate) struct Prover<'a> {
    way: Way<'a>,
    atlas: Atlas<'a>,
    waste_left: Cell<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(way: Way<'a>) -> Self {
        Self {
            way,
            atlas: Atlas::new(way.from),
            waste_left: Cell::new(MAX_WASTE),
        }
    }

    /// The first lead that the engine confirms. A whole document is preferred to a part.
    pub fn confirm(&self, leads: &[Lead<'a>]) -> Option<Witness> {
        let leads: Vec<_> = leads.iter().flat_map(|lead| self.spell_out(lead)).collect();
        let mut attempts = Vec::new();
        for lead in &leads {
            attempts.extend(
                self.atlas
                    .routes(lead.place)
                    .into_iter()
                    .map(|route| (lead, route)),
            );
        }
        attempts.sort_by_key(|(_, route)| root_type(route).is_some());
        let attempts = attempts.iter().flat_map(|(lead, route)| {
            let styles = match lead.twist {
                Twist::Clash => (0..RANDOM_ATTEMPTS).map(Style::Random).collect(),
                _ => vec![
                    Style::Least,
                    Style::Attributed,
                    Style::Random(0),
                    Style::Random(1),
                ],
            };
            styles.into_iter().map(move |style| (*lead, route, style))
        });
        attempts
            .take(MAX_ATTEMPTS)
            .find_map(|(lead, route, style)| self.attempt(lead, route, style))
    }

    fn spell_out(&self, lead: &Lead<'a>) -> Vec<Lead<'a>> {
        let (Place::Type(ty), Twist::Named) = (lead.place, &lead.twist) else {
            return vec![lead.clone()];
        };
        let named = self
            .atlas
            .takers(ty)
            .take(3)
            .map(|id| Place::Element(id).with(Twist::Typed(ty, None)));
        named.chain([lead.place.with(Twist::Plain)]).collect()
    }

    fn attempt(&self, lead: &Lead<'a>, route: &[Link<'a>], style: Style) -> Option<Witness> {
        let left = Some(self.waste_left.get()).filter(|&left| left > 0)?;
        let mut sampler = Sampler::new(&self.atlas, style);
        let witness = self.build(&mut sampler, lead, route, style);
        if witness.is_none() {
            self.waste_left.set(left.saturating_sub(sampler.size()));
        }
        witness
    }

    fn build(
        &self,
        sampler: &mut Sampler<'a, '_>,
        lead: &Lead<'a>,
        route: &[Link<'a>],
        style: Style,
    ) -> Option<Witness> {
        let mut tag = self.innermost(sampler, lead)?;
        if !matches!(lead.twist, Twist::Clash) || route.len() > 6 {
            sampler.calm();
        }
        for &link in route {
            tag = self.wrap(sampler, tag, link)?;
        }
        let judge = |tag: &Tag| {
            let witness = self.judge(tag, root_type(route))?;
            let is_clash = witness.error.contains("[cvc-id");
            (is_clash || !matches!(lead.twist, Twist::Clash)).then_some(witness)
        };
        let mut witness = judge(&tag)?;
        if style != Style::Least && sampler.size() < MAX_SHRUNK {
            shrink(&mut tag, &mut Vec::new(), &mut |tag| {
                judge(tag).map(|smaller| witness = smaller).is_some()
            });
        }
        Some(witness)
    }

    fn innermost(&self, sampler: &mut Sampler<'a, '_>, lead: &Lead<'a>) -> Option<Tag> {
        let ty = match (&lead.twist, lead.place) {
            (Twist::Typed(ty, _), _) => *ty,
            (_, Place::Type(ty)) => ty,
            (Twist::Plain | Twist::Clash, Place::Element(id)) => return sampler.element(id),
            (_, Place::Element(id)) => self.atlas.plain_type(id)?,
        };
        let mut tag = match lead.twist.clone() {
            Twist::Plain | Twist::Named | Twist::Clash | Twist::Typed(_, None) => {
                sampler.instance(ty, None)?
            }
            Twist::Text(text) | Twist::Typed(_, Some(text)) => Tag {
                text,
                ..sampler.instance(ty, None)?
            },
            Twist::Attribute(name, value) => {
                sampler.instance(ty, None)?.with_attribute(name, value)
            }
            Twist::Nil => sampler.childless(ty)?.nil(),
            Twist::Repeat(node, count, child) => {
                sampler.instance(ty, Some(Focus { node, count, child }))?
            }
            Twist::Children(symbols) => {
                let tag = sampler.childless(ty)?;
                let children = symbols.iter().map(|symbol| match symbol.leaf.kind {
                    Kind::Wildcard(any) => sampler.admitted(any, Name::clone(&symbol.name)),
                    _ => sampler.element(symbol.element?),
                });
                Tag {
                    children: children.collect::<Option<_>>()?,
                    ..tag
                }
            }
        };
        if let Place::Element(id) = lead.place {
            tag = sampler.named(tag, id, ty);
        }
        if let Twist::Typed(..) = lead.twist {
            tag.xsi_type = self.way.from.schema[ty].name.clone();
        }
        Some(tag)
    }

    fn wrap(&self, sampler: &mut Sampler<'a, '_>, inner: Tag, link: Link<'a>) -> Option<Tag> {
        let schema = self.way.from.schema;
        Some(match link {
            Link::Attribute(owner, name) => sampler
                .instance(owner, None)?
                .with_attribute(name.clone(), inner.text),
            Link::Content(owner) => Tag {
                text: inner.text,
                ..sampler.childless(owner)?
            },
            Link::Element(id, xsi_type) => Tag {
                name: schema[id].name.clone(),
                xsi_type: xsi_type.and_then(|ty| schema[ty].name.clone()),
                ..inner
            },
            Link::Child(owner, node) => {
                let focus = Focus {
                    node,
                    count: sampler.count(node).max(1),
                    child: Some(Child::Written(inner)),
                };
                sampler.instance(owner, Some(focus))?
            }
            Link::Part(_) => inner,
        })
    }

    fn judge(&self, tag: &Tag, root: Option<TypeId>) -> Option<Witness> {
        let Way { from, to, .. } = self.way;
        let document = tag.to_xml(&from.schema.prefixes);
        validate(from, &document, root).ok()?;
        let root_name = root.and_then(|ty| from.schema[ty].name.as_ref());
        let error = match root_name.map(|name| (name, to.types.get(name))) {
            Some((name, None)) => format!("the schema has no type `{name}`"),
            found => {
                let error = validate(to, &document, found.and_then(|(_, ty)| ty.copied())).err();
                error
                    .filter(|error| error.kind() == ErrorKind::Invalid)?
                    .to_string()
            }
        };
        Some(Witness {
            document,
            root_type: root_name.map(Name::to_string),
            error,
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
    let root = root.map_or(Root::Document, |ty| Root::Type(ty.0));
    Cursor::from_text(&side.compiled.tables, document, root, &ReadOptions::new()).validate()
}

/// Takes out each child and attribute, at `path` and below, that `still_fails` can do without.
fn shrink(root: &mut Tag, path: &mut Vec<usize>, still_fails: &mut dyn FnMut(&Tag) -> bool) {
    fn at<'t>(root: &'t mut Tag, path: &[usize]) -> &'t mut Tag {
        path.iter()
            .fold(root, |tag, &place| &mut tag.children[place])
    }
    for place in (0..at(root, path).children.len()).rev() {
        let child = at(root, path).children.remove(place);
        if !still_fails(root) {
            at(root, path).children.insert(place, child);
            path.push(place);
            shrink(root, path, still_fails);
            path.pop();
        }
    }
    for place in (0..at(root, path).attributes.len()).rev() {
        let attribute = at(root, path).attributes.remove(place);
        if !still_fails(root) {
            at(root, path).attributes.insert(place, attribute);
        }
    }
}
