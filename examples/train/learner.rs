//! Fits the model to samples, by stochastic gradient descent.

use konane::Size;
use konane::training::{BYTES, Scorer, Weights};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::model::Model;
use crate::plan::Plan;
use crate::sample::Sample;

const BATCH: usize = 4096;

/// What the network is to learn.
#[derive(Clone, Copy)]
pub struct Subject {
    /// Turns an output into a label.
    pub link: fn(f32) -> f32,
    /// How much a sample counts, given the share of its cells that hold a stone.
    pub weight: fn(f32) -> f32,
}

/// Learns from random samples, and returns the root mean squared error.
pub fn learn(
    model: &mut Model,
    rounds: &[Vec<Sample>],
    plan: &Plan,
    round: u64,
    subject: Subject,
    rng: &mut ChaCha8Rng,
) -> f32 {
    // These only list a position's inputs, so their weights don't matter.
    let blank = Box::new(Weights([0; BYTES]));
    let size = |number: usize| Size::new(1 + number % 8, 1 + number / 8).expect("a side is 1 to 8");
    let scorers: Vec<Scorer<'_>> =
        (0..64).map(|number| Scorer::new(size(number), &blank, &mut [])).collect();

    let count = rounds.last().map_or(0, Vec::len) * usize::from(plan.reuse);
    let (batches, mut total) = (count.div_ceil(BATCH), 0.0);
    for batch in 0..batches {
        // Drawing first and copying next lets the cache misses overlap.
        let drawn: Vec<&Sample> =
            (0..BATCH).filter_map(|_| rounds.choose(rng)?.choose(rng)).collect();
        let drawn: Vec<Sample> = drawn.into_iter().copied().collect();
        let rate = plan.rate(round, batch as f32 / batches as f32);
        for sample in drawn {
            let (width, height, stones) = sample.image(rng.random_range(0..8));
            let scorer = &scorers[usize::from(width - 1 + 8 * (height - 1))];
            let fullness = stones.all().count_ones() as f32 / f32::from(width * height);
            let rate = rate * (subject.weight)(fullness);
            let error = model.learn(&scorer.sight(stones), sample.label(), subject.link, rate);
            total += f64::from(error).powi(2);
        }
        model.clamp();
    }
    (total / (batches * BATCH) as f64).sqrt() as f32
}
