//! Comments in braces.
//!
//! Braces nest, so balanced ones need nothing. A brace without a partner gets a backslash, and
//! backslashes are doubled only directly before a brace. All other text stands as it is.

use std::iter::repeat_n;

use super::tags;

/// A comment that is being read, line by line.
pub(super) struct Open {
    pub text: String,
    pub depth: usize,
}

impl Open {
    pub fn new() -> Self {
        let text = String::new();
        Self { text, depth: 1 }
    }

    /// Takes text up to the closing brace, and says how many bytes that was if it came.
    pub fn read(&mut self, line: &str) -> Option<usize> {
        let mut start = 0;
        for (index, brace) in line.match_indices(['{', '}']) {
            let before = &line[start..index];
            let slashes = before.len() - before.trim_end_matches('\\').len();
            self.text
                .push_str(&before[..before.len() - slashes.div_ceil(2)]);
            start = index + 1;
            match brace {
                _ if slashes % 2 == 1 => {}
                "{" => self.depth += 1,
                _ if self.depth == 1 => return Some(start),
                _ => self.depth -= 1,
            }
            self.text.push_str(brace);
        }
        self.text.push_str(&line[start..]);
        None
    }

    /// Whether the braces in `ahead` would close the comment.
    pub fn closes_in(&self, ahead: impl IntoIterator<Item = u8>) -> bool {
        let (mut depth, mut is_escaped) = (self.depth, false);
        ahead.into_iter().any(|byte| {
            if !is_escaped {
                depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
            }
            is_escaped = byte == b'\\' && !is_escaped;
            depth == 0
        })
    }
}

/// A line that looks like a tag could be taken for the next game after a forgotten `}`, so
/// within a comment it gets one more backslash before it.
pub(super) fn is_guarded_line(line: &str) -> bool {
    tags::split_name(line.trim_start_matches('\\')).is_some()
}

pub(super) fn is_minutes(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn write(text: &str) -> String {
    if is_minutes(text) {
        return format!("{{ {text} }}");
    }
    let mut out = String::from("{");
    let mut lone = lone_braces(text).into_iter().peekable();
    let mut slashes = 0;
    for (index, character) in text.char_indices() {
        if matches!(character, '{' | '}') {
            let escape = usize::from(lone.next_if_eq(&index).is_some());
            out.extend(repeat_n('\\', slashes + escape));
        }
        slashes = if character == '\\' { slashes + 1 } else { 0 };
        out.push(character);
    }
    out.extend(repeat_n('\\', slashes));
    out.push('}');
    guard_lines(out)
}

fn guard_lines(text: String) -> String {
    if !text.contains('\n') {
        return text;
    }
    let guard = |line| if is_guarded_line(line) { "\\" } else { "" };
    let lines = text.split_inclusive('\n');
    lines.flat_map(|line| [guard(line), line]).collect()
}

/// The offsets of the braces that have no partner, in order.
fn lone_braces(text: &str) -> Vec<usize> {
    let (mut closers, mut openers) = (Vec::new(), Vec::new());
    for (index, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            openers.push(index);
        } else if openers.pop().is_none() {
            closers.push(index);
        }
    }
    closers.append(&mut openers);
    closers
}
