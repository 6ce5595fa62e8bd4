//! Particle Valid (Restriction), section 3.9.6.
//!
//! Members are mapped greedily. A base in which that could miss a mapping is ambiguous, and is
//! reported for that.

use super::Checker;
use super::normal_form::{AbstractMembers, normal_form};
use crate::content::{Kind, Node, Occurs};
use crate::diagnostic::Repair;
use crate::model::Compositor::{self, All, Choice, Sequence};
use crate::model::{Docs, Element, GroupId, Methods, Particle, Term, Wildcard};
use crate::{Diagnostic, Span};

/// Why a particle does not restrict another. Most are thrown away, so it costs nothing to make.
#[derive(Clone, Copy)]
struct Mismatch {
    rule: &'static str,
    reason: &'static str,
    own: Span,
    base: Span,
}

type Outcome = Result<(), Mismatch>;
type Fault = (&'static str, &'static str);

const OTHER_NAME: Fault = (
    "rcase-NameAndTypeOK.1",
    "the base has another element at this place",
);
const WIDER_RANGE: Fault = (
    "range-ok",
    "it may occur more or less often than the base allows",
);
const LEFT_OUT: Fault = (
    "rcase-Recurse.2.2",
    "it leaves out something that the base requires",
);

fn mismatch((rule, reason): Fault, own: &Node<'_>, base: &Node<'_>) -> Mismatch {
    Mismatch {
        rule,
        reason,
        own: own.span,
        base: base.span,
    }
}

fn has_constraints_of(one: &Element, other: &Element) -> bool {
    let mut needed = other.identity_constraints.iter();
    needed.all(|id| one.identity_constraints.contains(id))
}

fn require(holds: bool, fault: Fault, own: &Node<'_>, base: &Node<'_>) -> Outcome {
    if holds {
        Ok(())
    } else {
        Err(mismatch(fault, own, base))
    }
}

/// A group of the restriction, or one element read as a group.
struct RestrictingGroup<'a> {
    whole: &'a Node<'a>,
    occurs: Occurs,
    compositor: Compositor,
    members: &'a [Node<'a>],
}

