//! A content model as a flat tree, with group references expanded.

use xsdc_runtime::internal::tables::{self, UNBOUNDED};

use super::Lowering;
use crate::model::{Compositor, Particle, Term};
use crate::{Diagnostic, Span};

/// Where a particle goes: the index and compositor of its parent, and its own depth.
type Parent = Option<(usize, Compositor, usize)>;

impl<'a> Lowering<'a> {
    /// The particles in preorder and the span of each leaf; `None` if they nest too deeply.
    pub(super) fn particles(
        &mut self,
        root: &'a Particle,
        type_span: Span,
    ) -> Option<(Vec<tables::Particle>, Vec<Span>)> {
        let (mut tree, mut spans) = (Vec::<tables::Particle>::new(), Vec::new());
        let mut pending: Vec<(&Particle, Parent)> = vec![(root, None)];
        while let Some((particle, parent)) = pending.pop() {
            let depth = parent.map_or(0, |(.., depth)| depth);
            self.check_depth(depth, type_span)?;
            let term = match &particle.term {
                Term::Element(id) => tables::Term::Element(id.0),
                Term::Wildcard(wildcard) => tables::Term::Wildcard(self.wildcard(wildcard)),
                Term::Group(id) => {
                    let group = &self.schema[*id];
                    // A group that occurs once adds nothing to a parent of its kind, nor to one child.
                    let dissolves = (particle.min, particle.max) == (1, Some(1))
                        && (group.particles.len() == 1
                            || parent.is_some_and(|(_, kind, _)| kind == group.compositor));
                    let own = Some((tree.len(), group.compositor, depth + 1));
                    let children = group.particles.iter().rev();
                    pending.extend(
                        children.map(|child| (child, if dissolves { parent } else { own })),
                    );
                    match group.compositor {
                        _ if dissolves => continue,
                        Compositor::Sequence => tables::Term::Sequence(0),
                        Compositor::Choice => tables::Term::Choice(0),
                        Compositor::All => tables::Term::All(0),
                    }
                }
            };
            if !matches!(particle.term, Term::Group(_)) {
                spans.push(particle.span);
            }
            if let Some((parent, ..)) = parent
                && let tables::Term::Sequence(children)
                | tables::Term::Choice(children)
                | tables::Term::All(children) = &mut tree[parent].term
            {
                *children += 1;
            }
            let (min, max) = (particle.min, particle.max.unwrap_or(UNBOUNDED));
            tree.push(tables::Particle { min, max, term });
        }
        Some((tree, spans))
    }

    fn check_depth(&mut self, depth: usize, span: Span) -> Option<()> {
        if depth <= self.limits.schema_depth {
            return Some(());
        }
        let message = "with groups and bases written out, this content model nests too deeply";
        let error = Diagnostic::error("limit", span, message);
        (self.diagnostics).push(error.note("the limit `schema_depth` can be raised"));
        None
    }
}
