//! What a sample has in it, and where it begins.

use std::collections::BTreeSet;

use xsdc_sample::{Detail, Sampler};

use crate::{DETAILS, compile, sample};

const ORDER: &str = "
    <element name='note' type='xs:string'/>
    <element name='order'><complexType><sequence>
      <element name='from' type='Party'/>
      <element name='to' type='Party' minOccurs='0'/>
      <choice>
        <sequence><element name='card' type='xs:int'/><element name='expires' type='xs:date'/></sequence>
        <element name='cash' type='xs:int'/>
      </choice>
      <choice minOccurs='0' maxOccurs='unbounded'>
        <element name='gift' type='xs:boolean'/><element ref='item'/>
      </choice>
      <element ref='note' minOccurs='0' maxOccurs='5'/>
    </sequence><attribute name='number' type='xs:int' use='required'/></complexType></element>
    <element name='item' type='xs:string' abstract='true'/>
    <element name='book' substitutionGroup='item'/><element name='pen' substitutionGroup='item'/>
    <complexType name='Party'><sequence>
      <element name='email' type='xs:string' minOccurs='0'/>
      <element name='agent' type='Party' minOccurs='0'/>
    </sequence><attribute name='vat' type='xs:token'/></complexType>";

/// The names of the elements, in order.
fn names(document: &str) -> Vec<&str> {
    let tags = document.split('<').skip(2);
    let names = tags.filter_map(|tag| tag.split([' ', '>', '/']).next());
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn a_minimal_sample_takes_the_smallest_branch() {
    let schema = compile(ORDER);
    for seed in 0..10 {
        let document = sample(&schema, Detail::Minimal, seed);
        assert_eq!(names(&document), ["order", "from", "cash"]);
        assert!(!document.contains("vat"), "{document}");
    }
}

#[test]
fn a_full_sample_has_each_optional_part_once() {
    let schema = compile(ORDER);
    for seed in 0..10 {
        let document = sample(&schema, Detail::Full, seed);
        let count = |wanted| {
            names(&document)
                .iter()
                .filter(|&&name| name == wanted)
                .count()
        };
        assert_eq!(
            ["to", "gift", "book", "pen", "note"].map(count),
            [1; 5],
            "{document}"
        );
        // A party within a party has nothing optional.
        assert_eq!(["email", "agent"].map(count), [2; 2], "{document}");
        assert_eq!(document.matches(" vat=").count(), 2, "{document}");
        assert!(document.contains("@example.org</email>"), "{document}");
    }
}

#[test]
fn a_full_sample_shows_every_type_where_all_paths_would_be_too_many() {
    let level = |level| {
        let child = |name| {
            format!(
                "<element name='{name}{level}' type='T{}' minOccurs='0'/>",
                level + 1
            )
        };
        let children = ["a", "b", "c", "d"].map(child).concat();
        format!("<complexType name='T{level}'><sequence>{children}</sequence></complexType>")
    };
    let types: String = (0..40).map(level).collect();
    let schema = compile(&format!(
        "<element name='r' type='T0'/>{types}<complexType name='T40'/>"
    ));
    let document = sample(&schema, Detail::Full, 0);
    assert_eq!(BTreeSet::from_iter(names(&document)).len(), 161);
    assert!(names(&document).len() < 2500);
}

#[test]
fn a_seed_gives_one_document_and_seeds_cover_the_schema() {
    let schema = compile(ORDER);
    for detail in DETAILS {
        assert_eq!(
            sample(&schema, detail, 5),
            sample(&compile(ORDER), detail, 5)
        );
    }
    let documents = BTreeSet::from_iter((0..30).map(|seed| sample(&schema, Detail::Varied, seed)));
    assert_eq!(documents.len(), 30);
    for name in ["to", "card", "cash", "gift", "book", "pen", "note", "agent"] {
        let with = documents
            .iter()
            .filter(|document| names(document).contains(&name));
        assert!((1..30).contains(&with.count()), "{name}");
    }
}

#[test]
fn the_root_is_an_element_or_a_type() {
    let schema = compile(ORDER);
    let rooted = |name| Sampler::new(&schema).root(name)?.sample(0);
    assert_eq!(names(&rooted("note").unwrap()), ["note"]);
    let party = rooted("{}Party").unwrap();
    assert!(party.contains("xsi:type=\"Party\""), "{party}");
    schema.validate(party.as_bytes()).unwrap();
    assert!(
        rooted("oder")
            .unwrap_err()
            .to_string()
            .contains("did you mean `order`?")
    );
}

#[test]
fn a_root_without_documents_gives_way_to_the_next() {
    let schema = compile(
        "<element name='endless'><complexType><sequence>
           <element ref='fine'/><element ref='endless'/>
         </sequence></complexType></element><element name='fine' type='xs:int'/>",
    );
    assert_eq!(names(&sample(&schema, Detail::Varied, 0)), ["fine"]);
}
