//! The prefixes in scope.

use std::ops::Range;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::bytes::short_word;
use crate::chars::{part, same};
use crate::limits::USUAL_COUNT;
use crate::names::{Prefixes, XML_NAMESPACE};

/// The binding of names in no namespace.
pub(super) const NO_NAMESPACE: usize = 0;
const RECENT: usize = 16;

/// The first so many bindings are searched one by one, which is quicker than keeping a map.
const FEW: usize = 16;

/// A stack of scopes, each with the prefixes it declares. The empty prefix is the default namespace.
#[derive(Debug, Clone)]
pub struct Namespaces {
    bindings: Vec<Binding>,
    /// Their prefixes and namespaces, one after another.
    text: String,
    /// The innermost binding of each prefix but the empty one, apart from the first [`FEW`].
    innermost: HashMap<SmolStr, usize>,
    /// For each [`slot`], the innermost binding whose prefix has it.
    recent: [usize; RECENT],
    default: usize,
    /// How many bindings no document has declared: no namespace, `xml`, and those without a prefix.
    built_in: usize,
    depth: usize,
    /// The depth of the last binding.
    deepest: usize,
}

#[derive(Debug, Clone)]
struct Binding {
    prefix: Range<usize>,
    namespace: Range<usize>,
    /// The schema's number for the namespace, so that it is looked up once.
    number: u32,
    depth: usize,
    hides: Option<usize>,
    /// The prefix as a [`short_word`].
    word: u64,
    /// What its slot held before.
    displaced: usize,
}

#[inline]
fn slot(word: u64) -> usize {
    (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60) as usize % RECENT
}

impl Default for Namespaces {
    fn default() -> Self {
        let mut namespaces = Self {
            bindings: Vec::with_capacity(USUAL_COUNT),
            text: String::with_capacity(512),
            innermost: HashMap::default(),
            recent: Default::default(),
            default: NO_NAMESPACE,
            built_in: 2,
            depth: 0,
            deepest: 0,
        };
        namespaces.declare("", "");
        namespaces.declare("xml", XML_NAMESPACE);
        namespaces
    }
}

impl Namespaces {
    /// A stack in which only `xml` is bound.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens the scope of an element.
    pub fn push_scope(&mut self) {
        self.depth += 1;
    }

    /// Closes the innermost scope.
    pub fn pop_scope(&mut self) {
        self.move_to(self.depth.saturating_sub(1));
    }

    /// Binds a prefix in the innermost scope. The empty namespace unbinds it.
    pub fn declare(&mut self, prefix: &str, namespace: &str) {
        let index = self.bindings.len();
        let hides = match prefix {
            "" => Some(std::mem::replace(&mut self.default, index)),
            _ if index < FEW => None,
            _ => self.innermost.insert(prefix.into(), index),
        };
        let word = short_word(prefix.as_bytes());
        let displaced = std::mem::replace(&mut self.recent[slot(word)], index);
        let [prefix, namespace] = [prefix, namespace].map(|text| {
            self.text.push_str(text);
            self.text.len() - text.len()..self.text.len()
        });
        self.deepest = self.depth;
        self.bindings.push(Binding {
            prefix,
            namespace,
            number: 0,
            depth: self.depth,
            hides,
            word,
            displaced,
        });
    }

    /// Gives a namespace a binding that no prefix leads to, for the names in a tree. No scope may
    /// be open yet.
    pub(super) fn unprefixed(&mut self, namespace: &str) -> usize {
        let default = self.default;
        self.declare("", namespace);
        self.built_in += 1;
        std::mem::replace(&mut self.default, default)
    }

