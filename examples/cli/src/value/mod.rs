//! Prints the combinatorial game values of positions.

mod answer;
mod pictures;
mod report;

use std::cell::{LazyCell, RefCell};
use std::io;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use indicatif::{HumanCount, HumanDuration};
use konane::Limits;
use konane::values::{Cache, Error, Value, open_board};

use crate::common;
use answer::Answer;
use pictures::Pictures;
use report::Report;

/// Prints a line for each position: position, value, temperature, mean, left stop, right stop.
///
/// Black is Left. A value ignores whose turn it is, and counts jumps only.
#[derive(Parser)]
#[command(name = "value")]
pub struct Arguments {
    /// Positions such as '..xox./..o...'; with none, one a line from standard input
    #[arg(value_name = "POSITION")]
    inputs: Vec<String>,
    /// Read values such as '1/2 + * + {1|0}' in place of positions; put -- before a leading minus
    #[arg(short, long)]
    expression: bool,
    /// Give the board no edges, as papers do
    #[arg(long, conflicts_with = "expression")]
    open: bool,
    /// Print a JSON object a line, with the error for an input that fails
    #[arg(long)]
    json: bool,
    /// Also show the regions and their sum, the best moves, and more about the value
    #[arg(long)]
    explain: bool,
    /// Write values in LaTeX
    #[arg(long)]
    latex: bool,
    /// Write a certificate of the one position's value, for konane check
    #[arg(long, value_name = "FILE", conflicts_with = "expression")]
    certificate: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory to use. With less, a long search forgets more
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Give up on a position after this many nodes
    #[arg(long)]
    nodes: Option<u64>,
    /// Give up on a position after this time
    #[arg(long, value_name = "N", value_parser = common::seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    pictures: Pictures,
}

pub fn main(arguments: Arguments) -> ExitCode {
    common::finish(run(&arguments))
}

fn run(arguments: &Arguments) -> Result<()> {
    let (inputs, certificate) = (arguments.inputs.len(), arguments.certificate.as_deref());
    ensure!(
        certificate.is_none() || inputs == 1,
        "--certificate takes one position, as an argument"
    );
    arguments.pictures.check(inputs, certificate)?;
    let threads = common::threads(arguments.threads);
    let mut drawn = Vec::new();
    // A full cache takes a second to drop, and the system takes it back at once.
    let bytes = (arguments.memory as usize).saturating_mul(1 << 20);
    let mut cache = ManuallyDrop::new(Cache::with_memory(bytes));
    common::answer_or_refuse_each(&arguments.inputs, |text| {
        let mut report = Report::new(text.as_deref().ok(), arguments.expression, arguments.latex);
        let outcome = text.and_then(|text| {
            answer(arguments, &mut cache, threads, &text, &mut report, &mut drawn)
        });
        let outcome = outcome.map_err(|error| with_flags(error, arguments, &report));
        let out = &mut io::stdout().lock();
        match arguments.json {
            true => report.write_json(out, outcome.as_ref().err()),
            false => report.write_text(out),
        }
        .context("cannot write the answer")?;
        outcome
    })
}

/// Fills in a report. If that fails, the report keeps what was found.
fn answer(
    arguments: &Arguments,
    cache: &mut Cache,
    threads: usize,
    text: &str,
    report: &mut Report,
    drawn: &mut Vec<Value>,
) -> Result<()> {
    let limits = arguments.nodes.map_or(Limits::new(), |nodes| Limits::new().nodes(nodes));
    let progress = LazyCell::new(|| RefCell::new(common::Progress::new()));
    let show = |nodes| {
        let mut progress = progress.borrow_mut();
        let time = HumanDuration(progress.began.elapsed());
        progress.show(format!("{} nodes in {time}", HumanCount(nodes)));
    };
    let calculator =
        &mut cache.calculator(arguments.seconds.map_or(limits, |time| limits.time(time)));
    calculator.set_threads(threads);
    calculator.set_progress(&show);
    let mut position = (!arguments.expression).then(|| common::position(text)).transpose()?;
    if let Some(position) = position.as_mut().filter(|_| arguments.open) {
        *position = open_board(position).context("no room for four cells round the stones")?;
    }
    let value = match &position {
        Some(position) => calculator.value(position)?,
        None => calculator.parse(text)?,
    };
    let mut found = Answer::new(position, arguments.open, value)?;
    if let Some(note) = found.removal_note().filter(|_| !arguments.explain && !arguments.json) {
        common::warn(format_args!("note: {}: {note}", common::brief(text)));
    }
    arguments.pictures.draw(calculator, &found, drawn)?;
    let explained = if arguments.explain { found.explain(calculator) } else { Ok(()) };
    let found = report.answer.insert(found);
    explained?;
    if let Some((path, position)) = arguments.certificate.as_ref().zip(found.position.as_ref()) {
        common::write_file(
            path,
            &calculator.certify(position).context("there is no certificate")?,
        )?;
    }
    Ok(())
}

/// Names the flag that sets a limit which was reached.
fn with_flags(error: anyhow::Error, arguments: &Arguments, report: &Report) -> anyhow::Error {
    let missing = match report.answer {
        None => "no answer",
        Some(_) if arguments.certificate.is_some() => "no certificate",
        Some(_) => "no full explanation",
    };
    match error.downcast_ref() {
        Some(Error::OutOfMemory) => anyhow!("{error}: --memory is {} MiB", arguments.memory),
        Some(Error::Stopped) => anyhow!("{missing} within the limit of --nodes or --seconds"),
        _ => error,
    }
}
