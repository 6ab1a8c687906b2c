//! Who wins the sum of a position and a handicap: one thread's depth-first search.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::facts::Facts;
use super::handicaps::Handicap;
use super::heuristics::{Child, DONE, Heuristics};
use crate::cpu::Cpu;
use crate::engine::abdada::{Busy, Shared};
use crate::engine::prover::difficulty;
use crate::engine::table::hash;
use crate::limits::Meter;
use crate::rules::bitboard::{Bits, Shape, inline_up_to};
use crate::values::Error;

/// Below this `difficulty`, searching the children takes less time than looking them up.
const LEAST_FOR_TABLE: u32 = 4;
/// The binary logarithm of the fewest nodes in a result that is kept.
const LEAST_WORK: u8 = 2;

/// Making children of this many words in all takes about as long as a node on a small board.
const WORDS_A_NODE: usize = 64;

/// The binary logarithm of the nodes in a result after which the caller is told of the progress.
const NOTABLE_WORK: u8 = 16;

/// The cost of a child that another thread was at, and that is left till last.
const DEFERRED: i32 = DONE - 1;

pub struct OutcomeSearch<'a, 'm, B> {
    pub shape: &'a Shape<B>,
    pub cpu: Cpu,
    pub heuristics: &'a Heuristics,
    pub facts: Facts<'a, B>,
    pub shared: Option<&'a Shared>,
    /// The children of each position on the current line, and the most that there is memory for.
    pub stack: &'a mut Vec<Child<B>>,
    pub most_children: usize,
    pub plies_left: u32,
    /// The results that it may still record. Then it stops, though the meter goes on.
    pub room: u64,
    pub meter: &'a mut Meter<'m>,
    pub progress: &'a dyn Fn(u64),
}

impl<B: Bits> OutcomeSearch<'_, '_, B> {
    /// The place of a position on the stack that its mover loses: a known one, or else the first.
    pub fn first_lost(&mut self, handicap: Handicap) -> Result<Option<usize>, Error> {
        self.recall_children(0, handicap)
            .map_or_else(|| self.try_children(0, handicap), |known| Ok(Some(known)))
    }

    /// Whether the mover wins a position on the stack.
    fn wins(&mut self, place: usize, handicap: Handicap) -> Result<bool, Error> {
        B::run(
            self.cpu,
            #[inline(always)]
            || {
                let (began, first) = (self.meter.nodes(), self.stack.len());
                self.meter.count(1);
                if self.meter.is_stopped() || self.room == 0 {
                    return Err(Error::Stopped);
                } else if first > self.most_children {
                    return Err(Error::OutOfMemory);
                }
                let wins = match self.expand(place, handicap) {
                    Break(wins) => wins,
                    Continue(difficulty) => {
                        self.plies_left = self.plies_left.checked_sub(1).ok_or(Error::TooDeep)?;
                        let wins = self.finds_win(place, first, handicap, difficulty)?;
                        self.plies_left += 1;
                        let work = (self.meter.nodes() - began).ilog2() as u8;
                        if work >= LEAST_WORK {
                            self.record(place, handicap, wins, work);
                        }
                        wins
                    }
                };
                self.stack.truncate(first);
                Ok(wins)
            },
        )
    }

    /// Pushes the children of a position and gives its difficulty, unless its result needs no search.
    #[inline(always)]
    fn expand(&mut self, place: usize, handicap: Handicap) -> ControlFlow<bool, u32> {
        inline_up_to!(1, B, {
            let (shape, Child { stones, jumps, .. }) = (self.shape, self.stack[place]);
            let Facts { entries, handicaps } = &self.facts;
            if jumps == 0 && !shape.can_jump(stones.passed()) {
                return Break(handicaps.traits(handicap).is_won);
            }
            let (key, difficulty) = (entries.proof_key(stones), difficulty(shape, stones));
            entries.prefetch(&key);
            let (first, moves) = (self.stack.len(), shape.jumps(stones));
            let spare = handicaps.traits(-handicap).spare;
            if B::WORDS > 1 {
                self.meter.spend((moves.len() * B::WORDS / WORDS_A_NODE) as u64);
            }
            for packed in moves {
                let child = Child::new(shape, shape.after(stones, packed));
                if child.jumps == 0 && spare <= 0 {
                    return Break(true);
                }
                self.stack.push(child);
            }
            for child in self.stack[first..].iter().filter(|_| difficulty >= LEAST_FOR_TABLE) {
                entries.prefetch(&entries.proof_key(child.stones));
            }
            for child in &self.stack[first..] {
                if self.heuristics.is_lost(shape, child, spare) {
                    return Break(true);
                }
            }
            self.facts.recall(&key, handicap).map_or(Continue(difficulty), Break)
        })
    }

