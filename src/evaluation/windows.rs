//! The windows through which the network sees a board: every block of 3×4 and of 2×6 cells, lying
//! and standing.
//!
//! A stone keeps to its colour of cell, so a window is twelve bits for its stones and one for whose
//! colour its first cell has. It is turned so that the edges that it touches are at the bottom and
//! the left. All windows that then look alike share a table, on a board of any size.

use crate::cpu::{Lanes, MOST_LANES};
use crate::rules::Size;
use crate::rules::bits::Bits;
use crate::rules::shape::Shape;

/// Each shape's lines and width, and its table if it touches no edge, the left, the bottom or both.
const SHAPES: [(u32, u32, [u32; 4]); 2] = [(3, 4, [0, 1, 2, 3]), (2, 6, [4, 4, 5, 6])];
const TABLE: u32 = 1 << 13;
/// Two rows of zeros follow the tables, for lanes with no window.
const BLANK: u32 = 7 * TABLE;
/// The number of rows in all.
pub const ROWS: usize = BLANK as usize + 2;
/// The longest side of a board.
pub const MAX_SIDE: u8 = 32;

#[derive(Clone, Copy)]
struct Window {
    /// Whether its lines are columns of the board.
    standing: bool,
    /// Whether it reads its lines from the right, or from the top.
    mirrored: bool,
    /// The first of its lines, the step to the next, and their number.
    line: u32,
    step: i32,
    lines: u32,
    /// Where it starts along a line, and its length there.
    first: u32,
    width: u32,
    /// Its row of the tables if it is empty and the mover has `a1`'s colour.
    start: u32,
}

impl Window {
    fn lines(self) -> impl Iterator<Item = u32> {
        (0..self.lines as i32).map(move |place| self.line.wrapping_add_signed(place * self.step))
    }
}

#[inline(always)]
fn for_each_window(size: Size, mut visit: impl FnMut(Window)) {
    let (columns, rows) = (u32::from(size.width()), u32::from(size.height()));
    for (lines, width, tables) in SHAPES {
        for (standing, along, across) in [(false, columns, rows), (true, rows, columns)] {
            for left in 0..(along + 1).saturating_sub(width) {
                for bottom in 0..(across + 1).saturating_sub(lines) {
                    let mirrored = left > 0 && left + width == along;
                    let flipped = bottom > 0 && bottom + lines == across;
                    let first = if mirrored { along - 1 } else { left };
                    let (line, step) = if flipped { (across - 1, -1) } else { (bottom, 1) };
                    let edges = usize::from(left == 0 || mirrored)
                        + 2 * usize::from(bottom == 0 || flipped);
                    let start = tables[edges] * TABLE + (first + line) % 2;
                    visit(Window { standing, mirrored, line, step, lines, first, width, start });
                }
            }
        }
    }
}

/// Visits the row of each window, one by one. `toggle` is 1 if the mover doesn't have `a1`'s colour.
pub fn for_each_row<B: Bits>(shape: &Shape<B>, stones: B, toggle: u32, mut visit: impl FnMut(u32)) {
    let mut lines = [[0u32; MAX_SIDE as usize]; 2];
    for cell in stones.indices().map(|index| shape.cell(index)) {
        lines[0][usize::from(cell.row())] |= 1 << cell.column();
        lines[1][usize::from(cell.column())] |= 1 << cell.row();
    }
    for_each_window(shape.size, |window| {
        let part = |(place, line): (u32, u32)| {
            let line = lines[usize::from(window.standing)][line as usize];
            let bits = if window.mirrored {
                (line << (31 - window.first)).reverse_bits()
            } else {
                line >> window.first
            };
            (bits % (1 << window.width)) << (place * window.width)
        };
        visit((window.start + 2 * (0..).zip(window.lines()).map(part).sum::<u32>()) ^ toggle);
    });
}

/// The windows of a board within 8×8, laid out for vector instructions.
pub struct Layout {
    lanes: [Lanes; MOST_LANES],
    len: usize,
}

impl Layout {
    #[inline(never)]
    pub fn new(size: Size) -> Self {
        let mut layout = Self { lanes: [Lanes::new(0, 0, BLANK); _], len: 0 };
        // For each shape, plain and mirrored: the lanes that are being filled, and the next of them.
        let mut filling = [[(0, 8); 2]; 2];
        for_each_window(size, |window| {
            let source = usize::from(window.mirrored);
            let (group, lane) = &mut filling[window.lines as usize % 2][source];
            if *lane == 8 {
                (*group, *lane, layout.len) = (layout.len, 0, layout.len + 1);
                layout.lanes[*group] = Lanes::new(window.width, source, BLANK);
            }
            let lanes = &mut layout.lanes[*group];
            for (place, line) in lanes.lines[*lane].iter_mut().zip(window.lines()) {
                *place = line as u8 + 8 * u8::from(window.standing);
            }
            lanes.shifts[*lane] = if window.mirrored { 7 - window.first } else { window.first };
            lanes.starts[*lane] = window.start;
            *lane += 1;
        });
        layout
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[Lanes] {
        &self.lanes[..self.len]
    }

    /// The eight rows and eight columns of a bitboard, and the same with each of them reversed.
    #[inline(always)]
    pub fn sources(stones: u64) -> [u128; 2] {
        let join = |rows: u64, columns: u64| u128::from(columns) << 64 | u128::from(rows);
        let (columns, mirror) = (transpose(stones), |lines: u64| lines.reverse_bits().swap_bytes());
        [join(stones, columns), join(mirror(stones), mirror(columns))]
    }
}

/// Swaps rows and columns: first the off-diagonal 4×4 blocks, then 2×2 blocks, then cells.
#[inline(always)]
pub fn transpose(cells: u64) -> u64 {
    let swaps =
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)];
    swaps.into_iter().fold(cells, |cells, (distance, mask): (u32, u64)| {
        let differ = (cells ^ cells >> distance) & mask;
        cells ^ differ ^ differ << distance
    })
}
