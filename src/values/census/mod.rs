//! Values every position that fits a pattern, on one machine or in shards.
//!
//! ```
//! use konane::Limits;
//! use konane::values::census::{Census, Format, Merge, Shard};
//!
//! let census = Census::new("4x1".parse()?);
//! let whole = census.run(Limits::new(), |_| ())?;
//! let star = whole.rows().find(|row| row.value == "*").unwrap();
//! assert_eq!((star.count, star.position), (1, ".ox."));
//!
//! // Shards can run anywhere, and their texts add up to the whole.
//! let mut merge = Merge::new();
//! for index in 1..=2 {
//!     let part = census.clone().shard(Shard::new(index, 2)?).run(Limits::new(), |_| ())?;
//!     merge.add("a shard", part.text(Format::Tsv).to_string().lines())?;
//! }
//! assert!(merge.finish()?.rows().eq(whole.rows()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counts;
mod error;
mod merge;
mod numbering;
mod pattern;
mod plies;
mod queue;
mod receipt;
mod run;
mod shard;
mod valuer;

pub use counts::{Counts, Format, Row};
pub use error::{Error, MergeError, ShardFault};
pub use merge::Merge;
pub use pattern::Pattern;
pub use plies::count_distinct;
pub use run::Census;
pub use shard::Shard;
