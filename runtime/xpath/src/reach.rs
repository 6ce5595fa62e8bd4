//! Works out what expressions can see of an element, so that no more of it needs to be kept.
//!
//! The answer is a tree of places. Each stands for the elements that a path of name tests leads to.
//! Keeping too much is always safe, so what is hard to follow keeps everything.

use foldhash::HashMap;

use crate::axes::Axis;
use crate::forest::Kind;
use crate::node_test::{ItemType, NameTest, NodeTest};
use crate::syntax::{Comparison, Expr, GIVEN, Predicate};

/// More places than this would cost more to follow than they save.
const MOST_PLACES: usize = 512;
const ROOT: usize = 0;

#[derive(Debug)]
pub struct Reach {
    /// The first is the element itself.
    pub places: Vec<Place>,
    /// Whether an expression can see how names are prefixed.
    pub sees_prefixes: bool,
    /// Whether an expression uses `$value`.
    pub sees_value: bool,
}

#[derive(Debug, Default)]
pub struct Place {
    test: NameTest,
    parent: usize,
    /// Whether the elements may lie any depth below those of the parent.
    pub is_deep: bool,
    pub children: Vec<usize>,
    pub sees_attributes: bool,
    pub sees_everything: bool,
}

/// The nodes that an expression may give.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Elements(usize),
    AttributesOf(usize),
    /// Any nodes in a place of which everything is kept, or its own elements.
    Within(usize),
}

impl Place {
    #[inline]
    pub fn takes(&self, name: (&str, &str)) -> bool {
        self.test.matches(name)
    }
}

impl Default for Reach {
    fn default() -> Self {
        Self {
            places: vec![Place::default()],
            sees_prefixes: false,
            sees_value: false,
        }
    }
}

impl Reach {
    pub(super) fn add(&mut self, expr: &Expr) {
        Analysis {
            reach: self,
            variables: HashMap::default(),
        }
        .visit(expr, &[Found::Elements(ROOT)]);
    }
}

struct Analysis<'r> {
    reach: &'r mut Reach,
    variables: HashMap<usize, Vec<Found>>,
}

