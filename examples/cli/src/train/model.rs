//! The network in real numbers, and its rounding to the engine's integers.

use konane::training::{CHANNELS, HEADS, ONE, ROWS, UNITS, bytes, row_places};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::aligned::Aligned;

/// What stands for 1 in a head.
const HEAD_ONE: f32 = 1024.0;

/// Makes bytes of a word's signed digits, or the reverse.
const HALVES: u64 = u64::from_le_bytes([128; 8]);

/// The rows and then the heads.
pub struct Model<const BANKS: usize, const OUTPUTS: usize>(pub Aligned<f32>);

impl<const BANKS: usize, const OUTPUTS: usize> Model<BANKS, OUTPUTS> {
    pub const INPUTS: usize = 2 * BANKS * CHANNELS;
    pub const TABLE: usize = ROWS * BANKS * CHANNELS;
    /// Each unit's weight for every input. Then two lines for each output: every unit's weight in it,
    /// and every unit's bias after the first output or nothing after another.
    pub const HEAD: usize = UNITS * (Self::INPUTS + 2 * OUTPUTS);
    pub const PARAMETERS: usize = Self::TABLE + HEADS * Self::HEAD;

    pub fn new(parameters: impl IntoIterator<Item = f32>) -> Self {
        Self(Aligned::new(Self::PARAMETERS, parameters))
    }

    /// The heads start alike, so that they ask the same of the rows.
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut draw = |len: usize, most: f32| -> Vec<f32> {
            (0..len).map(|_| rng.random_range(-most..most)).collect()
        };
        let inputs = draw(UNITS * Self::INPUTS, 0.2 / (BANKS as f32).sqrt());
        let head = [inputs, draw(2 * OUTPUTS * UNITS, 0.4)].concat();
        Self::new([draw(Self::TABLE, 0.02), head.repeat(HEADS)].concat())
    }

    /// `None` if they are another network's.
    pub fn from_weights(weights: &[u8]) -> Option<Self> {
        let (rows, heads) =
            (weights.len() == bytes(BANKS, OUTPUTS)).then(|| weights.split_at(Self::TABLE))?;
        let digits = |&word| (u64::from_le_bytes(word).wrapping_add(HALVES) ^ HALVES).to_le_bytes();
        let mut model = Self::new([]);
        for (place, row) in row_places().zip(rows.chunks(BANKS * CHANNELS)) {
            let digits = row.as_chunks().0.iter().flat_map(digits);
            for (weight, digit) in model.0[place * BANKS * CHANNELS..].iter_mut().zip(digits) {
                *weight = f32::from(digit as i8) / f32::from(ONE);
            }
        }
        for (place, &bytes) in Self::head_places().zip(heads.as_chunks().0) {
            model.0[place] = f32::from(i16::from_le_bytes(bytes)) / HEAD_ONE;
        }
        Some(model)
    }

    pub fn weights(&self) -> Aligned<u8> {
        let word = |digits: &[f32; 8]| {
            let digits = digits.map(|digit| (digit * f32::from(ONE)).round() as i8 as u8);
            (u64::from_le_bytes(digits) ^ HALVES).wrapping_sub(HALVES).to_le_bytes()
        };
        let row =
            |place: usize| self.0[place * BANKS * CHANNELS..][..BANKS * CHANNELS].as_chunks().0;
        let rows = row_places().flat_map(row).flat_map(word);
        let heads = Self::head_places().flat_map(|place| {
            ((self.0[place].clamp(-8.0, 8.0) * HEAD_ONE).round() as i16).to_le_bytes()
        });
        Aligned::new(bytes(BANKS, OUTPUTS), rows.chain(heads))
    }

    /// For each of the engine's head weights, its place in the model. The engine interleaves two lines.
    fn head_places() -> impl Iterator<Item = usize> {
        (0..HEADS * Self::HEAD).map(|place| {
            let (head, unit) = (place - place % Self::HEAD, place / 2 % UNITS);
            let line = place % Self::HEAD / (2 * UNITS) * 2 + place % 2;
            let within =
                if line < Self::INPUTS { unit * Self::INPUTS + line } else { line * UNITS + unit };
            Self::TABLE + head + within
        })
    }
}
