//! A rough measure of a proof's size.

use crate::rules::bitboard::{
    Bits, Sealed, Shape, Stones, each_direction, inline_up_to, with_state,
};

/// About this many jumps or pairs of touching stones double a proof.
const CONTACTS_A_DOUBLING: u32 = 3;

/// Roughly the binary logarithm of the nodes in a proof. Play lasts while stones touch.
#[inline(always)]
pub fn difficulty<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> u32 {
    inline_up_to!(1, B, {
        let moves = shape.count_first_jumps(stones) + shape.count_first_jumps(stones.passed());
        let touching = |to| (shape.shift(stones.own, to) & stones.foe).len();
        (each_direction(touching).iter().sum::<u32>() + moves) / CONTACTS_A_DOUBLING
    })
}

pub fn difficulty_of(position: &impl Sealed) -> u32 {
    with_state!(position, |state| difficulty(&state.shape, state.stones))
}
