//! The flags that stand for settings, as the generator's table of those describes them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, Error, value_parser};
use xsdc_codegen::{Config, Field, KEYS, Key, Stage};

/// The flags that say how the schema is read.
pub type ReadingFlags = Flags<true>;
/// The flags that shape the generated code.
pub type RustFlags = Flags<false>;

pub struct Flags<const READING: bool>(ArgMatches);

impl<const READING: bool> Flags<READING> {
    /// For each flag: its field, its name followed by the names of its values, and its help.
    fn all() -> impl Iterator<Item = (Field, Vec<&'static str>, &'static str)> {
        let is_own = |key: &&Key| (key.stage == Stage::Reading) == READING;
        let keys = KEYS.iter().filter(is_own);
        keys.filter_map(|key| Some((key.field, key.flag?.0.split(' ').collect(), key.flag?.1)))
    }

    fn values<T: Clone + Send + Sync + 'static>(&self, flag: &str) -> impl Iterator<Item = T> {
        self.0.get_many(flag).into_iter().flatten().cloned()
    }

    /// All that the command was given.
    pub fn matches(&self) -> &ArgMatches {
        &self.0
    }

    pub fn add_to(&self, mut config: Config) -> Config {
        for (field, usage, _) in Self::all() {
            let (flag, config) = (usage[0], &mut config);
            match field {
                Field::Switch(field) => *field(config) |= self.0.get_flag(flag),
                Field::Path(_) if !self.0.contains_id(flag) => {}
                Field::Path(field) => *field(config) = self.values(flag).last(),
                Field::Paths(field) => field(config).extend(self.values::<PathBuf>(flag)),
                Field::Texts(field) => field(config).extend(self.values::<String>(flag)),
                Field::Pairs(field) if usage.len() == 2 => field(config).extend(self.values(flag)),
                Field::Pairs(field) => {
                    let mut words = self.values(flag);
                    field(config).extend(std::iter::from_fn(|| words.next().zip(words.next())));
                }
                _ => {}
            }
        }
        config
    }
}

/// A namespace may hold `=`, a Rust path cannot.
fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (from, to) = text
        .rsplit_once('=')
        .ok_or("expected two parts joined by `=`")?;
    Ok((from.into(), to.into()))
}

impl<const READING: bool> clap::Args for Flags<READING> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::all().map(|(field, usage, help)| {
            let switch = Arg::new(usage[0]).long(usage[0]).help(help);
            let one = switch.clone().value_names(&usage[1..]);
            let many = one.clone().action(ArgAction::Append);
            match field {
                Field::Switch(_) => switch.action(ArgAction::SetTrue),
                Field::Path(_) => one.value_parser(value_parser!(PathBuf)),
                Field::Paths(_) => many.value_parser(value_parser!(PathBuf)),
                Field::Pairs(_) if usage.len() == 2 => many.value_parser(pair),
                _ => many,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const READING: bool> clap::FromArgMatches for Flags<READING> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
