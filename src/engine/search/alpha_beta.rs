//! Principal variation search: alpha-beta over jumps.
//!
//! Scores are for the player to move, with wins counted in plies from the root. They fail soft: one
//! at most `alpha` is an upper bound, one at least `beta` a lower bound, and any other exact. Once
//! the meter has stopped, a score means nothing and is not stored.

use super::bookmark::{Bookmark, MOST_MOVES, MOST_PLIES, Mark, Subset};
use super::choice::MAX_DEPTH;
use super::move_list::MoveList;
use super::{Settings, Window, selective};
use crate::cpu::Cpu;
use crate::engine::abdada::{Busy, Shared};
use crate::engine::evaluation::Evaluator;
use crate::engine::score::{INFINITY, MAX_ESTIMATE, PROVED, from_node, from_root};
use crate::engine::table::{Bound, Entries, Entry};
use crate::limits::Meter;
use crate::rules::bitboard::{Bits, MoveSet, PackedMove, Shape, State, Stones, inline_up_to};

/// From this depth up, a thread leaves a move that another is working on till last.
const SHARED_DEPTH: u8 = 3;

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub stones: Stones<B>,
    pub ply: u8,
    /// The score without looking ahead.
    pub static_eval: i32,
}

/// Gives an estimate in place of the evaluation's, from the stones, the ply and that estimate.
pub type CustomEval<'a> = &'a dyn Fn(Stones<&[u64]>, u8, i32) -> i32;

#[inline(never)]
fn ask<B: Bits>(custom_eval: CustomEval<'_>, stones: Stones<B>, ply: u8, estimate: i32) -> i32 {
    custom_eval(stones.words(), ply, estimate).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// One thread's search of one root.
pub struct AlphaBeta<'a, B> {
    pub shape: Shape<B>,
    pub cpu: Cpu,
    pub entries: Entries<'a, B>,
    pub evaluator: Evaluator<'a>,
    pub meter: Meter<'a>,
    pub settings: Settings<'a>,
    pub shared: Option<&'a Shared>,
    /// The longest line that a proof may follow.
    pub proof_plies: u32,
    pub custom_eval: Option<CustomEval<'a>>,
    /// Only a search that runs in slices has one.
    pub bookmark: Option<&'a mut Bookmark>,
    /// The count of nodes that ends the slice, and the one from which it may pause within the tree.
    pub(super) slice_end: u64,
    pub(super) pause_at: u64,
    /// Whether the meter has stopped only until the next slice.
    pub is_paused: bool,
    /// Where the next position is to go on from.
    pub(super) resumed: Option<Mark>,
    /// By ply, the last move that was too good for the other player to allow.
    killers: [PackedMove; MAX_DEPTH as usize + 2],
}

impl<'a, B: Bits> AlphaBeta<'a, B> {
    pub fn new(
        root: &State<B>,
        settings: Settings<'a>,
        entries: Entries<'a, B>,
        meter: Meter<'a>,
    ) -> Self {
        let cpu = Cpu::detect();
        Self {
            shape: root.shape,
            cpu,
            entries,
            evaluator: Evaluator::new(root, settings.weights, cpu, entries.eval_cache),
            meter,
            settings,
            shared: None,
            proof_plies: u32::MAX,
            custom_eval: None,
            bookmark: None,
            slice_end: u64::MAX,
            pause_at: u64::MAX,
            is_paused: false,
            resumed: None,
            killers: [PackedMove(0); _],
        }
    }

    /// The score of a node, looking `depth` plies ahead.
    #[inline(always)]
    pub fn search(&mut self, node: Node<B>, depth: u8, window: Window) -> i32 {
        inline_up_to!(1, B, {
            if depth == 0 || node.static_eval <= -PROVED {
                return node.static_eval;
            }
            if self.settings.selective && selective::is_futile(node.static_eval, depth, window) {
                return node.static_eval;
            }
            if depth == 1 {
                self.frontier_node(node, window.beta)
            } else {
                self.interior_node(node, depth, window)
            }
        })
    }

    /// The mover's score at a ply, without looking ahead.
    #[inline(always)]
    pub fn static_eval(&self, stones: Stones<B>, ply: u8) -> i32 {
        let mut score = self.evaluator.score(&self.shape, stones);
        if let Some(custom_eval) = self.custom_eval.filter(|_| score > -PROVED) {
            score = ask(custom_eval, stones, ply, score);
        }
        match self.entries.corrections {
            Some(corrections) if B::WORDS == 1 && score > -PROVED => {
                score + corrections.of(stones.cast())
            }
            _ => from_root(score, ply),
        }
    }

    #[inline(always)]
    fn static_eval_after(&self, node: &Node<B>, packed: PackedMove) -> i32 {
        self.static_eval(self.shape.after(node.stones, packed), node.ply + 1)
    }

