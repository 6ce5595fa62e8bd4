//! Turns a schema's documentation into Markdown that renders as the plain text it was.

use xsdc_compiler::model::Docs;
use xsdc_engine::chars::is_unprintable;

/// Our own summary line, then the author's documentation and trailing comment.
pub(super) fn lines(summary: String, docs: &Docs) -> Vec<String> {
    let comment = docs
        .comment
        .iter()
        .map(|comment| format!("The schema's comment: {comment}"));
    let mut lines = without_comment(summary, docs);
    lines.extend(comment.flat_map(|comment| paragraph_lines(&comment)));
    lines
}

/// For a group, where a comment after the start tag is a heading for the first few members.
pub(super) fn without_comment(summary: String, docs: &Docs) -> Vec<String> {
    let paragraphs = docs
        .documentation
        .iter()
        .flat_map(|text| paragraph_lines(text));
    std::iter::once(summary).chain(paragraphs).collect()
}

/// Begins a line that is an item of a list.
const BULLET: &str = "• ";

/// Each paragraph of `text` after an empty line. The items of a list have none between them.
pub(super) fn paragraph_lines(text: &str) -> Vec<String> {
    let (mut lines, mut is_in_list) = (Vec::new(), false);
    for paragraph in paragraphs(text) {
        let item = paragraph
            .strip_prefix(BULLET)
            .map(|item| format!("- {}", escaped(item)));
        lines.extend((!(is_in_list && item.is_some())).then(String::new));
        is_in_list = item.is_some();
        lines.push(item.unwrap_or_else(|| escaped(&paragraph)));
    }
    lines
}

/// `text` as a code span on one line.
pub(crate) fn code(text: &str) -> String {
    if !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && byte != b'`')
    {
        return ["`", text, "`"].concat();
    }
    let visible: String = text
        .chars()
        .map(|character| {
            if is_visible(character) {
                character
            } else {
                ' '
            }
        })
        .collect();
    let longest_run = visible
        .split(|character| character != '`')
        .map(str::len)
        .max();
    let fence = "`".repeat(longest_run.unwrap_or(0) + 1);
    match visible.trim().is_empty() {
        true => format!("`\"{visible}\"`"),
        false => format!("{fence} {visible} {fence}"),
    }
}

/// Controls and the marks that reorder text would make rustc warn.
fn is_visible(character: char) -> bool {
    !is_unprintable(character)
}

/// Each paragraph on one line without indentation, so that none can be a code block.
fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in text.lines() {
        if line.trim_ascii().is_empty() || line.trim_ascii_start().starts_with(BULLET) {
            paragraphs.push(String::new());
        }
        let last = paragraphs.len() - 1;
        for word in line.split_ascii_whitespace() {
            if word.bytes().all(|byte| byte.is_ascii_graphic()) {
                push_word(&mut paragraphs[last], word);
                continue;
            }
            let is_gap = |character: char| character.is_whitespace() || !is_visible(character);
            for part in word.split(is_gap).filter(|part| !part.is_empty()) {
                push_word(&mut paragraphs[last], part);
            }
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

fn push_word(paragraph: &mut String, word: &str) {
    if !paragraph.is_empty() {
        paragraph.push(' ');
    }
    paragraph.push_str(word);
}

/// Escapes all markup, except for backticks that pair up around code.
fn escaped(paragraph: &str) -> String {
    let has_code = paragraph.matches('`').count().is_multiple_of(2) && !paragraph.contains("``");
    let mut out = String::with_capacity(paragraph.len());
    for (place, piece) in paragraph
        .split(|character| has_code && character == '`')
        .enumerate()
    {
        if place % 2 == 1 {
            out.extend(["`", piece, "`"]);
            continue;
        }
        for (place, word) in piece.split(' ').enumerate() {
            out.push_str(if place == 0 { "" } else { " " });
            push_escaped(&mut out, word);
        }
    }
    out
}

fn push_escaped(paragraph: &mut String, word: &str) {
    let is_first = paragraph.is_empty();
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return paragraph.push_str(word);
    }
    let address = word.trim_end_matches(['.', ',', ';', ':', ')']);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~:/?#&=%+".contains(&byte);
    if (address.starts_with("http://") || address.starts_with("https://"))
        && address.bytes().all(is_plain)
    {
        return paragraph.extend(["<", address, ">", &word[address.len()..]]);
    }
    for (index, character) in word.char_indices() {
        let is_markup = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' => true,
            '-' | '+' | '=' | '%' => is_first && index == 0,
            '.' | ')' => {
                is_first
                    && word[..index]
                        .bytes()
                        .rev()
                        .all(|byte| byte.is_ascii_digit())
            }
            ':' => word[index..].starts_with("://"),
            _ => false,
        };
        if is_markup {
            paragraph.push('\\');
        }
        paragraph.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(text: &str) -> Vec<String> {
        let mut lines = paragraph_lines(text);
        lines.retain(|line| !line.is_empty());
        lines
    }

    #[test]
    fn markup_and_indentation_become_plain_text() {
        assert_eq!(
            paragraphs("  One\n    two [x] <b>\n\n\n```\n\n1. see http://example.org/a_b.\u{202E}"),
            [
                r"One two \[x\] \<b\>",
                r"\`\`\`",
                r"1\. see <http://example.org/a_b>."
            ]
        );
        assert_eq!(
            paragraphs("Use `a_b <c>`, or [`d`]."),
            [r"Use `a_b <c>`, or \[`d`\]."]
        );
        assert_eq!(paragraphs("As in `TeX'."), [r"As in \`TeX'."]);
        assert_eq!(paragraphs("(ftp://example.org)"), [r"(ftp\://example.org)"]);
        assert_eq!(paragraphs("\u{A0}\u{A0}\u{A0}\u{A0}\u{A0}x"), ["x"]);
    }

    #[test]
    fn code_spans_cannot_be_closed_from_inside() {
        assert_eq!(code("a`b\n"), "`` a`b  ``");
        assert_eq!(code(""), "`\"\"`");
    }
}
