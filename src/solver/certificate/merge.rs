//! Joins the certificates of a plan's units into one.
//!
//! Each part is taken as a set of lost positions, and the strategy is written afresh from those. So
//! units that transpose into each other share their replies, and only one part is in memory at a time.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::strategy::{Key, Reply, moves, suitable, symmetric, transformed};
use super::{Certificate, CertificateError, WinningStrategy};
use crate::certificate_file::{MAX_BYTES, Reason};
use crate::rules::{AnyBoard, Phase, Player, Position, Symmetry};
use crate::solver::Plan;

impl Plan {
    /// Joins the certificates of the units into one for the whole position. `load` gives the
    /// certificate of a [unit's end](crate::Unit::end), and may be asked for one more than once.
    ///
    /// If the whole would be too large for a certificate, more of it is left to the checker's search.
    /// It is true if the parts are, which only a [check](Certificate::check) of it or of them shows.
    ///
    /// ```
    /// use konane::{Board, Limits, Plan, Player, Solver, Table};
    ///
    /// let (mut plan, mut solver) = (Plan::new(&Board::<4>::start()), Solver::new(Table::new(1 << 20)?));
    /// while plan.verdict().winner().is_none() {
    ///     for unit in plan.units(Table::new(1 << 20)?, 8, Limits::new()) {
    ///         let verdict = solver.solve(unit.end(), Limits::new());
    ///         plan.merge(&unit.result(verdict.winner().unwrap(), verdict.nodes()))?;
    ///     }
    /// }
    /// let mut certificate = plan.certify(|end| solver.certify(end, Limits::new()))?;
    /// assert_eq!(certificate.check(Limits::new())?, Player::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no verdict yet, or `load` fails or gives a certificate of another position or winner.
    pub fn certify<E: From<CertificateError>>(
        &self,
        mut load: impl FnMut(&AnyBoard) -> Result<Certificate, E>,
    ) -> Result<Certificate, E> {
        let mut failure = None;
        let mut load = |end: &AnyBoard| {
            load(end).map_err(|error| failure = Some(error)).or(Err(CertificateError::Stopped))
        };
        let merged = Outline::of(self).and_then(|mut outline| outline.merge(&mut load, MAX_BYTES));
        merged.map_err(|error| failure.unwrap_or_else(|| error.into()))
    }
}

impl Certificate {
    /// A smaller certificate that leaves more to the search: every position whose strategy has fewer than
    /// so many replies. It is true if this one is.
    ///
    /// # Errors
    /// Only if it is too large for a certificate.
    pub fn pruned(&self, replies: u64) -> Result<Self, CertificateError> {
        let (root, winner, top) =
            (self.position().clone(), self.winner(), Lost::of(&self.strategy)?);
        let mut outline = Outline { root, winner, top, units: HashMap::new() };
        outline.write(&mut |_| Err(CertificateError::Contradiction), replies, MAX_BYTES)
    }
}

type Load<'a> = &'a mut dyn FnMut(&AnyBoard) -> Result<Certificate, CertificateError>;

/// The proof above the units.
struct Outline {
    root: AnyBoard,
    winner: Player,
    top: Lost,
    /// The end of the unit that answers each position where the top breaks off.
    units: HashMap<Key, AnyBoard>,
}

impl Outline {
    fn of(plan: &Plan) -> Result<Self, CertificateError> {
        suitable(&plan.position)?;
        let winner = plan.verdict().winner().ok_or(CertificateError::Stopped)?;
        let (mut top, mut units) = (Lost::default(), HashMap::new());
        for (position, is_unit) in plan.won_by(winner) {
            let mut unanswered = Vec::from([Key::of(&position)]);
            if position.turn() != winner {
                top.0.insert(Key::of(&position), Some(u64::MAX));
                unanswered = moves(&position).iter().map(|(_, next)| Key::of(next)).collect();
            }
            units.extend(
                unanswered.into_iter().filter(|_| is_unit).map(|next| (next, position.clone())),
            );
        }
        Ok(Self { root: plan.position.clone(), winner, top, units })
    }

    /// The fullest certificate whose strategy has at most so many bytes.
    fn merge(&mut self, load: Load<'_>, bytes: usize) -> Result<Certificate, CertificateError> {
        (1..u64::BITS)
            .map(|doublings| self.write(load, 1 << doublings, bytes))
            .find(|written| !matches!(written, Err(CertificateError::TooLarge)))
            .unwrap_or(Err(CertificateError::TooLarge))
    }

