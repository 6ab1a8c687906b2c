//! The networks that guess what it costs to prove that the mover loses.

use super::cost::DOUBLING;
use crate::cpu::Cpu;
use crate::engine::evaluation::network::{self, NARROW, Network};
use crate::engine::table::hash;
use crate::rules::bitboard::{Bits, Shape, State, Stones};
use crate::rules::zobrist::split_mix;

/// Their outputs are natural logarithms: of the size of the proof, less 8 and over 4, and of the odds that
/// there is one, over 3. The wide network is the better and the slower, and four times as large.
#[cfg(feature = "std")]
static WIDE: network::Weights<{ network::bytes(WIDE_BANKS, 2) }> =
    network::Weights(*include_bytes!("wide.bin"));
#[cfg(not(feature = "std"))]
use self::NARROW as WIDE;

const WIDE_BANKS: usize = if cfg!(feature = "std") { network::WIDE_BANKS } else { 1 };

/// What stands for 1 in an output, and in these.
const ONE: i32 = 256;
/// A size keeps only this share of what it has above that. So a second best that looks costly gets a closer
/// look, which on large proofs saves nearly half of the nodes.
const HOPE: i32 = 165;
const HOPE_FROM: i32 = 6 * ONE;
/// A search takes more nodes than its proof has.
const OVERHEAD: i32 = 77;
/// A cost is divided by this power of the chance of a proof.
const DOUBT: i32 = 3;
const DOUBLINGS_OF_E: i32 = DOUBLING * 1443 / 1000;

/// Df-pn has few nodes and its choices matter most, so it asks the wide network. The second level asks the
/// narrow one.
#[derive(Clone, Copy)]
pub enum Width {
    Narrow,
    Wide,
}

#[derive(Clone, Copy)]
pub struct Networks {
    narrow: Network<'static, 1, 2>,
    wide: Network<'static, WIDE_BANKS, 2>,
    seed: u64,
}

impl Networks {
    /// Whether they can read the positions that follow from this one.
    pub fn suit<B: Bits>(root: &State<B>) -> bool {
        B::WORDS == 1 && network::has_costs(root.shape.size) && root.is_regular()
    }

    /// `None` if they don't suit.
    pub fn new<B: Bits>(root: &State<B>, seed: u64) -> Option<Self> {
        let (size, cpu) = (root.shape.size, Cpu::detect());
        Self::suit(root).then(|| Self {
            narrow: Network::new(&NARROW.0, cpu, size),
            wide: Network::new(&WIDE.0, cpu, size),
            seed,
        })
    }

    /// The logarithm of a guess.
    #[inline(always)]
    pub fn log<B: Bits>(&self, shape: &Shape<B>, stones: Stones<B>, width: Width) -> i32 {
        let [size, odds] = match width {
            Width::Wide => self.wide.outputs(shape, stones),
            Width::Narrow => self.narrow.outputs(shape, stones),
        };
        let (size, odds) = ((4 * size + 8 * ONE).max(0), 3 * odds);
        let hoped = size.min(HOPE_FROM + (size - HOPE_FROM) * HOPE / ONE);
        // Nearly the logarithm of the inverse of the chance.
        let doubt = (-odds).max(0) + (3 * ONE - odds.abs()).max(0).pow(3) / (38 * ONE * ONE);
        (OVERHEAD + hoped + DOUBT * doubt) * DOUBLINGS_OF_E / ONE + noise(self.seed, stones)
    }
}

/// A seed other than 0 makes a guess up to twice as large. This is that as a logarithm.
#[inline(always)]
pub fn noise<B: Bits>(seed: u64, stones: Stones<B>) -> i32 {
    if seed == 0 { 0 } else { (split_mix(seed ^ hash(stones)) % DOUBLING as u64) as i32 }
}
