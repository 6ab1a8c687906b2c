//! Long calls: they release the interpreter, stop on Ctrl-C, and share one cache.

use std::cell::{Cell, OnceCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use konane::values::{Cache, Calculator, Error};
use konane::{AnyBoard, Limits, Solver, Table, Unsolved, Verdict};
use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

use crate::errors;

/// Taking the interpreter back may mean waiting for another thread, so it is done this seldom.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A large table takes longer to get from the system than most positions do to solve. So the solver first has
/// these bytes, for these nodes.
const FIRST_TRIES: [(usize, u64); 2] = [(120 << 10, 4000), (1900 << 10, 100_000)];

static MEMORY: AtomicUsize = AtomicUsize::new(1 << 30);
/// With the limit that it was made for.
static CACHE: Mutex<Option<(usize, Cache)>> = Mutex::new(None);

/// The most seconds and the most nodes.
pub type Budget = (Option<f64>, Option<u64>);
pub const ENDLESS: Budget = (None, None);

/// The cores that this process may use, within its affinity and its container's quota.
#[pyfunction]
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[pyfunction]
pub fn memory_limit() -> usize {
    MEMORY.load(Relaxed)
}

#[pyfunction]
pub fn set_memory_limit(bytes: usize) {
    MEMORY.store(bytes, Relaxed);
    if let Ok(mut cache) = CACHE.try_lock() {
        *cache = None;
    }
}

/// Does some work without the interpreter. An exception from a signal's handler stops it.
pub fn run<T: Send>(
    py: Python<'_>,
    (seconds, nodes): Budget,
    work: impl FnOnce(Limits<'_>, &dyn Fn() -> bool) -> T + Send,
) -> PyResult<T> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(errors::input)?;
    py.detach(|| {
        let (looked, raised) = (Cell::new(Instant::now()), OnceCell::new());
        let signal = || {
            if raised.get().is_none() && looked.get().elapsed() >= BETWEEN_LOOKS {
                // At exit the interpreter takes no thread back, and the work is no longer wanted.
                let signals = Python::try_attach(|py| py.check_signals());
                if let Err(exception) = signals.unwrap_or_else(|| Err(PySystemExit::new_err(()))) {
                    raised.get_or_init(|| exception);
                }
                looked.set(Instant::now());
            }
            raised.get().is_some()
        };
        let limits = nodes.into_iter().fold(Limits::new().stop_when(&signal), Limits::nodes);
        let result = work(time.into_iter().fold(limits, Limits::time), &signal);
        raised.into_inner().map_or(Ok(result), Err)
    })
}

/// Solves a position with a new solver, whose table has at most so many bytes. `then` is given the solver, its
/// verdict, all the nodes and what is left of the limits.
pub fn solve<T: Send>(
    py: Python<'_>,
    position: &AnyBoard,
    (bytes, threads): (usize, usize),
    budget @ (seconds, most): Budget,
    then: impl FnOnce(&mut Solver<'_>, Verdict, u64, Limits<'_>) -> T + Send,
) -> PyResult<T> {
    let done = run(py, budget, |_, signal| {
        let (began, mut nodes, mut so_far) = (Instant::now(), 0, None);
        let is_late = || seconds.is_some_and(|seconds| began.elapsed().as_secs_f64() >= seconds);
        let must_stop = || signal() || is_late();
        let left = |nodes| most.unwrap_or(u64::MAX).saturating_sub(nodes);
        let limits = |nodes| Limits::new().stop_when(&must_stop).nodes(nodes);
        let mut tries = FIRST_TRIES.into_iter().filter(|&(smaller, _)| smaller < bytes);
        loop {
            let attempt = tries.next();
            let mut solver = Solver::new(Table::new(attempt.map_or(bytes, |(bytes, _)| bytes))?);
            solver.set_threads(if attempt.is_some() { 1 } else { threads });
            so_far.inspect(|checkpoint| solver.resume(checkpoint));
            let verdict = solver.solve(
                position,
                limits(left(nodes).min(attempt.map_or(u64::MAX, |(_, enough)| enough))),
            );
            nodes += verdict.nodes();
            if attempt.is_none()
                || verdict.unsolved() != Some(Unsolved::Stopped)
                || left(nodes) == 0
                || must_stop()
            {
                return Ok(then(&mut solver, verdict, nodes, limits(left(nodes))));
            }
            so_far = solver.checkpoint();
        }
    });
    done?.map_err(errors::of_table)
}

/// Works with the shared cache. A call that finds it in use takes a new one, so that none waits.
pub fn with_calculator<T: Send>(
    py: Python<'_>,
    budget: Budget,
    work: impl FnOnce(&mut Calculator<'_>) -> T + Send,
) -> PyResult<T> {
    run(py, budget, |limits, _| {
        let (bytes, mut shared, mut own) = (memory_limit(), CACHE.try_lock(), None);
        let slot = shared.as_deref_mut().unwrap_or(&mut own);
        slot.take_if(|(limit, _)| *limit != bytes);
        let (_, cache) = slot.get_or_insert_with(|| (bytes, Cache::with_memory(bytes)));
        work(&mut cache.calculator(limits))
    })
}

pub fn calculate<T: Send>(
    py: Python<'_>,
    budget: Budget,
    work: impl FnOnce(&mut Calculator<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    with_calculator(py, budget, work)?.map_err(errors::of_value)
}
