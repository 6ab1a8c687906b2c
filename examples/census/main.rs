//! Finds the value of every position that fits a pattern.

#[path = "../common/mod.rs"]
mod common;
mod pattern;
mod shard;
mod tally;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use konane::values::{Cache, Value};
use konane::{AnyBoard, Limits};

use pattern::Pattern;
use shard::{Receipt, Shard};
use tally::Tally;

/// Finds the value of every position that fits a pattern, up to the pattern's symmetries.
///
/// Prints each value with its count and its smallest position: the one with the fewest stones.
#[derive(Parser)]
#[command(name = "census")]
struct Arguments {
    /// WIDTHxHEIGHT, or a position with wildcards: ? for x, o or empty, X for x or empty, O for o
    /// or empty
    #[arg(required_unless_present = "merge")]
    pattern: Option<String>,
    /// Let a ? hold only the stone that the starting board has there, as in a real game
    #[arg(long)]
    alternating: bool,
    /// List the positions that have this value, smallest first
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    find: Option<Value>,
    /// List this many positions of each value [default: 1, or all with --find]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
    /// Do only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Join the outputs of all the shards of a census
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["pattern", "alternating", "find", "positions", "shard"])]
    merge: Vec<PathBuf>,
    /// Print JSON Lines in place of tab-separated values
    #[arg(long)]
    json: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory for each thread's cache, and again for its list of positions
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

fn main() -> ExitCode {
    common::finish(run(&common::arguments()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let (tally, receipt) = match &arguments.pattern {
        None => (shard::merge(&arguments.merge)?, None),
        Some(text) => {
            let pattern = Pattern::new(text, arguments.alternating)?;
            let usual = if arguments.find.is_some() { usize::MAX } else { 1 };
            let positions = arguments.positions.map_or(usual, NonZeroUsize::get);
            let tally = count(arguments, &pattern, positions)?;
            let receipt = arguments.shard.map(|shard| Receipt {
                shard,
                pattern: pattern.to_string(),
                find: arguments.find.as_ref().map(Value::to_string),
                positions,
                rows: tally.rows(),
                total: tally.total(),
            });
            (tally, receipt)
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    tally.write(&mut out, arguments.json)?;
    if let Some(receipt) = receipt {
        receipt.write(&mut out, arguments.json)?;
    }
    out.flush()?;
    common::warn(tally.summary());
    Ok(())
}

/// Each thread takes the shard's next batch until there is none, or until one of them fails.
fn count(arguments: &Arguments, pattern: &Pattern, positions: usize) -> Result<Tally> {
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let progress = ProgressBar::new(shard.batches(pattern.len())).with_style(style);
    let (next, failed) = (AtomicU64::new(0), AtomicBool::new(false));
    let bytes = (arguments.memory as usize).saturating_mul(1 << 20);
    let work = || -> Result<Tally> {
        let mut cache = Cache::with_memory(bytes);
        let (mut calculator, mut tally) = (cache.calculator(Limits::new()), Tally::new(positions));
        while let Some(batch) = shard.batch(next.fetch_add(1, Relaxed), pattern.len())
            && !failed.load(Relaxed)
        {
            for rows in batch.filter_map(|index| pattern.representative(index)) {
                let position: AnyBoard = format!("{rows} b").parse()?;
                let value = calculator.value(&position).with_context(|| rows.clone())?;
                if arguments.find.as_ref().is_none_or(|wanted| *wanted == value) {
                    ensure!(
                        value.text_len() <= bytes as u64,
                        "{rows}: the value is too long to write"
                    );
                    tally.add(value.to_string(), 1, rows);
                }
            }
            ensure!(
                tally.bytes() <= bytes,
                "the list has outgrown --memory: raise that, lower --positions, or use --shard"
            );
            progress.inc(1);
        }
        Ok(tally)
    };
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0).into());
    let threads = threads.build().context("cannot start the threads")?;
    let tallies = threads.broadcast(|_| work().inspect_err(|_| failed.store(true, Relaxed)));
    progress.finish_and_clear();
    tallies.into_iter().try_fold(Tally::new(positions), |all, part| Ok(all.join(part?)))
}
