//! `xsdc convert` and `xsdc json-schema`.

use std::io::Write;

use serde_json::{Value, json};

use crate::Project;

const SHOP: &str = r###"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns="urn:shop:1"
    targetNamespace="urn:shop:1" elementFormDefault="qualified">
  <xs:element name="shop">
    <xs:complexType>
      <xs:sequence>
        <xs:element name="item" type="Item" maxOccurs="unbounded"/>
        <xs:any namespace="##other" processContents="lax" minOccurs="0"/>
      </xs:sequence>
    </xs:complexType>
  </xs:element>
  <xs:complexType name="Item">
    <xs:annotation><xs:documentation>Something
      for sale.</xs:documentation></xs:annotation>
    <xs:sequence>
      <xs:element name="price"><xs:simpleType><xs:restriction base="xs:decimal"><xs:minInclusive value="0"/></xs:restriction></xs:simpleType></xs:element>
      <xs:element name="unit" type="xs:token" default="piece" minOccurs="0"/>
    </xs:sequence>
    <xs:attribute name="kind" type="xs:QName"/>
    <xs:attribute name="new" type="xs:boolean" default="false"/>
  </xs:complexType>
  <xs:complexType name="Book"><xs:complexContent><xs:extension base="Item"/></xs:complexContent></xs:complexType>
</xs:schema>"###;

const DOCUMENT: &str = r#"<!-- Stock -->
<s:shop xmlns:s="urn:shop:1" xmlns:k="urn:kinds" xmlns:i="http://www.w3.org/2001/XMLSchema-instance">
<s:item kind="k:tool" new="1"><s:price> +01234567890123456789.50 </s:price><s:unit/></s:item>
<!-- Books --><s:item i:type="s:Book"><s:price>7</s:price></s:item><k:note>k:tool</k:note></s:shop>"#;

const ITEMS: [&str; 2] = [
    r#"{"kind":"{urn:kinds}tool","new":true,"price":1234567890123456789.50,"unit":"piece"}"#,
    r#"{"$type":"Book","price":7}"#,
];

fn shop() -> Project {
    let project = Project::new();
    project.write("shop.xsd", SHOP);
    project.write("shop.xml", DOCUMENT);
    project
}

#[test]
fn a_document_goes_to_json_and_back() {
    let project = shop();
    let json = project
        .expect("convert -s shop.xsd --to json --compact shop.xml", 0, "")
        .out;
    let any = r#"["<k:note xmlns:k=\"urn:kinds\">k:tool</k:note>"]"#;
    assert_eq!(
        json,
        format!(
            "{{\"shop\":{{\"item\":[{}],\"$any\":{any}}}}}\n",
            ITEMS.join(",")
        )
    );

    project.write("shop.json", &json);
    project.write(
        "back.xml",
        project
            .expect("convert --to xml --schema shop.xsd shop.json", 0, "")
            .out,
    );
    assert_eq!(
        project
            .run("convert -s shop.xsd --to json --compact back.xml")
            .out,
        json
    );
}

