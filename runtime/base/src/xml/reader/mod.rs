//! The pull reader: its state, and what it tells of the last token.

mod content;
mod plain;
mod plain_attributes;
mod prolog;
mod replay;
mod several;
mod window;

use std::ops::Range;

use super::doctype::Doctype;
use super::entities::{Entities, Entity};
use super::open::OpenElements;
use super::scanner::{NameSpan, Scanner};
use super::tag::Tag;
use super::text_mends::TextMends;
use super::window::Window;
use super::{Aside, Namespaces};
use crate::chars::part;
use crate::limits::USUAL_COUNT;
use crate::position::{Locator, Position};
use crate::tree::{Prolog, Span};
use crate::{Error, Limits, ReadOptions};
pub use plain::Markup;
pub use plain_attributes::{InTag, PlainName, PlainText, TagEnd};
use replay::Replay;
pub use replay::StandIns;
use window::Suspended;

/// What a document consists of, once comments, references and the like are dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A start tag, or the start of an empty-element tag.
    Start,
    /// A piece of text. One run of text may come in several pieces.
    Text,
    /// An end tag, or the end of an empty-element tag.
    End,
    /// The end of the document.
    Eof,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Content,
    /// An empty-element tag has given its start and not yet its end.
    EmptyElement,
    Declaration,
    Prolog,
    Epilog,
    Failed,
    /// The tokens come from a tree.
    Tree,
}

/// A comment or an instruction that the reader has passed.
pub struct FoundAside {
    pub aside: Aside,
    pub position: Position,
    pub span: Option<Range<usize>>,
}

/// A place in the document that an error can point to.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    /// The last start tag.
    StartTag,
    /// An attribute of the last start tag.
    Attribute(usize),
    /// The last token.
    Token,
}

/// The name of an element or attribute as the document has it.
#[derive(Clone, Copy)]
pub struct RawName<'r> {
    source: &'r str,
    span: NameSpan,
    /// Its namespace, for [`Namespaces::bound`] and [`Namespaces::number`].
    pub binding: usize,
}

impl<'r> RawName<'r> {
    #[inline]
    pub fn prefix(self) -> &'r str {
        part(self.source, self.span.prefix())
    }

    #[inline]
    pub fn local(self) -> &'r str {
        part(self.source, self.span.local..self.span.end)
    }
}

pub struct Reader {
    xml_1_1: bool,
    limits: Limits,
    /// A tag or text of up to this many bytes is within every limit on size.
    plain_size: usize,
    /// The limit on depth, or 0 while a DOCTYPE has a say in what attributes a tag has.
    plain_depth: usize,
    state: State,
    /// The part of the document at hand, or the text of the entity being expanded.
    window: Window,
    at: usize,
    locator: Locator,
    /// The bytes before the window.
    passed: usize,
    replay: Option<Box<Replay>>,
    keeps_asides: bool,
    asides: Vec<FoundAside>,
    /// Whether another document may follow this one.
    is_one_of_several: bool,
    sameness: several::Sameness,
    /// The windows that references to entities have interrupted.
    suspended: Vec<Suspended>,
    /// The elements that were open when the window's entity began; it may not close them.
    floor: usize,
    doctype: Doctype,
    open: OpenElements,
    namespaces: Namespaces,
    tag: Tag,
    /// The last start tag's position, if the window has moved past it.
    tag_position: Position,
    token_start: usize,
    /// The last text; when it is empty, the character in `character`.
    text: Range<usize>,
    character: String,
}

