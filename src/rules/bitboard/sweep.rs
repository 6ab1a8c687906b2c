//! Finds the jumps on a board of more than two words, in one sweep for each direction.
//!
//! It gives what `Shape` does with whole bitboards. But it is compiled once for all widths, and reads
//! only the words that a board has, so its cost grows evenly with the board.

use super::bits::Bits;
use super::packed_move::{Direction, each_direction};
use crate::cpu::Cpu;

/// Up to this stride, the next row is never more than a word away.
pub const MOST_STRIDE: u32 = 64;

/// A position's bitboards. The mover's has just the board's words, and the others at least as many.
///
/// If `W` has several words, they are lanes: the same word of several positions, swept together.
#[derive(Clone, Copy)]
pub struct Sweep<'a, W = u64> {
    pub own: &'a [W],
    pub foe: &'a [W],
    pub open: &'a [u64],
    pub inner: &'a [u64],
    pub stride: u32,
}

/// What a player can do.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub first_jumps: u32,
    /// As `Shape::mobility` gives it.
    pub mobility: i32,
}

/// The number of cells that are in `plus`, less the number of the others.
#[inline(always)]
pub fn balance<B: Bits>(cells: B, plus: B) -> i32 {
    (cells & plus).len() as i32 - (cells & !plus).len() as i32
}

#[inline(always)]
fn by_lane<W: Bits>(word: impl Fn(usize) -> u64) -> W {
    let mut lanes = W::EMPTY;
    for (lane, slot) in lanes.words_mut().iter_mut().enumerate() {
        *slot = word(lane);
    }
    lanes
}

/// A word of a set whose cells have all gone `by` places, 1 to 64, given the word behind it.
#[inline(always)]
fn moved<W: Bits>(word: W, behind: W, by: u32, to: Direction) -> W {
    let (word, behind) = (word.words(), behind.words());
    match to.is_upwards() {
        true => by_lane(|lane| word[lane] << 1 << (by - 1) | behind[lane] >> (64 - by)),
        false => by_lane(|lane| word[lane] >> 1 >> (by - 1) | behind[lane] << (64 - by)),
    }
}

/// The same for up to 128 places, given the two words behind it, the nearer first.
#[inline(always)]
fn leapt<W: Bits>(word: W, [near, far]: [W; 2], by: u32, to: Direction) -> W {
    if by > 64 { moved(near, far, by - 64, to) } else { moved(word, near, by, to) }
}

impl Sweep<'_> {
    /// Writes the landings of every jump, by direction.
    #[inline(never)]
    pub fn jumps(&self, mut landings: [&mut [u64]; 4]) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
        if super::block::jumps(
            [self.own, self.foe, self.open, self.inner],
            self.stride,
            &mut landings,
        )
        .is_some()
        {
            return;
        }
        Cpu::detect().run(
            #[inline(always)]
            || {
                each_direction(
                    #[inline(always)]
                    |to| {
                        let landings = &mut landings[to as usize][..self.own.len()];
                        self.landings(to, |place, _, all| landings[place] = all);
                    },
                );
            },
        );
    }

    /// Counts, and adds the stones that can jump to an empty set.
    #[inline(never)]
    pub fn count(&self, plus: &[u64], movable: &mut [u64]) -> Counts {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
        if let Some((first_jumps, mobility)) = super::block::count(
            [self.own, self.foe, self.open, self.inner],
            self.stride,
            plus,
            movable,
        ) {
            return Counts { first_jumps, mobility };
        }
        Cpu::detect().run(
            #[inline(always)]
            || match (self.own, self.stride) {
                // Loops cost the smallest boards most, so those get a copy that is unrolled.
                (own @ [_, _, _], stride @ 1..32) => {
                    Sweep { own, stride, ..*self }.count_all(plus, movable)
                }
                _ => self.count_all(plus, movable),
            },
        )
    }

    #[inline(always)]
    fn count_all(&self, plus: &[u64], movable: &mut [u64]) -> Counts {
        let (plus, movable) = (&plus[..self.own.len()], &mut movable[..self.own.len()]);
        let mut counts = Counts::default();
        each_direction(
            #[inline(always)]
            |to| self.count_towards(to, plus, movable, &mut counts),
        );
        for (&origins, &plus) in movable.iter().zip(plus) {
            counts.mobility += balance(origins, plus);
        }
        counts
    }

    #[inline(always)]
    fn count_towards(&self, to: Direction, plus: &[u64], movable: &mut [u64], counts: &mut Counts) {
        // The origins are in the same word and the one behind it, or else one word further back.
        let by = 2 * self.pitch(to);
        let (skipped, by) = if by > 64 { (1, by - 64) } else { (0, by) };
        self.landings(
            to,
            #[inline(always)]
            |place, first, all| {
                counts.first_jumps += first.count_ones();
                counts.mobility += balance(all, plus[place]);
                for (back, word, behind) in [(skipped, first, 0), (skipped + 1, 0, first)] {
                    let place =
                        if to.is_upwards() { place.wrapping_sub(back) } else { place + back };
                    if let Some(origins) = movable.get_mut(place) {
                        *origins |= moved(word, behind, by, to.opposite());
                    }
                }
            },
        );
    }
}

