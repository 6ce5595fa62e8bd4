//! The values that one step of derivation lists.

use foldhash::HashMap;

use super::{Rule, Shape, SimpleTable};
use crate::name_map::NameMap;
use crate::names::Prefixes;

/// Finds the place of a value among the `enumeration` facets of one step.
#[derive(Debug, Clone, Default)]
pub struct Enumeration {
    spellings: Vec<String>,
    /// The key of each value; none where equal values are spelt alike.
    keys: Vec<String>,
    by_spelling: NameMap<u32>,
    by_key: HashMap<Box<[u8]>, u32>,
}

impl Enumeration {
    pub(crate) fn new(spellings: Vec<String>, keys: Vec<String>) -> Self {
        let mut by_key: HashMap<Box<[u8]>, u32> = HashMap::default();
        let places = (0..).zip(&spellings).map(|(place, spelling)| {
            let first_equal = match keys.get(place as usize) {
                Some(key) => *by_key.entry(key.as_bytes().into()).or_insert(place),
                None => place,
            };
            ((0, spelling.as_str().into()), first_equal)
        });
        let by_spelling = NameMap::new(places);
        Self {
            spellings,
            keys,
            by_spelling,
            by_key,
        }
    }

    /// The values as the schema spells them, in its order.
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// The spelling and any key of each value, without those that equal an earlier one.
    pub fn distinct(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let is_first = |&(place, spelling): &(usize, &String)| {
            self.by_spelling.get(0, spelling) == Some(&(place as u32))
        };
        let first = self.spellings.iter().enumerate().filter(is_first);
        first.map(|(place, spelling)| (spelling.as_str(), self.keys.get(place).map(String::as_str)))
    }
}

impl SimpleTable {
    /// Adds an enumeration of values that are valid for the type `base`, and returns its index.
    pub fn add_enumeration<'a, P: Prefixes>(
        &mut self,
        base: u32,
        values: impl IntoIterator<Item = (&'a str, P)>,
    ) -> u32 {
        let rule = self.rule(base);
        let (mut spellings, mut keys) = (Vec::new(), Vec::new());
        for (raw, prefixes) in values {
            spellings.push(rule.spacing.apply(raw).into_owned());
            if !matches!(rule.shape, Shape::Atomic(lexical) if lexical.is_textual()) {
                let mut key = Vec::new();
                self.write_key(rule, raw, &prefixes, &mut key);
                keys.push(String::from_utf8_lossy(&key).into_owned());
            }
        }
        self.enumerations.push(Enumeration::new(spellings, keys));
        self.enumerations.len() as u32 - 1
    }

    /// The place of the first equal value among the enumeration facets of the nearest step of
    /// derivation that has any.
    pub fn enumeration_index(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Option<u32> {
        let rule = self.rule(ty);
        self.find_listed(rule, rule, &rule.spacing.apply(text), prefixes)
    }

    /// Whether an enumeration has a value that is spelt exactly so.
    #[inline(never)]
    pub(super) fn lists(&self, enumeration: u32, text: &str) -> bool {
        self.enumerations[enumeration as usize]
            .by_spelling
            .get(0, text)
            .is_some()
    }

    /// `text` is normalised as far as `rule` does that, and has the type `actual`: the member
    /// that accepted it, if `rule` is a union and that is known, or else `rule` itself.
    #[inline]
    pub(super) fn find_listed(
        &self,
        rule: &Rule,
        actual: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Option<u32> {
        let listed = &self.enumerations[rule.enumeration? as usize];
        if !rule.uses_prefixes
            && let Some(&place) = listed.by_spelling.get(0, text)
        {
            return Some(place);
        }
        self.find_by_value(listed, actual, text, prefixes)
    }

    #[inline(never)]
    fn find_by_value(
        &self,
        listed: &Enumeration,
        actual: &Rule,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Option<u32> {
        listed.keys.first()?;
        let mut key = Vec::new();
        self.write_key(actual, text, prefixes, &mut key);
        listed.by_key.get(key.as_slice()).copied()
    }
}
