//! A session's hints and its review.

use alloc::vec::Vec;
use core::task::Poll;

use super::error::SessionError;
use super::setup::Session;
use crate::analysis::{Remark, Search};
use crate::engine::Report;
use crate::engine::search::node_cost;
use crate::limits::Limits;
use crate::rules::{AnyBoard, Position};

/// On 8×8: more than Hard's for each move, and a fraction of a second.
const HINT_NODES: u64 = 1_500_000;

impl<P: Position> Session<P> {
    /// The best move for the person whose turn it is, with its score, its line and its [reasons](Report::reasons). It
    /// follows from the position alone.
    ///
    /// # Errors
    /// In the daily game, or if it is no person's turn.
    pub fn hint(&mut self) -> Result<Report, SessionError> {
        loop {
            if let Poll::Ready(hint) = self.step_hint() {
                return hint;
            }
        }
    }

    /// A little of the work of [`hint`](Self::hint).
    ///
    /// # Errors
    /// The same, at the first call.
    pub fn step_hint(&mut self) -> Poll<Result<Report, SessionError>> {
        self.check_not_daily("hints")?;
        self.check_persons_turn()?;
        let position = AnyBoard::of(self.position());
        let limits = Limits::new().nodes(HINT_NODES / node_cost(position.size()));
        let found = self.advance(|_, search| search.step_hint(&position, limits));
        found.map(|hint| hint.ok_or(SessionError::Over))
    }

    /// A remark on each move of a finished game, in order. It takes a few seconds.
    ///
    /// # Errors
    /// If the game is not over.
    pub fn review(&mut self) -> Result<Vec<Remark>, SessionError> {
        loop {
            if let Poll::Ready(remarks) = self.step_review() {
                return remarks;
            }
        }
    }

    /// A little of the work of [`review`](Self::review).
    ///
    /// # Errors
    /// The same, at the first call.
    pub fn step_review(&mut self) -> Poll<Result<Vec<Remark>, SessionError>> {
        self.winner().ok_or(SessionError::NotOver)?;
        self.advance(|session, search| session.record.step_review(search, Limits::new())).map(Ok)
    }

    /// How much of the review that is under way is done, in per cent.
    pub fn review_percent(&self) -> u8 {
        self.search.as_ref().map_or(0, |search| search.review_percent())
    }

    /// Takes one step with the search in hand, or a new one, and keeps it until it is done.
    fn advance<T>(&mut self, step: impl FnOnce(&Self, &mut Search<'static>) -> Poll<T>) -> Poll<T> {
        let mut search = self.search.take().unwrap_or_default();
        let found = step(self, &mut search);
        self.search = found.is_pending().then_some(search);
        found
    }
}
