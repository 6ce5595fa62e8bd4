//! XPath. The first line is an assertion, and the rest is added to the element that it tests.
#![no_main]

use xsdc_compiler::{Compiler, XsdVersion};
use xsdc_engine::engine::{Cursor, Root};
use xsdc_engine::xml::escape_attribute;
use xsdc_engine::xpath::{Expression, Scope};
use xsdc_fuzz::assert_printable;
use xsdc_runtime::{Error, ErrorKind, Limits, ReadOptions};

const MODEL: &str = "<xs:sequence>
      <xs:element name='n' type='xs:decimal' maxOccurs='3'/>
      <xs:element name='day' type='xs:dateTime'/>
      <xs:element name='any'/>
    </xs:sequence>
    <xs:attribute name='list'><xs:simpleType><xs:list itemType='xs:duration'/></xs:simpleType></xs:attribute>
    <xs:attribute name='name' type='xs:QName' default='xs:int'/>";

const START: &str = "<r xmlns:q='urn:q' list='P1M -PT1.5S'><n>1</n><n>-2.50</n><day>2024-01-31T23:00:00Z</day>\
    <any xml:lang='de'>t<a k='1'><b>x</b><a><b k='2'/><n>3</n></a></a><q:b>5</q:b>";

/// This assertion is true, and has the engine keep the whole element.
const SEES_ALL: &str = "<xs:assert test='exists(root()/name())'/>";

fn verdict(assertions: &str, document: &str) -> Option<Result<(), Error>> {
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:q='urn:q'>
           <xs:element name='r'><xs:complexType>{MODEL}{assertions}</xs:complexType></xs:element>
         </xs:schema>"
    );
    let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
    let compiled = compiler
        .schema_text("fuzz.xsd", schema)
        .compile()
        .map_err(assert_printable)
        .ok()?;
    let options =
        ReadOptions::new().limits(Limits::new().xpath_steps(200_000).xpath_memory(8 << 20));
    Some(Cursor::from_text(&compiled.tables, document, Root::Document, &options).validate())
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (test, content) = input.split_once('\n').unwrap_or((input, ""));
    let namespaces = [("xs", "http://www.w3.org/2001/XMLSchema"), ("q", "urn:q")]
        .map(|(prefix, namespace)| (prefix.into(), namespace.into()));
    if let Err(error) = Expression::parse(
        test,
        Scope {
            namespaces: &namespaces,
            has_value: true,
        },
    ) {
        return assert!(test.is_char_boundary(error.offset));
    }
    let assertion = format!("<xs:assert test=\"{}\"/>", escape_attribute(test));
    let document = format!("{START}{content}</any></r>");
    let Some(pruned) = verdict(&assertion, &document) else {
        return;
    };
    let whole = verdict(&(assertion + SEES_ALL), &document).unwrap();
    let [pruned, whole] = [pruned, whole].map(Result::err);
    pruned.iter().for_each(assert_printable);
    // Keeping more takes more steps, and the clock moves on.
    if pruned
        .iter()
        .chain(&whole)
        .all(|error| error.kind() != ErrorKind::Limit)
        && !test.contains("current-")
    {
        assert_eq!(
            pruned.map(|error| error.to_string()),
            whole.map(|error| error.to_string())
        );
    }
});
