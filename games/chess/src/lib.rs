//! Chess games: PGN and game flags.
