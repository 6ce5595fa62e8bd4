//! Hands out names that do not clash, whatever the order of the declarations.

use std::collections::{HashMap, HashSet};

use xsdc_compiler::model::Name;

use super::Naming;
use super::spelling::{Case, Words, case_word};
use crate::Lock;

impl Naming {
    /// A name that the generator makes up.
    pub(super) fn invented(key: String, candidates: &[Words], case: Case, rank: u8) -> Self {
        Self {
            key,
            candidates: candidates.iter().map(|words| words.to_case(case)).collect(),
            rank: 2 * rank + 1,
            ..Self::default()
        }
    }

    /// The name for a declaration. It wins a clash when the schema spells it the Rust way.
    pub(super) fn declared(key: String, name: &Name, case: Case, rank: u8) -> Self {
        let best = Words::of(&name.local).to_case(case);
        Self {
            key,
            rank: 2 * rank + u8::from(best != name.local),
            candidates: vec![best],
            declared: Some(name.clone()),
            name: String::new(),
        }
    }
}

/// One set of names that must differ, such as a struct's fields.
pub(super) struct Scope<'a> {
    pub case: Case,
    pub reserved: &'a [&'a str],
    /// Stands before each key in the lock.
    pub lock_prefix: &'a str,
    /// The usual prefix of each namespace.
    pub prefixes: &'a std::collections::BTreeMap<String, String>,
}

impl Scope<'_> {
    /// Names everything: what the lock knows first, then every first choice, then the rest.
    pub fn assign(&self, mut namings: Vec<&mut Naming>, old: &Lock, new: &mut Lock) {
        namings.sort_by(|a, b| (a.rank, &a.key).cmp(&(b.rank, &b.key)));
        let lock_keys: Vec<String> = namings
            .iter()
            .map(|naming| [self.lock_prefix, &naming.key].concat())
            .collect();
        let mut taken: HashSet<String> =
            self.reserved.iter().map(|&name| name.to_owned()).collect();
        for (naming, key) in namings.iter_mut().zip(&lock_keys) {
            if let Some(name) = old.get(key).filter(|&name| taken.insert(name.to_owned())) {
                naming.name = name.to_owned();
            }
        }
        let mut holders = HashMap::new();
        for naming in &mut namings {
            if naming.name.is_empty() && taken.insert(naming.candidates[0].clone()) {
                naming.name = naming.candidates[0].clone();
            }
        }
        if namings.iter().any(|naming| naming.name.is_empty()) {
            holders.extend(
                namings
                    .iter()
                    .map(|naming| (naming.name.clone(), naming.declared.clone())),
            );
        }
        let mut next_number: HashMap<String, usize> = HashMap::new();
        for (naming, key) in namings.iter_mut().zip(&lock_keys) {
            if naming.name.is_empty() {
                let rival = holders.get(&naming.candidates[0]).and_then(Option::as_ref);
                let free = self
                    .alternatives(naming, rival)
                    .find(|name| !taken.contains(name));
                naming.name =
                    free.unwrap_or_else(|| self.numbered(naming, &taken, &mut next_number));
                taken.insert(naming.name.clone());
            }
            new.set(key, &naming.name);
        }
    }

    /// Names that say how `naming` differs from the `rival` that holds its first choice.
    fn alternatives(&self, naming: &Naming, rival: Option<&Name>) -> impl Iterator<Item = String> {
        let mut telling = Vec::new();
        if let (Some(own), Some(rival)) = (&naming.declared, rival) {
            let (words, spelled) = (Words::of(&own.local), Words::spelled_out(&own.local));
            if own.namespace != rival.namespace {
                let prefix = self.prefixes.get(&own.namespace);
                telling.extend(prefix.map(|prefix| Words::of(prefix).then(&words)));
            }
            if own.local != rival.local {
                let case = case_word(&own.local);
                telling.extend([spelled.clone(), words.and(case), spelled.and(case)]);
            }
        }
        let case = self.case;
        let telling = telling.into_iter().map(move |words| words.to_case(case));
        let given = naming.candidates[1..].iter().cloned();
        // A rival of another kind is told apart by the kind, which the given candidates name.
        let (first, second): (Vec<String>, Vec<String>) = match naming.rank >= 2 {
            true => (given.collect(), telling.collect()),
            false => (telling.collect(), given.collect()),
        };
        first.into_iter().chain(second)
    }

    fn numbered(
        &self,
        naming: &Naming,
        taken: &HashSet<String>,
        next: &mut HashMap<String, usize>,
    ) -> String {
        let stem = naming.candidates[0].trim_end_matches('_');
        let separator = if self.case == Case::Pascal { "" } else { "_" };
        let number = next.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}{separator}{number}");
            if !taken.contains(&name) {
                return name;
            }
        }
    }
}
