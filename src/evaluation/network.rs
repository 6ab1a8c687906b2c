//! The trained evaluation: a small integer network over windows of the board.
//!
//! ```text
//! 102 windows on 8×8 ─► a row of 4 for each ─► 4 sums ─┬─► 16 units ─► log-odds of a win
//! each player's jumps and movable stones ──► 4 counts ─┘   one head for each size and stage
//! ```

use super::windows::{self, Layout, MAX_SIDE, ROWS};
use crate::cpu::{self, CHANNELS, Cpu, Layer};
use crate::rules::bits::Bits;
use crate::rules::shape::{Shape, Stones};
use crate::rules::state::State;

const STAGES: usize = 12;
/// The number of heads: each stage of the game, on four sizes of board.
pub const HEADS: usize = 4 * STAGES;

const HEAD_BYTES: usize = size_of::<Layer>();
/// The length of the weights.
pub const BYTES: usize = HEADS * HEAD_BYTES + ROWS * CHANNELS;
const _: () = assert!(BYTES <= 256 << 10);

/// First a layer for each head. Then the windows' rows: `i8`s, where 256 stands for 1.
#[repr(align(64))]
pub struct Weights(pub [u8; BYTES]);

/// The search's: the log-odds that the mover wins, times 256.
pub static TRAINED: Weights = Weights(*include_bytes!("weights.bin"));

/// Whether the network can read the positions that follow from this one.
pub fn suits<B: Bits>(state: &State<B>) -> bool {
    let sides = [state.shape.size.width(), state.shape.size.height()];
    let fits = sides.iter().all(|side| (4..=MAX_SIDE).contains(side));
    fits && state.own_colour().is_some() && !state.has_blocked_cells()
}

/// The network at work on one board.
pub struct Network<'a> {
    weights: &'a Weights,
    cpu: Cpu,
    /// `None` beyond 8×8, where windows are read one by one.
    layout: Option<Layout>,
    first_head: usize,
    /// A stone's share of the board, in 2¹⁶ths of a stone's share of 8×8.
    stone: u32,
}

impl<'a> Network<'a> {
    pub fn new<B>(weights: &'a Weights, cpu: Cpu, shape: &Shape<B>) -> Self {
        let (size, area) = (shape.size, shape.size.area());
        let layout = (size.width() <= 8 && size.height() <= 8).then(|| Layout::new(size));
        let larger = [36, 42, 49].into_iter().filter(|&limit| area > limit).count();
        Self { weights, cpu, layout, first_head: larger * STAGES, stone: (64 << 16) / area as u32 }
    }

    /// The vector code's view of the board, if it has one.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    #[inline(always)]
    pub fn head(&self, stones: u32) -> usize {
        self.first_head
            + (((stones * self.stone) >> 16).saturating_sub(10) as usize / 4).min(STAGES - 1)
    }

    /// The output, where 256 stands for 1. It is within ±32,000.
    #[inline(never)]
    pub fn evaluate<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let (heads, table) = self.weights.0.split_at(HEADS * HEAD_BYTES);
                let table: &[_; ROWS] = table.as_chunks().0.try_into().expect("the sizes add up");
                let (all, toggle) = (stones.all(), toggle(shape, stones));
                let mut sums = [0; CHANNELS];
                match &self.layout {
                    Some(layout) if B::WORDS == 1 => {
                        sums = self.cpu.look_up(
                            table,
                            layout.lanes(),
                            &Layout::sources(all.words()[0]),
                            toggle,
                        );
                    }
                    _ => windows::for_each_row(shape, all, toggle, |row| {
                        cpu::add(&mut sums, table[row as usize])
                    }),
                }
                let ([a, b, c, d], [e, f, g, h]) = (sums, counts(shape, stones));
                let heads: &[Layer] = heads.as_chunks().0.as_chunks().0.as_chunks().0;
                self.cpu
                    .dense(&heads[self.head(all.len())], [a, b, c, d, e, f, g, h])
                    .clamp(-32_000, 32_000)
            },
        )
    }
}

/// 1 if the mover doesn't have `a1`'s colour of cell.
#[inline(always)]
pub fn toggle<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> u32 {
    (stones.own & shape.even).is_empty().into()
}

/// Each player's single jumps and movable stones, in the scale of the sums.
#[inline(always)]
pub fn counts<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> [i32; 4] {
    let scaled = |count: u32| 32 * (count as i32 - 6);
    [
        scaled(shape.count_first_jumps(stones)),
        scaled(shape.count_first_jumps(stones.passed())),
        scaled(shape.movable(stones).len()),
        scaled(shape.movable(stones.passed()).len()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn every_code_path_gives_the_same_numbers() {
        for (number, seed) in (0..25).flat_map(|number| (0..40).map(move |seed| (number, seed))) {
            let shape = Shape::<u64>::new(Size::new(4 + number % 5, 4 + number / 5).unwrap());
            let all = split_mix(seed * 25 + number as u64) & shape.open;
            let own = all & if seed % 2 == 0 { shape.even } else { !shape.even };
            let stones = Stones { own, foe: all ^ own };
            let one_by_one =
                Network { layout: None, ..Network::new(&TRAINED, Cpu::detect(), &shape) };
            for cpu in Cpu::available() {
                let network = Network::new(&TRAINED, cpu, &shape);
                assert_eq!(network.evaluate(&shape, stones), one_by_one.evaluate(&shape, stones));
            }
        }
    }
}
