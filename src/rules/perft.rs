//! Counts move sequences, to check move generation and to time it.
//!
//! Nearly all the work is counting the moves of the positions one ply from the end. Those are gathered
//! and counted together, in loops that the compiler turns into vector instructions.

use super::Phase;
use super::bitboard::{
    Bits, MoveSet, PackedMove, Sealed, Shape, State, Stones, View, each_direction, with_state,
};
use crate::cpu::Cpu;

const BATCH: usize = 256;

pub fn of(position: View<'_>, depth: u8) -> u64 {
    with_state!(position, |state| from(state, depth))
}

fn from<B: Bits>(state: &State<B>, depth: u8) -> u64 {
    if depth < 2 {
        return if depth == 0 { 1 } else { state.move_set().len() as u64 };
    }
    if state.phase() != Phase::Jumps {
        return state.move_set().map(|packed| from(&state.after(packed), depth - 1)).sum();
    }
    #[cfg(feature = "alloc")]
    if const { B::WORDS > 2 } {
        return wide::count(state, depth);
    }
    in_batches(state, depth)
}

fn in_batches<B: Bits>(state: &State<B>, depth: u8) -> u64 {
    let mut counter = Counter {
        shape: state.shape,
        cpu: Cpu::detect(),
        own: [B::EMPTY; BATCH],
        foe: [B::EMPTY; BATCH],
        waiting: 0,
        total: 0,
    };
    counter.descend(state.stones, depth);
    counter.flush(counter.waiting);
    counter.total
}

struct Counter<B> {
    shape: Shape<B>,
    cpu: Cpu,
    own: [B; BATCH],
    foe: [B; BATCH],
    waiting: usize,
    total: u64,
}

impl<B: Bits> Counter<B> {
    fn descend(&mut self, stones: Stones<B>, depth: u8) {
        B::run(
            self.cpu,
            #[inline(always)]
            || match depth {
                2 => self.gather(stones),
                _ => {
                    for packed in self.shape.jumps(stones) {
                        self.descend(self.shape.after(stones, packed), depth - 1);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn gather(&mut self, stones: Stones<B>) {
        let (shape, mut waiting) = (self.shape, self.waiting);
        let landings = shape.jumps(stones).by_direction();
        each_direction(
            #[inline(always)]
            |direction| {
                for landing in landings[direction as usize].indices() {
                    let child = shape.after(stones, PackedMove::jump(direction, landing));
                    (self.own[waiting % BATCH], self.foe[waiting % BATCH]) = (child.own, child.foe);
                    waiting += 1;
                    if waiting == BATCH {
                        self.flush(core::mem::take(&mut waiting));
                    }
                }
            },
        );
        self.waiting = waiting;
    }

    #[inline(never)]
    fn flush(&mut self, len: usize) {
        let (shape, own, foe) = (self.shape, &self.own[..len], &self.foe[..len]);
        let batch = own.iter().zip(foe).map(|(&own, &foe)| Stones { own, foe });
        self.total += self.cpu.run_widest(
            #[inline(always)]
            |_| {
                let mut total = 0;
                if shape.size.is_within_8x8() {
                    let shape = Shape { stride: 8, ..shape };
                    for stones in batch {
                        total += count_hops::<_, 3>(&shape, stones);
                    }
                } else if B::WORDS > 1 && shape.size.width().max(shape.size.height()) <= 12 {
                    // The stride is as it was, but now the compiler knows that it is short.
                    let shape = Shape { stride: shape.stride % 16, ..shape };
                    for stones in batch {
                        total += count_hops::<_, 5>(&shape, stones);
                    }
                } else {
                    for stones in batch {
                        total += u64::from(shape.count_jumps(&stones));
                    }
                }
                total
            },
        );
    }
}

/// Boards of more than two words, whose positions are swept several at a time.
#[cfg(feature = "alloc")]
mod wide {
    use alloc::vec;

    use super::{Bits, PackedMove, Shape, State, Stones};
    use crate::rules::bitboard::{Direction, Sweep, Wide};

    const LANES: usize = 8;

    pub fn count<B: Bits>(State { shape, stones, .. }: &State<B>, depth: u8) -> u64 {
        let mut total = 0;
        let Some(Sweep { own, open, inner, stride, .. }) = shape.sweep(stones) else {
            walk(shape, stones, depth - 2, &mut |stones, packed| {
                total += u64::from(shape.count_jumps(&shape.after(*stones, packed)));
            });
            return total;
        };
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(total) = crate::rules::bitboard::block::perft(
            [own, stones.foe.words(), open, inner],
            stride,
            depth,
        ) {
            return total;
        }
        let blank = vec![Wide::<LANES>::EMPTY; own.len()];
        let (mut own, mut foe, mut lane) = (blank.clone(), blank, 0);
        let count = |own: &[_], foe: &[_]| Sweep { own, foe, open, inner, stride }.count_jumps();
        walk(shape, stones, depth - 2, &mut |stones, packed| {
            for (lanes, words) in [(&mut own, &stones.foe), (&mut foe, &stones.own)] {
                for (lanes, &word) in lanes.iter_mut().zip(words.words()) {
                    lanes.words_mut()[lane] = word;
                }
            }
            let toggle = |lanes: &mut [Wide<LANES>], index: u32| {
                lanes[index as usize / 64].words_mut()[lane].toggle(index);
            };
            let origin = shape.walk_back(stones.own, packed, |captured| toggle(&mut own, captured));
            toggle(&mut foe, origin);
            toggle(&mut foe, packed.index());
            lane = (lane + 1) % LANES;
            if lane == 0 {
                total += u64::from(count(&own, &foe));
            }
        });
        own.iter_mut().for_each(|lanes| lanes.words_mut()[lane..].fill(0));
        total + u64::from(count(&own, &foe))
    }

    /// Visits every move of every position that is so many plies on.
    fn walk<B: Bits>(
        shape: &Shape<B>,
        stones: &Stones<B>,
        plies: u8,
        visit: &mut impl FnMut(&Stones<B>, PackedMove),
    ) {
        for (direction, landings) in
            Direction::ALL.into_iter().zip(&shape.jumps(*stones).by_direction())
        {
            for (first, word) in (0..).step_by(64).zip(landings.words()) {
                for packed in word.indices().map(|index| PackedMove::jump(direction, first + index))
                {
                    match plies {
                        0 => visit(stones, packed),
                        _ => walk(shape, &shape.after(*stones, packed), plies - 1, visit),
                    }
                }
            }
        }
    }
}

/// The number of jumps, on a board where none can have more than so many hops.
#[inline(always)]
fn count_hops<B: Bits, const HOPS: u32>(shape: &Shape<B>, stones: Stones<B>) -> u64 {
    let mut last = shape.first_landings(stones);
    let mut all = last;
    for _ in 1..HOPS {
        last = shape.next_landings(stones, last);
        all = each_direction(|to| all[to as usize] | last[to as usize]);
    }
    MoveSet::jumps(all).len() as u64
}
