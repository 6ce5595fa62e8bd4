//! Reads `xsdc.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use xsdc_compiler::{
    Diagnostic, Diagnostics, FileId, Limits, Patch, Span, XsdVersion, path_or_file_address,
};

use crate::Config;

const FORMAT: usize = 1;
/// The bytes in a settings file.
const LARGEST: usize = 4 << 20;

const KEYS: &[&str] = &[
    "schemas",
    "fragments",
    "overlays",
    "catalogs",
    "xsd-version",
    "repair",
    "acknowledge",
    "detach-comments",
    "patch",
    "hints",
    "limits",
    "out",
    "lock",
    "snapshot",
    "roots",
    "derives",
    "serde",
    "exhaustive",
    "rename",
    "docs",
    "map-types",
    "map-namespaces",
];
const PATCH_KEYS: &[&str] = &["target", "set", "unset", "append", "remove"];

impl Config {
    /// Reads a settings file, usually called `xsdc.toml`. Paths in it are relative to the file.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or has a key or value that is not known.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        read(path.as_ref(), None).map(|settings| settings.main)
    }

    /// Reads a settings file, and adds what its table `[variant.NAME]` says.
    ///
    /// # Errors
    ///
    /// As for [`Config::from_file`], or the file has no such variant.
    pub fn variant_from_file(path: impl AsRef<Path>, name: &str) -> Result<Self, Diagnostics> {
        read(path.as_ref(), None)?.into_variant(name)
    }
}

/// What the command line needs.
#[doc(hidden)]
impl Config {
    /// The main output of a settings file, then its variants.
    pub fn all_from_file(path: &Path) -> Result<Vec<Self>, Diagnostics> {
        let settings = read(path, None)?;
        let variants = settings.variants.into_iter().map(|(_, variant)| variant);
        Ok(std::iter::once(settings.main).chain(variants).collect())
    }

    /// Adds what a variant's table says to an earlier version of the main output.
    #[doc(hidden)]
    pub fn with_variant(self, path: &Path, name: &str) -> Result<Self, Diagnostics> {
        let variant = read(path, Some(self))?.into_variant(name)?;
        Ok(Self {
            options: variant.options.lent(),
            ..variant
        })
    }
}

struct Settings {
    main: Config,
    variants: Vec<(String, Config)>,
}

impl Settings {
    fn into_variant(mut self, name: &str) -> Result<Config, Diagnostics> {
        if let Some(index) = self.variants.iter().position(|(known, _)| known == name) {
            return Ok(self.variants.swap_remove(index).1);
        }
        let message = format!("the settings have no table `[variant.{name}]`");
        let names = self.variants.iter().map(|(known, _)| known.as_str());
        Err(Diagnostic::usage(Span::NOWHERE, message)
            .suggest(name, names)
            .into())
    }
}

/// Adds the settings on one line of TOML, if that is what it holds.
pub(crate) fn with_line(config: Config, line: &str) -> Option<Config> {
    let table = DeTable::parse(line).ok()?.into_inner();
    let mut reader = Reader {
        file: Span::NOWHERE.file,
        folder: Path::new(""),
        errors: Vec::new(),
    };
    let config =
        (entries(&table).into_iter()).fold(config, |config, entry| reader.setting(config, entry));
    reader.errors.is_empty().then_some(config)
}

