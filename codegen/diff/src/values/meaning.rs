//! Whether a text keeps its value, and its part in IDs and references, when its type changes.

use xsdc_compiler::model::TypeId;
use xsdc_engine::simple::{Reference, Shape};

use crate::side::Direction;

impl Direction<'_> {
    /// Whether a text that both types accept has the same value in both.
    pub fn same_meaning(self, from: TypeId, to: TypeId) -> bool {
        let (ours, theirs) = (self.from.parts(from), self.to.parts(to));
        let pairs = || ours.iter().copied().zip(theirs.iter().copied());
        let parts_agree = || {
            ours.len() == theirs.len()
                && pairs().all(|(ours, theirs)| self.same_meaning(ours, theirs))
        };
        match (self.from.rule(from).shape, self.to.rule(to).shape) {
            (Shape::Atomic(ours), Shape::Atomic(theirs)) => {
                ours.primitive() == theirs.primitive()
                    && self.from.spacing(from) == self.to.spacing(to)
            }
            (Shape::List(_), Shape::List(_)) => parts_agree(),
            // A text goes to the first member that takes it, so all but the last must keep theirs.
            (Shape::Union(_), Shape::Union(_)) => {
                let keeps = |(ours, theirs)| {
                    self.prove_inclusion(ours, theirs).holds()
                        && self.reversed().prove_inclusion(theirs, ours).holds()
                };
                parts_agree() && (self.members_agree(from) || pairs().rev().skip(1).all(keeps))
            }
            _ => false,
        }
    }

    /// Whether it makes no difference which member of a union of `from` takes a text.
    pub fn members_agree(self, union: TypeId) -> bool {
        let nature = |&member: &TypeId| {
            let primitive = self.from.lexical(member)?.primitive();
            Some((
                primitive,
                self.from.spacing(member),
                self.from.rule(member).reference,
            ))
        };
        let members = self.from.parts(union);
        members
            .iter()
            .all(|member| nature(member).is_some() && nature(member) == nature(&members[0]))
    }

    /// Whether IDs stay unique and references keep their targets when `from` becomes `to`.
    pub fn keeps_references(self, from: TypeId, to: TypeId) -> bool {
        match self.to.rule(to).has_references {
            true => self.same_references(from, to) && self.same_meaning(from, to),
            false => !(self.to.uses_idrefs && self.from.holds_reference(from, Reference::Id)),
        }
    }

    fn same_references(self, from: TypeId, to: TypeId) -> bool {
        let mut pairs = self.from.parts(from).iter().zip(self.to.parts(to));
        self.from.rule(from).reference == self.to.rule(to).reference
            && pairs.all(|(&ours, &theirs)| self.same_references(ours, theirs))
    }
}
