//! Prints and reads units of work and their results, for a scheduler such as GNU parallel or Slurm.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use konane::{AnyBoard, Certificate, Limits, Plan, Position, Unit, UnitError, UnitResult};

use super::answer::Answer;
use super::session::Session;
use super::settings::Settings;
use crate::common::{self, Progress};

/// A file with more lines than this between two results is something else, and may never end.
const MOST_OTHER_LINES: u32 = 10_000;

/// Writes a line in one piece, so that workers can append to one file.
fn print(line: impl Display) -> Result<()> {
    Ok(io::stdout().write_all(format!("{line}\n").as_bytes())?)
}

/// The file of the certificate of a unit's end.
pub fn part(folder: &Path, end: &AnyBoard) -> PathBuf {
    folder.join(format!("{:016x}.proof", end.key()))
}

pub fn solve(unit: &str, settings: &Settings) -> Result<()> {
    let unit: Unit = unit.parse().context("bad unit")?;
    settings.admit(unit.end())?;
    if let Some(folder) = &settings.parts {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let part = settings.parts.as_deref().map(|folder| part(folder, unit.end()));
    settings.try_outputs(part.as_deref(), &[])?;
    let mut session = Session::new(settings, std::slice::from_ref(unit.end()))?;
    let mut work = || {
        let Answer { winner, nodes, .. } = session.solve(unit.end(), false)?[0];
        let winner = winner
            .map_err(|cause| anyhow!("the unit is not solved: {}", settings.explain(cause)))?;
        if let Some(part) = &part {
            common::write_file(part, &session.certify(unit.end())?.to_bytes())?;
        }
        print(unit.clone().result(winner, nodes))
    };
    let outcome = work();
    session.close(outcome)
}

/// Prints the answer if the results give one, and else the next units. Returns which it was.
/// `checks` says whether the parts of a certificate are checked as they are joined.
pub fn next_round(
    plan: &Plan,
    position: &AnyBoard,
    count: u32,
    checks: bool,
    settings: &Settings,
) -> Result<bool> {
    let verdict = plan.verdict();
    if verdict.winner().is_some() {
        if let (Some(path), Some(folder)) = (&settings.certificate, &settings.parts) {
            common::write_file(path, &join(plan, folder, checks)?.to_bytes())?;
        }
        return Answer::new(verdict.winning_move(), verdict).print(position).map(|()| true);
    }
    let units = plan.units(settings.table()?, count as usize, settings.limits());
    common::warn(format_args!("units to solve: {}", units.len()));
    units.iter().try_for_each(print).map(|()| false)
}

/// The plan with the results in a file.
pub fn read_plan(position: &AnyBoard, results: &Path, parts: Option<&Path>) -> Result<Plan> {
    let mut plan = Plan::new(position);
    merge(&mut plan, results, parts).with_context(|| format!("in {}", results.display()))?;
    Ok(plan)
}

fn join(plan: &Plan, folder: &Path, checks: bool) -> Result<Certificate> {
    let (mut last, mut checked, mut progress) = (PathBuf::new(), HashSet::new(), Progress::new());
    let joined = plan.certify(|end| {
        last = part(folder, end);
        let mut certificate = common::certificate(&last)?;
        if checks && checked.insert(last.clone()) {
            progress.show(format!("checking part {}", checked.len()));
            certificate.check(Limits::new())?;
        }
        anyhow::Ok(certificate)
    });
    joined.with_context(|| format!("remove {}, and its unit comes again", last.display()))
}

/// A line that is damaged, or lacks its certificate, is left out. So its unit comes again.
fn merge(plan: &mut Plan, path: &Path, parts: Option<&Path>) -> Result<()> {
    let mut others = 0;
    for (number, line) in (1u64..).zip(common::lines(BufReader::new(File::open(path)?))) {
        let line = line?.unwrap_or_else(|error| error.to_string());
        let place = || format!("line {number}");
        let lacks_part = |result: &UnitResult| {
            parts.is_some_and(|folder| !part(folder, result.unit().end()).exists())
        };
        match line.parse() {
            Ok(result) if lacks_part(&result) => {
                common::warn(format_args!("line {number} has no certificate, and is left out"))
            }
            Err(UnitError::Damaged) if !line.is_empty() => {
                common::warn(format_args!(
                    "line {number} is cut short or damaged, and is left out"
                ));
                others += 1;
            }
            Err(UnitError::Damaged) => others += 1,
            result => {
                plan.merge(&result.with_context(place)?).with_context(place)?;
                others = 0;
            }
        }
        ensure!(others <= MOST_OTHER_LINES, "{MOST_OTHER_LINES} lines in a row hold no result");
    }
    Ok(())
}
