//! Unique Particle Attribution: at no point may an element match two particles.
//!
//! One walk over a model keeps the leaves that may follow the current particle on a stack, and
//! checks each leaf against those already there as it is pushed. Exact counts such as `a{2}, a`
//! are treated as in P. Kilpeläinen, "Checking determinism of XML Schema content models in optimal
//! time" (2011).

use xsdc_engine::tables::{Model, NameId, Node, Tables, Term, Wildcard};

/// The node of a model's outermost particle.
const ROOT: u32 = 1;

/// Two leaves that one element could match.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    pub leaves: [u32; 2],
    /// The element's name, unless both leaves are wildcards.
    pub name: Option<NameId>,
}

/// The first clash of each kind in a content model.
#[derive(Default)]
pub(super) struct Clashes {
    /// Between an element and a wildcard.
    pub unlike: Option<Clash>,
    /// Between two elements, or two wildcards.
    pub alike: Option<Clash>,
}

/// The clashes of each type.
pub(super) fn clashes(tables: &Tables) -> Vec<Clashes> {
    let mut latest = vec![None; tables.names.len()];
    let mut all = Vec::new();
    for model in tables.types.iter().map(|ty| &ty.model) {
        if model.leaves().len() < 2 {
            all.push(Clashes::default());
            continue;
        }
        let mut walk = Walk {
            tables,
            model,
            flexibility: flexibility(model),
            names: Vec::new(),
            wildcards: Vec::new(),
            latest: &mut latest,
            found: Clashes::default(),
        };
        walk.push_first(ROOT, Some(Height::default()));
        walk.unwind(Height::default());
        walk.check_particle(ROOT, Height::default(), 1.0);
        all.push(walk.found);
    }
    all
}

/// For each node, the greatest ratio between two numbers of repeats of its term that can match the
/// same elements. It is 1 where the elements settle the count.
fn flexibility(model: &Model) -> Vec<f64> {
    let nodes = model.nodes();
    let mut of_term = vec![1.0; nodes.len()];
    for index in (ROOT..nodes.len() as u32).rev() {
        let children = model.children(index);
        let of_child = |child: u32| {
            let node = &nodes[child as usize];
            let ratio = match node.max {
                u64::MAX => f64::INFINITY,
                max => max as f64 / node.min.max(1) as f64,
            };
            ratio * of_term[child as usize]
        };
        let spanning = spanning(model, index, &children);
        of_term[index as usize] = spanning.map(of_child).fold(1.0, f64::max);
    }
    of_term
}

/// The children that can match all that one occurrence of their group matches.
fn spanning(model: &Model, group: u32, children: &[u32]) -> impl Iterator<Item = u32> {
    let is_required = |child: u32| model.nodes()[child as usize].min > 0;
    let required = match model.nodes()[group as usize].term {
        Term::Choice(_) => 0,
        _ => children.iter().filter(|&&child| is_required(child)).count(),
    };
    (children.iter().copied())
        .filter(move |&child| required == 0 || (required == 1 && is_required(child)))
}

/// A height of the two stacks.
#[derive(Clone, Copy, Default)]
struct Height {
    names: usize,
    wildcards: usize,
}

struct NameEntry {
    name: NameId,
    leaf: u32,
    /// The entry below with the same name.
    previous: Option<usize>,
}

struct Walk<'a> {
    tables: &'a Tables,
    model: &'a Model,
    flexibility: Vec<f64>,
    names: Vec<NameEntry>,
    wildcards: Vec<(&'a Wildcard, u32)>,
    /// For each name, its topmost entry in `names`.
    latest: &'a mut [Option<usize>],
    found: Clashes,
}

