//! Between a list of tags and a game's head.
//!
//! An element holds the value of the first tag that suits it. The tag is kept as well unless the
//! element gives it back exactly, and on reading a tag wins over the element.

use std::collections::{HashMap, VecDeque};

use chess_cif::{
    AnyElement, Characteristics, Extraneous, GEvent, GPlayer, GSource, GameHead, Opening, Tags,
    TimeInfo,
};
use chess_cif::{QName, runtime::AnyNode};
use cif_chess::Flags;
use cif_game_common::quoted;

use super::fields::Field;
use super::{LeftOut, Refusal, check_characters, note, plain_tag, tag};
use crate::flags;

// No tag of PGN or PSN has a space in its name, so none can be taken for these.
const ORDER: &str = "tag order";
const CLOSING_RESULT: &str = "closing result";

/// What a head says, in the terms of PGN and PSN.
pub(super) struct Header<T> {
    pub tags: Vec<(T, T)>,
    /// The result after the moves, where the tags do not give it.
    pub closing_result: Option<T>,
}

/// The parts of a head that tags go to, all present so that a field is a plain path.
#[derive(Default, PartialEq)]
pub(super) struct Slots {
    pub characteristics: Characteristics,
    pub event: GEvent,
    pub white: GPlayer,
    pub black: GPlayer,
    pub source: GSource,
    pub time: TimeInfo,
    pub eco: Option<String>,
    pub classification: Option<String>,
    pub annotator: Option<String>,
}

pub(super) fn store(
    header: &Header<&str>,
    fields: &[Field],
    flags: Flags,
) -> Result<GameHead, Refusal> {
    let ranks: Vec<usize> = header.tags.iter().map(|tag| rank(fields, tag.0)).collect();
    let mut counts = vec![0_usize; fields.len() + 1];
    ranks.iter().for_each(|&rank| counts[rank] += 1);
    let mut is_first = vec![true; fields.len()];
    let (mut slots, mut tags) = (Slots::default(), Vec::new());
    for (&(name, value), &rank) in header.tags.iter().zip(&ranks) {
        for text in [name, value] {
            check_characters(text, || format!("the tag {}", quoted(name)))?;
        }
        let is_held = fields.get(rank).is_some_and(|field| {
            let is_exact = std::mem::take(&mut is_first[rank]) && slots.fill(field, value);
            is_exact && name == field.names[0] && counts[rank] == 1
        });
        if !is_held {
            tags.push(tag(name, value));
        }
    }
    if !ranks.is_sorted() {
        let names: Vec<&str> = header.tags.iter().map(|tag| tag.0).collect();
        tags.push(tag(ORDER, &names.join(" ")));
    }
    tags.extend(header.closing_result.map(|text| tag(CLOSING_RESULT, text)));

    let mut head = slots.into_head();
    head.flags = flags::to_elements(flags);
    head.tags = (!tags.is_empty()).then(|| Tags::new().with_tag(tags));
    Ok(head)
}

pub(super) fn read(
    head: Option<&GameHead>,
    fields: &[Field],
    left_out: &mut LeftOut,
) -> Header<String> {
    let mut header = Header {
        tags: Vec::new(),
        closing_result: None,
    };
    let Some(head) = head else {
        return header;
    };
    let (mut order, mut is_kept) = (None, vec![false; fields.len() + 1]);
    for tag in head.tags.iter().flat_map(|tags| &tags.tag) {
        match plain_tag(tag) {
            Some((ORDER, names)) => order = Some(names),
            Some((CLOSING_RESULT, result)) => header.closing_result = Some(result.to_owned()),
            Some((name, value)) => {
                is_kept[rank(fields, name)] = true;
                header.tags.push((name.to_owned(), value.to_owned()));
            }
            None => note(left_out, "tags that are more than a name and a text"),
        }
    }
    let (mut slots, is_whole) = Slots::from_head(head);
    for (field, is_kept) in fields.iter().zip(is_kept) {
        let value = (field.take)(&mut slots).filter(|_| !is_kept);
        let name = field.names[0];
        header.tags.extend(value.map(|it| (name.to_owned(), it)));
    }
    if !is_whole || slots != Slots::default() {
        note(left_out, "parts of the head");
    }
    header.tags.sort_by_cached_key(|tag| rank(fields, &tag.0));
    if let Some(order) = order {
        arrange(&mut header.tags, order);
    }
    header
}