/// The variants add to `base` if it is given, and otherwise to the main output.
fn read(path: &Path, mut base: Option<Config>) -> Result<Settings, Diagnostics> {
    let text = crate::files::read_text(path, LARGEST, "a settings file may be")
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    let mut main = Config::new();
    let file = main.compiler.sources_mut().add(path.into(), text.clone());
    let sources = main.compiler.sources_mut().clone();
    if let Some(base) = &mut base {
        *base.compiler.sources_mut() = sources.clone();
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader {
        file,
        folder,
        errors: Vec::new(),
    };
    let table = DeTable::parse(&text)
        .map(Spanned::into_inner)
        .unwrap_or_else(|error| {
            reader.refuse(error.span().unwrap_or(0..0), error.message());
            DeTable::default()
        });
    let settings = reader.settings(main, base, &table);
    match reader.errors.is_empty() {
        true => Ok(settings),
        false => Err(Diagnostics::new(reader.errors, &sources)),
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

impl Reader<'_> {
    fn settings(&mut self, mut main: Config, base: Option<Config>, table: &DeTable) -> Settings {
        let mut variants = Vec::new();
        if let Some(format) = table.get("format")
            && self.number(format).is_some_and(|format| format != FORMAT)
        {
            self.refuse(
                format.span(),
                format!("this version of xsdc reads only format {FORMAT}"),
            );
            return Settings { main, variants };
        }
        for entry in entries(table) {
            if !matches!(entry.0, "format" | "variant") {
                main = self.setting(main, entry);
            }
        }
        for (name, place, value) in table
            .get("variant")
            .map(|all| self.table(all))
            .unwrap_or_default()
        {
            let base = Config {
                out: None,
                snapshot: None,
                shares_lock: true,
                ..base.as_ref().unwrap_or(&main).clone()
            };
            let variant = (self.table(value).into_iter())
                .fold(base, |config, entry| self.setting(config, entry));
            if variant.out.is_none() || variant.out == main.out {
                self.refuse(
                    place,
                    format!("the variant `{name}` needs an `out` of its own"),
                );
            }
            variants.push((name.into(), variant));
        }
        Settings { main, variants }
    }

    fn setting(&mut self, config: Config, (key, place, value): Entry) -> Config {
        match key {
            "schemas" => self.paths(value).fold(config, Config::schema),
            "fragments" => self.paths(value).fold(config, Config::fragments),
            "overlays" => self.paths(value).fold(config, Config::overlay),
            "catalogs" => self.paths(value).fold(config, Config::catalog),
            "xsd-version" => {
                let version = value.get_ref().as_str().and_then(XsdVersion::named);
                let version = self.expect(value, "\"1.0\" or \"1.1\", in quotes", version);
                version.into_iter().fold(config, Config::xsd_version)
            }
            "repair" => config.repair(self.flag(value)),
            "acknowledge" => self.texts(value).fold(config, |config, (repair, span)| {
                config.with_compiler(|compiler| compiler.acknowledge_at(repair, span))
            }),
            "detach-comments" => self.texts(value).fold(config, |config, (target, span)| {
                config.patch(Patch::new(target).detach_comment().written_at(span))
            }),
            "patch" => list(value)
                .iter()
                .filter_map(|one| self.patch(one))
                .fold(config, Config::patch),
            "hints" => {
                (self.table(value).into_iter()).fold(config, |config, (name, place, text)| {
                    let (text, span) = (self.text(text).unwrap_or_default(), self.span(place));
                    config.with_compiler(|compiler| compiler.hint_at(name.into(), text, span))
                })
            }
            "limits" => self.limits(config, value),
            "out" => self.path(value).into_iter().fold(config, Config::out),
            "lock" => self.path(value).into_iter().fold(config, Config::lock),
            "snapshot" => config.snapshot(self.path(value)),
            "roots" => self
                .texts(value)
                .map(|(name, _)| name)
                .fold(config, Config::root),
            "derives" => self
                .texts(value)
                .map(|(path, _)| path)
                .fold(config, Config::derive),
            "serde" => config.serde(self.flag(value)),
            "exhaustive" => config.exhaustive(self.flag(value)),
            "rename" => self.pairs(config, value, Config::rename),
            "docs" => self.pairs(config, value, Config::document),
            "map-types" => self.pairs(config, value, Config::map_type),
            "map-namespaces" => self.pairs(config, value, Config::map_namespace),
            _ => {
                self.unknown(key, place, KEYS);
                config
            }
        }
    }

    fn patch(&mut self, table: &Value) -> Option<Patch> {
        let entries = self.table(table);
        let Some((.., target)) = entries.iter().find(|entry| entry.0 == "target") else {
            self.refuse(table.span(), "a patch needs a `target`");
            return None;
        };
        let mut patch = Patch::new(self.text(target)?).written_at(self.span(target.span()));
        for (key, place, value) in entries {
            patch = match key {
                "target" => patch,
                "set" => self
                    .table(value)
                    .into_iter()
                    .fold(patch, |patch, (name, _, value)| {
                        patch.set(name, self.attribute_value(value).unwrap_or_default())
                    }),
                "unset" => self
                    .texts(value)
                    .map(|(name, _)| name)
                    .fold(patch, Patch::unset),
                "append" => self
                    .texts(value)
                    .map(|(xsd, _)| xsd)
                    .fold(patch, Patch::append),
                "remove" if self.flag(value) => patch.remove(),
                "remove" => patch,
                _ => {
                    self.unknown(key, place, PATCH_KEYS);
                    patch
                }
            };
        }
        Some(patch)
    }

    fn limits(&mut self, mut config: Config, table: &Value) -> Config {
        let names: Vec<_> = Limits::NAMES
            .iter()
            .map(|name| name.replace('_', "-"))
            .collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        for (key, place, value) in self.table(table) {
            if !names.contains(&&*key.replace('_', "-")) {
                self.unknown(key, place, &names);
            } else if let Some(limit) = self.number(value) {
                config
                    .compiler
                    .limits_mut()
                    .set(&key.replace('-', "_"), limit);
            }
        }
        config
    }

    fn pairs(
        &mut self,
        config: Config,
        table: &Value,
        add: fn(Config, String, String) -> Config,
    ) -> Config {
        (self.table(table).into_iter()).fold(config, |config, (key, _, value)| {
            add(config, key.into(), self.text(value).unwrap_or_default())
        })
    }

    fn table<'a, 'i>(&mut self, value: &'a Value<'i>) -> Vec<Entry<'a, 'i>> {
        self.expect(value, "a table", value.get_ref().as_table())
            .map(entries)
            .unwrap_or_default()
    }

    fn text(&mut self, value: &Value) -> Option<String> {
        self.expect(
            value,
            "a string",
            value.get_ref().as_str().map(String::from),
        )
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

    fn texts(&mut self, value: &Value) -> std::vec::IntoIter<(String, Span)> {
        let texts = list(value)
            .iter()
            .filter_map(|one| Some((self.text(one)?, self.span(one.span()))));
        texts.collect::<Vec<_>>().into_iter()
    }

    fn path(&mut self, value: &Value) -> Option<PathBuf> {
        let text = self.text(value)?;
        let mut path: PathBuf = self
            .folder
            .join(path_or_file_address(text.as_ref()))
            .components()
            .collect();
        // At the end of `out`, a separator asks for a folder.
        path.extend(text.ends_with(std::path::is_separator).then_some(""));
        Some(path)
    }

    fn paths(&mut self, value: &Value) -> std::vec::IntoIter<PathBuf> {
        list(value)
            .iter()
            .filter_map(|one| self.path(one))
            .collect::<Vec<_>>()
            .into_iter()
    }

    fn expect<T>(&mut self, value: &Value, expected: &str, read: Option<T>) -> Option<T> {
        if read.is_none() {
            let found = value.get_ref().type_str();
            self.refuse(
                value.span(),
                format!("expected {expected}, found this {found}"),
            );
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
