//! Trains the engine's and the solver's networks.

mod aligned;
mod boards;
mod costs;
mod course;
mod evaluation;
mod model;
mod plan;
mod proof_walk;
mod sample;
mod self_play;
mod step;

use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use konane::training::{Bits, WIDE_BANKS, Wide};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::common;
use costs::Costs;
use course::Course;
use evaluation::Evaluation;
use model::Model;
use plan::Plan;
use sample::Sample;

const BATCH: usize = 4096;

/// Trains a network by self-play on all cores. The same arguments give the same
/// weights on any number of cores. Run it again after an interruption, and it goes on.
#[derive(Parser)]
#[command(name = "train")]
pub struct Arguments {
    /// Where to write the weights
    output: PathBuf,
    /// Where to keep the games and the checkpoint
    #[arg(long, default_value = "target/training")]
    folder: PathBuf,
    /// Start from these weights, and not from nothing
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<PathBuf>,
    /// Train the evaluation for boards of more than 64 cells
    #[arg(long, conflicts_with = "solver")]
    large: bool,
    /// Train one of the solver's networks instead, at a --rate of about 5
    #[arg(long, value_name = "NETWORK")]
    solver: Option<Width>,
    #[command(flatten)]
    plan: Plan,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Width {
    Narrow,
    Wide,
}

/// A generator for one small task, so that no result depends on the order in which tasks run.
fn rng(task: [u64; 3], part: u64) -> ChaCha8Rng {
    let words = [task[0], task[1], task[2], part].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(std::array::from_fn(|i| words[i / 8][i % 8]))
}

pub fn main(arguments: Arguments) -> ExitCode {
    common::finish(run(&arguments))
}

fn run(arguments: &Arguments) -> Result<()> {
    let (plan, small) = (&arguments.plan, |rng: &mut _| boards::small(0.8, rng));
    match arguments.solver {
        Some(Width::Narrow) => train(arguments, Costs::<1>::new()),
        Some(Width::Wide) => train(arguments, Costs::<WIDE_BANKS>::new()),
        None if arguments.large => train(
            arguments,
            Evaluation { plan, board: boards::large, bits: PhantomData::<Wide<6>> },
        ),
        None => train(arguments, Evaluation { plan, board: small, bits: PhantomData::<u64> }),
    }
}

fn train<const BANKS: usize, const OUTPUTS: usize>(
    Arguments { output, folder, from, large, solver, plan }: &Arguments,
    mut course: impl Course<BANKS, OUTPUTS>,
) -> Result<()> {
    let mut model = match from {
        Some(path) => Model::from_weights(&read(path)?)
            .with_context(|| format!("{} is not weights of this network", path.display()))?,
        None => Model::random(&mut rng([plan.seed, 0, 0], u64::MAX)),
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let checkpoint = folder.join("checkpoint");
    common::try_outputs(&[&checkpoint, output], &[])?;
    // A checkpoint starts with everything that the run depends on.
    let mut title = format!("konane training 5 {large} {solver:?} {plan:?}\n").into_bytes();
    title.extend(&*model.weights());
    let done = match checkpoint.exists() {
        true => resume(&checkpoint, &title, [&mut model.0, course.memory()])?,
        false => 0,
    };
    let games_file = |round: u64| folder.join(format!("round-{round}"));
    let mut samples = (course.oldest_round(done)..done)
        .map(|round| read_samples(&games_file(round)))
        .collect::<Result<Vec<_>>>()?;

    let style = ProgressStyle::with_template("{bar:30} round {pos}/{len}, {eta} left, {msg}")?;
    let bar = ProgressBar::new(plan.rounds).with_style(style).with_position(done);
    for round in done..plan.rounds {
        let (weights, mut bytes) = (model.weights(), Vec::new());
        let play = |number| course.game(&weights, round, &mut rng([plan.seed, round, number], 0));
        let fresh: Vec<_> = (0..plan.games).into_par_iter().flat_map_iter(play).collect();
        fresh.iter().for_each(|sample| sample.write(&mut bytes));
        common::write_file(&games_file(round), &bytes)?;
        samples.push(fresh);
        let stale = course.oldest_round(round)..course.oldest_round(round + 1);
        samples.drain(..stale.clone().count());

        let error =
            learn(&samples, plan, round, |batch, rate| course.learn(&mut model, batch, rate));
        let mut state = [&title[..], &(round + 1).to_le_bytes()].concat();
        state.extend(
            model.0.iter().chain(&*course.memory()).flat_map(|number| number.to_le_bytes()),
        );
        common::write_file(&checkpoint, &state)?;
        common::write_file(&folder.join("weights.bin"), &model.weights())?;
        for path in stale.map(games_file) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        bar.set_message(format!("error {error:.4}"));
        bar.inc(1);
        if bar.is_hidden() {
            common::warn(format_args!("round {}/{}, error {error:.4}", round + 1, plan.rounds));
        }
    }
    bar.finish();
    common::write_file(output, &model.weights())
}

/// Hands out batches of random samples, each with its rate. Returns the root mean squared error.
fn learn<T: Copy>(
    rounds: &[Vec<T>],
    plan: &Plan,
    round: u64,
    mut learn: impl FnMut(&[T], f32) -> f32,
) -> f32 {
    let count = rounds.last().map_or(0, Vec::len) * usize::from(plan.reuse);
    let (batches, mut total, rng) =
        (count.div_ceil(BATCH), 0.0, &mut rng([plan.seed, round, 0], 1));
    for batch in 0..batches {
        // Drawing first and copying next lets the cache misses overlap.
        let drawn: Vec<&T> = (0..BATCH).filter_map(|_| rounds.choose(rng)?.choose(rng)).collect();
        let drawn: Vec<T> = drawn.into_iter().copied().collect();
        total += learn(&drawn, plan.rate(round, batch as f32 / batches as f32));
    }
    (total / (batches * BATCH) as f32).sqrt()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads the numbers of a checkpoint, and returns the rounds that are done.
fn resume(checkpoint: &Path, title: &[u8], numbers: [&mut [f32]; 2]) -> Result<u64> {
    let (bytes, name) = (read(checkpoint)?, checkpoint.display());
    let state = bytes.strip_prefix(title);
    let state =
        state.with_context(|| format!("{name} is for other arguments: choose another --folder"))?;
    let len = 4 * (numbers[0].len() + numbers[1].len());
    let parts = state.split_first_chunk().filter(|(_, rest)| rest.len() == len);
    let (done, rest) = parts.with_context(|| format!("{name} is damaged"))?;
    for (number, &bytes) in numbers.into_iter().flatten().zip(rest.as_chunks().0) {
        *number = f32::from_le_bytes(bytes);
    }
    Ok(u64::from_le_bytes(*done))
}

fn read_samples<B: Bits, const OUTPUTS: usize>(path: &Path) -> Result<Vec<Sample<B, OUTPUTS>>> {
    let bytes = read(path)?;
    let samples: Option<_> = bytes.chunks(Sample::<B, OUTPUTS>::BYTES).map(Sample::read).collect();
    samples.with_context(|| format!("{} is damaged", path.display()))
}
