//! A position with the chance that its mover wins.

use konane::training::{PLANES, inputs};
use konane::{Content, Position};

/// Bit `8 * row + column` stands for a cell.
#[derive(Clone, Copy)]
pub struct Sample {
    own: u64,
    foe: u64,
    width: u8,
    height: u8,
    chance: u16,
}

impl Sample {
    pub const BYTES: usize = 20;

    pub fn new(position: &impl Position, chance: f32) -> Self {
        let size = position.size();
        let stones = |player| {
            let cells =
                size.cells().filter(|&cell| position.content(cell) == Content::Stone(player));
            cells.map(|cell| 1 << (8 * cell.row() + cell.column())).sum()
        };
        Self {
            own: stones(position.turn()),
            foe: stones(!position.turn()),
            width: size.width(),
            height: size.height(),
            chance: (chance * f32::from(u16::MAX)).round() as u16,
        }
    }

    pub fn chance(&self) -> f32 {
        f32::from(self.chance) / f32::from(u16::MAX)
    }

    /// The network's planes and head for one of the position's eight images.
    pub fn inputs(&self, image: u32) -> ([u64; PLANES], usize) {
        let (width, height) = (u32::from(self.width), u32::from(self.height));
        let open = (0x0101_0101_0101_0101 * ((1 << width) - 1)) >> (64 - 8 * height);
        let [open, own, foe] = [open, self.own, self.foe].map(|mut cells| {
            if image & 1 != 0 {
                cells = cells.reverse_bits().swap_bytes() >> (8 - width);
            }
            if image & 2 != 0 {
                cells = cells.swap_bytes() >> (64 - 8 * height);
            }
            if image & 4 != 0 { transpose(cells) } else { cells }
        });
        inputs(open, own, foe)
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&self.own.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.foe.to_le_bytes());
        bytes[16..18].copy_from_slice(&[self.width, self.height]);
        bytes[18..].copy_from_slice(&self.chance.to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        Self {
            own: u64::from_le_bytes(words[0]),
            foe: u64::from_le_bytes(words[1]),
            width: bytes[16],
            height: bytes[17],
            chance: u16::from_le_bytes([bytes[18], bytes[19]]),
        }
    }
}

/// Swaps rows and columns: first the off-diagonal 4×4 blocks, then 2×2 blocks, then cells.
fn transpose(cells: u64) -> u64 {
    let swaps =
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)];
    swaps.into_iter().fold(cells, |cells, (distance, mask): (u32, u64)| {
        let differ = (cells ^ cells >> distance) & mask;
        cells ^ differ ^ differ << distance
    })
}
