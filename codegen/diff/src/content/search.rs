//! Compares two content models as languages, within a budget.

use std::ops::ControlFlow;
use std::rc::Rc;

use xsdc_compiler::content::Node;
use xsdc_compiler::model::{ElementId, Name};
use xsdc_compiler::search::{
    Binding, Child, Finding, Match, Outcome, Side, compare, kinds_of_child,
};
use xsdc_sample::internal::{UNDECLARED_NAME, UNDECLARED_NAMESPACE};

use crate::proof::Proof;
use crate::side::Direction;

/// The most steps of one search.
const BUDGET: usize = 400_000;
const MAX_WORDS: usize = 4;

/// A child element, as one model takes it.
#[derive(Clone)]
pub(crate) struct MatchedChild<'a> {
    pub name: Rc<Name>,
    pub leaf: &'a Node<'a>,
    /// `None` under a wildcard.
    pub element: Option<ElementId>,
}

/// A child that both models take, each in its way.
pub(crate) struct SharedChild<'a> {
    pub from: MatchedChild<'a>,
    pub to: MatchedChild<'a>,
}

/// Holds if `to` takes every list of children that `from` takes; the candidates are lists that it does
/// not. Also gives the particles that meet on the way.
pub(crate) fn search<'a>(
    direction: Direction<'a>,
    from: &'a Node<'a>,
    to: &'a Node<'a>,
) -> (Proof<Vec<MatchedChild<'a>>>, Vec<SharedChild<'a>>) {
    let sides = [
        Side::new(direction.from.schema, from),
        Side::new(direction.to.schema, to),
    ];
    let children = kinds_of_child(&sides, None);
    let matched = |child: &Child, way: Match<'a>| MatchedChild {
        name: Rc::new(example_name(child, &children)),
        leaf: way.leaf.expect("these sides have no open content"),
        element: match way.binding {
            Binding::Element(id) => Some(id),
            Binding::Wildcard(_) => None,
        },
    };
    let (mut words, mut shared) = (Vec::new(), Vec::new());
    let outcome = compare(&sides, &children, BUDGET, |finding| {
        match finding {
            Finding::Shared(child, ways) => {
                let [from, to] = ways.map(|way| matched(child, way));
                shared.push(SharedChild { from, to });
            }
            Finding::Refused(path) if words.len() < MAX_WORDS => {
                words.push(path.map(|(child, way)| matched(child, way)).collect());
            }
            Finding::Refused(_) => {}
        }
        ControlFlow::<()>::Continue(())
    });
    let is_in_doubt = !words.is_empty() || !matches!(outcome, Outcome::Complete);
    (Proof::unless(is_in_doubt, || words), shared)
}

/// A name of this kind that can stand in a document.
fn example_name(child: &Child, all: &[Child]) -> Name {
    let mut name = child.name.clone();
    if name.namespace == Child::OTHER_NAMESPACE {
        name.namespace = UNDECLARED_NAMESPACE.into();
    }
    if name.local.is_empty() {
        name.local = UNDECLARED_NAME.into();
        while all.iter().any(|other| other.name == name) {
            name.local.push('_');
        }
    }
    name
}
