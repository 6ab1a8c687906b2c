//! Runs the solver in short spells, between which it shows progress and saves checkpoints.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::HumanDuration;
use konane::{AnyBoard, Certificate, CertificateError, Checkpoint, Estimate};
use konane::{Limits, Solver, Table, Unsolved};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::answer::Answer;
use super::checkpoints::Checkpoints;
use super::progress::show_answers;
use super::settings::Settings;
use crate::common::{self, Progress};

/// The nodes of one spell, on the first thread: about two seconds.
const SPELL: u64 = 1 << 22;

type AfterSpell<'a> = &'a mut dyn FnMut(&mut Solver<'_>) -> Result<()>;

pub struct Session<'a> {
    settings: &'a Settings,
    /// For the first spell, a table that fits the processor's cache. Most positions need no more.
    quick: Solver<'static>,
    full: Solver<'static>,
    is_quick: bool,
    checkpoints: Option<Checkpoints>,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Session<'a> {
    /// A checkpoint must be for some of these positions.
    pub fn new(settings: &'a Settings, positions: &[AnyBoard]) -> Result<Self> {
        let solver = |bytes: u64| -> Result<Solver<'static>> {
            let mut solver = Solver::new(Table::new(bytes.try_into().unwrap_or(usize::MAX))?);
            solver.set_threads(common::threads(settings.threads));
            solver.set_seed(settings.seed);
            Ok(solver)
        };
        // A solver may take an eighth more than its table.
        let tables = (u64::from(settings.memory) << 20) / 9 * 8;
        let quick = (tables / 4).min(16 << 20);
        let checkpoints = settings
            .checkpoint
            .as_deref()
            .map(|path| Checkpoints::open(path, positions))
            .transpose()?;
        // A file is never left half written.
        let writes_files = [&settings.checkpoint, &settings.certificate, &settings.parts]
            .iter()
            .any(|path| path.is_some());
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| writes_files) {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        Ok(Self {
            settings,
            quick: solver(quick)?,
            full: solver(tables - quick)?,
            is_quick: false,
            checkpoints,
            interrupted,
        })
    }

    /// The answer for a position, or with `all` one for each move.
    pub fn solve(&mut self, position: &AnyBoard, all: bool) -> Result<Vec<Answer>> {
        // A certificate is drawn from the solver's table, and an answer alone won't do for it.
        let needs_table = self.settings.certificate.is_some() || self.settings.parts.is_some();
        let known = self.checkpoints.as_ref().filter(|_| !needs_table);
        if let Some(answers) = known.and_then(|known| known.answers(position, all)) {
            return Ok(answers);
        }
        self.is_quick = true;
        self.take_up(position);
        let answers = self.solve_in_spells(position, all, &mut |_| Ok(()))?;
        let is_solved = answers.iter().all(|answer| answer.winner.is_ok());
        match &mut self.checkpoints {
            Some(checkpoints) if is_solved => checkpoints.keep_answers(position, all, &answers)?,
            _ if is_solved => {}
            _ => self.pause(true)?,
        }
        Ok(answers)
    }

    /// The solver with the full table, which has taken up the position's checkpoint if there is one.
    pub fn full_solver(&mut self, position: &AnyBoard) -> &mut Solver<'static> {
        self.is_quick = false;
        self.take_up(position);
        &mut self.full
    }

    /// Works with that solver, and hands it to `after` when each spell ends.
    pub fn solve_with(&mut self, position: &AnyBoard, after: AfterSpell<'_>) -> Result<()> {
        if let Err(cause) = self.solve_in_spells(position, false, after)?[0].winner {
            common::warn(format_args!("the winner is unknown: {}", self.settings.explain(cause)));
            self.pause(true)?;
        }
        Ok(())
    }

    fn saved(&self, position: &AnyBoard) -> Option<&Checkpoint> {
        self.checkpoints.as_ref()?.checkpoint(position)
    }

    fn take_up(&mut self, position: &AnyBoard) {
        self.saved(position).cloned().inspect(|saved| self.resume(saved));
    }

    fn solve_in_spells(
        &mut self,
        position: &AnyBoard,
        all: bool,
        after: AfterSpell<'_>,
    ) -> Result<Vec<Answer>> {
        let (mut progress, mut answers) = (Progress::new(), Vec::<Answer>::new());
        let earlier = self.saved(position).map_or(0, Checkpoint::nodes);
        loop {
            let spent: u64 = answers.iter().map(|answer| answer.nodes).sum();
            let nodes =
                SPELL.min(self.settings.nodes.map_or(SPELL, |most| most.saturating_sub(spent)));
            let latest = self.spell(&progress, |solver, limits| {
                if all {
                    let verdicts = solver.solve_each(position, limits.nodes(nodes)).into_iter();
                    return verdicts.map(|(first, verdict)| (Some(first), verdict)).collect();
                }
                let verdict = solver.solve(position, limits.nodes(nodes));
                vec![(verdict.winning_move(), verdict)]
            });
            after(&mut self.full)?;
            let carried = latest.iter().enumerate().map(|(place, &(played, verdict))| {
                let later = Answer::new(played, verdict);
                answers.get(place).map_or(later, |so_far| so_far.then(later))
            });
            answers = carried.collect();
            // A spell that ends early has met a limit that the next would meet too.
            let is_short = latest.iter().map(|(_, verdict)| verdict.nodes()).sum::<u64>() < SPELL;
            if is_short || answers.iter().all(|answer| answer.winner != Err(Unsolved::Stopped)) {
                if let ([answer], false) = (&mut answers[..], all) {
                    answer.nodes = answer.nodes.saturating_add(earlier);
                }
                return Ok(answers);
            }
            self.pause(false)?;
            if self.is_quick {
                self.quick.checkpoint().inspect(|so_far| self.resume(so_far));
            }
            let planned = latest.iter().filter_map(|(_, verdict)| verdict.nodes_left());
            show_answers(&mut progress, &answers, earlier, planned.fold(0, u64::saturating_add));
        }
    }

    /// Goes on in the full table.
    fn resume(&mut self, checkpoint: &Checkpoint) {
        self.full.resume(checkpoint);
        self.is_quick = false;
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.allow_for(self.settings.memory);
        }
    }

    /// Ends the run, however the work ended, with all that it found saved.
    pub fn close<T>(mut self, outcome: Result<T>) -> Result<T> {
        self.checkpoints.iter_mut().try_for_each(Checkpoints::write)?;
        outcome
    }

    /// The certificate of the position that was last solved.
    pub fn certify(&mut self, position: &AnyBoard) -> Result<Certificate> {
        let mut progress = Progress::new();
        loop {
            match self
                .spell(&progress, |solver, limits| solver.certify(position, limits.nodes(SPELL)))
            {
                Err(CertificateError::Stopped) if !self.time_left(&progress).is_zero() => {
                    self.pause(false)?
                }
                Err(error) => return self.pause(true).and(Err(error.into())),
                Ok(certificate) => return Ok(certificate),
            }
            progress.show(format!(
                "solved; writing the certificate for {}",
                HumanDuration(progress.began.elapsed())
            ));
        }
    }

    /// The strategy of the position that was last solved.
    pub fn strategy(&mut self, position: &AnyBoard) -> Result<String> {
        match self.spell(&Progress::new(), |solver, limits| solver.strategy(position, limits)) {
            Err(CertificateError::TooLarge) => bail!("the strategy has over 2,000 lines"),
            strategy => Ok(strategy?),
        }
    }

    pub fn estimate(&mut self, position: &AnyBoard) -> Result<Estimate> {
        let (progress, nodes) = (Progress::new(), self.settings.nodes);
        let estimate = self.spell(&progress, |solver, limits| {
            solver.estimate(position, limits.nodes(nodes.unwrap_or(u64::MAX)))
        });
        if estimate.is_none() && (nodes.is_some() || self.time_left(&progress).is_zero()) {
            bail!("the limits leave too little for an estimate");
        }
        estimate.ok_or_else(|| anyhow!("there is no estimate: {}", Unsolved::TooDeep))
    }

    fn time_left(&self, progress: &Progress) -> Duration {
        self.settings.seconds.unwrap_or(Duration::MAX).saturating_sub(progress.began.elapsed())
    }

    fn spell<T>(
        &mut self,
        progress: &Progress,
        work: impl FnOnce(&mut Solver<'_>, Limits<'_>) -> T,
    ) -> T {
        let (time, signal) = (self.time_left(progress), || self.interrupted.load(Relaxed));
        let solver = if self.is_quick { &mut self.quick } else { &mut self.full };
        work(solver, Limits::new().time(time).stop_when(&signal))
    }

    /// Between two spells, or after the last: saves the work, and ends the run if it was interrupted.
    fn pause(&mut self, is_last: bool) -> Result<()> {
        let is_interrupted = self.interrupted.load(Relaxed);
        let solver = if self.is_quick { &mut self.quick } else { &mut self.full };
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.keep_work(solver, is_last || is_interrupted)?;
            ensure!(
                !is_interrupted,
                "interrupted: run the same command again to go on from the checkpoint"
            );
        }
        ensure!(!is_interrupted, "interrupted");
        Ok(())
    }
}
