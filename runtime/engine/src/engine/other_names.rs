//! Takes a name that the caller has listed, or whose namespace it has, for one of the schema's.

use super::{Engine, Expanded, Holds, Site};
use crate::names::meanings;
use crate::tables::NameId;
use crate::{Error, ReadOptions};

pub(super) struct OtherNames {
    /// The namespaces.
    listed: Vec<String>,
    renames: Vec<(String, String)>,
    /// Each namespace or local name that has been reported, and what it was taken for.
    reported: Vec<(&'static str, [String; 2])>,
    /// For each listed namespace, the one that it was last taken for in an element's or a type's name.
    last: Vec<Option<u32>>,
}

impl OtherNames {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            listed: options.namespaces.clone(),
            renames: options.names.clone(),
            reported: Vec::new(),
            last: vec![None; options.namespaces.len()],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn are_listed(&self) -> bool {
        !(self.listed.is_empty() & self.renames.is_empty())
    }

    /// Whether a name in this namespace may be taken for another.
    #[inline]
    pub(super) fn has(&self, namespace: &str) -> bool {
        !self.renames.is_empty() || self.listed.iter().any(|listed| listed == namespace)
    }

    pub(super) fn last_taken_for(&self, namespace: &str) -> Option<u32> {
        self.last[self.listed.iter().position(|own| own == namespace)?]
    }

    fn remember(&mut self, namespace: &str, meant: u32) {
        if let Some(place) = self.listed.iter().position(|own| own == namespace) {
            self.last[place] = Some(meant);
        }
    }
}

impl<'a> Engine<'a> {
    /// The name that an element is meant to have, unless it can stand here as it is.
    #[cold]
    pub(super) fn meant_element(&mut self, name: Expanded, site: &Site) -> Option<Expanded<'a>> {
        let tables = self.tables;
        let global = |number, local: &str| tables.find_element(number, local);
        let meant = match self.frames.last() {
            None => self.meant(name, &global)?,
            Some(parent) if matches!(parent.holds, Holds::Elements | Holds::Mixed) => {
                let model = &parent.r#type.model;
                let declared = |number, local: &str| {
                    let leaf = model.automaton.named.get(number, local)?.leaves()[0];
                    model.leaves()[leaf as usize].element()
                };
                let is_admitted = model.automaton.wildcards.iter().any(|&leaf| {
                    model.leaves()[leaf as usize]
                        .wildcard()
                        .is_some_and(|id| tables.wildcards[id as usize].allows(name.number))
                });
                self.meant(name, &declared).or_else(|| {
                    let is_settled = is_admitted || declared(name.number, name.local).is_some();
                    self.meant(name, &global).filter(|_| !is_settled)
                })?
            }
            Some(_) => return None,
        };
        let meant = self.take_as(name, tables.element(meant).name, site);
        self.other_names.remember(name.namespace, meant.number);
        Some(meant)
    }

    #[cold]
    pub(super) fn meant_attribute(&mut self, name: Expanded, site: &Site) -> Option<Expanded<'a>> {
        let ty = self.frames.last()?.r#type;
        let number = self.meant(name, &|number, local| {
            ty.attribute_index.numbers.get(number, local).copied()
        })?;
        let meant = ty.attributes[number as usize].name;
        let is_given =
            self.has_attribute(self.expanded(meant)) || site.has_attribute(self.tables.name(meant));
        (!is_given).then(|| self.take_as(name, meant, site))
    }

    /// The type that an `xsi:type` is meant to name.
    #[cold]
    pub(super) fn meant_type(&mut self, namespace: &str, local: &str, site: &Site) -> Option<u32> {
        let tables = self.tables;
        let number = tables.namespace_number(namespace);
        let name = Expanded {
            number,
            namespace,
            local,
        };
        let named =
            |number, local: &str| tables.named_type(tables.namespaces.get(number as usize)?, local);
        let ty = self.meant(name, &named)?;
        let meant = self.take_as(name, tables.type_name(ty)?, site);
        self.other_names.remember(namespace, meant.number);
        Some(ty)
    }

    /// What `find` gives for one of a name's meanings, if it gives nothing for the name itself. It
    /// takes the number of a namespace, and a local name.
    pub(super) fn meant(
        &self,
        name: Expanded,
        find: &dyn Fn(u32, &str) -> Option<u32>,
    ) -> Option<u32> {
        let (tables, own) = (self.tables, &self.other_names);
        let meanings = meanings((name.namespace, name.local), &own.listed, &own.renames);
        let mut meanings = meanings.filter(|_| find(name.number, name.local).is_none());
        meanings.find_map(|(namespace, local)| match namespace {
            Some(namespace) => find(tables.namespace_number(namespace), local),
            None => (0..tables.namespaces.len() as u32).find_map(|number| find(number, local)),
        })
    }

    pub(super) fn expanded(&self, id: NameId) -> Expanded<'a> {
        let (number, (namespace, local)) = (self.tables.names[id as usize].0, self.tables.name(id));
        Expanded {
            number,
            namespace,
            local,
        }
    }

    /// A whole document is usually wrong in the same way, so only the first name is reported.
    fn take_as(&mut self, name: Expanded, meant: NameId, site: &Site) -> Expanded<'a> {
        let meant = self.expanded(meant);
        let (rule, change) = match name.local == meant.local {
            true => ("mended-namespace", [name.namespace, meant.namespace]),
            false => ("mended-name", [name.local, meant.local]),
        };
        let reported = &mut self.other_names.reported;
        if !reported
            .iter()
            .any(|known| known.0 == rule && known.1 == change)
        {
            reported.push((rule, change.map(String::from)));
            let message = format!(
                "{} is taken as {}, and so are the names like it",
                name.quoted(),
                meant.quoted()
            );
            self.skip(site, |_| Error::invalid(rule, message));
        }
        meant
    }
}
