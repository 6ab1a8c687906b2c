//! Trains the evaluation by self-play.

#[path = "../common/mod.rs"]
mod common;
mod learner;
mod model;
mod sample;
mod self_play;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use learner::{BATCH, Learner};
use model::Model;
use sample::Sample;

/// Trains the evaluation from nothing, by self-play on all cores. The same arguments give the same
/// weights on any number of cores. Run it again after an interruption, and it goes on.
#[derive(Parser)]
#[command(name = "train")]
struct Arguments {
    /// Where to write the weights
    output: PathBuf,
    /// Where to keep the games and the checkpoint
    #[arg(long, default_value = "target/training")]
    folder: PathBuf,
    #[command(flatten)]
    plan: Plan,
}

#[derive(clap::Args, Debug)]
struct Plan {
    /// The seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Rounds of playing and then learning
    #[arg(long, default_value_t = 120, value_parser = value_parser!(u64).range(1..=100_000))]
    rounds: u64,
    /// Games in each round
    #[arg(long, default_value_t = 6000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// Nodes for each move in the last round. The first has an eighth as many
    #[arg(long, default_value_t = 800, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// Samples to learn from for each new one
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u64).range(1..=1000))]
    reuse: u64,
}

/// A generator for one small task, so that no result depends on the order in which tasks run.
fn rng(task: [u64; 3], part: u64) -> ChaCha8Rng {
    let words = [task[0], task[1], task[2], part].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(std::array::from_fn(|i| words[i / 8][i % 8]))
}

fn main() -> ExitCode {
    common::finish(run(&common::arguments()))
}

fn run(Arguments { output, folder, plan }: &Arguments) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (checkpoint, title) = (folder.join("checkpoint"), format!("konane training 1 {plan:?}\n"));
    let games_file = |round: u64| folder.join(format!("round-{round}"));
    let (done, mut learner) = match checkpoint.exists() {
        true => resume(&checkpoint, &title)?,
        false => (0, Learner::new(Model::random(&mut rng([plan.seed, 0, 0], u64::MAX)))),
    };
    let mut samples = (oldest_round(done)..done)
        .map(|round| read_samples(&games_file(round)))
        .collect::<Result<Vec<_>>>()?;

    let style = ProgressStyle::with_template("{bar:30} round {pos}/{len}, {eta} left, {msg}")?;
    let bar = ProgressBar::new(plan.rounds).with_style(style).with_position(done);
    for round in done..plan.rounds {
        let fresh = play(plan, round, &learner);
        let bytes: Vec<u8> = fresh.iter().flat_map(|sample| sample.to_bytes()).collect();
        common::write_file(&games_file(round), &bytes)?;
        samples.push(fresh);
        samples.drain(..samples.len() - (round + 1 - oldest_round(round + 1)) as usize);

        let error = learn(plan, round, &mut learner, &samples);
        let state = [title.as_bytes(), &(round + 1).to_le_bytes(), &learner.to_bytes()].concat();
        common::write_file(&checkpoint, &state)?;
        common::write_file(&folder.join("weights.bin"), &learner.rounded.to_weights().0)?;
        bar.set_message(format!("error {error:.4}"));
        bar.inc(1);
        if bar.is_hidden() {
            common::warn(format_args!("round {}/{}, error {error:.4}", round + 1, plan.rounds));
        }
    }
    bar.finish();
    common::write_file(output, &learner.rounded.to_weights().0)
}

/// Learning draws on the later half of the rounds played: earlier labels came from a weaker player.
fn oldest_round(played: u64) -> u64 {
    played / 2
}

fn play(plan: &Plan, round: u64, learner: &Learner) -> Vec<Sample> {
    let weights = learner.rounded.to_weights();
    let nodes = plan.nodes / 8 + plan.nodes * 7 / 8 * (round + 1) / plan.rounds;
    let game = |game| self_play::game(&weights, nodes, &mut rng([plan.seed, round, game], 0));
    (0..plan.games).into_par_iter().flat_map_iter(game).collect()
}

/// Returns the root mean squared error of the predicted chances.
fn learn(plan: &Plan, round: u64, learner: &mut Learner, samples: &[Vec<Sample>]) -> f32 {
    let fresh = samples.last().map_or(0, Vec::len) as u64;
    let steps = if samples.iter().any(Vec::is_empty) {
        0
    } else {
        (fresh * plan.reuse).div_ceil(BATCH as u64)
    };
    let step = |step| {
        let progress = (round as f32 + step as f32 / steps as f32) / plan.rounds as f32;
        let rate = 0.003 * (1.0 - progress).min(500.0 * progress);
        learner.step(samples, rate, [plan.seed, round, step])
    };
    ((0..steps).map(step).sum::<f32>() / steps as f32).sqrt()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn resume(checkpoint: &Path, title: &str) -> Result<(u64, Learner)> {
    let (bytes, name) = (read(checkpoint)?, checkpoint.display());
    let state = bytes.strip_prefix(title.as_bytes());
    let state =
        state.with_context(|| format!("{name} is for other arguments: choose another --folder"))?;
    let parts =
        state.split_first_chunk().and_then(|(done, rest)| Some((done, rest.try_into().ok()?)));
    let (done, rest) = parts.with_context(|| format!("{name} is damaged"))?;
    Ok((u64::from_le_bytes(*done), Learner::from_bytes(rest)))
}

fn read_samples(path: &Path) -> Result<Vec<Sample>> {
    let bytes = read(path)?;
    let (samples, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "{} is damaged", path.display());
    Ok(samples.iter().map(Sample::from_bytes).collect())
}
