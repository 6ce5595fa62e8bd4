//! The pull reader: its state, and what it tells of the last token.

mod content;
mod plain;
mod prolog;
mod several;
mod window;

use std::ops::Range;

use super::Namespaces;
use super::doctype::Doctype;
use super::entities::{Entities, Entity};
use super::open::OpenElements;
use super::position::{Locator, Origins, Position};
use super::scanner::NameSpan;
use super::tag::Tag;
use crate::Limits;
use crate::limits::USUAL_COUNT;
pub use plain::{Markup, PlainName, TagEnd};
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
        &self.source[self.span.prefix()]
    }

    #[inline]
    pub fn local(self) -> &'r str {
        &self.source[self.span.local..self.span.end]
    }
}

pub struct Reader {
    xml_1_1: bool,
    limits: Limits,
    /// A tag or text of up to this many bytes is within every limit on size.
    plain_size: usize,
    state: State,
    /// The part of the document at hand, or the text of the entity being expanded.
    window: String,
    at: usize,
    locator: Locator,
    origins: Origins,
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
        Self {
            xml_1_1: false,
            limits: limits.clone(),
            plain_size: (limits.name_size.min(limits.text_size))
                .min(limits.attribute_size.min(limits.attribute_count))
                .min(limits.digits),
            state: State::Declaration,
            window: String::new(),
            at: 0,
            locator: Locator::new(Position::START),
            origins: Origins::default(),
            is_one_of_several: false,
            sameness: Default::default(),
            suspended: Vec::new(),
            floor: 0,
            doctype: Doctype::new(Entities::new(limits.entity_expansion)),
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

    pub fn set_origins(&mut self, origins: Origins) {
        self.origins = origins;
    }

    /// The part of the document at hand.
    #[inline]
    pub fn window(&self) -> &str {
        &self.window
    }

    /// The name in the last start tag.
    #[inline]
    pub fn name(&self) -> RawName<'_> {
        RawName {
            source: &self.window,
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
            source: attribute.source(&self.window, &self.tag.decoded),
            span: attribute.name,
            binding: attribute.binding,
        };
        (name, attribute.value(&self.window, &self.tag.decoded))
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
            false => &self.window[self.text.clone()],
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
        matches!(
            self.doctype.entities.declared.get(name),
            Some(Entity::Unparsed)
        )
    }

    pub fn unparsed_entities(&self) -> impl Iterator<Item = &str> {
        let names = self.doctype.entities.declared.keys().map(String::as_str);
        names.filter(|name| self.is_unparsed_entity(name))
    }

    pub fn position(&self, mark: Mark) -> Position {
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
