//! Takes a name in a namespace that the caller has listed for the schema's name that is spelled alike.

use super::{Engine, Expanded, Holds, Site};
use crate::Error;
use crate::tables::NameId;

pub(super) struct OtherNamespaces {
    listed: Vec<String>,
    /// Each listed namespace that has been reported, and the number of the one it was taken for.
    reported: Vec<(String, u32)>,
    /// For each listed namespace, the one that it was last taken for in an element's or a type's name.
    last: Vec<Option<u32>>,
}

impl OtherNamespaces {
    pub(super) fn new(listed: &[String]) -> Self {
        Self {
            listed: listed.to_vec(),
            reported: Vec::new(),
            last: vec![None; listed.len()],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn are_listed(&self) -> bool {
        !self.listed.is_empty()
    }

    pub(super) fn has(&self, namespace: &str) -> bool {
        self.listed.iter().any(|listed| listed == namespace)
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
        let global = |number| tables.find_element(number, name.local);
        let meant = match self.frames.last() {
            None => self.meant(name, &global)?,
            Some(parent) if matches!(parent.holds, Holds::Elements | Holds::Mixed) => {
                let model = &parent.r#type.model;
                let declared = |number| {
                    let leaf = model.automaton.named.get(number, name.local)?.leaves()[0];
                    model.leaves()[leaf as usize].element()
                };
                let is_admitted = model.automaton.wildcards.iter().any(|&leaf| {
                    model.leaves()[leaf as usize]
                        .wildcard()
                        .is_some_and(|id| tables.wildcards[id as usize].allows(name.number))
                });
                self.meant(name, &declared).or_else(|| {
                    let is_settled = is_admitted || declared(name.number).is_some();
                    self.meant(name, &global).filter(|_| !is_settled)
                })?
            }
            Some(_) => return None,
        };
        let meant = self.take_as(name, tables.element(meant).name, site);
        self.other_namespaces.remember(name.namespace, meant.number);
        Some(meant)
    }

    #[cold]
    pub(super) fn meant_attribute(&mut self, name: Expanded, site: &Site) -> Option<Expanded<'a>> {
        let ty = self.frames.last()?.r#type;
        let number = self.meant(name, &|number| {
            ty.attribute_index.numbers.get(number, name.local).copied()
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
        let mut namespaces = tables
            .namespaces
            .iter()
            .filter(|_| self.other_namespaces.has(namespace));
        let ty = namespaces.find_map(|own| tables.named_type(own, local))?;
        let number = tables.namespace_number(namespace);
        let meant = self.take_as(
            Expanded {
                number,
                namespace,
                local,
            },
            tables.type_name(ty)?,
            site,
        );
        self.other_namespaces.remember(namespace, meant.number);
        Some(ty)
    }

    /// What `find` gives for some namespace of the schema, if it gives nothing for the name's own.
    fn meant(&self, name: Expanded, find: &dyn Fn(u32) -> Option<u32>) -> Option<u32> {
        let numbers = 0..self.tables.namespaces.len() as u32;
        numbers
            .filter(|_| find(name.number).is_none())
            .find_map(find)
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
        let reported = &mut self.other_namespaces.reported;
        if !reported
            .iter()
            .any(|(from, to)| from == name.namespace && *to == meant.number)
        {
            reported.push((name.namespace.to_owned(), meant.number));
            let message = format!(
                "{} is taken as {}, and so are the names like it",
                name.quoted(),
                meant.quoted()
            );
            self.skip(site, |_| Error::invalid("mended-namespace", message));
        }
        meant
    }
}
