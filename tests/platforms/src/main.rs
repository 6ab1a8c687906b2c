//! Prints what must be the same on every platform. `.ci/platforms` compares the outputs.
//!
//! `transcript` is the check, and the same code everywhere. This file only starts it and gives it
//! somewhere to print.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod transcript;

#[cfg(not(any(target_os = "none", target_family = "wasm")))]
fn main() {
    transcript::print(|line| println!("{line}"));
}

#[cfg(target_family = "wasm")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u8);
    }

    fn print(line: std::fmt::Arguments<'_>) {
        format!("{line}\n").bytes().for_each(|byte| put(byte));
    }

    std::panic::set_hook(Box::new(|panic| print(format_args!("{panic}"))));
    transcript::print(print);
}

#[cfg(target_os = "none")]
mod bare {
    use core::mem::MaybeUninit;

    use linked_list_allocator::LockedHeap;

    #[global_allocator]
    static HEAP: LockedHeap = LockedHeap::empty();

    fn run() -> ! {
        let mut memory = [MaybeUninit::<u8>::uninit(); 256 << 10];
        // SAFETY: nothing else uses the memory, and this function never returns.
        unsafe { HEAP.lock().init(memory.as_mut_ptr().cast(), memory.len()) };
        super::transcript::print(|line| semihosting::println!("{line}"));
        semihosting::process::exit(0)
    }

    #[cfg(target_arch = "arm")]
    #[cortex_m_rt::entry]
    fn reset() -> ! {
        run()
    }

    /// QEMU's user mode loads the program and gives it a stack.
    #[cfg(target_arch = "aarch64")]
    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        run()
    }
}
