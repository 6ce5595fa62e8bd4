//! The flags that stand for settings, as the generator's table of those describes them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, Error, value_parser};
use xsdc_codegen::{Config, Field, KEYS, Key, Stage};

/// The flags that say how the schema is read.
pub type ReadingFlags = Flags<{ bit(Stage::Reading) }>;
/// The flags for Schematron rules.
pub type RuleFlags = Flags<{ bit(Stage::Checking) }>;
/// The flags that shape the generated code, which has the rules in it.
pub type RustFlags = Flags<{ !bit(Stage::Reading) }>;

const fn bit(stage: Stage) -> u8 {
    1 << stage as u8
}

/// The flags of a set of stages.
pub struct Flags<const STAGES: u8>(ArgMatches);

impl<const STAGES: u8> Flags<STAGES> {
    /// For each flag: its field, its name followed by the names of its values, and its help.
    fn all() -> impl Iterator<Item = (Field, Vec<&'static str>, &'static str)> {
        let is_own = |key: &&Key| bit(key.stage) & STAGES != 0;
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

impl<const STAGES: u8> clap::Args for Flags<STAGES> {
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

impl<const STAGES: u8> clap::FromArgMatches for Flags<STAGES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
