//! The settings, and the one table from which TOML, flags and snapshots know them.
//!
//! A new setting is a field of [`Config`] and a row of [`KEYS`].

use std::path::PathBuf;

use xsdc_compiler::Compiler;

use crate::lock::Lock;
use Stage::{Checking, Reading, Shaping, Writing};

/// Says which schema to generate Rust for, and how.
///
/// In `build.rs`:
///
/// ```no_run
/// fn main() -> Result<(), xsdc_codegen::Diagnostics> {
///     xsdc_codegen::Config::new().schema("schema").compile()
/// }
/// ```
///
/// The crate then has `include!(concat!(env!("OUT_DIR"), "/schema.rs"));`.
///
/// Where an option takes the name of something in the schema, that is `local` or
/// `{namespace}local`.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Config {
    /// How the schema is read.
    pub(crate) compiler: Compiler,
    pub(crate) out: Option<PathBuf>,
    pub(crate) lock: Option<PathBuf>,
    pub(crate) snapshot: Option<PathBuf>,
    pub(crate) json_schema: Option<PathBuf>,
    pub(crate) serde: bool,
    pub(crate) exhaustive: bool,
    pub(crate) operations: bool,
    pub(crate) only_operations: Vec<String>,
    pub(crate) rules: Vec<PathBuf>,
    pub(crate) phases: Vec<String>,
    pub(crate) code_lists: Vec<PathBuf>,
    pub(crate) severities: Vec<(String, String)>,
    pub(crate) roots: Vec<String>,
    pub(crate) derives: Vec<String>,
    pub(crate) type_derives: Vec<(String, String)>,
    pub(crate) plain: Vec<String>,
    pub(crate) traits: Vec<(String, String)>,
    pub(crate) renames: Vec<(String, String)>,
    pub(crate) docs: Vec<(String, String)>,
    pub(crate) mapped_types: Vec<(String, String)>,
    pub(crate) mapped_namespaces: Vec<(String, String)>,

    /// The name of the table `[variant.NAME]` that it comes from.
    pub(crate) variant: Option<String>,
    /// The lock belongs to another output, so this one only reads it.
    pub(crate) shares_lock: bool,
    /// The lock that a snapshot holds. It counts where no file is named.
    pub(crate) recorded_lock: Lock,
    /// The rules that a snapshot holds. They count in place of any files.
    pub(crate) recorded_rules: Option<String>,
    /// The options are those of another version of the schema.
    pub(crate) borrows_options: bool,
    /// Names in the settings that were meant for another version of the schema, so that it is no
    /// error if this one lacks them.
    pub(crate) may_be_absent: Vec<String>,
}

