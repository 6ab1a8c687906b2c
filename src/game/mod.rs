//! A game in progress, and its score.

#[cfg(feature = "alloc")]
mod history;
mod tally;

#[cfg(feature = "alloc")]
pub use history::Game;
pub use tally::Tally;

use crate::rules::Move;

/// The stones captured by whoever made the first of these moves.
pub(crate) fn captures(moves: &[Move]) -> u32 {
    moves.iter().step_by(2).map(|played| u32::from(played.jumps())).sum()
}
