//! Units of work and their results, a line each, for a scheduler such as GNU parallel or Slurm.
//!
//! A line is tab-separated: its kind and version, the position, the moves, for a result the winner
//! and the nodes, and then a checksum of all that.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use crc::{CRC_32_ISO_HDLC, Crc};
use konane::{AnyBoard, Move, Plan, Position, Search, Table};

use crate::session::{Session, Settings};
use crate::{Answer, common};

const UNIT: &str = "konane unit 1";
const RESULT: &str = "konane result 1";

fn checksum(text: &str) -> String {
    format!("{:08x}", Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(text.as_bytes()))
}

/// Writes a line in one piece, so that workers can append to one file.
fn print(fields: &[&str]) -> Result<()> {
    let body = fields.join("\t");
    Ok(io::stdout().write_all(format!("{body}\t{}\n", checksum(&body)).as_bytes())?)
}

/// The fields of a line, without its checksum. `None` if that is wrong.
fn fields(line: &str) -> Option<Vec<&str>> {
    let (body, sum) = line.trim().rsplit_once('\t')?;
    (sum == checksum(body)).then(|| body.split('\t').collect())
}

fn moves(text: &str) -> Result<Vec<Move>> {
    Ok(text.split(' ').map(str::parse).collect::<Result<_, _>>()?)
}

pub fn solve(unit: &str, settings: &Settings) -> Result<()> {
    let fields = fields(unit).context("the unit is cut short or damaged")?;
    let [UNIT, root, line] = fields[..] else { bail!("this is not a {UNIT}") };
    let mut position: AnyBoard = root.parse()?;
    moves(line)?.into_iter().try_for_each(|played| position.play(played))?;
    let answers =
        Session::new(settings, std::slice::from_ref(&position))?.solve(&position, false)?;
    let [Answer { winner: Some(winner), nodes, .. }] = answers[..] else {
        bail!("the unit was not solved within the limits");
    };
    print(&[RESULT, root, line, &winner.to_string(), &nodes.to_string()])
}

/// Prints the answer if the results give one, and else the next units. Returns which it was.
pub fn next_round(position: &AnyBoard, results: Option<&Path>, count: u32) -> Result<bool> {
    let mut plan = Plan::new(position);
    let learn = |path: &Path| {
        learn(&mut plan, position, path).with_context(|| format!("in {}", path.display()))
    };
    let nodes = results.map_or(Ok(0), learn)?;
    let verdict = plan.verdict();
    if verdict.winner().is_some() && results.is_some() {
        Answer { winner: verdict.winner(), played: verdict.winning_move(), nodes }
            .print(position)?;
        return Ok(true);
    }
    let units = plan.units(&mut Search::new(Table::new(64 << 20)?), count as usize);
    common::warn(format_args!("units to solve: {}", units.len()));
    for unit in units {
        let line: Vec<String> = unit.iter().map(Move::to_string).collect();
        print(&[UNIT, &position.to_string(), &line.join(" ")])?;
    }
    Ok(false)
}

/// Returns the nodes that the results took. A damaged line is left out, so its unit comes again.
fn learn(plan: &mut Plan, position: &AnyBoard, path: &Path) -> Result<u64> {
    let (mut total, wanted) = (0u64, position.to_string());
    for (number, line) in (1u64..).zip(common::lines(BufReader::new(File::open(path)?))) {
        let line = line?.unwrap_or_else(|error| error.to_string());
        let mut take = |fields: &[&str]| -> Result<()> {
            let [RESULT, root, line, winner, nodes] = *fields else {
                bail!("this is not a {RESULT}")
            };
            ensure!(root == wanted, "the result is for another position");
            plan.learn(&moves(line)?, winner.parse()?)?;
            total = total.saturating_add(nodes.parse()?);
            Ok(())
        };
        match fields(&line) {
            Some(fields) => take(&fields).with_context(|| format!("line {number}"))?,
            None if line.is_empty() => {}
            None => {
                common::warn(format_args!("line {number} is cut short or damaged, and is left out"))
            }
        }
    }
    Ok(total)
}
