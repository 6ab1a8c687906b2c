//! Joins the algebra to Kōnane: regions, their values, and their sum.

mod certificate;
mod facts;
mod handicaps;
mod heuristics;
mod open;
mod outcome_search;
mod outcomes;
mod patch;
mod positions;
mod reach;
mod regions;
mod search;
mod sum;

pub(super) use certificate::certificate;
pub use open::open_board;
pub(super) use positions::{Positions, stack_for};
pub(super) use reach::FURTHEST;
pub(super) use regions::reach_of_all;
pub(super) use search::{Search, value as unsplit_value};
pub use sum::Region;
pub(super) use sum::{Known, best_moves, region_boards, regions, value};
