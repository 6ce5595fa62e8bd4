//! Wildcards, and their union and intersection (section 3.10.6).

use super::scope::Scope;
use crate::model::Namespaces::{self, Any, Not, Only};
use crate::model::{Process, Wildcard};
use crate::syntax::Node;

pub(super) fn wildcard(node: &Node, scope: Scope<'_>) -> Wildcard {
    let target = scope.unit.namespace.as_str();
    let namespaces = match node.text("namespace").unwrap_or("##any") {
        "##any" => Any,
        "##other" => Not(target.to_owned()),
        listed => only(listed.split_ascii_whitespace().map(|word| match word {
            "##targetNamespace" => target,
            "##local" => "",
            namespace => namespace,
        })),
    };
    let process = match node.text("processContents") {
        Some("skip") => Process::Skip,
        Some("lax") => Process::Lax,
        _ => Process::Strict,
    };
    Wildcard {
        namespaces,
        process,
    }
}

fn only<'a>(namespaces: impl Iterator<Item = &'a str>) -> Namespaces {
    let mut listed: Vec<String> = namespaces.map(str::to_owned).collect();
    listed.sort_unstable();
    listed.dedup();
    Only(listed)
}

/// `None` if XSD 1.0 cannot express it.
pub(super) fn union(first: &Namespaces, second: &Namespaces) -> Option<Namespaces> {
    match (first, second) {
        (Any, _) | (_, Any) => Some(Any),
        (Only(first), Only(second)) => Some(only(first.iter().chain(second).map(String::as_str))),
        (Not(first), Not(second)) if first == second => Some(Not(first.clone())),
        (Not(_), Not(_)) => Some(Not(String::new())),
        (Not(excluded), listed) | (listed, Not(excluded)) => {
            match (listed.allows(excluded), listed.allows("")) {
                (true, true) => Some(Any),
                (true, false) => Some(Not(String::new())),
                (false, true) => None,
                (false, false) => Some(Not(excluded.clone())),
            }
        }
    }
}

/// `None` if XSD 1.0 cannot express it.
pub(super) fn intersection(first: &Namespaces, second: &Namespaces) -> Option<Namespaces> {
    match (first, second) {
        (Any, other) | (other, Any) => Some(other.clone()),
        (Only(listed), other) | (other, Only(listed)) => Some(only(
            listed
                .iter()
                .map(String::as_str)
                .filter(|namespace| other.allows(namespace)),
        )),
        (Not(first), Not(second)) if first == second || second.is_empty() => {
            Some(Not(first.clone()))
        }
        (Not(first), Not(second)) => first.is_empty().then(|| Not(second.clone())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_allow_exactly_what_the_operation_means() {
        let names = ["", "a", "b"];
        let subset = |bits: usize| {
            only(
                (0..3)
                    .filter(|bit| bits >> bit & 1 == 1)
                    .map(|bit| names[bit]),
            )
        };
        let mut all: Vec<_> = (0..8).map(subset).collect();
        all.extend(names.map(|name| Not(name.to_owned())));
        all.push(Any);
        let mut inexpressible = 0;
        for (first, second) in all
            .iter()
            .flat_map(|first| all.iter().map(move |second| (first, second)))
        {
            let (either, both) = (union(first, second), intersection(first, second));
            inexpressible += usize::from(either.is_none()) + usize::from(both.is_none());
            for name in ["", "a", "b", "c"] {
                let (one, other) = (first.allows(name), second.allows(name));
                assert!(
                    either
                        .iter()
                        .all(|either| either.allows(name) == (one || other))
                );
                assert!(both.iter().all(|both| both.allows(name) == (one && other)));
            }
        }
        // Eight unions exclude just one name; two intersections exclude both.
        assert_eq!(inexpressible, 10);
    }
}
