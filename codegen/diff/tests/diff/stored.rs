//! The verdict on values that were stored through serde.

use xsdc_codegen::Config;

use crate::{report, short, with_lock};

/// The verdicts with names and without, and whether the change breaks.
fn verdict(versions: [Config; 2]) -> String {
    let [old, new] = versions.map(|version| version.serde(true));
    let report = report(&old, &new);
    let [with, without] =
        ["with_names", "without_names"].map(|key| report["stored_values"][key].as_str().unwrap());
    let breaking = if report["breaking"] == true {
        " breaking"
    } else {
        ""
    };
    format!("{with} {without}{breaking}")
}

/// `<a/>` is short for an element that holds a number, and `<a?/>` for an optional one.
fn root(content: &str) -> [Config; 2] {
    let mut content = content.to_owned();
    for name in ["a", "b", "c"] {
        let element = format!("<element name='{name}' type='xs:int'");
        content = content.replace(&format!("<{name}/>"), &format!("{element}/>"));
        content = content.replace(
            &format!("<{name}?/>"),
            &format!("{element} minOccurs='0'/>"),
        );
    }
    short(&format!(
        "<element name='r'><complexType>{content}</complexType></element>"
    ))
}

#[test]
fn each_change_of_structure_gets_its_verdicts() {
    let in_list = "<sequence><element name='line' maxOccurs='9'><complexType>
        <sequence><a/>«¦<b?/>»</sequence></complexType></element></sequence>";
    let (misread, refused) = ("yes misread breaking", "yes refused");
    for (content, without_lock, locked) in [
        ("<choice><a/><b/>«¦<c/>»</choice>", "yes yes", "yes yes"),
        ("<choice>«¦<c/>»<a/><b/></choice>", misread, "yes yes"),
        ("<choice>«<a/><b/>¦<b/><a/>»</choice>", misread, "yes yes"),
        ("<all>«<a?/><b?/>¦<b?/><a?/>»</all>", misread, "yes yes"),
        ("<sequence><a?/>«¦<b?/>»</sequence>", refused, refused),
        ("<sequence>«¦<b?/>»<a?/></sequence>", misread, refused),
        (in_list, misread, misread),
        (
            "<sequence><a/>«¦<b/>»</sequence>",
            "refused refused breaking",
            "refused refused breaking",
        ),
        (
            "<choice>«<c/>¦»<a/><b/></choice>",
            "refused misread breaking",
            "refused misread breaking",
        ),
        ("<sequence>«<a/>¦<a?/>»<b/></sequence>", misread, misread),
    ] {
        assert_eq!(verdict(root(content)), without_lock, "{content}");
        assert_eq!(verdict(with_lock(root(content))), locked, "{content}");
    }
}

#[test]
fn each_change_of_a_simple_type_gets_its_verdicts() {
    let listed = |base: &str, more: &str| {
        format!(
            "<union memberTypes='{base}'><simpleType><restriction base='xs:token'>
               <enumeration value='a'/>«¦<enumeration value='{more}'/>»</restriction></simpleType></union>"
        )
    };
    let length = |base: &str, length: &str| {
        format!("<restriction base='xs:{base}'><maxLength value='{length}'/></restriction>")
    };
    let misread = "misread misread breaking";
    for (definition, expected) in [
        (length("string", "«3¦9»"), "yes yes"),
        (length("string", "«9¦3»"), "refused refused breaking"),
        (length("«string¦token»", "9"), misread),
        (
            "<union memberTypes='xs:int xs:date«¦ xs:boolean»'/>".into(),
            "yes yes",
        ),
        (
            "<union memberTypes='«¦xs:boolean »xs:int xs:date'/>".into(),
            misread,
        ),
        (listed("xs:token", "b"), "yes yes"),
        (listed("xs:int", "b"), "yes yes"),
        (listed("xs:int", "1"), misread),
    ] {
        let versions = short(&format!("<simpleType name='S'>{definition}</simpleType>"));
        assert_eq!(verdict(versions), expected, "{definition}");
    }
}

#[test]
fn a_rename_matters_only_with_names() {
    let [old, new] = root("<sequence><a/><b/></sequence>");
    assert_eq!(
        verdict([old.clone(), new.clone().rename("R::a", "first")]),
        "refused yes breaking"
    );
    assert_eq!(
        verdict([old, new.rename("R::a", "b").rename("R::b", "a")]),
        "misread yes breaking"
    );
}

#[test]
fn it_is_given_only_with_serde_and_only_for_the_formats_in_use() {
    let [old, new] = root("<choice>«<a/><b/>¦<b/><a/>»</choice>");
    assert!(report(&old, &new)["stored_values"].is_null());
    let report = xsdc_diff::diff(&old.serde(true), &new.serde(true)).unwrap();
    let text = report.to_string();
    assert!(
        text.contains("read the same:   yes (with names), misread (without names)"),
        "{text}"
    );
    assert!(
        text.contains("the element `a` is read as the element `b`"),
        "{text}"
    );
    assert!(text.contains("yes (major)"), "{text}");
    assert!(report.stored_with_names().is_empty());
}
