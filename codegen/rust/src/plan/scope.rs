//! Hands out names that do not clash, and that never change their meaning.
//!
//! Each component has a ladder of names that depends on itself alone. It steps down from each name
//! that another has wanted too, so that name goes to neither. A new declaration can therefore take a
//! name away, which the Rust compiler notices, but it can never take one over.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};

use xsdc_compiler::model::Name;

use super::Naming;
use super::keys::{may_have_position, without_position};
use super::spelling::{Case, Words, case_word};
use crate::Lock;

impl Naming {
    /// A name that the generator makes up.
    pub(super) fn invented(key: String, candidates: &[Words], case: Case) -> Self {
        Self {
            key,
            candidates: candidates.iter().map(|words| words.to_case(case)).collect(),
            ..Self::default()
        }
    }

    /// The name for a declaration of a `kind` such as "element".
    pub(super) fn declared(key: String, kind: &'static str, name: &Name, case: Case) -> Self {
        Self {
            key,
            declared: Some(name.clone()),
            kind: Some(kind),
            written: Some(name.local.clone()),
            candidates: vec![Words::of(&name.local).to_case(case)],
            name: String::new(),
        }
    }

    /// The name for a value of an enumeration.
    pub(super) fn value(text: &str) -> Self {
        let (key, name) = (format!("\"{text}\""), Name::new("", text));
        Self {
            kind: None,
            ..Self::declared(key, "value", &name, Case::Pascal)
        }
    }
}

/// One set of names that must differ, such as a struct's fields.
pub(super) struct Scope<'a> {
    pub case: Case,
    /// Names that nothing may have.
    pub reserved: &'a [&'a str],
    /// The usual prefix of each namespace.
    pub prefixes: &'a BTreeMap<String, String>,
}

impl Scope<'_> {
    /// Names everything as the `old` lock does where that knows it, and notes it in the `new` one.
    /// There, `lock_prefix` stands before each key.
    pub fn assign(
        &self,
        mut namings: Vec<&mut Naming>,
        lock_prefix: &str,
        old: &Lock,
        new: &mut Lock,
    ) {
        let lock_key = |naming: &Naming| [lock_prefix, &naming.key].concat();
        namings.sort_by(|one, other| one.key.cmp(&other.key));
        for naming in namings.iter_mut().filter(|_| !old.is_empty()) {
            if let Some(name) = old.get(&lock_key(naming)) {
                naming.name = name.to_owned();
            }
        }
        if namings.iter().any(|naming| may_have_position(&naming.key)) {
            self.serve_namesakes_in_order(&mut namings);
        }
        self.settle(&mut namings);
        for naming in namings {
            new.set(&lock_key(naming), &naming.name);
        }
    }

    /// Where only position tells components apart, the first gets the first choice.
    fn serve_namesakes_in_order(&self, namings: &mut [&mut Naming]) {
        let mut served: HashMap<String, (HashSet<String>, usize)> = HashMap::new();
        for naming in namings {
            let (taken, numbered) = served.entry(without_position(&naming.key)).or_default();
            let best = naming.candidates[0].clone();
            naming.candidates.retain(|name| !taken.contains(name));
            if naming.candidates.is_empty() {
                *numbered += 1;
                let number = (*numbered + 1).to_string();
                naming.candidates.push(self.case.extend(&best, &number));
            }
            taken.insert(naming.candidates[0].clone());
        }
    }

    /// Names what has no name yet. The others keep theirs, but step down their ladders all the
    /// same, so that a newcomer's name says how it differs from them.
    pub fn settle(&self, namings: &mut [&mut Naming]) {
        let reserved = self.reserved.iter().map(|&name| (name.to_owned(), None));
        let mut owners: HashMap<String, Option<usize>> = reserved.collect();
        for (place, naming) in namings.iter_mut().enumerate() {
            if !naming.name.is_empty()
                && *owners.entry(naming.name.clone()).or_insert(Some(place)) != Some(place)
            {
                naming.name.clear();
            }
        }
        let mut ladders: Vec<_> = (namings.iter().enumerate())
            .map(|(place, naming)| self.ladder(naming, place))
            .collect();
        // For each name that has been wanted, who has it so far.
        let mut wanted: HashMap<String, Option<usize>> = HashMap::new();
        let mut waiting: Vec<usize> = (0..namings.len()).collect();
        while let Some(place) = waiting.pop() {
            let name = ladders[place].next().expect("a ladder has no end");
            let is_free = owners.get(&name).is_none_or(|&owner| owner == Some(place));
            match wanted.entry(name) {
                Entry::Vacant(name) if is_free => drop(name.insert(Some(place))),
                name => waiting.extend(name.or_default().take().into_iter().chain([place])),
            }
        }
        drop(ladders);
        for (name, holder) in wanted {
            if let Some(place) = holder.filter(|&place| namings[place].name.is_empty()) {
                namings[place].name = name;
            }
        }
    }

    /// Every name that a component would take, the best first.
    fn ladder(&self, naming: &Naming, place: usize) -> impl Iterator<Item = String> {
        let telling = std::iter::once(naming).flat_map(|naming| self.telling_words(naming));
        let with_checksum = |text: &str| {
            let word = format!("x{:08x}", crate::checksum::of(text) as u32);
            self.case.extend(&naming.candidates[0], &word)
        };
        let last_resorts = (0..).map(move |attempt| match attempt {
            0 => with_checksum(&naming.key),
            _ => with_checksum(&format!("{place} {attempt}")),
        });
        (naming.candidates.iter().cloned())
            .chain(telling.map(|words| words.to_case(self.case)))
            .chain(last_resorts)
    }

    /// Names that each add one thing in which the component may differ from a rival.
    fn telling_words(&self, naming: &Naming) -> Vec<Words> {
        let Some(written) = &naming.written else {
            return Vec::new();
        };
        let (words, spelled) = (Words::of(written), Words::spelled_out(written));
        let mut telling = Vec::new();
        if let (Some(kind), Some(name)) = (naming.kind, &naming.declared) {
            let qualifier = match self.prefixes.get(&name.namespace) {
                Some(prefix) => Words::of(prefix),
                None => Words::for_namespace(&name.namespace).swap_remove(0),
            };
            telling.extend([words.and(kind), qualifier.then(&words)]);
        }
        telling.push(spelled.clone());
        if let Some(case) = case_word(written) {
            telling.extend([words.and(case), spelled.and(case)]);
            telling.extend(naming.kind.map(|kind| words.and(case).and(kind)));
        }
        telling.push(words.then(&Words::code_points(written)));
        telling
    }
}
