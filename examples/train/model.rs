//! The network in real numbers: its gradient descent, and its rounding to the engine's integers.

use std::array::from_fn;

use konane::training::{BYTES, CHANNELS, HEADS, INPUTS, ROWS, Scorer, Stones, UNITS, Weights};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

const HEAD: usize = (INPUTS + 1) * UNITS;
/// The last two rows stay zero.
const LEARNED_ROWS: usize = ROWS - 2;

/// The heads and then the rows, in the engine's order.
pub struct Model(pub Vec<f32>);

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Model {
    pub const PARAMETERS: usize = HEADS * HEAD + ROWS * CHANNELS;

    /// Rows of zeros. The heads start alike, so that they ask the same of the rows.
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut head: Vec<f32> = (0..HEAD).map(|_| rng.random_range(-0.5..0.5)).collect();
        (head[0], head[INPUTS * UNITS]) = (1.0, 1.0);
        Self([head.repeat(HEADS), vec![0.0; ROWS * CHANNELS]].concat())
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let (heads, rows) = weights.0.split_at(2 * HEADS * HEAD);
        let heads =
            heads.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 1024.0);
        Self(heads.chain(rows.iter().map(|&byte| f32::from(byte as i8) / 256.0)).collect())
    }

    pub fn to_weights(&self) -> Box<Weights> {
        let (heads, rows) = self.0.split_at(HEADS * HEAD);
        let heads = heads
            .iter()
            .flat_map(|weight| ((weight.clamp(-8.0, 8.0) * 1024.0).round() as i16).to_le_bytes());
        let bytes: Vec<u8> =
            heads.chain(rows.iter().map(|weight| (weight * 256.0).round() as i8 as u8)).collect();
        Box::new(Weights(<[u8; BYTES]>::try_from(bytes).expect("the layout is the engine's")))
    }

    /// Takes one step towards a label, and returns the error. `link` turns an output into a label.
    /// The head learns at `head_rate` times the rate.
    pub fn learn(
        &mut self,
        scorer: &Scorer<'_>,
        stones: Stones,
        label: f32,
        link: fn(f32) -> f32,
        [rate, head_rate]: [f32; 2],
    ) -> f32 {
        let (heads, rows) = self.0.split_at_mut(HEADS * HEAD);
        let rows = rows.as_chunks_mut::<CHANNELS>().0;
        let (mut seen, mut len) = ([0; 128], 0);
        let (counts, head) = scorer.inputs(stones, |row| {
            seen[len % 128] = row;
            len += usize::from(row < LEARNED_ROWS);
        });
        let (mut sums, seen) = ([0.0; CHANNELS], &seen[..len]);
        seen.iter().for_each(|&row| add(&mut sums, &rows[row], 1.0));
        let ([a, b, c, d], [e, f, g, h]) = (sums, counts.map(|count| count as f32 / 256.0));
        let inputs = [a, b, c, d, e, f, g, h, 1.0];

        let head = heads[head * HEAD..][..HEAD].as_chunks_mut::<UNITS>().0;
        let (outputs, weights) = head.split_last_mut().expect("a head has rows");
        let mut units = [0.0; UNITS];
        weights.iter().zip(inputs).for_each(|(weights, input)| add(&mut units, weights, input));
        units[1..].iter_mut().for_each(|unit| *unit = unit.max(0.0));
        let error = label - link(dot(&units, outputs));

        let is_live = |unit| unit == 0 || units[unit] > 0.0;
        let by_unit =
            from_fn(|unit| if is_live(unit) { rate * error * outputs[unit] } else { 0.0 });
        let by_sum = from_fn(|channel| dot(&weights[channel], &by_unit));
        add(outputs, &units, head_rate * rate * error);
        weights
            .iter_mut()
            .zip(inputs)
            .for_each(|(weights, input)| add(weights, &by_unit, head_rate * input));
        seen.iter().for_each(|&row| add(&mut rows[row], &by_sum, 1.0));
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

/// Adds in halves, an order that is fixed and that vector instructions can follow.
#[inline(always)]
fn dot(a: &[f32; UNITS], b: &[f32; UNITS]) -> f32 {
    let mut terms: [f32; UNITS] = from_fn(|i| a[i] * b[i]);
    for half in [8, 4, 2, 1] {
        for i in 0..half {
            terms[i] += terms[half + i];
        }
    }
    terms[0]
}
