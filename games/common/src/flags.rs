//! The flags that a kind of game can earn.

/// Declares `Flag` with the given variants, and its set `Flags`. A new variant goes last, so that the
/// others keep their numbers. The calling module must have its crate's `Error` in scope.
#[macro_export]
macro_rules! game_flags {
    ($($(#[$doc:meta])* $flag:ident = $name:literal,)*) => {
        /// One of CIF's flags that follow from the moves of a game.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Flag {
            $($(#[$doc])* $flag,)*
        }

        impl Flag {
            /// Every flag.
            pub const ALL: &[Self] = &[$(Self::$flag),*];

            /// The name of the flag's element in CIF.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$flag => $name,)*
                }
            }
        }

        impl std::fmt::Display for Flag {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for Flag {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                let found = Self::ALL.iter().find(|flag| flag.as_str() == name);
                found.copied().ok_or_else(|| {
                    let all: Flags = Self::ALL.iter().copied().collect();
                    Error::syntax(format!("{} is not one of {all}", $crate::quoted(name)))
                })
            }
        }

        #[cfg(feature = "chess-cif")]
        impl From<Flag> for chess_cif::GameFlag {
            fn from(flag: Flag) -> Self {
                match flag {
                    $(Flag::$flag => Self::$flag,)*
                }
            }
        }

        /// A set of flags. It displays as the sorted names with commas between, or `-` when empty.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct Flags(u16);

        impl Flags {
            /// Whether `flag` is in the set.
            pub fn contains(self, flag: Flag) -> bool {
                self.0 & Self::from(flag).0 != 0
            }

            /// Whether the set has no flag.
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The flags, sorted by name.
            pub fn iter(self) -> impl Iterator<Item = Flag> {
                let mut all = [$(Flag::$flag),*];
                all.sort_by_key(|flag| flag.as_str());
                all.into_iter().filter(move |&flag| self.contains(flag))
            }
        }

        impl From<Flag> for Flags {
            fn from(flag: Flag) -> Self {
                Self(1 << flag as u16)
            }
        }

        impl std::ops::BitOr for Flags {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl FromIterator<Flag> for Flags {
            fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
                (flags.into_iter()).fold(Self::default(), |set, flag| set | flag.into())
            }
        }

        impl std::fmt::Display for Flags {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let names: Vec<&str> = self.iter().map(Flag::as_str).collect();
                f.write_str(&if names.is_empty() { "-".to_owned() } else { names.join(",") })
            }
        }

        impl std::fmt::Debug for Flags {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }
    };
}
