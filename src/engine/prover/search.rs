//! The depth-first search, with its move ordering.

use super::canonical::Canonical;
use super::children::Children;
use super::finding::Finding;
use crate::cpu::Cpu;
use crate::engine::abdada::{Busy, Shared};
use crate::engine::evaluation::network::{self, Network, Weights};
use crate::engine::table::{Entries, Entry, Key, Purpose};
use crate::limits::Meter;
use crate::rules::Phase;
use crate::rules::bitboard::{Bits, MoveSet, PackedMove, Shape, State, Stones, inline_up_to};
use crate::rules::zobrist::split_mix;

/// What a table holds while it serves proofs alone.
pub const PURPOSE: Purpose = Purpose { is_trained: true, is_selective: true, is_corrected: false };

/// The network gives no position this cheap unless its mover all but surely loses.
const SURELY_LOST: i32 = -350;

/// The network is asked first about the moves that leave the fewest replies, then about those that
/// leave one more, and so on up to this many more.
const MOST_EXTRA_REPLIES: i32 = 3;
/// It isn't asked further once some move looks this cheap, with more for each extra reply, since asking
/// would take longer than it could save. These halve its work on proofs from 8×8, for 3 % more nodes.
const CHEAP_ENOUGH: i32 = -950;
const CHEAP_ENOUGH_A_REPLY: i32 = 170;
/// A move that it wasn't asked about costs about this.
const UNASKED: i32 = 8000;

/// Without the network, a reply counts for this much, and a stone left to move for this much less.
const PLAIN_REPLY_COST: i32 = 8;
const PLAIN_STONE_GAIN: i32 = 3;

/// A seed adds less than this to a cost, with the network and without.
const NOISE: u64 = 64;
const PLAIN_NOISE: u64 = PLAIN_REPLY_COST as u64;

/// For this many plies, a thread leaves a move that another is working on till last, at this cost.
const SHARED_PLIES: u32 = 8;
const DEFERRED: i32 = 4 * UNASKED;

/// Only on the widest bitboards can a game outlast a thread's usual stack, which holds this many.
const MOST_WIDE_PLIES: u32 = 100;

/// A search ended with no result: it reached a limit, or the play is too long for the stack.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

/// A move that wins, or `None` if those that were tried all lose.
type Found = Result<Option<PackedMove>, Interrupted>;

/// One thread's proof search, for positions that follow from one root.
pub struct Prover<'a, B> {
    shape: Shape<B>,
    cpu: Cpu,
    entries: Entries<'a, B>,
    canonical: Canonical,
    /// Whether stones keep to their colour of cell, which the bounds rely on.
    is_chequered: bool,
    ordering: Option<Network<'a>>,
    plies: u32,
    /// It gives up on a longer line, to stay within the stack.
    pub most_plies: u32,
    pub meter: Meter<'a>,
    /// The meter's count at which it gives up, though the meter goes on.
    last_node: u64,
    /// Unless it is 0, it shuffles moves that look about as good.
    pub seed: u64,
    pub shared: Option<&'a Shared>,
}

impl<'a, B: Bits> Prover<'a, B> {
    pub fn new(
        root: &State<B>,
        ordering: Option<&'a Weights>,
        entries: Entries<'a, B>,
        meter: Meter<'a>,
    ) -> Self {
        let cpu = Cpu::detect();
        Self {
            shape: root.shape,
            cpu,
            entries,
            canonical: Canonical::of(root),
            is_chequered: root.own_colour().is_some(),
            // Beyond 8×8 the network is too slow to order every move.
            ordering: ordering
                .filter(|_| network::is_quick(root))
                .map(|weights| Network::new(&weights.0, cpu, root.shape.size)),
            plies: 0,
            most_plies: if B::WORDS <= 6 { u32::MAX } else { MOST_WIDE_PLIES },
            meter,
            last_node: u64::MAX,
            seed: 0,
            shared: None,
        }
    }

    /// Tries every move of a position.
    pub fn finding(&mut self, root: &State<B>) -> Finding {
        match self.winning_move(root, root.move_set()) {
            Ok(Some(packed)) => Finding::Win(root.describe(packed)),
            Ok(None) => Finding::Loss,
            Err(_) => Finding::Unknown,
        }
    }

    /// Tries some legal moves.
    pub fn winning_move(&mut self, state: &State<B>, moves: MoveSet<B>) -> Found {
        if state.phase() != Phase::FirstRemoval {
            return self.first_win(state.stones, moves);
        }
        for packed in moves {
            let next = state.after(packed);
            if self.winning_move(&next, next.move_set())?.is_none() {
                return Ok(Some(packed));
            }
        }
        Ok(None)
    }

    /// Whether the mover wins, if that takes at most so many nodes. They must have a jump, and be
    /// `ply` moves from the root.
    #[cfg(feature = "alloc")]
    pub fn mover_wins(
        &mut self,
        stones: Stones<B>,
        ply: u32,
        nodes: u64,
    ) -> Result<bool, Interrupted> {
        (self.plies, self.last_node) = (ply, self.meter.nodes().saturating_add(nodes));
        let wins = self.wins(stones, UNASKED);
        (self.plies, self.last_node) = (0, u64::MAX);
        wins
    }

    /// The symmetric position under which the table keeps it.
    #[inline(always)]
    pub fn canonical(&self, stones: Stones<B>) -> Stones<B> {
        self.canonical.form(&self.shape, stones)
    }

    #[inline(always)]
    fn key(&self, stones: Stones<B>) -> Key<B> {
        inline_up_to!(1, B, self.entries.proof_key(self.canonical(stones)))
    }

