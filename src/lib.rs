//! Kōnane, the Hawaiian game of jumping stones.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod cpu;
mod crew;
mod daily;
mod evaluation;
mod game;
mod levels;
mod limits;
mod notation;
mod ranking;
#[cfg(feature = "alloc")]
mod record;
#[cfg(feature = "alloc")]
mod review;
mod rules;
mod score;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod table;
#[cfg(feature = "alloc")]
pub mod tolerant;
#[doc(hidden)]
pub mod training;
#[cfg(feature = "alloc")]
pub mod values;

pub use daily::{Daily, Date, DateError, ReplayError};
pub use evaluation::Evaluation;
pub use game::Tally;
pub use levels::{Level, Opponent};
pub use limits::Limits;
pub use notation::{ParseError, ParseErrorKind};
pub use rules::{Board, Cell, Content, IllegalMove, Move, Phase, Player, Position};
pub use rules::{SetupError, Size, SizeError, Symmetry};
pub use score::Score;
pub use search::{Report, Search};
pub use table::Table;
#[cfg(feature = "alloc")]
pub use {
    game::Game,
    record::{Record, RecordError, RecordErrorKind},
    review::Remark,
    rules::AnyBoard,
    table::TableError,
};

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../docs/values.md")]
struct ValuesManual;
