//! Chooses and declares the prefixes of a document that is being written.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use smol_str::{SmolStr, format_smolstr};

use crate::names::{Prefixes, XML_NAMESPACE, XMLNS_NAMESPACE, XSI_NAMESPACE};
use crate::xml::Namespaces;
use crate::{Error, chars};

/// Stands before and after the namespace of a QName in a text whose prefixes are still to be chosen.
/// No XML text holds it.
pub const NAMESPACE_MARK: char = '\0';

/// How many of a namespace's prefixes are remembered.
const REMEMBERED: usize = 4;

pub struct Scope<'a> {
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

    /// Like [`Scope::element_qualifier`], for one of a schema's `namespaces`.
    #[inline]
    pub fn known_qualifier(&mut self, namespaces: &[String], number: u32) -> &str {
        let place = number as usize;
        if self
            .qualifiers
            .get(place)
            .is_none_or(|(version, _)| *version != self.version)
        {
            self.find_qualifier(namespaces, place);
        }
        &self.qualifiers[place].1
    }

    fn find_qualifier(&mut self, namespaces: &[String], place: usize) {
        let qualifier = self.element_qualifier(&namespaces[place]);
        self.qualifiers.resize(namespaces.len(), Default::default());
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

    /// The qualifier with this prefix, unless there is none or it stands for another namespace.
    pub fn preferred_qualifier(&mut self, prefix: &str, namespace: &str) -> Option<SmolStr> {
        let is_free = [namespace, ""].contains(&self.bound(prefix));
        (is_free && !prefix.is_empty() && !namespace.is_empty()).then(|| {
            self.require(prefix, namespace);
            [prefix, ":"].into_iter().collect()
        })
    }

    /// Declares on the current tag what the marked QNames in these texts need.
    pub fn declare_for<'t>(&mut self, texts: impl Iterator<Item = &'t str>) {
        let marked = texts.flat_map(|text| text.split(NAMESPACE_MARK).skip(1).step_by(2));
        let mut namespaces: Vec<&str> = marked.collect();
        // No namespace comes first, since it takes the default away from any other.
        namespaces.sort_by_key(|namespace| !namespace.is_empty());
        for namespace in namespaces {
            self.element_qualifier(namespace);
        }
    }

    /// `text` with a prefix in place of each marked namespace.
    pub fn qualified<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        if !text.contains(NAMESPACE_MARK) {
            return text.into();
        }
        let mut out = String::new();
        for (place, piece) in text.split(NAMESPACE_MARK).enumerate() {
            match place % 2 {
                0 => out.push_str(piece),
                _ => out.push_str(&self.element_qualifier(piece)),
            }
        }
        out.into()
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

    /// The prefixes that the current tag declares; of two namespaces for one prefix, the later.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = HashSet::default();
        let all = self.namespaces.declarations();
        all.filter(move |&(prefix, own)| self.bound(prefix) == own && seen.insert(prefix))
    }
}

pub(super) fn check_declaration(prefix: &str, namespace: &str) -> Result<(), Error> {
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
