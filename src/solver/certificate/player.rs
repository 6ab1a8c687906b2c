//! Plays a certificate's strategy.

use super::Certificate;
use super::strategy::moves;
use crate::engine::Table;
use crate::limits::{Limits, Meter};
use crate::rules::{AnyBoard, Move, Position};
use crate::solver::Solver;

/// Below its last replies, a certificate leaves proofs of up to about a million nodes. These are ample.
const TABLE_BYTES: usize = 8 << 20;
const FIRST_LOOK: u64 = 300_000;
const MOST_NODES: u64 = 30_000_000;

impl Certificate {
    /// The strategy's move, or below the strategy the solver's. If the certificate is true, as
    /// [`check`](Self::check) shows, whoever plays these from its [`position`](Self::position) on
    /// can't lose.
    ///
    /// `None` if it is not the winner's turn on this board, if the limits are reached, or if the game
    /// has left the strategy for a position that is lost or would take over some seconds to solve.
    pub fn winning_move(&self, position: &impl Position, limits: Limits<'_>) -> Option<Move> {
        self.winning_move_in(&AnyBoard::of(position), limits)
    }

    fn winning_move_in(&self, position: &AnyBoard, limits: Limits<'_>) -> Option<Move> {
        if !position.has_board_of(self.position()) || position.turn() != self.winner() {
            return None;
        }
        let mut replies = moves(position).into_iter();
        if let Some((reply, _)) = replies.find(|(_, next)| self.strategy.has_followed(next)) {
            return Some(reply);
        }
        let (mut solver, mut meter) =
            (Solver::new(Table::new(TABLE_BYTES).ok()?), Meter::new(limits));
        let first = solver.solve(position, meter.rest(FIRST_LOOK));
        meter.count(first.nodes());
        match first.winner() {
            None if first.nodes_left()? <= MOST_NODES => {
                solver.solve(position, meter.rest(4 * MOST_NODES)).winning_move()
            }
            _ => first.winning_move(),
        }
    }
}
