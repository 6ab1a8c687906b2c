//! Ends a proof early: moves that can never be spoiled, against a ceiling on the other player's.
//!
//! It needs each player's stones to keep to their own colour of cell, so that neither can take a
//! cell on which the other would land.

use crate::rules::bitboard::{
    Bits, Direction, MoveSet, PackedMove, Shape, Stones, each_direction, inline_up_to,
};

/// A mover with more single jumps is too seldom outlasted to be worth the trial.
pub const FEW_JUMPS: u32 = 3;

/// The positions that are tried at once.
#[cfg(feature = "alloc")]
pub const LANES: usize = 16;

/// A higher ceiling is too seldom matched to be worth the trial.
const HIGHEST_CEILING: u32 = 4;

/// All that the mover could do if the other player's stones stood still. It lets a stone be in all
/// its possible places at once, so it holds at least what can really happen.
#[derive(Clone, Copy, PartialEq)]
struct Scope<B> {
    /// Where the mover's stones might stand.
    stands: B,
    /// The cells that might be empty.
    vacant: B,
    /// The stones that might be captured. Every move takes one, so their number is the ceiling.
    prey: B,
}

/// Whether the mover surely loses, since the other player has a jump in hand for every move that
/// the mover could ever make. `false` says nothing.
#[inline(always)]
pub fn mover_is_outlasted<B: Bits>(shape: &Shape<B>, stones: Stones<B>) -> bool {
    is_outlasted_despite(shape, stones, 0)
}

/// The same if the mover also has `spare` free moves, or the other player has `-spare`.
#[inline(always)]
pub fn is_outlasted_despite<B: Bits>(shape: &Shape<B>, stones: Stones<B>, spare: i32) -> bool {
    inline_up_to!(1, B, {
        // On one row the shifts north and south mean nothing, and this search is short anyway.
        if shape.size.height() == 1 {
            return false;
        }
        let highest = HIGHEST_CEILING + spare.min(0).unsigned_abs();
        let Some(mut scope) = scope(shape, stones, highest) else { return false };
        let (mut waiting, mut empty) = (stones.foe, shape.empty(stones));
        for _ in 0..scope.prey.len() as i32 + spare {
            let Some([origin, captured, landing]) = quiet_jump(shape, &scope, waiting, empty)
            else {
                return false;
            };
            (waiting, empty) = (waiting ^ origin ^ landing, empty ^ origin ^ landing);
            (scope.stands, scope.vacant) = (scope.stands ^ captured, scope.vacant | captured);
        }
        true
    })
}

/// [`mover_is_outlasted`] for the first `len` of several positions, as a set. Each has a jump, and the board
/// more than one row. No step has a branch, so that the compiler can take it in all lanes at once.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn outlasted_lanes(shape: &Shape<u64>, stones: Stones<&[u64; LANES]>, len: usize) -> u64 {
    let (mut stands, mut waiting, mut prey) = (*stones.own, *stones.foe, [0; LANES]);
    let [mut empty, mut alive] = [[0; LANES]; 2];
    for lane in 0..LANES {
        empty[lane] = shape.open & !(stands[lane] | waiting[lane]);
        alive[lane] = u64::from(lane < len) << lane;
    }
    let (mut vacant, mut changing) = (empty, 1);
    while changing != 0 {
        changing = 0;
        for lane in 0..LANES {
            let scope = Scope { stands: stands[lane], vacant: vacant[lane], prey: prey[lane] };
            let before = widened(shape, scope, waiting[lane]);
            let after = widened(shape, before, waiting[lane]);
            alive[lane] = if after.prey.len() > HIGHEST_CEILING { 0 } else { alive[lane] };
            let change = (after.stands ^ before.stands)
                | (after.vacant ^ before.vacant)
                | (after.prey ^ before.prey);
            changing |= if change == 0 { 0 } else { alive[lane] };
            (stands[lane], vacant[lane], prey[lane]) = (after.stands, after.vacant, after.prey);
        }
    }
    let (mut unmatched, mut outlasted, mut open) = (prey, 0, 1);
    while open != 0 {
        open = 0;
        for lane in 0..LANES {
            let scope = Scope { stands: stands[lane], vacant: vacant[lane], prey: prey[lane] };
            let landings = quiet_landings(shape, &scope, waiting[lane], empty[lane]);
            let (mut moved, mut captured) = (0, 0);
            for to in [Direction::South, Direction::North, Direction::West, Direction::East] {
                let landing = landings[to as usize] & landings[to as usize].wrapping_neg();
                let over = shape.shift(landing, to.opposite());
                moved =
                    if landing == 0 { moved } else { landing | shape.shift(over, to.opposite()) };
                captured = if landing == 0 { captured } else { over };
            }
            (waiting[lane], empty[lane]) = (waiting[lane] ^ moved, empty[lane] ^ moved);
            (stands[lane], vacant[lane]) = (scope.stands ^ captured, scope.vacant | captured);
            unmatched[lane] &= unmatched[lane].wrapping_sub(1);
            let is_matched = if captured == 0 { 0 } else { alive[lane] };
            alive[lane] = if unmatched[lane] == 0 { 0 } else { is_matched };
            (outlasted, open) = (outlasted | is_matched ^ alive[lane], open | alive[lane]);
        }
    }
    outlasted
}

