//! Buffers that one document hands on to the next in its thread.
//!
//! Getting and clearing them anew is a tenth of the time that a small message takes.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// The larger buffers of a large document are freed, so that an idle thread keeps little.
const MOST_KEPT: usize = 48 << 10;

pub(super) trait Buffer: Default + 'static {
    const KEPT: &'static LocalKey<Cell<Self>>;

    fn room(&self) -> usize;

    /// Forgets the last document.
    fn reset(&mut self);
}

thread_local! {
    static BYTES: Cell<Bytes> = Cell::default();
    static TEXT: Cell<String> = Cell::default();
}

/// Room to read into. No source has given more than the first `used` bytes.
#[derive(Default)]
pub(super) struct Bytes {
    pub(super) all: Vec<u8>,
    pub(super) used: usize,
}

impl Buffer for Bytes {
    const KEPT: &'static LocalKey<Cell<Self>> = &BYTES;

    fn room(&self) -> usize {
        self.all.capacity()
    }

    // The next document's source is lent these bytes, and must not see the last one's.
    fn reset(&mut self) {
        self.all[..std::mem::take(&mut self.used)].fill(0);
    }
}

impl Buffer for String {
    const KEPT: &'static LocalKey<Cell<Self>> = &TEXT;

    fn room(&self) -> usize {
        self.capacity()
    }

    fn reset(&mut self) {
        self.clear();
    }
}

#[derive(Default)]
pub(super) struct Spare<B: Buffer>(pub(super) B);

impl<B: Buffer> Spare<B> {
    pub(super) fn take() -> Self {
        Self(B::KEPT.try_with(Cell::take).unwrap_or_default())
    }
}

impl<B: Buffer> Drop for Spare<B> {
    fn drop(&mut self) {
        if (1..=MOST_KEPT).contains(&self.0.room()) {
            self.0.reset();
            // A thread that is ending keeps nothing.
            let _ = B::KEPT.try_with(|kept| kept.set(std::mem::take(&mut self.0)));
        }
    }
}

impl<B: Buffer> Deref for Spare<B> {
    type Target = B;

    #[inline]
    fn deref(&self) -> &B {
        &self.0
    }
}

impl<B: Buffer> DerefMut for Spare<B> {
    #[inline]
    fn deref_mut(&mut self) -> &mut B {
        &mut self.0
    }
}
