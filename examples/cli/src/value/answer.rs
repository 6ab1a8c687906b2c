//! What is found out about one value.

use anyhow::{Result, ensure};
use konane::values::{Calculator, Error, Region, Thermograph, Value};
use konane::{AnyBoard, Move, Phase, Player, Position};

/// A sum of many hot games can take terabytes to write.
pub const LONGEST_TEXT: u64 = 64 << 20;

pub struct Answer {
    /// `None` if the input was a value.
    pub position: Option<AnyBoard>,
    /// Whether the position has been given a margin, so that its cells have other names.
    pub is_opened: bool,
    pub value: Value,
    pub graph: Thermograph,
    pub explanation: Option<Explanation>,
}

/// Each part is `None` if the value has none, or if a limit came first.
#[derive(Default)]
pub struct Explanation {
    pub reduced: Option<Value>,
    pub atomic_weight: Option<Value>,
    pub regions: Option<Vec<Region>>,
    /// Black's and White's.
    pub best_moves: [Option<Vec<Move>>; 2],
}

impl Answer {
    pub fn new(position: Option<AnyBoard>, is_opened: bool, value: Value) -> Result<Self> {
        let graph = value.thermograph()?;
        ensure!(
            value.text_len() <= LONGEST_TEXT,
            "the value takes over {} MiB to write; its temperature is {} and its mean {}",
            LONGEST_TEXT >> 20,
            graph.temperature(),
            graph.mean()
        );
        Ok(Self { position, is_opened, value, graph, explanation: None })
    }

    /// Says what the value leaves out, if the next move is a removal.
    pub fn removal_note(&self) -> Option<String> {
        let position =
            self.position.as_ref().filter(|position| position.phase() != Phase::Jumps)?;
        Some(format!(
            "{} is to remove a stone, and a value counts jumps only. `solve` says who wins",
            position.turn().name()
        ))
    }

    /// The cheapest parts come first, so that a limit leaves the most.
    pub fn explain(&mut self, calculator: &mut Calculator<'_>) -> Result<(), Error> {
        let found = self.explanation.insert(Explanation::default());
        found.reduced = Some(calculator.reduce(&self.value)?);
        found.atomic_weight = match calculator.atomic_weight(&self.value) {
            Err(Error::NotAllSmall) => None,
            weight => Some(weight?),
        };
        if let Some(position) = &self.position {
            found.regions = Some(calculator.regions(position)?);
            for (moves, player) in found.best_moves.iter_mut().zip([Player::Black, Player::White]) {
                *moves = Some(calculator.best_moves(position, player)?);
            }
        }
        Ok(())
    }
}
