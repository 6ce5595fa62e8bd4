//! Writes what a reader has found, without a generated type in between.

use std::collections::BTreeSet;

use smol_str::SmolStr;

use super::Writer;
use super::tag::Label;
use crate::names::{Prefixes, XSI_NAMESPACE, resolve_qname};
use crate::simple::Shape;
use crate::tree::Tree;
use crate::xml::Aside;

/// Gives the namespace in which to write a QName that was read in another.
type Meant<'m> = &'m dyn Fn(&str) -> SmolStr;

impl<'a> Writer<'a> {
    /// Opens the element that was chosen, with this type.
    pub(crate) fn open_as(&mut self, ty: u32) -> bool {
        self.next.ty = Some(ty);
        self.open(0)
    }

    /// Declares a prefix on the open element, unless the options decide the prefixes.
    pub(crate) fn keep_prefix(&mut self, prefix: &str, namespace: &str) {
        if !prefix.is_empty() || !self.style.no_prefixes {
            self.scope.require(prefix, namespace);
        }
    }

    pub(crate) fn copy_attribute(
        &mut self,
        number: u32,
        text: &str,
        prefixes: &dyn Prefixes,
        meant: Meant,
    ) {
        let own = self
            .tables()
            .attribute(self.current_type().unwrap_or_default(), number);
        self.push_valid(own.r#type, text, prefixes, meant);
        let is_checked = !self.tables().simple.uses_prefixes(own.r#type);
        self.tag
            .end_attribute(Label::Known(own.name), Some(own.r#type), is_checked);
    }

    /// Gives the open element the `xsi:` attribute with this local name.
    pub(crate) fn copy_instruction(&mut self, local: &str, value: &str) {
        self.plain_attribute(Label::other(XSI_NAMESPACE, local), value);
    }

    pub(crate) fn copy_value(
        &mut self,
        ty: u32,
        text: &str,
        prefixes: &dyn Prefixes,
        meant: Meant,
    ) {
        self.tag.text.members = 0;
        self.push_valid(ty, text, prefixes, meant);
        self.tag
            .end_value(!self.tables().simple.uses_prefixes(ty), Ok(()));
        self.adjust_value();
    }

    /// Appends a valid, normalised text. Its QNames will get the prefixes of the new document.
    fn push_valid(&mut self, ty: u32, text: &str, prefixes: &dyn Prefixes, meant: Meant) {
        let simple = &self.tables().simple;
        let rule = simple.rule(ty);
        match rule.shape {
            _ if !rule.uses_prefixes => self.tag.text.text.push_str(text),
            Shape::Atomic(_) => {
                let (namespace, local) = resolve_qname(text, prefixes).unwrap_or(("", text));
                self.tag.text.push_name(&meant(namespace), local);
            }
            Shape::List(item) => {
                for (place, word) in text.split_ascii_whitespace().enumerate() {
                    self.tag
                        .text
                        .text
                        .push_str(if place > 0 { " " } else { "" });
                    self.push_valid(item, word, prefixes, meant);
                }
            }
            Shape::Union(_) => {
                let place = simple.union_member(ty, text, prefixes).unwrap_or_default();
                self.push_valid(
                    simple.member_ids(rule)[place as usize],
                    text,
                    prefixes,
                    meant,
                );
            }
        }
    }

    /// For an element that can have children.
    pub(crate) fn copy_aside(&mut self, aside: &Aside) {
        self.begin_content();
        let written = self.markup.aside(aside);
        self.note(written);
    }

    pub(crate) fn follow_root_with(&mut self, asides: &'a [Aside]) {
        self.after_root = asides;
    }

    /// Gives each namespace of the schema's elements a prefix outside the root, so that no element
    /// of a tree needs to declare one.
    pub(crate) fn declare_all_namespaces(&mut self) {
        let tables = self.tables();
        let numbers = BTreeSet::from_iter(
            tables
                .elements
                .iter()
                .map(|own| tables.names[own.name as usize].0),
        );
        self.root = None;
        self.scope.push();
        for number in numbers {
            self.scope
                .attribute_qualifier(&tables.namespaces[number as usize]);
        }
        let tree = &mut self.recorder.get_or_insert_default().tree;
        (self.scope.declarations()).for_each(|(prefix, own)| tree.declare(prefix, own));
    }

    /// What has been written so far, for an output that is a tree.
    pub(crate) fn recorded(&mut self) -> &mut Tree {
        &mut self.recorder.get_or_insert_default().tree
    }
}
