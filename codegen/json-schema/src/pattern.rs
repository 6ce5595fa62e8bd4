//! Rewrites a pattern of XML Schema in the syntax that JavaScript and Python share.

use std::fmt::Write;
use std::rc::Rc;

use xsdc_engine::pattern::parse::{Escapes, ForeignUses, Node, Parser, Sets};
use xsdc_engine::pattern::set::{CharSet, LAST_CODE_POINT};

/// A class with more ranges, such as `\w`, is exact only for ASCII. It would fill a page.
const MOST_RANGES: usize = 32;
/// The largest count that every engine takes.
const MOST_REPEATS: u64 = 65_535;

pub struct Rewritten {
    pub text: String,
    /// If not, it matches more than the original.
    pub is_exact: bool,
}

/// `None` only for a pattern that the compiler would have refused.
pub fn rewrite(source: &str, is_1_1: bool) -> Option<Rewritten> {
    let mut sets = Sets::default();
    let parser = Parser {
        is_1_1,
        has_anchors: false,
        other_cases: None,
        text: source,
        place: 0,
        depth_left: usize::MAX,
        ranges_left: &mut { usize::MAX },
        sets: &mut sets,
        escapes: &mut Escapes::default(),
        foreign: ForeignUses::new(),
    };
    let (node, _) = parser.pattern().ok()?;
    let mut out = Rewritten {
        text: "^".into(),
        is_exact: true,
    };
    out.node(&node, &sets.list);
    out.text.push('$');
    Some(out)
}

impl Rewritten {
    fn node(&mut self, node: &Node, sets: &[Rc<CharSet>]) {
        match node {
            Node::Set(set) => self.set(&sets[*set as usize]),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.node(node, sets)),
            Node::Choice(nodes) => self.group(nodes, sets),
            Node::Repeat(node, min, max) => {
                match **node {
                    Node::Set(_) | Node::Choice(_) => self.node(node, sets),
                    _ => self.group(std::slice::from_ref(node), sets),
                }
                self.is_exact &= max.unwrap_or(*min) <= MOST_REPEATS;
                let count = match (
                    *min.min(&MOST_REPEATS),
                    max.filter(|&max| max <= MOST_REPEATS),
                ) {
                    (0, Some(1)) => "?".into(),
                    (0, None) => "*".into(),
                    (1, None) => "+".into(),
                    (min, None) => format!("{{{min},}}"),
                    (min, Some(max)) if min == max => format!("{{{min}}}"),
                    (min, Some(max)) => format!("{{{min},{max}}}"),
                };
                self.text.push_str(&count);
            }
        }
    }

    fn group(&mut self, branches: &[Node], sets: &[Rc<CharSet>]) {
        for (place, branch) in branches.iter().enumerate() {
            self.text.push_str(if place == 0 { "(?:" } else { "|" });
            self.node(branch, sets);
        }
        self.text.push(')');
    }

    fn set(&mut self, set: &CharSet) {
        let mut ranges = set.ranges().to_vec();
        if ranges.len() > MOST_RANGES {
            let beyond = ranges.split_off(ranges.partition_point(|&(_, last)| last < 0x80));
            ranges.extend(
                beyond
                    .first()
                    .zip(beyond.last())
                    .map(|(first, last)| (first.0, last.1)),
            );
            self.is_exact &= beyond.len() <= 1;
        }
        match ranges[..] {
            [] => self.text.push_str(r"[^\s\S]"),
            [(0, LAST_CODE_POINT)] => self.text.push_str(r"[\s\S]"),
            [(first, last)] if first == last => self.character(first, r"^$\.*+?()[]{}|"),
            [.., (_, LAST_CODE_POINT)] => {
                self.class("[^", CharSet::new(ranges).complement().ranges())
            }
            _ => self.class("[", &ranges),
        }
    }

    fn class(&mut self, start: &str, ranges: &[(u32, u32)]) {
        let special = r"^\[]-";
        self.text.push_str(start);
        for &(first, last) in ranges {
            self.character(first, special);
            if last > first {
                self.text.push_str(if last > first + 1 { "-" } else { "" });
                self.character(last, special);
            }
        }
        self.text.push(']');
    }

    fn character(&mut self, code: u32, special: &str) {
        // Writing to a `String` cannot fail.
        let _ = match char::from_u32(code) {
            Some(own) if special.contains(own) => write!(self.text, "\\{own}"),
            // The two languages have no escape in common above U+FFFF.
            Some(own @ (' '..='~' | '\u{10000}'..)) => self.text.write_char(own),
            _ => write!(self.text, "\\u{code:04X}"),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::rewrite;

    #[test]
    fn what_the_dialects_spell_differently_is_rewritten() {
        for (source, expected, is_exact) in [
            ("a|b$", r"^(?:a|b\$)$", true),
            ("[a-f-[be]]{2,}", "^[acdf]{2,}$", true),
            (r"(\-.)*", r"^(?:-[^\u000A\u000D])*$", true),
            (r"[\^\-\]]?", r"^[\-\]\^]?$", true),
            (r"\d{3}", "^[0-9\\u0660-\u{1FBF9}]{3}$", false),
            ("a{1,100000}", "^a+$", false),
        ] {
            let rewritten = rewrite(source, false).unwrap();
            assert_eq!((&*rewritten.text, rewritten.is_exact), (expected, is_exact));
        }
    }
}
