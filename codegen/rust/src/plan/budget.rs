//! Bounds the plan. Fields and paths are copied into each type that has them, so a small schema can
//! ask for gigabytes of Rust.

use xsdc_compiler::{Diagnostic, Span};

use super::Item;

/// So many bytes of text count as much as one member.
const MEMBER_BYTES: usize = 512;
/// So much of a member's summary is our own wording, which must not decide what is refused.
const WORDING_BYTES: usize = 128;

#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    limit: usize,
    bytes: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, bytes: 0 }
    }

    pub fn spend(&mut self, text: &str) {
        self.bytes = self.bytes.saturating_add(text.len());
    }

    pub fn spend_on_members(&mut self, item: &Item) {
        for member in &item.members {
            let summary = member.docs.first().map_or(0, String::len);
            self.bytes = self
                .bytes
                .saturating_add(MEMBER_BYTES - summary.min(WORDING_BYTES));
            // The lock names a member after its type.
            let keys = [&item.naming.key, &member.naming.key];
            (keys.into_iter().chain(&member.docs)).for_each(|text| self.spend(text));
        }
    }

    pub fn is_spent(self) -> bool {
        self.bytes / MEMBER_BYTES > self.limit
    }

    /// `span` is that of the type being planned.
    pub fn check(self, span: Span) -> Result<(), TooLarge> {
        let limit = self.limit;
        match self.is_spent() {
            true => Err(TooLarge { limit, span }),
            false => Ok(()),
        }
    }
}

pub(super) struct TooLarge {
    limit: usize,
    span: Span,
}

impl From<TooLarge> for Diagnostic {
    fn from(TooLarge { limit, span }: TooLarge) -> Self {
        let message = format!("the Rust would be larger than the limit `generated_size`, {limit}");
        Diagnostic::error("limit", span, message)
            .note("raise it, or name the roots that are needed")
    }
}
