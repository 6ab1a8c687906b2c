//! The solver as users call it: its settings, its table, and which means it tries in turn.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use super::{Finding, Unsolved, Verdict};
#[cfg(feature = "alloc")]
use super::{aim::Goal, certificate::WinningStrategy, dfpn::Pause};
use crate::engine::evaluation::network::TRAINED;
#[cfg(feature = "alloc")]
use crate::engine::prover::difficulty_of;
use crate::engine::prover::{PURPOSE, Prover};
use crate::engine::table::Table;
use crate::limits::{Limits, Meter};
use crate::rules::Position;
use crate::rules::bitboard::{Bits, Sealed, State, View, with_state};
#[cfg(feature = "alloc")]
use crate::rules::{AnyBoard, Move};

/// Below this `difficulty`, the prover alone is likely to be done before a plan is. It gets so many
/// nodes to show that.
#[cfg(feature = "alloc")]
const EASY: u32 = 8;
#[cfg(feature = "alloc")]
const EASY_NODES: u64 = 2000;

/// A smaller table forgets a plan sooner than it is carried out, and would have it made again at every
/// level, without end in sight. The prover works alone there.
#[cfg(feature = "alloc")]
const PLANNING_BYTES: usize = 8 << 10;

/// Most positions are proved within this many nodes, sooner than it is worth looking for regions.
#[cfg(feature = "alloc")]
const FIRST_TRY: u64 = 1 << 18;

/// Proves who wins a position with perfect play. A proof rests on whole positions and the rules,
/// never on a hash or a guess.
///
/// ```
/// use konane::{Board, Limits, Player, Solver, Table};
///
/// let mut solver = Solver::new(Table::new(16 << 20)?);
/// let verdict = solver.solve(&Board::<5>::start(), Limits::new());
/// assert_eq!(verdict.winner(), Some(Player::Black));
///
/// let too_hard = solver.solve(&Board::<8>::start(), Limits::new().nodes(10_000));
/// assert_eq!(too_hard.winner(), None);
/// # Ok::<(), konane::TableError>(())
/// ```
pub struct Solver<'m> {
    pub(super) table: Table<'m>,
    pub(super) threads: usize,
    pub(super) seed: u64,
    #[cfg(feature = "alloc")]
    pub(super) task: Task,
}

/// The position in hand.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub struct Task {
    pub position: Option<AnyBoard>,
    /// The nodes spent on it, on all threads.
    pub nodes: u64,
    pub is_solved: bool,
    /// For it and then for each of its moves, the most nodes that were too few for the values of regions.
    futile: Vec<u64>,
    pause: Option<Pause>,
    /// Its certificate, if one is begun.
    pub draft: Option<WinningStrategy>,
}

impl<'m> Solver<'m> {
    /// A solver on one thread. A position that splits into regions may take up to an eighth of the
    /// table's size from the heap as well, for their values.
    pub fn new(table: Table<'m>) -> Self {
        Self {
            table,
            threads: 1,
            seed: 0,
            #[cfg(feature = "alloc")]
            task: Task::default(),
        }
    }

    /// Chooses how many threads work, from 1 to 256. With more than one, the winning move and the
    /// nodes vary from run to run, and a limit on nodes applies to the caller's thread. With a table
    /// of under 8 KiB, only one works.
    #[cfg(feature = "std")]
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// With a seed other than 0, moves that look about as good are tried in another order. That is
    /// slower, and confirms a result by a different proof: a new seed forgets all that was proved.
    pub fn set_seed(&mut self, seed: u64) {
        if core::mem::replace(&mut self.seed, seed) != seed {
            self.table.forget();
            #[cfg(feature = "alloc")]
            core::mem::take(&mut self.task);
        }
    }

    /// Solves a position. If a limit stops it, another call goes on from what the table holds.
    ///
    /// On the largest boards it may also find the play [too deep](Unsolved::TooDeep).
    pub fn solve(&mut self, position: &impl Position, limits: Limits<'_>) -> Verdict {
        self.begin(position.view());
        #[cfg(feature = "alloc")]
        {
            let verdict = self.solve_view(position.view(), 0, &mut Meter::new(limits));
            self.task.is_solved |= verdict.winner().is_some();
            verdict
        }
        #[cfg(not(feature = "alloc"))]
        with_state!(position, |root| self.prove_unplanned(root, limits))
    }

    /// Readies the table, unless this is the position in hand: its entries mustn't grow old.
    pub(super) fn begin(&mut self, view: View<'_>) {
        #[cfg(feature = "alloc")]
        {
            let position = Some(AnyBoard::of(&view));
            if self.task.position == position {
                return;
            }
            self.task = Task { position, ..Task::default() };
        }
        with_state!(view, |root| self.table.begin(root, PURPOSE));
    }

