//! The records of identity constraints.

use xsdc_engine::identity::{Constraint, Field, Kind, NameTest, PathStep};

use super::{Text, Writer};

impl Writer<'_> {
    pub(super) fn identity_constraint(&mut self, id: u32) {
        let Constraint {
            name: _,
            kind,
            selector,
            fields,
        } = &self.tables.identity.constraints[id as usize];
        let keys = &self.keys.constraints;
        let key = &keys[id as usize];
        match *kind {
            Kind::Unique => self.line(0, format_args!("unique {key}")),
            Kind::Key => self.line(0, format_args!("key {key}")),
            Kind::KeyRef(other) => {
                self.line(0, format_args!("keyref {key} {}", keys[other as usize]))
            }
        }
        self.line(1, format_args!("selector"));
        selector.iter().for_each(|&start| self.path(start));
        for Field { source, paths } in fields {
            self.line(1, format_args!("field{}", Text(source)));
            paths.iter().for_each(|&start| self.path(start));
        }
    }

    fn path(&mut self, start: u32) {
        let mut path = String::new();
        for step in &self.tables.identity.steps[start as usize..] {
            path += &match step {
                PathStep::Descend => " //".to_owned(),
                PathStep::Child(test) => format!(" {}", self.name_test(test)),
                PathStep::Attribute(test) => format!(" @{}", self.name_test(test)),
                PathStep::Element => " .".to_owned(),
            };
            if matches!(step, PathStep::Attribute(_) | PathStep::Element) {
                break;
            }
        }
        self.line(2, format_args!("path{path}"));
    }

    fn name_test(&self, NameTest { namespace, local }: &NameTest) -> String {
        let local = local.as_deref().unwrap_or("*");
        match namespace {
            Some(namespace) => self.keys.qualified(namespace, local),
            None => format!("*:{local}"),
        }
    }
}
