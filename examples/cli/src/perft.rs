//! Counts the move sequences of a given length.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Parser;
use konane::values::census::count_distinct;
use konane::{AnyBoard, Limits, Opening, Position};

use crate::common;

/// Counts the move sequences of a given length, on one thread and without hashing.
#[derive(Parser)]
#[command(name = "perft")]
pub struct Arguments {
    /// A position such as 'xoxo/o..x/xoxo/oxox b', or WIDTHxHEIGHT for a full board
    #[arg(value_parser = common::position)]
    position: AnyBoard,
    /// The number of plies, removals included
    depth: u8,
    /// Black's first removal: traditional, centre, corner or any. Also emptied and black-on-a1
    #[arg(long, value_name = "NAME", value_parser = common::opening, value_delimiter = ',')]
    opening: Vec<Opening>,
    /// Print each first move with its count, before the total
    #[arg(long)]
    divide: bool,
    /// Count different positions instead, symmetric ones apart. Standard error gets each ply's
    #[arg(long, conflicts_with = "divide")]
    distinct: bool,
    /// The most memory for --distinct
    #[arg(long, value_name = "MIB", default_value_t = 4096, requires = "distinct", value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

pub fn main(arguments: Arguments) -> ExitCode {
    common::finish(run(&arguments))
}

fn run(Arguments { position, depth, opening, divide, distinct, memory }: &Arguments) -> Result<()> {
    let position = common::with_openings(position, opening)?;
    if *distinct {
        return distinct_positions(&position, (*depth).into(), *memory);
    }
    let (mut out, began) = (io::stdout(), Instant::now());
    let mut total = 0;
    if *divide && *depth > 0 {
        for first in position.moves() {
            let count = position.after(first)?.perft(depth - 1);
            writeln!(out, "{first}\t{count}")?;
            total += count;
        }
    } else {
        total = position.perft(*depth);
    }
    writeln!(out, "{total}")?;
    let seconds = began.elapsed().as_secs_f64();
    common::warn(format_args!(
        "{seconds:.3} s, {:.0} million a second",
        total as f64 / seconds / 1e6
    ));
    Ok(())
}

fn distinct_positions(position: &AnyBoard, depth: usize, memory: u32) -> Result<()> {
    let counts =
        count_distinct(position, depth, (memory as usize).saturating_mul(1 << 20), Limits::new())
            .map_err(|_| anyhow!("the positions have outgrown --memory, which is {memory} MiB"))?;
    for (ply, count) in counts.iter().enumerate() {
        common::warn(format_args!("ply {ply}: {count}"));
    }
    common::warn(format_args!("all plies: {}", counts.iter().sum::<u64>()));
    Ok(writeln!(io::stdout(), "{}", counts.get(depth).unwrap_or(&0))?)
}
