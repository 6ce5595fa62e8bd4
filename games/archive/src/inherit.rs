//! What a game's head inherits from its entry in the index, and from the namebase.
//!
//! Whatever the head says itself wins, element by element.

use std::collections::HashSet;

use chess_cif::{
    AnyContent, AnyElement, AnyNode, GEvent, GPlayer, Game, GameHead, IndexGame, NamebaseItem,
    QName,
};

use crate::namebase::{head_references, key};
use crate::origin::Definitions;
use crate::paths;

/// Gives `own` each of the fields that only `other` has.
macro_rules! fill {
    ($own:ident from $other:ident: $($field:ident)*) => {{
        $(if $own.$field.is_none() {
            $own.$field = $other.$field.clone().map(Into::into);
        })*
    }};
}

/// The game's head with all that it inherits; `None` if it has nothing to inherit.
pub(crate) fn full_head(
    game: &Game,
    entry: Option<&IndexGame>,
    names: &Definitions,
) -> Option<Box<GameHead>> {
    let own = game.info.head.as_ref()?;
    let mut players = [&own.white, &own.black].into_iter().flatten();
    let has_split_name = players.any(|it| it.surname.is_some() || it.forename.is_some());
    if entry.is_none() && !has_split_name && head_references(own).is_empty() {
        return None;
    }
    let mut head = own.clone();
    resolve(&mut head, names);
    if let Some(entry) = entry {
        let mut listed = as_head(entry);
        resolve(&mut listed, names);
        merge(&mut head, &listed);
        head.id = None;
    }
    Some(head)
}

/// An index entry is a head with a signature.
pub(crate) fn as_head(entry: &IndexGame) -> GameHead {
    let mut head = GameHead::new();
    fill!(head from entry: flags characteristics event white black source time opening extraneous tags);
    head
}

/// Completes `head` for an archive without the index. References to the namebase stay.
///
/// # Errors
/// The paths of whatever the head still lacks, such as a part that the schema has gained.
pub(crate) fn take_in(head: &mut GameHead, entry: &IndexGame) -> Result<(), Vec<String>> {
    merge(head, &as_head(entry));
    head.id = None;
    let mut wanted = entry.clone();
    (wanted.id, wanted.signature, wanted.flags) = (None, None, None);
    let missing = paths::missing(&wanted, head);
    if missing.is_empty() {
        Ok(())
    } else {
        Err(missing)
    }
}

fn merge(head: &mut GameHead, listed: &GameHead) {
    if let (Some(own), Some(other)) = (&mut head.characteristics, &listed.characteristics) {
        fill!(own from other: gamedate gametime result termination round board plycount);
    }
    if let (Some(own), Some(other)) = (&mut head.event, &listed.event) {
        fill!(own from other: eventid siteid_attribute sponsorid_attribute location country latitude
            longitude title siteid date r#type mode rounds category sponsorid complete boardpoints
            threepointsforwin tiebreak sponsor);
    }
    for pair in [
        (&mut head.white, &listed.white),
        (&mut head.black, &listed.black),
    ] {
        if let (Some(own), Some(other)) = pair {
            fill!(own from other: id name surname forename regioncode nation species gender teamid
                networkaddress birth death number year season title federation clock runningclock
                identifier rating);
        }
    }
    if let (Some(own), Some(other)) = (&mut head.source, &listed.source) {
        fill!(own from other: id title publisher publication version date quality);
    }
    if let (Some(own), Some(other)) = (&mut head.time, &listed.time) {
        fill!(own from other: mode control);
    }
    if let (Some(own), Some(other)) = (&mut head.opening, &listed.opening) {
        add_children(&mut own.content, &other.content);
    }
    if let (Some(own), Some(other)) = (&mut head.extraneous, &listed.extraneous) {
        fill!(own from other: annotatorid creatorid phraseid);
        add_children(&mut own.content, &other.content);
    }
    if let (Some(own), Some(other)) = (&mut head.tags, &listed.tags) {
        let names = HashSet::<_>::from_iter(own.tag.iter().map(|tag| tag.name.clone()));
        let new = other.tag.iter().filter(|tag| !names.contains(&tag.name));
        own.tag.extend(new.cloned());
    }
    fill!(head from listed: flags characteristics event white black source time opening extraneous tags);
}

/// Adds the elements whose names `own` lacks.
fn add_children(own: &mut Vec<AnyNode>, other: &[AnyNode]) {
    let name = |node: &AnyNode| match node {
        AnyNode::Element(element) => Some(element.name.clone()),
        _ => None,
    };
    let names = HashSet::<_>::from_iter(own.iter().filter_map(name));
    let is_new = |node: &&AnyNode| name(node).is_some_and(|name| !names.contains(&name));
    own.extend(other.iter().filter(is_new).cloned());
}

/// Replaces references to the namebase by what they stand for, where a head has room for that.
fn resolve(head: &mut GameHead, names: &Definitions) {
    for player in [&mut head.white, &mut head.black].into_iter().flatten() {
        resolve_player(player, names);
    }
    if let Some(event) = &mut head.event {
        resolve_event(event, names);
    }
    if let Some(own) = &mut head.source
        && let Some(NamebaseItem::Source(other)) = follow(&mut own.id, "source", names)
    {
        fill!(own from other: title publisher publication version date quality);
    }
    if let Some(own) = &mut head.extraneous
        && let Some(NamebaseItem::Annotator(other)) =
            follow(&mut own.annotatorid, "annotator", names)
    {
        let mut content = AnyContent::new();
        content.children = other.content;
        let annotator = AnyElement::new(QName::new("", "annotator"), content);
        add_children(&mut own.content, &[AnyNode::Element(annotator)]);
    }
}

fn resolve_player(own: &mut GPlayer, names: &Definitions) {
    if let Some(NamebaseItem::Player(other)) = follow(&mut own.id, "player", names) {
        own.name = own
            .name
            .take()
            .or(other.name.as_ref().map(ToString::to_string));
        fill!(own from other: surname forename regioncode nation species gender teamid
            networkaddress birth death);
    }
    if own.name.is_none() {
        let parts = [own.surname.take(), own.forename.take()];
        let parts = Vec::from_iter(parts.iter().flatten().map(ToString::to_string));
        own.name = (!parts.is_empty()).then(|| parts.join(", "));
    }
}

fn resolve_event(own: &mut GEvent, names: &Definitions) {
    if let Some(NamebaseItem::Event(other)) = follow(&mut own.eventid, "event", names) {
        fill!(own from other: title siteid date r#type mode rounds category sponsorid complete
            boardpoints threepointsforwin tiebreak);
    }
    let site = follow(&mut own.siteid_attribute, "site", names);
    if let Some(NamebaseItem::Site(other)) = site.or_else(|| follow(&mut own.siteid, "site", names))
    {
        fill!(own from other: location country latitude longitude);
    }
    let sponsor = follow(&mut own.sponsorid_attribute, "sponsor", names);
    if let Some(NamebaseItem::Sponsor(other)) =
        sponsor.or_else(|| follow(&mut own.sponsorid, "sponsor", names))
    {
        let mut content = AnyContent::new();
        content.children = other.content;
        own.sponsor = own.sponsor.take().or(content.text().parse().ok());
    }
}

/// Gives the entry that `id` refers to, and clears `id` if there is one.
fn follow(id: &mut Option<impl ToString>, kind: &str, names: &Definitions) -> Option<NamebaseItem> {
    let item = names.name(&key(kind, id.as_ref()?.to_string()))?;
    *id = None;
    Some(item)
}
