//! Reads `xsdc.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use xsdc_compiler::{
    Diagnostic, Diagnostics, FileId, Hint, Limits, Patch, Span, XsdVersion, path_or_file_address,
};

use crate::files::read_text;
use crate::settings::{Config, Field, KEYS};

const FORMAT: usize = 1;
/// The bytes in a settings file.
const LARGEST: usize = 4 << 20;

const PATCH_KEYS: &[&str] = &["target", "set", "unset", "append", "remove"];

impl Config {
    /// Reads a settings file, usually called `xsdc.toml`. Paths in it are relative to the file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or has a key or value that is not known.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        read(path.as_ref()).map(|(main, _)| main)
    }

    /// Reads a settings file, and adds what its table `[variant.NAME]` says.
    ///
    /// # Errors
    ///
    /// As for [`Config::from_file`], or the file has no such variant.
    pub fn variant_from_file(path: impl AsRef<Path>, name: &str) -> Result<Self, Diagnostics> {
        let (_, variants) = read(path.as_ref())?;
        let is_it = |variant: &&Self| variant.variant.as_deref() == Some(name);
        variants.iter().find(is_it).cloned().ok_or_else(|| {
            let message = format!("the settings have no table `[variant.{name}]`");
            let names = variants.iter().filter_map(|own| own.variant.as_deref());
            Diagnostic::usage(Span::NOWHERE, message)
                .suggest(name, names)
                .into()
        })
    }
}

/// What the command line needs.
#[doc(hidden)]
impl Config {
    /// The main output of a settings file, then its variants.
    pub fn all_from_file(path: &Path) -> Result<Vec<Self>, Diagnostics> {
        let (main, variants) = read(path)?;
        Ok(std::iter::once(main).chain(variants).collect())
    }
}

/// The main output of a file, and its variants.
type Outputs = (Config, Vec<Config>);

/// Adds the settings on one line of TOML, if that is what it holds.
pub(crate) fn with_line(config: Config, line: &str) -> Option<Config> {
    let mut reader = Reader::new(Span::NOWHERE.file, Path::new(""));
    let config = reader.settings(config, entries(DeTable::parse(line).ok()?.get_ref()));
    reader.errors.is_empty().then_some(config)
}

fn read(path: &Path) -> Result<Outputs, Diagnostics> {
    let text = read_text(path, LARGEST, "a settings file may be");
    let text = text.map_err(|error| Diagnostic::io("read", path, &error))?;
    let mut main = Config::new();
    let mut reader = Reader::new(main.compiler.sources.add(path.into(), text.clone()), path);
    let table = DeTable::parse(&text).map_or_else(
        |error| {
            reader.refuse(error.span().unwrap_or(0..0), error.message());
            DeTable::default()
        },
        Spanned::into_inner,
    );
    let (main, variants) = reader.outputs(main, &table);
    match reader.errors.is_empty() {
        true => Ok((main, variants)),
        false => Err(Diagnostics::new(reader.errors, &main.compiler.sources)),
    }
}

type Value<'i> = Spanned<DeValue<'i>>;

/// A key, its place, and its value.
type Entry<'a, 'i> = (&'a str, Range<usize>, &'a Value<'i>);

/// In the order written.
fn entries<'a, 'i>(table: &'a DeTable<'i>) -> Vec<Entry<'a, 'i>> {
    let mut entries: Vec<_> = table
        .iter()
        .map(|(key, value)| (&**key.get_ref(), key.span(), value))
        .collect();
    entries.sort_by_key(|(_, place, _)| place.start);
    entries
}

/// A value that is refused reads as nothing, so that one run reports every fault.
struct Reader<'a> {
    file: FileId,
    folder: &'a Path,
    errors: Vec<Diagnostic>,
}

impl<'p> Reader<'p> {
    fn new(file: FileId, path: &'p Path) -> Self {
        let (folder, errors) = (path.parent().unwrap_or(path), Vec::new());
        Self {
            file,
            folder,
            errors,
        }
    }

