//! Writing again what was read from another archive.

use chess_cif::{Game, GameFlags};
use cif_chess::Flags;

use super::Writer;
use crate::error::{Error, ErrorKind};
use crate::index::IndexEntries;
use crate::namebase::{Key, entry_references, head_references};
use crate::origin::{Definitions, Origin};
use crate::{Part, Parts, Reader, flags};

/// The flags of a replayed game: those that it earns, and the user's flags in its tags.
pub(super) fn true_flags<'a>(
    origin: &Origin,
    earned: Flags,
    tags: impl Iterator<Item = (&'a str, &'a str)>,
) -> GameFlags {
    let by_user = flags::in_tags(tags).unwrap_or_else(|_| flags::set_by_user(&origin.flags));
    flags::combined(earned, by_user)
}

/// Leaves the element as it is if it has these flags already, in whatever order.
fn set_flags(game: &mut Game, flags: GameFlags) {
    let own = game.info.head.as_ref().and_then(|head| head.flags.as_ref());
    if !own.map_or(flags.is_empty(), |own| own.same_set(&flags)) {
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
                let (mut all, _) = index.take(game);
                let mut by_user = flags::set_by_user(&all);
                edit(parts.games(), &mut by_user);
                flags::check_set_by_user(&by_user)
                    .map_err(|why| Error::new(ErrorKind::Rule, why, parts.place()))?;
                if by_user != flags::set_by_user(&all) {
                    all.retain(|flag| flag.is_computed());
                    all.extend(by_user.items);
                    game.info.head.get_or_insert_default().flags = Some(all.into_iter().collect());
                }
            }
            self.write_at(&part, parts.place())?;
        }
        Ok(parts.games())
    }

    pub(super) fn write_again(&mut self, origin: &Origin, flags: GameFlags) -> Result<(), Error> {
        let mut game = origin.stored.clone();
        set_flags(&mut game, flags);
        if let Some(head) = game.info.head.as_mut().filter(|_| !self.rules.has_index()) {
            head.id = None;
            let completed = (origin.index_entry.as_ref()).map(|entry| entry.complete(head));
            if let Some(Err(missing)) = completed {
                let missing = missing.join(", ");
                let reason = format!("without the archive's index, its head would lose {missing}");
                return Err(Error::unplaced(ErrorKind::Unstorable, reason));
            }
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
