//! Prints the combinatorial game values of positions.

#[path = "../common/mod.rs"]
mod common;
mod drawing;
mod figure;
mod report;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use konane::Limits;
use konane::values::{Cache, Error};

use figure::Target;
use report::Report;

/// Prints a line for each position: position, value, temperature, mean, left stop, right stop.
///
/// Black is Left. A value ignores whose turn it is, and counts jumps only.
#[derive(Parser)]
#[command(name = "value")]
struct Arguments {
    /// Positions such as '..xox./..o...'; with none, one a line from standard input
    #[arg(value_name = "POSITION")]
    inputs: Vec<String>,
    /// Read values such as '1/2 + * + {1|0}' in place of positions; put -- before a leading minus
    #[arg(short, long)]
    expression: bool,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    /// Also show the regions and their sum, the best moves, and more about the value
    #[arg(long)]
    explain: bool,
    /// Write values in LaTeX
    #[arg(long)]
    latex: bool,
    /// Draw the one position and its regions, in SVG (.svg) or TikZ (.tex, .tikz)
    #[arg(long, value_name = "FILE", value_parser = target, conflicts_with = "expression")]
    board: Option<Target>,
    /// Draw the one value's thermograph, in SVG (.svg) or TikZ (.tex, .tikz)
    #[arg(long, value_name = "FILE", value_parser = target)]
    thermograph: Option<Target>,
    /// The most memory to use
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Give up on a position after this many nodes
    #[arg(long)]
    nodes: Option<u64>,
    /// Give up on a position after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
}

fn target(text: &str) -> Result<Target> {
    Target::new(PathBuf::from(text))
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn main() -> ExitCode {
    common::finish(run(&common::arguments()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let draws = arguments.board.is_some() || arguments.thermograph.is_some();
    ensure!(!draws || arguments.inputs.len() == 1, "a drawing needs exactly one argument to draw");
    let mut cache = Cache::with_memory((arguments.memory as usize).saturating_mul(1 << 20));
    common::answer_each(&arguments.inputs, |text| {
        answer(arguments, &mut cache, text).map_err(|error| match error.downcast_ref() {
            Some(Error::OutOfMemory) => anyhow!("{error}: --memory is {} MiB", arguments.memory),
            Some(Error::Stopped) => anyhow!("no answer within the limit of --nodes or --time"),
            _ => error,
        })
    })
}

fn answer(arguments: &Arguments, cache: &mut Cache, text: &str) -> Result<()> {
    let limits = arguments.nodes.map_or(Limits::new(), |nodes| Limits::new().nodes(nodes));
    let calculator = &mut cache.calculator(arguments.time.map_or(limits, |time| limits.time(time)));
    let position = (!arguments.expression).then(|| common::position(text)).transpose()?;
    let value = match &position {
        Some(position) => calculator.value(position)?,
        None => calculator.parse(text)?,
    };
    let mut report = Report::new(text, position, value, arguments.latex)?;
    if arguments.explain {
        report.explain(calculator)?;
    }
    if let (Some(target), Some(position)) = (&arguments.board, &report.position) {
        target.write(&drawing::board(position, &calculator.regions(position)?, &report.value))?;
    }
    if let Some(target) = &arguments.thermograph {
        target.write(&drawing::thermograph(&report.graph, &report.value))?;
    }
    let out = &mut io::stdout().lock();
    if arguments.json { report.write_json(out) } else { report.write_text(out) }
        .context("cannot write the answer")
}
