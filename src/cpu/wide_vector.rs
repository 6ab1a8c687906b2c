//! A set of 512 bits in one register. The compiler doesn't find by itself how to shift such a set.

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitOr, BitXor};

use super::Cpu;

/// There is one only on a processor with AVX-512, which is what makes every method here safe.
#[derive(Clone, Copy)]
pub struct WideVector(__m512i);

macro_rules! simd {
    ($code:expr) => {
        // SAFETY: there is a `WideVector`, so the processor has these instructions.
        unsafe { $code }
    };
}

macro_rules! bit_by_bit {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for WideVector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(simd!($instruction(self.0, other.0)))
            }
        }
    )*};
}
bit_by_bit!(BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl WideVector {
    /// Runs code with the empty set, if the processor has such vectors. All of it must be inlined.
    #[inline(always)]
    pub fn run<T>(cpu: Cpu, code: impl FnOnce(Self) -> T) -> Option<T> {
        cpu.run_avx512(
            #[inline(always)]
            || code(Self(simd!(_mm512_setzero_si512()))),
        )
    }

    /// The set of the first eight words.
    #[inline(always)]
    pub fn load(self, words: &[u64]) -> Self {
        // SAFETY: the mask keeps it within the words.
        Self(unsafe { _mm512_maskz_loadu_epi64(mask(words), words.as_ptr().cast()) })
    }

    #[inline(always)]
    pub fn store(self, words: &mut [u64]) {
        // SAFETY: likewise.
        unsafe { _mm512_mask_storeu_epi64(words.as_mut_ptr().cast(), mask(words), self.0) }
    }

    /// With one index put in, or taken out.
    #[inline(always)]
    pub fn toggled(self, index: u32) -> Self {
        let firsts = simd!(_mm512_setr_epi64(0, 64, 128, 192, 256, 320, 384, 448));
        let places = simd!(_mm512_sub_epi64(_mm512_set1_epi64(index.into()), firsts));
        self ^ Self(simd!(_mm512_sllv_epi64(_mm512_set1_epi64(1), places)))
    }

    /// Adds up to 64 to every index, or takes it away.
    #[inline(always)]
    pub fn shifted(self, by: u32, is_upwards: bool) -> Self {
        simd!({
            let (by, back) = (_mm512_set1_epi64(by.into()), _mm512_set1_epi64((64 - by).into()));
            let (words, none) = (self.0, _mm512_setzero_si512());
            match is_upwards {
                true => {
                    Self(_mm512_sllv_epi64(words, by))
                        | Self(_mm512_srlv_epi64(_mm512_alignr_epi64::<7>(words, none), back))
                }
                false => {
                    Self(_mm512_srlv_epi64(words, by))
                        | Self(_mm512_sllv_epi64(_mm512_alignr_epi64::<1>(none, words), back))
                }
            }
        })
    }

    /// The places of the words that aren't 0, as bits.
    #[inline(always)]
    pub fn places(self) -> u8 {
        simd!(_mm512_test_epi64_mask(self.0, self.0))
    }

    /// The sum of the lengths of some.
    #[inline(always)]
    pub fn total<const N: usize>(sets: [Self; N]) -> u64 {
        simd!({
            let mut lengths = _mm512_popcnt_epi64(sets[0].0);
            for set in &sets[1..] {
                lengths = _mm512_add_epi64(lengths, _mm512_popcnt_epi64(set.0));
            }
            _mm512_reduce_add_epi64(lengths) as u64
        })
    }
}

#[inline(always)]
fn mask(words: &[u64]) -> u8 {
    ((1_u16 << words.len().min(8)) - 1) as u8
}
