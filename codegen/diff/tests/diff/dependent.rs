//! Confirms each Rust verdict with rustc.
//!
//! For every pair, a dependent crate is written that uses all that the old generated source
//! declares. It must compile against the old code, and against the new if and only if the report
//! says so. All pairs share one crate, so this takes few runs.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use quote::ToTokens;
use syn::{Fields, FnArg, ImplItem, Item, Visibility};

use crate::pairs::pairs;
use crate::{generate, report};

pub fn text(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string()
}

fn uses_of(item: &Item) -> Vec<String> {
    match item {
        Item::Use(import) if text(import).contains(" as rt") => vec![text(import)],
        Item::Type(alias) => vec![format!(
            "const _: fn({}) -> {} = |value| value;",
            alias.ident,
            text(&alias.ty)
        )],
        Item::Const(constant) if matches!(constant.vis, Visibility::Public(_)) => {
            let ty = text(&constant.ty).replace("super ::", "");
            vec![format!("const _: {ty} = elements::{};", constant.ident)]
        }
        Item::Mod(module) => module
            .content
            .iter()
            .flat_map(|(_, items)| items)
            .flat_map(uses_of)
            .collect(),
        Item::Struct(item) => {
            let public = item
                .fields
                .iter()
                .filter(|field| matches!(field.vis, Visibility::Public(_)));
            let read = |field: &syn::Field| {
                format!(
                    "const _: fn({}) -> {} = |all| all.{};",
                    item.ident,
                    text(&field.ty),
                    text(&field.ident)
                )
            };
            public
                .map(read)
                .chain(derives(&item.ident, &item.attrs))
                .collect()
        }
        Item::Enum(item) => {
            let build = |variant: &syn::Variant| match &variant.fields {
                Fields::Unit => format!("const _: {0} = {0}::{1};", item.ident, variant.ident),
                fields => format!(
                    "const _: fn{} -> {1} = {1}::{2};",
                    text(fields),
                    item.ident,
                    variant.ident
                ),
            };
            item.variants
                .iter()
                .map(build)
                .chain(derives(&item.ident, &item.attrs))
                .collect()
        }
        Item::Impl(block) if block.trait_.is_none() => block
            .items
            .iter()
            .filter_map(|item| call(&text(&block.self_ty), item))
            .collect(),
        Item::Macro(call) => conversion(&call.mac).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn needs(ty: &str, bounds: &str) -> String {
    format!("const _: () = {{ const fn needs<Any: {bounds}>() {{}} needs::<{ty}>() }};")
}

fn derives(name: &syn::Ident, attributes: &[syn::Attribute]) -> Option<String> {
    let list = attributes
        .iter()
        .find(|attribute| attribute.path().is_ident("derive"))?;
    Some(needs(
        &name.to_string(),
        &list
            .meta
            .require_list()
            .unwrap()
            .tokens
            .to_string()
            .replace(',', "+"),
    ))
}

/// What the runtime's macros implement.
fn conversion(call: &syn::Macro) -> Option<String> {
    let arguments = call.tokens.to_string();
    let arguments: Vec<_> = arguments.split(',').collect();
    let bound = match call.path.segments.last()?.ident.to_string().as_str() {
        "value_type" => format!("TryFrom<{}, Error = xsdc_runtime::Error>", arguments[3]),
        "text_type" => "TryFrom<String> + AsRef<str>".to_owned(),
        "collection" => format!("FromIterator<{}>", arguments[1]),
        _ => return None,
    };
    Some(needs(arguments[0], &bound))
}

fn call(owner: &str, item: &ImplItem) -> Option<String> {
    let signature = match item {
        ImplItem::Fn(function) => &function.sig,
        ImplItem::Const(constant) => {
            return Some(format!(
                "const _: () = {{ let _ = {owner}::{}; }};",
                constant.ident
            ));
        }
        ImplItem::Macro(setter) => return Some(set(owner, &setter.mac)),
        _ => return None,
    };
    let parameter = |input: &FnArg| match input {
        FnArg::Receiver(receiver) => (
            "this".to_owned(),
            format!("this: {}", text(receiver).replace("self", owner)),
        ),
        FnArg::Typed(typed) => (text(&typed.pat), text(typed)),
    };
    let (names, parameters): (Vec<_>, Vec<_>) = signature.inputs.iter().map(parameter).unzip();
    let (name, output) = (
        &signature.ident,
        text(&signature.output).replace("Self", owner),
    );
    Some(format!(
        "const _: () = {{ fn call({}) {output} {{ {owner}::{name}({}) }} }};",
        parameters.join(", "),
        names.join(", ")
    ))
}

fn set(owner: &str, setter: &syn::Macro) -> String {
    let arguments = setter.tokens.to_string();
    let [name, _, kind, item] = arguments.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
        panic!("a setter has other arguments now: {arguments}");
    };
    let value = if kind == "many" { "[value]" } else { "value" };
    format!("const _: fn({owner}, {item}) -> {owner} = |all, value| all.{name}({value});")
}

pub fn write(path: impl AsRef<Path>, text: &str) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn write_package(root: &Path, name: &str, dependencies: &str) {
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../runtime");
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\nxsdc-runtime.path = {runtime:?}\n{dependencies}"
    );
    write(root.join(name).join("Cargo.toml"), &manifest);
}

