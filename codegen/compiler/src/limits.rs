//! How large and deep a schema may be.

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident = $default:expr;)*) => {
        /// Bounds on the work that compiling a schema may take. The defaults are far above what
        /// real schemas need.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct Limits {
            $(pub(crate) $name: usize,)*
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

limits! {
    /// The bytes in one schema file, with its entities expanded.
    schema_size = 64 << 20;
    /// How deep a schema's elements, and the definitions that build on one another, may nest.
    schema_depth = 128;
    /// The particles, attributes and union members of all types, with groups and bases written out.
    expanded_size = 1_000_000;
    /// The states in the automaton of one pattern.
    pattern_size = 100_000;
    /// The member types of one union, counting those of the unions among them.
    union_size = 10_000;
    /// The transitions in the automaton of one content model.
    automaton_size = 4_000_000;
}
