//! Adds elements to the text of an archive's part, and removes them, so that each undoes the other.
//!
//! An element that loses its last child goes too, as an empty `<flags>` should. So where a child is
//! added to an empty element that was there before, a space inside a tag records how to restore it:
//!
//! | Before | After |
//! |---|---|
//! | `<flags/>` | `<flags><novelty/></flags >` |
//! | `<flags></flags>` | `<flags><novelty /></flags>` |

use std::io;
use std::ops::Range;

use xmlparser::{ElementEnd, Token, Tokenizer};

use super::splice::{Excerpt, refusal};

const XML_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Where an element stands in a text.
#[derive(Default)]
pub struct Element {
    pub name: String,
    /// From the start of its start tag to the end of its end tag.
    pub whole: Range<usize>,
    /// What is between the two tags; `None` for one that is written as `<name/>`.
    pub content: Option<Range<usize>>,
    pub children: Vec<Element>,
    has_attributes: bool,
}

impl Element {
    /// The element that `text` starts with. The archive's limit on depth bounds its nesting.
    pub fn scan(text: &str) -> io::Result<Self> {
        let mut open: Vec<Self> = Vec::new();
        for token in Tokenizer::from_fragment(text, 0..text.len()).map_while(Result::ok) {
            match (token, open.last_mut()) {
                (Token::ElementStart { local, span, .. }, _) => open.push(Self {
                    name: local.to_string(),
                    whole: span.range(),
                    ..Self::default()
                }),
                (Token::Attribute { .. }, Some(element)) => element.has_attributes = true,
                (
                    Token::ElementEnd {
                        end: ElementEnd::Open,
                        span,
                    },
                    Some(element),
                ) => {
                    element.content = Some(span.end()..span.end());
                }
                (Token::ElementEnd { span, .. }, Some(element)) => {
                    let mut element = std::mem::take(element);
                    element.whole.end = span.end();
                    element.content = element.content.map(|it| it.start..span.start());
                    open.pop();
                    match open.last_mut() {
                        Some(parent) => parent.children.push(element),
                        None => return Ok(element),
                    }
                }
                (_, None) => break,
                _ => {}
            }
        }
        Err(refusal(
            "a game is not written out where it stands, as with an entity",
        ))
    }

    /// This element and those that `path` leads through, as far as they exist.
    pub fn along(&self, path: &[&str]) -> Vec<&Self> {
        let mut chain = vec![self];
        for name in path {
            match chain[chain.len() - 1]
                .children
                .iter()
                .find(|it| it.name == *name)
            {
                Some(child) => chain.push(child),
                None => break,
            }
        }
        chain
    }

    fn start_tag<'t>(&self, text: &'t str) -> &'t str {
        &text[self.whole.start..self.content.as_ref().map_or(self.whole.end, |it| it.start)]
    }

    /// Its range with the indentation before it.
    fn indented(&self, text: &str) -> Range<usize> {
        text[..self.whole.start].trim_end_matches(XML_SPACE).len()..self.whole.end
    }

    /// Whether it is written as `<name/>` once it is empty, since it can never be removed.
    fn must_stay(&self) -> bool {
        self.has_attributes || self.name == "info"
    }
}

/// Where among its siblings a new element goes.
pub enum Order {
    First,
    Last,
}

/// Adds `child`, which is one element, indented like its neighbour.
pub fn add(excerpt: &mut Excerpt, parent: &Element, child: &str, order: Order) {
    let text = excerpt.text();
    let indent = |it: &Element| &text[it.indented(text).start..it.whole.start];
    let (range, new) = match (&parent.content, &parent.children[..], order) {
        (None, ..) => {
            let (name, space) = (&parent.name, if parent.must_stay() { "" } else { " " });
            (
                parent.whole.end - "/>".len()..parent.whole.end,
                format!(">{child}</{name}{space}>"),
            )
        }
        (Some(content), [], _) => {
            let name_end = child.find(['/', '>']).unwrap_or(0);
            let (start, rest) = child.split_at(name_end);
            (content.start..content.start, format!("{start} {rest}"))
        }
        (Some(content), [first, ..], Order::First) => (
            content.start..content.start,
            format!("{}{child}", indent(first)),
        ),
        (Some(_), [.., last], Order::Last) => (
            last.whole.end..last.whole.end,
            format!("{}{child}", indent(last)),
        ),
    };
    excerpt.replace(range, &new);
}

/// Removes the last element of `chain`, in which each is a child of the one before, and then those
/// that this leaves empty. With `keeps_parent`, its parent stays even so.
pub fn remove(excerpt: &mut Excerpt, chain: &[&Element], keeps_parent: bool) {
    let [.., parent, child] = chain else {
        return;
    };
    let (text, content) = (excerpt.text(), parent.content.clone().unwrap_or_default());
    let is_alone = text[content.clone()].trim_matches(XML_SPACE).len() == child.whole.len();
    let is_spaced = |tag: &str| tag.trim_end_matches(['/', '>']).ends_with(' ');
    let was_self_closed = parent.must_stay() || is_spaced(&text[content.end..parent.whole.end]);
    if !is_alone || is_spaced(child.start_tag(text)) {
        excerpt.replace(child.indented(text), "");
    } else if was_self_closed || keeps_parent {
        excerpt.replace(content.start - ">".len()..parent.whole.end, "/>");
    } else {
        remove(excerpt, &chain[..chain.len() - 1], false);
    }
}
