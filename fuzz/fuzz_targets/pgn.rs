//! The PGN reader. A game that is read must come back the same from its own PGN.
#![no_main]

use cif_chess::PgnReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for item in PgnReader::new(bytes) {
        let game = match item {
            Ok(game) => game,
            Err(error) => {
                xsdc_fuzz::assert_printable(error);
                continue;
            }
        };
        let pgn = game.to_string();
        let again: Vec<_> = PgnReader::new(pgn.as_bytes()).collect();
        let [Ok(again)] = &again[..] else {
            panic!("{pgn:?} became {again:?}");
        };
        assert_eq!(again.flags(), game.flags(), "{pgn:?}");
        assert_eq!(again.plies(), game.plies(), "{pgn:?}");
        // A comment that braces cannot hold comes back as one comment a line.
        assert!(again.to_string() == pgn || pgn.contains("; "), "{pgn:?}");
    }
});