/// Every setting.
#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    key("schemas", Reading, Field::Schemas),
    key("fragments", Reading, Field::Fragments),
    key("xsd-version", Reading, Field::XsdVersion),
    key("repair", Reading, Field::Switch(|config| &mut config.compiler.repair))
        .flag("repair", "Accept a slightly invalid schema as Xerces does, with a warning for each repair"),
    key("catalogs", Reading, Field::Paths(|config| &mut config.compiler.catalogs))
        .flag("catalog FILE", "Map locations and namespaces to local files with an OASIS XML catalog"),
    key("overlays", Reading, Field::Paths(|config| &mut config.compiler.overlays))
        .flag("overlay SCHEMA", "Add declarations that count only where the schema has none of the same name"),
    key("acknowledge", Reading, Field::Acknowledged),
    key("detach-comments", Reading, Field::DetachedComments),
    key("patch", Reading, Field::Patches),
    key("hints", Reading, Field::Hints),
    key("limits", Reading, Field::Limits),
    key("rules", Checking, Field::Paths(|config| &mut config.rules))
        .flag("rules FILE", "A Schematron file, or an XSD with rules in its annotations; may repeat"),
    key("phase", Checking, Field::Texts(|config| &mut config.phases))
        .flag("phase NAME", "Check only the patterns of this phase, in the rule files that have it"),
    key("code-lists", Checking, Field::Paths(|config| &mut config.code_lists))
        .flag("code-list FILE", "Let document() in the rules find this file by its name"),
    key("severity", Checking, Field::Pairs(|config| &mut config.severities))
        .flag("severity ID=LEVEL", "Make an assertion, rule or pattern an error, a warning or info, or turn it off"),
    key("out", Writing, Field::Path(|config| &mut config.out)),
    key("snapshot", Writing, Field::Path(|config| &mut config.snapshot)),
    key("json-schema", Writing, Field::Path(|config| &mut config.json_schema)),
    key("lock", Writing, Field::Path(Config::own_lock))
        .flag("lock FILE", "Keep the Rust names recorded in this file, and record new ones"),
    key("docs", Writing, Field::Pairs(|config| &mut config.docs))
        .flag("document TARGET TEXT", "Add text to the documentation of a type, or of Type::member"),
    key("serde", Shaping, Field::Switch(|config| &mut config.serde))
        .flag("serde", "Implement serde's traits"),
    key("exhaustive", Shaping, Field::Switch(|config| &mut config.exhaustive))
        .flag("exhaustive", "Leave out #[non_exhaustive]"),
    key("roots", Shaping, Field::Texts(|config| &mut config.roots))
        .flag("root NAME", "Keep only what this global element or type reaches"),
    key("operations", Shaping, Field::Switch(|config| &mut config.operations))
        .flag("operations", "Also generate the SOAP operations of WSDL files"),
    key("only-operations", Shaping, Field::Texts(|config| &mut config.only_operations))
        .flag("operation NAME", "Generate only this SOAP operation, and the types that it reaches"),
    key("derives", Shaping, Field::Texts(|config| &mut config.derives))
        .flag("derive PATH", "Add a derive macro to every type"),
    key("derive-for", Shaping, Field::Pairs(|config| &mut config.type_derives))
        .flag("derive-for TYPE=PATHS", "Add derive macros to one type, or to those that fit a rule such as *Code"),
    key("traits", Shaping, Field::Pairs(|config| &mut config.traits))
        .flag("trait GROUP=NAME", "Make a trait for the fields of a group, an attribute group or a base type"),
    key("plain", Shaping, Field::Texts(|config| &mut config.plain))
        .flag("plain TYPE", "Leave out a type's shortcuts to its value, list or base, to write your own"),
    key("rename", Shaping, Field::Pairs(|config| &mut config.renames))
        .flag("rename FROM=TO", "Give another Rust name to a type, Type::member, 'mod name', or by a rule such as *Type=*"),
    key("map-types", Shaping, Field::Pairs(|config| &mut config.mapped_types))
        .flag("map-type TYPE=PATH", "Use your own Rust type for a schema type"),
    key("map-namespaces", Shaping, Field::Pairs(|config| &mut config.mapped_namespaces))
        .flag("map-namespace NAMESPACE=PATH", "Use the module that another crate generated for a namespace"),
];

/// One setting.
pub struct Key {
    /// Its key in TOML.
    pub name: &'static str,
    /// What it has a say in.
    pub stage: Stage,
    /// Where its value goes.
    pub field: Field,
    /// Its flag, followed by the names of that flag's values, and its help.
    pub flag: Option<(&'static str, &'static str)>,
}

/// What a setting has a say in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// How the schema is read. Every command takes its flag.
    Reading,
    /// The Schematron rules. Snapshots record those as they are compiled.
    Checking,
    /// The API of the generated Rust. Snapshots record it.
    Shaping,
    /// The rest of what is generated.
    Writing,
}

/// The form of a setting's value, and the way to its field.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Field {
    Switch(fn(&mut Config) -> &mut bool),
    Path(fn(&mut Config) -> &mut Option<PathBuf>),
    Paths(fn(&mut Config) -> &mut Vec<PathBuf>),
    Texts(fn(&mut Config) -> &mut Vec<String>),
    Pairs(fn(&mut Config) -> &mut Vec<(String, String)>),
    // The others have a syntax of their own, both in TOML and as flags.
    Schemas,
    Fragments,
    XsdVersion,
    Acknowledged,
    DetachedComments,
    Patches,
    Hints,
    Limits,
}

const fn key(name: &'static str, stage: Stage, field: Field) -> Key {
    Key {
        name,
        stage,
        field,
        flag: None,
    }
}

impl Key {
    const fn flag(mut self, usage: &'static str, help: &'static str) -> Self {
        self.flag = Some((usage, help));
        self
    }

    pub(crate) fn shaping() -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(|key| key.stage == Shaping)
    }
}

impl Config {
    /// The place for a lock that this output writes, and does not only share.
    pub(crate) fn own_lock(&mut self) -> &mut Option<PathBuf> {
        self.shares_lock = false;
        &mut self.lock
    }

    pub(crate) fn has_operations(&self) -> bool {
        self.operations || !self.only_operations.is_empty()
    }

    /// These settings, for a version of the schema that they were not written for.
    pub(crate) fn lent(mut self) -> Self {
        for key in Key::shaping() {
            let names = match key.field {
                Field::Texts(field) => field(&mut self).clone(),
                Field::Pairs(field) => field(&mut self).iter().map(|pair| pair.0.clone()).collect(),
                _ => continue,
            };
            self.may_be_absent.extend(names);
        }
        self
    }
}