/// The cases that do not compile against `models`. An error can hide those of later phases, so the
/// rest are compiled again until they pass.
fn failing(root: &Path, models: &str, count: usize) -> BTreeSet<usize> {
    let mut failing = BTreeSet::new();
    loop {
        let modules: String = (0..count)
            .filter(|case| !failing.contains(case))
            .map(|case| format!("mod case_{case};\n"))
            .collect();
        let prelude = "#![allow(warnings)]\nuse std::{fmt::Debug, hash::Hash};";
        write(
            root.join("dependent/src/lib.rs"),
            &format!("{prelude}\nuse {models} as models;\n{modules}"),
        );
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "check",
            "--offline",
            "--message-format=short",
            "-p",
            "dependent",
        ]);
        let output = cargo
            .current_dir(root)
            .env("CARGO_TARGET_DIR", root.join("target"))
            .output()
            .unwrap();
        if output.status.success() {
            return failing;
        }
        let errors = String::from_utf8_lossy(&output.stderr).replace('\\', "/");
        let case = |line: &str| {
            line.strip_prefix("dependent/src/case_")?
                .split_once('.')?
                .0
                .parse::<usize>()
                .ok()
        };
        let found: Vec<_> = errors.lines().filter_map(case).collect();
        assert!(!found.is_empty() && models == "new", "{errors}");
        failing.extend(found);
    }
}

#[test]
fn rustc_agrees_with_each_verdict() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("diff-dependent");
    let pairs = pairs();
    let mut libraries = [String::new(), String::new()];
    for (case, pair) in pairs.iter().enumerate() {
        let sources = pair.versions.each_ref().map(generate);
        for (library, source) in libraries.iter_mut().zip(&sources) {
            *library += &format!("pub mod case_{case} {{\n{source}}}\n");
        }
        let uses: Vec<_> = syn::parse_file(&sources[0])
            .unwrap()
            .items
            .iter()
            .flat_map(uses_of)
            .collect();
        let header = format!("use crate::{{Debug, Hash, models::case_{case}::*}};");
        write(
            root.join(format!("dependent/src/case_{case}.rs")),
            &format!("{header}\n{}\n", uses.join("\n")),
        );
    }
    for (name, library) in ["old", "new"].into_iter().zip(libraries) {
        write_package(&root, name, "");
        write(root.join(name).join("src/lib.rs"), &library);
    }
    write_package(
        &root,
        "dependent",
        "old.path = '../old'\nnew.path = '../new'\n",
    );
    write(
        root.join("Cargo.toml"),
        "[workspace]\nmembers = ['dependent']\nresolver = '3'\n",
    );
    write(
        root.join("Cargo.lock"),
        include_str!("../../../../Cargo.lock"),
    );

    assert!(failing(&root, "old", pairs.len()).is_empty());
    let broken = failing(&root, "new", pairs.len());
    let said_broken = |pair: &crate::pairs::Pair| {
        report(&pair.versions[0], &pair.versions[1])["code_compiles"] == "no"
    };
    let wrong = pairs
        .iter()
        .enumerate()
        .filter(|(case, pair)| said_broken(pair) != broken.contains(case));
    assert_eq!(
        Vec::from_iter(wrong.map(|(case, pair)| (case, pair.title))),
        []
    );
    assert!(broken.len() >= 15 && pairs.len() - broken.len() >= 15);
}
