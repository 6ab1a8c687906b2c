//! Gives the best-first search its costs: from a bound, from the tables, or else from a network, which it
//! asks about as few replies as it can.

use super::answer::{Answer, DISPROVED, Fine, LARGE, MOST, NODE, PROVED};
use super::answer::{from_entry, from_log, to_cost};
use super::replies::CAPACITY;
use crate::cpu::Cpu;
use crate::engine::prover::Canonical;
use crate::engine::prover::bounds::{self, FEW_JUMPS, LANES};
use crate::engine::table::{CostCache, Entries};
use crate::rules::bitboard::{Bits, Shape, Stones};
use crate::solver::cost::{Claim, work};
use crate::solver::networks::{Networks, Width};

/// A node that costs more is large. It is kept in df-pn's table as well as in the cache, and its replies are
/// looked up there. For a smaller one, waiting for memory would take longer than it saves.
const SMALL: Fine = 100 * NODE;

/// A reply is looked up if it leaves at most this many more jumps than another.
const MOST_EXTRA_TO_LOOK_UP: u32 = 3;
/// The network is asked about the replies that leave the fewest jumps, then about those that leave one
/// more, up to this many. It stops at a reply that is cheap enough, and that doubles at each step.
const MOST_EXTRA_TO_ASK: u32 = 2;
const CHEAP_ENOUGH: Fine = 24 * NODE;

/// The bound is tried on at most this many replies of an AND node.
const MOST_TRIALS: usize = 64;

pub struct Guide<'a> {
    pub shape: Shape<u64>,
    pub cpu: Cpu,
    pub canonical: Canonical,
    pub networks: Networks,
    pub cache: CostCache<'a>,
    pub entries: Entries<'a, u64>,
}

