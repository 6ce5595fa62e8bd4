//! A page as one HTML file that needs no other.

use cif_archive::Record;
use html_escape::encode_text;

use super::board;
use super::page::{Look, Page, Span};
use crate::report::escape_controls;

const CSS: &str = include_str!("page.css");

pub fn render(page: &Page, record: &Record) -> String {
    let mut out = format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{CSS}</style>\n</head>\n<body>\n<main>\n\
         <h1>{title}</h1>\n<dl>\n",
        title = encode_text(&escape_controls(&title(record))),
    );
    for (name, value) in &page.facts {
        out += &format!(
            "<dt>{}</dt><dd>{}</dd>\n",
            encode_text(name),
            encode_text(value)
        );
    }
    out += "</dl>\n";
    for paragraph in &page.paragraphs {
        let words = paragraph.words.iter().map(|spans| word(spans));
        let (indent, words) = (paragraph.indent, Vec::from_iter(words).join(" "));
        out += &format!("<p style=\"margin-left:{indent}em\">{words}</p>\n");
    }
    out + "</main>\n" + &board::render(record) + "</body>\n</html>\n"
}

fn title(record: &Record) -> String {
    let sides = match record {
        Record::Shogi(_) => ["Sente", "Gote"],
        _ => ["White", "Black"],
    };
    sides
        .map(|side| record.tag(side).unwrap_or(side))
        .join(" – ")
}

/// A move stays on one line with its number and its sign.
fn word(spans: &[Span]) -> String {
    let html = String::from_iter(spans.iter().map(span));
    match spans.iter().any(|span| span.look.is_comment) {
        true => html,
        false => format!("<span>{html}</span>"),
    }
}

fn span(Span { text, look }: &Span) -> String {
    let text = encode_text(text).into_owned();
    match css(look) {
        _ if look.is_comment => format!("<i>{text}</i>"),
        css if css.is_empty() => text,
        css => format!("<span style=\"{css}\">{text}</span>"),
    }
}

/// A colour displays as six or eight hexadecimal digits, which CSS reads as CIF does.
fn css(look: &Look) -> String {
    let lines = [
        (look.underline, "underline"),
        (look.strikethrough, "line-through"),
    ];
    let lines = Vec::from_iter(lines.into_iter().filter(|it| it.0).map(|it| it.1));
    let rules = [
        look.bold.then(|| "font-weight:bold".to_owned()),
        look.italic.then(|| "font-style:italic".to_owned()),
        (!lines.is_empty()).then(|| format!("text-decoration:{}", lines.join(" "))),
        look.size_percent.map(|size| format!("font-size:{size}%")),
        look.foreground.as_ref().map(|it| format!("color:#{it}")),
        look.background
            .as_ref()
            .map(|it| format!("background:#{it}")),
    ];
    Vec::from_iter(rules.into_iter().flatten()).join(";")
}
