//! Writing again what was read from another archive.

use chess_cif::{Game, GameFlags, Tag};

use super::Writer;
use crate::error::{Error, ErrorKind};
use crate::index::IndexEntries;
use crate::mapping::plain_tag;
use crate::namebase::{Key, entry_references, head_references};
use crate::origin::{Definitions, Origin};
use crate::{Part, Parts, Reader, flags, inherit};

/// The flags that a stored tag lists, if it is a sound `CIFFlags`.
fn listed_in(tag: &Tag) -> GameFlags {
    flags::in_sound_tags(plain_tag(tag))
}

/// Makes `flags` the game's only flags. `inherited` are those of its entry in the index.
fn set_flags(game: &mut Game, inherited: Option<&GameFlags>, flags: GameFlags) {
    if let Some(tags) = game.info.head.as_mut().and_then(|head| head.tags.as_mut()) {
        tags.tag.retain(|tag| listed_in(tag).is_empty());
    }
    let own = game.info.head.as_ref().and_then(|head| head.flags.as_ref());
    // The element stays as it is if it has these flags already, in whatever order.
    if !own
        .or(inherited)
        .map_or(flags.is_empty(), |old| old.same_set(&flags))
    {
        game.info.head.get_or_insert_default().flags = Some(flags);
    }
}

impl Writer<'_> {
    /// Writes the styles that `reader` has come across so far. They also come along with any of its
    /// games, so this is needed only to keep them when none of its games is written.
    ///
    /// # Errors
    /// If another free style has the name of one of them, or the output fails.
    pub fn write_styles_of(&mut self, reader: &Reader<'_>) -> Result<(), Error> {
        self.bring_styles(&reader.definitions)
    }

    /// Copies every part of an archive, and lets `edit` change the flags that a user has set on
    /// each game. It is given the game's number, from 1. Returns the number of games.
    ///
    /// # Errors
    /// If the archive is not valid, `edit` sets a computed flag, or the input or output fails.
    pub fn copy_with_flags(
        &mut self,
        mut parts: Parts<'_>,
        mut edit: impl FnMut(u64, &mut GameFlags),
    ) -> Result<u64, Error> {
        let mut index = IndexEntries::default();
        while let Some(mut part) = parts.next().transpose()? {
            index.observe(&part);
            if let Part::Game(game) = &mut part {
                let entry = index.take(game);
                let inherited = entry.as_ref().and_then(|entry| entry.flags.as_ref());
                let head = game.info.head.as_deref();
                let own = head.and_then(|head| head.flags.as_ref());
                let mut all = own.or(inherited).cloned().unwrap_or_default();
                let tags = head
                    .into_iter()
                    .flat_map(|head| &head.tags)
                    .flat_map(|tags| &tags.tag);
                all.extend(tags.flat_map(|tag| listed_in(tag).items));

                let mut by_user = flags::set_by_user(&all.items);
                edit(parts.games(), &mut by_user);
                flags::check_set_by_user(&by_user)
                    .map_err(|why| parts.place().error(ErrorKind::Rule, why))?;
                if by_user != flags::set_by_user(&all.items) {
                    all.items.retain(|flag| flag.is_computed());
                    all.extend(by_user.items);
                    set_flags(game, inherited, all);
                }
            }
            self.write_at(&part, parts.place())?;
        }
        Ok(parts.games())
    }

    /// With no `flags`, the stored ones stay.
    pub(super) fn write_again(
        &mut self,
        origin: &Origin,
        flags: Option<GameFlags>,
    ) -> Result<(), Error> {
        let mut game = origin.stored.clone();
        let entry = origin.index_entry.as_deref();
        if let Some(head) = game.info.head.as_mut().filter(|_| !self.rules.has_index()) {
            head.id = None;
            if let Some(Err(missing)) = entry.map(|entry| inherit::take_in(head, entry)) {
                let missing = missing.join(", ");
                let reason = format!("without the archive's index, its head would lose {missing}");
                return Err(Error::new(ErrorKind::Unstorable, reason));
            }
        }
        if let Some(flags) = flags {
            set_flags(
                &mut game,
                entry.and_then(|entry| entry.flags.as_ref()),
                flags,
            );
        }
        self.bring_styles(&origin.definitions)?;
        let names = game.info.head.as_deref().map(head_references);
        self.bring_names(names.unwrap_or_default(), &origin.definitions)?;
        self.write_part(&Part::Game(game))
    }

    pub(super) fn bring_styles(&mut self, source: &Definitions) -> Result<(), Error> {
        let known = self.sources.iter().rposition(|it| it.0.is_same(source));
        let index = known.unwrap_or_else(|| {
            self.sources.push((source.clone(), 0));
            self.sources.len() - 1
        });
        while let Some(style) = source.style(self.sources[index].1) {
            self.sources[index].1 += 1;
            if !self.styles.contains_key(&style) {
                self.write_part(&Part::of_style(style.clone()))?;
                self.styles.insert(style, true);
            }
        }
        Ok(())
    }

    /// An entry comes after those that it refers to. Those refer to none, so the recursion ends.
    fn bring_names(&mut self, keys: Vec<Key>, source: &Definitions) -> Result<(), Error> {
        for item in keys.iter().filter_map(|key| source.name(key)) {
            self.bring_names(entry_references(&item), source)?;
            if !self.rules.has_name(&item) {
                self.write_part(&Part::NamebaseEntry(Box::new(item)))?;
            }
        }
        Ok(())
    }
}