#[test]
fn tidy_xml_keeps_comments_and_takes_the_write_options() {
    let line =
        "convert -s shop.xsd --to xml --no-prefixes --default-attributes --no-declaration shop.xml";
    let xml = shop().expect(line, 0, "").out;
    for part in [
        "<!-- Stock -->\n<shop xmlns=\"urn:shop:1\">\n  <item ",
        "\n    <unit/>\n  </item>\n  <!-- Books -->\n",
        ":type=\"Book\" new=\"false\">",
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}

#[test]
fn each_element_gets_a_line_also_from_a_packed_file() {
    let project = shop();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(DOCUMENT.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    project.write("shop.xml.gz", &packed);
    project.write("cut.xml.gz", &packed[..packed.len() - 4]);

    let lines = project
        .expect(
            "convert -s shop.xsd --to json --each item shop.xml.gz",
            0,
            "",
        )
        .out;
    assert_eq!(Vec::from_iter(lines.lines()), ITEMS);
    let prices = project
        .expect("convert -s shop.xsd --to xml --each price shop.xml", 0, "")
        .out;
    assert!(
        prices.ends_with("\n<price xmlns=\"urn:shop:1\">7</price>\n"),
        "{prices}"
    );
    project.expect("validate -s shop.xsd shop.xml.gz", 0, "");
    project.expect("validate -s shop.xsd cut.xml.gz", 2, "cut.xml.gz");
    project.expect(
        "convert -s shop.xsd --to json --each Item shop.xml",
        2,
        "expected `item`",
    );
}

#[test]
fn nothing_of_an_invalid_document_is_printed() {
    let project = shop();
    project.write("bad.xml", DOCUMENT.replace(">7<", ">-7<"));
    project.write("bad.json", "{\"shop\": {\"item\": [\n  {\"price\": -7}]}}");
    project.write("root.json", r#"{"Shop": {}}"#);
    for (arguments, words) in [
        ("--to json bad.xml", "bad.xml:4:"),
        ("--to xml bad.xml", "/shop/item[2]/price"),
        ("--to xml bad.json", "bad.json:2:13: /shop/item[1]/price"),
        ("--to xml root.json", "expected one of shop"),
    ] {
        assert_eq!(
            project
                .expect(&format!("convert -s shop.xsd {arguments}"), 1, words)
                .out,
            ""
        );
    }
    project.expect(
        "convert -s shop.xsd --to json --end-tags shop.xml",
        2,
        "need `--to xml`",
    );
    project.expect("convert -s shop.xsd --to json", 2, "name the document");
}

#[test]
fn the_command_that_diff_prints_migrates_a_document() {
    let project = shop();
    let renamed = [
        ("urn:shop:1", "urn:shop:2"),
        ("\"price\"", "\"cost\""),
        ("\"new\"", "\"fresh\""),
        ("\"shop\"", "\"store\""),
    ];
    project.write(
        "new.xsd",
        renamed
            .iter()
            .fold(SHOP.to_owned(), |text, (old, new)| text.replace(old, new)),
    );
    let report = project.expect("diff shop.xsd new.xsd --repair", 1, "").out;
    let command = report
        .lines()
        .find_map(|line| line.trim().strip_prefix("xsdc "))
        .unwrap();
    let mends = "--mend-namespace urn:shop:1 --mend-name new fresh --mend-name price cost --mend-name shop store";
    assert_eq!(
        command,
        format!("convert --schema new.xsd --repair {mends} --to xml DOCUMENT")
    );

    let xml = project
        .expect(&command.replace("DOCUMENT", "shop.xml"), 0, "is taken as")
        .out;
    assert!(
        xml.contains("<s:cost>7</s:cost>")
            && xml.contains(" fresh=\"1\"")
            && !xml.contains("shop:1"),
        "{xml}"
    );
    project.write("new.xml", xml);
    project.expect("validate -s new.xsd new.xml", 0, "");
    assert!(
        !project
            .run("diff shop.xsd shop.xsd")
            .out
            .contains("convert")
    );
}

#[test]
fn the_json_schema_has_facets_and_documentation() {
    let project = shop();
    let text = project
        .expect("json-schema --schema shop.xsd --root shop", 0, "")
        .out;
    let schema: Value = serde_json::from_str(&text).unwrap();
    let item = &schema["$defs"]["Item"];
    assert_eq!(
        (&schema["required"], &item["required"]),
        (&json!(["shop"]), &json!(["price"]))
    );
    assert_eq!(item["description"], "Something for sale.");
    assert_eq!(item["properties"]["price"]["minimum"], 0);
    assert_eq!(
        schema["$defs"]["DerivedFromItem"]["anyOf"],
        json!([{"$ref": "#/$defs/Book"}])
    );
    project.expect("json-schema --schema shop.xsd --root Shop", 2, "`shop`");
}

#[test]
fn a_prefix_in_a_string_is_kept_or_named() {
    let project = shop();
    let open = r#"<xs:attribute name="path" type="xs:string"/><xs:anyAttribute/></xs:complexType>"#;
    project.write("open.xsd", SHOP.replacen("</xs:complexType>", open, 1));
    let document = DOCUMENT.replace("<s:shop ", "<s:shop path='k:a/k:b' ");
    project.write(
        "open.xml",
        document.replace("<s:unit/>", "<s:unit>k:box</s:unit>"),
    );
    let warning = "/shop/item[1]/unit: JSON has no place for the namespace of this prefix";
    let json = project
        .expect(
            "convert -s open.xsd --to json --compact open.xml",
            0,
            warning,
        )
        .out;
    assert!(
        json.contains(r#""path":"k:a/k:b","@xmlns:k":"urn:kinds""#),
        "{json}"
    );
    project.write("open.json", json);
    let xml = project
        .expect("convert -s open.xsd --to xml open.json", 0, "")
        .out;
    assert!(
        xml.contains(r#" xmlns:k="urn:kinds" path="k:a/k:b""#),
        "{xml}"
    );
}

#[test]
fn generate_keeps_the_json_schema_of_the_settings_fresh() {
    let project = shop();
    project.write("xsdc.toml", "schemas = 'shop.xsd'\nout = 'shop.rs'\nroots = ['Book', 'shop']\njson-schema = 'shop.json'");
    project.expect("generate --config xsdc.toml", 0, "shop.json");
    assert_eq!(
        project.read("shop.json"),
        project.run("json-schema -s shop.xsd --root shop").out
    );
    project.write("shop.xsd", SHOP.replace("Something", "Anything"));
    project.expect("generate --config xsdc.toml", 0, "shop.json");
    project.write("shop.json", "{}");
    project.expect("generate --config xsdc.toml", 2, "is not replaced");
}

#[test]
fn attributes_select_a_type_in_tidy_xml_too() {
    let project = Project::new();
    let schema = r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
      <xs:element name="a"><xs:alternative test="@full" type="Full"/><xs:alternative type="Empty"/></xs:element>
      <xs:complexType name="Empty"/>
      <xs:complexType name="Full"><xs:sequence><xs:element name="b" type="xs:int"/></xs:sequence><xs:attribute name="full"/></xs:complexType>
    </xs:schema>"#;
    project.write("a.xsd", schema);
    project.write("a.xml", "<a full='yes'><b>1</b></a>");
    let line = "convert -s a.xsd --xsd-version 1.1 --to xml --compact --no-declaration a.xml";
    assert_eq!(
        project.expect(line, 0, "").out,
        "<a full=\"yes\"><b>1</b></a>\n"
    );
}
