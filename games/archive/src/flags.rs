//! Computed flags, and the tag that holds a user's flags outside an archive.

use chess_cif::{GameFlag, GameFlags};
use cif_chess::Flags;

use crate::error::{Error, ErrorKind};

pub(crate) const FLAGS_TAG: &str = "CIFFlags";

pub(crate) fn of_shogi(flags: cif_shogi::Flags) -> Flags {
    let all = cif_chess::Flag::ALL.iter().copied();
    all.filter(|flag| flags.iter().any(|own| own.as_str() == flag.as_str()))
        .collect()
}

/// The flags that a game's head should have: those earned, then those that a user has set.
pub(crate) fn combined(earned: Flags, by_user: GameFlags) -> GameFlags {
    earned
        .iter()
        .map(GameFlag::from)
        .chain(by_user.items)
        .collect()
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
    let refuse = |why| Error::unplaced(ErrorKind::Rule, format!("in the tag `{FLAGS_TAG}`: {why}"));
    let mut flags = GameFlags::new();
    for (_, list) in tags.into_iter().filter(|tag| tag.0 == FLAGS_TAG) {
        let listed = list.parse::<GameFlags>();
        flags.extend(listed.map_err(|error| refuse(error.message()))?.items);
    }
    check_set_by_user(&flags).map_err(refuse)?;
    Ok(flags)
}