    /// Starts to fetch the estimates after some moves, which else would each be waited for in turn.
    #[inline(always)]
    fn prefetch_evals(&self, node: &Node<B>, moves: MoveSet<B>) {
        if let (1, Evaluator::Network(_, eval_cache)) = (B::WORDS, &self.evaluator) {
            for packed in moves {
                eval_cache.prefetch(self.shape.after(node.stones, packed));
            }
        }
    }

    /// Corrects later guesses, if a result shows this node's to be wrong.
    #[inline(always)]
    fn learn(&self, node: &Node<B>, result: Entry) {
        if let Some(corrections) = self.entries.corrections.filter(|_| B::WORDS == 1) {
            let guess = self.static_eval(node.stones, node.ply);
            let error = result.refine(guess) - guess;
            if error != 0 {
                corrections.learn(node.stones.cast(), error, result.depth);
            }
        }
    }

    /// One ply from the leaves, the table and sorting cost more than they save.
    fn frontier_node(&mut self, node: Node<B>, beta: i32) -> i32 {
        B::run(
            self.cpu,
            #[inline(always)]
            || {
                let mut moves = self.shape.jumps(node.stones);
                self.prefetch_evals(&node, moves);
                let killer = self.killers[usize::from(node.ply)];
                let mut next = moves.remove(killer).or_else(|| moves.next());
                let (mut best, mut nodes) = (-INFINITY, 0);
                while let Some(packed) = next {
                    nodes += 1;
                    best = best.max(-self.static_eval_after(&node, packed));
                    if best >= beta {
                        self.killers[usize::from(node.ply)] = packed;
                        break;
                    }
                    next = moves.next();
                }
                self.meter.count(nodes);
                let bound = if best >= beta { Bound::Lower } else { Bound::Exact };
                self.learn(&node, Entry { score: best, bound, depth: 1, best: None });
                best
            },
        )
    }

    pub(super) fn interior_node(&mut self, node: Node<B>, depth: u8, window: Window) -> i32 {
        if self.meter.is_stopped() {
            return 0;
        }
        B::run(
            self.cpu,
            #[inline(always)]
            || {
                let key = self.entries.key(node.stones);
                let known = self.entries.get(&key);
                if let Some(score) =
                    known.and_then(|entry| self.reuse(entry, node.ply, depth, window))
                {
                    return score;
                }
                let first = known.and_then(|entry| entry.best);
                // Two plies from the leaves, a killer often saves sorting the moves. A selective
                // search needs their order all the same, to know which moves to reduce.
                let killer = (!self.settings.selective && depth == 2)
                    .then_some(self.killers[usize::from(node.ply)]);
                let (mut score, best) = self.try_moves(&node, first.or(killer), depth, window);
                if self.meter.is_stopped() {
                    return score;
                }
                if self.settings.selective {
                    score = selective::tempered(score, window.beta);
                }
                let (bound, best) = match score {
                    _ if score <= window.alpha => (Bound::Upper, first),
                    _ if score >= window.beta => (Bound::Lower, best),
                    _ => (Bound::Exact, best),
                };
                if let (Some(_), Bound::Lower, Some(packed)) = (killer, bound, best) {
                    self.killers[usize::from(node.ply)] = packed;
                }
                let entry = Entry { score: from_node(score, node.ply), bound, depth, best };
                self.entries.put(&key, entry);
                self.learn(&node, entry);
                score
            },
        )
    }

    /// The score, if an entry answers the question.
    #[inline(always)]
    fn reuse(&self, entry: Entry, ply: u8, depth: u8, window: Window) -> Option<i32> {
        // Multiple jumps let a position arise at two plies. So an exhaustive search ignores even a
        // deeper entry, or its result would depend on what the table happened to hold.
        let applies = match self.settings.selective {
            true => entry.depth >= depth || entry.proof().is_some(),
            false => entry.depth == depth,
        };
        let score = from_root(entry.score, ply);
        let decides = match entry.bound {
            Bound::Lower => score >= window.beta,
            Bound::Upper => score <= window.alpha,
            Bound::Exact => true,
        };
        (applies && decides).then_some(score)
    }

