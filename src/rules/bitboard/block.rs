//! Finds the jumps on a board of three to eight words with AVX-512, where each bitboard is one vector.
//!
//! It gives what a sweep does. Each function gives `None` if the board or the processor doesn't suit.

use super::bits::{Bits, Wide};
use super::packed_move::{Direction, PackedMove, each_direction, walk_back};
use crate::cpu::{Cpu, WideVector};

/// The mover's stones in just the board's words, the other player's, the open cells and the inner ones.
pub type Words<'a> = [&'a [u64]; 4];

/// A set of landings for each direction.
type Landings = [WideVector; 4];

#[derive(Clone, Copy)]
struct Block {
    own: WideVector,
    foe: WideVector,
    open: WideVector,
    /// Where a hop to the east can land, and one to the west.
    onto: [WideVector; 2],
    stride: u32,
}

impl Block {
    #[inline(always)]
    fn run<T>(
        [own, foe, open, inner]: Words<'_>,
        stride: u32,
        code: impl FnOnce(Self) -> T,
    ) -> Option<T> {
        if own.len() > 8 || stride > 32 {
            return None;
        }
        WideVector::run(
            Cpu::detect(),
            #[inline(always)]
            |none| {
                let (own, foe, open, inner) =
                    (none.load(own), none.load(foe), none.load(open), none.load(inner));
                let east = inner & inner.shifted(1, true);
                code(Self { own, foe, open, onto: [east, east.shifted(2, false)], stride })
            },
        )
    }

    #[inline(always)]
    fn moved(&self, cells: WideVector, steps: u32, to: Direction) -> WideVector {
        let pitch = if matches!(to, Direction::East | Direction::West) { 1 } else { self.stride };
        cells.shifted(steps * pitch, to.is_upwards())
    }

    #[inline(always)]
    fn hop(&self, from: Landings, free: Landings) -> Landings {
        each_direction(
            #[inline(always)]
            |to| self.moved(from[to as usize], 2, to) & free[to as usize],
        )
    }

    /// The landings of single jumps, and of all jumps.
    #[inline(always)]
    fn landings(&self) -> [Landings; 2] {
        let Self { own, foe, open, .. } = *self;
        let empty = open ^ (own | foe);
        let onto = [empty & self.onto[0], empty & self.onto[1], empty, empty];
        let free = each_direction(
            #[inline(always)]
            |to| self.moved(foe, 1, to) & onto[to as usize],
        );
        let first = self.hop([own; 4], free);
        let (mut all, mut last) = (first, self.hop(first, free));
        loop {
            all = each_direction(
                #[inline(always)]
                |to| all[to as usize] | last[to as usize],
            );
            last = self.hop(last, free);
            if (last[0] | last[1] | last[2] | last[3]).places() == 0 {
                return [first, all];
            }
        }
    }
}

/// Writes the landings of every jump, by direction.
pub fn jumps(board: Words<'_>, stride: u32, words: &mut [&mut [u64]; 4]) -> Option<()> {
    Block::run(
        board,
        stride,
        #[inline(always)]
        |block| {
            let [_, all] = block.landings();
            each_direction(
                #[inline(always)]
                |to| all[to as usize].store(words[to as usize]),
            );
        },
    )
}

/// Writes the stones that can jump, and gives the number of single jumps and the mobility.
pub fn count(
    board: Words<'_>,
    stride: u32,
    plus: &[u64],
    movable: &mut [u64],
) -> Option<(u32, i32)> {
    Block::run(
        board,
        stride,
        #[inline(always)]
        |block| {
            let ([first, all], plus) = (block.landings(), block.open.load(plus));
            let [east, west, north, south] = each_direction(
                #[inline(always)]
                |to| block.moved(first[to as usize], 2, to.opposite()),
            );
            let origins = east | west | north | south;
            origins.store(movable);
            let sets = [origins, all[0], all[1], all[2], all[3]];
            let gains =
                [sets[0] & plus, sets[1] & plus, sets[2] & plus, sets[3] & plus, sets[4] & plus];
            let mobility = 2 * WideVector::total(gains) as i32 - WideVector::total(sets) as i32;
            (WideVector::total(first) as u32, mobility)
        },
    )
}

/// The number of sequences of so many jumps, which are at least two.
pub fn perft(board: Words<'_>, stride: u32, depth: u8) -> Option<u64> {
    Block::run(
        board,
        stride,
        #[inline(always)]
        |block| {
            let ([_, all], mut own) = (block.landings(), Wide::<8>::EMPTY);
            let (mut words, mut places, mut total) = ([[0; 8]; 4], 0_u64, 0);
            for (to, landings) in all.into_iter().enumerate() {
                landings.store(&mut words[to]);
                places |= u64::from(landings.places()) << (8 * to);
            }
            block.own.store(own.words_mut());
            while places != 0 {
                let place = places.trailing_zeros();
                let word = &mut words.as_flattened_mut()[place as usize % 32];
                let landing = 64 * (place % 8) + word.trailing_zeros();
                *word &= word.wrapping_sub(1);
                places ^= u64::from(*word == 0) << place;

                let (packed, mut left) =
                    (PackedMove::jump(Direction::ALL[place as usize / 8 % 4], landing), block.foe);
                let origin = walk_back(
                    block.stride,
                    &own,
                    packed,
                    #[inline(always)]
                    |captured| left = left.toggled(captured),
                );
                let child =
                    Block { own: left, foe: block.own.toggled(origin).toggled(landing), ..block };
                if depth == 2 {
                    total += WideVector::total(child.landings()[1]);
                } else {
                    let [mut own, mut foe] = [[0; 8]; 2];
                    child.own.store(&mut own);
                    child.foe.store(&mut foe);
                    total +=
                        perft([&own, &foe, board[2], board[3]], stride, depth - 1).unwrap_or(0);
                }
            }
            total
        },
    )
}
