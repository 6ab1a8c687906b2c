//! The winner's replies in one position of a board of one word, laid out for vector instructions.

use crate::rules::bitboard::{Bits, Direction, MoveSet, Shape, Stones, each_direction};

/// Few positions have more, and those wait until the first have all failed.
pub const CAPACITY: usize = 16;
/// The jumps in a direction are made this many at a time, whether they are there or not.
const STRIDE: usize = 4;
/// More jumps than a board of one word can have.
const ABSENT: u8 = 127;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Replies {
    /// The stones after each, with room for a stride too many.
    own: [u64; CAPACITY + 2 * STRIDE],
    foe: [u64; CAPACITY + 2 * STRIDE],
    /// The single jumps that each leaves the loser, or `ABSENT`.
    jumps: [u8; CAPACITY],
    len: usize,
    parent: Stones<u64>,
    /// The number of the first reply that waits, if any does.
    waiting: Option<usize>,
    pub fewest_jumps: u32,
}

impl Replies {
    pub const NONE: Self = Self {
        own: [0; _],
        foe: [0; _],
        jumps: [0; _],
        len: 0,
        parent: Stones::NONE,
        waiting: None,
        fewest_jumps: 0,
    };

    /// Lists the first replies in a position.
    #[inline(always)]
    pub fn list(&mut self, shape: &Shape<u64>, parent: Stones<u64>) {
        let (singles, all) = (shape.first_landings(parent), shape.jumps(parent));
        (self.parent, self.len, self.waiting) = (parent, 0, None);
        if all.len() > CAPACITY {
            return self.list_from(shape, 0);
        }
        let mut len = 0;
        each_direction(
            #[inline(always)]
            |to| {
                let (mut landings, mut next) = (singles[to as usize], len);
                len += landings.len() as usize;
                loop {
                    for place in next.min(CAPACITY)..next.min(CAPACITY) + STRIDE {
                        let landing = landings & landings.wrapping_neg();
                        let captured = back(shape, landing, to);
                        self.own[place] = parent.foe ^ captured;
                        self.foe[place] = parent.own ^ landing ^ back(shape, captured, to);
                        landings &= landings.wrapping_sub(1);
                    }
                    next += STRIDE;
                    if landings == 0 {
                        break;
                    }
                }
            },
        );
        self.len = len;
        let all = all.by_direction();
        for packed in MoveSet::jumps(each_direction(|to| all[to as usize] ^ singles[to as usize])) {
            self.push(shape.after(parent, packed));
        }
    }

    /// Lists those that wait in their place, and says whether there are any.
    #[cold]
    pub fn list_more(&mut self, shape: &Shape<u64>) -> bool {
        self.waiting.inspect(|&first| self.list_from(shape, first)).is_some()
    }

    #[cold]
    fn list_from(&mut self, shape: &Shape<u64>, first: usize) {
        let (mut moves, parent) = (shape.jumps(self.parent).skip(first), self.parent);
        self.len = 0;
        moves.by_ref().take(CAPACITY).for_each(|packed| self.push(shape.after(parent, packed)));
        self.waiting = moves.next().map(|_| first + CAPACITY);
    }

    #[inline(always)]
    fn push(&mut self, stones: Stones<u64>) {
        (self.own[self.len % CAPACITY], self.foe[self.len % CAPACITY]) = (stones.own, stones.foe);
        self.len += 1;
    }

    /// Counts the jumps after those that are listed.
    #[inline(always)]
    pub fn count_jumps(&mut self, shape: &Shape<u64>) {
        let mut jumps = [0; CAPACITY];
        for (place, jumps) in jumps.iter_mut().enumerate() {
            let count = shape.count_first_jumps(self.stones(place as u32));
            *jumps = if (place as u32) < self.len as u32 { count as u8 } else { ABSENT };
        }
        (self.jumps, self.fewest_jumps) = (jumps, jumps.into_iter().fold(ABSENT, u8::min).into());
    }

    #[inline(always)]
    pub fn stones(&self, place: u32) -> Stones<u64> {
        Stones {
            own: self.own[place as usize % CAPACITY],
            foe: self.foe[place as usize % CAPACITY],
        }
    }

    /// Their places, as a set.
    #[inline(always)]
    pub fn places(&self) -> u64 {
        (1 << self.len) - 1
    }

    /// The places of those that leave at most so many jumps.
    #[inline(always)]
    pub fn leaving(&self, jumps: u32) -> u64 {
        // A byte keeps its top bit if it is small enough, and one multiplication gathers those bits.
        const BYTES: u64 = u64::MAX / 255;
        let most = BYTES * u64::from(128 + jumps.min(u32::from(ABSENT) - 1));
        let eight = |half: usize| {
            let tops = (most - u64::from_le_bytes(self.jumps.as_chunks().0[half])) & BYTES << 7;
            tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
        };
        eight(0) | eight(1) << 8
    }

    /// The places of those that leave at most so many more jumps than any other.
    #[inline(always)]
    pub fn near_the_fewest(&self, extra: u32) -> u64 {
        self.leaving(self.fewest_jumps + extra)
    }
}

/// The cell from which a step in a direction leads to this one.
#[inline(always)]
fn back(shape: &Shape<u64>, cell: u64, to: Direction) -> u64 {
    let pitch = if matches!(to, Direction::East | Direction::West) { 1 } else { shape.stride };
    if to.is_upwards() { cell >> pitch } else { cell << pitch }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::rules::Size;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn every_reply_is_listed_once_with_its_jumps_however_many_there_are() {
        let (mut random, mut replies, mut most) = ((0..).map(split_mix), Replies::NONE, 0);
        for (width, height) in [(8, 8), (5, 7), (21, 3), (4, 16)].into_iter().cycle().take(2000) {
            let shape = Shape::<u64>::new(Size::new(width, height).unwrap());
            let [a, b, c] = [(); 3].map(|()| random.next().unwrap());
            let parent = Stones { own: a & shape.even, foe: (b | c) & shape.open & !shape.even };
            let mut listed = Vec::new();
            replies.list(&shape, parent);
            loop {
                replies.count_jumps(&shape);
                for place in replies.places().indices() {
                    let jumps = shape.count_first_jumps(replies.stones(place));
                    assert!(replies.leaving(jumps).has(place) && jumps >= replies.fewest_jumps);
                    assert!(jumps == 0 || !replies.leaving(jumps - 1).has(place));
                    listed.push(replies.stones(place));
                }
                assert_eq!(replies.near_the_fewest(1000), replies.places());
                if !replies.list_more(&shape) {
                    break;
                }
            }
            assert_eq!(listed.len(), shape.jumps(parent).len());
            assert!(shape.jumps(parent).all(|jump| listed.contains(&shape.after(parent, jump))));
            most = most.max(listed.len());
        }
        assert!(most > CAPACITY);
    }
}
