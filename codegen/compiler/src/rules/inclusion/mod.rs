//! Restriction in XSD 1.1 (section 3.4.6.4): the base must accept every list of children that the
//! restriction accepts, and be no stricter about any child.
//!
//! The two models are run side by side. That is exact, but large bounds and large `all` groups have
//! too many states, so two quick proofs come first.

mod counts;

use std::ops::ControlFlow::{Break, Continue};

use super::Checker;
use crate::content::Node;
use crate::diagnostic::Repair;
use crate::model::{Compositor, OpenContent, Particle, Process};
use crate::search::{Binding, Child, Finding, Outcome, Side, compare, kinds_of_child};
use crate::{Diagnostic, Span};

/// The work allowed for one restriction.
const STEPS: usize = 1_000_000;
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
        let sides = [0, 1].map(|side| Side::restricted(self.schema, &roots[side], open[side]));
        let [own, base] = &sides;
        let by_parts = || {
            own.is_closed_or_within(base) && self.restricts_part_by_part(particles[0], particles[1])
        };
        if !base.has_wildcards() && by_parts() {
            return;
        }
        let children = kinds_of_child(&sides, Some(self.schema));
        if roots[1].compositor() == Some(Compositor::All) && self.counts_fit(&sides, &children) {
            return;
        }
        let outcome = compare(&sides, &children, STEPS, |finding| match finding {
            Finding::Refused(path) => {
                let names = Vec::from_iter(path.map(|(child, _)| child.to_string()));
                Break((describe(&names), [None; 2]))
            }
            Finding::Shared(child, [own, base]) => {
                match self.looseness(child, own.binding, base.binding) {
                    Some(reason) => {
                        Break((format!("for {child}, {reason}"), [own.leaf, base.leaf]))
                    }
                    None => Continue(()),
                }
            }
        });
        let (reason, leaves) = match outcome {
            Outcome::Complete => return,
            Outcome::OutOfSteps if by_parts() => return,
            Outcome::OutOfSteps => {
                let reason = format!(
                    "its particles do not match the base's one by one, and the two models take more than {STEPS} steps to compare"
                );
                (reason, [None; 2])
            }
            Outcome::Stopped(fault) => fault,
        };
        let place = |side: usize| match leaves[side] {
            Some(leaf) if leaf.span != Span::NOWHERE => leaf.span,
            _ => particles[side].span,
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
