use std::collections::BTreeSet;

use xsdc_engine::chars::{is_name_char, is_name_start};

use super::*;

fn compile(pattern: &str) -> Result<PatternSet, PatternError> {
    let mut builder = PatternSetBuilder::new(&Limits::new());
    let id = builder.add(&[pattern])?;
    if let Some((_, error)) = builder.foreign(id).next() {
        return Err(error.clone());
    }
    Ok(builder.finish())
}

#[track_caller]
fn check(pattern: &str, matching: &[&str], others: &[&str]) {
    let set = compile(pattern).unwrap();
    for (texts, expected) in [(matching, true), (others, false)] {
        for text in texts {
            assert_eq!(set.matches(0, text), expected, "{pattern} on {text:.40}");
        }
    }
}

#[test]
fn reads_the_dialect() {
    check("", &[""], &["a"]);
    check("^a$", &["^a$"], &["a"]);
    check("a|", &["a", ""], &["aa"]);
    check(".", &["a", "\t", "𝄞"], &["\n", "\r", ""]);
    check("[a-z-[aeiou-[e]]]", &["b", "e"], &["a", "-"]);
    check("[^a-c-[x]]", &["d", "é"], &["b", "x"]);
    check("[-a][a-][a--[a]][^-]", &["---a", "aa-a"], &["--aa", "----"]);
    check(r"[\--\^a^]", &["-", "A", "^"], &[",", "_"]);
    check(r"\w\W", &["é_", "$ ", "a\u{378}"], &["_ ", "aa"]);
    check(r"\d\s\S", &["٣\t\u{A0}"], &["1\u{A0}a"]);
    check(
        r"\p{Lu}\P{L}\p{Zl}\p{Sc}",
        &["Ж1\u{2028}€"],
        &["ж1\u{2028}€"],
    );
    check(
        r"\p{IsGreek}\p{IsLatin-1Supplement}\p{IsEmoticons}",
        &["αé😀"],
        &["aé😀"],
    );
}

#[test]
fn name_escapes_agree_with_the_reader() {
    let (start, rest) = (compile(r"\i").unwrap(), compile(r"\c").unwrap());
    for character in ('\0'..='\u{3100}').chain('\u{D7F0}'..='\u{10010}') {
        let text = character.to_string();
        assert_eq!(start.matches(0, &text), is_name_start(character));
        assert_eq!(rest.matches(0, &text), is_name_char(character));
    }
}

#[test]
fn points_at_the_fault() {
    let faults = [
        ("a**", 2),
        ("a+?", 2),
        ("(?:a)", 0),
        ("(a", 2),
        ("a)", 1),
        ("a{,2}", 2),
        ("a{2,1}", 1),
        ("a{1", 3),
        ("[]", 1),
        ("[^]", 2),
        ("[a", 2),
        ("[b-a]", 1),
        ("[a-c-e]", 4),
        ("[a[]", 2),
        (r"[a-\d]", 1),
        ("[a-[b]c]", 6),
        (r"é\b", 2),
        (r"\$", 0),
        ("\\", 1),
        (r"\pL", 2),
        (r"\p{Cs}", 0),
        (r"\p{IsNone}", 0),
        (r"\p{Greek}", 0),
        (r"\p{L", 4),
        ("]", 0),
    ];
    for (pattern, offset) in faults {
        assert_eq!(compile(pattern).unwrap_err().offset, offset, "{pattern}");
    }
}

#[test]
fn each_alternative_must_stand_alone() {
    let mut builder = PatternSetBuilder::new(&Limits::new());
    assert_eq!(builder.add(&["(a|b)"]), Ok(0));
    assert_eq!(builder.add(&["(a", "b)"]).unwrap_err().alternative, 0);
    assert_eq!(builder.add(&["a", "b)"]).unwrap_err().alternative, 1);
}

#[test]
fn counts_without_writing_out() {
    let many = |count| "é".repeat(count);
    check(
        r"\w{5000,1000000000}",
        &[&many(5000), &many(9000)],
        &[&many(4999)],
    );
    check(".{1,99999999999999999999999}", &["abc"], &[""]);
    check(
        ".*a.{40}",
        &[&format!("aa{}", many(40))],
        &[&format!("a{}", many(41))],
    );
}

