//! Cuts a page down to its declarations, and makes them well-formed.

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use xsdc_engine::names::XSD_NAMESPACE;

use super::tag::{self, TagName, Typo, Unreadable, WrittenTag};
use crate::Diagnostic;
use crate::diagnostic::Repair;
use crate::input::{Document, Edit, markup};
use crate::repair_log::Log;

/// Returns `None` if the page declares nothing. Declarations that cannot be read are logged.
pub(super) fn declarations(page: &Document, log: &mut Log) -> Option<Document> {
    let text = page.text.as_str();
    let mut lifter = Lifter {
        page,
        text,
        log,
        prefixes: tag::xsd_prefixes(text),
        last_comment_end: text.rfind("-->").unwrap_or(0),
        mentioned: HashSet::default(),
        schema: None,
        edits: Vec::new(),
        typos: Vec::new(),
        kept: 0,
    };
    let reported = lifter.log.found.len();
    let mut at = 0;
    while let Some(found) = text[at..].find('<') {
        at = lifter.in_prose(at + found);
    }
    let empty = lifter.kept == 0 && lifter.schema.is_none() && lifter.log.found.len() == reported;
    (!empty).then(|| lifter.finish())
}

struct Lifter<'a, 'log> {
    page: &'a Document,
    text: &'a str,
    log: &'a mut Log<'log>,
    prefixes: BTreeSet<&'a str>,
    last_comment_end: usize,
    /// The tags that the prose has spoken of since the last declaration.
    mentioned: HashSet<&'a str>,
    /// The page's own `xs:schema` tag.
    schema: Option<WrittenTag<'a>>,
    edits: Vec<Edit>,
    /// Those of the declaration being read.
    typos: Vec<Typo>,
    /// The end of the last declaration.
    kept: usize,
}

/// An element whose end tag has not come yet.
struct OpenElement<'a> {
    name: &'a str,
    tag: Range<usize>,
    /// For each name, the tag of the last child that ended in `/>`.
    empty_children: HashMap<&'a str, Range<usize>>,
}

