//! The positions one move on, with their replies counted, on the stack.

use super::bounds;
use crate::rules::bitboard::{Bits, MoveSet, PackedMove, Shape, Stones, inline_up_to};

/// Few positions have more moves, and those are taken in several batches.
const CAPACITY: usize = 16;

pub struct Children<'s, B> {
    shape: &'s Shape<B>,
    parent: Stones<B>,
    len: usize,
    fewest_replies: i32,
    moves: [PackedMove; CAPACITY],
    replies: [u16; CAPACITY],
    /// A board of one word is kept. A wider one would fill the stack, so it is made again.
    words: [Stones<u64>; CAPACITY],
    /// A cost in the high bits and a place in the low, or `i32::MAX`.
    queue: [i32; CAPACITY],
}

impl<'s, B: Bits> Children<'s, B> {
    #[inline(always)]
    pub fn new(shape: &'s Shape<B>, parent: Stones<B>) -> Self {
        Self {
            shape,
            parent,
            len: 0,
            fewest_replies: i32::MAX,
            moves: [PackedMove(0); _],
            replies: [0; _],
            words: [Stones::NONE; _],
            queue: [i32::MAX; _],
        }
    }

    /// Takes as many moves as fit. If one leaves no reply, it stops there and returns that.
    #[inline(always)]
    pub fn take(&mut self, moves: &mut MoveSet<B>) -> Option<PackedMove> {
        inline_up_to!(1, B, {
            for place in 0..CAPACITY {
                let packed = moves.next()?;
                let child = self.after(packed);
                let replies = self.shape.count_first_jumps(child);
                if replies == 0 {
                    return Some(packed);
                }
                (self.moves[place], self.replies[place]) = (packed, replies as u16);
                (self.words[place], self.len) = (child.cast(), place + 1);
                self.fewest_replies = self.fewest_replies.min(replies as i32);
            }
            None
        })
    }

    #[inline(always)]
    fn after(&self, packed: PackedMove) -> Stones<B> {
        if !packed.is_removal() {
            return self.shape.after(self.parent, packed);
        }
        let mut child = self.parent.passed();
        child.foe.toggle(packed.index());
        child
    }

    #[inline(always)]
    fn with_at_most(&self, replies: u16) -> u64 {
        let is_few = |place: usize| u64::from(self.replies[place] <= replies);
        (0..CAPACITY).fold(0, |few, place| few | is_few(place) << place) & self.places()
    }

    /// The places of the moves that leave at most so many more replies than any other.
    #[inline(always)]
    pub fn near_the_fewest(&self, extra: i32) -> u64 {
        self.with_at_most(self.fewest_replies.saturating_add(extra) as u16)
    }

    /// Whether some move that leaves few replies is sure to outlast the other player.
    #[inline(always)]
    pub fn any_outlasts(&self) -> bool {
        for place in self.with_at_most(bounds::FEW_JUMPS as u16).indices() {
            if bounds::mover_is_outlasted(self.shape, self.stones(place)) {
                return true;
            }
        }
        false
    }

    /// The children's places, as a set.
    #[inline(always)]
    pub fn places(&self) -> u64 {
        (1 << self.len) - 1
    }

    #[inline(always)]
    pub fn packed(&self, place: u32) -> PackedMove {
        self.moves[place as usize % CAPACITY]
    }

    #[inline(always)]
    pub fn replies(&self, place: u32) -> i32 {
        self.replies[place as usize % CAPACITY].into()
    }

    #[inline(always)]
    pub fn stones(&self, place: u32) -> Stones<B> {
        if B::WORDS == 1 {
            self.words[place as usize % CAPACITY].cast()
        } else {
            self.after(self.packed(place))
        }
    }

    /// Puts a child in the queue, or moves it there.
    #[inline(always)]
    pub fn enqueue(&mut self, place: u32, cost: i32) {
        self.queue[place as usize % CAPACITY] = cost << 8 | place as i32;
    }

    /// Takes the cheapest child from the queue, and returns its place and cost. Most often only
    /// one is wanted, so this is quicker than sorting.
    #[inline(always)]
    pub fn dequeue(&mut self) -> Option<(u32, i32)> {
        let least = self.queue.into_iter().fold(i32::MAX, i32::min);
        self.queue = self.queue.map(|item| if item == least { i32::MAX } else { item });
        (least < i32::MAX).then_some((least as u32 % 256, least >> 8))
    }
}
