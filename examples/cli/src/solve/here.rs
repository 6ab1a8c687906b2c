//! Does a plan's work in this process and in one table, and keeps it in parts as a cluster would.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use konane::{AnyBoard, Limits, Plan, Solver};

use super::session::Session;
use super::settings::Settings;
use super::units::{self, part};
use crate::common;

/// Each branch of about so many nodes becomes a part. Returns the plan as far as the limits let it get.
pub fn work(
    position: &AnyBoard,
    results: &Path,
    parts: &Path,
    nodes: u64,
    settings: &Settings,
) -> Result<Plan> {
    fs::create_dir_all(parts).with_context(|| format!("cannot make {}", parts.display()))?;
    let cannot_write = || format!("cannot write {}", results.display());
    let mut file =
        OpenOptions::new().create(true).append(true).open(results).with_context(cannot_write)?;
    let mut plan = units::read_plan(position, results, Some(parts))?;
    if plan.verdict().winner().is_some() {
        return Ok(plan);
    }
    // An earlier run may have been killed in the middle of a line.
    let mut start =
        if fs::read(results)?.last().is_none_or(|&last| last == b'\n') { "" } else { "\n" };
    let mut session = Session::new(settings, std::slice::from_ref(position))?;
    plan.resume(session.full_solver(position), |end| common::certificate(&part(parts, end)))?;
    let mut harvest = |solver: &mut Solver<'_>| {
        while let Some((result, certificate)) = plan.take_part(solver, nodes, Limits::new())? {
            common::write_file(&part(parts, result.unit().end()), &certificate.to_bytes())?;
            let line = format!("{}{result}\n", std::mem::take(&mut start));
            file.write_all(line.as_bytes()).with_context(cannot_write)?;
        }
        Ok(())
    };
    let outcome = session.solve_with(position, &mut harvest);
    session.close(outcome).map(|()| plan)
}
