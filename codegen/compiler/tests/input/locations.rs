//! Finding the file that an include or import names.

use xsdc_compiler::{Compiled, Compiler, Diagnostics};

use crate::{Folder, accepts, place, rules, schema};

fn catalog(entries: &str) -> String {
    format!("<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>{entries}</catalog>")
}

/// Whether an import of a remote address finds `lib/a b/parts.xsd` through these entries.
fn resolves(entries: &str) -> bool {
    resolves_at("http://example.org/v1/parts.xsd", entries)
}

fn resolves_at(location: &str, entries: &str) -> bool {
    let folder = Folder::new();
    let import = format!("<xs:import namespace='urn:parts' schemaLocation='{location}'/>");
    let uses = "<xs:complexType name='T'><xs:sequence><xs:element ref='p:part'/></xs:sequence></xs:complexType>";
    let main = folder.write(
        "main/main.xsd",
        schema("xmlns:p='urn:parts'", &format!("{import}{uses}")),
    );
    folder.write(
        "lib/a b/parts.xsd",
        schema("targetNamespace='urn:parts'", "<xs:element name='part'/>"),
    );
    folder.write(
        "lib/next.xml",
        catalog("<uriSuffix uriSuffix='parts.xsd' uri='a%20b/parts.xsd'/>"),
    );
    Compiler::new()
        .schema(main)
        .catalog(folder.write("catalog.xml", catalog(entries)))
        .compile()
        .is_ok()
}

#[test]
fn every_kind_of_catalog_entry_resolves() {
    let (address, file) = ("http://example.org/v1/parts.xsd", "lib/a%20b/parts.xsd");
    for entries in [
        format!("<system systemId='{address}' uri='{file}'/>"),
        format!("<uri name='urn:parts' uri='{file}'/>"),
        format!("<public publicId='urn:parts' uri='{file}'/>"),
        format!("<systemSuffix systemIdSuffix='/parts.xsd' uri='{file}'/>"),
        format!(
            "<group xml:base='lib/'><uri xml:base='a b/' name='{address}' uri='parts.xsd'/></group>"
        ),
        "<rewriteURI uriStartString='http://example.org/' rewritePrefix='nowhere/'/>
         <rewriteSystem systemIdStartString='http://example.org/v1/' rewritePrefix='lib/a b/'/>"
            .into(),
        "<nextCatalog catalog='gone.xml'/><nextCatalog catalog='lib/next.xml'/>".into(),
        "<delegateURI uriStartString='http://example.org/' catalog='lib/next.xml'/>".into(),
    ] {
        assert!(resolves(&entries), "{entries}");
    }
    assert!(!resolves("<nextCatalog catalog='catalog.xml'/>"));
}

#[test]
fn dots_in_a_catalog_name_folders() {
    let location = "http://example.org/parts.xsd";
    for entries in [
        "<rewriteURI xml:base='lib/a b/' uriStartString='http://example.org/' rewritePrefix='.'/>",
        "<uri xml:base='lib/a b/.' name='urn:parts' uri='parts.xsd'/>",
    ] {
        assert!(resolves_at(location, entries), "{entries}");
    }
}

#[test]
fn identifiers_are_compared_as_the_standard_says() {
    let finds = |location, key| {
        let entry = format!("<public publicId='{key}' uri='lib/a%20b/parts.xsd'/>");
        resolves_at(location, &entry)
    };
    assert!(finds(
        "urn:publicid:-:Shop:Parts+1%2B:EN",
        "-//Shop//Parts  1+//EN"
    ));
    assert!(finds("urn:caf%C3%A9", "urn:café"));
    assert!(!finds("urn:a%2Fb", "urn:a/b"));
    let rewrite = "<rewriteURI uriStartString='urn:' rewritePrefix='lib/'/>";
    assert!(resolves_at("urn:a%20b/parts.xsd", rewrite));
    assert!(!resolves_at("urn:a%2520b/parts.xsd", rewrite));
}

fn including(location: &str) -> String {
    let uses = "<xs:complexType name='T'><xs:sequence><xs:element ref='p'/></xs:sequence></xs:complexType>";
    schema(
        "",
        &format!("\n<xs:include schemaLocation='{location}'/>{uses}"),
    )
}

fn part(r#type: &str) -> String {
    schema("", &format!("<xs:element name='p' type='xs:{type}'/>"))
}

