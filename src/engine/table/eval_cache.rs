//! Remembers recent evaluations. Jumps commute, so a search meets most positions many times.

use core::sync::atomic::Ordering::Relaxed;

use super::hash;
use crate::cpu::memory::{Word, prefetch};
use crate::rules::bitboard::{Bits, Stones};

/// Each word is 39 bits of a hash, a generation and an estimate. A false hit, once in 2³⁹, can only
/// change an estimate.
#[derive(Clone, Copy, Default)]
pub struct EvalCache<'a> {
    words: &'a [Word],
    generation: u64,
}

impl<'a> EvalCache<'a> {
    /// How many of a table's words to use. More than the processor's cache holds would be slower.
    pub(super) fn share_of(table_words: usize) -> usize {
        (table_words / 32 * 8).min(1 << 16)
    }

    pub fn new(words: &'a [Word], generation: u16) -> Self {
        Self { words, generation: generation.into() }
    }

    /// One thread's part. Processors that shared one would spend their time passing it to and fro.
    pub fn part(self, part: usize, threads: usize) -> Self {
        let parts = threads.clamp(1, 8);
        let len = self.words.len() / parts / 8 * 8;
        Self { words: &self.words[part % parts * len..][..len], ..self }
    }

    #[cfg(feature = "alloc")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.words)
    }

    #[inline(always)]
    fn word(&self, hash: u64) -> Option<&Word> {
        self.words.get((((hash >> 32) * self.words.len() as u64) >> 32) as usize)
    }

    #[inline(always)]
    pub fn prefetch<B: Bits>(&self, stones: Stones<B>) {
        self.word(hash(stones)).into_iter().for_each(prefetch);
    }

    /// The estimate for a position, from memory or else from `evaluate`. It must fit an `i16`.
    #[inline(always)]
    pub fn recall<B: Bits>(&self, stones: Stones<B>, evaluate: impl FnOnce() -> i32) -> i32 {
        let hash = hash(stones);
        let Some(word) = self.word(hash) else { return evaluate() };
        let (label, stored) = (hash << 25 | self.generation << 16, word.load(Relaxed));
        if (stored ^ label) >> 16 == 0 {
            return (stored as i16).into();
        }
        let estimate = evaluate();
        word.store(label | u64::from(estimate as u16), Relaxed);
        estimate
    }
}
