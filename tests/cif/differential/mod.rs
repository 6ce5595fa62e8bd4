//! Generated code, `xsdc validate` and xmllint give the same verdicts on seeded documents.

mod documents;
mod judges;

use chess_cif::{Error, GameFlags, MoveSign, MoveStyle};
use fastrand::Rng;

use documents::Node;
use judges::Judges;

const SEED: u64 = 0xC1F;

/// Where xmllint departs from the specification: a spelling that it misjudges, and one that means
/// the same. It is given the second, and so still judges the rest of the document.
const XMLLINT_DEPARTURES: &[(&str, &str)] = &[
    // Only characters count, not the markup around them (Structures 3.4.4, clauses 2.1 and 2.3).
    // xmllint refuses any CDATA section in empty or element-only content.
    ("<![CDATA[]]>", ""),
    ("<![CDATA[ ]]>", " "),
    // White space around a number is collapsed (Datatypes 4.3.6). xmllint refuses it in an
    // `unsignedByte`.
    (" 42 ", "0042"),
    ("\n19\t", "0019"),
    // `unsignedByte` only narrows the range of `nonNegativeInteger`, which may have a sign. xmllint
    // follows the prose of XSD 1.0, which mentions none; XSD 1.1 corrects that.
    ("+5", "05"),
    (">-0<", ">00<"),
    ("[-0]", "[00]"),
];

/// One kind of document.
struct Subject {
    /// The type of the root, unless that is a global element.
    type_name: Option<&'static str>,
    count: usize,
    valid: fn(&mut Rng) -> Node,
    /// Reads with generated code and writes the value, having checked that it reads back equal.
    rewrite: fn(&str) -> Result<String, Error>,
}

macro_rules! part {
    ($type:ident, $count:literal, $valid:ident) => {
        Subject {
            type_name: Some(stringify!($type)),
            count: $count,
            valid: documents::$valid,
            rewrite: |xml| {
                let value = $type::from_xml(xml)?;
                let written = value.to_xml("part").expect(xml);
                assert_eq!($type::from_xml(&written).expect(xml), value, "{xml}");
                Ok(written)
            },
        }
    };
}

const SUBJECTS: [Subject; 4] = [
    part!(MoveStyle, 1500, style),
    part!(MoveSign, 300, sign),
    part!(GameFlags, 600, flags),
    Subject {
        type_name: None,
        count: 600,
        valid: documents::archive,
        rewrite: |xml| {
            let (document, mut written) = (chess_cif::read(xml.as_bytes())?, Vec::new());
            chess_cif::write(&document, &mut written).expect(xml);
            assert_eq!(chess_cif::read(&written[..]).expect(xml), document, "{xml}");
            Ok(String::from_utf8(written).unwrap())
        },
    },
];

impl Subject {
    /// A quarter are valid as they are made; the others are changed once or twice.
    fn documents(&self) -> Vec<String> {
        let random = &mut Rng::with_seed(SEED);
        let make = |changes: usize| {
            let mut root = (self.valid)(random);
            (0..changes).for_each(|_| root.mutate(random));
            if self.type_name.is_some() {
                root.make_part();
            }
            let xml = root.to_xml(random);
            assert!(changes > 0 || (self.rewrite)(&xml).is_ok(), "{xml}");
            xml
        };
        let changes = [0, 1, 1, 2].into_iter().cycle();
        changes.take(self.count).map(make).collect()
    }
}

#[test]
fn what_is_accepted_is_written_and_reads_back_equal() {
    for subject in SUBJECTS {
        let documents = subject.documents();
        let accepted = documents
            .iter()
            .filter(|xml| (subject.rewrite)(xml).is_ok());
        // Mutations must give both verdicts often, or the comparison would show little.
        let percent = accepted.count() * 100 / subject.count;
        assert!(
            (28..70).contains(&percent),
            "{:?}: {percent}%",
            subject.type_name
        );
    }
}

#[test]
#[ignore = "needs xmllint"]
fn generated_code_xsdc_and_xmllint_agree() {
    let judges = Judges::new();
    let mut disagreements = Vec::new();
    for subject in SUBJECTS {
        let mut documents = subject.documents();
        let outcomes: Vec<_> = documents.iter().map(|xml| (subject.rewrite)(xml)).collect();
        let mut verdicts: Vec<_> = outcomes.iter().map(Result::is_ok).collect();
        // What generated code wrote must be valid for the others too.
        documents.extend(outcomes.into_iter().flatten());
        verdicts.resize(documents.len(), true);

        let xsdc = judges.xsdc(subject.type_name, &documents);
        let respelled: Vec<_> = documents.iter().map(|xml| for_xmllint(xml)).collect();
        let xmllint = judges.xmllint(subject.type_name, &respelled);
        for (place, xml) in documents.iter().enumerate() {
            let (ours, xsdc, xmllint) = (verdicts[place], xsdc[place], xmllint[place]);
            if ours != xsdc || ours != xmllint {
                disagreements.push(format!(
                    "generated {ours}, xsdc {xsdc}, xmllint {xmllint}: {xml:?}"
                ));
            }
        }
    }
    disagreements.sort_by_key(String::len);
    let shortest = &disagreements[..disagreements.len().min(40)];
    assert!(
        disagreements.is_empty(),
        "{} in all:\n{}",
        disagreements.len(),
        shortest.join("\n")
    );
}

fn for_xmllint(xml: &str) -> String {
    let respell = |xml: String, (from, to): &(&str, &str)| xml.replace(from, to);
    XMLLINT_DEPARTURES.iter().fold(xml.into(), respell)
}
