//! Paths such as `Order/sequence/line` or `Order/@id`, which name one element of a schema document.

use roxmltree::Node;

use crate::input::markup::{kind, parts};

pub(super) struct Target<'a> {
    pub namespace: Option<&'a str>,
    /// Never empty.
    pub segments: Vec<Segment<'a>>,
}

/// `word`, `@name`, `kind[name]` or `kind[number]`.
#[derive(Clone, Copy)]
pub(super) struct Segment<'a> {
    pub written: &'a str,
    kind: Option<&'a str>,
    pub word: &'a str,
}

impl<'a> Target<'a> {
    pub fn parse(text: &'a str) -> Self {
        let qualified = text.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (namespace, path) = qualified.map_or((None, text), |(name, path)| (Some(name), path));
        let mut bracketed = false;
        let segments = path.split(|character| {
            bracketed = character == '[' || (bracketed && character != ']');
            character == '/' && !bracketed
        });
        Self {
            namespace,
            segments: segments.map(Segment::parse).collect(),
        }
    }
}

impl<'a> Segment<'a> {
    fn parse(written: &'a str) -> Self {
        let bracketed = written
            .strip_suffix(']')
            .and_then(|rest| rest.split_once('['));
        let (kind, word) = match (written.strip_prefix('@'), bracketed) {
            (Some(name), _) => (Some("attribute"), name),
            (None, Some((kind, word))) => (Some(kind), word),
            (None, None) => (None, written),
        };
        Self {
            written,
            kind,
            word,
        }
    }

    /// The best matches among `candidates`: by name, or else by kind or by position.
    pub fn select<'n, 'i>(self, candidates: &[Node<'n, 'i>]) -> Vec<Node<'n, 'i>> {
        let of_kind = |wanted: Option<&'a str>| {
            let fits = move |node: &Node| wanted.is_none_or(|wanted| kind(*node) == wanted);
            candidates.iter().copied().filter(fits)
        };
        let named: Vec<_> = of_kind(self.kind)
            .filter(|node| label(*node) == Some(self.word))
            .collect();
        match (self.kind, self.word.parse::<usize>()) {
            _ if !named.is_empty() => named,
            (None, _) => of_kind(Some(self.word)).collect(),
            (Some(_), Ok(number @ 1..)) => of_kind(self.kind).skip(number - 1).take(1).collect(),
            (Some(_), _) => Vec::new(),
        }
    }
}

/// The word by which a segment can select the node.
pub(super) fn label<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    ["name", "ref", "value"]
        .iter()
        .find_map(|attribute| node.attribute(*attribute))
}

/// The nodes that the segment after `node` chooses from. These are all below it, except those
/// inside other named declarations.
pub(super) fn below<'n, 'i>(node: Node<'n, 'i>) -> Vec<Node<'n, 'i>> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = parts(node).rev().collect();
    while let Some(next) = pending.pop() {
        found.push(next);
        if !next.has_attribute("name") {
            pending.extend(parts(next).rev());
        }
    }
    found
}
