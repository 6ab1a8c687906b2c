//! The evaluation learns from self-play, by stochastic gradient descent.

use konane::Size;
use konane::training::{Bits, vectorised};
use rand_chacha::ChaCha8Rng;

use super::course::Course;
use super::model::Model;
use super::plan::Plan;
use super::sample::Sample;
use super::self_play;
use super::step::{Rates, Step};

/// A head is used by far more samples than a row is, so it learns this much more slowly.
const HEAD_RATE: f32 = 0.03;
const PULL: f32 = 0.01;

pub struct Evaluation<'a, B> {
    pub plan: &'a Plan,
    pub board: fn(&mut ChaCha8Rng) -> Size,
    pub bits: std::marker::PhantomData<B>,
}

impl<B: Bits> Course<1, 1> for Evaluation<'_, B> {
    type Board = B;

    fn game(&self, weights: &[u8], round: u64, rng: &mut ChaCha8Rng) -> Vec<Sample<B, 1>> {
        self_play::game(weights, (self.board)(rng), self.plan.reach(round), rng)
    }

    fn oldest_round(&self, played: u64) -> u64 {
        played / 2
    }

    fn learn(&mut self, model: &mut Model<1, 1>, batch: &[Sample<B, 1>], rate: f32) -> f32 {
        let (mut step, mut total) = (Step::new(), 0.0);
        for sample in batch {
            sample.show(&mut step.features);
            let (subject, [label]) = (self_play::subject(sample.size()), sample.labels());
            let rows = rate * (subject.weight)(sample.fullness(), step.gain());
            vectorised(
                #[inline(always)]
                || {
                    let error = label - (subject.link)(step.forward(model)[0]);
                    step.backward(
                        model,
                        [error],
                        Rates { rows, head: HEAD_RATE, pull: PULL, revival: 0.0 },
                    );
                    step.add_to(model);
                    total += error * error;
                },
            );
        }
        total
    }
}
