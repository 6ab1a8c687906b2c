//! The search as users call it: its settings, its table and its threads.

use core::cell::RefCell;
use core::fmt;
use core::task::Poll;

#[cfg(feature = "alloc")]
use super::job::Job;
use crate::engine::abdada::{self, Shared};
use crate::engine::evaluation::Evaluation;
use crate::engine::search::{AlphaBeta, Bookmark, CustomEval, Report, Settings, subject};
use crate::engine::table::{Entries, Table};
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::{Bits, Sealed, State, Stones, View, with_state};
use crate::rules::{Move, Position};

/// The nodes in a step on 8×8: fewer than an opponent's, since a large table is slower to reach.
const SLICE_NODES: u32 = 1300;

/// The engine at full strength: iterative-deepening alpha-beta, with a table that it keeps from
/// one move to the next. It hurries a win and delays a loss.
///
/// ```
/// use konane::{Board, Limits, Score, Search, Table};
///
/// let mut search = Search::new(Table::new(16 << 20)?);
/// let board: Board<6, 1> = "xo.o.. b".parse()?;
/// let hint = search.run(&board, Limits::new().depth(10)).unwrap();
/// assert_eq!(hint.best().to_string(), "a1-e1");
/// assert_eq!(hint.score(), Score::Win { plies: 1 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<'m> {
    pub(super) table: Table<'m>,
    pub(super) settings: Settings<'m>,
    threads: usize,
    /// The work that is being done in steps.
    pub(super) bookmark: Bookmark,
    #[cfg(feature = "alloc")]
    pub(super) job: Job,
    #[cfg(all(feature = "solver", feature = "alloc"))]
    pub(super) book: crate::solver::Book,
}

/// What a call asks beyond the position and the limits.
#[derive(Clone, Copy, Default)]
struct Request<'a> {
    among: Option<&'a [Move]>,
    custom_eval: Option<CustomEval<'a>>,
}

/// A search with a table of 16 MiB, or less if that can't be had. A session's hints and reviews use
/// one, so it gives the same review of the same game.
#[cfg(feature = "alloc")]
impl Default for Search<'static> {
    fn default() -> Self {
        Self::new(Table::at_most(16 << 20))
    }
}

impl<'m> Search<'m> {
    /// A selective search with the trained evaluation, on one thread.
    pub fn new(table: Table<'m>) -> Self {
        let settings = Settings { weights: Evaluation::Trained.weights(), selective: true };
        Self {
            table,
            settings,
            threads: 1,
            bookmark: Bookmark::new(SLICE_NODES),
            #[cfg(feature = "alloc")]
            job: Job::default(),
            #[cfg(all(feature = "solver", feature = "alloc"))]
            book: Default::default(),
        }
    }