    fn outputs(&mut self, main: Config, table: &DeTable) -> Outputs {
        if let Some(format) = table.get("format")
            && self.number(format).is_some_and(|format| format != FORMAT)
        {
            let message = format!("this version of xsdc reads only format {FORMAT}");
            self.refuse(format.span(), message);
            return (main, Vec::new());
        }
        let mut own = entries(table);
        own.retain(|(name, ..)| !matches!(*name, "format" | "variant"));
        let main = self.settings(main, own);
        let mut base = main.clone();
        (base.out, base.snapshot, base.shares_lock) = (None, None, true);
        base.json_schema = None;
        let mut variants = Vec::new();
        let tables = table.get("variant").map(|all| self.table(all));
        for (name, place, value) in tables.unwrap_or_default() {
            let entries = self.table(value);
            let mut variant = self.settings(base.clone(), entries);
            if variant.out.is_none() || variant.out == main.out {
                let message = format!("the variant `{name}` needs an `out` of its own");
                self.refuse(place, message);
            }
            variant.variant = Some(name.into());
            variants.push(variant);
        }
        (main, variants)
    }

    fn settings(&mut self, config: Config, entries: Vec<Entry>) -> Config {
        (entries.into_iter()).fold(config, |config, entry| self.setting(config, entry))
    }

    fn setting(&mut self, mut config: Config, (name, place, value): Entry) -> Config {
        let Some(key) = KEYS.iter().find(|key| key.name == name) else {
            self.unknown(
                name,
                place,
                &Vec::from_iter(KEYS.iter().map(|key| key.name)),
            );
            return config;
        };
        let compiler = &mut config.compiler;
        match key.field {
            Field::Switch(field) => *field(&mut config) = self.flag(value),
            Field::Path(field) => *field(&mut config) = self.path(value),
            Field::Paths(field) => field(&mut config).extend(self.paths(value)),
            Field::Texts(field) => field(&mut config).extend(self.texts(value)),
            Field::Pairs(field) => {
                field(&mut config).extend(self.pairs(value).map(|(from, to, _)| (from, to)))
            }
            Field::Schemas => return self.paths(value).fold(config, Config::schema),
            Field::Fragments => return self.paths(value).fold(config, Config::fragments),
            Field::XsdVersion => {
                let version = value.get_ref().as_str().and_then(XsdVersion::named);
                let version = self.expect(value, "\"1.0\" or \"1.1\", in quotes", version);
                compiler.version = version.unwrap_or_default();
            }
            Field::Acknowledged => compiler.acknowledged.extend(self.placed_texts(value)),
            Field::DetachedComments => {
                let detach = |(target, span)| Patch::new(target).detach_comment().written_at(span);
                compiler
                    .patches
                    .extend(self.placed_texts(value).map(detach));
            }
            Field::Patches => compiler
                .patches
                .extend(list(value).iter().filter_map(|one| self.patch(one))),
            Field::Hints => {
                compiler
                    .hints
                    .extend(self.pairs(value).map(|(type_name, text, span)| Hint {
                        type_name,
                        text,
                        span,
                    }))
            }
            Field::Limits => self.limits(&mut compiler.limits, value),
        }
        config
    }

    fn patch(&mut self, table: &Value) -> Option<Patch> {
        let entries = self.table(table);
        let Some((.., target)) = entries.iter().find(|entry| entry.0 == "target") else {
            self.refuse(table.span(), "a patch needs a `target`");
            return None;
        };
        let mut patch = Patch::new(self.text(target)?).written_at(self.span(target.span()));
        for (key, place, value) in entries {
            match key {
                "target" => {}
                "set" => {
                    for (name, _, value) in self.table(value) {
                        patch = patch.set(name, self.attribute_value(value).unwrap_or_default());
                    }
                }
                "unset" => patch = self.texts(value).fold(patch, Patch::unset),
                "append" => patch = self.texts(value).fold(patch, Patch::append),
                "remove" if self.flag(value) => patch = patch.remove(),
                "remove" => {}
                _ => self.unknown(key, place, PATCH_KEYS),
            }
        }
        Some(patch)
    }

