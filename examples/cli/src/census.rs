//! Finds the value of every position that fits a pattern.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use konane::Limits;
use konane::values::Value;
use konane::values::census::{Census, Counts, Error, Format, Merge, Pattern, Shard};

use crate::common;

/// Finds the value of every position that fits a pattern, up to the pattern's symmetries.
///
/// Prints each value with its count and its smallest position: the one with the fewest stones.
/// On Ctrl-C it prints what it has.
#[derive(Parser)]
#[command(name = "census")]
pub struct Arguments {
    /// WIDTHxHEIGHT, or a position with wildcards: ? for x, o or empty, X for x or empty, O for o
    /// or empty
    #[arg(required_unless_present = "merge")]
    pattern: Option<String>,
    /// Let a ? hold only the stone that the starting board has there
    #[arg(long)]
    alternating: bool,
    /// Take only the positions that play can reach on a board WIDTHxHEIGHT, after the two removals
    #[arg(long)]
    reachable: bool,
    /// Add a column for the temperature, and list the hottest first. With shards, give it to --merge
    #[arg(long, conflicts_with = "shard")]
    temperature: bool,
    /// List the positions that have this value, smallest first
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    find: Option<Value>,
    /// List this many positions of each value [default: 1, or all with --find]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroUsize>,
    /// Count only positions with at most this many stones: fewest first, unless they are --reachable
    #[arg(long, value_name = "N")]
    max_stones: Option<u32>,
    /// Do only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Join the outputs of all the shards of a census
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["pattern", "alternating", "reachable", "find", "positions", "max_stones", "shard"])]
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

pub fn main(arguments: Arguments) -> ExitCode {
    match run(&arguments) {
        Ok(counts) if !counts.is_complete() => {
            common::warn("stopped: these are the counts so far");
            ExitCode::from(common::INTERRUPTED)
        }
        result => common::finish(result.map(drop)),
    }
}

fn run(arguments: &Arguments) -> Result<Counts> {
    let counts = match &arguments.pattern {
        Some(text) if arguments.reachable => {
            let size = text.trim().parse().context("--reachable takes WIDTHxHEIGHT")?;
            count(&census(arguments, Pattern::reachable(size)))?
        }
        Some(text) => count(&census(arguments, text.parse().context("bad pattern")?))?,
        None => merge(&arguments.merge)?,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let format = if arguments.json { Format::JsonLines } else { Format::Tsv };
    match arguments.temperature {
        true => write!(out, "{}", counts.text_by_temperature(format)?)?,
        false => write!(out, "{}", counts.text(format))?,
    }
    out.flush()?;
    common::warn(format_args!("positions: {}, values: {}", counts.total(), counts.count_values()));
    Ok(counts)
}

fn census(arguments: &Arguments, pattern: Pattern) -> Census {
    let mut census =
        Census::new(if arguments.alternating { pattern.alternating() } else { pattern })
            .threads(common::threads(arguments.threads))
            .memory((arguments.memory as usize).saturating_mul(1 << 20));
    census = arguments.find.iter().cloned().fold(census, Census::find);
    census = arguments.positions.into_iter().fold(census, Census::positions);
    census = arguments.max_stones.into_iter().fold(census, Census::max_stones);
    arguments.shard.into_iter().fold(census, Census::shard)
}

fn count(census: &Census) -> Result<Counts> {
    const STEPS: u64 = 1 << 20;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let (bar, interrupted) = (ProgressBar::new(STEPS).with_style(style), common::catch_ctrl_c()?);
    let counts = census.run(Limits::new().stop_when(&|| interrupted.load(Relaxed)), |done| {
        bar.set_position((done * STEPS as f64) as u64);
    });
    bar.finish_and_clear();
    counts.map_err(|error| match error {
        Error::ListTooLong => {
            anyhow!("the list has outgrown --memory: raise that, lower --positions, or use --shard")
        }
        Error::TooMany => anyhow!("{error}: narrow it, or limit them with --max-stones"),
        Error::TooManyReachable => anyhow!("{error}: raise --memory, or take a smaller board"),
        _ => error.into(),
    })
}

fn merge(paths: &[PathBuf]) -> Result<Counts> {
    let mut merge = Merge::new();
    for path in paths {
        let (name, mut read) = (path.display().to_string(), Ok(()));
        let file = File::open(path).with_context(|| format!("cannot merge {name}"))?;
        let lines =
            (1_u64..).zip(common::lines(BufReader::new(file))).map_while(|(number, line)| {
                let line = line.unwrap_or_else(|error| Err(error.into()));
                line.map_err(|error| read = Err(error.context(format!("line {number}")))).ok()
            });
        let added = merge.add(&name, lines);
        read.with_context(|| format!("cannot merge {name}"))?;
        added?;
    }
    Ok(merge.finish()?)
}
