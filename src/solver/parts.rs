//! Takes the branches that one solver has proved as a plan's results, each with its certificate.

use alloc::vec::Vec;

use super::certificate::{Certificate, CertificateError, leaf_nodes, suitable};
use super::plan::{LONGEST_LINE, Results};
use super::{Plan, Solver, Unit, UnitResult};
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::Sealed;
use crate::rules::{AnyBoard, Move, Phase, Player, Position};

impl Plan {
    /// Lets a solver go on from the results. `load` gives the certificate of a [unit's end](Unit::end),
    /// which is taken on trust.
    ///
    /// # Errors
    /// If `load` fails, or gives a certificate of another position or winner.
    pub fn resume<E: From<CertificateError>>(
        &self,
        solver: &mut Solver<'_>,
        mut load: impl FnMut(&AnyBoard) -> Result<Certificate, E>,
    ) -> Result<(), E> {
        solver.begin(self.position.view());
        solver.task.nodes = solver.task.nodes.max(self.verdict().nodes());
        for (end, winner) in self.results.ends(&self.position) {
            solver.assume(&load(&end)?, &end, winner)?;
        }
        Ok(())
    }

    /// Looks in a solver that is at work on the plan's position for a proved branch of at least about so
    /// many nodes, and [merges](Self::merge) it. Once the position is solved, it gives branches of any
    /// size, until the plan has its verdict.
    ///
    /// So one machine can work in one large table, and still keep its work in parts as a cluster does.
    ///
    /// ```
    /// use konane::{Board, Limits, Plan, Player, Position, Solver, Table};
    ///
    /// let (board, mut parts) = (Board::<5>::start(), std::collections::HashMap::new());
    /// let (mut plan, mut solver) = (Plan::new(&board), Solver::new(Table::new(1 << 20)?));
    /// while plan.verdict().winner().is_none() {
    ///     solver.solve(&board, Limits::new().nodes(1000));
    ///     while let Some((result, part)) = plan.take_part(&mut solver, 500, Limits::new())? {
    ///         parts.insert(result.unit().end().key(), part);
    ///     }
    /// }
    /// let mut whole = plan.certify(|end| Ok::<_, konane::CertificateError>(parts[&end.key()].clone()))?;
    /// assert_eq!(whole.check(Limits::new())?, Player::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is stopped, the position can't have a certificate, or the solver contradicts the results.
    pub fn take_part(
        &mut self,
        solver: &mut Solver<'_>,
        nodes: u64,
        limits: Limits<'_>,
    ) -> Result<Option<(UnitResult, Certificate)>, CertificateError> {
        suitable(&self.position)?;
        solver.begin(self.position.view());
        if self.verdict().winner().is_some() {
            return Ok(None);
        }
        let taken = self.results.ends(&self.position).into_iter().map(|(end, _)| end).collect();
        let mut harvest =
            Harvest { solver, nodes, taken, line: Vec::new(), meter: Meter::new(limits) };
        if harvest.solver.task.is_solved {
            harvest.complete(&self.results, &self.position)?;
        } else if !harvest.look_below(&self.results, &self.position)? {
            return Ok(None);
        }
        let Harvest { solver, line, mut meter, .. } = harvest;
        let unit = Unit { position: self.position.clone(), end: self.after(&line), moves: line };
        let part = solver.certify_branch(&unit.end, leaf_nodes(nodes), &mut meter)?;
        let result =
            unit.result(part.winner(), solver.task.nodes.saturating_sub(self.verdict().nodes()));
        self.merge(&result).or(Err(CertificateError::Contradiction))?;
        Ok(Some((result, part)))
    }
}

/// A search of the table for the line that leads to the next part.
struct Harvest<'a, 'm, 'l> {
    solver: &'a mut Solver<'m>,
    nodes: u64,
    /// The ends of the units that have results.
    taken: Vec<AnyBoard>,
    line: Vec<Move>,
    meter: Meter<'l>,
}

impl Harvest<'_, '_, '_> {
    /// Says whether it found a line, from a position that is not known to be solved.
    fn look_below(
        &mut self,
        results: &Results,
        position: &AnyBoard,
    ) -> Result<bool, CertificateError> {
        let blank = Results::default();
        for played in results.open_moves(position) {
            let (next, further) = (position.after_unchecked(played), results.after(played));
            let (winner, nodes) = self.known(&next);
            let is_large = nodes >= self.nodes && !self.taken.contains(&next);
            if !is_large && further.is_none() {
                continue;
            }
            self.line.push(played);
            if winner.is_some() {
                if let Some(further) = further {
                    self.complete(further, &next)?;
                }
                return Ok(true);
            }
            if self.line.len() < LONGEST_LINE / 2
                && self.look_below(further.unwrap_or(&blank), &next)?
            {
                return Ok(true);
            }
            self.line.pop();
        }
        Ok(false)
    }

    /// Finds a line that a solved position still needs. It keeps to those that have results.
    fn complete(&mut self, results: &Results, position: &AnyBoard) -> Result<(), CertificateError> {
        let verdict = self.solver.solve_whole(position.view(), &mut None, &mut self.meter);
        let (winner, open) =
            (verdict.winner().ok_or(CertificateError::Stopped)?, results.open_moves(position));
        let begun = open.iter().copied().find(|&played| {
            results.after(played).is_some()
                && self.known(&position.after_unchecked(played)).0 == Some(winner)
        });
        let played = begun.or(verdict.winning_move()).or(open.first().copied());
        let played = played.ok_or(CertificateError::Contradiction)?;
        self.line.push(played);
        match results.after(played) {
            Some(further) if !further.is_settled() => {
                self.complete(further, &position.after_unchecked(played))
            }
            Some(_) => Err(CertificateError::Contradiction),
            None => Ok(()),
        }
    }

    /// The winner if the table holds one, and about how large the proof is. It holds no opening.
    fn known(&mut self, position: &AnyBoard) -> (Option<Player>, u64) {
        match position.phase() {
            Phase::Jumps => self.solver.recall(position),
            _ => (None, u64::MAX),
        }
    }
}
