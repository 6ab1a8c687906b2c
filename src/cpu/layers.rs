//! The two layers of a network: their sizes, how their weights are laid out, and their arithmetic.
//!
//! It is written once, over arrays that the compiler turns into each processor's vectors.

use super::Cpu;

/// The units of the first layer come in banks of this many.
pub const CHANNELS: usize = 32;
/// The units of the second layer.
pub const UNITS: usize = 16;

/// A signed byte for each channel. Eight of them make a little-endian word, as the digits of a number
/// in base 256, so that adding words adds eight channels at once.
pub type Row<const BANKS: usize> = [[[u8; 8]; CHANNELS / 8]; BANKS];

/// The first layer's outputs, where 256 stands for 1.
pub type Channels<const BANKS: usize = 1> = [[i16; CHANNELS]; BANKS];

/// The first layer takes this many pairs of lanes at once.
pub const BATCH: usize = 4;
pub const LANES: usize = 2 * BATCH;
/// The number of a row, for each lane.
pub type Lanes = [u32; LANES];

/// The rows that each lane adds up. The row after one of `pairs` is for the lane's partner.
#[derive(Clone, Copy)]
pub struct Rows<const PAIRS: usize, const SINGLES: usize> {
    pub pairs: [Lanes; PAIRS],
    pub singles: [Lanes; SINGLES],
}

/// What stands for 1 in a sum of rows.
pub const ONE: i16 = 32;
/// The least that such a sum may be. Training keeps it within its byte.
pub const LEAST: i16 = -136;
/// The most.
#[cfg(feature = "training")]
pub const MOST: i16 = LEAST + 255;
/// A channel whose sum is `x` gives `x * (x + SLOPE)`, or 0 if `x` is negative.
pub const SLOPE: i16 = ONE / 4;
/// Keeps every digit of a sum from borrowing.
const START: u8 = -LEAST as u8;

/// Two weights for each unit, as little-endian `i16`s within ±8192, where 1024 stands for 1.
///
/// The second layer has a line for each two of its inputs. Then it has one for each output, with every
/// unit's weight in that output. The first of those also has every unit's bias.
pub type Line = [[[u8; 2]; 2]; UNITS];

/// The sums of the second layer, as little-endian `i32`s.
pub(super) type Units = [[u8; 4]; UNITS];

/// With this limit, an output can't overflow.
const MOST_UNIT: i32 = 8191;

/// The first layer. For each of the first few pairs of lanes, it adds up each lane's rows, and gives the
/// sum of both lanes' outputs. Four such sums fit an `i16`.
#[inline(always)]
pub fn channels<const BANKS: usize, const ROWS: usize, const PAIRS: usize, const SINGLES: usize>(
    cpu: Cpu,
    table: &[Row<BANKS>; ROWS],
    mut rows: Rows<PAIRS, SINGLES>,
    outputs: &mut [Channels<BANKS>],
) {
    const { assert!(ROWS > 1 && ROWS < 1 << 16) };
    for (rows, last) in [(&mut rows.pairs[..], ROWS - 2), (&mut rows.singles[..], ROWS - 1)] {
        for lanes in rows {
            for row in lanes {
                *row = (*row).min(last as u32) * size_of::<Row<BANKS>>() as u32;
            }
        }
    }
    // Else the compiler picks each offset out of its vector, which takes longer than loading it.
    core::hint::black_box(&mut rows);
    for (pair, outputs) in outputs.iter_mut().enumerate().take(BATCH) {
        // Each lane has a sum for itself, and one for its partner.
        let [mut one, mut other] = [[[[[START; _]; _]; _], [[[0; _]; _]; _]]; 2];
        let row = |offsets: &Lanes, lane| {
            table.as_ptr().wrapping_byte_add(offsets[2 * pair + lane] as usize)
        };
        for offsets in &rows.pairs {
            // SAFETY: every offset is that of a row which has another after it.
            unsafe {
                cpu.add_rows::<BANKS, 2>(&mut one, &*row(offsets, 0).cast());
                cpu.add_rows::<BANKS, 2>(&mut other, &*row(offsets, 1).cast());
            }
        }
        let (for_other, for_one, mut one, mut other) = ([one[1]], [other[1]], [one[0]], [other[0]]);
        cpu.add_rows(&mut one, &for_one);
        cpu.add_rows(&mut other, &for_other);
        for offsets in &rows.singles {
            // SAFETY: every offset is that of a row.
            unsafe {
                cpu.add_rows::<BANKS, 1>(&mut one, &*row(offsets, 0).cast());
                cpu.add_rows::<BANKS, 1>(&mut other, &*row(offsets, 1).cast());
            }
        }
        *outputs = activate([one[0], other[0]]);
    }
}

