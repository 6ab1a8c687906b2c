//! Splits a proof into units of work for other machines, and puts their results together.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;

use super::cost::{Claim, Cost};
use super::{Finding, Solver, UnitResult, Verdict};
use crate::engine::{Search, Table};
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::Sealed;
use crate::rules::{AnyBoard, IllegalMove, Move, Player, Position, Symmetry};

/// No plan goes further from its position than this.
const LONGEST_LINE: usize = 64;
/// The parts that the whole proof is planned in, and each position that is split.
const PARTS_OF_ALL: u64 = 20_000;
const PARTS_OF_A_UNIT: u64 = 100;
/// Planning a position stops after this many nodes, or fewer where they cost more. Only boards beyond
/// 8×8 come near it.
const MOST_NODES: u64 = 1_000_000;
/// A unit that seems to cost no more than this is not split.
const TRIVIAL: u64 = 16;

/// A proof in independent units. A unit is a line of moves, and its result is the winner after them.
///
/// The units follow the proof that looks cheapest: one move where the mover seems to win, and all
/// where they seem to lose. The costliest is split first.
///
/// If a guess fails, there is no verdict yet, and the next units mend it.
///
/// ```
/// use konane::{Board, Limits, Plan, Player, Position, Search, Solver, Table};
///
/// let start = Board::<4>::start();
/// let (mut plan, mut search) = (Plan::new(&start), Search::new(Table::new(1 << 20)?));
/// while plan.verdict().winner().is_none() {
///     for unit in plan.units(&mut search, 8) {
///         // This part can run anywhere.
///         let mut position = start;
///         unit.iter().try_for_each(|&played| position.play(played))?;
///         let verdict = Solver::new(Table::new(1 << 20)?).solve(&position, Limits::new());
///
///         plan.learn(&unit, verdict.winner().unwrap())?;
///     }
/// }
/// assert_eq!(plan.verdict().winner(), Some(Player::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) position: AnyBoard,
    results: Results,
}

/// What is known after one line, and after the lines that go on from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Results {
    winner: Option<Player>,
    /// What its own result took.
    nodes: u64,
    next: BTreeMap<Move, Results>,
}

/// Why a result doesn't belong in a [`Plan`]. The plan stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The line is longer than any unit.
    #[error("a unit has 1 to {LONGEST_LINE} moves")]
    Length,
    /// A move of the line breaks the rules.
    #[error("ply {ply}: {offered} is illegal: {cause}")]
    #[non_exhaustive]
    Illegal {
        /// The move's place in the line, from 1.
        ply: u32,
        /// The move.
        offered: Move,
        /// Why it is illegal.
        cause: IllegalMove,
    },
    /// The earlier results, or the rules, give the other winner.
    #[error("the result contradicts what is known")]
    Contradiction,
    /// The result is of another plan.
    #[error("the result is for another position")]
    OtherPosition,
}

impl Plan {
    /// A plan with no results.
    pub fn new(position: &impl Position) -> Self {
        Self { position: AnyBoard::of(position), results: Results::default() }
    }

    /// Takes a unit's result. They may come in any order, and more than once.
    ///
    /// # Errors
    /// If the line is not a legal one, or the result contradicts others.
    pub fn learn(&mut self, unit: &[Move], winner: Player) -> Result<(), PlanError> {
        if !(1..=LONGEST_LINE).contains(&unit.len()) {
            return Err(PlanError::Length);
        }
        let mut end = self.position.clone();
        for (ply, &offered) in (1..).zip(unit) {
            end.play(offered).map_err(|cause| PlanError::Illegal { ply, offered, cause })?;
        }
        self.results.winner_with(&self.position, unit, winner)?;
        self.results.learn(&self.position, unit, winner);
        Ok(())
    }

    /// Takes a unit's result with its nodes, which count once however often it comes.
    ///
    /// # Errors
    /// If it is for another position, or contradicts others.
    pub fn merge(
        &mut self,
        UnitResult { unit, winner, nodes }: &UnitResult,
    ) -> Result<(), PlanError> {
        if unit.position != self.position {
            return Err(PlanError::OtherPosition);
        }
        self.learn(&unit.moves, *winner)?;
        let results = unit
            .moves
            .iter()
            .fold(&mut self.results, |results, &played| results.next.entry(played).or_default());
        results.nodes = results.nodes.max(*nodes);
        Ok(())
    }

    /// What the results prove, with the nodes of those that were [merged](Self::merge).
    pub fn verdict(&self) -> Verdict {
        Verdict::new(
            self.position.turn(),
            self.results.finding(&self.position),
            self.results.all_nodes(),
        )
    }

    /// The units to solve next, the hardest first: about `count`, or fewer if the position is
    /// small, and none once there is a verdict. It plans in the search's table, and leaves that empty.
    pub fn units(&self, search: &mut Search<'_>, count: usize) -> Vec<Vec<Move>> {
        if self.verdict().winner().is_some() {
            return Vec::new();
        }
        search.clear();
        let mut solver = Solver::new(core::mem::replace(&mut search.table, Table::lend(&mut [])));
        let units = self.split(&mut solver, count);
        search.table = solver.table;
        search.clear();
        units
    }

    /// The positions of a player's proof, each with whether it rests on a unit's result.
    pub(super) fn won_by(&self, winner: Player) -> Vec<(AnyBoard, bool)> {
        let (mut won, mut open) = (Vec::new(), Vec::from([(self.position.clone(), &self.results)]));
        while let Some((position, results)) = open.pop() {
            let is_unit = results.finding(&position) == Finding::Unknown;
            let next =
                results.next.iter().filter(|(_, next)| !is_unit && next.winner == Some(winner));
            open.extend(next.map(|(&played, next)| (position.after_unchecked(played), next)));
            won.push((position, is_unit));
        }
        won
    }

