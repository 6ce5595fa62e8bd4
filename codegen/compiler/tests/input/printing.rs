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
    let (_folder, compiler) = files();
    let (original, text) = compiler.compile_and_print().unwrap();
    let printed = Compiler::new()
        .schema_text("elsewhere/printed.xsd", text)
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
