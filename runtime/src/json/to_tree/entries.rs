//! Finds what each key of an object stands for.

use std::collections::BTreeSet;

use super::Builder;
use crate::json::tokens::Node;
use crate::names::{XSI_NAMESPACE, split_expanded};
use crate::tables::json_keys::{self as keys, Child, Keys};
use crate::typed::Result;
use crate::{Error, chars};

/// How many keys a message lists.
const MOST_LISTED: usize = 50;

/// The entries of an object that stand for no declared attribute or child.
#[derive(Default)]
pub(super) struct Special<'a> {
    pub r#type: Option<Node<'a>>,
    pub value: Option<Node<'a>>,
    pub nil: Option<Node<'a>>,
    pub order: Option<Node<'a>>,
    pub xml: Option<Node<'a>>,
    pub attributes: Vec<((&'a str, &'a str), Node<'a>)>,
    prefixes: BTreeSet<&'a str>,
}

impl<'a> Builder<'a> {
    /// Appends to `parts` the entries that have a place among the `keys`, and gives the others.
    pub(super) fn sort_entries(&mut self, keys: &Keys, object: Node<'a>) -> Result<Special<'a>> {
        let (mut special, first) = (Special::default(), self.parts.len());
        let twice =
            |key: &str, value: Node| value.refuse("this key is given twice").with_value(key);
        for (key, value) in object.entries() {
            if let Some(place) = keys.place(key).or_else(|| self.renamed(keys, key, value)) {
                self.parts.push((place, value));
                continue;
            }
            let slot = match key {
                keys::TYPE => &mut special.r#type,
                keys::VALUE => &mut special.value,
                keys::NIL => &mut special.nil,
                keys::ORDER => &mut special.order,
                keys::XML => &mut special.xml,
                _ => {
                    self.other_entry(keys, key, value, &mut special)?;
                    continue;
                }
            };
            if slot.replace(value).is_some() {
                return Err(twice(key, value));
            }
        }
        self.parts[first..].sort_by_key(|&(place, _)| place);
        match self.parts[first..]
            .windows(2)
            .find(|pair| pair[0].0 == pair[1].0)
        {
            Some(&[_, (place, value)]) => Err(twice(&keys.parts[place].0, value)),
            _ => Ok(special),
        }
    }

    /// Takes an attribute that only a wildcard can admit, or a prefix for one.
    #[cold]
    fn other_entry(
        &mut self,
        keys: &Keys,
        key: &'a str,
        value: Node<'a>,
        special: &mut Special<'a>,
    ) -> Result<()> {
        let has_own_key = |name| {
            keys.attribute(self.tables, name).is_some()
                || matches!(name, (XSI_NAMESPACE, "type" | "nil"))
        };
        let attribute = key.strip_prefix('@').and_then(split_expanded);
        if let Some(name) = attribute.filter(|&name| !has_own_key(name)) {
            special.attributes.push((name, value));
        } else if let Some(prefix) = key
            .strip_prefix(keys::XMLNS)
            .filter(|prefix| chars::is_nc_name(prefix))
        {
            if !special.prefixes.insert(prefix) {
                return Err(value.refuse("this key is given twice").with_value(key));
            }
            self.prefixes.push((prefix.into(), value.string()?.into()));
        } else if self.options.lenient {
            self.note(|| unknown_key(keys, key, value));
        } else {
            return Err(unknown_key(keys, key, value));
        }
        Ok(())
    }

    /// The place of the key that the options put for an unknown one.
    pub(super) fn renamed(&mut self, keys: &Keys, key: &str, value: Node) -> Option<usize> {
        let mut renames = self.options.names.iter().filter(|(old, _)| old == key);
        let (place, new) = renames.find_map(|(_, new)| Some((keys.place(new)?, new)))?;
        self.note(|| {
            value.locate(Error::invalid(
                "mended-name",
                format!("`{key}` is taken as `{new}`"),
            ))
        });
        Some(place)
    }

    pub(super) fn named_type(&self, child: &Child, node: Node) -> Result<u32> {
        let given = node.text();
        let (namespace, local) =
            split_expanded(given).unwrap_or((child.type_namespace(self.tables), given));
        let by_place = || child.types.get(given.parse::<usize>().ok()?).copied();
        let ty = self.tables.named_type(namespace, local).or_else(by_place);
        ty.ok_or_else(|| node.refuse("the schema has no such type").with_value(given))
    }
}

pub(super) fn unknown_key(keys: &Keys, key: &str, node: Node) -> Error {
    let known = Vec::from_iter(keys.parts.iter().map(|(key, _)| key.as_str()));
    let expected = match known.len() {
        0 => "none".into(),
        1..=MOST_LISTED => format!("one of {}", known.join(", ")),
        count => format!(
            "one of {}, and {} more",
            known[..MOST_LISTED].join(", "),
            count - MOST_LISTED
        ),
    };
    node.refuse("the type has no such key")
        .with_value(key)
        .with_expected(expected)
}
