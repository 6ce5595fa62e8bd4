//! What a schema's author is told.

use crate::{broken_rules, compile};

#[test]
fn an_undefined_name_shows_its_use_and_near_names() {
    let errors =
        compile("<complexType name='Colour'/>\n<element name='a' type='t:Color'/>").unwrap_err();
    let error = errors.iter().next().unwrap();
    assert_eq!((error.line(), error.column()), (Some(3), Some(19)));
    assert!(
        errors.to_string().contains("did you mean `t:Colour`?"),
        "{errors}"
    );

    let errors = compile("<element name='a' type='t:string'/>").unwrap_err();
    assert!(
        errors.to_string().contains("did you mean `string`?"),
        "{errors}"
    );
}

#[test]
fn a_location_that_was_not_loaded_explains_missing_names() {
    let import = "<import namespace='urn:u' schemaLocation='absent.xsd'/>";
    let compiled = compile(&import.replace("absent", "http://example.org/u")).unwrap();
    let warnings: Vec<_> = compiled
        .warnings()
        .iter()
        .map(|warning| warning.rule())
        .collect();
    assert_eq!(warnings, ["schema_reference.4"]);

    let errors = compile(&format!("{import}<element name='a' type='u:b'/>")).unwrap_err();
    assert!(
        errors.to_string().contains("not loaded: there is no file"),
        "{errors}"
    );
}

#[test]
fn one_run_reports_each_fault_once_and_nothing_that_follows_from_it() {
    let outcome = compile(
        "<element name='a' size='1'/>
         <simpleType name='s'><restriction base='t:absent'><minInclusive value='1'/></restriction></simpleType>
         <simpleType name='r'><restriction base='t:s'><totalDigits value='1'/></restriction></simpleType>
         <element name='b' type='t:r' default='1'/>
         <complexType name='c'><complexContent><restriction base='t:gone'><attribute name='x'/></restriction></complexContent></complexType>
         <element name='d' type='t:c' substitutionGroup='t:b'/>
         <attribute name='e' type='int' default='x'/>",
    );
    assert_eq!(
        broken_rules(&outcome),
        "s4s-att-not-allowed src-resolve src-resolve a-props-correct.2"
    );
}
