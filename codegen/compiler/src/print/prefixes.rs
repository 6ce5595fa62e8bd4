//! The prefixes of the printed `schema` element.
//!
//! Xerces overlooks some prefixes that are declared further down. So every reference to a component
//! is written with a prefix of the root.

use std::collections::BTreeMap;

use foldhash::HashMap;
use roxmltree::Node;

use crate::input::markup::{all_parts, kind, prefix};
use crate::syntax::HOLD_NAMES;

/// From a prefix, or "" for the default namespace, to its namespace.
pub(super) type Scope = BTreeMap<String, String>;

pub(super) struct Prefixes<'a, 'i> {
    head: Node<'a, 'i>,
    pub on_root: Scope,
    /// For a namespace, a prefix on the root that nothing further down declares otherwise.
    aliases: HashMap<String, String>,
}

impl<'a, 'i> Prefixes<'a, 'i> {
    /// `roots` are the `schema` elements whose content is written under `head`.
    pub fn new(head: Node<'a, 'i>, roots: &[Node]) -> Self {
        let mut prefixes = Self {
            head,
            on_root: Scope::new(),
            aliases: HashMap::default(),
        };
        // `None` for a prefix that has several meanings.
        let mut meanings = BTreeMap::<String, Option<String>>::new();
        let mut references = Vec::new();
        for node in roots.iter().flat_map(|root| all_parts(*root)) {
            let scope = prefixes.scope(node);
            let words = HOLD_NAMES.iter().filter_map(|name| node.attribute(*name));
            for word in words.flat_map(str::split_ascii_whitespace) {
                references.extend(
                    binding(word, &scope).map(|(prefix, namespace)| (prefix, namespace.to_owned())),
                );
            }
            for (prefix, namespace) in scope {
                let meaning = meanings.entry(prefix).or_insert(Some(namespace.clone()));
                meaning.take_if(|known| *known != namespace);
            }
        }
        let mut on_root = prefixes.scope(head);
        // A name in no namespace can be written only where there is no default.
        if !prefix(head).is_empty() && references.iter().any(|(_, namespace)| namespace.is_empty())
        {
            on_root.insert(String::new(), String::new());
        }
        for (prefix, meaning) in meanings.iter().filter(|(prefix, _)| !prefix.is_empty()) {
            if let Some(namespace) = meaning {
                on_root.insert(prefix.clone(), namespace.clone());
                prefixes
                    .aliases
                    .entry(namespace.clone())
                    .or_insert(prefix.clone());
            }
        }
        let mut unused = (1..)
            .map(|number| format!("ns{number}"))
            .filter(|new| !meanings.contains_key(new));
        for (prefix, namespace) in references {
            if on_root.get(prefix) != Some(&namespace) && !namespace.is_empty() {
                let alias = prefixes.aliases.entry(namespace.clone());
                let alias = alias.or_insert_with(|| unused.next().unwrap_or_default());
                on_root.insert(alias.clone(), namespace);
            }
        }
        Self {
            on_root,
            ..prefixes
        }
    }

    /// The prefixes at `node`. In a document with no target namespace of its own, names in no
    /// namespace are in that of the document which includes it.
    pub fn scope(&self, node: Node) -> Scope {
        let declared = node
            .namespaces()
            .map(|one| (one.name().unwrap_or("").into(), one.uri().into()));
        let mut scope: Scope = declared.collect();
        let default = scope.entry(String::new()).or_default();
        let chameleon = !node
            .document()
            .root_element()
            .has_attribute("targetNamespace");
        if chameleon && default.is_empty() && !kind(node).is_empty() {
            *default = self.head.attribute("targetNamespace").unwrap_or("").into();
        }
        scope
    }

    /// A list of qualified names that was written in `scope`, with prefixes of the root.
    pub fn respell(&self, names: &str, scope: &Scope) -> String {
        let respelled = names.split_ascii_whitespace().map(|word| {
            let moved = binding(word, scope).filter(|&(prefix, namespace)| {
                self.on_root.get(prefix).map(String::as_str) != Some(namespace)
            });
            match moved.and_then(|(_, namespace)| self.aliases.get(namespace)) {
                Some(alias) => format!("{alias}:{}", word.rsplit(':').next().unwrap_or(word)),
                None => word.to_owned(),
            }
        });
        respelled.collect::<Vec<_>>().join(" ")
    }
}

/// The prefix of a qualified name, and its namespace. A keyword such as `##defined` has neither.
fn binding<'w, 's>(word: &'w str, scope: &'s Scope) -> Option<(&'w str, &'s str)> {
    let prefix = word.split_once(':').map_or("", |(prefix, _)| prefix);
    Some((
        prefix,
        scope.get(prefix).filter(|_| !word.starts_with("##"))?,
    ))
}
