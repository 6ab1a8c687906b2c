//! The n-tuple features through which the network sees a frame: ten lines of seven cells, and twelve blocks
//! of 3×3. It reads them twice, once with rows and columns swapped.
//!
//! A stone keeps to its colour of cell, so a bit for each cell says what is in an n-tuple. Each n-tuple
//! has a table, with a row for each of its contents.
//!
//! Most n-tuples have a mirror image, which in the other reading covers the same cells. The engine keeps
//! those two rows side by side, and fetches them as one.

use super::frames::{KINDS, SIDE};
use crate::cpu::layers::{BATCH, LANES, Lanes, Rows};

/// The rows that are read as lines, and as many columns.
const LINES: usize = 5;
const LINE_ROWS: u32 = 1 << SIDE;
/// The column and row at which each block starts. They were chosen by trials.
const BLOCKS: [(u32, usize); 12] = [
    (0, 0),
    (1, 0),
    (2, 0),
    (4, 0),
    (1, 1),
    (3, 1),
    (0, 2),
    (2, 2),
    (4, 2),
    (1, 3),
    (3, 3),
    (2, 4),
];
const BLOCK_ROWS: u32 = 1 << 9;
/// The places of the blocks that are each other's mirror images, and of the others.
const MIRRORED: [[usize; 2]; 3] = [[2, 6], [5, 9], [8, 11]];
const UNMIRRORED: [usize; 6] = [0, 1, 3, 4, 7, 10];

/// The rows that one reading adds up: its n-tuples', and one for the frame's kind along each side.
#[cfg(any(test, feature = "training"))]
pub const READING: usize = 2 * PAIRS + UNMIRRORED.len();
const PAIRS: usize = LINES + MIRRORED.len() + 1;

// In the engine, the pairs of rows come first: the lines', the blocks' and the kinds'.
const FIRST_BLOCK_PAIR: u32 = LINES as u32 * LINE_ROWS;
const FIRST_KIND_PAIR: u32 = FIRST_BLOCK_PAIR + MIRRORED.len() as u32 * BLOCK_ROWS;
const FIRST_SINGLE: u32 = 2 * (FIRST_KIND_PAIR + KINDS);
/// The rows of all the tables.
pub const ROWS: usize = FIRST_SINGLE as usize + UNMIRRORED.len() * BLOCK_ROWS as usize;

/// The engine's rows for some frames, given their cells and kinds. Two lanes are a frame's readings.
///
/// It is written lane by lane, so that the compiler can do all eight at once.
#[inline(always)]
pub fn read(cells: [u64; BATCH], kinds: [[u8; 2]; BATCH]) -> Rows<PAIRS, { UNMIRRORED.len() }> {
    let (mut readings, [mut low, mut high]) = ([0; LANES], [Lanes::default(); 2]);
    for (frame, transposed) in cells.map(transpose).into_iter().enumerate() {
        (readings[2 * frame], readings[2 * frame + 1]) = (cells[frame], transposed);
    }
    for (lane, cells) in readings.into_iter().enumerate() {
        (low[lane], high[lane]) = (cells as u32, (cells >> 32) as u32);
    }
    let mut rows = Rows { pairs: [[0; _]; _], singles: [[0; _]; _] };
    for lane in 0..LANES {
        let (low, high) = (low[lane], high[lane]);
        let from = [low, low >> 8, low >> 16 | high << 16, low >> 24 | high << 8, high];
        let contents = |place: usize| block(from[BLOCKS[place].1] >> BLOCKS[place].0);
        for (line, cells) in from.into_iter().enumerate() {
            rows.pairs[line][lane] = 2 * (line as u32 * LINE_ROWS + cells % LINE_ROWS);
        }
        for (table, [place, _]) in MIRRORED.into_iter().enumerate() {
            rows.pairs[LINES + table][lane] =
                2 * (FIRST_BLOCK_PAIR + table as u32 * BLOCK_ROWS + contents(place));
        }
        rows.pairs[PAIRS - 1][lane] =
            2 * (FIRST_KIND_PAIR + u32::from(kinds.as_flattened()[lane]) % KINDS);
        for (table, place) in UNMIRRORED.into_iter().enumerate() {
            rows.singles[table][lane] = FIRST_SINGLE + table as u32 * BLOCK_ROWS + contents(place);
        }
    }
    rows
}

