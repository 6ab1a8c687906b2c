//! Makes the searches that a certificate leaves to its reader.

use super::{Certificate, CertificateError};
use crate::certificate_file::Reason;
use crate::engine::Table;
use crate::limits::{Limits, Meter};
use crate::rules::Player;
use crate::rules::bitboard::Sealed;
use crate::solver::Solver;

/// Neighbouring searches share much of their work, and each is of up to about a million nodes.
const TABLE_BYTES: usize = 32 << 20;

impl Certificate {
    /// Proves that the certificate is true, and returns the winner. A solver of its own, on one
    /// thread and in 32 MiB, makes every search that the strategy leaves. That takes about as many
    /// nodes as the proof did.
    ///
    /// # Errors
    /// [`False`](CertificateError::False) if a search comes out the other way, and
    /// [`Stopped`](CertificateError::Stopped) if the limits are reached first.
    pub fn check(&mut self, limits: Limits<'_>) -> Result<Player, CertificateError> {
        let (mut solver, mut meter) =
            (Solver::new(Table::at_most(TABLE_BYTES)), Meter::new(limits));
        solver.begin(self.position().view());
        self.strategy.replay(&mut |position, reason| {
            meter.count(1);
            if meter.is_stopped() {
                return Err(CertificateError::Stopped);
            }
            if reason != Reason::Search {
                return Ok(());
            }
            let verdict = solver.solve_whole(position.view(), &mut None, &mut meter);
            CertificateError::unless_solved(verdict)?;
            verdict
                .winning_move()
                .map_or(Ok(()), |winning| Err(CertificateError::False { winning }))
        })?;
        self.is_checked = true;
        Ok(self.winner())
    }

    /// Whether it has passed [`check`](Self::check). Only then are its winner and its moves proved.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }
}
