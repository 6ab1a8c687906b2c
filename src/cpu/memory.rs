//! Words that threads can share, and hints that make a large table faster.

use core::sync::atomic::AtomicI16;
pub use core::sync::atomic::fence;

#[cfg(all(feature = "std", target_has_atomic = "64"))]
pub use atomic::{Word, share};
#[cfg(not(all(feature = "std", target_has_atomic = "64")))]
pub use plain::{Word, share};

#[cfg(all(feature = "std", target_has_atomic = "64"))]
mod atomic {
    pub use core::sync::atomic::AtomicU64 as Word;

    pub fn share(memory: &mut [u64]) -> &[Word] {
        // SAFETY: an `AtomicU64` is laid out as a `u64`, and the exclusive borrow lasts as long.
        unsafe { memory.align_to_mut().1 }
    }
}

/// With no threads, a `Cell` stands in: small processors have no 64-bit atomics.
#[cfg(not(all(feature = "std", target_has_atomic = "64")))]
mod plain {
    use core::cell::Cell;
    use core::sync::atomic::Ordering;

    #[repr(transparent)]
    pub struct Word(Cell<u64>);

    impl Word {
        pub fn load(&self, _: Ordering) -> u64 {
            self.0.get()
        }

        pub fn store(&self, value: u64, _: Ordering) {
            self.0.set(value);
        }

        pub fn compare_exchange(
            &self,
            old: u64,
            new: u64,
            _: Ordering,
            _: Ordering,
        ) -> Result<u64, u64> {
            if self.0.get() == old { Ok(self.0.replace(new)) } else { Err(self.0.get()) }
        }
    }

    pub fn share(memory: &mut [u64]) -> &[Word] {
        // SAFETY: a `Word` is laid out as a `u64`, and the exclusive borrow lasts as long.
        unsafe { memory.align_to_mut().1 }
    }
}

/// The same memory as small numbers that threads can share.
pub fn share_quarters(memory: &mut [u64]) -> &[AtomicI16] {
    // SAFETY: an `AtomicI16` is laid out as an `i16`, and the exclusive borrow lasts as long.
    unsafe { memory.align_to_mut().1 }
}

/// Starts to fetch something that will be read soon.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: every x86-64 processor has the instruction, and it changes no memory.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(core::ptr::from_ref(item).cast(), _MM_HINT_T0);
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: the instruction is only a hint, and changes no memory.
    unsafe {
        let item = core::ptr::from_ref(item);
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    let _ = item;
}

/// Asks Linux for large pages, without which most look-ups in a large table also miss the TLB.
#[cfg(feature = "alloc")]
pub fn prefer_large_pages<T>(memory: &mut [T]) {
    #[cfg(all(feature = "std", target_os = "linux", target_arch = "x86_64", not(miri)))]
    {
        use core::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(4096);
        // Less than one large page has nothing to gain from a call to the system.
        if let Some(bytes @ 0x20_0000..) = size_of_val(memory).checked_sub(skipped) {
            // SAFETY: the range is ours, and this advice changes no contents. A refusal is harmless.
            unsafe { madvise(start.add(skipped).cast(), bytes & !4095, MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}
