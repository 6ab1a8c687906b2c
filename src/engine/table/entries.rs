//! Finds and stores entries, from any number of threads and without waiting.
//!
//! An entry is a header word, then the position's bitboards. Four make a bucket, which is one cache
//! line on a board of one word.

use core::sync::atomic::Ordering::Relaxed;

use super::{CorrectionHistory, Entry, EvalCache, Generations, hash, seqlock};
use crate::cpu::memory::{self, Word};
use crate::rules::bitboard::{Bits, Stones};

// The header, from bit 0: the `Entry` 41, tag 3, generation 9, the seqlock's count 11.
const TAG: u32 = 41;
const GENERATION: u32 = 44;
/// In a tag: the mover has a stone on `a1`'s colour.
const EVEN: u64 = 1;
/// In a tag: the entry is the prover's. The search would take its score for a count of plies.
const PROOF: u64 = 2;
/// In a tag: the entry is from the search for a true length, which can trust no selective one.
const LENGTH: u64 = 4;
const BUCKET: usize = 4;
/// The plies of depth that an entry loses with each generation, so that old work makes way for new.
const AGEING: i32 = 4;

/// A view of a table, for positions that follow from one root.
#[derive(Clone, Copy)]
pub struct Entries<'a, B> {
    words: &'a [Word],
    buckets: usize,
    generations: Generations,
    even: B,
    /// What every key's tag starts from.
    tag: u64,
    pub eval_cache: EvalCache<'a>,
    pub corrections: Option<CorrectionHistory<'a>>,
}

/// A position as the table holds it, with its place there.
pub struct Key<B> {
    all: B,
    own: B,
    /// With `all`, it can stand in for `own`.
    tag: u64,
    pub hash: u64,
}

#[cfg(feature = "values")]
impl<B: Bits> Key<B> {
    /// A key for the same position, in a bucket that depends on a number.
    #[inline]
    pub fn salted(&self, salt: u32) -> Self {
        let hash = self.hash ^ crate::rules::zobrist::split_mix(salt.into());
        Self { tag: self.tag | LENGTH, hash, ..*self }
    }
}

impl<'a, B: Bits> Entries<'a, B> {
    pub(super) fn new(
        [eval_cache, words, corrections]: [&'a mut [u64]; 3],
        generations: Generations,
        even: B,
    ) -> Self {
        let eval_cache = EvalCache::new(memory::share(eval_cache), generations.oldest);
        let (corrections, words) =
            (CorrectionHistory::new(corrections, even.words()[0]), memory::share(words));
        let buckets = words.len() / (BUCKET * (1 + generations.key_words));
        Self { words, buckets, generations, even, tag: 0, eval_cache, corrections }
    }

    /// The same table, with entries of its own and no corrections.
    pub fn for_lengths(self) -> Self {
        Self { tag: LENGTH, corrections: None, ..self }
    }

    pub fn with_corrections<'b>(self, corrections: Option<CorrectionHistory<'b>>) -> Entries<'b, B>
    where
        'a: 'b,
    {
        Entries { corrections, ..self }
    }

    /// Two tables in place of one. The first has about this many bytes, and at most half of all.
    #[cfg(feature = "alloc")]
    pub fn split(self, bytes: usize) -> [Self; 2] {
        let bucket = BUCKET * (1 + self.generations.key_words);
        let first = (bytes / size_of::<Word>() / bucket).min(self.buckets / 2);
        let (front, back) = self.words.split_at(first * bucket);
        [(front, first), (back, self.buckets - first)].map(|(words, buckets)| Self {
            words,
            buckets,
            ..self
        })
    }

