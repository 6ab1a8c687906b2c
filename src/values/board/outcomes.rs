//! Sets the search for outcomes to work: on threads once a question is long, and in a table that grows
//! with the work until it has its share of the memory. From then on it forgets what cost least.

use alloc::vec::Vec;

use super::facts::{self, Facts};
use super::handicaps::{Handicap, Handicaps};
use super::heuristics::{Child, Heuristics};
use super::outcome_search::OutcomeSearch;
use crate::cpu::Cpu;
use crate::engine::abdada::{self, Shared};
use crate::engine::prover::PURPOSE;
use crate::engine::table::{Entries, Table};
use crate::limits::Meter;
use crate::rules::bitboard::{Bits, State, Stones};
use crate::values::Error;
use crate::values::algebra::Algebra;
use crate::values::memory::Memory;
use crate::values::store::Id;

/// The table's first size, for each word of a bitboard, and the bytes that it should have for each result.
const FIRST_BYTES: usize = 1 << 10;
const BYTES_A_RESULT: usize = 16;
const GROWTH: usize = 4;

/// A question is asked on one thread until it has this many results, since starting others takes a while.
const RESULTS_ALONE: u64 = 500;

pub struct Outcomes<B> {
    root: State<B>,
    cpu: Cpu,
    pub heuristics: Heuristics,
    handicaps: Handicaps,
    table: Table<'static>,
    bytes: usize,
    most_bytes: usize,
    /// The results that are left until the table must grow.
    room: u64,
    stack: Vec<Child<B>>,
}

impl<B: Bits> Outcomes<B> {
    /// For positions whose stones keep to their colour of cell if the root's do.
    pub fn new(root: &State<B>, most_bytes: usize) -> Self {
        let (cpu, table) = (Cpu::detect(), Table::at_most(0));
        let (heuristics, handicaps) = (Heuristics::new(root, cpu), Handicaps::default());
        Self {
            root: *root,
            cpu,
            heuristics,
            handicaps,
            table,
            bytes: 0,
            most_bytes,
            room: 0,
            stack: Vec::new(),
        }
    }

    pub fn free(self, memory: &mut Memory) {
        memory.release(self.bytes);
        self.handicaps.free(memory);
    }

    /// The place of a position whose sum with a game its mover loses: a known one, or else the first.
    pub fn first_lost(
        &mut self,
        algebra: &mut Algebra<'_>,
        positions: impl Iterator<Item = Stones<B>> + Clone,
        game: Id,
    ) -> Result<Option<usize>, Error> {
        let (handicap, mut threads) = (self.handicaps.number(algebra, game)?, 1);
        loop {
            if self.room == 0 {
                self.grow(algebra)?;
            }
            self.stack.clear();
            self.stack.extend(positions.clone().map(|stones| Child::new(&self.root.shape, stones)));
            let most = if threads < algebra.threads { RESULTS_ALONE } else { u64::MAX };
            let found = self.attempt(algebra, handicap, threads, most);
            if found != Err(Error::Stopped) || algebra.meter.is_stopped() {
                return found;
            }
            threads = algebra.threads;
        }
    }

    /// Stops when the table must grow, or after so many results.
    fn attempt(
        &mut self,
        algebra: &mut Algebra<'_>,
        handicap: Handicap,
        threads: usize,
        results: u64,
    ) -> Result<Option<usize>, Error> {
        let (root, cpu, heuristics, handicaps) =
            (&self.root, self.cpu, &self.heuristics, &self.handicaps);
        let (shape, plies_left) = (&root.shape, algebra.plies_left());
        // A list takes up to thrice its length while it doubles.
        let most_children = algebra.store.memory.free() / (3 * threads * size_of::<Child<B>>());
        let facts = Facts { entries: self.table.entries(root), handicaps };
        let search = |shared: Option<&Shared>,
                      stack: &mut _,
                      room,
                      meter: &mut Meter<'_>,
                      progress: &dyn Fn(u64)| {
            let mut search = OutcomeSearch {
                shape,
                cpu,
                heuristics,
                facts,
                shared,
                stack,
                most_children,
                plies_left,
                room,
                meter,
                progress,
            };
            (search.first_lost(handicap), room - search.room)
        };
        let question = if threads > 1 { self.stack.clone() } else { Vec::new() };
        let help = |shared: &Shared, _: Entries<'_, B>, mut meter: Meter<'_>| {
            _ = search(Some(shared), &mut question.clone(), u64::MAX, &mut meter, &|_| ());
        };
        let (room, stack) = (self.room.div_ceil(threads as u64).min(results), &mut self.stack);
        let (found, results) = abdada::run(threads, facts.entries, help, |shared| {
            let Algebra { meter, progress, helpers_nodes, .. } = algebra;
            let helpers = || *helpers_nodes + shared.map_or(0, Shared::helpers_nodes);
            let searched = search(shared, stack, room, meter, &|own| progress(own + helpers()));
            *helpers_nodes = helpers();
            searched
        });
        self.room = self.room.saturating_sub(results * threads as u64);
        found
    }

    /// Moves to a larger table. The last leaves at least a quarter of the memory for the games.
    #[cold]
    fn grow(&mut self, algebra: &mut Algebra<'_>) -> Result<(), Error> {
        let (memory, wanted) =
            (&mut algebra.store.memory, (GROWTH * self.bytes).max(FIRST_BYTES * B::WORDS));
        let most = memory.free().min((memory.free() + self.bytes) / 4 * 3).min(self.most_bytes);
        let bytes = if wanted > most / 3 { most } else { wanted };
        self.room = u64::MAX;
        let Some(table) = Table::new(bytes).ok().filter(|_| bytes > self.bytes) else {
            return Ok(());
        };
        memory.take(bytes - self.bytes)?;
        if bytes < most {
            self.room = (bytes / BYTES_A_RESULT / B::WORDS) as u64;
        }
        let mut old = core::mem::replace(&mut self.table, table);
        self.table.begin(&self.root, PURPOSE);
        self.bytes = bytes;
        let new = self.table.entries(&self.root);
        old.entries(&self.root).for_each_proof(0, |stones, entry| {
            facts::copy(stones, entry, &new);
            algebra.spend(1).map_or(u8::MAX, |()| 0)
        });
        algebra.count(0)
    }
}
