//! What the value search takes from the engine to spare itself work: an order of moves, and a bound.

use crate::cpu::Cpu;
use crate::engine::evaluation::network::{self, NARROW, Network};
use crate::engine::prover::bounds;
use crate::rules::bitboard::{Bits, Shape, State, Stones};

/// Below this `difficulty`, a search is over before the network has paid for itself.
const LEAST_FOR_NETWORK: u32 = 7;

/// The network is asked about the moves that leave at most so many more replies than another. It knows
/// nothing of a handicap, so the size of a proof counts for more than its odds.
const MOST_EXTRA_REPLIES: i32 = 4;
const SIZE_COST: i32 = 3;
const REPLY_COST: i32 = 48;
/// More than the network ever gives.
const UNASKED_COST: i32 = 1 << 20;

/// Without the network, a reply counts for this much, and a stone left to move for this much less.
const PLAIN_REPLY_COST: i32 = 8;
const PLAIN_STONE_GAIN: i32 = 3;

/// A player with more jumps and spare moves than this is too seldom outlasted to be worth the trial.
const MOST_TO_OUTLAST: i32 = 2;

/// The cost of a child that needs no search.
pub const DONE: i32 = i32::MAX;

/// A position after a move.
#[derive(Clone, Copy)]
pub struct Child<B> {
    pub stones: Stones<B>,
    /// How many single jumps its mover has.
    pub jumps: i32,
    /// What it should cost to show that its mover loses.
    pub cost: i32,
}

impl<B: Bits> Child<B> {
    #[inline(always)]
    pub fn new(shape: &Shape<B>, stones: Stones<B>) -> Self {
        Self { stones, jumps: shape.count_first_jumps(stones) as i32, cost: 0 }
    }
}

pub struct Heuristics {
    network: Option<Network<'static, 1, 2>>,
    /// Whether stones keep to their colour of cell, which the bound relies on.
    is_chequered: bool,
}

impl Heuristics {
    pub fn new<B: Bits>(root: &State<B>, cpu: Cpu) -> Self {
        let (size, is_chequered) = (root.shape.size, root.own_colour().is_some());
        // The network takes blocked cells for empty ones, which is near enough for an order.
        let suits = is_chequered && network::has_costs(size);
        Self { network: suits.then(|| Network::new(&NARROW.0, cpu, size)), is_chequered }
    }

    /// Whether a child's mover surely loses, even with `spare` free moves.
    #[inline(always)]
    pub fn is_lost<B: Bits>(&self, shape: &Shape<B>, child: &Child<B>, spare: i32) -> bool {
        // On wider boards the bound would cost more to compile than it saves.
        B::WORDS == 1
            && self.is_chequered
            && child.jumps + spare <= MOST_TO_OUTLAST
            && bounds::is_outlasted_despite(shape, child.stones, spare)
    }

    /// Gives a cost to each child that isn't done.
    #[inline(always)]
    pub fn rank<B: Bits>(&self, shape: &Shape<B>, children: &mut [Child<B>], difficulty: u32) {
        let mut fewest = i32::MAX;
        for child in children.iter_mut().filter(|child| child.cost != DONE) {
            let stones_to_move = shape.movable(child.stones.passed()).len() as i32;
            child.cost =
                UNASKED_COST + PLAIN_REPLY_COST * child.jumps - PLAIN_STONE_GAIN * stones_to_move;
            fewest = fewest.min(child.jumps);
        }
        let is_worth_it = B::WORDS == 1 && difficulty >= LEAST_FOR_NETWORK;
        let Some(network) = self.network.as_ref().filter(|_| is_worth_it) else { return };
        for child in children.iter_mut().filter(|child| child.cost != DONE) {
            if child.jumps - fewest <= MOST_EXTRA_REPLIES {
                let [size, odds] = network.outputs(shape, child.stones);
                child.cost = SIZE_COST * size - odds + REPLY_COST * child.jumps;
            }
        }
    }
}
