//! Covers a board with frames: squares of 7×7 cells, each seen from its corner that is farthest from
//! the middle of the board. A board with sides of up to 11 has one in each corner, and a larger one
//! has more, about every four cells:
//!
//! ```text
//! . . . . . . . . . . . . . . . . . .     a row of 18 cells
//! ├──────────►            ◄──────────┤
//!         ├──────────►
//!               ◄──────────┤
//! ```
//!
//! Turning or reflecting a board only reorders its frames, so the network needn't learn symmetry.

use crate::cpu::layers::BATCH;
use crate::rules::Size;

/// The cells along a frame's side.
pub const SIDE: u32 = 7;
/// The shortest and the longest side of a board.
pub const SIDES: core::ops::RangeInclusive<u8> = 4..=32;
/// The kinds of place along a side: one for each length up to 11. Beyond that, at the edge or not, for
/// each of four spacings.
pub const KINDS: u32 = 16;

/// The kind of a side of up to 11 cells. Only the solver's networks know a side of 3, and on their
/// boards the last kind is all but free for it.
#[inline(always)]
pub fn short_kind(length: u8) -> u8 {
    length.wrapping_sub(4) % KINDS as u8
}

/// Where a frame lies along one side of a board.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// The column or row of its corner.
    pub start: u8,
    pub is_backwards: bool,
    pub kind: u8,
}

impl Span {
    /// The spans from each end of a side.
    fn pairs(length: u8) -> u8 {
        ((length + 4) / 8).max(1)
    }

    pub fn new(length: u8, place: u8) -> Self {
        let (pairs, is_backwards) = (Self::pairs(length), place % 2 == 1);
        let inset = place / 2 * length / (2 * pairs);
        let kind = match pairs {
            1 => short_kind(length),
            _ => 8 + 4 * u8::from(inset > 0) + length / pairs - 6,
        };
        Self { start: if is_backwards { length - 1 - inset } else { inset }, is_backwards, kind }
    }

    /// Its cells of a line, from its corner on.
    fn cut(self, line: u32) -> u64 {
        let from_corner = match self.is_backwards {
            true => line.reverse_bits() >> (31 - self.start),
            false => line >> self.start,
        };
        u64::from(from_corner) % (1 << SIDE)
    }

    /// The column or row that is so far from its corner. It may be off the board.
    pub fn line(self, distance: u32) -> usize {
        let start = usize::from(self.start);
        if self.is_backwards {
            start.wrapping_sub(distance as usize)
        } else {
            start + distance as usize
        }
    }
}

/// A square of the board. Its cells are a bitboard, with its corner as `a1`.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub across: Span,
    pub up: Span,
}

impl Frame {
    pub fn count(size: Size) -> u8 {
        4 * Span::pairs(size.width()) * Span::pairs(size.height())
    }

    pub fn new(size: Size, number: u8) -> Self {
        let columns = 2 * Span::pairs(size.width());
        let across = Span::new(size.width(), number % columns);
        Self { across, up: Span::new(size.height(), number / columns) }
    }

    /// 0 if its corner has `a1`'s colour, and else 1.
    #[inline(always)]
    pub fn colour(self) -> usize {
        usize::from(self.across.start + self.up.start) % 2
    }

    #[inline(always)]
    pub fn kinds(self) -> [u8; 2] {
        [self.across.kind, self.up.kind]
    }
}

/// Visits the frames of any board, four at a time, with their cells. Those off the board are empty.
#[inline(never)]
pub fn for_each_batch(
    size: Size,
    stones: &[u64],
    visit: &mut dyn FnMut([Frame; BATCH], [u64; BATCH]),
) {
    let word = |place: usize| u128::from(stones.get(place).copied().unwrap_or(0));
    let mut rows = [0; *SIDES.end() as usize];
    for (row, cells) in rows.iter_mut().enumerate().take(size.height().into()) {
        let start = row * size.stride();
        let from_start = (word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64);
        *cells = (from_start % (1 << size.width())) as u32;
    }
    for first in (0..Frame::count(size)).step_by(BATCH) {
        let frames = core::array::from_fn(|place| Frame::new(size, first + place as u8));
        let cells = |Frame { across, up }| {
            let line = |distance| across.cut(*rows.get(up.line(distance)).unwrap_or(&0));
            (0..SIDE).map(|distance| line(distance) << (8 * distance)).sum()
        };
        visit(frames, frames.map(cells));
    }
}

/// The cells of the four frames of a board within 8×8, with those just past them left in.
#[inline(always)]
pub fn corners(size: Size, stones: u64) -> [u64; 4] {
    let mirrored = stones.reverse_bits().swap_bytes() >> (8 - size.width());
    let flipped = |cells: u64| cells.swap_bytes() >> (64 - 8 * size.height());
    [stones, mirrored, flipped(stones), flipped(mirrored)]
}