/// The place of a tag's field; tags without one come after all others.
fn rank(fields: &[Field], name: &str) -> usize {
    let place = fields.iter().position(|field| field.names.contains(&name));
    place.unwrap_or(fields.len())
}

/// Puts the tags in the order of `names`. Any that it does not list come last.
fn arrange(tags: &mut [(String, String)], names: &str) {
    let mut places: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (place, name) in names.split_whitespace().enumerate() {
        places.entry(name).or_default().push_back(place);
    }
    let mut next_place = |name: &str| places.get_mut(name)?.pop_front();
    let mut placed: Vec<_> = (tags.iter_mut())
        .map(|tag| {
            (
                next_place(&tag.0).unwrap_or(usize::MAX),
                std::mem::take(tag),
            )
        })
        .collect();
    placed.sort_by_key(|(place, _)| *place);
    for (slot, (_, tag)) in tags.iter_mut().zip(placed) {
        *slot = tag;
    }
}

impl Slots {
    /// Says whether the element now gives `value` back exactly.
    fn fill(&mut self, field: &Field, value: &str) -> bool {
        let is_unknown = value.chars().all(|c| c == '?' || c.is_whitespace());
        if is_unknown {
            return false;
        }
        (field.set)(self, value);
        let is_exact = (field.take)(self).is_some_and(|back| back == value);
        (field.set)(self, value);
        is_exact
    }

    fn into_head(self) -> GameHead {
        fn filled<T: Default + PartialEq>(part: T) -> Option<T> {
            (part != T::default()).then_some(part)
        }
        let child = |name, text: Option<String>| Some(AnyElement::new(QName::new("", name), text?));
        let opening = [
            child("eco", self.eco),
            child("classification", self.classification),
        ];
        let opening = opening.into_iter().flatten().map(AnyNode::Element);
        let annotator = child("annotator", self.annotator).map(AnyNode::Element);

        let mut head = GameHead::new();
        head.characteristics = filled(self.characteristics);
        head.event = filled(self.event).map(Box::new);
        head.white = filled(self.white).map(Box::new);
        head.black = filled(self.black).map(Box::new);
        head.source = filled(self.source);
        head.time = filled(self.time);
        head.opening = filled(Opening::new().with_content(opening));
        head.extraneous = filled(Extraneous::new().with_content(annotator));
        head
    }

    /// Also says whether the slots have room for all that the head holds.
    fn from_head(head: &GameHead) -> (Self, bool) {
        let mut slots = Self {
            characteristics: head.characteristics.clone().unwrap_or_default(),
            event: head.event.as_deref().cloned().unwrap_or_default(),
            white: head.white.as_deref().cloned().unwrap_or_default(),
            black: head.black.as_deref().cloned().unwrap_or_default(),
            source: head.source.clone().unwrap_or_default(),
            time: head.time.clone().unwrap_or_default(),
            ..Self::default()
        };
        let mut is_whole = head.id.is_none();
        for node in head.opening.iter().flat_map(|opening| &opening.content) {
            is_whole &= keep(node, "eco", &mut slots.eco)
                || keep(node, "classification", &mut slots.classification);
        }
        if let Some(extra) = &head.extraneous {
            let references = [extra.annotatorid, extra.creatorid, extra.phraseid];
            is_whole &= references == [None; 3];
            for node in &extra.content {
                is_whole &= keep(node, "annotator", &mut slots.annotator);
            }
        }
        (slots, is_whole)
    }
}

/// Fills an empty slot from a child that has this name and holds only text. White space needs none.
fn keep(node: &AnyNode, name: &str, slot: &mut Option<String>) -> bool {
    let AnyNode::Element(child) = node else {
        return matches!(node, AnyNode::Text(text) if text.trim().is_empty());
    };
    let content = &child.content;
    let is_text = (content.children.iter()).all(|node| matches!(node, AnyNode::Text(_)));
    let fits = child.name == QName::new("", name) && is_text && content.attributes.is_empty();
    let is_kept = fits && slot.is_none();
    if is_kept {
        *slot = Some(content.text());
    }
    is_kept
}
