//! How large and deep a document may be.

use crate::{Cause, Error, ErrorKind};

/// Lists of open elements and of attributes start with this much room, so that a small message
/// never has to grow them.
pub const USUAL_COUNT: usize = 12;

/// Declares a `Limits` builder with one setter for each limit.
#[doc(hidden)]
#[macro_export]
macro_rules! __limits {
    ($(#[$about:meta])* pub struct Limits { $($(#[$doc:meta])* $name:ident = $default:expr;)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct Limits {
            $(#[doc(hidden)] pub $name: usize,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Limits {
            /// The names that [`Limits::set`] takes.
            #[doc(hidden)]
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            /// The default limits.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[$doc])*
                #[must_use]
                pub fn $name(mut self, limit: usize) -> Self {
                    self.$name = limit;
                    self
                }
            )*

            /// Sets a limit by its name, and says whether there is one of that name.
            #[doc(hidden)]
            pub fn set(&mut self, name: &str, limit: usize) -> bool {
                match name {
                    $(stringify!($name) => self.$name = limit,)*
                    _ => return false,
                }
                true
            }
        }
    };
}

__limits! {
    /// Bounds on the time and memory that one document may take. The defaults are far above what
    /// real documents need.
    pub struct Limits {
        /// How deep elements may nest.
        depth = 256;
        /// The bytes of stack that reading into nested types may use, and so may the functions of
        /// Schematron rules.
        stack_bytes = 1 << 20;
        /// The bytes that entities and a DOCTYPE's default attributes may add to a document.
        entity_expansion = 16 << 20;
        /// The bytes in one value, tag, CDATA section, comment, processing instruction or DOCTYPE.
        text_size = 96 << 20;
        /// The bytes in a name or a namespace.
        name_size = 4096;
        /// The bytes in one attribute's value.
        attribute_size = 16 << 20;
        /// The attributes of one element, namespace declarations included.
        attribute_count = 100_000;
        /// The errors that are kept when all are asked for, and the parts a lenient read reports.
        errors = 1000;
        /// The digits in a number.
        digits = 4096;
        /// The most ways to count an element's children that the validator follows at once.
        ///
        /// In `(a{1,2}){2}`, a second `a` may continue the inner repeat or start the outer one again,
        /// so both are followed until a later child decides. The repeats nest two deep here, so
        /// each way counts twice against the limit.
        ambiguity = 512;
        /// The steps that one XPath expression of XSD 1.1 may take on one element.
        xpath_steps = 100_000_000;
        /// The steps that the Schematron rules of one file may take on one document.
        rule_steps = 2_000_000_000;
        /// The bytes that are kept of an element for its assertions, and the bytes that one
        /// expression may then use. Schematron rules may use as many for their values and findings.
        xpath_memory = 512 << 20;
    }
}

/// The refusal of something that goes past the limit called `name`.
#[cold]
pub fn exceeded(name: &'static str, limit: usize, what: &str) -> Error {
    let message = format!("{what}: the `{name}` limit is {limit}");
    Error::new(ErrorKind::Limit, name, message)
}

#[cold]
pub fn too_deep(limits: &Limits) -> Error {
    exceeded("depth", limits.depth, "elements nest too deeply").with_cause(Cause::Depth)
}

/// Holds a recursion to the limit `stack_bytes`. Depth alone cannot bound the stack, since a level
/// costs as much as its values are large.
pub struct Stack {
    start: usize,
    limit: usize,
}

impl Stack {
    /// Counts from the caller's frame.
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        let (start, limit) = (stack_position(), limits.stack_bytes);
        Self { start, limit }
    }

    #[inline]
    pub fn reset(&mut self) {
        self.start = stack_position();
    }

    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        match stack_position().abs_diff(self.start) > self.limit {
            true => Err(exceeded(
                "stack_bytes",
                self.limit,
                "elements nest too deeply for the stack",
            )),
            false => Ok(()),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}
