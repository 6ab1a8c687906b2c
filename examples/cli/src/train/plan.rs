//! What each round of training does.

use clap::value_parser;

use super::self_play::PLY;

#[derive(clap::Args, Debug)]
pub struct Plan {
    /// The seed of every random choice
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Rounds of playing and then learning
    #[arg(long, default_value_t = 170, value_parser = value_parser!(u64).range(1..=100_000))]
    pub rounds: u64,
    /// Games in each round
    #[arg(long, default_value_t = 6000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub games: u64,
    /// Plies to look ahead in the first round
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(2..=20))]
    first_depth: u8,
    /// Plies to look ahead in the last round
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(2..=20))]
    depth: u8,
    /// Samples to learn from for each new one
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u16).range(1..=1000))]
    pub reuse: u16,
    /// The learning rate at the start, in thousandths
    #[arg(long, default_value_t = 80, value_parser = value_parser!(u16).range(1..=200))]
    rate: u16,
}

impl Plan {
    /// How far self-play looks ahead, where a ply is [`PLY`].
    pub fn reach(&self, round: u64) -> i32 {
        let [first, last] = [self.first_depth, self.depth].map(|depth| PLY * i32::from(depth));
        first + (last - first) * (round + 1) as i32 / self.rounds as i32
    }

    /// The learning rate when a share of a round is done. It falls to zero through the run.
    pub fn rate(&self, round: u64, done: f32) -> f32 {
        f32::from(self.rate) / 1000.0 * (1.0 - (round as f32 + done) / self.rounds as f32)
    }
}