/// How many jumps in a row one of the mover's stones can surely make, starting with a single jump,
/// whatever the other player does before each. The true number may be greater.
pub fn safe_jumps<B: Bits>(shape: &Shape<B>, stones: Stones<B>, jump: PackedMove) -> u8 {
    let theirs = Scope { stands: stones.foe, vacant: shape.empty(stones), prey: B::EMPTY };
    safe_jumps_within(shape, theirs, stones, jump)
}

#[inline(never)]
fn safe_jumps_within<B: Bits>(
    shape: &Shape<B>,
    theirs: Scope<B>,
    stones: Stones<B>,
    jump: PackedMove,
) -> u8 {
    let Some(mut theirs) = widen(shape, theirs, stones.own, u32::MAX) else { return 0 };
    let (mut captured, mut landing) = (B::EMPTY, B::EMPTY);
    let origin = shape.walk_back(stones.own, jump, |index| captured.toggle(index));
    if theirs.prey.has(origin) || !(theirs.vacant & captured).is_empty() {
        return 0;
    }
    (theirs.stands, theirs.vacant) = (theirs.stands ^ captured, theirs.vacant | captured);
    landing.toggle(jump.index());
    let after = shape.after(stones, jump).passed();
    // Only the first way on is followed, which keeps the work in proportion to the length.
    let mut further = MoveSet::jumps(shape.next_landings(after, [landing; 4]))
        .map(|next| safe_jumps_within(shape, theirs, after, next));
    further.find(|&jumps| jumps > 0).unwrap_or(0).saturating_add(1)
}

#[inline(always)]
fn scope<B: Bits>(shape: &Shape<B>, stones: Stones<B>, highest: u32) -> Option<Scope<B>> {
    let scope = Scope { stands: stones.own, vacant: shape.empty(stones), prey: B::EMPTY };
    widen(shape, scope, stones.foe, highest)
}

/// Adds all that can follow, given the stones that stand still.
#[inline(always)]
fn widen<B: Bits>(
    shape: &Shape<B>,
    mut scope: Scope<B>,
    still: B,
    highest: u32,
) -> Option<Scope<B>> {
    loop {
        let before = scope;
        scope = widened(shape, scope, still);
        if scope.prey.len() > highest {
            return None;
        }
        if scope == before {
            return Some(scope);
        }
    }
}

