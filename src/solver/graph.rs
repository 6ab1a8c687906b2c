//! The top of a proof as a graph: positions, the claim to be proved of each, and its cost. The graph
//! lives in the table, so transpositions, threads and checkpoints all share it.

use alloc::vec::Vec;

use super::cost::{Claim, Cost};
use super::guess::Guesser;
use crate::cpu::Cpu;
use crate::engine::prover::{Children, Prover};
use crate::engine::table::{Entries, Key};
use crate::rules::AnyBoard;
use crate::rules::bitboard::{Bits, Sealed, State, Step, Stones, with_state};

/// A first guess passes over a move that leaves more replies than another by more than this. With 1,
/// proofs on 8×8 grow by more than the guesses save.
const MOST_EXTRA_REPLIES: i32 = 2;

/// A claim about a position.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub stones: Stones<B>,
    pub claim: Claim,
    pub cost: Cost,
    /// The move that leads here from the parent.
    pub step: Step,
    /// The moves since the root.
    pub ply: u32,
}

/// One thread's view of the graph below one root.
pub struct Graph<'a, B> {
    pub root: &'a State<B>,
    pub entries: Entries<'a, B>,
    pub guesser: Guesser<'a>,
    pub prover: Prover<'a, B>,
}

impl<B: Bits> Graph<'_, B> {
    pub fn root(&mut self, claim: Claim) -> Node<B> {
        let mut root =
            Node { stones: self.root.stones, claim, cost: Cost::PROVED, step: Step(0), ply: 0 };
        root.cost = Cost::of(claim, self.children(&root).iter().map(|child| child.cost));
        root
    }

    /// Whether the table may hold a node, and the prover may take it. The root's caller wants a move
    /// and not just a result, and the stones alone don't say whether a removal comes next.
    pub fn is_plain(&self, node: &Node<B>) -> bool {
        node.ply > 1 || node.ply == 1 && !self.root.shape.empty(self.root.stones).is_empty()
    }

    /// The opposite claim after each move. Of moves that lead to images of one position, it gives one.
    pub fn children(&mut self, parent: &Node<B>) -> Vec<Node<B>> {
        let mut children = self.unpriced_children(parent);
        for child in &mut children {
            child.cost = self.price(child);
        }
        children
    }

    fn unpriced_children(&mut self, parent: &Node<B>) -> Vec<Node<B>> {
        let turn = if parent.ply.is_multiple_of(2) { self.root.turn } else { !self.root.turn };
        let state = State { stones: parent.stones, turn, ..*self.root };
        let steps =
            if self.is_plain(parent) { state.shape.jumps(state.stones) } else { state.steps() };
        let mut children = Vec::<Node<B>>::with_capacity(steps.len());
        let mut hashes = Vec::with_capacity(steps.len());
        for step in steps {
            let stones = state.after(step).stones;
            let mut child =
                Node { stones, claim: !parent.claim, step, ply: parent.ply + 1, ..*parent };
            let image = self.prover.canonical(stones);
            let is_plain = self.is_plain(&child);
            if is_plain {
                child.stones = image;
            }
            let key = self.entries.proof_key(image);
            // A large board has a thousand moves, too many to compare with each other in full.
            let is_image = |(&hash, other): (&u64, &Node<B>)| {
                hash == key.hash && self.prover.canonical(other.stones) == image
            };
            if !hashes.iter().zip(&children).any(is_image) {
                self.entries.prefetch(&key);
                hashes.push(key.hash);
                children.push(child);
            }
        }
        self.prover.meter.count(children.len() as u64);
        children
    }

    /// What the table knows, or else a first guess.
    fn price(&mut self, node: &Node<B>) -> Cost {
        let is_plain = self.is_plain(node);
        if let Some(known) = self.recall(node) {
            known
        } else if is_plain && !self.root.shape.can_jump(node.stones) {
            Cost::of(node.claim, core::iter::empty())
        } else if is_plain && node.claim == Claim::Loses {
            self.guesser.loss(&self.root.shape, node.stones)
        } else if self.prover.meter.is_stopped() {
            Cost::new(u64::MAX, u64::MAX)
        } else {
            let glance = if B::WORDS == 1 && is_plain { self.glance(node) } else { None };
            let cost = glance.unwrap_or_else(|| {
                Cost::of(node.claim, self.children(node).iter().map(|child| child.cost))
            });
            self.note(&Node { cost, ..*node }, 0);
            cost
        }
    }

    /// A first guess at a win, from the moves that leave few replies. `None` if those are known to
    /// fail, or there are too many moves.
    fn glance(&mut self, node: &Node<B>) -> Option<Cost> {
        B::run(
            Cpu::detect(),
            #[inline(always)]
            || {
                let shape = &self.root.shape;
                let (mut children, mut steps) =
                    (Children::new(shape, node.stones), shape.jumps(node.stones));
                if children.take(&mut steps).is_some() {
                    return Some(Cost::PROVED);
                } else if !steps.is_empty() {
                    return None;
                }
                let likely = children.near_the_fewest(MOST_EXTRA_REPLIES);
                self.prover.meter.count(likely.len().into());
                let likely = || {
                    let images =
                        likely.indices().map(|place| self.prover.canonical(children.stones(place)));
                    images.map(|stones| Node {
                        stones,
                        claim: Claim::Loses,
                        ply: node.ply + 1,
                        ..*node
                    })
                };
                likely().for_each(|child| self.entries.prefetch(&self.key(&child)));
                // The guess is made while the table's entry is on its way.
                let guesses = likely().map(|child| (child, self.guesser.loss(shape, child.stones)));
                let costs = guesses.map(|(child, guess)| self.recall(&child).unwrap_or(guess));
                Some(Cost::of(Claim::Wins, costs)).filter(|&cost| cost != Cost::REFUTED)
            },
        )
    }

    pub fn key(&self, node: &Node<B>) -> Key<B> {
        self.entries.proof_key(node.stones)
    }

    pub fn recall(&self, node: &Node<B>) -> Option<Cost> {
        let entry = self.entries.get(&self.key(node)).filter(|_| self.is_plain(node))?;
        match Cost::from_entry(entry) {
            (claim, cost) if claim == node.claim => Some(cost),
            (_, cost) => cost.is_settled().then_some(Cost::REFUTED),
        }
    }

    /// Takes in positions, each with a claim, its cost, and the logarithm of the nodes spent on it.
    pub fn learn(&self, facts: &mut dyn Iterator<Item = (&AnyBoard, Claim, Cost, u8)>) {
        for (position, claim, cost, work) in facts {
            let stones = self.prover.canonical(with_state!(position, |state| state.stones.cast()));
            self.entries.put(&self.entries.proof_key(stones), cost.to_entry(claim, work));
        }
    }

    /// Keeps a node's cost, which about this many nodes went into. A guess never replaces a proof.
    pub fn note(&self, node: &Node<B>, nodes: u64) {
        let key = self.key(node);
        let earlier = self.entries.get(&key);
        if self.is_plain(node) && earlier.is_none_or(|earlier| earlier.proof().is_none()) {
            let work = (nodes.max(1).ilog2() as u8).max(earlier.map_or(0, |earlier| earlier.depth));
            self.entries.put(&key, node.cost.to_entry(node.claim, work));
        }
    }
}
