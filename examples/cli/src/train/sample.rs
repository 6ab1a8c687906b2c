//! A position with what the network should say of it, from 0 to 1.

use konane::Size;
use konane::training::{Bits, Features, Stones, colour};

#[derive(Clone, Copy)]
pub struct Sample<B, const OUTPUTS: usize> {
    stones: B,
    /// The width, the height, and the mover's colour of cell.
    board: [u8; 3],
    labels: [u16; OUTPUTS],
}

impl<B: Bits, const OUTPUTS: usize> Sample<B, OUTPUTS> {
    pub const BYTES: usize = 8 * B::WORDS + 3 + 2 * OUTPUTS;

    pub fn new(size: Size, stones: Stones<B>, labels: [f32; OUTPUTS]) -> Self {
        Self {
            stones: stones.all(),
            board: [size.width(), size.height(), colour(size, stones)],
            labels: labels.map(|label| (label * f32::from(u16::MAX)).round() as u16),
        }
    }

    pub fn labels(&self) -> [f32; OUTPUTS] {
        self.labels.map(|label| f32::from(label) / f32::from(u16::MAX))
    }

    /// The share of its cells that hold a stone.
    pub fn fullness(&self) -> f32 {
        self.stones.len() as f32 / (f32::from(self.board[0]) * f32::from(self.board[1]))
    }

    pub fn size(&self) -> Size {
        Size::new(self.board[0].into(), self.board[1].into()).expect("a game was played on it")
    }

    pub fn show(&self, features: &mut Features) {
        features.look(self.size(), self.stones.words(), self.board[2].into());
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.stones.words().iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend(
            self.board.into_iter().chain(self.labels.into_iter().flat_map(u16::to_le_bytes)),
        );
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (words, rest) = bytes.split_at_checked(8 * B::WORDS)?;
        let (&board, labels) = rest.split_first_chunk()?;
        let labels: [[u8; 2]; OUTPUTS] = labels.as_chunks().0.try_into().ok()?;
        let mut stones = B::EMPTY;
        for (word, &bytes) in stones.words_mut().iter_mut().zip(words.as_chunks().0) {
            *word = u64::from_le_bytes(bytes);
        }
        Some(Self { stones, board, labels: labels.map(u16::from_le_bytes) })
    }
}
