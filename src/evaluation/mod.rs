//! Guesses who is winning, without looking ahead.

mod counting;
pub(crate) mod network;

use crate::cpu::Cpu;
use crate::rules::bits::Bits;
use crate::rules::shape::{Shape, Stones};
use crate::rules::state::State;
use crate::score::{MAX_ESTIMATE, WIN};
use crate::table::Memo;
pub(crate) use counting::MOBILITY_POINT;
use network::{Network, Weights};

/// An evaluation at work on one board.
#[expect(clippy::large_enum_variant, reason = "there is one to a thread, and no heap")]
pub(crate) enum Judge<'a> {
    Mobility,
    General,
    Network(Network<'a>),
}

impl<'a> Judge<'a> {
    /// With weights, the best evaluation for positions that follow from this one. Without, mobility.
    pub fn new<B: Bits>(
        state: &State<B>,
        weights: Option<&'a Weights>,
        cpu: Cpu,
        memo: Memo<'a>,
    ) -> Self {
        let Some(weights) = weights else { return Self::Mobility };
        let size = state.shape.size;
        let fits = [size.width(), size.height()].iter().all(|side| (4..=8).contains(side));
        if fits && state.own_colour().is_some() && !state.has_blocked_cells() {
            Self::Network(Network::new(weights, cpu, state.shape.open.words()[0], memo))
        } else {
            Self::General
        }
    }

    /// Prepares to [`score`](Self::score) the positions one jump after this one.
    #[inline(always)]
    pub fn expect_children_of<B: Bits>(&mut self, stones: Stones<B>) {
        if let (1, Self::Network(network)) = (B::WORDS, self) {
            network.focus(first_word(stones));
        }
    }

    /// The score for the player to move, which is `-WIN` if they have no jump.
    #[inline(always)]
    pub fn score<B: Bits>(&mut self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        if !shape.can_jump(stones) {
            return -WIN;
        }
        let estimate = match self {
            Self::Mobility => counting::mobility(shape, stones),
            Self::General => counting::general(shape, stones),
            Self::Network(network) => network.evaluate(first_word(stones)),
        };
        estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The [`score`](Self::score) of a position on its own.
    pub fn score_alone<B: Bits>(&mut self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        self.expect_children_of(stones);
        self.score(shape, stones)
    }
}

#[inline(always)]
fn first_word<B: Bits>(stones: Stones<B>) -> Stones<u64> {
    Stones { own: stones.own.words()[0], foe: stones.foe.words()[0] }
}
