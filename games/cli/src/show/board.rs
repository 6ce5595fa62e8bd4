//! The final position as an HTML table, drawn from its FEN or SFEN.

use cif_archive::Record;

const CHESS: (&str, &str) = ("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟");
const SHOGI: (&str, &str) = ("KRBGSNLP", "玉飛角金銀桂香歩");
const PROMOTED: (&str, &str) = ("RBSNLP", "龍馬全圭杏と");

pub fn render(record: &Record) -> String {
    let position = record.final_position();
    let fields = Vec::from_iter(position.split(' '));
    let board = match record {
        Record::Shogi(_) => shogi(fields[0], fields[2]),
        _ => chess(fields[0]),
    };
    format!(
        "<figure title=\"{position}\">\n{board}<figcaption>The final position</figcaption>\n</figure>\n"
    )
}

fn chess(placement: &str) -> String {
    let mut out = String::from("<table class=\"chess\">\n");
    for (row, rank) in placement.split('/').enumerate() {
        out += &format!("<tr><th>{}</th>", 8 - row);
        for (column, square) in squares(rank).into_iter().enumerate() {
            let class = if (row + column) % 2 == 1 {
                " class=\"dark\""
            } else {
                ""
            };
            // U+FE0E keeps a pawn from being drawn as an emoji.
            let piece = square.map(|(letter, _)| format!("{}\u{FE0E}", glyph(CHESS, letter)));
            out += &format!("<td{class}>{}</td>", piece.unwrap_or_default());
        }
        out += "</tr>\n";
    }
    out + &format!("<tr><th></th>{}</tr>\n</table>\n", headings("abcdefgh"))
}

fn shogi(placement: &str, hands: &str) -> String {
    let mut out = format!(
        "<div>☖ {}</div>\n<table class=\"shogi\">\n",
        hand(hands, false)
    );
    out += &format!("<tr>{}</tr>\n", headings("987654321"));
    for (rank, name) in placement.split('/').zip('a'..) {
        out += "<tr>";
        for square in squares(rank) {
            out += &square.map_or("<td></td>".to_owned(), |(letter, is_promoted)| {
                let side = if letter.is_uppercase() {
                    "sente"
                } else {
                    "gote"
                };
                let piece = glyph(
                    if is_promoted { PROMOTED } else { SHOGI },
                    letter.to_ascii_uppercase(),
                );
                format!("<td><div class=\"{side}\">{piece}</div></td>")
            });
        }
        out += &format!("<th>{name}</th></tr>\n");
    }
    out + &format!("</table>\n<div>☗ {}</div>\n", hand(hands, true))
}

/// Each square's letter, and whether a `+` marks the piece as promoted.
fn squares(rank: &str) -> Vec<Option<(char, bool)>> {
    let (mut squares, mut is_promoted) = (Vec::new(), false);
    for character in rank.chars() {
        match character.to_digit(10) {
            Some(empty) => squares.extend((0..empty).map(|_| None)),
            None if character == '+' => is_promoted = true,
            None => squares.push(Some((character, std::mem::take(&mut is_promoted)))),
        }
    }
    squares
}

/// One player's part of SFEN's `2Pb`, in which a count comes before its piece.
fn hand(hands: &str, is_sente: bool) -> String {
    let pieces = hands
        .split_inclusive(char::is_alphabetic)
        .filter_map(|piece| {
            let letter = piece.chars().last().filter(|it| it.is_alphabetic())?;
            let (name, count) = (
                glyph(SHOGI, letter.to_ascii_uppercase()),
                &piece[..piece.len() - 1],
            );
            (letter.is_uppercase() == is_sente).then(|| format!("{name}{count}"))
        });
    Vec::from_iter(pieces).join(" ")
}

fn glyph((letters, glyphs): (&str, &str), letter: char) -> char {
    let place = letters.find(letter);
    place
        .and_then(|it| glyphs.chars().nth(it))
        .unwrap_or(letter)
}

fn headings(names: &str) -> String {
    String::from_iter(names.chars().map(|name| format!("<th>{name}</th>")))
}
