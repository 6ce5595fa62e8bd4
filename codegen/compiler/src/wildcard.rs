//! What wildcards allow, and their union and intersection (section 3.10.6).

use crate::model::Namespaces::{self, Any, Except, Not, Only};
use crate::model::{Excluded, Name, Process, Wildcard};

impl Namespaces {
    /// The `listed` namespaces, or if `negated` all others.
    pub(crate) fn new<'a>(negated: bool, listed: impl IntoIterator<Item = &'a str>) -> Self {
        let mut listed: Vec<String> = listed.into_iter().map(str::to_owned).collect();
        listed.sort_unstable();
        listed.dedup();
        match &listed[..] {
            _ if !negated => Only(listed),
            [] => Any,
            [none @ other] | [none, other] if none.is_empty() => Not(other.clone()),
            _ => Except(listed),
        }
    }

    /// The empty string is no namespace.
    pub fn allows(&self, namespace: &str) -> bool {
        let has = |listed: &[String]| {
            listed
                .binary_search_by(|own| own.as_str().cmp(namespace))
                .is_ok()
        };
        match self {
            Any => true,
            Not(other) => !namespace.is_empty() && namespace != other,
            Only(listed) => has(listed),
            Except(listed) => !has(listed),
        }
    }

    /// Whether it allows the namespaces that it does not mention.
    pub fn is_negated(&self) -> bool {
        !matches!(self, Only(_))
    }

    /// The namespaces that it treats otherwise than all the rest.
    pub fn mentioned(&self) -> impl Iterator<Item = &str> {
        let (none, listed) = match self {
            Any => (None, &[][..]),
            Not(other) => (Some(""), std::slice::from_ref(other)),
            Only(listed) | Except(listed) => (None, &listed[..]),
        };
        none.into_iter().chain(listed.iter().map(String::as_str))
    }

    /// Allows a namespace if `rule` does, given whether each of the two allows it.
    fn combined(&self, other: &Self, rule: fn(bool, bool) -> bool) -> Self {
        let negated = rule(self.is_negated(), other.is_negated());
        let mentioned = self.mentioned().chain(other.mentioned());
        Self::new(
            negated,
            mentioned.filter(|own| rule(self.allows(own), other.allows(own)) != negated),
        )
    }

    /// Whether `other` allows every namespace that this does.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.combined(other, |own, theirs| own && !theirs) == Only(Vec::new())
    }
}

impl Wildcard {
    pub(crate) fn new(namespaces: Namespaces, process: Process) -> Self {
        Self {
            namespaces,
            process,
            excluded: Excluded::default(),
        }
    }

    /// Whether it allows a name, leaving `##defined` and `##definedSibling` aside.
    pub fn allows(&self, name: &Name) -> bool {
        self.namespaces.allows(&name.namespace) && !self.excluded.names.contains(name)
    }

    /// Whether it allows a name that may be that of a global declaration, or of a sibling.
    pub fn admits(&self, name: &Name, is_defined: bool, is_sibling: bool) -> bool {
        self.allows(name)
            && !(self.excluded.defined && is_defined || self.excluded.siblings && is_sibling)
    }

    /// Whether `other` allows every name that this does.
    pub fn is_within(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.excluded, &other.excluded);
        self.namespaces.is_within(&other.namespaces)
            && !theirs.names.iter().any(|name| self.allows(name))
            && own.defined >= theirs.defined
            && own.siblings >= theirs.siblings
    }

    /// Whether both allow some name.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.intersection(other).namespaces != Only(Vec::new())
    }

    /// It keeps its own `process`.
    pub(crate) fn union(&self, other: &Self) -> Self {
        self.combined(other, |own, theirs| own || theirs)
    }

    /// It keeps its own `process`.
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |own, theirs| own && theirs)
    }

    fn combined(&self, other: &Self, rule: fn(bool, bool) -> bool) -> Self {
        let (own, theirs) = (&self.excluded, &other.excluded);
        let namespaces = self.namespaces.combined(&other.namespaces, rule);
        let is_refused = |name: &&Name| {
            namespaces.allows(&name.namespace) && !rule(self.allows(name), other.allows(name))
        };
        let excluded = Excluded {
            names: own
                .names
                .union(&theirs.names)
                .filter(is_refused)
                .cloned()
                .collect(),
            defined: !rule(!own.defined, !theirs.defined),
            siblings: !rule(!own.siblings, !theirs.siblings),
        };
        Self {
            namespaces,
            process: self.process,
            excluded,
        }
    }

    /// Whether XSD 1.0 has no way to write its namespaces.
    pub(crate) fn needs_1_1(&self) -> bool {
        matches!(self.namespaces, Except(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_allow_exactly_what_the_operation_means() {
        let spaces = ["", "a", "b", "c"];
        let names: Vec<_> = spaces
            .iter()
            .flat_map(|own| ["x", "y"].map(|local| Name::new(own, local)))
            .collect();
        let wildcard = |bits: usize| {
            let listed = (0..3)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| spaces[bit]);
            let mut made = Wildcard::new(Namespaces::new(bits & 8 != 0, listed), Process::Lax);
            made.excluded
                .names
                .extend((bits & 16 != 0).then(|| Name::new("a", "x")));
            made
        };
        for (first, second) in (0..32 * 32).map(|pair| (wildcard(pair / 32), wildcard(pair % 32))) {
            let (either, both) = (first.union(&second), first.intersection(&second));
            for name in &names {
                let (one, other) = (first.allows(name), second.allows(name));
                assert_eq!(
                    (either.allows(name), both.allows(name)),
                    (one || other, one && other)
                );
            }
            let is_within = names
                .iter()
                .all(|name| !first.allows(name) || second.allows(name));
            assert_eq!(first.is_within(&second), is_within);
        }
    }
}