    /// Follows only positions of at least this weight.
    fn write(
        &mut self,
        load: Load<'_>,
        least: u64,
        bytes: usize,
    ) -> Result<Certificate, CertificateError> {
        let (mut strategy, mut part) =
            (WinningStrategy::new(&self.root, self.winner), Lost::default());
        while let Some(position) = strategy.next() {
            let replies = moves(position);
            if let Some(number) = strategy.transposing(&replies) {
                strategy.reply(&replies, number, Reason::Shared)?;
                continue;
            }
            // A unit's own part always has a reply, so no other is loaded until it is done.
            let mut lightest = part.lightest(&replies).or_else(|| self.top.lightest(&replies));
            if lightest.is_none() {
                part = self.part(position, load)?;
                lightest = part.lightest(&replies);
            }
            let (weight, number) = lightest.ok_or(CertificateError::Contradiction)?;
            let is_leaf = weight < least && replies[number].1.phase() == Phase::Jumps;
            let reason = if is_leaf { Reason::Search } else { Reason::Follow };
            strategy.reply(&replies, number, reason)?;
            if strategy.bits.bytes.len() > bytes {
                return Err(CertificateError::TooLarge);
            }
        }
        Ok(Certificate::new(strategy))
    }

    /// Loads the part that has a reply in a position.
    fn part(&self, position: &AnyBoard, load: Load<'_>) -> Result<Lost, CertificateError> {
        let end = symmetric(position).find_map(|other| self.units.get(&Key::of(&other)));
        let end = end.ok_or(CertificateError::Contradiction)?;
        let part = load(end)?;
        if (part.position(), part.winner()) != (end, self.winner) {
            return Err(CertificateError::OtherClaim);
        }
        Lost::of(&part.strategy)
    }
}

/// Positions that the loser is to move in, each with its weight once that is known: the number of
/// replies in its strategy, if none were shared.
#[derive(Default)]
struct Lost(HashMap<Key, Option<u64>>);

impl Lost {
    fn of(strategy: &WinningStrategy) -> Result<Self, CertificateError> {
        let mut lost = Self::default();
        strategy.replay(&mut |next, reason| {
            match reason {
                Reason::Search => _ = lost.0.insert(Key::of(next), Some(1)),
                Reason::Follow => _ = lost.0.insert(Key::of(next), None),
                Reason::Shared => {}
            }
            Ok(())
        })?;
        Ok(lost)
    }

    /// The weight and the number of the best reply that leads to one of these, or else to a symmetric one.
    fn lightest(&mut self, replies: &[Reply]) -> Option<(u64, usize)> {
        Symmetry::all(replies.first()?.1.size()).find_map(|way| {
            let weigh = |(number, (_, next)): (usize, &Reply)| {
                Some((self.weight(&transformed(next, way)?)?, number))
            };
            replies.iter().enumerate().filter_map(weigh).min()
        })
    }

    fn weight(&mut self, position: &AnyBoard) -> Option<u64> {
        if let known @ Some(_) = *self.0.get(&Key::of(position))? {
            return known;
        }
        let answers = moves(position).into_iter();
        let answers = answers.filter_map(|(_, next)| self.lightest(&moves(&next)));
        let weight = answers.map(|(weight, _)| weight).fold(1, u64::saturating_add);
        self.0.insert(Key::of(position), Some(weight));
        Some(weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Table;
    use crate::limits::Limits;
    use crate::rules::Size;
    use crate::solver::Solver;

    #[test]
    fn a_proof_that_is_too_large_leaves_more_to_the_search_and_stays_true() {
        let start = AnyBoard::start(Size::new(6, 6).unwrap());
        let table = || Table::new(4 << 20).unwrap();
        let (mut plan, mut solver) = (Plan::new(&start), Solver::new(table()));
        while plan.verdict().winner().is_none() {
            for unit in plan.units(table(), 3, Limits::new()) {
                let winner = solver.solve(unit.end(), Limits::new()).winner().unwrap();
                plan.merge(&unit.result(winner, 0)).unwrap();
            }
        }
        let (mut outline, mut parts) = (Outline::of(&plan).unwrap(), HashMap::new());
        let mut load = |end: &AnyBoard| {
            parts.entry(end.clone()).or_insert_with(|| solver.certify(end, Limits::new())).clone()
        };
        let whole = outline.merge(&mut load, MAX_BYTES).unwrap().strategy.bits.bytes.len();
        assert_eq!(outline.merge(&mut load, 0).err(), Some(CertificateError::TooLarge));
        let pruned = outline.merge(&mut load, whole / 2).unwrap();
        assert!((1..=whole / 2).contains(&pruned.strategy.bits.bytes.len()));

        let mut read = Certificate::from_bytes(&pruned.to_bytes()).unwrap();
        assert_eq!(read.check(Limits::new()), Ok(Player::White));
    }
}
