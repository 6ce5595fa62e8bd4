//! A game's head, in the game or in the index.

use chess_cif::runtime::AnyNode;
use chess_cif::{Characteristics, Extraneous, GEvent, GPlayer, GSource, Integer, Opening};
use cif_game_common::quoted;

use super::namebase::{Names, given};
use super::{Findings, values};

/// What a head and an index entry have in common.
pub(super) struct Head<'a> {
    pub characteristics: Option<&'a Characteristics>,
    pub event: Option<&'a GEvent>,
    pub players: [Option<&'a GPlayer>; 2],
    pub source: Option<&'a GSource>,
    pub opening: Option<&'a Opening>,
    pub extraneous: Option<&'a Extraneous>,
}

macro_rules! parts_of {
    ($head:expr) => {
        $crate::rules::head::Head {
            characteristics: $head.characteristics.as_ref(),
            event: $head.event.as_deref(),
            players: [$head.white.as_deref(), $head.black.as_deref()],
            source: $head.source.as_ref(),
            opening: $head.opening.as_ref(),
            extraneous: $head.extraneous.as_ref(),
        }
    };
}
pub(super) use parts_of;

pub(super) fn check(head: &Head<'_>, names: &mut Names, findings: &mut Findings<'_>) {
    if let Some(characteristics) = head.characteristics {
        values::dates([&characteristics.gamedate], findings);
        let round = characteristics.round.as_ref().map(ToString::to_string);
        if let Some(round) = round.filter(|round| !values::is_round_in_range(round)) {
            let round = quoted(&round);
            findings.warning(format!(
                "the numbers of the round {round} should be 1 to 255"
            ));
        }
    }
    if let Some(event) = head.event {
        check_event(event, names, findings);
    }
    for player in head.players.into_iter().flatten() {
        let own = || given!(Player, player);
        inherit("player", player.id.as_ref(), own, names, findings);
        names.refer("team", player.teamid.map(u64::from), findings);
        values::dates([&player.birth, &player.death], findings);
    }
    if let Some(source) = head.source {
        let own = || given!(Source, source);
        inherit("source", source.id.as_ref(), own, names, findings);
        values::dates([&source.publication, &source.date], findings);
        values::quality(source.quality.as_ref(), findings);
    }
    if let Some(opening) = head.opening {
        values::eco(opening, findings);
    }
    if let Some(extraneous) = head.extraneous {
        check_extraneous(extraneous, names, findings);
    }
}

/// Follows a reference. What the entry holds may be added to, but not given again.
fn inherit(
    kind: &'static str,
    id: Option<&Integer>,
    own: impl FnOnce() -> Vec<&'static str>,
    names: &mut Names,
    findings: &mut Findings<'_>,
) {
    let Some(id) = id else {
        return;
    };
    let inherited = names.refer(kind, Some(id), findings);
    for element in own().iter().filter(|name| inherited.contains(name)) {
        findings.error(format!(
            "`{element}` is given again; the namebase {kind} {id} already has it"
        ));
    }
}

fn check_event(event: &GEvent, names: &mut Names, findings: &mut Findings<'_>) {
    let (site, sponsor) = (&event.siteid_attribute, &event.sponsorid_attribute);
    let own = || given!(Event, event);
    inherit("event", event.eventid.as_ref(), own, names, findings);
    let own = || given!(Site, event);
    inherit("site", site.as_ref(), own, names, findings);
    names.refer("sponsor", sponsor.as_ref(), findings);
    names.refer("site", event.siteid.map(u64::from), findings);
    names.refer("sponsor", event.sponsorid.map(u64::from), findings);
    if event.sponsor.is_some() && (sponsor.is_some() || event.sponsorid.is_some()) {
        findings.error("`sponsor` may not stand beside `sponsorid`");
    }
    values::dates([&event.date], findings);
}

fn check_extraneous(extraneous: &Extraneous, names: &mut Names, findings: &mut Findings<'_>) {
    for (kind, id, element) in [
        ("annotator", extraneous.annotatorid, "annotator"),
        ("creator", extraneous.creatorid, "creator"),
        ("phrase", extraneous.phraseid, "comment"),
    ] {
        names.refer(kind, id.map(u64::from), findings);
        let is_element = |item: &AnyNode| match item {
            AnyNode::Element(child) => child.name.local() == element,
            _ => false,
        };
        if id.is_some() && extraneous.content.iter().any(is_element) {
            findings.error(format!("`{element}` may not stand beside `{kind}id`"));
        }
    }
}