impl<W: Bits> Sweep<'_, W> {
    /// The number of jumps, in all the lanes.
    #[inline(never)]
    pub fn count_jumps(&self) -> u32 {
        Cpu::detect().run_widest(
            #[inline(always)]
            |_| {
                let mut jumps = W::EMPTY;
                each_direction(
                    #[inline(always)]
                    |to| {
                        self.landings(
                            to,
                            #[inline(always)]
                            |_, _, all: W| {
                                jumps = by_lane(|lane| {
                                    jumps.words()[lane] + u64::from(all.words()[lane].count_ones())
                                });
                            },
                        )
                    },
                );
                jumps.words().iter().sum::<u64>() as u32
            },
        )
    }

    #[inline(always)]
    fn pitch(&self, to: Direction) -> u32 {
        if matches!(to, Direction::East | Direction::West) { 1 } else { self.stride }
    }

    /// Visits each word's place, with the landings there of single jumps and of all jumps.
    #[inline(always)]
    fn landings(&self, to: Direction, visit: impl FnMut(usize, W, W)) {
        match self.pitch(to) {
            // The compiler then knows that a jump stays within two words.
            pitch @ 1..32 => self.landings_by(pitch, to, visit),
            pitch => self.landings_by(pitch, to, visit),
        }
    }

    #[inline(always)]
    fn landings_by(&self, pitch: u32, to: Direction, mut visit: impl FnMut(usize, W, W)) {
        let len = self.own.len();
        let (foe, open, inner) = (&self.foe[..len], &self.open[..len], &self.inner[..len]);
        let [mut own_behind, mut landed_behind] = [[W::EMPTY; 2]; 2];
        let [mut over_behind, mut inner_behind] = [W::EMPTY; 2];
        for count in 0..len {
            let place = if to.is_upwards() { count } else { len - 1 - count };
            let (own, foe) = (self.own[place], foe[place]);
            let (open, inner) = (by_lane(|_| open[place]), by_lane(|_| inner[place]));
            // Of a hop's three cells along a row, only the western one may be in the first column.
            let (over, onto) = match to {
                Direction::East => (foe & inner, open & inner),
                Direction::West => (foe & inner & moved(inner, inner_behind, 1, to), open),
                Direction::North | Direction::South => (foe, open),
            };
            let free = moved(over, over_behind, pitch, to) & onto & !(own | foe);
            let first = leapt(own, own_behind, 2 * pitch, to) & free;
            let (mut all, mut last) = (first, leapt(first, landed_behind, 2 * pitch, to) & free);
            // One round too many costs less than mispredicting a double jump.
            loop {
                (all, last) = (all | last, leapt(last, [W::EMPTY; 2], 2 * pitch, to) & free);
                if last.is_empty() {
                    break;
                }
            }
            visit(place, first, all);
            (own_behind, landed_behind) = ([own, own_behind[0]], [all, landed_behind[0]]);
            (over_behind, inner_behind) = (over, inner);
        }
    }
}
