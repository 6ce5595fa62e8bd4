//! The constraints on components, apart from those on restricting complex types.

use crate::{VALID, expect_rules};

#[test]
#[rustfmt::skip]
fn names_are_defined_once_and_without_cycles() {
    expect_rules(&[
        (VALID, "<element name='a'/><attribute name='a'/><complexType name='a'/><group name='a'><all/></group>"),
        (VALID, "<group name='g'><sequence><element name='e'><complexType><group ref='t:g' minOccurs='0'/></complexType></element></sequence></group>"),
        ("sch-props-correct.2", "<complexType name='a'/><simpleType name='a'><list itemType='int'/></simpleType>"),
        ("src-resolve", "<element name='a' type='t:b'/>"),
        ("src-resolve", "<complexType name='c'/><attribute name='a' type='t:c'/>"),
        ("src-resolve.4", "<complexType name='c'><attribute ref='xml:lang'/></complexType>"),
        ("st-props-correct.1", "<simpleType name='s'><list itemType='anyType'/></simpleType>"),
        ("st-props-correct.2", "<simpleType name='s'><union memberTypes='int t:r'/></simpleType><simpleType name='r'><restriction base='t:s'/></simpleType>"),
        ("ct-props-correct.3", "<complexType name='c'><complexContent><extension base='t:c'/></complexContent></complexType>"),
        ("mg-props-correct.2", "<group name='g'><choice><sequence><group ref='t:g'/></sequence></choice></group>"),
        ("src-attribute_group.3", "<attributeGroup name='g'><attributeGroup ref='t:g'/></attributeGroup>"),
        ("e-props-correct.6", "<element name='a' substitutionGroup='t:b'/><element name='b' substitutionGroup='t:a'/>"),
    ]);
}

#[test]
#[rustfmt::skip]
fn bases_suit_their_derivations() {
    let derive = |content: &str, how: &str, base: &str, body: &str| format!(
        "<simpleType name='closed' final='#all'><restriction base='int'/></simpleType>\
         <complexType name='sealed' final='#all'/>\
         <complexType name='value'><simpleContent><extension base='int'><attribute name='a'/></extension></simpleContent></complexType>\
         <complexType name='prose' mixed='true'><sequence><element name='b' minOccurs='0'/></sequence></complexType>\
         <complexType name='set'><all><element name='b'/></all></complexType>\
         <complexType name='open'><anyAttribute namespace='##other'/></complexType>\
         <complexType name='c'><{content}><{how} base='{base}'>{body}</{how}></{content}></complexType>"
    );
    let more = "<sequence><element name='z'/></sequence>";
    let text = "<simpleType><restriction base='string'/></simpleType>";
    expect_rules(&[
        ("src-ct.1", derive("complexContent", "extension", "int", "")),
        ("src-ct.2.1", derive("simpleContent", "restriction", "int", "")),
        ("src-ct.2.1", derive("simpleContent", "extension", "t:prose", "")),
        ("src-ct.2.2", derive("simpleContent", "restriction", "t:prose", "")),
        (VALID, derive("simpleContent", "restriction", "t:prose", text)),
        ("derivation-ok-restriction.5.2.2.1", derive("simpleContent", "restriction", "t:value", text)),
        (VALID, derive("complexContent", "extension", "t:value", "<attribute name='b'/>")),
        ("ct-props-correct.4", derive("simpleContent", "extension", "t:value", "<attribute name='a'/>")),
        ("cos-ct-extends.1.1", derive("complexContent", "extension", "t:sealed", "")),
        ("cos-ct-extends.1.1", derive("simpleContent", "extension", "t:closed", "")),
        ("derivation-ok-restriction.1", derive("complexContent", "restriction", "t:sealed", "")),
        ("cos-ct-extends.1.4", derive("complexContent", "extension", "t:value", more)),
        ("cos-ct-extends.1.4.3.2.2.1", derive("complexContent", "extension", "t:prose", more)),
        ("cos-all-limited.1.2", derive("complexContent", "extension", "t:set", more)),
        ("cos-aw-union", derive("complexContent", "extension", "t:open", "<anyAttribute namespace='##local'/>")),
    ]);
    let from_final = |r#final: &str, body: &str| format!(
        "<simpleType name='f' final='{}'><restriction base='int'/></simpleType><simpleType name='s'>{body}</simpleType>", r#final
    );
    expect_rules(&[
        ("st-props-correct.3", from_final("restriction", "<restriction base='t:f'/>")),
        ("cos-st-restricts.2.3.1.1", from_final("list", "<list itemType='t:f'/>")),
        ("cos-st-restricts.3.3.1.1", from_final("union", "<union memberTypes='t:f'/>")),
        (VALID, from_final("list restriction", "<union memberTypes='t:f'/>")),
    ]);
}

