//! Kōnane, the Hawaiian game of jumping stones: rules, opponents, a daily game, a solver and
//! combinatorial game values.
//!
//! ```
//! use konane::{Board, Opponent, Position};
//!
//! let mut board = Board::<8>::start();
//! board.play("d5".parse()?)?;
//! if let Some(reply) = Opponent::hard(7).choose(&board) {
//!     board.play(reply)?;
//! }
//! println!("{board:#}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | Play by the rules | [`Position`], on a [`Board`] | |
//! | Choose the size at run time, or go past 64 cells | [`AnyBoard`] | `alloc` |
//! | Undo, redo and save | [`Game`], [`Record`] | `alloc` |
//! | Play against the computer | [`Opponent`], [`Daily`] | |
//! | Get hints and analysis at full strength | [`Search`] | |
//! | Prove who wins | [`Solver`] | |
//! | Work with combinatorial game values | [`values`] | `alloc` |
//! | Read what people write | [`tolerant`] | `alloc` |
//!
//! The default feature `std` adds `alloc`, time limits, threads, and the processor's best
//! instructions. `serde` and `arbitrary` implement those crates' traits. The crate's `docs` folder
//! holds the manual.

#![no_std]
// Without `alloc`, the items that some links lead to are left out.
#![cfg_attr(not(feature = "alloc"), allow(rustdoc::broken_intra_doc_links))]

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
mod proof;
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
mod solve;
mod table;
#[cfg(feature = "alloc")]
pub mod tolerant;
#[cfg(feature = "alloc")]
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
pub use solve::{Solver, Verdict};
pub use table::Table;
#[cfg(feature = "alloc")]
pub use {
    game::Game,
    record::{Record, RecordError, RecordErrorKind},
    review::Remark,
    rules::AnyBoard,
    solve::{Checkpoint, CheckpointError, Plan, PlanError},
    table::TableError,
};

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct ReadMe;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../docs/values.md")]
struct ValuesManual;
