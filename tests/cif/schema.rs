//! What the files in schema/ allow, apart from any generated code.

use std::fs;
use std::process::Command;

use xsdc_codegen::Config;

use crate::{ARCHIVE, root, settings};

/// Changes to the archive, and whether it is valid afterwards.
const CHANGES: &[(&str, &str, bool)] = &[
    ("<cif>", "<cif>", true),
    // Any of, in any order.
    (
        "<location>",
        "<sponsor>Bank</sponsor><rounds>7</rounds><location>",
        true,
    ),
    ("<location>", "<title>Again</title><location>", false),
    (
        "</foreground>",
        "</foreground><fontsize>90</fontsize>",
        false,
    ),
    // Lists that were cut stay open, whole ones do not.
    (":FIDE", ":USCF", true),
    (
        "<round>",
        "<termination>Stalemate</termination><round>",
        true,
    ),
    ("<black>", "<black><title>:GM :NM Club</title>", true),
    (
        "<game ",
        "<game variant=':Crazyhouse' startposition='518' languages='de en' ",
        true,
    ),
    ("blitz", "lightning", false),
    // Types that were not seen hold anything.
    ("<content>", "<content n='1'><games><cif/></games>", true),
    (
        "</time>",
        "</time><opening><eco>A00</eco><new/></opening>",
        true,
    ),
    (
        "<var>",
        "<var><diagram size='2'><a/></diagram><marker type='disk' at='e4'/>",
        true,
    ),
    // The archive's information, in any order.
    (
        "<version>",
        "<author>A</author><tag name='t'/><author>B</author><version>",
        true,
    ),
    ("<version>1.0</version>", "", false),
    ("<created>", "<creator/><created>", false),
    (
        "<game ",
        "<namebase><player id='1'><name>A</name></player></namebase><game ",
        true,
    ),
    (
        "<game ",
        "<index><game id='1' signature=''><flags/></game><document id='1'/></index><game ",
        true,
    ),
    ("lang=\"*\"", "lang=''", true),
    ("lang=\"*\"", "lang='not a code'", false),
    ("2020-03-05<", "2020.03.05<", false),
    ("</moves>", "<epilogue/><draw/></moves>", false),
];

fn printed(config: &Config) -> String {
    let (compiled, text) = config.compiler().compile_and_print().unwrap();
    assert!(compiled.warnings().is_empty(), "{}", compiled.warnings());
    text
}

fn documents() -> impl Iterator<Item = (String, &'static str, bool)> {
    CHANGES.iter().map(|&(from, to, valid)| {
        assert!(ARCHIVE.contains(from), "{from}");
        (ARCHIVE.replacen(from, to, 1), to, valid)
    })
}

#[test]
fn archives_get_their_verdicts() {
    let schema = Config::from_file(settings())
        .unwrap()
        .compiler()
        .compile()
        .unwrap();
    for (document, change, valid) in documents() {
        let verdict = schema.validate(document.as_bytes());
        assert_eq!(verdict.is_ok(), valid, "{change}: {verdict:?}");
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_agrees_on_the_printed_schema() {
    let folder = tempfile::tempdir().unwrap();
    let (schema, file) = (
        folder.path().join("cif.xsd"),
        folder.path().join("archive.xml"),
    );
    fs::write(&schema, printed(&Config::from_file(settings()).unwrap())).unwrap();
    for (document, change, valid) in documents() {
        fs::write(&file, document).unwrap();
        let mut xmllint = Command::new("xmllint");
        let output = xmllint
            .args(["--noout", "--schema"])
            .args([&schema, &file])
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            Some(if valid { 0 } else { 3 }),
            "{change}: {output:?}"
        );
    }
}

#[test]
fn a_relaxed_style_can_have_several_properties() {
    let relaxed = Config::variant_from_file(settings(), "relaxed").unwrap();
    let document = ARCHIVE.replace("</foreground>", "</foreground><fontsize>90</fontsize>");
    relaxed
        .compiler()
        .compile()
        .unwrap()
        .validate(document.as_bytes())
        .unwrap();
}

#[test]
#[ignore = "needs ../shared"]
fn the_pages_as_saved_give_the_same_schema() {
    let ours = Config::from_file(settings()).unwrap();
    let pages = [root().join("../shared/cif/published")];
    let saved = ours
        .clone()
        .with_compiler(|compiler| compiler.replace_inputs(&pages, true));
    assert_eq!(printed(&saved), printed(&ours));
}

#[test]
fn each_declaration_of_ours_says_how_sure_it_is() {
    let compiled = Config::from_file(settings())
        .unwrap()
        .compiler()
        .compile()
        .unwrap();
    let schema = &compiled.schema;
    let types = schema
        .types
        .iter()
        .map(|one| (&one.name, one.span, &one.docs));
    let groups = schema
        .groups
        .iter()
        .map(|one| (&one.name, one.span, &one.docs));
    let mut marked = 0;
    for (name, span, docs) in types.chain(groups).filter(|(name, ..)| name.is_some()) {
        let path = compiled.sources.get(span.file).map(|(path, _)| path);
        if path.is_some_and(|path| !path.starts_with(root().join("schema/published"))) {
            let text = docs.documentation.concat();
            let marks = ["Seen", "Inferred", "Not seen"];
            assert!(
                marks.iter().any(|mark| text.trim().starts_with(mark)),
                "{name:?}"
            );
            marked += 1;
        }
    }
    assert!(marked > 100);
}
