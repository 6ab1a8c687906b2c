//! Why there is no certificate.

use crate::certificate_file::MAX_BYTES;
use crate::errors::messages;
use crate::rules::{Move, Player};
use crate::solver::{Unsolved, Verdict};

/// A [`Certificate`](crate::Certificate) cannot be made or is false, or some bytes are not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CertificateError {
    /// A limit was reached before it was written or checked. Or a plan has no verdict yet.
    Stopped,
    /// The position has a house rule for the opening, for which the format has no place.
    Unsuitable,
    /// It is past one of the format's limits.
    TooLarge,
    /// The first line is not a certificate's.
    NotACertificate,
    /// A later release wrote it.
    Version(u32),
    /// It is the certificate of a value, which only `konane check` reads.
    OfAValue,
    /// The checksum is missing or wrong.
    Damaged,
    /// The checksum is right, but this line, counted from 1, is not.
    BadLine(usize),
    /// The strategy breaks off, goes on too long, or has a reply that can't be, at this bit from 0.
    BadStrategy(usize),
    /// A check has found a position that the certificate leaves as lost, and that is won.
    #[non_exhaustive]
    False {
        /// The move with which the supposed loser wins there.
        winning: Move,
    },
    /// The solver has refuted a result that it was given, as by a forged checkpoint.
    Contradiction,
    /// A unit's certificate is not of the unit's end, or names another winner than its result.
    OtherClaim,
}

impl CertificateError {
    pub(in crate::solver) fn unless_solved(verdict: Verdict) -> Result<Player, Self> {
        let is_too_deep = verdict.unsolved() == Some(Unsolved::TooDeep);
        verdict.winner().ok_or(if is_too_deep { Self::TooLarge } else { Self::Stopped })
    }
}

messages!(CertificateError {
    Self::Stopped => "the solver was stopped before it was done with the certificate";
    Self::Unsuitable => "a certificate is for the traditional opening";
    Self::TooLarge =>
        "a certificate is at most {} MiB long, and follows at most 14,000,000 positions, or 250,000 \
        on a board of over 64 cells",
        MAX_BYTES >> 20;
    Self::OfAValue => "this certificate is of a value, and not of who wins: `konane check` reads it";
    Self::NotACertificate => "line 1: this is not a certificate";
    Self::Version(version) =>
        "the certificate has version {version}, and this release reads up to version 2";
    Self::Damaged => "the certificate is cut short or damaged";
    Self::BadLine(line) => "line {line}: this doesn't belong in a certificate";
    Self::BadStrategy(bit) =>
        "bit {bit} of the strategy: a reply is missing, illegal or left over";
    Self::False { winning } =>
        "the certificate is false: {winning} wins in a position that it says is lost";
    Self::Contradiction => "the solver's earlier results contradict each other";
    Self::OtherClaim =>
        "a unit's certificate is for another position or winner than its result";
});
