//! Runs the solver in short spells, between which it shows progress and saves checkpoints.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::value_parser;
use indicatif::{HumanCount, HumanDuration, ProgressBar};
use konane::{AnyBoard, Limits, Solver, Table};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::ledger::Ledger;
use crate::{Answer, common};

/// The nodes of one spell, on the first thread: about a second.
const SPELL: u64 = 1 << 22;

#[derive(clap::Args)]
pub struct Settings {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory for the solver's tables
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory: u64,
    /// Keep the work in this file, and go on from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Answer "unknown" after about this many nodes on a position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Answer "unknown" after this long on a position
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,
    /// Other than 0, it changes the order of the moves, to confirm a result by another proof
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub struct Session<'a> {
    settings: &'a Settings,
    /// For the first spell, a table that fits the processor's cache. Most positions need no more.
    quick: Solver<'static>,
    full: Solver<'static>,
    ledger: Option<Ledger>,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Session<'a> {
    /// A checkpoint must be for some of these positions.
    pub fn new(settings: &'a Settings, positions: &[AnyBoard]) -> Result<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let solver = |bytes: u64| -> Result<Solver<'static>> {
            let mut solver = Solver::new(Table::new(bytes.try_into().unwrap_or(usize::MAX))?);
            solver.set_threads(settings.threads.map_or_else(cores, usize::from));
            solver.set_seed(settings.seed);
            Ok(solver)
        };
        // A solver may take an eighth more than its table.
        let tables = (settings.memory << 20) / 9 * 8;
        let quick = (tables / 4).min(16 << 20);
        let ledger =
            settings.checkpoint.as_deref().map(|path| Ledger::open(path, positions)).transpose()?;
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| ledger.is_some()) {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        Ok(Self {
            settings,
            quick: solver(quick)?,
            full: solver(tables - quick)?,
            ledger,
            interrupted,
        })
    }

    /// The answer for a position, or with `all` one for each move.
    pub fn solve(&mut self, position: &AnyBoard, all: bool) -> Result<Vec<Answer>> {
        let (mut progress, mut answers) = (Progress::new(), Vec::new());
        let saved = self.ledger.as_ref().and_then(|ledger| ledger.find(position));
        let earlier = saved.map_or(0, |saved| saved.nodes());
        saved.inspect(|saved| self.full.resume(saved));
        let mut is_quick = saved.is_none();
        let signal = || self.interrupted.load(Relaxed);
        loop {
            let solver = if is_quick { &mut self.quick } else { &mut self.full };
            let nodes = self
                .settings
                .nodes
                .map_or(SPELL, |most| SPELL.min(most.saturating_sub(progress.nodes)));
            let time = self.settings.seconds.map_or(Duration::MAX, Duration::from_secs);
            let limits =
                Limits::new().nodes(nodes).time(time.saturating_sub(progress.began.elapsed()));
            let spent = spell(solver, position, all, limits.stop_when(&signal), &mut answers);
            progress.nodes += spent;

            // A spell that ends early has met a limit that the next would meet too.
            let is_over = spent < SPELL || answers.iter().all(|answer| answer.winner.is_some());
            if let Some(ledger) = &mut self.ledger {
                ledger.save(solver, is_over || signal())?;
            }
            if signal() {
                bail!("interrupted: run the same command again to go on from the checkpoint");
            }
            if is_over {
                if let ([answer], false) = (&mut answers[..], all) {
                    answer.nodes = answer.nodes.saturating_add(earlier);
                }
                return Ok(answers);
            }
            if std::mem::take(&mut is_quick) {
                self.quick.checkpoint().inspect(|so_far| self.full.resume(so_far));
            }
            progress.show(&answers);
        }
    }
}

/// Brings the answers up to date, and returns the nodes that it spent.
fn spell(
    solver: &mut Solver<'_>,
    position: &AnyBoard,
    all: bool,
    limits: Limits<'_>,
    answers: &mut Vec<Answer>,
) -> u64 {
    let verdicts: Vec<_> = if all {
        solver
            .solve_each(position, limits)
            .into_iter()
            .map(|(first, verdict)| (Some(first), verdict))
            .collect()
    } else {
        let verdict = solver.solve(position, limits);
        vec![(verdict.winning_move(), verdict)]
    };
    answers.resize(verdicts.len(), Answer { winner: None, played: None, nodes: 0 });
    for (answer, &(played, verdict)) in answers.iter_mut().zip(&verdicts) {
        *answer = Answer {
            winner: verdict.winner().or(answer.winner),
            played,
            nodes: answer.nodes + verdict.nodes(),
        };
    }
    verdicts.iter().map(|(_, verdict)| verdict.nodes()).sum()
}

/// A spinner on a terminal, and elsewhere a line now and then.
struct Progress {
    began: Instant,
    nodes: u64,
    spinner: ProgressBar,
    next_line: Duration,
}

impl Progress {
    fn new() -> Self {
        let spinner = ProgressBar::new_spinner();
        Self { began: Instant::now(), nodes: 0, spinner, next_line: Duration::from_secs(2) }
    }

    fn show(&mut self, answers: &[Answer]) {
        let (time, nodes) = (self.began.elapsed(), self.nodes);
        let rate = nodes as f64 / time.as_secs_f64() / 1e6;
        let mut message = format!(
            "{} nodes in {}, {rate:.1} million a second",
            HumanCount(nodes),
            HumanDuration(time)
        );
        for Answer { winner, played, .. } in answers {
            message.extend(
                played.zip(*winner).map(|(played, winner)| format!(", {played}: {winner}")),
            );
        }
        if self.spinner.is_hidden() && time >= self.next_line {
            self.next_line = time + time.min(Duration::from_secs(60));
            common::warn(&message);
        }
        self.spinner.set_message(message);
    }
}
