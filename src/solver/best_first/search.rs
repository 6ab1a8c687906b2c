//! Recursive best-first search (Korf, 1993).
//!
//! It has df-pn's costs and thresholds, but is built for speed. It takes two plies at a step, and keeps
//! the replies to every move on a stack. A node is one of the winner's positions.

use alloc::vec::Vec;

use super::answer::{Answer, DISPROVED, Fine, LARGE, MOST, NODE, PROVED, to_cost};
use super::guide::Guide;
use crate::limits::Meter;
use crate::rules::bitboard::{Bits, Stones};
use crate::solver::cost::Cost;

/// A reply is left when it costs this many sixteenths of the second best, and this much more. Each switch
/// adds a sixteenth, so that no seesaw goes on for ever.
const THRESHOLD: u64 = 21;
const MARGIN: Fine = 4 * NODE;
/// After so many nodes, the search of one move may have found something about the replies to another.
const STALE: u64 = 12;

/// One thread's search.
pub struct BestFirst<'a> {
    guide: Guide<'a>,
    /// The answers of every AND node in hand. It never shrinks, so that none is made twice.
    stack: Vec<Answer>,
}

impl<'a> BestFirst<'a> {
    pub fn new(guide: Guide<'a>) -> Self {
        Self { guide, stack: Vec::new() }
    }

    /// Works on the claim that the mover loses, until it is settled or its cost passes the threshold.
    pub fn search(
        &mut self,
        stones: Stones<u64>,
        guess: u64,
        threshold: u64,
        meter: &mut Meter<'_>,
    ) -> Cost {
        let fine = |nodes: u64| nodes.min((MOST / NODE - 1).into()) as Fine * NODE;
        // The cost must still be past the threshold once it is rounded.
        let threshold = fine(threshold + threshold / 128 + 1);
        to_cost(self.every_move(stones, 0, fine(guess) | LARGE, threshold, meter))
    }

    /// An AND node, which has the stack from `first` on.
    #[inline(never)]
    fn every_move(
        &mut self,
        stones: Stones<u64>,
        first: usize,
        guess: Fine,
        threshold: Fine,
        meter: &mut Meter<'_>,
    ) -> Fine {
        self.guide.cpu.run_widest(
            #[inline(always)]
            |_| {
                let (began, shape) = (meter.nodes(), self.guide.shape);
                let moves = shape.jumps(stones);
                let end = first + moves.len();
                meter.count(moves.len() as u64);
                if self.stack.len() < end {
                    self.stack.resize(end, Answer::NONE);
                }
                for (answer, packed) in self.stack[first..end].iter_mut().zip(moves) {
                    answer.replies.list(&shape, shape.after(stones, packed));
                }
                self.guide.rank(&mut self.stack[first..end], guess);

                let mut sixteenths = THRESHOLD;
                let cost = loop {
                    let (sum, costliest, most) = total(&self.stack[first..end]);
                    if most == DISPROVED
                        && self.guide.rank_more(&mut self.stack[first + costliest], guess)
                    {
                        continue;
                    } else if sum == PROVED || sum > threshold || meter.is_stopped() {
                        break sum;
                    }
                    let answer = &mut self.stack[first + costliest];
                    if meter.nodes() > began + STALE {
                        self.guide.refresh(answer);
                    }
                    let (place, mut cost, second) = answer.best_two();
                    let reply = answer.replies.stones(place);
                    if answer.unasked.has(place) {
                        answer.unasked.toggle(place);
                        cost = self.guide.guess(reply);
                    } else if cost != PROVED && cost != DISPROVED {
                        let rival = (u64::from(second) * sixteenths / 16).min(MOST.into()) as Fine;
                        let own = (threshold - sum + most + most / 8).min(rival + MARGIN);
                        let own = own.min(MOST).max(cost);
                        cost = self.every_move(reply, end, cost, own, meter);
                        sixteenths += u64::from(cost > own);
                    }
                    let answer = &mut self.stack[first + costliest];
                    answer.set(place, cost);
                    answer.least = cost.min(second);
                };
                self.guide.keep(stones, guess, cost, meter.nodes() - began)
            },
        )
    }
}

/// The cost of an AND node, and the place and the cost of its costliest answer.
#[inline(always)]
fn total(answers: &[Answer]) -> (Fine, usize, Fine) {
    let (mut sum, mut costliest) = (0, 0);
    for (place, answer) in (0..).zip(answers) {
        sum += u64::from(answer.least);
        costliest = costliest.max(u64::from(answer.least) << 32 | place);
    }
    let (place, most) = (costliest as u32 as usize, (costliest >> 32) as Fine);
    (if most == DISPROVED { DISPROVED } else { sum.min(MOST.into()) as Fine }, place, most)
}
