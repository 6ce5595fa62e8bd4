//! Input inside a message.

/// Enough for a FEN.
const SHOWN: usize = 90;

/// Input as a message shows it: in backticks, cut short, and unable to drive a terminal.
pub fn quoted(text: &str) -> String {
    let mut out = String::from("`");
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == SHOWN => return out + "…`",
            '\'' | '"' | '\\' | '\u{3000}' => out.push(character),
            _ => out.extend(character.escape_debug()),
        }
    }
    out + "`"
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn only_what_cannot_be_seen_is_escaped() {
        assert_eq!(quoted("P'5e 同\u{3000}銀"), "`P'5e 同\u{3000}銀`");
        assert_eq!(quoted("\x1B[2J\u{202E}\n"), r"`\u{1b}[2J\u{202e}\n`");
    }

    #[test]
    fn long_text_is_cut() {
        assert_eq!(quoted(&"é".repeat(91)), format!("`{}…`", "é".repeat(90)));
    }
}
