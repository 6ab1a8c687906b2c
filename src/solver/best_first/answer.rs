//! An OR node of the best-first search, and its costs.

use super::replies::{CAPACITY, Replies};
use crate::engine::table::{CostCache, Entry};
use crate::solver::cost::{Claim, Cost, DOUBLING, exp};

/// A cost in sixteenths of a node, since most guesses here are of a few nodes.
pub type Fine = u32;
pub const NODE: Fine = 16;
pub const PROVED: Fine = 0;
pub const DISPROVED: Fine = (1 << CostCache::BITS) - 1;
/// The lowest bit of a guess marks a node as large, however little is left of its proof.
pub const LARGE: Fine = 1;
/// The largest guess without that mark.
pub const MOST: Fine = DISPROVED - 3;

#[inline(always)]
pub fn from_log(nodes: i32) -> Fine {
    exp(nodes.max(0) + NODE.ilog2() as i32 * DOUBLING).min(MOST.into()) as Fine
}

#[inline(always)]
pub fn from_entry(entry: Entry) -> Option<Fine> {
    match entry.proof() {
        Some(wins) => Some(if wins { DISPROVED } else { PROVED }),
        None => (Cost::from_entry(entry).0 == Claim::Loses).then(|| from_log(entry.score) | LARGE),
    }
}

pub fn to_cost(cost: Fine) -> Cost {
    match cost {
        PROVED => Cost::PROVED,
        DISPROVED => Cost::DISPROVED,
        cost => Cost::new((cost / NODE).into(), u64::MAX),
    }
}

/// The winner's position after one of the loser's moves.
#[derive(Clone, Copy)]
pub struct Answer {
    pub replies: Replies,
    /// Each reply's cost times `CAPACITY`, plus its place, so that the least says which it is.
    costs: [u32; CAPACITY],
    /// The places of the replies that are looked up, and where the cache would have each.
    pub likely: u64,
    pub homes: [u32; CAPACITY],
    /// The places of those that have no guess yet, but only a cost at which to ask for one.
    pub unasked: u64,
    pub least: Fine,
}

impl Answer {
    pub const NONE: Self = Self {
        replies: Replies::NONE,
        costs: [0; _],
        likely: 0,
        homes: [0; _],
        unasked: 0,
        least: 0,
    };

    #[inline(always)]
    pub fn forget_costs(&mut self) {
        (self.costs, self.unasked) = ([u32::MAX; _], self.replies.places());
    }

    #[inline(always)]
    pub fn cost(&self, place: u32) -> Fine {
        self.costs[place as usize % CAPACITY] / CAPACITY as u32
    }

    #[inline(always)]
    pub fn set(&mut self, place: u32, cost: Fine) {
        self.costs[place as usize % CAPACITY] = cost * CAPACITY as u32 + place;
    }

    #[inline(always)]
    pub fn set_unasked(&mut self, cost: Fine) {
        let (unasked, mut costs) = (self.unasked as u32, self.costs);
        for (place, each) in (0..).zip(&mut costs) {
            *each = if unasked & 1 << place == 0 { *each } else { cost * CAPACITY as u32 + place };
        }
        self.costs = costs;
    }

    /// The place of the cheapest reply, its cost, and that of the second.
    #[inline(always)]
    pub fn best_two(&self) -> (u32, Fine, Fine) {
        let best = self.costs.into_iter().fold(u32::MAX, u32::min);
        // Wrapping round puts the best last.
        let above = self.costs.into_iter().map(|cost| cost.wrapping_sub(best).wrapping_sub(1));
        let second = above.fold(u32::MAX, u32::min).saturating_add(best).saturating_add(1);
        (best % CAPACITY as u32, best / CAPACITY as u32, second / CAPACITY as u32)
    }
}
