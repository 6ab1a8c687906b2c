//! Why a census failed, or its shards don't merge.

use alloc::string::String;

use crate::errors::messages;
use crate::values;

/// Why a census gave no counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There are too many positions to number.
    TooMany,
    /// There is no such shard.
    NoSuchShard,
    /// A position's value could not be found.
    #[non_exhaustive]
    Unvalued {
        /// Its rows.
        position: String,
        /// Why not.
        cause: values::Error,
    },
    /// The values and positions to be listed need more than the census's memory.
    ListTooLong,
    /// The positions that play can reach need more than the memory, or a census's board has over 64 cells.
    TooManyReachable,
    /// A limit was reached before the positions that play can reach were listed.
    Stopped,
}

messages!(Error {
    Self::TooMany => "the pattern has over 2^60 positions";
    Self::NoSuchShard => "expected I/N, such as 3/8: shards count from 1 to N";
    Self::Unvalued { position, cause } => "{position}: {cause}";
    Self::ListTooLong => "the list of values and positions has outgrown its memory";
    Self::TooManyReachable => "play can reach more positions than there is memory to list";
    Self::Stopped => "it was stopped while it listed the positions";
});

/// Why some texts are not the shards of one census. Each goes by the name that it was added with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeError {
    /// A text is not a whole shard.
    #[non_exhaustive]
    Unreadable {
        /// Its name.
        name: String,
        /// Where the fault shows, from 1.
        line: u64,
        /// What is wrong.
        fault: ShardFault,
    },
    /// These two answer different questions.
    Foreign(String, String),
    /// Two are the same shard.
    #[non_exhaustive]
    Repeated {
        /// Their names.
        names: [String; 2],
        /// The shard, from 1.
        index: u64,
    },
    /// A shard has not been added.
    #[non_exhaustive]
    Missing {
        /// The first that is missing, from 1.
        index: u64,
        /// How many there are.
        count: u64,
    },
    /// No shard has been added.
    Empty,
}

messages!(MergeError {
    Self::Unreadable { name, line, fault } => "cannot merge {name}: line {line}: {fault}";
    Self::Foreign(one, other) => "{one} and {other} are not shards of the same census";
    Self::Repeated { names, index } => "{} and {} are both shard {index}", names[0], names[1];
    Self::Missing { index, count } => "shard {index}/{count} is missing";
    Self::Empty => "nothing to merge";
});

/// What is wrong with the text of a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShardFault {
    /// A line is no row.
    Row,
    /// The last line lacks a part.
    Receipt,
    /// It is from a later release.
    Version(u64),
    /// Something follows the receipt.
    AfterEnd,
    /// There is no receipt.
    Unfinished,
    /// A row or the receipt has been changed.
    Checksum,
    /// Rows were lost or added.
    #[non_exhaustive]
    Altered {
        /// The rows that it has, and the positions that they count.
        found: (u64, u64),
        /// The same, by its receipt.
        written: (u64, u64),
    },
}

messages!(ShardFault {
    Self::Row => "expected a value, a count and a position";
    Self::Receipt => "the receipt is cut short or damaged";
    Self::Version(version) => "it has format {version}, which this release cannot read";
    Self::AfterEnd => "the shard has already ended: give each its own file";
    Self::Unfinished => "it is unfinished, or was not written with --shard";
    Self::Checksum => "it has been altered: its checksum is wrong";
    Self::Altered { found, written } =>
        "it has {} rows for {} positions, but was written with {} for {}",
        found.0, found.1, written.0, written.1;
});
