//! One record for each component, which refers to the others by key.
//!
//! A key is the component's name, or for an anonymous type the path to it, so that a change to a
//! schema changes only the records that it touches. The compiler's `lower::records` writes them.
//!
//! ```text
//! simple FontStyle restricts xs:string
//!   value bold
//! complex Style restricts xs:anyType
//!   attribute name xs:token required
//!   elements
//!     element font FontStyle 0 unbounded
//! element style Style
//! ```

mod complex;
mod identity;
mod lines;
mod patterns;
mod simple;

use foldhash::HashMap;

use self::lines::{Record, Records};
use super::Stored;
use crate::identity::{IdentityTable, PathStep};
use crate::tables::{Element, Methods, NameId, Tables, Type};

/// The numbers of types and global elements by their keys, which is how generated code names them.
#[derive(Default)]
pub struct Keys<'t> {
    pub types: HashMap<&'t str, u32>,
    pub elements: HashMap<&'t str, u32>,
}

/// Turns keys into numbers as it fills the tables.
#[derive(Default)]
struct Linker<'r, 't> {
    tables: Tables,
    prefixes: Vec<(String, String)>,
    keys: Keys<'t>,
    /// By the label that stands for a namespace in names.
    namespaces: HashMap<&'t str, u32>,
    names: HashMap<&'t str, NameId>,
    patterns: HashMap<&'t str, u32>,
    partitions: HashMap<&'t str, u32>,
    constraints: HashMap<&'t str, u32>,
    /// The record of each type, until that type is read.
    unread_types: Vec<Option<Record<'r, 't>>>,
    /// Local elements that have only a name and a type, which all their uses can share.
    plain_elements: HashMap<(NameId, u32), u32>,
    path_steps: Vec<PathStep>,
    /// The identity constraints of each element that has any.
    scopes: Vec<(u32, Vec<u32>)>,
}

pub fn read_records(text: &str) -> Option<(Stored, Keys<'_>)> {
    let lines = lines::split(text);
    let mut linker = Linker::default();
    linker.tables.namespaces.push(String::new());
    linker.namespaces.insert("-", 0);
    linker
        .keys
        .types
        .extend([("xs:anyType", 0), ("xs:anySimpleType", 1)]);
    linker.unread_types.resize(2, None);
    // A record may refer to one that comes later.
    for record in Records(&lines) {
        linker.declare(record)?;
    }
    linker.read_types()?;
    let mut constraints = Vec::new();
    for mut record in Records(&lines) {
        match record.keyword {
            "element" => linker.global_element(record)?,
            "attribute" => {
                let attribute = linker.attribute(&mut record)?;
                linker.tables.global_attributes.push(attribute);
            }
            "unique" | "key" | "keyref" => constraints.push(linker.identity_constraint(record)?),
            _ => {}
        }
    }
    let Linker {
        mut tables,
        prefixes,
        keys,
        path_steps,
        mut scopes,
        ..
    } = linker;
    scopes.sort_unstable_by_key(|&(element, _)| element);
    tables.identity = IdentityTable::new(constraints, path_steps, scopes);
    Some((Stored::new(tables.indexed(), prefixes), keys))
}

/// The number of `key`, which is the next free one if it has none yet.
fn number<'t>(numbers: &mut HashMap<&'t str, u32>, key: &'t str) -> u32 {
    let next = numbers.len() as u32;
    *numbers.entry(key).or_insert(next)
}

/// Appends `item`, and gives its place.
fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

impl<'r, 't> Linker<'r, 't> {
    /// Gives a record its number, and reads it if it refers to no later one.
    fn declare(&mut self, mut record: Record<'r, 't>) -> Option<()> {
        match record.keyword {
            "namespace" => {
                number(&mut self.namespaces, record.word()?);
                let namespace = record.text()?;
                if let Some(prefix) = record.parts().next() {
                    self.prefixes.push((namespace.clone(), prefix.text()?));
                }
                self.tables.namespaces.push(namespace);
            }
            "simple" | "complex" => {
                let id = number(&mut self.keys.types, record.clone().word()?);
                self.unread_types.resize(self.keys.types.len(), None);
                self.unread_types[id as usize] = Some(record);
            }
            "element" => {
                number(&mut self.keys.elements, record.word()?);
                self.tables.elements.push(Element::default());
            }
            "unique" | "key" | "keyref" => drop(number(&mut self.constraints, record.word()?)),
            "version" => self.tables.simple.xsd_1_1 = record.rest == "1.1",
            "characters" => self.partition(record)?,
            "pattern" => self.pattern(record)?,
            "attribute" => {}
            _ => return None,
        }
        Some(())
    }

    fn read_types(&mut self) -> Option<()> {
        let count = self.unread_types.len();
        self.tables.types.resize_with(count, Type::default);
        self.tables
            .simple
            .rules
            .resize_with(count, Default::default);
        (0..count as u32).try_for_each(|id| self.read_type(id))
    }

    fn read_type(&mut self, id: u32) -> Option<()> {
        let Some(mut record) = self.unread_types[id as usize].take() else {
            return Some(());
        };
        let (key, extends) = (record.word()?, record.word()? == "extends");
        let ty = Type {
            name: if key.contains('/') {
                None
            } else {
                Some(self.name(key)?)
            },
            base: self.type_id(&mut record)?,
            method: Methods::new(extends, !extends),
            ..Type::default()
        };
        self.tables.types[id as usize] = match record.keyword {
            "simple" => self.simple_type(id, ty, record)?,
            _ => self.complex_type(id, ty, record)?,
        };
        Some(())
    }

    /// The type whose key comes next in `record`.
    fn type_id(&self, record: &mut Record) -> Option<u32> {
        self.keys.types.get(record.word()?).copied()
    }

    /// Takes `local` or `label:local`.
    fn name(&mut self, word: &'t str) -> Option<NameId> {
        let id = number(&mut self.names, word);
        if id as usize == self.tables.names.len() {
            let (label, local) = word.split_once(':').unwrap_or(("-", word));
            self.tables
                .names
                .push((*self.namespaces.get(label)?, local.into()));
        }
        Some(id)
    }
}
