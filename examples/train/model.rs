//! The network in real numbers: its gradient descent, and its rounding to the engine's integers.

use std::array::from_fn;

use konane::training::{BYTES, CHANNELS, HEADS, INPUTS, ROWS, Sight, UNITS, Weights};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Each input's weight in every unit, every unit's weight in the output, and every unit's bias.
const HEAD: usize = (INPUTS + 2) * UNITS;

/// A head is used by far more samples than a row is, so it learns this much more slowly.
const HEAD_RATE: f32 = 0.15;

/// The heads and then the rows.
pub struct Model(pub Vec<f32>);

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// For each of the engine's head weights, its place in the model. The engine interleaves two lines.
fn head_places() -> impl Iterator<Item = usize> {
    (0..HEADS * HEAD).map(|i| i - i % (2 * UNITS) + i % 2 * UNITS + i / 2 % UNITS)
}

impl Model {
    pub const PARAMETERS: usize = HEADS * HEAD + ROWS * CHANNELS;

    /// Rows of zeros. The heads start alike, so that they ask the same of the rows.
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let head: Vec<f32> = (0..HEAD).map(|_| rng.random_range(-0.4..0.4)).collect();
        Self([head.repeat(HEADS), vec![0.0; ROWS * CHANNELS]].concat())
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let (heads, rows) = weights.0.split_at(2 * HEADS * HEAD);
        let mut model = vec![0.0; HEADS * HEAD];
        for (place, &bytes) in head_places().zip(heads.as_chunks().0) {
            model[place] = f32::from(i16::from_le_bytes(bytes)) / 1024.0;
        }
        model.extend(rows.iter().map(|&byte| f32::from(byte as i8) / 256.0));
        Self(model)
    }

    pub fn to_weights(&self) -> Box<Weights> {
        let heads = head_places()
            .flat_map(|i| ((self.0[i].clamp(-8.0, 8.0) * 1024.0).round() as i16).to_le_bytes());
        let rows = self.0[HEADS * HEAD..].iter().map(|weight| (weight * 256.0).round() as i8 as u8);
        let bytes: Vec<u8> = heads.chain(rows).collect();
        Box::new(Weights(<[u8; BYTES]>::try_from(bytes).expect("the layout is the engine's")))
    }

    /// Takes one step towards a label, and returns the error. `link` turns an output into a label.
    pub fn learn(&mut self, sight: &Sight, label: f32, link: fn(f32) -> f32, rate: f32) -> f32 {
        let (heads, rows) = self.0.split_at_mut(HEADS * HEAD);
        let rows = rows.as_chunks_mut::<CHANNELS>().0;
        let head = heads[sight.head * HEAD..][..HEAD].as_chunks_mut::<UNITS>().0;
        let [weights @ .., outputs, biases] = head else { unreachable!("a head has its lines") };

        let mut sums = [[0.0; CHANNELS]; 2];
        for pair in sight.rows() {
            (0..2).for_each(|colour| add(&mut sums[colour], &rows[pair[colour] as usize], 1.0));
        }
        let inputs = [sums[sight.own_colour], sums[sight.own_colour ^ 1]];
        let mut units = *biases;
        for (weights, &input) in weights.iter().zip(inputs.as_flattened()) {
            add(&mut units, weights, input);
        }
        units.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let error = label - link(dot(&units, outputs));

        let mut by_unit = *outputs;
        for (step, unit) in by_unit.iter_mut().zip(units) {
            *step *= if unit > 0.0 { rate * error } else { 0.0 };
        }
        add(outputs, &units, HEAD_RATE * rate * error);
        add(biases, &by_unit, HEAD_RATE);
        let mut by_input = [[0.0; CHANNELS]; 2];
        for (i, weights) in weights.iter_mut().enumerate() {
            by_input.as_flattened_mut()[i] = dot(weights, &by_unit);
            add(weights, &by_unit, HEAD_RATE * inputs.as_flattened()[i]);
        }
        let by_sum = [by_input[sight.own_colour], by_input[sight.own_colour ^ 1]];
        for pair in sight.rows() {
            (0..2).for_each(|colour| add(&mut rows[pair[colour] as usize], &by_sum[colour], 1.0));
        }
        // The row that fills gaps stays zero.
        rows[ROWS - 1] = [0.0; CHANNELS];
        error
    }

    /// Brings the rows within what a byte holds.
    pub fn clamp(&mut self) {
        self.0[HEADS * HEAD..].iter_mut().for_each(|weight| *weight = weight.clamp(-0.496, 0.496));
    }
}

#[inline(always)]
fn add<const N: usize>(total: &mut [f32; N], more: &[f32; N], times: f32) {
    *total = from_fn(|i| total[i] + more[i] * times);
}

/// Adds in an order that is fixed, and that vector instructions can follow.
#[inline(always)]
fn dot(a: &[f32; UNITS], b: &[f32; UNITS]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = from_fn(|i| sums[i] + a[i] * b[i]);
    }
    let sums: [f32; 4] = from_fn(|i| sums[i] + sums[4 + i]);
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}
