//! Looks up many small windows of a board in a table, eight at a time, and adds up what it finds.

#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
#[cfg(target_arch = "x86_64")]
use core::mem::transmute;

use super::Cpu;

/// The number of signed bytes in a row of the table.
pub const CHANNELS: usize = 4;

/// The most [`Lanes`] in one look-up: enough for 8×8.
pub const MOST_LANES: usize = 14;

/// Eight windows of one width. A window is the same few bits from each of up to three lines.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Lanes {
    /// For each window, which of the sixteen lines it takes, and then `0x80` for none.
    pub lines: [[u8; 4]; 8],
    /// The first bit that it takes.
    pub shifts: [u32; 8],
    /// Its row of the table if its bits are all 0. They count double.
    pub starts: [u32; 8],
    /// The number of bits taken from each line.
    width: u32,
    /// What follows from the width: a mask for the bits, and two factors that join them.
    constants: [u32; 3],
    /// Which of two sets of lines these windows read.
    source: usize,
}

impl Lanes {
    /// Lanes for windows of up to 6 bits a line. Until it is filled, each gives the row `start`.
    pub const fn new(width: u32, source: usize, start: u32) -> Self {
        let constants = [
            0x01_0101 * ((1 << width) - 1),
            0x01_0001 | 0x100 << width,
            2 | 2 << 16 << (2 * width),
        ];
        Self { lines: [[0x80; 4]; 8], shifts: [0; 8], starts: [start; 8], width, constants, source }
    }

    /// The row for each window, with `toggle` flipping its lowest bit.
    #[inline(always)]
    pub fn rows(&self, sources: &[u128; 2], toggle: u32) -> [u32; 8] {
        let (source, mask) = (sources[self.source % 2].to_le_bytes(), (1 << self.width) - 1);
        core::array::from_fn(|lane| {
            let part = |place: usize| {
                let line = source.get(usize::from(self.lines[lane][place])).copied().unwrap_or(0);
                (u32::from(line) >> self.shifts[lane] & mask) << (self.width * place as u32)
            };
            (self.starts[lane] + 2 * (part(0) | part(1) | part(2))) ^ toggle
        })
    }
}

impl Cpu {
    /// The sum of the table's [`rows`](Lanes::rows) for some windows.
    #[inline(always)]
    pub fn look_up<const ROWS: usize>(
        self,
        table: &[[u8; CHANNELS]; ROWS],
        windows: &[Lanes],
        sources: &[u128; 2],
        toggle: u32,
    ) -> [i32; CHANNELS] {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= super::Level::Avx2 {
            // SAFETY: only `detect` makes such a level, having found the features.
            return unsafe { avx2(table, windows, sources, toggle) };
        }
        portable(table, windows, sources, toggle)
    }
}

/// Adds a row of a table to some sums.
#[inline(always)]
pub fn add(sums: &mut [i32; CHANNELS], row: [u8; CHANNELS]) {
    *sums = core::array::from_fn(|channel| sums[channel] + i32::from(row[channel] as i8));
}

#[inline(never)]
fn portable(
    table: &[[u8; CHANNELS]],
    windows: &[Lanes],
    sources: &[u128; 2],
    toggle: u32,
) -> [i32; CHANNELS] {
    let mut sums = [0; CHANNELS];
    for lanes in windows {
        lanes.rows(sources, toggle).into_iter().for_each(|row| add(&mut sums, table[row as usize]));
    }
    sums
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2<const ROWS: usize>(
    table: &[[u8; CHANNELS]; ROWS],
    windows: &[Lanes],
    sources: &[u128; 2],
    toggle: u32,
) -> [i32; CHANNELS] {
    const { assert!(ROWS > 0 && ROWS <= i32::MAX as usize) };
    let each = |value: u32| _mm256_set1_epi32(value as i32);
    let mut found = [[0u32; 8]; MOST_LANES];
    for (found, lanes) in found.iter_mut().zip(windows) {
        // SAFETY: both types are plain bits.
        let source: __m128i = unsafe { transmute(sources[lanes.source % 2]) };
        // SAFETY: as above.
        let lines: [u32; 8] = unsafe { transmute(lanes.lines) };
        // SAFETY: as above.
        let [lines, shifts, starts]: [__m256i; 3] =
            unsafe { transmute([lines, lanes.shifts, lanes.starts]) };
        let lines = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(source), lines);
        let [mask, near, far] = lanes.constants;
        let parts = _mm256_and_si256(_mm256_srlv_epi32(lines, shifts), each(mask));
        let bits = _mm256_madd_epi16(_mm256_maddubs_epi16(parts, each(near)), each(far));
        let rows = _mm256_xor_si256(_mm256_add_epi32(starts, bits), each(toggle));
        // SAFETY: both types are plain bits.
        *found = unsafe {
            transmute::<__m256i, [u32; 8]>(_mm256_min_epu32(rows, each(ROWS as u32 - 1)))
        };
    }
    // Plain loads take two thirds of the time of a gather instruction.
    let mut sums = [_mm_setzero_si128(); 2];
    for rows in found.iter().take(windows.len()) {
        for (lane, &row) in rows.iter().enumerate() {
            // SAFETY: the minimum above keeps every row within the table.
            let row = i32::from_le_bytes(unsafe { *table.get_unchecked(row as usize) });
            sums[lane % 2] =
                _mm_add_epi32(sums[lane % 2], _mm_cvtepi8_epi32(_mm_cvtsi32_si128(row)));
        }
    }
    // SAFETY: both types are plain bits.
    unsafe { transmute(_mm_add_epi32(sums[0], sums[1])) }
}
