//! Patches: changes to single declarations.

use roxmltree::Node;

use super::overlay::{DocumentList, published_and_overlaid};
use super::target::{Target, below, label};
use crate::input::markup::{self, kind, parts, start_tag, symbol_space};
use crate::input::{Document, Edit, Loader};
use crate::{Diagnostic, FileId, Span};

/// A change to one declaration that leaves its file alone. It is an error when the target is not
/// there, or is already as the patch would make it.
///
/// ```
/// let repeat = xsdc_compiler::Patch::new("Style/choice").set("maxOccurs", "unbounded");
/// let compiler = xsdc_compiler::Compiler::new().schema("style.xsd").patch(repeat);
/// ```
#[derive(Debug, Clone)]
pub struct Patch {
    target: String,
    changes: Vec<Change>,
    span: Span,
}

#[derive(Debug, Clone)]
enum Change {
    Set(String, String),
    Unset(String),
    Append(String),
    Remove,
    DetachComment,
}

impl Patch {
    /// A patch for the global declaration that `target` starts with, or for a part of it.
    ///
    /// Steps are joined by `/`. Each is a name (`line`), an attribute (`@id`), one of XSD's own
    /// elements (`choice`), or one of those with a name or a position (`element[line]`,
    /// `choice[2]`). The whole may start with `{namespace}`.
    pub fn new(target: impl Into<String>) -> Self {
        Self {
            target: target.into(),
            changes: Vec::new(),
            span: Span::NOWHERE,
        }
    }

    /// Sets an XSD attribute of the target, such as `maxOccurs` or `type`.
    #[must_use]
    pub fn set(self, attribute: impl Into<String>, value: impl Into<String>) -> Self {
        self.with(Change::Set(attribute.into(), value.into()))
    }

    /// Takes an XSD attribute off the target.
    #[must_use]
    pub fn unset(self, attribute: impl Into<String>) -> Self {
        self.with(Change::Unset(attribute.into()))
    }

    /// Adds XSD, written with the prefixes of the target's file, as the target's last children.
    #[must_use]
    pub fn append(self, xsd: impl Into<String>) -> Self {
        self.with(Change::Append(xsd.into()))
    }

    /// Removes the target. An overlay can then declare a global one anew.
    #[must_use]
    pub fn remove(self) -> Self {
        self.with(Change::Remove)
    }

    /// Says that the comments which follow the target on its line are not about it.
    #[must_use]
    pub fn detach_comment(self) -> Self {
        self.with(Change::DetachComment)
    }

    /// Says where in the settings the patch is written.
    #[doc(hidden)]
    #[must_use]
    pub fn written_at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    fn with(mut self, change: Change) -> Self {
        self.changes.push(change);
        self
    }

    /// Looks for the target among the `published` files first, then among the `overlays`.
    pub(crate) fn apply(
        &self,
        loader: &mut Loader,
        published: &[FileId],
        overlays: &[FileId],
    ) -> Result<(), Diagnostic> {
        if self.changes.is_empty() {
            return Err(self.refuse("it names no change"));
        }
        let (published, overlays) = published_and_overlaid(loader, published, overlays);
        let mut names = Vec::new();
        for documents in [published, overlays] {
            let patched = self.apply_in(&documents, &mut names)?;
            if !patched.is_empty() {
                patched
                    .into_iter()
                    .for_each(|document| loader.replace(document));
                return Ok(());
            }
        }
        let first = Target::parse(&self.target).segments[0];
        let error = self.refuse(&format!("nothing global is called `{}`", first.written));
        Err(error.suggest(first.word, names.iter().map(String::as_str)))
    }

