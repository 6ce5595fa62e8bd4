//! Where a comment in braces ends.

use memchr::memchr3;

use super::tag::starts_tag;

/// How far past a tag the `}` of an open comment is looked for.
const QUOTED_GAME_BYTES: usize = 16 << 10;

#[derive(PartialEq, Eq)]
pub(super) enum End {
    /// The offset of the `}`.
    Closed(usize),
    /// The `}` is missing. `reach` is how much of the text was looked at.
    Cut { next_game: usize, reach: usize },
}

/// A comment runs to the first `}`, and may quote a game. But if a game starts in it and no `}`
/// comes before the next `{`, the comment was cut short and that game is the next one.
pub(super) fn end(text: &str) -> End {
    let bytes = text.as_bytes();
    let (mut at, mut reach, mut first_tag) = (1, bytes.len(), None);
    let mut latest_brace = 0;
    while let Some(found) = memchr3(b'}', b'{', b'[', &bytes[at..reach]) {
        at += found;
        match bytes[at] {
            b'}' => return End::Closed(at),
            b'{' if first_tag.is_some() || untagged_game(&text[latest_brace..at]).is_some() => {
                reach = at + 1;
            }
            b'{' => latest_brace = at,
            _ if first_tag.is_none() && starts_tag(&text[at..]) => {
                first_tag = Some(at);
                reach = reach.min(at + QUOTED_GAME_BYTES);
            }
            _ => {}
        }
        at += 1;
    }
    let last = first_tag.unwrap_or(reach);
    let next_game = untagged_game(&text[..last]).unwrap_or(last);
    End::Cut { next_game, reach }
}

/// Where a paragraph starts with the move number 1.
fn untagged_game(text: &str) -> Option<usize> {
    text.find("\n\n1.").map(|at| at + 2)
}

/// Whether a reader finds this very comment again in braces.
pub(super) fn fits_braces(comment: &str) -> bool {
    if !comment.contains(['{', '}']) && comment.len() < QUOTED_GAME_BYTES {
        return true;
    }
    let braced = format!("{{{}}}", comment.replace("\r\n", "\n").replace('\r', "\n"));
    end(&braced) == End::Closed(braced.len() - 1)
}