#[inline(always)]
fn activate<const BANKS: usize>([one, other]: [Row<BANKS>; 2]) -> Channels<BANKS> {
    let output = |digit: u8| {
        let sum = i16::from(digit.saturating_sub(START));
        sum * (sum + SLOPE)
    };
    let mut outputs = [[0; _]; _];
    let pairs = one.as_flattened().as_flattened().iter().zip(other.as_flattened().as_flattened());
    for (sum, (&one, &other)) in outputs.as_flattened_mut().iter_mut().zip(pairs) {
        *sum = (output(one) + output(other)) >> 2;
    }
    outputs
}

/// The second layer's outputs, where 256 stands for 1.
#[inline(always)]
pub fn dense<const BANKS: usize, const OUTPUTS: usize>(
    cpu: Cpu,
    lines: &[Line],
    inputs: [&Channels<BANKS>; 2],
) -> [i32; OUTPUTS] {
    let (lines, last) = lines[..BANKS * CHANNELS + OUTPUTS].split_at(BANKS * CHANNELS);
    let mut units = [[0; _]; _];
    cpu.add_products(&mut units, [0, 256], &last[0]);
    for (lines, inputs) in lines.chunks_exact(BANKS * CHANNELS / 2).zip(inputs) {
        for (line, &pair) in lines.iter().zip(inputs.as_flattened().as_chunks().0) {
            cpu.add_products(&mut units, pair, line);
        }
    }
    let mut outputs = [0; OUTPUTS];
    for (output, line) in outputs.iter_mut().zip(last) {
        for (&unit, &pair) in units.iter().zip(line) {
            let weight =
                i32::from_le_bytes([pair[0][0], pair[0][1], pair[1][0], pair[1][1]]) << 16 >> 16;
            *output += (i32::from_le_bytes(unit) >> 10).clamp(0, MOST_UNIT) * weight;
        }
        *output >>= 10;
    }
    outputs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn every_level_gives_the_numbers_of_the_definition_whatever_the_weights() {
        let mut seeds = (0..).map(split_mix);
        let mut below = |end: u64| (seeds.next().unwrap() % end) as i32;
        for _ in 0..50 {
            let table: [[i32; 2 * CHANNELS]; 16] =
                [[(); _]; _].map(|row| row.map(|()| below(79) - 39));
            let [pairs, singles]: [[Lanes; 1]; 2] =
                [15, 16].map(|rows| [[(); _].map(|()| below(rows) as u32)]);
            let weights: [[[i32; 2]; UNITS]; 2 * CHANNELS + 2] =
                [[[(); _]; _]; _].map(|line| line.map(|pair| pair.map(|()| below(16_385) - 8192)));

            let reading = |lane: usize, channel: usize| {
                let rows = [pairs[0][lane], pairs[0][lane ^ 1] + 1, singles[0][lane]];
                let sum: i32 = rows.iter().map(|&row| table[row as usize][channel]).sum();
                sum.max(0) * (sum.max(0) + i32::from(SLOPE))
            };
            let input = |place: usize| {
                let (pair, channel) = (place / (2 * CHANNELS), place % (2 * CHANNELS));
                (reading(2 * pair, channel) + reading(2 * pair + 1, channel)) / 4
            };
            let unit = |unit: usize| {
                let terms = (0..4 * CHANNELS).map(|at| input(at) * weights[at / 2][unit][at % 2]);
                let sum = terms.sum::<i32>() + 256 * weights[2 * CHANNELS][unit][1];
                (sum >> 10).clamp(0, MOST_UNIT)
            };
            let expected = [0, 1].map(|output| {
                let terms = (0..UNITS).map(|at| unit(at) * weights[2 * CHANNELS + output][at][0]);
                terms.sum::<i32>() >> 10
            });

            let word = |digits: &[i32]| {
                digits.iter().rev().fold(0, |word: i64, &digit| 256 * word + i64::from(digit))
            };
            let table: [Row<2>; 16] = table.map(|row| {
                let mut words = row.chunks(8).map(|digits| word(digits).to_le_bytes());
                [[(); _]; _].map(|bank| bank.map(|()| words.next().unwrap()))
            });
            let lines = weights.map(|line| line.map(|pair| pair.map(|n| (n as i16).to_le_bytes())));
            for cpu in Cpu::available() {
                let outputs = cpu.run_widest(|cpu| {
                    let mut sums = [[[0; _]; _]; 2];
                    channels(cpu, &table, Rows { pairs, singles }, &mut sums);
                    dense(cpu, &lines, [&sums[0], &sums[1]])
                });
                assert_eq!(outputs, expected);
            }
        }
    }
}