impl Guide<'_> {
    /// Gives a cost to each answer of a node, whose replies are listed. Each step is taken for all of them
    /// at once, which fills the vectors, and gives the tables' entries time to arrive.
    #[inline(always)]
    pub fn rank(&self, answers: &mut [Answer], parent: Fine) {
        let is_large = parent & LARGE != 0;
        for answer in answers.iter_mut() {
            answer.replies.count_jumps(&self.shape);
            answer.least = if answer.replies.fewest_jumps == 0 { PROVED } else { DISPROVED };
        }
        self.try_bound(answers);
        for answer in answers.iter_mut().filter(|answer| answer.least != PROVED) {
            self.prefetch(answer, is_large);
        }
        for answer in answers.iter_mut().filter(|answer| answer.least != PROVED) {
            self.look_up(answer, is_large);
            if answer.least != PROVED {
                self.ask(answer);
            }
        }
    }

    /// Turns to the replies that waited until the others had failed, and says whether there are any.
    #[cold]
    pub fn rank_more(&self, answer: &mut Answer, parent: Fine) -> bool {
        let has_more = answer.replies.list_more(&self.shape);
        if has_more {
            self.rank(core::slice::from_mut(answer), parent);
        }
        has_more
    }

    /// Proves the answers that have a reply which is sure to outlast the loser.
    #[inline(always)]
    fn try_bound(&self, answers: &mut [Answer]) {
        let ([mut own, mut foe], mut owners, mut len) =
            ([[0; MOST_TRIALS]; 2], [0; MOST_TRIALS], 0);
        for (owner, answer) in (0..=u8::MAX).zip(&*answers) {
            let is_tried = answer.least != PROVED && len + CAPACITY <= MOST_TRIALS;
            for place in (if is_tried { answer.replies.leaving(FEW_JUMPS) } else { 0 }).indices() {
                let (stones, trial) = (answer.replies.stones(place), len % MOST_TRIALS);
                (own[trial], foe[trial], owners[trial]) = (stones.own, stones.foe, owner);
                len += 1;
            }
        }
        let batches = own.as_chunks().0.iter().zip(foe.as_chunks().0);
        for (first, (own, foe)) in (0..len).step_by(LANES).zip(batches) {
            for lane in
                bounds::outlasted_lanes(&self.shape, Stones { own, foe }, len - first).indices()
            {
                answers[usize::from(owners[first + lane as usize])].least = PROVED;
            }
        }
    }

    #[inline(always)]
    fn form(&self, answer: &Answer, place: u32) -> Stones<u64> {
        self.canonical.form(&self.shape, answer.replies.stones(place))
    }

    #[inline(always)]
    fn cached(&self, answer: &Answer, place: u32) -> Option<Fine> {
        self.cache.get(answer.homes[place as usize % CAPACITY], self.form(answer, place))
    }

    #[inline(always)]
    fn prefetch(&self, answer: &mut Answer, is_large: bool) {
        answer.likely = answer.replies.near_the_fewest(MOST_EXTRA_TO_LOOK_UP);
        for place in answer.likely.indices() {
            let form = self.form(answer, place);
            let home = self.cache.place(form);
            answer.homes[place as usize % CAPACITY] = home;
            self.cache.prefetch(home);
            if is_large {
                self.entries.prefetch(&self.entries.proof_key(form));
            }
        }
    }

    #[inline(always)]
    fn look_up(&self, answer: &mut Answer, is_large: bool) {
        answer.forget_costs();
        for place in answer.likely.indices() {
            let mut known = self.cached(answer, place);
            if is_large && known.is_none() {
                let key = self.entries.proof_key(self.form(answer, place));
                known = self.entries.get(&key).and_then(from_entry);
            }
            answer.set(place, known.unwrap_or(DISPROVED));
            answer.unasked ^= u64::from(known.is_some()) << place;
            answer.least = answer.least.min(known.unwrap_or(DISPROVED));
        }
    }

    #[inline(always)]
    fn ask(&self, answer: &mut Answer) {
        let mut enough = CHEAP_ENOUGH;
        for extra in 0.. {
            for place in (answer.unasked & answer.replies.near_the_fewest(extra)).indices() {
                let cost = self.guess(answer.replies.stones(place));
                answer.set(place, cost);
                answer.unasked.toggle(place);
                answer.least = answer.least.min(cost);
            }
            let is_far = extra >= MOST_EXTRA_TO_ASK && answer.least < DISPROVED;
            if answer.least <= enough || is_far || answer.unasked == 0 {
                break;
            }
            enough = (2 * enough).min(MOST);
        }
        answer.set_unasked((answer.least.max(enough) + 1).min(MOST));
    }

    /// Takes in what the search of other moves has found. A cost only rises, so that no search goes round
    /// in circles.
    #[inline(always)]
    pub fn refresh(&self, answer: &mut Answer) {
        for place in answer.likely.indices() {
            if let Some(cost) = self.cached(answer, place)
                && (cost == PROVED || cost > answer.cost(place))
            {
                answer.set(place, cost);
                answer.unasked.set(place, false);
            }
        }
    }

    /// The cost after a reply.
    #[inline(always)]
    pub fn guess(&self, stones: Stones<u64>) -> Fine {
        let cost = from_log(self.networks.log(&self.shape, stones, Width::Narrow));
        cost & !LARGE | Fine::from(cost > SMALL)
    }

    /// Keeps the cost that a search of so many nodes has made of a guess, and returns it with its mark.
    #[inline(always)]
    pub fn keep(&self, stones: Stones<u64>, guess: Fine, mut cost: Fine, nodes: u64) -> Fine {
        let form = self.canonical.form(&self.shape, stones);
        let mut is_large = guess & LARGE != 0 || nodes > (SMALL / NODE).into();
        if cost != PROVED && cost != DISPROVED {
            is_large |= cost > SMALL;
            cost = cost.next_multiple_of(2).min(MOST) | Fine::from(is_large);
        }
        self.cache.put(self.cache.place(form), form, cost);
        if is_large {
            // A proof that is made in several visits took at least about what was left before the last.
            let left = if cost == PROVED { guess / NODE } else { 0 };
            to_cost(cost).store(&self.entries, form, Claim::Loses, work(nodes.max(left.into())));
        }
        cost
    }
}
