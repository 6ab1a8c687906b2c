//! What the value search takes from the engine to spare itself work: an order of moves, and a bound.

use crate::cpu::Cpu;
use crate::engine::evaluation::network::{Network, TRAINED};
use crate::engine::prover::bounds;
use crate::rules::bitboard::{Bits, Shape, State, Stones};

/// Below this `difficulty`, a search is over before the network has paid for itself.
const LEAST_FOR_NETWORK: u32 = 6;

/// The network knows little of a game that a handicap makes even, so each reply adds much to its verdict.
/// It is asked about the moves that leave the fewest, and then one more, unless a move is cheap enough.
/// That takes less for each spare move of the other player's.
const REPLY_COST: i32 = 100;
const MOST_EXTRA_REPLIES: i32 = 1;
const CHEAP_ENOUGH: i32 = -780;
const SPARE_MOVE_COST: i32 = 300;
/// More than the network ever gives.
const UNASKED_COST: i32 = 1 << 17;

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
    network: Option<Network<'static>>,
    /// Whether stones keep to their colour of cell, which the bound relies on.
    is_chequered: bool,
}

impl Heuristics {
    pub fn new<B: Bits>(root: &State<B>, cpu: Cpu) -> Self {
        let (size, is_chequered) = (root.shape.size, root.own_colour().is_some());
        // The network takes blocked cells for empty ones, which is near enough for an order.
        let suits = is_chequered && size.is_within_8x8() && size.width().min(size.height()) >= 4;
        Self { network: suits.then(|| Network::new(&TRAINED.0, cpu, size)), is_chequered }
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

    /// Gives a cost to each child that isn't done, whose mover has at most `spare` free moves.
    #[inline(always)]
    pub fn rank<B: Bits>(
        &self,
        shape: &Shape<B>,
        children: &mut [Child<B>],
        spare: i32,
        difficulty: u32,
    ) {
        let mut fewest = i32::MAX;
        for child in children.iter_mut().filter(|child| child.cost != DONE) {
            let stones_to_move = shape.movable(child.stones.passed()).len() as i32;
            child.cost =
                UNASKED_COST + PLAIN_REPLY_COST * child.jumps - PLAIN_STONE_GAIN * stones_to_move;
            fewest = fewest.min(child.jumps);
        }
        let is_worth_it = B::WORDS == 1 && difficulty >= LEAST_FOR_NETWORK;
        let Some(network) = self.network.as_ref().filter(|_| is_worth_it) else { return };
        let mut least = i32::MAX;
        for extra in 0..=MOST_EXTRA_REPLIES {
            for child in children
                .iter_mut()
                .filter(|child| child.jumps - extra == fewest && child.cost != DONE)
            {
                child.cost = network.evaluate(shape, child.stones) + REPLY_COST * extra;
                least = least.min(child.cost);
            }
            if least <= CHEAP_ENOUGH - SPARE_MOVE_COST * spare {
                break;
            }
        }
    }
}
