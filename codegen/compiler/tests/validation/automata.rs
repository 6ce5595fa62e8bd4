//! Seeded content models against a matcher that unrolls every bound.

use std::collections::BTreeSet;

use fastrand::Rng;
use xsdc_engine::engine::Event;

use super::*;

/// `s` may stand for `a`, and the wildcard allows only `w:w`.
const GLOBALS: &str = "<xs:element name='a'/><xs:element name='b'/><xs:element name='c'/>
    <xs:element name='s' substitutionGroup='a'/>";
const LETTERS: [char; 5] = ['a', 'b', 'c', 's', 'w'];

struct Particle {
    min: usize,
    max: Option<usize>,
    term: Term,
}

enum Term {
    /// A letter and the leaf's number.
    Leaf(char, u32),
    Sequence(Vec<Particle>),
    Choice(Vec<Particle>),
}

fn random(rng: &mut Rng, depth: usize, leaves: &mut u32) -> Particle {
    let min = [0, 1, 1, 1, 2, 2, 3][rng.usize(..7)];
    let max = [Some(0), Some(0), Some(0), Some(1), Some(2), None][rng.usize(..6)];
    let term = if depth == 3 || (depth > 0 && rng.bool()) {
        *leaves += 1;
        Term::Leaf(LETTERS[rng.usize(..5)], *leaves - 1)
    } else {
        let children = (0..rng.usize(1..4))
            .map(|_| random(rng, depth + 1, leaves))
            .collect();
        [Term::Sequence, Term::Sequence, Term::Choice][rng.usize(..3)](children)
    };
    let max = max.map(|more: usize| (min + more).max(1));
    Particle { min, max, term }
}

fn to_xsd(particle: &Particle) -> String {
    let max = particle
        .max
        .map_or("unbounded".into(), |max| max.to_string());
    let bounds = format!("minOccurs='{}' maxOccurs='{max}'", particle.min);
    let group = |kind, children: &[Particle]| {
        format!(
            "<xs:{kind} {bounds}>{}</xs:{kind}>",
            String::from_iter(children.iter().map(to_xsd))
        )
    };
    match &particle.term {
        Term::Leaf('w', _) => {
            format!("<xs:any namespace='urn:w' processContents='skip' {bounds}/>")
        }
        Term::Leaf(letter, _) => format!("<xs:element ref='{letter}' {bounds}/>"),
        Term::Sequence(children) => group("sequence", children),
        Term::Choice(children) => group("choice", children),
    }
}

type States = BTreeSet<usize>;
/// The leaf that it consumes, if any, and the next state.
type Edge = (Option<(char, u32)>, usize);

/// A nondeterministic automaton. State 0 accepts.
struct Unrolled(Vec<Vec<Edge>>);

impl Unrolled {
    fn state(&mut self, edges: Vec<Edge>) -> usize {
        self.0.push(edges);
        self.0.len() - 1
    }

    /// The state that matches `particle` and then goes on to `next`.
    fn particle(&mut self, particle: &Particle, next: usize) -> usize {
        let mut state = self.state(vec![(None, next)]);
        match particle.max {
            None => {
                let again = self.term(&particle.term, state);
                self.0[state].push((None, again));
            }
            Some(max) => {
                for _ in particle.min..max {
                    let more = self.term(&particle.term, state);
                    state = self.state(vec![(None, more), (None, next)]);
                }
            }
        }
        (0..particle.min).fold(state, |next, _| self.term(&particle.term, next))
    }

    fn term(&mut self, term: &Term, next: usize) -> usize {
        match term {
            Term::Leaf(letter, leaf) => self.state(vec![(Some((*letter, *leaf)), next)]),
            Term::Sequence(all) => all
                .iter()
                .rfold(next, |next, child| self.particle(child, next)),
            Term::Choice(all) => {
                let edges = all
                    .iter()
                    .map(|child| (None, self.particle(child, next)))
                    .collect();
                self.state(edges)
            }
        }
    }

    fn closure(&self, mut pending: Vec<usize>) -> States {
        let mut states = States::new();
        while let Some(state) = pending.pop() {
            if states.insert(state) {
                pending.extend(
                    self.0[state]
                        .iter()
                        .filter(|edge| edge.0.is_none())
                        .map(|edge| edge.1),
                );
            }
        }
        states
    }

    /// The leaves that `letter` can match, and the states after it.
    fn step(&self, states: &States, letter: char) -> (BTreeSet<u32>, States) {
        let edges = states.iter().flat_map(|&state| &self.0[state]);
        let matching = edges.filter_map(|&(leaf, next)| {
            let (wanted, leaf) = leaf?;
            (wanted == letter || (wanted, letter) == ('a', 's')).then_some((leaf, next))
        });
        let (leaves, next) = matching.unzip();
        (leaves, self.closure(next))
    }

    /// `None` if there are too many sets of states to tell quickly.
    fn is_ambiguous(&self, start: &States) -> Option<bool> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start.clone()]);
        while let Some(states) = pending.pop() {
            for (leaves, next) in LETTERS.map(|letter| self.step(&states, letter)) {
                if leaves.len() > 1 {
                    return Some(true);
                } else if seen.len() > 200 {
                    return None;
                } else if seen.insert(next.clone()) {
                    pending.push(next);
                }
            }
        }
        Some(false)
    }
}

