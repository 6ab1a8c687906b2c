//! Proofs that another program can check. `docs/certificates.md` specifies them.

mod assume;
mod bit_string;
mod book;
mod check;
mod error;
mod file;
mod merge;
mod player;
mod strategy;
mod write;

pub use bit_string::BitString;
pub use book::Book;
pub use error::CertificateError;
pub use file::Certificate;
pub use strategy::{WinningStrategy, suitable};
pub use write::leaf_nodes;
