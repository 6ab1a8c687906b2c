//! What a census asks, and the work of answering it.

use alloc::string::ToString;
use alloc::vec;
use core::cell::RefCell;
use core::num::NonZeroUsize;

use super::numbering::Numbering;
use super::queue::Queue;
use super::receipt::{Question, Receipt};
use super::valuer::Valuer;
use super::{Counts, Error, Pattern, Shard};
use crate::limits::{Limits, Meter};
use crate::threads;
use crate::values::{self, Cache, Value};

/// A count of the positions of each value, among those that fit a pattern. Positions that a turn or
/// reflection of the pattern makes alike count once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    pattern: Pattern,
    find: Option<Value>,
    positions: Option<NonZeroUsize>,
    max_stones: Option<u32>,
    shard: Option<Shard>,
    memory: usize,
    threads: usize,
}

impl Census {
    /// A census of every position and every value, on one thread.
    pub fn new(pattern: Pattern) -> Self {
        let (find, positions, max_stones, shard) = (None, None, None, None);
        Self { pattern, find, positions, max_stones, shard, memory: 256 << 20, threads: 1 }
    }

    /// Counts only the positions of this value.
    pub fn find(self, value: Value) -> Self {
        Self { find: Some(value), ..self }
    }

    /// Lists this many positions of each value: by default one, or all with [`find`](Self::find).
    pub fn positions(self, positions: NonZeroUsize) -> Self {
        Self { positions: Some(positions), ..self }
    }

    /// Counts only positions with at most this many stones, and takes them fewest first unless they are
    /// [reachable](Pattern::reachable).
    pub fn max_stones(self, stones: u32) -> Self {
        Self { max_stones: Some(stones), ..self }
    }

    /// Does only one part of the work.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// The most bytes for each thread's cache, and again for its list: 256 MiB by default.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Works on this many threads, as [`Search::set_threads`](crate::Search::set_threads) counts them.
    #[cfg(feature = "std")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Takes the census. If `limits` stop it, the counts are [those so far](Counts::is_complete).
    /// Nodes are those of the calling thread, where `progress` is told what share is done, from 0
    /// to 1.
    ///
    /// # Errors
    /// If the positions are too many, or a value or the list needs more memory than it has. Or if
    /// it is stopped while it still lists those that are [reachable](Pattern::reachable).
    pub fn run(&self, limits: Limits<'_>, mut progress: impl FnMut(f64)) -> Result<Counts, Error> {
        self.run_with(limits, &mut progress)
    }

    fn run_with(&self, limits: Limits<'_>, progress: &mut dyn FnMut(f64)) -> Result<Counts, Error> {
        let mut meter = Meter::new(limits);
        let numbering = Numbering::new(&self.pattern, self.max_stones, self.memory, &mut meter)?;
        let batches = self.shard.unwrap_or(Shard::WHOLE).batches(numbering.len());
        let watch = RefCell::new((meter, progress));
        let queue = Queue::default();
        let must_stop = || {
            let (meter, progress) = &mut *watch.borrow_mut();
            progress(queue.taken().min(batches) as f64 / batches.max(1) as f64);
            meter.count(Meter::NODES_BETWEEN_LOOKS);
            meter.is_stopped() || queue.has_failed()
        };
        let work = |must_stop: &dyn Fn() -> bool| {
            queue.work(|| self.count(&numbering, &queue, Limits::new().stop_when(must_stop)));
        };
        threads::run(self.threads, &work, &mut || {
            work(&must_stop);
            queue.wait(&must_stop);
        });
        let mut parts = queue.parts().into_iter();
        let mut counts = parts.next().unwrap_or_else(|| Ok(Counts::new(self.listed())))?;
        for part in parts {
            counts.join(part?);
        }
        let (rows, total) = (counts.count_rows(), counts.total());
        let shard = self.shard.filter(|_| counts.is_complete);
        counts.receipt = shard.map(|shard| Receipt {
            shard,
            question: self.question(),
            rows,
            total,
            checksum: None,
        });
        Ok(counts)
    }

    /// One thread's work: the next batch, until there is none.
    fn count(
        &self,
        numbering: &Numbering<'_>,
        queue: &Queue,
        limits: Limits<'_>,
    ) -> Result<Counts, Error> {
        let (mut cache, mut counts) = (Cache::with_memory(self.memory), Counts::new(self.listed()));
        let mut valuer = Valuer::new(cache.calculator(limits), &self.pattern);
        let (shard, mut marks) =
            (self.shard.unwrap_or(Shard::WHOLE), vec![0; self.pattern.size.area()]);
        while let Some(batch) = shard.batch(queue.take(), numbering.len()) {
            for index in batch.clone() {
                // A position counts as a node, even if it is skipped or has no stone to search.
                if valuer.calculator.count(1).is_err() {
                    counts.is_complete = false;
                    return Ok(counts);
                }
                numbering.fill(index, index > batch.start, &mut marks);
                if !numbering.is_representative(&marks) {
                    continue;
                }
                let (stones, mut is_too_long) =
                    (marks.iter().filter(|&&mark| mark > b'.').count(), false);
                let place = valuer.value(&marks, stones, |value| {
                    let is_wanted = self.find.as_ref().is_none_or(|wanted| *wanted == value);
                    is_too_long = is_wanted && value.text_len() > self.memory as u64;
                    (is_wanted && !is_too_long).then(|| counts.place(value.to_string()))
                });
                match place {
                    _ if is_too_long => return Err(Error::ListTooLong),
                    Ok(None) => {}
                    Ok(Some(place)) => {
                        counts.add_at(place, 1, stones, || self.pattern.rows(&marks))
                    }
                    Err(values::Error::Stopped) => counts.is_complete = false,
                    Err(cause) => {
                        return Err(Error::Unvalued { position: self.pattern.rows(&marks), cause });
                    }
                }
            }
            if counts.bytes > self.memory {
                return Err(Error::ListTooLong);
            }
        }
        Ok(counts)
    }

    /// How many positions to list of each value, or `None` for all.
    fn listed(&self) -> Option<u64> {
        match self.positions {
            Some(NonZeroUsize::MAX) => None,
            Some(positions) => Some(positions.get() as u64),
            None => self.find.is_none().then_some(1),
        }
    }

    fn question(&self) -> Question {
        Question {
            pattern: self.pattern.to_string(),
            find: self.find.as_ref().map(Value::to_string),
            positions: self.listed(),
            max_stones: self.max_stones.map(u64::from),
        }
    }
}
