//! Puts what a certificate says into the solver's table.

use super::{Certificate, CertificateError};
use crate::certificate_file::Reason;
use crate::rules::{AnyBoard, Phase, Player, Position};
use crate::solver::Solver;

/// The logarithm of the nodes that a followed position is taken to be worth, and one that is left to a search.
const FOLLOWED_WORK: u8 = 24;
const SEARCHED_WORK: u8 = 8;

impl Solver<'_> {
    /// Takes a certificate on trust. It must say that this player wins this position, which follows from
    /// the one in hand.
    pub(in crate::solver) fn assume(
        &mut self,
        certificate: &Certificate,
        position: &AnyBoard,
        winner: Player,
    ) -> Result<(), CertificateError> {
        if (certificate.position(), certificate.winner()) != (position, winner) {
            return Err(CertificateError::OtherClaim);
        }
        let mut learn = |position: &AnyBoard, work| {
            if position.phase() == Phase::Jumps {
                self.learn(position, winner, work);
            }
        };
        learn(position, FOLLOWED_WORK);
        certificate.strategy.replay(&mut |next, reason| {
            match reason {
                Reason::Search => learn(next, SEARCHED_WORK),
                Reason::Follow => learn(next, FOLLOWED_WORK),
                Reason::Shared => {}
            }
            Ok(())
        })
    }
}