impl Checker<'_> {
    pub(super) fn check_particle_restriction(&mut self, own: &Particle, base: &Particle) {
        if let Err(mismatch) = self.compare(own, base) {
            self.report_mismatch(mismatch.rule, mismatch);
        }
    }

    pub(super) fn check_group_restriction(&mut self, own: GroupId, original: GroupId) {
        let [own, original] = [own, original].map(|id| Particle {
            min: 1,
            max: Some(1),
            term: Term::Group(id),
            docs: Docs::default(),
            span: self.schema[id].span,
        });
        #[cfg(feature = "xsd11")]
        if self.schema.version.is_1_1() {
            return self.check_inclusion("src-redefine.6.2.2", [&own, &original], [None; 2]);
        }
        if let Err(mismatch) = self.compare(&own, &original) {
            self.report_mismatch("src-redefine.6.2.2", mismatch);
        }
    }

    #[cfg(feature = "xsd11")]
    pub(super) fn restricts_part_by_part(&self, own: &Particle, base: &Particle) -> bool {
        self.compare(own, base).is_ok()
    }

    fn report_mismatch(&mut self, rule: &'static str, mismatch: Mismatch) {
        let message = format!("this is not a restriction of its base: {}", mismatch.reason);
        let error = Diagnostic::error(rule, mismatch.own, message);
        self.report(
            error
                .related(mismatch.base, "in the base")
                .repairable(Repair::InvalidRestriction),
        );
    }

    /// The specification leaves abstract elements out of a substitution group, and Xerces keeps them
    /// in, so that a head can be restricted to an abstract member. Either reading will do.
    fn compare(&self, own: &Particle, base: &Particle) -> Outcome {
        let outcome = self.compare_with(own, base, &AbstractMembers::default());
        match outcome {
            Err(_) if !self.abstract_members.is_empty() => {
                self.compare_with(own, base, &self.abstract_members)
            }
            _ => outcome,
        }
    }

    fn compare_with(&self, own: &Particle, base: &Particle, members: &AbstractMembers) -> Outcome {
        let normal_forms = [own, base].map(|particle| normal_form(self.schema, particle, members));
        let (rule, reason) = match &normal_forms {
            [Some(own), Some(base)] => return self.restricts(own, base),
            [Some(_), None] => ("cos-particle-restrict.2", "the base allows no elements"),
            [None, Some(base)] if !base.is_emptiable() => LEFT_OUT,
            [None, _] => return Ok(()),
        };
        Err(Mismatch {
            rule,
            reason,
            own: own.span,
            base: base.span,
        })
    }

    fn restricts(&self, own: &Node<'_>, base: &Node<'_>) -> Outcome {
        let occurs = Occurs::new(own.bounds());
        let group = |occurs, compositor, members| RestrictingGroup {
            whole: own,
            occurs,
            compositor,
            members,
        };
        match (own.kind, base.kind) {
            (Kind::Element(element), Kind::Element(inherited)) => {
                let (element, inherited) = (&self.schema[element], &self.schema[inherited]);
                if let Some(fault) = self.element_fault(element, inherited) {
                    return Err(mismatch(fault, own, base));
                }
                require(occurs.is_within(base), WIDER_RANGE, own, base)
            }
            (_, Kind::Wildcard(wildcard)) => {
                self.fits_wildcard(own, base, wildcard)?;
                require(own.total.is_within(base), WIDER_RANGE, own, base)
            }
            (Kind::Element(_), Kind::Group(theirs)) => self.restricts_group(
                group(Occurs::exactly(1), theirs, std::slice::from_ref(own)),
                base,
                theirs,
            ),
            (Kind::Group(ours), Kind::Group(theirs)) => {
                self.restricts_group(group(occurs, ours, &own.children), base, theirs)
            }
            (Kind::Wildcard(_), _) => Err(mismatch(
                (
                    "cos-particle-restrict.2",
                    "a wildcard can only restrict a wildcard",
                ),
                own,
                base,
            )),
            (Kind::Group(_), Kind::Element(_)) => Err(mismatch(
                (
                    "cos-particle-restrict.2",
                    "a group cannot restrict an element",
                ),
                own,
                base,
            )),
        }
    }

    pub(super) fn element_fault(&self, own: &Element, base: &Element) -> Option<Fault> {
        let extension = Methods {
            extension: true,
            ..Methods::default()
        };
        let keeps = |method: fn(Methods) -> bool| method(own.block) || !method(base.block);
        Some(
            if own.name.local != base.name.local || own.name.namespace != base.name.namespace {
                OTHER_NAME
            } else if std::ptr::eq(own, base) {
                return None;
            } else if own.nillable && !base.nillable {
                (
                    "rcase-NameAndTypeOK.3.2.1",
                    "the base's element is not nillable",
                )
            } else if !self.keeps_fixed_value(
                (own.r#type, own.constraint.as_ref()),
                (base.r#type, base.constraint.as_ref()),
            ) {
                (
                    "rcase-NameAndTypeOK.3.2.2",
                    "the element must keep its fixed value",
                )
            } else if self.schema.version.is_1_1() && !has_constraints_of(own, base) {
                (
                    "rcase-NameAndTypeOK.3.2.3",
                    "the element must keep the identity constraints of the base's",
                )
            } else if !self.schema.version.is_1_1() && !has_constraints_of(base, own) {
                (
                    "rcase-NameAndTypeOK.3.2.3",
                    "the element cannot have identity constraints of its own",
                )
            } else if !(keeps(|block| block.extension)
                && keeps(|block| block.restriction)
                && keeps(|block| block.substitution))
            {
                (
                    "rcase-NameAndTypeOK.3.2.4",
                    "the element must block all that the base's element blocks",
                )
            } else if !own.has_alternatives_of(base) {
                (
                    "derivation-ok-restriction.2.4.2",
                    "the element must have the same alternatives as in the base",
                )
            } else if !self.derives(own.r#type, base.r#type, extension) {
                (
                    "rcase-NameAndTypeOK.3.2.5",
                    "the element's type must be a restriction of the one it has in the base",
                )
            } else {
                return None;
            },
        )
    }

    fn fits_wildcard(&self, own: &Node<'_>, base: &Node<'_>, wildcard: &Wildcard) -> Outcome {
        match own.kind {
            Kind::Element(id) => {
                let allowed = wildcard.allows(&self.schema[id].name);
                require(
                    allowed,
                    (
                        "rcase-NSCompat.1",
                        "the base's wildcard does not allow the element's namespace",
                    ),
                    own,
                    base,
                )
            }
            Kind::Wildcard(narrower) => {
                let fault = (
                    "rcase-NSSubset.2",
                    "it allows namespaces that the base's wildcard does not",
                );
                require(narrower.is_within(wildcard), fault, own, base)?;
                // The wildcard of `xs:anyType` may be weakened.
                let is_as_strict =
                    narrower.process >= wildcard.process || base.span == Span::NOWHERE;
                require(
                    is_as_strict,
                    (
                        "rcase-NSSubset.3",
                        "its `processContents` is weaker than the base's",
                    ),
                    own,
                    base,
                )
            }
            Kind::Group(_) => own
                .children
                .iter()
                .try_for_each(|member| self.fits_wildcard(member, base, wildcard)),
        }
    }

    fn restricts_group(
        &self,
        own: RestrictingGroup<'_>,
        base: &Node<'_>,
        theirs: Compositor,
    ) -> Outcome {
        let occurs = match (own.compositor, theirs) {
            (Sequence, Choice) => own.occurs.times(Occurs::exactly(own.members.len())),
            (All, All) | (Choice, Choice) | (Sequence, _) => own.occurs,
            _ => {
                let fault = (
                    "cos-particle-restrict.2",
                    "`all` and `choice` can only restrict their own kind or a wildcard",
                );
                return Err(mismatch(fault, own.whole, base));
            }
        };
        require(occurs.is_within(base), WIDER_RANGE, own.whole, base)?;
        match (own.compositor, theirs) {
            (Sequence, Choice) => self.map_freely(&own, base, "rcase-MapAndSum.1").map(drop),
            (Sequence, All) => self.map_once_each(&own, base),
            (Choice, _) => self.map_choices(&own, base),
            _ => self.map_in_order(&own, base),
        }
    }

    /// The first of the places whose member `own` restricts, or else the most telling mismatch.
    fn first_match(
        &self,
        own: &Node<'_>,
        base: &Node<'_>,
        places: impl Iterator<Item = usize>,
        rule: &'static str,
    ) -> Result<usize, Mismatch> {
        let mut telling = mismatch(
            (rule, "nothing at this place in the base allows it"),
            own,
            base,
        );
        for place in places {
            let candidate = &base.children[place];
            match self.restricts(own, candidate) {
                Ok(()) => return Ok(place),
                Err(found) => {
                    let is_alike = std::mem::discriminant(&own.kind)
                        == std::mem::discriminant(&candidate.kind);
                    if is_alike && found.rule != OTHER_NAME.0 {
                        telling = found;
                    }
                }
            }
        }
        Err(telling)
    }

    /// Recurse.
    fn map_in_order(&self, own: &RestrictingGroup<'_>, base: &Node<'_>) -> Outcome {
        let mut next = 0;
        for member in own.members {
            let is_reachable =
                |&place: &usize| place == next || base.children[place - 1].is_emptiable();
            let places = (next..base.children.len()).take_while(is_reachable);
            next = self.first_match(member, base, places, "rcase-Recurse.2")? + 1;
        }
        base.children[next..]
            .iter()
            .try_for_each(|rest| require(rest.is_emptiable(), LEFT_OUT, own.whole, rest))
    }

    /// RecurseLax. A substitution group has no order, so its members, on either side, count as
    /// standing at one place.
    fn map_choices(&self, own: &RestrictingGroup<'_>, base: &Node<'_>) -> Outcome {
        let count = base.children.len();
        let (mut earliest, mut next) = (0, 0);
        for member in own.members {
            if member.rank == 0 {
                earliest = next;
            }
            let last = base.children[..next].last().filter(|last| last.rank > 0);
            let group_start = last.map_or(next, |last| next - 1 - last.rank);
            let places = (next..count).chain(earliest.min(group_start)..next);
            next = next.max(self.first_match(member, base, places, "rcase-RecurseLax.2")? + 1);
        }
        Ok(())
    }

    /// The place of each member's counterpart. Each search starts where the last one ended, so
    /// members in the base's order take linear time.
    fn map_freely(
        &self,
        own: &RestrictingGroup<'_>,
        base: &Node<'_>,
        rule: &'static str,
    ) -> Result<Vec<usize>, Mismatch> {
        let mut last = 0;
        let find = |member| {
            let places = (last..base.children.len()).chain(0..last);
            last = self.first_match(member, base, places, rule)?;
            Ok(last)
        };
        own.members.iter().map(find).collect()
    }

    /// RecurseUnordered.
    fn map_once_each(&self, own: &RestrictingGroup<'_>, base: &Node<'_>) -> Outcome {
        let mut taken = vec![false; base.children.len()];
        let places = self.map_freely(own, base, "rcase-RecurseUnordered.2.2")?;
        for (member, place) in own.members.iter().zip(places) {
            let fault = (
                "rcase-RecurseUnordered.2.1",
                "the base allows this element only once",
            );
            require(
                !std::mem::replace(&mut taken[place], true),
                fault,
                member,
                &base.children[place],
            )?;
        }
        let mut rest = base.children.iter().zip(taken);
        rest.try_for_each(|(member, taken)| {
            require(taken || member.is_emptiable(), LEFT_OUT, own.whole, member)
        })
    }
}
