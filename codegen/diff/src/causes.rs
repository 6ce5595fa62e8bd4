//! Tells which change to the schema caused each change to the Rust.

use std::iter::successors;

use foldhash::HashMap;
use xsdc_compiler::Span;

use crate::api::{ApiChange, Holder};
use crate::report::{Change, Verdict};
use crate::rules::Finding;

/// Gives each API change to the schema change that caused it, or else a change of its own.
pub(crate) fn attach(api: Vec<ApiChange>, findings: &[Finding<'_>], changes: &mut Vec<Change>) {
    let (mut by_anchor, mut by_owner) = (Causes::default(), Causes::default());
    for (place, finding) in findings.iter().enumerate() {
        finding
            .anchors
            .iter()
            .for_each(|&anchor| by_anchor.entry(anchor).or_default().push(place));
        finding
            .owners
            .iter()
            .for_each(|&owner| by_owner.entry(owner).or_default().push(place));
    }
    let direct = |spans| Some(look_up(&by_anchor, spans)).filter(|causes| !causes.is_empty());
    // Each of a few changes in a component takes the blame; of many, none does.
    let nearby = |owner| Some(look_up(&by_owner, owner)).filter(|it| (1..=3).contains(&it.len()));
    let holders: HashMap<&str, &Holder> = (api.iter())
        .filter_map(|change| Some((change.item.as_str(), change.holder.as_ref()?)))
        .collect();
    // A type without a name comes and goes with what holds it. Types may hold one another.
    let inherited = |change: &ApiChange| {
        let outwards = successors(change.holder.as_ref(), |it| holders.get(&*it.item).copied());
        let outwards: Vec<_> = outwards.take(holders.len()).collect();
        (outwards
            .iter()
            .find_map(|it| direct(it.member).or_else(|| direct(it.owner))))
        .or_else(|| outwards.iter().find_map(|it| nearby(it.owner)))
    };
    let mut by_item = HashMap::default();
    for change in &api {
        let causes = direct(change.member)
            .or_else(|| nearby(change.member_type))
            .or_else(|| direct(change.owner))
            .or_else(|| nearby(change.owner))
            .or_else(|| inherited(change));
        let mut causes = causes.unwrap_or_else(|| {
            vec![*by_item.entry(&change.item).or_insert_with(|| {
                changes.push(consequence(change));
                changes.len() - 1
            })]
        });
        if let Some(holder) = &change.holder {
            // The type is listed once, under its own declaration if that is a change.
            let is_its_own =
                |cause: &Change| (0..2).any(|side| change.owner[side] == Some(cause.spans[side]));
            causes.sort_by_key(|&cause| !is_its_own(&changes[cause]));
            causes.truncate(1);
            let cause = &mut changes[causes[0]];
            if holder.holds_named && change.owner[1] == Some(cause.spans[1]) {
                cause.needed_by.get_or_insert_with(|| holder.path());
            }
        }
        for cause in causes {
            changes[cause].code.push(change.clone());
        }
    }
}

type Causes = HashMap<(usize, Span), Vec<usize>>;

fn look_up(causes: &Causes, spans: [Option<Span>; 2]) -> Vec<usize> {
    let spans = spans.map(|span| span.filter(|&span| span != Span::NOWHERE));
    let found = (0..2).filter_map(|side| causes.get(&(side, spans[side]?)));
    let mut found: Vec<usize> = found.flatten().copied().collect();
    found.sort_unstable();
    found.dedup();
    found
}

fn consequence(change: &ApiChange) -> Change {
    Change {
        rule: "rust-changed",
        subject: change.item.clone(),
        message: "the generated Rust changed".to_owned(),
        spans: change.owner.map(|span| span.unwrap_or(Span::NOWHERE)),
        documents: [Verdict::Yes, Verdict::Yes],
        code: Vec::new(),
        needed_by: None,
        is_only_in_rust: true,
    }
}
