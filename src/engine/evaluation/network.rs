//! The trained evaluation: a small integer network, an NNUE, over n-tuple features.
//!
//! ```text
//! each frame,    22 n-tuples,     32 sums,    ┌─► 32 for frames on the mover's colour ─┬─► 16 units ─► log-odds
//! read twice ─► a row for each ─► squared ─┴─► 32 for the others ──────────────────┘   (a head)    of a win
//! ```
//!
//! Squaring multiplies the n-tuples of a frame with each other, which is how it sees that they interact.

use super::frames::{self, Frame, SIDES};
use super::n_tuples::{self, ROWS};
use crate::cpu::Cpu;
use crate::cpu::layers::{self, BATCH, CHANNELS, Channels, Line, Row};
use crate::rules::Size;
use crate::rules::bitboard::{Bits, Shape, State, Stones};

const STAGES: usize = 5;
/// A stage is this many stones on 8×8, counted from a number at which any game is over.
const STAGE: usize = 8;
const FIRST_STAGE: u32 = 16;
/// Boards of up to these areas have heads of their own, in the small network and in the large one.
const SMALL_AREAS: [usize; 2] = [42, 63];
const LARGE_AREAS: [usize; 2] = [ODDS_AREA, 224];
/// On a larger board, the output is the mover's lead in moves and not their log-odds. The odds there
/// say little of any one move, so they are hard to learn.
pub const ODDS_AREA: usize = 128;
/// The number of heads: each stage of the game, on three sizes of board.
pub const HEADS: usize = 3 * STAGES;

/// The banks of channels in the solver's wide network.
#[cfg(feature = "alloc")]
pub const WIDE_BANKS: usize = 4;

/// The length of the weights of a network with so many banks of channels, and outputs.
pub const fn bytes(banks: usize, outputs: usize) -> usize {
    ROWS * banks * size_of::<Row<1>>() + HEADS * (banks * CHANNELS + outputs) * size_of::<Line>()
}

/// The n-tuples' rows, and then a layer for each head.
#[repr(align(64))]
pub struct Weights<const BYTES: usize = { bytes(1, 1) }>(pub [u8; BYTES]);

/// The search's, for boards of up to 64 cells: the log-odds that the mover wins, times 256.
pub static TRAINED: Weights = Weights(*include_bytes!("small.bin"));

/// The narrow one of the solver's networks, which also orders the moves of the search for values.
#[cfg(all(feature = "alloc", any(feature = "solver", feature = "values")))]
pub static NARROW: Weights<{ bytes(1, 2) }> = Weights(*include_bytes!("narrow.bin"));

/// Whether the solver's networks know a size of board.
#[cfg(all(feature = "alloc", any(feature = "solver", feature = "values")))]
pub fn has_costs(size: Size) -> bool {
    size.area() <= 64 && size.width().min(size.height()) >= 3
}

/// The outputs of the first layer, for the frames on `a1`'s colour and for the others.
pub type Accumulator<T, const BANKS: usize = 1> = [[[T; CHANNELS]; BANKS]; 2];

/// Whether the network can read the positions that follow from this one.
pub fn suits<B: Bits>(state: &State<B>) -> bool {
    let size = state.shape.size;
    SIDES.contains(&size.width()) && SIDES.contains(&size.height()) && state.is_regular()
}

/// Whether it can also read them quickly from scratch, which takes a board within 8×8.
pub fn is_quick<B: Bits>(state: &State<B>) -> bool {
    state.shape.size.is_within_8x8() && suits(state)
}

/// The network at work on one board.
#[derive(Clone, Copy)]
pub struct Network<'a, const BANKS: usize = 1, const OUTPUTS: usize = 1> {
    table: &'a [Row<BANKS>; ROWS],
    heads: &'a [Line],
    pub cpu: Cpu,
    pub size: Size,
    first_head: usize,
    /// A stone's share of the board, in 2¹⁶ths of a stone's share of 8×8.
    stone: u32,
    /// A head takes the mean of every four frames: this is their share, in 2¹²ths.
    share: i32,
    /// Its output grows with the board, as a lead does. In 256ths.
    pub gain: i32,
}

impl Network<'_> {
    /// The one output.
    #[inline(always)]
    pub fn evaluate<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        self.outputs(shape, stones)[0]
    }
}

impl<'a, const BANKS: usize, const OUTPUTS: usize> Network<'a, BANKS, OUTPUTS> {
    pub fn new(weights: &'a [u8], cpu: Cpu, size: Size) -> Self {
        let (table, heads) = weights.split_at(ROWS * size_of::<Row<BANKS>>());
        let table = table.as_chunks().0.as_chunks().0.as_chunks().0;
        let (area, frames) = (size.area(), i32::from(Frame::count(size)));
        let areas = if area <= 64 { SMALL_AREAS } else { LARGE_AREAS };
        Self {
            table: table.try_into().expect("the sizes add up"),
            heads: heads.as_chunks().0.as_chunks().0.as_chunks().0,
            cpu,
            size,
            first_head: STAGES * areas.into_iter().filter(|&limit| area > limit).count(),
            stone: (64 << 16) / area as u32,
            share: (4 << 12) / frames,
            gain: if area <= 64 { (frames << 14).isqrt() } else { area as i32 * 256 / 100 },
        }
    }

