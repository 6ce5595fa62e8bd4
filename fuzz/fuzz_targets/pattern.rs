//! The pattern translator. The first line is a pattern, and the others are texts to match.
#![no_main]

use xsdc_compiler::Limits;
use xsdc_compiler::pattern::PatternSetBuilder;

/// A branch that no line matches, and whose DFA is too large: it forces the fallback matcher.
const COSTLY: &str = r"\n[ab]*a[ab]{30}";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.split('\n');
    let pattern = lines.next().unwrap();
    let mut builder = PatternSetBuilder::new(&Limits::new());
    let plain = match builder.add(&[pattern]) {
        Ok(id) => id,
        Err(error) => return assert!(pattern.is_char_boundary(error.offset)),
    };
    // The failed try at a DFA is slow, so only some inputs pay for it.
    let twin = match input.len() % 8 {
        0 => builder.add(&[pattern, COSTLY]),
        _ => builder.add(&[&format!("({pattern}){{1}}")]),
    };
    let set = builder.finish();
    for text in lines {
        let verdict = set.matches(plain, text);
        if let Ok(twin) = twin {
            assert_eq!(verdict, set.matches(twin, text), "{text:?}");
        }
    }
});
