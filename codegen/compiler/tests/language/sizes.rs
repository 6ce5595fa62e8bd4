//! Long chains and exponential expansions end in a verdict, on a test thread's small stack.

use crate::{VALID, broken_rules, compile};

/// Definitions `d1` to `dN`, where `@` in `link` stands for the one before and `#` for its own name.
/// The last comes first, so that no definition is met before those that need it.
fn chain(first: &str, link: &str, length: usize) -> String {
    let step = |number: usize| {
        link.replace('@', &format!("t:d{}", number - 1))
            .replace('#', &format!("d{number}"))
    };
    (1..=length)
        .rev()
        .map(step)
        .chain([first.replace('#', "d0")])
        .collect()
}

const SIMPLE: &str = "<simpleType name='#'><restriction base='int'/></simpleType>";
const GROUP: &str = "<group name='#'><sequence><element name='a'/></sequence></group>";

#[test]
fn a_code_list_of_150_000_values_is_within_the_default_limits() {
    let values: String = (0..150_000)
        .map(|n| format!("<enumeration value='C{n}'/>"))
        .collect();
    let list = format!("<simpleType><restriction base='token'>{values}</restriction></simpleType>");
    let compiled = compile(&format!("<element name='c'>{list}</element>")).unwrap();
    let accepts = |code| {
        compiled
            .validate(format!("<c xmlns='urn:t'>{code}</c>").as_bytes())
            .is_ok()
    };
    assert!(accepts("C149999") && !accepts("C150000"));
}

#[test]
#[rustfmt::skip]
fn chains_are_followed_up_to_the_depth_limit() {
    let links = [
        (SIMPLE, "<simpleType name='#'><restriction base='@'/></simpleType>"),
        (SIMPLE, "<simpleType name='#'><union memberTypes='@'/></simpleType>"),
        (GROUP, "<group name='#'><choice><group ref='@'/></choice></group>"),
        ("<element name='#'/>", "<element name='#' substitutionGroup='@'/>"),
        ("<complexType name='#'/>", "<complexType name='#'><complexContent><extension base='@'><sequence><element name='#'/></sequence></extension></complexContent></complexType>"),
    ];
    for (first, link) in links {
        assert_eq!(broken_rules(&compile(&chain(first, link, 120))), VALID, "{link}");
        let rules = broken_rules(&compile(&chain(first, link, 3000)));
        assert!(rules.split(' ').all(|rule| rule == "limit"), "{link}: {rules}");
    }
}

#[test]
#[rustfmt::skip]
fn chains_that_do_not_nest_have_no_limit() {
    let links = [
        ("<attributeGroup name='#'><attribute name='a'/></attributeGroup>", "<attributeGroup name='#'><attributeGroup ref='@'/><attributeGroup ref='@'/></attributeGroup>"),
        ("<complexType name='#'/>", "<complexType name='#'><sequence><element name='a' type='@'/></sequence></complexType>"),
    ];
    for (first, link) in links {
        assert_eq!(broken_rules(&compile(&chain(first, link, 3000))), VALID, "{link}");
    }
}

#[test]
#[rustfmt::skip]
fn definitions_that_double_at_each_step_are_refused() {
    let links = [
        (GROUP, "<group name='#'><sequence><group ref='@'/><group ref='@'/></sequence></group>"),
        (SIMPLE, "<simpleType name='#'><union memberTypes='@ @'/></simpleType>"),
    ];
    for (first, link) in links {
        let rules = broken_rules(&compile(&chain(first, link, 80)));
        assert!(rules.split(' ').all(|rule| rule == "limit"), "{link}: {rules}");
    }
}

#[test]
fn the_deepest_content_model_can_be_restricted() {
    let link = "<group name='#'><sequence><element name='#'/><group ref='@' minOccurs='0'/></sequence></group>";
    let types = "<complexType name='base'><group ref='t:d126'/></complexType>\
        <complexType name='own'><complexContent><restriction base='t:base'><group ref='t:d126'/></restriction></complexContent></complexType>";
    assert_eq!(
        broken_rules(&compile(&(chain(GROUP, link, 126) + types))),
        VALID
    );
}

#[test]
fn long_texts_count_each_time_they_are_copied() {
    let long = "x".repeat(100_000);
    let many = |definition: &str| chain(SIMPLE, definition, 1000);
    let bodies = [
        format!("<attribute name='a' default='{long}'/>")
            + &many("<complexType name='#'><attribute ref='t:a'/></complexType>"),
        format!("<attributeGroup name='g'><anyAttribute namespace='{long}'/></attributeGroup>")
            + &many("<complexType name='#'><attributeGroup ref='t:g'/></complexType>"),
        format!(
            "<group name='g' xmlns:v='{long}'><all>{}</all></group>",
            "<element name='a' xmlns:w='w'/>".repeat(1000)
        ),
    ];
    for body in bodies {
        assert_eq!(broken_rules(&compile(&body)), "limit");
    }
}

#[test]
fn a_document_that_is_parsed_in_parts_is_judged_as_a_whole() {
    let filler = chain(SIMPLE, &format!("{SIMPLE} <!-- about # -->\n"), 6000);
    let rules =
        |before: &str, after: &str| broken_rules(&compile(&format!("{before}{filler}{after}")));
    let (a, b) = (
        "<element name='a' id='x' type='t:d1'/>",
        "<element name='b' id='x'/>",
    );
    assert_eq!(rules(a, "<element name='b' type='t:d6000'/>"), VALID);
    assert_eq!(rules(a, b), "cvc-id.2");
    assert_eq!(rules("", "</schema><schema>"), "xml-syntax");
    let comment = format!("<!--{}-->", " ".repeat(200_000));
    assert_eq!(
        rules("", &format!("{comment}<import namespace='urn:u'/>")),
        "s4s-elt-must-match.1"
    );

    let error = compile(&format!("{filler}\n  <element/>")).unwrap_err();
    assert!(error.to_string().contains("a.xsd:6003:3"), "{error}");
    let compiled = compile(&filler).unwrap();
    let types = compiled
        .schema
        .type_ids()
        .map(|id| &compiled.schema[id].docs);
    assert_eq!(types.filter(|docs| docs.comment.is_some()).count(), 6000);
}
