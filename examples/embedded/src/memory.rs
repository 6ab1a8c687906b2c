//! Measures the program's flash and RAM, from the linker's symbols and by painting the stack.

use cortex_m::register::msp;
use semihosting::println;

unsafe extern "C" {
    static __vector_table: u32;
    /// Where the first values of the statics lie, last in flash.
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    /// The stack grows down from its start towards its end, which is just above the statics.
    static _stack_start: u32;
    static mut _stack_end: u32;
}

/// Bytes of flash: code, constants and weights.
pub fn flash() -> usize {
    let data = (&raw const __edata).addr() - (&raw const __sdata).addr();
    (&raw const __sidata).addr() - (&raw const __vector_table).addr() + data
}

/// Bytes of RAM that are not stack.
pub fn statics() -> usize {
    (&raw const _stack_end).addr() - (&raw const __sdata).addr()
}

/// Runs a task, and prints and returns the stack's high-water mark in bytes.
#[inline(never)]
pub fn stack_used_by(task: fn()) -> usize {
    const PAINT: u32 = 0xC0A1_BA5A;
    /// Left alone below this frame, for the calls that an unoptimised build makes while it paints.
    const MARGIN: usize = 512;

    let end = &raw mut _stack_end;
    let free = (end.addr()..msp::read() as usize - MARGIN).step_by(4).map(|at| end.with_addr(at));
    for word in free.clone() {
        // SAFETY: the word is RAM below the stack pointer, and no interrupt is enabled to use it.
        unsafe { word.write_volatile(PAINT) };
    }
    // Hidden from the optimiser, which might otherwise merge the task's frame into this one.
    core::hint::black_box(task)();
    // SAFETY: as above.
    let untouched = free.take_while(|word| unsafe { word.read_volatile() } == PAINT).count();
    assert!(untouched > 0, "the stack overflowed");

    let used = (&raw const _stack_start).addr() - end.addr() - 4 * untouched;
    println!("stack: {used} bytes\n");
    used
}
