//! The game tree that chess and shogi records share.
