//! What the `train` example needs from inside the crate. None of it is stable.

pub use crate::evaluation::network::{BYTES, HEADS, HIDDEN, PLANES, SUMS, Weights, inputs};
use crate::{Search, Table};

/// A search with other weights than the shipped ones.
pub fn search<'m>(table: Table<'m>, weights: &'m Weights) -> Search<'m> {
    let mut search = Search::new(table);
    search.strategy.weights = Some(weights);
    search
}