#[test]
#[rustfmt::skip]
fn values_and_attributes_fit_their_declarations() {
    let referring = |value: &str| format!("<attribute name='a' type='int' fixed='1'/><attributeGroup name='g'><attribute ref='t:a' {value}/></attributeGroup>");
    expect_rules(&[
        (VALID, referring("fixed='+01'")),
        ("au-props-correct.2", referring("fixed='2'")),
        ("au-props-correct.2", referring("default='1'")),
    ]);
    expect_rules(&[
        ("a-props-correct.2", "<attribute name='a' type='int' default='x'/>"),
        ("a-props-correct.3", "<attribute name='a' type='ID' default='x'/>"),
        ("e-props-correct.2", "<element name='a' type='QName' fixed='v:x'/>"),
        ("e-props-correct.5", "<element name='a' type='ID' fixed='x'/>"),
        (VALID, "<element name='a' default='anything'/>"),
        ("cos-valid-default.2.1", "<element name='a' default=''><complexType/></element>"),
        ("cos-valid-default.2.2.2", "<element name='a' default=''><complexType mixed='1'><sequence><any/></sequence></complexType></element>"),
        ("ct-props-correct.5", "<complexType name='c'><attribute name='a' type='ID'/><attribute name='b' type='ID'/></complexType>"),
        ("ag-props-correct.2", "<attributeGroup name='g'><attribute name='a'/><attribute name='a'/></attributeGroup>"),
        ("ag-props-correct.3", "<attributeGroup name='g'><attribute name='a' type='ID'/><attribute name='b' type='ID'/></attributeGroup>"),
        (VALID, "<attributeGroup name='g'><attribute name='a'/></attributeGroup><complexType name='c'><attributeGroup ref='t:g'/><attributeGroup ref='t:g'/></complexType>"),
    ]);
}

#[test]
#[rustfmt::skip]
fn elements_are_consistent_with_their_groups_and_keys() {
    let keyed = |refer: &str, fields: &str| format!(
        "<element name='e'><keyref name='r' refer='{refer}'><selector xpath='.'/>{fields}</keyref>\
         <key name='k'><selector xpath='.'/><field xpath='@a'/></key></element>"
    );
    let field = "<field xpath='@b'/>";
    expect_rules(&[
        (VALID, keyed("t:k", field)),
        ("src-resolve", keyed("t:j", field)),
        ("c-props-correct.1", keyed("t:r", field)),
        ("c-props-correct.2", keyed("t:k", &field.repeat(2))),
    ]);
    expect_rules(&[
        (VALID, "<element name='h' type='decimal'/><element name='m' type='int' substitutionGroup='t:h'/>"),
        ("e-props-correct.4", "<element name='h' type='int'/><element name='m' type='decimal' substitutionGroup='t:h'/>"),
        ("e-props-correct.4", "<element name='h' type='decimal' final='restriction'/><element name='m' type='int' substitutionGroup='t:h'/>"),
        ("cos-element-consistent", "<group name='g'><sequence><element name='a' type='int'/><element name='a' type='long'/></sequence></group>"),
        ("cos-element-consistent", "<element name='h'/><element name='m' substitutionGroup='t:h'/><group name='g'><sequence><element ref='t:h'/><element name='m' form='qualified' type='int'/></sequence></group>"),
        ("cos-all-limited.1.2", "<group name='g'><all/></group><complexType name='c'><sequence><group ref='t:g'/></sequence></complexType>"),
        ("cos-all-limited.1.2", "<group name='g'><all/></group><complexType name='c'><group ref='t:g' maxOccurs='2'/></complexType>"),
    ]);
}
