//! What the `train` example needs from inside the crate. It is not part of the stable API.

pub use crate::cpu::layers::{CHANNELS, LEAST, MOST, ONE, SLOPE, UNITS};
use crate::cpu::{Cpu, memory};
pub use crate::engine::evaluation::n_tuples::{READING, ROWS, plain::places as row_places};
pub use crate::engine::evaluation::network::{HEADS, ODDS_AREA, WIDE_BANKS, bytes};
use crate::engine::evaluation::network::{Network, TRAINED};
use crate::engine::evaluation::{Evaluator, frames, n_tuples};
use crate::engine::prover::Children;
use crate::engine::score::WIN;
use crate::engine::table::EvalCache;
pub use crate::rules::bitboard::{Bits, Stones, Wide};
use crate::rules::bitboard::{Shape, with_state};
use crate::rules::{Position, Size};

/// The stones of a position, which must fit.
pub fn stones<B: Bits>(position: &impl Position) -> Stones<B> {
    with_state!(position, |state| state.stones.cast())
}

/// Runs code with the processor's widest vectors. Only what is inlined gains.
#[inline(always)]
pub fn vectorised<T>(code: impl FnOnce() -> T) -> T {
    Cpu::detect().run_widest(
        #[inline(always)]
        |_| code(),
    )
}

/// 0 if the mover's stones are on `a1`'s colour, and else 1. They must keep to their colour of cell.
pub fn colour<B: Bits>(size: Size, stones: Stones<B>) -> u8 {
    let stride = size.stride() as u32;
    stones.own.indices().next().map_or(1, |index| (index % stride + index / stride) as u8 % 2)
}

/// The position after each jump.
fn moves<B: Bits>(shape: Shape<B>, stones: Stones<B>) -> impl Iterator<Item = Stones<B>> {
    shape.jumps(stones).map(move |packed| shape.after(stones, packed))
}

/// The weights that the network uses for a position.
#[derive(Default)]
pub struct Features {
    /// The rows of each reading of each frame, with 0 if the frame is on the mover's colour, and else 1.
    pub readings: alloc::vec::Vec<([u16; READING], usize)>,
    /// The number of the head.
    pub head: usize,
    /// What the head's output is multiplied by, in 256ths.
    pub gain: i32,
}

impl Features {
    /// Looks at some stones, given 0 if the mover's are on `a1`'s colour, and else 1.
    pub fn look(&mut self, size: Size, stones: &[u64], own: usize) {
        let network = <Network>::new(&TRAINED.0, Cpu::detect(), size);
        self.head = network.head(stones.iter().map(|word| word.count_ones()).sum());
        self.gain = network.gain;
        self.readings.clear();
        frames::for_each_batch(size, stones, &mut |frames, cells| {
            for (frame, cells) in frames.into_iter().zip(cells) {
                let readings = n_tuples::plain::read(cells, frame.kinds());
                self.readings.extend(readings.map(|reading| (reading, frame.colour() ^ own)));
            }
        });
    }
}

/// Runs a network with other weights than the shipped ones.
pub struct Scorer<'a, B> {
    shape: Shape<B>,
    evaluator: Evaluator<'a>,
}

impl<'a, B: Bits> Scorer<'a, B> {
    /// The score of a position whose mover has no jump.
    pub const LOST: i32 = -WIN;

    /// It remembers scores in `eval_cache`, which must be all zeros.
    pub fn new(size: Size, weights: &'a [u8], eval_cache: &'a mut [u64]) -> Self {
        let (shape, eval_cache) = (Shape::new(size), EvalCache::new(memory::share(eval_cache), 1));
        Self { shape, evaluator: Evaluator::trained(weights, Cpu::detect(), &shape, eval_cache) }
    }

    /// The position after each jump.
    pub fn moves(&self, stones: Stones<B>) -> impl Iterator<Item = Stones<B>> + use<B> {
        moves(self.shape, stones)
    }

    /// Visits the position after each jump, with its score.
    pub fn children(&self, stones: Stones<B>, mut visit: impl FnMut(Stones<B>, i32)) {
        Cpu::detect().run(
            #[inline(always)]
            || {
                for packed in self.shape.jumps(stones) {
                    let child = self.shape.after(stones, packed);
                    visit(child, self.evaluator.score(&self.shape, child));
                }
            },
        );
    }
}

/// Runs one of the solver's networks with other weights than the shipped ones.
pub struct Guesser<'a, const BANKS: usize> {
    shape: Shape<u64>,
    network: Network<'a, BANKS, 2>,
}

impl<'a, const BANKS: usize> Guesser<'a, BANKS> {
    /// For a board of up to 64 cells.
    pub fn new(size: Size, weights: &'a [u8]) -> Self {
        Self { shape: Shape::new(size), network: Network::new(weights, Cpu::detect(), size) }
    }

    /// The board's.
    pub fn size(&self) -> Size {
        self.shape.size
    }

    /// The position after each jump.
    pub fn moves(&self, stones: Stones<u64>) -> impl Iterator<Item = Stones<u64>> + use<BANKS> {
        moves(self.shape, stones)
    }

    /// The network's outputs, where 256 stands for 1.
    pub fn outputs(&self, stones: Stones<u64>) -> [i32; 2] {
        self.network.outputs(&self.shape, stones)
    }

    /// Whether the solver sees without a search that the mover wins. If not, it visits the position after
    /// each jump that leaves at most `extra` more moves than another.
    pub fn replies(
        &self,
        stones: Stones<u64>,
        extra: u32,
        mut visit: impl FnMut(Stones<u64>),
    ) -> bool {
        Cpu::detect().run(
            #[inline(always)]
            || {
                let mut children = Children::new(&self.shape, stones);
                if children.take(&mut self.shape.jumps(stones)).is_some() || children.any_outlasts()
                {
                    return true;
                }
                for place in children.near_the_fewest(extra as i32).indices() {
                    visit(children.stones(place));
                }
                false
            },
        )
    }
}
