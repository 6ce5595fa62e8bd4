//! The printed schema means what its files meant.

use xsdc_compiler::{Compiler, Patch};

use crate::{Folder, accepts, rules, schema};

fn files() -> (Folder, Compiler) {
    let folder = Folder::new();
    let main = schema(
        "targetNamespace='urn:a' elementFormDefault='qualified' xmlns:a='urn:a' xmlns:o='urn:o'",
        "<xs:include schemaLocation='common.xsd'/>
         <xs:import namespace='urn:o' schemaLocation='other file.xsd'/>
         <xs:element id='same' name='root'><xs:complexType><xs:sequence>
           <xs:element name='box' type='a:Box'/><xs:element ref='o:other'/>
         </xs:sequence></xs:complexType></xs:element>",
    );
    let common = "<!DOCTYPE schema [<!ENTITY text 's:string'>]><s:schema xmlns:s='http://www.w3.org/2001/XMLSchema'>
        <s:complexType id='same' name='Box'><s:sequence><s:element name='item' type='Item'/></s:sequence></s:complexType>
        <s:simpleType name='Item'><s:restriction base='&text;'><s:enumeration value='a&#9;&lt;'/></s:restriction></s:simpleType>
        </s:schema>";
    folder.write("common.xsd", common);
    folder.write(
        "other file.xsd",
        schema("targetNamespace='urn:o'", "<xs:element name='other'/>"),
    );
    let compiler = Compiler::new().schema(folder.write("main.xsd", main));
    (folder, compiler)
}

#[test]
fn includes_keep_their_prefixes_forms_and_namespace() {
    let (folder, compiler) = files();
    let (original, text) = compiler.compile_and_print().unwrap();
    let printed = Compiler::new()
        .schema(folder.write("printed.xsd", text))
        .compile()
        .unwrap();
    let valid =
        "<root xmlns='urn:a'><box><item xmlns=''>a\t&lt;</item></box><other xmlns='urn:o'/></root>";
    for schema in [original, printed] {
        assert!(accepts(&schema, valid));
        assert!(!accepts(&schema, &valid.replace(" xmlns=''", "")));
        assert!(!accepts(&schema, &valid.replace('\t', " ")));
    }
}

#[test]
fn a_patch_that_printing_would_lose_is_an_error() {
    let (_folder, compiler) = files();
    let compiler = compiler.patch(Patch::new("other").set("type", "xs:int"));
    assert_eq!(rules(&compiler.compile_and_print().unwrap_err()), ["print"]);
}

#[test]
fn copies_are_printed_once_and_what_conditions_leave_out_is_not_printed() {
    let folder = Folder::new();
    let later = "xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning' vc:minVersion='1.1'";
    for (file, attributes, name) in [
        ("one", "", "kept"),
        ("copy", "", "kept"),
        ("unlinked", "", "a"),
        ("later", later, "b"),
    ] {
        let body = format!("<xs:element name='{name}'/>");
        folder.write(&format!("{file}.xsd"), schema(attributes, &body));
    }
    let links = format!(
        "<xs:include schemaLocation='one.xsd'/><xs:include schemaLocation='copy.xsd'/>
         <xs:include {later} schemaLocation='unlinked.xsd'/><xs:include schemaLocation='later.xsd'/>"
    );
    let compiler = Compiler::new().schema(folder.write("main.xsd", schema("", &links)));
    let (original, text) = compiler.compile_and_print().unwrap();
    let printed = Compiler::new().schema_text("printed.xsd", text).compile();
    for schema in [original, printed.unwrap()] {
        let verdicts = ["<kept/>", "<a/>", "<b/>"].map(|document| accepts(&schema, document));
        assert_eq!(verdicts, [true, false, false]);
    }
}

/// `main.xsd` includes two files that each import a namespace under the prefix `e`.
fn clashing_prefixes(folder: &Folder) -> Compiler {
    let code = "<xs:simpleType name='Code'><xs:restriction base='xs:BASE'/></xs:simpleType>";
    for (name, base, location) in [
        ("one", "int", "../lib/one.xsd"),
        ("two", "date", "../lib/./two.xsd"),
    ] {
        let target = format!("targetNamespace='urn:{name}'");
        folder.write(
            &format!("lib/{name}.xsd"),
            schema(&target, &code.replace("BASE", base)),
        );
        let body = format!(
            "<xs:import namespace='urn:{name}' schemaLocation='{location}'/>
             <xs:complexType name='{name}'><xs:sequence><xs:element name='code' type='e:Code'/></xs:sequence></xs:complexType>"
        );
        folder.write(
            &format!("parts/{name}.xsd"),
            schema(&format!("xmlns:e='urn:{name}'"), &body),
        );
    }
    let body =
        "<xs:include schemaLocation='parts/one.xsd'/><xs:include schemaLocation='parts/two.xsd'/>
        <xs:element name='one' type='m:one'/><xs:element name='two' type='m:two'/>";
    Compiler::new().schema(folder.write(
        "main.xsd",
        schema("targetNamespace='urn:m' xmlns:m='urn:m'", body),
    ))
}

#[test]
fn locations_are_relative_and_references_use_the_prefixes_of_the_root() {
    let folder = Folder::new();
    let text = clashing_prefixes(&folder).compile_and_print().unwrap().1;
    for words in [
        r#"xmlns:ns1="urn:one" xmlns:ns2="urn:two""#,
        r#"schemaLocation="lib/one.xsd""#,
        r#"schemaLocation="lib/two.xsd""#,
        r#"type="ns2:Code""#,
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_public_address_is_printed_as_it_is_written() {
    let folder = Folder::new();
    folder.write("u.xsd", schema("targetNamespace='urn:u'", ""));
    let catalog = "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'><uri name='http://example.org/u' uri='u.xsd'/></catalog>";
    let import = "<xs:import namespace='urn:u' schemaLocation='http://example.org/u'/>";
    let compiler = Compiler::new().schema(folder.write("a.xsd", schema("", import)));
    let text = compiler
        .catalog(folder.write("catalog.xml", catalog))
        .compile_and_print()
        .unwrap()
        .1;
    assert!(text.contains(&import.replace('\'', "\"")), "{text}");
}

#[test]
#[ignore = "needs Java"]
fn xerces_gives_the_printed_schema_the_same_meaning() {
    let folder = Folder::new();
    let printed = folder.write(
        "printed.xsd",
        clashing_prefixes(&folder).compile_and_print().unwrap().1,
    );
    let mut job = printed.display().to_string();
    for name in ["one", "two"] {
        let document = format!("<m:{name} xmlns:m='urn:m'><code>1</code></m:{name}>");
        job += &format!(
            "\t{}",
            folder.write(&format!("{name}.xml"), document).display()
        );
    }
    let output = std::process::Command::new("java")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../suites/Xerces.java"
        ))
        .stdin(std::fs::File::open(folder.write("job", job)).unwrap())
        .output()
        .unwrap();
    // It loads with and without full checking, and `1` is a number but no date.
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "1110");
}
