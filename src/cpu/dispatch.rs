//! Runs code with the best instructions that the processor has.
//!
//! People build without `target-cpu=native`, so hot code is compiled once for each level below,
//! and chosen when it runs. Every level gives the same results.

/// A level of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(super) Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Baseline,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512,
}

/// Without `std`, only what the build was promised can be used.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! has {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        let all = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(feature = "std"))]
        let all = cfg!(all($(target_feature = $feature),*));
        all
    }};
}

impl Cpu {
    pub fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
            let wide = has!("avx512bw", "avx512vl", "avx512vpopcntdq");
            return Self(if wide { Level::Avx512 } else { Level::Avx2 });
        }
        Self(Level::Baseline)
    }

    /// Whether `detect` found AVX2 and the bit-counting instructions.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    fn has_avx2(self) -> bool {
        self.0 >= Level::Avx2
    }

    /// This level and those below it.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Level::Baseline,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx2,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Level::Avx512,
        ];
        levels.into_iter().filter(|&level| level <= Self::detect().0).map(Self)
    }

    /// Runs a closure with fast bit counting and 256-bit vectors, if the processor has them. Only
    /// code that is inlined gains, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, code: impl FnOnce() -> T) -> T {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn avx2<T>(code: impl FnOnce() -> T) -> T {
                code()
            }
            /// Out of line, so that its stack frame isn't paid for on the fast path.
            #[inline(never)]
            fn baseline<T>(code: impl FnOnce() -> T) -> T {
                code()
            }
            // SAFETY: only `detect` makes a level above `Baseline`, having found these features.
            if self.has_avx2() { unsafe { avx2(code) } } else { baseline(code) }
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        code()
    }

    /// Like [`run`](Self::run), with a third copy of the code for 512-bit vectors. Each copy is given
    /// its own level as a constant.
    #[inline(always)]
    pub fn run_widest<T>(self, code: impl FnOnce(Self) -> T) -> T {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512bw,avx512vl,avx512vpopcntdq")]
            fn avx512<T>(code: impl FnOnce(Cpu) -> T) -> T {
                code(Cpu(Level::Avx512))
            }
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn avx2<T>(code: impl FnOnce(Cpu) -> T) -> T {
                code(Cpu(Level::Avx2))
            }
            #[inline(never)]
            fn baseline<T>(code: impl FnOnce(Cpu) -> T) -> T {
                code(Cpu(Level::Baseline))
            }
            match self.0 {
                // SAFETY: only `detect` makes this level, having found these features.
                Level::Avx512 => unsafe { avx512(code) },
                // SAFETY: likewise.
                Level::Avx2 => unsafe { avx2(code) },
                Level::Baseline => baseline(code),
            }
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        code(self)
    }
}