    fn split(&self, solver: &mut Solver<'_>, count: usize) -> Vec<Vec<Move>> {
        solver.begin(self.position.view());
        self.results.teach(&self.position, solver);
        solver.plan(&self.position, PARTS_OF_ALL, &mut meter(&self.position, 16 * MOST_NODES));
        let (blank, mut units) = (Results::default(), BinaryHeap::new());
        let mut opened = Vec::from([(Vec::new(), &self.results)]);
        while let Some((line, results)) = opened.pop() {
            let position = line
                .iter()
                .fold(self.position.clone(), |position, &played| position.after_unchecked(played));
            for (needed, cost) in results.needed(&position, solver) {
                let line = [&line[..], &[needed]].concat();
                match results.next.get(&needed) {
                    Some(further) => opened.push((line, further)),
                    None => {
                        let can_split = line.len() < LONGEST_LINE
                            && position.after_unchecked(needed).winner().is_none();
                        units.push((if can_split { cost } else { 0 }, line));
                    }
                }
            }
            if opened.is_empty()
                && units.len() < count
                && units.peek().is_some_and(|&(cost, _)| cost > TRIVIAL)
            {
                opened.extend(units.pop().map(|(_, line)| (line, &blank)));
            }
        }
        units.into_sorted_vec().into_iter().rev().map(|(_, line)| line).collect()
    }
}

impl Results {
    /// The winner here, if it would be known with one more result.
    fn winner_with(
        &self,
        position: &AnyBoard,
        line: &[Move],
        winner: Player,
    ) -> Result<Option<Player>, PlanError> {
        let implied = match line.split_first() {
            None => Some(winner),
            Some((&first, rest)) => {
                let blank = Self::default();
                let further = self.next.get(&first).unwrap_or(&blank);
                let is_last = || {
                    self.finding(position) == Finding::Unknown
                        && self.open_moves(position) == [first]
                };
                let winner = further.winner_with(&position.after_unchecked(first), rest, winner)?;
                winner.filter(|&winner| winner == position.turn() || is_last())
            }
        };
        match (self.winner.or(position.winner()), implied) {
            (Some(known), Some(implied)) if known != implied => Err(PlanError::Contradiction),
            (known, implied) => Ok(known.or(implied)),
        }
    }

    fn learn(&mut self, position: &AnyBoard, line: &[Move], winner: Player) {
        let Some((&first, rest)) = line.split_first() else {
            self.winner = Some(winner);
            return;
        };
        self.next.entry(first).or_default().learn(&position.after_unchecked(first), rest, winner);
        if self.winner.is_none() {
            self.winner = self.finding(position).winner(position.turn());
        }
    }

    fn finding(&self, position: &AnyBoard) -> Finding {
        let winning = self.next.iter().find(|(_, results)| results.winner == Some(position.turn()));
        match winning {
            Some((&played, _)) => Finding::Win(played),
            None if self.open_moves(position).is_empty() => Finding::Loss,
            None => Finding::Unknown,
        }
    }

    fn all_nodes(&self) -> u64 {
        self.next.values().map(Self::all_nodes).fold(self.nodes, u64::saturating_add)
    }

    /// The moves with no result.
    fn open_moves(&self, position: &AnyBoard) -> Vec<Move> {
        distinct_moves(position, |played| {
            self.next.get(&played).is_none_or(|results| results.winner.is_none())
        })
    }

    /// Lets a solver plan with these results.
    fn teach(&self, position: &AnyBoard, solver: &mut Solver<'_>) {
        match self.winner {
            Some(winner) => solver.learn(
                &mut [(position, Claim::of(winner, position.turn()), Cost::PROVED, u8::MAX)]
                    .into_iter(),
            ),
            None => self.next.iter().for_each(|(&played, further)| {
                further.teach(&position.after_unchecked(played), solver)
            }),
        }
    }

    /// The open moves that a proof will probably need, each with its cost.
    fn needed(&self, position: &AnyBoard, solver: &mut Solver<'_>) -> Vec<(Move, u64)> {
        let claim = solver.plan(position, PARTS_OF_A_UNIT, &mut meter(position, MOST_NODES)).claim;
        let costs = solver.costs(
            position,
            self.open_moves(position),
            claim,
            &mut meter(position, MOST_NODES),
        );
        match claim {
            Claim::Wins => costs.into_iter().min_by_key(|&(_, cost)| cost).into_iter().collect(),
            Claim::Loses => costs,
        }
    }
}

/// A meter for about as long as so many nodes take on 8×8.
fn meter(position: &AnyBoard, nodes: u64) -> Meter<'static> {
    Meter::new(Limits::new().nodes(nodes / position.size().area().div_ceil(64) as u64))
}

/// Of the moves that lead to images of one position it gives one, if all of them are wanted.
pub fn distinct_moves(position: &AnyBoard, is_wanted: impl Fn(Move) -> bool) -> Vec<Move> {
    let keeps = |&symmetry: &Symmetry| position.transformed(symmetry).as_ref() == Some(position);
    let symmetries: Vec<Symmetry> = Symmetry::all(position.size()).filter(keeps).collect();
    let stands_for_its_images = |&played: &Move| {
        let mut images =
            symmetries.iter().filter_map(|symmetry| symmetry.map_move(played, position.size()));
        images.all(|image| played <= image && is_wanted(image))
    };
    position.moves().filter(stands_for_its_images).collect()
}
