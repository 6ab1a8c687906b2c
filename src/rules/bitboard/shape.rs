//! The jump logic, over bitboards of any width.
//!
//! Bit `row * stride + column` stands for a cell. A board that fits within 8×8 has a stride of 8
//! whatever its width, so that one trained evaluation reads them all. Others are packed.

use super::bits::{Bits, call, inline_up_to};
use super::packed_move::{Direction, MoveSet, PackedMove, each_direction, walk_back};
use super::sweep::{Counts, MOST_STRIDE, Sweep, balance};
use crate::rules::{Cell, Move, Size, Symmetry};

/// The stones of the player to move, and of the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Stones<B> {
    pub own: B,
    pub foe: B,
}

#[doc(hidden)]
impl<B: Bits> Stones<B> {
    pub const NONE: Self = Self { own: B::EMPTY, foe: B::EMPTY };

    /// The same stones with the other player to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.foe, foe: self.own }
    }

    #[inline(always)]
    pub fn all(self) -> B {
        self.own | self.foe
    }

    /// Whether the mover has a stone on these cells. Given those of one colour, and stones that keep
    /// to their colour of cell, it tells whose turn it is.
    #[inline(always)]
    pub fn mover_is_on(self, cells: B) -> bool {
        !(self.own & cells).is_empty()
    }

    #[inline(always)]
    pub fn words(&self) -> Stones<&[u64]> {
        Stones { own: self.own.words(), foe: self.foe.words() }
    }

    /// The same bits at another width, as far as they fit.
    #[inline(always)]
    pub fn cast<C: Bits>(self) -> Stones<C> {
        let (mut cast, words) = (Stones::<C>::NONE, B::WORDS.min(C::WORDS));
        cast.own.words_mut()[..words].copy_from_slice(&self.own.words()[..words]);
        cast.foe.words_mut()[..words].copy_from_slice(&self.foe.words()[..words]);
        cast
    }
}

/// What stays the same through a game: which bits are cells, and how they join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape<B> {
    pub size: Size,
    pub stride: u32,
    /// The cells that are part of the board.
    pub open: B,
    /// Every column but the first, so that a shift doesn't wrap round the edge.
    pub inner: B,
    /// The cells of `a1`'s colour.
    pub even: B,
}

pub const fn stride(size: Size) -> u32 {
    match (size.width(), size.height()) {
        // A shift by 64 overflows, and with one row any two shifts by 63 leave the board.
        (64, 1) => 63,
        _ => size.stride() as u32,
    }
}

/// One word of the masks `open`, `inner` and `even` for a board with no blocked cell.
pub const fn masks(size: Size, word: usize) -> [u64; 3] {
    let (mut masks, mut bit) = ([0; 3], 0);
    while bit < 64 {
        let (column, row) = place(size, stride(size), 64 * word as u32 + bit);
        if column < size.width() as u32 && row < size.height() as u32 {
            masks[0] |= 1 << bit;
            masks[1] |= ((column > 0) as u64) << bit;
            masks[2] |= ((column + row).is_multiple_of(2) as u64) << bit;
        }
        bit += 1;
    }
    masks
}

/// The column and row of a bit.
#[inline(always)]
const fn place(size: Size, stride: u32, index: u32) -> (u32, u32) {
    match stride {
        _ if size.height() == 1 => (index, 0),
        // The usual boards are spared a division.
        8 => (index % 8, index / 8),
        _ => (index % stride, index / stride),
    }
}

