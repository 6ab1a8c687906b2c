//! Near the end of a game, a proof settles what the search can only estimate.

use super::bookmark::Iteration;
use super::{AlphaBeta, Choice};
use crate::engine::prover::{Prover, difficulty};
use crate::engine::score::WIN;
use crate::limits::Meter;
use crate::rules::Phase;
use crate::rules::bitboard::{Bits, MoveSet, State};

/// A proof is tried though it looks this many doublings too large, for the table keeps a failure's work.
const HOPE: u32 = 2;
/// The more lopsided a position is, the smaller its proof: by about half for this much of a score.
const SCORE_A_HALVING: u32 = 160;
/// About how many of the search's nodes take as long as one of the prover's.
const PROOF_NODE_COST: u64 = 3;
/// A slice gives the prover at least enough to reach the end of a line.
const FEWEST_NODES: u64 = 32;

impl<B: Bits> AlphaBeta<'_, B> {
    /// Tries to prove who wins after some moves, if that seems possible within half as many nodes as
    /// the depth took.
    #[inline(never)]
    pub(super) fn try_proof(
        &mut self,
        root: &State<B>,
        mut moves: MoveSet<B>,
        choice: &mut Choice,
        iteration: &mut Iteration,
    ) {
        // A lopsided position's depths cost next to nothing, and would run out with no proof.
        let share = ((self.meter.nodes() - iteration.began) / 2).max(1 << (choice.depth / 2));
        let nodes = iteration.proof_nodes.unwrap_or(share);
        let is_open = !choice.is_proved() && root.phase() == Phase::Jumps;
        let reach = (nodes + 1).ilog2() + HOPE + choice.score.unsigned_abs() / SCORE_A_HALVING;
        if !is_open
            || iteration.proof_nodes.is_none() && difficulty(&root.shape, root.stones) > reach
        {
            return;
        }
        // A proof has no marks: in the next slice, it goes on from what the table holds.
        let room =
            (self.slice_end.saturating_sub(self.meter.nodes()) / PROOF_NODE_COST).max(FEWEST_NODES);
        let meter = Meter::new(self.meter.rest(nodes.min(room)));
        let mut prover = Prover::new(root, self.settings.weights, self.entries, meter);
        prover.shared = self.shared;
        prover.most_plies = prover.most_plies.min(self.proof_plies);
        moves.remove(choice.packed);
        let found = match prover.winning_move(root, moves.only(choice.packed)) {
            Ok(None) => prover.winning_move(root, moves),
            found => found,
        };
        let used = prover.meter.nodes();
        self.meter.count(used);
        if self.bookmark.is_some() {
            self.slice_end = self.slice_end.saturating_sub((PROOF_NODE_COST - 1) * used);
        }
        // A proof doesn't count plies, but each takes a stone, and the winner has one left.
        let (own, foe) = (root.stones.own.len() as i32, root.stones.foe.len() as i32);
        match found {
            Ok(Some(packed)) => {
                (choice.packed, choice.score) = (packed, WIN - (2 * own.min(foe) - 1))
            }
            Ok(None) => choice.score = 2 * own.min(foe - 1) - WIN,
            Err(_) if (room..nodes).contains(&used) && self.pause(0) => {
                iteration.proof_nodes = Some(nodes - used)
            }
            Err(_) => {}
        }
    }
}
