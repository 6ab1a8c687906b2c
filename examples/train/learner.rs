//! Fits the model to samples, with the Adam method.

use rand::RngExt;
use rayon::prelude::*;

use crate::model::{Model, PARAMETERS, add};
use crate::sample::Sample;

/// A batch is split the same way on any number of cores, so the result is the same too.
const SHARDS: usize = 4;
const SHARD: usize = 1024;
pub const BATCH: usize = SHARDS * SHARD;

pub struct Learner {
    exact: Box<Model>,
    mean: Box<Model>,
    mean_square: Box<Model>,
    /// Gradients are taken here, so that training makes up for the rounding.
    pub rounded: Box<Model>,
    gradients: [Box<Model>; SHARDS],
}

impl Learner {
    pub const BYTES: usize = 3 * 4 * PARAMETERS;

    pub fn new(exact: Box<Model>) -> Self {
        let [mean, mean_square, rounded] = std::array::from_fn(|_| Model::zero());
        let gradients = std::array::from_fn(|_| Model::zero());
        let mut learner = Self { exact, mean, mean_square, rounded, gradients };
        learner.exact.round_into(&mut learner.rounded);
        learner
    }

    /// Learns from one random batch, and returns its mean squared error.
    pub fn step(&mut self, samples: &[Vec<Sample>], rate: f32, seed: [u64; 3]) -> f32 {
        let shards = self.gradients.par_iter_mut().enumerate().map(|(shard, gradient)| {
            let mut rng = crate::rng(seed, 1 + shard as u64);
            let draw = |_| {
                let round = &samples[rng.random_range(0..samples.len())];
                (&round[rng.random_range(0..round.len())], rng.random_range(0..8))
            };
            // Drawing first and copying next lets the cache misses overlap.
            let drawn: Vec<(&Sample, u32)> = (0..SHARD).map(draw).collect();
            let drawn: Vec<(Sample, u32)> =
                drawn.into_iter().map(|(sample, image)| (*sample, image)).collect();
            gradient.0.fill(0.0);
            let learn = |(sample, image): (Sample, u32)| {
                self.rounded.learn(sample.inputs(image), sample.chance(), gradient)
            };
            drawn.into_iter().map(learn).sum()
        });
        let errors: Vec<f32> = shards.collect();

        let [total, others @ ..] = &mut self.gradients;
        others.iter().for_each(|other| add(&mut total.0, &other.0, 1.0));
        for i in 0..PARAMETERS {
            let slope = total.0[i] / BATCH as f32;
            // The tiny terms keep unused weights' averages from becoming subnormal, which is slow.
            self.mean.0[i] += 0.1 * (slope + 1e-20 - self.mean.0[i]);
            self.mean_square.0[i] += 0.005 * (slope * slope + 1e-20 - self.mean_square.0[i]);
            let step = self.mean.0[i] / (self.mean_square.0[i].sqrt() + 1e-8);
            self.exact.0[i] -= rate * (step + 0.01 * self.exact.0[i]);
        }
        self.exact.round_into(&mut self.rounded);
        errors.iter().sum::<f32>() / BATCH as f32
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            [&self.exact, &self.mean, &self.mean_square].into_iter().flat_map(|model| &model.0);
        numbers.flat_map(|number| number.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
        let [exact, mean, mean_square] = std::array::from_fn(|_| {
            let mut model = Model::zero();
            model.0.iter_mut().zip(&mut numbers).for_each(|(place, number)| *place = number);
            model
        });
        Self { mean, mean_square, ..Self::new(exact) }
    }
}