    #[inline(always)]
    pub fn head(&self, stones: u32) -> usize {
        let stage = ((stones * self.stone) >> 16).saturating_sub(FIRST_STAGE) as usize / STAGE;
        self.first_head + stage.min(STAGES - 1)
    }

    /// The outputs, where 256 stands for 1. They are within ±32,000.
    #[inline(always)]
    pub fn outputs<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> [i32; OUTPUTS] {
        let (all, own) = (stones.all(), usize::from(!stones.mover_is_on(shape.even)));
        match B::WORDS == 1 && self.size.is_within_8x8() {
            true => self.evaluate_corners(all.words()[0], own),
            false => self.evaluate_frames(all.words(), own),
        }
    }

    #[inline(never)]
    fn evaluate_corners(&self, stones: u64, own: usize) -> [i32; OUTPUTS] {
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| {
                let (width, height) = (self.size.width(), self.size.height());
                let (right, top) = (usize::from(width - 1), usize::from(height - 1));
                let kinds = [[width, height].map(frames::short_kind); _];
                let mut outputs = [[[0; _]; _]; BATCH];
                let rows = n_tuples::read(frames::corners(self.size, stones), kinds);
                layers::channels(cpu, self.table, rows, &mut outputs);
                let mut sums: Accumulator<i16, BANKS> = [[[0; _]; _]; 2];
                for (outputs, colour) in outputs.iter().zip([0, right, top, right + top]) {
                    let mut sum = sums[colour % 2];
                    for (sum, output) in
                        sum.as_flattened_mut().iter_mut().zip(outputs.as_flattened())
                    {
                        *sum += output;
                    }
                    sums[colour % 2] = sum;
                }
                self.output(cpu, &sums, own, stones.count_ones())
            },
        )
    }

    #[inline(never)]
    fn evaluate_frames(&self, stones: &[u64], own: usize) -> [i32; OUTPUTS] {
        let (mut sums, mut outputs) = ([[[0; _]; _]; 2], [[[0; _]; _]; BATCH]);
        frames::for_each_batch(self.size, stones, &mut |frames, cells| {
            self.read(cells, frames.map(Frame::kinds), &mut outputs);
            for (frame, outputs) in frames.iter().zip(&outputs) {
                let sums = sums[frame.colour()].as_flattened_mut().iter_mut();
                sums.zip(outputs.as_flattened())
                    .for_each(|(sum, &output)| *sum += i32::from(output));
            }
        });
        self.finish(&sums, own, stones.iter().map(|word| word.count_ones()).sum())
    }

    /// The first layer's outputs for the first few of some frames.
    #[inline(never)]
    pub fn read(
        &self,
        cells: [u64; BATCH],
        kinds: [[u8; 2]; BATCH],
        outputs: &mut [Channels<BANKS>],
    ) {
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| layers::channels(cpu, self.table, n_tuples::read(cells, kinds), outputs),
        );
    }

    /// The outputs for the sums of all the frames, the mover's colour of cell and the number of stones.
    #[inline(never)]
    pub fn finish(
        &self,
        sums: &Accumulator<i32, BANKS>,
        own: usize,
        stones: u32,
    ) -> [i32; OUTPUTS] {
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| {
                let (mut means, share) = ([[[0; _]; _]; 2], self.share);
                let sums = sums.as_flattened().as_flattened();
                for (mean, sum) in means.as_flattened_mut().as_flattened_mut().iter_mut().zip(sums)
                {
                    *mean = ((sum * share) >> 12) as i16;
                }
                self.output(cpu, &means, own, stones)
            },
        )
    }

    #[inline(always)]
    fn output(
        &self,
        cpu: Cpu,
        sums: &Accumulator<i16, BANKS>,
        own: usize,
        stones: u32,
    ) -> [i32; OUTPUTS] {
        let head = &self.heads[self.head(stones) * (BANKS * CHANNELS + OUTPUTS)..];
        let mut outputs = layers::dense(cpu, head, [&sums[own % 2], &sums[(own + 1) % 2]]);
        for output in &mut outputs {
            *output = ((*output * self.gain) >> 8).clamp(-32_000, 32_000);
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn the_quick_way_gives_the_same_numbers_as_the_general_one() {
        for (number, seed) in (0..25).flat_map(|number| (0..40).map(move |seed| (number, seed))) {
            let size = Size::new(4 + number % 5, 4 + number / 5).unwrap();
            let stones = split_mix(seed * 25 + number as u64) & Shape::<u64>::new(size).open;
            let own = seed as usize % 2;
            let expected =
                <Network>::new(&TRAINED.0, Cpu::detect(), size).evaluate_frames(&[stones], own);
            for cpu in Cpu::available() {
                assert_eq!(
                    <Network>::new(&TRAINED.0, cpu, size).evaluate_corners(stones, own),
                    expected
                );
            }
        }
    }
}