/// The leaves that the engine matches, and whether it accepts.
fn run(tables: &Tables, word: &str) -> (Vec<u32>, bool) {
    let children = word.chars().map(|letter| match letter {
        'w' => "<w:w/>".into(),
        letter => format!("<{letter}/>"),
    });
    let document = format!("<r xmlns:w='urn:w'>{}</r>", String::from_iter(children));
    let mut cursor = Cursor::from_text(tables, &document, Root::Document, &ReadOptions::new());
    let mut leaves = Vec::new();
    loop {
        match cursor.next() {
            Ok(Event::Start) if cursor.depth() == 2 => leaves.push(cursor.particle()),
            Ok(Event::Eof) => return (leaves, true),
            Ok(_) => {}
            Err(_) => return (leaves, false),
        }
    }
}

/// Walks mostly along the model. Gives the children, their leaves, and whether the model accepts.
fn walk(rng: &mut Rng, unrolled: &Unrolled, start: &States) -> (String, Vec<u32>, bool) {
    let (mut states, mut word, mut leaves) = (start.clone(), String::new(), Vec::new());
    while !states.is_empty() && rng.u8(..if states.contains(&0) { 5 } else { 30 }) > 0 {
        let mut letters = LETTERS;
        rng.shuffle(&mut letters);
        let fitting = letters
            .into_iter()
            .find(|&letter| !unrolled.step(&states, letter).0.is_empty());
        let letter = fitting.filter(|_| rng.u8(..20) > 0).unwrap_or(letters[0]);
        let (matched, next) = unrolled.step(&states, letter);
        word.push(letter);
        leaves.extend(matched);
        states = next;
    }
    (word, leaves, states.contains(&0))
}

/// A repaired model must accept exactly what it allows. One that is not repaired must allow the
/// children that the error gives as an example. Says whether it was repaired.
fn check_repair(rng: &mut Rng, unrolled: &Unrolled, start: &States, xsd: &str) -> bool {
    let outcome = tables_from(Compiler::new().repair(true), &(root(xsd) + GLOBALS));
    match &outcome {
        Ok(tables) => {
            for (word, _, is_valid) in (0..50).map(|_| walk(rng, unrolled, start)) {
                assert_eq!(run(tables, &word).1, is_valid, "{word} in {xsd}");
            }
        }
        Err(refusal) => {
            let said = refusal.to_string().replace("(any)", "`w`");
            if let Some((_, example)) = said.split_once("like these in an anonymous type: ") {
                let letters = example.chars().filter(char::is_ascii_lowercase);
                let end =
                    letters.fold(start.clone(), |states, next| unrolled.step(&states, next).1);
                assert!(end.contains(&0) || example.ends_with('…'), "{said}");
            } else {
                assert!(said.contains("too intricate"), "{said}");
            }
        }
    }
    outcome.is_ok()
}

#[test]
fn ambiguity_verdicts_and_particles_agree_with_brute_force() {
    let (mut ambiguous, mut repaired, mut deterministic) = (0, 0, 0);
    let seeds = std::env::var("XSDC_SEEDS").map_or(600, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let particle = random(&mut rng, 0, &mut 0);
        let mut unrolled = Unrolled(vec![Vec::new()]);
        let start = unrolled.particle(&particle, 0);
        if unrolled.0.len() > 300 {
            continue;
        }
        let (start, xsd) = (unrolled.closure(vec![start]), to_xsd(&particle));
        let Some(is_ambiguous) = unrolled.is_ambiguous(&start) else {
            continue;
        };
        match try_tables(&(root(&xsd) + GLOBALS)) {
            Err(refusal) => {
                assert!(
                    is_ambiguous && refusal.to_string().contains("cos-nonambig"),
                    "{xsd}"
                );
                ambiguous += 1;
                repaired += usize::from(check_repair(&mut rng, &unrolled, &start, &xsd));
            }
            Ok(tables) => {
                assert!(!is_ambiguous, "{xsd}");
                for (word, leaves, is_valid) in (0..20).map(|_| walk(&mut rng, &unrolled, &start)) {
                    assert_eq!(run(&tables, &word), (leaves, is_valid), "{word} in {xsd}");
                }
                deterministic += 1;
            }
        }
    }
    assert!(
        ambiguous > 100 && repaired > 20 && deterministic > 100,
        "{ambiguous}, {repaired}, {deterministic}"
    );
}

#[test]
fn an_exact_count_is_ambiguous_only_if_the_elements_leave_it_open() {
    // In (b?, a{2,4}){2}, b four a's may be one round or two; with a{2,3} no number may.
    let model = |min, max| {
        root(&format!(
            "<xs:sequence><xs:sequence minOccurs='2' maxOccurs='2'><xs:element ref='b' minOccurs='0'/>
            <xs:element ref='a' minOccurs='{min}' maxOccurs='{max}'/></xs:sequence>
            <xs:element ref='b'/></xs:sequence>"
        )) + GLOBALS
    };
    assert!(try_tables(&model(2, 3)).is_ok());
    assert!(try_tables(&model(2, 4)).is_err());
}

#[test]
fn an_all_group_takes_each_member_once_in_any_order() {
    let members = "<xs:element ref='a'/><xs:element ref='b' minOccurs='0'/><xs:element ref='c'/>";
    let tables = tables(&(root(&format!("<xs:all minOccurs='0'>{members}</xs:all>")) + GLOBALS));
    assert_eq!(run(&tables, "cbs"), (vec![2, 1, 0], true));
    for (word, valid) in [
        ("", true),
        ("ac", true),
        ("ab", false),
        ("acs", false),
        ("b", false),
    ] {
        assert_eq!(run(&tables, word).1, valid, "{word}");
    }
}
