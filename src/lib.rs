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
//! | Follow a club's opening | [`Opening`] | |
//! | Get the computer's move | [`Opponent`], at a [`Level`] or a [`Strength`]; [`Daily`] | |
//! | Run a whole game against the computer, or a [`Puzzle`] | [`Session`] | `alloc` |
//! | Share a daily game, and read one that was shared | [`Link`] | `alloc` |
//! | Get hints and analysis at full strength | [`Search`] | |
//! | Prove who wins | [`Solver`] | `solver` |
//! | Work with combinatorial game values | [`values`] | `values` |
//! | Draw boards, thermographs and game trees | [`drawing`] | `values` |
//! | Read what people write | [`tolerant`] | `tolerant` |
//! | Keep a leaderboard | [`ranking`] | `ranking` |
//!
//! Those [features](manual::embedding#features) are on by default, but for `ranking`. The [`manual`]
//! has a page for each topic.

#![no_std]
#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]
// A feature that is off leaves its helpers in the lower layers unused, and some links with no item.
#![cfg_attr(
    not(all(
        feature = "ranking",
        feature = "solver",
        feature = "tolerant",
        feature = "training",
        feature = "values"
    )),
    allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod analysis;
#[cfg(any(all(feature = "solver", feature = "alloc"), feature = "values"))]
mod certificate_file;
mod cpu;
#[cfg(feature = "values")]
pub mod drawing;
mod engine;
mod errors;
mod interop;
mod limits;
#[cfg(all(any(doc, doctest), feature = "std", feature = "solver", feature = "values"))]
pub mod manual;
mod play;
#[cfg(feature = "ranking")]
pub mod ranking;
mod rules;
#[cfg(feature = "solver")]
mod solver;
mod threads;
#[cfg(feature = "tolerant")]
pub mod tolerant;
#[cfg(feature = "values")]
pub mod values;

pub use analysis::Search;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use engine::training;
pub use engine::{Evaluation, Report, Score, Table};
pub use limits::{Budget, Limits};
pub use play::{Daily, Date, DateError, Level, Opponent, ReplayError, Strength};
pub use rules::{
    Board, Cell, Content, IllegalMove, Move, Opening, ParseError, ParseErrorKind, Phase,
};
pub use rules::{Player, Position, SetupError, Size, SizeError, Symmetry, Tally};
#[cfg(all(feature = "solver", feature = "alloc"))]
pub use solver::{
    Certificate, CertificateError, Checkpoint, CheckpointError, Estimate, Plan, PlanError, Unit,
    UnitError, UnitResult,
};
#[cfg(feature = "solver")]
pub use solver::{Solver, Unsolved, Verdict};
#[cfg(feature = "alloc")]
pub use {
    analysis::{Grade, Remark},
    engine::{Reason, TableError},
    play::{Link, LinkError},
    play::{Puzzle, Record, RecordError, RecordErrorKind, Session, SessionError, TagError},
    rules::{AnyBoard, Game},
};

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct ReadMe;
