//! The iterator over a position's legal moves.

use super::bits::Bits;
use super::packed_move::MoveSet;
use super::shape::describe;
use super::state::State;
use crate::rules::{Move, Phase, Size};

/// It holds just what turns a move into a move, and skips by counting bits.
#[derive(Clone)]
pub struct Legal<B> {
    moves: MoveSet<B>,
    own: B,
    size: Size,
    stride: u32,
}

impl<B: Bits> Legal<B> {
    #[inline(always)]
    pub fn new(state: &State<B>) -> Self {
        let (own, size, stride) = (state.stones.own, state.shape.size, state.shape.stride);
        match state.shape.sweep(&state.stones) {
            // This spares a wide set being copied from call to call.
            Some(sweep) if state.phase() == Phase::Jumps => {
                let mut legal = Self { moves: MoveSet::jumps([B::EMPTY; 4]), own, size, stride };
                sweep.jumps(legal.moves.words_mut());
                legal
            }
            _ => Self { moves: state.move_set(), own, size, stride },
        }
    }
}

impl<B: Bits> Iterator for Legal<B> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.moves.next().map(|packed| describe(self.size, self.stride, &self.own, packed))
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<Move> {
        self.moves.nth(skipped).map(|packed| describe(self.size, self.stride, &self.own, packed))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.moves.size_hint()
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.len()
    }
}

impl<B: Bits> ExactSizeIterator for Legal<B> {}
