//! The network in real numbers: its gradient, and its rounding to the engine's integers.

use konane::training::{BYTES, HEADS, HIDDEN, PLANES, SUMS, Weights};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

const PRODUCTS: usize = SUMS / 2;
const INPUTS: usize = 64 * PLANES;
/// A row for each input, then the biases.
const FIRST_LAYER: usize = (INPUTS + 1) * SUMS;
/// A row of `HIDDEN` for each product, then the biases, the output's weights, and its bias.
const HEAD: usize = (PRODUCTS + 3) * HIDDEN;
pub const PARAMETERS: usize = FIRST_LAYER + HEADS * HEAD;

/// A number for each parameter: its value, its gradient or one of its averages.
#[derive(Clone)]
#[repr(align(64))]
pub struct Model(pub [f32; PARAMETERS]);

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// How a parameter is stored: what it is multiplied by, and the most that this may give.
fn format(parameter: usize) -> (f32, f32) {
    match parameter.checked_sub(FIRST_LAYER).map(|within| within % HEAD / HIDDEN) {
        None if parameter < INPUTS * SUMS => (128.0, 127.0),
        None => (128.0, 1024.0),
        Some(..PRODUCTS) => (64.0, 127.0),
        Some(PRODUCTS) => (8192.0, 65536.0),
        Some(row) if row == PRODUCTS + 1 => (256.0, 4096.0),
        Some(_) => (32768.0, 262144.0),
    }
}

impl Model {
    pub fn zero() -> Box<Self> {
        Box::new(Self([0.0; PARAMETERS]))
    }

    /// Small random weights. The heads start alike, so that they ask the same of the first layer.
    pub fn random(rng: &mut ChaCha8Rng) -> Box<Self> {
        let mut model = Self::zero();
        let (first, heads) = model.0.split_at_mut(FIRST_LAYER);
        first.fill_with(|| rng.random_range(-0.06..0.06));
        first[INPUTS * SUMS..].fill(0.25);
        let head: Vec<f32> = (0..HEAD).map(|_| rng.random_range(-0.2..0.2)).collect();
        heads.copy_from_slice(&head.repeat(HEADS));
        model
    }

    /// Brings each weight within its range, and writes it to `rounded` as the engine will see it.
    pub fn round_into(&mut self, rounded: &mut Self) {
        let rows = self.0.chunks_exact_mut(HIDDEN).zip(rounded.0.chunks_exact_mut(HIDDEN));
        for (row, (exact, rounded)) in rows.enumerate() {
            let (scale, most) = format(row * HIDDEN);
            for (exact, rounded) in exact.iter_mut().zip(rounded) {
                *exact = exact.clamp(-most / scale, most / scale);
                *rounded = (*exact * scale).round_ties_even() / scale;
            }
        }
    }

    /// The weights in the engine's layout. They must have been rounded.
    pub fn to_weights(&self) -> Box<Weights> {
        let mut bytes = Vec::with_capacity(BYTES);
        let mut put = |parameter: usize, width: usize| {
            let whole = (self.0[parameter] * format(parameter).0) as i32;
            bytes.extend(i64::from(whole).to_le_bytes().into_iter().chain([0; 56]).take(width));
        };
        (0..INPUTS * SUMS).for_each(|parameter| put(parameter, 1));
        (INPUTS * SUMS..FIRST_LAYER).for_each(|parameter| put(parameter, 2));
        for head in (FIRST_LAYER..PARAMETERS).step_by(HEAD) {
            let at = |row: usize, unit: usize| head + row * HIDDEN + unit;
            for four in (0..PRODUCTS).step_by(4) {
                (0..4 * HIDDEN).for_each(|i| put(at(four + i % 4, i / 4), 1));
            }
            (0..HIDDEN).for_each(|unit| put(at(PRODUCTS, unit), 4));
            (0..HIDDEN).for_each(|unit| put(at(PRODUCTS + 1, unit), 2));
            put(at(PRODUCTS + 2, 0), 64);
        }
        Box::new(Weights(bytes.try_into().expect("the layout is the engine's")))
    }