    /// With the prover alone, which needs no heap.
    fn prove_unplanned<B: Bits>(&mut self, root: &State<B>, limits: Limits<'_>) -> Verdict {
        let mut prover =
            Prover::new(root, Some(&TRAINED), self.table.entries(root), Meter::new(limits));
        prover.seed = self.seed;
        let finding = prover.finding(root);
        let cause = if prover.meter.is_stopped() { Unsolved::Stopped } else { Unsolved::TooDeep };
        Verdict::new(root.turn, finding, prover.meter.nodes()).or(cause)
    }
}

#[cfg(feature = "alloc")]
impl Solver<'_> {
    /// Every legal move, with the verdict on the position after it. The moves share the limits.
    ///
    /// ```
    /// use konane::{Board, Limits, Player, Solver, Table};
    ///
    /// let mut solver = Solver::new(Table::new(1 << 20)?);
    /// let verdicts = solver.solve_each(&"xo.o.. b".parse::<Board<6, 1>>()?, Limits::new());
    /// let winners = verdicts.iter().map(|(jump, verdict)| (jump.jumps(), verdict.winner()));
    /// assert!(winners.eq([(1, Some(Player::White)), (2, Some(Player::Black))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_each(
        &mut self,
        position: &impl Position,
        limits: Limits<'_>,
    ) -> Vec<(Move, Verdict)> {
        self.begin(position.view());
        let (board, mut meter) = (AnyBoard::of(&position.view()), Meter::new(limits));
        let solve = |(place, first)| {
            (first, self.solve_view(board.after_unchecked(first).view(), place, &mut meter))
        };
        (1..).zip(position.moves()).map(solve).collect()
    }

    /// Solves the position in hand, whose `place` is 0, or the one after a move, counted from 1.
    pub(super) fn solve_view(
        &mut self,
        view: View<'_>,
        #[cfg_attr(not(feature = "values"), expect(unused))] place: usize,
        meter: &mut Meter<'_>,
    ) -> Verdict {
        let words = with_state!(view, |root| root.stones.own.words().len()) as u64;
        // Even a look at each of a large board's moves would take long.
        if words > 1 && meter.is_stopped() {
            let position = AnyBoard::of(&view);
            let finding =
                if position.winner().is_some() { Finding::Loss } else { Finding::Unknown };
            return Verdict::new(position.turn(), finding, 0);
        }
        let mut first = Meter::new(meter.rest(FIRST_TRY / words.pow(2)));
        let mut pause = self.task.pause;
        let mut verdict = self.solve_whole(view, &mut pause, &mut first);
        self.task.pause = pause;
        meter.count(first.nodes());
        #[cfg(feature = "values")]
        if verdict.winner().is_none() {
            let (position, began, futile) =
                (AnyBoard::of(&view), meter.nodes(), &mut self.task.futile);
            futile.resize(futile.len().max(place + 1), 0);
            let finding =
                super::regions::solve(&position, self.table.bytes() / 8, &mut futile[place], meter);
            self.task.nodes = self.task.nodes.saturating_add(meter.nodes() - began);
            verdict = verdict.then(Verdict::new(position.turn(), finding, meter.nodes() - began));
        }
        if verdict.winner().is_none() && !meter.is_stopped() {
            verdict = verdict.then(self.solve_whole(view, &mut None, meter));
        }
        verdict
    }

    /// Solves a position that follows from the one in hand, without looking for regions.
    pub(crate) fn solve_whole(
        &mut self,
        view: View<'_>,
        pause: &mut Option<Pause>,
        meter: &mut Meter<'_>,
    ) -> Verdict {
        if self.table.bytes() < PLANNING_BYTES {
            return self.solve_unplanned(view, u64::MAX, meter);
        }
        let mover = with_state!(view, |root| root.turn);
        let mut verdict = Verdict::new(mover, Finding::Unknown, 0);
        if pause.is_none() && difficulty_of(&view) < EASY {
            verdict = self.solve_unplanned(view, EASY_NODES, meter);
        }
        if verdict.winner().is_some() {
            return verdict;
        }
        let (outlook, nodes) = self.search_root(view, Goal::Prove, pause, meter);
        let cause = if outlook.is_too_deep { Unsolved::TooDeep } else { Unsolved::Stopped };
        let planned = Verdict::new(mover, outlook.finding, nodes).or(cause);
        verdict.then(planned.with_nodes_left(outlook.nodes))
    }

    /// Gives the prover up to so many nodes, and counts those that it takes.
    fn solve_unplanned(&mut self, view: View<'_>, nodes: u64, meter: &mut Meter<'_>) -> Verdict {
        let verdict = with_state!(view, |root| self.prove_unplanned(root, meter.rest(nodes)));
        self.task.nodes = self.task.nodes.saturating_add(verdict.nodes());
        meter.count(verdict.nodes());
        verdict
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("threads", &self.threads).field("seed", &self.seed).finish_non_exhaustive()
    }
}
