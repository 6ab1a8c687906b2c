//! Chooses the evaluation that suits a board, and runs it.

#[cfg(feature = "alloc")]
use {super::incremental::Incremental, alloc::boxed::Box, core::cell::RefCell};

use super::counting;
use super::network::{self, Network, Weights};
use crate::cpu::Cpu;
use crate::engine::score::{MAX_ESTIMATE, Score, WIN, from_root};
use crate::engine::table::EvalCache;
use crate::rules::bitboard::{Bits, Shape, State, Stones, inline_up_to, with_state};
use crate::rules::{Phase, Position};

/// A way to judge a position without looking ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// The strongest. Where both sides of the board are 4 to 32 cells, none is blocked and the
    /// stones keep to their colour of cell, it is a trained network. Elsewhere it counts moves.
    Trained,
    /// Medium's: the stones that can jump plus the moves, less the other player's, times 32.
    Mobility,
}

impl Evaluation {
    /// The score for the player to move. It is proved only when the game is over.
    ///
    /// ```
    /// use konane::{Board, Evaluation, Score};
    ///
    /// let board: Board<5, 1> = "xo.o. b".parse()?;
    /// assert_eq!(Evaluation::Mobility.score(&board), Score::Estimate(3 * 32));
    /// # Ok::<(), konane::ParseError>(())
    /// ```
    #[inline]
    pub fn score(self, position: &impl Position) -> Score {
        Score::from_raw(with_state!(position, |state| self.raw_score(state)))
    }

    #[inline]
    fn raw_score<B: Bits>(self, state: &State<B>) -> i32 {
        if state.phase() != Phase::Jumps {
            // The evaluations know only jumps, so the removals are played out.
            let scores =
                state.move_set().map(|packed| -from_root(self.raw_score(&state.after(packed)), 1));
            return scores.max().unwrap_or(-WIN);
        }
        let Some(weights) = self.weights() else {
            return Evaluator::Mobility.score(&state.shape, state.stones);
        };
        Evaluator::new(state, Some(weights), Cpu::detect(), EvalCache::default())
            .score(&state.shape, state.stones)
    }

    #[inline]
    pub(crate) fn weights(self) -> Option<&'static Weights> {
        (self == Self::Trained).then_some(&network::TRAINED)
    }
}

/// An evaluation at work on one board.
pub enum Evaluator<'a> {
    Mobility,
    /// For more than 64 cells, where finding jumps costs more than counting them.
    MobilityByColour,
    General,
    Network(Network<'a>, EvalCache<'a>),
    /// For more than 64 cells, where the board itself needs a heap.
    #[cfg(feature = "alloc")]
    Incremental(Box<RefCell<Incremental<'a>>>),
}

impl<'a> Evaluator<'a> {
    /// With weights, the best evaluation for positions that follow from this one. Without, mobility.
    pub fn new<B: Bits>(
        state: &State<B>,
        weights: Option<&'a Weights>,
        cpu: Cpu,
        eval_cache: EvalCache<'a>,
    ) -> Self {
        match weights {
            None if B::WORDS > 1 && state.own_colour().is_some() => Self::MobilityByColour,
            None => Self::Mobility,
            Some(_) if !network::suits(state) => Self::General,
            // Named only here, so that a program with only a `Board` doesn't link the large weights.
            #[cfg(feature = "alloc")]
            Some(_) if const { B::WORDS > 1 } => {
                Self::trained(&super::incremental::LARGE.0, cpu, &state.shape, eval_cache)
            }
            Some(weights) => Self::trained(&weights.0, cpu, &state.shape, eval_cache),
        }
    }

    /// With just these weights, on a board that suits the network.
    pub fn trained<B: Bits>(
        weights: &'a [u8],
        cpu: Cpu,
        shape: &Shape<B>,
        eval_cache: EvalCache<'a>,
    ) -> Self {
        let network = Network::new(weights, cpu, shape.size);
        #[cfg(feature = "alloc")]
        if const { B::WORDS > 1 } {
            // A caller who has given little for a table has little to spare.
            let network = Incremental::new(network, eval_cache.bytes());
            return Self::Incremental(Box::new(RefCell::new(network)));
        }
        Self::Network(network, eval_cache)
    }

    /// The score for the player to move, which is `-WIN` if they have no jump.
    #[inline(always)]
    pub fn score<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        if const { B::WORDS == 2 } {
            // Counting bits is most of the work there, and has an instruction of its own.
            return Cpu::detect().run(
                #[inline(always)]
                || self.judge(shape, stones),
            );
        }
        inline_up_to!(1, B, self.judge(shape, stones))
    }

    #[inline(always)]
    fn judge<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        if !shape.can_jump(stones) {
            return -WIN;
        }
        let estimate = match self {
            Self::MobilityByColour if const { B::WORDS > 1 } => {
                counting::mobility_by_colour(shape, stones)
            }
            Self::Mobility | Self::MobilityByColour => counting::mobility(shape, stones),
            Self::General => counting::general(shape, stones),
            Self::Network(network, eval_cache) => {
                eval_cache.recall(stones, || network.evaluate(shape, stones))
            }
            #[cfg(feature = "alloc")]
            Self::Incremental(network) => {
                let own = usize::from(!stones.mover_is_on(shape.even));
                network.borrow_mut().evaluate(stones.all().words(), own)
            }
        };
        estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