#[test]
fn refuses_what_is_too_large() {
    let deep = "(".repeat(100_000);
    let subtractions = "[a-".repeat(100_000);
    for pattern in [
        "(ab){1000000}",
        "(((){9999}){9999}){9999}",
        &deep,
        &subtractions,
    ] {
        assert!(compile(pattern).unwrap_err().message.contains("limit"));
    }
}

#[test]
fn patterns_share_a_partition() {
    let mut builder = PatternSetBuilder::new(&Limits::new());
    for pattern in [r"\w{1,140}", r"[\w.]+@\w+", r"x\W"] {
        builder.add(&[pattern]).unwrap();
    }
    let set = builder.finish();
    assert_eq!(set.partitions.len(), 1);
}

const LETTERS: [char; 4] = ['a', 'b', 'é', '1'];
/// Each set as written, and its members among the letters.
const SETS: [(&str, &str); 6] = [
    ("a", "a"),
    ("é", "é"),
    ("[^a]", "bé1"),
    (r"[\p{L}-[b]]", "aé"),
    (".", "abé1"),
    ("[ab]", "ab"),
];

fn random_pattern(random: &mut fastrand::Rng, depth: u32) -> (Node, String) {
    let kind = if depth == 0 { 0 } else { random.u8(0..5) };
    if kind == 0 {
        let set = random.usize(..SETS.len());
        return (Node::Set(set as u32), SETS[set].0.to_owned());
    }
    if kind >= 3 {
        let (body, text) = random_pattern(random, depth - 1);
        let min = random.u64(0..4);
        let max = (random.u8(0..4) > 0).then(|| min + random.u64(0..3));
        let text = format!(
            "({text}){{{min},{}}}",
            max.map_or(String::new(), |max| max.to_string())
        );
        return (Node::Repeat(Box::new(body), min, max), text);
    }
    let parts = (0..random.u8(1..4)).map(|_| random_pattern(random, depth - 1));
    let (nodes, texts): (Vec<_>, Vec<_>) = parts.unzip();
    match kind {
        1 => (Node::Sequence(nodes), texts.concat()),
        _ => (Node::Choice(nodes), format!("({})", texts.join("|"))),
    }
}

/// Where matches of `node` that begin at one of `starts` can end.
fn ends(node: &Node, text: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    match node {
        Node::Set(set) => {
            let fits = |&at: &usize| {
                text.get(at)
                    .is_some_and(|&c| SETS[*set as usize].1.contains(c))
            };
            starts.into_iter().filter(fits).map(|at| at + 1).collect()
        }
        Node::Sequence(nodes) => nodes.iter().fold(starts, |at, node| ends(node, text, at)),
        Node::Choice(nodes) => nodes
            .iter()
            .flat_map(|node| ends(node, text, starts.clone()))
            .collect(),
        Node::Repeat(body, min, max) => {
            let mut reached = (0..*min).fold(starts, |at, _| ends(body, text, at));
            for _ in 0..max.map_or(text.len() as u64, |max| max - min) {
                reached.extend(ends(body, text, reached.clone()));
            }
            reached
        }
    }
}

#[test]
fn both_machines_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut builder = PatternSetBuilder::new(&Limits::new());
    let mut cases = Vec::new();
    for _ in 0..400 {
        let (node, text) = random_pattern(&mut random, 3);
        let id = builder.add(&[&text]).unwrap();
        let (parsed, classes) = builder.parse(&[&text]).unwrap();
        let counting = builder.counting(&parsed, classes.unwrap().sets).unwrap();
        cases.push((node, id, counting));
    }
    let usual = builder.finish();
    let mut fallback = usual.clone();
    for (_, id, counting) in &cases {
        fallback.patterns[*id as usize].machine = counting.clone();
    }
    let fallback = fallback;

    let mut matched = 0;
    for (node, id, _) in &cases {
        for _ in 0..30 {
            let letters: Vec<char> = (0..random.u8(..9))
                .map(|_| LETTERS[random.usize(..4)])
                .collect();
            let expected = ends(node, &letters, [0].into()).contains(&letters.len());
            let text = String::from_iter(letters);
            let verdicts = [usual.matches(*id, &text), fallback.matches(*id, &text)];
            assert_eq!(verdicts, [expected; 2], "{} on {text:?}", usual.source(*id));
            matched += usize::from(expected);
        }
    }
    assert!(matched > 1000, "only {matched} texts matched");
}
