//! The proof numbers of df-pn's leaves: a guess at the nodes that it takes to prove that the mover loses.

use super::cost::{Cost, DOUBLING, exp};
use super::networks::{Networks, Width, noise};
use crate::cpu::Cpu;
use crate::engine::evaluation::Evaluator;
use crate::engine::evaluation::network::TRAINED;
use crate::engine::prover::difficulty;
use crate::engine::table::EvalCache;
use crate::rules::bitboard::{Bits, Shape, State, Stones};

/// Without the solver's networks, the `difficulty` is the logarithm, and this much of a score would
/// double that: of the trained evaluation, or of a count of moves. These and the next two were tuned
/// on endgames of 10×10 and 12×6, and of 8×8 with a blocked cell.
const DECISIVE_SCORE: i32 = 2500;
const DECISIVE_COUNT: i32 = 400;

/// However many stones touch, a mover with few jumps may be blocked at once, and it is cheap to look.
const DOUBLINGS_A_JUMP: u32 = 2;

/// The prover has little to order its moves by there, and is best left only small parts.
const UNORDERED: i32 = 3 * DOUBLING;

/// The guesses for positions that follow from one root.
pub enum Heuristic<'a> {
    Networks(Networks),
    /// With a seed.
    Score(Evaluator<'a>, u64),
}

impl<'a> Heuristic<'a> {
    pub fn new<B: Bits>(root: &State<B>, cache: EvalCache<'a>, seed: u64) -> Self {
        match Networks::new(root, seed) {
            Some(networks) => Self::Networks(networks),
            None => Self::Score(Evaluator::new(root, Some(&TRAINED), Cpu::detect(), cache), seed),
        }
    }

    /// The mover must have a jump.
    #[inline]
    pub fn loss<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> Cost {
        let log = match self {
            Self::Networks(networks) => networks.log(shape, stones, Width::Wide),
            Self::Score(evaluator, seed) => {
                let is_trained = !matches!(evaluator, Evaluator::General);
                let decisive = if is_trained { DECISIVE_SCORE } else { DECISIVE_COUNT };
                let score = evaluator.score(shape, stones).clamp(-decisive / 2, decisive);
                let most = (DOUBLINGS_A_JUMP * shape.count_first_jumps(stones)).min(u64::BITS);
                let even = difficulty(shape, stones).min(most) as i32 * DOUBLING;
                UNORDERED + even + even * score / decisive + noise(*seed, stones)
            }
        };
        Cost::new(exp(log), exp(log))
    }
}