/// Adds the jumps in each direction in turn.
#[inline(always)]
fn widened<B: Bits>(shape: &Shape<B>, mut scope: Scope<B>, still: B) -> Scope<B> {
    each_direction(
        #[inline(always)]
        |to| {
            let prey = still & jumpable(shape, &scope, to);
            scope.prey = scope.prey | prey;
            scope.stands = scope.stands | shape.shift(prey, to);
            scope.vacant = scope.vacant | shape.shift(prey, to.opposite());
        },
    );
    scope
}

/// The cells where a stone might be jumped in a direction.
#[inline(always)]
fn jumpable<B: Bits>(shape: &Shape<B>, scope: &Scope<B>, to: Direction) -> B {
    shape.shift(scope.stands, to) & shape.shift(scope.vacant, to.opposite())
}

/// By direction, the landings of the waiting player's jumps that are there whatever the mover does, and
/// leave the scope as it was:
///
/// ```text
///   1
///   o 2        o isn't prey, and x can't leave. The mover can't then jump into x's cell
/// o x . 3      from 1, or jump the landed stone from 2 or 3, nor from the mirrored places.
/// ```
#[inline(always)]
fn quiet_landings<B: Bits>(shape: &Shape<B>, scope: &Scope<B>, waiting: B, empty: B) -> [B; 4] {
    let entered = each_direction(|to| shape.shift(shape.shift(scope.stands, to) & waiting, to));
    let exposed = each_direction(|to| jumpable(shape, scope, to));
    let (safe, fixed) = (waiting & !scope.prey, scope.stands & !scope.vacant);
    each_direction(
        #[inline(always)]
        |to| {
            let across = |cells: [B; 4]| cells[to as usize ^ 2] | cells[to as usize ^ 3];
            let over = shape.shift(safe, to) & fixed & !across(entered);
            shape.shift(over, to)
                & empty
                & !across(exposed)
                & !shape.shift(scope.stands, to.opposite())
        },
    )
}

/// The origin, captured cell and landing of the first such jump.
#[inline(always)]
fn quiet_jump<B: Bits>(shape: &Shape<B>, scope: &Scope<B>, waiting: B, empty: B) -> Option<[B; 3]> {
    let packed = MoveSet::jumps(quiet_landings(shape, scope, waiting, empty)).next()?;
    let mut cells = [B::EMPTY; 3];
    let origin = shape.walk_back(waiting, packed, |captured| cells[1].toggle(captured));
    cells[0].toggle(origin);
    cells[2].toggle(packed.index());
    Some(cells)
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::rules::zobrist::split_mix;

    #[test]
    fn lanes_find_what_one_position_at_a_time_does() {
        let (mut random, mut found) = ((0..).map(split_mix), 0);
        for (round, (width, height)) in
            (0..600).zip([(8, 8), (5, 7), (21, 3), (4, 16)].iter().cycle())
        {
            let shape = Shape::<u64>::new(Size::new(*width, *height).unwrap());
            // A random game, until the mover has just a few jumps.
            let mut position = || {
                let all = shape.open & (random.next().unwrap() | random.next().unwrap());
                let mut stones = Stones { own: all & shape.even, foe: all & !shape.even };
                while shape.count_first_jumps(stones) > FEW_JUMPS {
                    let mut jumps = shape.jumps(stones);
                    let number = random.next().unwrap() as usize % jumps.len();
                    stones = shape.after(stones, jumps.nth(number).unwrap());
                }
                stones
            };
            let mut open =
                core::iter::repeat_with(&mut position).filter(|&stones| shape.can_jump(stones));
            let positions = [(); LANES].map(|()| open.next().unwrap());
            let (own, foe) = (positions.map(|each| each.own), positions.map(|each| each.foe));
            let len = 1 + round % LANES;
            let expected = (0..len).filter(|&lane| mover_is_outlasted(&shape, positions[lane]));
            let expected: u64 = expected.map(|lane| 1 << lane).sum();
            assert_eq!(outlasted_lanes(&shape, Stones { own: &own, foe: &foe }, len), expected);
            found += expected.len();
        }
        assert!(found > 100, "only {found} were outlasted");
    }
}