    /// Tries the children from `first` on, and the moves in the handicap.
    #[inline(always)]
    fn finds_win(
        &mut self,
        place: usize,
        first: usize,
        handicap: Handicap,
        difficulty: u32,
    ) -> Result<bool, Error> {
        if difficulty >= LEAST_FOR_TABLE && self.recall_children(first, -handicap).is_some() {
            return Ok(true);
        }
        // A move in an integer is a last resort. One in anything else, a fraction included, leads to
        // a simpler question, whose answer is often known.
        let is_integer = self.facts.handicaps.traits(handicap).is_integer;
        if !is_integer && self.wins_in_handicap(place, handicap)? {
            return Ok(true);
        }
        if let children @ [_, _, ..] = &mut self.stack[first..] {
            inline_up_to!(1, B, self.heuristics.rank(self.shape, children, difficulty));
        }
        Ok(self.try_children(first, -handicap)?.is_some()
            || is_integer && self.wins_in_handicap(place, handicap)?)
    }

    /// A child that its mover is known to lose. Those that they are known to win are done.
    #[inline(always)]
    fn recall_children(&mut self, first: usize, handicap: Handicap) -> Option<usize> {
        inline_up_to!(1, B, {
            for (place, child) in (first..).zip(&mut self.stack[first..]) {
                match self.facts.recall(&self.facts.entries.proof_key(child.stones), handicap) {
                    Some(false) => return Some(place),
                    Some(true) => child.cost = DONE,
                    None => {}
                }
            }
            None
        })
    }

    /// A child that its mover loses. It tries the cheapest first, and most often needs no other.
    #[inline(always)]
    fn try_children(&mut self, first: usize, handicap: Handicap) -> Result<Option<usize>, Error> {
        let mut is_eldest = true;
        loop {
            let costs = (first as i64..).zip(&self.stack[first..]);
            let least = costs
                .map(|(place, child)| i64::from(child.cost) << 32 | place)
                .fold(i64::MAX, i64::min);
            let (place, cost) = (least as u32 as usize, (least >> 32) as i32);
            if cost == DONE {
                return Ok(None);
            }
            let can_wait = !is_eldest && cost != DEFERRED;
            let hash = || hash(self.stack[place].stones) ^ u64::from(handicap.0);
            let Some(busy) = Busy::unless_deferred(self.shared, can_wait, hash) else {
                self.stack[place].cost = DEFERRED;
                continue;
            };
            let wins = self.wins(place, handicap);
            busy.clear();
            if !wins? {
                return Ok(Some(place));
            }
            (self.stack[place].cost, is_eldest) = (DONE, false);
        }
    }

    /// Whether the mover wins by a move in the handicap.
    #[inline(always)]
    fn wins_in_handicap(&mut self, place: usize, handicap: Handicap) -> Result<bool, Error> {
        let (replies, passed) = (self.facts.handicaps.replies(handicap), self.stack.len());
        if replies.is_empty() {
            return Ok(false);
        }
        inline_up_to!(
            1,
            B,
            self.stack.push(Child::new(self.shape, self.stack[place].stones.passed()))
        );
        for &reply in replies {
            if !self.wins(passed, reply)? {
                return Ok(true);
            }
        }
        self.stack.truncate(passed);
        Ok(false)
    }

    #[inline(always)]
    fn record(&mut self, place: usize, handicap: Handicap, wins: bool, work: u8) {
        inline_up_to!(1, B, {
            self.facts.record(
                &self.facts.entries.proof_key(self.stack[place].stones),
                handicap,
                wins,
                work,
            );
        });
        self.room = self.room.saturating_sub(1);
        if work >= NOTABLE_WORK {
            (self.progress)(self.meter.nodes());
        }
    }
}