    /// Adds the gradient of one position's cross-entropy to `gradient`, and returns the squared
    /// error of the predicted chance.
    pub fn learn(
        &self,
        (planes, head): ([u64; PLANES], usize),
        label: f32,
        gradient: &mut Self,
    ) -> f32 {
        let mut active = [INPUTS; INPUTS + 1];
        let mut len = 1;
        for (plane, mut bits) in planes.into_iter().enumerate() {
            while bits != 0 {
                active[len] = 64 * plane + bits.trailing_zeros() as usize;
                (len, bits) = (len + 1, bits & (bits - 1));
            }
        }
        let rows = self.0[..FIRST_LAYER].as_chunks::<SUMS>().0;
        let mut sums = [0.0; SUMS];
        for &input in &active[..len] {
            add(&mut sums, &rows[input], 1.0);
        }
        let clipped = sums.map(|sum| sum.clamp(0.0, 1.0));
        let products: [f32; PRODUCTS] = std::array::from_fn(|i| clipped[i] * clipped[PRODUCTS + i]);

        let head = FIRST_LAYER + head * HEAD..FIRST_LAYER + (head + 1) * HEAD;
        let mut slopes = [0.0; PRODUCTS];
        let error =
            learn_head(&self.0[head.clone()], &products, label, &mut gradient.0[head], &mut slopes);

        let mut by_sum = [0.0; SUMS];
        for (i, &slope) in slopes.iter().enumerate() {
            let (a, b) = (clipped[i], clipped[PRODUCTS + i]);
            by_sum[i] = if a < 1.0 { slope * b } else { 0.0 };
            by_sum[PRODUCTS + i] = if b < 1.0 { slope * a } else { 0.0 };
        }
        let rows = gradient.0[..FIRST_LAYER].as_chunks_mut::<SUMS>().0;
        for &input in &active[..len] {
            add(&mut rows[input], &by_sum, 1.0);
        }
        error * error
    }
}

/// Runs a head forwards and backwards. It returns the error, and sets the slope of the loss for
/// each product that isn't zero.
fn learn_head(
    head: &[f32],
    products: &[f32; PRODUCTS],
    label: f32,
    gradient: &mut [f32],
    slopes: &mut [f32; PRODUCTS],
) -> f32 {
    let (rows, gradient) = (head.as_chunks::<HIDDEN>().0, gradient.as_chunks_mut::<HIDDEN>().0);
    let (mut live, mut len) = ([0; PRODUCTS], 0);
    for (i, &product) in products.iter().enumerate() {
        live[len % PRODUCTS] = i;
        len += usize::from(product > 0.0);
    }
    let mut units = rows[PRODUCTS];
    for &i in &live[..len] {
        add(&mut units, &rows[i], products[i]);
    }
    let units = units.map(|unit| unit.clamp(0.0, 8.0));
    let outputs = &rows[PRODUCTS + 1];
    let error = chance(dot(&units, outputs) + rows[PRODUCTS + 2][0]) - label;

    let by_unit: [f32; HIDDEN] = std::array::from_fn(|j| {
        if units[j] > 0.0 && units[j] < 8.0 { error * outputs[j] } else { 0.0 }
    });
    gradient[PRODUCTS + 2][0] += error;
    add(&mut gradient[PRODUCTS + 1], &units, error);
    add(&mut gradient[PRODUCTS], &by_unit, 1.0);
    for &i in &live[..len] {
        add(&mut gradient[i], &by_unit, products[i]);
        slopes[i] = dot(&rows[i], &by_unit);
    }
    error
}

#[inline(always)]
pub fn add<const N: usize>(total: &mut [f32; N], more: &[f32; N], times: f32) {
    for (total, more) in total.iter_mut().zip(more) {
        *total += more * times;
    }
}

/// Adds in halves, an order that is fixed and that vector instructions can follow.
#[inline(always)]
fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let mut terms: [f32; HIDDEN] = std::array::from_fn(|i| a[i] * b[i]);
    for half in [16, 8, 4, 2, 1] {
        for i in 0..half {
            terms[i] += terms[half + i];
        }
    }
    terms[0]
}
