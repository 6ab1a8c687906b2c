//! Backpropagation: how one sample would change a model.
//!
//! Every sum is taken in a fixed order, so any processor gives the same bits.

use konane::training::{CHANNELS, Features, LEAST, MOST, ONE, SLOPE, UNITS};

use super::model::Model;

type Channels<const BANKS: usize> = [[f32; CHANNELS]; BANKS];

/// The engine holds a channel's sum in a byte. One that comes near its ends is pulled back.
const NEAR_THE_ENDS: [f32; 2] = [0.8 * LEAST as f32 / ONE as f32, 0.8 * MOST as f32 / ONE as f32];

/// The length of a step.
#[derive(Clone, Copy)]
pub struct Rates {
    /// As a multiple of the gradient.
    pub rows: f32,
    /// As a multiple of that.
    pub head: f32,
    /// As a multiple of how far a sum is out.
    pub pull: f32,
    /// The step of a channel or unit that is off, which keeps it from staying off for ever.
    pub revival: f32,
}

pub struct Step<const BANKS: usize, const OUTPUTS: usize> {
    pub features: Features,
    inputs: [Channels<BANKS>; 2],
    units: [f32; UNITS],
    by_output: [f32; OUTPUTS],
    by_unit: [f32; UNITS],
    /// The sums of each reading on the way forward, and then their steps.
    by_reading: Vec<Channels<BANKS>>,
}

impl<const BANKS: usize, const OUTPUTS: usize> Step<BANKS, OUTPUTS> {
    const SLOPE: f32 = SLOPE as f32 / ONE as f32;

    pub fn new() -> Self {
        Self {
            features: Features::default(),
            inputs: [[[0.0; _]; _]; _],
            units: [0.0; _],
            by_output: [0.0; _],
            by_unit: [0.0; _],
            by_reading: Vec::new(),
        }
    }

    pub fn gain(&self) -> f32 {
        self.features.gain as f32 / 256.0
    }

    fn share(&self) -> f32 {
        8.0 / self.features.readings.len() as f32
    }

    /// The head's weights for the inputs, and its other lines.
    #[inline(always)]
    fn head<'m>(
        &self,
        model: &'m Model<BANKS, OUTPUTS>,
    ) -> (&'m [[Channels<BANKS>; 2]], &'m [[[f32; UNITS]; 2]]) {
        let head = &model.0[self.head_range()];
        let (weights, rest) = head.split_at(UNITS * Model::<BANKS, OUTPUTS>::INPUTS);
        (weights.as_chunks().0.as_chunks().0.as_chunks().0, rest.as_chunks().0.as_chunks().0)
    }

    #[inline(always)]
    fn head_range(&self) -> std::ops::Range<usize> {
        let len = Model::<BANKS, OUTPUTS>::HEAD;
        let start = Model::<BANKS, OUTPUTS>::TABLE + self.features.head * len;
        start..start + len
    }

    /// The model's outputs for the features.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model<BANKS, OUTPUTS>) -> [f32; OUTPUTS] {
        let (rows, share) = (model.0.as_chunks().0.as_chunks().0, self.share());
        self.inputs = [[[0.0; _]; _]; _];
        self.by_reading.clear();
        for (reading, side) in &self.features.readings {
            let mut sum = [[0.0; _]; _];
            for &row in reading {
                add(&mut sum, &rows[usize::from(row)], 1.0);
            }
            self.by_reading.push(sum);
            for sum in sum.as_flattened_mut() {
                *sum = if *sum > 0.0 { *sum * (*sum + Self::SLOPE) } else { 0.0 };
            }
            add(&mut self.inputs[*side], &sum, share);
        }
        let ((weights, lines), mut outputs) = (self.head(model), [0.0; OUTPUTS]);
        for unit in 0..UNITS {
            self.units[unit] = (lines[0][1][unit] + dot(&weights[unit], &self.inputs)).max(0.0);
            for (output, [line, _]) in outputs.iter_mut().zip(lines) {
                *output += self.units[unit] * line[unit];
            }
        }
        outputs.map(|output| self.gain() * output)
    }

    /// Finds the step, given by how much each output should rise.
    #[inline(always)]
    pub fn backward(
        &mut self,
        model: &Model<BANKS, OUTPUTS>,
        errors: [f32; OUTPUTS],
        rates: Rates,
    ) {
        let ((weights, lines), share) = (self.head(model), self.share());
        let (rate, mut by_input) = (rates.rows * self.gain(), [[[0.0; _]; _]; 2]);
        self.by_output = errors.map(|error| rates.head * rate * error);
        for unit in 0..UNITS {
            let terms =
                errors.iter().zip(lines).map(|(error, [line, _])| rate * error * line[unit]);
            let step = if self.units[unit] > 0.0 { terms.sum() } else { rates.revival };
            self.by_unit[unit] = rates.head * step;
            for side in 0..2 {
                add(&mut by_input[side], &weights[unit][side], step);
            }
        }
        for ((_, side), sums) in self.features.readings.iter().zip(&mut self.by_reading) {
            let mut steps: Channels<BANKS> = by_input[*side];
            for (step, &sum) in steps.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                let excess = sum - sum.clamp(NEAR_THE_ENDS[0], NEAR_THE_ENDS[1]);
                *step = if sum > 0.0 {
                    *step * (share * (2.0 * sum + Self::SLOPE))
                } else {
                    rates.revival
                };
                *step -= rates.pull * excess;
            }
            *sums = steps;
        }
    }

    #[inline(always)]
    pub fn add_to(&self, model: &mut Model<BANKS, OUTPUTS>) {
        let rows = model.0.as_chunks_mut().0.as_chunks_mut().0;
        for ((reading, _), step) in self.features.readings.iter().zip(&self.by_reading) {
            for &row in reading {
                add(&mut rows[usize::from(row)], step, 1.0);
            }
        }
        let head = &mut model.0[self.head_range()];
        let (weights, rest) = head.split_at_mut(UNITS * Model::<BANKS, OUTPUTS>::INPUTS);
        let weights = weights.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut::<2>().0;
        let lines = rest.as_chunks_mut::<UNITS>().0.as_chunks_mut::<2>().0;
        for unit in 0..UNITS {
            lines[0][1][unit] += self.by_unit[unit];
            for ([line, _], step) in lines.iter_mut().zip(self.by_output) {
                line[unit] += step * self.units[unit];
            }
            for (weights, inputs) in weights[unit].iter_mut().zip(&self.inputs) {
                add(weights, inputs, self.by_unit[unit]);
            }
        }
    }
}

#[inline(always)]
fn add<const BANKS: usize>(total: &mut Channels<BANKS>, more: &Channels<BANKS>, times: f32) {
    for bank in 0..BANKS {
        let (mut sum, more) = (total[bank], more[bank]);
        for channel in 0..CHANNELS {
            sum[channel] += more[channel] * times;
        }
        total[bank] = sum;
    }
}

/// Adds in an order that vector instructions can follow.
#[inline(always)]
fn dot<const BANKS: usize>([a, b]: &[Channels<BANKS>; 2], [c, d]: &[Channels<BANKS>; 2]) -> f32 {
    let mut terms = [0.0; CHANNELS];
    for bank in 0..BANKS {
        for channel in 0..CHANNELS {
            terms[channel] +=
                a[bank][channel] * c[bank][channel] + b[bank][channel] * d[bank][channel];
        }
    }
    for half in [16, 8, 4] {
        for channel in 0..half {
            terms[channel] += terms[half + channel];
        }
    }
    (terms[0] + terms[2]) + (terms[1] + terms[3])
}
