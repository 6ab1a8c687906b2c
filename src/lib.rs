//! Kōnane, the Hawaiian game of jumping stones.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod cpu;
mod evaluation;
mod limits;
mod notation;
mod ranking;
mod rules;
mod score;
mod search;
mod table;
#[doc(hidden)]
pub mod training;
#[cfg(feature = "alloc")]
pub mod values;

pub use limits::Limits;
pub use notation::{ParseError, ParseErrorKind};
#[cfg(feature = "alloc")]
pub use rules::AnyBoard;
pub use rules::{Board, Cell, Content, IllegalMove, Move, Phase, Player, Position};
pub use rules::{SetupError, Size, SizeError, Symmetry};
pub use score::Score;
pub use search::{Report, Search};
pub use table::Table;
#[cfg(feature = "alloc")]
pub use table::TableError;
