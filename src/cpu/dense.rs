//! One small layer of a network, which the compiler doesn't vectorise well by itself.

#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
#[cfg(target_arch = "x86_64")]
use core::mem::transmute;

use super::Cpu;

/// The number of inputs. The last is always 256.
pub const INPUTS: usize = 9;
/// The number of units. All but the first are rectified.
pub const UNITS: usize = 16;

/// Each input's weight in every unit, then every unit's weight in the output: little-endian `i16`s
/// within ±8192, where 1024 stands for 1.
pub type Layer = [[[u8; 2]; UNITS]; INPUTS + 1];

/// With these limits, no sum overflows.
const MOST_INPUT: i16 = 16_000;
const MOST_UNIT: i16 = 8192;
const FLOORS: [i16; UNITS] = [-MOST_UNIT, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

impl Cpu {
    /// The layer's output, in the scale of its inputs.
    #[inline(always)]
    pub fn dense(self, layer: &Layer, inputs: [i32; INPUTS - 1]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= super::Level::Avx2 {
            // SAFETY: only `detect` makes such a level, having found the features.
            return unsafe { avx2(layer, inputs) };
        }
        portable(layer, inputs)
    }
}

#[inline(never)]
fn portable(layer: &Layer, inputs: [i32; INPUTS - 1]) -> i32 {
    let weight = |row: usize, unit: usize| i32::from(i16::from_le_bytes(layer[row][unit]));
    let mut units = [0; UNITS];
    for (row, input) in inputs.into_iter().chain([256]).enumerate() {
        let input = input.clamp((-MOST_INPUT).into(), MOST_INPUT.into());
        for (unit, sum) in units.iter_mut().enumerate() {
            *sum += input * weight(row, unit);
        }
    }
    let term = |unit: usize| {
        (units[unit] >> 10).clamp(FLOORS[unit].into(), MOST_UNIT.into()) * weight(INPUTS, unit)
    };
    (0..UNITS).map(term).sum::<i32>() >> 10
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2(layer: &Layer, inputs: [i32; INPUTS - 1]) -> i32 {
    // SAFETY: both types are plain bits.
    let rows: [__m256i; INPUTS + 1] = unsafe { transmute(*layer) };
    // SAFETY: as above.
    let [first, last]: [__m128i; 2] = unsafe { transmute(inputs) };
    // SAFETY: as above.
    let floors: __m256i = unsafe { transmute(FLOORS) };
    let inputs = _mm_min_epi16(_mm_packs_epi32(first, last), _mm_set1_epi16(MOST_INPUT));
    let inputs = _mm256_broadcastsi128_si256(_mm_max_epi16(inputs, _mm_set1_epi16(-MOST_INPUT)));
    // One multiplication takes two inputs, with their rows interleaved.
    let pairs = [
        (_mm256_shuffle_epi32::<0x00>(inputs), rows[0], rows[1]),
        (_mm256_shuffle_epi32::<0x55>(inputs), rows[2], rows[3]),
        (_mm256_shuffle_epi32::<0xAA>(inputs), rows[4], rows[5]),
        (_mm256_shuffle_epi32::<0xFF>(inputs), rows[6], rows[7]),
        (_mm256_set1_epi32(256), rows[8], rows[8]),
    ];
    let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for (two, a, b) in pairs {
        low = _mm256_add_epi32(low, _mm256_madd_epi16(two, _mm256_unpacklo_epi16(a, b)));
        high = _mm256_add_epi32(high, _mm256_madd_epi16(two, _mm256_unpackhi_epi16(a, b)));
    }
    let units = _mm256_packs_epi32(_mm256_srai_epi32::<10>(low), _mm256_srai_epi32::<10>(high));
    let units = _mm256_min_epi16(_mm256_max_epi16(units, floors), _mm256_set1_epi16(MOST_UNIT));
    // SAFETY: both types are plain bits.
    let terms: [i32; 8] = unsafe { transmute(_mm256_madd_epi16(units, rows[INPUTS])) };
    terms.into_iter().sum::<i32>() >> 10
}