    /// Patches the global declaration in each document that has it, since copies of one schema must
    /// stay alike, and a name that is declared twice by mistake is for the resolver to report. Adds
    /// the declarations of the other documents to `names`.
    fn apply_in(
        &self,
        documents: &DocumentList,
        names: &mut Vec<String>,
    ) -> Result<Vec<Document>, Diagnostic> {
        let target = Target::parse(&self.target);
        let (mut patched, mut meant) = (Vec::new(), None);
        for (document, namespace) in documents {
            if target.namespace.is_some_and(|wanted| wanted != namespace) {
                continue;
            }
            let tree = document.parse()?;
            let globals: Vec<_> = parts(tree.root_element()).collect();
            let mut is_meant = |global| {
                let symbol = [namespace, symbol_space(global)].map(String::from);
                *meant.get_or_insert_with(|| symbol.clone()) == symbol
            };
            match target.segments[0].select(&globals)[..] {
                [] => names.extend(globals.into_iter().filter_map(label).map(String::from)),
                [global] if is_meant(global) => {
                    let node = self.descend(document, global, &target)?;
                    patched.push(self.change(document, node)?);
                }
                _ => return Err(self.ambiguous(target.segments[0].written)),
            }
        }
        Ok(patched)
    }

    fn descend<'n, 'i>(
        &self,
        document: &Document,
        mut node: Node<'n, 'i>,
        target: &Target,
    ) -> Result<Node<'n, 'i>, Diagnostic> {
        for segment in &target.segments[1..] {
            let candidates = below(node);
            let looked_in = document.span(start_tag(node));
            node = match segment.select(&candidates)[..] {
                [only] => only,
                [] => {
                    let names = candidates
                        .iter()
                        .map(|node| label(*node).unwrap_or(kind(*node)));
                    let error = self.refuse(&format!("there is no `{}`", segment.written));
                    return Err(error
                        .related(looked_in, "looked in here")
                        .suggest(segment.word, names));
                }
                _ => {
                    return Err(self
                        .ambiguous(segment.written)
                        .related(looked_in, "in here"));
                }
            };
        }
        Ok(node)
    }

    fn change(&self, document: &Document, node: Node) -> Result<Document, Diagnostic> {
        let refuse = |reason: &str| {
            self.refuse(reason)
                .related(document.span(start_tag(node)), "its target")
        };
        let mut edits = Vec::new();
        let mut appended = String::new();
        for change in &self.changes {
            match change {
                Change::Set(name, value) if node.attribute(name.as_str()) == Some(value) => {
                    return Err(refuse(&format!("`{name}` is `{value}` already")));
                }
                Change::Set(name, value) => edits.push(markup::set_attribute(node, name, value)),
                Change::Unset(name) => edits.push(
                    markup::remove_attribute(node, name)
                        .ok_or_else(|| refuse(&format!("there is no `{name}` to unset")))?,
                ),
                Change::Append(xsd) => appended += &format!("\n{xsd}\n"),
                Change::Remove => edits.push(markup::remove(node)),
                Change::DetachComment => {
                    let breaks = breaks_before_comments(&document.text, node);
                    if breaks.is_empty() {
                        return Err(refuse("no comment follows the target on its line"));
                    }
                    edits.extend(breaks);
                }
            }
        }
        if !appended.is_empty() {
            let end = format!("{appended}</{}>", markup::written_name(node));
            edits.push(markup::replace_end(node, &end));
        }
        let patched = document.edited(edits);
        patched.parse().map_err(|error| refuse(error.message()))?;
        Ok(patched)
    }

    fn refuse(&self, reason: &str) -> Diagnostic {
        let message = format!("the patch for `{}` does not apply: {reason}", self.target);
        Diagnostic::error("stale-patch", self.span, message)
    }

    fn ambiguous(&self, segment: &str) -> Diagnostic {
        self.refuse(&format!("`{segment}` could mean more than one thing"))
            .note("tell them apart as in `element[name]`, `choice[2]` or `{namespace}Name`")
    }
}

/// Line breaks that move the comments after the node, or after its start tag, off its line.
fn breaks_before_comments(text: &str, node: Node) -> Vec<Edit> {
    let mut ends = vec![start_tag(node).end, node.range().end];
    ends.dedup();
    ends.retain(|&end| {
        text[end..]
            .trim_start_matches([' ', '\t'])
            .starts_with("<!--")
    });
    ends.into_iter()
        .map(|end| Edit::insert(end, "\n"))
        .collect()
}
