//! Positions as sets of bits, of any width. The jump logic is in `Shape`, and `block` restates it for AVX-512.

mod bits;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "alloc"))]
pub mod block;
mod legal;
mod packed_move;
mod shape;
mod state;
mod sweep;
mod view;

pub(crate) use bits::inline_up_to;
pub use bits::{Bits, call};
pub use legal::Legal;
pub use packed_move::{Direction, MoveSet, PackedMove, each_direction};
pub use shape::{Shape, Stones, masks, stride};
pub use state::State;
pub(crate) use view::with_state;
pub use view::{Edit, Sealed, View};
#[cfg(feature = "alloc")]
pub use {bits::Wide, sweep::Sweep};
