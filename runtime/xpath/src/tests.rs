//! Random expressions must give the same with and without the optimizer and the index of names.

use fastrand::Rng;
use xsdc_base::tree::{DOCUMENT, Tree};

use crate::Limits;
use crate::evaluate::Evaluator;
use crate::forest::{Forest, Source};
use crate::functions::Focus;
use crate::meter::{Meter, Outcome};
use crate::name_index::NameIndex;
use crate::optimize::Changing;
use crate::parse::Variables;
use crate::program::{Dialect, Program};
use crate::sequence::{Item, Node};
use crate::syntax::{Expr, GIVEN};

/// Each capital stands for one of its choices. The first has no capital that leads back to it.
const GRAMMAR: &[(char, &[&str])] = &[
    ('N', &["a", "b", "c", "*", "a", "b", "rare"]),
    (
        'X',
        &[
            "",
            "",
            "",
            "../",
            "/r/",
            "//",
            "../../",
            "ancestor::N/",
            "current()/../",
            ".//",
            "$v/",
        ],
    ),
    (
        'S',
        &[
            "N",
            "N",
            "N[Q]",
            "N[Q]",
            "N[Q][Q]",
            "(N|N)",
            "N/S",
            "N//S",
            "following-sibling::N[Q]",
            "preceding-sibling::N",
            "preceding::N[Q]",
            "(following::N)[Q]",
            "preceding-sibling::N[Q]",
            "following::N[Q]",
        ],
    ),
    ('P', &["XN", "XS", "XS", "(XS)[Q]"]),
    (
        'V',
        &[
            "@k",
            "'1'",
            "2",
            "current()/@k",
            "$v/@k",
            "P/@k",
            "N/@k",
            "count(P)",
            "('0', '2')",
            "../@k",
            "string(@k)",
            "count(N/N)",
            "N/normalize-space(upper-case(.))",
            "string-length(substring-after(N, 't'))",
            "N",
            "name()",
            "//@k",
        ],
    ),
    (
        'Q',
        &[
            "@k",
            "@k = V",
            "@k = current()/@k",
            "@k = preceding::N/@k",
            "following-sibling::N[Q]/@k = V",
            ". = preceding-sibling::N",
            "V = V",
            "1",
            "last()",
            "position() = 2",
            "count($v/N)",
            "P",
            "not(Q)",
            "Q and Q",
            "V != V",
            "V < V",
            "@k eq '1'",
            "name() = 'a'",
        ],
    ),
    (
        'E',
        &[
            "P",
            "P",
            "V",
            "Q",
            "some $v in P satisfies $v/@k = V",
            "every $v in P satisfies Q",
            "for $v in P return V",
            "let $v := P return E",
        ],
    ),
    (
        'M',
        &[
            "N",
            "N[Q]",
            "N/M",
            "N//M",
            "N[Q]/M",
            "@k",
            "N/@k[. = V]",
            "(N|N)/M",
            "N[Q][Q]",
            "text()",
            "node()",
        ],
    ),
    ('R', &["M", "/r/M", "//M", "M | M"]),
];

fn expand(rng: &mut Rng, form: &str, depth: usize) -> String {
    let part = |sign: char| match GRAMMAR.iter().find(|own| own.0 == sign) {
        Some((_, choices)) => {
            let choice = if depth == 0 {
                choices[0]
            } else {
                choices[rng.usize(..choices.len())]
            };
            expand(rng, choice, depth.saturating_sub(1))
        }
        None => sign.to_string(),
    };
    form.chars().map(part).collect()
}

fn elements(rng: &mut Rng, count: usize) -> String {
    let element = |_| {
        let (name, inner) = (["a", "b", "c"][rng.usize(..3)], rng.usize(..=count / 6));
        let key = if rng.usize(..5) == 0 {
            String::new()
        } else {
            format!(" k='{}'", rng.usize(..4))
        };
        format!("<{name}{key}>{}</{name}>t", elements(rng, inner))
    };
    (0..count).map(element).collect()
}

fn parse(program: &mut Program, text: &str) -> Expr {
    let mut variables = Variables::default();
    variables.show_current(Expr::Variable(GIVEN));
    variables.show(("".into(), "v".into()), Expr::Variable(GIVEN));
    program
        .parse(text, &mut variables)
        .unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// What `work` gives on each node of the tree, all in one evaluation.
fn on_each_node<'e, T>(
    program: &'e Program,
    sources: &'e [Source<'e>],
    limits: &'e Limits,
    work: impl Fn(&mut Evaluator<'e>, &Focus) -> Outcome<T>,
) -> Vec<Option<T>> {
    let mut evaluator = Evaluator::new(
        program,
        Forest(sources),
        Meter::new(limits, ("steps", 300_000)),
    );
    let on_node = |id| {
        let item = Item::Node(Node::of_document(id));
        evaluator.bind(GIVEN, Node::of_document(id).into());
        work(&mut evaluator, &Focus::on(Some(&item))).ok()
    };
    (0..sources[0].tree.node_count()).map(on_node).collect()
}

/// Compares the results wherever the plain form has one, and gives how many those were.
fn compare(seed: u64, is_pattern: bool) -> usize {
    let (mut rng, limits) = (Rng::with_seed(seed), Limits::new());
    let tree = Tree::parse(&format!("<r>{}</r>", elements(&mut rng, 18)), &limits).unwrap();
    let dialect = [Dialect::Xslt1, Dialect::Xslt2][rng.usize(..2)];
    let mut program = Program {
        dialect,
        ..Program::default()
    };
    let text = expand(&mut rng, if is_pattern { "R" } else { "E" }, 5);
    let meaning = if is_pattern {
        format!("exists(. intersect /descendant-or-self::node()/({text}))")
    } else {
        text.clone()
    };
    let (plain, parsed) = (parse(&mut program, &meaning), parse(&mut program, &text));
    let pattern = program.pattern(parsed.clone());
    let optimized = program.optimize(parsed, Changing::Everything);
    let index = NameIndex::new(&program.names, &tree);
    let source = |index| {
        [Source {
            tree: &tree,
            root: DOCUMENT,
            types: None,
            index,
            address: "",
        }]
    };
    let (without, with) = (source(None), source(Some(&index)));
    let shown = |items: &[Item]| format!("{items:?}");
    let expected = on_each_node(&program, &without, &limits, |own, focus| {
        Ok(shown(&own.evaluate(&plain, focus)?))
    });
    let found = on_each_node(&program, &with, &limits, |own, focus| {
        match pattern.as_ref().filter(|_| is_pattern) {
            Some(pattern) => {
                let node = focus.node()?;
                let matches = pattern.iter().try_fold(false, |any, one| {
                    let is_tried = own.may_match_namesakes(one, node);
                    own.matches(one, node)
                        .map(|matches| any || is_tried && matches)
                });
                Ok(shown(&[matches?.into()]))
            }
            None => Ok(shown(&own.evaluate(&optimized, focus)?)),
        }
    });
    let pairs = expected
        .iter()
        .zip(&found)
        .enumerate()
        .filter(|(_, own)| own.0.is_some());
    pairs
        .inspect(|(node, own)| assert_eq!(own.0, own.1, "seed {seed}, node {node}: {text}"))
        .count()
}

#[test]
fn the_optimizer_changes_no_result() {
    let compared: usize = (0..200).map(|seed| compare(seed, false)).sum();
    assert!(compared > 5_000, "{compared}");
}

#[test]
fn a_pattern_matches_the_nodes_that_its_path_selects() {
    let compared: usize = (0..40).map(|seed| compare(seed, true)).sum();
    assert!(compared > 1_000, "{compared}");
}
