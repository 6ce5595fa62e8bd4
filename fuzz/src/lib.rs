//! What the fuzz targets share.

use std::io::{self, Read};

use xsdc_codegen::{Config, Lock, generate};
use xsdc_compiler::Compiled;

/// Hands out at most `step` bytes a call, so that every token meets the end of a buffer.
pub struct Trickle<'a> {
    pub bytes: &'a [u8],
    pub step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.step);
        self.bytes.read(&mut buffer[..length])
    }
}

/// NaN is not equal to itself, but it prints the same.
pub fn is_same<T: PartialEq + std::fmt::Debug>(left: &T, right: &T) -> bool {
    left == right || format!("{left:?}") == format!("{right:?}")
}

/// No message may drive a terminal.
#[track_caller]
pub fn assert_printable(message: impl ToString) {
    let message = message.to_string();
    let is_harmless = |c: char| !c.is_control() || c == '\n' || c == '\t';
    assert!(message.chars().all(is_harmless), "{message:?}");
}

/// Whether every `schemaLocation` is like `"b.xsd"`, so that no file outside the scratch folder is read.
pub fn stays_in_folder(text: &str) -> bool {
    text.split("schemaLocation").skip(1).all(|rest| {
        matches!(rest.as_bytes(), [b'=', b'"', b'a'..=b'z', rest @ ..] if rest.starts_with(b".xsd\""))
    })
}

/// Every valid schema has Rust, and the lock of a run does not change the next.
pub fn assert_generates(compiled: &Compiled) {
    let options = Config::default();
    let first = generate(compiled, &options, "", &Lock::default(), false).unwrap();
    let lock = Lock::parse(&first.lock.to_string()).ok().unwrap();
    let second = generate(compiled, &options, "", &lock, false).unwrap();
    assert!(first.source == second.source, "the lock changed the output");
}