    fn limits(&mut self, limits: &mut Limits, table: &Value) {
        for (key, place, value) in self.table(table) {
            if !limits.set(
                &key.replace('-', "_"),
                self.number(value).unwrap_or_default(),
            ) {
                let names = Limits::NAMES.join(" ").replace('_', "-");
                self.unknown(key, place, &Vec::from_iter(names.split(' ')));
            }
        }
    }

    /// Each key of a table with its text, and the place of the key.
    fn pairs(&mut self, table: &Value) -> impl Iterator<Item = (String, String, Span)> {
        let entries = self.table(table).into_iter();
        entries.filter_map(|(key, place, value)| {
            Some((key.into(), self.text(value)?, self.span(place)))
        })
    }

    fn table<'a, 'i>(&mut self, value: &'a Value<'i>) -> Vec<Entry<'a, 'i>> {
        self.expect(value, "a table", value.get_ref().as_table())
            .map(entries)
            .unwrap_or_default()
    }

    fn text(&mut self, value: &Value) -> Option<String> {
        let text = value.get_ref().as_str();
        self.expect(value, "a string", text.map(String::from))
    }

    fn attribute_value(&mut self, value: &Value) -> Option<String> {
        match value.get_ref() {
            DeValue::Integer(_) => self.number(value).map(|number| number.to_string()),
            DeValue::Boolean(flag) => Some(flag.to_string()),
            _ => self.text(value),
        }
    }

    fn flag(&mut self, value: &Value) -> bool {
        self.expect(value, "`true` or `false`", value.get_ref().as_bool()) == Some(true)
    }

    fn number(&mut self, value: &Value) -> Option<usize> {
        let integer = value.get_ref().as_integer();
        let number = integer
            .and_then(|integer| usize::from_str_radix(integer.as_str(), integer.radix()).ok());
        self.expect(value, "a whole number from 0", number)
    }

    fn placed_texts(&mut self, value: &Value) -> impl Iterator<Item = (String, Span)> {
        (list(value).iter()).filter_map(|one| Some((self.text(one)?, self.span(one.span()))))
    }

    fn texts(&mut self, value: &Value) -> impl Iterator<Item = String> {
        list(value).iter().filter_map(|one| self.text(one))
    }

    fn path(&mut self, value: &Value) -> Option<PathBuf> {
        let text = self.text(value)?;
        let whole = self.folder.join(path_or_file_address(text.as_ref()));
        let mut path: PathBuf = whole.components().collect();
        // At the end of `out`, a separator asks for a folder.
        path.extend(text.ends_with(std::path::is_separator).then_some(""));
        Some(path)
    }

    fn paths(&mut self, value: &Value) -> impl Iterator<Item = PathBuf> {
        list(value).iter().filter_map(|one| self.path(one))
    }

    fn expect<T>(&mut self, value: &Value, expected: &str, read: Option<T>) -> Option<T> {
        if read.is_none() {
            let found = value.get_ref().type_str();
            let message = format!("expected {expected}, found this {found}");
            self.refuse(value.span(), message);
        }
        read
    }

    fn unknown(&mut self, key: &str, place: Range<usize>, known: &[&str]) {
        let error = Diagnostic::usage(self.span(place), format!("`{key}` is not a setting here"));
        let error = error.suggest(key, known.iter().copied());
        self.errors
            .push(error.note(format!("expected one of {}", known.join(", "))));
    }

    fn refuse(&mut self, place: Range<usize>, message: impl Into<String>) {
        self.errors
            .push(Diagnostic::usage(self.span(place), message));
    }

    fn span(&self, place: Range<usize>) -> Span {
        Span {
            file: self.file,
            start: place.start as u32,
            end: place.end as u32,
        }
    }
}

/// One value may stand for a list of one.
fn list<'a, 'i>(value: &'a Value<'i>) -> &'a [Value<'i>] {
    value
        .get_ref()
        .as_array()
        .map_or(std::slice::from_ref(value), |array| array)
}
