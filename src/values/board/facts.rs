//! What a search has learned of each position `P`, as the transposition table keeps it.
//!
//! If the mover wins `P + G`, they win with any greater handicap, and if they lose, with any lesser. So a
//! position's entry has two handicaps. One that is displaced, and is not implied by the new one, gets
//! an entry of its own.

use super::handicaps::{Handicap, Handicaps, ORDERED};
use crate::engine::table::{Bound, Entries, Entry, Key};
use crate::rules::bitboard::{Bits, PackedMove, Stones};

/// No handicap. Those that aren't `ORDERED` are displaced from the start.
const NONE: u16 = u16::MAX;

/// An entry's bound says what it is: a position's, one that has displaced some, or a displaced fact.
const WHOLE: Bound = Bound::Exact;
const PARTIAL: Bound = Bound::Lower;
const DISPLACED: Bound = Bound::Upper;

/// The handicaps with which the mover loses and wins. Or a displaced one, doubled, plus 1 for a win.
#[inline(always)]
fn halves(entry: Entry) -> [u16; 2] {
    [entry.score as u16, entry.best.map_or(NONE, |best| best.0)]
}

#[inline(always)]
fn entry([low, high]: [u16; 2], bound: Bound, depth: u8) -> Entry {
    Entry { score: (low as i16).into(), best: Some(PackedMove(high)), bound, depth }
}

fn displaced(entry: Entry) -> Option<(Handicap, bool)> {
    let [low, high] = halves(entry).map(u32::from);
    (entry.bound == DISPLACED).then_some((Handicap(high << 15 | low >> 1), low & 1 == 1))
}

#[derive(Clone, Copy)]
pub struct Facts<'a, B> {
    pub entries: Entries<'a, B>,
    pub handicaps: &'a Handicaps,
}

impl<B: Bits> Facts<'_, B> {
    /// Whether the mover wins, if that is known.
    #[inline(always)]
    pub fn recall(&self, key: &Key<B>, handicap: Handicap) -> Option<bool> {
        self.infer(key, self.entries.get(key)?, handicap)
    }

    #[inline]
    fn infer(&self, key: &Key<B>, entry: Entry, handicap: Handicap) -> Option<bool> {
        let [loses, wins] = halves(entry);
        if self.implies(wins, handicap, true) {
            Some(true)
        } else if self.implies(loses, handicap, false) {
            Some(false)
        } else if entry.bound == PARTIAL {
            let (held, wins) = displaced(self.entries.get(&key.salted(handicap.0))?)?;
            (held == handicap).then_some(wins)
        } else {
            None
        }
    }

    /// Whether a win, or else a loss, with one handicap is known to hold with another.
    #[inline(always)]
    fn implies(&self, known: u16, other: Handicap, wins: bool) -> bool {
        let (known, is_ordered) = (Handicap(known.into()), known != NONE && other.0 < ORDERED);
        let (lesser, greater) = if wins { (known, other) } else { (other, known) };
        is_ordered && self.handicaps.at_most(lesser, greater)
    }

    /// Keeps a result, with the logarithm of the nodes that it took.
    #[inline(always)]
    pub fn record(&self, key: &Key<B>, handicap: Handicap, wins: bool, work: u8) {
        let held = self.entries.get(key).unwrap_or(entry([NONE; 2], WHOLE, 0));
        let (mut halves, mut bound) = (halves(held), held.bound);
        let half = &mut halves[usize::from(wins)];
        let aside = match u16::try_from(handicap.0) {
            Ok(new) if handicap.0 < ORDERED => {
                let earlier = Handicap(core::mem::replace(half, new).into());
                (earlier.0 != u32::from(NONE) && !self.implies(new, earlier, wins))
                    .then_some(earlier)
            }
            _ => Some(handicap),
        };
        if let Some(aside) = aside {
            let both = aside.0 << 1 | u32::from(wins);
            let depth = if aside == handicap { work } else { held.depth };
            self.put(
                &key.salted(aside.0),
                entry([both as u16, (both >> 16) as u16], DISPLACED, depth),
            );
            bound = PARTIAL;
        }
        self.put(key, entry(halves, bound, work.max(held.depth)));
    }

    #[inline(never)]
    fn put(&self, key: &Key<B>, entry: Entry) {
        self.entries.put(key, entry);
    }
}

/// Copies an entry into another table.
pub fn copy<B: Bits>(stones: Stones<B>, entry: Entry, into: &Entries<'_, B>) {
    let key = into.proof_key(stones);
    match displaced(entry) {
        Some((handicap, _)) => into.put(&key.salted(handicap.0), entry),
        None => into.put(&key, entry),
    }
}
