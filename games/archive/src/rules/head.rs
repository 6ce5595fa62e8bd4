//! A game's head, in the game or in the index.

use chess_cif::{AnyNode, ElementContent, Extraneous, GEvent, GameHead, Integer};
use cif_game_common::quoted;

use super::namebase::Names;
use super::{Findings, values};
use crate::mapping::is_round_in_range;
use crate::namebase::{head_references, key};
use crate::paths;

pub(super) fn check(head: &GameHead, names: &mut Names, findings: &mut Findings) {
    names.refer(head_references(head), findings);
    if let Some(characteristics) = &head.characteristics {
        values::dates([&characteristics.gamedate], findings);
        let round = characteristics.round.as_ref().map(ToString::to_string);
        if let Some(round) = round.filter(|round| !is_round_in_range(round)) {
            let round = quoted(&round);
            findings.warning(format!(
                "the numbers of the round {round} should be 1 to 255"
            ));
        }
    }
    if let Some(event) = &head.event {
        check_event(event, names, findings);
    }
    for player in [&head.white, &head.black].into_iter().flatten() {
        check_repeats("player", &player.id, &**player, names, findings);
        values::dates([&player.birth, &player.death], findings);
    }
    if let Some(source) = &head.source {
        check_repeats("source", &source.id, source, names, findings);
        values::dates([&source.publication, &source.date], findings);
        values::quality(source.quality.as_ref(), findings);
    }
    if let Some(opening) = &head.opening {
        values::eco(opening, findings);
    }
    if let Some(extraneous) = &head.extraneous {
        check_extraneous(extraneous, findings);
    }
}

/// What a namebase entry holds may be added to by the element that refers to it, but not given again.
fn check_repeats(
    kind: &str,
    id: &Option<Integer>,
    referrer: &impl ElementContent,
    names: &Names,
    findings: &mut Findings,
) {
    let Some(id) = id else {
        return;
    };
    let inherited = names.elements(&key(kind, id));
    let own = paths::content_of(referrer).map(|content| paths::child_names(&content));
    for element in own.iter().flatten().filter(|name| inherited.contains(name)) {
        findings.error(format!(
            "`{element}` is given again; the namebase {kind} {id} already has it"
        ));
    }
}

fn check_event(event: &GEvent, names: &Names, findings: &mut Findings) {
    for (kind, id) in [("event", &event.eventid), ("site", &event.siteid_attribute)] {
        check_repeats(kind, id, event, names, findings);
    }
    if event.sponsor.is_some() && (event.sponsorid_attribute.is_some() || event.sponsorid.is_some())
    {
        findings.error("`sponsor` may not stand beside `sponsorid`");
    }
    values::dates([&event.date], findings);
}

fn check_extraneous(extraneous: &Extraneous, findings: &mut Findings) {
    for (kind, id, element) in [
        ("annotator", extraneous.annotatorid, "annotator"),
        ("creator", extraneous.creatorid, "creator"),
        ("phrase", extraneous.phraseid, "comment"),
    ] {
        let is_element = |item: &AnyNode| match item {
            AnyNode::Element(child) => child.name.local() == element,
            _ => false,
        };
        if id.is_some() && extraneous.content.iter().any(is_element) {
            findings.error(format!("`{element}` may not stand beside `{kind}id`"));
        }
    }
}
