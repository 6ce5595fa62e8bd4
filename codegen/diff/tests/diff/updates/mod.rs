//! Random schemas, edited at random, without a lock and with one. Where the report says "not
//! breaking", each old Rust name stands for the same declaration, and stored values read back equal.

mod schemas;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use syn::Item;
use xsdc_codegen::Config;
use xsdc_sample::Sampler;

use self::schemas::Author;
use crate::dependent::{text, write};
use crate::{config, generate};

struct Update {
    seed: u64,
    has_lock: bool,
    /// Something was added, and no two members are told apart by position alone.
    only_adds: bool,
    versions: [Config; 2],
    sources: [String; 2],
    /// Keeps the lock.
    _folder: tempfile::TempDir,
}

impl Update {
    /// `None` if either schema is invalid.
    fn new(seed: u64) -> Option<Self> {
        let mut author = Author::new(seed / 2);
        let old = author.schema();
        let mut new = old.clone();
        let only_adds = author.edit(&mut new) && !new.has_namesakes();
        let (has_lock, folder) = (seed % 2 == 1, tempfile::tempdir().unwrap());
        let version = |schema: schemas::Node| {
            let config = config(&schema.text()).repair(false).serde(true);
            match has_lock {
                true => config.lock(folder.path().join("names.lock")),
                false => config,
            }
        };
        let versions = [old, new].map(version);
        let (_, outputs) = versions[0]
            .clone()
            .out(folder.path().join("old.rs"))
            .outputs()
            .ok()?;
        for output in outputs {
            output.write().unwrap();
        }
        versions[1].compiler().compile().ok()?;
        Some(Self {
            seed,
            has_lock,
            only_adds,
            sources: [
                fs::read_to_string(folder.path().join("old.rs")).unwrap(),
                generate(&versions[1]),
            ],
            versions,
            _folder: folder,
        })
    }

    fn report(&self) -> xsdc_diff::Report {
        xsdc_diff::diff(&self.versions[0], &self.versions[1]).unwrap()
    }
}

/// The mark in the documentation of each public name in `items`.
fn meanings(items: &[Item], found: &mut BTreeMap<String, Option<String>>) {
    let mark = |attributes: &[syn::Attribute]| {
        let docs = String::from_iter(attributes.iter().map(text));
        Some(docs.split_once(" mark")?.1.split('"').next()?.to_owned())
    };
    for item in items {
        let (name, attributes, members) = match item {
            Item::Mod(module) => {
                meanings(&module.content.as_ref().unwrap().1, found);
                continue;
            }
            Item::Const(own) => (format!("elements::{}", own.ident), &own.attrs, Vec::new()),
            Item::Struct(own) => {
                let fields = own
                    .fields
                    .iter()
                    .map(|field| (text(&field.ident), &field.attrs));
                (own.ident.to_string(), &own.attrs, fields.collect())
            }
            Item::Enum(own) => {
                let variants = own
                    .variants
                    .iter()
                    .map(|variant| (text(&variant.ident), &variant.attrs));
                (own.ident.to_string(), &own.attrs, variants.collect())
            }
            _ => continue,
        };
        for (member, attributes) in members {
            found.insert(format!("{name}::{member}"), mark(attributes));
        }
        found.insert(name, mark(attributes));
    }
}

