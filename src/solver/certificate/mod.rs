//! Proofs that another program can check. `docs/certificates.md` specifies them.

mod assume;
mod book;
mod check;
mod error;
mod file;
mod merge;
mod player;
mod strategy;
mod words;
mod write;

pub use book::Book;
pub use error::CertificateError;
pub use file::Certificate;
pub use strategy::{WinningStrategy, suitable, symmetric};
pub use write::leaf_nodes;
