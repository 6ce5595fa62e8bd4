//! Changes the tag `CIFFlags` in PGN, PSN, KI2 and KIF.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;

use chess_cif::GameFlags;
use cif_archive::Record;
use cif_game_common::{Decoding, FLAGS_TAG, TagLayout};

use super::change::{Change, ListEdit};
use super::splice::{Excerpt, Splicer, refusal, with_references};
use crate::format::Format;

/// CR CR LF is what a second conversion makes of CR LF.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// A game that is to be marked.
pub struct Target {
    layout: TagLayout,
    /// The value of each tag that holds flags.
    lists: Vec<String>,
    new_flags: GameFlags,
}

impl Target {
    pub fn new(layout: &TagLayout, record: &Record, change: Change<'_>) -> Self {
        let lists = record.tags().into_iter().filter(|tag| tag.0 == FLAGS_TAG);
        Self {
            layout: layout.clone(),
            lists: lists.map(|tag| tag.1.to_owned()).collect(),
            new_flags: change.new_flags(&record.all_flags().items),
        }
    }
}

pub fn splice(
    input: File,
    output: &mut dyn Write,
    format: Format,
    decoding: Decoding,
    targets: &[Target],
    change: Change<'_>,
) -> io::Result<()> {
    let syntax = match format {
        Format::Pgn | Format::Psn => Syntax::Brackets {
            is_encoding_guessed: decoding.is_guess,
        },
        _ => Syntax::Japanese,
    };
    let mut splicer = Splicer::new(input, output, decoding.encoding, &LINE_ENDS)?;
    for target in targets {
        mark(&mut splicer, syntax, target, change)?;
    }
    splicer.finish()
}

fn mark(
    splicer: &mut Splicer<'_>,
    syntax: Syntax,
    target: &Target,
    change: Change<'_>,
) -> io::Result<()> {
    let layout = &target.layout;
    let mut head = splicer.excerpt_at(layout.start)?;
    let mut tags = Vec::new();
    for tag in &layout.flags_tags {
        tags.push(splicer.extend(&mut head, tag.start)?..splicer.extend(&mut head, tag.end)?);
    }
    let end = splicer.extend(&mut head, layout.end.unwrap_or(layout.start))?;
    splicer.extend_by_line_end(&mut head)?;

    let mut added = syntax.spell(&target.new_flags, &head)?;
    if tags.is_empty() && !added.is_empty() {
        let (tag, line_end) = (syntax.tag(&added), splicer.line_end());
        head.insert(
            end,
            &match layout.end {
                Some(_) => format!("{line_end}{tag}"),
                None => format!("{tag}{line_end}"),
            },
        );
    }
    // From the end, so that the earlier offsets hold. New flags go into the last tag.
    for (tag, list) in tags.into_iter().zip(&target.lists).rev() {
        let added = std::mem::take(&mut added);
        let value = (syntax.value_in(&head.text()[tag.clone()]))
            .map(|value| tag.start + value.start..tag.start + value.end)
            .ok_or_else(|| refusal("the value of a tag `CIFFlags` lacks its quotes"))?;
        match change.clear_in(list, &head.text()[value.clone()])? {
            ListEdit::Emptied if added.is_empty() => {
                head.replace(with_line_end(head.text(), tag), "")
            }
            ListEdit::Emptied => head.replace(value, &added),
            ListEdit::Shortened(ranges) => {
                // Even an empty list gets the comma, so that clearing the flag will keep the tag.
                if !added.is_empty() {
                    head.insert(value.end, &format!(",{added}"));
                }
                for range in ranges {
                    head.replace(value.start + range.start..value.start + range.end, "");
                }
            }
        }
    }
    splicer.write(head)
}

/// A tag with the line end before it or, if it opens the game, with the one after it.
fn with_line_end(text: &str, tag: Range<usize>) -> Range<usize> {
    let (before, after) = (&text[..tag.start], &text[tag.end..]);
    let length = |line_end: Option<&str>| line_end.map_or(0, str::len);
    match tag.start {
        0 => 0..tag.end + length(LINE_ENDS.into_iter().find(|it| after.starts_with(it))),
        _ => tag.start - length(LINE_ENDS.into_iter().find(|it| before.ends_with(it)))..tag.end,
    }
}

/// How a format writes a tag.
#[derive(Clone, Copy)]
enum Syntax {
    /// `[CIFFlags "novelty"]`
    Brackets { is_encoding_guessed: bool },
    /// `CIFFlags：novelty`. The moves could be read, so the encoding is beyond doubt.
    Japanese,
}

impl Syntax {
    fn tag(self, value: &str) -> String {
        match self {
            Self::Brackets { .. } => format!("[{FLAGS_TAG} \"{value}\"]"),
            Self::Japanese => format!("{FLAGS_TAG}：{value}"),
        }
    }

    fn value_in(self, tag: &str) -> Option<Range<usize>> {
        let after = |(index, sign): (usize, &str)| index + sign.len();
        let (start, end) = match self {
            Self::Brackets { .. } => (after(tag.match_indices(QUOTES).next()?), tag.rfind(QUOTES)?),
            Self::Japanese => (after(tag.match_indices('：').next()?), tag.trim_end().len()),
        };
        (start <= end).then_some(start..end)
    }

    /// The list as it stands in a tag of this file.
    fn spell(self, flags: &GameFlags, file: &Excerpt) -> io::Result<String> {
        let list = flags.to_string();
        let Self::Brackets {
            is_encoding_guessed,
        } = self
        else {
            return Ok(with_references(&list.replace("&#", "&#38;#"), |it| {
                file.can_hold(it)
            }));
        };
        let is_unsafe = |&it: &char| !it.is_ascii() && (is_encoding_guessed || !file.can_hold(it));
        match list.chars().find(is_unsafe) {
            None => Ok(list.replace('\\', "\\\\").replace('"', "\\\"")),
            Some(it) if is_encoding_guessed => Err(refusal(format!(
                "`{it}` would be written in an encoding that is only guessed; name it with --encoding"
            ))),
            Some(it) => Err(refusal(format!("its encoding has no `{it}`"))),
        }
    }
}