    /// The best score and move: `first` is tried first, then the rest by their evaluation.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<B>,
        mut first: Option<PackedMove>,
        depth: u8,
        window: Window,
    ) -> (i32, Option<PackedMove>) {
        let mut moves = self.shape.jumps(node.stones);
        let (mut best, mut tried) = ((-INFINITY, None), 0);
        self.check_room(&moves);
        if let Some(mark) = &self.resumed {
            (moves, first) = (mark.waiting.move_set(moves), Some(mark.packed));
            (best, tried) = ((mark.best_score.into(), mark.best), mark.tried.into());
            self.resumed = None;
        }
        let mut batch = moves.none();
        match first.and_then(|packed| moves.remove(packed)) {
            Some(packed) => batch.toggle(packed),
            None => core::mem::swap(&mut batch, &mut moves),
        }
        let shared = self.shared.filter(|_| depth >= SHARED_DEPTH);
        let (mut deferred, mut may_defer) = (moves.none(), true);
        while !batch.is_empty() {
            let list = self.rank(node, &mut batch, depth, window.alpha.max(best.0));
            for (packed, static_eval) in list.iter() {
                let stones = self.shape.after(node.stones, packed);
                let child = Node { stones, ply: node.ply + 1, static_eval };
                let narrowed = Window { alpha: window.alpha.max(best.0), ..window };
                let hash = || self.entries.key(stones).hash;
                let Some(busy) = Busy::unless_deferred(shared, may_defer && tried > 0, hash) else {
                    deferred.toggle(packed);
                    continue;
                };
                let score = if self.pauses(node.ply) {
                    0
                } else {
                    self.pvs(child, tried, depth - 1, narrowed)
                };
                busy.clear();
                if self.meter.is_stopped() {
                    if self.is_paused {
                        let mark = Mark::new(packed, depth, window).after(tried, best);
                        self.leave_among(node, mark, &list, batch.union(moves));
                    }
                    return best;
                }
                tried += 1;
                if score > best.0 {
                    best = (score, Some(packed));
                }
                if score >= window.beta {
                    return best;
                }
            }
            if batch.is_empty() {
                core::mem::swap(&mut batch, &mut moves);
            }
            if batch.is_empty() && core::mem::take(&mut may_defer) {
                batch = deferred;
            }
        }
        best
    }

    /// Takes the likeliest moves out of a set, each with the guess for the position after it.
    #[inline(always)]
    fn rank(&mut self, node: &Node<B>, moves: &mut MoveSet<B>, depth: u8, alpha: i32) -> MoveList {
        inline_up_to!(1, B, {
            // The table is asked only about children that may be searched.
            let limit = match self.settings.selective {
                _ if depth <= 2 => -INFINITY,
                true => selective::hopeless(depth, alpha),
                false => INFINITY,
            };
            self.prefetch_evals(node, *moves);
            let mut list = MoveList::take(
                moves,
                #[inline(always)]
                |packed| {
                    let child = self.shape.after(node.stones, packed);
                    let guess = self.static_eval(child, node.ply + 1);
                    if guess < limit {
                        self.entries.prefetch(&self.entries.key(child));
                    }
                    guess
                },
            );
            self.meter.count(list.len() as u64);
            if self.settings.selective && depth > 2 {
                // Jumps commute, so the table often knows better than the evaluation.
                list.rerank(
                    limit,
                    #[inline(always)]
                    |packed, guess| {
                        let key = self.entries.key(self.shape.after(node.stones, packed));
                        self.entries.get(&key).map_or(guess, |entry| entry.refine(guess))
                    },
                );
            }
            list
        })
    }

    /// The parent's score for a child. All but the first are expected to be no better, and showing
    /// that takes only a null window and, in a selective search, less depth.
    #[inline(always)]
    pub fn pvs(&mut self, child: Node<B>, tried: u32, depth: u8, window: Window) -> i32 {
        inline_up_to!(1, B, {
            if tried > 0 {
                let null = Window::above(window.alpha).flipped();
                if self.settings.selective {
                    let reduced = selective::reduced(depth, tried, -child.static_eval, window);
                    if reduced < depth {
                        let score = -self.search(child, reduced, null);
                        if score <= window.alpha {
                            return score;
                        }
                    }
                }
                let score = -self.search(child, depth, null);
                if score <= window.alpha || score >= window.beta {
                    return score;
                }
            }
            -self.search(child, depth, window.flipped())
        })
    }

    /// Pauses before a move at a ply, if the slice is over. Says whether it did.
    #[inline(always)]
    pub(super) fn pauses(&mut self, ply: u8) -> bool {
        self.meter.nodes() >= self.pause_at && self.pause(ply)
    }

    #[cold]
    pub(super) fn pause(&mut self, ply: u8) -> bool {
        if ply < MOST_PLIES && !self.meter.is_stopped() {
            self.is_paused = true;
            self.meter.stop();
        }
        self.is_paused
    }

    /// Calls off any pause within the tree, if a mark couldn't hold these moves.
    #[inline(always)]
    pub(super) fn check_room(&mut self, moves: &MoveSet<B>) {
        if B::WORDS > 1 && self.pause_at < u64::MAX && moves.len() > MOST_MOVES {
            self.pause_at = u64::MAX;
        }
    }

    /// Leaves a mark, for which the rest of a list and some other moves are waiting.
    #[cold]
    fn leave_among(&mut self, node: &Node<B>, mut mark: Mark, list: &MoveList, others: MoveSet<B>) {
        mark.waiting = Subset::of(self.shape.jumps(node.stones), list.rest(mark.packed, others));
        self.leave(mark);
    }

    /// Leaves a mark on the path, if the search is paused.
    pub(super) fn leave(&mut self, mark: Mark) {
        if let Some(bookmark) = self.bookmark.as_mut().filter(|_| self.is_paused) {
            bookmark.push(mark);
        }
    }
}
