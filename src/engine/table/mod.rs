//! The transposition table, which also lends memory to an evaluation cache and a correction history.

mod correction_history;
#[cfg(feature = "alloc")]
mod cost_cache;
mod entries;
mod entry;
mod eval_cache;
mod generations;
mod hash;
mod memory;
mod seqlock;

use crate::cpu::memory as atomic;
pub use correction_history::CorrectionHistory;
#[cfg(feature = "alloc")]
pub use cost_cache::CostCache;
pub use entries::{Entries, Key};
pub use entry::{Bound, Entry};
pub use eval_cache::EvalCache;
pub use generations::{Generations, Purpose};
pub use hash::hash;
pub use memory::Table;
#[cfg(feature = "alloc")]
pub use memory::TableError;
