//! A game as words with their looks, for either kind of output.

use std::collections::BTreeSet;

use chess_cif::GameFlags;
use chess_cif::relaxed::{FontStyle, MoveStyle, MoveStyleItem, Position, RgbColor};
use cif_archive::{Record, StyleSheet, StyledItem, StyledMove};
use cif_game_common::FLAGS_TAG;

use crate::report::escape_controls;

/// Deeper variations are not indented further, so that their moves still fit on a line.
const DEEPEST_INDENT: usize = 12;

/// NAGs 1 to 6, which stand directly after their move.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// All its text is free of control characters.
#[derive(Default)]
pub struct Page {
    /// The tags, then the flags.
    pub facts: Vec<(String, String)>,
    pub paragraphs: Vec<Paragraph>,
    /// What the schema has gained since this program was written.
    pub unknown_properties: BTreeSet<String>,
    depth: usize,
    /// Whether the next word opens a variation.
    opens: bool,
    /// The index of the span that holds the latest move, if nothing has come after it.
    latest_move: Option<usize>,
}

/// The moves up to the next variation, or to the end of this one.
pub struct Paragraph {
    pub indent: usize,
    /// A line may break only between these.
    pub words: Vec<Vec<Span>>,
}

pub struct Span {
    pub text: String,
    pub look: Look,
}

#[derive(Clone, Default)]
pub struct Look {
    pub is_comment: bool,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
    pub foreground: Option<RgbColor>,
    pub background: Option<RgbColor>,
    pub size_percent: Option<u8>,
}

fn span(text: &str, look: &Look) -> Span {
    let (text, look) = (escape_controls(text), look.clone());
    Span { text, look }
}

impl Page {
    pub fn new(record: &Record, flags: &GameFlags, sheet: &StyleSheet) -> Self {
        let mut page = Self::default();
        let flags = Vec::from_iter(flags.iter().map(ToString::to_string)).join(", ");
        let mut facts = record.tags();
        // The user's flags are shown with the others.
        facts.retain(|tag| tag.0 != FLAGS_TAG || record.user_flags().is_err());
        if let Record::Shogi(_) = record {
            facts.iter_mut().for_each(|tag| tag.0 = shogi_name(tag.0));
        }
        facts.extend((!flags.is_empty()).then_some(("Flags", flags.as_str())));
        let escaped = |(name, value)| (escape_controls(name), escape_controls(value));
        page.facts = facts.into_iter().map(escaped).collect();

        page.start_paragraph();
        sheet.apply(record).iter().for_each(|item| page.add(item));
        record
            .outcome()
            .into_iter()
            .for_each(|result| page.plain(result));
        page.paragraphs.retain(|it| !it.words.is_empty());
        page
    }

    fn add(&mut self, item: &StyledItem) {
        match item {
            StyledItem::Move(played) => self.play(played),
            StyledItem::Nag(number) => self.nag(*number),
            StyledItem::Comment(text) => {
                let look = Look {
                    is_comment: true,
                    ..Look::default()
                };
                for word in format!("{{{text}}}").split_whitespace() {
                    self.word(vec![span(word, &look)]);
                }
            }
            StyledItem::StartVariation => {
                (self.depth, self.opens) = (self.depth + 1, true);
                self.start_paragraph();
            }
            StyledItem::EndVariation => {
                if self.opens {
                    self.word(Vec::new());
                }
                self.latest_word().push(span(")", &Look::default()));
                self.depth -= 1;
                self.start_paragraph();
            }
            other => unreachable!("this version of cif-archive has no {other:?}"),
        }
    }

    fn play(&mut self, played: &StyledMove) {
        let look = self.look(&played.style);
        // Black's number is needed only where something stands between it and White's move.
        let is_implied = played.number.ends_with("...") && self.latest_move.is_some();
        let number = (!is_implied).then(|| span(&format!("{} ", played.number), &look));
        let mut spans = Vec::from_iter(number);
        let (mut before, mut after) = (None, None);
        if let Some(sign) = played.style.sign() {
            let foreground = sign.color.clone().or(look.foreground.clone());
            let shown = Some(span(
                &sign.value,
                &Look {
                    foreground,
                    ..look.clone()
                },
            ));
            match sign.position() {
                Position::Before => before = shown,
                Position::After => after = shown,
                other => {
                    _ = self
                        .unknown_properties
                        .insert(format!("position `{other}`"))
                }
            }
        }
        spans.extend(before);
        let index = spans.len() + usize::from(self.opens);
        spans.push(span(&played.text, &look));
        spans.extend(after);
        self.word(spans);
        self.latest_move = Some(index);
    }

    fn look(&mut self, style: &MoveStyle) -> Look {
        let mut look = Look::default();
        for property in style.properties() {
            match property {
                MoveStyleItem::Fontstyle(FontStyle::Bold) => look.bold = true,
                MoveStyleItem::Fontstyle(FontStyle::Italic) => look.italic = true,
                MoveStyleItem::Fontstyle(FontStyle::Underline) => look.underline = true,
                MoveStyleItem::Fontstyle(FontStyle::Strikethrough) => look.strikethrough = true,
                MoveStyleItem::Foreground(color) => look.foreground = Some(color.clone()),
                MoveStyleItem::Background(color) => look.background = Some(color.clone()),
                MoveStyleItem::Fontsize(percent) => look.size_percent = Some(*percent),
                MoveStyleItem::Sign(_) => {}
                other => _ = self.unknown_properties.insert(format!("`{other:?}`")),
            }
        }
        look
    }

    fn nag(&mut self, number: u16) {
        let mark = MARKS.get(usize::from(number).wrapping_sub(1));
        let Some((mark, index)) = mark.zip(self.latest_move) else {
            let symbol = mark.copied().or(symbol(number));
            return self.plain(&symbol.map_or_else(|| format!("${number}"), str::to_owned));
        };
        self.latest_word()[index].text.push_str(mark);
    }

    fn plain(&mut self, text: &str) {
        self.word(vec![span(text, &Look::default())]);
    }

    fn word(&mut self, mut spans: Vec<Span>) {
        if std::mem::take(&mut self.opens) {
            spans.insert(0, span("(", &Look::default()));
        }
        self.latest_move = None;
        let paragraph = self.paragraphs.last_mut();
        paragraph.expect("a page starts with one").words.push(spans);
    }

    fn latest_word(&mut self) -> &mut Vec<Span> {
        let mut paragraphs = self.paragraphs.iter_mut().rev();
        (paragraphs.find_map(|it| it.words.last_mut())).expect("a move has been added")
    }

    fn start_paragraph(&mut self) {
        self.paragraphs.pop_if(|it| it.words.is_empty());
        self.latest_move = None;
        let (indent, words) = (self.depth.min(DEEPEST_INDENT), Vec::new());
        self.paragraphs.push(Paragraph { indent, words });
    }
}

/// Beside White and Black, a shogi game's `1-0` would seem to name the wrong winner.
fn shogi_name(tag: &str) -> &str {
    match tag {
        _ if tag.eq_ignore_ascii_case("Black") => "Sente",
        _ if tag.eq_ignore_ascii_case("White") => "Gote",
        _ => tag,
    }
}

fn symbol(nag: u16) -> Option<&'static str> {
    Some(match nag {
        7 => "□",
        10 => "=",
        13 => "∞",
        14 => "+=",
        15 => "=+",
        16 => "+/-",
        17 => "-/+",
        18 => "+-",
        19 => "-+",
        146 => "N",
        _ => return None,
    })
}
