//! Wildcards, and the open content that is made of one.

use super::Resolver;
use super::scope::Scope;
use crate::Span;
use crate::model::{Content, Derivation, Name, Namespaces, OpenContent, Process, TypeId, Wildcard};
use crate::syntax::{Node, Tag};

/// The open content that a type's definition, or else its document, asks for.
pub(super) struct OpenDraft {
    open: OpenContent,
    applies_to_empty: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn wildcard(&mut self, node: &'a Node, scope: Scope<'a>) -> Wildcard {
        let target = scope.unit.namespace.as_str();
        let listed = |negated, words: &'a str| {
            let namespaces = words.split_ascii_whitespace().map(|word| match word {
                "##targetNamespace" => target,
                "##local" => "",
                namespace => namespace,
            });
            Namespaces::new(negated, namespaces)
        };
        let namespaces = match node.text("namespace") {
            None | Some("##any") => listed(true, node.text("notNamespace").unwrap_or_default()),
            Some("##other") => Namespaces::Not(target.to_owned()),
            Some(words) => listed(false, words),
        };
        let process = match node.text("processContents") {
            Some("skip") => Process::Skip,
            Some("lax") => Process::Lax,
            _ => Process::Strict,
        };
        let mut wildcard = Wildcard::new(namespaces, process);
        for excluded in node.references("notQName") {
            let name = Name::new(scope.namespace_of(excluded), excluded.local);
            match excluded.written {
                "##defined" => wildcard.excluded.defined = true,
                "##definedSibling" => wildcard.excluded.siblings = true,
                _ if wildcard.namespaces.allows(&name.namespace) => {
                    wildcard.excluded.names.insert(name);
                }
                written => {
                    let message = format!(
                        "`{written}` is in a namespace that the wildcard does not allow anyway"
                    );
                    self.error("w-props-correct.4", excluded.span, message);
                }
            }
        }
        wildcard
    }

    /// `body` is the part of a complex type that holds its particle.
    pub(super) fn open_draft(&mut self, body: &'a Node, scope: Scope<'a>) -> Option<OpenDraft> {
        self.schema.version.is_1_1().then_some(())?;
        let node = body
            .child(Tag::OpenContent)
            .or_else(|| scope.unit.default_open_content())?;
        let open = OpenContent {
            is_suffix: node.text("mode") == Some("suffix"),
            wildcard: self.wildcard(node.child(Tag::Any)?, scope),
        };
        let applies_to_empty = node
            .flag("appliesToEmpty")
            .unwrap_or(node.tag == Tag::OpenContent);
        Some(OpenDraft {
            open,
            applies_to_empty,
        })
    }

    /// The open content of a type whose base is finished. It gives empty `content` a model.
    pub(super) fn open_content(
        &mut self,
        id: TypeId,
        own: Option<OpenDraft>,
        content: &mut Content,
        span: Span,
    ) -> Option<OpenContent> {
        let extends = self.schema[id].derivation == Derivation::Extension;
        let inherited = self
            .schema
            .open_content(self.schema[id].base)
            .filter(|_| extends)
            .cloned();
        let mut open = match (own, &*content) {
            (Some(own), Content::Elements { .. }) => own.open,
            (Some(own), Content::Empty) if own.applies_to_empty => {
                let particle = self.sequence_of(Vec::new(), span);
                *content = Content::Elements {
                    particle,
                    mixed: false,
                };
                own.open
            }
            _ => return inherited,
        };
        if let Some(inherited) = inherited {
            if open.is_suffix && !inherited.is_suffix {
                let message = "the base's open content is interleaved, so that of an extension cannot be a suffix";
                self.error("cos-ct-extends.1.4.3.2.2.3", span, message);
            }
            open.wildcard = open.wildcard.union(&inherited.wildcard);
        }
        Some(open)
    }
}
