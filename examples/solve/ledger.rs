//! The checkpoint file: a checkpoint for each position, with an empty line between two.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use konane::{AnyBoard, Checkpoint, Solver};

use crate::common;

pub struct Ledger {
    path: PathBuf,
    checkpoints: Vec<Checkpoint>,
    next_save: Instant,
}

impl Ledger {
    /// Reads the file, if there is one. It must hold nothing but work on these positions.
    pub fn open(path: &Path, positions: &[AnyBoard]) -> Result<Self> {
        let advice =
            || format!("cannot go on from {}: name another file, or delete it", path.display());
        let checkpoints = read(path, positions).with_context(advice)?;
        Ok(Self { path: path.into(), checkpoints, next_save: Instant::now() })
    }

    pub fn find(&self, position: &AnyBoard) -> Option<&Checkpoint> {
        self.checkpoints.iter().find(|checkpoint| checkpoint.position() == position)
    }

    /// Saves the solver's work if that is urgent, or due: saving takes a fiftieth of the time.
    pub fn save(&mut self, solver: &mut Solver<'_>, is_urgent: bool) -> Result<()> {
        let began = Instant::now();
        let Some(latest) =
            (is_urgent || began >= self.next_save).then(|| solver.checkpoint()).flatten()
        else {
            return Ok(());
        };
        self.checkpoints.retain(|checkpoint| checkpoint.position() != latest.position());
        self.checkpoints.push(latest);
        let texts: Vec<String> = self.checkpoints.iter().map(Checkpoint::to_string).collect();
        common::write_file(&self.path, texts.join("\n").as_bytes())?;
        self.next_save = began + 50 * began.elapsed();
        Ok(())
    }
}

fn read(path: &Path, positions: &[AnyBoard]) -> Result<Vec<Checkpoint>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        file => file?,
    };
    let most = Checkpoint::MAX_BYTES as u64 * positions.len().max(1) as u64;
    ensure!(file.metadata()?.len() <= most, konane::CheckpointError::TooLong);
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let check = |part: &str| {
        let checkpoint: Checkpoint = part.parse()?;
        let position = checkpoint.position();
        ensure!(positions.contains(position), "it is for another position, {position}");
        Ok(checkpoint)
    };
    text.split_terminator("\n\n").map(check).collect()
}
