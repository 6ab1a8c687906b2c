//! The options that every way of solving shares.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use konane::{AnyBoard, CertificateError, Limits, Opening, Position, Table, Unsolved};

use super::lock::Lock;
use crate::common;

#[derive(clap::Args)]
pub struct Settings {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// The most memory for the solver's tables
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub memory: u32,
    /// Keep the work in this file, and go on from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Write a certificate of one position's winner, for konane check and for perfect play
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "estimate", "unit"])]
    pub certificate: Option<PathBuf>,
    /// The folder of the units' certificates: --unit writes one, and --merge joins them as --certificate
    #[arg(
        long,
        value_name = "FOLDER",
        requires = "of_units",
        help_heading = "On several machines"
    )]
    pub parts: Option<PathBuf>,
    /// Answer "unknown" after about this many nodes on a position
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Answer "unknown" after this long on a position
    #[arg(long, value_name = "N", value_parser = common::seconds)]
    pub seconds: Option<Duration>,
    /// Other than 0, it changes the order of the moves, to confirm a result by another proof
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Settings {
    /// A table in all of the memory.
    pub fn table(&self) -> Result<Table<'static>> {
        Ok(Table::new((u64::from(self.memory) << 20).try_into().unwrap_or(usize::MAX))?)
    }

    /// Refuses a position that can't have the certificate that is asked for, before any work on it.
    pub fn admit(&self, position: &AnyBoard) -> Result<()> {
        let is_wanted = self.certificate.is_some() || self.parts.is_some();
        let is_suitable = position.opening() == Opening::Traditional;
        ensure!(is_suitable || !is_wanted, CertificateError::Unsuitable);
        Ok(())
    }

    /// `--nodes` and `--seconds`.
    pub fn limits(&self) -> Limits<'static> {
        let limits = self.nodes.into_iter().fold(Limits::new(), Limits::nodes);
        self.seconds.into_iter().fold(limits, Limits::time)
    }

    /// Why an answer is unknown, in terms of these options.
    pub fn explain(&self, cause: Unsolved) -> String {
        match (cause, self.nodes, self.seconds) {
            (Unsolved::Stopped, Some(_), Some(_)) => "--nodes or --seconds ran out".into(),
            (Unsolved::Stopped, Some(_), None) => "--nodes ran out".into(),
            (Unsolved::Stopped, None, Some(_)) => "--seconds ran out".into(),
            _ => cause.to_string(),
        }
    }

    /// Makes sure that every file can be written, with a unit's `part`, and that none is an input.
    pub fn try_outputs(&self, part: Option<&Path>, inputs: &[&Path]) -> Result<()> {
        let (checkpoint, certificate) = (self.checkpoint.as_deref(), self.certificate.as_deref());
        let lock = checkpoint.and_then(|path| Lock::path(path).ok());
        let outputs = Vec::from_iter([checkpoint, certificate, part].into_iter().flatten());
        let inputs = Vec::from_iter(inputs.iter().copied().chain(lock.as_deref()));
        common::try_outputs(&outputs, &inputs)
    }
}
