//! Reports ambiguous content models, and says which of them the engine can run all the same.

use foldhash::HashSet;
use xsdc_engine::tables::Tables;

use super::attribution::{Clash, clashes};
use super::first_match::{self, Loss};
use crate::content::Node;
use crate::diagnostic::Repair;
use crate::model::Schema;
use crate::{Diagnostic, Span};

pub(super) fn report(schema: &Schema, tables: &Tables, diagnostics: &mut Vec<Diagnostic>) {
    let mut reported = HashSet::default();
    let mut steps_left = first_match::STEPS;
    for (id, mut clashes) in schema.type_ids().zip(clashes(tables)) {
        // In XSD 1.1 an element simply wins over a wildcard.
        clashes.unlike.take_if(|_| schema.version.is_1_1());
        if clashes.alike.is_none() && clashes.unlike.is_none() {
            continue;
        }
        let model = Node::of_type(schema, id);
        let unlike = (clashes.unlike)
            .map(|clash| error(tables, &model, clash).repairable(Repair::CompetingWildcard));
        let alike = clashes.alike.map(|clash| {
            let error = error(tables, &model, clash);
            match first_match::loss(schema, &model, &mut steps_left) {
                None => error.repairable(Repair::AmbiguousElement),
                Some(loss) => error.note(explain(&loss, &schema.describe(id))),
            }
        });
        // Types that extend or share an ambiguous model repeat its fault.
        for error in unlike.into_iter().chain(alike) {
            let other = error.related.first().map(|(span, _)| *span);
            if reported.insert((error.span, other, error.repair.is_some())) {
                diagnostics.push(error);
            }
        }
    }
}

fn error(tables: &Tables, model: &Node, Clash { mut leaves, name }: Clash) -> Diagnostic {
    leaves.sort_unstable();
    let span = |leaf| {
        model
            .leaves()
            .nth(leaf as usize)
            .map_or(Span::NOWHERE, |leaf| leaf.span)
    };
    // The wildcard of `xs:anyType` has no place, but it always comes first.
    let [first, second] = leaves.map(span);
    let what = name.map_or("an element".into(), |name| {
        format!("`{}`", tables.name(name).1)
    });
    let message = format!("the content model is ambiguous: {what} could match two particles");
    let error = Diagnostic::error("cos-nonambig", second, message);
    match first == Span::NOWHERE || first == second {
        true => error,
        false => error.related(first, "it could also match this one"),
    }
}

fn explain(loss: &Loss, r#type: &str) -> String {
    let cause = match loss {
        Loss::Refuses(children) => format!(
            "taking the first particle would refuse children like these in {type}: {}",
            children.join(", ")
        ),
        Loss::Unknown => {
            format!("{type} is too intricate to tell whether a repair would refuse documents")
        }
    };
    format!("this is never repaired, since {cause}")
}
