//! A complete strategy, and its bytes.

use alloc::vec::Vec;
use core::fmt;

use super::strategy::suitable;
use super::{CertificateError, WinningStrategy};
use crate::certificate_file::{CHECKSUM, MAX_BYTES, TITLE, is_small, seal};
use crate::rules::{AnyBoard, Player, Position};

/// A proof of who wins a position: the winner's strategy, down to where a plain search is cheap.
/// [`Solver::certify`](crate::Solver::certify) makes one. It is only a claim until it has passed
/// [`check`](Self::check), or the program `konane check`, which shares no code with the solver.
///
/// ```
/// use konane::{Board, Certificate, Limits, Player, Position, Solver, Table};
///
/// let mut board = Board::<5>::start();
/// let bytes = Solver::new(Table::new(1 << 20)?).certify(&board, Limits::new())?.to_bytes();
///
/// let mut certificate = Certificate::from_bytes(&bytes)?;
/// assert_eq!(certificate.check(Limits::new())?, Player::Black);
/// while let Some(perfect) = certificate.winning_move(&board, Limits::new()) {
///     board.play(perfect)?;
///     let Some(any) = board.moves().last() else { break };
///     board.play(any)?;
/// }
/// assert_eq!(board.winner(), Some(Player::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Certificate {
    pub(super) strategy: WinningStrategy,
    pub(super) is_checked: bool,
}

impl Certificate {
    /// The longest file that is read.
    pub const MAX_BYTES: usize = MAX_BYTES;

    pub(super) fn new(strategy: WinningStrategy) -> Self {
        Self { strategy, is_checked: false }
    }

    /// The position that it is about.
    pub fn position(&self) -> &AnyBoard {
        &self.strategy.root
    }

    /// The player who wins with perfect play, if the certificate is true.
    pub fn winner(&self) -> Player {
        self.strategy.winner
    }

    /// The file: of version 1, or of version 2 on a board of more than 64 cells.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if is_small(self.position().size()) { 1 } else { 2 };
        seal(version, self.position(), self.winner(), &self.strategy.bits)
    }

    /// Reads a file. It makes sure that every move has a legal reply, and leaves the searches to
    /// [`check`](Self::check).
    ///
    /// # Errors
    /// If the bytes are not a whole certificate.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CertificateError> {
        let (root, winner, bits) = open(bytes)?;
        let strategy = WinningStrategy::read(&root, winner, bits, usize::MAX)?;
        if strategy.bits.bytes != bits {
            return Err(CertificateError::BadStrategy(strategy.bits.len));
        }
        Ok(Self::new(strategy))
    }
}

/// A file's position, its winner and the bits of its strategy.
pub fn open(bytes: &[u8]) -> Result<(AnyBoard, Player, &[u8]), CertificateError> {
    use CertificateError::*;
    if bytes.len() > MAX_BYTES {
        return Err(TooLarge);
    }
    let (body, sum) = bytes.split_last_chunk().ok_or(NotACertificate)?;
    let mut parts = body.splitn(4, |&byte| byte == b'\n');
    let mut line = || str::from_utf8(parts.next()?).ok();
    let version = line().and_then(|line| line.strip_prefix(TITLE)?.trim_end().parse().ok());
    let unread = if bytes.starts_with(TITLE.as_bytes()) { Damaged } else { NotACertificate };
    match version.ok_or(unread)? {
        1 | 2 if CHECKSUM.checksum(body) == u32::from_be_bytes(*sum) => {}
        1 | 2 => return Err(Damaged),
        later => return Err(Version(later)),
    }
    let fits = |position: &AnyBoard| version == Some(2) || is_small(position.size());
    let position = line().and_then(|line| line.parse().ok()).filter(fits).ok_or(BadLine(2))?;
    let other = if version == Some(2) { OfAValue } else { BadLine(3) };
    let winner = line().ok_or(BadLine(3))?.parse().or(Err(other))?;
    suitable(&position)?;
    Ok((position, winner, parts.next().ok_or(BadLine(3))?))
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Certificate");
        fields
            .field("position", self.position())
            .field("winner", &self.winner())
            .field("is_checked", &self.is_checked)
            .finish_non_exhaustive()
    }
}
