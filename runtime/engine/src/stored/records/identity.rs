//! The records of identity constraints.

use super::Linker;
use super::lines::Record;
use crate::identity::{Constraint, Field, Kind, NameTest, PathStep};

impl Linker<'_, '_> {
    pub(super) fn identity_constraint(&mut self, mut record: Record) -> Option<Constraint> {
        // Constraints of one name in two namespaces are told apart by apostrophes.
        let name = record.word()?.trim_end_matches('\'').to_owned();
        let kind = match record.keyword {
            "unique" => Kind::Unique,
            "key" => Kind::Key,
            _ => Kind::KeyRef(*self.constraints.get(record.rest)?),
        };
        let mut parts = record.parts();
        let (selector, mut fields) = (self.paths(parts.next()?)?, Vec::new());
        for field in parts {
            let (source, paths) = (field.text()?, self.paths(field)?);
            fields.push(Field { source, paths });
        }
        Some(Constraint {
            name,
            kind,
            selector,
            fields,
        })
    }

    /// Gives the place of the first step of each path below `record`.
    fn paths(&mut self, record: Record) -> Option<Vec<u32>> {
        let mut starts = Vec::new();
        for mut path in record.parts() {
            starts.push(self.path_steps.len() as u32);
            let steps = path.all(|path| self.path_step(path.word()?))?;
            self.path_steps.extend(steps);
        }
        Some(starts)
    }

    fn path_step(&self, word: &str) -> Option<PathStep> {
        match (word, word.strip_prefix('@')) {
            ("//", _) => Some(PathStep::Descend),
            (".", _) => Some(PathStep::Element),
            (_, Some(name)) => self.name_test(name).map(PathStep::Attribute),
            (name, None) => self.name_test(name).map(PathStep::Child),
        }
    }

    fn name_test(&self, word: &str) -> Option<NameTest> {
        let (label, local) = word.split_once(':').unwrap_or(("-", word));
        let namespace = match label {
            "*" => None,
            _ => Some(self.tables.namespaces[*self.namespaces.get(label)? as usize].clone()),
        };
        let local = (local != "*").then(|| local.to_owned());
        Some(NameTest { namespace, local })
    }
}
