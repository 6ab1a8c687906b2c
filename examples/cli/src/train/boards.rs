//! The boards on which each network is trained, and how its games begin.

use konane::training::{self, Bits, Stones};
use konane::{AnyBoard, Position, Size};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

/// The sides of the boards within 8×8, each as often as it should be played.
const SIDES: [usize; 12] = [4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8];

/// The traditional boards that are larger than 10×10.
const TRADITIONAL: [(usize, usize); 4] = [(9, 13), (13, 20), (14, 17), (18, 18)];

/// Mostly 8×8, given how often. Else one within it, or now and then a longer one of up to 64 cells.
pub fn small(full_size_share: f64, rng: &mut ChaCha8Rng) -> Size {
    let mut side = || SIDES.choose(rng).copied().unwrap_or(8);
    let (width, height) = (side(), side());
    match () {
        () if rng.random_bool(full_size_share) => size(8, 8),
        () if rng.random_bool(0.1) => {
            size(rng.random_range(8..=64 / height as u32) as usize, height)
        }
        () => size(width, height),
    }
}

/// Those, and now and then one of three rows.
pub fn solvable(rng: &mut ChaCha8Rng) -> Size {
    if rng.random_bool(0.06) {
        size(rng.random_range(5..=21u32) as usize, 3)
    } else {
        small(0.72, rng)
    }
}

/// Mostly 10×10, since a larger board gives many more samples. Else a traditional one, or any of 65 to
/// 384 cells, more often a small one.
pub fn large(rng: &mut ChaCha8Rng) -> Size {
    if rng.random_bool(0.6) {
        return size(10, 10);
    }
    if let Some(&(width, height)) = TRADITIONAL.choose(rng).filter(|_| rng.random_bool(0.25)) {
        return size(width, height);
    }
    loop {
        let (width, height) = (rng.random_range(4..=32u32), rng.random_range(4..=20u32));
        let area = width * height;
        if (65..=384).contains(&area) && rng.random_ratio(65 * 65, area * area) {
            return size(width as usize, height as usize);
        }
    }
}

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).expect("a side is 3 to 32")
}

/// The stones after the removals and a few random jumps.
pub fn opening<B: Bits>(size: Size, rng: &mut ChaCha8Rng) -> Stones<B> {
    let mut position = AnyBoard::start(size);
    for _ in 0..rng.random_range(2..9) {
        if let Some(random) = position.moves().choose(rng) {
            position.play_unchecked(random);
        }
    }
    training::stones(&position)
}
