//! The merging writer: the text of one document, given the value of another, reads as that value.
#![no_main]

use xsdc_fuzz::{assert_printable, is_same};
use xsdc_runtime::{ReadOptions, WriteOptions};
use xsdc_showcase::shapes::{read, read_with, write_with};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut texts = bytes.splitn(2, |&byte| byte == 0);
    let (source, other) = (texts.next().unwrap(), texts.next().unwrap_or_default());
    let Ok(mut document) = read_with(source, &ReadOptions::new().keep_source(true)) else {
        return;
    };
    let mut written = Vec::new();
    write_with(&document, &mut written, &WriteOptions::new()).unwrap();
    assert_eq!(written, source);

    let Ok(other) = read(other) else { return };
    document.root = other.root;
    written.clear();
    match write_with(&document, &mut written, &WriteOptions::new()) {
        Ok(()) => {
            let shown = String::from_utf8_lossy(&written);
            assert!(
                is_same(&read(&written[..]).expect(&shown).root, &document.root),
                "{shown}"
            );
        }
        Err(error) => {
            assert!(written.is_empty());
            assert_printable(error);
        }
    }
});