    /// Each prefix in force and its namespace, outermost first, without the built-in `xml`.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.built_in..self.bindings.len())
            .map(|index| (index, self.parts(&self.bindings[index])))
            .filter(|(index, (prefix, namespace))| {
                !namespace.is_empty() && self.binding(prefix) == Some(*index)
            })
            .map(|(_, parts)| parts)
    }

    fn parts(&self, binding: &Binding) -> (&str, &str) {
        (
            &self.text[binding.prefix.clone()],
            &self.text[binding.namespace.clone()],
        )
    }

    /// What the innermost scope declares, in order. An empty namespace unbinds its prefix.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bindings[self.scope_start().max(self.built_in)..]
            .iter()
            .map(|binding| self.parts(binding))
    }

    /// Whether the innermost scope declares anything.
    #[inline]
    pub fn has_declarations(&self) -> bool {
        self.deepest == self.depth
    }

    #[inline]
    fn scope_start(&self) -> usize {
        let own = self.bindings.iter().rev();
        self.bindings.len() - own.take_while(|own| own.depth == self.depth).count()
    }

    /// Makes `depth` the innermost scope, closing any deeper ones.
    #[inline]
    pub(super) fn move_to(&mut self, depth: usize) {
        self.depth = depth;
        if self.deepest > depth {
            self.drop_deeper();
        }
    }

    fn drop_deeper(&mut self) {
        while let Some(binding) = self.bindings.pop_if(|last| last.depth > self.depth) {
            let prefix = &self.text[binding.prefix.clone()];
            match binding.hides {
                Some(hidden) if prefix.is_empty() => self.default = hidden,
                Some(hidden) => drop(self.innermost.insert(prefix.into(), hidden)),
                None if self.bindings.len() < FEW => {}
                None => drop(self.innermost.remove(prefix)),
            }
            self.text.truncate(binding.prefix.start);
            self.recent[slot(binding.word)] = binding.displaced;
        }
        self.deepest = self.bindings.last().map_or(0, |last| last.depth);
    }

    #[inline]
    pub(super) fn default_binding(&self) -> usize {
        self.default
    }

    #[inline]
    pub(super) fn binding(&self, prefix: &str) -> Option<usize> {
        if prefix.is_empty() {
            return Some(self.default);
        }
        self.recent_binding(short_word(prefix.as_bytes()))
            .or_else(|| self.searched_binding(prefix))
    }

    fn searched_binding(&self, prefix: &str) -> Option<usize> {
        let text = self.text.as_bytes();
        let is_it = |binding: &Binding| same(&text[binding.prefix.clone()], prefix.as_bytes());
        let index = match self.innermost.get(prefix) {
            Some(&index) => index,
            None => self.bindings[..self.bindings.len().min(FEW)]
                .iter()
                .rposition(is_it)?,
        };
        (!self.bindings[index].namespace.is_empty()).then_some(index)
    }

    /// The binding of the prefix that is this [`short_word`], if it is at hand. It is unless several
    /// later prefixes have its slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn recent_binding(&self, word: u64) -> Option<usize> {
        let mut index = self.recent[slot(word)];
        for _ in 0..3 {
            let binding = self.bindings.get(index)?;
            if binding.word == word {
                return (word != 0 && !binding.namespace.is_empty()).then_some(index);
            }
            index = binding.displaced;
        }
        None
    }

    /// Whether the innermost scope has bound this prefix.
    pub(super) fn has_just_declared(&self, prefix: &str) -> bool {
        self.has_declarations()
            && (self.binding(prefix)).is_some_and(|own| self.bindings[own].depth == self.depth)
    }

    /// The namespace of a binding.
    #[inline]
    pub fn bound(&self, binding: usize) -> &str {
        part(&self.text, self.bindings[binding].namespace.clone())
    }

    /// The schema's number for the namespace of a binding.
    #[inline]
    pub fn number(&self, binding: usize) -> u32 {
        self.bindings[binding].number
    }

    /// Gives the namespaces of the innermost scope their numbers.
    pub fn number_scope(&mut self, number: impl Fn(&str) -> u32) {
        let start = self.scope_start();
        for binding in &mut self.bindings[start..] {
            binding.number = number(&self.text[binding.namespace.clone()]);
        }
    }
}

impl Prefixes for Namespaces {
    fn bindings(&self) -> Vec<(String, String)> {
        self.iter()
            .map(|(prefix, namespace)| (prefix.into(), namespace.into()))
            .collect()
    }
    fn namespace(&self, prefix: &str) -> Option<&str> {
        Some(self.bound(self.binding(prefix)?)).filter(|namespace| !namespace.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_found_among_any_number_of_bindings() {
        let mut namespaces = Namespaces::new();
        for depth in 0..3 * FEW {
            namespaces.push_scope();
            namespaces.declare(&format!("p{}", depth % 5), &depth.to_string());
        }
        for depth in (4..3 * FEW).rev() {
            for own in depth - 4..=depth {
                assert_eq!(
                    namespaces.namespace(&format!("p{}", own % 5)),
                    Some(&*own.to_string())
                );
            }
            namespaces.pop_scope();
        }
    }

    #[test]
    fn inner_declarations_hide_outer_ones_until_their_scope_closes() {
        let mut namespaces = Namespaces::new();
        namespaces.push_scope();
        namespaces.declare("", "urn:default");
        namespaces.declare("p", "urn:outer");
        namespaces.push_scope();
        namespaces.declare("p", "urn:inner");
        namespaces.declare("", "");
        assert!(namespaces.iter().eq([("p", "urn:inner")]));
        assert!(namespaces.declarations().eq([("p", "urn:inner"), ("", "")]));
        assert_eq!(namespaces.namespace(""), None);

        namespaces.pop_scope();
        assert_eq!(namespaces.namespace(""), Some("urn:default"));
        assert_eq!(namespaces.namespace("p"), Some("urn:outer"));
        namespaces.pop_scope();
        assert_eq!(namespaces.namespace("p"), None);
        assert_eq!(namespaces.namespace("xml"), Some(XML_NAMESPACE));
    }
}
