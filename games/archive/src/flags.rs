//! Computed flags, and the tag that holds a user's flags outside an archive.

use chess_cif::{GameFlag, GameFlags, GameHead};
use cif_game_common::{FLAGS_TAG, Flags};

use crate::error::{Error, ErrorKind};

/// The flags that a game's head should have: those earned, then those that a user has set.
pub(crate) fn combined(earned: Flags, by_user: GameFlags) -> GameFlags {
    earned
        .iter()
        .map(GameFlag::from)
        .chain(by_user.items)
        .collect()
}

pub(crate) fn of_head(head: Option<&GameHead>) -> &[GameFlag] {
    let flags = head.and_then(|head| head.flags.as_ref());
    flags.map_or(&[], |flags| &flags.items)
}

pub(crate) fn set_by_user(flags: &[GameFlag]) -> GameFlags {
    flags
        .iter()
        .filter(|flag| !flag.is_computed())
        .cloned()
        .collect()
}

pub(crate) fn check_set_by_user(flags: &GameFlags) -> Result<(), String> {
    match flags.items.iter().find(|flag| flag.is_computed()) {
        Some(flag) => Err(format!(
            "`{flag}` follows from the moves, and cannot be set by hand"
        )),
        None => Ok(()),
    }
}

pub(crate) fn tag_value(flags: &GameFlags) -> Option<String> {
    (!flags.is_empty()).then(|| flags.to_string())
}

pub(crate) fn in_tags<'a>(
    tags: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<GameFlags, Error> {
    let refuse = |why| Error::new(ErrorKind::Rule, format!("in the tag `{FLAGS_TAG}`: {why}"));
    let mut flags = GameFlags::new();
    for (_, list) in tags.into_iter().filter(|tag| tag.0 == FLAGS_TAG) {
        let listed = list.parse::<GameFlags>();
        flags.extend(listed.map_err(|error| refuse(error.message()))?.items);
    }
    check_set_by_user(&flags).map_err(refuse)?;
    Ok(flags)
}

/// Like [`in_tags`], but a tag that is no list of a user's flags is passed over.
pub(crate) fn in_sound_tags<'a>(tags: impl IntoIterator<Item = (&'a str, &'a str)>) -> GameFlags {
    let mut flags = GameFlags::new();
    let lists = tags.into_iter().filter(|tag| tag.0 == FLAGS_TAG);
    flags.extend(
        lists
            .flat_map(|tag| in_tags([tag]))
            .flat_map(|list| list.items),
    );
    flags
}