    /// The same table, which must be for a board of one word.
    #[cfg(feature = "alloc")]
    pub fn of_one_word(self) -> Entries<'a, u64> {
        let Self { words, buckets, generations, tag, eval_cache, corrections, .. } = self;
        Entries {
            words,
            buckets,
            generations,
            even: self.even.words()[0],
            tag,
            eval_cache,
            corrections,
        }
    }

    /// One of so many equal parts, for one thread alone.
    #[cfg(feature = "alloc")]
    pub fn cost_cache(self, part: usize, parts: usize) -> super::CostCache<'a> {
        let entry_words = 1 + self.generations.key_words;
        let len = self.buckets / parts * BUCKET * entry_words;
        let words = &self.words[part % parts * len..][..len];
        super::CostCache::new(words, entry_words, self.even.words()[0], self.generations.current)
    }

    /// Whether there is too little room to count on a new entry outlasting the next few.
    pub fn is_tiny(&self) -> bool {
        self.buckets < 16
    }

    #[inline(always)]
    pub fn key(&self, stones: Stones<B>) -> Key<B> {
        let (all, own) = (stones.all(), stones.own);
        let tag = self.tag | if stones.mover_is_on(self.even) { EVEN } else { 0 };
        Key { all, own, tag, hash: hash(stones) }
    }

    /// The key under which the prover keeps a position, apart from the search.
    #[inline(always)]
    pub fn proof_key(&self, stones: Stones<B>) -> Key<B> {
        let key = self.key(stones);
        Key { tag: key.tag | PROOF, ..key }
    }

    /// A second such key, in the same bucket.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn second_proof_key(&self, stones: Stones<B>) -> Key<B> {
        let key = self.key(stones);
        Key { tag: key.tag | PROOF | LENGTH, ..key }
    }

    /// Visits the entries of this generation that have a proof's key and at least the depth that
    /// `visit` last returned. No other thread may be writing.
    #[cfg(feature = "alloc")]
    pub fn for_each_proof(&self, mut least: u8, mut visit: impl FnMut(Stones<B>, Entry) -> u8) {
        for slot in self.words.chunks_exact(1 + self.generations.key_words) {
            let header = slot[0].load(Relaxed);
            let entry = Entry::unpack(header);
            if entry.depth < least
                || generation(header) != self.generations.current
                || header >> TAG & PROOF == 0
            {
                continue;
            }
            let (mut all, mut own) =
                (B::EMPTY, if header >> TAG & EVEN == 0 { !self.even } else { self.even });
            for (word, stored) in all.words_mut().iter_mut().chain(own.words_mut()).zip(&slot[1..])
            {
                *word = stored.load(Relaxed);
            }
            least = visit(Stones { own: all & own, foe: all & !own }, entry);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Key<B>) {
        if let Some(word) = self.words.get(self.start(key, 1 + self.generations.key_words)) {
            memory::prefetch(word);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<B>) -> Option<Entry> {
        if self.has_usual_key() { self.find(key, 1) } else { self.find_any(key) }
    }

    #[inline(always)]
    pub fn put(&self, key: &Key<B>, entry: Entry) {
        if self.has_usual_key() {
            self.replace(key, 1, entry)
        } else {
            self.replace_any(key, entry)
        }
    }

    /// Whether a key is one word. That case is inlined, and compiled for its length of entry.
    #[inline(always)]
    fn has_usual_key(&self) -> bool {
        B::WORDS == 1 && self.generations.key_words == 1
    }

    #[inline(never)]
    fn find_any(&self, key: &Key<B>) -> Option<Entry> {
        self.find(key, self.generations.key_words / B::WORDS)
    }

    #[inline(never)]
    fn replace_any(&self, key: &Key<B>, entry: Entry) {
        self.replace(key, self.generations.key_words / B::WORDS, entry);
    }

    #[inline(always)]
    fn find(&self, key: &Key<B>, planes: usize) -> Option<Entry> {
        for slot in self.bucket(key, planes) {
            if let Some(header) = seqlock::read(
                &slot[0],
                #[inline(always)]
                |header| self.holds(slot, header, key),
            ) {
                return Some(Entry::unpack(header));
            }
        }
        None
    }

    #[inline(always)]
    fn replace(&self, key: &Key<B>, planes: usize, entry: Entry) {
        let (mut least, mut victim) = (i32::MAX, None);
        for slot in self.bucket(key, planes) {
            let header = slot[0].load(Relaxed);
            let age = i32::from(self.generations.current) - i32::from(generation(header));
            let worth = match self.holds(slot, header, key) {
                true => i32::MIN,
                false if generation(header) < self.generations.oldest => i32::MIN + 1,
                false => i32::from(Entry::unpack(header).depth) - AGEING * age,
            };
            if worth < least {
                (least, victim) = (worth, Some((slot, header)));
            }
        }
        let Some((slot, old)) = victim else { return };
        let header =
            entry.pack() | key.tag << TAG | u64::from(self.generations.current) << GENERATION;
        seqlock::write(
            &slot[0],
            old,
            header,
            #[inline(always)]
            || {
                for (word, &value) in
                    slot[1..].iter().zip(key.all.words().iter().chain(key.own.words()))
                {
                    word.store(value, Relaxed);
                }
            },
        );
    }

    #[inline(always)]
    fn holds(&self, slot: &[Word], header: u64, key: &Key<B>) -> bool {
        let same = |stored: &[Word], plane: &B| {
            stored.iter().zip(plane.words()).all(|(word, &value)| word.load(Relaxed) == value)
        };
        same(&slot[1..], &key.all)
            && same(&slot[1 + B::WORDS..], &key.own)
            && header >> TAG & 7 == key.tag
            && generation(header) >= self.generations.oldest
    }

    #[inline(always)]
    fn start(&self, key: &Key<B>, entry_words: usize) -> usize {
        ((u128::from(key.hash) * self.buckets as u128) >> 64) as usize * BUCKET * entry_words
    }

    #[inline(always)]
    fn bucket(&self, key: &Key<B>, planes: usize) -> impl Iterator<Item = &'a [Word]> + use<'a, B> {
        let entry_words = 1 + planes * B::WORDS;
        let start = self.start(key, entry_words);
        let bucket = self.words.get(start..start + BUCKET * entry_words);
        bucket.unwrap_or_default().chunks_exact(entry_words)
    }
}

#[inline(always)]
fn generation(header: u64) -> u16 {
    (header >> GENERATION) as u16 & Generations::LAST
}
