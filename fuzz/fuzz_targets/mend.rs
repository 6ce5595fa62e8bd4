//! The mender: a valid document needs no mend, and a mended one is a valid value.
#![no_main]

use xsdc_fuzz::{assert_printable, is_same};
use xsdc_runtime::{Document, ReadOptions, WriteOptions};
use xsdc_showcase::shapes::{read, read_with, write, write_with};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lenient = ReadOptions::new().lenient(true);
    let options = lenient
        .clone()
        .mend_namespace("urn:old")
        .mend_values(true)
        .mend_order(true);
    let mended = match (
        read_with(bytes, &lenient),
        read_with(bytes, &options.keep_source(true)),
    ) {
        (Ok(plain), mended) if plain.skipped().is_empty() => {
            let mended = mended.unwrap();
            assert!(is_same(&plain.root, &mended.root));
            mended
        }
        (_, Ok(mended)) => {
            assert!(!mended.skipped().is_empty(), "a mend was not reported");
            mended
        }
        (_, Err(error)) => return assert_printable(error),
    };
    mended.skipped().iter().for_each(assert_printable);
    let mut written = Vec::new();
    write_with(&mended, &mut written, &WriteOptions::new()).unwrap();
    assert_eq!(written, bytes);

    // Without its document, a value may lack what only XML 1.1 or an `xsi:type` lets it hold.
    let (tidy, mut written) = (Document::new(mended.root), Vec::new());
    if write(&tidy, &mut written).is_ok() {
        assert!(is_same(&read(&written[..]).unwrap().root, &tidy.root));
    }
});
