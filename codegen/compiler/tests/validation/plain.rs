//! The short cut for plain tags agrees with the general way.

use std::fmt::Write;
use std::io::Read;

use xsdc_engine::Limits;
use xsdc_engine::engine::Event;
use xsdc_engine::names::Prefixes;
use xsdc_engine::source::Source;
use xsdc_engine::xml::Input;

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

/// Has what the short cut tells apart: namespaces, names that are alike, long or many, counts, and
/// each kind of value that it has a test for.
fn namespaced() -> (Tables, String) {
    let many = |kind| {
        let optional = if kind == "element" {
            "minOccurs='0'"
        } else {
            ""
        };
        String::from_iter(
            (0..70).map(|n| format!("<xs:{kind} name='f{n}' type='xs:token' {optional}/>")),
        )
    };
    let (elements, attributes, long) = (many("element"), many("attribute"), "long-".repeat(7));
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:p' xmlns='urn:p'
            elementFormDefault='qualified'>
        <xs:attribute name='n' type='xs:decimal'/>
        <xs:simpleType name='Side'><xs:restriction base='xs:token'>
          <xs:enumeration value='x'/><xs:enumeration value='x1'/><xs:enumeration value='x x'/>
        </xs:restriction></xs:simpleType>
        <xs:element name='r'><xs:complexType><xs:sequence>
          <xs:element name='a' type='xs:string'/>
          <xs:element name='a1' type='xs:normalizedString' minOccurs='2' maxOccurs='3'/>
          <xs:element name='ax' type='xs:decimal' form='unqualified' minOccurs='0' maxOccurs='2'/>
          <xs:choice maxOccurs='unbounded'>
            <xs:sequence><xs:element name='side' type='Side'/><xs:element name='a' type='xs:string'/></xs:sequence>
            <xs:element name='{long}' type='xs:QName'/>
            <xs:element name='wide'><xs:complexType><xs:sequence>{elements}</xs:sequence>{attributes}</xs:complexType></xs:element>
            <xs:element ref='r'/>
          </xs:choice></xs:sequence>
          <xs:attribute name='n' type='Side'/><xs:attribute ref='n'/>
          <xs:attribute name='id' type='xs:ID'/><xs:attribute name='to' type='xs:IDREFS'/>
        </xs:complexType></xs:element></xs:schema>"
    );
    let document = format!(
        "<?xml version='1.0'?><r xmlns='urn:p' xmlns:p='urn:p' id='i' n='x' p:n='1.50'>
        <a>x</a><p:a1>1\tx</p:a1><a1 xmlns:x='urn:x'>x</a1><ax xmlns=''>-1.0</ax>
        <x:side xmlns:x='urn:p'>x</x:side><a/>
        <ninechars:{long} xmlns:ninechars='urn:p'>ninechars:x</ninechars:{long}>
        <wide f1='1' f66=' x'><f1>x</f1><f63> x </f63><f64>1</f64><f69/></wide>
        <p:r xmlns='urn:x' to='i j' id='j'><p:a> </p:a><p:a1/><p:a1/><p:{long}>x</p:{long}></p:r></r>"
    );
    let compiled = Compiler::new().schema_text("p.xsd", schema).compile();
    (compiled.unwrap().tables, document)
}

const NAMESPACED_INSERTS: &str = " |<|>|/|'|\"|=|:|x|1|.|é|&amp;|\t|]]>|p:|x:| n='x1'| p:n='2'| f1=''| f65=''|\
    | id='j'| to='k'| xmlns=''| xmlns='urn:p'| xmlns:p='urn:x'| xmlns:x='urn:p'| xmlns:x=''| xmlns:1='u'|\
    | xmlns:xmlns='u'| xmlnsx='u'|<a1/>|<ax xmlns=''>1</ax>|<a/>|<side>x  x</side><a/>|<f2/>|<wide/>";

