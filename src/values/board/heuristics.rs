//! All that the value search takes from the engine: a hash, an order of moves, and a bound.

use crate::cpu::Cpu;
use crate::engine::evaluation::network::{Network, TRAINED};
use crate::engine::prover::bounds;
pub use crate::engine::table::hash;
use crate::rules::bitboard::{Bits, Shape, State, Stones};

/// As in the prover, each reply beyond the fewest adds to the network's verdict, and past a few the
/// network isn't asked.
const REPLY_COST: i32 = 32;
const MOST_EXTRA_REPLIES: i32 = 3;
/// More than the network ever gives.
const UNASKED_COST: i32 = 1 << 16;

/// With fewer stones than this, a search is over before the network has paid for itself.
const FEWEST_STONES: u32 = 14;

/// Without the network, a reply counts for this much, and a stone left to move for this much less.
const PLAIN_REPLY_COST: i32 = 8;
const PLAIN_STONE_GAIN: i32 = 3;

/// A player with more jumps and spare moves than this is too seldom outlasted to be worth the trial.
const MOST_TO_OUTLAST: i32 = 3;

pub struct Heuristics {
    network: Option<Network<'static>>,
    /// Whether stones keep to their colour of cell, which the bound relies on.
    is_chequered: bool,
}

impl Heuristics {
    pub fn new<B: Bits>(root: &State<B>, cpu: Cpu) -> Self {
        let (size, is_chequered) = (root.shape.size, root.own_colour().is_some());
        // The network takes blocked cells for empty ones, which is near enough for an order.
        let suits = is_chequered
            && size.is_within_8x8()
            && size.width().min(size.height()) >= 4
            && root.stones.all().len() >= FEWEST_STONES;
        Self { network: suits.then(|| Network::new(&TRAINED.0, cpu, size)), is_chequered }
    }

    /// Whether the mover, who has this many single jumps, surely loses even with `spare` free moves.
    #[inline(always)]
    pub fn is_lost<B: Bits>(
        &self,
        shape: &Shape<B>,
        stones: Stones<B>,
        jumps: u32,
        spare: i32,
    ) -> bool {
        // On wider boards the bound would cost more to compile than it saves.
        B::WORDS == 1
            && self.is_chequered
            && jumps as i32 + spare <= MOST_TO_OUTLAST
            && bounds::is_outlasted_despite(shape, stones, spare)
    }

    /// What it should cost to show that the mover loses, who has `extra` more jumps than in a sibling.
    #[inline(always)]
    pub fn cost<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>, extra: i32) -> i32 {
        match self.network.as_ref().filter(|_| B::WORDS == 1) {
            Some(_) if extra > MOST_EXTRA_REPLIES => UNASKED_COST + extra,
            Some(network) => network.evaluate(shape, stones) + REPLY_COST * extra,
            None => {
                let stones_to_move = shape.movable(stones.passed()).len() as i32;
                PLAIN_REPLY_COST * extra - PLAIN_STONE_GAIN * stones_to_move
            }
        }
    }
}
