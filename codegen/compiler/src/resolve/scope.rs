//! What a definition's document contributes to its meaning.

use super::documents::Unit;
use super::symbol_space::SymbolSpace;
use crate::model::{Literal, Methods, Name, ValueConstraint};
use crate::syntax::{Node, Reference};

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub unit: &'a Unit,
    /// The global definition being read.
    pub owner: &'a Node,
    /// Inside `xs:redefine`, the id of the definition that `owner` replaces.
    pub original: Option<u32>,
}

impl<'a> Scope<'a> {
    /// The namespace that a reference means, which a chameleon document adopts from its includer.
    pub fn namespace_of(self, reference: Reference<'a>) -> &'a str {
        match reference.namespace {
            "" if self.unit.chameleon => &self.unit.namespace,
            namespace => namespace,
        }
    }

    /// Whether a reference names the global definition that it stands in.
    pub fn is_owner(self, space: SymbolSpace, reference: Reference<'a>) -> bool {
        SymbolSpace::of(self.owner.tag) == Some(space)
            && self.owner.text("name") == Some(reference.local)
            && self.namespace_of(reference) == self.unit.namespace
    }

    pub fn global_name(self, node: &Node) -> Name {
        Name::new(&self.unit.namespace, node.text("name").unwrap_or_default())
    }

    /// The name of a local declaration, by its `form` or the document's `default`.
    pub fn local_name(self, node: &Node, default: &str) -> Name {
        if let Some(namespace) = node.text("targetNamespace") {
            return Name::new(namespace, node.text("name").unwrap_or_default());
        }
        match node.text("form").or_else(|| self.unit.root.text(default)) {
            Some("qualified") => self.global_name(node),
            _ => Name::new("", node.text("name").unwrap_or_default()),
        }
    }

    /// The XPath in an attribute. Its empty prefix is bound as `xpathDefaultNamespace` says.
    pub fn xpath(self, node: &Node, attribute: &str) -> Option<Literal> {
        const DEFAULT: &str = "xpathDefaultNamespace";
        let mut path = node.literal(attribute)?;
        let holder = if node.text(DEFAULT).is_some() {
            node
        } else {
            &self.unit.root
        };
        let default = match holder.text(DEFAULT) {
            None | Some("##local") => "",
            Some("##targetNamespace") => &self.unit.namespace,
            Some("##defaultNamespace") => {
                let bound = node.namespaces.iter().find(|(prefix, _)| prefix.is_empty());
                bound.map_or("", |(_, namespace)| namespace)
            }
            Some(namespace) => namespace,
        };
        let prefixed = node
            .namespaces
            .iter()
            .filter(|(prefix, _)| !prefix.is_empty());
        path.namespaces = prefixed
            .cloned()
            .chain([(String::new(), default.to_owned())])
            .collect();
        Some(path)
    }

    pub fn block(self, node: &Node) -> Methods {
        Methods {
            list: false,
            union: false,
            ..self.methods(node, "block", "blockDefault")
        }
    }

    pub fn r#final(self, node: &Node) -> Methods {
        Methods {
            substitution: false,
            ..self.methods(node, "final", "finalDefault")
        }
    }

    fn methods(self, node: &Node, own: &str, default: &str) -> Methods {
        let Some(words) = node.text(own).or_else(|| self.unit.root.text(default)) else {
            return Methods::default();
        };
        let has = |method| words == "#all" || words.split(' ').any(|word| word == method);
        Methods {
            extension: has("extension"),
            restriction: has("restriction"),
            substitution: has("substitution"),
            list: has("list"),
            union: has("union"),
        }
    }
}

pub(super) fn value_constraint(node: &Node) -> Option<ValueConstraint> {
    let constraint = |name, fixed| {
        Some(ValueConstraint {
            fixed,
            value: node.literal(name)?,
        })
    };
    constraint("fixed", true).or_else(|| constraint("default", false))
}
