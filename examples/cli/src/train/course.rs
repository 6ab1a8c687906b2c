//! What sets the training of one kind of network apart.

use konane::training::Bits;
use rand_chacha::ChaCha8Rng;

use super::model::Model;
use super::sample::Sample;

pub trait Course<const BANKS: usize, const OUTPUTS: usize>: Sync {
    type Board: Bits;

    /// Plays one game of a round with some weights, and gives its samples.
    fn game(
        &self,
        weights: &[u8],
        round: u64,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Sample<Self::Board, OUTPUTS>>;

    /// Learning draws on the rounds from this one on: earlier labels came from a weaker network.
    fn oldest_round(&self, played: u64) -> u64;

    /// Learns from a batch, and returns the sum of the first output's squared errors.
    fn learn(
        &mut self,
        model: &mut Model<BANKS, OUTPUTS>,
        batch: &[Sample<Self::Board, OUTPUTS>],
        rate: f32,
    ) -> f32;

    /// What it keeps from one batch to the next.
    fn memory(&mut self) -> &mut [f32] {
        &mut []
    }
}
