//! The two steps of a network for which the compiler doesn't find a processor's instructions by itself.

use super::Cpu;
use super::layers::{Line, Row, Units};

/// Plain bits, and what is done with them. Every number in them is little-endian.
///
/// # Safety
/// Any bits make one. Only a processor that has its instructions may call the methods.
unsafe trait Vector: Copy {
    /// Adds `u64`s.
    unsafe fn add_words(self, other: Self) -> Self;

    /// Adds to each `i32` the products of two inputs with the two `i16`s of the weights in its place.
    unsafe fn add_products(self, inputs: [i16; 2], weights: Self) -> Self;
}

// SAFETY: it is plain bits, and needs no instructions.
unsafe impl Vector for [u8; 8] {
    #[inline(always)]
    unsafe fn add_words(self, other: Self) -> Self {
        u64::from_le_bytes(self).wrapping_add(u64::from_le_bytes(other)).to_le_bytes()
    }

    #[inline(always)]
    unsafe fn add_products(mut self, inputs: [i16; 2], weights: Self) -> Self {
        for (sum, &[a, b, c, d]) in self.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
            let first = i32::from(inputs[0]) * i32::from(i16::from_le_bytes([a, b]));
            let second = i32::from(inputs[1]) * i32::from(i16::from_le_bytes([c, d]));
            *sum = i32::from_le_bytes(*sum).wrapping_add(first).wrapping_add(second).to_le_bytes();
        }
        self
    }
}

/// From the instructions that add `u64`s, add `i32`s, copy an `i32`, and multiply pairs of `i16`s.
#[allow(unused_macros)]
macro_rules! vector {
    ($vector:ty: $add_words:path, $add:path, $splat:path, $dot:path) => {
        // SAFETY: it is plain bits.
        #[allow(unsafe_op_in_unsafe_fn)]
        unsafe impl super::Vector for $vector {
            #[inline(always)]
            unsafe fn add_words(self, other: Self) -> Self {
                $add_words(self, other)
            }

            #[inline(always)]
            unsafe fn add_products(self, inputs: [i16; 2], weights: Self) -> Self {
                $add(self, $dot($splat(core::mem::transmute::<[i16; 2], i32>(inputs)), weights))
            }
        }
    };
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod arch {
    pub use core::arch::x86_64::__m128i as Baseline;
    use core::arch::x86_64::*;

    vector!(__m128i: _mm_add_epi64, _mm_add_epi32, _mm_set1_epi32, _mm_madd_epi16);
    vector!(__m256i: _mm256_add_epi64, _mm256_add_epi32, _mm256_set1_epi32, _mm256_madd_epi16);
    vector!(__m512i: _mm512_add_epi64, _mm512_add_epi32, _mm512_set1_epi32, _mm512_madd_epi16);
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod arch {
    pub use core::arch::aarch64::int32x4_t as Baseline;
    use core::arch::aarch64::*;

    vector!(int32x4_t: add_words, vaddq_s32, vdupq_n_s32, dot);

    #[target_feature(enable = "neon")]
    #[inline]
    fn add_words(a: int32x4_t, b: int32x4_t) -> int32x4_t {
        vreinterpretq_s32_s64(vaddq_s64(vreinterpretq_s64_s32(a), vreinterpretq_s64_s32(b)))
    }

    #[target_feature(enable = "neon")]
    #[inline]
    fn dot(a: int32x4_t, b: int32x4_t) -> int32x4_t {
        let (a, b) = (vreinterpretq_s16_s32(a), vreinterpretq_s16_s32(b));
        vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod arch {
    pub use core::arch::wasm32::v128 as Baseline;
    use core::arch::wasm32::*;

    vector!(v128: u64x2_add, i32x4_add, i32x4_splat, i32x4_dot_i16x8);
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod arch {
    pub type Baseline = [u8; 8];
}

#[derive(Clone, Copy)]
enum Operation {
    AddWords,
    AddProducts([i16; 2]),
}

impl Cpu {
    /// Adds some rows to as many sums of rows.
    #[inline(always)]
    pub(super) fn add_rows<const BANKS: usize, const N: usize>(
        self,
        sums: &mut [Row<BANKS>; N],
        rows: &[Row<BANKS>; N],
    ) {
        let sums = sums.as_flattened_mut().as_flattened_mut().as_flattened_mut();
        self.apply(Operation::AddWords, sums, rows.as_flattened().as_flattened().as_flattened());
    }

    /// Adds to each unit the products of two inputs with its two weights. Sums wrap round.
    #[inline(always)]
    pub(super) fn add_products(self, units: &mut Units, inputs: [i16; 2], line: &Line) {
        let weights = line.as_flattened().as_flattened();
        self.apply(Operation::AddProducts(inputs), units.as_flattened_mut(), weights);
    }

    /// In the widest vectors that the bytes fill.
    #[inline(always)]
    fn apply(self, operation: Operation, sums: &mut [u8], others: &[u8]) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            use super::dispatch::Level;
            use core::arch::x86_64::{__m256i, __m512i};
            if self.0 == Level::Avx512 && sums.len().is_multiple_of(size_of::<__m512i>()) {
                // SAFETY: only `detect` makes this level, having found the instructions.
                return unsafe { apply::<__m512i>(operation, sums, others) };
            } else if self.0 >= Level::Avx2 {
                // SAFETY: likewise.
                return unsafe { apply::<__m256i>(operation, sums, others) };
            }
        }
        // SAFETY: the build was promised these instructions.
        unsafe { apply::<arch::Baseline>(operation, sums, others) }
    }
}

/// # Safety
/// The processor must have the vector's instructions.
#[inline(always)]
unsafe fn apply<V: Vector>(operation: Operation, sums: &mut [u8], others: &[u8]) {
    let len = sums.len().min(others.len()) / size_of::<V>();
    // A build for size unrolls no loop, and would keep the sums in memory.
    macro_rules! at {
        ($($place:expr),*) => {$(if $place < len {
            // SAFETY: both have room for a vector in this place, and any bits make one.
            unsafe {
                let sum = sums.as_mut_ptr().cast::<V>().add($place);
                let other = others.as_ptr().cast::<V>().add($place).read_unaligned();
                sum.write_unaligned(match operation {
                    Operation::AddWords => sum.read_unaligned().add_words(other),
                    Operation::AddProducts(inputs) => sum.read_unaligned().add_products(inputs, other),
                });
            }
        })*};
    }
    at!(0, 1, 2, 3);
    for place in 4..len {
        at!(place);
    }
}
