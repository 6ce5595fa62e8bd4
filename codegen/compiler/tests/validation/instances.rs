//! Each rule of XSD that is about instances.

use super::*;

/// Each document breaks exactly the rule beside it, or none.
fn assert_rules(declarations: &str, cases: &[(&str, &str)]) {
    let tables = tables(declarations);
    for (document, rule) in cases {
        assert_eq!(
            broken_rules(&tables, document).join(" "),
            *rule,
            "{document}"
        );
    }
}

#[test]
fn xsi_type_must_derive_in_a_way_that_is_not_blocked() {
    assert_rules(
        "<xs:complexType name='Base' abstract='true'/>
        <xs:complexType name='More'><xs:complexContent><xs:extension base='Base'>
            <xs:sequence><xs:element name='a'/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>
        <xs:simpleType name='Small'><xs:restriction base='xs:byte'/></xs:simpleType>
        <xs:element name='open' type='Base'/><xs:element name='closed' type='Base' block='extension'/>
        <xs:element name='either'><xs:simpleType><xs:union memberTypes='xs:int xs:date'/></xs:simpleType></xs:element>",
        &[
            ("<open XSI xsi:type=' More '><a/></open>", ""),
            ("<open XSI xsi:type='More'/>", "cvc-complex-type.2.4"),
            ("<open/>", "cvc-type.2"),
            ("<open XSI xsi:type='Small'>1</open>", "cvc-elt.4.3"),
            ("<open XSI xsi:type='None'/>", "cvc-elt.4.2"),
            ("<either XSI xsi:type='p:Small'>1</either>", "cvc-elt.4.1"),
            ("<closed XSI xsi:type='More'><a/></closed>", "cvc-elt.4.3"),
            ("<either XSI xsi:type='Small'>1</either>", ""),
            ("<undeclared XSI xsi:type='Small'>1</undeclared>", ""),
            ("<undeclared/>", "cvc-elt.1"),
        ],
    );
}

#[test]
fn nil_default_and_fixed() {
    assert_rules(
        "<xs:element name='n' type='xs:int' nillable='true'/><xs:element name='d' type='xs:int' default='1'/>
        <xs:element name='f' type='xs:decimal' fixed='1.0' nillable='true'/><xs:element name='m' fixed='ab'/>
        <xs:element name='q' type='xs:QName' fixed='p:x' xmlns:p='urn:p'/>",
        &[
            ("<n XSI xsi:nil='true'><!-- --></n>", ""),
            ("<n XSI xsi:nil='1'> </n>", "cvc-elt.3.2.1"),
            ("<n XSI xsi:nil='yes'>1</n>", "cvc-datatype-valid.1.2.1"),
            ("<d XSI xsi:nil='false'>1</d>", "cvc-elt.3.1"),
            ("<d/>", ""),
            ("<d> </d>", "cvc-datatype-valid.1.2.1"),
            ("<f>01</f>", ""),
            ("<f>2</f>", "cvc-elt.5.2.2.2.2"),
            ("<f XSI xsi:nil='true'/>", "cvc-elt.3.2.2"),
            ("<m>a<!-- -->b</m>", ""),
            ("<m>ab </m>", "cvc-elt.5.2.2.2.1"),
            ("<m>ab<c/></m>", "cvc-elt.5.2.2.1"),
            ("<q/>", ""),
            ("<q xmlns='' xmlns:o='urn:p'>o:x</q>", ""),
            ("<q xmlns:p='urn:other'>p:x</q>", "cvc-elt.5.2.2.2.2"),
        ],
    );
}

#[test]
fn wildcards_validate_as_strictly_as_they_say() {
    for (process, invalid, undeclared) in [
        ("skip", false, false),
        ("lax", true, false),
        ("strict", true, true),
    ] {
        let body = format!(
            "<xs:sequence><xs:any namespace='##local' processContents='{process}' minOccurs='0'/></xs:sequence>
            <xs:anyAttribute namespace='##local' processContents='{process}'/>"
        );
        let tables = tables(
            &(root(&body)
                + "<xs:element name='n' type='xs:int'/><xs:attribute name='n' type='xs:int'/>"),
        );
        for (document, refused) in [
            ("<r n='1'><n>1</n></r>", false),
            ("<r><n>x</n></r>", invalid),
            ("<r n='x'/>", invalid),
            ("<r><u><n>x</n></u></r>", invalid),
            ("<r><u v=''>x</u></r>", undeclared),
            ("<r u=''/>", undeclared),
            ("<r><n xmlns='urn:other'/></r>", true),
            ("<r xml:lang='en'/>", true),
        ] {
            assert_eq!(
                broken_rules(&tables, document).len(),
                usize::from(refused),
                "{process}: {document}"
            );
        }
    }
}

#[test]
fn content_and_attributes_must_be_declared() {
    let body = "<xs:sequence><xs:element ref='head' minOccurs='0'/>
        <xs:element name='e' minOccurs='0'><xs:complexType/></xs:element></xs:sequence>
        <xs:attribute name='v' type='xs:int' fixed='1' use='required'/>";
    assert_rules(
        &(root(body)
            + "<xs:element name='head' type='xs:int' abstract='true'/>
            <xs:element name='member' substitutionGroup='head'/>"),
        &[
            ("<r v='+1'> &#32;<member>1</member><e></e></r>", ""),
            ("<r/>", "cvc-complex-type.4"),
            ("<r v='2'/>", "cvc-au"),
            ("<r v='1' XSI xsi:other=''/>", "cvc-complex-type.3.2.1"),
            ("<r v='1'>x&amp;y</r>", "cvc-complex-type.2.3"),
            ("<r v='1'><e> </e></r>", "cvc-complex-type.2.1"),
            ("<r v='1'><head>1</head></r>", "cvc-elt.2"),
            ("<r v='1'><member><e/></member></r>", "cvc-type.3.1.2"),
        ],
    );
}

#[test]
fn ids_entities_and_keys_are_resolved() {
    assert_rules(
        "<xs:element name='r'><xs:complexType><xs:sequence><xs:element name='e' maxOccurs='9'><xs:complexType>
            <xs:attribute name='id' type='xs:ID'/><xs:attribute name='to' type='xs:IDREFS'/>
            <xs:attribute name='file' type='xs:ENTITY'/><xs:attribute name='k' type='xs:int' default='7'/>
        </xs:complexType></xs:element></xs:sequence></xs:complexType>
        <xs:unique name='u'><xs:selector xpath='e'/><xs:field xpath='@k'/></xs:unique></xs:element>",
        &[
            ("<r><e id='a' to='a b' k='1'/><e id='b'/></r>", ""),
            ("<r><e id='a' k='1'/><e id=' a '/></r>", "cvc-id.2"),
            ("<r><e id='a' to='a b'/></r>", "cvc-id.1"),
            ("<!DOCTYPE r [<!ENTITY f SYSTEM 'f' NDATA n>]><r><e file='f'/></r>", ""),
            ("<r><e file='f'/></r>", "cvc-datatype-valid.1.2.1"),
            ("<r><e k='07'/><e/></r>", "cvc-identity-constraint.4.1"),
        ],
    );
}
