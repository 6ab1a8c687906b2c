//! The level Perfect: a move that is proved to win, or else the full engine's.

use alloc::boxed::Box;
use core::panic::UnwindSafe;
use core::task::Poll;

use crate::analysis::Search;
use crate::engine::search::node_cost;
use crate::limits::Limits;
use crate::rules::{AnyBoard, Move, Position};

/// On 8×8, about a second in all.
const PROOF_NODES: u64 = 2_000_000;
const SEARCH_NODES: u64 = 1_500_000;

/// What Perfect thinks with. It takes its table when it is first asked for a move.
pub struct Perfect {
    /// It is [`think`], so that only a program which can name the level links the solver and its book.
    think: fn(&mut Search<'_>, &AnyBoard) -> Poll<Option<Move>>,
    search: Option<Box<Search<'static>>>,
}

impl Perfect {
    pub const fn new() -> Self {
        Self { think, search: None }
    }

    /// A little of the work. `draw` picks among moves that are symmetric to each other.
    pub fn step(&mut self, position: &AnyBoard, draw: u32) -> Poll<Option<Move>> {
        (self.think)(self.search.get_or_insert_default(), position).map(|chosen| {
            let (chosen, moves) = (chosen?, position.moves());
            let mut alike = moves.filter(|&other| position.are_symmetric(chosen, other));
            alike.nth(draw as usize % alike.clone().count())
        })
    }

    pub fn best_so_far(&self, position: &AnyBoard) -> Option<Move> {
        self.search.as_ref()?.best_so_far(position)
    }
}

fn think(search: &mut Search<'_>, position: &AnyBoard) -> Poll<Option<Move>> {
    let cost = node_cost(position.size());
    let nodes = [PROOF_NODES / cost.pow(2), SEARCH_NODES / cost];
    search.step_perfect(position, nodes.map(|nodes| Limits::new().nodes(nodes)))
}

/// The clone begins its thought afresh, and comes to the same move.
impl Clone for Perfect {
    fn clone(&self) -> Self {
        Self { think: self.think, search: None }
    }
}

/// Its table is its own, though another's may be lent.
impl UnwindSafe for Perfect {}