    /// Chooses how positions are judged.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.settings.weights = evaluation.weights();
        self.drop_work();
    }

    /// Chooses whether unlikely lines are cut short. If they aren't, the search is much weaker for
    /// its time, but its score at each depth is exactly that of plain minimax.
    pub fn set_selective(&mut self, selective: bool) {
        self.settings.selective = selective;
        self.drop_work();
    }

    /// Chooses how many threads search: at most one for each core, or four if that is more. With more
    /// than one, results vary from run to run, and a limit on nodes applies to the caller's thread.
    #[cfg(feature = "std")]
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Forgets earlier searches, so that the next gives what a new `Search` would.
    pub fn clear(&mut self) {
        self.table.forget();
        self.drop_work();
    }

    /// Gives up whatever is being done in steps.
    pub(super) fn drop_work(&mut self) {
        self.bookmark.close();
        #[cfg(feature = "alloc")]
        core::mem::take(&mut self.job);
    }

    /// Finds the best move. However early it is stopped, the move is legal: `None` means that the
    /// game is over.
    pub fn run(&mut self, position: &impl Position, limits: Limits<'_>) -> Option<Report> {
        self.run_with(position, limits, |_| ())
    }

    /// Like [`run`](Self::run), with a report after each depth, and on each better proof.
    pub fn run_with(
        &mut self,
        position: &impl Position,
        limits: Limits<'_>,
        mut on_depth: impl FnMut(&Report),
    ) -> Option<Report> {
        self.run_view(position.view(), limits, Request::default(), &mut on_depth)
    }

    /// Like [`run`](Self::run), but the best of just these moves. `None` if none of them is legal.
    pub fn run_among(
        &mut self,
        position: &impl Position,
        moves: &[Move],
        limits: Limits<'_>,
    ) -> Option<Report> {
        let request = Request { among: Some(moves), custom_eval: None };
        self.run_view(position.view(), limits, request, &mut |_| ())
    }

    /// Like [`run`](Self::run), with your own evaluation, on one thread and from an empty table.
    ///
    /// `evaluate` gives a [`Score::Estimate`](crate::Score::Estimate) for the player to move, who
    /// always has a jump, and is kept within ±20,000. A selective search takes about 100 for a
    /// slight edge: on another scale, turn that off with [`set_selective`](Self::set_selective).
    ///
    /// ```
    /// use konane::{Board, Limits, Position, Search, Table};
    ///
    /// let evaluate = |board: &Board<8>| 32 * board.count_moves() as i16;
    /// let mut search = Search::new(Table::new(1 << 20)?);
    /// let report = search.run_evaluating(&Board::start(), Limits::new().depth(6), evaluate);
    /// # Ok::<(), konane::TableError>(())
    /// ```
    pub fn run_evaluating<P: Position>(
        &mut self,
        position: &P,
        limits: Limits<'_>,
        evaluate: impl FnMut(&P) -> i16,
    ) -> Option<Report> {
        let (turn, judge) = (position.turn(), RefCell::new((position.clone(), evaluate)));
        let custom_eval = |stones: Stones<&[u64]>, ply: u8, _| {
            let (board, evaluate) = &mut *judge.borrow_mut();
            board.set_stones(stones, if ply.is_multiple_of(2) { turn } else { !turn });
            i32::from(evaluate(board))
        };
        let request = Request { among: None, custom_eval: Some(&custom_eval) };
        self.clear();
        let report = self.run_view(position.view(), limits, request, &mut |_| ());
        self.clear();
        report
    }

    /// A little of the work of [`run`](Self::run), on one thread, for a game loop that must not
    /// block. Call it with the same limits until it is ready: they apply to all the calls together.
    /// Given another position, it starts afresh.
    ///
    /// A call is as short as [`Opponent::step`](crate::Opponent::step), given a table of at least
    /// 16 KiB that the system has mapped. The report need not be the one that `run` gives.
    ///
    /// ```
    /// use konane::{Board, Limits, Search, Table};
    ///
    /// let mut search = Search::new(Table::new(1 << 20)?);
    /// while search.step(&Board::<8>::start(), Limits::new().nodes(50_000)).is_pending() {
    ///     // Draw a frame here.
    /// }
    /// # Ok::<(), konane::TableError>(())
    /// ```
    pub fn step(&mut self, position: &impl Position, limits: Limits<'_>) -> Poll<Option<Report>> {
        // Apart, so that a program with only a `Board` doesn't link the code for wider ones.
        match position.view() {
            View::Word(root) => self.step_word(&root, limits),
            wider => self.step_view(wider, limits),
        }
    }

    fn step_word(&mut self, root: &State<u64>, limits: Limits<'_>) -> Poll<Option<Report>> {
        self.step_state(root, limits)
    }

    fn step_view(&mut self, view: View<'_>, limits: Limits<'_>) -> Poll<Option<Report>> {
        with_state!(view, |root| self.step_state(root, limits))
    }

    #[inline(never)]
    fn step_state<B: Bits>(&mut self, root: &State<B>, limits: Limits<'_>) -> Poll<Option<Report>> {
        if self.bookmark.open(subject(root)) {
            self.table.begin(root, self.settings.purpose(root));
        }
        let entries = self.table.entries(root);
        let report =
            AlphaBeta::slice(root, self.settings, entries, limits, &mut self.bookmark, |tree| {
                let began = tree.meter.nodes();
                let choice = tree.choose(root, root.move_set(), limits.depth, &mut |_, _| ());
                // The line takes some work too, so it gets a slice of its own.
                match tree.meter.nodes() == began && !tree.is_paused {
                    true => Poll::Ready(choice.map(|choice| tree.report(root, choice))),
                    false => Poll::Pending,
                }
            });
        if report.is_ready() {
            self.bookmark.close();
        }
        report
    }

    fn run_view(
        &mut self,
        view: View<'_>,
        limits: Limits<'_>,
        request: Request<'_>,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        self.bookmark.close();
        with_state!(view, |root| self.run_state(root, limits, request, on_depth))
    }

    fn run_state<B: Bits>(
        &mut self,
        root: &State<B>,
        limits: Limits<'_>,
        Request { among, custom_eval }: Request<'_>,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let (meter, mut moves) = (Meter::new(limits), root.move_set());
        for packed in among.map_or(moves.none(), |_| moves) {
            if among.is_some_and(|among| !among.contains(&root.describe(packed))) {
                moves.toggle(packed);
            }
        }
        let (settings, threads) = match custom_eval {
            Some(_) => (Settings { weights: None, ..self.settings }, 1),
            None => (self.settings, self.threads),
        };
        self.table.begin(root, settings.purpose(root));
        let (entries, depth) = (self.table.entries(root), limits.depth);
        let help = |shared: &Shared, mut entries: Entries<'_, B>, meter: Meter<'_>| {
            entries.eval_cache = entries.eval_cache.part(1 + shared.number(), threads);
            let mut tree = AlphaBeta::new(root, settings, entries, meter);
            tree.shared = Some(shared);
            tree.think(root, moves, depth, &mut |_| ());
        };
        abdada::run(threads, entries, help, |shared| {
            let mut entries = entries;
            entries.eval_cache = entries.eval_cache.part(0, threads);
            let mut tree = AlphaBeta::new(root, settings, entries, meter);
            (tree.shared, tree.custom_eval) = (shared, custom_eval);
            tree.think(root, moves, depth, on_depth)
        })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields.field("selective", &self.settings.selective).field("threads", &self.threads);
        fields.finish_non_exhaustive()
    }
}
