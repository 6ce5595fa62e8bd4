//! The PSN and KI2 readers. A game that is read must keep its moves in every style.
#![no_main]

use cif_shogi::{Format, Game, Reader, Style, Writer};

fn through(game: &Game, style: Style, format: Format) -> Game {
    let mut writer = Writer::new(Vec::new(), style);
    writer.write(game).unwrap();
    let bytes = writer.finish().unwrap();
    match <[_; 1]>::try_from(Vec::from_iter(Reader::new(&bytes[..], format))) {
        Ok([Ok(again)]) => again,
        other => panic!("{:?} became {other:?}", String::from_utf8_lossy(&bytes)),
    }
}

fn check(game: &Game) {
    let minimal = through(game, Style::Minimal, Format::Psn);
    let full = through(game, Style::Full, Format::Psn);
    assert_eq!(minimal, full);
    assert!(full.items().eq(game.items()), "{game:?} became {full:?}");
    let japanese = through(game, Style::Ki2, Format::Ki2);
    assert_eq!(japanese.final_position(), game.final_position());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Psn, Format::Ki2] {
        for item in Reader::new(bytes, format) {
            match item {
                Ok(game) => check(&game),
                Err(error) => xsdc_fuzz::assert_printable(error),
            }
        }
    }
});
