//! What every certificate's file has: its frame, and replies as bits. `docs/certificates.md` specifies it.

use alloc::vec::Vec;
use core::fmt::Display;

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::rules::{AnyBoard, Size};

pub const TITLE: &str = "konane certificate ";
pub const MAX_BYTES: usize = 64 << 20;
pub static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The title, the position, a winner and the checksum take less than this.
const MOST_OTHER_BYTES: usize = 8 << 10;

/// The checker holds positions of up to about so many cells in all that still need a reply.
const MOST_PENDING_CELLS: usize = 1 << 25;

/// Whether a board is small enough for version 1.
pub fn is_small(size: Size) -> bool {
    size.area() <= 64
}

/// Whether a strategy may follow another position, with so many followed and so many that still need a reply.
/// That bounds the memory of whoever reads it.
pub fn may_follow(size: Size, followed: usize, pending: usize) -> bool {
    followed < if is_small(size) { 14_000_000 } else { 250_000 }
        && pending * size.area() <= MOST_PENDING_CELLS
}

/// The whole file.
pub fn seal(version: u32, position: &AnyBoard, claim: impl Display, bits: &Replies) -> Vec<u8> {
    let mut bytes = alloc::format!("{TITLE}{version}\n{position}\n{claim}\n").into_bytes();
    bytes.extend(&bits.bytes);
    bytes.extend(CHECKSUM.checksum(&bytes).to_be_bytes());
    bytes
}

/// Why the position after a reply is lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// A plain search will show it.
    Search,
    /// The strategy goes on with a reply to each of its moves.
    Follow,
    /// It, or a symmetric position, has been followed.
    Shared,
}

/// The bits of a strategy, packed into bytes with the highest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replies {
    /// The last is filled up with zeros.
    pub bytes: Vec<u8>,
    pub len: usize,
}

impl Replies {
    pub fn is_full(&self) -> bool {
        self.bytes.len() > MAX_BYTES - MOST_OTHER_BYTES
    }

    /// Adds the number of a reply among so many moves, and its reason.
    pub fn push(&mut self, number: usize, moves: usize, reason: Reason) {
        let why = match reason {
            Reason::Search => (0b0, 1),
            Reason::Follow => (0b10, 2),
            Reason::Shared => (0b11, 2),
        };
        for (number, bits) in [(number, width(moves)), why] {
            for bit in (0..bits).rev() {
                self.bytes.resize(self.len / 8 + 1, 0);
                self.bytes[self.len / 8] |= ((number >> bit & 1) as u8) << (7 - self.len % 8);
                self.len += 1;
            }
        }
    }

    /// The reply among so many moves that comes after these, in a whole strategy's bytes.
    pub fn next_in(&self, bytes: &[u8], moves: usize) -> Option<(usize, Reason)> {
        let mut places = self.len..;
        let mut read = |bits| {
            places.by_ref().take(bits as usize).try_fold(0, |number, place| {
                Some(2 * number + usize::from(bytes.get(place / 8)? >> (7 - place % 8) & 1))
            })
        };
        let number = read(width(moves)).filter(|&number| number < moves)?;
        let reason = match read(1)? {
            0 => Reason::Search,
            _ => [Reason::Follow, Reason::Shared][read(1)?],
        };
        Some((number, reason))
    }
}

/// The bits that it takes to number this many moves.
fn width(moves: usize) -> u32 {
    moves.next_power_of_two().ilog2()
}
