//! Which tags have an element of their own. A table's order is the usual order of its tags.

use chess_cif::{AnyElement, AnyNode, Date, GameHead, GameResult, QName, Time};

use super::values::*;

/// An element of the head, and the tags that it can hold.
pub(super) struct Field {
    /// The first is the name under which the element comes back.
    pub names: &'static [&'static str],
    /// Fills the element, if it can hold the value.
    pub set: fn(&mut GameHead, &str),
    /// The element's value, if a tag can hold that.
    pub get: fn(&GameHead) -> Option<String>,
    /// Copies what `get` reads from one head to another, and nothing more.
    pub copy: fn(&GameHead, &mut GameHead) -> Option<()>,
}

/// A row gives the tags, the element, and the functions from text to value and back. `as` names the
/// type of an element that may also have attributes. `part["name"]` is the child of a wildcard.
macro_rules! fields {
    ($($($name:literal)|+ => $part:ident $(.$field:ident)? $([$child:literal])?
        $(as $type:ident)?, $read:expr, $write:expr;)*) => {
        &[$(field!(&[$($name),+], $part $(.$field)? $([$child])? $(as $type)?, $read, $write)),*]
    };
}

macro_rules! field {
    ($names:expr, $part:ident.$field:ident $(as $type:ident)?, $read:expr, $write:expr) => {
        Field {
            names: $names,
            set: |head, text| {
                if let Some(value) = $read(text) {
                    head.$part.get_or_insert_default().$field = Some(value);
                }
            },
            get: |head| $write(head.$part.as_ref()?.$field.clone()?),
            copy: |from, to| {
                let value = from.$part.as_ref()?.$field.clone()?;
                $write(value.clone())?;
                $(let value = $type::new(value.value);)?
                to.$part.get_or_insert_default().$field = Some(value);
                Some(())
            },
        }
    };
    ($names:expr, $part:ident[$child:literal], $read:expr, $write:expr) => {
        Field {
            names: $names,
            set: |head, text| {
                if let Some(text) = $read(text) {
                    add_child(&mut head.$part.get_or_insert_default().content, $child, text);
                }
            },
            get: |head| $write(child_text(&head.$part.as_ref()?.content, $child)?),
            copy: |from, to| {
                let text = child_text(&from.$part.as_ref()?.content, $child)?;
                add_child(&mut to.$part.get_or_insert_default().content, $child, text);
                Some(())
            },
        }
    };
}

/// `eco` goes before `classification`, whichever tag came first.
fn add_child(content: &mut Vec<AnyNode>, name: &str, text: String) {
    let child = AnyNode::Element(AnyElement::new(QName::new("", name), text));
    content.insert(if name == "eco" { 0 } else { content.len() }, child);
}

/// The text of the first child that has this name and holds only text.
fn child_text(content: &[AnyNode], name: &str) -> Option<String> {
    content.iter().find_map(|node| {
        let AnyNode::Element(child) = node else {
            return None;
        };
        let is_plain = child.content.attributes.is_empty() && child.content.elements().count() == 0;
        (is_plain && child.name == QName::new("", name)).then(|| child.content.text())
    })
}

pub(super) const CHESS: &[Field] = fields! {
    "Event" => event.title, parsed, text;
    "Site" => event.location, parsed, text;
    "Date" => characteristics.gamedate as Date, date, dotted_date_text;
    "Round" => characteristics.round, round, text;
    "White" => white.name, parsed, text;
    "Black" => black.name, parsed, text;
    "Result" => characteristics.result as GameResult, result, result_text;
    "ECO" => opening["eco"], eco, text;
    "Opening" => opening["classification"], parsed, text;
    "WhiteElo" => white.rating, elo, elo_text;
    "BlackElo" => black.rating, elo, elo_text;
    "WhiteTitle" => white.title, title, title_text;
    "BlackTitle" => black.title, title, title_text;
    "WhiteFideId" => white.identifier, fide_id, fide_id_text;
    "BlackFideId" => black.identifier, fide_id, fide_id_text;
    "WhiteCountry" => white.federation, country, text;
    "BlackCountry" => black.federation, country, text;
    "WhiteType" => white.species, parsed, text;
    "BlackType" => black.species, parsed, text;
    "WhiteClock" => white.clock as Time, time, time_text;
    "BlackClock" => black.clock as Time, time, time_text;
    "Time" => characteristics.gametime as Time, time, time_text;
    "Board" => characteristics.board, count, text;
    "TimeControl" => time.control, time_control, time_control_text;
    "Termination" => characteristics.termination, termination, text;
    "Annotator" => extraneous["annotator"], parsed, text;
    "PlyCount" => characteristics.plycount, parsed, text;
    "EventDate" => event.date as Date, date, dotted_date_text;
    "EventRounds" => event.rounds, count, text;
    "EventCountry" => event.country, country, text;
    "EventCategory" => event.category, positive, text;
    "EventSponsor" => event.sponsor, parsed, text;
    "Source" => source.title, parsed, text;
    "SourceDate" => source.date as Date, date, dotted_date_text;
};

/// Sente moves first, and is called Black.
pub(super) const SHOGI: &[Field] = fields! {
    "Sente" | "Black" => black.name, parsed, text;
    "Gote" | "White" => white.name, parsed, text;
    "Date" => characteristics.gamedate as Date, date, slashed_date_text;
    "Event" | "Tournament" => event.title, parsed, text;
    "Site" | "Venue" => event.location, parsed, text;
    "Round" => characteristics.round, round, text;
    "Result" => characteristics.result as GameResult, sente_result, sente_result_text;
    "Opening" | "Joseki" => opening["classification"], parsed, text;
    "Annotator" => extraneous["annotator"], parsed, text;
    "Source" => source.title, parsed, text;
};
