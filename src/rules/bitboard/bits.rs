//! Sets of cells as bits: one word for most boards, several for large ones.

use core::fmt::Debug;
use core::hash::Hash;
use core::hint::select_unpredictable;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::cpu::Cpu;

/// Inlines an expression where `$bits` has at most `$words` words, and else makes it a call.
///
/// Inlining is what makes one word fast. Done for 64 words, it makes megabytes of code.
macro_rules! inline_up_to {
    ($words:literal, $bits:ty, $body:expr) => {
        if const { <$bits>::WORDS <= $words } {
            $body
        } else {
            $crate::rules::bitboard::call(|| $body)
        }
    };
}
pub(crate) use inline_up_to;

#[inline(never)]
pub fn call<T>(code: impl FnOnce() -> T) -> T {
    code()
}

/// Inlines code for up to two words. For more it is a call, in which bits are counted by the processor.
#[inline(always)]
pub fn counting<B: Bits, T>(code: impl FnOnce() -> T) -> T {
    if const { B::WORDS <= 2 } {
        code()
    } else {
        Cpu::detect().run_widest(
            #[inline(always)]
            |_| code(),
        )
    }
}

/// The place of an index's word, or of some word if it is past them all.
#[inline(always)]
fn place<B: Bits>(index: u32) -> usize {
    let place = index as usize / 64;
    if const { B::WORDS.is_power_of_two() } { place % B::WORDS } else { place.min(B::WORDS - 1) }
}

/// A set of bit indices. The jump logic is written once, over this trait.
#[doc(hidden)]
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;
    const WORDS: usize;

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    /// Adds `by` to every index. For one word, `by` is less than 64.
    fn up(self, by: u32) -> Self;

    /// Takes `by` from every index. For one word, `by` is less than 64.
    fn down(self, by: u32) -> Self;

    /// Runs hot code: on one word, with the processor's best instructions. Wider boards spend their
    /// time in calls, which a second copy of the caller wouldn't speed up.
    #[inline(always)]
    fn run<T>(_: Cpu, code: impl FnOnce() -> T) -> T {
        code()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        inline_up_to!(16, Self, self.words().iter().fold(0, |any, word| any | word) == 0)
    }

    #[inline(always)]
    fn len(&self) -> u32 {
        inline_up_to!(16, Self, self.words().iter().map(|word| word.count_ones()).sum())
    }

    #[inline(always)]
    fn has(&self, index: u32) -> bool {
        let word = match *self.words() {
            // Two words stay in registers, unless one is picked by its index.
            [low, high] => select_unpredictable(index & 64 == 0, low, high),
            _ => self.words()[place::<Self>(index)],
        };
        word >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    fn toggle(&mut self, index: u32) {
        let bit = 1 << (index % 64);
        match self.words_mut() {
            [low, high] => {
                let low_bit = select_unpredictable(index & 64 == 0, bit, 0);
                (*low, *high) = (*low ^ low_bit, *high ^ low_bit ^ bit);
            }
            words => words[place::<Self>(index)] ^= bit,
        }
    }

    #[inline(always)]
    fn set(&mut self, index: u32, present: bool) {
        let word = &mut self.words_mut()[place::<Self>(index)];
        *word = *word & !(1 << (index % 64)) | u64::from(present) << (index % 64);
    }

    /// Removes the lowest index.
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        if let [low, high] = self.words_mut() {
            let both = u128::from(*high) << 64 | u128::from(*low);
            let rest = both & both.checked_sub(1)?;
            (*low, *high) = (rest as u64, (rest >> 64) as u64);
            return Some(both.trailing_zeros());
        }
        let place = inline_up_to!(2, Self, self.words().iter().position(|&word| word != 0))?;
        let word = &mut self.words_mut()[place];
        let index = 64 * place as u32 + word.trailing_zeros();
        *word &= *word - 1;
        Some(index)
    }

    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        core::iter::from_fn(move || self.pop())
    }
}

impl Bits for u64 {
    const EMPTY: Self = 0;
    const WORDS: usize = 1;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        core::slice::from_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        core::slice::from_mut(self)
    }

    #[inline(always)]
    fn run<T>(cpu: Cpu, code: impl FnOnce() -> T) -> T {
        cpu.run(code)
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self << by
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self >> by
    }
}

#[cfg(feature = "alloc")]
pub use wide::Wide;

#[cfg(feature = "alloc")]
mod wide {
    use super::{BitAnd, BitOr, BitXor, Bits, Not};

    /// `64 * N` bits, lowest word first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Wide<const N: usize>([u64; N]);

    macro_rules! word_by_word {
        ($($operator:ident $method:ident),*) => {$(
            impl<const N: usize> $operator for Wide<N> {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    inline_up_to!(16, Self, Self::from_fn(|i| self.0[i].$method(other.0[i])))
                }
            }
        )*};
    }
    word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

    impl<const N: usize> Not for Wide<N> {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            self ^ Self([!0; N])
        }
    }

    impl<const N: usize> Wide<N> {
        #[inline(always)]
        fn from_fn(word: impl Fn(usize) -> u64) -> Self {
            let mut words = [0; N];
            for (place, slot) in words.iter_mut().enumerate() {
                *slot = word(place);
            }
            Self(words)
        }
    }

    impl<const N: usize> Bits for Wide<N> {
        const EMPTY: Self = Self([0; N]);
        const WORDS: usize = N;

        #[inline(always)]
        fn words(&self) -> &[u64] {
            &self.0
        }

        #[inline(always)]
        fn words_mut(&mut self) -> &mut [u64] {
            &mut self.0
        }

        #[inline(always)]
        fn up(self, by: u32) -> Self {
            let mut moved = Self::EMPTY;
            match N {
                2 if by < 64 => {
                    moved.0[0] = self.0[0] << by;
                    moved.0[1] = self.0[1] << by | self.0[0] >> 1 >> (63 - by);
                }
                2 => moved.0[1] = self.0[0].unbounded_shl(by - 64),
                _ => up(&self.0, by, &mut moved.0),
            }
            moved
        }

        #[inline(always)]
        fn down(self, by: u32) -> Self {
            let mut moved = Self::EMPTY;
            match N {
                2 if by < 64 => {
                    moved.0[0] = self.0[0] >> by | self.0[1] << 1 << (63 - by);
                    moved.0[1] = self.0[1] >> by;
                }
                2 => moved.0[0] = self.0[1].unbounded_shr(by - 64),
                _ => down(&self.0, by, &mut moved.0),
            }
            moved
        }
    }

    #[inline(never)]
    fn up(words: &[u64], by: u32, moved: &mut [u64]) {
        let (whole, by, mut low) = (by as usize / 64, by % 64, 0);
        for (word, &high) in moved.iter_mut().skip(whole).zip(words) {
            // Two shifts, since one by 64 would overflow when `by` is 0.
            (*word, low) = (high << by | low >> 1 >> (63 - by), high);
        }
    }

    #[inline(never)]
    fn down(words: &[u64], by: u32, moved: &mut [u64]) {
        let (whole, by, mut high) = (by as usize / 64, by % 64, 0);
        for (word, &low) in moved.iter_mut().zip(words.get(whole..).unwrap_or_default()).rev() {
            (*word, high) = (low >> by | high << 1 << (63 - by), low);
        }
    }
}
