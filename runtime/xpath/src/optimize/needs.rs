//! Lists the names without which a path is empty. Rules often forbid hundreds of elements that a
//! document does not have anywhere.

use crate::axes::Axis;
use crate::name_index::{Need, Parents};
use crate::syntax::{Expr, SetOperator};

/// The last need comes first, since it is the most likely to be unmet.
pub(super) fn of(expr: &Expr) -> Vec<Need> {
    let Expr::Path(steps) = expr else {
        return Vec::new();
    };
    let (mut needs, mut parents) = (Vec::new(), Parents::ANY);
    for step in steps.iter().take_while(|step| stays_in_its_tree(step)) {
        if let Expr::Step(step) = step
            && let Some(name) = step.test.number()
        {
            let is_child = matches!(step.axis, Axis::Child | Axis::Attribute);
            let parents = if is_child { parents } else { Parents::ANY };
            needs.push(Need { name, parents });
        }
        parents = names_of(step);
    }
    needs.reverse();
    needs
}

fn stays_in_its_tree(expr: &Expr) -> bool {
    match expr {
        Expr::Document | Expr::Step(_) => true,
        Expr::Combine(first, rest) => {
            stays_in_its_tree(first) && rest.iter().all(|(_, own)| stays_in_its_tree(own))
        }
        _ => false,
    }
}

/// The names that the nodes of a step may have.
fn names_of(expr: &Expr) -> Parents {
    match expr {
        Expr::Step(step) => step.test.number().map_or(Parents::ANY, Parents::named),
        Expr::Combine(first, rest) => (rest.iter())
            .filter(|(operator, _)| *operator == SetOperator::Union)
            .fold(names_of(first), |all, (_, own)| all.or(names_of(own))),
        _ => Parents::ANY,
    }
}