    #[inline(always)]
    fn sharing(&self) -> Option<&'a Shared> {
        self.shared.filter(|_| self.plies <= SHARED_PLIES)
    }

    #[inline(always)]
    fn recall(&self, stones: Stones<B>) -> Option<bool> {
        self.entries.get(&self.key(stones))?.proof()
    }

    fn first_win(&mut self, stones: Stones<B>, mut moves: MoveSet<B>) -> Found {
        let shape = self.shape;
        while !moves.is_empty() {
            let mut children = Children::new(&shape, stones);
            let found = match children.take(&mut moves) {
                None => self.try_children(&mut children)?,
                blocking => blocking,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Whether the mover wins. They must have a jump. `cost` is the position's in its parent's order.
    fn wins(&mut self, stones: Stones<B>, cost: i32) -> Result<bool, Interrupted> {
        B::run(
            self.cpu,
            #[inline(always)]
            || {
                let began = self.meter.nodes();
                self.meter.count(1);
                if self.meter.is_stopped()
                    || began >= self.last_node
                    || self.plies >= self.most_plies
                {
                    return Err(Interrupted);
                }
                let key = self.key(stones);
                self.entries.prefetch(&key);
                let (shape, mut moves) = (self.shape, self.shape.jumps(stones));
                let mut children = Children::new(&shape, stones);
                // Where the mover surely loses, every move will be tried, in whatever order.
                let is_in_doubt = cost > SURELY_LOST || self.sharing().is_some();
                if is_in_doubt && self.wins_at_once(&mut children, &mut moves) {
                    return Ok(true);
                }
                if let Some(known) = self.entries.get(&key).and_then(|entry| entry.proof()) {
                    return Ok(known);
                }
                self.plies += 1;
                let found = match is_in_doubt {
                    true => match self.try_children(&mut children) {
                        Ok(None) if !moves.is_empty() => self.first_win(stones, moves),
                        found => found,
                    },
                    false => self.try_unranked(stones, moves),
                };
                self.plies -= 1;
                let wins = found?.is_some();
                let work = (self.meter.nodes() - began).ilog2() as u8;
                self.entries.put(&key, Entry::proved(wins, work));
                Ok(wins)
            },
        )
    }

    /// Takes some moves as children, and says whether one of them needs no search to win.
    #[inline(always)]
    fn wins_at_once(&self, children: &mut Children<'_, B>, moves: &mut MoveSet<B>) -> bool {
        if children.take(moves).is_some() {
            return true;
        }
        for place in children.places().indices() {
            self.entries.prefetch(&self.key(children.stones(place)));
        }
        self.is_chequered && children.any_outlasts()
    }

    /// The first move that wins.
    #[inline(always)]
    fn try_unranked(&mut self, stones: Stones<B>, moves: MoveSet<B>) -> Found {
        inline_up_to!(1, B, {
            for packed in moves {
                let child = self.shape.after(stones, packed);
                if !self.shape.can_jump(child) || !self.wins(child, UNASKED)? {
                    return Ok(Some(packed));
                }
            }
            Ok(None)
        })
    }

    /// The move to a child that its mover loses. It tries the cheapest proof first.
    #[inline(always)]
    fn try_children(&mut self, children: &mut Children<'_, B>) -> Found {
        inline_up_to!(1, B, {
            let mut open = children.places();
            for place in open.indices() {
                match self.recall(children.stones(place)) {
                    Some(false) => return Ok(Some(children.packed(place))),
                    Some(true) => open.toggle(place),
                    None => {}
                }
            }
            match &self.ordering {
                Some(network) if B::WORDS == 1 && open.len() > 1 => {
                    self.rank_by(network, children, open)
                }
                _ => self.rank_plainly(children, open),
            }
            let mut is_eldest = true;
            while let Some((place, cost)) = children.dequeue() {
                let can_wait = !core::mem::take(&mut is_eldest) && cost != DEFERRED;
                let hash = || self.key(children.stones(place)).hash;
                let Some(busy) = Busy::unless_deferred(self.sharing(), can_wait, hash) else {
                    children.enqueue(place, DEFERRED);
                    continue;
                };
                let wins = self.wins(children.stones(place), cost);
                busy.clear();
                if !wins? {
                    return Ok(Some(children.packed(place)));
                }
            }
            Ok(None)
        })
    }

    #[inline(always)]
    fn rank_by(&self, network: &Network<'_>, children: &mut Children<'_, B>, mut open: u64) {
        let mut least = i32::MAX;
        for extra in 0..=MOST_EXTRA_REPLIES {
            if least <= CHEAP_ENOUGH + CHEAP_ENOUGH_A_REPLY * extra {
                break;
            }
            for place in (open & children.near_the_fewest(extra)).indices() {
                let stones = children.stones(place);
                let cost = network.evaluate(&self.shape, stones) + self.noise(stones, NOISE);
                children.enqueue(place, cost);
                open.toggle(place);
                least = least.min(cost);
            }
        }
        for place in open.indices() {
            children.enqueue(place, UNASKED + children.replies(place));
        }
    }

    #[inline(always)]
    fn rank_plainly(&self, children: &mut Children<'_, B>, open: u64) {
        for place in open.indices() {
            let stones = children.stones(place);
            let left = self.shape.movable(stones.passed()).len() as i32;
            let cost =
                UNASKED + PLAIN_REPLY_COST * children.replies(place) - PLAIN_STONE_GAIN * left;
            children.enqueue(place, cost + self.noise(stones, PLAIN_NOISE));
        }
    }

    #[inline(always)]
    fn noise(&self, stones: Stones<B>, most: u64) -> i32 {
        match self.seed {
            0 => 0,
            seed => (split_mix(seed ^ self.entries.key(stones).hash) % most) as i32,
        }
    }
}
