//! The names in a tree, each of which is kept once.

use std::hash::BuildHasher;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::Tree;
use crate::chars::same;

/// A place in [`Tree::names`].
pub type NameId = u32;

/// The name of the nodes that have none.
pub(super) const NAMELESS: NameId = 0;

#[derive(Debug, Clone, Default)]
pub struct Name {
    pub namespace: SmolStr,
    /// As it was written, or as it should be written if that is possible.
    pub prefix: SmolStr,
    pub local: SmolStr,
    /// The same name without a prefix. Two names mean the same if this is equal.
    pub unprefixed: NameId,
}

impl Name {
    /// The namespace and the local name.
    #[inline]
    pub fn expanded(&self) -> (&str, &str) {
        (&self.namespace, &self.local)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Names {
    all: Vec<Name>,
    /// By hash, so that looking a name up copies nothing. A taken hash gives way to the next number.
    ids: HashMap<u64, NameId>,
    /// Lets the names in one namespace share its text.
    namespaces: foldhash::HashSet<SmolStr>,
    text_bytes: usize,
}

impl Names {
    pub(super) fn new() -> Self {
        Self {
            all: vec![Name::default()],
            ids: HashMap::default(),
            namespaces: Default::default(),
            text_bytes: 0,
        }
    }

    /// The name's number, or else the free key at which it belongs.
    fn find(&self, parts: [&str; 3]) -> Result<NameId, u64> {
        let mut key = self.ids.hasher().hash_one(parts);
        while let Some(&id) = self.ids.get(&key) {
            let name = &self.all[id as usize];
            if same(&name.local, parts[2])
                && same(&name.prefix, parts[1])
                && same(&name.namespace, parts[0])
            {
                return Ok(id);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }

    pub(super) fn shared_namespace(&mut self, namespace: &str) -> SmolStr {
        self.namespaces.get(namespace).cloned().unwrap_or_else(|| {
            let new = SmolStr::new(namespace);
            self.text_bytes += new.len();
            self.namespaces.insert(new.clone());
            new
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.all) + self.text_bytes
    }
}

impl Tree {
    /// Every name that has been given a number.
    #[inline]
    pub fn names(&self) -> &[Name] {
        &self.names.all
    }

    /// The number of a name, which is new if the tree does not have the name yet.
    pub fn intern(&mut self, namespace: &str, prefix: &str, local: &str) -> NameId {
        let parts = [namespace, prefix, local];
        if let Ok(known) = self.names.find(parts) {
            return known;
        }
        let unprefixed = (!prefix.is_empty()).then(|| self.intern(namespace, "", local));
        let names = &mut self.names;
        let id = names.all.len() as NameId;
        names.ids.extend(names.find(parts).err().zip(Some(id)));
        names.text_bytes += prefix.len() + local.len();
        let name = Name {
            namespace: names.shared_namespace(namespace),
            prefix: prefix.into(),
            local: local.into(),
            unprefixed: unprefixed.unwrap_or(id),
        };
        names.all.push(name);
        id
    }
}
