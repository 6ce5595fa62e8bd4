//! The entries of the namebase, and the references to them.

use chess_cif::{GameHead, Namebase, NamebaseItem, QName};

use crate::paths;

/// The element name of an entry, such as `player`, and its id as text.
pub(crate) type Key = (String, String);

/// What every kind of entry has.
pub(crate) struct Description {
    pub kind: String,
    pub id: Option<String>,
    /// The names of its child elements.
    pub elements: Vec<String>,
    /// Its XML without the id, by which two entries can be compared.
    pub data: String,
}

impl Description {
    /// `None` for an entry that is not valid.
    pub fn of(item: &NamebaseItem) -> Option<Self> {
        let section = paths::content_of(&Namebase::new(vec![item.clone()]))?;
        let mut entry = section.elements().next()?.clone();
        let id = entry.content.attribute("", "id").map(str::to_owned);
        (entry.content.attributes).retain(|attribute| attribute.name != QName::new("", "id"));
        Some(Self {
            kind: entry.name.local().to_owned(),
            id,
            elements: paths::child_names(&entry.content),
            data: entry.to_xml().ok()?,
        })
    }
}

pub(crate) fn key(kind: &str, id: impl ToString) -> Key {
    (kind.to_owned(), id.to_string())
}

/// The entries that another entry refers to.
pub(crate) fn entry_references(item: &NamebaseItem) -> Vec<Key> {
    let mut keys = Keys::default();
    if let NamebaseItem::Event(event) = item {
        keys.add("site", event.siteid)
            .add("sponsor", event.sponsorid);
    } else if let NamebaseItem::Player(player) = item {
        keys.add("team", player.teamid);
    }
    keys.0
}

/// The entries that a game's head refers to.
pub(crate) fn head_references(head: &GameHead) -> Vec<Key> {
    let mut keys = Keys::default();
    if let Some(event) = &head.event {
        keys.add("event", event.eventid.as_ref())
            .add("site", event.siteid_attribute.as_ref())
            .add("sponsor", event.sponsorid_attribute.as_ref())
            .add("site", event.siteid)
            .add("sponsor", event.sponsorid);
    }
    for player in [&head.white, &head.black].into_iter().flatten() {
        keys.add("player", player.id.as_ref())
            .add("team", player.teamid);
    }
    if let Some(source) = &head.source {
        keys.add("source", source.id.as_ref());
    }
    if let Some(extraneous) = &head.extraneous {
        keys.add("annotator", extraneous.annotatorid)
            .add("creator", extraneous.creatorid)
            .add("phrase", extraneous.phraseid);
    }
    keys.0
}

#[derive(Default)]
struct Keys(Vec<Key>);

impl Keys {
    fn add(&mut self, kind: &str, id: Option<impl ToString>) -> &mut Self {
        self.0.extend(id.map(|id| key(kind, id)));
        self
    }
}
