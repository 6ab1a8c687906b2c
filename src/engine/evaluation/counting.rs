//! Evaluations that count things, and so suit any board.

use crate::rules::bitboard::{Bits, Shape, Stones};

/// What one point of mobility is worth as a score.
pub const MOBILITY_POINT: i32 = 32;

/// The mover's stones that can jump plus their moves, less the same for the other player.
///
/// Medium and the daily game are defined by this function, so it never changes.
#[inline(always)]
pub fn mobility<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    let all = !B::EMPTY;
    MOBILITY_POINT * (shape.mobility(stones, &all) - shape.mobility(stones.passed(), &all))
}

/// The same, for a mover who has a stone, where stones keep to their colour of cell.
///
/// Any two stones that touch are then enemies, and a jump lands on the colour that it left. So one
/// pass finds both players' jumps, and the colours tell them apart.
#[inline(always)]
pub fn mobility_by_colour<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    let lead = shape.mobility(Stones { own: stones.all(), foe: stones.all() }, &shape.even);
    MOBILITY_POINT * if stones.mover_is_on(shape.even) { lead } else { -lead }
}

/// For where the network doesn't apply: much like mobility, but a stone that touches an enemy
/// counts against its player, as it is a move in waiting for the other.
#[inline(always)]
pub fn general<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    MOBILITY_POINT / 2 * (general_of(shape, stones) - general_of(shape, stones.passed()))
}

#[inline(always)]
fn general_of<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> i32 {
    2 * shape.first_mobility(stones) as i32 - (stones.own & shape.beside(stones.foe)).len() as i32
}
