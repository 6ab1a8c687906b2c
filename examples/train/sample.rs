//! A position with what the network should say of it, from 0 to 1.

use konane::Size;
use konane::training::{Stones, transpose};

/// Bit `8 * row + column` stands for a cell.
#[derive(Clone, Copy)]
pub struct Sample {
    own: u64,
    foe: u64,
    width: u8,
    height: u8,
    label: u16,
}

impl Sample {
    pub const BYTES: usize = 20;

    pub fn new(size: Size, Stones { own, foe }: Stones, label: f32) -> Self {
        Self {
            own,
            foe,
            width: size.width(),
            height: size.height(),
            label: (label * f32::from(u16::MAX)).round() as u16,
        }
    }

    pub fn label(&self) -> f32 {
        f32::from(self.label) / f32::from(u16::MAX)
    }

    /// The width, height and stones of one of the position's eight images.
    pub fn image(&self, number: u32) -> (u8, u8, Stones) {
        let Self { width, height, .. } = *self;
        let [own, foe] = [self.own, self.foe].map(|mut cells| {
            if number & 1 != 0 {
                cells = cells.reverse_bits().swap_bytes() >> (8 - width);
            }
            if number & 2 != 0 {
                cells = cells.swap_bytes() >> (64 - 8 * height);
            }
            if number & 4 != 0 { transpose(cells) } else { cells }
        });
        let (width, height) = if number & 4 != 0 { (height, width) } else { (width, height) };
        (width, height, Stones { own, foe })
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&self.own.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.foe.to_le_bytes());
        bytes[16..18].copy_from_slice(&[self.width, self.height]);
        bytes[18..].copy_from_slice(&self.label.to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        Self {
            own: u64::from_le_bytes(words[0]),
            foe: u64::from_le_bytes(words[1]),
            width: bytes[16],
            height: bytes[17],
            label: u16::from_le_bytes([bytes[18], bytes[19]]),
        }
    }
}
