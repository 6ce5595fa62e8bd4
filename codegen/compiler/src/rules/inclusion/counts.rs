//! A quick proof that a model restricts an `all` group, where only counts matter.

use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::content::{Kind, Node};
use crate::model::Compositor;
use crate::search::{Child, Side, address};

/// For each leaf of the restriction, the members of the base that its children go to. `None` is the
/// base's open content.
type Targets = HashMap<Option<usize>, HashSet<Option<usize>>>;

impl Checker<'_> {
    /// Whether each member of the base gets a number of children that it allows. False proves nothing.
    pub(super) fn counts_fit(&self, [own, base]: &[Side; 2], children: &[Child]) -> bool {
        let mut targets = Targets::default();
        for child in children {
            let interleaved = base
                .as_open_content(child)
                .filter(|_| base.open.is_some_and(|open| !open.is_suffix));
            let target = base.matches(child).first().copied().or(interleaved);
            for way in own.matches(child) {
                match target {
                    Some(theirs)
                        if self.looseness(child, way.binding, theirs.binding).is_none() =>
                    {
                        let members = targets.entry(way.leaf.map(address)).or_default();
                        members.insert(theirs.leaf.map(address));
                    }
                    _ => return false,
                }
            }
        }
        let may_be_absent =
            base.root.can_be_empty() && own.root.compositor() == Some(Compositor::All);
        own.is_closed_or_within(base)
            && base.root.children.iter().all(|member| {
                let (least, most) = match may_be_absent && own.open.is_none() {
                    true => in_one_round(own.root, address(member), &targets),
                    false => count(own.root, address(member), &targets),
                };
                least >= member.min && most <= member.max.unwrap_or(u64::MAX)
            })
    }
}

/// The fewest and the most children that `node` gives to a member of the base.
fn count(node: &Node, member: usize, targets: &Targets) -> (u64, u64) {
    let (least, most) = in_one_round(node, member, targets);
    (
        least.saturating_mul(node.min),
        most.saturating_mul(node.max.unwrap_or(u64::MAX)),
    )
}

fn in_one_round(node: &Node, member: usize, targets: &Targets) -> (u64, u64) {
    let counts = node
        .children
        .iter()
        .map(|child| count(child, member, targets));
    let whole = match node.kind {
        Kind::Group(Compositor::Choice) => counts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))),
        Kind::Group(_) => counts.reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1))),
        _ => (targets
            .get(&Some(address(node)))
            .filter(|all| all.contains(&Some(member))))
        .map(|all| (u64::from(all.len() == 1), 1)),
    };
    whole.unwrap_or((0, 0))
}
