//! What each round of training does.

use clap::value_parser;

use crate::self_play::PLY;

#[derive(clap::Args, Debug)]
pub struct Plan {
    /// The seed of every random choice
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Rounds of playing and then learning
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u64).range(1..=100_000))]
    rounds: u64,
    /// Further rounds, which look a ply deeper and attend to the first half of the game on 8x8
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u64).range(0..=100_000))]
    refinements: u64,
    /// Games in each round
    #[arg(long, default_value_t = 6000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub games: u64,
    /// Plies to look ahead in the last of the plain rounds. The first looks 2 ahead
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u64).range(2..=20))]
    depth: u64,
    /// Samples to learn from for each new one
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u64).range(1..=1000))]
    reuse: u64,
}

/// The settings of one round.
pub struct Lesson {
    /// How far self-play looks ahead, where a ply is [`PLY`].
    pub reach: i32,
    /// The share of the games that are surely on 8×8.
    pub full_size_share: f64,
    pub reuse: usize,
    /// A head is used by far more samples than a row is, so it learns this much more slowly.
    pub head_rate: f32,
    /// Whether a sample counts less the emptier its board is. The search sees through an ending
    /// anyway, and its labels are the noisiest.
    pub favours_full_boards: bool,
    first_rate: f32,
    /// This round's place in its stage, and the length of the stage.
    place: (u64, u64),
}

impl Plan {
    pub fn all_rounds(&self) -> u64 {
        self.rounds + self.refinements
    }

    /// Learning draws on the later rounds only: earlier labels came from a weaker player.
    pub fn oldest_round(&self, played: u64) -> u64 {
        let recent = if played > self.rounds { played.saturating_sub(self.refinements) } else { 0 };
        recent.max(played / 2)
    }

    pub fn lesson(&self, round: u64) -> Lesson {
        let reuse = self.reuse as usize;
        match round.checked_sub(self.rounds) {
            None => Lesson {
                reach: 2 * PLY + ((self.depth - 2) * PLY as u64 * (round + 1) / self.rounds) as i32,
                full_size_share: 0.7,
                reuse,
                head_rate: 0.04,
                favours_full_boards: false,
                first_rate: 0.012,
                place: (round, self.rounds),
            },
            Some(refinement) => Lesson {
                reach: (self.depth as i32 + 1) * PLY,
                full_size_share: 0.9,
                reuse: 2 * reuse,
                head_rate: 0.3,
                favours_full_boards: true,
                first_rate: 0.008,
                place: (refinement, self.refinements),
            },
        }
    }
}

impl Lesson {
    /// The learning rate when a share of the round is done. It falls to zero through each stage.
    pub fn rate(&self, done: f32) -> f32 {
        self.first_rate * (1.0 - (self.place.0 as f32 + done) / self.place.1 as f32)
    }
}
