//! Evaluates positions on a large board, each from the one before.
//!
//! Only the frames that hold a changed cell are read again, so the cost doesn't grow with the board.
//! Jumps commute, so a frame has often been seen as it is, and a small cache has its outputs.

use alloc::boxed::Box;
use alloc::vec;

use super::frames::{Frame, SIDE, SIDES};
use super::network::{Accumulator, Network, Weights};
use crate::cpu::layers::{BATCH, CHANNELS, Channels};
use crate::rules::bitboard::Bits;

/// The search's weights for boards of more than 64 cells.
pub static LARGE: Weights = Weights(*include_bytes!("large.bin"));

const MOST_SIDE: usize = *SIDES.end() as usize;
const MOST_FRAMES: usize = 64;
/// The most places in the cache. The processor's second cache holds so many.
const MOST_CACHED: usize = 2048;

/// A frame's cells, with its kinds in the top byte, and the first layer's outputs for them.
#[derive(Clone, Copy)]
struct Seen {
    key: u64,
    outputs: Channels,
}

/// A network, and what it knows of the position that it saw last.
pub struct Incremental<'a> {
    network: Network<'a>,
    frames: [Frame; MOST_FRAMES],
    /// The frames that hold each column, and each row, as sets.
    holders: [[u64; MOST_SIDE]; 2],
    stones: [u64; MOST_SIDE * MOST_SIDE / 64],
    count: u32,
    seen: [Seen; MOST_FRAMES],
    /// The frames whose outputs are out of date.
    stale: u64,
    sums: Accumulator<i32>,
    cache: Box<[Seen]>,
}

impl<'a> Incremental<'a> {
    /// It starts from the empty board, with a cache of about so many bytes or less.
    pub fn new(network: Network<'a>, bytes: usize) -> Self {
        // No frame of a large board has the key 0.
        let blank = Seen { key: 0, outputs: [[0; _]] };
        let (mut frames, mut seen) = ([Frame::default(); _], [blank; _]);
        let (mut holders, mut stale) = ([[0; MOST_SIDE]; 2], 0);
        for number in 0..Frame::count(network.size) {
            let (frame, place) = (Frame::new(network.size, number), usize::from(number));
            for (holders, span) in holders.iter_mut().zip([frame.across, frame.up]) {
                for line in (0..SIDE).map(|distance| span.line(distance)) {
                    holders.get_mut(line).into_iter().for_each(|set| set.toggle(number.into()));
                }
            }
            seen[place].key = u64::from(frame.across.kind << 4 | frame.up.kind) << 56;
            (frames[place], stale) = (frame, stale | 1 << number);
        }
        let places = (bytes / size_of::<Seen>()).clamp(1, MOST_CACHED);
        let (sums, cache) = ([[[0; _]]; 2], vec![blank; places].into());
        Self { network, frames, holders, stones: [0; _], count: 0, seen, stale, sums, cache }
    }

    /// The network's output for some stones, given the mover's colour of cell.
    #[inline(never)]
    pub fn evaluate(&mut self, stones: &[u64], own: usize) -> i32 {
        self.network.cpu.run(
            #[inline(always)]
            || {
                for (place, &word) in stones.iter().enumerate().take(self.stones.len()) {
                    let earlier = core::mem::replace(&mut self.stones[place], word);
                    self.count = self.count + word.count_ones() - earlier.count_ones();
                    for bit in (word ^ earlier).indices() {
                        self.toggle(64 * place as u32 + bit);
                    }
                }
                let mut missing = 0u64;
                for frame in core::mem::take(&mut self.stale).indices() {
                    let key = self.seen[frame as usize % MOST_FRAMES].key;
                    match self.cache[self.place_of(key)] {
                        seen if seen.key == key => self.replace(frame, &seen.outputs),
                        _ => missing.toggle(frame),
                    }
                }
                while missing != 0 {
                    self.read_some(&mut missing);
                }
                self.network.finish(&self.sums, own, self.count)[0]
            },
        )
    }

    #[inline(always)]
    fn toggle(&mut self, index: u32) {
        let width = u32::from(self.network.size.width());
        let (column, row) = ((index % width) as usize, (index / width) as usize);
        let holders = self.holders[0][column % MOST_SIDE] & self.holders[1][row % MOST_SIDE];
        self.stale |= holders;
        for place in holders.indices().map(|number| number as usize % MOST_FRAMES) {
            let Frame { across, up } = self.frames[place];
            let bit = 8 * row.abs_diff(up.start.into()) + column.abs_diff(across.start.into());
            self.seen[place].key ^= 1 << bit;
        }
    }

    /// Takes as many frames out of a set as the network reads at once.
    #[inline(always)]
    fn read_some(&mut self, frames: &mut u64) {
        let (some, len) = (*frames, BATCH.min(frames.len() as usize));
        let (mut keys, mut kinds, mut outputs) = ([0; BATCH], [[0; 2]; BATCH], [[[0; _]]; BATCH]);
        for place in 0..BATCH {
            let frame = frames.pop().unwrap_or(0) as usize % MOST_FRAMES;
            (keys[place], kinds[place]) = (self.seen[frame].key, self.frames[frame].kinds());
        }
        self.network.read(keys, kinds, &mut outputs[..len]);
        for (frame, place) in some.indices().zip(0..BATCH) {
            self.cache[self.place_of(keys[place])] =
                Seen { key: keys[place], outputs: outputs[place] };
            self.replace(frame, &outputs[place]);
        }
    }

    #[inline(always)]
    fn replace(&mut self, frame: u32, outputs: &Channels) {
        let place = frame as usize % MOST_FRAMES;
        let [earlier] = core::mem::replace(&mut self.seen[place].outputs, *outputs);
        let ([sums], [outputs]) = (&mut self.sums[self.frames[place].colour()], *outputs);
        let mut changed = *sums;
        for channel in 0..CHANNELS {
            changed[channel] += i32::from(outputs[channel] - earlier[channel]);
        }
        *sums = changed;
    }

    #[inline(always)]
    fn place_of(&self, key: u64) -> usize {
        (((key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * self.cache.len() as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Cpu;
    use crate::rules::Size;
    use crate::rules::bitboard::{Shape, Stones, Wide};
    use crate::rules::zobrist::split_mix;

    #[test]
    fn updating_gives_the_same_numbers_as_starting_afresh() {
        let mut random = (0..).map(split_mix);
        for (width, height) in [(9, 8), (10, 10), (13, 20), (4, 32), (29, 5), (19, 19), (32, 32)] {
            let shape = Shape::<Wide<16>>::new(Size::new(width, height).unwrap());
            let afresh = Network::new(&LARGE.0, Cpu::detect(), shape.size);
            for cpu in Cpu::available() {
                let mut updated = Incremental::new(Network::new(&LARGE.0, cpu, shape.size), 9999);
                let mut all = shape.open;
                for turn in 0..100 {
                    for cell in random.by_ref().take(turn % 7) {
                        all.toggle((cell % shape.size.area() as u64) as u32);
                    }
                    let own = all & if turn % 2 == 0 { shape.even } else { !shape.even };
                    let expected = afresh.evaluate(&shape, Stones { own, foe: all ^ own });
                    assert_eq!(updated.evaluate(all.words(), turn % 2), expected);
                }
            }
        }
    }
}
