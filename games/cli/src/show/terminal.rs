//! A page as text with a terminal's escape codes.

use anstyle::{Color, Effects, Style};
use chess_cif::relaxed::RgbColor;
use unicode_width::UnicodeWidthStr;

use super::page::{Look, Page, Paragraph};

const LINE_WIDTH: usize = 80;

pub fn render(page: &Page) -> String {
    let mut out = String::new();
    let widths = page.facts.iter().map(|(name, _)| name.width());
    let (width, dim) = (widths.max().unwrap_or(0).min(20), Style::new().dimmed());
    for (name, value) in &page.facts {
        let padding = " ".repeat(width.saturating_sub(name.width()));
        out += &format!("{dim}{name}{dim:#}{padding}  {value}\n");
    }
    if !page.facts.is_empty() && !page.paragraphs.is_empty() {
        out.push('\n');
    }
    page.paragraphs
        .iter()
        .for_each(|it| write_paragraph(&mut out, it));
    out
}

fn write_paragraph(out: &mut String, paragraph: &Paragraph) {
    let indent = "  ".repeat(paragraph.indent);
    let mut column = 0;
    for word in &paragraph.words {
        let width: usize = word.iter().map(|span| span.text.width()).sum();
        if column > 0 && column + 1 + width > LINE_WIDTH {
            out.push('\n');
            column = 0;
        }
        let gap = if column == 0 { &indent } else { " " };
        out.push_str(gap);
        column += gap.len() + width;
        for span in word {
            let style = style(&span.look);
            *out += &format!("{style}{}{style:#}", span.text);
        }
    }
    out.push('\n');
}

/// A terminal has one font size and no transparency. A faint background is left out, because it
/// would be drawn solid and could hide a move of the same colour.
fn style(look: &Look) -> Style {
    let color = |color: &RgbColor| Color::from((color.red(), color.green(), color.blue()));
    let is_solid = |color: &&RgbColor| color.alpha().is_none_or(|alpha| alpha >= 0x80);
    let effects = Effects::new()
        .set(Effects::DIMMED, look.is_comment)
        .set(Effects::BOLD, look.bold)
        .set(Effects::ITALIC, look.italic)
        .set(Effects::UNDERLINE, look.underline)
        .set(Effects::STRIKETHROUGH, look.strikethrough);
    Style::new()
        .effects(effects)
        .fg_color(look.foreground.as_ref().map(color))
        .bg_color(look.background.as_ref().filter(is_solid).map(color))
}