const DERIVED: &str = "
<xs:element name='r' type='List'/>
<xs:complexType name='List'><xs:choice maxOccurs='unbounded'>
  <xs:element name='n' type='xs:decimal' nillable='true'/>
  <xs:element name='shape' type='Shape' nillable='true' block='restriction'/>
  <xs:element name='any'/>
</xs:choice><xs:attribute name='type' type='xs:ID'/></xs:complexType>
<xs:complexType name='Shape' abstract='true'><xs:attribute name='n' type='xs:decimal'/></xs:complexType>
<xs:complexType name='Square'><xs:complexContent><xs:extension base='Shape'>
  <xs:attribute name='side' type='xs:byte' use='required'/>
</xs:extension></xs:complexContent></xs:complexType>
<xs:complexType name='Dot'><xs:complexContent><xs:extension base='Shape'/></xs:complexContent></xs:complexType>";

const WITH_XSI: &str = "<r XSI xmlns:i='http://www.w3.org/2001/XMLSchema-instance'
  xmlns:xs='http://www.w3.org/2001/XMLSchema' xsi:noNamespaceSchemaLocation='a.xsd' type='a'>
  <n xsi:type='xs:byte'>1</n><n i:nil='true'/><n xsi:nil='0'>1.5</n><n>2</n>
  <shape n='1' xsi:type='Dot'/><shape i:type=' Square ' side='1' xsi:nil='1'></shape>
  <any xsi:type='xs:QName'>xs:a</any><any xsi:type='List'><n xsi:schemaLocation='a b'>3</n></any></r>";

const XSI_INSERTS: &str = " |/|'|:|x|.1|&amp;|xsi:| n='x'| side='2'| type='a'| xsi:type='Dot'| i:type='Dot'|\
    | xsi:nil='true'| i:nil='false'| xsi:nil='x'| xsi:other='1'| i:schemaLocation='a'| xmlns:i='urn:i'|\
    | xmlns:xs='urn:i'|<n i:nil='1'/>|<shape/>|<any i:type='xs:ID'>a</any>";

fn mutant(document: &str, inserts: &str, random: &mut fastrand::Rng) -> String {
    let mut text = document.replace("XSI", XSI);
    let inserts: Vec<&str> = inserts.split('|').collect();
    for _ in 0..random.usize(1..3) {
        let places = (1..text.len()).filter(|&at| {
            let bytes = text.as_bytes();
            bytes[at - 1].is_ascii_punctuation() || bytes[at].is_ascii_punctuation()
        });
        let at = random.choice(Vec::from_iter(places)).unwrap();
        match random.u8(..4) {
            0 => {
                let rest: String = text[at..].chars().skip(random.usize(1..8)).collect();
                text.replace_range(at.., &rest);
            }
            _ => text.insert_str(at, random.choice(&inserts).unwrap()),
        }
    }
    text
}

