//! A tree as the reader's second source.
//!
//! Each node is put where the reader keeps a token of text, so that those who ask about the last
//! token cannot tell the two sources apart.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Event, FoundAside, Mark, Reader, State};
use crate::limits::{exceeded, too_deep};
use crate::names::XMLNS_NAMESPACE;
use crate::position::Position;
use crate::tree::{DOCUMENT, Kind, NodeId, Tree};
use crate::xml::escape::check_characters;
use crate::xml::ill_formed;
use crate::xml::scanner::{NameSpan, Scan, Stop};
use crate::xml::tag::RawAttribute;
use crate::{Error, Limits, chars};

/// What to read in place of some of a tree's nodes and values.
#[derive(Debug, Clone, Default)]
pub struct StandIns {
    /// Where this ends, each node is read itself.
    nodes: Vec<NodeId>,
    pub values: HashMap<NodeId, String>,
}

impl StandIns {
    #[inline]
    fn value<'v>(&'v self, tree: &'v Tree, node: NodeId) -> &'v str {
        self.values
            .get(&node)
            .map_or(tree.value(node), String::as_str)
    }

    /// The node to read at this place, if any.
    #[inline]
    pub fn get(&self, place: NodeId) -> Option<NodeId> {
        Some(self.nodes.get(place as usize).copied().unwrap_or(place))
            .filter(|&node| node != DOCUMENT)
    }

    pub fn set(&mut self, place: NodeId, node: Option<NodeId>) {
        self.nodes.extend(self.nodes.len() as NodeId..=place);
        // The document is nobody's child, so its number can stand for none.
        self.nodes[place as usize] = node.unwrap_or(DOCUMENT);
    }
}

pub(super) struct Replay {
    pub(super) tree: Arc<Tree>,
    stand_ins: Arc<StandIns>,
    /// For each of the tree's names, the binding of its namespace. `None` if it is no XML name.
    bindings: Vec<Option<usize>>,
    /// The open elements, each with the place at which its parent goes on.
    open: Vec<(NodeId, NodeId)>,
    next: NodeId,
    /// The element of the last start tag, and its attributes.
    element: NodeId,
    attributes: Vec<NodeId>,
    token: Position,
}

impl Replay {
    fn place(&self, node: NodeId) -> Position {
        (self.tree.position(node)).unwrap_or(Position::of_node(node))
    }

    pub(super) fn position(&self, mark: Mark) -> Position {
        match mark {
            Mark::StartTag => self.place(self.element),
            Mark::Attribute(index) => self.place(self.attributes[index]),
            Mark::Token => self.token,
        }
    }

    fn end_of_open_element(&self) -> NodeId {
        let open = self.open.last().map_or(DOCUMENT, |&(element, _)| element);
        self.tree.end(open)
    }
}

impl Reader {
    /// Reads a tree, and never asks for input. What text could not hold is refused here too.
    pub fn of_tree(tree: Arc<Tree>, stand_ins: Arc<StandIns>, limits: &Limits) -> Self {
        let (mut reader, mut known) = (Self::new(limits), HashMap::default());
        let bindings = tree.names().iter().map(|name| {
            let namespace = name.namespace.as_str();
            let is_name = chars::is_nc_name(&name.local) && namespace != XMLNS_NAMESPACE;
            let binding = known.entry(namespace);
            is_name.then(|| *binding.or_insert_with(|| reader.namespaces.unprefixed(namespace)))
        });
        let bindings = bindings.collect();
        (reader.state, reader.xml_1_1) = (State::Tree, tree.prolog.xml_1_1);
        reader.replay = Some(Box::new(Replay {
            bindings,
            tree,
            stand_ins,
            open: Vec::new(),
            next: DOCUMENT + 1,
            element: DOCUMENT,
            attributes: Vec::new(),
            token: Position::START,
        }));
        reader
    }

    /// If a tree is being read, the node of the last start tag or of one of its attributes.
    pub fn node(&self, attribute: Option<usize>) -> Option<NodeId> {
        let replay = self.replay.as_ref()?;
        Some(attribute.map_or(replay.element, |index| replay.attributes[index]))
    }

    #[inline(never)]
    pub(super) fn next_node(&mut self, skip_space: bool) -> Result<Event, Error> {
        let Some(mut replay) = self.replay.take() else {
            return Ok(Event::Eof);
        };
        let event = self.load(&mut replay, skip_space).map_err(|error| {
            self.state = State::Failed;
            replay.token.locate(error)
        });
        self.replay = Some(replay);
        event
    }