impl<'a> Walk<'a> {
    fn node(&self, index: u32) -> &'a Node {
        &self.model.nodes()[index as usize]
    }

    fn height(&self) -> Height {
        Height {
            names: self.names.len(),
            wildcards: self.wildcards.len(),
        }
    }

    fn unwind(&mut self, height: Height) {
        for entry in self.names.drain(height.names..).rev() {
            self.latest[entry.name as usize] = entry.previous;
        }
        self.wildcards.truncate(height.wildcards);
    }

    /// The entries above `follow` may come after the particle. `outer_repeats` is how often the
    /// ancestors that it can span may repeat.
    fn check_particle(&mut self, index: u32, follow: Height, outer_repeats: f64) {
        let (node, before) = (self.node(index), self.height());
        let repeats = outer_repeats * node.max as f64;
        if node.max > 1 {
            // With an exact count, repeating and moving on exclude each other, unless the same
            // elements can be counted in two ways.
            let flexibility = self.flexibility[index as usize];
            let is_flexible = node.min < node.max
                || (flexibility > 1.0 && flexibility * (repeats - 1.0) >= repeats * (1.0 - 1e-12));
            self.push_first(index, is_flexible.then_some(follow));
        }
        let children = self.model.children(index);
        let spanning: Vec<u32> = spanning(self.model, index, &children).collect();
        let mut follow = follow;
        for &child in children.iter().rev() {
            let spans = spanning.binary_search(&child).is_ok();
            self.check_particle(child, follow, if spans { repeats } else { 1.0 });
            if matches!(node.term, Term::Sequence(_)) && child != children[0] {
                if self.node(child).min > 0 {
                    follow = self.height();
                }
                self.push_first(child, Some(follow));
            }
        }
        self.unwind(before);
    }

    /// Pushes the leaves that can begin a particle, checking each against the entries above `rivals`.
    fn push_first(&mut self, index: u32, rivals: Option<Height>) {
        let (node, tables) = (self.node(index), self.tables);
        for number in node.leaves.clone() {
            let leaf = self.model.leaves()[number as usize];
            match leaf.term {
                _ if leaf.begins > node.depth => {}
                Term::Element(id) => {
                    for &id in [id].iter().chain(&tables.element(id).substitutes) {
                        self.push_name(tables.element(id).name, number, rivals);
                    }
                }
                Term::Wildcard(id) => {
                    self.push_wildcard(&tables.wildcards[id as usize], number, rivals)
                }
                _ => {}
            }
        }
    }

    fn push_name(&mut self, name: NameId, leaf: u32, rivals: Option<Height>) {
        let previous = self.latest[name as usize];
        if let Some(rivals) = rivals {
            let clash = |other| Clash {
                leaves: [leaf, other],
                name: Some(name),
            };
            self.found.alike = self.found.alike.or_else(|| {
                let namesakes =
                    std::iter::successors(previous, |&entry| self.names[entry].previous);
                let namesakes = namesakes.take_while(|&entry| entry >= rivals.names);
                let mut others = namesakes.map(|entry| self.names[entry].leaf);
                others.find(|&other| other != leaf).map(clash)
            });
            self.found.unlike = self.found.unlike.or_else(|| {
                let namespace = self.tables.names[name as usize].0;
                let mut wildcards = self.wildcards[rivals.wildcards..].iter();
                let (_, other) = wildcards.find(|(wildcard, _)| wildcard.allows(namespace))?;
                Some(clash(*other))
            });
        }
        self.latest[name as usize] = Some(self.names.len());
        self.names.push(NameEntry {
            name,
            leaf,
            previous,
        });
    }

    fn push_wildcard(&mut self, wildcard: &'a Wildcard, leaf: u32, rivals: Option<Height>) {
        if let Some(rivals) = rivals {
            self.found.unlike = self.found.unlike.or_else(|| {
                let is_allowed =
                    |entry: &&NameEntry| wildcard.allows(self.tables.names[entry.name as usize].0);
                let entry = self.names[rivals.names..].iter().find(is_allowed)?;
                Some(Clash {
                    leaves: [leaf, entry.leaf],
                    name: Some(entry.name),
                })
            });
            self.found.alike = self.found.alike.or_else(|| {
                let mut others = self.wildcards[rivals.wildcards..].iter();
                let (_, other) =
                    others.find(|(own, other)| *other != leaf && overlap(own, wildcard))?;
                Some(Clash {
                    leaves: [leaf, *other],
                    name: None,
                })
            });
        }
        self.wildcards.push((wildcard, leaf));
    }
}

fn overlap(left: &Wildcard, right: &Wildcard) -> bool {
    match (left.negated, right.negated) {
        (true, true) => true,
        (true, false) => overlap(right, left),
        (false, _) => left
            .namespaces
            .iter()
            .any(|&namespace| right.allows(namespace)),
    }
}
