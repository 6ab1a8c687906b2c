//! The solver's networks learn from walks down proofs, by Adam (Kingma and Ba, 2015).

use konane::training::vectorised;
use rand_chacha::ChaCha8Rng;

use super::course::Course;
use super::model::Model;
use super::proof_walk::{self, Guess, MOST_SIZE, SCALES};
use super::sample::Sample;
use super::self_play::chance;
use super::step::{Rates, Step};

const ROUNDS_KEPT: u64 = 4;

/// A larger error in a size counts as this, as in Huber's loss.
const MOST_ERROR: f32 = 1.5;
/// The size of a proof that surely doesn't exist counts for this much.
const LEAST_WEIGHT: f32 = 0.15;
/// How much the odds count beside the size.
const ODDS_WEIGHT: f32 = 3.0;
const GRADIENT: Rates = Rates { rows: 1.0, head: 1.0, pull: 0.3, revival: 0.0002 };

/// What Adam's two means keep at each batch.
const KEPT: [f32; 2] = [0.9, 0.998];
/// The second starts far too high, so that the first steps are short.
const FIRST_SQUARE: f32 = 1e5;
const EPSILON: f32 = 0.001;
const WEIGHT_DECAY: f32 = 0.02;
const HEAD_RATE: f32 = 0.3;
/// Stands for no gradient, so that the means never sink among the slow subnormal numbers.
const NOTHING: f32 = 1e-15;

pub struct Costs<const BANKS: usize> {
    gradient: Model<BANKS, 2>,
    /// The mean of each parameter's gradient, and then of its square.
    moments: Vec<f32>,
}

impl<const BANKS: usize> Costs<BANKS> {
    pub fn new() -> Self {
        let len = Model::<BANKS, 2>::PARAMETERS;
        let moments = [vec![0.0; len], vec![FIRST_SQUARE; len]].concat();
        Self { gradient: Model::new(std::iter::repeat(NOTHING)), moments }
    }

    /// Takes a step along the gradient, and forgets it.
    #[inline(always)]
    fn descend(&mut self, model: &mut Model<BANKS, 2>, rate: f32) {
        let (table, len) = (Model::<BANKS, 2>::TABLE, model.0.len());
        let (means, squares) = self.moments.split_at_mut(len);
        for (part, rate) in [(0..table, rate), (table..len, HEAD_RATE * rate)] {
            let pairs = model.0[part.clone()].iter_mut().zip(&mut self.gradient.0[part.clone()]);
            let moments = means[part.clone()].iter_mut().zip(&mut squares[part]);
            for ((weight, gradient), (mean, square)) in pairs.zip(moments) {
                *mean = KEPT[0] * *mean + (1.0 - KEPT[0]) * *gradient;
                *square = KEPT[1] * *square + (1.0 - KEPT[1]) * *gradient * *gradient;
                *weight += rate * (*mean / (square.sqrt() + EPSILON) - WEIGHT_DECAY * *weight);
                *gradient = NOTHING;
            }
        }
    }
}

impl<const BANKS: usize> Course<BANKS, 2> for Costs<BANKS> {
    type Board = u64;

    fn game(&self, weights: &[u8], _: u64, rng: &mut ChaCha8Rng) -> Vec<Sample<u64, 2>> {
        proof_walk::game::<BANKS>(weights, rng)
    }

    fn oldest_round(&self, played: u64) -> u64 {
        played.saturating_sub(ROUNDS_KEPT).max(played / 2)
    }

    fn learn(&mut self, model: &mut Model<BANKS, 2>, batch: &[Sample<u64, 2>], rate: f32) -> f32 {
        vectorised(
            #[inline(always)]
            || {
                let (mut step, mut total) = (Step::new(), 0.0);
                for sample in batch {
                    sample.show(&mut step.features);
                    let ([size, lost], guess) = (sample.labels(), Guess::new(step.forward(model)));
                    let weight = LEAST_WEIGHT + (1.0 - LEAST_WEIGHT) * (2.0 * lost).min(1.0);
                    let error = size * MOST_SIZE - guess.size;
                    let errors = [
                        SCALES[0] * weight * error.clamp(-MOST_ERROR, MOST_ERROR),
                        SCALES[1] * ODDS_WEIGHT * (lost - chance(guess.odds)),
                    ];
                    step.backward(model, errors, GRADIENT);
                    step.add_to(&mut self.gradient);
                    total += weight * error * error;
                }
                self.descend(model, rate);
                total
            },
        )
    }

    fn memory(&mut self) -> &mut [f32] {
        &mut self.moments
    }
}
