//! Between a list of tags and a game's head.
//!
//! An element holds the value of the first tag that suits it. The tag is kept as well unless the
//! element gives it back exactly, and on reading a tag wins over the element.

use std::collections::{HashMap, VecDeque};

use chess_cif::{GameHead, Tags};
use cif_chess::Flags;
use cif_game_common::{FLAGS_TAG, quoted};

use super::fields::Field;
use super::{Refusal, check_characters, plain_tag, tag};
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

pub(super) fn store(
    header: &Header<&str>,
    fields: &[Field],
    flags: Flags,
) -> Result<GameHead, Refusal> {
    // A tag that is not a list of a user's flags stays a tag like any other.
    let by_user = flags::in_tags(header.tags.iter().copied()).ok();
    let mut given = header.tags.clone();
    given.retain(|tag| tag.0 != FLAGS_TAG || by_user.is_none());

    let ranks: Vec<usize> = given.iter().map(|tag| rank(fields, tag.0)).collect();
    let mut counts = vec![0_usize; fields.len() + 1];
    ranks.iter().for_each(|&rank| counts[rank] += 1);
    let mut is_first = vec![true; fields.len()];
    let (mut head, mut tags) = (GameHead::new(), Vec::new());
    for (&(name, value), &rank) in given.iter().zip(&ranks) {
        for text in [name, value] {
            check_characters(text, || format!("the tag {}", quoted(name)))?;
        }
        let is_held = fields.get(rank).is_some_and(|field| {
            let is_exact = std::mem::take(&mut is_first[rank]) && fill(&mut head, field, value);
            is_exact && name == field.names[0] && counts[rank] == 1
        });
        if !is_held {
            tags.push(tag(name, value));
        }
    }
    if !ranks.is_sorted() {
        let names: Vec<&str> = given.iter().map(|tag| tag.0).collect();
        tags.push(tag(ORDER, &names.join(" ")));
    }
    tags.extend(header.closing_result.map(|text| tag(CLOSING_RESULT, text)));

    let flags = flags::combined(flags, by_user.unwrap_or_default());
    head.flags = (!flags.is_empty()).then_some(flags);
    head.tags = (!tags.is_empty()).then(|| Tags::new().with_tag(tags));
    Ok(head)
}

pub(super) fn read(head: Option<&GameHead>, fields: &[Field]) -> Header<String> {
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
            None => {}
        }
    }
    for (field, is_kept) in fields.iter().zip(is_kept) {
        let value = (field.get)(head).filter(|_| !is_kept);
        let name = field.names[0];
        header.tags.extend(value.map(|it| (name.to_owned(), it)));
    }
    header.tags.sort_by_cached_key(|tag| rank(fields, &tag.0));
    if let Some(order) = order {
        arrange(&mut header.tags, order);
    }
    let by_user = flags::tag_value(&flags::set_by_user(flags::of_head(Some(head))));
    header
        .tags
        .extend(by_user.map(|list| (FLAGS_TAG.to_owned(), list)));
    header
}

/// What [`read`] reads of a head.
pub(super) fn interpreted(head: &GameHead, fields: &[Field]) -> GameHead {
    let mut read = GameHead::new();
    for field in fields {
        (field.copy)(head, &mut read);
    }
    read.flags.clone_from(&head.flags);
    read.tags = head.tags.as_ref().map(|tags| {
        let plain = tags.tag.iter().filter_map(plain_tag);
        Tags::new().with_tag(plain.map(|(name, value)| tag(name, value)))
    });
    read
}

/// The place of a tag's field; tags without one come after all others.
fn rank(fields: &[Field], name: &str) -> usize {
    let place = fields.iter().position(|field| field.names.contains(&name));
    place.unwrap_or(fields.len())
}

/// Puts the tags in the order of `names`. Any that it does not list come last.
fn arrange(tags: &mut Vec<(String, String)>, names: &str) {
    let mut places: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (place, name) in names.split_whitespace().enumerate() {
        places.entry(name).or_default().push_back(place);
    }
    let mut next_place = |name: &str| places.get_mut(name)?.pop_front();
    let mut placed: Vec<_> = (tags.drain(..).map(|tag| (next_place(&tag.0), tag))).collect();
    placed.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    tags.extend(placed.into_iter().map(|(_, tag)| tag));
}

/// Says whether the element now gives `value` back exactly.
fn fill(head: &mut GameHead, field: &Field, value: &str) -> bool {
    let is_unknown = value.chars().all(|c| c == '?' || c.is_whitespace());
    if is_unknown {
        return false;
    }
    (field.set)(head, value);
    (field.get)(head).is_some_and(|back| back == value)
}
