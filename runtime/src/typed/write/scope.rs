//! Chooses and declares the prefixes of a document that is being written.

use foldhash::{HashMap, HashSet};
use smol_str::{SmolStr, format_smolstr};

use super::markup::push_attribute;
use crate::names::Prefixes;
use crate::names::{XML_NAMESPACE, XMLNS_NAMESPACE, XSI_NAMESPACE};

use crate::tables::Tables;
use crate::typed::Result;
use crate::xml::Namespaces;
use crate::{Error, chars};

/// How many of a namespace's prefixes are remembered.
const REMEMBERED: usize = 4;

pub(super) struct Scope<'a> {
    namespaces: Namespaces,
    /// Each namespace with the schema's prefix for it.
    usual: &'a [(String, String)],
    /// The prefixes that each namespace has had; they may be out of scope by now.
    known: HashMap<SmolStr, Vec<SmolStr>>,
    invented: usize,
    /// Counts the changes of scope, each of which outdates `qualifiers`.
    version: u64,
    /// For each of the schema's namespaces, its qualifier and the version that this holds for.
    qualifiers: Vec<(u64, SmolStr)>,
}

impl<'a> Scope<'a> {
    pub fn new(usual: &'a [(String, String)]) -> Self {
        Self {
            namespaces: Namespaces::new(),
            usual,
            known: HashMap::default(),
            invented: 0,
            version: 1,
            qualifiers: Vec::new(),
        }
    }

    #[inline]
    pub fn namespaces(&self) -> &Namespaces {
        &self.namespaces
    }

    #[inline]
    pub fn has_declarations(&self) -> bool {
        self.namespaces.has_declarations()
    }

    #[inline]
    pub fn push(&mut self) {
        self.namespaces.push_scope();
    }

    #[inline]
    pub fn pop(&mut self) {
        self.version += u64::from(self.has_declarations());
        self.namespaces.pop_scope();
    }

    fn bound(&self, prefix: &str) -> &str {
        self.namespaces.namespace(prefix).unwrap_or("")
    }

    /// Binds `prefix` on the current tag, unless it is bound so already.
    pub fn require(&mut self, prefix: &str, namespace: &str) {
        if self.bound(prefix) == namespace {
            return;
        }
        self.namespaces.declare(prefix, namespace);
        self.version += 1;
        if !prefix.is_empty() {
            let known = self.known.entry(namespace.into()).or_default();
            if !known.iter().any(|known| known == prefix) {
                known.truncate(REMEMBERED - 1);
                known.push(prefix.into());
            }
        }
    }

    /// Like [`Scope::element_qualifier`], for the namespace with this number.
    #[inline]
    pub fn known_qualifier(&mut self, tables: &Tables, number: u32) -> &str {
        let place = number as usize;
        if self
            .qualifiers
            .get(place)
            .is_none_or(|(version, _)| *version != self.version)
        {
            self.find_qualifier(tables, place);
        }
        &self.qualifiers[place].1
    }

    fn find_qualifier(&mut self, tables: &Tables, place: usize) {
        let qualifier = self.element_qualifier(&tables.namespaces[place]);
        self.qualifiers
            .resize(tables.namespaces.len(), Default::default());
        self.qualifiers[place] = (self.version, qualifier);
    }

    /// What stands before a local name of an element or QName: nothing, or a prefix and a colon.
    pub fn element_qualifier(&mut self, namespace: &str) -> SmolStr {
        if namespace.is_empty() {
            self.require("", "");
        }
        if self.bound("") == namespace {
            SmolStr::default()
        } else {
            self.prefixed_qualifier(namespace)
        }
    }

    /// The same for an attribute, to which the default namespace does not apply.
    #[inline]
    pub fn attribute_qualifier(&mut self, namespace: &str) -> SmolStr {
        if namespace.is_empty() {
            SmolStr::default()
        } else {
            self.prefixed_qualifier(namespace)
        }
    }

    fn prefixed_qualifier(&mut self, namespace: &str) -> SmolStr {
        let known = self.known.get(namespace).map_or(&[][..], Vec::as_slice);
        let prefix = match known.iter().find(|prefix| self.bound(prefix) == namespace) {
            Some(prefix) => prefix.clone(),
            None if namespace == XML_NAMESPACE => "xml".into(),
            None => {
                let prefix = self.free_prefix(namespace);
                self.require(&prefix, namespace);
                prefix
            }
        };
        [&prefix, ":"].into_iter().collect()
    }

    fn free_prefix(&mut self, namespace: &str) -> SmolStr {
        let known = self
            .known
            .get(namespace)
            .into_iter()
            .flatten()
            .map(SmolStr::as_str);
        let usual = self
            .usual
            .iter()
            .filter(|(usual, _)| usual == namespace)
            .map(|(_, prefix)| prefix.as_str());
        let mut wanted = known
            .chain((namespace == XSI_NAMESPACE).then_some("xsi"))
            .chain(usual);
        if let Some(prefix) =
            wanted.find(|prefix| !prefix.is_empty() && self.bound(prefix).is_empty())
        {
            return prefix.into();
        }
        loop {
            self.invented += 1;
            let prefix = format_smolstr!("ns{}", self.invented);
            if self.bound(&prefix).is_empty() {
                return prefix;
            }
        }
    }

    /// Writes the `xmlns` attributes of the current tag; of two for one prefix, the later.
    pub fn write_declarations(&self, out: &mut String, xml_1_1: bool) -> Result<()> {
        let mut written = HashSet::default();
        for (prefix, namespace) in self.namespaces.declarations() {
            if self.bound(prefix) == namespace && written.insert(prefix) {
                check_declaration(prefix, namespace)?;
                let qualifier = if prefix.is_empty() { "xmlns" } else { "xmlns:" };
                push_attribute(out, [qualifier, prefix], namespace, xml_1_1)?;
            }
        }
        Ok(())
    }
}

fn check_declaration(prefix: &str, namespace: &str) -> Result<()> {
    let is_reserved =
        matches!(prefix, "xml" | "xmlns") || matches!(namespace, XML_NAMESPACE | XMLNS_NAMESPACE);
    match !is_reserved
        && (prefix.is_empty() || (chars::is_nc_name(prefix) && !namespace.is_empty()))
    {
        true => Ok(()),
        false => Err(Error::invalid(
            "well-formed",
            format!("the prefix `{prefix}` cannot be bound to this namespace"),
        )
        .with_value(namespace)),
    }
}
