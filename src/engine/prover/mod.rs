//! The exact search for who wins. The solver and the engine's endgame share it, and it has no heap.
//!
//! It is plain depth-first search over a table of whole positions. Guesses choose only the order of
//! the moves, so they change the time that a proof takes and never its result.

pub mod bounds;
mod canonical;
mod children;
mod difficulty;
mod finding;
mod search;

pub use difficulty::{difficulty, difficulty_of};
pub use finding::Finding;
pub use search::{PURPOSE, Prover};
#[cfg(feature = "alloc")]
pub use {canonical::Canonical, children::Children};
