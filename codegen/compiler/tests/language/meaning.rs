//! What valid schemas mean, shown by the documents they accept and refuse.

use xsdc_compiler::Compiled;

use crate::composition::compile_files;
use crate::{compile, document, schema};

/// Judges `<t:r` followed by each text and `</t:r>`.
fn expect_verdicts(compiled: &Compiled, valid: &[&str], invalid: &[&str]) {
    for (texts, expected) in [(valid, true), (invalid, false)] {
        for text in texts {
            let document = format!(
                "<t:r xmlns:t='urn:t' xmlns:u='urn:u' \
                 xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' {text}</t:r>"
            );
            let verdict = compiled.validate(document.as_bytes());
            assert_eq!(verdict.is_ok(), expected, "{text}: {verdict:?}");
        }
    }
}

#[test]
fn forms_decide_the_namespace_of_local_names() {
    let text = document(
        "targetNamespace='urn:t' elementFormDefault='qualified'",
        "<element name='r'><complexType>
           <choice><element name='a'/><element name='b' form='unqualified'/></choice>
           <attribute name='x'/><attribute name='y' form='qualified'/>
         </complexType></element>",
    );
    expect_verdicts(
        &compile_files(&[text]).unwrap(),
        &["x='' t:y=''><t:a/>", "><b/>"],
        &["><a/>", "><t:b/>", "t:x=''><b/>", "y=''><b/>"],
    );
}

#[test]
fn derivation_appends_particles_and_merges_attributes() {
    let compiled = compile(
        "<complexType name='base'>
           <sequence><element name='a' minOccurs='0'/></sequence>
           <attribute name='kept'/><attribute name='gone'/><attribute name='narrow'/>
         </complexType>
         <complexType name='less'><complexContent><restriction base='t:base'>
           <sequence><element name='a'/></sequence>
           <attribute name='gone' use='prohibited'/><attribute name='narrow' type='int'/>
         </restriction></complexContent></complexType>
         <element name='r'><complexType><complexContent><extension base='t:less'>
           <sequence><element name='b'/><element name='c' minOccurs='0' maxOccurs='0'/></sequence>
           <attribute name='new'/>
         </extension></complexContent></complexType></element>",
    );
    expect_verdicts(
        &compiled.unwrap(),
        &["kept='' narrow='1' new=''><a/><b/>"],
        &[
            "><b/>",
            "><b/><a/>",
            "><a/><b/><c/>",
            "gone=''><a/><b/>",
            "narrow='x'><a/><b/>",
        ],
    );
}

#[test]
fn simple_content_is_narrowed_by_facets() {
    let compiled = compile(
        "<complexType name='base'><simpleContent>
           <extension base='int'><attribute name='unit'/></extension>
         </simpleContent></complexType>
         <element name='r'><complexType><simpleContent>
           <restriction base='t:base'><maxInclusive value='5'/></restriction>
         </simpleContent></complexType></element>",
    );
    expect_verdicts(&compiled.unwrap(), &["unit='m'>5"], &[">6", ">x"]);
}

#[test]
fn attribute_wildcards_intersect_within_a_type_and_unite_by_extension() {
    let compiled = compile(
        "<attributeGroup name='g'><anyAttribute namespace='##other'/></attributeGroup>
         <complexType name='base'>
           <attributeGroup ref='t:g'/><anyAttribute namespace='urn:u ##local'/>
         </complexType>
         <element name='r'><complexType><complexContent><extension base='t:base'>
           <anyAttribute namespace='##targetNamespace' processContents='skip'/>
         </extension></complexContent></complexType></element>",
    );
    expect_verdicts(
        &compiled.unwrap(),
        &["u:a='' t:a=''>"],
        &["a=''>", "xml:lang='en'>"],
    );
}

#[test]
fn substitution_is_transitive_and_can_be_blocked() {
    let compiled = compile(
        "<complexType name='base'/>
         <complexType name='more'><complexContent><extension base='t:base'/></complexContent></complexType>
         <element name='head' type='t:base' block='extension'/>
         <element name='middle' abstract='true' substitutionGroup='t:head'/>
         <element name='leaf' substitutionGroup='t:middle'/>
         <element name='wide' type='t:more' substitutionGroup='t:middle'/>
         <element name='r'><complexType><all><element ref='t:head'/></all></complexType></element>",
    );
    expect_verdicts(
        &compiled.unwrap(),
        &["><t:head/>", "><t:leaf/>"],
        &["><t:middle/>", "><t:wide/>", "><t:leaf>text</t:leaf>"],
    );
}

#[test]
fn the_xml_attributes_need_no_file() {
    let compiled = compile(
        "<import namespace='http://www.w3.org/XML/1998/namespace'
                 schemaLocation='http://www.w3.org/2001/xml.xsd'/>
         <element name='r'><complexType><attributeGroup ref='xml:specialAttrs'/></complexType></element>",
    )
    .unwrap();
    assert!(compiled.warnings().is_empty());
    expect_verdicts(
        &compiled,
        &[
            "xml:lang='en-GB' xml:space='preserve' xml:id='a' xml:base='b/'>",
            "xml:lang=''>",
        ],
        &["xml:lang='en GB'>", "xml:space='keep'>", "xml:id='1'>"],
    );
}

#[test]
fn a_chameleon_serves_each_namespace_that_includes_it() {
    let chameleon = "<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema'>
        <x:element name='a' type='small'/>
        <x:simpleType name='small'><x:restriction base='x:byte'/></x:simpleType>
      </x:schema>";
    let compiled = compile_files(&[
        schema(
            "<include schemaLocation='1.xsd'/><import namespace='urn:u' schemaLocation='2.xsd'/>
             <element name='r'><complexType>
               <choice><element ref='t:a'/><element ref='u:a'/></choice>
             </complexType></element>",
        ),
        chameleon.to_owned(),
        document(
            "targetNamespace='urn:u'",
            "<include schemaLocation='1.xsd'/>",
        ),
    ]);
    expect_verdicts(
        &compiled.unwrap(),
        &["><t:a>1</t:a>", "><u:a>1</u:a>"],
        &["><a>1</a>", "><u:a>200</u:a>"],
    );
}

#[test]
fn redefinitions_stack_and_reach_the_original_documents_own_uses() {
    let append = |location: u8, name: &str| {
        schema(&format!(
            "<redefine schemaLocation='{location}.xsd'><group name='g'>
               <sequence><group ref='t:g'/><element name='{name}'/></sequence>
             </group></redefine>"
        ))
    };
    let original = schema(
        "<group name='g'><sequence><element name='a'/></sequence></group>
         <element name='r'><complexType><group ref='t:g'/></complexType></element>",
    );
    let compiled = compile_files(&[append(1, "c"), append(2, "b"), original]);
    expect_verdicts(
        &compiled.unwrap(),
        &["><a/><b/><c/>"],
        &["><a/><b/>", "><a/><c/><b/>"],
    );
}
