//! Evaluations that count things, and so suit any board.

use crate::rules::bits::Bits;
use crate::rules::shape::{Shape, Stones};

/// What one point of mobility is worth as a score.
pub const MOBILITY_POINT: i32 = 32;

/// The mover's stones that can jump plus their moves, less the same for the other player.
///
/// Medium and the daily game are defined by this function, so it never changes.
#[inline(always)]
pub fn mobility<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    MOBILITY_POINT * (mobility_of(shape, stones) - mobility_of(shape, stones.passed()))
}

#[inline(always)]
fn mobility_of<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    shape.movable(stones).len() as i32 + shape.jumps(stones).len() as i32
}

#[inline(always)]
pub fn general<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    mobility(shape, stones)
}
