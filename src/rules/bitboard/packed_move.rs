//! Moves as the engine holds them: sixteen bits each, and a bitboard per direction for a list.
//!
//! A landing cell and a direction name a jump, however long, because walking back from the
//! landing meets just one stone of the mover's:
//!
//! ```text
//! x o . o .     both dots are landings to the east, and both belong to the x
//! ```
//!
//! So four bitboards hold every move of any position, and no list can overflow.

use core::hint::select_unpredictable;

use super::bits::{Bits, counting, inline_up_to};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    West,
    North,
    South,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether it leads to higher bits.
    #[inline(always)]
    pub fn is_upwards(self) -> bool {
        matches!(self, Self::East | Self::North)
    }
}

/// `Direction::ALL.map`, but sure to be inlined, so that each direction's shifts are constants.
#[inline(always)]
pub fn each_direction<T>(mut make: impl FnMut(Direction) -> T) -> [T; 4] {
    [make(Direction::East), make(Direction::West), make(Direction::North), make(Direction::South)]
}

/// A bit index in the low twelve bits, then a direction, then a flag for a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedMove(pub u16);

impl PackedMove {
    const REMOVAL: u16 = 1 << 14;

    #[inline(always)]
    pub fn jump(direction: Direction, landing: u32) -> Self {
        Self((direction as u16) << 12 | landing as u16)
    }

    /// The landing of a jump, or the cell of a removal.
    #[inline(always)]
    pub fn index(self) -> u32 {
        u32::from(self.0) % 4096
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        match self.0 >> 12 & 3 {
            0 => Direction::East,
            1 => Direction::West,
            2 => Direction::North,
            _ => Direction::South,
        }
    }

    #[inline(always)]
    pub fn is_removal(self) -> bool {
        self.0 & Self::REMOVAL != 0
    }
}

/// Goes from a legal jump's landing back to its origin, and returns that.
#[inline(always)]
pub fn walk_back(
    stride: u32,
    own: &impl Bits,
    packed: PackedMove,
    mut passing: impl FnMut(u32),
) -> u32 {
    // Arithmetic, since a branch on the direction would be mispredicted.
    let direction = i32::from(packed.0 >> 12 & 3);
    let back = (1 + (stride as i32 - 1) * (direction >> 1)) * (2 * (direction & 1) - 1);
    let mut at = packed.index();
    loop {
        passing(at.wrapping_add_signed(back));
        at = at.wrapping_add_signed(2 * back);
        if own.has(at) {
            return at;
        }
    }
}

/// A set of moves. It yields them by direction, then by cell: the daily game relies on that order.
#[derive(Clone, Copy, Debug)]
pub struct MoveSet<B> {
    cells: [B; 4],
    flag: u16,
}

impl<B: Bits> MoveSet<B> {
    #[inline(always)]
    pub fn jumps(landings: [B; 4]) -> Self {
        Self { cells: landings, flag: 0 }
    }

    pub fn removals(cells: B) -> Self {
        Self { cells: [cells, B::EMPTY, B::EMPTY, B::EMPTY], flag: PackedMove::REMOVAL }
    }

    /// An empty set for the same kind of move.
    #[inline(always)]
    pub fn none(&self) -> Self {
        Self { cells: [B::EMPTY; 4], flag: self.flag }
    }

    /// A set of the same kind with just one move.
    #[inline(always)]
    pub fn only(&self, packed: PackedMove) -> Self {
        let mut only = self.none();
        only.toggle(packed);
        only
    }

    pub fn union(mut self, other: Self) -> Self {
        for (cells, more) in self.cells.iter_mut().zip(other.cells) {
            *cells = *cells | more;
        }
        self
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> [&mut [u64]; 4] {
        self.cells.each_mut().map(B::words_mut)
    }

    #[inline(always)]
    pub fn by_direction(self) -> [B; 4] {
        self.cells
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let [east, west, north, south] = self.cells;
        (east | west | north | south).is_empty()
    }

    /// Takes a move out, and returns it if it was there.
    #[inline(always)]
    pub fn remove(&mut self, packed: PackedMove) -> Option<PackedMove> {
        self.cells[packed.direction() as usize].has(packed.index()).then(|| {
            self.toggle(packed);
            packed
        })
    }

    #[inline(always)]
    pub fn toggle(&mut self, packed: PackedMove) {
        self.cells[packed.direction() as usize].toggle(packed.index());
    }
}

impl<B: Bits> Iterator for MoveSet<B> {
    type Item = PackedMove;

    #[inline(always)]
    fn next(&mut self) -> Option<PackedMove> {
        inline_up_to!(2, B, {
            // Counting the directions that are used up takes no branch, so none is mispredicted.
            let [east, west, north, _] = &self.cells;
            let direction = usize::from(east.is_empty())
                + usize::from(east.is_empty() & west.is_empty())
                + usize::from(east.is_empty() & west.is_empty() & north.is_empty());
            let index = self.cells[direction].pop()?;
            Some(PackedMove((direction as u16) << 12 | index as u16 | self.flag))
        })
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<PackedMove> {
        let skipped = skipped.min(u32::MAX as usize) as u32;
        counting::<B, _>(
            #[inline(always)]
            || {
                // With no branch here either, since a random game skips a number that nothing can predict.
                let (mut direction, mut before, mut total) = (0, 0, 0);
                for cells in &mut self.cells[..3] {
                    total += cells.words().iter().fold(0, |len, word| len + word.count_ones());
                    let is_passed = total <= skipped;
                    direction += usize::from(is_passed);
                    before = select_unpredictable(is_passed, total, before);
                    let kept = u64::from(is_passed).wrapping_sub(1);
                    cells.words_mut().iter_mut().for_each(|word| *word &= kept);
                }
                let (words, mut place, mut total) = (self.cells[direction].words_mut(), 0, before);
                for word in &mut words[..B::WORDS - 1] {
                    total += word.count_ones();
                    let is_passed = total <= skipped;
                    place += usize::from(is_passed);
                    before = select_unpredictable(is_passed, total, before);
                    *word = select_unpredictable(is_passed, 0, *word);
                }
                let word = &mut words[place];
                // A word seldom has more jumps than these few.
                const FEW: u32 = 4;
                for round in 0..FEW {
                    *word &= word.wrapping_sub(u64::from(round < skipped - before));
                }
                for _ in FEW..(skipped - before).min(64) {
                    *word &= word.wrapping_sub(1);
                }
                let index = 64 * place as u32 + word.pop()?;
                Some(PackedMove((direction as u16) << 12 | index as u16 | self.flag))
            },
        )
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = counting::<B, _>(
            #[inline(always)]
            || {
                let mut len = 0;
                for cells in &self.cells {
                    len +=
                        cells.words().iter().fold(0, |len, word| len + word.count_ones() as usize);
                }
                len
            },
        );
        (len, Some(len))
    }
}

impl<B: Bits> ExactSizeIterator for MoveSet<B> {}