/// Gives a byte at a time, so that no whole tag is ever at hand for the short cut.
struct Trickle<'t>(&'t [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// All that a typed read asks of a cursor, or else the first error.
fn outline(tables: &Tables, cursor: &mut Cursor, is_quick: bool) -> Result<String, Error> {
    let mut out = String::new();
    loop {
        let event = if is_quick {
            cursor.next_quickly()
        } else {
            cursor.next()
        };
        match event? {
            Event::Start => {
                let declared = Vec::from_iter(cursor.declarations());
                let place = (cursor.position(), cursor.path(), cursor.particle());
                let typing = (cursor.type_id(), cursor.has_xsi());
                write!(
                    out,
                    "({:?} {declared:?} {place:?} {typing:?}",
                    cursor.name()
                )
                .unwrap();
                for at in 0..cursor.attribute_count() {
                    let (own, position) = (cursor.attribute(at), cursor.attribute_position(at));
                    let found = own.number.and_then(|own| cursor.attribute_place(own));
                    write!(out, "{own:?} {position:?} {found:?}").unwrap();
                }
                let is_simple = |ty| tables.simple_content(ty).is_some();
                if cursor.type_id().is_some_and(is_simple) && !cursor.is_nil() {
                    cursor.read_value()?;
                    let (text, prefixes) = (cursor.text(), cursor.value_prefixes().bindings());
                    write!(out, "{text:?} {prefixes:?} {})", cursor.defaulted()).unwrap();
                }
            }
            Event::Text => out.push_str(cursor.text()),
            Event::End => out.push(')'),
            Event::Eof => return Ok(out),
        }
    }
}

/// How many of the mutants are valid.
fn compare_both_ways(tables: &Tables, document: &str, inserts: &str) -> usize {
    // The text that an error quotes may be cut where the input pauses.
    let first = |error: Error| {
        let error = error.all().next().unwrap();
        format!("{} {:?}", error.rule(), (error.line(), error.path()))
    };
    let (mut random, mut valid) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..4000 {
        let (document, limits) = (mutant(document, inserts, &mut random), Limits::new());
        let limits = match random.u8(..20) {
            0 => limits.depth(random.usize(2..6)),
            1 => limits.attribute_count(random.usize(2..4)),
            2 => limits.digits(random.usize(1..4)),
            _ => limits,
        };
        let options = ReadOptions::new().limits(limits).lenient(random.bool());
        let whole = || Cursor::from_text(tables, &document, Root::Document, &options);
        let general = outline(tables, &mut whole(), false).map_err(|error| error.to_string());
        let quick = outline(tables, &mut whole(), true).map_err(|error| error.to_string());
        assert_eq!(quick, general, "{document}");
        let verdict = validate(tables, &document, &options);
        assert_eq!(
            verdict.as_ref().err().map(Error::to_string).as_ref(),
            general.as_ref().err(),
            "{document}"
        );

        // `Cursor::next` takes the short cut for the root alone, and here not even that.
        let input = Input::bytes(Trickle(document.as_bytes()));
        let slow = outline(
            tables,
            &mut Cursor::new(tables, input, Root::Document, &options),
            false,
        );
        assert_eq!(slow.as_ref().ok(), general.as_ref().ok(), "{document}");
        assert_eq!(
            slow.err().map(first),
            verdict.err().map(first),
            "{document}"
        );
        valid += usize::from(general.is_ok());
    }
    valid
}

#[test]
fn both_ways_give_the_same_events_and_first_error() {
    let valid = compare_both_ways(&tables(SCHEMA), DOCUMENT, INSERTS);
    assert!((250..2000).contains(&valid), "{valid}");
}

#[test]
fn both_ways_agree_on_namespaces_and_on_names_that_are_alike() {
    let (tables, document) = namespaced();
    validate(&tables, &document, &ReadOptions::new()).unwrap();
    let valid = compare_both_ways(&tables, &document, NAMESPACED_INSERTS);
    assert!((250..2000).contains(&valid), "{valid}");
}

#[test]
fn both_ways_agree_on_xsi_attributes() {
    let tables = tables(DERIVED);
    validate(&tables, &WITH_XSI.replace("XSI", XSI), &ReadOptions::new()).unwrap();
    let valid = compare_both_ways(&tables, WITH_XSI, XSI_INSERTS);
    assert!((150..2000).contains(&valid), "{valid}");
}

#[test]
fn a_declaration_does_not_hold_for_the_text_after_its_element() {
    let tables = tables(
        "<xs:element name='r'><xs:complexType mixed='true'>
           <xs:sequence><xs:element name='a'/></xs:sequence></xs:complexType></xs:element>",
    );
    let options = ReadOptions::new();
    for text in ["p:x", "&amp;", "<![CDATA[p:x]]>"] {
        let document = format!("<r xmlns:p='outer'><a xmlns:p='inner'/>{text}</r>");
        let tree = Source::<&[u8]>::Text(document.as_str().into()).into_tree(&options);
        for mut cursor in [
            Cursor::from_text(&tables, &document, Root::Document, &options),
            Cursor::of_tree(&tables, tree.unwrap(), Root::Document, &options),
        ] {
            while cursor.next_quickly().unwrap() != Event::Text {}
            assert_eq!(cursor.namespaces().namespace("p"), Some("outer"), "{text}");
        }
    }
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
