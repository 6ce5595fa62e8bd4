//! The move section as a flat run of tokens.

use std::fmt::{Display, Write};

use chess_cif::{Comment, MoveSection, Variation, VariationContent as Content};

/// A run of words is broken once it has passed this width.
const LINE_WIDTH: usize = 80;

/// Something in a move section, in printed order.
#[derive(Debug, Clone, Copy)]
pub(crate) enum MoveToken<'a> {
    Word(&'a str),
    Comment(&'a Comment),
    /// Any other element.
    Other(&'a Content),
    StartVariation,
    EndVariation,
}

/// Visits a line and its variations. The reader's depth limit bounds the recursion.
pub(crate) fn walk<'a, E>(
    line: &'a [Content],
    visit: &mut impl FnMut(MoveToken<'a>) -> Result<(), E>,
) -> Result<(), E> {
    line.iter().try_for_each(|item| match item {
        Content::Text(text) => {
            (text.split_ascii_whitespace()).try_for_each(|word| visit(MoveToken::Word(word)))
        }
        Content::Prologue(comment)
        | Content::Pre(comment)
        | Content::Post(comment)
        | Content::Epilogue(comment) => visit(MoveToken::Comment(comment)),
        Content::Var(variation) => {
            visit(MoveToken::StartVariation)?;
            walk(&variation.content, visit)?;
            visit(MoveToken::EndVariation)
        }
        other => visit(MoveToken::Other(other)),
    })
}

/// Builds a move section in printed order.
#[derive(Default)]
pub(crate) struct Builder {
    line: Vec<Content>,
    /// The lines that `line` branches from.
    outer: Vec<Vec<Content>>,
    /// The words since the latest element.
    text: String,
    column: usize,
    progress: Progress,
}

/// How much the current line holds.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    #[default]
    Nothing,
    NoMove,
    Moves,
}

impl Builder {
    pub fn play(&mut self, played: impl Display) {
        self.word(played);
        self.progress = Progress::Moves;
    }

    pub fn nag(&mut self, number: u16) {
        self.word(format_args!("${number}"));
        self.progress = self.progress.max(Progress::NoMove);
    }

    pub fn comment(&mut self, comment: Comment) {
        self.element(match self.progress {
            Progress::Nothing => Content::Prologue(comment),
            Progress::NoMove => Content::Pre(comment),
            Progress::Moves => Content::Post(comment),
        });
    }

    /// In the main line, the words after an element start a line of text.
    pub fn element(&mut self, element: Content) {
        self.end_text();
        self.line.push(element);
        self.column = if self.outer.is_empty() { LINE_WIDTH } else { 0 };
        self.progress = self.progress.max(Progress::NoMove);
    }

    pub fn start_variation(&mut self) {
        self.end_text();
        self.outer.push(std::mem::take(&mut self.line));
        (self.column, self.progress) = (0, Progress::Nothing);
    }

    pub fn end_variation(&mut self) {
        self.end_text();
        let mut variation = Variation::new();
        let outer = self.outer.pop().unwrap_or_default();
        variation.content = std::mem::replace(&mut self.line, outer);
        variation.content.shrink_to_fit();
        self.element(Content::Var(variation));
        self.progress = Progress::Moves;
    }

    pub fn finish(mut self) -> MoveSection {
        self.end_text();
        let mut moves = MoveSection::new();
        moves.content = self.line;
        moves
    }

    fn word(&mut self, word: impl Display) {
        let start = self.text.len();
        if self.column >= LINE_WIDTH {
            self.text.push('\n');
            self.column = 0;
        } else if self.progress > Progress::Nothing {
            self.text.push(' ');
        }
        // Writing to a string cannot fail.
        _ = write!(self.text, "{word}");
        self.column += self.text.len() - start;
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            let text = std::mem::take(&mut self.text);
            self.line.push(Content::Text(text));
        }
    }
}
