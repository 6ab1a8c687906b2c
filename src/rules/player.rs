//! The two players.

use core::ops::Not;

/// One of the two players, and the colour of their stones. `!player` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Plays the basalt stones, `x`, and moves first.
    Black,
    /// Plays the coral stones, `o`.
    White,
}

impl Not for Player {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}