impl Analysis<'_> {
    fn visit(&mut self, expr: &Expr, context: &[Found]) -> Vec<Found> {
        let mut found = Vec::new();
        match expr {
            Expr::Literal(_) | Expr::Document => {}
            Expr::Variable(GIVEN) => self.reach.sees_value = true,
            Expr::Variable(number) => {
                found.extend(self.variables.get(number).into_iter().flatten())
            }
            Expr::ContextItem => found.extend(context),
            Expr::Sequence(parts) => found = self.visit_all(parts, context),
            Expr::Or(operands) | Expr::And(operands) => _ = self.visit_all(operands, context),
            Expr::Not(operand) | Expr::Exists(operand) => _ = self.visit(operand, context),
            Expr::Kept(kept) => found = self.visit(&kept.expr, context),
            // Its key and what it looks for stand in the predicate that follows, too.
            Expr::Lookup(lookup) => found = self.visit(&lookup.items, context),
            // Only rules have these.
            Expr::Global(_)
            | Expr::Let(..)
            | Expr::Convert(..)
            | Expr::Map(_)
            | Expr::Invoke(..)
            | Expr::Key(_)
            | Expr::Needing(..) => {
                (self.reach.sees_value, self.reach.sees_prefixes) = (true, true);
                found.push(self.keep_within(ROOT));
            }
            Expr::Compare(Comparison::Node, _, pair) => _ = self.visit_all(&**pair, context),
            Expr::Compare(.., pair) | Expr::Range(pair) => self.read(&**pair, context),
            Expr::Arithmetic(first, rest) => {
                self.read(
                    rest.iter().map(|(_, operand)| operand).chain([&**first]),
                    context,
                );
            }
            Expr::Cast(operand, _) | Expr::Castable(operand, _) => self.read([&**operand], context),
            Expr::InstanceOf(operand, _) | Expr::Treat(operand, _) => {
                found = self.visit(operand, context)
            }
            Expr::Loop(_, variable, pair) => {
                let items = self.visit(&pair[0], context);
                self.variables.insert(*variable, items);
                found = self.visit(&pair[1], context);
            }
            Expr::If(branches, otherwise) => {
                self.visit_all(branches.iter().map(|[condition, _]| condition), context);
                found = self.visit_all(
                    branches
                        .iter()
                        .map(|[_, result]| result)
                        .chain([&**otherwise]),
                    context,
                );
            }
            Expr::Combine(first, rest) => {
                found = self.visit_all(
                    rest.iter().map(|(_, operand)| operand).chain([&**first]),
                    context,
                );
            }
            Expr::Path(steps) => {
                found = steps
                    .iter()
                    .fold(context.to_vec(), |from, step| self.visit(step, &from))
            }
            Expr::Step(step) => {
                context
                    .iter()
                    .for_each(|&from| self.step(from, step.axis, &step.test, &mut found));
                self.visit_predicates(&step.predicates, &found);
            }
            Expr::Filter(base, predicates) => {
                found = self.visit(base, context);
                self.visit_predicates(predicates, &found);
            }
            Expr::Call(function, arguments) => {
                for (argument, parameter) in arguments.iter().zip(&function.parameters) {
                    match parameter.item {
                        ItemType::Any | ItemType::Node(_) if !function.reads_nodes() => {
                            found.extend(self.visit(argument, context));
                        }
                        _ => self.read([argument], context),
                    }
                }
                if !function.gives_its_arguments() {
                    found.clear();
                }
                found.extend(function.looks_upwards().then(|| self.keep_within(ROOT)));
                self.reach.sees_prefixes |= function.sees_prefixes();
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn visit_all<'x>(
        &mut self,
        all: impl IntoIterator<Item = &'x Expr>,
        context: &[Found],
    ) -> Vec<Found> {
        all.into_iter()
            .flat_map(|expr| self.visit(expr, context))
            .collect()
    }

    fn visit_predicates(&mut self, predicates: &[Predicate], context: &[Found]) {
        self.visit_all(predicates.iter().map(|own| &own.expr), context);
    }

    /// Visits expressions of whose nodes the values are needed.
    fn read<'x>(&mut self, all: impl IntoIterator<Item = &'x Expr>, context: &[Found]) {
        for found in self.visit_all(all, context) {
            if let Found::Elements(place) = found {
                self.keep_within(place);
            }
        }
    }

    fn keep_within(&mut self, place: usize) -> Found {
        self.reach.places[place].sees_everything = true;
        Found::Within(place)
    }

    fn step(&mut self, from: Found, axis: Axis, test: &NodeTest, found: &mut Vec<Found>) {
        let name = match test {
            NodeTest::Named(Kind::Element, name) | NodeTest::Typed(Kind::Element, name, ..) => {
                Some(name)
            }
            _ => None,
        };
        let is_downwards = axis.is_downwards();
        found.extend((axis == Axis::DescendantOrSelf).then_some(from));
        found.push(match (from, axis) {
            (_, Axis::Itself) => from,
            (Found::AttributesOf(_) | Found::Within(_), _) if is_downwards => from,
            (Found::AttributesOf(place), Axis::Parent) => Found::Elements(place),
            (Found::Elements(place), Axis::Attribute) => {
                self.reach.places[place].sees_attributes = true;
                Found::AttributesOf(place)
            }
            (Found::Elements(place), _) if is_downwards => {
                self.below(place, name, axis != Axis::Child)
            }
            (
                Found::Elements(ROOT),
                Axis::Parent | Axis::FollowingSibling | Axis::PrecedingSibling,
            ) => return,
            (
                Found::Elements(place),
                Axis::Parent | Axis::FollowingSibling | Axis::PrecedingSibling,
            ) if !self.reach.places[place].is_deep => {
                let parent = self.reach.places[place].parent;
                if axis == Axis::Parent {
                    Found::Elements(parent)
                } else {
                    self.below(parent, name, false)
                }
            }
            _ => self.keep_within(ROOT),
        });
    }

    /// The place of the elements below `parent` that pass `test`. Without one, any node may pass.
    fn below(&mut self, parent: usize, test: Option<&NameTest>, is_deep: bool) -> Found {
        let places = &mut self.reach.places;
        let Some(test) = test.filter(|_| places.len() < MOST_PLACES) else {
            return self.keep_within(parent);
        };
        let is_it = |own: &&usize| places[**own].test == *test && places[**own].is_deep == is_deep;
        if let Some(&known) = places[parent].children.iter().find(is_it) {
            return Found::Elements(known);
        }
        let new = places.len();
        places[parent].children.push(new);
        places.push(Place {
            test: test.clone(),
            parent,
            is_deep,
            ..Place::default()
        });
        Found::Elements(new)
    }
}
