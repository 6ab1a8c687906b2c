//! A saved game, as text. `docs/formats.md` specifies it.

mod clock;
mod contents;
mod error;
mod format;
mod read;
mod review;
mod seat;
mod tags;
mod write;

pub use clock::Clock;
pub use contents::Record;
pub use error::{RecordError, RecordErrorKind};
pub use format::{MAX_BYTES, SYNONYMS, VERSION, tags_of};
pub use seat::Seat;
pub use tags::TagError;
