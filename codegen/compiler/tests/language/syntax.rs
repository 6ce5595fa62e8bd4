//! The schema for schemas, conditional inclusion, and XSD 1.1.

use crate::{VALID, broken_rules, expect_rules};

#[test]
#[rustfmt::skip]
fn attributes_and_children_follow_the_schema_for_schemas() {
    expect_rules(&[
        (VALID, "<element name=' a ' nillable=' 1 ' u:note='x'><annotation><appinfo><u:x/>text</appinfo></annotation></element>"),
        (VALID, "<annotation/><import namespace='urn:u'/><annotation/><element name='a'/><annotation/>"),
        ("s4s-att-must-appear", "<element/>"),
        ("s4s-att-must-appear", "<notation name='n'/>"),
        ("s4s-att-not-allowed", "<element name='a' minOccurs='1'/>"),
        ("s4s-att-not-allowed", "<group name='g'><sequence maxOccurs='2'/></group>"),
        ("s4s-att-not-allowed", "<simpleType name='s'><restriction base='int'><enumeration value='1' fixed='true'/></restriction></simpleType>"),
        ("s4s-att-invalid-value", "<element name='a:b'/>"),
        ("s4s-att-invalid-value", "<element name='a' block='list'/>"),
        ("s4s-att-invalid-value", "<element name='a' final='#all extension'/>"),
        ("s4s-att-invalid-value", "<complexType name='c'><sequence minOccurs='-1'/></complexType>"),
        ("s4s-att-invalid-value", "<complexType name='c'><anyAttribute namespace='##any ##local'/></complexType>"),
        ("s4s-att-invalid-value", "<annotation><documentation xml:lang=''/></annotation>"),
        ("s4s-elt-character", "<element name='a'>text</element>"),
        ("s4s-elt-must-match.1", "<element name='a'/><import namespace='urn:u'/>"),
        ("s4s-elt-must-match.1", "<element name='a'><annotation/><annotation/></element>"),
        ("s4s-elt-must-match.1", "<complexType name='c'><attribute name='a'/><sequence/></complexType>"),
        ("s4s-elt-must-match.1", "<complexType name='c'><simpleContent><extension base='int'/></simpleContent><anyAttribute/></complexType>"),
        ("s4s-elt-must-match.1", "<u:element name='a'/>"),
        ("s4s-elt-must-match.2", "<simpleType name='s'/>"),
        ("s4s-elt-must-match.2", "<element name='a'><key name='k'><selector xpath='.'/></key></element>"),
        ("cvc-id.2", "<element name='a' id='x'/><element name='b' id='x'/>"),
        ("src-qname", "<element name='a' type='v:b'/>"),
    ]);
}

#[test]
#[rustfmt::skip]
fn attributes_go_together() {
    let within = |content: &str| format!("<element name='e'/><attribute name='a'/><complexType name='c'>{content}</complexType>");
    expect_rules(&[
        ("src-element.1", within("<all><element name='x' default='' fixed=''/></all>")),
        ("src-element.2.1", within("<all><element/></all>")),
        ("src-element.2.2", within("<all><element ref='t:e' nillable='true'/></all>")),
        ("src-element.3", within("<all><element name='x' type='int'><complexType/></element></all>")),
        ("src-attribute.1", within("<attribute name='x' default='' fixed=''/>")),
        ("src-attribute.2", within("<attribute name='x' default='' use='required'/>")),
        ("src-attribute.3.1", within("<attribute name='x' ref='t:a'/>")),
        ("src-attribute.3.2", within("<attribute ref='t:a' form='qualified'/>")),
        ("no-xmlns", within("<attribute name='xmlns'/>")),
        ("p-props-correct.2.1", within("<sequence><any minOccurs='2'/></sequence>")),
        ("p-props-correct.2.1", within("<sequence><any maxOccurs='0'/></sequence>")),
        (VALID, within("<sequence><any minOccurs='+2' maxOccurs='99999999999999999999999'/></sequence>")),
        ("cos-all-limited.2", within("<all><element name='x' maxOccurs='2'/></all>")),
        ("src-simple-type.2", "<simpleType name='s'><restriction/></simpleType>".into()),
        ("src-simple-type.3", "<simpleType name='s'><list/></simpleType>".into()),
        ("src-union-memberTypes-or-simpleTypes", "<simpleType name='s'><union memberTypes=''/></simpleType>".into()),
    ]);
}

#[test]
#[rustfmt::skip]
fn later_constructs_are_refused_unless_a_condition_hides_them() {
    let assertion = |condition: &str| format!("<complexType name='c'><assert test='1' {condition}/></complexType>");
    expect_rules(&[
        ("xsd-1.1", assertion("")),
        (VALID, assertion("vc:minVersion='1.1'")),
        ("xsd-1.1", assertion("vc:minVersion='1.0'")),
        (VALID, assertion("vc:maxVersion='1.0'")),
        ("xsd-1.1", assertion("vc:maxVersion='1.1'")),
        (VALID, assertion("vc:typeAvailable='int error'")),
        ("xsd-1.1", assertion("vc:typeUnavailable='int error'")),
        (VALID, assertion("vc:facetAvailable='assertion'")),
        (VALID, assertion("vc:facetUnavailable='pattern'")),
        ("xsd-1.1", "<element name='a' type='dateTimeStamp'/>".into()),
        ("xsd-1.1", "<element name='a' substitutionGroup='t:b t:c'/>".into()),
        ("xsd-1.1", "<complexType name='c'><all><any/></all></complexType>".into()),
        ("xsd-1.1", "<complexType name='c'><anyAttribute notQName='a'/></complexType>".into()),
    ]);
}

#[test]
fn the_root_must_be_a_schema() {
    let outcome = xsdc_compiler::Compiler::new()
        .schema_text("a.xsd", "<schema/>")
        .compile();
    assert_eq!(broken_rules(&outcome), "s4s-elt-schema-ns");
}