impl Reader {
    pub fn new(limits: &Limits) -> Self {
        Self::with_entities(limits, Entities::new(limits.entity_expansion))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_entities(limits: &Limits, entities: Entities) -> Self {
        Self {
            xml_1_1: false,
            limits: limits.clone(),
            plain_size: (limits.name_size.min(limits.text_size))
                .min(limits.attribute_size.min(limits.attribute_count))
                .min(limits.digits),
            plain_depth: limits.depth,
            state: State::Declaration,
            window: Window::new(),
            at: 0,
            locator: Locator::new(Position::START),
            passed: 0,
            replay: None,
            keeps_asides: false,
            asides: Vec::new(),
            is_one_of_several: false,
            sameness: Default::default(),
            suspended: Vec::new(),
            floor: 0,
            doctype: Doctype::new(entities),
            open: OpenElements::new(),
            namespaces: Namespaces::new(),
            tag: Tag {
                attributes: Vec::with_capacity(USUAL_COUNT),
                ..Tag::default()
            },
            tag_position: Position::START,
            token_start: 0,
            text: 0..0,
            character: String::new(),
        }
    }

    /// Like [`Reader::new`], with the entities that the options supply and the faults that they forgive.
    pub fn with_options(options: &ReadOptions) -> Self {
        let mut entities = Entities::new(options.limits.entity_expansion);
        entities.unread.clone_from(&options.entities);
        entities.mends = TextMends::new(options.mend_text.then_some(options.limits.errors));
        Self::with_entities(&options.limits, entities)
    }

    /// The notes on the text that has been mended since the last call.
    pub fn take_notes(&mut self) -> Vec<Error> {
        if !self.doctype.entities.mends.are_on() {
            return Vec::new();
        }
        self.locate_mends();
        let end = self.position_at(self.at);
        self.doctype.entities.mends.take(end)
    }

    fn locate_mends(&mut self) {
        let position = |offset| self.locator.find(&self.window, offset);
        self.doctype.entities.mends.locate(position);
    }

    /// Says whether to keep the comments and instructions from now on, and gives the last answer.
    pub fn keep_asides(&mut self, keeps: bool) -> bool {
        std::mem::replace(&mut self.keeps_asides, keeps)
    }

    /// Those that have been kept since the last call.
    pub fn take_asides(&mut self) -> Vec<FoundAside> {
        std::mem::take(&mut self.asides)
    }

    /// Keeps the comment or instruction that runs from the current offset to `end`, if it is wanted.
    fn found_aside(&mut self, end: usize) {
        if self.keeps_asides {
            self.asides.push(FoundAside {
                aside: Aside::of_markup(&self.window[self.at..end]),
                position: self.position_at(self.at),
                span: self.span(self.at..end),
            });
        }
    }

    /// A range of the window as one of the whole text. `None` within an entity.
    fn span(&self, range: Range<usize>) -> Option<Range<usize>> {
        (self.suspended.is_empty()).then(|| self.passed + range.start..self.passed + range.end)
    }

    /// Where the last tag stands in the whole text.
    pub(super) fn token_span(&self) -> Option<Range<usize>> {
        self.span(self.token_start..self.at)
    }

    /// `None` also for a default from the DOCTYPE.
    pub(super) fn attribute_span(&self, index: usize) -> Option<Span> {
        let attribute = Some(&self.tag.attributes[index]).filter(|own| !own.implied)?;
        let mut scanner = Scanner::new(&self.window, attribute.name.end);
        scanner.equals().ok()?;
        let start = scanner.at + 1;
        scanner.literal().ok()?;
        Some(Span {
            whole: self.span(attribute.name.start..scanner.at)?,
            inner: self.span(start..scanner.at - 1)?,
        })
    }

    /// The text that ranges point into: the part of the document at hand, and some padding.
    #[inline]
    pub fn window(&self) -> &str {
        self.window.padded()
    }

    /// The name in the last start tag.
    #[inline]
    pub fn name(&self) -> RawName<'_> {
        RawName {
            source: self.window(),
            span: self.tag.name,
            binding: self.tag.binding,
        }
    }

    /// The attributes of the last start tag, without namespace declarations.
    #[inline]
    pub fn attribute_count(&self) -> usize {
        self.tag.attributes.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn attribute(&self, index: usize) -> (RawName<'_>, &str) {
        let attribute = &self.tag.attributes[index];
        let name = RawName {
            source: attribute.source(self.window(), &self.tag.decoded),
            span: attribute.name,
            binding: attribute.binding,
        };
        (name, attribute.value(self.window(), &self.tag.decoded))
    }

    #[inline]
    pub fn attribute_namespace(&self, index: usize) -> &str {
        self.namespaces.bound(self.tag.attributes[index].binding)
    }

    /// False if the last start tag has no prefixed attribute and declares no namespace.
    #[inline]
    pub fn may_have_qualified_attributes(&self) -> bool {
        self.tag.qualified
    }

    /// The text of the last [`Event::Text`].
    #[inline]
    pub fn text(&self) -> &str {
        match self.text.is_empty() {
            true => &self.character,
            false => part(self.window(), self.text.clone()),
        }
    }

    /// After a start or end tag, the prefixes in scope for its element.
    #[inline]
    pub fn namespaces(&self) -> &Namespaces {
        &self.namespaces
    }

    pub fn namespaces_mut(&mut self) -> &mut Namespaces {
        &mut self.namespaces
    }

    pub fn xml_1_1(&self) -> bool {
        self.xml_1_1
    }

    pub fn doctype(&self) -> Option<&str> {
        self.doctype.text.as_deref()
    }

    pub fn is_unparsed_entity(&self, name: &str) -> bool {
        let Some(replay) = &self.replay else {
            return matches!(
                self.doctype.entities.declared.get(name),
                Some(Entity::Unparsed)
            );
        };
        let all = &replay.tree.prolog.unparsed_entities;
        all.binary_search_by_key(&name, String::as_str).is_ok()
    }

    /// What has stood before the root.
    pub fn prolog(&self) -> Prolog {
        if let Some(replay) = &self.replay {
            return replay.tree.prolog.clone();
        }
        let entities = self.doctype.entities.declared.keys();
        let unparsed = entities.filter(|name| self.is_unparsed_entity(name));
        let mut unparsed_entities: Vec<String> = unparsed.cloned().collect();
        unparsed_entities.sort_unstable();
        let [mut defaults, mut ids, mut id_references] = [const { Vec::new() }; 3];
        for (element, list) in &self.doctype.attribute_lists {
            let of_element = |attribute: &String| (element.clone(), attribute.clone());
            defaults.extend(list.defaults.iter().map(|(name, _)| of_element(name)));
            ids.extend(list.ids[0].iter().map(of_element));
            id_references.extend(list.ids[1].iter().map(of_element));
        }
        Prolog {
            xml_1_1: self.xml_1_1,
            doctype: self.doctype.text.clone(),
            unparsed_entities,
            defaults,
            ids,
            id_references,
        }
    }

    pub fn position(&self, mark: Mark) -> Position {
        if let Some(replay) = &self.replay {
            return replay.position(mark);
        }
        match mark {
            Mark::Token => self.position_at(self.token_start),
            Mark::Attribute(index) => {
                self.position_at(self.tag.offset(&self.tag.attributes[index]))
            }
            Mark::StartTag => match self.tag.name.start.checked_sub(1) {
                Some(offset) => self.position_at(offset),
                None => self.tag_position,
            },
        }
    }
}
