//! The reader on whole documents, which it must read alike however their bytes arrive.

mod encodings;
mod random;
mod rules;

use std::fmt::Write;
use std::io::{self, Read};

use super::{Event, Input, Reader};
use crate::{Error, Limits};

/// Hands out a few bytes at a time, so that every token is cut somewhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// A document in a notation with nothing left to decode: `({ns}name {ns}attribute="value":text)`.
fn outline_of(mut input: Input, limits: &Limits) -> Result<String, Error> {
    let mut reader = Reader::new(limits);
    let mut out = String::new();
    loop {
        match reader.next(&mut input, false)? {
            Event::Start => {
                let namespaces = reader.namespaces();
                let shown =
                    |name: super::RawName| expanded(namespaces.bound(name.binding), name.local());
                write!(out, "({}", shown(reader.name())).unwrap();
                for (name, value) in (0..reader.attribute_count()).map(|i| reader.attribute(i)) {
                    write!(out, " {}={value:?}", shown(name)).unwrap();
                }
                out.push(':');
            }
            Event::Text => out.push_str(reader.text()),
            Event::End => out.push(')'),
            Event::Eof => return Ok(out),
        }
    }
}

fn expanded(namespace: &str, local: &str) -> String {
    match namespace {
        "" => local.into(),
        _ => format!("{{{namespace}}}{local}"),
    }
}

fn outline_within(document: &[u8], limits: &Limits) -> Result<String, Error> {
    let read = |step| outline_of(Input::bytes(Box::new(Trickle(document, step))), limits);
    let whole = read(usize::MAX);
    let summary = |outcome: &Result<String, Error>| match outcome {
        Ok(outline) => Ok(outline.clone()),
        Err(error) => Err((error.kind(), error.line(), error.column())),
    };
    for step in [1, 7] {
        let shown = String::from_utf8_lossy(document);
        assert_eq!(
            summary(&read(step)),
            summary(&whole),
            "{step} at a time: {shown:?}"
        );
    }
    whole
}

fn outline(document: impl AsRef<[u8]>) -> Result<String, Error> {
    outline_within(document.as_ref(), &Limits::new())
}
