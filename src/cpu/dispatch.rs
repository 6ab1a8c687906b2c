//! Runs code with the best instructions that the processor has.
//!
//! People build without `target-cpu=native`, so hot code is compiled once for each level below,
//! and chosen when it runs. Every level gives the same results.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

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

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Level {
    #[cold]
    fn of_processor() -> Self {
        match has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
            true if has!("avx512bw", "avx512vl", "avx512vpopcntdq") => Self::Avx512,
            true => Self::Avx2,
            false => Self::Baseline,
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod copies {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[target_feature(enable = "avx512bw,avx512vl,avx512vpopcntdq")]
    pub fn avx512<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn avx2<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    /// Out of line, so that its stack frame isn't paid for on the fast path.
    #[inline(never)]
    pub fn baseline<T>(code: impl FnOnce() -> T) -> T {
        code()
    }
}

impl Cpu {
    #[inline]
    pub fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            // A wide board asks at every move.
            static FOUND: AtomicU8 = AtomicU8::new(u8::MAX);
            let levels = [Level::Baseline, Level::Avx2, Level::Avx512];
            Self(levels.get(usize::from(FOUND.load(Relaxed))).copied().unwrap_or_else(|| {
                let level = Level::of_processor();
                FOUND.store(level as u8, Relaxed);
                level
            }))
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        Self(Level::Baseline)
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
        match self.0 {
            // SAFETY: only `detect` makes these levels, having found their instructions.
            Level::Avx2 | Level::Avx512 => unsafe { copies::avx2(code) },
            Level::Baseline => copies::baseline(code),
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        code()
    }

    /// Like [`run`](Self::run), with a third copy of the code for 512-bit vectors. Each copy is given
    /// its own level as a constant.
    #[inline(always)]
    pub fn run_widest<T>(self, code: impl FnOnce(Self) -> T) -> T {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        match self.0 {
            // SAFETY: only `detect` makes this level, having found its instructions.
            Level::Avx512 => unsafe {
                copies::avx512(
                    #[inline(always)]
                    || code(Self(Level::Avx512)),
                )
            },
            // SAFETY: likewise.
            Level::Avx2 => unsafe {
                copies::avx2(
                    #[inline(always)]
                    || code(Self(Level::Avx2)),
                )
            },
            Level::Baseline => copies::baseline(
                #[inline(always)]
                || code(Self(Level::Baseline)),
            ),
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        code(self)
    }

    /// Runs code that needs 512-bit vectors, if the processor has them.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
    #[inline(always)]
    pub(super) fn run_avx512<T>(self, code: impl FnOnce() -> T) -> Option<T> {
        // SAFETY: only `detect` makes this level, having found its instructions.
        if self.0 == Level::Avx512 { Some(unsafe { copies::avx512(code) }) } else { None }
    }
}
