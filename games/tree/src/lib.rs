//! The game tree that chess and shogi records share.
//!
//! A [`Tree`] is made of *lines*. A line is a run of moves, and each move may have *variations*:
//! lines played instead of it. Everything lives in two flat vectors, so no operation recurses and
//! depth costs no stack.
//!
//! ```
//! use cif_game_tree::{Event, LineId, Tree};
//!
//! // e4 ({quieter} d4) e5
//! let mut tree: Tree<&str, &str> = Tree::default();
//! let first = tree.push(LineId::MAIN, "e4");
//! let variation = tree.add_variation(first, "quieter");
//! tree.push(variation, "d4");
//! tree.push(LineId::MAIN, "e5");
//!
//! let words: Vec<&str> = tree
//!     .walk()
//!     .map(|event| match event {
//!         Event::Move(id) => tree[id],
//!         Event::Enter(_) => "(",
//!         Event::Leave(_) => ")",
//!     })
//!     .collect();
//! assert_eq!(words, ["e4", "(", "d4", ")", "e5"]);
//! ```

mod id;
mod tree;
mod walk;

pub use id::{LineId, MoveId};
pub use tree::Tree;
pub use walk::{Event, Walk};
