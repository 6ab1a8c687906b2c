//! Who wins with perfect play: a planned proof over the prover, and ways to share, keep and check it.

#[cfg(feature = "alloc")]
mod aim;
#[cfg(feature = "alloc")]
mod best_first;
#[cfg(feature = "alloc")]
mod certificate;
#[cfg(feature = "alloc")]
mod checkpoint;
#[cfg(feature = "alloc")]
mod cost;
#[cfg(feature = "alloc")]
mod dfpn;
mod driver;
#[cfg(feature = "alloc")]
mod estimate;
#[cfg(feature = "alloc")]
mod graph;
#[cfg(feature = "alloc")]
mod heuristic;
#[cfg(feature = "alloc")]
mod networks;
#[cfg(feature = "alloc")]
mod parts;
#[cfg(feature = "alloc")]
mod plan;
#[cfg(feature = "values")]
mod regions;
#[cfg(feature = "alloc")]
mod unit;
mod verdict;
#[cfg(feature = "alloc")]
mod work;

use crate::engine::prover::Finding;
pub use driver::Solver;
#[cfg(feature = "alloc")]
use verdict::Outlook;
pub use verdict::{Unsolved, Verdict};
#[cfg(feature = "alloc")]
pub use {
    certificate::{Book, Certificate, CertificateError},
    checkpoint::{Checkpoint, CheckpointError},
    dfpn::Pause,
    estimate::Estimate,
    plan::{Plan, PlanError},
    unit::{Unit, UnitError, UnitResult},
};
