//! The solver's second level, which proves the small nodes that df-pn leaves, on a board of one word.

mod answer;
mod guide;
mod replies;
mod search;

pub use guide::Guide;
pub use search::BestFirst;
