//! Changes a game's flags wherever an archive states them: in its head, in its entry in the index,
//! and in a tag `CIFFlags` of either.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};

use chess_cif::{AnyAttribute, AnyNode, GameFlag, GameFlags, IndexItem, Tags};
use cif_archive::{Part, Parts};
use cif_game_common::{FLAGS_TAG, Place};
use encoding_rs::{Encoding, UTF_8};
use xmlparser::{Token, Tokenizer};

use super::change::{Change, ListEdit};
use super::element::{self, Element, Order};
use super::splice::{Excerpt, Splicer, with_references};
use crate::selection::GameNumbers;

const LINE_ENDS: [&str; 3] = ["\r\n", "\r", "\n"];

/// A game's head or an entry of the index.
struct Head<'a> {
    /// The elements that lead from the part to it.
    path: &'static [&'static str],
    flags: Option<&'a GameFlags>,
    tags: Option<&'a Tags>,
    /// The flags that the index gives a game, once they are changed.
    inherited: Option<GameFlags>,
}

/// `parts` are those of `input`, which is a valid archive.
pub fn splice(
    mut input: File,
    output: &mut dyn Write,
    mut parts: Parts<'_>,
    numbers: &GameNumbers,
    change: Change<'_>,
) -> io::Result<()> {
    let encoding = declared_encoding(&mut input)?;
    let mut splicer = Splicer::new(input, output, encoding, &LINE_ENDS)?;
    let mut index = HashMap::new();
    // A valid index lists every game, in order.
    let (mut games, mut entries, mut in_listing) = (0, 0, false);
    let mut next = parts.next().transpose()?;
    while let Some(part) = next.take().filter(|_| games < numbers.last()) {
        let start = place(&parts);
        next = parts.next().transpose()?;
        let head = match &part {
            Part::Index(attributes) => {
                in_listing = attributes.iter().any(marks_listing);
                None
            }
            Part::IndexEntry(entry) if !in_listing => match &**entry {
                IndexItem::Game(entry) => {
                    entries += 1;
                    numbers.contains(entries).then(|| {
                        let mut flags = entry.flags.clone();
                        flags.iter_mut().for_each(|flags| change.apply(flags));
                        index.insert(entries, flags);
                        Head {
                            path: &[],
                            flags: entry.flags.as_ref(),
                            tags: entry.tags.as_ref(),
                            inherited: None,
                        }
                    })
                }
                _ => None,
            },
            Part::Game(game) => {
                games += 1;
                let head = game.info.head.as_deref();
                numbers.contains(games).then(|| Head {
                    path: &["info", "head"],
                    flags: head.and_then(|head| head.flags.as_ref()),
                    tags: head.and_then(|head| head.tags.as_ref()),
                    inherited: index.remove(&games).flatten(),
                })
            }
            _ => None,
        };
        if let Some(head) = head {
            let mut excerpt = splicer.excerpt_at(start)?;
            splicer.extend(&mut excerpt, place(&parts))?;
            head.set(&mut excerpt, change)?;
            head.clear(&mut excerpt, change)?;
            head.clear_in_tags(&mut excerpt, change)?;
            splicer.write(excerpt)?;
        }
    }
    splicer.finish()
}

fn place(parts: &Parts<'_>) -> Place {
    (parts.position()).map_or(Place::START, |(line, column)| Place { line, column })
}

/// A listing is an index that refers to no game.
fn marks_listing(attribute: &AnyAttribute) -> bool {
    (
        attribute.name.namespace(),
        attribute.name.local(),
        &*attribute.value,
    ) == ("", "type", "listing")
}

fn declared_encoding(file: &mut File) -> io::Result<&'static Encoding> {
    let mut start = Vec::new();
    Read::by_ref(file).take(1 << 10).read_to_end(&mut start)?;
    file.rewind()?;
    let text = String::from_utf8_lossy(&start);
    Ok(match Tokenizer::from(&*text).next() {
        Some(Ok(Token::Declaration {
            encoding: Some(name),
            ..
        })) => Encoding::for_label(name.as_bytes()).map_or(UTF_8, Encoding::output_encoding),
        _ => UTF_8,
    })
}

impl Head<'_> {
    fn path_to(&self, name: &'static str) -> Vec<&'static str> {
        [self.path, &[name]].concat()
    }

    fn own_flags(&self) -> &[GameFlag] {
        self.flags.map_or(&[], |flags| &flags.items)
    }

    fn set(&self, excerpt: &mut Excerpt, change: Change<'_>) -> io::Result<()> {
        // Flags of its own would hide all those that the game inherits, the new ones among them.
        if self.flags.is_none() && self.inherited.is_some() {
            return Ok(());
        }
        let path = self.path_to("flags");
        for flag in change.new_flags(self.own_flags()).items {
            let part = Element::scan(excerpt.text())?;
            let chain = part.along(&path);
            let absent = &path[chain.len() - 1..];
            let wrap = |inner, name: &&str| format!("<{name}>{inner}</{name}>");
            let xml = flag.to_element().and_then(|it| it.to_xml());
            let xml = absent.iter().rfold(xml.map_err(io::Error::other)?, wrap);
            let xml = with_references(&xml, |it| it.is_ascii() || excerpt.is_unicode());
            let order = if absent.is_empty() {
                Order::Last
            } else {
                Order::First
            };
            element::add(excerpt, chain[chain.len() - 1], &xml, order);
        }
        Ok(())
    }

    fn clear(&self, excerpt: &mut Excerpt, change: Change<'_>) -> io::Result<()> {
        // Without flags of its own, the game would get back those that they hide.
        let hides_flags = self.inherited.as_ref().is_some_and(|it| !it.is_empty());
        let flags = self.own_flags().iter().enumerate().rev();
        for (index, _) in flags.filter(|(_, flag)| change.clears(flag)) {
            let part = Element::scan(excerpt.text())?;
            let mut chain = part.along(&self.path_to("flags"));
            chain.extend(chain[chain.len() - 1].children.get(index));
            element::remove(excerpt, &chain, hides_flags);
        }
        Ok(())
    }

    fn clear_in_tags(&self, excerpt: &mut Excerpt, change: Change<'_>) -> io::Result<()> {
        let tags = self.tags.map_or(&[][..], |tags| &tags.tag);
        for (index, tag) in tags.iter().enumerate().rev() {
            let (Some(FLAGS_TAG), [AnyNode::Text(list)]) = (tag.name.as_deref(), &tag.content[..])
            else {
                continue;
            };
            let part = Element::scan(excerpt.text())?;
            let mut chain = part.along(&self.path_to("tags"));
            chain.extend(chain[chain.len() - 1].children.get(index));
            let value = chain[chain.len() - 1].content.clone().unwrap_or_default();
            match change.clear_in(list, &excerpt.text()[value.clone()])? {
                ListEdit::Emptied => element::remove(excerpt, &chain, false),
                ListEdit::Shortened(ranges) => {
                    for range in ranges {
                        excerpt.replace(value.start + range.start..value.start + range.end, "");
                    }
                }
            }
        }
        Ok(())
    }
}
