//! Which tags have an element of their own. A table's order is the usual order of its tags.

use super::head::Slots;
use super::values::*;

/// An element of the head, and the tags that it can hold.
pub(super) struct Field {
    /// The first is the name under which the element comes back.
    pub names: &'static [&'static str],
    /// Fills the element, if it can hold the value.
    pub set: fn(&mut Slots, &str),
    /// Empties the element and gives its value, if a tag can hold that.
    pub take: fn(&mut Slots) -> Option<String>,
}

macro_rules! fields {
    ($($($name:literal)|+ => $($slot:ident).+, $read:expr, $write:expr;)*) => {
        &[$(Field {
            names: &[$($name),+],
            set: |slots, value| slots.$($slot).+ = $read(value),
            take: |slots| {
                let value = $write(slots.$($slot).+.clone()?)?;
                slots.$($slot).+ = None;
                Some(value)
            },
        }),*]
    };
}

pub(super) const CHESS: &[Field] = fields! {
    "Event" => event.title, parsed, text;
    "Site" => event.location, parsed, text;
    "Date" => characteristics.gamedate, date, dotted_date_text;
    "Round" => characteristics.round, round, text;
    "White" => white.name, parsed, text;
    "Black" => black.name, parsed, text;
    "Result" => characteristics.result, result, result_text;
    "ECO" => eco, eco, text;
    "Opening" => classification, parsed, text;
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
    "WhiteClock" => white.clock, time, time_text;
    "BlackClock" => black.clock, time, time_text;
    "Time" => characteristics.gametime, time, time_text;
    "Board" => characteristics.board, count, text;
    "TimeControl" => time.control, time_control, time_control_text;
    "Termination" => characteristics.termination, termination, text;
    "Annotator" => annotator, parsed, text;
    "PlyCount" => characteristics.plycount, parsed, text;
    "EventDate" => event.date, date, dotted_date_text;
    "EventRounds" => event.rounds, count, text;
    "EventCountry" => event.country, country, text;
    "EventCategory" => event.category, positive, text;
    "EventSponsor" => event.sponsor, parsed, text;
    "Source" => source.title, parsed, text;
    "SourceDate" => source.date, date, dotted_date_text;
};

/// Sente moves first, and is called Black.
pub(super) const SHOGI: &[Field] = fields! {
    "Sente" | "Black" => black.name, parsed, text;
    "Gote" | "White" => white.name, parsed, text;
    "Date" => characteristics.gamedate, date, slashed_date_text;
    "Event" | "Tournament" => event.title, parsed, text;
    "Site" | "Venue" => event.location, parsed, text;
    "Round" => characteristics.round, round, text;
    "Result" => characteristics.result, sente_result, sente_result_text;
    "Opening" | "Joseki" => classification, parsed, text;
    "Annotator" => annotator, parsed, text;
    "Source" => source.title, parsed, text;
};
