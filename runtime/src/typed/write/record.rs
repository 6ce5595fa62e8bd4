//! Records a walk as a tree, in place of its XML.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::Writer;
use super::tag::{Label, Tag};
use crate::chars::same;
use crate::simple::Spacing;
use crate::tables::{self, Content, Tables};
use crate::tree::{Holds, NameId, Tree, Typing};
use crate::value::scan_bool;
use crate::xml::NAMESPACE_MARK;

#[derive(Default)]
pub(in crate::typed) struct Recorder {
    pub tree: Tree,
    /// The number in the tree that each name of the tables had last.
    names: HashMap<tables::NameId, NameId>,
    /// For a version of a value, in which no prefix of ours may show.
    pub detached: Option<Detached>,
}

/// What the held tag has before it gets its prefixes.
#[derive(Default)]
pub(in crate::typed) struct Detached {
    /// A copy with marked namespaces, if it has QNames.
    tag: Option<Tag>,
    /// The prefixes that its untyped text came with.
    pub bindings: Vec<(SmolStr, SmolStr)>,
}

impl Recorder {
    fn name(&mut self, label: &Label, qualifier: &str, tables: &Tables) -> NameId {
        let prefix = match self.detached {
            None => qualifier.strip_suffix(':').unwrap_or(""),
            Some(_) => "",
        };
        if let Label::Known(id) = label
            && let Some(&last) = self.names.get(id)
            && same(&self.tree.names()[last as usize].prefix, prefix)
        {
            return last;
        }
        let (namespace, local) = label.parts(tables);
        let name = self.tree.intern(namespace, prefix, local);
        if let Label::Known(id) = label {
            self.names.insert(*id, name);
        }
        name
    }
}

impl Writer<'_> {
    /// Comes before the QNames of the held tag get their prefixes.
    pub(super) fn mark_names(&mut self) {
        if let Some(detached) = self.recorder.as_mut().and_then(|own| own.detached.as_mut()) {
            let marked = |namespace: &str| format!("{NAMESPACE_MARK}{namespace}{NAMESPACE_MARK}");
            let has_names = !self.tag.text.names.is_empty();
            detached.tag = has_names.then(|| self.tag.with_qualifiers(marked));
        }
    }

    /// Records the held tag, and its value if it has one.
    #[inline(never)]
    pub(super) fn record_tag(&mut self) {
        let (tables, ty) = (self.tables(), self.current_type().unwrap_or_default());
        let (held, scope, Some(recorder)) = (&self.tag, &mut self.scope, &mut self.recorder) else {
            return;
        };
        let name = match &held.label {
            Label::Known(id) => {
                let qualifier =
                    scope.known_qualifier(&tables.namespaces, tables.names[*id as usize].0);
                recorder.name(&held.label, qualifier, tables)
            }
            Label::Other(name) => recorder.name(
                &held.label,
                &scope.element_qualifier(name.namespace()),
                tables,
            ),
        };
        let (tree, mut marked) = (&mut recorder.tree, None);
        let element = tree.open_element(name);
        if let Some(detached) = &mut recorder.detached {
            marked = detached.tag.take();
            (detached.bindings.drain(..)).for_each(|(prefix, own)| tree.declare(&prefix, &own));
        } else if scope.has_declarations() {
            (scope.declarations()).for_each(|(prefix, own)| tree.declare(prefix, own));
        }
        let (tag, mut is_nil) = (marked.as_ref().unwrap_or(held), false);
        for (attribute, value) in tag
            .attributes()
            .filter(|(own, _)| !held.supersedes(own, tables))
        {
            let qualifier = scope.attribute_qualifier(attribute.label.parts(tables).0);
            let name = recorder.name(&attribute.label, &qualifier, tables);
            recorder.tree.push_attribute(name, value);
            is_nil |=
                attribute.label.instruction() == Some("nil") && scan_bool(value) == Some(true);
        }
        recorder.tree.push_text(&tag.text.text[tag.value_start()..]);
        let holds = match tables.r#type(ty).content {
            Content::Elements => Holds::Elements,
            Content::Value(own) if tables.simple.rule(own).spacing >= Spacing::Collapse => {
                Holds::Token
            }
            Content::Value(_) | Content::Mixed | Content::Empty => Holds::Text,
        };
        let typing = Typing {
            element: held.element,
            r#type: ty,
            particle: held.expected.map_or(0, |own| own.particle),
            holds,
            is_nil,
        };
        recorder.tree.set_typing(element, typing);
    }
}