/// The plain order of the rows, which the trainer has: each line's table, each block's, and the kinds.
#[cfg(any(test, feature = "training"))]
pub mod plain {
    use super::*;

    const FIRST_BLOCK: u32 = 2 * FIRST_BLOCK_PAIR;
    const FIRST_KIND: u32 = FIRST_BLOCK + BLOCKS.len() as u32 * BLOCK_ROWS;

    /// The rows of a frame's two readings.
    pub fn read(cells: u64, [across, up]: [u8; 2]) -> [[u16; READING]; 2] {
        let reading = |cells: u64, swapped: u64, kinds: [u8; 2]| {
            core::array::from_fn(|place| match (place.checked_sub(2 * LINES), READING - place) {
                (None, _) => {
                    let line = if place < LINES { cells } else { swapped } >> (8 * (place % LINES));
                    place as u32 * LINE_ROWS + line as u32 % LINE_ROWS
                }
                (_, 2) => FIRST_KIND + u32::from(kinds[0]),
                (_, 1) => FIRST_KIND + KINDS + u32::from(kinds[1]),
                (Some(place), _) => {
                    let (column, row) = BLOCKS[place];
                    block_row(place, block((cells >> (8 * row) >> column) as u32))
                }
            } as u16)
        };
        [
            reading(cells, transpose(cells), [across, up]),
            reading(transpose(cells), cells, [up, across]),
        ]
    }

    /// For each of the engine's rows, its place in this order.
    pub fn places() -> impl Iterator<Item = usize> {
        let mirrored = |contents: u32| {
            let lines = (0..3).map(|row| u64::from(contents >> (6 - 3 * row) & 7) << (8 * row));
            block(transpose(lines.sum()) as u32)
        };
        let lines = (0..FIRST_BLOCK_PAIR).map(|row| [row, FIRST_BLOCK_PAIR + row]);
        let blocks = MIRRORED.into_iter().flat_map(move |[one, other]| {
            (0..BLOCK_ROWS)
                .map(move |cells| [block_row(one, cells), block_row(other, mirrored(cells))])
        });
        let kinds = (FIRST_KIND..FIRST_KIND + KINDS).map(|row| [row, KINDS + row]);
        let singles =
            UNMIRRORED.into_iter().flat_map(|place| block_row(place, 0)..block_row(place + 1, 0));
        lines.chain(blocks).chain(kinds).flatten().chain(singles).map(|row| row as usize)
    }

    fn block_row(place: usize, contents: u32) -> u32 {
        FIRST_BLOCK + place as u32 * BLOCK_ROWS + contents
    }
}

/// The lowest 3×3 cells as nine bits. One multiplication puts three rows side by side:
///
/// ```text
/// ........ .....ccc .....bbb .....aaa  ─►  aaabbbcc c....... ........ ........
/// ```
#[inline(always)]
fn block(cells: u32) -> u32 {
    (cells & 0x07_07_07).wrapping_mul(1 << 29 | 1 << 18 | 1 << 7) >> 23
}

/// Swaps rows and columns: first the off-diagonal 4×4 blocks, then 2×2 blocks, then cells.
#[inline(always)]
fn transpose(mut cells: u64) -> u64 {
    for (distance, mask) in
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)]
    {
        let differ = (cells ^ cells >> distance) & mask;
        cells ^= differ ^ differ << distance;
    }
    cells
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn the_engine_fetches_the_rows_that_the_plain_order_has() {
        let places = Vec::from_iter(plain::places());
        for seed in 0..200 {
            let (cells, kinds) = (split_mix(seed), [seed as u8 % 16, seed as u8 / 16]);
            let Rows { pairs, singles } = read([cells; _], [kinds; _]);
            for (lane, mut expected) in plain::read(cells, kinds).into_iter().enumerate() {
                let paired = pairs.iter().flat_map(|rows| [rows[lane], rows[lane ^ 1] + 1]);
                let rows = paired.chain(singles.iter().map(|rows| rows[lane]));
                let mut found = Vec::from_iter(rows.map(|row| places[row as usize] as u16));
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected);
            }
        }
    }
}
