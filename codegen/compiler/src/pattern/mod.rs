//! Compiles `xs:pattern` facets to automata over character classes.

mod alphabet;
mod dfa;
mod nfa;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use foldhash::HashMap;
pub use xsdc_engine::pattern::parse::Node;
use xsdc_engine::pattern::parse::{self, Escapes, Foreign, ForeignUses, Parser, Sets, TOO_LARGE};
use xsdc_engine::pattern::set::CharSet;
use xsdc_engine::pattern::{Machine, Pattern, PatternSet};

use self::alphabet::{Classes, Partitions};
use self::nfa::Counts;

use crate::{Limits, XsdVersion};

/// The most steps in an automaton that is worth trying to make deterministic.
const DFA_INPUT_STEPS: u64 = 20_000;
/// The work allowed for one DFA.
const DFA_WORK: usize = 400_000;
/// The budget for all the patterns of a schema is this many times the budget for one, plus an
/// allowance for each byte. Without it, many costly patterns could add up to a hang.
const SHARES: usize = 10;
const DFA_WORK_PER_BYTE: usize = 500;
const STEPS_PER_BYTE: usize = 8;

/// Why a pattern was refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PatternError {
    /// The place of the faulty pattern among the alternatives.
    pub alternative: usize,
    /// In bytes, within that pattern.
    pub offset: usize,
    pub message: String,
}

/// Collects the patterns of a schema. Equal patterns get one id.
pub struct PatternSetBuilder {
    pub version: XsdVersion,
    limits: Limits,
    patterns: Vec<Pattern>,
    ids: HashMap<Vec<String>, u32>,
    /// By id, the first use of each kind of syntax that only other dialects allow.
    foreign: HashMap<u32, BTreeMap<Foreign, PatternError>>,
    partitions: Partitions,
    escapes: Escapes,
    dfa_work_left: usize,
    steps_left: usize,
}

impl PatternSetBuilder {
    pub fn new(limits: &Limits) -> Self {
        Self {
            version: XsdVersion::default(),
            limits: limits.clone(),
            patterns: Vec::new(),
            ids: HashMap::default(),
            foreign: HashMap::default(),
            partitions: Partitions::default(),
            escapes: Escapes::default(),
            dfa_work_left: SHARES * DFA_WORK,
            steps_left: SHARES.saturating_mul(limits.pattern_size),
        }
    }

    /// Adds the patterns of one step of derivation, of which a text must match one.
    pub fn add(&mut self, alternatives: &[&str]) -> Result<u32, PatternError> {
        let written: Vec<String> = alternatives.iter().map(|&text| text.to_owned()).collect();
        if let Some(&id) = self.ids.get(&written) {
            return Ok(id);
        }
        let source = alternatives.join("|");
        self.dfa_work_left = self
            .dfa_work_left
            .saturating_add(source.len() * DFA_WORK_PER_BYTE);
        self.steps_left = self
            .steps_left
            .saturating_add(source.len() * STEPS_PER_BYTE);

        let too_large = || PatternError {
            alternative: 0,
            offset: 0,
            message: TOO_LARGE.to_owned(),
        };
        let (node, classes) = self.parse(alternatives)?;
        let classes = classes.ok_or_else(too_large)?;
        let machine = self.deterministic(&node, &classes);
        let machine = machine.or_else(|| self.counting(&node, classes.sets));
        let id = self.patterns.len() as u32;
        self.patterns.push(Pattern {
            source,
            alphabet: classes.alphabet,
            machine: machine.ok_or_else(too_large)?,
        });
        self.ids.insert(written, id);
        Ok(id)
    }

    /// The first use of each kind of foreign syntax among the patterns with this id. XSD does not
    /// allow it, and it has been read as it must be meant.
    pub fn foreign(&self, id: u32) -> impl Iterator<Item = (&Foreign, &PatternError)> {
        self.foreign.get(&id).into_iter().flatten()
    }

