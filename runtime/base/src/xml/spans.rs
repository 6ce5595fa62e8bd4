//! Where the markup of a well-formed document stands in its text, for those who edit that text.

use std::ops::Range;

use super::doctype::Doctype;
use super::entities::Entities;
use super::scanner::{NameSpan, Scan, Scanner};
use crate::Limits;

/// The elements, comments and instructions of a document, in order. What an entity holds is not seen.
pub struct Spans<'t> {
    pub text: &'t str,
    pub nodes: Vec<Node>,
    attributes: Vec<AttributeSpan>,
}

pub struct Node {
    pub whole: Range<usize>,
    /// Empty for a comment or an instruction.
    name: NameSpan,
    attributes: Range<usize>,
    /// What stands between its tags; `None` for `<a/>`.
    pub content: Option<Range<usize>>,
    /// The node after its last descendant.
    end: usize,
}

pub struct AttributeSpan {
    /// With the white space before it.
    pub whole: Range<usize>,
    name: NameSpan,
    /// Without its quotes.
    pub value: Range<usize>,
    /// The namespace, if this attribute declares one.
    pub declares: Option<String>,
}

impl Node {
    pub fn is_element(&self) -> bool {
        !self.name.whole().is_empty()
    }
}

impl<'t> Spans<'t> {
    /// `None` if the text is not well-formed after all.
    pub fn of(text: &'t str, limits: &Limits) -> Option<Self> {
        let mut spans = Self {
            text,
            nodes: Vec::new(),
            attributes: Vec::new(),
        };
        let mut doctype = Doctype::new(Entities::new(limits.entity_expansion));
        doctype.entities.xml_1_1 = true;
        spans.scan(&mut doctype).ok().map(|()| spans)
    }

    fn scan(&mut self, doctype: &mut Doctype) -> Scan<()> {
        let (mut scanner, mut open) = (Scanner::new(self.text, 0), Vec::new());
        while let Some(distance) = memchr::memchr(b'<', &self.text.as_bytes()[scanner.at..]) {
            scanner.at += distance;
            let start = scanner.at;
            let mut node = Node {
                whole: start..start,
                name: NameSpan::default(),
                attributes: 0..0,
                content: None,
                end: self.nodes.len() + 1,
            };
            if scanner.eat("</")? {
                scanner.until(">")?;
                self.close(open.pop(), start..scanner.at);
                continue;
            } else if scanner.eat("<![CDATA[")? {
                scanner.until("]]>")?;
                continue;
            } else if scanner.eat("<!DOCTYPE")? {
                doctype.read(&mut scanner)?;
            } else if scanner.eat("<!--")? {
                scanner.until("-->")?;
            } else if scanner.eat("<?")? {
                scanner.until("?>")?;
            } else {
                self.start_tag(&mut scanner, &mut node, doctype)?;
                open.extend(node.content.is_some().then_some(self.nodes.len()));
            }
            node.whole.end = scanner.at;
            self.nodes.push(node);
        }
        Ok(())
    }

    fn start_tag(
        &mut self,
        scanner: &mut Scanner,
        node: &mut Node,
        doctype: &mut Doctype,
    ) -> Scan<()> {
        scanner.at += 1;
        node.name = scanner.qualified_name()?;
        let first = self.attributes.len();
        loop {
            let start = scanner.at;
            pass_space(scanner)?;
            if matches!(scanner.peek()?, b'>' | b'/') {
                break;
            }
            let name = scanner.qualified_name()?;
            pass_space(scanner)?;
            scanner.expect(b'=')?;
            pass_space(scanner)?;
            let mut at_value = *scanner;
            let length = scanner.literal()?.len();
            let mut declares = None;
            if &self.text[name.whole()] == "xmlns" || &self.text[name.prefix()] == "xmlns" {
                let quote = at_value.quote()?;
                doctype.entities.attribute_value(
                    &mut at_value,
                    quote,
                    declares.insert(String::new()),
                )?;
            }
            let (whole, value) = (start..scanner.at, scanner.at - 1 - length..scanner.at - 1);
            self.attributes.push(AttributeSpan {
                whole,
                name,
                value,
                declares,
            });
        }
        node.attributes = first..self.attributes.len();
        let is_empty = scanner.eat("/")?;
        scanner.expect(b'>')?;
        node.content = (!is_empty).then_some(scanner.at..scanner.at);
        Ok(())
    }

    fn close(&mut self, element: Option<usize>, end_tag: Range<usize>) {
        let end = self.nodes.len();
        if let Some(node) = element.map(|element| &mut self.nodes[element]) {
            node.content = Some(node.whole.end..end_tag.start);
            (node.whole.end, node.end) = (end_tag.end, end);
        }
    }

    /// The elements, comments and instructions directly inside an element.
    pub fn children(&self, element: usize) -> impl Iterator<Item = usize> {
        let within = move |&node: &usize| node < self.nodes[element].end;
        std::iter::successors(Some(element + 1).filter(within), move |&node| {
            Some(self.nodes[node].end).filter(within)
        })
    }

    /// The elements that hold `node`, outermost first.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        (0..node).filter(move |&outer| self.nodes[outer].end > node)
    }

    pub fn attributes(&self, element: usize) -> &[AttributeSpan] {
        &self.attributes[self.nodes[element].attributes.clone()]
    }

    /// The offset after an element's last attribute, or else after its name.
    pub fn after_attributes(&self, element: usize) -> usize {
        let last = self.attributes(element).last();
        last.map_or(self.nodes[element].name.end, |last| last.whole.end)
    }

    /// The name of an element as it is written.
    pub fn written_name(&self, element: usize) -> &'t str {
        &self.text[self.nodes[element].name.whole()]
    }

    /// The prefix and the local name.
    pub fn element_name(&self, element: usize) -> (&'t str, &'t str) {
        self.parts(self.nodes[element].name)
    }

    pub fn attribute_name(&self, attribute: &AttributeSpan) -> (&'t str, &'t str) {
        self.parts(attribute.name)
    }

    fn parts(&self, name: NameSpan) -> (&'t str, &'t str) {
        (&self.text[name.prefix()], &self.text[name.local..name.end])
    }

    /// The prefixes that an element declares, and their namespaces.
    pub fn declarations(&self, element: usize) -> impl Iterator<Item = (&'t str, &str)> {
        self.attributes(element).iter().filter_map(|attribute| {
            let (prefix, local) = self.attribute_name(attribute);
            Some((
                if prefix.is_empty() { "" } else { local },
                attribute.declares.as_deref()?,
            ))
        })
    }
}

/// The text still has its own line ends, of which XML 1.1 has two more.
fn pass_space(scanner: &mut Scanner) -> Scan<()> {
    scanner.spaces()?;
    while scanner.eat_any(&["\u{85}", "\u{2028}"])? {
        scanner.spaces()?;
    }
    Ok(())
}
