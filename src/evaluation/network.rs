//! The trained evaluation: a small integer network for boards that fit within 8×8.
//!
//! ```text
//! 7 planes of 64 bits ─► 256 sums ─► 128 products of two sums ─► 32 ─► log-odds of a win
//!                     shared                                  one head per stage of the game
//! ```
//!
//! A move changes about a dozen inputs, so a child's sums are its parent's plus a few rows.

use crate::cpu::{Cpu, OUTPUTS};
use crate::rules::shape::Stones;
use crate::table::Memo;

/// The number of input planes.
pub const PLANES: usize = 7;
/// The number of first-layer sums.
pub const SUMS: usize = 128;
/// The number of second-layer units.
pub const HIDDEN: usize = OUTPUTS;
/// The number of heads: six for 8×8, then four for smaller boards.
pub const HEADS: usize = 10;

const ROWS_BYTES: usize = 64 * PLANES * SUMS;
const MATRIX_BYTES: usize = SUMS / 2 * HIDDEN;
const HEAD_BYTES: usize = MATRIX_BYTES + 4 * HIDDEN + 2 * HIDDEN + 64;
/// The length of the weights.
pub const BYTES: usize = ROWS_BYTES + 2 * SUMS + HEADS * HEAD_BYTES;
const _: () = assert!(BYTES <= 256 << 10);

/// Little-endian integers, each a real weight times its scale:
///
/// | Part | Type | Scale |
/// |---|---|---|
/// | A row of `SUMS` for each input | `i8` | 128 |
/// | The sums' biases | `i16` | 128 |
/// | For each head, the matrix: by four products, then unit, then product | `i8` | 64 |
/// | … the units' biases | `i32` | 8192 |
/// | … the units' weights in the output | `i16` | 256 |
/// | … the output's bias, padded to 64 bytes | `i32` | 32768 |
#[repr(align(64))]
pub struct Weights(pub [u8; BYTES]);

pub static TRAINED: Weights = Weights(*include_bytes!("weights.bin"));

const EVEN: u64 = 0xAA55_AA55_AA55_AA55;
const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;

/// What the network sees of a position. `open` holds the board's cells, with a stride of 8.
pub fn inputs(open: u64, own: u64, foe: u64) -> ([u64; PLANES], usize) {
    let (flip, all) = (needs_flip(own), own | foe);
    (planes(orient(all, flip), orient(open, flip)), head(all, open))
}

/// The network always sees the mover on `a1`'s colour of cell. Flipping the rows swaps the
/// colours, so one set of weights serves both players and both colourings.
#[inline(always)]
fn needs_flip(own: u64) -> bool {
    own & EVEN == 0
}

#[inline(always)]
fn orient(cells: u64, flip: bool) -> u64 {
    if flip { cells.swap_bytes() } else { cells }
}

/// The stones; those that can be jumped in each direction; those that can jump; and the cells
/// beyond the edge. A cell's colour says whose stone it is, so each plane serves both players.
#[inline(always)]
fn planes(all: u64, open: u64) -> [u64; PLANES] {
    let empty = open & !all;
    let east = all & all << 1 & empty >> 1 & INNER_COLUMNS;
    let west = all & all >> 1 & empty << 1 & INNER_COLUMNS;
    let north = all & all << 8 & empty >> 8;
    let south = all & all >> 8 & empty << 8;
    [all, east, west, north, south, east >> 1 | west << 1 | north >> 8 | south << 8, !open]
}

#[inline(always)]
fn head(all: u64, open: u64) -> usize {
    let stones = all.count_ones() as usize;
    if open == !0 {
        (stones.saturating_sub(16) / 6).min(5)
    } else {
        6 + (stones.saturating_sub(10) / 7).min(3)
    }
}

/// The first layer's sums for some inputs.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums {
    values: [i16; SUMS],
    planes: [u64; PLANES],
}

