//! The review of a record, which knows who won even if the game was not played out.

use alloc::vec::Vec;
use core::task::Poll;

use super::contents::Record;
use crate::analysis::{Remark, Search};
use crate::limits::Limits;
use crate::rules::Position;

impl<P: Position> Record<P> {
    /// The [review](Search::review) of its game. Whoever was lost on the board may have won all the
    /// same, by resignation or on time, and then no move of theirs [is decisive](Remark::is_decisive).
    pub fn review(&self, search: &mut Search<'_>, limits: Limits<'_>) -> Vec<Remark> {
        self.clear_winner(search.review(self.game(), limits))
    }

    /// A little of the work of [`review`](Self::review), as in [`Search::step_review`].
    pub fn step_review(&self, search: &mut Search<'_>, limits: Limits<'_>) -> Poll<Vec<Remark>> {
        search.step_review(self.game(), limits).map(|remarks| self.clear_winner(remarks))
    }

    fn clear_winner(&self, mut remarks: Vec<Remark>) -> Vec<Remark> {
        let winners = remarks.iter_mut().filter(|remark| Some(remark.player()) == self.winner());
        winners.for_each(|remark| remark.set_decisive(false));
        remarks
    }
}
