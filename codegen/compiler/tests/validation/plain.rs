//! The short cut for plain tags agrees with the general way, which `Cursor::next` always takes.

use xsdc_engine::Limits;
use xsdc_engine::engine::Event;

use super::*;

const SCHEMA: &str = "
<xs:import namespace='http://www.w3.org/XML/1998/namespace'/>
<xs:element name='r'>
  <xs:complexType>
    <xs:sequence>
      <xs:element name='item' type='Item' maxOccurs='3'/>
      <xs:element name='note' minOccurs='0'>
        <xs:complexType mixed='true'>
          <xs:sequence><xs:element ref='r' minOccurs='0'/><xs:any namespace='##other' processContents='lax' minOccurs='0'/></xs:sequence>
        </xs:complexType>
      </xs:element>
    </xs:sequence>
  </xs:complexType>
  <xs:unique name='once'><xs:selector xpath='note/r/item'/><xs:field xpath='@n'/></xs:unique>
</xs:element>
<xs:complexType name='Item'>
  <xs:all>
    <xs:element name='mark' minOccurs='0' nillable='true'>
      <xs:complexType><xs:attribute name='to' type='xs:IDREF'/><xs:attribute name='on' type='xs:boolean'/></xs:complexType>
    </xs:element>
    <xs:element name='size' type='Size'/>
    <xs:element name='kind' type='xs:QName' minOccurs='0'/>
    <xs:element name='count' type='xs:byte' minOccurs='0' default='1'/>
  </xs:all>
  <xs:attribute name='n' type='xs:byte' use='required'/>
  <xs:attribute name='id' type='xs:ID'/>
  <xs:attribute name='version' type='xs:decimal' fixed='1.0'/>
  <xs:attribute ref='xml:lang'/>
</xs:complexType>
<xs:complexType name='Size'>
  <xs:simpleContent>
    <xs:extension base='xs:decimal'><xs:attribute name='unit' type='xs:token' use='required'/></xs:extension>
  </xs:simpleContent>
</xs:complexType>";

const DOCUMENT: &str = "<r xmlns:p='urn:p' XSI>
  <item n='1' xml:lang=\"en\"><size unit='a  b'>1.5</size><mark on='1'/><kind>p:k</kind></item>
  <item id='i' n='2' version='1'><count></count><size unit='m' >2</size><mark to='i'></mark></item>
  <note>a <r><item n='1'><size unit=''>3</size></item><item n='2'><size unit='m'>4</size></item></r> b<p:x/></note>
</r>        ";

const INSERTS: &str = " |<|>|/|'|\"|=|:|x|1|&|&amp;|\t|]]>|<!---->|p:|xml:| n='3'| id='i'| unit='u'|\
    | on='2'| xmlns:p=''| xmlns='urn:p'| xmlns:xml='u'| xsi:nil='true'| xsi:type='Size'| p:n='1'|\
    <mark/>|<count>1</count>|<item n='5'><size unit='m'>1</size></item>";

fn mutant(random: &mut fastrand::Rng) -> String {
    let mut text = DOCUMENT.replace("XSI", XSI);
    let inserts: Vec<&str> = INSERTS.split('|').collect();
    for _ in 0..random.usize(1..3) {
        let places = (1..text.len()).filter(|&at| {
            let bytes = text.as_bytes();
            bytes[at - 1].is_ascii_punctuation() || bytes[at].is_ascii_punctuation()
        });
        let at = random.choice(Vec::from_iter(places)).unwrap();
        match random.u8(..4) {
            0 => drop(text.drain(at..text.len().min(at + random.usize(1..8)))),
            _ => text.insert_str(at, random.choice(&inserts).unwrap()),
        }
    }
    text
}

fn event_by_event(tables: &Tables, document: &str, options: &ReadOptions) -> Result<(), Error> {
    let mut cursor = Cursor::from_text(tables, document, Root::Document, options);
    while cursor.next()? != Event::Eof {}
    Ok(())
}

#[test]
fn both_ways_give_the_same_first_error() {
    let (tables, mut random) = (tables(SCHEMA), fastrand::Rng::with_seed(1));
    let first = |verdict: Result<(), Error>| {
        verdict.map_err(|error| error.all().next().unwrap().to_string())
    };
    let mut valid = 0;
    for _ in 0..8000 {
        let (document, limits) = (mutant(&mut random), Limits::new());
        let limits = match random.u8(..20) {
            0 => limits.depth(random.usize(2..6)),
            1 => limits.attribute_count(random.usize(2..4)),
            2 => limits.digits(random.usize(1..4)),
            _ => limits,
        };
        let options = ReadOptions::new().limits(limits).lenient(random.bool());
        let expected = first(event_by_event(&tables, &document, &options));
        assert_eq!(
            first(validate(&tables, &document, &options)),
            expected,
            "{document}"
        );
        valid += usize::from(expected.is_ok());
    }
    assert!((500..4000).contains(&valid), "{valid}");
}

#[test]
fn a_prefix_means_what_its_innermost_declaration_says() {
    let schema = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:a'
        xmlns:a='urn:a'><xs:element name='e'><xs:complexType><xs:sequence>
        <xs:element ref='a:e' minOccurs='0' maxOccurs='unbounded'/>
        </xs:sequence></xs:complexType></xs:element></xs:schema>";
    let compiled = Compiler::new()
        .schema_text("a.xsd", schema)
        .compile()
        .unwrap();
    for (children, is_valid) in [
        ("<p:e/><q:e xmlns:q='urn:a'><q:e/><p:e/></q:e><p:e/>", true),
        ("<p:e xmlns:q='urn:a'><q:e/></p:e><q:e/>", false),
        (
            "<p:e/><q:e xmlns:q='urn:a' xmlns:p='urn:b'><p:e/></q:e>",
            false,
        ),
        (
            "<p:e xmlns:ninechars='urn:a' xmlns:ninechart='urn:b'><ninechars:e/><ninechart:e/></p:e>",
            false,
        ),
    ] {
        let document = format!("<p:e xmlns:p='urn:a'>{children}</p:e>        ");
        assert_eq!(
            compiled.validate(document.as_bytes()).is_ok(),
            is_valid,
            "{children}"
        );
    }
}

#[test]
fn a_wildcard_is_described_by_what_it_admits() {
    let tables = tables(SCHEMA);
    let document = "<r><item n='1'><size unit=''>1</size></item><note><x/></note></r>";
    let error = validate(&tables, document, &ReadOptions::new()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("an element that has a namespace"),
        "{error}"
    );
}