    pub fn finish(self) -> PatternSet {
        PatternSet {
            partitions: self.partitions.list,
            patterns: self.patterns,
        }
    }

    fn parse(&mut self, alternatives: &[&str]) -> Result<(Node, Option<Classes>), PatternError> {
        let budget = SHARES.saturating_mul(self.limits.pattern_size);
        let mut ranges_left = budget;
        let mut sets = Sets::default();
        let (mut nodes, mut foreign) = (Vec::new(), BTreeMap::new());
        for (alternative, text) in alternatives.iter().enumerate() {
            let fault = |(offset, message)| PatternError {
                alternative,
                offset,
                message,
            };
            let parser = Parser {
                is_1_1: self.version.is_1_1(),
                has_anchors: false,
                other_cases: None,
                text,
                place: 0,
                depth_left: self.limits.schema_depth,
                ranges_left: &mut ranges_left,
                sets: &mut sets,
                escapes: &mut self.escapes,
                foreign: ForeignUses::new(),
            };
            let (node, uses) = parser.pattern().map_err(fault)?;
            nodes.push(node);
            for (kind, first) in uses {
                foreign.entry(kind).or_insert(fault(first));
            }
        }
        self.foreign.insert(self.patterns.len() as u32, foreign);
        let node = parse::only_or(nodes, Node::Choice);
        Ok((node, self.partitions.classes(&sets.list, budget)))
    }

    fn deterministic(&mut self, node: &Node, classes: &Classes) -> Option<Machine> {
        let size = nfa::size(node, Counts::WrittenOut);
        if size > DFA_INPUT_STEPS.min(self.limits.pattern_size as u64) {
            return None;
        }
        self.dfa_work_left = self.dfa_work_left.checked_sub(size as usize)?;
        let nfa = nfa::build(node, Counts::WrittenOut, classes.sets.clone());
        let mut work = DFA_WORK.min(self.dfa_work_left);
        self.dfa_work_left -= work;
        let dfa = dfa::build(&nfa, classes.count, &mut work);
        self.dfa_work_left += work;
        dfa.map(Machine::Dfa)
    }

    fn counting(&mut self, node: &Node, sets: Vec<Vec<u32>>) -> Option<Machine> {
        let size = usize::try_from(nfa::size(node, Counts::Counters)).ok()?;
        if size > self.limits.pattern_size {
            return None;
        }
        self.steps_left = self.steps_left.checked_sub(size)?;
        Some(Machine::Nfa(nfa::build(node, Counts::Counters, sets)))
    }
}

/// The syntax of a valid pattern, and the ranges of code points in each of its sets.
pub fn syntax(source: &str) -> Option<(Node, Vec<Ranges>)> {
    let (mut sets, mut ranges_left) = (Sets::default(), usize::MAX);
    let parser = Parser {
        // It reads the patterns of XSD 1.0 as that does.
        is_1_1: true,
        has_anchors: false,
        other_cases: None,
        text: source,
        place: 0,
        depth_left: usize::MAX,
        ranges_left: &mut ranges_left,
        sets: &mut sets,
        escapes: &mut Escapes::default(),
        foreign: ForeignUses::new(),
    };
    let (node, _) = parser.pattern().ok()?;
    let ranges = sets.list.iter().map(|set| set.ranges().to_vec());
    Some((node, ranges.collect()))
}

/// The name of the first block in a pattern that is not known, such as `IsKlingon`.
pub(crate) fn unknown_block(source: &str) -> Option<&str> {
    let escapes = source.split('\\').skip(1);
    let names = escapes.filter_map(|rest| {
        rest.strip_prefix(['p', 'P'])?
            .strip_prefix('{')?
            .split('}')
            .next()
    });
    names
        .filter(|name| name.starts_with("Is"))
        .find(|name| CharSet::property(name).is_none())
}

type Ranges = Vec<(u32, u32)>;
