//! Lets one reader and one writer serve both the inputs that can move between threads and those
//! that cannot.

use std::io::{self, Read, Write};
use std::marker::PhantomData;

use send_wrapper::SendWrapper;

/// Marks a stream that stays on its thread, and so can have any input or output.
#[derive(Debug)]
pub struct Local(PhantomData<*const ()>);

/// Marks a stream that is `Send`, as its input or output is.
#[derive(Debug)]
#[non_exhaustive]
pub struct Movable;

/// An input or output that only claims to be `Send`, and would panic on another thread. So a public
/// type that holds one must also hold a [`Local`].
pub struct Pinned<T>(SendWrapper<T>);

impl<T> Pinned<T> {
    pub fn boxed(inner: T) -> Box<Self> {
        Box::new(Self(SendWrapper::new(inner)))
    }
}

impl<T: Read> Read for Pinned<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<T: Write> Write for Pinned<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