impl Sums {
    /// These sums, plus or minus a row for each input of the first `N` planes that differs.
    #[inline(always)]
    fn moved_to<const N: usize>(&self, planes: &[u64; PLANES], weights: &Weights) -> [i16; SUMS] {
        let (mut changed, mut len) = ([0u16; 512], 0);
        for plane in 0..N {
            let mut bits = planes[plane] ^ self.planes[plane];
            let mut at = len;
            len += bits.count_ones() as usize;
            // Writing four whether they exist or not is faster than a mispredicted branch.
            loop {
                for _ in 0..4 {
                    changed[at % 512] = 64 * plane as u16 + bits.trailing_zeros() as u16;
                    bits &= bits.wrapping_sub(1);
                    at += 1;
                }
                if bits == 0 {
                    break;
                }
            }
        }
        let rows = weights.0[..ROWS_BYTES].as_chunks::<SUMS>().0;
        let mut sums = self.values;
        for &input in &changed[..len] {
            let input = usize::from(input);
            let sign = (planes[input / 64] >> (input % 64) & 1) as i16 * 2 - 1;
            for (sum, &weight) in sums.iter_mut().zip(&rows[input]) {
                *sum = sum.wrapping_add(i16::from(weight as i8) * sign);
            }
        }
        sums
    }
}

/// The network at work on one board.
pub struct Network<'a> {
    weights: &'a Weights,
    cpu: Cpu,
    open: u64,
    memo: Memo<'a>,
    /// The position whose neighbours are being evaluated.
    focus: Stones<u64>,
    /// The last focus that was needed, unflipped and flipped.
    sums: [Sums; 2],
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a Weights, cpu: Cpu, open: u64, memo: Memo<'a>) -> Self {
        let biases = weights.0[ROWS_BYTES..].as_chunks().0;
        let values = core::array::from_fn(|i| i16::from_le_bytes(biases[i]));
        let sums = [Sums { values, planes: [0; PLANES] }; 2];
        Self { weights, cpu, open, memo, focus: Stones::NONE, sums }
    }

    /// Says that positions near this one come next, which makes them quicker to evaluate.
    #[inline(always)]
    pub fn focus(&mut self, stones: Stones<u64>) {
        self.focus = stones;
    }

    /// The log-odds that the player to move wins, times 256. There must be a focus with a stone.
    #[inline(always)]
    pub fn evaluate(&mut self, stones: Stones<u64>) -> i32 {
        let memo = self.memo;
        memo.recall(stones.own, stones.foe, || self.compute(stones)).into()
    }

    #[inline(never)]
    fn compute(&mut self, stones: Stones<u64>) -> i16 {
        self.cpu.run_widest(
            #[inline(always)]
            || {
                let flip = needs_flip(stones.own);
                let (open, focus) = (orient(self.open, flip), orient(self.focus.all(), flip));
                let near = &mut self.sums[usize::from(flip)];
                if near.planes[0] != focus {
                    let planes = planes(focus, open);
                    *near = Sums { values: near.moved_to::<PLANES>(&planes, self.weights), planes };
                }
                // The last plane is the same as in the focus.
                let planes = planes(orient(stones.all(), flip), open);
                let sums = near.moved_to::<{ PLANES - 1 }>(&planes, self.weights);
                self.finish(&sums, head(stones.all(), self.open)).clamp(-32_000, 32_000) as i16
            },
        )
    }

    #[inline(always)]
    fn finish(&self, sums: &[i16; SUMS], head: usize) -> i32 {
        let mut products = [0; SUMS / 2];
        for (product, (a, b)) in products.iter_mut().zip(sums.iter().zip(&sums[SUMS / 2..])) {
            *product = (((*a).clamp(0, 128) * (*b).clamp(0, 128) + 64) >> 7) as u8;
        }
        let head = &self.weights.0[ROWS_BYTES + 2 * SUMS..].as_chunks::<HEAD_BYTES>().0[head];
        let (matrix, rest) = head.split_at(MATRIX_BYTES);
        let (biases, rest) = rest.split_at(4 * HIDDEN);
        let (outputs, rest) = rest.split_at(2 * HIDDEN);
        let units = self.cpu.dense(products.as_chunks().0, matrix.as_chunks().0);
        let mut total = i32::from_le_bytes(rest.as_chunks().0[0]);
        for (i, unit) in units.into_iter().enumerate() {
            let unit = ((unit + i32::from_le_bytes(biases.as_chunks().0[i])) >> 6).clamp(0, 1024);
            total += unit * i32::from(i16::from_le_bytes(outputs.as_chunks().0[i]));
        }
        total >> 7
    }
}
