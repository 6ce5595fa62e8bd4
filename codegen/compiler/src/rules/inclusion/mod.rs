//! Restriction in XSD 1.1 (section 3.4.6.4): the base must accept every list of children that the
//! restriction accepts, and be no stricter about any child.
//!
//! The two models are run side by side. That is exact, but large bounds and large `all` groups have
//! too many states, so two quick proofs come first.

mod counts;
mod search;
mod side;

use self::search::Verdict;
use self::side::{Binding, Child, Side};
use super::Checker;
use crate::content::Node;
use crate::diagnostic::Repair;
use crate::model::{Compositor, OpenContent, Particle, Process};
use crate::{Diagnostic, Span};

/// A message shows this many of the children that the base refuses.
const SHOWN: usize = 12;

impl Checker<'_> {
    /// The restriction comes first in each pair, and then its base.
    pub(super) fn check_inclusion(
        &mut self,
        rule: &'static str,
        particles: [&Particle; 2],
        open: [Option<&OpenContent>; 2],
    ) {
        let roots = particles.map(|particle| Node::new(self.schema, particle));
        let sides = [0, 1].map(|side| Side::new(self.schema, &roots[side], open[side]));
        let [own, base] = &sides;
        let by_parts = || {
            own.is_closed_or_within(base) && self.restricts_part_by_part(particles[0], particles[1])
        };
        if !base.has_wildcards() && by_parts() {
            return;
        }
        let children = side::kinds_of_child(self.schema, &sides);
        if roots[1].compositor() == Some(Compositor::All) && self.counts_fit(&sides, &children) {
            return;
        }
        let (reason, spans) = match self.search(&sides, &children) {
            Verdict::Included => return,
            Verdict::Unknown if by_parts() => return,
            Verdict::Unknown => {
                let reason = format!(
                    "its particles do not match the base's one by one, and the two models take more than {} steps to compare",
                    search::STEPS
                );
                (reason, particles.map(|own| own.span))
            }
            Verdict::Refused(names) => (describe(&names), particles.map(|own| own.span)),
            Verdict::Looser(reason, spans) => (reason, spans),
        };
        let place = |side: usize| match spans[side] {
            Span::NOWHERE => particles[side].span,
            span => span,
        };
        let error = Diagnostic::error(
            rule,
            place(0),
            format!("this is not a restriction of its base: {reason}"),
        );
        self.report(
            error
                .related(place(1), "in the base")
                .repairable(Repair::InvalidRestriction),
        );
    }

    /// How the restriction asks less of a child than the base does.
    fn looseness(&self, child: &Child, own: Binding, base: Binding) -> Option<&'static str> {
        let (own, base) = match (own, base) {
            (Binding::Element(_), Binding::Wildcard(_)) => return None,
            (Binding::Wildcard(own), Binding::Wildcard(base)) => {
                return (own < base).then_some("its `processContents` is weaker than the base's");
            }
            (Binding::Element(own), Binding::Element(base)) => (own, base),
            (Binding::Wildcard(process), Binding::Element(base)) => match child.global {
                Some(global) if process != Process::Skip => (global, base),
                _ => return Some("a wildcard takes what the base has a declaration for"),
            },
        };
        let (_, reason) = self.element_fault(&self.schema[own], &self.schema[base])?;
        Some(reason)
    }
}

fn describe(names: &[String]) -> String {
    match names.len() {
        0 => "it may be empty, and the base may not".to_owned(),
        1..=SHOWN => format!("the base refuses the children {}", names.join(", ")),
        count => format!(
            "the base refuses {count} children that begin with {}",
            names[..SHOWN].join(", ")
        ),
    }
}
