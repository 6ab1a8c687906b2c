//! Draws the winner's strategy out of the solver's table, and proves again what the table has lost.

use super::strategy::{Reply, moves, suitable, transformed};
use super::{Certificate, CertificateError, WinningStrategy};
use crate::certificate_file::Reason;
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::{Bits, Sealed, with_state};
use crate::rules::{AnyBoard, Move, Phase, Position, Symmetry};
use crate::solver::Solver;
use crate::solver::graph::Graph;

/// A position is left to the checker if it cost, and looks as if it costs, less than this part of the
/// whole proof. Leaving it more shortens the file in proportion, and slows the check very little.
const PARTS: u64 = 1 << 14;
/// With a smaller such cost, the table would lack too many replies. The largest keeps a perfect player quick.
const FEWEST_NODES: u64 = 4096;
const MOST_NODES: u64 = 1 << 20;

/// The cost below which a position is left to the checker, in a proof of so many nodes.
pub fn leaf_nodes(nodes: u64) -> u64 {
    (nodes / PARTS).clamp(FEWEST_NODES, MOST_NODES)
}

impl Solver<'_> {
    /// Solves a position, and writes the proof down. If a limit stops it, another call goes on, as
    /// does a solver that resumes this one's [`checkpoint`](Self::checkpoint).
    ///
    /// # Errors
    /// If it is stopped, the proof is too large for a certificate, or the position has a house rule.
    pub fn certify(
        &mut self,
        position: &impl Position,
        limits: Limits<'_>,
    ) -> Result<Certificate, CertificateError> {
        self.certify_board(&AnyBoard::of(position), &mut Meter::new(limits))
    }

    fn certify_board(
        &mut self,
        position: &AnyBoard,
        meter: &mut Meter<'_>,
    ) -> Result<Certificate, CertificateError> {
        suitable(position)?;
        self.begin(position.view());
        let mut strategy = match self.task.draft.take() {
            Some(draft) => draft,
            None => {
                let verdict = self.solve_view(position.view(), 0, meter);
                WinningStrategy::new(position, CertificateError::unless_solved(verdict)?)
            }
        };
        match self.extend(&mut strategy, leaf_nodes(self.task.nodes), meter) {
            Ok(()) => Ok(Certificate::new(strategy)),
            Err(error) => {
                self.task.draft = Some(strategy);
                Err(error)
            }
        }
    }

    /// The certificate of a position that follows from the one in hand.
    pub(in crate::solver) fn certify_branch(
        &mut self,
        position: &AnyBoard,
        leaf_nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Certificate, CertificateError> {
        let verdict = self.solve_whole(position.view(), &mut None, meter);
        let mut strategy =
            WinningStrategy::new(position, CertificateError::unless_solved(verdict)?);
        self.extend(&mut strategy, leaf_nodes, meter).map(|()| Certificate::new(strategy))
    }

    fn extend(
        &mut self,
        strategy: &mut WinningStrategy,
        leaf_nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), CertificateError> {
        let (root, mut solved, mut way) = (strategy.root.clone(), None, Symmetry::Identity);
        loop {
            let mut own = Meter::new(meter.rest(u64::MAX));
            let outcome = with_state!(root, |root| {
                let graph = self.graph(root, Limits::new());
                let cost = |position: &AnyBoard, solved| cost_of_loss(&graph, position, solved);
                extend_from_table(strategy, &cost, &mut own, solved, &mut way, leaf_nodes)
            });
            self.task.nodes = self.task.nodes.saturating_add(own.nodes());
            meter.count(own.nodes());
            outcome?;
            let Some(position) = strategy.next() else { return Ok(()) };
            let turned = transformed(position, way);
            let verdict =
                self.solve_whole(turned.as_ref().unwrap_or(position).view(), &mut None, meter);
            CertificateError::unless_solved(verdict)?;
            let winning = verdict.winning_move().ok_or(CertificateError::Contradiction)?;
            solved = Some((winning, verdict.nodes()));
        }
    }
}

/// Gives replies until the table lacks one. The first may have been `solved`, turned the `last_way`, in so
/// many nodes.
/// Positions that cost less than `leaf_nodes` are left to the checker.
fn extend_from_table(
    strategy: &mut WinningStrategy,
    cost_of_loss: &dyn Fn(&AnyBoard, Option<u64>) -> Option<u64>,
    meter: &mut Meter<'_>,
    mut solved: Option<(Move, u64)>,
    last_way: &mut Symmetry,
    leaf_nodes: u64,
) -> Result<(), CertificateError> {
    while let Some(position) = strategy.next().filter(|_| solved.is_some() || !meter.is_stopped()) {
        let (replies, solved) = (moves(position), solved.take());
        meter.count(replies.len() as u64);
        if let Some(number) = strategy.transposing(&replies) {
            strategy.reply(&replies, number, Reason::Shared)?;
            continue;
        }
        // Near the root the solver takes a position's canonical form, and all below it is turned likewise.
        let cheapest = |way: Symmetry| {
            let cost = |(number, (reply, next)): (usize, &Reply)| {
                let is_reply = |&(winning, _): &(Move, u64)| {
                    Some(winning) == way.map_move(*reply, position.size())
                };
                let just_solved = solved.filter(is_reply).map(|(_, nodes)| nodes);
                Some((cost_of_loss(&transformed(next, way)?, just_solved)?, number, way))
            };
            replies.iter().enumerate().filter_map(cost).min_by_key(|&(cost, ..)| cost)
        };
        let mut ways = [*last_way].into_iter().chain(Symmetry::all(position.size()));
        let Some((cost, number, way)) = ways.find_map(cheapest) else { break };
        *last_way = way;
        strategy.reply(
            &replies,
            number,
            if cost < leaf_nodes { Reason::Search } else { Reason::Follow },
        )?;
    }
    Ok(())
}

/// The nodes in the proof that the mover loses, if there is one. A proof may have been short only for
/// what the table held, so a guess at it counts too.
fn cost_of_loss<B: Bits>(
    graph: &Graph<'_, B>,
    position: &AnyBoard,
    solved: Option<u64>,
) -> Option<u64> {
    if position.phase() != Phase::Jumps {
        return solved.map(|_| u64::MAX);
    }
    let (shape, stones) = (&graph.root.shape, with_state!(position, |state| state.stones.cast()));
    if !shape.can_jump(stones) {
        return Some(0);
    }
    let known = graph.entries.get(&graph.entries.proof_key(graph.prover.canonical(stones)));
    let work = known
        .filter(|entry| entry.proof() == Some(false))
        .map(|entry| 1 << entry.depth.min(63))
        .or(solved)?;
    Some(work.max(graph.heuristic.loss(shape, stones).nodes))
}
