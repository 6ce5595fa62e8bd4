//! Seeded documents, whole and damaged, against roxmltree.

use fastrand::Rng;

use super::*;

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn pieces(rng: &mut Rng, choices: &[&'static str]) -> String {
    (0..rng.usize(..4)).map(|_| pick(rng, choices)).collect()
}

const TEXT: &[&str] = &[
    "x",
    " ",
    "\n",
    "\t",
    "y\r\ny",
    "é",
    "東𝄞",
    "&amp;",
    "&lt;",
    "&#x20;",
    "&#10;",
    "&plain;",
    "] ",
    ">",
    "a run of text that is longer than the words read at once",
];

fn element(rng: &mut Rng, depth: usize, out: &mut String) {
    let name = pick(rng, &["a", "bc", "p:a", "q:long-name.of_17", "ñ"]);
    write!(out, "<{name}").unwrap();
    for attribute in ["b", "p:c", "xml:lang", "xmlns", "xmlns:q"] {
        let value = match attribute {
            _ if depth == 0 && attribute == "xmlns:q" => "urn:q' xmlns:p='urn:p".into(),
            _ if rng.u8(..4) > 0 => continue,
            "xmlns" | "xmlns:q" => pick(rng, &["urn:1", "urn:2"]).into(),
            _ => pieces(rng, TEXT),
        };
        let (space, equals) = (pick(rng, &[" ", "\r\n "]), pick(rng, &["=", " = "]));
        write!(out, "{space}{attribute}{equals}'{value}'").unwrap();
    }
    if rng.u8(..4) == 0 {
        return out.push_str(pick(rng, &["/>", " />"]));
    }
    out.push('>');
    for _ in 0..rng.usize(..4) {
        match rng.u8(..4) {
            0 | 1 if depth < 3 => element(rng, depth + 1, out),
            2 => {
                *out += &pieces(
                    rng,
                    &["<!-- c -->", "<?p d?>", "<![CDATA[<&]]>", "&marked;"],
                )
            }
            _ => *out += &pieces(rng, TEXT),
        }
    }
    write!(out, "</{name}{}>", pick(rng, &["", "", " "])).unwrap();
}

const PROLOG: &str =
    "<!DOCTYPE a [<!ENTITY plain 'p q'><!ENTITY marked '<m n=\"1\">&plain;</m>'>]>";

fn peer_outline(node: roxmltree::Node, out: &mut String) {
    if node.is_text() {
        out.push_str(node.text().unwrap());
    } else if node.is_element() {
        let name = node.tag_name();
        write!(
            out,
            "({}",
            expanded(name.namespace().unwrap_or(""), name.name())
        )
        .unwrap();
        for attribute in node.attributes() {
            let name = expanded(attribute.namespace().unwrap_or(""), attribute.name());
            write!(out, " {name}={:?}", attribute.value()).unwrap();
        }
        out.push(':');
        node.children().for_each(|child| peer_outline(child, out));
        out.push(')');
    }
}

fn peer(document: &str) -> Option<String> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let tree = roxmltree::Document::parse_with_options(document, options).ok()?;
    let mut out = String::new();
    peer_outline(tree.root_element(), &mut out);
    Some(out)
}

#[test]
fn well_formed_documents_read_as_in_roxmltree() {
    for seed in 0..300 {
        let mut document = PROLOG.to_owned();
        element(&mut Rng::with_seed(seed), 0, &mut document);
        assert_eq!(
            outline(&document).unwrap(),
            peer(&document).unwrap(),
            "{document:?}"
        );
    }
}

/// Whether the fault is one that roxmltree lets pass: a name that starts with a colon or a target
/// that holds one, a target with no space after it, or an unbound prefix.
fn peer_overlooks(error: &Error) -> bool {
    error.value() == Some(":")
        || error.expected() == Some("a space")
        || error.to_string().contains("cannot unbind")
}

#[test]
fn damaged_documents_get_the_verdict_of_roxmltree() {
    let mut refused = 0;
    for seed in 0..1500 {
        let (mut rng, mut body) = (Rng::with_seed(seed), String::new());
        element(&mut rng, 0, &mut body);
        let mut characters: Vec<char> = body.chars().collect();
        let place = rng.usize(..characters.len());
        match rng.choice(Vec::from_iter("<>&;/'\"= ]-!?:#\u{1}é".chars())) {
            Some(character) if rng.bool() => characters.insert(place, character),
            _ => drop(characters.remove(place)),
        }
        let document = PROLOG.to_owned() + &String::from_iter(characters);
        match (outline(&document), peer(&document)) {
            (Err(error), Some(_)) => assert!(peer_overlooks(&error), "{error}: {document:?}"),
            (Err(_), None) => refused += 1,
            (Ok(ours), theirs) => assert_eq!(Some(ours), theirs, "{document:?}"),
        }
    }
    assert!((500..1400).contains(&refused), "{refused}");
}
