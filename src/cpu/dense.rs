//! A matrix of bytes times a vector of bytes: the one loop that the compiler can't vectorise well.

#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
#[cfg(target_arch = "x86_64")]
use core::mem::transmute;

use super::{Cpu, Level};

/// The number of rows of the matrix.
pub const OUTPUTS: usize = 32;

/// For four inputs, the four signed weights of each output in turn.
type Block = [u8; 4 * OUTPUTS];

impl Cpu {
    /// Multiplies inputs of at most 128 by a matrix of weights within ±127. Within those limits no
    /// instruction saturates, so every level gives the same sums.
    #[inline(always)]
    pub fn dense(self, inputs: &[[u8; 4]], blocks: &[Block]) -> [i32; OUTPUTS] {
        match self.0 {
            Level::Portable => portable(inputs, blocks),
            // SAFETY: only `detect` makes this level, having found the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(inputs, blocks) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(inputs, blocks) },
        }
    }
}

#[inline(never)]
fn portable(inputs: &[[u8; 4]], blocks: &[Block]) -> [i32; OUTPUTS] {
    let mut sums = [0; OUTPUTS];
    for (four, block) in inputs.iter().zip(blocks) {
        // Most inputs are zero.
        for (place, &input) in four.iter().enumerate().filter(|&(_, &input)| input != 0) {
            for (sum, weights) in sums.iter_mut().zip(block.as_chunks::<4>().0) {
                *sum += i32::from(input) * i32::from(weights[place] as i8);
            }
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2(inputs: &[[u8; 4]], blocks: &[Block]) -> [i32; OUTPUTS] {
    let mut sums = [_mm256_setzero_si256(); 4];
    for (&four, &block) in inputs.iter().zip(blocks) {
        let four = _mm256_set1_epi32(i32::from_le_bytes(four));
        // SAFETY: both types are plain bits.
        let block: [__m256i; 4] = unsafe { transmute(block) };
        for (sum, weights) in sums.iter_mut().zip(block) {
            let pairs = _mm256_maddubs_epi16(four, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    // SAFETY: both types are plain bits.
    unsafe { transmute(sums) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
fn avx512(inputs: &[[u8; 4]], blocks: &[Block]) -> [i32; OUTPUTS] {
    // Four sets of sums, so that no multiplication waits for the one before.
    let mut sets = [[_mm512_setzero_si512(); 2]; 4];
    for (inputs, blocks) in inputs.as_chunks::<4>().0.iter().zip(blocks.as_chunks::<4>().0) {
        for ((sums, &four), &block) in sets.iter_mut().zip(inputs).zip(blocks) {
            let four = _mm512_set1_epi32(i32::from_le_bytes(four));
            // SAFETY: both types are plain bits.
            let block: [__m512i; 2] = unsafe { transmute(block) };
            for (sum, weights) in sums.iter_mut().zip(block) {
                *sum = _mm512_dpbusd_epi32(*sum, four, weights);
            }
        }
    }
    let [a, b, c, d] = sets;
    let total = |i| _mm512_add_epi32(_mm512_add_epi32(a[i], b[i]), _mm512_add_epi32(c[i], d[i]));
    // SAFETY: both types are plain bits.
    unsafe { transmute([total(0), total(1)]) }
}
