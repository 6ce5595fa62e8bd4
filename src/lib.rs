//! Typed, validated CIF, the Chess Interchange Format.
