//! The different positions that play can reach, a ply at a time.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Error;
use crate::limits::{Limits, Meter};
use crate::rules::bitboard::{Bits, Sealed, State, with_state};
use crate::rules::{AnyBoard, Position};
use crate::values::memory::Memory;

/// The number of different positions after each number of plies, from 0 up to `depth` or the end of the
/// longest game. Symmetric ones count apart, and removals count as plies.
///
/// ```
/// use konane::values::census::count_distinct;
/// use konane::{Board, Limits};
///
/// assert_eq!(count_distinct(&Board::<8>::start(), 2, 1 << 20, Limits::new())?, [1, 4, 12]);
/// # Ok::<(), konane::values::census::Error>(())
/// ```
///
/// # Errors
/// If the positions of two plies take more than these bytes, or the limits are reached.
pub fn count_distinct(
    position: &impl Position,
    depth: usize,
    bytes: usize,
    limits: Limits<'_>,
) -> Result<Vec<u64>, Error> {
    counts(&AnyBoard::of(position), depth, &mut Memory::new(bytes), &mut Meter::new(limits))
}

fn counts(
    position: &AnyBoard,
    depth: usize,
    memory: &mut Memory,
    meter: &mut Meter<'_>,
) -> Result<Vec<u64>, Error> {
    with_state!(position, |root| walk(root, depth, memory, meter, |_, _, _| Ok(())))
}

/// Visits each position of each ply, with the ply, and returns their numbers.
pub(super) fn walk<B: Bits>(
    root: &State<B>,
    depth: usize,
    memory: &mut Memory,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(usize, &State<B>, &mut Memory) -> Result<(), Error>,
) -> Result<Vec<u64>, Error> {
    let (mut state, mut counts, mut ply) = (*root, Vec::new(), HashMap::new());
    memory.insert(&mut ply, root.stones, ()).or(Err(Error::TooManyReachable))?;
    while !ply.is_empty() {
        let (mut next, plies) = (HashMap::new(), counts.len());
        counts.push(ply.len() as u64);
        for &stones in ply.keys() {
            state.stones = stones;
            visit(plies, &state, memory)?;
            for packed in state.move_set().filter(|_| plies < depth) {
                memory
                    .insert(&mut next, state.after(packed).stones, ())
                    .or(Err(Error::TooManyReachable))?;
            }
            meter.count(1);
            if meter.is_stopped() {
                return Err(Error::Stopped);
            }
        }
        state.turn = !state.turn;
        memory.free_map(core::mem::replace(&mut ply, next));
    }
    Ok(counts)
}
