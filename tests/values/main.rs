//! Combinatorial game values, and the programs that use them.

#![cfg(feature = "alloc")]

mod algebra;
#[cfg(feature = "std")]
mod census;
mod positions;
#[cfg(feature = "std")]
#[path = "../support/mod.rs"]
mod support;
mod text;
#[cfg(feature = "std")]
mod value;