impl<'a> Lifter<'a, '_> {
    fn xsd_name(&self, at: usize) -> Option<TagName<'a>> {
        tag::name_at(&self.text[at..]).filter(|name| self.prefixes.contains(name.prefix))
    }

    fn after_comment(&self, at: usize) -> Option<usize> {
        let inside = at + "<!--".len();
        let closed = self.text[at..].starts_with("<!--") && inside <= self.last_comment_end;
        closed.then(|| self.after("-->", inside))?
    }

    fn after(&self, mark: &str, at: usize) -> Option<usize> {
        Some(at + self.text[at..].find(mark)? + mark.len())
    }

    /// Passes over comments, and the characters in `spaces`.
    fn after_blanks(&self, mut at: usize, spaces: &[char]) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_start_matches(spaces).len();
            match self.after_comment(at) {
                Some(end) => at = end,
                None => return at,
            }
        }
    }

    fn next_markup(&self, at: usize) -> usize {
        self.after_blanks(at, &[' ', '\t', '\r', '\n'])
    }

    /// Deals with a `<` between declarations, and returns where to go on.
    fn in_prose(&mut self, at: usize) -> usize {
        let Some(name) = self.xsd_name(at) else {
            return self.after_comment(at).unwrap_or(at + 1);
        };
        let declares = tag::is_global(name.local) || name.local == "schema";
        if (name.prefix.is_empty() && !declares) || self.is_mention(at, name) {
            return at + 1;
        }
        let outcome = WrittenTag::read(self.text, at, name).and_then(|tag| match name.local {
            "schema" => self.schema_tag(tag),
            _ if declares && !name.closing => self.declaration(tag),
            _ => Err(Unreadable {
                place: tag.range,
                message: format!("this `{}` stands outside any declaration", name.written),
            }),
        });
        outcome.unwrap_or_else(|Unreadable { place, message }| {
            let resume = place.end.max(at + 1);
            self.typos.clear();
            self.log.found.push(Diagnostic::error(
                "fragment-syntax",
                self.page.span(place),
                message,
            ));
            self.next_declaration(resume)
        })
    }

    /// Whether the prose only speaks of a tag, as in "an <xs:choice> holds".
    fn is_mention(&mut self, at: usize, name: TagName<'a>) -> bool {
        if name.closing {
            return self.mentioned.contains(name.written);
        }
        let rest = self.text[at + name.length..].trim_start_matches([' ', '/']);
        let bare = rest.starts_with('>');
        let alone = bare
            && self
                .xsd_name(self.next_markup(self.text.len() - rest.len() + 1))
                .is_none();
        if alone {
            self.mentioned.insert(name.written);
        }
        alone
    }

    /// After an error: the next tag that can only begin a global declaration.
    fn next_declaration(&self, from: usize) -> usize {
        let begins = |&at: &usize| {
            self.xsd_name(at).is_some_and(|name| {
                matches!(
                    name.local,
                    "complexType" | "simpleType" | "group" | "attributeGroup"
                ) && self.text[at + name.length..]
                    .trim_start()
                    .starts_with("name")
            })
        };
        let mut tags = self.text[from..]
            .match_indices('<')
            .map(|(offset, _)| from + offset);
        tags.find(begins).unwrap_or(self.text.len())
    }

    fn schema_tag(&mut self, mut tag: WrittenTag<'a>) -> Result<usize, Unreadable> {
        let end = tag.range.end;
        match &self.schema {
            _ if tag.name.closing => {}
            Some(first) if first.attributes != tag.attributes => {
                let message = "a page can hold only one kind of `schema` tag".into();
                return Err(Unreadable {
                    place: tag.range,
                    message,
                });
            }
            Some(_) => {}
            None => {
                self.typos.append(&mut tag.typos);
                // The tag is written anew from its attributes, so the edits are not needed.
                self.log_typos("schema");
                self.schema = Some(tag);
            }
        }
        Ok(end)
    }

    fn declaration(&mut self, mut tag: WrittenTag<'a>) -> Result<usize, Unreadable> {
        let start = tag.range.start;
        let subject = tag.attribute("name").unwrap_or(tag.name.written);
        let mut open = Vec::new();
        let mut prefixes = Vec::new();
        let end = loop {
            if tag.name.prefix.is_empty() {
                let name_start = tag.range.start + tag.name.length - tag.name.written.len();
                prefixes.push(Edit::insert(name_start, "xs:"));
            }
            self.typos.append(&mut tag.typos);
            let end = match tag.name.closing {
                true => self.end_tag(&tag, &mut open)?,
                false => self.start_tag(&tag, &mut open),
            };
            let Some(innermost) = open.last() else {
                break end;
            };
            let at = self.next_markup(end);
            let name = self.xsd_name(at).ok_or_else(|| Unreadable {
                place: at..at,
                message: format!(
                    "expected more XSD or `</{}>` in `{subject}`",
                    innermost.name
                ),
            })?;
            tag = WrittenTag::read(self.text, at, name)?;
        };
        let edits = self.log_typos(subject);
        self.edits.push(Edit::replace(self.kept..start, "\n"));
        self.edits.extend(edits.into_iter().chain(prefixes));
        self.mentioned.clear();
        self.kept = self.after_blanks(end, &[' ', '\t']);
        Ok(self.kept)
    }

    fn log_typos(&mut self, subject: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        for typo in self.typos.drain(..) {
            let span = self.page.span(typo.place);
            self.log
                .repair(typo.rule, span, subject, &typo.defect, typo.reading);
            edits.extend(typo.edits);
        }
        edits
    }

    /// Returns where the next tag may begin.
    fn start_tag(&mut self, tag: &WrittenTag<'a>, open: &mut Vec<OpenElement<'a>>) -> usize {
        let (name, end) = (tag.name.written, tag.range.end);
        if tag.empty {
            if let Some(parent) = open.last_mut() {
                parent.empty_children.insert(name, tag.range.clone());
            }
            return end;
        }
        let free_text = matches!(tag.name.local, "documentation" | "appinfo");
        if !free_text && self.lacks_slash(tag) {
            self.typos.push(Typo {
                rule: Repair::MissingSlash,
                place: tag.range.clone(),
                defect: format!("has an `{name}` that is never closed"),
                reading: "read as an empty element, ending in `/>`",
                edits: vec![Edit::insert(end - 1, "/")],
            });
            return end;
        }
        let empty_children = HashMap::default();
        open.push(OpenElement {
            name,
            tag: tag.range.clone(),
            empty_children,
        });
        match free_text {
            true => self.text[end..]
                .find(&format!("</{name}"))
                .map_or(self.text.len(), |at| end + at),
            false => end,
        }
    }

    /// Whether what follows a start tag shows that it was meant to be empty.
    fn lacks_slash(&self, tag: &WrittenTag) -> bool {
        let refers = ["type", "ref", "base", "memberTypes", "itemType"];
        let refers = refers.iter().any(|name| tag.attribute(name).is_some());
        let Some(next) = self.xsd_name(self.next_markup(tag.range.end)) else {
            return refers && matches!(tag.name.local, "element" | "attribute");
        };
        if next.closing {
            return next.written != tag.name.written;
        }
        match (tag.name.local, next.local) {
            (_, "annotation") | ("element", "unique" | "key" | "keyref") => false,
            ("element" | "attribute" | "list", "simpleType" | "complexType") => refers,
            ("union", child) => child != "simpleType",
            ("group" | "attributeGroup", _) => refers,
            ("element" | "attribute" | "list" | "any" | "anyAttribute", _) => true,
            ("include" | "import" | "notation" | "selector" | "field", _) => true,
            (local, _) => markup::is_facet(local),
        }
    }

    fn end_tag(
        &mut self,
        tag: &WrittenTag,
        open: &mut Vec<OpenElement>,
    ) -> Result<usize, Unreadable> {
        let name = tag.name.written;
        let Some(mut innermost) = open.pop().filter(|innermost| innermost.name != name) else {
            return Ok(tag.range.end);
        };
        let Some(early) = innermost.empty_children.remove(name) else {
            let message = format!("this `{}` is still open at `</{name}>`", innermost.name);
            return Err(Unreadable {
                place: innermost.tag,
                message,
            });
        };
        open.push(innermost);
        self.typos.push(Typo {
            rule: Repair::ClosedTwice,
            place: early.clone(),
            defect: format!("closes an `{name}` both with `/>` and with an end tag"),
            reading: "read as lasting up to the end tag",
            edits: vec![Edit::remove(early.end - 2..early.end - 1)],
        });
        Ok(tag.range.end)
    }

    /// Puts the declarations in a `schema` element that binds the page's prefixes.
    fn finish(mut self) -> Document {
        let mut attributes = self.schema.map(|tag| tag.attributes).unwrap_or_default();
        let prefixes = self
            .prefixes
            .into_iter()
            .chain(["xs", "xsd"])
            .filter(|prefix| !prefix.is_empty());
        let bindings: BTreeSet<_> = prefixes
            .filter(|prefix| *prefix == "xs" || self.text.contains(&format!("{prefix}:")))
            .map(|prefix| format!("xmlns:{prefix}"))
            .collect();
        attributes.retain(|(name, _)| !bindings.contains(*name));
        attributes.extend(bindings.iter().map(|name| (name.as_str(), XSD_NAMESPACE)));
        let written = attributes
            .iter()
            .map(|(name, value)| format!(" {name}=\"{}\"", value.replace('"', "&quot;")));
        let start = format!("<xs:schema{}>", written.collect::<String>());
        self.edits.insert(0, Edit::insert(0, start));
        self.edits.push(Edit::replace(
            self.kept..self.text.len(),
            "\n</xs:schema>\n",
        ));
        self.page.edited(self.edits)
    }
}
