//! The tree as its users see it.

use cif_game_common::{Event, LineId, Tree};

/// Builds from text such as `ab(c)d`: each letter is a move.
fn parse(text: &str) -> Tree<char> {
    let mut tree = Tree::default();
    let mut line = LineId::MAIN;
    for symbol in text.chars() {
        match symbol {
            '(' => line = tree.add_variation(tree.last(line).unwrap(), ()),
            ')' => line = tree.parent(line).unwrap(),
            _ => _ = tree.push(line, symbol),
        }
    }
    tree
}

fn print(tree: &Tree<char>) -> String {
    let symbol = |event| match event {
        Event::Move(id) => tree[id],
        Event::Enter(_) => '(',
        Event::Leave(_) => ')',
    };
    tree.walk().map(symbol).collect()
}

#[test]
fn random_trees_walk_in_printed_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (mut text, mut depth, mut deepest) = (String::new(), 0, 0);
        for _ in 0..random.usize(..40) {
            match random.u8(..4) {
                0 if !text.is_empty() && !text.ends_with('(') => {
                    text.push('(');
                    depth += 1;
                }
                1 if depth > 0 => {
                    text.push(')');
                    depth -= 1;
                }
                _ => text.push(random.lowercase()),
            }
            deepest = deepest.max(depth);
        }
        text.push_str(&")".repeat(depth));
        let tree = parse(&text);
        assert_eq!(print(&tree), text);
        assert_eq!(tree.depth(), deepest);
    }
}

#[test]
fn equality_is_by_shape_and_data() {
    let mut late = parse("ab");
    let variation = late.add_variation(late.first(LineId::MAIN).unwrap(), ());
    late.push(variation, 'c');
    assert_eq!(late, parse("a(c)b"));
    assert_ne!(late, parse("ab(c)"));
    assert_ne!(parse("a(b)(c)"), parse("a(c)(b)"));
    assert_ne!(parse("a(b)(c)"), parse("a(b(c))"));
    assert_ne!(parse("a()"), parse("a"));
    assert_ne!(Tree::<char, _>::new("one"), Tree::new("other"));
}

#[test]
fn links_lead_both_ways() {
    let tree = parse("ab(c)(d)e");
    assert_eq!(tree.main_line().collect::<String>(), "abe");
    let second = tree.previous(tree.last(LineId::MAIN).unwrap()).unwrap();
    let firsts = tree.variations(second).filter_map(|line| tree.first(line));
    assert_eq!(firsts.map(|id| tree[id]).collect::<String>(), "cd");
}

#[test]
fn depth_costs_no_stack() {
    const LEVELS: usize = 100_000;
    let work = || {
        let text = "a(".repeat(LEVELS) + &")".repeat(LEVELS);
        let tree = parse(&text);
        assert_eq!(tree.depth(), LEVELS);
        assert!(tree == tree.clone());
        assert!(print(&tree) == text);
        assert!(format!("{tree:?}").len() > LEVELS);
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}
