//! Several threads on one tree, in the manner of ABDADA.
//!
//! Every thread searches the whole tree, and they share a table. To keep out of each other's way, a
//! thread marks a position as busy while it works there, and the others leave that position till last.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU32, AtomicUsize};

use super::table::{CorrectionHistory, Entries};
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::Bits;
use crate::threads::{self, MaybeSync};

/// What threads share besides the table.
pub struct Shared {
    /// Hashes of the positions being worked on. A collision or a race only changes the order of work.
    busy: [AtomicU32; 1024],
    /// Roughly how many nodes the helpers have searched, in units of the meter's.
    looks: AtomicUsize,
    /// How many threads have asked for a number.
    numbered: AtomicUsize,
}

impl Shared {
    #[inline(always)]
    fn place(&self, hash: u64) -> &AtomicU32 {
        &self.busy[(hash >> 32) as usize % self.busy.len()]
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.place(hash).load(Relaxed) == hash as u32
    }

    /// A different number at each call, from 0 up.
    pub fn number(&self) -> usize {
        #[cfg(target_has_atomic = "ptr")]
        return self.numbered.fetch_add(1, Relaxed);
        #[cfg(not(target_has_atomic = "ptr"))]
        self.numbered.load(Relaxed)
    }

    pub fn helpers_nodes(&self) -> u64 {
        self.looks.load(Relaxed) as u64 * Meter::NODES_BETWEEN_LOOKS
    }
}

/// A position that this thread is at work on.
#[must_use]
pub struct Busy<'a>(Option<(&'a Shared, u64)>);

impl<'a> Busy<'a> {
    /// Marks a position for the other threads, if there are any.
    #[inline(always)]
    pub fn mark(shared: Option<&'a Shared>, hash: impl FnOnce() -> u64) -> Self {
        let marked = shared.map(|shared| (shared, hash()));
        Self(marked.inspect(|&(shared, hash)| shared.place(hash).store(hash as u32, Relaxed)))
    }

    /// The same, unless it can wait and another thread is there.
    #[inline(always)]
    pub fn unless_deferred(
        shared: Option<&'a Shared>,
        can_wait: bool,
        hash: impl FnOnce() -> u64,
    ) -> Option<Self> {
        match shared.map(|shared| (shared, hash())) {
            None => Some(Self(None)),
            Some((shared, hash)) if can_wait && shared.is_busy(hash) => None,
            Some((_, hash)) => Some(Self::mark(shared, || hash)),
        }
    }

    #[inline(always)]
    pub fn clear(self) {
        if let Some((shared, hash)) = self.0.filter(|&(shared, hash)| shared.is_busy(hash)) {
            shared.place(hash).store(0, Relaxed);
        }
    }
}

/// Runs `lead` on this thread, and `help` on each of the others until `lead` is done.
pub fn run<B: Bits, T>(
    threads: usize,
    entries: Entries<'_, B>,
    help: impl Fn(&Shared, Entries<'_, B>, Meter<'_>) + MaybeSync,
    lead: impl FnOnce(Option<&Shared>) -> T,
) -> T {
    let (mut lead, mut result) = (Some(lead), None);
    share(
        threads,
        entries.corrections,
        &|shared, corrections, meter| help(shared, entries.with_corrections(corrections), meter),
        &mut |shared| result = lead.take().map(|lead| lead(shared)),
    );
    result.expect("`share` calls the leader")
}

type Help<'a> = &'a (dyn Fn(&Shared, Option<CorrectionHistory<'_>>, Meter<'_>) + MaybeSync);

/// The part of [`run`] that is the same for every width of board.
fn share(
    threads: usize,
    corrections: Option<CorrectionHistory<'_>>,
    help: Help<'_>,
    lead: &mut dyn FnMut(Option<&Shared>),
) {
    if !threads::ARE_AVAILABLE || threads <= 1 {
        return lead(None);
    }
    let shared = Shared {
        busy: [const { AtomicU32::new(0) }; _],
        looks: AtomicUsize::new(0),
        numbered: AtomicUsize::new(0),
    };
    let helper = |is_done: &dyn Fn() -> bool| {
        let signal = || {
            #[cfg(target_has_atomic = "ptr")]
            shared.looks.fetch_add(1, Relaxed);
            is_done()
        };
        let work = |corrections: Option<CorrectionHistory<'_>>| {
            help(&shared, corrections, Meter::new(Limits::new().stop_when(&signal)));
        };
        // Corrections change so often that processors which shared them would spend their time
        // passing them to and fro. So each helper gets a copy.
        corrections.map_or_else(|| work(None), |history| history.with_copy(&work));
    };
    threads::run(threads, &helper, &mut || lead(Some(&shared)));
}
