//! Assertions and type alternatives.

use xsdc_compiler::{Compiler, Diagnostics, XsdVersion};
use xsdc_engine::tables::Tables;
use xsdc_engine::{ErrorKind, Limits, ReadOptions};

use crate::{broken_rules, root, tables_from, validate};

const NONE: [&str; 0] = [];

fn compile(declarations: &str) -> Result<Tables, Diagnostics> {
    tables_from(Compiler::new().xsd_version(XsdVersion::V1_1), declarations)
}

#[test]
fn a_failure_gives_the_start_tag_the_expression_and_the_documentation() {
    let tables = compile(&root(
        "<xs:sequence><xs:element name='span' maxOccurs='9'><xs:complexType>
           <xs:sequence><xs:element name='from' type='xs:int'/><xs:element name='to' type='xs:int'/></xs:sequence>
           <xs:assert test='from
               le to'><xs:annotation><xs:documentation>A span runs
             forwards.</xs:documentation></xs:annotation></xs:assert>
         </xs:complexType></xs:element></xs:sequence>",
    ))
    .unwrap();
    let document =
        "<r><span><from>9</from><to>10</to></span>\n <span>\n<from>10</from><to>9</to></span></r>";
    assert_eq!(
        validate(&tables, document, &ReadOptions::new())
            .unwrap_err()
            .to_string(),
        "2:2: /r/span[2]: `span` fails the assertion `from le to`; A span runs forwards. [cvc-assertion]"
    );
    // A fault inside the element is not reported again as a failed assertion.
    assert_eq!(
        broken_rules(&tables, "<r><span><from>x</from><to>1</to></span></r>"),
        ["cvc-datatype-valid.1.2.1"]
    );
}

#[test]
fn assertions_are_inherited_and_follow_xsi_type() {
    let tables = compile(
        "<xs:simpleType name='Even'><xs:restriction base='xs:int'><xs:assertion test='$value mod 2 = 0'/></xs:restriction></xs:simpleType>
         <xs:simpleType name='Dozens'><xs:restriction base='Even'><xs:assertion test='$value mod 3 = 0'/></xs:restriction></xs:simpleType>
         <xs:complexType name='Base'><xs:simpleContent><xs:extension base='Dozens'>
           <xs:attribute name='most' type='xs:int' default='20'/><xs:assert test='$value le @most'/>
         </xs:extension></xs:simpleContent></xs:complexType>
         <xs:complexType name='Positive'><xs:simpleContent><xs:extension base='Base'>
           <xs:assert test='$value gt 0'/></xs:extension></xs:simpleContent></xs:complexType>
         <xs:element name='r' type='Base'/>",
    )
    .unwrap();
    assert_eq!(broken_rules(&tables, "<r>-6</r>"), NONE);
    assert_eq!(broken_rules(&tables, "<r>3</r>"), ["cvc-assertions-valid"]);
    assert_eq!(broken_rules(&tables, "<r>4</r>"), ["cvc-assertions-valid"]);
    assert_eq!(broken_rules(&tables, "<r>24</r>"), ["cvc-assertion"]);
    assert_eq!(
        broken_rules(&tables, "<r XSI xsi:type='Positive' most='-12'>-6</r>"),
        ["cvc-assertion"; 2]
    );
}

#[test]
fn only_what_an_assertion_can_reach_is_kept() {
    let with = |test: &str| {
        compile(&root(&format!(
            "<xs:sequence><xs:element name='item' maxOccurs='unbounded'><xs:complexType>
               <xs:sequence><xs:any processContents='skip' maxOccurs='9'/></xs:sequence>
               <xs:assert test='string-length(.) gt 0'/>
             </xs:complexType></xs:element></xs:sequence><xs:assert test='{test}'/>"
        )))
        .unwrap()
    };
    let document = format!(
        "<r>{}<item><a><rare>1</rare></a></item></r>",
        "<item><a>text</a></item>".repeat(5000)
    );
    let tight = ReadOptions::new().limits(Limits::new().xpath_memory(4096));
    validate(&with(".//a/rare = 1"), &document, &ReadOptions::new()).unwrap();
    validate(
        &with("count(.//rare) = 1 and .//rare = 1"),
        &document,
        &tight,
    )
    .unwrap();
    let error = validate(&with("count(item) gt 0"), &document, &tight).unwrap_err();
    assert_eq!(
        (error.kind(), error.rule()),
        (ErrorKind::Limit, "xpath_memory")
    );
}

const VALUES: &str =
    "<xs:complexType name='Value'><xs:simpleContent><xs:extension base='xs:anySimpleType'>
      <xs:attribute name='kind'/></xs:extension></xs:simpleContent></xs:complexType>
    <xs:element name='r'><xs:complexType>
      <xs:choice maxOccurs='9'><xs:element ref='r'/><xs:element name='v'>
        <xs:alternative test='@kind = 1' type='xs:int'/>
        <xs:alternative test=\"@kind = 'date'\" type='xs:date'/>
        <xs:alternative test=\"@kind = 'free'\" type='Value'/>
        <xs:alternative type='xs:error'/>
      </xs:element></xs:choice>
      <xs:attribute name='kind' default='1' inheritable='true'/>
    </xs:complexType></xs:element>";

#[test]
fn alternatives_see_the_nearest_inherited_attribute() {
    let tables = compile(VALUES).unwrap();
    let nested = "<r><v>1</v><r kind='date'><v>2024-01-01</v><v kind='free'>x</v></r><v>2</v></r>";
    assert_eq!(broken_rules(&tables, nested), NONE);
    assert_eq!(
        broken_rules(&tables, "<r><v>2024-01-01</v></r>"),
        ["cvc-datatype-valid.1.2.1"]
    );
    assert_eq!(
        broken_rules(&tables, "<r kind='other'><v>1</v></r>"),
        ["cvc-type.3.1.3"]
    );
    assert_eq!(
        broken_rules(
            &tables,
            "<r XSI><v xsi:type='xs:byte' xmlns:xs='http://www.w3.org/2001/XMLSchema'>1</v></r>"
        ),
        NONE
    );
    assert_eq!(
        broken_rules(&tables, "<r XSI><v xsi:type='Value'>1</v></r>"),
        ["cvc-elt.4.3"]
    );
}

#[test]
fn faulty_alternatives_are_refused() {
    let element = |inner: &str| format!("<xs:element name='v' type='xs:int'>{inner}</xs:element>");
    let byte = element("<xs:alternative test='@a' type='xs:byte'/>");
    for (declarations, rule) in [
        (
            element("<xs:alternative test='@a' type='xs:date'/>"),
            "e-props-correct.7",
        ),
        (
            element("<xs:alternative test='@a'/>"),
            "src-type-alternative",
        ),
        (
            element("<xs:alternative test='$value' type='xs:byte'/>"),
            "ta-props-correct.2",
        ),
        (
            element("<xs:alternative type='xs:byte'/><xs:alternative type='xs:byte'/>"),
            "src-element.5",
        ),
        (
            root(&format!("<xs:sequence>{byte}{}</xs:sequence>", element(""))),
            "cos-element-consistent",
        ),
    ] {
        let refusal = compile(&declarations).unwrap_err().to_string();
        assert!(refusal.contains(rule), "{refusal}");
    }
}
