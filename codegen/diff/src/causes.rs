//! Tells which change to the schema caused each change to the Rust.

use foldhash::HashMap;
use xsdc_compiler::Span;

use crate::api::ApiChange;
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
    let mut by_item = HashMap::default();
    for change in api {
        let mut causes = look_up(&by_anchor, change.member);
        if causes.is_empty() {
            causes = look_up(&by_anchor, change.owner);
        }
        if causes.is_empty() {
            // Each of a few changes in the component takes the blame; of many, none does.
            causes = Some(look_up(&by_owner, change.owner))
                .filter(|causes| causes.len() <= 3)
                .unwrap_or_default();
        }
        if causes.is_empty() {
            causes.push(*by_item.entry(change.item.clone()).or_insert_with(|| {
                changes.push(consequence(&change));
                changes.len() - 1
            }));
        }
        causes
            .into_iter()
            .for_each(|cause| changes[cause].code.push(change.clone()));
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
    }
}