/// Includes `location`, with a catalog that has these entries and then names a good catalog.
fn through_catalog(location: &str, entries: &str) -> Result<Compiled, Diagnostics> {
    let folder = Folder::new();
    folder.write("p.xsd", part("int"));
    folder.write("old.cat", "SYSTEM \"a.dtd\" \"b.dtd\"");
    folder.write("dtds.xml", catalog(""));
    folder.write("good.xml", catalog("<system systemId='http://example.org/p.xsd' uri='p.xsd'/><public publicId='p' uri='p.xsd'/>"));
    let first = catalog(&format!("{entries}<nextCatalog catalog='good.xml'/>"));
    Compiler::new()
        .schema(folder.write("a.xsd", including(location)))
        .catalog(folder.write("catalog.xml", first))
        .compile()
}

#[test]
fn delegate_public_applies_only_to_public_identifiers() {
    let delegate =
        |start| format!("<delegatePublic publicIdStartString='{start}' catalog='dtds.xml'/>");
    assert!(through_catalog("http://example.org/p.xsd", &delegate("http://example.org/")).is_ok());
    assert!(through_catalog("urn:publicid:p", "").is_ok());
    assert!(through_catalog("urn:publicid:p", &delegate("p")).is_err());
}

#[test]
fn an_unusable_next_catalog_is_passed_over_with_a_warning() {
    for next in [
        "old.cat",
        "p.xsd",
        "gone.xml",
        "http://example.org/catalog.xml",
    ] {
        for location in ["p.xsd", "http://example.org/p.xsd"] {
            let compiled =
                through_catalog(location, &format!("\n<nextCatalog catalog='{next}'/>")).unwrap();
            let warnings = compiled.warnings();
            assert_eq!(
                (rules(warnings), place(warnings)),
                (vec!["catalog"], (2, 1))
            );
            assert!(accepts(&compiled, "<p>1</p>"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_catalog_may_be_named_by_its_address() {
    let folder = Folder::new();
    folder.write("a b/p.xsd", part("int"));
    folder.write(
        "a b/catalog.xml",
        catalog("<uri name='urn:p' uri='p.xsd'/>"),
    );
    let address = format!("file://{}/a%20b/catalog.xml", folder.path().display());
    let compiler = Compiler::new().schema_text("a.xsd", including("urn:p"));
    assert!(accepts(
        &compiler.catalog(address).compile().unwrap(),
        "<p>1</p>"
    ));
}

#[cfg(unix)]
#[test]
fn dots_are_removed_from_the_text_and_do_not_follow_links() {
    let folder = Folder::new();
    folder.write("p.xsd", part("int"));
    folder.write("far/p.xsd", part("date"));
    folder.write("far/real/a.xsd", including("../p.xsd"));
    std::os::unix::fs::symlink("far/real", folder.path().join("link")).unwrap();
    for main in [
        folder.path().join("link/a.xsd"),
        folder.write("b.xsd", including("link/../p.xsd")),
        folder.write("c.xsd", including("nowhere/../p.xsd")),
    ] {
        assert!(accepts(
            &Compiler::new().schema(main).compile().unwrap(),
            "<p>1</p>"
        ));
    }
}

/// Other systems ignore case or take backslashes themselves.
#[cfg(target_os = "linux")]
#[test]
fn locations_written_on_windows_load_with_a_warning() {
    let folder = Folder::new();
    folder.write("Parts/Größe.xsd", part("int"));
    let compile = |location| {
        Compiler::new()
            .schema(folder.write("main/a.xsd", including(location)))
            .compile()
    };
    for location in [
        r"..\Parts\Größe.xsd",
        "../parts/GRÖßE.XSD",
        r".\..\parts\größe.xsd",
    ] {
        let compiled = compile(location).unwrap();
        let warnings = compiled.warnings();
        assert_eq!(
            (rules(warnings), place(warnings)),
            (vec!["windows-location"], (2, 13))
        );
        assert!(accepts(&compiled, "<p>1</p>"));
    }
    folder.write("parts/größe.xsd", part("date"));
    assert!(compile("../Parts/Größe.xsd").unwrap().warnings().is_empty());
    let errors = compile("../PARTS/größe.xsd").unwrap_err().to_string();
    assert!(errors.contains("differ from it only in case"), "{errors}");
}

#[test]
fn a_delegate_hides_only_the_entries_of_its_own_kind() {
    let location = "http://example.org/v1/parts.xsd";
    let delegate = |kind, key| {
        format!(
            "<delegate{kind} {key}='http://example.org/' catalog='gone.xml'/><nextCatalog catalog='lib/next.xml'/>"
        )
    };
    // The next catalog has a `uriSuffix`.
    assert!(resolves_at(
        location,
        &delegate("System", "systemIdStartString")
    ));
    assert!(!resolves_at(location, &delegate("URI", "uriStartString")));
}

#[test]
fn a_relative_location_is_also_looked_up_as_an_absolute_one() {
    assert!(resolves_at(
        "parts.xsd",
        "<systemSuffix systemIdSuffix='/main/parts.xsd' uri='lib/a b/parts.xsd'/>"
    ));
    let folder = Folder::new();
    folder.write("p.xsd", part("int"));
    let main = folder.write("a b/a.xsd", including("gone/../gone/p.xsd"));
    let path = folder.path().to_string_lossy().replace('\\', "/");
    for start in ["file:///", "file:/", "/"] {
        let key = format!("{start}{}/a%20b/gone/p.xsd", path.trim_start_matches('/'));
        let listed = folder.write(
            "catalog.xml",
            catalog(&format!("<system systemId='{key}' uri='p.xsd'/>")),
        );
        Compiler::new()
            .schema(&main)
            .catalog(listed)
            .compile()
            .unwrap();
    }
}

#[test]
fn a_catalog_that_names_a_missing_file_gives_way_to_the_local_one() {
    let compiled = through_catalog("p.xsd", "<system systemId='p.xsd' uri='gone.xsd'/>").unwrap();
    assert_eq!(rules(compiled.warnings()), ["catalog"]);
    assert!(accepts(&compiled, "<p>1</p>"));
}

#[test]
fn a_catalog_can_name_one_schema_of_a_wsdl_file() {
    let folder = Folder::new();
    let (first, second) = (part("date"), part("int").replacen(' ', " id='é' ", 1));
    folder.write(
        "service.wsdl",
        format!("<w:definitions xmlns:w='http://schemas.xmlsoap.org/wsdl/'><w:types>{first}{second}</w:types></w:definitions>"),
    );
    for (id, is_number) in [("types1", false), ("%C3%A9", true)] {
        let entry = format!("<uri name='urn:p' uri='service.wsdl#{id}'/>");
        let compiler = Compiler::new().schema_text("a.xsd", including("urn:p"));
        let compiled = compiler
            .catalog(folder.write("catalog.xml", catalog(&entry)))
            .compile();
        assert_eq!(accepts(&compiled.unwrap(), "<p>1</p>"), is_number);
    }
}

#[test]
fn xml_base_moves_locations_also_in_snapshots_and_in_print() {
    let folder = Folder::new();
    folder.write("p.xsd", part("date"));
    folder.write("one/two/p.xsd", part("int"));
    let listed = catalog("<rewriteURI uriStartString='http://example.org/' rewritePrefix='one/'/>");
    let listed = folder.write("catalog.xml", listed);
    let based = |outer: &str, inner: &str| {
        including("p.xsd")
            .replace("<xs:schema ", &format!("<xs:schema xml:base='{outer}' "))
            .replace("<xs:include ", &format!("<xs:include xml:base='{inner}' "))
    };
    let wsdl = format!(
        "<w:definitions xmlns:w='http://schemas.xmlsoap.org/wsdl/' xml:base='one/'><w:types>{}</w:types></w:definitions>",
        based("two/", "")
    );
    for text in [
        based("one/two/", ""),
        based("one/a.xsd", "two/"),
        based("http://example.org/x/", "../two/"),
        wsdl,
    ] {
        let compiler = Compiler::new()
            .schema(folder.write("a.xsd", &text))
            .catalog(&listed);
        let (compiled, snapshot) = compiler.compile_and_snapshot().unwrap();
        assert!(accepts(&compiled, "<p>1</p>"), "{text}");
        let printed = compiler.compile_and_print().unwrap().1;
        for copy in [
            folder.write("a.snapshot", snapshot),
            folder.write("printed.xsd", printed),
        ] {
            assert!(accepts(
                &Compiler::new().schema(copy).compile().unwrap(),
                "<p>1</p>"
            ));
        }
    }
}