impl<B: Bits> Shape<B> {
    /// A board with no blocked cell. It must fit in `B`.
    #[cfg(feature = "alloc")]
    pub fn new(size: Size) -> Self {
        let [mut open, mut inner, mut even] = [B::EMPTY; 3];
        for word in 0..B::WORDS {
            [open.words_mut()[word], inner.words_mut()[word], even.words_mut()[word]] =
                masks(size, word);
        }
        Self { size, stride: stride(size), open, inner, even }
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> u32 {
        u32::from(cell.row()) * self.stride + u32::from(cell.column())
    }

    #[inline(always)]
    pub fn cell(&self, index: u32) -> Cell {
        let (column, row) = place(self.size, self.stride, index);
        Cell::new(column as u8, row as u8)
    }

    #[inline(always)]
    pub fn empty(&self, stones: Stones<B>) -> B {
        self.open & !stones.all()
    }

    /// Some stones turned or reflected, if that takes the board to itself.
    pub fn transformed(&self, stones: Stones<B>, symmetry: Symmetry) -> Option<Stones<B>> {
        let map = |cells: B| {
            cells.indices().try_fold(B::EMPTY, |mut image, index| {
                image.toggle(self.index(symmetry.map_cell(self.cell(index), self.size)?));
                Some(image)
            })
        };
        let is_kept = self.open.len() as usize == self.size.area() || map(self.open)? == self.open;
        is_kept.then_some(Stones { own: map(stones.own)?, foe: map(stones.foe)? })
    }

    /// Moves every cell one place. The result may hold bits that are not cells. On a board of one
    /// row, a single shift north or south means nothing.
    #[inline(always)]
    pub fn shift(&self, cells: B, direction: Direction) -> B {
        match direction {
            Direction::East => cells.up(1) & self.inner,
            Direction::West => (cells & self.inner).down(1),
            Direction::North => cells.up(self.stride),
            Direction::South => cells.down(self.stride),
        }
    }

    /// The cells next to any of these. The result may hold bits that are not cells.
    #[inline(always)]
    pub fn beside(&self, cells: B) -> B {
        inline_up_to!(1, B, {
            let [east, west, north, south] = each_direction(|to| self.shift(cells, to));
            if self.size.height() == 1 { east | west } else { east | west | north | south }
        })
    }

    /// Moves every cell two places. One that would leave the board may end up anywhere.
    #[inline(always)]
    fn leap(&self, cells: B, direction: Direction) -> B {
        let two_rows = if B::WORDS == 1 { 2 * self.stride % 64 } else { 2 * self.stride };
        match direction {
            Direction::East => cells.up(2),
            Direction::West => cells.down(2),
            Direction::North => cells.up(two_rows),
            Direction::South => cells.down(two_rows),
        }
    }

    /// Where stones on `from` land after one jump over a stone of `over` into a cell of `onto`.
    #[inline(always)]
    pub fn hop(&self, from: B, over: B, onto: B, direction: Direction) -> B {
        // Only the last step depends on `from`, so the hops of a multiple jump share the rest.
        let entered = match direction {
            Direction::East => over & self.inner,
            Direction::West => over & self.inner.down(1),
            Direction::North if B::WORDS == 1 => over & self.open.up(self.stride),
            Direction::South if B::WORDS == 1 => over & self.open.down(self.stride),
            Direction::North | Direction::South => over,
        };
        self.leap(from, direction) & (self.shift(entered, direction) & onto)
    }

    /// By direction, the landings of the mover's single jumps.
    #[inline(always)]
    pub fn first_landings(&self, stones: Stones<B>) -> [B; 4] {
        self.next_landings(stones, [stones.own; 4])
    }

    /// By direction, the landings one jump beyond these.
    #[inline(always)]
    pub fn next_landings(&self, stones: Stones<B>, landings: [B; 4]) -> [B; 4] {
        let empty = self.empty(stones);
        if const { B::WORDS > 2 } {
            return call(|| {
                Direction::ALL.map(|to| self.hop(landings[to as usize], stones.foe, empty, to))
            });
        }
        each_direction(
            #[inline(always)]
            |to| self.hop(landings[to as usize], stones.foe, empty, to),
        )
    }

    /// The quicker way on more than two words, unless the rows are too long for it.
    #[inline(always)]
    pub fn sweep<'a>(&'a self, stones: &'a Stones<B>) -> Option<Sweep<'a>> {
        (B::WORDS > 2 && self.stride <= MOST_STRIDE).then(|| Sweep {
            own: &stones.own.words()[..self.size.area().div_ceil(64).min(B::WORDS)],
            foe: stones.foe.words(),
            open: self.open.words(),
            inner: self.inner.words(),
            stride: self.stride,
        })
    }

    #[inline(always)]
    fn count(&self, stones: &Stones<B>, plus: &B) -> Option<(Counts, B)> {
        let mut movable = B::EMPTY;
        Some((self.sweep(stones)?.count(plus.words(), movable.words_mut()), movable))
    }

    /// Every jump of the mover's, with every stop of a multiple jump.
    #[inline(always)]
    pub fn jumps(&self, stones: Stones<B>) -> MoveSet<B> {
        inline_up_to!(1, B, {
            if let Some(sweep) = self.sweep(&stones) {
                let mut moves = MoveSet::jumps([B::EMPTY; 4]);
                sweep.jumps(moves.words_mut());
                return moves;
            }
            self.all_landings(stones)
        })
    }

    /// The same from whole bitboards, and always inlined.
    #[inline(always)]
    fn all_landings(&self, stones: Stones<B>) -> MoveSet<B> {
        let mut all = self.first_landings(stones);
        let mut last = self.next_landings(stones, all);
        // On a word or two, a third round of hops costs less than mispredicting a double jump.
        let mut more = B::WORDS <= 2 || !MoveSet::jumps(last).is_empty();
        while more {
            all = each_direction(|to| all[to as usize] | last[to as usize]);
            last = self.next_landings(stones, last);
            more = !MoveSet::jumps(last).is_empty();
        }
        MoveSet::jumps(all)
    }

    #[inline(always)]
    pub fn can_jump(&self, stones: Stones<B>) -> bool {
        if const { B::WORDS == 1 } {
            return !MoveSet::jumps(self.first_landings(stones)).is_empty();
        }
        // On a large board, a jump to the east within some word nearly always settles it.
        inline_up_to!(2, B, {
            (0..B::WORDS).any(|place| {
                let (own, foe) = (stones.own.words()[place], stones.foe.words()[place]);
                let (open, inner) = (self.open.words()[place], self.inner.words()[place]);
                (own << 1 & foe & inner) << 1 & inner & open & !(own | foe) != 0
            }) || self.count_first_jumps(stones) > 0
        })
    }

    /// The number of the mover's jumps.
    #[inline(always)]
    pub fn count_jumps(&self, stones: &Stones<B>) -> u32 {
        match self.sweep(stones) {
            Some(sweep) => sweep.count_jumps(),
            None => self.jumps(*stones).len() as u32,
        }
    }

    /// The number of the mover's single jumps.
    #[inline(always)]
    pub fn count_first_jumps(&self, stones: Stones<B>) -> u32 {
        inline_up_to!(1, B, {
            match self.count(&stones, &self.open) {
                Some((counts, _)) => counts.first_jumps,
                None => MoveSet::jumps(self.first_landings(stones)).len() as u32,
            }
        })
    }

    /// The number of the mover's stones that can jump, plus that of their single jumps.
    #[inline(always)]
    pub fn first_mobility(&self, stones: Stones<B>) -> u32 {
        match self.count(&stones, &self.open) {
            Some((counts, movable)) => movable.len() + counts.first_jumps,
            None => self.movable(stones).len() + self.count_first_jumps(stones),
        }
    }

    /// The number of the mover's stones that can jump, plus that of their jumps. A stone or a landing
    /// that is not on a cell of `plus` counts as minus one.
    #[inline(always)]
    pub fn mobility(&self, stones: Stones<B>, plus: &B) -> i32 {
        // A shift of two words takes no branch, once it is known to be by less than a word.
        if const { B::WORDS == 1 } || const { B::WORDS == 2 } && self.stride < 64 / 2 {
            return total_balance(self.origins(stones), self.all_landings(stones), *plus);
        }
        call(|| match self.count(&stones, plus) {
            Some((counts, _)) => counts.mobility,
            None => total_balance(self.movable(stones), self.jumps(stones), *plus),
        })
    }

    /// The mover's stones that can jump.
    #[inline(always)]
    pub fn movable(&self, stones: Stones<B>) -> B {
        inline_up_to!(1, B, {
            match self.count(&stones, &self.open) {
                Some((_, movable)) => movable,
                None => self.origins(stones),
            }
        })
    }

    #[inline(always)]
    fn origins(&self, stones: Stones<B>) -> B {
        let landings = self.first_landings(stones);
        let [east, west, north, south] = each_direction(
            #[inline(always)]
            |to| self.leap(landings[to as usize], to.opposite()),
        );
        east | west | north | south
    }

    /// Plays a legal jump. The result has the other player to move.
    #[inline(always)]
    pub fn after(&self, stones: Stones<B>, packed: PackedMove) -> Stones<B> {
        inline_up_to!(2, B, {
            let Stones { mut own, mut foe } = stones;
            let origin = self.walk_back(own, packed, |captured| foe.toggle(captured));
            own.toggle(origin);
            own.toggle(packed.index());
            Stones { own: foe, foe: own }
        })
    }

    /// Goes from a legal jump's landing back to its origin, and returns that.
    #[inline(always)]
    pub fn walk_back(&self, own: B, packed: PackedMove, passing: impl FnMut(u32)) -> u32 {
        walk_back(self.stride, &own, packed, passing)
    }
}

#[inline(always)]
fn total_balance<B: Bits>(origins: B, landings: MoveSet<B>, plus: B) -> i32 {
    let [east, west, north, south] = each_direction(
        #[inline(always)]
        |to| balance(landings.by_direction()[to as usize], plus),
    );
    balance(origins, plus) + east + west + north + south
}

/// The move that a legal move makes, given the mover's stones.
#[inline(always)]
pub fn describe(size: Size, stride: u32, own: &impl Bits, packed: PackedMove) -> Move {
    let cell = |index| {
        let (column, row) = place(size, stride, index);
        Cell::new(column as u8, row as u8)
    };
    match packed.is_removal() {
        true => Move::Removal(cell(packed.index())),
        false => Move::Jump {
            from: cell(walk_back(stride, own, packed, |_| ())),
            to: cell(packed.index()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::bitboard::Wide;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn a_sweep_finds_what_whole_bitboards_do() {
        let mut random = (0..).map(split_mix);
        for (width, round) in (1..=64).flat_map(|width| (0..12).map(move |round| (width, round))) {
            let height = match round {
                ..8 => (1024 / width).min(255) - round,
                _ => 3 * 64 / width,
            };
            let mut shape = Shape::<Wide<16>>::new(Size::new(width, height).unwrap());
            let [mut some, mut most, mut nearly_all] = [Wide::EMPTY; 3];
            for place in 0..16 {
                let mut word = |words| random.by_ref().take(words).fold(0, |all, word| all | word);
                some.words_mut()[place] = word(1);
                (most.words_mut()[place], nearly_all.words_mut()[place]) = (word(3), word(5));
            }
            // Many stones to jump and cells to land on make long jumps.
            shape.open = shape.open & nearly_all;
            let foe = if round % 2 == 0 { !shape.even & most } else { some } & shape.open;
            let stones = Stones { own: shape.open & !foe & !(most & (some | shape.even)), foe };

            let first = shape.first_landings(stones);
            let (mut all, mut last) = (first, first);
            while !MoveSet::jumps(last).is_empty() {
                last = shape.next_landings(stones, last);
                all = each_direction(|to| all[to as usize] | last[to as usize]);
            }
            let origins = Direction::ALL.map(|to| shape.leap(first[to as usize], to.opposite()));
            let movable = origins.into_iter().fold(Wide::EMPTY, |all, more| all | more);

            assert_eq!(shape.jumps(stones).by_direction(), all, "{}", shape.size);
            assert_eq!(shape.movable(stones), movable, "{}", shape.size);
            let singles = MoveSet::jumps(first).len() as u32;
            assert_eq!(shape.count_first_jumps(stones), singles);
            assert_eq!(shape.first_mobility(stones), movable.len() + singles);
            assert_eq!(shape.count_jumps(&stones) as usize, MoveSet::jumps(all).len());
            let mobility = |cells| {
                all.iter().chain([&movable]).map(|&set| (set & cells).len() as i32).sum::<i32>()
            };
            assert_eq!(shape.mobility(stones, &some), mobility(some) - mobility(!some));
        }
    }
}
