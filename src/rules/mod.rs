//! The rules: cells, moves, and the two boards that play them.

#[cfg(feature = "alloc")]
mod any_board;
pub(crate) mod bits;
mod board;
mod cell;
mod legality;
mod moves;
mod perft;
mod player;
mod position;
pub(crate) mod shape;
mod size;
pub(crate) mod state;
pub(crate) mod step;
mod symmetry;
pub(crate) mod zobrist;

#[cfg(feature = "alloc")]
pub use any_board::AnyBoard;
pub use board::Board;
pub use cell::{Cell, Content};
pub use legality::IllegalMove;
pub use moves::Move;
pub use player::Player;
pub use position::{Phase, Position, SetupError};
pub(crate) use position::{Sealed, View, with_state};
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;
