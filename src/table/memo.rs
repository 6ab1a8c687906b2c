//! Remembers recent evaluations. Jumps commute, so a search meets most positions many times.

use core::sync::atomic::Ordering::Relaxed;

use crate::cpu::memory::Word;

/// Each word is 39 bits of a hash, an epoch and an estimate. A false hit, once in 2³⁹, can only
/// change an estimate.
#[derive(Clone, Copy, Default)]
pub struct Memo<'a> {
    words: &'a [Word],
    epoch: u64,
}

impl<'a> Memo<'a> {
    /// How many of a table's words to use. More than the processor's cache holds would be slower.
    pub(super) fn share_of(table_words: usize) -> usize {
        (table_words / 32 * 8).min(1 << 16)
    }

    pub(super) fn new(words: &'a [Word], epoch: u16) -> Self {
        Self { words, epoch: epoch.into() }
    }

    /// The estimate for a position of one word, from memory or else from `evaluate`.
    #[inline(always)]
    pub fn recall(&self, own: u64, foe: u64, evaluate: impl FnOnce() -> i16) -> i16 {
        let hash = super::mix(0, own, foe);
        let place = ((hash >> 32) * self.words.len() as u64) >> 32;
        let Some(word) = self.words.get(place as usize) else { return evaluate() };
        let (label, stored) = (hash << 25 | self.epoch << 16, word.load(Relaxed));
        if (stored ^ label) >> 16 == 0 {
            return stored as i16;
        }
        let estimate = evaluate();
        word.store(label | u64::from(estimate as u16), Relaxed);
        estimate
    }
}
