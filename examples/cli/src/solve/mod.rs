//! Proves who wins a position with perfect play.

mod answer;
mod checkpoints;
mod here;
mod lock;
mod progress;
mod session;
mod settings;
mod units;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Parser, value_parser};
use konane::{AnyBoard, Phase, Plan, Position};

use crate::common;
use answer::Answer;
use session::Session;
use settings::Settings;

/// The most positions that are read for one checkpoint.
const MOST_POSITIONS: usize = 1_000_000;

/// Proves who wins with perfect play. It prints a line for each position, tab-separated: the
/// position, the winner, a winning move or -, and the nodes.
#[derive(Parser)]
#[command(name = "solve", group(ArgGroup::new("of_units").args(["unit", "merge"])))]
pub struct Arguments {
    /// Positions such as 'xoxo/o..x/xoxo/oxox b', or WIDTHxHEIGHT for a full board. With none, it
    /// reads one a line from standard input
    positions: Vec<String>,
    /// Print a line for every move instead: the position, the winner after it, the move, the nodes
    #[arg(long)]
    all: bool,
    /// Print a guess at the proof instead: the position, its likely nodes, and the least and the most likely
    #[arg(long, conflicts_with_all = ["all", "checkpoint", "split", "unit", "merge"])]
    estimate: bool,
    /// Also print the winner's whole strategy in words, if it has at most 2,000 lines
    #[arg(long, conflicts_with_all = ["all", "estimate", "split", "unit", "merge"])]
    strategy: bool,
    #[command(flatten)]
    settings: Settings,
    /// Print about this many independent units of work for one position, one a line
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=100_000),
          conflicts_with_all = ["all", "checkpoint", "unit"], help_heading = "On several machines")]
    split: Option<u32>,
    /// Solve one unit, and print its result
    #[arg(long, conflicts_with_all = ["positions", "all", "merge"], help_heading = "On several machines")]
    unit: Option<String>,
    /// Read the units' results from this file. It prints the answer or, with exit status 3, the
    /// units of another round
    #[arg(long, value_name = "FILE", conflicts_with = "all", help_heading = "On several machines")]
    merge: Option<PathBuf>,
    /// Do the work of --merge here, in one table. Each branch of about so many nodes becomes a result and a
    /// part as soon as it is proved
    #[arg(long, value_name = "NODES", requires_all = ["merge", "parts"], conflicts_with = "split", help_heading = "On several machines")]
    here: Option<u64>,
    /// Join the units' certificates without checking them, and leave that to konane check
    #[arg(long, requires_all = ["merge", "certificate"], help_heading = "On several machines")]
    unchecked: bool,
}

pub fn main(arguments: Arguments) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    match run(&arguments, &mut status) {
        Ok(()) => status,
        failure => common::finish(failure),
    }
}

fn run(arguments: &Arguments, status: &mut ExitCode) -> Result<()> {
    let Arguments { positions, settings, split, unit, merge, here, unchecked, .. } = arguments;
    if let Some(unit) = unit {
        return units::solve(unit, settings);
    }
    if split.is_some() || merge.is_some() {
        let [position] = &positions[..] else {
            anyhow::bail!("--split and --merge take one position")
        };
        ensure!(
            settings.certificate.is_some() == settings.parts.is_some(),
            "to join the units' certificates, give --merge, --parts and --certificate"
        );
        let (position, count) = (common::position(position)?, split.unwrap_or(64));
        settings.admit(&position)?;
        settings.try_outputs(None, merge.as_deref().as_slice())?;
        ensure!(
            here.is_some() || settings.checkpoint.is_none(),
            "--merge keeps a checkpoint only with --here"
        );
        let plan = match (merge, &settings.parts, *here) {
            (Some(results), Some(parts), Some(nodes)) => {
                here::work(&position, results, parts, nodes, settings)?
            }
            (Some(results), parts, _) => units::read_plan(&position, results, parts.as_deref())?,
            (None, ..) => Plan::new(&position),
        };
        let is_solved = (here.is_none() || plan.verdict().winner().is_some())
            && units::next_round(&plan, &position, count, !unchecked, settings)?;
        if !is_solved && merge.is_some() {
            *status = ExitCode::from(3);
        }
        return Ok(());
    }
    if settings.checkpoint.is_none() && settings.certificate.is_none() {
        let mut session = Session::new(settings, &[])?;
        return common::answer_each(positions, |text| {
            answer(&mut session, &common::position(text)?, arguments)
        });
    }
    settings.try_outputs(None, &[])?;
    // A checkpoint is checked against every position before any is solved.
    let mut boards = Vec::new();
    let reading = common::answer_each(positions, |text| {
        ensure!(boards.len() < MOST_POSITIONS, common::TooMany(MOST_POSITIONS));
        common::position(text).map(|board| boards.push(board))
    });
    if reading.as_ref().is_err_and(|error| error.is::<common::TooMany>()) {
        return reading;
    }
    if settings.certificate.is_some() && boards.len() != 1 {
        return reading.and(Err(anyhow::anyhow!("--certificate takes one position")));
    }
    let mut session = Session::new(settings, &boards)?;
    let answered = boards.iter().try_for_each(|board| answer(&mut session, board, arguments));
    session.close(answered).and(reading)
}

fn answer(session: &mut Session<'_>, position: &AnyBoard, arguments: &Arguments) -> Result<()> {
    if position.phase() != Phase::Jumps {
        let note = format!("{position} is read as an opening: the next move is a removal");
        common::warn(common::brief(&note));
    }
    if arguments.estimate {
        return estimate(session, position);
    }
    arguments.settings.admit(position)?;
    // A finished game has no moves to list, and gets the line of the position itself.
    let all = arguments.all && position.winner().is_none();
    let answers =
        session.solve(position, all).with_context(|| format!("solving {}", position.size()))?;
    // The certificate is written even if nobody reads the answer.
    let printed = answers.iter().try_for_each(|answer| answer.print(position));
    for Answer { winner, played, .. } in &answers {
        let Err(cause) = winner else { continue };
        let after = played.map_or(String::new(), |played| format!(" after {played}"));
        let cause = arguments.settings.explain(*cause);
        common::warn(common::brief(&format!("{position}{after} is unknown: {cause}")));
    }
    if let Some(path) = &arguments.settings.certificate {
        ensure!(answers[0].winner.is_ok(), "there is no certificate, for the winner is unknown");
        common::write_file(path, &session.certify(position)?.to_bytes())?;
    }
    if arguments.strategy && answers[0].winner.is_ok() {
        write!(io::stdout(), "{}", session.strategy(position)?)?;
    }
    printed
}

fn estimate(session: &mut Session<'_>, position: &AnyBoard) -> Result<()> {
    let estimate = session.estimate(position)?;
    let (low, high) = estimate.interval().into_inner();
    common::warn(format_args!("the likely winner is {}", estimate.likely_winner()));
    Ok(writeln!(io::stdout(), "{position}\t{}\t{low}\t{high}", estimate.nodes())?)
}
