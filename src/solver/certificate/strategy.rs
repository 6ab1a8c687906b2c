//! The winner's strategy, a reply at a time, in the order of a certificate.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::error::CertificateError;
use crate::certificate_file::{Reason, Replies, may_follow};
use crate::rules::bitboard::{Bits, Edit, Sealed, Stones, View, with_state};
use crate::rules::{AnyBoard, Move, Opening, Phase, Player, Position, Symmetry};

/// With more holes than this, symmetric positions are too seldom met to be looked for.
const MOST_HOLES: u32 = 12;

/// A move, and the position after it.
pub type Reply = (Move, AnyBoard);

/// A position's stones, in little room.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Word(Stones<u64>),
    Wide(Box<[u64]>),
}

impl Key {
    pub fn of(position: &AnyBoard) -> Self {
        match position.view() {
            View::Word(state) => Self::Word(state.stones),
            _ => Self::Wide(
                [position.turn(), !position.turn()].map(|p| position.bitboard(p)).concat().into(),
            ),
        }
    }
}

type Visit<'a> = &'a mut dyn FnMut(&AnyBoard, Reason) -> Result<(), CertificateError>;

/// A strategy as far as it has been written or read. Every reply in it is legal.
#[derive(Clone)]
pub struct WinningStrategy {
    pub root: AnyBoard,
    pub winner: Player,
    pub bits: Replies,
    followed: HashSet<Key>,
    /// The positions that still need a reply, the next one last.
    pending: Vec<AnyBoard>,
}

impl WinningStrategy {
    pub fn new(root: &AnyBoard, winner: Player) -> Self {
        let (bits, followed, pending) = Default::default();
        let mut strategy = Self { root: root.clone(), winner, bits, followed, pending };
        if root.turn() == winner {
            strategy.pending.push(root.clone());
        } else {
            strategy.follow(root);
        }
        strategy
    }

    /// Reads replies until the strategy is complete, or `len` bits are used.
    pub fn read(
        root: &AnyBoard,
        winner: Player,
        bytes: &[u8],
        len: usize,
    ) -> Result<Self, CertificateError> {
        Self::new(root, winner).read_on(bytes, len, &mut |_, _| Ok(()))
    }

    /// Visits the position after each reply, with the reason why it is lost, until a visit fails.
    pub fn replay(&self, visit: Visit<'_>) -> Result<(), CertificateError> {
        let Replies { bytes, len } = &self.bits;
        Self::new(&self.root, self.winner).read_on(bytes, *len, visit).map(drop)
    }

    fn read_on(
        mut self,
        bytes: &[u8],
        len: usize,
        visit: Visit<'_>,
    ) -> Result<Self, CertificateError> {
        while self.bits.len < len
            && let Some((next, reason)) = self.read_reply(bytes)?
        {
            visit(&next, reason)?;
        }
        Ok(self)
    }

    /// Reads the next reply from a whole strategy's bits, and gives the position after it, with the reason
    /// why that is lost. `None` once the strategy is complete.
    pub fn read_reply(
        &mut self,
        bytes: &[u8],
    ) -> Result<Option<(AnyBoard, Reason)>, CertificateError> {
        let Some(position) = self.next() else { return Ok(None) };
        let (fault, moves) = (CertificateError::BadStrategy(self.bits.len), sorted_moves(position));
        let (number, reason) = self.bits.next_in(bytes, moves.len()).ok_or(fault)?;
        let next = position.after_unchecked(moves[number]);
        match reason {
            Reason::Search if next.phase() != Phase::Jumps => Err(fault),
            Reason::Shared if !self.has_followed(&next) => Err(fault),
            _ => self.push(number, moves.len(), &next, reason).map(|()| Some((next, reason))),
        }
    }

    /// The position that needs a reply now. `None` once the strategy is complete.
    pub fn next(&self) -> Option<&AnyBoard> {
        self.pending.last()
    }

    /// Answers the [`next`](Self::next) position with one of its [`moves`].
    pub fn reply(
        &mut self,
        replies: &[Reply],
        number: usize,
        reason: Reason,
    ) -> Result<(), CertificateError> {
        self.push(number, replies.len(), &replies[number].1, reason)
    }

    fn push(
        &mut self,
        number: usize,
        moves: usize,
        next: &AnyBoard,
        reason: Reason,
    ) -> Result<(), CertificateError> {
        let is_full = !may_follow(self.root.size(), self.followed.len(), self.pending.len());
        if is_full && reason == Reason::Follow || self.bits.is_full() {
            return Err(CertificateError::TooLarge);
        }
        self.pending.pop();
        self.bits.push(number, moves, reason);
        if reason == Reason::Follow {
            self.follow(next);
        }
        Ok(())
    }

    fn follow(&mut self, position: &AnyBoard) {
        self.followed.insert(Key::of(position));
        let moves = sorted_moves(position).into_iter().rev();
        self.pending.extend(moves.map(|played| position.after_unchecked(played)));
    }

    /// The number of a reply that leads to a followed position.
    pub fn transposing(&self, replies: &[Reply]) -> Option<usize> {
        replies.iter().position(|(_, next)| {
            match with_state!(next, |state| state.shape.empty(state.stones).len()) {
                ..=MOST_HOLES => self.has_followed(next),
                _ => self.followed.contains(&Key::of(next)),
            }
        })
    }

    /// Whether a position has been followed, under any symmetry.
    pub fn has_followed(&self, position: &AnyBoard) -> bool {
        symmetric(position).any(|other| self.followed.contains(&Key::of(&other)))
    }
}

/// The format has no place for a house rule.
pub fn suitable(position: &AnyBoard) -> Result<(), CertificateError> {
    (position.opening() == Opening::Traditional).then_some(()).ok_or(CertificateError::Unsuitable)
}

/// A position turned or reflected, if that leaves its blocked cells in place.
pub fn transformed(position: &AnyBoard, symmetry: Symmetry) -> Option<AnyBoard> {
    let mut image = position.clone();
    if symmetry != Symmetry::Identity {
        with_state!(position, |state| {
            image.set_stones(state.shape.transformed(state.stones, symmetry)?.words(), state.turn);
        });
    }
    Some(image)
}

/// A position under each such symmetry, none first.
pub fn symmetric(position: &AnyBoard) -> impl Iterator<Item = AnyBoard> {
    Symmetry::all(position.size()).filter_map(|symmetry| transformed(position, symmetry))
}

/// In the order of their origins and then of their landings.
fn sorted_moves(position: &AnyBoard) -> Vec<Move> {
    let mut moves = Vec::from_iter(position.moves());
    moves.sort_unstable();
    moves
}

/// Each move in that order, with the position after it.
pub fn moves(position: &AnyBoard) -> Vec<Reply> {
    let reply = |played| (played, position.after_unchecked(played));
    sorted_moves(position).into_iter().map(reply).collect()
}
