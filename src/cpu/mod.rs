//! What depends on the processor. The crate's only unsafe code.
//!
//! Vector code needs SSE2 as well as x86-64, since a kernel's target has no vector registers.

#![allow(unsafe_code)]

mod dispatch;
pub mod layers;
pub mod memory;
mod vectors;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
mod wide_vector;

pub use dispatch::Cpu;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
pub use wide_vector::WideVector;