    fn load(&mut self, replay: &mut Replay, skip_space: bool) -> Result<Event, Error> {
        while replay.next < replay.end_of_open_element() {
            let place = replay.next;
            replay.next = replay.tree.end(place);
            let Some(node) = replay.stand_ins.get(place) else {
                continue;
            };
            replay.token = replay.place(node);
            let (kind, text) = (
                replay.tree.kind(node),
                replay.stand_ins.value(&replay.tree, node),
            );
            match kind {
                Kind::Element => return self.load_start_tag(replay, node).map(|()| Event::Start),
                Kind::Text => {
                    let start = if skip_space {
                        text.len() - text.trim_ascii_start().len()
                    } else {
                        0
                    };
                    if start < text.len() {
                        replay.token = replay.token.after(&text[..start]);
                        // What the element before has declared does not hold here.
                        self.namespaces.move_to(replay.open.len());
                        return self.load_text(&text[start..]).map(|()| Event::Text);
                    }
                }
                _ if self.keeps_asides => {
                    let (position, span) = (replay.token, None);
                    let aside = replay.tree.aside(node);
                    (self.asides).extend(aside.map(|aside| FoundAside {
                        aside,
                        position,
                        span,
                    }));
                }
                _ => {}
            }
        }
        Ok(self.load_end_tag(replay))
    }

    fn load_text(&mut self, text: &str) -> Result<(), Error> {
        self.text = 0..0;
        self.character.clear();
        self.character.push_str(text);
        check_characters(text, self.xml_1_1)
    }

    fn load_end_tag(&mut self, replay: &mut Replay) -> Event {
        self.namespaces.move_to(replay.open.len());
        let Some((element, next)) = replay.open.pop() else {
            return Event::Eof;
        };
        let position = replay.tree.end_position(element);
        (replay.next, replay.token) = (next, position.unwrap_or(Position::of_node(element)));
        Event::End
    }

    /// What [`Reader::text_and_end`] does for a tree.
    #[inline(never)]
    pub(super) fn text_node_and_end(&mut self) -> bool {
        let Some(mut replay) = self.replay.take() else {
            return false;
        };
        let (tree, next) = (&replay.tree, replay.next);
        let is_plain = match replay.end_of_open_element() - next {
            0 => self.load_text("").is_ok(),
            1 if tree.kind(next) == Kind::Text => {
                self.load_text(replay.stand_ins.value(tree, next)).is_ok()
            }
            _ => false,
        };
        if is_plain {
            self.load_end_tag(&mut replay);
        }
        self.replay = Some(replay);
        is_plain
    }

    fn load_start_tag(&mut self, replay: &mut Replay, element: NodeId) -> Result<(), Error> {
        let (tree, limits) = (&*replay.tree, &self.limits);
        if replay.open.len() >= limits.depth {
            return Err(too_deep(limits));
        }
        self.namespaces.move_to(replay.open.len());
        self.namespaces.push_scope();
        for (prefix, namespace) in tree.declarations(element) {
            self.namespaces.declare(prefix, namespace);
        }
        let (window, tag) = (self.window.unpadded(), &mut self.tag);
        let load_name = |window: &mut String, node| {
            let (name, start) = (tree.name(node), window.len());
            let binding = replay.bindings[tree.name_id(node) as usize]
                .ok_or_else(|| ill_formed("this is not an XML name").with_value(&*name.local))?;
            if !name.prefix.is_empty() {
                window.extend([&name.prefix, ":"]);
            }
            let local = window.len();
            window.push_str(&name.local);
            let end = window.len();
            Ok::<_, Error>((NameSpan { start, local, end }, binding))
        };
        window.clear();
        tag.attributes.clear();
        replay.attributes.clear();
        (tag.name, tag.binding) = load_name(window, element)?;
        tag.qualified = false;
        let mut next = element + 1;
        for attribute in tree.attributes(element) {
            next += 1;
            if replay.stand_ins.get(attribute).is_none() {
                continue;
            }
            let ((name, binding), value) = (
                load_name(window, attribute)?,
                replay.stand_ins.value(tree, attribute),
            );
            check_characters(value, self.xml_1_1)?;
            if value.len() > limits.attribute_size {
                let limit = limits.attribute_size;
                return Err(exceeded("attribute_size", limit, "the value is too long"));
            }
            window.push_str(value);
            tag.qualified |= !tree.name(attribute).namespace.is_empty();
            (tag.attributes).push(RawAttribute::plain(name, name.end..window.len(), binding));
            replay.attributes.push(attribute);
        }
        self.at = window.len();
        replay.open.push((element, replay.next));
        (replay.element, replay.next) = (element, next);
        fault_of(tag.check_expanded_names_differ(window, &self.namespaces))
    }
}

fn fault_of(outcome: Scan<()>) -> Result<(), Error> {
    match outcome {
        Err(Stop::Fault(fault)) => Err(fault.1),
        _ => Ok(()),
    }
}
