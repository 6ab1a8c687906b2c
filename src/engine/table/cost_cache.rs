//! One thread's newest costs, in a part of the table that is small enough for the processor's cache.
//!
//! It holds whole positions, one for each hash. They must keep to their colour of cell, on a board of one
//! word. A place is laid out as an entry of generation 0, so nothing else ever takes it for one of its own.

use core::sync::atomic::Ordering::Relaxed;

use crate::cpu::memory::{Word, prefetch};
use crate::rules::bitboard::Stones;

#[derive(Clone, Copy)]
pub struct CostCache<'a> {
    words: &'a [Word],
    places: u64,
    entry_words: usize,
    even: u64,
    generation: u64,
}

impl<'a> CostCache<'a> {
    /// The bits of a cost. Above them, a header has the mover's colour of cell and then the generation.
    pub const BITS: u32 = 28;

    pub(super) fn new(words: &'a [Word], entry_words: usize, even: u64, generation: u16) -> Self {
        let places = (words.len() / entry_words) as u64;
        Self { words, places, entry_words, even, generation: generation.into() }
    }

    /// Where a position belongs.
    #[inline(always)]
    pub fn place(&self, stones: Stones<u64>) -> u32 {
        let mixed = stones.all().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (((hash >> 32) * self.places) >> 32) as u32 * self.entry_words as u32
    }

    #[inline(always)]
    fn stamp(&self, stones: Stones<u64>) -> u64 {
        self.generation << 1 | u64::from(stones.mover_is_on(self.even))
    }

    #[inline(always)]
    fn words(&self, place: u32) -> Option<&'a [Word; 2]> {
        self.words.get(place as usize..)?.first_chunk()
    }

    #[inline(always)]
    pub fn prefetch(&self, place: u32) {
        self.words(place).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn get(&self, place: u32, stones: Stones<u64>) -> Option<u32> {
        let [header, all] = self.words(place)?;
        let cost = header.load(Relaxed) ^ self.stamp(stones) << Self::BITS;
        (cost >> Self::BITS | all.load(Relaxed) ^ stones.all() == 0).then_some(cost as u32)
    }

    #[inline(always)]
    pub fn put(&self, place: u32, stones: Stones<u64>, cost: u32) {
        if let Some([header, all]) = self.words(place) {
            header.store(self.stamp(stones) << Self::BITS | u64::from(cost), Relaxed);
            all.store(stones.all(), Relaxed);
        }
    }
}