/// `XSDC_SEEDS` asks for a longer run.
#[test]
fn rust_names_keep_their_meaning() {
    let seeds = std::env::var("XSDC_SEEDS").map_or(300, |count| count.parse().unwrap());
    let (mut harmless, mut names_lost) = ([0; 2], 0);
    for update in (0..seeds).filter_map(Update::new) {
        let [old, new] = update.sources.each_ref().map(|source| {
            let mut found = BTreeMap::new();
            meanings(&syn::parse_file(source).unwrap().items, &mut found);
            found
        });
        assert!(old.values().flatten().count() > 5);
        let report = update.report().stored_with_names();
        for (name, mark) in &old {
            // An addition may take a name away, unless there is a lock, but never takes it over.
            let must_stay = !report.is_breaking() || (update.only_adds && update.has_lock);
            if must_stay || (update.only_adds && new.contains_key(name)) {
                assert_eq!(
                    new.get(name),
                    Some(mark),
                    "seed {}: {name}\n{report}",
                    update.seed
                );
            }
        }
        harmless[usize::from(update.has_lock)] += usize::from(!report.is_breaking());
        names_lost +=
            usize::from(update.only_adds && old.keys().any(|name| !new.contains_key(name)));
    }
    println!("{harmless:?} harmless without and with a lock, {names_lost} lost a name");
    assert!(harmless[0] > 30 && harmless[1] > harmless[0] && names_lost > 5);
}

/// Stores each document with the old types, and reads it back with the new ones.
const CHECK: &str = r#"
macro_rules! check {
    ($seed:literal, $old:ident, $new:ident, $without_names:literal, $documents:expr) => {
        for document in $documents {
            let stored = $old::read(document.as_bytes()).unwrap().root;
            let expected = $new::read(document.as_bytes()).unwrap().root;
            let json = serde_json::to_string(&stored).unwrap();
            assert_eq!(serde_json::from_str(&json).ok().as_ref(), Some(&expected), "seed {}", $seed);
            let read = bincode::deserialize(&bincode::serialize(&stored).unwrap()).ok();
            match $without_names {
                "yes" => assert_eq!(read, Some(expected), "seed {}", $seed),
                "refused" => assert!(read.is_none_or(|read| read == expected), "seed {}", $seed),
                _ => {}
            }
        }
    };
}
"#;

/// So many updates are compiled, with a lock and without, for each verdict on formats without names.
const COMPILED: usize = 3;

#[test]
fn stored_values_read_back_equal() {
    let most = std::env::var("XSDC_COMPILED").map_or(COMPILED, |count| count.parse().unwrap());
    let (mut program, mut checks, mut counts) = (CHECK.to_owned(), String::new(), BTreeMap::new());
    for update in (0..100 * most as u64).filter_map(Update::new) {
        let (seed, report) = (update.seed, update.report());
        let verdicts: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
        let without_names = verdicts["stored_values"]["without_names"].to_string();
        if report.stored_with_names().is_breaking() || update.sources[0] == update.sources[1] {
            continue;
        }
        let count = counts
            .entry((update.has_lock, without_names.clone()))
            .or_insert(0);
        if *count == most {
            continue;
        }
        *count += 1;
        let schema = update.versions[0].compiler().compile().unwrap();
        let sampler = Sampler::new(&schema).root("r").unwrap();
        let documents = Vec::from_iter((0..20).map(|seed| sampler.sample(seed).unwrap()));
        let [old, new] = &update.sources;
        write!(
            program,
            "mod old_{seed} {{\n{old}}}\nmod new_{seed} {{\n{new}}}\n"
        )
        .unwrap();
        writeln!(
            checks,
            "check!({seed}, old_{seed}, new_{seed}, {without_names}, {documents:?});"
        )
        .unwrap();
    }
    assert!(counts.len() >= 5, "{counts:?}");
    run(&format!("{program}fn main() {{\n{checks}}}\n"));
}

fn run(program: &str) {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let root = scratch.join("diff-updates");
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../runtime");
    let manifest = format!(
        "[package]\nname = 'updates'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [dependencies]\nbincode = '1'\nserde_json = '1'\n\
         xsdc-runtime = {{ path = {runtime:?}, features = ['serde'] }}\n"
    );
    write(root.join("Cargo.toml"), &manifest);
    write(
        root.join("Cargo.lock"),
        include_str!("../../../../../Cargo.lock"),
    );
    write(root.join("src/main.rs"), program);
    let mut cargo = Command::new(env!("CARGO"));
    let cargo = cargo
        .args(["run", "--offline", "--quiet"])
        .current_dir(&root);
    let output = cargo
        .env("CARGO_TARGET_DIR", root.join("target"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
