//! What depends on the processor. The crate's only unsafe code.
//!
//! Vector code needs SSE2 as well as x86-64, since a kernel's target has no vector registers.

#![allow(unsafe_code)]

mod dispatch;
pub mod layers;
pub mod memory;
mod vectors;

pub use dispatch::Cpu;
